//! What `classic` adds to the kernel's rule for equipment, and how priming is told.

use super::actor;
use crate::{GONE, Game, Reply, Scene};
use runehold_rules::equipment::{self, Operation};
use runehold_rules::{Action, Outcome, Rule, carrying, stats};
use runehold_world::template::Way;
use runehold_world::{Bonus, Id, ItemFlag, World};

pub const RULE: Rule<Game> = Rule {
    propose: |game, action, _| check(&game.world, action, &[]),
    answer: |game, action, _| equipment::check_item(&game.world, action),
    apply,
    ..Rule::NOTHING
};

/// The character's part, supposing that `leaving` had come off.
pub fn check(world: &World, action: &Action, leaving: &[Id]) -> Reply {
    equipment::check_bearer(world, action)?;
    if let Some(Operation { way, on: true }) = Operation::of(action.class) {
        check_worthiness(world, actor(world, action)?.0, action.target, way)?;
    }
    equipment::check_room(world, action, leaving)
}

fn check_worthiness(world: &World, who: Id, id: Id, way: Way) -> Reply {
    let (character, item) = world.character(who).zip(world.item(id)).ok_or(GONE)?;
    let shunned = match character.alignment() {
        350.. => ItemFlag::ANTIGOOD,
        ..=-350 => ItemFlag::ANTIEVIL,
        _ => ItemFlag::ANTINEUTRAL,
    };
    let is_too_heavy = || carrying::item_weight(world, id) > i64::from(stats::bonus(world, who, Bonus::WIELD)) * 10;
    let template = if character.level() < item.level {
        &format!("$p is beyond you until level {}.", item.level)
    } else if stats::item_is(world, id, shunned) {
        "$p stings your hand, and will have none of you."
    } else if way == Way::Wield && character.player().is_some() && is_too_heavy() {
        "You have not the strength to wield $p."
    } else {
        return Ok(());
    };
    Err(Scene::of(who).item(id).refusal(world, template))
}

/// The verb for an operation, and the words that follow the item's name. For priming, call it once that is done.
pub fn wording(world: &World, id: Id, Operation { way, on }: Operation) -> (String, String) {
    let Some(item) = world.item(id) else { return Default::default() };
    let own = if on { &item.manner(way).on } else { &item.manner(way).off };
    let slot = item
        .grip(way)
        .and_then(|grip| world.ruleset().slot.get(&grip.slot?))
        .filter(|slot| on && !slot.verb.is_empty());
    match (own.first(), slot, on, way) {
        (Some(verb), ..) => (verb.clone(), String::new()),
        (_, Some(slot), ..) => (slot.verb.clone(), format!(" {}", slot.place).trim_end().to_owned()),
        (_, _, true, Way::Wear) => ("wear".into(), String::new()),
        (_, _, true, Way::Wield) => ("wield".into(), String::new()),
        (_, _, false, Way::Wear) => ("remove".into(), String::new()),
        (_, _, false, Way::Wield) => ("lower".into(), String::new()),
    }
}

fn third_person(verb: &str) -> String {
    match verb.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "sh", "ch", "x", "z", "o"].iter().any(|ending| verb.ends_with(ending)) => format!("{verb}es"),
        _ => format!("{verb}s"),
    }
}

/// With the detail `listed`, the character is told later, with the rest of the items.
fn apply(game: &mut Game, action: &Action, _: &Outcome) {
    equipment::apply(game, action);
    let Some((who, operation)) = action.origin.zip(Operation::of(action.class)) else { return };
    if action.detail("silent").is_true() || !game.world.exists(action.target) {
        return;
    }
    let ((verb, place), scene) = (wording(&game.world, action.target, operation), Scene::of(who).item(action.target));
    if !action.detail("listed").is_true() {
        scene.tell_actor(game, &format!("You {verb} $p{place}."));
    }
    scene.tell_others(game, &format!("$n {} $p{place}.", third_person(&verb)));
}
