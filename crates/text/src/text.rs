//! Text with colours beside it. It holds no control character but the line feed, so nothing in it can
//! move a cursor or speak telnet.

use crate::Ink;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    plain: String,
    /// Byte offsets at which the ink changes, ascending.
    changes: SmallVec<[(u32, Ink); 4]>,
}

impl Text {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_capacity(bytes: usize) -> Self {
        Self { plain: String::with_capacity(bytes), changes: SmallVec::new() }
    }

    pub fn plain(plain: &str) -> Self {
        let mut text = Self::new();
        text.push(plain);
        text
    }

    pub fn as_str(&self) -> &str {
        &self.plain
    }

    pub fn is_empty(&self) -> bool {
        self.plain.is_empty()
    }

    /// Each run of one colour, in order.
    pub fn spans(&self) -> impl Iterator<Item = (Ink, &str)> {
        let starts = std::iter::once((0, Ink::Plain)).chain(self.changes.iter().copied());
        let ends = self.changes.iter().map(|&(at, _)| at as usize).chain([self.plain.len()]);
        let span = |((start, ink), end): ((u32, Ink), usize)| Some((ink, self.plain.get(start as usize..end)?));
        starts.zip(ends).filter_map(span).filter(|(_, run)| !run.is_empty())
    }

    /// The ink that the next text will have.
    pub fn ink(&self) -> Ink {
        self.changes.last().map_or(Ink::Plain, |&(_, ink)| ink)
    }

    pub(crate) fn ink_at(&self, at: usize) -> Ink {
        let earlier = &self.changes[..self.changes.partition_point(|&(offset, _)| offset as usize <= at)];
        earlier.last().map_or(Ink::Plain, |&(_, ink)| ink)
    }

    pub fn set_ink(&mut self, ink: Ink) -> &mut Self {
        let here = self.plain.len() as u32;
        if self.changes.last().is_some_and(|&(at, _)| at == here) {
            self.changes.pop();
        }
        if ink != self.ink() {
            self.changes.push((here, ink));
        }
        self
    }

    /// Adds text with no markup. Tabs become spaces, and other control characters but the line feed are dropped.
    pub fn push(&mut self, plain: &str) -> &mut Self {
        // Not short-circuiting lets the common case be checked many bytes at a time.
        if plain.bytes().fold(true, |clean, byte| clean & matches!(byte, b' '..=b'~' | b'\n')) {
            self.plain.push_str(plain);
        } else {
            let spaced = plain.chars().map(|letter| if letter == '\t' { ' ' } else { letter });
            self.plain.extend(spaced.filter(|&letter| letter == '\n' || !letter.is_control()));
        }
        self
    }

    pub fn push_spaces(&mut self, count: usize) -> &mut Self {
        self.plain.extend(std::iter::repeat_n(' ', count));
        self
    }

    /// Adds `other`, whose uncoloured parts take the current ink.
    pub fn append(&mut self, other: &Text) -> &mut Self {
        let outer = self.ink();
        for (ink, run) in other.spans() {
            self.set_ink(if ink == Ink::Plain { outer } else { ink }).plain.push_str(run);
        }
        self.set_ink(outer)
    }

    /// Keeps what comes before byte offset `at`, and gives the rest. Each part keeps its colours.
    pub fn split_off(&mut self, at: usize) -> Self {
        let kept = self.changes.partition_point(|&(offset, _)| offset as usize <= at);
        let later: Vec<_> = self.changes.drain(kept..).collect();
        let mut rest = Self::new();
        rest.set_ink(self.ink()).plain = self.plain.split_off(at);
        rest.changes.extend(later.into_iter().map(|(offset, ink)| (offset - at as u32, ink)));
        rest
    }

    /// Starts a new line, unless one has just been started.
    pub fn end_line(&mut self) -> &mut Self {
        if !self.plain.is_empty() && !self.plain.ends_with('\n') {
            self.plain.push('\n');
        }
        self
    }

    /// Makes the letter at byte offset `at` a capital, where that takes the same room.
    pub fn capitalise_at(&mut self, at: usize) -> &mut Self {
        if let Some(letter) = self.plain.get(at..).and_then(|rest| rest.chars().next()).filter(|c| c.is_lowercase()) {
            let capital = letter.to_uppercase().to_string();
            if capital.len() == letter.len_utf8() {
                self.plain.replace_range(at..at + capital.len(), &capital);
            }
        }
        self
    }
}
