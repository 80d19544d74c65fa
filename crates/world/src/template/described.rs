//! What the templates' types say of themselves, as JSON Schema.

use super::{DoorState, Forbid, Prog, Reset, Usage, Vnum, Written};
use crate::*;
use serde::Serialize;
use serde_json::{Value, json};
use std::sync::Arc;

/// The schema of each record, by its type's name.
pub type Definitions = serde_json::Map<String, Value>;

pub trait Described {
    /// A record adds itself to `definitions`, and gives a reference. Null is for what no file holds.
    fn describe(definitions: &mut Definitions) -> Value;
}

/// As `schema!`, for records that builders write.
macro_rules! described {
    ($($(#[doc = $doc:literal])* $type:ident {
        $($(#[doc = $about:literal])* $(#[serde($skip:ident)])? $field:ident: $field_type:ty $(= $default:expr)?),* $(,)?
    })*) => {$(
        schema! {
            $(#[doc = $doc])*
            $type { $($(#[doc = $about])* $(#[serde($skip)])? $field: $field_type $(= $default)?),* }
        }

        impl $crate::template::Described for $type {
            fn describe(definitions: &mut $crate::template::Definitions) -> serde_json::Value {
                use $crate::template::described::{field, record};
                let usual = Self::default();
                let fields = [$(field(stringify!($field), concat!($($about),*), &usual.$field, definitions)),*];
                record(stringify!($type), concat!($($doc),*), fields, definitions)
            }
        }
    )*};
}

pub(super) fn field<T: Described + Serialize>(
    name: &'static str,
    about: &str,
    usual: &T,
    definitions: &mut Definitions,
) -> (&'static str, Value) {
    let mut schema = T::describe(definitions);
    if let Some(schema) = schema.as_object_mut() {
        schema.extend((!about.is_empty()).then(|| ("description".to_owned(), json!(about.trim()))));
        schema.extend(Some(json!(usual)).filter(|usual| !usual.is_null()).map(|usual| ("default".to_owned(), usual)));
    }
    (name.trim_start_matches("r#"), schema)
}

pub(super) fn record<const COUNT: usize>(
    name: &str,
    about: &str,
    fields: [(&str, Value); COUNT],
    definitions: &mut Definitions,
) -> Value {
    let needed = fields.iter().map(|&(name, _)| name).filter(|&name| name == "vnum").collect::<Vec<_>>();
    let mut schema = object(fields.into_iter().filter(|(_, schema)| !schema.is_null()), &needed);
    if !about.is_empty() {
        schema["description"] = json!(about.trim());
    }
    definitions.insert(name.to_owned(), schema);
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>, needed: &[&str]) -> Value {
    json!({ "type": "object", "properties": Value::from_iter(fields), "required": needed, "additionalProperties": false })
}

fn tuple(parts: &[Value]) -> Value {
    json!({ "type": "array", "prefixItems": parts, "minItems": parts.len(), "maxItems": parts.len() })
}

/// For the types that are no records.
macro_rules! describe {
    ($definitions:ident; $([$($parameters:tt)*] $type:ty => $schema:expr;)*) => {$(
        impl<$($parameters)*> Described for $type {
            #[allow(unused_variables)]
            fn describe($definitions: &mut Definitions) -> Value {
                $schema
            }
        }
    )*};
}

macro_rules! fields {
    ($definitions:ident; $($name:literal: $type:ty),*) => { [$(($name, <$type>::describe($definitions))),*] };
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {
        describe! { all; $([] $type => json!({ "type": "integer", "minimum": <$type>::MIN, "maximum": <$type>::MAX });)* }
    };
}

whole_numbers!(u8, u32, i32, i64);

describe! { all;
    [] bool => json!({ "type": "boolean" });
    [] String => json!({ "type": "string" });
    [] Written => Value::Null;
    [] Vnum => json!({ "type": "integer", "minimum": 0, "maximum": Vnum::MAX });
    [N: Name] N => json!({ "type": "string", "x-name": N::KIND });
    [T: Described] Option<T> => T::describe(all);
    [T: Described] Arc<T> => T::describe(all);
    [T: Described] Vec<T> => json!({ "type": "array", "items": T::describe(all) });
    [T: Described] Flags<T> => Vec::<T>::describe(all);
    [T: Described, const COUNT: usize] [T; COUNT] => tuple(&vec![T::describe(all); COUNT]);
    [K: Described, V: Described] Map<K, V> =>
        json!({ "type": "object", "propertyNames": K::describe(all), "additionalProperties": V::describe(all) });
    [] Dice => <[i32; 3]>::describe(all);
    [] Sex => json!({ "enum": Sex::ALL });
    [] Size => json!({ "enum": Size::ALL });
    [] Position => json!({ "enum": Position::ALL });
    [] DoorState => json!({ "enum": [DoorState::Open, DoorState::Closed, DoorState::Locked] });
    [] Usage => json!({ "enum": [Usage::Wear, Usage::Wield, Usage::Both, Usage::Either] });
    [] Forbid => json!({ "type": ["boolean", "string"] });
    [] Prog => object(fields!(all; "trigger": Trigger, "mobprog": Vnum, "phrase": String), &["trigger", "mobprog"]);
    [] Traits => {
        let sets = fields!(all; "flags": Flags<MobFlag>, "affects": Flags<Affect>, "tactics": Flags<Tactic>,
            "immune": Flags<Harm>, "resistant": Flags<Harm>, "vulnerable": Flags<Harm>, "form": Flags<Form>,
            "parts": Flags<Part>);
        record("Traits", "What a creature is by nature.", sets, all)
    };
    [] Modifier => {
        let amounts = fields!(all; "stat": Stat, "skill": Skill).map(|(key, name)| (key, tuple(&[name, i32::describe(all)])));
        let flags = fields!(all; "flag": Affect, "immune": Harm, "resistant": Harm, "vulnerable": Harm,
            "item_flag": ItemFlag, "weapon_flag": WeaponFlag);
        json!({ "oneOf": Vec::from_iter(amounts.into_iter().chain(flags).map(|(key, it)| object([(key, it)], &[key]))) })
    };
    [] Reset => json!({ "oneOf": [
        step("mob", 2, fields!(all; "mob": Vnum, "room": Vnum, "limit": u32, "room_limit": u32)),
        step("give", 1, fields!(all; "item": Vnum, "slot": Slot, "limit": u32)),
        step("item", 2, fields!(all; "item": Vnum, "room": Vnum)),
        step("put", 2, fields!(all; "item": Vnum, "container": Vnum, "count": u32, "limit": u32)),
        step("door", 3, fields!(all; "room": Vnum, "direction": Direction, "state": DoorState)),
        step("shuffle", 2, fields!(all; "room": Vnum, "directions": u32)),
    ] });
}

/// A kind of reset, whose first fields are `needed`.
fn step<const COUNT: usize>(action: &str, needed: usize, fields: [(&str, Value); COUNT]) -> Value {
    let fields: Vec<_> = [("do", json!({ "const": action }))].into_iter().chain(fields).collect();
    let needed: Vec<_> = fields[..=needed].iter().map(|&(name, _)| name).collect();
    object(fields, &needed)
}
