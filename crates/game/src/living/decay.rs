//! How things pass away: those whose time is up, gifts that nobody takes, and litter. The world never starts afresh,
//! so nothing else would ever clear its floors.

use crate::actions::money;
use crate::{Game, Scene, find};
use runehold_rules::{equipment, placing, stats};
use runehold_world::template::Reset;
use runehold_world::*;

/// Litter does not vanish before a player's eyes, but waits this long and tries again.
const REPRIEVE: Span = Span::seconds(3600);

pub fn is_pit(world: &World, id: Id) -> bool {
    world.item(id).is_some_and(|item| world.ruleset().life.pits.contains(&item.vnum))
}

/// An item whose own time is up. Only what a dead mob carried goes with it.
pub fn crumble(game: &mut Game, id: Id) {
    let world = &game.world;
    let Some((item, holder)) = world.item(id).zip(world.location(id)) else { return };
    let floats = equipment::in_slot(world, holder, Slot::FLOATING) == Some(id);
    let message = match item.r#type {
        ItemType::FOUNTAIN => "$p runs dry.",
        ItemType::NPC_CORPSE | ItemType::PC_CORPSE => "$p rots away to nothing.",
        ItemType::FOOD => "$p goes bad, and falls apart.",
        ItemType::POTION => "$p dries to a stain.",
        ItemType::PORTAL => "$p shrinks to a point, and is gone.",
        _ if item.wear.has(WearFlag::WEARFLOAT) && !world.contents(id).is_empty() => {
            "$p winks out, and lets fall all that it held."
        }
        _ if item.wear.has(WearFlag::WEARFLOAT) => "$p winks out.",
        _ => "$p crumbles away.",
    };
    let heir =
        if floats { world.location(holder) } else { Some(holder) }.filter(|_| item.r#type != ItemType::NPC_CORPSE);
    let scene = Scene::of(holder).item(id);
    if world.mob(holder).is_some_and(|mob| mob.sheet.shop.is_some()) {
        let salvage = item.cost.max(0) / 5;
        money::add(&mut game.world, holder, 0, salvage);
    } else if world.item(holder).is_none() {
        let is_public = floats || world.room(holder).is_some();
        scene.tell(game, message, if is_public { message } else { "" });
    }
    if let Some(heir) = heir {
        spill(game, id, heir);
    }
    placing::destroy(game, id).ok();
}

/// Moves all that is in an item to another place.
pub fn spill(game: &mut Game, id: Id, to: Id) {
    for inner in game.world.contents(id).to_vec() {
        if game.world.location(inner) == Some(id) {
            placing::relocate(game, inner, to).ok();
        }
    }
}

/// Starts the wait of an item that has come to a floor or a pit, and ends that of one that has left.
pub fn note_place(game: &mut Game, id: Id) {
    let (world, litter) = (&mut game.world, game.settings.litter);
    world.cancel(id, |event| *event == Event::Routine(Routine::LITTER));
    let Some(holder) = world.location(id) else { return };
    if is_pit(world, holder) {
        let [least, most] = world.ruleset().life.pit_keeps;
        world.ensure(id, Routine::LITTER, |world| Span(world.luck().between(least.0, most.0)));
        // Gifts are for using, not for selling.
        if let Some(sheet) = world.sheet_mut(id) {
            sheet.cost = 0;
        }
    } else if world.room(holder).is_some() && litter > Span(0) {
        world.ensure(id, Routine::LITTER, |_| litter);
    }
}

pub fn clear_litter(game: &mut Game, id: Id) {
    let world = &game.world;
    let Some(holder) = world.location(id) else { return };
    let is_owned = |&id: &Id| world.item(id).is_some_and(|it| it.r#type == ItemType::PC_CORPSE || !it.owner.is_empty());
    let is_watched = find::characters_in(world, holder).any(|who| world.player(who).is_some());
    if world.room(holder).is_some() && (game.settings.litter == Span(0) || belongs(world, id, holder)) {
        return;
    }
    if is_watched || world.tree(id).iter().any(is_owned) {
        return game.world.ensure(id, Routine::LITTER, |_| REPRIEVE);
    }
    placing::destroy(game, id).ok();
}

/// Whether an item is meant to be where it lies: in a home, as scenery, or as the one that a reset would put there.
fn belongs(world: &World, id: Id, place: Id) -> bool {
    let Some((item, room)) = world.item(id).zip(world.room(place)) else { return true };
    let is_reset = || {
        let step = Reset::Item { item: item.vnum, room: room.vnum };
        let is_twin = |other| other != id && world.item(other).is_some_and(|other| other.vnum == item.vnum);
        world.content().areas().iter().any(|area| area.resets.contains(&step))
            && !find::items_in(world, place).any(is_twin)
    };
    !room.owner.is_empty()
        || room.clan.is_some()
        || !item.wear.has(WearFlag::TAKE)
        || stats::item_is(world, id, ItemFlag::NOPURGE)
        || is_reset()
}
