//! An area's name, credits and vnums, in any of their three forms.

use super::{Reader, recognise, record::Shape};
use crate::diagnostic::shorten;
use crate::rom::{Fault, vnum};

/// The security that ROM's editor assumes.
const SECURITY: i32 = 9;

impl Reader<'_> {
    pub(super) fn header(&mut self, start: usize, is_whole: bool) {
        self.shape = Shape::default();
        self.draft.area.security = SECURITY;
        let outcome = if is_whole { self.whole_header() } else { self.short_header() };
        if let Err(fault) = outcome {
            return self.abandon("the area's header", fault, start, |_| false);
        }
        let rest = self.cursor.next_offset();
        if self.cursor.peek().is_some_and(|next| next != '#') {
            self.skip_from(rest, |_| false);
            self.keep_in_area("header", &self.file.text()[rest..self.cursor.offset()]);
            self.warn_once("long header", rest, "the rest of this header is kept as extra data");
        }
    }

    fn whole_header(&mut self) -> Result<(), Fault> {
        self.phrase("the file's name")?;
        let (name, credits) = (self.phrase("the area's name")?, self.phrase("the credits")?);
        self.vnums()?;
        (self.draft.area.name, self.draft.area.credits) = (name.to_owned(), credits.to_owned());
        Ok(())
    }

    /// Before ROM 2.4 a header was one text: `{ 5 35} Builder Name of the area`.
    fn short_header(&mut self) -> Result<(), Fault> {
        let mut credits = self.one_line("the area's name")?.trim();
        let is_file = |text: &str| text.to_ascii_lowercase().ends_with(".are");
        // Some forks name their format first.
        if self.cursor.clone().string("").is_ok_and(is_file) {
            return self.whole_header();
        }
        if is_file(credits) {
            self.draft.area.name = self.one_line("the area's name")?.to_owned();
            return Ok(());
        }
        self.draft.area.credits = credits.to_owned();
        if let Some((_, after)) = credits.split_once(['}', ']']) {
            let builder_and_name = after.trim_start().split_once(char::is_whitespace);
            credits = builder_and_name.map_or(after, |(_, name)| name).trim();
        }
        self.draft.area.name = credits.to_owned();
        if self.earlier.is_empty() {
            self.recognise(recognise::older_dialect(self.file.text()));
        }
        Ok(())
    }

    fn vnums(&mut self) -> Result<(), Fault> {
        let ends = [self.cursor.number("the lowest vnum")?, self.cursor.number("the highest vnum")?];
        self.draft.area.vnums = ends.map(|end| vnum(end).unwrap_or_default());
        Ok(())
    }

    pub(super) fn keyed_header(&mut self) {
        self.draft.area.security = SECURITY;
        while self.section_goes_on("End") {
            let (start, key) = (self.cursor.offset(), self.cursor.peek_word());
            self.cursor.seek(start + key.len());
            if key.eq_ignore_ascii_case("End") {
                return;
            }
            if let Err(fault) = self.header_value(key, start) {
                self.shape = Shape::default();
                self.abandon(&format!("the area's `{key}`"), Fault::new(start, fault.message), start, |_| true);
            }
        }
    }

    fn header_value(&mut self, key: &str, start: usize) -> Result<(), Fault> {
        match key.to_ascii_lowercase().as_str() {
            "name" => self.draft.area.name = self.one_line("the name")?.to_owned(),
            "credits" => self.draft.area.credits = self.one_line("the credits")?.to_owned(),
            "builders" => {
                let names = self.one_line("the builders")?.split_whitespace();
                self.draft.area.builders = names.filter(|&name| name != "None").map(str::to_owned).collect();
            }
            "security" => self.draft.area.security = self.cursor.number("the security")?,
            "vnums" => self.vnums()?,
            _ => {
                let value = self.cursor.rest_of_line().trim().trim_end_matches('~');
                self.draft.area.extra.insert(key.to_owned(), value.to_owned());
                let message = format!("the header key `{}` is unknown, and is kept as extra data", shorten(key, 40));
                self.warn_once(&format!("header key {key}"), start, message);
            }
        }
        Ok(())
    }
}
