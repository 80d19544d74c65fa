//! The world as a child process. Tests put something else at the far end of the link.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::ExitStatus;
use tokio::process::{Child, Command};

pub trait Process {
    fn id(&self) -> Option<u32>;
    fn kill(&mut self);
    async fn wait(&mut self) -> io::Result<ExitStatus>;
}

impl Process for Child {
    fn id(&self) -> Option<u32> {
        Child::id(self)
    }

    fn kill(&mut self) {
        // It fails only for a process that has already exited.
        let _ = self.start_kill();
    }

    async fn wait(&mut self) -> io::Result<ExitStatus> {
        Child::wait(self).await
    }
}

/// In a process group of its own, the world does not get the terminal's Ctrl-C, and stops when it is told to.
pub fn spawn(program: &Path, args: &[OsString], link: UnixStream) -> io::Result<Child> {
    let child = Command::new(program).args(args).stdin(OwnedFd::from(link)).process_group(0).spawn();
    child.map_err(|cause| io::Error::new(cause.kind(), format!("{}: {cause}", program.display())))
}
