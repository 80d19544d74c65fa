//! Worlds hold prose that its authors broke into lines for an 80-column screen, with the odd list or drawing among
//! it. Nothing marks which is which, so it is judged by its look. When in doubt, a line keeps its end.

use crate::Text;
use crate::wrap::width;
use std::borrow::Cow;
use std::ops::Range;

/// A line this wide, with the next word added, was broken for lack of room.
const FULL: usize = 66;
/// A line this wide that stops in the middle of a sentence was too.
const LONG: usize = 40;
const STROKES: &str = "-=_+|/\\*#~<>^";

impl Text {
    /// As [`Self::wrap`], but a paragraph with a line that is too wide is first made one line.
    pub fn reflow(&self, columns: usize) -> Cow<'_, Self> {
        match self.join_paragraphs(columns) {
            Cow::Borrowed(text) => text.wrap(columns),
            Cow::Owned(text) => Cow::Owned(text.wrap(columns).into_owned()),
        }
    }

    /// Makes each paragraph one line, for a client that does its own wrapping or has no need of any.
    pub fn unfold(&self) -> Cow<'_, Self> {
        self.join_paragraphs(0)
    }

    /// Drops the lines that are all drawing, and the rules drawn around words, which a screen reader would spell out.
    pub fn without_drawings(&self) -> Cow<'_, Self> {
        let mut cuts = Vec::new();
        for (start, line) in self.lines() {
            if !line.contains(char::is_alphanumeric) && line.contains(is_stroke) {
                cuts.push((start..self.as_str().len().min(start + line.len() + 1), ""));
            } else {
                cuts.extend(rules(line).map(|rule| (start + rule.start..start + rule.end, " ")));
            }
        }
        self.replace(cuts)
    }

    fn join_paragraphs(&self, columns: usize) -> Cow<'_, Self> {
        let is_too_wide = |line: &str| line.len() > columns && width(line) > columns;
        if !self.as_str().split('\n').any(is_too_wide) {
            return Cow::Borrowed(self);
        }
        let (mut joins, mut paragraph, mut needs_joining) = (Vec::new(), Vec::new(), false);
        let mut lines = self.lines().peekable();
        while let Some((start, line)) = lines.next() {
            needs_joining |= is_too_wide(line);
            let (line, next) = (line.trim_end_matches(' '), lines.peek());
            let is_one_ink = |next: usize| self.ink_at(start + line.len() - 1) == self.ink_at(next);
            match next.filter(|&&(at, next)| runs_on(line, next, !paragraph.is_empty(), || is_one_ink(at))) {
                Some(&(at, next)) => {
                    let needs_space = !(line.ends_with(is_wide) && next.starts_with(is_wide));
                    paragraph.push((start + line.len()..at, if needs_space { " " } else { "" }));
                }
                None if std::mem::take(&mut needs_joining) => joins.append(&mut paragraph),
                None => paragraph.clear(),
            }
        }
        self.replace(joins)
    }

    /// Puts other text in place of each range. The ranges are in order, and each starts inside the text.
    pub(crate) fn replace(&self, edits: Vec<(Range<usize>, &str)>) -> Cow<'_, Self> {
        if edits.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut edited = Self::with_capacity(self.as_str().len());
        let mut edits = edits.into_iter().peekable();
        let (mut copied, mut end) = (0, 0);
        for (ink, run) in self.spans() {
            end += run.len();
            edited.set_ink(ink);
            while let Some((dropped, added)) = edits.next_if(|(dropped, _)| dropped.start < end) {
                edited.push(&self.as_str()[copied..dropped.start]).push(added);
                copied = dropped.end;
            }
            if copied < end {
                edited.push(&self.as_str()[copied..end]);
                copied = end;
            }
        }
        edited.set_ink(self.ink());
        Cow::Owned(edited)
    }

    /// Each line, with its offset.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let place = |next: &mut usize, line: &str| std::mem::replace(next, *next + line.len() + 1);
        self.as_str().split('\n').scan(0, move |next, line| Some((place(next, line), line)))
    }
}

fn runs_on(line: &str, next: &str, is_in_paragraph: bool, is_one_ink: impl FnOnce() -> bool) -> bool {
    let is_laid_out = |line: &str| line.trim().contains("   ") || is_drawing(line);
    if width(line) < LONG || next.is_empty() || next.starts_with(' ') || is_laid_out(line) || is_laid_out(next) {
        return false;
    }
    let is_unfinished = line.ends_with(|last: char| last.is_alphabetic() || ",;，、".contains(last));
    let is_full = width(line) + 1 + next.split(' ').next().map_or(0, width) >= FULL;
    let is_mid_sentence = next.starts_with(char::is_lowercase) && !line.ends_with(['.', '!', '?']);
    is_mid_sentence || is_full && (is_unfinished || is_in_paragraph) && is_one_ink()
}

/// Whether a line is part of a map, a frame or a picture.
pub(crate) fn is_drawing(line: &str) -> bool {
    let count = |test: fn(char) -> bool| line.chars().filter(|&letter| test(letter)).count();
    let is_framed = line.trim_start().starts_with(['|', '│', '║']);
    is_framed || rules(line).next().is_some() || count(is_stroke) > count(char::is_alphanumeric)
}

/// Each run of three strokes or more.
fn rules(line: &str) -> impl Iterator<Item = Range<usize>> {
    let runs = line.split(|letter| !is_stroke(letter)).filter(|run| run.chars().nth(2).is_some());
    runs.map(|run| {
        let start = run.as_ptr().addr() - line.as_ptr().addr();
        start..start + run.len()
    })
}

fn is_stroke(letter: char) -> bool {
    STROKES.contains(letter) || ('─'..='▟').contains(&letter)
}

fn is_wide(letter: char) -> bool {
    width(letter.encode_utf8(&mut [0; 4])) > 1
}
