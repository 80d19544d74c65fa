//! Digging, linking and doors: what changes both ends of a way at once.

use super::checking::{holder, may_edit};
use super::record::{Kind, Subject};
use super::{Plain, area_keyed, opening, revising, say, set, values};
use crate::Game;
use crate::words::{each, first_word, same};
use runehold_world::template::{Door, DoorState, Exit, Reset};
use runehold_world::{Area, Direction, DoorFlag, Id, Name, RoomTemplate, Vnum};
use std::sync::Arc;

pub const USAGE: &str = "dig [<vnum>] | link <vnum> | room <vnum> | delete | door | closed | locked | <door flags> | \
                         key <vnum> | name <keywords> | desc";

/// By its name, or its letter.
pub fn direction(game: &Game, typed: &str) -> Plain<Direction> {
    let all = &game.world.ruleset().direction;
    let found = all.iter().find(|(name, rule)| same(name.as_str(), typed) || same(&rule.letter, typed));
    let names = || all.keys().map(|name| name.as_str()).collect::<Vec<_>>().join(", ");
    found.map(|(&name, _)| name).ok_or_else(|| format!("'{typed}' is not one of: {}.", names()))
}

/// The areas that one command changes.
struct Works(Vec<Area>);

impl Works {
    fn area(&mut self, game: &Game, vnum: Vnum) -> Plain<&mut Area> {
        let known = self.0.iter().position(|area| area.room.iter().any(|room| room.vnum == vnum));
        if known.is_none() {
            self.0
                .push(Area::clone(holder(game, Kind::Room, vnum).ok_or_else(|| format!("There is no room {vnum}."))?));
        }
        let at = known.unwrap_or(self.0.len() - 1);
        Ok(&mut self.0[at])
    }

    fn room(&mut self, game: &Game, vnum: Vnum) -> Plain<&mut RoomTemplate> {
        let room = self.area(game, vnum)?.room.iter_mut().find(|room| room.vnum == vnum);
        Ok(Arc::make_mut(room.ok_or(crate::GONE)?))
    }

    /// Gives one side a door, and a reset that shuts it again.
    fn hang(&mut self, game: &Game, (room, direction): (Vnum, Direction), door: Option<Door>) -> Plain {
        let state = door.as_ref().map(|door| door.state);
        self.room(game, room)?.exits.entry(direction).or_default().door = door;
        let resets = &mut self.area(game, room)?.resets;
        let is_its = |reset: &Reset| match *reset {
            Reset::Door { room: at, direction: way, .. } => (at, way) == (room, direction),
            _ => false,
        };
        resets.extend(state.filter(|_| !resets.iter().any(is_its)).map(|state| Reset::Door { room, direction, state }));
        Ok(())
    }
}

pub fn edit(game: &mut Game, who: Id, subject: &Subject, way: Direction, words: &str) -> Plain {
    let (here, (verb, rest)) = (opening::vnum(&subject.name)?, first_word(words));
    let mut works = Works(vec![Area::clone(&*area_keyed(game, &subject.area)?)]);
    let exit = works.room(game, here)?.exits.get(&way).cloned();
    let back = game.world.ruleset().direction.get(&way).and_then(|rule| rule.opposite);
    // The far side, if it leads back here and is the builder's to change.
    let far = exit.as_ref().and_then(|exit| exit.to).zip(back).filter(|(to, back)| {
        let leads_back = game.world.content().rooms().get(to).and_then(|room| room.exits.get(back)?.to) == Some(here);
        leads_back && holder(game, Kind::Room, *to).is_some_and(|area| may_edit(game, who, area).is_ok())
    });
    let (no_exit, mut dug) = (|| format!("There is no exit {way}. Try '{way} dig'."), None);
    let news = match verb.to_lowercase().as_str() {
        "?" => return say(game, who, &format!("{way} {USAGE}")),
        "name" | "keywords" => return set(game, who, subject, &format!("exits.{way}.keywords"), rest),
        "desc" | "description" => return set(game, who, subject, &format!("exits.{way}.description"), rest),
        "delete" => {
            exit.ok_or_else(no_exit)?;
            for (room, direction) in far.into_iter().chain([(here, way)]) {
                works.room(game, room)?.exits.shift_remove(&direction);
            }
            format!("The exit {way} is gone{}.", if far.is_some() { ", from both sides" } else { "" })
        }
        "room" => {
            let to = opening::vnum(rest)?;
            holder(game, Kind::Room, to).ok_or_else(|| format!("There is no room {to}."))?;
            works.room(game, here)?.exits.entry(way).or_default().to = Some(to);
            format!("The exit {way} leads to room {to}, one way.")
        }
        verb @ ("dig" | "link") => {
            let back = back.ok_or_else(|| format!("Nothing is opposite {way}. Use '{way} room <vnum>'."))?;
            if verb == "dig" {
                let (area, vnum) = opening::allot(game, who, Kind::Room, rest)?;
                works.0.extend((area.key != subject.area).then_some(area));
                opening::add(works.0.last_mut().ok_or(crate::GONE)?, Kind::Room, vnum)?;
                let sector = works.room(game, here)?.sector;
                (works.room(game, vnum)?.sector, dug) = (sector, Some(vnum));
            }
            let to = dug.map_or_else(|| opening::vnum(rest), Ok)?;
            for (from, direction, to) in [(here, way, to), (to, back, here)] {
                let Exit { to: leads, .. } = works.room(game, from)?.exits.entry(direction).or_default();
                if let Some(other) = leads.replace(to).filter(|&other| other != to) {
                    return Err(format!("The exit {direction} of room {from} leads to {other}. Delete it first."));
                }
            }
            format!("Room {here} is joined {way} to room {to}.")
        }
        _ => {
            let door = door(game, exit.ok_or_else(no_exit)?.door, words)?;
            for side in far.into_iter().chain([(here, way)]) {
                works.hang(game, side, door.clone())?;
            }
            let sides = if far.is_some() { "both sides" } else { "this side only" };
            format!("Set the door {way}, on {sides}, to: {}", values::brief(&serde_json::json!(door)))
        }
    };
    revising::commit(game, who, works.0, &format!("the exit {way} of {subject}"))?;
    say(game, who, &news)?;
    dug.map_or(Ok(()), |room| opening::go(game, who, Id::of_room(room)))
}

/// A door after words that flip its parts.
fn door(game: &Game, mut door: Option<Door>, words: &str) -> Plain<Option<Door>> {
    let flags = game.world.ruleset().names.door_flags.iter().map(Name::as_str);
    let known: Vec<&str> = ["door", "open", "closed", "locked", "key"].into_iter().chain(flags).collect();
    let (had, mut words) = (door.clone(), each(words));
    while let Some(word) = words.next() {
        let word = values::choose(word, &known).map_err(|why| format!("{why} After a direction, type: {USAGE}"))?;
        let was = |state| had.as_ref().is_some_and(|door| door.state == state);
        let fitted = door.get_or_insert_default();
        match word {
            "door" if had.is_some() => return Ok(None),
            "door" => {}
            "closed" if !was(DoorState::Closed) => fitted.state = DoorState::Closed,
            "locked" => fitted.state = if was(DoorState::Locked) { DoorState::Closed } else { DoorState::Locked },
            "open" | "closed" => fitted.state = DoorState::Open,
            "key" => {
                let key = Some(words.next().unwrap_or("")).filter(|key| !same("none", key));
                fitted.key = key.map(opening::vnum).transpose()?;
                if let Some(key) = fitted.key.filter(|&key| game.world.content().item(key).is_none()) {
                    return Err(format!("There is no item {key}."));
                }
            }
            flag => fitted.flags.set(DoorFlag::new(flag), !fitted.flags.has(DoorFlag::new(flag))),
        }
    }
    Ok(door)
}
