//! Width in screen columns, and wrapping to it. Breaks are found in the plain text, so colour cannot move them.

use crate::Text;
use crate::reflow::is_drawing;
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
    /// when no line could hold it. The spaces at a break are dropped, and nothing else changes. A drawing is
    /// left as it is.
    pub fn wrap(&self, columns: usize) -> Cow<'_, Self> {
        let mut breaks = Vec::new();
        let has_lines = self.as_str().trim_end().contains('\n');
        for (offset, line) in self.lines() {
            // No character takes more columns than bytes.
            if line.len() > columns && !(has_lines && is_drawing(line)) {
                find_breaks(line, offset, columns, &mut breaks);
            }
        }
        self.replace(breaks)
    }
}

pub(crate) fn width(plain: &str) -> usize {
    if plain.is_ascii() { plain.len() } else { plain.graphemes(true).map(UnicodeWidthStr::width).sum() }
}

fn find_breaks(line: &str, offset: usize, columns: usize, breaks: &mut Vec<(Range<usize>, &str)>) {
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
        // Where only spaces are too many, before or after the words, the line need not end.
        breaks.push((dropped, if kept > 0 && next < rest.len() { "\n" } else { "" }));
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
