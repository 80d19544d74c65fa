//! Coins. A gold coin is worth a hundred silver ones.

use super::{SENSELESS, actor, require};
use crate::{Game, Reply, Scene, words};
use runehold_rules::{Action, Outcome, Rule};
use runehold_world::template::Money;
use runehold_world::{Id, World};

pub const PAY: Rule<Game> = Rule { propose: check, apply: pay, ..Rule::NOTHING };

/// The most that can change hands at once. An action's details hold every whole number up to it exactly.
pub const MOST_COINS: i64 = 1_000_000_000_000_000;

/// "3 gold coins and 1 silver coin".
pub fn words(sum: &Money) -> String {
    let parts = [(sum.gold, "gold coin"), (sum.silver, "silver coin")].into_iter().filter(|(count, _)| *count != 0);
    let parts: Vec<String> = parts.map(|(count, coin)| words::counted(count, coin)).collect();
    if parts.is_empty() { "no coins".into() } else { words::series(&parts) }
}

/// A price in the fewest coins.
pub fn price(silver: i64) -> Money {
    Money { gold: silver / 100, silver: silver % 100 }
}

/// All that a character has, in silver.
pub fn wealth(world: &World, who: Id) -> i64 {
    world.vitals(who).map_or(0, |purse| purse.gold.saturating_mul(100).saturating_add(purse.silver))
}

pub fn add(world: &mut World, who: Id, gold: i64, silver: i64) {
    if let Some(purse) = world.vitals_mut(who) {
        (purse.gold, purse.silver) = (purse.gold.saturating_add(gold), purse.silver.saturating_add(silver));
    }
}

/// Moves a sum that `from` can afford. It pays in silver as far as it can, and takes change for gold.
pub fn transfer(world: &mut World, from: Id, to: Id, silver: i64) {
    let short = (silver - world.vitals(from).map_or(0, |purse| purse.silver)).max(0);
    let gold = short / 100 + i64::from(short % 100 > 0);
    add(world, from, -gold, gold.saturating_mul(100) - silver);
    add(world, to, silver / 100, silver % 100);
}

pub fn sum(action: &Action) -> Money {
    let count = |coin| action.detail(coin).as_number().unwrap_or(0.0) as i64;
    Money { gold: count("gold"), silver: count("silver") }
}

fn check(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (world, Money { gold, silver }) = (&game.world, sum(action));
    let (who, room) = actor(world, action)?;
    let is_near = world.character(action.target).is_some() && world.location(action.target) == Some(room);
    require(action.target == room || is_near, SENSELESS)?;
    require(action.target != who, "You have it already.")?;
    require(gold >= 0 && silver >= 0 && gold.max(silver) > 0, "It has to be at least one coin.")?;
    let has_enough = world.vitals(who).is_some_and(|purse| purse.gold >= gold && purse.silver >= silver);
    require(has_enough && gold.max(silver) <= MOST_COINS, "You do not have that many.")
}

fn pay(game: &mut Game, action: &Action, _: &Outcome) {
    let (Some(who), sum) = (action.origin, sum(action)) else { return };
    add(&mut game.world, who, -sum.gold, -sum.silver);
    let words = words(&sum);
    let scene = Scene::of(who).word(&words);
    if game.world.room(action.target).is_some() {
        game.make_coins(sum, action.target);
        return scene.tell(game, "You drop $T.", "$n drops some coins.");
    }
    add(&mut game.world, action.target, sum.gold, sum.silver);
    if action.detail("share").is_true() {
        return scene.target(action.target).tell_one(game, action.target, "$n splits some coins, and you get $T.");
    }
    scene.target(action.target).tell(game, "You give $T to $N.", "$n gives $N some coins.");
    scene.target(action.target).tell_target(game, "$n gives you $T.");
}
