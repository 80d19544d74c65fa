//! The owner's socket: one line of JSON asks, and one answers. The functions here block, and take the socket's path.

pub(crate) mod server;

use runehold_session::Control;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// Connections that are playing a character.
    pub players: usize,
    pub gateway_pid: u32,
    /// `None` if no world process became ready within a few seconds of asking.
    pub world_pid: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum ControlError {
    #[error("no server is running: nothing answers at {}", .0.display())]
    NotRunning(PathBuf),
    #[error("cannot talk to the server at {}: {cause}", path.display())]
    Socket { path: PathBuf, cause: io::Error },
    /// The server's own words.
    #[error("{0}")]
    Failed(String),
}

#[derive(Serialize, Deserialize)]
enum Request {
    Status,
    Stop,
    Restart,
    World(Control),
}

pub fn status(socket: &Path) -> Result<Status, ControlError> {
    call(socket, &Request::Status)
}

/// Returns once the world has saved and exited, and the port and the data folder are free.
pub fn stop(socket: &Path) -> Result<(), ControlError> {
    call(socket, &Request::Stop)
}

/// Returns once a new world process is ready. Players stay connected.
pub fn restart(socket: &Path) -> Result<(), ControlError> {
    call(socket, &Request::Restart)
}

/// Passes a request to the world, and gives what it says to print.
pub fn ask(socket: &Path, request: Control) -> Result<String, ControlError> {
    call(socket, &Request::World(request))
}

fn call<T: DeserializeOwned>(socket: &Path, request: &Request) -> Result<T, ControlError> {
    let exchange = || -> io::Result<Result<T, String>> {
        let mut stream = by_short_path(socket, |path| UnixStream::connect(path))?;
        stream.write_all(&json_line(request)?)?;
        let mut answer = String::new();
        if BufReader::new(stream).read_line(&mut answer)? == 0 {
            return Err(io::Error::other("it hung up without answering"));
        }
        Ok(serde_json::from_str(&answer)?)
    };
    let answer = exchange().map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused => ControlError::NotRunning(socket.into()),
        _ => ControlError::Socket { path: socket.into(), cause },
    });
    answer?.map_err(ControlError::Failed)
}

fn json_line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}

/// A socket's address holds about a hundred bytes, so a deeper one is reached through its open folder.
fn by_short_path<T>(path: &Path, open: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if SocketAddr::from_pathname(path).is_err() => {
            let folder = File::open(folder)?;
            open(&Path::new("/proc/self/fd").join(folder.as_raw_fd().to_string()).join(name))
        }
        _ => open(path),
    }
}
