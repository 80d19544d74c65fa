//! A mob that has anything to do between actions gets an `idle` action on each beat, while its area is awake.

use super::mobprog::triggers;
use crate::actions::money;
use crate::{Game, combat, find};
use runehold_rules::{Action, Outcome, Rule, perform, stats};
use runehold_world::*;

pub const IDLE: Rule<Game> = Rule { apply: potter, ..Rule::NOTHING };

const BEAT: Span = Span::seconds(4);
/// A scavenger looks about one beat in this many.
const SCAVENGING_ODDS: u32 = 64;
/// On each beat a shopkeeper who is short takes in from 1 to 20 of this many parts of its wealth, in silver, and as
/// much again in gold.
const PURSE_PARTS: i64 = 50_000;

fn is_active(world: &World, id: Id) -> bool {
    let Some(mob) = world.mob(id) else { return false };
    let is = |flag| stats::mob_is(world, id, flag);
    let has_business = mob.sheet.special.is_some_and(|special| world.ruleset().special.contains_key(&special))
        || triggers::progs(world, id, ActionClass::IDLE).next().is_some()
        || is(MobFlag::SCAVENGER)
        || shortfall(world, id).is_some();
    let is_awake = || world.area_of(id).and_then(|area| world.area(area)).is_some_and(|area| area.awake);
    has_business && (is_awake() || is(MobFlag::UPDATE_ALWAYS))
}

/// Call when a mob may have come to need its beat. Each keeps its own, so that they never all act at once.
pub fn stir(world: &mut World, id: Id) {
    if is_active(world, id) {
        world.ensure(id, Routine::THINK, |world| Span(world.luck().between(1, BEAT.0)));
    }
}

pub fn think(game: &mut Game, id: Id) {
    if is_active(&game.world, id) {
        game.world.ensure(id, Routine::THINK, |_| BEAT);
        if !stats::has(&game.world, id, Affect::CHARM) {
            perform(game, &Action::new(ActionClass::IDLE, id, id)).ok();
        }
    }
}

/// The wealth of a shopkeeper who has less than that, if it is enough to bring anything in.
fn shortfall(world: &World, id: Id) -> Option<i64> {
    let wealth = world.mob(id).filter(|mob| mob.sheet.shop.is_some())?.sheet.wealth.min(money::MOST_COINS);
    (money::wealth(world, id) < wealth && wealth * 20 >= PURSE_PARTS).then_some(wealth)
}

fn potter(game: &mut Game, action: &Action, _: &Outcome) {
    let (world, id) = (&mut game.world, action.target);
    if action.detail("prey").is_true() {
        return;
    }
    if let Some(wealth) = shortfall(world, id) {
        let [gold, silver] = [100, 1].map(|worth| wealth * world.luck().between(1, 20) / PURSE_PARTS / worth);
        money::add(world, id, gold, silver);
    }
    let is_standing = world.vitals(id).is_some_and(|vitals| vitals.position == Position::Standing);
    if is_standing && stats::mob_is(world, id, MobFlag::SCAVENGER) && world.luck().one_in(SCAVENGING_ODDS) {
        let best = loose_items(world, id).filter(|(_, item)| item.cost > 1).max_by_key(|(_, item)| item.cost);
        if let Some((item, _)) = best {
            game.attempt(&Action::new(ActionClass::GET, id, item)).ok();
        }
    }
}

/// What lies on the floor that a mob could take.
pub fn loose_items(world: &World, mob: Id) -> impl Iterator<Item = (Id, &Item)> {
    let items = find::on_floor(world, mob).filter_map(|id| Some((id, world.item(id)?)));
    items.filter(move |&(id, item)| item.wear.has(WearFlag::TAKE) && combat::may_loot(world, mob, id))
}
