//! Runehold's gateway: sockets, telnet, rendering and supervision of the world process.

mod config;
pub mod control;
mod error;

pub use config::{Config, Limits};
pub use error::Error;

/// Serves until SIGINT, SIGTERM or [`control::stop`].
pub fn run(_config: Config) -> Result<(), Error> {
    Err(Error::Runtime(std::io::ErrorKind::Unsupported.into()))
}
