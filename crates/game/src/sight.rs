//! Light and dark, and who can see what.

use crate::Date;
use runehold_rules::{equipment, skills, stats};
use runehold_world::*;
use std::hash::BuildHasher;

/// A room is lit by a light that someone in it holds up.
pub fn is_dark(world: &World, id: Id) -> bool {
    let Some(room) = world.room(id) else { return false };
    let is_outdoors = || !world.ruleset().sector.get(&room.sector).is_some_and(|sector| sector.lit);
    let holds_light = |&who: &Id| equipment::primed(world, who).any(|(_, item)| is_burning(item));
    (room.flags.has(RoomFlag::DARK) || (is_outdoors() && Date::of(world).is_night))
        && !world.contents(id).iter().any(holds_light)
}

pub fn is_burning(item: &Item) -> bool {
    item.light.as_ref().is_some_and(|light| light.hours != Some(0))
}

/// Whether a character knows that a room is there, and so could enter it.
pub fn knows_room(world: &World, who: Id, id: Id) -> bool {
    let Some(room) = world.room(id) else { return false };
    if room.flags.has(RoomFlag::IMP_ONLY) {
        return world.ruleset().rank.keys().last() == Some(&world.rank(who));
    }
    let is_veteran = || world.character(who).is_some_and(|character| character.level() > world.ruleset().levels.newbie);
    let is_barred = room.flags.has(RoomFlag::GODS_ONLY)
        || room.flags.has(RoomFlag::HEROES_ONLY)
        || (room.flags.has(RoomFlag::NEWBIES_ONLY) && is_veteran())
        || (room.clan.is_some() && room.clan != world.player(who).and_then(|player| player.clan));
    !is_barred || stats::is_staff(world, who)
}

/// Where an exit leads, for this character.
pub fn destination(world: &World, who: Id, room: &Room, direction: Direction) -> Option<Id> {
    world.find_room(room.exit(direction)?.to?).filter(|&to| knows_room(world, who, to))
}

/// One character's eyes, for as long as nothing changes.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    world: &'a World,
    pub viewer: Id,
    /// Staff who see everything.
    pub is_keen: bool,
    pub is_blind: bool,
    pub in_dark: bool,
}

impl<'a> Sight<'a> {
    pub fn of(world: &'a World, viewer: Id) -> Self {
        Self::under(world, viewer, world.location(viewer).is_some_and(|room| is_dark(world, room)))
    }

    /// For many viewers in one room, whose darkness need be found only once.
    pub fn under(world: &'a World, viewer: Id, dark: bool) -> Self {
        // Nothing hides from a mob that is beyond the top level.
        let is_keen = stats::player_is(world, viewer, PlayerFlag::HOLYLIGHT)
            || world.mob(viewer).is_some_and(|mob| mob.sheet.level > world.ruleset().levels.top);
        let is_blind = !is_keen && stats::has(world, viewer, Affect::BLIND);
        Self { world, viewer, is_keen, is_blind, in_dark: dark && !is_keen }
    }

    pub fn has(&self, affect: Affect) -> bool {
        stats::has(self.world, self.viewer, affect)
    }

    pub fn sees(&self, id: Id) -> bool {
        match self.world.get(id).map(Entity::body) {
            Some(Body::Character(character)) => id == self.viewer || self.sees_character(id, character),
            Some(Body::Item(item)) => self.is_keen || self.sees_item(id, item),
            other => other.is_some(),
        }
    }

    /// Whether staff who hide from lower ranks are hidden from this viewer.
    pub fn is_outranked_by(&self, id: Id) -> bool {
        let world = self.world;
        let is_above =
            |rank: Option<Rank>| rank.is_some_and(|rank| !world.ruleset().outranks(world.rank(self.viewer), rank));
        id != self.viewer
            && world.player(id).is_some_and(|player| {
                is_above(player.invisible_below)
                    || (is_above(player.incognito_below) && world.location(id) != world.location(self.viewer))
            })
    }

    fn sees_character(&self, id: Id, character: &Character) -> bool {
        if self.is_outranked_by(id) || self.is_blind || (self.in_dark && !self.has(Affect::INFRARED)) {
            return false;
        }
        let is = |affect| stats::has(self.world, id, affect);
        let lurks = || {
            character.vitals.position != Position::Fighting
                && (is(Affect::HIDE) || (is(Affect::SNEAK) && self.overlooks(id)))
        };
        let is_unseen = || is(Affect::INVISIBLE) && !self.has(Affect::DETECT_INVIS);
        let is_unnoticed = || lurks() && !self.has(Affect::DETECT_HIDDEN);
        self.is_keen || !(is_unseen() || is_unnoticed())
    }

    /// Whether a sneak goes unnoticed. Looking must change nothing, so the roll comes from who looks and when.
    fn overlooks(&self, sneak: Id) -> bool {
        let world = self.world;
        let level = |id| world.character(id).map_or(0, Character::level);
        let trained = || skills::effective(world, sneak, Skill::find("sneak")?).ok();
        let skill = if world.mob(sneak).is_some() { level(sneak) * 2 + 20 } else { trained().unwrap_or(0) };
        let stealth = skill.min(100) + (stats::stat(world, sneak, Stat::DEX) + level(sneak)) * 3 / 2;
        let alertness = stats::stat(world, self.viewer, Stat::INT) * 2 + level(self.viewer);
        let roll = rustc_hash::FxBuildHasher.hash_one((self.viewer, sneak, world.now().0 / 1000)) % 100;
        (roll as i32) < stealth - alertness
    }

    fn sees_item(&self, id: Id, item: &Item) -> bool {
        let is = |flag| stats::item_is(self.world, id, flag);
        // The blind can still find a potion, or they could never be cured.
        if is(ItemFlag::VISDEATH) || (self.is_blind && item.r#type != ItemType::POTION) {
            return false;
        }
        is_burning(item)
            || ((!is(ItemFlag::INVIS) || self.has(Affect::DETECT_INVIS))
                && (!self.in_dark || is(ItemFlag::GLOW) || self.has(Affect::DARK_VISION)))
    }
}
