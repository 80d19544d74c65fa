//! Saving throws. Each is a `resist` action, whose target is the one who may be spared.

use crate::combat::{self, Susceptibility};
use crate::{GONE, Game, Reply};
use runehold_rules::{Action, Outcome, Rule, perform, stats};
use runehold_world::{ActionClass, Affect, Axis, Harm, Id, Luck, Name, Stat, World};

pub const RESIST: Rule<Game> = Rule { propose: propose_chance, ..Rule::NOTHING };

/// Whether a character shrugs off magic of a level. `Harm::MAGIC` serves for magic of no other kind.
pub fn saves(game: &mut Game, level: i32, victim: Id, harm: impl Into<Option<Harm>>) -> bool {
    saves_against(game, None, level, victim, harm.into())
}

/// A saving throw that is refused has failed.
pub(super) fn saves_against(game: &mut Game, caster: Option<Id>, level: i32, victim: Id, harm: Option<Harm>) -> bool {
    let action = Action::new(ActionClass::RESIST, caster.filter(|&caster| game.world.exists(caster)), victim);
    let outcome = perform(game, &action.with("level", level).with("harm", harm.map(Harm::as_str)));
    outcome.is_ok_and(|outcome| outcome.is_done() && comes_up(game.world.luck(), outcome.whole(Axis::CHANCE)))
}

pub(super) fn comes_up(luck: &Luck, percent: i64) -> bool {
    i64::from(luck.percent()) <= percent
}

/// Whether magic of one level holds against an attempt of another to undo it.
pub(super) fn holds(luck: &Luck, level: i32, against: i32) -> bool {
    comes_up(luck, (50 + (i64::from(level) - i64::from(against)) * 5).clamp(5, 95) - 1)
}

pub(super) fn has_full_mana(world: &World, who: Id) -> bool {
    world.player(who).and_then(|player| world.ruleset().class.get(&player.class?)).is_some_and(|class| class.full_mana)
}

fn propose_chance(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, victim) = (&game.world, action.target);
    let own_level = i64::from(world.character(victim).ok_or(GONE)?.level());
    let level = i64::from(action.detail("level").as_number().unwrap_or(0.0) as i32);
    let harm = action.detail("harm").as_text().and_then(Harm::find);
    let nature = match harm.map(|harm| combat::susceptibility(world, victim, harm)) {
        Some(Susceptibility::Immune) => {
            outcome.propose(Axis::CHANCE, 100.0);
            return Ok(());
        }
        Some(Susceptibility::Resistant) => 2,
        Some(Susceptibility::Vulnerable) => -2,
        _ => 0,
    };
    let rage = if stats::has(world, victim, Affect::BERSERK) { own_level / 2 } else { 0 };
    let mark = 50 + (own_level - level) * 5 - i64::from(stats::stat(world, victim, Stat::SAVES)) * 2 + rage + nature;
    let mark = if has_full_mana(world, victim) { mark * 9 / 10 } else { mark };
    // The roll has to be under the mark.
    outcome.propose(Axis::CHANCE, (mark.clamp(5, 95) - 1) as f64);
    Ok(())
}
