//! Hunger, thirst, fullness and drink. Each is a number that food and drink raise and time lowers.

use crate::Game;
use runehold_rules::stats;
use runehold_world::{Id, Need, Size, World};
use std::sync::Arc;

/// Above these a player is drunk, has no room for food, and has none for drink.
pub const DRUNK: i32 = 10;
pub const SATED: i32 = 40;
pub const BRIMMING: i32 = 45;

/// None for a need that is not felt. Mobs and staff feel none.
pub fn level(world: &World, who: Id, need: Need) -> Option<i32> {
    world.player(who)?.needs.get(&need).copied().filter(|_| !stats::is_staff(world, who))
}

pub fn is_above(world: &World, who: Id, need: Need, mark: i32) -> bool {
    level(world, who, need).is_some_and(|level| level > mark)
}

pub fn is_spent(world: &World, who: Id, need: Need) -> bool {
    level(world, who, need) == Some(0)
}

pub fn change(game: &mut Game, who: Id, need: Need, amount: i32) {
    let ruleset = Arc::clone(game.world.ruleset());
    let felt = level(&game.world, who, need).filter(|_| amount != 0);
    let Some((before, rule)) = felt.zip(ruleset.life.needs.get(&need)) else { return };
    let after = before.saturating_add(amount).min(rule.most).max(0);
    if after != before
        && let Some(player) = game.world.player_mut(who)
    {
        player.needs.insert(need, after);
    }
    let message = if before > 0 { &rule.spent } else { &rule.nags };
    if after == 0 && !message.is_empty() {
        runehold_rules::Host::tell(game, who, message);
    }
}

pub fn pass_tick(game: &mut Game, who: Id) {
    let ruleset = Arc::clone(game.world.ruleset());
    let is_large = game.world.character(who).is_some_and(|body| stats::size(&game.world, body) > Size::Medium);
    for (&need, rule) in &ruleset.life.needs {
        change(game, who, need, rule.falls[usize::from(is_large)].saturating_neg());
    }
}
