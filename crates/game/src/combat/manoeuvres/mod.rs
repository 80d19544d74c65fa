//! The skills that a fighter chooses to use. Each is the action `manoeuvre`, whose detail `skill` says which: the
//! poll settles its `chance`, and then one roll decides.

mod odds;
mod results;

use super::{NOT_FIGHTING, SENSELESS, improve, opponent, parties, proficiency};
use crate::actions::require;
use crate::scene::is_awake;
use crate::{Game, Reply};
use runehold_rules::{Action, Outcome, Rule};
use runehold_world::{ActionClass, Axis, Id, Name, Skill, World};

pub(crate) const RULE: Rule<Game> = Rule { propose: weigh, conclude: carry_out, ..Rule::NOTHING };

/// One try, before it is rolled.
struct Odds<'a> {
    world: &'a World,
    who: Id,
    victim: Id,
    /// What a roll from 1 to 100 must be under.
    total: i64,
    outcome: &'a mut Outcome,
}

/// One try, once it has been rolled.
#[derive(Clone, Copy)]
struct Attempt {
    who: Id,
    victim: Id,
    chance: i64,
    succeeded: bool,
}

struct Manoeuvre {
    skill: Skill,
    /// How many times rarer than usual it is to improve.
    slowness: i32,
    weigh: fn(&mut Odds) -> Reply,
    carry_out: fn(&mut Game, Attempt),
}

const MANOEUVRES: &[Manoeuvre] = &[
    Manoeuvre { skill: Skill::BACKSTAB, slowness: 1, weigh: odds::backstab, carry_out: results::backstab },
    Manoeuvre { skill: Skill::BASH, slowness: 1, weigh: odds::bash, carry_out: results::bash },
    Manoeuvre { skill: Skill::BERSERK, slowness: 2, weigh: odds::berserk, carry_out: results::berserk },
    Manoeuvre { skill: Skill::DIRT_KICKING, slowness: 2, weigh: odds::dirt, carry_out: results::dirt },
    Manoeuvre { skill: Skill::DISARM, slowness: 1, weigh: odds::disarm, carry_out: results::disarm },
    Manoeuvre { skill: Skill::KICK, slowness: 1, weigh: odds::kick, carry_out: results::kick },
    Manoeuvre { skill: Skill::RESCUE, slowness: 1, weigh: odds::rescue, carry_out: results::rescue },
    Manoeuvre { skill: Skill::TRIP, slowness: 1, weigh: odds::trip, carry_out: results::trip },
];

/// Tries a manoeuvre. The target of a rescue is the one to be rescued, and that of going berserk is oneself.
pub fn manoeuvre(game: &mut Game, who: Id, skill: Skill, target: Id) -> Reply {
    game.attempt(&Action::new(ActionClass::MANOEUVRE, who, target).with("skill", skill.as_str())).map(drop)
}

/// Tries a manoeuvre on one's opponent.
pub fn manoeuvre_in_fight(game: &mut Game, who: Id, skill: Skill) -> Reply {
    check_known(&game.world, who, skill)?;
    let victim = opponent(&game.world, who).ok_or(NOT_FIGHTING)?;
    manoeuvre(game, who, skill, victim)
}

/// Daze can bring a slight skill to nothing, which is then as good as unknown.
fn check_known(world: &World, who: Id, skill: Skill) -> Reply<i32> {
    let known = Some(proficiency(world, who, skill)).filter(|&known| known > 0);
    Ok(known.ok_or_else(|| format!("You have no skill in {skill}."))?)
}

fn named(action: &Action) -> Reply<&'static Manoeuvre> {
    let skill = action.detail("skill").as_text().and_then(Skill::find);
    Ok(MANOEUVRES.iter().find(|manoeuvre| Some(manoeuvre.skill) == skill).ok_or(SENSELESS)?)
}

fn weigh(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, manoeuvre) = (&game.world, named(action)?);
    let (who, victim) = parties(world, action)?;
    require(is_awake(world, who), "You are in no state for that.")?;
    let total = check_known(world, who, manoeuvre.skill)?.into();
    outcome.explain(manoeuvre.skill.as_str(), total as f64);
    let mut odds = Odds { world, who, victim, total, outcome };
    (manoeuvre.weigh)(&mut odds)?;
    odds.outcome.propose(Axis::CHANCE, (odds.total - 1) as f64);
    Ok(())
}

fn carry_out(game: &mut Game, action: &Action, outcome: &Outcome) {
    let (Ok(manoeuvre), Ok((who, victim))) = (named(action), parties(&game.world, action)) else { return };
    let chance = outcome.whole(Axis::CHANCE);
    let succeeded = i64::from(game.world.luck().percent()) <= chance;
    (manoeuvre.carry_out)(game, Attempt { who, victim, chance, succeeded });
    improve(game, who, manoeuvre.skill, succeeded, manoeuvre.slowness);
}
