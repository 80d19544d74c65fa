//! How messages travel over a byte stream, with no I/O of its own.
//!
//! Each direction opens with `RUNEHOLD` and the [`VERSION`] in four bytes, low byte first. That preamble never
//! changes, so any two versions can tell that they differ. Batches follow: a length in the same form, then that
//! many bytes of postcard messages. A reader sees a batch whole or not at all.

use crate::VERSION;
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, Read, Write};
use std::marker::PhantomData;

/// The most bytes that one message may take.
pub const MAX_MESSAGE: usize = 16 << 20;
/// A batch that has reached this size ends, so that its reader can start on it.
const FULL_BATCH: usize = 256 << 10;
const READ_SIZE: usize = 64 << 10;
const MAGIC: &[u8; 8] = b"RUNEHOLD";
const NUMBER: usize = size_of::<u32>();

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("the other end of the link is not a Runehold process")]
    Stranger,
    #[error(
        "the other process speaks version {theirs} of the session protocol, and this one speaks version {VERSION}; \
         stop the server and start it again"
    )]
    Version { theirs: u32 },
    #[error("a message of {size} bytes is over the link's limit of {MAX_MESSAGE}")]
    TooLarge { size: usize },
    #[error("a message on the link is malformed: {0}")]
    Malformed(#[from] postcard::Error),
}

/// Gathers messages into batches, and keeps their bytes until they have been written.
pub struct Encoder<T> {
    bytes: Vec<u8>,
    written: usize,
    /// Where the length of the unfinished batch belongs.
    open: Option<usize>,
    messages: PhantomData<fn(&T)>,
}

impl<T: Serialize> Default for Encoder<T> {
    fn default() -> Self {
        let bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        Self { bytes, written: 0, open: None, messages: PhantomData }
    }
}

impl<T: Serialize> Encoder<T> {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a message to the current batch. One that is refused leaves the link as it was.
    pub fn push(&mut self, message: &T) -> Result<(), LinkError> {
        let before = self.bytes.len();
        if self.open.is_none() {
            self.bytes.extend([0; NUMBER]);
        }
        let start = self.bytes.len();
        let outcome = match postcard::to_io(message, &mut self.bytes).map(|bytes| bytes.len() - start) {
            Ok(size) if size > MAX_MESSAGE => Err(LinkError::TooLarge { size }),
            Ok(_) => Ok(()),
            Err(error) => Err(error.into()),
        };
        if outcome.is_err() {
            self.bytes.truncate(before);
        } else if self.bytes.len() - *self.open.get_or_insert(before) >= FULL_BATCH {
            self.end_batch();
        }
        outcome
    }

    /// How many bytes wait to be written.
    pub fn backlog(&self) -> usize {
        self.bytes.len() - self.written
    }

    /// Ends the current batch, and gives all that waits to be written.
    pub fn pending(&mut self) -> &[u8] {
        self.end_batch();
        &self.bytes[self.written..]
    }

    /// Notes that the first `count` bytes of [`Self::pending`] have been written.
    pub fn advance(&mut self, count: usize) {
        self.written += count;
        if self.open.is_none() && self.written >= self.backlog() {
            self.bytes.drain(..self.written);
            self.written = 0;
        }
    }

    /// Writes all that waits. After an error such as `WouldBlock`, the next call goes on where this one stopped.
    pub fn write_to(&mut self, stream: &mut impl Write) -> io::Result<()> {
        while self.backlog() > 0 {
            match stream.write(self.pending()) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => self.advance(count),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn end_batch(&mut self) {
        if let Some(at) = self.open.take() {
            let length = (self.bytes.len() - at - NUMBER) as u32;
            self.bytes[at..at + NUMBER].copy_from_slice(&length.to_le_bytes());
        }
    }
}

/// Turns bytes, however they are split, back into messages. After an error the link is of no further use.
pub struct Decoder<T> {
    /// Unread input is `bytes[start..end]`. The rest is room for more.
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// The unread bytes of the batch at `start`, all of which have arrived.
    batch: usize,
    greeted: bool,
    messages: PhantomData<fn() -> T>,
}

impl<T> Default for Decoder<T> {
    fn default() -> Self {
        Self { bytes: Vec::new(), start: 0, end: 0, batch: 0, greeted: false, messages: PhantomData }
    }
}

impl<T: DeserializeOwned> Decoder<T> {
    pub fn new() -> Self {
        Self::default()
    }

    /// Room to read into. Say how much was used with [`Self::filled`].
    pub fn space(&mut self) -> &mut [u8] {
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            self.end -= std::mem::take(&mut self.start);
        }
        if self.bytes.len() < self.end + READ_SIZE {
            self.bytes.resize(self.end + READ_SIZE, 0);
        }
        &mut self.bytes[self.end..]
    }

    pub fn filled(&mut self, count: usize) {
        self.end += count;
    }

    /// Reads once, and gives the number of bytes: 0 when the other process has gone.
    pub fn read_from(&mut self, stream: &mut impl Read) -> io::Result<usize> {
        stream.read(self.space()).inspect(|&count| self.filled(count))
    }

    /// The next message, or `None` until another whole batch has arrived.
    pub fn pop(&mut self) -> Result<Option<T>, LinkError> {
        if !self.greeted && !self.read_preamble()? {
            return Ok(None);
        }
        if self.batch == 0 {
            let Some((length, rest)) = self.bytes[self.start..self.end].split_first_chunk() else { return Ok(None) };
            let size = u32::from_le_bytes(*length) as usize;
            if size > FULL_BATCH + MAX_MESSAGE {
                return Err(LinkError::TooLarge { size });
            }
            if rest.len() < size {
                return Ok(None);
            }
            self.start += NUMBER;
            self.batch = size;
        }
        let (message, rest) = postcard::take_from_bytes(&self.bytes[self.start..][..self.batch])?;
        self.start += self.batch - rest.len();
        self.batch = rest.len();
        Ok(Some(message))
    }

    fn read_preamble(&mut self) -> Result<bool, LinkError> {
        let Some((magic, rest)) = self.bytes[self.start..self.end].split_first_chunk() else { return Ok(false) };
        if magic != MAGIC {
            return Err(LinkError::Stranger);
        }
        match rest.first_chunk().copied().map(u32::from_le_bytes) {
            None => {}
            Some(VERSION) => {
                self.start += MAGIC.len() + NUMBER;
                self.greeted = true;
            }
            Some(theirs) => return Err(LinkError::Version { theirs }),
        }
        Ok(self.greeted)
    }
}
