//! The parts that make an item a weapon, a light and so on. Their fields are those of the area format.

use super::Class;
use super::arguments::{Named, defined};
use super::item::item;
use crate::definitions::data::json;
use crate::fault::{fail, hint};
use crate::handle::Handle;
use mlua::{IntoLua, Lua, Result, Value};
use runehold_world::{ItemTemplate, Name, Ruleset};
use serde_json::Value as Json;

struct Part {
    name: &'static str,
    read: fn(&ItemTemplate) -> Option<Json>,
    write: fn(&mut ItemTemplate, Json) -> serde_json::Result<()>,
}

macro_rules! parts {
    ($($part:ident)*) => {
        &[$(Part {
            name: stringify!($part),
            read: |sheet| sheet.$part.as_ref().map(|part| part.in_full()),
            write: |sheet, fields| serde_json::from_value(fields).map(|part| sheet.$part = part),
        }),*]
    };
}

const PARTS: &[Part] = parts!(weapon armour light container lid drink food magic money portal furniture);

fn named(name: &str) -> Result<&'static Part> {
    let unknown = || fail(format_args!("no part is named '{name}'{}", hint(name, PARTS.iter().map(|part| part.name))));
    PARTS.iter().find(|part| part.name == name).map_or_else(unknown, Ok)
}

pub fn declare(class: &mut Class<Handle>) {
    class.section(
        "Parts of items",
        "The parts are `weapon`, `armour`, `light`, `container`, `lid`, `drink`, `food`, `magic`, `money`, `portal` and \
         `furniture`. Their fields are those of an area file.",
    );
    class.query(
        "part(name: string): any",
        "A copy of a part, or nil if the item lacks it.",
        |world, &Handle(id), name: String| Ok((named(&name)?.read)(item(world, id)?).map(Shown)),
    );
    class.method(
        "set_part(name: string, fields: { [string]: any }?)",
        "Changes the fields given, adding the part if need be. `false` gives a field its default. Nil takes the part away.",
        |vm, &Handle(id), (name, fields): (String, Option<Named<Value>>)| {
            let (part, mut sheet) = (named(&name)?, vm.read(|world| Ok(ItemTemplate::clone(item(world, id)?)))?);
            let merged = fields.map(|fields| merge(&vm.lua(), (part.read)(&sheet), fields)).transpose()?;
            (part.write)(&mut sheet, merged.unwrap_or_default()).or_else(fail)?;
            vm.write(|game| {
                check_names(game.world().ruleset(), &sheet, &name)?;
                if let Some(own) = game.world_mut().sheet_mut(id) {
                    *own = sheet;
                }
                Ok(())
            })
        },
    );
}

fn merge(lua: &Lua, old: Option<Json>, Named(changes): Named<Value>) -> Result<Json> {
    let mut fields = if let Some(Json::Object(fields)) = old { fields } else { Default::default() };
    for (name, value) in changes {
        match json(lua, value, 0)? {
            Json::Null | Json::Bool(false) => fields.remove(&name),
            value => fields.insert(name, value),
        };
    }
    Ok(fields.into())
}

fn check_names(ruleset: &Ruleset, sheet: &ItemTemplate, part: &str) -> Result<()> {
    match (part, &sheet.weapon, &sheet.drink, &sheet.magic) {
        ("weapon", Some(weapon), ..) => {
            let known = &ruleset.names.weapon_flags;
            if let Some(flag) = weapon.flags.iter().find(|&flag| !known.has(flag)) {
                return crate::grants::unknown("weapon flag", flag.as_str(), known);
            }
            defined(&ruleset.weapon_class, weapon.class.as_str())?;
            defined(&ruleset.attack, weapon.attack.as_str()).map(drop)
        }
        ("drink", _, Some(drink), _) => defined(&ruleset.liquid, drink.liquid.as_str()).map(drop),
        ("magic", .., Some(magic)) => {
            magic.spells.iter().try_for_each(|spell| defined(&ruleset.skill, spell.as_str()).map(drop))
        }
        _ => Ok(()),
    }
}

struct Shown(Json);

impl IntoLua for Shown {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        match self.0 {
            Json::Null => Ok(mlua::Nil),
            Json::Bool(truth) => truth.into_lua(lua),
            Json::Number(number) => number.as_f64().into_lua(lua),
            Json::String(text) => text.into_lua(lua),
            Json::Array(values) => lua.create_sequence_from(values.into_iter().map(Self))?.into_lua(lua),
            Json::Object(fields) => {
                lua.create_table_from(fields.into_iter().map(|(name, value)| (name, Self(value))))?.into_lua(lua)
            }
        }
    }
}
