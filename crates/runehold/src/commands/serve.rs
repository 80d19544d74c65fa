//! `runehold serve`: this process becomes the gateway, which starts the world as another.

use super::{complain, open, print, world};
use crate::data::{self, DataFolder};
use crate::settings::{Address, Override};
use anyhow::{Context, Result};
use runehold_gateway::Config;
use std::ffi::OsString;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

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
    /// Ignored: this version has no web listener
    #[arg(long, value_name = "ADDR")]
    http: Option<Address>,
    /// Refused: this version has no TLS listener
    #[arg(long, value_name = "ADDR", value_parser = |_: &str| Err::<Address, _>("this version has no TLS listener"))]
    tls: Option<Address>,
    /// Seed the game's dice [default: at random, for a new world]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(options: Options, overrides: &[Override]) -> Result<()> {
    let sources = open(options.world.clone(), overrides)?;
    let usual = || sources.folder().unwrap_or(Path::new("")).join(data::USUAL_NAME);
    let data = DataFolder(options.data.clone().unwrap_or_else(usual));
    if options.http.is_some() {
        complain("note: this version has no web listener, so --http does nothing");
    }
    let (name, folder) = (sources.settings.name.clone(), data.0.clone());
    Ok(runehold_gateway::run(Config {
        telnet: options.telnet.unwrap_or(sources.settings.listen.telnet).0,
        data_lock: Some(data.claim()?),
        control_socket: data.control_socket(),
        world_program: std::env::current_exe().context("cannot find this program's own file")?,
        world_args: world_args(options, &data, overrides),
        limits: sources.settings.limits,
        // The server is no less up for having nobody to tell.
        on_ready: Box::new(move |address| _ = print(|out| welcome(out, &name, address, &folder))),
    })?)
}

fn world_args(options: Options, data: &DataFolder, overrides: &[Override]) -> Vec<OsString> {
    let mut args = vec!["world".into(), OsString::from_iter(["--data=".as_ref(), data.0.as_os_str()])];
    args.extend(options.seed.map(|seed| format!("--seed={seed}").into()));
    args.extend(overrides.iter().map(|one| format!("--set={one}").into()));
    args.extend(options.world.into_iter().flat_map(|world| ["--".into(), world.into()]));
    args
}

fn welcome(out: &mut dyn Write, name: &str, address: SocketAddr, data: &Path) -> io::Result<()> {
    let host = if address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { address.ip() };
    writeln!(out, "{name} is listening on {address}. To play, use any MUD client, or:\n")?;
    writeln!(out, "    telnet {host} {}\n", address.port())?;
    writeln!(out, "The game is saved in {} as it runs. Ctrl-C stops it.", data.display())
}
