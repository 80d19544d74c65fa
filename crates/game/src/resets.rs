//! Areas age, and restock themselves when they are old enough. One that resets with no player in it falls asleep:
//! its mobs stand still, and so cost nothing, until a player comes.

use crate::{Game, routines};
use runehold_rules::equipment::{self, Operation};
use runehold_rules::{Action, perform, placing, quality, stats};
use runehold_world::template::{Reset, Sort};
use runehold_world::*;
use std::sync::Arc;

pub(crate) fn start(game: &mut Game) {
    for area in game.world.areas().to_vec() {
        let Some(region) = game.world.area(area) else { continue };
        if region.template().room.is_empty() && region.template().resets.is_empty() {
            continue;
        }
        if region.age.is_none() {
            renew(game, area);
        }
        // Each area keeps its own beat, so that they never all reset at once.
        game.world.ensure(area, Routine::AGE, |world| Span(world.luck().between(1, world.ruleset().resets.beat.0)));
    }
}

pub(crate) fn age(game: &mut Game, area: Id) {
    let rules = game.world.ruleset().resets.clone();
    game.world.ensure(area, Routine::AGE, |_| rules.beat.max(Span::seconds(1)));
    let Some(region) = game.world.area_mut(area) else { return };
    let age = *region.age.insert(region.age.unwrap_or(0) + 1);
    let limit = match region.awake {
        true if region.players().is_empty() => rules.vacated,
        true => rules.occupied,
        false => rules.always,
    };
    if age >= limit {
        renew(game, area);
    }
}

fn renew(game: &mut Game, area: Id) {
    send_strays_home(game, area);
    game.reset_area(area);
    let (world, rules) = (&game.world, &game.world.ruleset().resets);
    // Newcomers are many and impatient, so their area resets often, even with them in it.
    let is_school = world.find_room(world.ruleset().places.start).and_then(|room| world.area_of(room)) == Some(area);
    let age = if is_school { rules.occupied.saturating_sub(2) } else { world.luck().between(0, rules.jitter) };
    if let Some(region) = game.world.area_mut(area) {
        region.age = Some(age);
        region.awake &= is_school || !region.players().is_empty();
    }
}

/// Wakes the area that a player has come to, and lets a mob that has come to a waking one wander.
pub(crate) fn note_arrival(game: &mut Game, id: Id) {
    let world = &mut game.world;
    if world.mob(id).is_some() {
        return routines::start_wandering(world, id);
    }
    let is_asleep = |area: &Id| world.player(id).is_some() && world.area(*area).is_some_and(|region| !region.awake);
    let Some(area) = world.area_of(id).filter(is_asleep) else { return };
    if let Some(region) = world.area_mut(area) {
        (region.awake, region.age) = (true, region.age.map(|_| 0));
    }
    for mob in mobs_in(world, area) {
        routines::start_wandering(world, mob);
        crate::mobs::stir(world, mob);
    }
}

fn mobs_in(world: &World, area: Id) -> Vec<Id> {
    let rooms = world.area(area).into_iter().flat_map(|region| &region.template().room);
    rooms
        .flat_map(|room| world.contents(Id::of_room(room.vnum)))
        .copied()
        .filter(|&id| world.mob(id).is_some())
        .collect()
}

/// The world never starts afresh, so without this a mob that wandered off would be missing from home for good.
fn send_strays_home(game: &mut Game, area: Id) {
    if game.world.area(area).is_none_or(|region| !region.players().is_empty()) {
        return;
    }
    for id in mobs_in(&game.world, area) {
        let is_free = game.world.character(id).is_some_and(|mob| mob.master.is_none());
        let is_elsewhere = |home: &Id| game.world.area_of(*home).is_some_and(|other| other != area);
        if let Some(home) = game.world.mob(id).and_then(|mob| mob.home).filter(|home| is_free && is_elsewhere(home)) {
            placing::relocate(game, id, home).ok();
        }
    }
}

impl Game {
    /// Runs an area's resets now.
    pub fn reset_area(&mut self, area: Id) {
        restock(self, area, self.settings.resets_wait);
    }

    /// As [`Self::reset_area`], but rooms and containers too, whoever is about.
    pub(crate) fn repopulate(&mut self, area: Id) {
        restock(self, area, false);
    }
}

fn restock(game: &mut Game, area: Id, spares_players: bool) {
    let news = format!("{} is restocked.", crate::naming::label(&game.world, area));
    crate::society::wiznet(game, runehold_world::PlayerFlag::WIZNET_RESETS, &news);
    let Some(region) = game.world.area(area) else { return };
    let (template, waits) = (Arc::clone(region.template()), spares_players && !region.players().is_empty());
    let mut pass = Pass { area, waits, mob: None, containers: Map::default() };
    for reset in &template.resets {
        pass.run(game, reset);
    }
    quality::refresh(&mut game.world, area);
}

/// One run through an area's resets. A step that names something missing does nothing; `check` has reported it.
struct Pass {
    area: Id,
    /// Rooms and containers are left as they are, for players are about.
    waits: bool,
    /// What the last `mob` step made.
    mob: Option<Id>,
    /// The latest instance of each item that a step made, or found in its place.
    containers: Map<Vnum, Id>,
}

impl Pass {
    fn run(&mut self, game: &mut Game, reset: &Reset) {
        match *reset {
            Reset::Mob { mob, room, limit, room_limit } => self.mob = make_mob(game, mob, room, limit, room_limit),
            Reset::Give { item, slot, limit } => drop(self.give(game, item, slot, limit)),
            Reset::Item { item, room } => drop(self.leave(game, item, room)),
            Reset::Put { item, container, count, limit } => drop(self.put(game, item, container, count, limit)),
            Reset::Door { room, direction, state } => {
                let id = Id::of_room(room);
                let differs = |room: &Room| room.door(room.as_dealt(direction)).is_some_and(|now| now != state);
                if game.world.room(id).is_some_and(differs)
                    && let Some(room) = game.world.room_mut(id)
                {
                    room.set_door(room.as_dealt(direction), state);
                }
            }
            Reset::Shuffle { room, directions } => shuffle(&mut game.world, Id::of_room(room), directions),
        }
    }

    fn make(&mut self, game: &mut Game, item: Vnum, holder: Id) -> Option<Id> {
        let id = game.spawn_item_for(item, holder, Some(self.area)).ok()?;
        self.containers.insert(item, id);
        Some(id)
    }

    fn give(&mut self, game: &mut Game, item: Vnum, slot: Option<Slot>, limit: Option<u32>) -> Option<()> {
        let mob = self.mob?;
        let is_stock = game.world.mob(mob)?.sheet.shop.is_some();
        (is_stock || may_make(&game.world, item, limit)).then_some(())?;
        let id = self.make(game, item, mob)?;
        if is_stock && !game.world.item(id)?.flags.has(ItemFlag::INVENTORY) {
            game.world.sheet_mut(id)?.flags.set(ItemFlag::INVENTORY, true);
        }
        let slot = slot.filter(|&slot| equipment::in_slot(&game.world, mob, slot).is_none())?;
        let way = game.world.ruleset().slot.get(&slot)?.way;
        let priming = Operation { way, on: true }.action(mob, id).with("slot", slot.as_str()).with("silent", true);
        perform(game, &Action { forced: true, ..priming }).ok().map(drop)
    }

    fn leave(&mut self, game: &mut Game, item: Vnum, room: Vnum) -> Option<()> {
        let room = game.world.find_room(room)?;
        if let Some(found) = copies(&game.world, room, Sort::Item, item).next() {
            self.containers.insert(item, found);
        } else if !self.waits {
            // What lies about for the taking is worth nothing to shops.
            let id = self.make(game, item, room)?;
            if game.world.item(id)?.cost != 0 {
                game.world.sheet_mut(id)?.cost = 0;
            }
        }
        Some(())
    }

    fn put(&mut self, game: &mut Game, item: Vnum, container: Vnum, count: u32, limit: Option<u32>) -> Option<()> {
        let world = &game.world;
        let lies_in_room = |id: &Id| world.location(*id).is_some_and(|holder| world.room(holder).is_some());
        let newest = || world.instances(Sort::Item, container).rev().find(lies_in_room);
        let holder = self.containers.get(&container).copied().or_else(newest)?;
        let is_new_mobs = self.mob.is_some_and(|mob| world.outward(holder).any(|outer| outer == mob));
        (is_new_mobs || !self.waits).then_some(())?;

        let inside: Vec<Id> = copies(world, holder, Sort::Item, item).collect();
        self.containers.extend(inside.first().map(|&found| (item, found)));
        if may_make(world, item, limit) {
            for _ in inside.len()..count.min(MOST_PUT) as usize {
                self.make(game, item, holder)?;
                if is_at_limit(&game.world, Sort::Item, item, limit) {
                    break;
                }
            }
        }
        let sheet = &game.world.item(holder)?.sheet;
        if sheet.lid != sheet.template().lid {
            game.world.sheet_mut(holder)?.lid = sheet.template().lid.clone();
        }
        Some(())
    }
}

/// So that a slip of a builder's finger cannot fill the memory.
const MOST_PUT: u32 = 10_000;

fn copies(world: &World, holder: Id, sort: Sort, vnum: Vnum) -> impl Iterator<Item = Id> {
    let is_copy = move |id: &Id| world.get(*id).is_some_and(|entity| entity.body().vnum() == Some((sort, vnum)));
    world.contents(holder).iter().rev().copied().filter(is_copy)
}

fn is_at_limit(world: &World, sort: Sort, vnum: Vnum, limit: Option<u32>) -> bool {
    limit.is_some_and(|limit| world.instances(sort, vnum).len() >= limit as usize)
}

/// An item at its limit still comes one time in five.
fn may_make(world: &World, item: Vnum, limit: Option<u32>) -> bool {
    !is_at_limit(world, Sort::Item, item, limit) || world.luck().one_in(5)
}

fn make_mob(game: &mut Game, mob: Vnum, vnum: Vnum, limit: Option<u32>, room_limit: u32) -> Option<Id> {
    let (world, room) = (&game.world, game.world.find_room(vnum)?);
    if is_at_limit(world, Sort::Mob, mob, limit) || copies(world, room, Sort::Mob, mob).count() >= room_limit as usize {
        return None;
    }
    let id = game.spawn_mob(mob, room).ok()?;
    if is_pet_stock(&game.world, vnum) && !stats::mob_is(&game.world, id, MobFlag::PET) {
        game.world.mob_mut(id)?.sheet.edit().traits.flags.set(MobFlag::PET, true);
    }
    Some(id)
}

fn is_pet_stock(world: &World, room: Vnum) -> bool {
    let before = world.room(Id::of_room(Vnum(room.0.saturating_sub(1))));
    before.is_some_and(|shop| shop.flags.has(RoomFlag::PET_SHOP))
        || world.ruleset().places.pet_stock.iter().any(|&[_, stock]| stock == room)
}

fn shuffle(world: &mut World, room: Id, count: u32) {
    let directions: Vec<Direction> = world.ruleset().direction.keys().copied().take(count as usize).collect();
    let mut dealt = directions.clone();
    for at in 0..dealt.len() {
        let other = world.luck().between(at as u64, dealt.len() as u64 - 1);
        dealt.swap(at, other as usize);
    }
    if let Some(room) = world.room_mut(room) {
        room.shuffle = directions.into_iter().zip(dealt).collect();
    }
}
