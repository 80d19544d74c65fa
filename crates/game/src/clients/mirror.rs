//! What a client was last told, so that it is sent only the difference.

use super::character::{Status, Vitals};
use super::items::Listing;
use super::{Outbox, character, effects, room};
use crate::Date;
use crate::atlas::Atlas;
use crate::scene::is_awake;
use crate::sight::Sight;
use runehold_world::{Affect, Entity, Id, Rank, World};
use serde::Serialize;

#[derive(Default)]
pub struct Mirror {
    stamp: Option<Stamp>,
    who: Option<Id>,
    name: Option<character::Name>,
    vitals: Option<Vitals>,
    status: Option<Status>,
    room: Option<room::Info>,
    inventory: Listing,
    floor: Listing,
    effects: effects::Known,
}

/// While this stays the same, nothing but the character's numbers can have changed.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    room: Id,
    generations: [u32; 2],
    rank: Rank,
    is_awake: bool,
    is_night: bool,
}

/// All about a viewer that decides what it sees of an item or a character.
#[derive(Clone, PartialEq)]
pub struct Senses {
    rank: Rank,
    states: [bool; 4],
    powers: [bool; 7],
}

impl Senses {
    fn of(world: &World, sight: Sight) -> Self {
        use Affect as Is;
        let powers = [
            Is::DETECT_INVIS,
            Is::DETECT_HIDDEN,
            Is::DETECT_EVIL,
            Is::DETECT_GOOD,
            Is::DETECT_MAGIC,
            Is::INFRARED,
            Is::DARK_VISION,
        ];
        Self {
            rank: world.rank(sight.viewer),
            states: [sight.is_keen, sight.is_blind, sight.in_dark, is_awake(world, sight.viewer)],
            powers: powers.map(|power| sight.has(power)),
        }
    }
}

pub fn generation(world: &World, id: Id) -> u32 {
    world.get(id).map_or(0, Entity::generation)
}

fn update<T: PartialEq + Serialize>(known: &mut Option<T>, now: T, package: &str, out: &mut Outbox) {
    if known.as_ref() != Some(&now) {
        out.send(package, known.insert(now));
    }
}

impl Mirror {
    pub fn forget_inventory(&mut self) {
        (self.stamp, self.inventory) = Default::default();
    }

    pub fn forget_floor(&mut self) {
        (self.stamp, self.floor) = Default::default();
    }

    pub fn refresh(&mut self, world: &World, atlas: &Atlas, who: Id, out: &mut Outbox) {
        let Some((body, room)) = world.character(who).zip(world.location(who)) else { return };
        if self.who != Some(who) {
            *self = Self { who: Some(who), ..Self::default() };
            out.send("Char.StatusVars", &character::labels());
        }
        let stamp = Stamp {
            room,
            generations: [who, room].map(|id| generation(world, id)),
            rank: world.rank(who),
            is_awake: is_awake(world, who),
            is_night: Date::of(world).is_night,
        };
        let before = self.stamp.replace(stamp);
        if before.is_none_or(|before| before.generations[0] != stamp.generations[0]) {
            update(&mut self.name, character::Name::of(body), "Char.Name", out);
            self.effects.refresh(world, who, out);
        }
        let (vitals, status) = character::numbers(world, who, body);
        update(&mut self.vitals, vitals, "Char.Vitals", out);
        update(&mut self.status, status, "Char.Status", out);
        if before != Some(stamp) {
            let sight = Sight::of(world, who);
            // In a maze, the next room may look just the same.
            self.room.take_if(|_| before.is_some_and(|before| before.room != room));
            update(&mut self.room, room::Info::of(world, atlas, sight, room), "Room.Info", out);
            let senses = Senses::of(world, sight);
            self.inventory.refresh(world, sight, &senses, who, out);
            self.floor.refresh(world, sight, &senses, room, out);
        }
    }
}
