//! What acid, cold, fire, lightning and poison do besides their damage: to the one struck, and to things.

use super::{Affliction, afflict, alteration, lasting, poison, saves};
use crate::{Game, Scene, combat, find};
use runehold_rules::{placing, stats};
use runehold_world::*;

/// What each element does to each type of item, and what that adds to the percent chance.
const RUIN: &[(Harm, &[ItemType], i32, &str)] = &[
    (Harm::ACID, &[ItemType::CONTAINER, ItemType::PC_CORPSE, ItemType::NPC_CORPSE], 0, "Acid eats $p away to nothing."),
    (Harm::ACID, &[ItemType::ARMOR], 0, "Acid scars $p."),
    (Harm::ACID, &[ItemType::CLOTHING], 0, "$p falls into smoking rags."),
    (Harm::ACID, &[ItemType::STAFF, ItemType::WAND], -10, "Acid bites $p in two."),
    (Harm::ACID, &[ItemType::SCROLL], 10, "$p runs into pulp."),
    (Harm::COLD, &[ItemType::POTION], 25, "Ice bursts $p."),
    (Harm::COLD, &[ItemType::DRINK], 5, "Ice bursts $p."),
    (Harm::FIRE, &[ItemType::CONTAINER, ItemType::WAND], 0, "$p goes up in flames."),
    (Harm::FIRE, &[ItemType::FOOD, ItemType::PILL], 0, "$p is burnt to a cinder."),
    (Harm::FIRE, &[ItemType::POTION], 25, "$p hisses away in steam."),
    (Harm::FIRE, &[ItemType::SCROLL], 50, "$p curls into ash."),
    (Harm::FIRE, &[ItemType::STAFF], 10, "$p goes up in flames."),
    (Harm::LIGHTNING, &[ItemType::WAND, ItemType::STAFF], 10, "The charge splits $p from end to end."),
    (Harm::LIGHTNING, &[ItemType::JEWELRY], -10, "$p runs like wax."),
    (Harm::POISON, &[ItemType::FOOD, ItemType::DRINK], 0, ""),
];

/// Lets an element work on a character and all that it holds, on the floor of a room, or on one item.
pub fn elemental(game: &mut Game, harm: Harm, level: i32, damage: i32, target: Id) {
    if game.world.item(target).is_some() {
        return scathe(game, harm, level, damage, target);
    }
    if game.world.character(target).is_some() {
        afflict_body(game, harm, level, damage, target);
    }
    for item in find::items_in(&game.world, target).collect::<Vec<_>>() {
        scathe(game, harm, level, damage, item);
    }
}

fn afflict_body(game: &mut Game, harm: Harm, level: i32, damage: i32, victim: Id) {
    let (force, scene) = (level / 4 + damage / 20, Scene::of(victim));
    let succumbs = |game: &mut Game| !saves(game, force, victim, harm);
    match harm {
        Harm::COLD if succumbs(game) => {
            scene.tell(game, "The cold numbs your arms.", "Frost whitens $n's skin.");
            let modifiers = vec![Modifier::Stat(Stat::STR, -1)];
            afflict(game, victim, Affliction { name: EffectName::CHILL_TOUCH, level, ticks: Some(6), modifiers });
        }
        Harm::FIRE if !stats::has(&game.world, victim, Affect::BLIND) && succumbs(game) => {
            scene.tell(game, "Smoke fills your eyes, and blinds you.", "$n gropes about in the smoke.");
            let ticks = Some(game.world.luck().between(0, level / 10));
            let modifiers = vec![Modifier::Stat(Stat::HITROLL, -4), Modifier::Flag(Affect::BLIND)];
            afflict(game, victim, Affliction { name: EffectName::FIRE_BREATH, level, ticks, modifiers });
        }
        Harm::POISON if succumbs(game) => {
            scene.tell(game, "The poison gets into your blood.", "$n turns grey and sways.");
            poison(game, victim, level, level / 2, 1);
        }
        Harm::LIGHTNING if succumbs(game) => {
            scene.tell_actor(game, "The shock locks your limbs.");
            combat::daze(game, victim, Span(250).times(force.max(12) as u64));
        }
        _ => {}
    }
}

/// The words for an item's ruin, if this is its end.
fn fate(world: &World, harm: Harm, level: i32, damage: i32, id: Id) -> Option<&'static str> {
    let (item, is) = (world.item(id)?, |flag| stats::item_is(world, id, flag));
    let &(_, _, frailty, words) = RUIN.iter().find(|(by, types, ..)| *by == harm && types.contains(&item.r#type))?;
    let is_sealed = || item.drink.as_ref().is_some_and(|drink| drink.amount == drink.capacity);
    let is_proof = if harm == Harm::POISON { is(ItemFlag::BLESS) || is_sealed() } else { is(ItemFlag::NOPURGE) };
    if is_proof || is(ItemFlag::BURNPROOF) || world.luck().one_in(5) {
        return None;
    }
    let taper = |chance: i32, knee: i32| if chance > knee { (chance - knee) / 2 + knee } else { chance };
    let force = [25, 50].into_iter().fold(level / 4 + damage / 10, taper) + frailty;
    let chance = i64::from(force) - i64::from(item.level) * 2 - if is(ItemFlag::BLESS) { 5 } else { 0 };
    saves::comes_up(world.luck(), chance.clamp(5, 95)).then_some(words)
}

fn scathe(game: &mut Game, harm: Harm, level: i32, damage: i32, id: Id) {
    let Some((words, room)) = fate(&game.world, harm, level, damage, id).zip(game.world.room_of(id)) else { return };
    Scene::of(room).item(id).tell_others(game, words);
    if harm == Harm::POISON {
        return alteration::taint(&mut game.world, id);
    }
    if game.world.item(id).is_some_and(|item| item.r#type == ItemType::ARMOR) {
        if let Some(sheet) = game.world.sheet_mut(id) {
            lasting::combine(&mut sheet.modifiers, Modifier::Stat(Stat::AC, 1));
        }
        return;
    }
    for inner in game.world.contents(id).to_vec() {
        if placing::relocate(game, inner, room).is_ok() {
            scathe(game, harm, level / 2, damage / 2, inner);
        }
    }
    placing::destroy(game, id).ok();
}
