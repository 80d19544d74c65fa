//! Everything that exists in a running game. Rooms, characters, items, effect instances and areas share one
//! kind of id and one way of having timers, watches and script state, and so one way of being saved.

mod character;
mod effect;
mod item;
mod place;

pub use character::{Character, Mob, Nature, Player, SkillRecord, Vitals};
pub use effect::Effect;
pub use item::{Grip, Item, Origin, Priming};
pub use place::{Region, Room};

use crate::template::{Sort, Vnum, schema};
use crate::{Behaviour, Table, Time, Timer, Watch};
use serde::{Deserialize, Serialize};
use std::fmt;
use thin_vec::ThinVec;

/// Never used twice, so a stale id finds nothing. A room's id is its vnum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(pub u64);

impl Id {
    /// Holds the timers and state that belong to no place.
    pub const WORLD: Self = Self(1 << 32);

    pub fn of_room(vnum: Vnum) -> Self {
        Self(vnum.0.into())
    }

    pub(crate) fn room_vnum(self) -> Option<Vnum> {
        u32::try_from(self.0).ok().map(Vnum)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[derive(Debug)]
pub struct Entity {
    pub(crate) id: Id,
    pub(crate) location: Option<Id>,
    pub(crate) arrived: u64,
    pub(crate) contents: ThinVec<Id>,
    pub(crate) effects: ThinVec<Id>,
    pub(crate) timers: ThinVec<Timer>,
    pub(crate) paused_at: Option<Time>,
    pub(crate) annex: Option<Box<Annex>>,
    pub(crate) body: Body,
    pub(crate) unsaved: Unsaved,
    pub(crate) generation: u32,
    pub(crate) is_observed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    World,
    Area(Box<Region>),
    Room(Box<Room>),
    Character(Box<Character>),
    Item(Box<Item>),
    Effect(Effect),
    Paper(Box<crate::Paper>),
}

schema! {
    /// What scripts add to an entity. Most have none of it.
    Annex {
        behaviours: Vec<Behaviour>,
        state: Table,
        watches: Vec<Watch>,
        /// The clocks of its effects stand still.
        frozen: bool,
    }
}

/// How much of an entity the store has yet to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unsaved {
    Nothing,
    Situation,
    Everything,
}

impl Entity {
    pub(crate) fn new(id: Id, body: Body) -> Self {
        let (location, arrived, contents, effects, timers, paused_at, annex) = Default::default();
        let (unsaved, generation, is_observed) = (Unsaved::Nothing, 0, false);
        Self {
            id,
            location,
            arrived,
            contents,
            effects,
            timers,
            paused_at,
            annex,
            body,
            unsaved,
            generation,
            is_observed,
        }
    }

    /// Once the world is observed, this changes whenever the entity does, or anything in it or on it.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    pub fn id(&self) -> Id {
        self.id
    }

    /// What holds it: a room, a character or a container, or an effect's host.
    pub fn location(&self) -> Option<Id> {
        self.location
    }

    /// A serial number from when it came to its location.
    pub fn arrived(&self) -> u64 {
        self.arrived
    }

    /// Characters and items, oldest arrival first.
    pub fn contents(&self) -> &[Id] {
        &self.contents
    }

    /// Oldest first.
    pub fn effects(&self) -> &[Id] {
        &self.effects
    }

    pub fn timers(&self) -> &[Timer] {
        &self.timers
    }

    pub fn body(&self) -> &Body {
        &self.body
    }

    pub fn state(&self) -> Option<&Table> {
        self.annex.as_ref().map(|annex| &annex.state)
    }

    pub fn watches(&self) -> &[Watch] {
        self.annex.as_ref().map_or(&[], |annex| &annex.watches)
    }

    pub fn is_frozen(&self) -> bool {
        self.annex.as_ref().is_some_and(|annex| annex.frozen)
    }
}

impl Body {
    /// Which template it is an instance of.
    pub fn vnum(&self) -> Option<(Sort, Vnum)> {
        match self {
            Self::Room(room) => Some((Sort::Room, room.template.vnum)),
            Self::Character(character) => character.mob().map(|mob| (Sort::Mob, mob.sheet.template().vnum)),
            Self::Item(item) => Some((Sort::Item, item.sheet.template().vnum)),
            Self::World | Self::Area(_) | Self::Effect(_) | Self::Paper(_) => None,
        }
    }
}

impl From<Character> for Body {
    fn from(character: Character) -> Self {
        Self::Character(Box::new(character))
    }
}

impl From<Item> for Body {
    fn from(item: Item) -> Self {
        Self::Item(Box::new(item))
    }
}

impl From<Effect> for Body {
    fn from(effect: Effect) -> Self {
        Self::Effect(effect)
    }
}
