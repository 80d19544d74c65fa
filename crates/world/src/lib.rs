//! All the data of a game: the ruleset, the templates that builders write, and the entities that live by them.
//! What the data means is for the rules to say; this crate keeps it consistent and knows what has changed.

mod account;
mod content;
mod dice;
mod draft;
mod entity;
mod flags;
mod instance;
mod modifier;
mod names;
mod paper;
mod record;
pub mod ruleset;
pub mod template;
mod time;
mod timer;
mod traits;
mod value;
mod watch;
mod world;

pub use account::{Account, Password};
pub use content::{Content, Templates};
pub use dice::{Dice, Luck};
pub use draft::Draft;
pub use entity::*;
pub use flags::Flags;
pub use instance::Instance;
pub use modifier::Modifier;
pub use names::*;
pub use paper::{Ban, Barred, Gate, Note, Paper};
pub use record::{Changes, Clock, Record, Saved, Situation, Substance};
pub use ruleset::Ruleset;
pub use template::{Area, ItemTemplate, MobTemplate, RoomTemplate, Vnum};
pub use time::{Interval, Span, Time};
pub use timer::{Due, Event, Timer};
pub use traits::{Position, Sex, Size, Trait, Traits};
pub use value::{Key, Table, Value};
pub use watch::{Criterion, Role, Subject, Watch, WatchKey};
pub use world::{Revision, World};

/// A map that keeps the order in which entries were added, so that nothing depends on hashes.
pub type Map<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
