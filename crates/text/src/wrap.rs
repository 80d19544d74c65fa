//! Width in screen columns, and wrapping to it. Breaks are found in the plain text, so colour cannot move them.

use crate::Text;
use std::borrow::Cow;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Wide punctuation that may not begin a line, and that may not end one.
const CLOSERS: &str = "、。，．：；！？）］｝」』】〉》〕ー";
const OPENERS: &str = "（［｛「『【〈《〔";

impl Text {
    /// The columns that the widest line takes.
    pub fn width(&self) -> usize {
        self.as_str().split('\n').map(width).max().unwrap_or(0)
    }

    /// Breaks each line that is wider than `columns`: at spaces, beside wide characters, and inside a word only
    /// when no line could hold it. The spaces at a break are dropped, and nothing else changes.
    pub fn wrap(&self, columns: usize) -> Cow<'_, Self> {
        let mut breaks = Vec::new();
        let mut offset = 0;
        for line in self.as_str().split('\n') {
            // No character takes more columns than bytes.
            if line.len() > columns {
                find_breaks(line, offset, columns, &mut breaks);
            }
            offset += line.len() + 1;
        }
        if breaks.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut wrapped = Self::new();
        let mut breaks = breaks.into_iter().peekable();
        let (mut copied, mut end) = (0, 0);
        for (ink, run) in self.spans() {
            end += run.len();
            wrapped.set_ink(ink);
            while let Some(Break { dropped, ends_line }) = breaks.next_if(|next| next.dropped.start < end) {
                wrapped.push(&self.as_str()[copied..dropped.start]).push(if ends_line { "\n" } else { "" });
                copied = dropped.end;
            }
            if copied < end {
                wrapped.push(&self.as_str()[copied..end]);
                copied = end;
            }
        }
        wrapped.set_ink(self.ink());
        Cow::Owned(wrapped)
    }
}

struct Break {
    dropped: Range<usize>,
    /// False where only spaces, before or after the words, are too many.
    ends_line: bool,
}

fn width(plain: &str) -> usize {
    if plain.is_ascii() { plain.len() } else { plain.graphemes(true).map(UnicodeWidthStr::width).sum() }
}

fn find_breaks(line: &str, offset: usize, columns: usize, breaks: &mut Vec<Break>) {
    let mut start = 0;
    loop {
        let rest = &line[start..];
        let cut = if rest.as_bytes().iter().take(columns + 2).all(u8::is_ascii) {
            cut(rest.char_indices().map(|(at, letter)| (at, &rest[at..at + letter.len_utf8()])), columns)
        } else {
            cut(rest.grapheme_indices(true), columns)
        };
        let Some(cut) = cut else { return };
        let kept = rest[..cut].trim_end_matches(' ').len();
        let next = rest.len() - rest[cut..].trim_start_matches(' ').len();
        let dropped = offset + start + kept..offset + start + next;
        breaks.push(Break { dropped, ends_line: kept > 0 && next < rest.len() });
        start += next;
    }
}

/// The offset at which a line of these characters should end, unless they all fit. It takes at least one.
fn cut<'a>(characters: impl Iterator<Item = (usize, &'a str)>, columns: usize) -> Option<usize> {
    let (mut used, mut best) = (0, None);
    let (mut previous, mut previous_width) = (" ", 0);
    for (at, character) in characters {
        let character_width = if character.len() == 1 { 1 } else { character.width() };
        let is_wide = character_width > 1 || previous_width > 1;
        let may_part = is_wide && !CLOSERS.contains(character) && !OPENERS.contains(previous);
        if previous != " " && (character == " " || may_part) {
            best = Some(at);
        }
        used += character_width;
        if used > columns && at > 0 {
            return best.or(Some(at));
        }
        (previous, previous_width) = (character, character_width);
    }
    None
}
