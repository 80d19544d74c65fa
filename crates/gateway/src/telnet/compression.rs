//! MCCP2: one zlib stream (RFC 1950), flushed after each batch.
//!
//! A compressor takes over 128 KB, so all connections share one. Each keeps only the last of its own output, which is
//! the dictionary for its next batch: the client has just those bytes at the end of its window.

use std::cell::RefCell;
use zlib_rs::adler32::adler32;
use zlib_rs::{Deflate, DeflateFlush, compress_bound};

/// Enough to hold the last prompt, the last round of a fight and the last room.
const HISTORY: usize = 2048;
const FASTEST: i32 = 1;
const WINDOW_BITS: u8 = 15;
const HEADER: [u8; 2] = [0x78, 0x01];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

thread_local! {
    static COMPRESSOR: RefCell<Deflate> = RefCell::new(Deflate::new(FASTEST, false, WINDOW_BITS));
}

pub struct Compression {
    /// What has yet to be compressed.
    pub batch: Vec<u8>,
    history: Vec<u8>,
    checksum: u32,
}

impl Compression {
    pub fn start(output: &mut Vec<u8>) -> Self {
        output.extend(HEADER);
        Self { batch: Vec::new(), history: Vec::with_capacity(HISTORY), checksum: 1 }
    }

    pub fn flush(&mut self, output: &mut Vec<u8>) {
        let batch = std::mem::take(&mut self.batch);
        if batch.is_empty() {
            return;
        }
        let start = output.len();
        // The bound allows for a header and a checksum, which are longer than the mark of a flush.
        output.resize(start + compress_bound(batch.len()), 0);
        let written = COMPRESSOR.with_borrow_mut(|compressor| {
            compressor.reset();
            compressor.set_dictionary(&self.history)?;
            compressor.compress(&batch, &mut output[start..], DeflateFlush::SyncFlush).map(|_| compressor.total_out())
        });
        output.truncate(start + written.expect("a compressor that has just been reset takes any input") as usize);
        self.checksum = adler32(self.checksum, &batch);
        let latest = &batch[batch.len().saturating_sub(HISTORY)..];
        self.history.drain(..(self.history.len() + latest.len()).saturating_sub(HISTORY));
        self.history.extend(latest);
    }

    pub fn finish(mut self, output: &mut Vec<u8>) {
        self.flush(output);
        output.extend(EMPTY_LAST_BLOCK);
        output.extend(self.checksum.to_be_bytes());
    }
}
