//! What the gateway is told at launch.

use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;

pub struct Config {
    /// Port 0 takes any free port.
    pub telnet: SocketAddr,
    /// Where to make the control socket. Whatever is there is taken to be stale, and replaced.
    pub control_socket: PathBuf,
    /// The lock on the data folder. It is released after the world has exited and before `stop` is answered.
    pub data_lock: Option<File>,
    /// Run for each world process, with the link (a Unix socket, used both ways) as its standard input.
    pub world_program: PathBuf,
    pub world_args: Vec<OsString>,
    pub limits: Limits,
    /// Called with the telnet address as bound, once the first world process is ready.
    pub on_ready: Box<dyn FnOnce(SocketAddr) + Send>,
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
