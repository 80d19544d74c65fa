//! What the game is doing, kept where the next world process can read it. The record is a mapped file, so it costs
//! no system call and survives any death, even an abort.

use memmap2::MmapMut;
use runehold_world::{Due, Time};
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

/// A kind, a length and that many bytes.
const SIZE: usize = 2 + u8::MAX as usize;
/// After them, the serial number of the timer that an earlier process died in.
const FILE_SIZE: usize = SIZE + size_of::<u64>();
const NOTHING: u8 = 0;
const TIMER: u8 = 1;
const INPUT: u8 = 2;

#[derive(Debug, PartialEq)]
pub enum Culprit {
    Timer { serial: u64, at: Time },
    Input(String),
}

pub struct Recorder(MmapMut);

impl Recorder {
    pub fn open(file: &File) -> io::Result<Self> {
        // Real zeros, so that a full disk is an error here and not a fault at the first record.
        if file.metadata()?.len() != FILE_SIZE as u64 {
            file.set_len(0)?;
            file.write_all_at(&[0; FILE_SIZE], 0)?;
        }
        // SAFETY: only the process that holds the world's lock on the data folder opens this file.
        #[allow(unsafe_code)]
        unsafe { MmapMut::map_mut(file) }.map(Self)
    }

    /// What the last process was doing, if it died in the middle of it.
    pub fn culprit(&self) -> Option<Culprit> {
        let body = &self.0[2..][..self.0[1].into()];
        match (self.0[0], body.as_chunks().0) {
            (TIMER, &[serial, at]) => {
                Some(Culprit::Timer { serial: u64::from_le_bytes(serial), at: Time(u64::from_le_bytes(at)) })
            }
            (INPUT, _) => Some(Culprit::Input(String::from_utf8_lossy(body).into())),
            _ => None,
        }
    }

    /// Notes the timer that the last process died in, and says whether an earlier one died in it too.
    pub fn suspect(&mut self, serial: u64) -> bool {
        let is_known = self.0[SIZE..] == serial.to_le_bytes();
        self.0[SIZE..].copy_from_slice(&serial.to_le_bytes());
        is_known
    }

    pub fn timer(&mut self, due: Due) {
        self.record(TIMER, [&due.serial.to_le_bytes()[..], &due.at.0.to_le_bytes()]);
    }

    /// Describes an input, in pieces. A long description is cut short.
    pub fn input(&mut self, pieces: &[&str]) {
        self.record(INPUT, pieces.iter().map(|piece| piece.as_bytes()));
    }

    pub fn clear(&mut self) {
        self.0[..SIZE].fill(NOTHING);
    }

    fn record<'a>(&mut self, kind: u8, pieces: impl IntoIterator<Item = &'a [u8]>) {
        let mut end = 2;
        for piece in pieces {
            let piece = &piece[..piece.len().min(SIZE - end)];
            self.0[end..][..piece.len()].copy_from_slice(piece);
            end += piece.len();
        }
        self.0[..2].copy_from_slice(&[kind, (end - 2) as u8]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use runehold_world::Id;

    #[test]
    fn the_next_process_reads_what_was_not_finished() {
        let file = tempfile::tempfile().unwrap();
        let (mut recorder, next) = (Recorder::open(&file).unwrap(), || Recorder::open(&file).unwrap().culprit());
        assert_eq!(next(), None);
        recorder.timer(Due { at: Time(5), serial: 7, owner: Id::WORLD });
        assert_eq!(next(), Some(Culprit::Timer { serial: 7, at: Time(5) }));
        recorder.input(&["say ", &"a".repeat(999), "more"]);
        assert_eq!(next(), Some(Culprit::Input(format!("say {}", "a".repeat(251)))));
        recorder.clear();
        assert_eq!(next(), None);
        let suspect = |serial| Recorder::open(&file).unwrap().suspect(serial);
        assert_eq!([7, 8, 8].map(suspect), [false, false, true]);
    }
}
