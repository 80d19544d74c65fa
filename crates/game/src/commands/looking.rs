//! Looking about.

use super::{Command, NOT_HERE, command, needed};
use crate::actions::handling::open_container;
use crate::actions::{doors, money, require};
use crate::sight::{self, Sight};
use crate::words::{self, Selector, first_word};
use crate::{GONE, Game, Reply, Scene, find, listing, naming, view};
use runehold_rules::Action;
use runehold_session::Table;
use runehold_text::Text;
use runehold_world::{ActionClass, Direction, Id, Name, World};

pub const COMMANDS: &[Command] = &[
    command(
        "look",
        look,
        "look [someone, something or a direction]\nlook in <container>\nShows the room, or one thing in it.",
    ),
    command("examine", examine, "examine <something>\nLooks at something, and into it."),
    command("exits", exits, "exits\nLists the open ways out, and where they lead."),
    command(
        "scan",
        scan,
        "scan [direction]\nShows who is in the rooms next to you, or up to three rooms off in one direction.",
    ),
];

fn look(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, here) = (&game.world, game.world.location(who).ok_or(GONE)?);
    let phrase = match first_word(words) {
        ("", "") => return game.attempt(&Action::new(ActionClass::LOOK, who, here)).map(drop),
        (link, phrase) if ["i", "in", "into", "on"].iter().any(|known| known.eq_ignore_ascii_case(link)) => {
            let item = find::item_near(world, who, needed(phrase, "Look in what?")?).ok_or(NOT_HERE)?;
            return look_in(game, who, item);
        }
        (link, phrase) if link.eq_ignore_ascii_case("at") && !phrase.is_empty() => phrase,
        _ => words,
    };
    let sight = Sight::of(world, who);
    require(!sight.is_blind, view::BLIND)?;
    let direction = find::direction(world, phrase).filter(|_| !sight.in_dark);
    // A letter is a direction before it is the start of anything else.
    match direction.filter(|_| phrase.len() == 1).is_none().then(|| subject(world, sight, phrase)).flatten() {
        Some((target, detail)) => {
            game.attempt(&Action::new(ActionClass::LOOK, who, target).with("detail", detail)).map(drop)
        }
        None => {
            look_toward(game, who, direction.ok_or(if sight.in_dark { "It is too dark to see." } else { NOT_HERE })?)
        }
    }
}

/// A character, an item, or a detail of an item or of the room.
fn subject(world: &World, sight: Sight, phrase: &str) -> Option<(Id, Option<String>)> {
    let who = sight.viewer;
    if let Some(character) = find::character_near(world, who, phrase) {
        return Some((character, None));
    }
    let Selector::One(nth, typed) = Selector::read(phrase) else { return None };
    let items = find::held(world, who).chain(find::on_floor(world, who)).filter(|&id| sight.sees(id));
    let mut matches = items.chain(world.location(who).filter(|_| !sight.in_dark)).filter_map(|id| {
        let is_named = find::answers_to(world, id, typed);
        let is_disguised = is_named && naming::disguised_description(world, id).is_some();
        let detail = view::detail(world, id, typed).filter(|_| !is_disguised).map(|_| typed.to_owned());
        (is_named || detail.is_some()).then_some((id, detail))
    });
    matches.nth(nth.checked_sub(1)?)
}

fn look_toward(game: &mut Game, who: Id, direction: Direction) -> Reply {
    const NOTHING: &str = "There is nothing much to see that way.";
    let room = game.world.location(who).and_then(|room| game.world.room(room)).ok_or(GONE)?;
    let exit = room.exit(direction).ok_or(NOTHING)?;
    let mut text = Text::markup(if exit.description.is_empty() { NOTHING } else { &exit.description });
    if exit.door.is_some() && !exit.keywords.trim().is_empty() {
        let state = if room.is_shut(direction) { "closed" } else { "open" };
        text.end_line().push_markup(&format!("The {} is {state}.", doors::name(exit)));
    }
    game.reply_text(who, text);
    Ok(())
}

fn look_in(game: &mut Game, who: Id, id: Id) -> Reply {
    let (world, scene) = (&game.world, Scene::of(who).item(id));
    if let Some(drink) = &world.item(id).ok_or(GONE)?.drink {
        let colour = world.ruleset().liquid.get(&drink.liquid).map_or("murky", |liquid| &liquid.colour);
        let template = match i64::from(drink.amount) * 4 / i64::from(drink.capacity.max(1)) {
            _ if drink.amount <= 0 && drink.capacity > 0 => "$p is empty.",
            0 if drink.capacity > 0 => "$p holds a little $T liquid.",
            1 | 2 => "$p is about half full of $T liquid.",
            _ => "$p is well filled with $T liquid.",
        };
        game.reply_text(who, scene.word(colour).render(world, who, template));
        return Ok(());
    }
    open_container(world, who, id)?;
    game.reply_text(
        who,
        listing::item_list(world, who, scene.render(world, who, "$p holds:"), find::items_in(world, id)),
    );
    Ok(())
}

fn examine(game: &mut Game, who: Id, words: &str) -> Reply {
    look(game, who, needed(words, "Examine what?")?)?;
    let found = find::item_near(&game.world, who, words).and_then(|id| Some((id, game.world.item(id)?)));
    match found {
        Some((id, item)) if item.container.is_some() || item.drink.is_some() => return look_in(game, who, id),
        Some((_, item)) if let Some(sum) = &item.money => {
            game.reply(who, &format!("It comes to {}.", money::words(sum)))
        }
        _ => {}
    }
    Ok(())
}

fn exits(game: &mut Game, who: Id, _: &str) -> Reply {
    let (world, sight) = (&game.world, Sight::of(&game.world, who));
    require(!sight.is_blind, view::BLIND)?;
    let row = |(direction, to): (Direction, Id)| {
        let name = if sight::is_dark(world, to) && !sight.is_keen { "Darkness" } else { naming::name(world, to) };
        listing::row([direction.as_str(), name])
    };
    let table = listing::table(&["Exit", "Leads to"], view::open_exits(world, who).map(row).collect());
    game.reply_table(who, table, "You can see no way out.");
    Ok(())
}

fn scan(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, here) = (&game.world, game.world.location(who).ok_or(GONE)?);
    crate::interpreter::require_position(world, who, runehold_world::Position::Resting)?;
    let mut places = Vec::new();
    if words.is_empty() {
        places.push((here, "here".to_owned()));
        places.extend(view::open_exits(world, who).map(|(direction, to)| (to, format!("one step {direction}"))));
    } else {
        let direction = find::direction(world, words).ok_or("Scan in which direction?")?;
        let onward = |&room: &Id| {
            sight::destination(world, who, world.room(room).filter(|room| !room.is_shut(direction))?, direction)
        };
        let rooms = std::iter::successors(Some(here), onward).skip(1).zip(1..=3);
        places.extend(rooms.map(|(room, steps)| (room, format!("{} {direction}", words::counted(steps, "step")))));
    }
    let rows = places.iter().flat_map(|(room, place)| {
        let sight = Sight::under(world, who, sight::is_dark(world, *room));
        let seen = find::characters_in(world, *room).filter(move |&id| id != who && sight.sees(id));
        seen.map(|id| listing::row([naming::name(world, id), place]))
    });
    let table = Table { headed: false, ..listing::table(&["Who", "Where"], rows.collect()) };
    game.reply_table(who, table, "You see nobody.");
    Ok(())
}
