//! What a character brings to a fight: skills, aim, armour, and being ready to act.

use super::{gain_experience, level, narrow, stat};
use crate::Game;
use crate::scene::is_awake;
use runehold_rules::skills::{self, Use};
use runehold_rules::{equipment, stats};
use runehold_world::*;

/// The percent chance that a character has with a skill or spell just now.
pub fn proficiency(world: &World, who: Id, skill: Skill) -> i32 {
    let mut chance = training(world, who, skill);
    if chance <= 0 || !is_old_enough(world, who, skill) {
        return 0;
    }
    if is_dazed(world, who) {
        chance = if is_spell(world, skill) { chance / 2 } else { chance * 2 / 3 };
    }
    if is_drunk(world, who) {
        chance = chance * 9 / 10;
    }
    chance.min(100) as i32
}

fn is_old_enough(world: &World, who: Id, skill: Skill) -> bool {
    let Some(player) = world.player(who) else { return true };
    skills::learning(world, who, skill).is_some_and(|learning| player.level >= learning.level)
        || stats::is_staff(world, who)
}

fn is_spell(world: &World, skill: Skill) -> bool {
    world.ruleset().skill.get(&skill).is_some_and(|rule| rule.spell.is_some())
}

pub(super) fn is_drunk(world: &World, who: Id) -> bool {
    world.player(who).and_then(|player| player.needs.get(&Need::DRUNK)).is_some_and(|&drunk| drunk > 10)
}

/// A skill's effective value. A mob that has been given none has what comes with its level.
fn training(world: &World, who: Id, skill: Skill) -> i64 {
    let is_untaught = world.character(who).is_some_and(|character| {
        !character.skills.contains_key(&skill)
            && character.mob().is_some_and(|mob| !mob.sheet.skills.contains_key(&skill))
    });
    let learnt = i64::from(skills::effective(world, who, skill).unwrap_or(0));
    if is_untaught { learnt + knack(world, who, skill) } else { learnt }
}

fn knack(world: &World, who: Id, skill: Skill) -> i64 {
    let Some(knack) = world.ruleset().knack.get(&skill) else {
        return if is_spell(world, skill) { 40 + 2 * level(world, who) } else { 0 };
    };
    let has_it = (knack.flags.is_empty() && knack.tactics.is_empty())
        || knack.flags.iter().any(|flag| stats::mob_is(world, who, flag))
        || knack.tactics.iter().any(|tactic| super::has_tactic(world, who, tactic));
    if has_it { i64::from(knack.base) + i64::from((knack.per_level * level(world, who) as f64) as i32) } else { 0 }
}

/// The skill for what a character fights with. An exotic weapon has none.
pub(super) fn weapon_skill(world: &World, who: Id) -> Option<Skill> {
    match equipment::weapon(world, who).and_then(|id| world.item(id)?.weapon.as_ref()) {
        Some(weapon) => world.ruleset().weapon_class.get(&weapon.class)?.skill,
        None => Some(Skill::HAND_TO_HAND),
    }
}

/// How well a character handles a kind of weapon, which neither daze nor drink spoils.
pub(super) fn handling(world: &World, who: Id, skill: Option<Skill>) -> i64 {
    skill.map_or(3 * level(world, who), |skill| training(world, who, skill)).clamp(0, 100)
}

/// Gives a player the chance to improve by one use of a skill, `slowness` times rarer than usual.
pub fn improve(game: &mut Game, who: Id, skill: Skill, succeeded: bool, slowness: i32) {
    if game.world.player(who).is_some() && skills::exercise(game, who, skill, Use { succeeded, slowness }) == Ok(true) {
        let rating = skills::learning(&game.world, who, skill).map_or(0, |learning| learning.rating);
        gain_experience(game, who, 2 * i64::from(rating));
    }
}

/// With what strength gives.
pub fn hitroll(world: &World, who: Id) -> i32 {
    narrow(stat(world, who, Stat::HITROLL) + i64::from(stats::bonus(world, who, Bonus::HIT)))
}

/// With what strength gives.
pub fn damroll(world: &World, who: Id) -> i32 {
    narrow(stat(world, who, Stat::DAMROLL) + i64::from(stats::bonus(world, who, Bonus::DAMAGE)))
}

/// One of the four armour classes, with what dexterity gives to those who are awake.
pub fn armour_class(world: &World, who: Id, class: Stat) -> i32 {
    let agility = if is_awake(world, who) { stats::bonus(world, who, Bonus::DEFENCE) } else { 0 };
    narrow(stat(world, who, class) + i64::from(agility))
}

/// The length of so many rounds.
pub fn rounds(world: &World, count: f64) -> Span {
    Span((world.ruleset().combat.round.0.max(1) as f64 * count) as u64)
}

/// For a mob in a fight, time moves on only as its turn comes, so that a wait or a daze costs it the same number
/// of turns whether it acts before its opponent or after.
fn clock(world: &World, who: Id) -> Time {
    let next_turn = world.mob(who).and_then(|_| world.time_left(who, super::fights::is_round));
    next_turn.map_or(world.now(), |left| Time((world.now() + left).0.saturating_sub(rounds(world, 1.0).0)))
}

/// Keeps a character from its next command, or a mob from its next manoeuvre.
pub fn wait(game: &mut Game, who: Id, span: Span) {
    let until = clock(&game.world, who) + span;
    if let Some(vitals) = game.world.vitals_mut(who) {
        vitals.ready_at = vitals.ready_at.max(until);
    }
}

/// Spoils a character's skills, and its chance to flee.
pub fn daze(game: &mut Game, who: Id, span: Span) {
    let until = clock(&game.world, who) + span;
    if let Some(vitals) = game.world.vitals_mut(who) {
        vitals.dazed_until = vitals.dazed_until.max(until);
    }
}

pub(super) fn wait_left(world: &World, who: Id) -> Span {
    world.vitals(who).map_or(Span(0), |vitals| vitals.ready_at - clock(world, who))
}

pub(super) fn daze_left(world: &World, who: Id) -> Span {
    world.vitals(who).map_or(Span(0), |vitals| vitals.dazed_until - clock(world, who))
}

pub fn is_waiting(world: &World, who: Id) -> bool {
    wait_left(world, who) > Span(0)
}

pub fn is_dazed(world: &World, who: Id) -> bool {
    daze_left(world, who) > Span(0)
}
