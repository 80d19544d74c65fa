//! Healing. Damage and death are in `combat`.

use crate::{Game, Reply, combat};
use runehold_rules::{Action, Outcome, Rule, stats};
use runehold_world::{Axis, Stat};

pub const HEAL: Rule<Game> = Rule {
    propose,
    answer: |game, action, _| combat::check_living(&game.world, action.target),
    apply: heal,
    ..Rule::NOTHING
};

fn propose(_: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    outcome.propose(Axis::HEALING, action.detail("amount").as_number().unwrap_or(0.0));
    Ok(())
}

fn heal(game: &mut Game, action: &Action, outcome: &Outcome) {
    let most = stats::stat(&game.world, action.target, Stat::MAX_HP);
    let gained = outcome.whole(Axis::HEALING).clamp(0, i32::MAX.into()) as i32;
    if let Some(vitals) = game.world.vitals_mut(action.target) {
        vitals.hp = vitals.hp.saturating_add(gained).min(most).max(vitals.hp);
    }
    combat::update_position(&mut game.world, action.target);
}
