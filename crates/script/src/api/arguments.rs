//! What scripts pass in, checked on the way.

use super::name_in;
use crate::fault::{self, fail, hint};
use crate::handle::Handle;
use crate::proxy::Proxy;
use crate::saved::Saved;
use crate::vm::Vm;
use mlua::{FromLua, IntoLua, Lua, Result, Table, Value};
use runehold_game::naming;
use runehold_world::{EventName, Id, Interval, Map, Name, Span, Vnum, World};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use std::sync::atomic::{AtomicUsize, Ordering};

/// A table of named fields. Each is `name: type` and a description; one whose type ends in `?` may be left out.
pub struct Shape {
    #[cfg_attr(not(test), expect(dead_code, reason = "the reference is made by a test"))]
    pub name: &'static str,
    pub fields: &'static [(&'static str, &'static str)],
}

/// A table that has the fields that its shape needs, and no others.
pub struct Fields(pub Table);

/// A table, or a copy of a saved one.
pub struct Plain(pub Table);

impl Shape {
    pub fn open(&self, Plain(table): Plain) -> Result<Fields> {
        let names = || self.fields.iter().map(|(signature, _)| name_in(signature));
        table.for_each(|key: Value, _: Value| match key.to_string()? {
            key if names().any(|name| name == key) => Ok(()),
            key => fail(format_args!("unknown field '{key}'{}", hint(&key, names()))),
        })?;
        for (signature, _) in self.fields.iter().filter(|(signature, _)| !signature.ends_with('?')) {
            if !table.contains_key(name_in(signature))? {
                return fail(format_args!("the field '{}' is missing", name_in(signature)));
            }
        }
        Ok(Fields(table))
    }

    /// For a table that may be left out.
    pub fn open_any(&self, vm: &Vm, table: Option<Plain>) -> Result<Fields> {
        self.open(table.map_or_else(|| vm.lua().create_table().map(Plain), Ok)?)
    }
}

impl Fields {
    pub fn get<T: FromLua>(&self, name: &str) -> Result<T> {
        self.0.get(name).or_else(|error| fail(format_args!("field '{name}': {}", fault::words(&error))))
    }

    pub fn or_default<T: FromLua + Default>(&self, name: &str) -> Result<T> {
        self.get::<Option<T>>(name).map(Option::unwrap_or_default)
    }
}

impl FromLua for Plain {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let value = if Proxy::of(&value).is_some() { Saved::from_lua(value, lua)?.into_lua(lua)? } else { value };
        Table::from_lua(value, lua).map(Self)
    }
}

/// An array, or one value standing for an array of one.
pub struct List<T>(pub Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: FromLua> FromLua for List<T> {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        if !value.is_table() && Proxy::of(&value).is_none() {
            return Ok(Self(vec![T::from_lua(value, lua)?]));
        }
        let Plain(table) = Plain::from_lua(value, lua)?;
        let list: Vec<T> = table.sequence_values().collect::<Result<_>>()?;
        if table.pairs::<Value, Value>().count() == list.len() { Ok(Self(list)) } else { fail("expected an array") }
    }
}

/// A table's entries, in the order of their names.
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: FromLua> FromLua for Named<T> {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let mut entries = Vec::new();
        Plain::from_lua(value, lua)?.0.for_each(|key: Value, value| {
            let Value::String(key) = key else { return fail("expected a table whose keys are names") };
            entries.push((key.to_string_lossy(), value));
            Ok(())
        })?;
        entries.sort_by(|one, other| one.0.cmp(&other.0));
        Ok(Self(entries))
    }
}

/// A number, rounded down and held within a range that leaves the game's sums room.
#[derive(Clone, Copy, Default)]
pub struct Whole(pub i32);

/// The same, for money and experience, which cannot be negative.
pub struct Sum(pub i64);

fn floor(value: Value, lua: &Lua, most: f64) -> Result<f64> {
    let number = f64::from_lua(value, lua)?;
    if number.is_nan() { fail("expected a number, not NaN") } else { Ok(number.floor().clamp(-most, most)) }
}

impl FromLua for Whole {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Ok(Self(floor(value, lua, 1e9)? as i32))
    }
}

impl FromLua for Sum {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let sum = floor(value, lua, 1e15)?;
        if sum < 0.0 { fail(format_args!("this cannot be negative, and {sum} is")) } else { Ok(Self(sum as i64)) }
    }
}

pub struct Seconds(pub Span);

impl FromLua for Seconds {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Span::try_from(f64::from_lua(value, lua)?).map(Self).or_else(fail)
    }
}

/// `n`, `{m, n}` or `{m, n, rolls}`.
pub struct Wait(pub Interval);

impl FromLua for Wait {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let (least, most, rolls) = match List::<f64>::from_lua(value, lua)?.0[..] {
            [seconds] => (seconds, seconds, 1.0),
            [least, most] => (least, most, 1.0),
            [least, most, rolls] => (least, most, rolls),
            _ => return fail("an interval is seconds, {least, most} or {least, most, rolls}"),
        };
        let interval = || Interval::new(least.try_into()?, most.try_into()?, rolls as u32);
        interval().map(Self).or_else(fail)
    }
}

/// Event names are kept for as long as the process runs, so there is a limit to how many scripts can make up.
pub struct Event(pub EventName);

impl FromLua for Event {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        const MOST_BYTES: usize = 100;
        const MOST_MADE_UP: usize = 10_000;
        static MADE_UP: AtomicUsize = AtomicUsize::new(0);
        let name = mlua::BorrowedStr::from_lua(value, lua)?;
        match EventName::find(&name) {
            Some(known) => Ok(Self(known)),
            None if name.len() <= MOST_BYTES && MADE_UP.fetch_add(1, Ordering::Relaxed) < MOST_MADE_UP => {
                Ok(Self(EventName::new(&name)))
            }
            None => fail("no script handles an event of that name"),
        }
    }
}

/// One of a fixed set of words, such as a size.
pub struct Word<T>(pub T);

impl<T: DeserializeOwned> FromLua for Word<T> {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let word = T::deserialize(String::from_lua(value, lua)?.into_deserializer());
        word.map(Self).or_else(|error: value::Error| fail(error.to_string().replace("variant", "word")))
    }
}

impl<T: serde::Serialize> IntoLua for Word<T> {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        serde_json::to_value(self.0).or_else(fail)?.as_str().into_lua(lua)
    }
}

/// An entity, or a room by its vnum.
pub struct Spot(pub Id);

impl FromLua for Spot {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        match value.as_integer() {
            Some(number) => Ok(Self(Id::of_room(vnum(number)?))),
            None => Handle::from_lua(value, lua).map(|Handle(id)| Self(id)),
        }
    }
}

pub fn vnum(number: i64) -> Result<Vnum> {
    Vnum::try_from(number).or_else(fail)
}

/// A name that one of the ruleset's tables has.
pub fn defined<N: Name, V>(table: &Map<N, V>, text: &str) -> Result<N> {
    N::find(text).filter(|name| table.contains_key(name)).map_or_else(
        || fail(format_args!("no {} is named '{text}'{}", N::KIND, hint(text, table.keys().map(|name| name.as_str())))),
        Ok,
    )
}

/// The part of an entity that only one kind has, or an error that says what it is not.
pub fn being<T>(part: Option<T>, world: &World, id: Id, kind: &str) -> Result<T> {
    part.map_or_else(|| fail(format_args!("{} is not {kind}", naming::label(world, id))), Ok)
}

/// A text that the game will keep or send.
#[derive(Default)]
pub struct Prose(pub String);

impl FromLua for Prose {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        const MOST_BYTES: usize = 64 << 10;
        const STEPS: usize = 200;
        let text = mlua::LuaString::from_lua(value, lua)?;
        if text.as_bytes().len() > MOST_BYTES {
            return fail(format_args!("a text holds at most {MOST_BYTES} bytes"));
        }
        // So that a loop is stopped before it has flooded anyone.
        Vm::of(lua).budget.charge(STEPS + text.as_bytes().len() / 2);
        Ok(Self(text.to_string_lossy()))
    }
}
