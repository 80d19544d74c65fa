//! Standing, sitting, resting and sleeping, on the floor or on furniture.

use super::{SENSELESS, require, text_detail};
use crate::living::furniture;
use crate::{Game, Reply, Scene, view};
use runehold_rules::{Action, Outcome, Rule, stats};
use runehold_world::{Affect, Id, Position, World};

pub const RULE: Rule<Game> = Rule { propose: check, apply, ..Rule::NOTHING };

struct Change {
    from: Position,
    to: Position,
    /// With "at", "on" or "in".
    furniture: Option<(Id, &'static str)>,
}

/// Unless other furniture is named, a character stays on what it is on, as long as that suits and it is not getting up.
fn change(world: &World, action: &Action) -> Reply<Change> {
    let (who, wished) = (action.target, text_detail(action, "preposition"));
    let is_posture = |position: &Position| *position >= Position::Sleeping && *position != Position::Fighting;
    let to = Position::from_word(text_detail(action, "position")).filter(is_posture);
    let (from, to) = world.vitals(who).map(|vitals| vitals.position).zip(to).ok_or(SENSELESS)?;
    require(from != Position::Fighting, "Not while you are still fighting!")?;
    require(from >= Position::Sleeping, "Your wounds are too grave for that.")?;

    let (old, named) = (furniture::under(world, who).map(|(id, _)| id), action.detail("furniture").as_entity());
    let suited = |id| Some((id, furniture::preposition(world.item(id)?.furniture.as_ref()?, to, wished)?));
    let furniture = named.or(old.filter(|_| to != Position::Standing)).and_then(suited);
    if let Some(id) = named.filter(|&id| Some(id) != old || furniture.is_none()) {
        require(world.location(id) == world.location(who), SENSELESS)?;
        let places = world.item(id).and_then(|item| item.furniture.as_ref()).map_or(0, |it| it.people.max(0));
        let scene = Scene::of(who).item(id).word(to.word());
        let (_, preposition) = furniture.ok_or_else(|| scene.refusal(world, "$p is not made for $T."))?;
        if furniture::users(world, id).count() >= places as usize {
            return Err(scene.word(preposition).refusal(world, "There is no room $T $p."));
        }
    }
    require(from != to || furniture.map(|(id, _)| id) != old, &format!("You are {} already.", to.word()))?;
    Ok(Change { from, to, furniture })
}

fn check(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let is_asleep = change(&game.world, action)?.from == Position::Sleeping;
    require(!is_asleep || !stats::has(&game.world, action.target, Affect::SLEEP), "This sleep is too deep to break.")
}

fn apply(game: &mut Game, action: &Action, _: &Outcome) {
    let (Ok(Change { from, to, furniture }), who) = (change(&game.world, action), action.target) else { return };
    if let Some(vitals) = game.world.vitals_mut(who) {
        (vitals.position, vitals.furniture) = (to, furniture.map(|(id, _)| id));
    }
    let (own, others) = match to {
        Position::Sleeping => ("go to sleep", "goes to sleep"),
        Position::Resting => ("rest", "rests"),
        Position::Sitting if from < to => ("sit up", "sits up"),
        Position::Sitting => ("sit down", "sits down"),
        _ if furniture.is_some() => ("stand", "stands"),
        _ if from == to => ("step away", "steps away"),
        _ => ("stand up", "stands up"),
    };
    let wakes_up = from == Position::Sleeping && to != from;
    let (wake, wakes) = if wakes_up { ("wake and ", "wakes and ") } else { ("", "") };
    let (scene, place) = match furniture {
        Some((id, preposition)) => (Scene::of(who).item(id).word(preposition), " $T $p"),
        None => (Scene::of(who), ""),
    };
    scene.tell(game, &format!("You {wake}{own}{place}."), &format!("$n {wakes}{others}{place}."));
    if wakes_up && to == Position::Standing {
        view::show_room(game, who, true);
    }
}
