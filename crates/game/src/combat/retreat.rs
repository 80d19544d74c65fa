//! Ways out of a fight: fleeing, surrendering and recalling.

use super::prowess::{daze_left, wait_left};
use super::*;
use crate::Game;
use crate::actions::{movement, require};
use crate::scene::is_awake;
use runehold_rules::{Outcome, Rule};
use runehold_world::*;

pub const FLEE: Rule<Game> = Rule { propose: check, apply: run, ..Rule::NOTHING };
pub const SURRENDER: Rule<Game> = Rule { propose: check, apply: yield_up, conclude: spurn, ..Rule::NOTHING };

pub fn flee(game: &mut Game, who: Id) -> Reply {
    let from = opponent(&game.world, who).ok_or(NOT_FIGHTING)?;
    game.attempt(&Action::new(ActionClass::FLEE, who, from)).map(drop)
}

pub fn surrender(game: &mut Game, who: Id) -> Reply {
    let to = opponent(&game.world, who).ok_or(NOT_FIGHTING)?;
    game.attempt(&Action::new(ActionClass::SURRENDER, who, to)).map(drop)
}

fn check(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (who, other) = parties(&game.world, action)?;
    require(opponent(&game.world, who) == Some(other) && is_awake(&game.world, who), NOT_FIGHTING)
}

/// One chance in as many quarter seconds as are left, and one more.
fn shakes_off(world: &World, left: Span) -> bool {
    world.luck().between(0, left.0 / 250) == 0
}

/// A direction at random, if there is a way out there.
fn bolt_hole(world: &World, who: Id) -> Option<Direction> {
    let (directions, here) = (&world.ruleset().direction, world.room(world.location(who)?)?);
    let (&direction, _) = directions.get_index(world.luck().between(1, directions.len() as u64) as usize - 1)?;
    let there = world.room(world.find_room(here.exit(direction)?.to?)?)?;
    let is_barred = here.is_shut(direction) || (world.mob(who).is_some() && there.flags.has(RoomFlag::NO_MOB));
    (!is_barred && shakes_off(world, daze_left(world, who))).then_some(direction)
}

fn run(game: &mut Game, action: &Action, _: &Outcome) {
    let Some((who, from)) = action.origin.and_then(|who| Some((who, game.world.location(who)?))) else { return };
    let escapes = |game: &mut Game| {
        bolt_hole(&game.world, who).is_some_and(|direction| movement::walk(game, who, direction).is_ok())
            && game.world.location(who) != Some(from)
    };
    if !(0..game.world.ruleset().direction.len()).any(|_| escapes(game)) {
        return game.reply(who, "You look wildly about, and find no way out!");
    }
    scene(from, who).tell_others(game, "$N has fled!");
    game.reply(who, "You break away and run!");
    let world = &game.world;
    let class = world.player(who).and_then(|player| player.class);
    let is_elusive = class.is_some_and(|class| world.ruleset().combat.elusive.has(class));
    if is_elusive && rolls_under(world, 3 * (level(world, who) / 2)) {
        game.reply(who, "You do it so neatly that nobody thinks the less of you.");
    } else {
        experience::pay(game, who, 10, "Running");
    }
}

fn yield_up(game: &mut Game, action: &Action, _: &Outcome) {
    let Some(who) = action.origin else { return };
    let messages = ["You throw yourself on $N's mercy.", "$n throws $mself on your mercy.", "$n begs $N for mercy."];
    tell(game, scene(who, action.target), messages);
    stop_fighting(game, who);
}

/// A mob fights on, unless it has some code with an answer to surrender.
fn spurn(game: &mut Game, action: &Action, _: &Outcome) {
    let (world, Ok((who, mob))) = (&game.world, parties(&game.world, action)) else { return };
    let Some(sheet) = world.player(who).and(world.mob(mob)).map(|mob| &mob.sheet) else { return };
    let is_scripted = |behaviour| {
        behaviour != Behaviour::MOBPROG
            && game.scripts.takes_part(runehold_rules::Code::Behaviour(behaviour), action.class)
    };
    if !crate::mobs::answers_surrender(sheet) && !world.behaviours(mob).any(is_scripted) {
        scene(who, mob).tell_actor(game, "$N has no mercy to give.");
        attack(game, mob, who).ok();
    }
}

/// Tries to break off a fight so as to recall, at a cost. It is always allowed to one who is not fighting.
pub fn recall_from_fight(game: &mut Game, who: Id) -> Reply {
    if !is_fighting(&game.world, who) {
        return Ok(());
    }
    let succeeded = game.world.luck().percent() <= 40 + proficiency(&game.world, who, Skill::RECALL) * 2 / 5;
    improve(game, who, Skill::RECALL, succeeded, if succeeded { 4 } else { 6 });
    if !succeeded {
        wait(game, who, Span::seconds(1));
        return Err("You cannot gather your thoughts in the thick of the fight.".into());
    }
    let cost = if game.session_of(who).is_some() { 25 } else { 50 };
    experience::pay(game, who, cost, "Leaving the fight");
    stop_fighting(game, who);
    Ok(())
}

/// After a wound, the timid flee, and a player who has lost their link tries to recall.
pub(super) fn lose_nerve(game: &mut Game, who: Id) {
    let (world, (hp, most)) = (&game.world, hit_points(&game.world, who));
    let is_afraid = match world.player(who) {
        Some(_) if game.session_of(who).is_none() && shakes_off(world, wait_left(world, who)) => {
            return game.compel(who, "recall");
        }
        Some(player) => hp <= player.wimpy.into(),
        None => {
            (hp < most / 5 && stats::mob_is(world, who, MobFlag::WIMPY) && world.luck().one_in(4))
                || charmer(world, who).is_some_and(|master| world.location(master) != world.location(who))
        }
    };
    if is_afraid && wait_left(world, who) < rounds(world, 0.5) {
        flee(game, who).ok();
    }
}
