//! The built-in commands. Each is a small function that parses its words, starts an action and tells the outcome.
//! Where a command stands in the table, and who may use it, is for the ruleset to say.

pub mod abilities;
mod access;
mod account;
mod casting;
mod company;
mod editing;
pub mod equipment;
mod fighting;
mod handling;
pub mod help;
mod looking;
mod map;
mod mobprogs;
mod moving;
pub mod notes;
mod nourishment;
mod options;
mod pastimes;
mod people;
mod sheet;
pub mod speech;
pub mod staff;
mod stealth;
mod trade;
mod training;

use crate::{Game, Reply};
use runehold_world::Id;

pub struct Command {
    name: &'static str,
    /// How to type it, then what it does.
    pub help: &'static str,
    pub run: fn(&mut Game, Id, &str) -> Reply,
    /// Only the player can give it, at their own keyboard.
    pub personal: bool,
}

const fn command(name: &'static str, run: fn(&mut Game, Id, &str) -> Reply, help: &'static str) -> Command {
    Command { name, help, run, personal: false }
}

const fn personal(name: &'static str, run: fn(&mut Game, Id, &str) -> Reply, help: &'static str) -> Command {
    Command { name, help, run, personal: true }
}

const TOPICS: &[&[Command]] = &[
    abilities::COMMANDS,
    access::COMMANDS,
    account::COMMANDS,
    company::COMMANDS,
    casting::COMMANDS,
    editing::COMMANDS,
    equipment::COMMANDS,
    fighting::COMMANDS,
    handling::COMMANDS,
    help::COMMANDS,
    looking::COMMANDS,
    map::COMMANDS,
    mobprogs::COMMANDS,
    moving::COMMANDS,
    notes::COMMANDS,
    options::COMMANDS,
    nourishment::COMMANDS,
    pastimes::COMMANDS,
    people::COMMANDS,
    sheet::COMMANDS,
    speech::COMMANDS,
    trade::COMMANDS,
    stealth::COMMANDS,
    training::COMMANDS,
];

pub fn named(name: &str) -> Option<&'static Command> {
    TOPICS.iter().chain(staff::TOPICS).copied().flatten().find(|command| command.name == name)
}

const NOT_HERE: &str = "You see no such thing here.";
const NOBODY_HERE: &str = "There is nobody like that here.";
const NOT_HELD: &str = "You do not have that.";
const PLAYERS_ONLY: &str = "Only a player can do that.";

/// The words, unless there are none.
fn needed<'a>(words: &'a str, question: &str) -> Reply<&'a str> {
    if words.is_empty() { Err(question.into()) } else { Ok(words) }
}
