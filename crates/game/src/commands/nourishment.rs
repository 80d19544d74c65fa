//! Food and drink.

use super::{Command, NOT_HELD, NOT_HERE, command, needed};
use crate::actions::nourishment::is_fountain;
use crate::words::{same, two_phrases};
use crate::{GONE, Game, Reply, Scene, find};
use runehold_rules::{Action, equipment};
use runehold_world::{ActionClass, Id, Slot, World};

pub const COMMANDS: &[Command] = &[
    command("eat", eat, "eat <food or pill>\nEats it. The hungry recover half as fast."),
    command(
        "drink",
        drink,
        "drink [vessel]\nDrinks from it, or from a fountain here. The thirsty recover half as fast.",
    ),
    command("fill", fill, "fill <vessel> [[from] <fountain>]\nFills it at a fountain."),
    command(
        "pour",
        pour,
        "pour <vessel> out\npour <vessel> [into] <vessel or someone>\nEmpties it onto the ground, into another, or into the one that someone is holding.",
    ),
];

fn held(world: &World, who: Id, phrase: &str) -> Reply<Id> {
    Ok(find::one(world, who, phrase, find::held(world, who)).ok_or(NOT_HELD)?)
}

fn fountain(world: &World, who: Id) -> Option<Id> {
    find::on_floor(world, who).find(|&id| is_fountain(world, id))
}

fn eat(game: &mut Game, who: Id, words: &str) -> Reply {
    let food = held(&game.world, who, needed(words, "Eat what?")?)?;
    game.attempt(&Action::new(ActionClass::EAT, who, food)).map(drop)
}

fn drink(game: &mut Game, who: Id, words: &str) -> Reply {
    let source = match words.strip_prefix("from ").unwrap_or(words) {
        "" => fountain(&game.world, who).ok_or("Drink what?")?,
        phrase => find::item_near(&game.world, who, phrase).ok_or(NOT_HERE)?,
    };
    game.attempt(&Action::new(ActionClass::DRINK, who, source)).map(drop)
}

fn fill(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (what, from)) = (&game.world, two_phrases(needed(words, "Fill what?")?, &["from", "at"]));
    let named = find::one(world, who, from, find::on_floor(world, who).filter(|&id| is_fountain(world, id)));
    let vessel = held(world, who, if named.is_some() { what } else { words })?;
    let source = named.or_else(|| fountain(world, who)).ok_or("There is nothing here to fill it from.")?;
    game.attempt(&Action::new(ActionClass::FILL, who, vessel).with("item", source)).map(drop)
}

fn pour(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (what, into)) = (&game.world, two_phrases(words, &["in", "into", "for"]));
    let (what, into) = if same("out", what) { (into, what) } else { (what, needed(into, "Pour what into what?")?) };
    let source = held(world, who, what)?;
    let target = if same("out", into) {
        world.location(who).ok_or(GONE)?
    } else if let Some(vessel) = find::item_near(world, who, into) {
        vessel
    } else {
        let guest = find::character_near(world, who, into).ok_or(NOT_HERE)?;
        let empty_handed = || Scene::of(who).target(guest).refusal(world, "$N is holding nothing to pour into.");
        equipment::in_slot(world, guest, Slot::HOLD).ok_or_else(empty_handed)?
    };
    game.attempt(&Action::new(ActionClass::POUR, who, target).with("item", source)).map(drop)
}
