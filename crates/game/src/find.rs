//! From a typed phrase to the things that it means. Only what the seeker can see is found, newest arrival first.

use crate::naming;
use crate::sight::Sight;
use crate::words::{self, Selector};
use runehold_world::{Direction, Id, Name, World};

/// What a phrase picks out of `candidates`: one thing at most, unless it says `all`.
pub fn select(world: &World, who: Id, phrase: &str, candidates: impl Iterator<Item = Id>) -> Vec<Id> {
    let sight = Sight::of(world, who);
    match Selector::read(phrase) {
        Selector::All(words) => {
            let is_meant = |id: Id| words.is_empty() || answers_to(world, id, words) || is_of_type(world, id, words);
            candidates.filter(|&id| is_meant(id) && sight.sees(id)).collect()
        }
        Selector::One(nth, words) => {
            let mut matches = candidates.filter(|&id| answers_to(world, id, words) && sight.sees(id));
            nth.checked_sub(1).and_then(|skipped| matches.nth(skipped)).into_iter().collect()
        }
    }
}

pub fn is_plural(phrase: &str) -> bool {
    matches!(Selector::read(phrase), Selector::All(_))
}

pub fn one(world: &World, who: Id, phrase: &str, candidates: impl Iterator<Item = Id>) -> Option<Id> {
    select(world, who, phrase, candidates).pop().filter(|_| !is_plural(phrase))
}

/// By its keywords, by a name that an effect gives it, and by how it is primed.
pub fn answers_to(world: &World, id: Id, typed: &str) -> bool {
    let (keywords, adjectives) = match (world.character(id), world.item(id)) {
        (Some(character), _) => (character.keywords(), [""; 2]),
        (_, Some(item)) => (item.keywords.as_str(), naming::adjectives(item)),
        _ => return false,
    };
    let sources = [keywords, naming::disguise(world, id).unwrap_or(""), adjectives[0], adjectives[1]];
    words::names(sources.into_iter().flat_map(words::bare), typed)
}

/// For `all armour` and `all weapons`.
fn is_of_type(world: &World, id: Id, typed: &str) -> bool {
    let typed = typed.to_lowercase().replace("armour", "armor");
    world.item(id).is_some_and(|item| [typed.as_str(), typed.trim_end_matches('s')].contains(&item.r#type.as_str()))
}

pub fn items_in(world: &World, holder: Id) -> impl Iterator<Item = Id> {
    world.contents(holder).iter().rev().copied().filter(|&id| world.item(id).is_some())
}

pub fn characters_in(world: &World, room: Id) -> impl Iterator<Item = Id> {
    world.contents(room).iter().rev().copied().filter(|&id| world.character(id).is_some())
}

/// What a character holds and has not primed.
pub fn carried(world: &World, who: Id) -> impl Iterator<Item = Id> {
    items_in(world, who).filter(|&id| world.item(id).is_some_and(|item| !item.is_primed()))
}

pub fn primed(world: &World, who: Id) -> impl Iterator<Item = Id> {
    world.character(who).into_iter().flat_map(|character| character.primed().iter().rev().copied())
}

/// All that a character holds, what is primed last.
pub fn held(world: &World, who: Id) -> impl Iterator<Item = Id> {
    carried(world, who).chain(primed(world, who))
}

pub fn on_floor(world: &World, who: Id) -> impl Iterator<Item = Id> {
    world.location(who).into_iter().flat_map(|room| items_in(world, room))
}

/// On the floor, or else held. Each is counted apart.
pub fn item_near(world: &World, who: Id, phrase: &str) -> Option<Id> {
    one(world, who, phrase, on_floor(world, who))
        .or_else(|| one(world, who, phrase, carried(world, who)))
        .or_else(|| one(world, who, phrase, primed(world, who)))
}

pub fn character_near(world: &World, who: Id, phrase: &str) -> Option<Id> {
    if ["self", "me"].iter().any(|word| word.eq_ignore_ascii_case(phrase)) {
        return Some(who);
    }
    one(world, who, phrase, characters_in(world, world.location(who)?))
}

/// A player by their whole name, or else by how it begins.
pub fn player(world: &World, who: Id, phrase: &str) -> Option<Id> {
    let named = world.account_named(phrase).map(|account| account.character);
    match named {
        Some(id) => Some(id).filter(|&id| world.exists(id) && Sight::of(world, who).sees(id)),
        None => one(world, who, phrase, world.players().iter().copied()),
    }
}

pub fn direction(world: &World, typed: &str) -> Option<Direction> {
    let directions = &world.ruleset().direction;
    let by_letter = directions.iter().find(|(_, rule)| words::same(&rule.letter, typed)).map(|(name, _)| name);
    by_letter.or_else(|| directions.keys().find(|name| words::begins(name.as_str(), typed))).copied()
}
