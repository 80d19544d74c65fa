//! Reads ROM area files, section by section. After a fault it goes on at the next record, which it looks for from
//! the start of the bad one: a text that lacks its `~` may have swallowed the beginning of a good record.

mod grammar;
mod header;
mod helps;
mod items;
mod lines;
mod mobs;
mod old_style;
mod record;
mod rooms;

use super::{Cursor, Fault};
use crate::diagnostic::shorten;
use crate::draft::{Draft, Placed};
use crate::{Diagnostic, Diagnostics, Dialect, Severity, TextFile};
use grammar::{Grammar, Section, Style};
use record::Shape;
use runehold_world::{Ruleset, Vnum};
use std::{rc::Rc, sync::Arc};

struct Reader<'a> {
    file: &'a Rc<TextFile>,
    cursor: Cursor<'a>,
    grammar: &'static Grammar,
    rules: &'a Ruleset,
    diagnostics: &'a mut Diagnostics,
    /// The areas before this one, in a file with several headers.
    earlier: Vec<Draft>,
    draft: Draft,
    has_header: bool,
    /// The end of the file has been reported as coming too soon.
    truncated: bool,
    shape: Shape,
}

pub(crate) fn read(
    file: &Rc<TextFile>,
    dialect: Dialect,
    rules: &Ruleset,
    diagnostics: &mut Diagnostics,
) -> Vec<Draft> {
    let mut reader = Reader {
        file,
        cursor: Cursor::new(file.text()),
        grammar: Grammar::of(dialect),
        rules,
        diagnostics,
        earlier: Vec::new(),
        draft: Draft::new(file, true),
        has_header: false,
        truncated: false,
        shape: Shape::default(),
    };
    reader.sections();
    reader.earlier.push(reader.draft);
    reader.earlier
}

/// What ROM works out once every file is read.
pub(crate) fn finish(drafts: &mut [Draft]) {
    rooms::bar_mobs_from_dead_ends(drafts);
    old_style::level_items(drafts);
}

impl Reader<'_> {
    fn sections(&mut self) {
        let first = self.cursor.next_offset();
        loop {
            let (start, word) = (self.cursor.next_offset(), self.cursor.peek_word());
            if word.starts_with("#$") || (word.is_empty() && start > first) {
                if word.is_empty() && !self.truncated {
                    self.warn(start, "the file does not end with `#$`: has it been cut short?");
                }
                return;
            }
            if word == "#0" {
                self.warn(start, "this `#0` ends no section");
                self.cursor.rest_of_line();
                continue;
            }
            if !self.is_heading(word) {
                let expected = self.cursor.expected("a section, such as `#AREA` or `#ROOMS`").message;
                self.skip_from(start, |_| false);
                let is_all = start == first && self.cursor.peek().is_none();
                let outcome = if is_all { "this is not a ROM area file" } else { "text is skipped" };
                self.diagnostics.error(self.file, start, format!("{outcome}: {expected}"));
                if self.cursor.peek().is_none() {
                    return;
                }
                continue;
            }
            self.cursor.seek(start + word.len());
            match self.grammar.section(&word[1..]) {
                Some(section) => self.section(section, start),
                None => self.keep_unknown_section(word, start),
            }
        }
    }

    fn section(&mut self, section: Section, start: usize) {
        if matches!(section, Section::Mobs(..) | Section::Items(..) | Section::Rooms(_)) && !self.has_header {
            self.warn(start, "no `#AREA` comes before this, so the area is named after its file");
            self.has_header = true;
        }
        if let Section::Mobs(_, Style::Old) | Section::Items(_, Style::Old) = section {
            self.warn_once("old style", start, "old-style records get their dice, armour and cost from their level");
        }
        match section {
            Section::Header | Section::KeyedHeader => {
                if std::mem::replace(&mut self.has_header, true) {
                    self.earlier.push(std::mem::replace(&mut self.draft, Draft::new(self.file, true)));
                }
                if let Section::Header = section {
                    self.header(start)
                } else {
                    self.keyed_header()
                }
                if self.draft.area.name.is_empty() {
                    self.draft.area.name = self.draft.area.key.clone();
                }
            }
            Section::Mobs(lines, style) => {
                let mobs = self.numbered("mob", |reader, vnum| reader.mob(vnum, lines, style).map(Arc::new));
                self.draft.mobs.extend(mobs);
            }
            Section::Items(lines, style) => {
                let items = self.numbered("item", |reader, vnum| reader.item(vnum, lines, style).map(Arc::new));
                self.draft.old_items.extend(items.iter().filter(|_| style == Style::Old).map(|item| item.span.start));
                self.draft.items.extend(items);
            }
            Section::Rooms(lines) => {
                let rooms = self.numbered("room", |reader, vnum| reader.room(vnum, lines).map(Arc::new));
                self.draft.rooms.extend(rooms);
            }
            Section::Mobprogs => {
                let mobprogs = self.numbered("mobprog", Self::mobprog);
                self.draft.mobprogs.extend(mobprogs);
            }
            Section::Resets => self.resets(),
            Section::Shops => self.shops(),
            Section::Specials => self.specials(),
            Section::Helps => self.helps(),
            Section::Socials => self.socials(),
        }
    }

    fn keep_unknown_section(&mut self, heading: &str, start: usize) {
        let message =
            format!("{} has no section `{}`; its text is kept as extra data", self.grammar.name, shorten(heading, 40));
        self.warn_once(heading, start, message);
        self.skip_from(start, |_| false);
        let text = &self.file.text()[start + heading.len()..self.cursor.offset()];
        self.draft.area.extra.entry(heading.to_owned()).or_default().push_str(text.trim_start());
    }

    /// The records of a section in which each begins `#vnum`.
    fn numbered<T>(&mut self, sort: &str, mut read: impl FnMut(&mut Self, Vnum) -> Result<T, Fault>) -> Vec<Placed<T>> {
        let mut records = Vec::new();
        while self.section_goes_on("#0") {
            let start = self.cursor.offset();
            self.shape = Shape::default();
            let (subject, fault) = match self.vnum() {
                Ok(Vnum::NONE) => break,
                Ok(vnum) => match read(self, vnum).and_then(|value| self.record_ends().map(|()| value)) {
                    Ok(value) => {
                        records.push(Placed { span: start..self.cursor.offset(), value });
                        continue;
                    }
                    Err(fault) => (format!("{sort} {vnum}"), fault),
                },
                Err(fault) => (format!("this {sort}"), fault),
            };
            self.abandon(&subject, fault, start, begins_record);
        }
        records
    }

    fn vnum(&mut self) -> Result<Vnum, Fault> {
        if self.cursor.peek() != Some('#') {
            return Err(self.cursor.expected("`#` and a vnum"));
        }
        self.cursor.letter("`#`")?;
        self.cursor.number("a vnum")
    }

    /// Only the next record shows that nothing of this one is missing or left over.
    fn record_ends(&mut self) -> Result<(), Fault> {
        if self.cursor.peek() == Some('#') { Ok(()) } else { Err(self.cursor.expected("the next record, or `#0`")) }
    }

    /// Whether there is more of this section, at the cursor. One that stops without its `ending` is reported.
    fn section_goes_on(&mut self, ending: &str) -> bool {
        let (offset, word) = (self.cursor.next_offset(), self.cursor.peek_word());
        if word.is_empty() && !std::mem::replace(&mut self.truncated, true) {
            let message = format!("the file ends in the middle of a section, before its `{ending}`: the rest is lost");
            self.diagnostics.error(self.file, offset, message);
        } else if self.is_heading(word) {
            self.warn(offset, format!("the section before this does not end with `{ending}`"));
        }
        !word.is_empty() && !self.is_heading(word)
    }

    /// Reports the record that began at `start`, and moves to the next line that `resumes` or begins a section.
    fn abandon(&mut self, subject: &str, fault: Fault, start: usize, resumes: fn(&str) -> bool) {
        let Fault { offset, message } = self.explained(fault);
        self.diagnostics.error(self.file, offset, format!("{subject} is left out: {message}"));
        self.skip_from(start, resumes);
        self.truncated |= self.cursor.peek().is_none();
    }

    fn skip_from(&mut self, start: usize, resumes: fn(&str) -> bool) {
        self.cursor.seek(start);
        self.cursor.rest_of_line();
        while self.cursor.peek().is_some() {
            let mut ahead = self.cursor.clone();
            if self.is_heading(ahead.peek_word()) || resumes(ahead.rest_of_line().trim_end()) {
                return;
            }
            self.cursor = ahead;
        }
    }

    /// `#$`, or `#` and the name of a section: one that the dialect has, or any in capitals.
    fn is_heading(&self, word: &str) -> bool {
        let capitals =
            |name: &str| name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        let is_name = |name: &str| name.starts_with('$') || capitals(name) || self.grammar.section(name).is_some();
        word.strip_prefix('#').is_some_and(is_name)
    }

    fn warn(&mut self, offset: usize, message: impl Into<String>) {
        self.diagnostics.warning(self.file, offset, message);
    }

    fn warn_once(&mut self, kind: &str, offset: usize, message: impl Into<String>) {
        self.diagnostics.once(kind, || Diagnostic::at(Severity::Warning, self.file, offset, message));
    }
}

/// A line such as `#3001`. A spoilt one (`#30o1`, `#QQ00`) counts, so that it is reported and not passed over.
fn begins_record(line: &str) -> bool {
    line.strip_prefix('#').map(str::trim_start).is_some_and(|vnum| {
        vnum.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            && vnum.bytes().any(|byte| byte.is_ascii_digit())
    })
}
