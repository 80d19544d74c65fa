//! Taking, dropping, stowing and handing over items.

use super::{SENSELESS, actor, item_detail, money, require};
use crate::living::{self, decay, furniture};
use crate::sight::Sight;
use crate::{GONE, Game, Reply, Scene, combat};
use runehold_rules::{Action, Outcome, Rule, carrying, placing, stats};
use runehold_world::template::{Container, DoorState};
use runehold_world::{Id, ItemFlag, WearFlag, World};

pub const GET: Rule<Game> = Rule { propose: check_get, apply: get, conclude: pocket_money, ..Rule::NOTHING };
pub const DROP: Rule<Game> = Rule { propose: check_drop, apply: drop_item, conclude: melt, ..Rule::NOTHING };
pub const PUT: Rule<Game> = Rule { propose: check_parting, answer: check_put, apply: put, ..Rule::NOTHING };
pub const GIVE: Rule<Game> = Rule { propose: check_parting, answer: check_give, apply: give, ..Rule::NOTHING };

/// An item that things can be put in and taken from now.
pub fn open_container(world: &World, who: Id, id: Id) -> Reply<&Container> {
    let (item, scene) = (world.item(id).ok_or(GONE)?, Scene::of(who).item(id));
    match &item.container {
        None => Err(scene.refusal(world, "$p cannot hold things.")),
        Some(_) if item.lid.as_ref().is_some_and(|lid| lid.state != DoorState::Open) => {
            Err(scene.refusal(world, "$p is closed."))
        }
        Some(container) => Ok(container),
    }
}

/// Why a character has no room for one more item, if it has none: "hands" or "strength".
pub fn overload(world: &World, who: Id, item: Id) -> Option<&'static str> {
    if carrying::count(world, who) + carrying::item_count(world, item) > carrying::most_count(world, who) {
        return Some("hands");
    }
    let weight = carrying::item_weight(world, item);
    (weight > 0 && carrying::load(world, who).saturating_add(weight) > carrying::most_load(world, who))
        .then_some("strength")
}

fn check_get(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (world, id) = (&game.world, action.target);
    let (who, room) = actor(world, action)?;
    let (item, holder) = world.item(id).zip(world.location(id)).ok_or(SENSELESS)?;
    let refuse = |template| Err(Scene::of(who).item(id).refusal(world, template));
    if holder != room {
        require(world.item(holder).is_some() && [Some(who), Some(room)].contains(&world.location(holder)), SENSELESS)?;
        open_container(world, who, holder)?;
    }
    furniture::require_unused(world, who, id)?;
    let is_beyond = || world.character(who).is_some_and(|it| it.level() < item.level) && !stats::is_staff(world, who);
    match overload(world, who, id).filter(|_| item.money.is_none() && world.location(holder) != Some(who)) {
        _ if !item.wear.has(WearFlag::TAKE) => refuse("You cannot take $p."),
        _ if ![id, holder].into_iter().all(|id| combat::may_loot(world, who, id)) => refuse("$p is not yours to take."),
        _ if decay::is_pit(world, holder) && is_beyond() => refuse("$p was left for someone more seasoned."),
        Some("hands") => refuse("You have no hand free for $p."),
        Some(_) => refuse("$p is more weight than you can bear."),
        None => Ok(()),
    }
}

fn get(game: &mut Game, action: &Action, _: &Outcome) {
    let Some((who, holder)) = action.origin.zip(game.world.location(action.target)) else { return };
    let (scene, was_inside) = (Scene::of(who).item(action.target).second(holder), game.world.item(holder).is_some());
    if placing::relocate(game, action.target, who).is_ok() {
        match was_inside {
            true => scene.tell(game, "You get $p from $P.", "$n gets $p from $P."),
            false => scene.tell(game, "You get $p.", "$n gets $p."),
        }
    }
}

fn pocket_money(game: &mut Game, action: &Action, _: &Outcome) {
    let is_held = |&who: &Id| game.world.location(action.target) == Some(who);
    let sum = game.world.item(action.target).and_then(|item| item.money.clone());
    if let Some((who, sum)) = action.origin.filter(is_held).zip(sum) {
        // Emptied first, so that no hook of its destruction can pick it up again.
        if let Some(sheet) = game.world.sheet_mut(action.target) {
            sheet.money = None;
        }
        money::add(&mut game.world, who, sum.gold.max(0), sum.silver.max(0));
        placing::destroy(game, action.target).ok();
        living::autosplit(game, who, sum);
    }
}

/// Whether a character can let go of an item that it should be holding.
pub fn can_part_with(world: &World, who: Id, id: Id) -> Reply {
    let item = world.item(id).filter(|_| world.location(id) == Some(who)).ok_or("You do not have that.")?;
    let template = match item.is_primed() {
        true => "You would have to take off $p first.",
        false if stats::item_is(world, id, ItemFlag::NODROP) && !stats::is_staff(world, who) => {
            "$p will not leave your hand."
        }
        false => return Ok(()),
    };
    Err(Scene::of(who).item(id).refusal(world, template))
}

fn check_drop(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    can_part_with(&game.world, actor(&game.world, action)?.0, action.target)
}

fn drop_item(game: &mut Game, action: &Action, _: &Outcome) {
    let Ok((who, room)) = actor(&game.world, action) else { return };
    if placing::relocate(game, action.target, room).is_ok() {
        Scene::of(who).item(action.target).tell(game, "You drop $p.", "$n drops $p.");
    }
}

fn melt(game: &mut Game, action: &Action, _: &Outcome) {
    let Some((who, room)) =
        actor(&game.world, action).ok().filter(|&(_, room)| game.world.location(action.target) == Some(room))
    else {
        return;
    };
    if stats::item_is(&game.world, action.target, ItemFlag::MELTDROP) {
        Scene::of(who).item(action.target).tell(game, "$p melts away like mist.", "$p melts away like mist.");
        decay::spill(game, action.target, room);
        placing::destroy(game, action.target).ok();
    }
}

fn check_parting(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (who, room) = actor(&game.world, action)?;
    require([Some(who), Some(room)].contains(&game.world.location(action.target)), SENSELESS)?;
    can_part_with(&game.world, who, item_detail(&game.world, action)?)
}

fn check_put(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let world = &game.world;
    let (who, id) = (actor(world, action)?.0, item_detail(world, action)?);
    let container = open_container(world, who, action.target)?;
    let refuse = |template| Err(Scene::of(who).item(id).second(action.target).refusal(world, template));
    let (weight, tenths) = (carrying::item_weight(world, id), |pounds: i32| i64::from(pounds) * 10);
    let lightens = world.item(id).and_then(|item| item.container.as_ref()).is_some_and(|inner| inner.burden != 100);
    if id == action.target {
        refuse("$p cannot go inside itself.")
    } else if lightens {
        refuse("The magic of $p will not suffer being shut in $P.")
    } else if container.heaviest.is_some_and(|most| weight > tenths(most))
        || weight.saturating_add(carrying::weight(world, action.target)) > tenths(container.capacity)
    {
        refuse("$p will not fit in $P.")
    } else {
        Ok(())
    }
}

fn put(game: &mut Game, action: &Action, _: &Outcome) {
    let Some((who, item)) = action.origin.zip(action.detail("item").as_entity()) else { return };
    let is_surface =
        game.world.item(action.target).and_then(|item| item.container.as_ref()).is_some_and(|it| it.surface);
    if placing::relocate(game, item, action.target).is_ok() {
        let scene = Scene::of(who).item(item).second(action.target).word(if is_surface { "on" } else { "in" });
        scene.tell(game, "You put $p $T $P.", "$n puts $p $T $P.");
    }
}

fn check_give(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (world, receiver) = (&game.world, action.target);
    let (who, item) = (actor(world, action)?.0, item_detail(world, action)?);
    let character = world.character(receiver).ok_or(SENSELESS)?;
    let template = match overload(world, receiver, item) {
        _ if receiver == who => "You have it already.",
        _ if character.mob().is_some_and(|mob| mob.sheet.shop.is_some()) => "$N takes no gifts. Try 'sell'.",
        Some("hands") => "$N has no hand free for $p.",
        Some(_) => "$p is more weight than $N can bear.",
        None if !Sight::of(world, receiver).sees(item) => "$N cannot see $p.",
        None => return Ok(()),
    };
    Err(Scene::of(who).target(receiver).item(item).refusal(world, template))
}

fn give(game: &mut Game, action: &Action, _: &Outcome) {
    let Some((who, item)) = action.origin.zip(action.detail("item").as_entity()) else { return };
    if placing::relocate(game, item, action.target).is_ok() {
        let scene = Scene::of(who).target(action.target).item(item);
        scene.tell(game, "You give $p to $N.", "$n gives $p to $N.");
        scene.tell_target(game, "$n gives you $p.");
    }
}
