//! The web client's subprotocol. Text travels as spans and never as markup, so a page has nothing to escape.

use crate::gmcp;
use crate::screen::shown_as;
use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::palette::VGA;
use runehold_session::{Align, Body, Colours, Display, Kind, Message};
use runehold_text::{Ink, Text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Line { text: String },
    Data { package: String, data: Option<Value> },
    Client { screen_reader: bool },
}

#[derive(Serialize)]
struct Entry<'a> {
    kind: &'static str,
    #[serde(flatten)]
    body: Shape<'a>,
}

#[derive(Serialize)]
#[serde(tag = "body", rename_all = "snake_case")]
enum Shape<'a> {
    Prose { spans: Vec<Span<'a>> },
    Block { spans: Vec<Span<'a>> },
    Prompt { spans: Vec<Span<'a>>, secret: bool },
    Table { columns: Vec<Column<'a>>, headed: bool, rows: Vec<Vec<Vec<Span<'a>>>> },
}

#[derive(Serialize)]
struct Column<'a> {
    label: &'a str,
    align: &'static str,
}

#[derive(Serialize)]
struct Span<'a> {
    text: &'a str,
    #[serde(skip_serializing_if = "Value::is_null")]
    colour: Value,
}

pub fn message(message: &Message, display: &Display, is_spoken: bool) -> Option<String> {
    let text = match &message.body {
        _ if is_spoken => Some(message.spoken()?),
        Body::Prose(text) => Some(text.unfold()),
        Body::Table(_) => None,
        other => other.text(None),
    };
    let all = text.as_deref().map_or(Vec::new(), |text| spans(text, display));
    let body = match &message.body {
        Body::Table(table) if !is_spoken => Shape::Table {
            columns: table.columns.iter().map(column).collect(),
            headed: table.headed,
            rows: table.rows.iter().map(|row| row.iter().map(|cell| spans(cell, display)).collect()).collect(),
        },
        Body::Block(_) => Shape::Block { spans: all },
        &Body::Prompt { secret, .. } => Shape::Prompt { spans: all, secret },
        _ => Shape::Prose { spans: all },
    };
    serde_json::to_string(&Entry { kind: kind(message.kind), body }).ok()
}

/// A body that is not JSON would spoil its whole batch, so it gives nothing.
pub fn data(package: &str, json: &str) -> Option<String> {
    let (package, data) = (Value::from(package), if json.is_empty() { "null" } else { json });
    gmcp::is_body(json).then(|| format!(r#"{{"kind":"system","body":"data","package":{package},"data":{data}}}"#))
}

fn spans<'a>(text: &'a Text, display: &Display) -> Vec<Span<'a>> {
    text.spans().map(|(ink, text)| Span { text, colour: colour(shown_as(ink, display, Colours::Rgb)) }).collect()
}

/// ANSI's sixteen stay numbers, for the page's theme to choose.
fn colour(ink: Ink) -> Value {
    let RgbColor(red, green, blue) = match ink {
        Ink::Plain | Ink::Role(_) => return Value::Null,
        Ink::Indexed(index @ ..16) => return index.into(),
        Ink::Indexed(index) => anstyle_lossy::xterm_to_rgb(Ansi256Color(index), VGA),
        Ink::Rgb(red, green, blue) => RgbColor(red, green, blue),
    };
    format!("#{red:02x}{green:02x}{blue:02x}").into()
}

fn column(column: &runehold_session::Column) -> Column<'_> {
    Column { label: &column.label, align: if column.align == Align::Right { "right" } else { "left" } }
}

fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Reply => "reply",
        Kind::Room => "room",
        Kind::Event => "event",
        Kind::Channel => "channel",
        Kind::Combat => "combat",
        Kind::System => "system",
        Kind::Status => "status",
    }
}
