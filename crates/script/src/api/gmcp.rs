//! GMCP for scripts. A script's strings are markup and a client's are plain, so each is converted on its way.

use super::Class;
use crate::fault::fail;
use crate::handle::Handle;
use crate::saved::{MOST_DEEP, Saved};
use crate::text;
use runehold_world::{Key, Table, Value};
use serde_json::Value as Json;

/// Well above any real message, and well below what a client may leave unread.
const MOST_BYTES: usize = 256 << 10;

pub fn declare(class: &mut Class<Handle>) {
    class.section("Clients", "For a player's own [GMCP](gmcp.md#scripts) packages. To receive one, define `gmcp {}`.");
    class.change(
        "send_gmcp(package: string, data: any): boolean",
        "Sends data as JSON, and returns whether the character's client takes any.",
        |game, &Handle(id), (package, Saved(data)): (String, _)| {
            if crate::saved::weight(&data) > MOST_BYTES {
                return fail(format_args!("a GMCP message holds at most {} KiB", MOST_BYTES >> 10));
            }
            game.send_data(id, &package, &to_json(&data)).or_else(fail)
        },
    );
}

/// A table with the keys 1 to n is an array, and so is an empty one. An entity is its id.
fn to_json(value: &Value) -> Json {
    let plain = |markup: &str| runehold_text::strip(markup);
    let name = |key: &Key| match key {
        Key::Integer(number) => number.to_string(),
        Key::Text(markup) => plain(markup),
        Key::Entity(id) => id.to_string(),
    };
    match value {
        Value::Nil => Json::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) if *number as i64 as f64 == *number => (*number as i64).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(markup) => plain(markup).into(),
        Value::Entity(id) => id.0.into(),
        Value::Table(table) if table.iter().zip(1..).all(|((key, _), at)| *key == Key::Integer(at)) => {
            table.iter().map(|(_, inner)| to_json(inner)).collect()
        }
        Value::Table(table) => table.iter().map(|(key, inner)| (name(key), to_json(inner))).collect(),
    }
}

/// What a client sent. Whatever is nested too deep to be saved is nil.
pub fn from_json(json: &Json, depth: usize) -> Value {
    let table = |pairs: Vec<(Key, &Json)>| {
        Table::from(Vec::from_iter(pairs.into_iter().map(|(key, inner)| (key, from_json(inner, depth + 1))))).into()
    };
    match json {
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => number.as_f64().map_or(Value::Nil, Value::Number),
        Json::String(plain) => escape(plain).into(),
        Json::Array(values) if depth < MOST_DEEP => table((1..).map(Key::Integer).zip(values).collect()),
        Json::Object(fields) if depth < MOST_DEEP => {
            table(fields.iter().map(|(name, inner)| (Key::Text(escape(name).into()), inner)).collect())
        }
        _ => Value::Nil,
    }
}

/// Unlike a typed line, JSON can hold control characters.
fn escape(plain: &str) -> String {
    text::escape(&plain.replace(char::is_control, " "))
}
