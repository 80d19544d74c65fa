//! How other threads reach the game's: a queue, and a socket that wakes its `poll`.

use runehold_game::{Input, Ticket};
use runehold_session::ControlId;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

pub enum Mail {
    /// An input is made on the game's thread, since some inputs cannot leave it.
    Answer(Box<dyn FnOnce() -> Input + Send>),
    Committed {
        tickets: Vec<Ticket>,
        result: Result<(), String>,
        took: Duration,
    },
    BackedUp(Result<(), String>),
    /// Whether a restart would work, for the owner or else for staff in the game.
    Rehearsed {
        caller: Option<ControlId>,
        result: Result<(), String>,
    },
    /// A script or a rule has been saved.
    Edited,
}

pub struct Inbox {
    mail: Receiver<Mail>,
    bell: UnixStream,
}

#[derive(Clone)]
pub struct Post {
    mail: Sender<Mail>,
    bell: Arc<UnixStream>,
}

pub fn open() -> io::Result<(Post, Inbox)> {
    let ((sender, receiver), (rope, bell)) = (channel(), UnixStream::pair()?);
    rope.set_nonblocking(true)?;
    Ok((Post { mail: sender, bell: Arc::new(rope) }, Inbox { mail: receiver, bell }))
}

impl Post {
    /// Neither failure matters: a full socket is ringing already, and a closed inbox wants nothing.
    pub fn send(&self, mail: Mail) {
        let _ = self.mail.send(mail);
        let _ = self.bell.as_ref().write(&[0]);
    }

    pub fn answer(&self, input: impl FnOnce() -> Input + Send + 'static) {
        self.send(Mail::Answer(Box::new(input)));
    }

    /// Has a signal wake the game's thread, with no mail.
    pub fn ring_on(&self, signal: i32) -> io::Result<()> {
        signal_hook::low_level::pipe::register(signal, self.bell.try_clone()?).map(drop)
    }
}

impl Inbox {
    /// Call it only when the inbox polls as readable.
    pub fn collect(&mut self) -> io::Result<Vec<Mail>> {
        self.bell.read(&mut [0; 256]).map(|_| self.mail.try_iter().collect())
    }
}

impl AsFd for Inbox {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.bell.as_fd()
    }
}
