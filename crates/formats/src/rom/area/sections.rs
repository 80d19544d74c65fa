//! Which section comes next, and what becomes of text that is in none.

use super::grammar::{ANATOLIAS_SECTIONS, Section};
use super::{Reader, begins_record, recognise};
use crate::Dialect;
use crate::diagnostic::shorten;
use crate::draft::Draft;

impl Reader<'_> {
    pub(super) fn sections(&mut self) {
        let first = self.cursor.next_offset();
        loop {
            let (start, word) = (self.cursor.next_offset(), self.cursor.peek_word());
            if word.starts_with("#$") || (word.is_empty() && start > first) {
                if word.is_empty() && !self.truncated {
                    self.warn(start, "the file does not end with `#$`: has it been cut short?");
                }
                return;
            }
            let name = word
                .strip_prefix('#')
                .filter(|name| name.len() > 2 && name.bytes().take(3).all(|byte| byte.is_ascii_alphabetic()));
            if word == "#0" {
                self.warn_once("stray #0", start, "this `#0` ends no section");
                self.cursor.rest_of_line();
            } else if let Some(section) = name.and_then(Section::named) {
                let is_whole = recognise::has_whole_header(&self.cursor);
                self.cursor.seek(start + word.len());
                self.section(section, start, is_whole);
            } else if let Some(section) = self.section_after_lone_hash() {
                self.section(section, start, false);
            } else if name.is_some() || self.is_heading(word) {
                self.cursor.seek(start + word.len());
                match self.section_without_heading() {
                    Some(section) => {
                        self.warn_once(
                            word,
                            start,
                            format!("what `{}` holds is told from its shape", shorten(word, 40)),
                        );
                        self.section(section, start, false);
                    }
                    None => self.keep_unknown_section(word, start),
                }
            } else if let Some(section) = self.section_without_heading() {
                self.warn(start, "no heading comes before this record, so its section is told from its shape");
                self.section(section, start, false);
            } else if !self.skip_stray_text(start, start == first) {
                return;
            }
        }
    }

    fn section(&mut self, section: Section, start: usize, is_whole_header: bool) {
        use Section::*;
        if matches!(section, Mobs | OldMobs | Items | OldItems | Rooms | EditedRooms) && !self.has_header {
            self.warn(start, "no `#AREA` comes before this, so the area is named after its file");
            self.has_header = true;
        }
        match section {
            Header | KeyedHeader => {
                if std::mem::replace(&mut self.has_header, true) {
                    self.earlier.push(std::mem::replace(&mut self.draft, Draft::new(self.file, true)));
                }
                if section == Header {
                    self.header(start, is_whole_header)
                } else {
                    self.keyed_header()
                }
                if self.draft.area.name.is_empty() {
                    self.draft.area.name = self.draft.area.key.clone();
                }
            }
            Mobs | OldMobs => {
                let mobs = self.numbered(section, "mob", Self::mob);
                self.draft.mobs.extend(mobs);
            }
            Items | OldItems => {
                let items = self.numbered(section, "item", Self::item);
                self.draft.items.extend(items);
            }
            Rooms | EditedRooms => {
                let rooms = self.numbered(section, "room", Self::room);
                self.draft.rooms.extend(rooms);
            }
            Mobprogs if matches!(self.cursor.peek(), Some('M' | 'S' | '*')) => self.prog_files(),
            Mobprogs => {
                let mobprogs = self.numbered(section, "mobprog", |reader, vnum, _| reader.mobprog(vnum));
                self.draft.mobprogs.extend(mobprogs);
            }
            Resets => self.resets(),
            Shops => self.shops(),
            Specials => self.specials(),
            Helps => self.helps(),
            Socials => self.socials(),
        }
    }

    /// ROM lets white space part a `#` from its section's name.
    fn section_after_lone_hash(&mut self) -> Option<Section> {
        let mut ahead = self.cursor.clone();
        ahead.word("").ok().filter(|&word| word == "#")?;
        let section = Section::named(ahead.word("").ok()?)?;
        self.cursor = ahead;
        Some(section)
    }

    /// The section of the record at the cursor, if it is exactly a room, a mob or an item.
    fn section_without_heading(&mut self) -> Option<Section> {
        let start = self.mark();
        let grammar = self.grammar;
        [Section::Rooms, Section::Mobs, Section::Items].into_iter().find(|&section| {
            let read = self.vnum().and_then(|vnum| match section {
                Section::Rooms => self.record(section, ("room", vnum), Self::room).map(drop),
                Section::Mobs => self.record(section, ("mob", vnum), Self::mob).map(drop),
                _ => self.record(section, ("item", vnum), Self::item).map(drop),
            });
            self.go_back(start);
            self.grammar = grammar;
            read.is_ok() && !self.shape.by_line
        })
    }

    /// Says whether anything follows it. Only text with records in it is a loss.
    fn skip_stray_text(&mut self, start: usize, is_first: bool) -> bool {
        let expected = self.cursor.expected("a section, such as `#AREA` or `#ROOMS`").message;
        self.skip_from(start, |_| false);
        let (text, goes_on) = (&self.file.text()[start..self.cursor.offset()], self.cursor.peek().is_some());
        let is_record = |line: &str| {
            begins_record(line.trim()) || line.split_whitespace().filter(|word| word.parse::<i64>().is_ok()).count() > 2
        };
        if is_first && !goes_on {
            self.error(start, format!("this is not a ROM area file: {expected}"));
        } else if text.lines().any(is_record) {
            self.error(start, format!("text is skipped: {expected}"));
        } else {
            self.warn_once("stray text", start, "this text is in no section, and is kept as extra data");
            self.keep_in_area("text", text);
        }
        goes_on
    }

    fn keep_unknown_section(&mut self, heading: &str, start: usize) {
        if ANATOLIAS_SECTIONS.contains(&heading) && self.grammar.dialect == Dialect::Rom24 {
            self.recognise(Dialect::Anatolia);
        }
        self.skip_from(start, |_| false);
        let text = self.file.text()[start + heading.len()..self.cursor.offset()].trim_start();
        if !matches!(text.trim_end(), "" | "#0" | "S") {
            let message =
                format!("the section `{}` is not played; its text is kept as extra data", shorten(heading, 40));
            self.warn_once(heading, start, message);
            self.keep_in_area(heading, text);
        }
    }

    pub(super) fn keep_in_area(&mut self, key: &str, text: &str) {
        self.draft.area.extra.entry(key.to_owned()).or_default().push_str(text);
    }
}
