//! Who stands, sits or lies on what.

use crate::{Reply, Scene, find};
use runehold_world::template::Furniture;
use runehold_world::{FurnitureFlag as Flag, Id, Position, World};

/// What a character is using, as long as the two are still in one room.
pub fn under(world: &World, who: Id) -> Option<(Id, &Furniture)> {
    let id = world.vitals(who)?.furniture.filter(|&id| world.location(id) == world.location(who))?;
    Some((id, world.item(id)?.furniture.as_ref()?))
}

/// "at", "on" or "in", if the furniture is made for this position. `wished` wins where there is a choice.
pub fn preposition(furniture: &Furniture, position: Position, wished: &str) -> Option<&'static str> {
    let flags = match position {
        Position::Standing => [Flag::STAND_AT, Flag::STAND_ON, Flag::STAND_IN],
        Position::Sitting => [Flag::SIT_AT, Flag::SIT_ON, Flag::SIT_IN],
        Position::Resting => [Flag::REST_AT, Flag::REST_ON, Flag::REST_IN],
        Position::Sleeping => [Flag::SLEEP_AT, Flag::SLEEP_ON, Flag::SLEEP_IN],
        _ => return None,
    };
    let offered = flags.into_iter().zip(["at", "on", "in"]).filter(|(flag, _)| furniture.flags.has(*flag));
    offered.map(|(_, word)| word).min_by_key(|word| !word.eq_ignore_ascii_case(wished))
}

pub fn users(world: &World, id: Id) -> impl Iterator<Item = Id> {
    let room = world.location(id).filter(|_| world.item(id).is_some_and(|item| item.furniture.is_some()));
    let is_user = move |&who: &Id| world.vitals(who).is_some_and(|vitals| vitals.furniture == Some(id));
    room.into_iter().flat_map(|room| find::characters_in(world, room)).filter(is_user)
}

/// Refuses to let `who` make off with furniture that is in use.
pub fn require_unused(world: &World, who: Id, id: Id) -> Reply {
    let Some(user) = users(world, id).next() else { return Ok(()) };
    let template = if user == who { "You would have to get off $p first." } else { "$N is using $p." };
    Err(Scene::of(who).target(user).item(id).refusal(world, template))
}

pub fn get_off(world: &mut World, who: Id) {
    if world.vitals(who).is_some_and(|vitals| vitals.furniture.is_some())
        && let Some(vitals) = world.vitals_mut(who)
    {
        vitals.furniture = None;
    }
}
