//! Why the gateway could not start, or did not stop cleanly.

use runehold_session::LinkError;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitStatus;

/// Each message is whole, and meant for the owner.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} is already in use: stop the program that has it, or choose another port")]
    PortInUse(SocketAddr),
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("cannot serve TLS: {0}")]
    Tls(String),
    #[error("proxy.protocol is set, so proxy.trusted must list the proxies' addresses")]
    NoProxies,
    #[error("cannot make the control socket {}: {cause}", path.display())]
    ControlSocket { path: PathBuf, cause: io::Error },
    #[error("cannot start the gateway: {0}")]
    Runtime(io::Error),
    #[error("cannot run the world process: {0}")]
    Launch(io::Error),
    #[error("{0}")]
    Link(LinkError),
    /// The first world process exited before it was ready. It has printed why.
    #[error("the world did not start ({0})")]
    NeverReady(ExitStatus),
    #[error("the world did not stop cleanly ({0}), so its latest changes may not be saved")]
    NotSaved(ExitStatus),
}
