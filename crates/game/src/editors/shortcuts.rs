//! The words that ROM's builders know. Most are only other names for paths in the schema.

use super::record::{Kind, Subject};
use super::{Plain, area_keyed, change, exits, fields_of, lists, opening, reformat, resets, say, set, values};
use crate::Game;
use crate::commands::staff::OTHER_NAMES;
use crate::words::{each, first_word, same};
use runehold_world::Id;
use serde_json::{Value, json};

/// Beside those that `set` and `flag` take.
const PATHS: [(Kind, &str, &str); 24] = [
    (Kind::Area, "builder", "builders"),
    (Kind::Area, "vnum", "vnums"),
    (Kind::Area, "lvnum", "vnums.1"),
    (Kind::Area, "uvnum", "vnums.2"),
    (Kind::Room, "room", "flags"),
    (Kind::Room, "heal", "heal_rate"),
    (Kind::Room, "mana", "mana_rate"),
    (Kind::Mob, "name", "keywords"),
    (Kind::Mob, "affect", "traits.affects"),
    (Kind::Mob, "part", "traits.parts"),
    (Kind::Mob, "hitdice", "hit_dice"),
    (Kind::Mob, "manadice", "mana_dice"),
    (Kind::Mob, "damdice", "damage_dice"),
    (Kind::Mob, "damtype", "attack"),
    (Kind::Mob, "hitroll", "stats.hitroll"),
    (Kind::Item, "name", "keywords"),
    (Kind::Item, "extra", "flags"),
    (Kind::Item, "condition", "quality"),
    (Kind::Help, "keyword", "keywords"),
    (Kind::Social, "cnoarg", "alone"),
    (Kind::Social, "onoarg", "alone_others"),
    (Kind::Social, "cfound", "at"),
    (Kind::Social, "ofound", "at_others"),
    (Kind::Social, "vfound", "at_target"),
];

/// What `v0` to `v4` are, for each type of item. The first names the part that such an item needs.
const VALUES: [(&[&str], [&str; 5]); 11] = [
    (&["weapon"], ["weapon.class", "weapon.damage.1", "weapon.damage.2", "weapon.attack", "weapon.flags"]),
    (&["armor", "armour"], ["armour.pierce", "armour.bash", "armour.slash", "armour.exotic", ""]),
    (&["light"], ["", "", "light.hours", "", ""]),
    (&["container"], ["container.capacity", "lid.state", "lid.key", "container.heaviest", "container.burden"]),
    (&["drink", "fountain"], ["drink.capacity", "drink.amount", "drink.liquid", "drink.poisoned", ""]),
    (&["food"], ["food.fills", "food.feeds", "", "food.poisoned", ""]),
    (
        &["potion", "pill", "scroll"],
        ["magic.level", "magic.spells.1", "magic.spells.2", "magic.spells.3", "magic.spells.4"],
    ),
    (&["wand", "staff"], ["magic.level", "magic.most_charges", "magic.charges", "magic.spells.1", ""]),
    (&["money"], ["money.silver", "money.gold", "", "", ""]),
    (&["portal"], ["portal.charges", "lid.state", "portal.flags", "portal.to", "lid.key"]),
    (
        &["furniture"],
        ["furniture.people", "furniture.capacity", "furniture.flags", "furniture.heal_rate", "furniture.mana_rate"],
    ),
];

/// The words that do more than set one field, with what follows each.
pub const VERBS: [(Kind, &str, &str); 27] = [
    (Kind::Area, "reset", ""),
    (Kind::Area, "filename", ""),
    (Kind::Area, "age", ""),
    (Kind::Room, "reset", ""),
    (Kind::Room, "ed", "add|edit|format|delete <keywords>"),
    (Kind::Room, "mreset", "<vnum> [<limit> [<limit here>]]"),
    (Kind::Room, "oreset", "<vnum> [<container> | <mob> [<slot>]]"),
    (Kind::Room, "rlist", "[<words>]"),
    (Kind::Room, "mlist", "[<words>]"),
    (Kind::Room, "olist", "[<words>]"),
    (Kind::Room, "mshow", "<vnum>"),
    (Kind::Room, "oshow", "<vnum>"),
    (Kind::Mob, "armor", "<pierce> [<bash> <slash> <exotic>]"),
    (Kind::Mob, "position", "start|default <position>"),
    (Kind::Mob, "shop", "assign | remove | hours <open> <close> | profit <sells at> <buys at> | type <item types>"),
    (Kind::Mob, "addmprog", "<vnum> <trigger> [<phrase>]"),
    (Kind::Mob, "delmprog", "<number>"),
    (Kind::Item, "ed", "add|edit|format|delete <keywords>"),
    (Kind::Item, "type", "<item type>"),
    (Kind::Item, "addaffect", "<stat> <amount>"),
    (Kind::Item, "addapply", "flag|immune|resistant|vulnerable <name> | stat|skill <name> <amount>"),
    (Kind::Item, "delaffect", "<number>"),
    (Kind::Item, "v0", "<value>"),
    (Kind::Item, "v1", "<value>"),
    (Kind::Item, "v2", "<value>"),
    (Kind::Item, "v3", "<value>"),
    (Kind::Item, "v4", "<value>"),
];

/// Each other name that a kind of record has a field for, and its path.
pub fn other_names(kind: Kind) -> Vec<(&'static str, &'static str)> {
    let fields = kind.field_names();
    let own = PATHS.iter().filter(|entry| entry.0 == kind).map(|&(_, word, path)| (word, path));
    let shared = OTHER_NAMES.iter().flat_map(|&(path, words)| words.iter().map(move |&word| (word, path)));
    // A mob's hit points and mana come from its dice, and these two are a player's flags.
    let is_apt = |&(word, path): &(&str, &str)| {
        fields.iter().any(|field| path.split('.').next() == Some(field))
            && !path.starts_with("stats.")
            && !["plr", "comm", "extra"].contains(&word)
    };
    own.chain(shared.filter(is_apt)).collect()
}

pub fn words<'a>(kind: Kind) -> impl Iterator<Item = &'a str> + Clone {
    let verbs = VERBS.iter().filter(move |verb| verb.0 == kind).map(|verb| verb.1);
    verbs.chain(other_names(kind).into_iter().map(|(word, _)| word)).map(|word| -> &'a str { word })
}

pub fn path(kind: Kind, word: &str) -> String {
    other_names(kind).into_iter().find(|(other, _)| same(other, word)).map_or(word, |(_, path)| path).to_lowercase()
}

pub fn run(game: &mut Game, who: Id, subject: &Subject, word: &str, rest: &str) -> Plain {
    let (kind, (first, after)) = (subject.kind, first_word(rest));
    if let Some(way) = exits::direction(game, word).ok().filter(|_| kind == Kind::Room) {
        return exits::edit(game, who, subject, way, rest);
    }
    let Some((.., usage)) = VERBS.iter().find(|verb| (verb.0, verb.1) == (kind, word)) else {
        return set(game, who, subject, &path(kind, word), rest);
    };
    let (fields, usage) = (fields_of(game, subject)?, format!("Type: {word} {usage}"));
    let mut set_to = |path: &str, typed: &str| set(game, who, subject, path, typed);
    match (word, first.to_lowercase().as_str()) {
        ("shop", "assign") => set_to("shop", "on"),
        ("shop", "remove") => set_to("shop", "none"),
        ("shop", "hours") => set_to("shop.hours", after),
        ("shop", "type") => set_to("shop.buys", after.trim_start_matches(|slot: char| slot.is_ascii_digit()).trim()),
        ("shop", "profit") => set_each(game, who, subject, &["shop.sells_at", "shop.buys_at"], after),
        ("shop", _) => set_to("shop", rest).map_err(|why| format!("{why} {usage}")),
        ("position", "start") => set_to("start_position", after),
        ("position", "default") => set_to("usual_position", after),
        ("v0" | "v1" | "v2" | "v3" | "v4", _) => {
            let path = item_values(&fields["type"]).map(|paths| paths[usize::from(word.as_bytes()[1] - b'0')]);
            let path =
                path.filter(|path| !path.is_empty()).ok_or_else(|| format!("An item of this type has no {word}."))?;
            set_value(game, who, subject, fields, path, rest)
        }
        ("type", "") => set_to("type", ""),
        ("type", _) => set_type(game, who, subject, &fields, rest),
        ("rlist", _) => lists::records(game, who, Kind::Room, rest),
        ("mlist", _) => lists::records(game, who, Kind::Mob, rest),
        ("olist", _) => lists::records(game, who, Kind::Item, rest),
        ("filename", _) => {
            say(game, who, &format!("An area's file is named after its key, '{}', which stays.", subject.area))
        }
        ("reset" | "age", _) => {
            let area = game.world.find_area(&area_keyed(game, &subject.area)?.key).ok_or(crate::GONE)?;
            if word == "reset" {
                game.repopulate(area);
                return say(game, who, "The area is restocked.");
            }
            let age = game.world.area(area).and_then(|region| region.age).unwrap_or(0);
            say(game, who, &format!("Beats since it was restocked: {age}. 'reset' restocks it now."))
        }
        (_, "") | ("position", _) => Err(usage),
        ("mshow" | "oshow", _) => {
            let shown = opening::find(game, who, if word == "mshow" { Kind::Mob } else { Kind::Item }, rest)?;
            lists::show(game, who, &shown)
        }
        ("mreset", _) => resets::add_mob(game, who, rest),
        ("oreset", _) => resets::add_item(game, who, rest),
        ("armor", _) => {
            let all = if after.is_empty() { [first; 4].join(" ") } else { rest.into() };
            set_each(
                game,
                who,
                subject,
                &["stats.ac_pierce", "stats.ac_bash", "stats.ac_slash", "stats.ac_exotic"],
                &all,
            )
        }
        ("addmprog", _) => {
            let (trigger, phrase) = first_word(after);
            let prog = json!({ "mobprog": opening::vnum(first)?, "trigger": trigger, "phrase": phrase });
            append(game, who, subject, &fields, "progs", prog)
        }
        ("addaffect" | "addapply", _) => {
            let (how, words) = if word == "addaffect" { ("stat", rest) } else { (first, after) };
            let how = values::choose(how, &["stat", "skill", "flag", "immune", "resistant", "vulnerable"])?;
            let modifier = match (how, first_word(words)) {
                ("stat" | "skill", (name, amount)) => json!([name, amount.parse::<i32>().map_err(|_| usage)?]),
                _ => json!(words),
            };
            append(game, who, subject, &fields, "modifiers", json!({ how: modifier }))
        }
        ("delmprog", number) => set_to(&format!("progs.{number}"), "none"),
        ("delaffect", number) => set_to(&format!("modifiers.{number}"), "none"),
        (_, verb) => {
            detail(game, who, subject, &fields, values::choose(verb, &["add", "edit", "format", "delete"])?, after)
        }
    }
}

fn item_values(item_type: &Value) -> Option<[&'static str; 5]> {
    VALUES.iter().find(|(types, _)| types.iter().any(|name| item_type == name)).map(|entry| entry.1)
}

/// What an item can do comes from its parts, so a type brings the part that goes with it.
fn set_type(game: &mut Game, who: Id, subject: &Subject, fields: &Value, typed: &str) -> Plain {
    let mut fields = values::set(game.world.ruleset(), subject.kind, fields, "type", typed)?;
    let part = item_values(&fields["type"]).into_iter().flatten().find_map(|path| path.split_once('.'));
    if let Some((part, _)) = part.filter(|(part, _)| fields[part].is_null()) {
        fields[part] = json!({});
    }
    change(game, who, subject, "type", fields)
}

/// Dice have all three numbers or none, so a weapon with none is given some before one is set.
fn set_value(game: &mut Game, who: Id, subject: &Subject, mut fields: Value, path: &str, typed: &str) -> Plain {
    if typed.is_empty() {
        return set(game, who, subject, path, typed);
    } else if path.starts_with("weapon.damage") && fields["weapon"]["damage"].is_null() {
        fields["weapon"]["damage"] = json!([1, 1, 0]);
    }
    let fields = values::set(game.world.ruleset(), subject.kind, &fields, path, typed)?;
    change(game, who, subject, path, fields)
}

fn set_each(game: &mut Game, who: Id, subject: &Subject, paths: &[&str], typed: &str) -> Plain {
    let mut fields = fields_of(game, subject)?;
    if each(typed).count() != paths.len() {
        return Err(format!("Give a value for each of {}.", crate::words::series(paths)));
    }
    for (path, typed) in paths.iter().zip(each(typed)) {
        fields = values::set(game.world.ruleset(), subject.kind, &fields, path, typed)?;
    }
    change(game, who, subject, paths[0].split('.').next().unwrap_or(""), fields)
}

fn next_in(fields: &Value, list: &str) -> usize {
    fields[list].as_array().map_or(0, Vec::len) + 1
}

fn append(game: &mut Game, who: Id, subject: &Subject, fields: &Value, list: &str, element: Value) -> Plain {
    let path = format!("{list}.{}", next_in(fields, list));
    let fields = values::put(game.world.ruleset(), subject.kind, fields, &path, element)?;
    change(game, who, subject, &path, fields)
}

fn detail(game: &mut Game, who: Id, subject: &Subject, fields: &Value, verb: &str, keywords: &str) -> Plain {
    let is_it =
        |detail: &Value| crate::words::names(crate::words::bare(detail["keywords"].as_str().unwrap_or("")), keywords);
    let number = match fields["details"].as_array().into_iter().flatten().position(is_it) {
        _ if keywords.is_empty() => return Err("Give its keywords.".into()),
        _ if verb == "add" => {
            append(game, who, subject, fields, "details", json!({ "keywords": keywords }))?;
            next_in(fields, "details")
        }
        found => found.ok_or("No detail has those keywords.")? + 1,
    };
    match verb {
        "delete" => set(game, who, subject, &format!("details.{number}"), "none"),
        "format" => reformat(game, who, subject, &format!("details.{number}.text")),
        _ => set(game, who, subject, &format!("details.{number}.text"), ""),
    }
}
