//! What a rank allows. Staff power comes from the account's rank alone, never from a level, and reaches only those of
//! a lower rank. Every command here is personal, so nobody can be made to give one, and the interpreter logs each use.

mod altering;
mod discipline;
pub mod fields;
mod inspecting;
mod making;
mod presence;
mod running;
mod watching;

pub use altering::OTHER_NAMES;

use super::{Command, needed};
use crate::actions::require;
use crate::mobs::mobprog::anywhere;
use crate::society::wiznet;
use crate::words::{begins, first_word};
use crate::{GONE, Game, Reply, find, naming, sight};
use runehold_text::Text;
use runehold_world::template::Sort;
use runehold_world::{Id, PlayerFlag, Vnum, World};

pub const TOPICS: &[&[Command]] = &[
    altering::COMMANDS,
    discipline::COMMANDS,
    inspecting::COMMANDS,
    making::COMMANDS,
    presence::COMMANDS,
    running::COMMANDS,
    watching::COMMANDS,
];

const NO_SUCH_PLAYER: &str = "No player of that name is in the game.";

/// The room, anything in it or held, or any player.
pub fn anything(world: &World, who: Id, phrase: &str) -> Option<Id> {
    if phrase.eq_ignore_ascii_case("here") {
        return world.location(who);
    }
    find::character_near(world, who, phrase)
        .or_else(|| find::item_near(world, who, phrase))
        .or_else(|| find::player(world, who, phrase))
}

/// A player by their whole name, or else the nearest character that answers to it.
fn character(world: &World, who: Id, phrase: &str) -> Reply<Id> {
    let named = world.account_named(needed(phrase, "Whom?")?).and_then(|_| find::player(world, who, phrase));
    Ok(named.or_else(|| anywhere(world, who, Sort::Mob, phrase)).ok_or("There is nobody like that in the game.")?)
}

fn player(world: &World, who: Id, phrase: &str) -> Reply<Id> {
    let own = ["self", "me"].contains(&needed(phrase, "Which player?")?).then_some(who);
    Ok(own
        .filter(|&who| world.player(who).is_some())
        .or_else(|| find::player(world, who, phrase))
        .ok_or(NO_SUCH_PLAYER)?)
}

fn item(world: &World, who: Id, phrase: &str) -> Reply<Id> {
    Ok(anywhere(world, who, Sort::Item, needed(phrase, "Which item?")?).ok_or("There is no such item in the game.")?)
}

/// A room by its vnum, or by someone or something in it.
fn place(game: &Game, who: Id, phrase: &str) -> Reply<Id> {
    let world = &game.world;
    let room = match needed(phrase, "Where?")?.parse() {
        Ok(vnum) => world.find_room(Vnum(vnum)),
        Err(_) if phrase.eq_ignore_ascii_case("here") => world.location(who),
        Err(_) => {
            character(world, who, phrase).or_else(|_| item(world, who, phrase)).ok().and_then(|id| world.room_of(id))
        }
    };
    let is_known =
        |&room: &Id| world.area_of(room).is_some() && sight::knows_room(world, game.player_behind(who), room);
    Ok(room.filter(is_known).ok_or("There is no such place.")?)
}

/// Splits off a word such as `mob`, `obj` or `room`.
fn sort(words: &str) -> Option<(Sort, &str)> {
    let (word, rest) = first_word(words);
    let sorts = [
        ("mobile", Sort::Mob),
        ("character", Sort::Mob),
        ("object", Sort::Item),
        ("item", Sort::Item),
        ("room", Sort::Room),
    ];
    sorts.into_iter().find(|(name, _)| word.len() >= 3 && begins(name, word)).map(|(_, sort)| (sort, rest))
}

fn of_sort(game: &Game, who: Id, sort: Sort, phrase: &str) -> Reply<Id> {
    match sort {
        Sort::Mob => character(&game.world, who, phrase),
        Sort::Item => item(&game.world, who, phrase),
        Sort::Room if phrase.is_empty() => Ok(game.world.location(who).ok_or(GONE)?),
        Sort::Room => place(game, who, phrase),
    }
}

/// Whether something is no player's, or is a lower rank's. A mob is whoever is switched into it.
fn is_below(game: &Game, who: Id, id: Id) -> bool {
    let world = &game.world;
    let accounts = world.outward(id).filter_map(|holder| world.account(game.player_behind(holder)));
    accounts.into_iter().all(|account| !world.ruleset().outranks(account.rank, game.rank_behind(who)))
}

fn below(game: &Game, who: Id, id: Id) -> Reply<Id> {
    require(is_below(game, who, id), "You can do that only to those of a lower rank.").map(|()| id)
}

fn own_or_below(game: &Game, who: Id, id: Id) -> Reply<Id> {
    let is_own = game.world.outward(id).any(|holder| game.player_behind(holder) == game.player_behind(who));
    if is_own { Ok(id) } else { below(game, who, id) }
}

/// Answers with plain text.
fn done(game: &mut Game, who: Id, plain: &str) -> Reply {
    game.reply_text(who, Text::plain(plain).capitalise_at(0).clone());
    Ok(())
}

/// Answers, and tells the staff who listen for a topic.
fn announced(game: &mut Game, who: Id, topic: PlayerFlag, plain: &str) -> Reply {
    let news = format!("{}: {plain}", naming::label(&game.world, game.player_behind(who)));
    wiznet::deed(game, who, topic, &news);
    done(game, who, plain)
}

/// Flips a player's flag, and returns whether it is now set.
fn toggle(world: &mut World, id: Id, flag: PlayerFlag) -> Reply<bool> {
    let flags = &mut world.player_mut(id).ok_or(GONE)?.flags;
    flags.set(flag, !flags.has(flag));
    Ok(flags.has(flag))
}
