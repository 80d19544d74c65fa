//! Reads ROM area files, section by section. After a fault it goes on at the next record, which it looks for from
//! the start of the bad one: a text that lacks its `~` may have swallowed the beginning of a good record.

mod by_line;
mod fields;
mod grammar;
mod header;
mod helps;
mod items;
mod lines;
mod mobs;
mod old_style;
mod placing;
mod progs;
mod recognise;
mod record;
mod rooms;
mod sections;

pub(crate) use placing::Votes;
pub(crate) use progs::{MercProg, number_merc_progs};

use super::{Cursor, Fault};
use crate::draft::{Draft, Placed};
use crate::{Diagnostic, Diagnostics, Dialect, ImportSettings, Severity, TextFile};
use grammar::{Grammar, Section};
use record::Shape;
use runehold_world::{Ruleset, Vnum};
use std::sync::Arc;

struct Reader<'a> {
    file: &'a Arc<TextFile>,
    cursor: Cursor<'a>,
    settings: &'a ImportSettings,
    /// That of the last record, since one file can hold several.
    grammar: &'static Grammar,
    rules: &'a Ruleset,
    /// Held back, since a record or a section may be read again in another way.
    notes: Vec<Note>,
    /// The areas before this one, in a file with several headers.
    earlier: Vec<Draft>,
    draft: Draft,
    has_header: bool,
    /// The end of the file has been reported as coming too soon.
    truncated: bool,
    shape: Shape,
    votes: &'a mut Votes,
}

/// A record's sort and vnum.
type Subject = (&'static str, Vnum);
type Read<R, T> = fn(&mut R, Vnum, Section) -> Result<T, Fault>;

struct Note {
    severity: Severity,
    offset: usize,
    message: String,
    /// What it has in common with others, of which only the first is shown.
    kind: Option<String>,
    /// It shows that the file's grammar is not quite its dialect's.
    is_departure: bool,
}

/// How far reading has come.
#[derive(Clone, Copy)]
struct Mark {
    offset: usize,
    notes: usize,
    merc_progs: usize,
    old_items: usize,
    truncated: bool,
}

pub(crate) fn read(
    file: &Arc<TextFile>,
    settings: &ImportSettings,
    rules: &Ruleset,
    votes: &mut Votes,
    diagnostics: &mut Diagnostics,
) -> Vec<Draft> {
    if let Some(format) = recognise::foreign_format(file.text()).filter(|_| settings.dialect == Dialect::Auto) {
        let message = format!("this is {format}, which Runehold does not read: it reads ROM, Merc and Envy areas");
        diagnostics.error(file, Cursor::new(file.text()).next_offset(), message);
        return Vec::new();
    }
    let mut reader = Reader {
        file,
        cursor: Cursor::new(file.text()),
        settings,
        grammar: Grammar::of(settings.dialect),
        rules,
        notes: Vec::new(),
        earlier: Vec::new(),
        draft: Draft::new(file, true),
        has_header: false,
        truncated: false,
        shape: Shape::default(),
        votes,
    };
    reader.sections();
    reader.name_dialect();
    for Note { severity, offset, message, kind, .. } in reader.notes {
        let diagnostic = || Diagnostic::at(severity, file, offset, message);
        match kind {
            Some(kind) => diagnostics.once(&kind, diagnostic),
            None => diagnostics.push(diagnostic()),
        }
    }
    reader.earlier.push(reader.draft);
    reader.earlier
}

/// What ROM works out once every file is read.
pub(crate) fn finish(drafts: &mut [Draft]) {
    rooms::bar_mobs_from_dead_ends(drafts);
    old_style::level_items(drafts);
}

impl Reader<'_> {
    /// Unless the owner has named the dialect.
    fn recognise(&mut self, dialect: Dialect) {
        let is_known_better = dialect == Dialect::Rom24 && !self.grammar.is_before_rom_24();
        if self.settings.dialect == Dialect::Auto && !is_known_better {
            self.grammar = Grammar::of(dialect);
        }
    }

    fn name_dialect(&mut self) {
        let dialect = self.grammar.dialect;
        let is_fork = dialect == Dialect::Rom24 && self.notes.iter().any(|note| note.is_departure);
        self.draft.dialect = if is_fork { "a fork of ROM 2.4" } else { dialect.name() };
        if dialect != Dialect::Rom24 && self.settings.dialect == Dialect::Auto {
            let message =
                format!("this file is read as {}, by its shape; `import.dialect` can say otherwise", dialect.name());
            let start = Cursor::new(self.file.text()).next_offset();
            self.warn_once(dialect.name(), start, message);
        }
    }

    fn mark(&self) -> Mark {
        let (merc_progs, old_items) = (self.draft.merc_progs.len(), self.draft.old_items.len());
        Mark { offset: self.cursor.offset(), notes: self.notes.len(), merc_progs, old_items, truncated: self.truncated }
    }

    fn go_back(&mut self, mark: Mark) {
        self.cursor.seek(mark.offset);
        self.notes.truncate(mark.notes);
        self.draft.merc_progs.truncate(mark.merc_progs);
        self.draft.old_items.truncate(mark.old_items);
        self.truncated = mark.truncated;
    }

    /// The records of a section in which each begins `#vnum`. One with odd lines is read twice: first for them all
    /// to vote on where their fields stand.
    fn numbered<T>(&mut self, section: Section, sort: &'static str, read: Read<Self, T>) -> Vec<Placed<T>> {
        let (start, grammar) = (self.mark(), self.grammar);
        self.votes.open();
        let records = self.records(section, sort, read);
        if !self.votes.close() {
            return records;
        }
        self.go_back(start);
        self.grammar = grammar;
        self.records(section, sort, read)
    }

    fn records<T>(&mut self, section: Section, sort: &'static str, read: Read<Self, T>) -> Vec<Placed<T>> {
        let mut records = Vec::new();
        while self.section_goes_on("#0") {
            let start = self.cursor.offset();
            self.shape = Shape::default();
            let (subject, fault) = match self.vnum() {
                Ok(Vnum::NONE) => break,
                Ok(vnum) => match self.record(section, (sort, vnum), read) {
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

    /// Reads a record as the last one was; failing that, in the dialect that it looks like; and then line by line.
    fn record<T>(&mut self, section: Section, subject: Subject, read: Read<Self, T>) -> Result<T, Fault> {
        let (start, grammar) = (self.mark(), self.grammar);
        let attempt = |reader: &mut Self, by_line| {
            reader.shape = Shape::of(subject, by_line);
            let outcome = read(reader, subject.1, section).and_then(|value| reader.record_ends().map(|()| value));
            outcome.inspect_err(|_| reader.go_back(start))
        };
        let mut outcome = attempt(self, false);
        if outcome.is_err() && matches!(section, Section::Mobs | Section::Items) {
            if let Some(dialect) = recognise::dialect_of_record(self.cursor.clone(), section) {
                self.recognise(dialect);
            }
            if self.grammar.dialect != grammar.dialect {
                outcome = attempt(self, false);
            }
        }
        let Err(fault) = outcome else { return outcome };
        let shape = std::mem::take(&mut self.shape);
        attempt(self, true).map_err(|by_line| {
            // An odd line that could be placed is not to blame.
            let is_later = self.shape.has_departed && by_line.offset > fault.offset;
            self.grammar = grammar;
            if is_later {
                return by_line;
            }
            self.shape = shape;
            fault
        })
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
            self.error(offset, message);
        } else if self.is_heading(word) {
            self.warn(offset, format!("the section before this does not end with `{ending}`"));
        }
        !word.is_empty() && !self.is_heading(word)
    }

    /// Reports the record that began at `start`, and moves to the next line that `resumes` or begins a section.
    fn abandon(&mut self, subject: &str, fault: Fault, start: usize, resumes: fn(&str) -> bool) {
        let Fault { offset, message } = self.explained(fault);
        self.error(offset, format!("{subject} is left out: {message}"));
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
        let is_name = |name: &str| name.starts_with('$') || capitals(name) || Section::named(name).is_some();
        word.strip_prefix('#').is_some_and(is_name)
    }

    fn note(&mut self, severity: Severity, kind: Option<String>, offset: usize, message: String) {
        self.notes.push(Note { severity, offset, message, kind, is_departure: false });
    }

    fn error(&mut self, offset: usize, message: impl Into<String>) {
        self.note(Severity::Error, None, offset, message.into());
    }

    fn warn(&mut self, offset: usize, message: impl Into<String>) {
        self.note(Severity::Warning, None, offset, message.into());
    }

    fn warn_once(&mut self, kind: &str, offset: usize, message: impl Into<String>) {
        self.note(Severity::Warning, Some(kind.to_owned()), offset, message.into());
    }

    /// Warns, once for each kind, that the record being read is not as its dialect has it.
    fn depart(&mut self, offset: usize, how: String) {
        let (sort, vnum) = self.shape.subject;
        let (message, kind) = (format!("{sort} {vnum}: {how}"), Some(format!("{sort} {how}")));
        self.shape.has_departed = true;
        self.notes.push(Note { severity: Severity::Warning, offset, message, kind, is_departure: true });
    }
}

/// A line such as `#3001`. A spoilt one (`#30o1`, `#QQ00`) counts, so that it is reported and not passed over.
fn begins_record(line: &str) -> bool {
    line.strip_prefix('#').map(str::trim_start).is_some_and(|vnum| {
        vnum.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            && vnum.bytes().any(|byte| byte.is_ascii_digit())
    })
}
