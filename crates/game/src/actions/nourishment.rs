//! Eating and drinking, and moving drink from one vessel to another.

use super::{SENSELESS, actor, item_detail, require};
use crate::living::needs::{self, BRIMMING, DRUNK, SATED};
use crate::{Game, Reply, Scene, magic};
use runehold_rules::{Action, Outcome, Rule, placing, stats};
use runehold_world::template::Drink;
use runehold_world::{Id, ItemType, Name, Need, World};

pub const EAT: Rule<Game> = Rule { propose: check_eat, apply: eat, conclude: digest, ..Rule::NOTHING };
pub const DRINK: Rule<Game> = Rule { propose: check_drink, apply: drink, ..Rule::NOTHING };
/// For `fill` and `pour` alike: the target receives, from the detail `item`.
pub const DECANT: Rule<Game> = Rule { propose: check_decant, apply: decant, ..Rule::NOTHING };

fn check_eat(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (world, (who, _)) = (&game.world, actor(&game.world, action)?);
    let item = world.item(action.target).filter(|_| world.location(action.target) == Some(who)).ok_or(SENSELESS)?;
    if item.food.is_none() && !is_pill(world, action.target) && !stats::is_staff(world, who) {
        return Err(Scene::of(who).item(action.target).refusal(world, "$p is not for eating."));
    }
    require(!needs::is_above(world, who, Need::FULL, SATED), "You could not eat another bite.")
}

fn is_pill(world: &World, id: Id) -> bool {
    world.item(id).is_some_and(|item| item.r#type == ItemType::PILL)
}

fn eat(game: &mut Game, action: &Action, _: &Outcome) {
    if let Some(who) = action.origin.filter(|_| !is_pill(&game.world, action.target)) {
        Scene::of(who).item(action.target).tell(game, "You eat $p.", "$n eats $p.");
    }
}

/// The food is gone before it does anything, so that nothing which it sets off can eat it again.
fn digest(game: &mut Game, action: &Action, _: &Outcome) {
    let is_held = |&who: &Id| game.world.location(action.target) == Some(who);
    let Some((who, item)) = action.origin.filter(is_held).zip(game.world.item(action.target)) else { return };
    let food = item.food.clone();
    if is_pill(&game.world, action.target)
        && let Err(refusal) = magic::swallow(game, who, action.target)
    {
        return game.refuse(who, &refusal);
    }
    placing::destroy(game, action.target).ok();
    if let Some(food) = food {
        let was_hungry = needs::is_spent(&game.world, who, Need::HUNGER);
        needs::change(game, who, Need::FULL, food.fills);
        needs::change(game, who, Need::HUNGER, food.feeds);
        if was_hungry && !needs::is_spent(&game.world, who, Need::HUNGER) {
            game.reply(who, "That has taken the edge off your hunger.");
        } else if needs::is_above(&game.world, who, Need::FULL, SATED) {
            game.reply(who, "You are full.");
        }
        if food.poisoned {
            sicken(game, who, food.fills, 2);
        }
    }
}

fn sicken(game: &mut Game, who: Id, dose: i32, ticks_each: i32) {
    Scene::of(who).tell(game, "It tastes foul, and your stomach heaves.", "$n turns green, and retches.");
    let wobble = [-1, 0, 0, 1][game.world.luck().between(0u32, 3) as usize];
    magic::poison(game, who, dose.saturating_add(wobble).max(1), dose.saturating_mul(ticks_each), 0);
}

/// A vessel that is on the floor, or with someone in the room.
fn vessel(world: &World, who: Id, id: Id) -> Reply<&Drink> {
    let holder = world.location(id).ok_or(SENSELESS)?;
    let is_near = world.item(holder).is_none() && world.room_of(holder) == world.location(who);
    let item = world.item(id).filter(|_| is_near).ok_or(SENSELESS)?;
    item.drink.as_ref().ok_or_else(|| Scene::of(who).item(id).refusal(world, "$p does not hold drink."))
}

pub fn is_fountain(world: &World, id: Id) -> bool {
    world.item(id).is_some_and(|item| item.r#type == ItemType::FOUNTAIN && item.drink.is_some())
}

/// How much can be had from a vessel.
fn supply(world: &World, who: Id, id: Id) -> Reply<i32> {
    match vessel(world, who, id)?.amount {
        _ if is_fountain(world, id) => Ok(i32::MAX),
        ..=0 => Err(Scene::of(who).item(id).refusal(world, "$p is empty.")),
        amount => Ok(amount),
    }
}

/// Fountains, and vessels with no capacity, never run out.
fn draw(world: &mut World, id: Id, amount: i32) {
    let is_finite = world.item(id).and_then(|item| item.drink.as_ref()).is_some_and(|drink| drink.capacity > 0);
    if is_finite
        && !is_fountain(world, id)
        && let Some(drink) = world.sheet_mut(id).and_then(|sheet| sheet.drink.as_mut())
    {
        drink.amount = drink.amount.saturating_sub(amount).max(0);
    }
}

fn check_drink(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (world, (who, _)) = (&game.world, actor(&game.world, action)?);
    supply(world, who, action.target)?;
    require(!needs::is_above(world, who, Need::DRUNK, DRUNK), "You are too drunk to find your own mouth.")?;
    require(!needs::is_above(world, who, Need::FULL, BRIMMING), "You have no room for another drop.")
}

fn drink(game: &mut Game, action: &Action, _: &Outcome) {
    let (Some(who), id, world) = (action.origin, action.target, &game.world) else { return };
    let (Ok(drink), Ok(supply)) = (vessel(world, who, id).cloned(), supply(world, who, id)) else { return };
    let liquid = world.ruleset().liquid.get(&drink.liquid).cloned().unwrap_or_default();
    let amount = liquid.sip.saturating_mul(if is_fountain(world, id) { 3 } else { 1 }).min(supply);
    draw(&mut game.world, id, amount);
    Scene::of(who).item(id).word(drink.liquid.as_str()).tell(game, "You drink $T from $p.", "$n drinks $T from $p.");
    let gains = [
        (Need::DRUNK, liquid.proof, 36, DRUNK, "The drink goes to your head."),
        (Need::FULL, liquid.fills, 4, SATED, "You are full."),
        (Need::THIRST, liquid.quenches, 10, SATED, "You are no longer thirsty."),
        (Need::HUNGER, liquid.feeds, 2, i32::MAX, ""),
    ];
    for (need, strength, sips, mark, message) in gains {
        needs::change(game, who, need, amount.saturating_mul(strength) / sips);
        if needs::is_above(&game.world, who, need, mark) {
            game.reply(who, message);
        }
    }
    if drink.poisoned {
        sicken(game, who, amount, 3);
    }
}

/// The actor, the source, and how much would flow. Onto the floor, all of it does.
fn flow(world: &World, action: &Action) -> Reply<(Id, Id, i32)> {
    let ((who, room), source) = (actor(world, action)?, item_detail(world, action)?);
    let (supply, poured) = (supply(world, who, source)?, vessel(world, who, source)?);
    let is_spring = is_fountain(world, source);
    require(world.location(source) == Some(who) || (is_spring && action.target != room), SENSELESS)?;
    if action.target == room {
        return Ok((who, source, supply));
    }
    let held = vessel(world, who, action.target)?;
    let template = match held.capacity.saturating_sub(held.amount.max(0)) {
        _ if source == action.target => "$p cannot be poured into itself.",
        _ if is_fountain(world, action.target) => "$p needs no filling.",
        _ if held.amount > 0 && held.liquid != poured.liquid => "$p has something else in it.",
        ..=0 => "$p is full already.",
        space => return Ok((who, source, space.min(supply))),
    };
    Err(Scene::of(who).item(action.target).refusal(world, template))
}

fn check_decant(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    flow(&game.world, action).map(drop)
}

/// Poison goes where the drink goes, and pouring a vessel out rinses it.
fn decant(game: &mut Game, action: &Action, _: &Outcome) {
    let (world, target) = (&mut game.world, action.target);
    let Ok((who, source, amount)) = flow(world, action) else { return };
    let Ok(poured) = vessel(world, who, source).cloned() else { return };
    draw(world, source, amount);
    let scene = Scene::of(who).item(source).second(target).word(poured.liquid.as_str());
    let Some(held) = world.sheet_mut(target).and_then(|sheet| sheet.drink.as_mut()) else {
        if let Some(drink) = world.sheet_mut(source).and_then(|sheet| sheet.drink.as_mut()) {
            drink.poisoned &= drink.amount > 0;
        }
        return scene.tell(game, "You tip the $T out of $p.", "$n tips the $T out of $p.");
    };
    (held.amount, held.liquid) = (held.amount.max(0) + amount, poured.liquid);
    held.poisoned |= poured.poisoned;
    match world.location(target).filter(|&holder| holder != who && world.character(holder).is_some()) {
        Some(guest) => {
            scene.target(guest).tell(game, "You pour $T for $N.", "$n pours $T for $N.");
            scene.target(guest).tell_target(game, "$n pours $T into $P for you.");
        }
        None => scene.tell(game, "You fill $P with $T from $p.", "$n fills $P with $T from $p."),
    }
}
