//! An area's name, credits and vnums, in either of ROM's two forms.

use super::{Reader, record::Shape};
use crate::diagnostic::shorten;
use crate::rom::{Fault, vnum};

/// The security that ROM's editor assumes.
const SECURITY: i32 = 9;

impl Reader<'_> {
    pub(super) fn header(&mut self, start: usize) {
        self.shape = Shape::default();
        self.draft.area.security = SECURITY;
        if let Err(fault) = self.header_fields() {
            self.abandon("the area's header", fault, start, |_| false);
        }
    }

    fn header_fields(&mut self) -> Result<(), Fault> {
        self.phrase("the file's name")?;
        let (name, credits) = (self.phrase("the area's name")?, self.phrase("the credits")?);
        self.vnums()?;
        (self.draft.area.name, self.draft.area.credits) = (name.to_owned(), credits.to_owned());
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
