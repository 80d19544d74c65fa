//! A definition's plain fields are those of a ruleset's entry, and are read by the same schema.

use crate::api::arguments::{Fields, List, Named};
use crate::fault::{fail, words};
use mlua::{FromLua, Lua, Result, Value};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value as Json;

const MOST_DEEP: usize = 4;

/// `rule`, with those of the fields named that were given.
pub fn overlay<R: Serialize + DeserializeOwned>(lua: &Lua, mut rule: R, fields: &Fields, names: &[&str]) -> Result<R> {
    for &name in names {
        let in_field = |why: String| mlua::Error::runtime(format!("field '{name}': {why}"));
        let value = json(lua, fields.get(name)?, 0).map_err(|error| in_field(words(&error)))?;
        if !value.is_null() {
            let mut all = serde_json::to_value(rule).or_else(fail)?;
            all[name] = value;
            rule = serde_json::from_value(all).map_err(|error| in_field(error.to_string()))?;
        }
    }
    Ok(rule)
}

/// An empty table could be a list or a map, so it counts as left out.
pub fn json(lua: &Lua, value: Value, depth: usize) -> Result<Json> {
    let inner = |value| json(lua, value, depth + 1);
    Ok(match &value {
        Value::Nil => Json::Null,
        Value::Boolean(truth) => (*truth).into(),
        Value::Integer(number) => (*number).into(),
        Value::Number(number) if number.is_nan() => return fail("expected a number, not NaN"),
        Value::Number(number) => (*number).into(),
        Value::String(text) => text.to_string_lossy().into(),
        Value::Table(_) if depth == MOST_DEEP => return fail("it is nested too deeply"),
        Value::Table(table) if table.is_empty() => Json::Null,
        Value::Table(table) if table.raw_len() > 0 => {
            List::from_lua(value, lua)?.0.into_iter().map(inner).collect::<Result<_>>()?
        }
        Value::Table(_) => {
            let mut entries = serde_json::Map::new();
            for (name, value) in Named::from_lua(value, lua)?.0 {
                match (inner(value)?, name.as_str()) {
                    (Json::Null, "rooms" | "mobs" | "items") => None,
                    (Json::Null, _) => entries.insert(name, Json::Object(Default::default())),
                    (value, _) => entries.insert(name, value),
                };
            }
            entries.into()
        }
        other => return fail(format_args!("a {} does not belong here", other.type_name())),
    })
}
