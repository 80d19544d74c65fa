//! What the gateway is told at launch.

use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroUsize;
use std::path::PathBuf;

pub struct Config {
    /// The game's name, for MSSP.
    pub name: String,
    pub listeners: Vec<Listener>,
    pub telnet: TelnetSettings,
    pub tls: TlsSettings,
    pub proxy: ProxySettings,
    pub web: WebSettings,
    /// Where to make the control socket. Whatever is there is taken to be stale, and replaced.
    pub control_socket: PathBuf,
    /// The lock on the data folder. It is released after the world has exited and before `stop` is answered.
    pub data_lock: Option<File>,
    /// Run for each world process, with the link (a Unix socket, used both ways) as its standard input.
    pub world_program: PathBuf,
    pub world_args: Vec<OsString>,
    pub limits: Limits,
    /// Called with the listeners as bound, once the first world process is ready.
    pub on_ready: Box<dyn FnOnce(Vec<Listener>) + Send>,
}

#[derive(Clone, Copy, Debug)]
pub struct Listener {
    pub service: Service,
    /// Port 0 takes any free port.
    pub address: SocketAddr,
    /// The owner did not choose this port, so if it is in use, any other will do.
    pub may_move: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Service {
    Telnet,
    /// Telnet inside TLS.
    Tls,
    Http,
    Https,
}

impl Service {
    pub fn is_web(self) -> bool {
        matches!(self, Self::Http | Self::Https)
    }

    pub fn is_encrypted(self) -> bool {
        matches!(self, Self::Tls | Self::Https)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TelnetSettings {
    /// For clients that do not say that they have UTF-8.
    pub encoding: Encoding,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TlsSettings {
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProxySettings {
    /// Whose word is taken for a client's address.
    pub trusted: Vec<Network>,
    /// The ports on which every connection begins with a PROXY header.
    pub protocol: Vec<Service>,
}

impl ProxySettings {
    pub(crate) fn trusts(&self, address: IpAddr) -> bool {
        self.trusted.iter().any(|network| network.0.contains(&address))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WebSettings {
    /// Where players find the web port.
    pub url: Option<Site>,
    /// Other sites whose pages may open a WebSocket.
    pub origins: Vec<Site>,
    pub metrics_from: Option<Vec<Network>>,
}

impl WebSettings {
    pub(crate) fn files_url(&self) -> Option<String> {
        self.url.as_ref().map(|site| format!("{}/files/", site.0))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl TryFrom<String> for Encoding {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        let known = encoding_rs::Encoding::for_label(label.as_bytes()).filter(|known| known.is_ascii_compatible());
        known
            .map(Self)
            .ok_or(format!("{label:?} is not an encoding that telnet can carry, such as latin1, koi8-r or gbk"))
    }
}

/// One address, or a block of them.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Network(pub(crate) IpNet);

impl TryFrom<String> for Network {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let network = text.parse().or_else(|_| text.parse().map(|address: IpAddr| address.to_canonical().into()));
        network.map(Self).map_err(|_| format!("{text:?} is not an address or a block such as 10.0.0.0/8"))
    }
}

/// A URL with no slash at its end, or `*` for any.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Site(String);

impl Site {
    pub(crate) fn has_origin(&self, origin: &str) -> bool {
        let ours = self.0.split('/').take(3).collect::<Vec<_>>().join("/");
        // A browser leaves out the usual port.
        let usual_port = if ours.starts_with("https") { ":443" } else { ":80" };
        self.0 == "*" || ours.strip_suffix(usual_port).unwrap_or(&ours).eq_ignore_ascii_case(origin)
    }
}

impl TryFrom<String> for Site {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let url = text.trim_end_matches('/');
        let is_site = url == "*" || url.starts_with("https://") || url.starts_with("http://");
        is_site.then(|| Self(url.into())).ok_or(format!("{text:?} is not a URL such as https://mud.example.org"))
    }
}

/// What one client may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// 0 lifts the limit.
    pub connections_per_address: u32,
    /// Faster commands are delayed, never dropped. 0 lifts the limit.
    pub commands_per_second: u32,
    /// A longer line is refused.
    pub line_bytes: NonZeroUsize,
    /// A client with more unread output is disconnected.
    pub output_backlog_bytes: NonZeroUsize,
    /// A client that enters no line for this long before it plays is disconnected. 0 lifts the limit.
    pub login_idle_seconds: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections_per_address: 256,
            commands_per_second: 100,
            line_bytes: const { NonZeroUsize::new(8 << 10).unwrap() },
            output_backlog_bytes: const { NonZeroUsize::new(1 << 20).unwrap() },
            login_idle_seconds: 300,
        }
    }
}
