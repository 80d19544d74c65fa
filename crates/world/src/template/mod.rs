//! What builders write. These types are the one schema: the native area format, `dump` and an instance's saved
//! differences are all their serialised form. Texts are colour markup.

/// A record whose fields all have defaults, and are left out of files while they hold them.
macro_rules! schema {
    ($($(#[$doc:meta])* $type:ident {
        $($(#[$attribute:meta])* $field:ident: $field_type:ty $(= $default:expr)?),* $(,)?
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $type {
            $($(#[$attribute])* pub $field: $field_type),*
        }

        #[allow(clippy::derivable_impls)]
        impl Default for $type {
            fn default() -> Self {
                Self { $($field: $crate::template::schema!(@default $($default)?)),* }
            }
        }

        impl $type {
            /// As it is serialised, but with the fields that hold their defaults too.
            #[inline]
            pub fn in_full(&self) -> serde_json::Value {
                serde_json::Value::from_iter([
                    $((stringify!($field).trim_start_matches("r#"), serde_json::json!(self.$field))),*
                ])
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;
                let (usual, mut map) = (Self::default(), serializer.serialize_map(None)?);
                $(if self.$field != usual.$field {
                    map.serialize_entry(stringify!($field).trim_start_matches("r#"), &self.$field)?;
                })*
                map.end()
            }
        }
    )*};
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}
pub(crate) use schema;

#[macro_use]
mod described;

mod area;
mod item;
mod mob;
mod reset;
mod room;

pub use area::{Area, Help, Mobprog, Social, Written};
pub use described::{Definitions, Described};
pub use item::*;
pub use mob::{MobTemplate, Prog, Shop};
pub use reset::Reset;
pub use room::{Door, DoorState, Exit, RoomTemplate};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::fmt;

/// A template's number, from 1 to [`Vnum::MAX`]. Rooms, mobs and items are numbered apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Vnum(pub u32);

impl Vnum {
    /// For things that the game makes without a template.
    pub const NONE: Self = Self(0);
    pub const MAX: Self = Self(i32::MAX as u32);
}

impl TryFrom<i64> for Vnum {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let vnum = u32::try_from(number).ok().map(Self).filter(|&vnum| vnum <= Self::MAX);
        vnum.ok_or_else(|| format!("a vnum is from 1 to {}, not {number}", Self::MAX))
    }
}

impl fmt::Display for Vnum {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Which numbering a vnum belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Room,
    Mob,
    Item,
}

pub trait Template: Clone + PartialEq + Serialize + DeserializeOwned {
    fn vnum(&self) -> Vnum;

    /// Nothing but a vnum: what stands in for a template that is not there.
    fn blank(vnum: Vnum) -> Self;
}

macro_rules! templates {
    ($($type:ty),*) => {$(
        impl Template for $type {
            fn vnum(&self) -> Vnum {
                self.vnum
            }

            fn blank(vnum: Vnum) -> Self {
                Self { vnum, ..Self::default() }
            }
        }
    )*};
}

templates!(RoomTemplate, MobTemplate, ItemTemplate);

/// Data from an imported file that has no field of its own, by name. It is kept so that nothing is lost.
pub type Extra = crate::Map<String, String>;

described! {
    /// Something in a room or on an item that can be looked at.
    Detail {
        keywords: String,
        text: String,
    }
}
