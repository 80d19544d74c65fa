//! Output with its meaning, so that each client can be shown it in the way that suits it.

use runehold_text::{Ink, Text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub kind: Kind,
    pub body: Body,
}

/// What a message is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// The answer to the player's own command. Long ones are paged.
    Reply,
    /// A view of the room.
    Room,
    /// Something that happened nearby.
    Event,
    Channel,
    Combat,
    /// From the server, not from the world in it.
    System,
    /// The game's own prompt, which follows all output. A screen reader is spared it. A question is `System`.
    Status,
}

/// All but a prompt end their last line, whether or not their text does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    /// May be wrapped to the client's width.
    Prose(Text),
    /// Pre-formatted, and never wrapped.
    Block(Text),
    Table(Table),
    /// Asks for a line, and may be empty. The answer to a secret one is not echoed.
    Prompt {
        text: Text,
        secret: bool,
    },
    /// For a client's own use, under a GMCP package name. `json` is empty for no body.
    Data {
        package: String,
        json: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<Column>,
    /// Whether the columns' labels are shown above them.
    pub headed: bool,
    pub rows: Vec<Vec<Text>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub label: String,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    Left,
    Right,
}

/// How a player wants output shown. A new session has colour, no paging and an empty palette.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Display {
    pub colour: bool,
    /// Lines to a page, or 0 for no paging.
    pub page_lines: u16,
    /// No blank line before a prompt.
    pub compact: bool,
    /// Tables as one labelled record a line, no wrapping, and no prompt of [`Kind::Status`].
    pub screen_reader: bool,
    /// The colour for each [`Ink::Role`]. Others are plain.
    pub palette: Vec<(u8, Ink)>,
}

impl Default for Display {
    fn default() -> Self {
        Self { colour: true, page_lines: 0, compact: true, screen_reader: false, palette: Vec::new() }
    }
}
