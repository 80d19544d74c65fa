//! The running world. Every change goes through an accessor here, which notes it for the store and keeps the
//! indexes true. Nothing here runs a hook: the rules do that, and then call these.

mod accounts;
mod audit;
mod behaviours;
mod observing;
mod papers;
mod placement;
mod restoring;
mod revising;
mod saving;
mod timers;

pub use revising::Revision;

use crate::entity::Unsaved;
use crate::template::Sort;
use crate::*;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The hash maps here are only ever looked into: no outcome may depend on their order.
#[derive(Debug)]
pub struct World {
    ruleset: Arc<Ruleset>,
    content: Arc<Content>,
    last_known: Templates,
    now: Time,
    serial: u64,
    luck: Luck,
    entities: FxHashMap<Id, Box<Entity>>,
    accounts: BTreeMap<Id, Account>,

    queue: BTreeMap<(Time, u64), Id>,
    areas: Vec<Id>,
    players: BTreeSet<Id>,
    account_names: FxHashMap<String, Id>,
    instances: Index<(Sort, Vnum), Id>,
    /// Items by the area that made them.
    produce: Index<Id, Id>,
    /// Each watch's owner and serial number.
    watches: Index<WatchKey, (Id, u64)>,
    /// By room, the entities in it that have a behaviour which watches the room.
    onlookers: Index<Id, Id>,
    /// By master.
    followers: Index<Id, Id>,
    attachments: FxHashMap<(Sort, Vnum), Vec<Behaviour>>,

    pending: saving::Pending,
    notices: Vec<String>,
    /// None until something is first observed.
    stirred: Option<Vec<Id>>,
}

#[derive(Debug, PartialEq)]
struct Index<K: std::hash::Hash + Eq, V>(FxHashMap<K, BTreeSet<V>>);

impl<K: std::hash::Hash + Eq, V: Ord + Copy> Index<K, V> {
    fn new() -> Self {
        Self(FxHashMap::default())
    }

    fn set(&mut self, key: K, value: V, present: bool) {
        if present {
            self.0.entry(key).or_default().insert(value);
        } else if self.0.get_mut(&key).is_some_and(|values| values.remove(&value) && values.is_empty()) {
            self.0.remove(&key);
        }
    }

    fn get(&self, key: K) -> impl DoubleEndedIterator<Item = V> + ExactSizeIterator + use<'_, K, V> {
        self.0.get(&key).map(BTreeSet::iter).unwrap_or_default().copied()
    }
}

macro_rules! bodies {
    ($($variant:ident $type:ident $get:ident $edit:ident),*) => {$(
        pub fn $get(&self, id: Id) -> Option<&$type> {
            if let Body::$variant(body) = &self.get(id)?.body { Some(body) } else { None }
        }

        pub fn $edit(&mut self, id: Id) -> Option<&mut $type> {
            if let Body::$variant(body) = &mut self.edit(id, Unsaved::Everything)?.body { Some(body) } else { None }
        }
    )*};
}

impl World {
    pub fn ruleset(&self) -> &Arc<Ruleset> {
        &self.ruleset
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn luck(&self) -> &Luck {
        &self.luck
    }

    /// A number greater than any id or serial number before it.
    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// What staff should know about things that did not fit the world's files when they were loaded.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub fn get(&self, id: Id) -> Option<&Entity> {
        self.entities.get(&id).map(Box::as_ref)
    }

    pub fn exists(&self, id: Id) -> bool {
        self.entities.contains_key(&id)
    }

    fn edit(&mut self, id: Id, part: Unsaved) -> Option<&mut Entity> {
        self.stir(id, part == Unsaved::Situation);
        let entity = self.entities.get_mut(&id)?;
        if entity.unsaved == Unsaved::Nothing {
            self.pending.changed.push(id);
        }
        entity.unsaved = entity.unsaved.max(part);
        Some(entity)
    }

    bodies! {
        Area Region area area_mut,
        Room Room room room_mut,
        Character Character character character_mut,
        Item Item item item_mut,
        Paper Paper paper paper_mut,
        Effect Effect effect effect_mut
    }

    pub fn mob(&self, id: Id) -> Option<&Mob> {
        self.character(id)?.mob()
    }

    pub fn mob_mut(&mut self, id: Id) -> Option<&mut Mob> {
        if let Nature::Mob(mob) = &mut self.character_mut(id)?.nature { Some(mob) } else { None }
    }

    pub fn player(&self, id: Id) -> Option<&Player> {
        self.character(id)?.player()
    }

    pub fn player_mut(&mut self, id: Id) -> Option<&mut Player> {
        if let Nature::Player(player) = &mut self.character_mut(id)?.nature { Some(player) } else { None }
    }

    pub fn vitals(&self, id: Id) -> Option<&Vitals> {
        Some(&self.character(id)?.vitals)
    }

    pub fn vitals_mut(&mut self, id: Id) -> Option<&mut Vitals> {
        if let Body::Character(body) = &mut self.edit(id, Unsaved::Situation)?.body {
            Some(&mut body.vitals)
        } else {
            None
        }
    }

    /// An item's fields, to change for this item alone.
    pub fn sheet_mut(&mut self, id: Id) -> Option<&mut ItemTemplate> {
        Some(self.item_mut(id)?.sheet.edit())
    }

    pub fn state_mut(&mut self, id: Id) -> Option<&mut Table> {
        Some(&mut self.annex_mut(id)?.state)
    }

    fn annex_mut(&mut self, id: Id) -> Option<&mut Annex> {
        Some(self.edit(id, Unsaved::Everything)?.annex.get_or_insert_default())
    }

    /// In the order of the world's files.
    pub fn areas(&self) -> &[Id] {
        &self.areas
    }

    /// Those who are in the game, oldest character first.
    pub fn players(&self) -> &BTreeSet<Id> {
        &self.players
    }

    /// Mobs or items in the game, oldest first. What has left with a player is not counted.
    pub fn instances(&self, sort: Sort, vnum: Vnum) -> impl DoubleEndedIterator<Item = Id> + ExactSizeIterator + '_ {
        self.instances.get((sort, vnum))
    }

    /// The items in the game whose origin is an area.
    pub fn produce(&self, area: Id) -> impl Iterator<Item = Id> + '_ {
        self.produce.get(area)
    }

    /// Every id, in order. For reloads and checks, never for play.
    pub fn census(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = self.entities.keys().copied().collect();
        ids.sort_unstable();
        ids
    }

    /// The room with this vnum, if the world's files have one.
    pub fn find_room(&self, vnum: Vnum) -> Option<Id> {
        let id = Id::of_room(vnum);
        self.room(id)?.area.map(|_| id)
    }

    /// A room that the ruleset names, or the world's first.
    pub fn place_or_first(&self, vnum: Vnum) -> Id {
        let first = || self.content.rooms().keys().next().copied().unwrap_or(Vnum::NONE);
        self.find_room(vnum).unwrap_or_else(|| Id::of_room(first()))
    }
}
