//! Between Luau's values and those that can be saved. What would not come back exactly is refused.

use crate::fault::fail;
use crate::handle::Handle;
use crate::proxy::Proxy;
use crate::vm::Vm;
use mlua::{FromLua, IntoLua, Lua, LuaString, Result};
use runehold_world::{Key, Table, Value};
use std::ffi::c_void;

pub const MOST_DEEP: usize = 32;
/// For one value, and for all of one entity's state.
pub const MOST_BYTES: usize = 4 << 20;
const BYTES_FOR_VALUE: usize = 16;

/// Crosses into the VM or out of it as a copy.
#[derive(Default)]
pub struct Saved(pub Value);

pub struct SavedKey(pub Key);

pub fn refuse<T>(what: &str) -> Result<T> {
    fail(format_args!("{what} cannot be saved"))
}

pub fn too_large<T>() -> Result<T> {
    refuse(&format!("a value larger than {} MiB", MOST_BYTES >> 20))
}

pub fn too_deep<T>() -> Result<T> {
    refuse(&format!("tables nested more than {MOST_DEEP} deep"))
}

/// Roughly the bytes that a value takes.
pub fn weight(value: &Value) -> usize {
    match value {
        Value::Text(text) => BYTES_FOR_VALUE + text.len(),
        Value::Table(table) => table_weight(table),
        _ => BYTES_FOR_VALUE,
    }
}

pub fn table_weight(table: &Table) -> usize {
    BYTES_FOR_VALUE + table.iter().map(|(key, value)| key_weight(key) + weight(value)).sum::<usize>()
}

pub fn key_weight(key: &Key) -> usize {
    if let Key::Text(text) = key { text.len() } else { 0 }
}

pub fn depth(value: &Value) -> usize {
    let Value::Table(table) = value else { return 0 };
    1 + table.iter().map(|(_, inner)| depth(inner)).max().unwrap_or(0)
}

fn text(string: &LuaString) -> Result<String> {
    string.to_str().map(|text| text.to_owned()).or_else(|_| refuse("a string that is not UTF-8"))
}

struct Copier<'a> {
    lua: &'a Lua,
    /// The tables that the value in hand is inside.
    within: Vec<*const c_void>,
    bytes: usize,
}

impl Copier<'_> {
    fn copy(&mut self, value: mlua::Value) -> Result<Value> {
        let copy = match value {
            mlua::Value::Nil => Value::Nil,
            mlua::Value::Boolean(truth) => Value::Bool(truth),
            mlua::Value::Integer(number) => Value::Number(number as f64),
            mlua::Value::Number(number) if number.is_finite() => Value::Number(number),
            mlua::Value::Number(_) => return refuse("NaN or an infinite number"),
            mlua::Value::String(string) => text(&string)?.into(),
            mlua::Value::Table(table) => return self.copy_table(&table),
            other => match (Handle::of(&other), Proxy::of(&other)) {
                (Some(Handle(id)), _) => Value::Entity(id),
                (_, Some(proxy)) => proxy.copy(&Vm::of(self.lua))?,
                _ if other.is_userdata() => return refuse("a watch, skill, action or result"),
                _ => return refuse(&format!("a {}", other.type_name())),
            },
        };
        if self.within.len() + depth(&copy) > MOST_DEEP {
            return too_deep();
        }
        self.count(weight(&copy)).map(|()| copy)
    }

    fn copy_table(&mut self, table: &mlua::Table) -> Result<Value> {
        if table.has_metatable() {
            return refuse("a table with a metatable");
        } else if self.within.contains(&table.to_pointer()) {
            return refuse("a table that holds itself (a cycle)");
        } else if self.within.len() == MOST_DEEP {
            return too_deep();
        }
        self.within.push(table.to_pointer());
        let mut copy = Table::default();
        table.for_each(|SavedKey(key), value| {
            self.count(key_weight(&key))?;
            copy.set(key, self.copy(value)?);
            Ok(())
        })?;
        self.within.pop();
        self.count(BYTES_FOR_VALUE).map(|()| copy.into())
    }

    fn count(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        if self.bytes > MOST_BYTES { too_large() } else { Ok(()) }
    }
}

impl FromLua for Saved {
    fn from_lua(value: mlua::Value, lua: &Lua) -> Result<Self> {
        let mut copier = Copier { lua, within: Vec::new(), bytes: 0 };
        let copy = copier.copy(value);
        // These bytes are outside the VM's memory limit, so it is steps that bound them.
        Vm::of(lua).budget.charge(copier.bytes / BYTES_FOR_VALUE);
        copy.map(Self)
    }
}

pub fn to_lua(lua: &Lua, value: &Value) -> Result<mlua::Value> {
    match value {
        Value::Nil => Ok(mlua::Nil),
        Value::Bool(truth) => truth.into_lua(lua),
        Value::Number(number) => number.into_lua(lua),
        Value::Text(text) => text.as_ref().into_lua(lua),
        Value::Entity(id) => Handle(*id).into_lua(lua),
        Value::Table(table) => {
            let copy = lua.create_table()?;
            table.iter().try_for_each(|(key, value)| copy.raw_set(SavedKey(key.clone()), to_lua(lua, value)?))?;
            copy.into_lua(lua)
        }
    }
}

impl IntoLua for Saved {
    fn into_lua(self, lua: &Lua) -> Result<mlua::Value> {
        to_lua(lua, &self.0)
    }
}

impl FromLua for SavedKey {
    fn from_lua(value: mlua::Value, _: &Lua) -> Result<Self> {
        const LARGEST_EXACT: f64 = (1u64 << 53) as f64;
        let number = value.as_number().or(value.as_integer().map(|number| number as f64));
        let whole = number.filter(|number| number.fract() == 0.0 && number.abs() <= LARGEST_EXACT);
        Ok(Self(match (&value, whole, Handle::of(&value)) {
            (mlua::Value::String(string), ..) => Key::Text(text(string)?.into()),
            (_, Some(whole), _) => Key::Integer(whole as i64),
            (.., Some(Handle(id))) => Key::Entity(id),
            _ => return refuse("a key that is not a string, a whole number or an entity"),
        }))
    }
}

impl IntoLua for SavedKey {
    fn into_lua(self, lua: &Lua) -> Result<mlua::Value> {
        match self.0 {
            Key::Integer(number) => (number as f64).into_lua(lua),
            Key::Text(text) => text.as_ref().into_lua(lua),
            Key::Entity(id) => Handle(id).into_lua(lua),
        }
    }
}
