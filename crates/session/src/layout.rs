//! Messages as lines of text, for any client that shows a grid of characters.

use crate::{Align, Body, Message, Table};
use runehold_text::Text;
use std::borrow::Cow;

const GUTTER: usize = 2;

impl Table {
    /// One line to a row, with each column as wide as its widest cell and no spaces at the end.
    pub fn layout(&self) -> Text {
        let labels: Vec<Text> = self.columns.iter().map(|column| Text::plain(&column.label)).collect();
        let rows = || self.headed.then_some(&labels).into_iter().chain(&self.rows);
        let mut widths = vec![0; rows().map(Vec::len).max().unwrap_or(0)];
        for row in rows() {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.width().max(*width);
            }
        }
        let mut text = Text::new();
        for row in rows() {
            // Spaces are owed until a cell follows them.
            let mut owed = 0;
            for (index, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let spare = width - cell.width();
                let to_the_right = self.columns.get(index).is_some_and(|column| column.align == Align::Right);
                let (before, after) = if to_the_right { (spare, 0) } else { (0, spare) };
                owed += before;
                if !cell.is_empty() {
                    text.push_spaces(std::mem::take(&mut owed)).append(cell);
                }
                owed += after + GUTTER;
            }
            text.push("\n");
        }
        text
    }
}

impl Body {
    /// What a player is shown, if anything. Prose is wrapped to `width` columns, when that is known.
    pub fn text(&self, width: Option<usize>) -> Option<Cow<'_, Text>> {
        match (self, width) {
            (Self::Prose(text), Some(width)) => Some(text.wrap(width)),
            (Self::Prose(text) | Self::Block(text) | Self::Prompt { text, .. }, _) => Some(Cow::Borrowed(text)),
            (Self::Table(table), _) => Some(table.layout()).filter(|text| !text.is_empty()).map(Cow::Owned),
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
}
