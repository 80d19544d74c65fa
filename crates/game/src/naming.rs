//! What things are called. The newest effect that renames its host has the say.

use runehold_rules::effects;
use runehold_text::strip;
use runehold_world::template::Way;
use runehold_world::{Body, Entity, Id, Item, Name, World};

pub(crate) fn disguise(world: &World, id: Id) -> Option<&str> {
    effects::on(world, id).rev().find_map(|(_, _, rule)| rule.host_name.as_deref())
}

/// As it appears in a sentence, in markup.
pub fn name(world: &World, id: Id) -> &str {
    disguise(world, id).unwrap_or_else(|| match world.get(id).map(Entity::body) {
        Some(Body::Character(character)) => character.name(),
        Some(Body::Item(item)) => &item.name,
        Some(Body::Room(room)) => &room.name,
        Some(Body::Area(area)) => &area.template().name,
        Some(Body::Effect(effect)) => effect.definition.as_str(),
        Some(Body::World | Body::Paper(_)) => "the world",
        None => "something that has gone",
    })
}

pub(crate) fn disguised_description(world: &World, id: Id) -> Option<&str> {
    effects::on(world, id).rev().find_map(|(_, _, rule)| rule.host_description.as_deref())
}

pub fn description(world: &World, id: Id) -> &str {
    disguised_description(world, id).unwrap_or_else(|| match world.get(id).map(Entity::body) {
        Some(Body::Character(character)) => character.description(),
        Some(Body::Item(item)) => &item.description,
        Some(Body::Room(room)) => &room.description,
        _ => "",
    })
}

/// For builders and logs: the plain name, with the vnum if there is one.
pub fn label(world: &World, id: Id) -> String {
    let name = strip(name(world, id));
    match world.get(id).and_then(|entity| entity.body().vnum()) {
        Some((_, vnum)) => format!("{name} [{vnum}]"),
        None => name,
    }
}

pub(crate) fn adjective(item: &Item, way: Way) -> &str {
    match (item.manner(way).adjective.as_str(), way) {
        ("", Way::Wear) => "worn",
        ("", Way::Wield) => "wielded",
        (own, _) => own,
    }
}

/// For wearing and for wielding; empty where it is not so primed.
pub(crate) fn adjectives(item: &Item) -> [&str; 2] {
    Way::BOTH.map(|way| item.grip(way).map_or("", |_| adjective(item, way)))
}
