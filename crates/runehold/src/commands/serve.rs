//! `runehold serve`: this process becomes the gateway, which starts the world as another.

use super::{open, print, world};
use crate::data::{self, DataFolder};
use crate::settings::{Address, Listen, Override, WebAddress};
use anyhow::{Context, Result};
use runehold_gateway::{Config, Listener, Service, TlsSettings};
use std::ffi::OsString;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

const USUAL_WEB_PORT: u16 = 4080;

#[derive(Default, clap::Args)]
pub struct Options {
    /// A world's folder, a ROM installation or one area file [default: the built-in world]
    #[arg(value_parser = world())]
    world: Option<PathBuf>,
    /// Where the game is saved [default: runehold-data in the world's folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Where to listen for telnet [default: 127.0.0.1:4000]
    #[arg(long, value_name = "ADDR")]
    telnet: Option<Address>,
    /// Where to serve the web client and WebSockets, or "off" [default: 127.0.0.1:4080 if that is free]
    #[arg(long, value_name = "ADDR")]
    http: Option<WebAddress>,
    /// Where to listen for telnet over TLS. It needs the settings tls.certificate and tls.key
    #[arg(long, value_name = "ADDR")]
    tls: Option<Address>,
    /// As --http, over TLS
    #[arg(long, value_name = "ADDR")]
    https: Option<Address>,
    /// Seed the game's dice [default: at random, for a new world]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(options: Options, overrides: &[Override]) -> Result<()> {
    let sources = open(options.world.clone(), overrides)?;
    let usual = || sources.folder().unwrap_or(Path::new("")).join(data::USUAL_NAME);
    let data = DataFolder(options.data.clone().unwrap_or_else(usual));
    let settings = &sources.settings;
    let in_world = |path: &Option<PathBuf>| Some(sources.folder().unwrap_or(Path::new("")).join(path.as_ref()?));
    let (name, folder) = (settings.name.clone(), data.0.clone());
    Ok(runehold_gateway::run(Config {
        name: name.clone(),
        listeners: listeners(&options, &settings.listen),
        telnet: settings.telnet.clone(),
        tls: TlsSettings { certificate: in_world(&settings.tls.certificate), key: in_world(&settings.tls.key) },
        proxy: settings.proxy.clone(),
        web: settings.web.clone(),
        data_lock: Some(data.claim()?),
        control_socket: data.control_socket(),
        world_program: crate::process::program().context("cannot find this program's own file")?,
        world_args: world_args(options, &data, overrides),
        limits: settings.limits,
        // The server is no less up for having nobody to tell.
        on_ready: Box::new(move |listeners| _ = print(|out| welcome(out, &name, &listeners, &folder))),
    })?)
}

fn listeners(options: &Options, listen: &Listen) -> Vec<Listener> {
    let telnet = options.telnet.unwrap_or(listen.telnet);
    let http = options.http.or(listen.http);
    // A server on any free port is one of many, and leaves the usual web port alone too.
    let usual_http = Address((Ipv4Addr::LOCALHOST, if telnet.0.port() == 0 { 0 } else { USUAL_WEB_PORT }).into());
    let wanted = [
        (Service::Telnet, Some(telnet), false),
        (Service::Tls, options.tls.or(listen.tls), false),
        (Service::Http, http.map_or(Some(usual_http), |chosen| chosen.0), http.is_none()),
        (Service::Https, options.https.or(listen.https), false),
    ];
    let listener = |(service, address, may_move): (_, Option<Address>, _)| {
        Some(Listener { service, address: address?.0, may_move })
    };
    wanted.into_iter().filter_map(listener).collect()
}

fn world_args(options: Options, data: &DataFolder, overrides: &[Override]) -> Vec<OsString> {
    let mut args = vec!["world".into(), OsString::from_iter(["--data=".as_ref(), data.0.as_os_str()])];
    args.extend(options.seed.map(|seed| format!("--seed={seed}").into()));
    args.extend(overrides.iter().map(|one| format!("--set={one}").into()));
    args.extend(options.world.into_iter().flat_map(|world| ["--".into(), world.into()]));
    args
}

fn welcome(out: &mut dyn Write, name: &str, listeners: &[Listener], data: &Path) -> io::Result<()> {
    let addresses: Vec<_> = listeners.iter().map(|listener| listener.address.to_string()).collect();
    writeln!(out, "{name} is listening on {}. To play, use any MUD client, or:\n", addresses.join(" and "))?;
    for &Listener { service, address, .. } in listeners {
        let host = if address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { address.ip() };
        let here = SocketAddr::new(host, address.port());
        match service {
            Service::Telnet => writeln!(out, "    telnet {host} {}", here.port()),
            Service::Tls => writeln!(out, "    openssl s_client -quiet -connect {here}"),
            Service::Http => writeln!(out, "    http://{here}/"),
            Service::Https => writeln!(out, "    https://{here}/"),
        }?;
    }
    writeln!(out, "\nThe game is saved in {} as it runs. Ctrl-C stops it.", data.display())
}
