//! A fighter's turn.

use super::fights::face;
use super::manoeuvres::manoeuvre;
use super::prowess::weapon_skill;
use super::{
    assisting, has_tactic, improve, is_waiting, opponent, parties, position, proficiency, rolls_under, withdraw,
};
use crate::scene::is_awake;
use crate::{Game, find};
use runehold_rules::{Action, Outcome, Rule, perform, stats};
use runehold_world::*;

pub const ROUND: Rule<Game> =
    Rule { propose: |game, action, _| parties(&game.world, action).map(drop), apply: fight, ..Rule::NOTHING };

/// When a fighter's timer falls due.
pub fn take_turn(game: &mut Game, who: Id) {
    let Some(victim) = opponent(&game.world, who).filter(|_| is_awake(&game.world, who)) else {
        return withdraw(&mut game.world, who);
    };
    face(&mut game.world, who, victim);
    perform(game, &Action::new(ActionClass::ROUND, who, victim)).ok();
}

fn fight(game: &mut Game, action: &Action, _: &Outcome) {
    let Some(who) = action.origin else { return };
    volley(game, who, action.target, None);
    if let Some(victim) = opponent(&game.world, who) {
        assisting::rally(game, who, victim);
    }
}

/// A turn's worth of swings. One that opens with a skill, as a backstab does, has no second or third attack.
pub(super) fn volley(game: &mut Game, who: Id, victim: Id, skill: Option<Skill>) {
    if position(&game.world, who) < Position::Resting || !swing(game, who, victim, skill) {
        return;
    }
    if has_tactic(&game.world, who, Tactic::AREA_ATTACK) {
        for other in others_against(&game.world, who, victim) {
            swing(game, who, other, skill);
        }
    }
    let world = &game.world;
    let (is_fast, is_slowed) = (has_tactic(world, who, Tactic::FAST), stats::has(world, who, Affect::SLOW));
    let is_quick = stats::has(world, who, Affect::HASTE) || (is_fast && !is_slowed);
    if (is_quick && !swing(game, who, victim, skill)) || skill.is_some() {
        return;
    }
    for (extra, share, slowed_share, slowness) in [(Skill::SECOND_ATTACK, 50, 25, 5), (Skill::THIRD_ATTACK, 25, 0, 6)] {
        let share = if is_slowed && !is_fast { slowed_share } else { share };
        if rolls_under(&game.world, (proficiency(&game.world, who, extra) * share / 100).into()) {
            let fights_on = swing(game, who, victim, None);
            improve(game, who, extra, true, slowness);
            if !fights_on {
                return;
            }
        }
    }
    if let Some(skill) = trick(&game.world, who) {
        manoeuvre(game, who, skill, if skill == Skill::BERSERK { who } else { victim }).ok();
    }
}

/// Returns whether the two are still fighting.
fn swing(game: &mut Game, who: Id, victim: Id, skill: Option<Skill>) -> bool {
    let mut action = Action::new(ActionClass::SWING, who, victim);
    if let Some(skill) = skill {
        action = action.with("skill", skill.as_str());
    }
    perform(game, &action).ok();
    opponent(&game.world, who) == Some(victim)
}

fn others_against(world: &World, who: Id, victim: Id) -> Vec<Id> {
    let here = world.location(who).into_iter().flat_map(|room| find::characters_in(world, room));
    here.filter(|&other| other != victim && opponent(world, other) == Some(who)).collect()
}

/// A mob that is ready thinks of each trick in one turn out of nine.
fn trick(world: &World, who: Id) -> Option<Skill> {
    const TRICKS: [(Tactic, Skill); 6] = [
        (Tactic::BASH, Skill::BASH),
        (Tactic::BERSERK, Skill::BERSERK),
        (Tactic::DISARM, Skill::DISARM),
        (Tactic::KICK, Skill::KICK),
        (Tactic::DIRT_KICK, Skill::DIRT_KICKING),
        (Tactic::TRIP, Skill::TRIP),
    ];
    world.mob(who).filter(|_| !is_waiting(world, who))?;
    let &(tactic, skill) = TRICKS.get(world.luck().between(0, 8_u32) as usize)?;
    let is_duellist = || skill == Skill::DISARM && weapon_skill(world, who) != Some(Skill::HAND_TO_HAND);
    ((has_tactic(world, who, tactic) || is_duellist()) && proficiency(world, who, skill) > 0).then_some(skill)
}
