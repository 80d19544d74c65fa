//! Reading the fields of one record so that none can take its neighbour's place, and saying why when that fails.
//!
//! Line breaks mean nothing to ROM, so fields may be laid out in any way. But every field must have its type and
//! nothing may be left over, and a record is refused if one line has as many fields too few as another has too many.

use super::by_line::swallows_fields;
use super::fields::Field;
use super::grammar::{Grammar, Lines, ROM_OLD, Section, Style};
use super::{Reader, Subject, begins_record};
use crate::rom::Fault;
use runehold_world::template::{Detail, Extra};
use std::ops::Range;

/// What has been seen of the record being read.
#[derive(Default)]
pub(super) struct Shape {
    /// The last `~` string.
    pub text: Option<Range<usize>>,
    /// Where the first string that should be one line, and is not, begins.
    long_phrase: Option<usize>,
    /// The first line with the wrong number of fields: a place in it, and the right number.
    odd_line: Option<(usize, usize)>,
    pub subject: Subject,
    /// It is being read line by line.
    pub by_line: bool,
    /// Each of its fields was on its own line, and none was left over.
    pub is_exact: bool,
    /// Where the first token after its fields begins.
    pub after_fields: usize,
    /// The next text is a word with no `~`.
    pub is_bare: bool,
    /// A room's `S` has been read.
    pub has_ended: bool,
    pub has_departed: bool,
    /// Where the last line was kept, if it was not understood.
    pub open_key: Option<String>,
    /// That line was an item's `F`, whose own letter is on the next.
    pub has_open_letter: bool,
    /// What was not understood.
    pub extra: Extra,
}

impl Shape {
    pub fn of(subject: Subject, by_line: bool) -> Self {
        Self { subject, by_line, ..Self::default() }
    }

    pub fn keep(&mut self, key: &str, text: &str, separator: char) {
        self.extra.entry(key.to_owned()).and_modify(|kept| kept.push(separator)).or_default().push_str(text);
    }
}

impl<'a> Reader<'a> {
    pub(super) fn fields<F: Field>(
        &mut self,
        lines: Lines<F>,
        mut read: impl FnMut(&mut Self, F) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if self.shape.by_line {
            return self.fields_by_line(lines, read);
        }
        let (mut short_lines, mut long_lines) = (0, 0);
        let mut width = 0;
        for line in lines {
            for (place, &field) in line.iter().enumerate() {
                let (before, start) = (self.cursor.offset(), self.cursor.next_offset());
                let starts_line = self.file.text()[before..start].bytes().any(|byte| byte == b'\n');
                // A string's `~` ends it, wherever its lines do.
                if starts_line != (place == 0) && width > 1 {
                    // A word among numbers can only be the field that is a word.
                    let could_be_another = !self.cursor.rest().starts_with(|first: char| first.is_ascii_lowercase());
                    *if starts_line { &mut short_lines } else { &mut long_lines } += usize::from(could_be_another);
                    self.shape.odd_line.get_or_insert((before, width));
                }
                width = line.len();
                read(self, field)?;
            }
        }
        if short_lines > 0 && short_lines == long_lines {
            return Err(Fault::new(self.cursor.offset(), "another line makes up for it, so values would be misread"));
        }
        self.shape.is_exact = self.shape.odd_line.is_none() && self.is_at_line_end();
        self.shape.after_fields = self.cursor.next_offset();
        self.shape.odd_line = self.shape.odd_line.filter(|_| short_lines + long_lines < 4);
        Ok(())
    }

    pub(super) fn is_at_line_end(&self) -> bool {
        self.cursor.rest().bytes().find(|byte| !matches!(byte, b' ' | b'\t')).is_none_or(|byte| byte == b'\n')
    }

    /// Reads the lettered lines after a record's fields, up to the next record. `read` gives false if it does not
    /// know the line at the cursor, which is then kept.
    pub(super) fn lettered_lines(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<bool, Fault>,
    ) -> Result<(), Fault> {
        while self.cursor.peek().is_some_and(|next| next != '#') {
            let start = self.cursor.offset();
            if !self.shape.has_ended && !self.shape.has_open_letter && read(self)? {
                self.shape.open_key = None;
            } else {
                self.cursor.seek(start);
                self.unknown_line("the next record, or `#0`")?;
            }
        }
        Ok(())
    }

    /// Whether a lettered line has no value left over, which would leave the others in doubt.
    pub(super) fn is_complete(&mut self) -> bool {
        self.is_at_line_end() || self.cursor.peek().is_some_and(|next| next.is_alphabetic() || "#*".contains(next))
    }

    /// The grammar of the records in a section.
    pub(super) fn grammar_in(&mut self, section: Section) -> &'static Grammar {
        let grammar = if matches!(section, Section::OldMobs | Section::OldItems) { &ROM_OLD } else { self.grammar };
        if grammar.style == Style::Old {
            let message = "old-style records get their dice, armour and cost from their level";
            let start = self.cursor.offset();
            self.warn_once("old style", start, message);
        }
        grammar
    }

    pub(super) fn text(&mut self, what: &str) -> Result<&'a str, Fault> {
        let start = self.cursor.next_offset();
        let text = self.cursor.string(what)?;
        self.shape.text = Some(start..start + text.len());
        Ok(text)
    }

    /// A string that is normally one line. ROM lets it be more.
    pub(super) fn phrase(&mut self, what: &str) -> Result<&'a str, Fault> {
        if std::mem::take(&mut self.shape.is_bare) {
            return self.cursor.word(what);
        }
        let (start, text) = (self.cursor.next_offset(), self.text(what)?);
        if text.trim_end().contains('\n') {
            self.shape.long_phrase.get_or_insert(start);
        }
        Ok(text.trim_end_matches('\n'))
    }

    /// A string that must be one line, since nothing after it would show that it had run on.
    pub(super) fn one_line(&mut self, what: &str) -> Result<&'a str, Fault> {
        let (start, text) = (self.cursor.next_offset(), self.cursor.string(what)?);
        if text.trim_end().contains('\n') { Err(Fault::new(start, format!("no `~` ends {what}"))) } else { Ok(text) }
    }

    /// A word that is not the start of the next record, nor part of a string.
    pub(super) fn word(&mut self, what: &str) -> Result<&'a str, Fault> {
        let next = self.cursor.peek_word();
        if next.starts_with('#') || next.contains('~') {
            Err(self.cursor.expected(what))
        } else {
            self.cursor.word(what)
        }
    }

    /// Takes one of `letters` if it stands alone or before a number, as in `D0`.
    pub(super) fn marker(&mut self, letters: &str) -> Option<char> {
        let mut word = self.cursor.peek_word().chars();
        word.next().filter(|&letter| letters.contains(letter))?;
        word.next().is_none_or(|next| next.is_ascii_digit()).then(|| self.cursor.letter("a letter").ok())?
    }

    /// After an `E`, which to some forks is a flag.
    pub(super) fn begins_detail(&self) -> bool {
        self.is_at_line_end() || self.cursor.clone().rest_of_line().contains('~')
    }

    pub(super) fn detail(&mut self) -> Result<Detail, Fault> {
        let keywords = self.phrase("the keywords of the extra description")?.to_owned();
        if swallows_fields(&keywords) || (self.shape.by_line && keywords.contains('\n')) {
            return Err(Fault::new(self.cursor.offset(), "no `~` ends the keywords of the extra description"));
        }
        Ok(Detail { keywords, text: self.text("the extra description")?.to_owned() })
    }

    /// Reading often stops some way past the real fault. This goes back to it, where the record shows where it is.
    pub(super) fn explained(&self, fault: Fault) -> Fault {
        let line = |offset| self.file.line_at(offset);
        if let Some((offset, end)) = self.unended_text(fault.offset) {
            let message = format!("a `~` is missing here or just above, so the text runs on to line {}", line(end).0);
            return Fault::new(offset, message);
        }
        let has_numbers =
            |&(offset, _): &(usize, usize)| line(offset).1.contains(|letter: char| letter.is_ascii_digit());
        let odd_line = self.shape.odd_line.filter(has_numbers);
        let Some((offset, width)) = odd_line.filter(|_| fault.offset < self.file.text().len()) else {
            return fault;
        };
        let (found, dialect) = (line(offset).1.split_whitespace().count(), self.grammar.base_name());
        let then = format!("line {}: {}", line(fault.offset).0, fault.message);
        Fault::new(offset, format!("this line has {found} fields where {dialect} has {width} ({then})"))
    }

    /// Where a `~` is missing, and where the text ended instead, if the last string swallowed what is not prose.
    fn unended_text(&self, stopped: usize) -> Option<(usize, usize)> {
        let span = self.shape.text.clone()?;
        let (text, after) =
            (&self.file.text()[span.clone()], self.file.text().get(span.end..stopped).unwrap_or_default());
        let is_suspect = self.shape.long_phrase.is_some() || after.split_whitespace().nth(2).is_none();
        if !(is_suspect || self.file.line_at(stopped).1.contains('~') || text.lines().any(begins_record)) {
            return None;
        }
        let prose: usize = text.split_inclusive('\n').take_while(|line| !is_data(line)).map(str::len).sum();
        let last_prose = span.start + prose.saturating_sub(1);
        (prose < text.len()).then(|| (self.shape.long_phrase.unwrap_or(last_prose), span.end))
    }
}

/// A line of numbers and flags, a marker such as `E` or `D0`, or the first line of a record or section.
fn is_data(line: &str) -> bool {
    let line = line.trim();
    let shouts = |word: &str| word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'Z' | b'-' | b'|' | b'#'));
    let marks = matches!(line, "S" | "E") || line.starts_with('#') || line.bytes().any(|byte| byte.is_ascii_digit());
    marks && line.split_whitespace().all(shouts)
}
