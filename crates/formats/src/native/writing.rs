//! Writes an area as a builder would: a block for each record, a line for each exit and each reset.

use super::VERSION;
use runehold_world::Area;
use toml::{Table, Value};

const WIDTH: usize = 120;
const RECORDS: [&str; 7] = ["room", "mob", "item", "mobprog", "help", "social", "details"];

/// The text of a native file that loads as `area` again, if it is named after the area's key.
pub fn write_area(area: &Area) -> Result<String, toml::ser::Error> {
    let mut fields = Table::try_from(area)?;
    fields.remove("key");
    let mut text = format!("version = {VERSION}\n");
    block(&mut text, "", &fields);
    Ok(text)
}

fn block(text: &mut String, path: &str, fields: &Table) {
    let (lists, plain): (Vec<_>, Vec<_>) = fields.iter().partition(|(key, _)| RECORDS.contains(&key.as_str()));
    plain.into_iter().for_each(|(key, value)| pair(text, key, value));
    for (key, list) in lists {
        for record in list.as_array().into_iter().flatten().filter_map(Value::as_table) {
            *text += &format!("\n[[{path}{key}]]\n");
            block(text, &format!("{path}{key}."), record);
        }
    }
}

fn pair(text: &mut String, key: &str, value: &Value) {
    let line = format!("{key} = {value}\n");
    let fits = line.len() <= WIDTH && line.lines().count() == 1 && !matches!(key, "exits" | "resets");
    match value {
        Value::Table(fields) if !fits && !fields.is_empty() => {
            fields.iter().for_each(|(inner, value)| pair(text, &format!("{key}.{}", quoted(inner)), value));
        }
        Value::Array(elements) if !fits && elements.iter().all(Value::is_table) => {
            let lines: String = elements.iter().map(|element| format!("    {element},\n")).collect();
            *text += &format!("{key} = [\n{lines}]\n");
        }
        _ => *text += &line,
    }
}

fn quoted(key: &str) -> String {
    toml_writer::ToTomlKey::to_toml_key(key)
}
