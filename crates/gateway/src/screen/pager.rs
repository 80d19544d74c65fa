//! Holds back what does not fit on a page of the reply to one command.

use runehold_text::Text;
use std::borrow::Cow;

#[derive(Default)]
pub struct Pager {
    /// The lines shown of this page.
    shown: usize,
    /// Whole lines.
    rest: Text,
    /// The reply being paged is complete. Later ones are shown at once, so that leaving the pager cannot drop them.
    complete: bool,
}

impl Pager {
    pub fn is_holding(&self) -> bool {
        !self.rest.is_empty()
    }

    /// Takes more of the reply, and gives the part to show now. A `page` of 0 lines has no end.
    pub fn admit<'a>(&mut self, text: Cow<'a, Text>, page: u16) -> Option<Cow<'a, Text>> {
        if page == 0 || self.complete {
            return Some(text);
        }
        let lines = text.as_str().lines().count().max(1);
        if !self.is_holding() && self.shown + lines <= page.into() {
            self.shown += lines;
            return Some(text);
        }
        self.rest.append(&text).push(if text.as_str().ends_with('\n') { "" } else { "\n" });
        self.fill(page.into()).map(Cow::Owned)
    }

    pub fn end_reply(&mut self) {
        self.complete = self.is_holding();
        self.shown = 0;
    }

    pub fn next_page(&mut self, page: u16) -> Option<Text> {
        self.shown = 0;
        let text = self.fill(if page == 0 { usize::MAX } else { page.into() });
        if !self.is_holding() {
            self.clear();
        }
        text
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    fn fill(&mut self, page: usize) -> Option<Text> {
        let line_ends = self.rest.as_str().match_indices('\n').take(page.saturating_sub(self.shown));
        let (index, (at, _)) = line_ends.enumerate().last()?;
        self.shown += index + 1;
        let rest = self.rest.split_off(at + 1);
        Some(std::mem::replace(&mut self.rest, rest))
    }
}
