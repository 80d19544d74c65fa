//! The gateway's end of the socket pair. It is watched for room only while it is full: a Unix socket reports room
//! each time the other end reads, which would wake the gateway once more for every command. Tokio's pipe ends are
//! its safe way to watch one direction alone.

use std::io::{self, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::task::{Context, Poll, ready};
use tokio::net::unix::pipe::{Receiver, Sender};

pub struct Link {
    reader: Receiver,
    writer: UnixStream,
    /// The descriptor that `full` uses, made early as clients may take all the rest.
    spare: Option<OwnedFd>,
    full: Option<Sender>,
}

impl Link {
    /// Also gives the world's end.
    pub fn pair() -> io::Result<(Self, UnixStream)> {
        let (writer, theirs) = UnixStream::pair()?;
        writer.set_nonblocking(true)?;
        let reader = Receiver::from_owned_fd_unchecked(writer.try_clone()?.into())?;
        let spare = Some(writer.try_clone()?.into());
        Ok((Self { reader, writer, spare, full: None }, theirs))
    }

    pub fn poll_read(&self, context: &mut Context, buffer: &mut [u8]) -> Poll<io::Result<usize>> {
        loop {
            ready!(self.reader.poll_read_ready(context))?;
            match self.reader.try_read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Ok(count) if count < buffer.len() => {
                    // A short read has emptied the socket. Saying so saves a read that would find nothing.
                    let _ = self.reader.try_io(|| Err::<(), _>(ErrorKind::WouldBlock.into()));
                    return Poll::Ready(Ok(count));
                }
                read => return Poll::Ready(read),
            }
        }
    }

    pub fn poll_write(&mut self, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        loop {
            if let Some(full) = &self.full {
                ready!(full.poll_write_ready(context))?;
                self.spare = self.full.take().map(Sender::into_nonblocking_fd).transpose()?;
            }
            match self.writer.write(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.full = Some(Sender::from_owned_fd_unchecked(self.spare.take().ok_or(error)?)?);
                }
                written => return Poll::Ready(written),
            }
        }
    }
}
