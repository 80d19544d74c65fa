//! Makes clean lines from what a terminal sends. Bytes are decoded only once their line is whole, so a packet
//! boundary cannot cut a character.

use crate::wire::Heard;
use encoding_rs::{Encoding, UTF_8};

const BELL: u8 = 0x07;
const BACKSPACE: u8 = 0x08;
const CONTROL_U: u8 = 0x15;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;
/// What an idle connection keeps of its line buffer.
const KEPT_CAPACITY: usize = 256;
/// How far back erasing looks. It is odd, so a longer run of high bytes is taken to end in a pair.
const LONGEST_RUN: usize = 255;

/// How far into an escape sequence (ECMA-48) the input is.
#[derive(Clone, Copy, PartialEq)]
enum Sequence {
    Outside,
    Begun,
    Parameters,
    String,
}

pub struct LineEditor {
    pub encoding: &'static Encoding,
    bytes: Vec<u8>,
    limit: usize,
    sequence: Sequence,
    /// The byte that would be the second half of the line end just read.
    other_half: Option<u8>,
    abandoned: bool,
}

impl LineEditor {
    pub fn new(limit: usize, encoding: &'static Encoding) -> Self {
        Self { encoding, bytes: Vec::new(), limit, sequence: Sequence::Outside, other_half: None, abandoned: false }
    }

    pub fn take(&mut self, byte: u8) -> Option<Heard> {
        if self.other_half.take() == Some(byte) {
            return None;
        }
        match (self.sequence, byte) {
            (_, b'\r' | b'\n') => {
                self.other_half = Some(if byte == b'\r' { b'\n' } else { b'\r' });
                return self.end_line();
            }
            _ if self.abandoned => {}
            (_, ESCAPE) => self.sequence = Sequence::Begun,
            (Sequence::Begun, b'[' | b'O') => self.sequence = Sequence::Parameters,
            (Sequence::Begun, b']' | b'P' | b'X' | b'^' | b'_') => self.sequence = Sequence::String,
            (Sequence::Begun, b' '..=b'/') | (Sequence::Parameters, b' '..=b'?') => {}
            (Sequence::Begun | Sequence::Parameters, ..0x80) | (Sequence::String, BELL) => {
                self.sequence = Sequence::Outside;
            }
            (Sequence::String, _) => {}
            (_, BACKSPACE | DELETE) => self.erase_character(),
            (_, CONTROL_U) => self.erase_line(),
            (_, b'\t') => return self.add(b' '),
            (_, ..b' ') => {}
            _ => return self.add(byte),
        }
        None
    }

    pub fn erase_character(&mut self) {
        let backwards = self.bytes.iter().rev();
        let leading = if self.encoding == UTF_8 {
            backwards.take(4).position(|byte| !matches!(byte, 0x80..0xc0)).unwrap_or(0)
        } else if self.encoding.is_single_byte() {
            0
        } else {
            // High bytes lead pairs, so the last byte ends a pair if an odd number of them come before it.
            backwards.skip(1).take(LONGEST_RUN).take_while(|byte| !byte.is_ascii()).count() % 2
        };
        self.bytes.truncate(self.bytes.len().saturating_sub(leading + 1));
    }

    pub fn erase_line(&mut self) {
        self.bytes.clear();
        self.bytes.shrink_to(KEPT_CAPACITY);
    }

    /// Drops the line that has been begun, if any, up to its end.
    pub fn abandon(&mut self) {
        self.abandoned |= !self.bytes.is_empty();
        self.erase_line();
    }

    fn add(&mut self, byte: u8) -> Option<Heard> {
        self.sequence = Sequence::Outside;
        if self.bytes.len() == self.limit {
            self.abandon();
            return Some(Heard::TooLong);
        }
        self.bytes.push(byte);
        None
    }

    fn end_line(&mut self) -> Option<Heard> {
        self.sequence = Sequence::Outside;
        if std::mem::take(&mut self.abandoned) {
            return None;
        }
        let mut line = self.encoding.decode_without_bom_handling(&self.bytes).0.into_owned();
        if !line.is_ascii() {
            line.retain(|letter| !letter.is_control());
        }
        self.erase_line();
        Some(Heard::Line(line))
    }
}
