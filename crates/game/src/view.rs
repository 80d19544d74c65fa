//! How rooms, characters and items look.

use crate::listing::{self, Setting};
use crate::living::furniture;
use crate::sight::{self, Sight};
use crate::{Game, Scene, combat, find, naming, words};
use runehold_rules::{quality, stats};
use runehold_session::{Body, Kind};
use runehold_text::{Ink, Text};
use runehold_world::*;

pub const BLIND: &str = "You are blind, and see nothing.";

const AURAS: [(Affect, &str); 5] = [
    (Affect::INVISIBLE, "(Invis) "),
    (Affect::HIDE, "(Hide) "),
    (Affect::CHARM, "(Charmed) "),
    (Affect::PASS_DOOR, "(Translucent) "),
    (Affect::FAERIE_FIRE, "(Pink Aura) "),
];

/// The ways out that a character can see and walk, in the ruleset's order, with where they lead.
pub fn open_exits(world: &World, who: Id) -> impl Iterator<Item = (Direction, Id)> {
    world.location(who).into_iter().flat_map(move |room| exits_from(world, who, room))
}

/// As [`open_exits`], were the character in that room.
pub fn exits_from(world: &World, who: Id, room: Id) -> impl Iterator<Item = (Direction, Id)> {
    let room = world.room(room);
    world.ruleset().direction.keys().filter_map(move |&direction| {
        let room = room.filter(|room| !room.is_shut(direction))?;
        Some((direction, sight::destination(world, who, room, direction)?))
    })
}

/// `in_passing` leaves the description out, for those who have asked for that.
pub fn show_room(game: &mut Game, who: Id, in_passing: bool) {
    let world = &game.world;
    let Some(room) = world.location(who).filter(|_| game.session_of(who).is_some()) else { return };
    let (sight, is) = (Sight::of(world, who), |flag| stats::player_is(world, who, flag));
    let mut text = Text::with_capacity(1024);
    if !crate::scene::is_awake(world, who) {
        text.push("You are asleep, and see only dreams.");
    } else if sight.is_blind {
        text.push(BLIND);
    } else if sight.in_dark {
        text.push("It is too dark to see.");
        push_characters(&mut text, game, sight, room);
    } else {
        text.set_ink(Ink::Role(b's')).push_markup(naming::name(world, room)).set_ink(Ink::Plain);
        if sight.is_keen && stats::is_staff(world, who) {
            text.push(&format!(" [Room {room}]"));
        }
        let (is_described, by_ear) = (!(in_passing && is(PlayerFlag::BRIEF)), crate::clients::reader::is_on(game, who));
        if is_described && !by_ear {
            text.push("\n  ").set_ink(Ink::Role(b'S')).push_markup(naming::description(world, room).trim_end());
        }
        if is(PlayerFlag::AUTOEXIT) {
            push_exits(text.set_ink(Ink::Plain).push(if by_ear { "\n" } else { "\n\n" }), world, who);
        }
        text.set_ink(Ink::Role(b'O'));
        listing::push_items(&mut text, world, sight, find::items_in(world, room), Setting::Floor);
        push_characters(text.set_ink(Ink::Plain), game, sight, room);
        if is_described && by_ear {
            text.push("\n\n").set_ink(Ink::Role(b'S')).push_markup(naming::description(world, room).trim_end());
        }
    }
    game.send(who, Kind::Room, Body::Prose(text));
}

fn push_exits(text: &mut Text, world: &World, who: Id) {
    text.set_ink(Ink::Role(b'o')).push("[Exits:");
    let mut ending = " none]";
    for (direction, _) in open_exits(world, who) {
        text.push(" ").push(direction.as_str());
        ending = "]";
    }
    text.push(ending);
}

fn push_characters(text: &mut Text, game: &Game, sight: Sight, room: Id) {
    let world = &game.world;
    for (id, character) in find::characters_in(world, room).filter_map(|id| Some((id, world.character(id)?))) {
        if id != sight.viewer && sight.sees(id) {
            push_character(text.end_line(), game, sight, id, character);
        } else if id != sight.viewer
            && sight.in_dark
            && !sight.is_outranked_by(id)
            && stats::has(world, id, Affect::INFRARED)
        {
            text.end_line().push("A pair of red eyes gleams in the dark.");
        }
    }
}

fn push_character(text: &mut Text, game: &Game, sight: Sight, id: Id, character: &Character) {
    let (world, player) = (&game.world, character.player());
    let affects = stats::affects(world, id);
    let is = |flag| player.is_some_and(|player| player.flags.has(flag));
    let marks = [
        (is(PlayerFlag::AFK), "[AFK] "),
        (player.is_some() && game.session_of(id).is_none(), "(Linkless) "),
        (player.is_some_and(|player| player.invisible_below.is_some()), "(Wizi) "),
        (character.alignment() <= -350 && sight.has(Affect::DETECT_EVIL), "(Red Aura) "),
        (character.alignment() >= 350 && sight.has(Affect::DETECT_GOOD), "(Golden Aura) "),
        (affects.has(Affect::SANCTUARY), "(White Aura) "),
        (is(PlayerFlag::KILLER), "(KILLER) "),
        (is(PlayerFlag::THIEF), "(THIEF) "),
    ];
    let auras = AURAS.into_iter().map(|(affect, aura)| (affects.has(affect), aura));
    for (_, mark) in auras.chain(marks).filter(|(shows, _)| *shows) {
        text.push(mark);
    }

    let (position, disguise, start) = (character.vitals.position, naming::disguise(world, id), text.as_str().len());
    let is_as_built = |mob: &&Mob| {
        position == mob.sheet.positions()[0]
            && character.vitals.furniture.is_none()
            && disguise.is_none()
            && !mob.sheet.presence.is_empty()
    };
    if let Some(mob) = character.mob().filter(is_as_built) {
        text.push_markup(mob.sheet.presence.trim_end());
        return;
    }
    text.push_markup(disguise.unwrap_or(character.name())).capitalise_at(start);
    if let Some(player) = player.filter(|_| disguise.is_none() && position == Position::Standing)
        && !stats::player_is(world, sight.viewer, PlayerFlag::BRIEF)
    {
        text.push_typed(&player.title);
    }
    push_posture(text, world, sight, id, position);
}

fn push_posture(text: &mut Text, world: &World, sight: Sight, id: Id, position: Position) {
    let name = |id, unseen| if sight.sees(id) { naming::name(world, id) } else { unseen };
    let place = furniture::under(world, id).and_then(|(id, it)| Some((id, furniture::preposition(it, position, "")?)));
    if let Some((id, preposition)) = place {
        text.push(" is ").push(position.word()).push(" ").push(preposition).push(" ");
        text.push_markup(name(id, "something")).push(".");
        return;
    }
    match position {
        Position::Standing => text.push(" is here."),
        Position::Fighting => match combat::opponent(world, id) {
            Some(other) if other == sight.viewer => text.push(" is here, fighting YOU!"),
            Some(other) => text.push(" is here, fighting ").push_markup(name(other, "someone")).push("."),
            None => text.push(" is here, spoiling for a fight."),
        },
        _ if position >= Position::Sleeping => text.push(" is ").push(position.word()).push(" here."),
        _ => text.push(" lies here, ").push(position.word()).push("."),
    };
}

/// The text of a room's or an item's detail with these keywords.
pub fn detail<'a>(world: &'a World, id: Id, typed: &str) -> Option<&'a str> {
    let details = world.room(id).map(|room| &room.details).or_else(|| Some(&world.item(id)?.details))?;
    details.iter().find(|detail| words::names(words::bare(&detail.keywords), typed)).map(|detail| detail.text.as_str())
}

pub fn show_character(game: &mut Game, who: Id, id: Id) {
    let world = &game.world;
    let Some(character) = world.character(id) else { return };
    let (scene, description) = (Scene::of(who).target(id), naming::description(world, id));
    let mut text = Text::new();
    match character.player() {
        _ if description.is_empty() => text.append(&scene.render(world, who, "Nothing about $N catches your eye.")),
        Some(_) => description.lines().fold(&mut text, |text, line| text.push_typed(line).push("\n")),
        None => text.push_markup(description),
    };
    text.end_line().append(&scene.render(world, who, combat::health(world, id)));
    let equipment = listing::equipment_table(world, who, id);
    if equipment.rows.is_empty() {
        game.reply_text(who, text);
    } else {
        text.push("\n\n").append(&scene.render(world, who, "$N is using:"));
        game.reply_text(who, text);
        game.send(who, Kind::Reply, Body::Table(equipment));
    }
    peek(game, who, id);
}

/// A player with the skill may glimpse what someone else carries.
fn peek(game: &mut Game, who: Id, id: Id) {
    let world = &game.world;
    let skill = if who != id && world.player(who).is_some() { combat::proficiency(world, who, Skill::PEEK) } else { 0 };
    if skill > 0 && world.luck().percent() < skill {
        let heading = Scene::of(who).target(id).render(world, who, "You glimpse what $N is carrying:");
        game.reply_text(who, listing::item_list(world, who, heading, find::carried(world, id)));
        combat::improve(game, who, Skill::PEEK, true, 4);
    }
}

pub fn show_item(game: &mut Game, who: Id, id: Id) {
    let world = &game.world;
    let Some(item) = world.item(id) else { return };
    let own_detail = words::bare(&item.keywords).find_map(|keyword| detail(world, id, keyword));
    let descriptions =
        [naming::description(world, id), own_detail.unwrap_or(""), &item.presence, naming::name(world, id)];
    let description = descriptions.into_iter().find(|text| !text.is_empty()).unwrap_or("");
    game.reply_text(who, with_notes(world, id, description));
}

/// A description, then an item's quality and size where there is something to say.
pub fn with_notes(world: &World, id: Id, description: &str) -> Text {
    let mut text = Text::markup(description.trim_end());
    let Some(item) = world.item(id) else { return text };
    let quality = quality::words(world, item);
    if !quality.is_empty() {
        text.push("\nIt is ").push_markup(quality).push(".");
    }
    if let Some(size) = item.size {
        text.push(&format!("\nIt is made for someone {}.", size.word()));
    }
    text
}
