//! What a new character may be called. Existing characters are never checked again, so no new area can lock one out.

use crate::words::{bare, same};
use runehold_world::{Name, World};

/// Words that commands or the login give a meaning to.
const MEANINGFUL: [&str; 8] = ["all", "self", "me", "you", "someone", "something", "back", "auto"];

/// The name as it will be written.
pub fn check(world: &World, typed: &str) -> Result<String, &'static str> {
    if !(2..=12).contains(&typed.len()) || !typed.bytes().all(|letter| letter.is_ascii_alphabetic()) {
        return Err("Use from 2 to 12 letters, A to Z, and nothing else.");
    }
    let ruleset = world.ruleset();
    let reserved = ruleset.newcomer.reserved_names.iter().map(String::as_str).chain(MEANINGFUL);
    let clans = ruleset.clan.keys().map(|clan| clan.as_str());
    let mobs = world.content().templates().mobs.values().flat_map(|mob| bare(&mob.keywords));
    if reserved.chain(clans).chain(mobs).any(|taken| same(taken, typed)) {
        return Err("That already means something in this world. Please choose another.");
    }
    Ok(typed[..1].to_ascii_uppercase() + &typed[1..].to_ascii_lowercase())
}
