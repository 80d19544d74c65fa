//! Messages as lines of text, for any client that shows or speaks them.

use crate::{Body, Kind, Message};
use runehold_text::Text;
use std::borrow::Cow;

impl Body {
    /// What a player is shown, if anything. Prose and tables are fitted to `width` columns, when that is known.
    pub fn text(&self, width: Option<usize>) -> Option<Cow<'_, Text>> {
        match (self, width) {
            (Self::Prose(text), Some(width)) => Some(text.reflow(width)),
            (Self::Prose(text) | Self::Block(text) | Self::Prompt { text, .. }, _) => Some(Cow::Borrowed(text)),
            (Self::Table(table), _) => Some(table.layout(width)).filter(|text| !text.is_empty()).map(Cow::Owned),
            (Self::Data { .. }, _) => None,
        }
    }
}

impl Message {
    /// What a telnet client with no colour and no known width shows, with `\n` for each line's end.
    pub fn plain(&self) -> String {
        let Some(text) = self.body.text(None) else { return String::new() };
        let is_open = !matches!(self.body, Body::Prompt { .. }) && !text.as_str().ends_with('\n');
        [text.as_str(), if is_open { "\n" } else { "" }].concat()
    }

    /// What a screen reader is given, if anything: whole paragraphs and labelled records, with no drawings. The game's
    /// own prompt is empty.
    pub fn spoken(&self) -> Option<Cow<'_, Text>> {
        let text = match &self.body {
            Body::Prompt { .. } if self.kind == Kind::Status => return Some(Cow::Owned(Text::new())),
            Body::Prompt { .. } | Body::Data { .. } => return self.body.text(None),
            // What players say to each other is passed on whole.
            Body::Prose(text) if self.kind == Kind::Channel => text.clone(),
            Body::Prose(text) => text.unfold().without_drawings().into_owned(),
            Body::Block(text) => text.without_drawings().into_owned(),
            Body::Table(table) => table.records(),
        };
        (!text.is_empty()).then_some(Cow::Owned(text))
    }
}
