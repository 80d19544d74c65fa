//! Picking things up and putting them down.

use super::{Command, NOBODY_HERE, NOT_HELD, NOT_HERE, command, equipment, needed};
use crate::actions::handling::open_container;
use crate::actions::money::MOST_COINS;
use crate::actions::require;
use crate::living::decay;
use crate::words::{first_word, two_phrases};
use crate::{GONE, Game, Reply, find, listing};
use runehold_rules::{Action, stats};
use runehold_text::Text;
use runehold_world::{ActionClass, Id, Item, ItemFlag, Value};

pub const COMMANDS: &[Command] = &[
    command(
        "get",
        get,
        "get <item> [[from] <container>]\nPicks something up. '2.sword' is the second sword, 'all.bread' all the bread, and 'all' everything.",
    ),
    command("drop", drop_things, "drop <item>\ndrop <number> gold|silver\nPuts something on the ground."),
    command("put", put, "put <item> [in] <container>\nStows something away."),
    command(
        "give",
        give,
        "give <item> [to] <someone>\ngive <number> gold|silver [to] <someone>\nHands something over.",
    ),
    command("inventory", inventory, "inventory\nLists what you carry. 'equipment' lists what you wear and wield."),
];

/// Does the same to each item that is still where it was found, and tells each refusal.
pub fn each(game: &mut Game, who: Id, items: Vec<Id>, none: &str, action: impl Fn(Id) -> Action) -> Reply {
    let holder = items.first().and_then(|&first| game.world.location(first)).ok_or(none)?;
    for item in items {
        if game.world.location(item) == Some(holder)
            && let Err(refusal) = game.attempt(&action(item))
        {
            game.refuse(who, &refusal);
        }
    }
    Ok(())
}

fn get(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, words) = (&game.world, needed(words, "Get what?")?);
    let (what, from) = two_phrases(words, &["from"]);
    let container = if from.is_empty() { None } else { find::item_near(world, who, from) };
    // "get long sword" names one thing, where "get sword chest" names two.
    let is_container = container.is_some_and(|id| world.item(id).is_some_and(|item| item.container.is_some()));
    let on_floor = if is_container { Vec::new() } else { find::select(world, who, words, find::on_floor(world, who)) };
    let (items, none) = match container {
        Some(container) if on_floor.is_empty() => {
            open_container(world, who, container)?;
            let is_greedy = find::is_plural(what) && decay::is_pit(world, container) && !stats::is_staff(world, who);
            require(!is_greedy, "Leave some for others: take one thing at a time.")?;
            (find::select(world, who, what, find::items_in(world, container)), "There is nothing like that in it.")
        }
        _ => (on_floor, NOT_HERE),
    };
    each(game, who, items, none, |item| Action::new(ActionClass::GET, who, item))
}

/// Reads "25 gold" into an action's details, and returns the words after it.
fn coins(words: &str) -> Option<(&'static str, Value, &str)> {
    let (number, rest) = first_word(words);
    let (coin, rest) = first_word(rest);
    let digits = number.strip_prefix(['-', '+']).unwrap_or(number);
    let count = number.parse::<f64>().ok().filter(|_| digits.bytes().all(|digit| digit.is_ascii_digit()))?;
    let metal = match coin.to_lowercase().as_str() {
        "gold" => "gold",
        "silver" | "coin" | "coins" => "silver",
        _ => return None,
    };
    let rest = match first_word(rest) {
        ("coin" | "coins", after) => after,
        _ => rest,
    };
    Some((metal, Value::Number(count.clamp(-1.0, 2.0 * MOST_COINS as f64)), rest))
}

fn drop_things(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, words) = (&game.world, needed(words, "Drop what?")?);
    if let Some((metal, count, _)) = coins(words) {
        let room = world.location(who).ok_or(GONE)?;
        return game.attempt(&Action::new(ActionClass::PAY, who, room).with(metal, count)).map(drop);
    }
    let mut items = find::select(world, who, words, find::carried(world, who));
    let would_drop =
        |&item: &Id| ![ItemFlag::NODROP, ItemFlag::MELTDROP].into_iter().any(|flag| stats::item_is(world, item, flag));
    if items.is_empty()
        && let Some(primed) = find::one(world, who, words, find::primed(world, who))
    {
        if would_drop(&primed) {
            equipment::take_off(game, who, primed)?;
        }
        items.push(primed);
    }
    each(game, who, items, NOT_HELD, |item| Action::new(ActionClass::DROP, who, item))
}

fn put(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (what, into)) = (&game.world, two_phrases(words, &["in", "into", "on"]));
    let container = find::item_near(world, who, needed(into, "Put what in what?")?).ok_or(NOT_HERE)?;
    open_container(world, who, container)?;
    let items = find::select(
        world,
        who,
        what,
        find::carried(world, who).filter(|&item| item != container || !find::is_plural(what)),
    );
    each(game, who, items, NOT_HELD, |item| Action::new(ActionClass::PUT, who, container).with("item", item))
}

fn give(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let receiver =
        |phrase| Reply::Ok(find::character_near(world, who, needed(phrase, "Give what to whom?")?).ok_or(NOBODY_HERE)?);
    if let Some((metal, count, rest)) = coins(words) {
        let receiver = receiver(rest.strip_prefix("to ").unwrap_or(rest).trim())?;
        return game.attempt(&Action::new(ActionClass::PAY, who, receiver).with(metal, count)).map(drop);
    }
    let (what, whom) = two_phrases(words, &["to"]);
    let (receiver, items) = (receiver(whom)?, find::select(world, who, what, find::carried(world, who)));
    each(game, who, items, NOT_HELD, |item| Action::new(ActionClass::GIVE, who, receiver).with("item", item))
}

/// What fills a slot is left to `equipment`, as in ROM.
fn inventory(game: &mut Game, who: Id, _: &str) -> Reply {
    let world = &game.world;
    let is_slotted = |item: &Item| item.grips().any(|(_, grip)| grip.slot.is_some());
    let items = find::items_in(world, who).filter(|&id| !world.item(id).is_some_and(is_slotted));
    game.reply_text(who, listing::item_list(world, who, Text::plain("You are carrying:"), items));
    Ok(())
}
