//! Getting about: doors, portals, postures and recall. Walking needs no command of its own, as each direction is one.

use super::{Command, NOBODY_HERE, NOT_HERE, command, needed};
use crate::actions::doors::Opening;
use crate::actions::{movement, portals, require};
use crate::{GONE, Game, Reply, Scene, combat, find, words};
use runehold_rules::{Action, stats};
use runehold_world::{ActionClass, Id, MobFlag, Position, World};

pub const COMMANDS: &[Command] = &[
    command(
        "open",
        |game, who, words| work(game, who, words, ActionClass::OPEN),
        "open <door, direction or container>\nOpens it.",
    ),
    command(
        "close",
        |game, who, words| work(game, who, words, ActionClass::CLOSE),
        "close <door, direction or container>\nCloses it.",
    ),
    command(
        "lock",
        |game, who, words| work(game, who, words, ActionClass::LOCK),
        "lock <door, direction or container>\nLocks it, if it is closed and you carry its key.",
    ),
    command(
        "unlock",
        |game, who, words| work(game, who, words, ActionClass::UNLOCK),
        "unlock <door, direction or container>\nUnlocks it, if you carry its key.",
    ),
    command(
        "pick",
        |game, who, words| work(game, who, words, ActionClass::PICK),
        "pick <door, direction or container>\nTries to unlock it without its key.",
    ),
    command("enter", enter, "enter <portal>\nTakes you through it, and your followers too."),
    command(
        "stand",
        |game, who, words| assume(game, who, words, Position::Standing),
        "stand [[at|on|in] <furniture>]\nGets you on your feet.",
    ),
    command(
        "sit",
        |game, who, words| assume(game, who, words, Position::Sitting),
        "sit [[at|on|in] <furniture>]\nSits you down.",
    ),
    command(
        "rest",
        |game, who, words| assume(game, who, words, Position::Resting),
        "rest [[at|on|in] <furniture>]\nYou recover faster while you rest, and faster still on some furniture.",
    ),
    command(
        "sleep",
        |game, who, words| assume(game, who, words, Position::Sleeping),
        "sleep [[at|on|in] <furniture>]\nYou recover fastest asleep, but notice nothing.",
    ),
    command("wake", wake, "wake [someone]\nWakes you, or a sleeper beside you."),
    command(
        "recall",
        recall,
        "recall\nTakes you back to safety for half of your moves. Curses and some places prevent it. In a fight it may fail, and costs experience.",
    ),
];

fn work(game: &mut Game, who: Id, words: &str, class: ActionClass) -> Reply {
    let opening = opening(&game.world, who, needed(words, "Which door or container?")?).ok_or(NOT_HERE)?;
    game.attempt(&opening.action(&game.world, class, who)).map(drop)
}

/// A direction with a door beats an item whose name begins the same, and anything that opens beats what does not.
fn opening(world: &World, who: Id, phrase: &str) -> Option<Opening> {
    let here = world.location(who)?;
    let by_direction = find::direction(world, phrase).map(|direction| Opening::Exit(here, direction));
    let mut exits = world.room(here)?.exits().filter(|(_, exit)| exit.door.is_some());
    let by_keyword = exits.find(|(_, exit)| {
        words::names(
            words::bare(&exit.keywords).chain(["door"].into_iter().filter(|_| exit.keywords.is_empty())),
            phrase,
        )
    });
    let by_keyword = by_keyword.map(|(direction, _)| Opening::Exit(here, direction));
    let candidates =
        [by_direction, find::item_near(world, who, phrase).map(Opening::Item), by_keyword].into_iter().flatten();
    candidates.clone().find(|opening| opening.door(world).is_some()).or(candidates.clone().next())
}

fn enter(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, words) = (&game.world, needed(words, "Enter what?")?);
    let portal = find::one(world, who, words, find::on_floor(world, who)).ok_or(NOT_HERE)?;
    portals::enter(game, who, portal)
}

fn assume(game: &mut Game, who: Id, words: &str, position: Position) -> Reply {
    let (world, (first, rest)) = (&game.world, words::first_word(words));
    let link = ["at", "on", "in", "up", "down"].into_iter().find(|link| words::same(link, first));
    let furniture = match if link.is_some() { rest } else { words } {
        "" => None,
        phrase => Some(find::one(world, who, phrase, find::on_floor(world, who)).ok_or(NOT_HERE)?),
    };
    let action = Action::new(ActionClass::POSTURE, who, who).with("position", position.word());
    game.attempt(&action.with("furniture", furniture).with("preposition", link)).map(drop)
}

fn wake(game: &mut Game, who: Id, words: &str) -> Reply {
    if words.is_empty() {
        return assume(game, who, "", Position::Standing);
    }
    crate::interpreter::require_position(&game.world, who, Position::Resting)?;
    let sleeper = find::character_near(&game.world, who, words).ok_or(NOBODY_HERE)?;
    let scene = Scene::of(who).target(sleeper);
    if game.world.vitals(sleeper).ok_or(GONE)?.position != Position::Sleeping {
        return Err(scene.refusal(&game.world, "$N is not asleep."));
    }
    let rousing = Action::new(ActionClass::POSTURE, who, sleeper).with("position", Position::Standing.word());
    game.attempt(&rousing).map_err(|_| scene.refusal(&game.world, "$N will not wake."))?;
    scene.tell_target(game, "It was $n who woke you.");
    Ok(())
}

fn recall(game: &mut Game, who: Id, _: &str) -> Reply {
    let world = &game.world;
    let (here, home) = (world.location(who).ok_or(GONE)?, world.place_or_first(world.ruleset().places.recall));
    require(world.player(who).is_some() || stats::mob_is(world, who, MobFlag::PET), super::PLAYERS_ONLY)?;
    require(here != home, "You are there already.")?;
    require(!movement::is_held(world, who), movement::HELD)?;
    let pet = world.player(who).and_then(|player| player.pet).filter(|&pet| world.location(pet) == Some(here));
    combat::recall_from_fight(game, who)?;
    movement::jump(game, who, home, "$n disappears.", "$n appears out of the air.")?;
    if let Some(vitals) = game.world.vitals_mut(who) {
        vitals.moves /= 2;
    }
    game.start_recovery(who);
    if let Some(pet) = pet {
        recall(game, pet, "").ok();
    }
    Ok(())
}
