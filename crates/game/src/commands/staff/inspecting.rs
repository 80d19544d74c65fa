//! Looking into things, and finding them.

use super::{anything, done, fields, is_below, of_sort, sort};
use crate::actions::require;
use crate::commands::{Command, NOT_HERE, abilities, needed, personal};
use crate::sight::{self, Sight};
use crate::words::{self, begins, first_word};
use crate::{Game, Reply, find, listing, naming};
use runehold_rules::{Code, Trace, effects, stats};
use runehold_text::Text;
use runehold_world::template::Sort;
use runehold_world::{Id, Name, World};
use serde_json::Value;

const MOST_FOUND: usize = 200;

pub const COMMANDS: &[Command] = &[
    personal(
        "stat",
        stat,
        "stat [mob|obj|room] <name>\nShows its fields, by the names that 'set' takes. Those that it leaves out have \
         their defaults.",
    ),
    personal(
        "vnum",
        vnum,
        "vnum [mob|obj|room|skill] <words>\nFinds templates by their keywords, rooms by their names, or skills.",
    ),
    personal(
        "mwhere",
        |game, who, words| locate(game, who, words, Sort::Mob),
        "mwhere [name]\nFinds every character with that name. Alone, it finds the players.",
    ),
    personal(
        "owhere",
        |game, who, words| locate(game, who, needed(words, "Find what?")?, Sort::Item),
        "owhere <name>\nFinds every item with that name.",
    ),
    personal("sockets", sockets, "sockets [name]\nLists the connections, with their numbers and addresses."),
    personal("memory", memory, "memory\nCounts what the world's files define, and what is in play."),
    personal(
        "dump",
        dump,
        "dump\nLists the templates that have the most instances. To write a world out as files, the owner runs \
         'runehold dump'.",
    ),
    personal(
        "why",
        why,
        "why [someone, something or 'here']\nShows the last actions that involved it: each participant, the result \
         that it left, and its source line.",
    ),
];

fn show<const N: usize>(
    game: &mut Game,
    who: Id,
    labels: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Reply {
    let mut rows: Vec<_> = rows.into_iter().map(|row| row.iter().map(|cell| Text::plain(cell)).collect()).collect();
    let more = rows.len().saturating_sub(MOST_FOUND);
    rows.truncate(MOST_FOUND);
    game.reply_table(who, listing::table(&labels, rows), "Nothing like that can be found.");
    if more > 0 { done(game, who, &format!("There are {more} more.")) } else { Ok(()) }
}

fn flatten(path: String, value: &Value, lines: &mut Vec<String>) {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().replace('\n', " "));
    match value {
        Value::Object(table) if !table.is_empty() => {
            table.iter().for_each(|(key, inner)| flatten(format!("{path}.{key}"), inner, lines));
        }
        Value::Array(list) => lines.push(format!("{path}: {}", Vec::from_iter(list.iter().map(word)).join(", "))),
        _ => lines.push(format!("{path}: {}", word(value))),
    }
}

fn stat(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let id = match sort(words) {
        Some((sort, name)) => of_sort(game, who, sort, name)?,
        None => anything(world, who, needed(words, "Stat what?")?)
            .or_else(|| {
                [Sort::Mob, Sort::Item, Sort::Room].into_iter().find_map(|sort| of_sort(game, who, sort, words).ok())
            })
            .ok_or("There is nothing like that in the game.")?,
    };
    let mut lines = vec![naming::label(world, id)];
    for (field, value) in fields::read(world, id)?.as_object().into_iter().flatten() {
        if !fields::is_private(world, id, field) {
            flatten(field.clone(), value, &mut lines);
        }
    }
    lines.extend(circumstances(game, who, id).into_iter().filter(|line| !line.ends_with(": ")));
    done(game, who, &lines.join("\n"))
}

/// What is so of it just now, beyond its fields.
fn circumstances(game: &Game, who: Id, id: Id) -> Vec<String> {
    let (world, sight) = (&game.world, Sight::of(&game.world, who));
    let labels = |ids: &mut dyn Iterator<Item = Id>| {
        Vec::from_iter(ids.filter(|&id| !sight.is_outranked_by(id)).map(|id| naming::label(world, id))).join(", ")
    };
    let mut lines = vec![
        format!("in: {}", labels(&mut world.outward(id).skip(1).chain(world.area_of(id)))),
        format!("holds: {}", labels(&mut world.contents(id).iter().copied())),
        format!("effects: {}", labels(&mut effects::on(world, id).map(|(effect, ..)| effect))),
    ];
    if let Some(room) = world.room(id) {
        let door = |(direction, _)| Some(format!("{direction} {:?}", room.door(direction)?).to_lowercase());
        lines.push(format!("doors: {}", Vec::from_iter(room.exits().filter_map(door)).join(", ")));
    }
    let Some(character) = world.character(id) else { return lines };
    let (vitals, rank) = (&character.vitals, world.account(id).map_or("", |account| account.rank.as_str()));
    let stat = |&stat| match (stats::stat(world, id, stat), stats::base(world, id, stat)) {
        (0, 0) => None,
        (now, base) if now == base => Some(format!("{stat} {now}")),
        (now, base) => Some(format!("{stat} {now} (base {base})")),
    };
    lines.extend([
        format!("rank: {rank}"),
        format!(
            "now: {}, {}, {} hp, {} mana, {} moves",
            character.sex.word(),
            vitals.position.word(),
            vitals.hp,
            vitals.mana,
            vitals.moves
        ),
        format!("purse: {} gold, {} silver", vitals.gold, vitals.silver),
        format!("stats: {}", Vec::from_iter(world.ruleset().stat.keys().filter_map(stat)).join(", ")),
        format!("fighting: {}", labels(&mut vitals.opponent.into_iter())),
        format!("following: {}", labels(&mut character.master.into_iter())),
    ]);
    lines
}

fn vnum(game: &mut Game, who: Id, words: &str) -> Reply {
    let (content, (first, rest)) = (game.world.content(), first_word(needed(words, "Find the vnum of what?")?));
    if first.len() >= 3 && !rest.is_empty() && (begins("skill", first) || begins("spell", first)) {
        let skills = game
            .world
            .ruleset()
            .skill
            .keys()
            .filter(|skill| rest == "all" || words::names(words::bare(skill.as_str()), rest));
        return show(game, who, ["Skill"], Vec::from_iter(skills.map(|skill| [skill.to_string()])));
    }
    let (only, typed) =
        sort(words).filter(|_| !rest.is_empty()).map_or((None, words), |(sort, rest)| (Some(sort), rest));
    let mobs = content.templates().mobs.values().map(|mob| (Sort::Mob, mob.vnum, &mob.keywords, &mob.name));
    let items = content.templates().items.values().map(|item| (Sort::Item, item.vnum, &item.keywords, &item.name));
    let rooms = content.rooms().values().map(|room| (Sort::Room, room.vnum, &room.name, &room.name));
    let found = mobs.chain(items).chain(rooms).filter(|&(sort, _, keywords, _)| {
        only.map_or(sort != Sort::Room, |only| only == sort) && words::names(words::bare(keywords), typed)
    });
    let row = |(sort, vnum, _, name): (Sort, runehold_world::Vnum, _, &String)| {
        [format!("{sort:?}").to_lowercase(), vnum.to_string(), runehold_text::strip(name)]
    };
    show(game, who, ["Sort", ">Vnum", "Name"], Vec::from_iter(found.map(row)))
}

/// Walks every room, since an instance need not have its template's keywords.
fn locate(game: &mut Game, who: Id, words: &str, sort: Sort) -> Reply {
    let (world, sight) = (&game.world, Sight::under(&game.world, who, false));
    let is_meant = |&id: &Id| match sort {
        Sort::Item => world.item(id).is_some() && find::answers_to(world, id, words),
        _ if words.is_empty() => world.player(id).is_some(),
        _ => world.character(id).is_some() && find::answers_to(world, id, words),
    };
    let found = everything(world).filter(is_meant).filter(|&id| world.outward(id).all(|outer| sight.sees(outer)));
    let is_known =
        |&id: &Id| world.room_of(id).is_some_and(|room| sight::knows_room(world, game.player_behind(who), room));
    let row = |id| {
        let holders = Vec::from_iter(world.outward(id).skip(1).map(|holder| naming::label(world, holder)));
        [naming::label(world, id), holders.join(", in ")]
    };
    show(game, who, ["What", "Where"], Vec::from_iter(found.filter(is_known).map(row)))
}

fn everything(world: &World) -> impl Iterator<Item = Id> {
    world.content().rooms().keys().flat_map(|&vnum| world.tree(Id::of_room(vnum)))
}

/// The addresses of equals and betters are their own business.
fn sockets(game: &mut Game, who: Id, words: &str) -> Reply {
    let mut sessions = Vec::from_iter(&game.sessions);
    sessions.sort_unstable_by_key(|(id, _)| **id);
    let sight = Sight::under(&game.world, game.player_behind(who), false);
    let rows = sessions.into_iter().filter_map(|(id, session)| {
        let player = session.character.map(|body| game.player_behind(body));
        let name = player.map_or("(logging in)".into(), |player| naming::label(&game.world, player));
        let is_open = session.character.is_none_or(|body| body == who || is_below(game, who, body));
        let address = if is_open { session.address.to_string() } else { "-".into() };
        let is_listed =
            !player.is_some_and(|player| sight.is_outranked_by(player)) && (words.is_empty() || begins(&name, words));
        is_listed.then(|| [id.0.to_string(), name, address, abilities::duration(game.world.now() - session.last_heard)])
    });
    show(game, who, [">Number", "Who", "Address", "Idle"], Vec::from_iter(rows))
}

fn memory(game: &mut Game, who: Id, _: &str) -> Reply {
    let (world, content, all) = (&game.world, game.world.content(), Vec::from_iter(everything(&game.world)));
    let count = |is: fn(&World, Id) -> bool| all.iter().filter(|&&id| is(world, id)).count();
    let rows = [
        ("areas", content.areas().len(), world.areas().len()),
        ("rooms", content.rooms().len(), content.rooms().len()),
        ("mobs", content.templates().mobs.len(), count(|world, id| world.mob(id).is_some())),
        ("items", content.templates().items.len(), count(|world, id| world.item(id).is_some())),
        ("effects", world.ruleset().effect.len(), count(|world, id| world.effect(id).is_some())),
        ("players", world.accounts().count(), world.players().len()),
    ];
    let rows = rows.map(|(what, defined, live)| [what.to_owned(), defined.to_string(), live.to_string()]);
    show(game, who, ["What", ">Defined", ">In play"], rows)
}

fn dump(game: &mut Game, who: Id, _: &str) -> Reply {
    let (world, templates) = (&game.world, game.world.content().templates());
    let mobs = templates.mobs.values().map(|mob| (Sort::Mob, mob.vnum, &mob.name));
    let items = templates.items.values().map(|item| (Sort::Item, item.vnum, &item.name));
    let mut counts =
        Vec::from_iter(mobs.chain(items).map(|(sort, vnum, name)| (world.instances(sort, vnum).len(), vnum, name)));
    counts.sort_by_key(|&(count, ..)| std::cmp::Reverse(count));
    let rows = counts
        .into_iter()
        .take(20)
        .map(|(count, vnum, name)| [count.to_string(), vnum.to_string(), runehold_text::strip(name)]);
    show(game, who, [">In play", ">Vnum", "Name"], Vec::from_iter(rows))
}

fn why(game: &mut Game, who: Id, words: &str) -> Reply {
    let subject = if words.is_empty() { who } else { anything(&game.world, who, words).ok_or(NOT_HERE)? };
    let traces: Vec<String> = game.kernel.traces(subject).iter().map(|trace| explain(game, trace)).collect();
    require(!traces.is_empty(), "That has been in no action lately.")?;
    game.reply_text(who, Text::plain(&traces.join("\n")));
    Ok(())
}

fn explain(game: &Game, trace: &Trace) -> String {
    let (world, label) = (&game.world, |id| naming::label(&game.world, id));
    let (ago, origin) = (abilities::duration(world.now() - trace.at), trace.origin.map_or("nothing".into(), label));
    let mut lines = vec![format!("{}: {origin} -> {}, {ago} ago", trace.class, label(trace.target))];
    for (index, step) in trace.steps.iter().enumerate() {
        let is_refuser = index + 1 == trace.steps.len() && !trace.outcome.is_done();
        let participant = match step.who {
            None if !is_refuser && index > 0 && step.changed.iter().all(|&change| change == 0.0) => continue,
            None => "the built-in rule".to_owned(),
            Some(who) => {
                let source = crate::mobs::source(game, who, trace.class).unwrap_or_default();
                match who.code {
                    Code::Behaviour(name) => format!("{name} on {} ({source})", label(who.owner)),
                    Code::Effect(name) => format!("the effect {} ({source})", name.as_str()),
                }
            }
        };
        let axes: Vec<String> =
            trace.left_by(index).map(|(axis, value)| format!("{axis} {}", (value * 1000.0).round() / 1000.0)).collect();
        let result = match &trace.outcome.refusal {
            Some(refusal) if is_refuser && refusal.message.is_empty() => {
                format!("refused ({})", refusal.verdict.word())
            }
            Some(refusal) if is_refuser => format!("refused: {}", runehold_text::strip(&refusal.message)),
            _ if axes.is_empty() => "allowed".into(),
            _ => axes.join(", "),
        };
        lines.push(format!("  {participant}: {result}"));
    }
    let reason = |(reason, figure): &(&str, f64)| format!("    {reason}: {}", (figure * 10.0).round() / 10.0);
    lines.extend(trace.outcome.reasons().iter().map(reason));
    lines.join("\n")
}
