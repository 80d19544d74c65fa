//! Finding, making and deleting records, and areas.

use super::checking::{self, Change, may_edit, oversees};
use super::record::{Kind, Subject};
use super::{Plain, area_here, area_in_hand, area_keyed, desk, lists, revising, say};
use crate::Game;
use crate::actions::movement::jump;
use crate::words::{each, first_word, same};
use runehold_world::{Area, Id, Vnum};
use serde_json::json;

/// How many vnums a new area gets, unless it is given a range.
const USUAL_RANGE: u32 = 100;
const LONGEST_KEY: usize = 40;

pub fn vnum(typed: &str) -> Plain<Vnum> {
    let number = typed.parse::<i64>().ok().and_then(|number| Vnum::try_from(number).ok());
    number
        .filter(|&vnum| vnum != Vnum::NONE)
        .ok_or_else(|| format!("A vnum is from 1 to {}, not '{typed}'.", Vnum::MAX))
}

/// Anyone's record, to look at.
pub fn find(game: &Game, who: Id, kind: Kind, typed: &str) -> Plain<Subject> {
    let (word, command) = (kind.word(), kind.command());
    match kind {
        Kind::Area => {
            let area = if typed.is_empty() { area_here(game, who) } else { area_keyed(game, typed) }?;
            Ok(Subject::new(&area, kind, &area.key))
        }
        Kind::Room if typed.is_empty() => {
            Ok(Subject::new(&*area_here(game, who)?, kind, game.world.location(who).ok_or(crate::GONE)?))
        }
        _ if typed.is_empty() => {
            Err(format!("Which {word}? '{command} list' shows some, and '{command} create' makes one."))
        }
        Kind::Help | Kind::Social => {
            let is_it = |name: &str| same(name, typed) || each(name).any(|keyword| same(keyword, first_word(typed).0));
            let within = |area: &std::sync::Arc<Area>| {
                let (name, _) = kind.list(area)?.entries().into_iter().find(|(name, _)| is_it(name))?;
                Some(Subject::new(area, kind, name))
            };
            let found = game.world.content().areas().iter().find_map(within);
            found.ok_or_else(|| format!("There is no {word} '{typed}'. '{command} create {typed}' makes it."))
        }
        _ => {
            let vnum = vnum(typed).map_err(|_| format!("Give a vnum, or a word that '{command} commands' lists."))?;
            let area = checking::holder(game, kind, vnum);
            let area = area.ok_or_else(|| format!("There is no {word} {vnum}. '{command} create {vnum}' makes it."))?;
            Ok(Subject::new(area, kind, vnum))
        }
    }
}

pub fn open(game: &mut Game, who: Id, kind: Kind, typed: &str) -> Plain {
    let subject = find(game, who, kind, typed)?;
    may_edit(game, who, &*area_keyed(game, &subject.area)?)?;
    take_up(game, who, subject)
}

/// `redit` edits the room that the builder stands in, so they go there.
fn take_up(game: &mut Game, who: Id, subject: Subject) -> Plain {
    let room = vnum(&subject.name).ok().filter(|_| subject.kind == Kind::Room).map(Id::of_room);
    if let Some(room) = room.filter(|&room| game.world.location(who) != Some(room)) {
        go(game, who, room)?;
    }
    let news = format!("Editing {subject}. 'show' shows it, 'commands' lists what you can type, and 'done' ends.");
    desk(game, who)?.open = Some(subject);
    say(game, who, &news)
}

pub fn go(game: &mut Game, who: Id, room: Id) -> Plain {
    jump(game, who, room, "$n steps out of the world.", "$n steps into the world.")
        .map_err(|why| runehold_text::strip(&why.message))
}

/// The area that a new record goes in, and its vnum: the one typed, or the first that is free.
pub fn allot(game: &mut Game, who: Id, kind: Kind, typed: &str) -> Plain<(Area, Vnum)> {
    if !typed.is_empty() {
        let vnum = vnum(typed)?;
        if checking::holder(game, kind, vnum).is_some() {
            return Err(format!("There is a {} {vnum} already.", kind.word()));
        }
        let area = checking::home(game, vnum).ok_or_else(|| format!("No area has the vnum {vnum}. See 'alist'."))?;
        return Ok((Area::clone(area), vnum));
    }
    let area = area_in_hand(game, who)?;
    let used = checking::vnums(&area, kind);
    let is_free = |vnum: &Vnum| !used.contains(vnum) && checking::holder(game, kind, *vnum).is_none();
    let vnum = (area.vnums[0].0.max(1)..=area.vnums[1].0).map(Vnum).find(is_free);
    Ok((Area::clone(&area), vnum.ok_or_else(|| format!("The area '{}' has no vnum to spare.", area.key))?))
}

pub fn add(area: &mut Area, kind: Kind, vnum: Vnum) -> Plain<Subject> {
    let word = kind.word();
    add_fields(
        area,
        kind,
        match kind {
            Kind::Room => json!({ "vnum": vnum, "name": "An unfinished room" }),
            Kind::Mobprog => json!({ "vnum": vnum }),
            _ => json!({
                "vnum": vnum,
                "name": format!("an unfinished {word}"),
                "keywords": format!("unfinished {word}"),
                "presence": format!("An unfinished {word} is here."),
            }),
        },
    )
}

fn add_fields(area: &mut Area, kind: Kind, fields: serde_json::Value) -> Plain<Subject> {
    let name = kind.list_mut(area).ok_or(crate::GONE)?.store(None, fields).map_err(|why| why.to_string())?;
    Ok(Subject::new(area, kind, name))
}

pub fn create(game: &mut Game, who: Id, kind: Kind, typed: &str) -> Plain {
    let (area, subject) = match kind {
        Kind::Area => return create_area(game, who, typed),
        Kind::Help | Kind::Social => {
            let mut area = Area::clone(&*area_in_hand(game, who)?);
            let fields =
                if kind == Kind::Help { json!({ "keywords": typed }) } else { json!({ "name": typed.to_lowercase() }) };
            let subject = add_fields(&mut area, kind, fields)?;
            (area, subject)
        }
        _ => {
            let (mut area, vnum) = allot(game, who, kind, typed)?;
            let subject = add(&mut area, kind, vnum)?;
            (area, subject)
        }
    };
    revising::commit(game, who, vec![area], &format!("the making of {subject}"))?;
    take_up(game, who, subject)
}

/// Its key becomes its file's name, so it is held to letters that are safe in one.
fn create_area(game: &mut Game, who: Id, typed: &str) -> Plain {
    if !oversees(game, who) {
        return Err("Only those who may 'assign' areas can make one. Ask them for one of your own.".into());
    }
    let (key, range) = first_word(typed);
    let is_safe = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if !key.starts_with(|first: char| first.is_ascii_alphabetic())
        || !key.chars().all(is_safe)
        || key.len() > LONGEST_KEY
    {
        return Err(format!(
            "Type 'aedit create <key> [<lowest vnum> <highest>]'. A key names the area's file: it is a letter, then \
             letters, digits, - and _, up to {LONGEST_KEY} in all."
        ));
    } else if area_keyed(game, key).is_ok() {
        return Err(format!("There is an area '{key}' already."));
    }
    let highest = game.world.content().areas().iter().map(|area| area.vnums[1].0).max().unwrap_or(0);
    let next = u64::from(highest / USUAL_RANGE + 1) * u64::from(USUAL_RANGE);
    let usual = format!("{next} {}", next + u64::from(USUAL_RANGE) - 1);
    let (low, high) = first_word(if range.is_empty() { &usual } else { range });
    let was = Area { key: key.to_lowercase(), ..Area::default() };
    let area = Area { name: key.into(), vnums: [vnum(low)?, vnum(high)?], ..was.clone() };
    Change { game, who, was: &was, now: &area }.check()?;
    let subject = Subject::new(&area, Kind::Area, &area.key);
    let revision = game.world.edit_area(area);
    revising::follow(game, revision);
    say(game, who, &format!("Made {subject}, with the vnums {low} to {high}. 'redit create' makes its first room."))?;
    take_up(game, who, subject)
}

pub fn delete(game: &mut Game, who: Id, subject: &Subject) -> Plain {
    let mut area = Area::clone(&*area_keyed(game, &subject.area)?);
    let list = subject
        .kind
        .list_mut(&mut area)
        .ok_or("To delete an area, remove its file. 'revert' drops one that has none.")?;
    list.delete(subject.place(list)?);
    if let Some(lost) = vnum(&subject.name).ok().filter(|_| subject.kind == Kind::Room) {
        for room in area.room.iter_mut().filter(|room| room.exits.values().any(|exit| exit.to == Some(lost))) {
            std::sync::Arc::make_mut(room).exits.retain(|_, exit| exit.to != Some(lost));
        }
    }
    revising::commit(game, who, vec![area], &format!("the deleting of {subject}"))?;
    say(game, who, &format!("Deleted {subject}. 'undo' brings it back."))
}

/// Gives an area to a builder, or takes it away.
pub fn assign(game: &mut Game, who: Id, words: &str) -> Plain {
    let (name, key) = first_word(words);
    if key.is_empty() {
        return lists::areas(game, who).and(Err("Type 'assign <player> <area's key>'.".into()));
    }
    let mut area = Area::clone(&*area_keyed(game, key)?);
    let news = if area.builders.iter().any(|builder| same(builder, name)) {
        area.builders.retain(|builder| !same(builder, name));
        format!("The area '{}' is no longer assigned to {name}.", area.key)
    } else {
        let name = &game.world.account_named(name).ok_or("No character has that name.")?.name;
        area.builders.push(name.clone());
        format!("The area '{}' is assigned to {name}.", area.key)
    };
    revising::commit(game, who, vec![area], &format!("builders of area {key}"))?;
    say(game, who, &news)
}
