//! What the dead leave, and who may take it.

use super::same_group;
use crate::{Game, Scene, find, naming, sight::Sight, words};
use runehold_rules::{Action, equipment, placing, stats};
use runehold_world::template::Money;
use runehold_world::*;

/// Whether a character may take a corpse or another owned thing, or what is in it. It stays its owner's while they
/// are away.
pub fn may_loot(world: &World, who: Id, id: Id) -> bool {
    let Some(name) = world.item(id).map(|item| &item.owner).filter(|name| !name.is_empty()) else { return true };
    let Some(owner) = world.account_named(name).map(|account| account.character) else { return true };
    world.player(who).is_some_and(|player| words::same(&player.name, name))
        || stats::is_staff(world, who)
        || stats::player_is(world, owner, PlayerFlag::CAN_LOOT)
        || (world.exists(owner) && same_group(world, who, owner))
}

fn decay_in(game: &mut Game, item: Id, least_ticks: u64, most_ticks: u64) {
    game.set_decay(item, Span::TICK.times(game.world.luck().between(least_ticks, most_ticks)));
}

/// A mob leaves all its coins. A clan's member leaves half, in a corpse that anyone may loot.
pub(super) fn leave(game: &mut Game, who: Id) -> Option<Id> {
    let world = &game.world;
    let (character, room, made) = (world.character(who)?, world.location(who)?, &world.ruleset().made);
    let (template, (least, most), percent) = match character.player() {
        Some(player) if player.clan.is_some() => (made.player_corpse.clone(), (25, 40), 50),
        Some(player) => (ItemTemplate { owner: player.name.clone(), ..made.player_corpse.clone() }, (25, 40), 0),
        None => (made.mob_corpse.clone(), (3, 6), 100),
    };
    let (name, level) = (naming::name(world, who).to_owned(), character.level());
    let corpse = game.make(ItemTemplate { level, ..template }, &name, room);
    decay_in(game, corpse, least, most);
    if let Some(player) = game.world.player_mut(who) {
        player.flags.set(PlayerFlag::CAN_LOOT, false);
    }
    let purse = game.world.vitals_mut(who)?;
    let [gold, silver] = [purse.gold, purse.silver].map(|coins| (i128::from(coins) * percent / 100) as i64);
    (purse.gold, purse.silver) = (purse.gold - gold, purse.silver - silver);
    if gold.max(silver) > 0 {
        game.make_coins(Money { gold, silver }, corpse);
    }
    for item in game.world.contents(who).to_vec() {
        if game.world.location(item) == Some(who) {
            bequeath(game, who, item, if game.world.exists(corpse) { corpse } else { room });
        }
    }
    Some(corpse)
}

fn bequeath(game: &mut Game, who: Id, id: Id, corpse: Id) {
    let Some(item) = game.world.item(id) else { return };
    let (kind, rots, is_hidden) = (item.r#type, item.flags.has(ItemFlag::ROTDEATH), item.flags.has(ItemFlag::VISDEATH));
    if item.flags.has(ItemFlag::INVENTORY) {
        return drop(placing::destroy(game, id));
    }
    let floor = game.world.location(who).filter(|_| equipment::in_slot(&game.world, who, Slot::FLOATING) == Some(id));
    if (rots || is_hidden)
        && let Some(sheet) = game.world.sheet_mut(id)
    {
        sheet.flags.set(ItemFlag::ROTDEATH, false);
        sheet.flags.set(ItemFlag::VISDEATH, false);
    }
    let scene = Scene::of(who).item(id);
    match (floor, kind) {
        (Some(floor), _) if rots => {
            scene.tell_others(game, "$p winks out, and lets fall all that it bore.");
            for inner in game.world.contents(id).to_vec() {
                placing::relocate(game, inner, floor).ok();
            }
            return drop(placing::destroy(game, id));
        }
        (Some(_), _) => scene.tell_others(game, "$p sinks to the ground."),
        _ if rots => decay_in(game, id, 5, 10),
        (_, ItemType::POTION) => decay_in(game, id, 500, 1000),
        (_, ItemType::SCROLL) => decay_in(game, id, 1000, 2500),
        _ => {}
    }
    placing::relocate(game, id, floor.unwrap_or(corpse)).ok();
}

/// It is food only if it comes from something edible, or poisonous.
pub(super) fn leave_part(game: &mut Game, who: Id, mut part: ItemTemplate, room: Id) {
    let is = |form| stats::innate(&game.world, who, |traits| &traits.form, form);
    match &mut part.food {
        Some(food) if is(Form::POISON) => food.poisoned = true,
        Some(_) if !is(Form::EDIBLE) => (part.r#type, part.food) = (ItemType::TRASH, None),
        _ => {}
    }
    let name = naming::name(&game.world, who).to_owned();
    let part = game.make(part, &name, room);
    decay_in(game, part, 4, 7);
}

/// Autoloot, autogold and autosac. A corpse is not sacrificed with goods in it that the killer wanted.
pub(super) fn plunder(game: &mut Game, who: Id, corpse: Id) {
    let world = &game.world;
    let [loots, takes_coins, sacrifices] = [PlayerFlag::AUTOLOOT, PlayerFlag::AUTOGOLD, PlayerFlag::AUTOSAC]
        .map(|flag| stats::player_is(world, who, flag));
    if !(loots || takes_coins || sacrifices) || world.location(corpse) != world.location(who) {
        return;
    }
    let sight = Sight::of(world, who);
    if !sight.sees(corpse) {
        return;
    }
    let is_wanted = |id: Id| loots || (takes_coins && world.item(id).is_some_and(|item| item.money.is_some()));
    let wanted: Vec<Id> = find::items_in(world, corpse).filter(|&id| is_wanted(id) && sight.sees(id)).collect();
    for item in wanted {
        if game.world.location(item) == Some(corpse) {
            attempt_aloud(game, who, &Action::new(ActionClass::GET, who, item));
        }
    }
    if sacrifices && game.world.exists(corpse) && (!loots || game.world.contents(corpse).is_empty()) {
        attempt_aloud(game, who, &Action::new(ActionClass::SACRIFICE, who, corpse));
    }
}

fn attempt_aloud(game: &mut Game, who: Id, action: &Action) {
    if let Err(refusal) = game.attempt(action) {
        game.refuse(who, &refusal);
    }
}
