//! Starting and ending fights.

use super::{are_together, law, master, may_attack, parties, position, rounds, set_position, update_position};
use crate::living::{company, stealth};
use crate::{Game, Reply, Scene, find};
use runehold_rules::{Action, Outcome, Rule, stats};
use runehold_world::*;

pub const ATTACK: Rule<Game> = Rule { answer: check, apply: begin, ..Rule::NOTHING };

/// Whom a character is fighting.
pub fn opponent(world: &World, who: Id) -> Option<Id> {
    world.vitals(who)?.opponent.filter(|&other| world.location(other) == world.location(who))
}

pub fn is_fighting(world: &World, who: Id) -> bool {
    opponent(world, who).is_some()
}

/// Sets on someone, with a turn's worth of blows at once.
pub fn attack(game: &mut Game, who: Id, victim: Id) -> Reply {
    engage(game, who, victim)?;
    super::rounds::volley(game, who, victim, None);
    Ok(())
}

/// Starts a fight without a blow, unless the two are in one already.
pub fn engage(game: &mut Game, who: Id, victim: Id) -> Reply {
    let world = &game.world;
    let (own, theirs) = (opponent(world, who), opponent(world, victim));
    let is_answered = theirs.is_some() || position(world, victim) <= Position::Stunned;
    if (own == Some(victim) && is_answered) || (theirs == Some(who) && own.is_some()) {
        return may_attack(world, who, victim);
    }
    game.attempt(&Action::new(ActionClass::ATTACK, who, victim)).map(drop)
}

fn check(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (who, victim) = parties(&game.world, action)?;
    crate::actions::require(who != victim, "You cannot pick a fight with yourself.")?;
    may_attack(&game.world, who, victim)
}

/// The victim is left as it lies, for the first blow to find it so.
fn begin(game: &mut Game, action: &Action, _: &Outcome) {
    let Ok((who, victim)) = parties(&game.world, action) else { return };
    law::judge(game, who, victim);
    if master(&game.world, victim) == Some(who) {
        company::unfollow(game, victim);
    }
    for (fighter, other) in [(who, victim), (victim, who)] {
        let world = &mut game.world;
        if are_together(world, who, victim)
            && position(world, fighter) > Position::Stunned
            && !is_fighting(world, fighter)
        {
            face(world, fighter, other);
        }
    }
    rouse(game, who);
}

/// Gives a character an opponent, and a turn in each round.
pub(super) fn face(world: &mut World, who: Id, other: Id) {
    let Some(vitals) = world.vitals_mut(who) else { return };
    (vitals.opponent, vitals.furniture) = (Some(other), None);
    if vitals.position == Position::Standing {
        vitals.position = Position::Fighting;
    }
    await_turn(world, who);
}

/// All in a room keep one beat, and take their turns in the order in which they joined. Rooms are out of step with
/// one another, which spreads the work.
fn await_turn(world: &mut World, who: Id) {
    world.ensure(who, Routine::ROUND, |world| {
        let (round, room) = (rounds(world, 1.0).0, world.location(who).map_or(0, |room| room.0));
        Span(round - (world.now().0 + room * 250) % round)
    });
}

pub(super) fn is_round(event: &Event) -> bool {
    *event == Event::Routine(Routine::ROUND)
}

/// Brings a fighter to its feet, out of any sleep.
pub(super) fn rouse(game: &mut Game, who: Id) {
    let was = position(&game.world, who);
    if was > Position::Stunned && is_fighting(&game.world, who) {
        set_position(&mut game.world, who, Position::Fighting);
        if was == Position::Sleeping {
            stealth::shed(game, who, Affect::SLEEP);
        }
    }
}

/// Nobody strikes and stays invisible, unless by what they wear.
pub(super) fn unveil(game: &mut Game, who: Id) {
    if stats::has(&game.world, who, Affect::INVISIBLE) {
        stealth::shed(game, who, Affect::INVISIBLE);
        if !stats::has(&game.world, who, Affect::INVISIBLE) {
            Scene::of(who).tell_others(game, "$n takes shape out of thin air.");
        }
    }
}

/// Ends a character's own fight, and that of everyone who is fighting it.
pub fn stop_fighting(game: &mut Game, who: Id) {
    let world = &mut game.world;
    let Some(room) = world.character(who).and(world.location(who)) else { return };
    let is_against = |&other: &Id| world.vitals(other).is_some_and(|vitals| vitals.opponent == Some(who));
    let against: Vec<Id> = find::characters_in(world, room).filter(is_against).collect();
    for fighter in against.into_iter().chain([who]) {
        withdraw(world, fighter);
    }
}

/// Ends a character's own fight, though others may fight on against it.
pub fn withdraw(world: &mut World, who: Id) {
    if world.vitals(who).is_none_or(|vitals| vitals.opponent.is_none() && vitals.position != Position::Fighting) {
        return;
    }
    let usual = world.mob(who).map(|mob| mob.sheet.positions()[1]);
    world.cancel(who, is_round);
    let Some(vitals) = world.vitals_mut(who) else { return };
    vitals.opponent = None;
    if vitals.position > Position::Sleeping {
        vitals.position = usual.unwrap_or(Position::Standing).max(Position::Sleeping);
    }
    update_position(world, who);
}
