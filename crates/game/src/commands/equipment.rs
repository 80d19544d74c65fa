//! Wearing, wielding and taking off. One item swaps out what is in its way; several are reported by outcome.

use super::{Command, NOT_HELD, command, needed};
use crate::actions::equipment::{check, wording};
use crate::words::{same, series};
use crate::{GONE, Game, Reply, Scene, find, listing, naming};
use runehold_rules::equipment::{self, Operation, Verdict};
use runehold_rules::{Action, Refusal};
use runehold_world::template::{Usage, Way};
use runehold_world::{Id, Map, World};

pub const COMMANDS: &[Command] = &[
    command(
        "wear",
        |game, who, words| put_on(game, who, words, Way::Wear),
        "wear <item>\nPuts something on or takes it in hand, in place of what was there. 'wear all', 'wear all.ring' and 'wear all armour' fill only what is free.",
    ),
    command(
        "wield",
        |game, who, words| put_on(game, who, words, Way::Wield),
        "wield <weapon>\nTakes up a weapon, in place of the one that you had.",
    ),
    command(
        "remove",
        |game, who, words| remove(game, who, words, &Way::BOTH),
        "remove <item>\nStops wearing or wielding something. 'remove all' strips you.",
    ),
    command(
        "unwield",
        |game, who, words| remove(game, who, words, &[Way::Wield]),
        "unwield <weapon>\nStops wielding something, and goes on wearing it if you do both.",
    ),
    command("equipment", equipment, "equipment\nLists what you wear and wield."),
];

/// How a player would prime an item, if it is made for priming at all.
pub fn natural_way(world: &World, id: Id) -> Option<Way> {
    way_for(world, id, Way::Wear)
}

fn way_for(world: &World, id: Id, wanted: Way) -> Option<Way> {
    let item = world.item(id)?;
    let way = match item.usage() {
        Usage::Wear => Way::Wear,
        Usage::Wield => Way::Wield,
        Usage::Both | Usage::Either => wanted,
    };
    let has_slot = equipment::slots(world, item, way).next().is_some();
    let is_made_for_it = item.usage.is_some() || item.hands.is_some() || item.size.is_some();
    (has_slot || is_made_for_it || !item.manner(way).on.is_empty()).then_some(way)
}

fn put_on(game: &mut Game, who: Id, words: &str, wanted: Way) -> Reply {
    let (world, words) = (&game.world, needed(words, "Which item?")?);
    let plan = |id| Some((id, Operation { way: way_for(world, id, wanted)?, on: true }));
    if find::is_plural(words) {
        let items = find::select(world, who, words, find::held(world, who)).into_iter().filter_map(plan);
        let items = items.filter(|(_, operation)| wanted == Way::Wear || operation.way == wanted).collect();
        return several(game, who, items, "You have nothing like that to put on.");
    }
    let id = find::one(world, who, words, find::held(world, who)).ok_or(NOT_HELD)?;
    let (_, operation) =
        plan(id).ok_or_else(|| Scene::of(who).item(id).refusal(world, "$p is not made to be worn or wielded."))?;
    swap_in(game, who, id, operation)
}

/// Primes an item, taking off what fills its slot once nobody objects. If it is refused after all, that goes back on.
pub fn swap_in(game: &mut Game, who: Id, id: Id, operation: Operation) -> Reply {
    let (world, action) = (&game.world, operation.action(who, id));
    let slots: Vec<_> =
        equipment::slots(world, world.item(id).ok_or(GONE)?, operation.way).map(|(slot, _)| slot).collect();
    let fillings: Option<Vec<_>> =
        slots.iter().map(|&slot| Some((slot, equipment::in_slot(world, who, slot)?))).collect();
    let mut stuck = None;
    for (slot, old) in fillings.unwrap_or_default() {
        let into_slot = action.clone().with("slot", runehold_world::Name::as_str(slot));
        let checked = check(&game.world, &into_slot, &[old]).and_then(|()| equipment::check_item(&game.world, &action));
        let checked = checked.and_then(|()| equipment::sound_out(game, &into_slot));
        checked.map_err(|refusal| explain(&game.world, who, id, operation, refusal))?;
        match operate(game, who, old, Operation { on: false, ..operation }) {
            Ok(()) => {
                return operate(game, who, id, operation).inspect_err(|_| drop(operate(game, who, old, operation)));
            }
            Err(refusal) => stuck = stuck.or(Some(refusal)),
        }
    }
    stuck.map_or_else(|| operate(game, who, id, operation), Err)
}

fn operate(game: &mut Game, who: Id, id: Id, operation: Operation) -> Reply {
    game.attempt(&operation.action(who, id))
        .map(drop)
        .map_err(|refusal| explain(&game.world, who, id, operation, refusal))
}

/// Unprimes an item in every way.
pub fn take_off(game: &mut Game, who: Id, id: Id) -> Reply {
    unprimings(&game.world, id, &Way::BOTH).into_iter().try_for_each(|(_, operation)| operate(game, who, id, operation))
}

fn unprimings(world: &World, id: Id, ways: &[Way]) -> Vec<(Id, Operation)> {
    let grips = world.item(id).into_iter().flat_map(|item| item.grips());
    grips.filter(|(way, _)| ways.contains(way)).map(|(way, _)| (id, Operation { way, on: false })).collect()
}

fn remove(game: &mut Game, who: Id, words: &str, ways: &[Way]) -> Reply {
    const NOT_USED: &str = "You are not using anything like that.";
    let (world, words) = (&game.world, needed(words, "Which item?")?);
    let used = find::primed(world, who).filter(|&id| !unprimings(world, id, ways).is_empty());
    let steps: Vec<_> =
        find::select(world, who, words, used).into_iter().flat_map(|id| unprimings(world, id, ways)).collect();
    if find::is_plural(words) || steps.is_empty() {
        return several(game, who, steps, NOT_USED);
    }
    steps.into_iter().try_for_each(|(id, operation)| operate(game, who, id, operation))
}

/// None unless the character holds an item that has this verb, and that the words name.
pub fn own_verb(game: &mut Game, who: Id, verb: &str, words: &str) -> Option<Reply> {
    let world = &game.world;
    let operation = |id: Id| {
        let item = world.item(id)?;
        let lists = Way::BOTH
            .into_iter()
            .flat_map(|way| [(way, true, &item.manner(way).on), (way, false, &item.manner(way).off)]);
        lists
            .into_iter()
            .find(|(.., verbs)| verbs.iter().any(|own| same(own, verb)))
            .map(|(way, on, _)| Operation { way, on })
    };
    let items = find::held(world, who).filter(|&id| operation(id).is_some());
    let id = *find::select(world, who, if words.is_empty() { "all" } else { words }, items).first()?;
    let operation = operation(id)?;
    let ready = crate::interpreter::require_position(world, who, runehold_world::Position::Resting);
    Some(ready.and_then(|()| {
        if operation.on { swap_in(game, who, id, operation) } else { operate(game, who, id, operation) }
    }))
}

/// How to report a verdict, with `$T` for the items.
fn sentence(verdict: Verdict, Operation { way, on }: Operation) -> &'static str {
    match (verdict, on, way) {
        (Verdict::Already, true, Way::Wear) => "You are already wearing $T.",
        (Verdict::Already, true, Way::Wield) => "You are already wielding $T.",
        (Verdict::Already, false, _) => "You are not using $T that way.",
        (Verdict::Conflict, ..) => "You cannot both wear and wield $T.",
        (Verdict::NoHands, ..) => "You have too few hands free for $T.",
        (Verdict::NoSlot, ..) => "You have no place free for $T.",
        (Verdict::TooSmall, ..) => "Too small for you: $T.",
        (Verdict::TooLarge, ..) => "Too large for you: $T.",
        (_, true, Way::Wear) => "You cannot wear $T.",
        (_, true, Way::Wield) => "You cannot wield $T.",
        (_, false, _) => "You cannot remove $T.",
    }
}

fn explain(world: &World, who: Id, id: Id, operation: Operation, refusal: Refusal) -> Refusal {
    if !refusal.message.is_empty() {
        return refusal;
    }
    Scene::of(who).word(naming::name(world, id)).refusal(world, sentence(refusal.verdict, operation))
}

fn several(game: &mut Game, who: Id, steps: Vec<(Id, Operation)>, none: &str) -> Reply {
    crate::actions::require(!steps.is_empty(), none)?;
    let (mut groups, mut reasons) = (Map::<(u8, String), Vec<String>>::default(), Vec::new());
    for (id, operation) in steps {
        let name = format!("{}{{x", naming::name(&game.world, id));
        let action: Action = operation.action(who, id).with("listed", true);
        let (verdict, template) = match game.attempt(&action) {
            Ok(_) => (Verdict::Ok, done(&game.world, id, operation)),
            Err(refusal) if refusal.message.is_empty() => {
                (refusal.verdict, sentence(refusal.verdict, operation).into())
            }
            Err(refusal) => {
                reasons.push(refusal);
                continue;
            }
        };
        groups.entry((verdict as u8, template)).or_default().push(name);
    }
    groups.sort_by_key(|(verdict, _), _| *verdict);
    for ((_, template), names) in groups {
        Scene::of(who).word(&series(&names)).tell_actor(game, &template);
    }
    reasons.iter().for_each(|reason| game.refuse(who, reason));
    Ok(())
}

fn done(world: &World, id: Id, operation: Operation) -> String {
    match wording(world, id, operation) {
        (verb, _) if verb == "hold" || verb == "set" || verb.is_empty() => "You take up $T.".into(),
        (verb, _) => format!("You {verb} $T."),
    }
}

fn equipment(game: &mut Game, who: Id, _: &str) -> Reply {
    game.reply(who, "You are using:");
    game.reply_table(who, listing::equipment_table(&game.world, who, who), "     Nothing.");
    Ok(())
}
