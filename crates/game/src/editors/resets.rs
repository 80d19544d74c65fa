//! An area's resets. They are one list for the whole area, and are shown a room at a time.

use super::checking::{may_edit, named};
use super::opening::vnum;
use super::{Kind, Plain, area_here, revising, say, values};
use crate::words::{first_word, same};
use crate::{Game, find, listing};
use runehold_rules::placing;
use runehold_text::Text;
use runehold_world::template::Reset;
use runehold_world::{Area, Id, Vnum};
use serde_json::{Value, json};

const MOST_IN_ROOM: u32 = 100;
const USAGE: &str = "Type 'resets [all]', 'resets <number> delete', or 'resets <number>' and then 'mob <vnum> [<limit> \
                     [<limit here>]]', 'obj <vnum> room', 'obj <vnum> inside <vnum> [<limit> [<count>]]', 'obj <vnum> \
                     <slot or none>', 'random <directions>', or fields such as 'do=door room=5 direction=east \
                     state=closed'.";

/// The room of each reset. What goes on a mob or in a container is where the last of those went.
fn rooms(resets: &[Reset]) -> impl Iterator<Item = Option<Vnum>> {
    resets.iter().scan(None, |last, reset| {
        *last = named(reset).into_iter().find(|(kind, _)| *kind == Kind::Room).map(|(_, room)| room).or(*last);
        Some(*last)
    })
}

/// The builder's area, the room, and the places in the list of that room's resets.
fn at_hand(game: &Game, who: Id) -> Plain<(Area, Vnum, Vec<usize>)> {
    let area = Area::clone(&*area_here(game, who)?);
    let here = game.world.location(who).and_then(|room| game.world.room(room)).ok_or(crate::GONE)?.vnum;
    let places = rooms(&area.resets).enumerate().filter(|(_, room)| *room == Some(here)).map(|(at, _)| at).collect();
    Ok((area, here, places))
}

pub fn command(game: &mut Game, who: Id, words: &str) -> Plain {
    let ((mut area, here, places), (number, rest)) = (at_hand(game, who)?, first_word(words));
    if number.is_empty() || same("all", number) {
        let shown = if number.is_empty() { places } else { (0..area.resets.len()).collect() };
        return show(game, who, &area, &shown, number.is_empty());
    }
    may_edit(game, who, &area)?;
    let number = number.parse::<usize>().ok().filter(|&number| number > 0).ok_or(USAGE)?;
    let place = places.get(number - 1).copied();
    if same("delete", rest) {
        let at = place.ok_or("This room has no reset with that number.")?;
        // What a mob was given goes with it, and never to the mob before.
        let mut is_its = matches!(area.resets.remove(at), Reset::Mob { .. });
        let later = area.resets.split_off(at).into_iter().filter(|reset| {
            is_its &= !matches!(reset, Reset::Mob { .. });
            !(is_its && matches!(reset, Reset::Give { .. }))
        });
        area.resets.extend(later);
    } else {
        let at = place.or(places.last().map(|last| last + 1)).unwrap_or(area.resets.len());
        area.resets.insert(at, reset(game, fields(here, rest)?)?);
    }
    finish(game, who, area)
}

fn number(typed: &str) -> Plain<Option<u32>> {
    let parse = |typed: &str| typed.parse().map_err(|_| format!("'{typed}' is not a whole number from 0 up."));
    Some(typed).filter(|typed| !typed.is_empty()).map(parse).transpose()
}

fn fields(room: Vnum, words: &str) -> Plain<Value> {
    if let Some(fields) = values::pairs(words).filter(|_| !words.is_empty()) {
        return Ok(fields);
    }
    let mut words = crate::words::each(words);
    let [verb, subject, first, second, third, fourth] = std::array::from_fn(|_| words.next().unwrap_or(""));
    Ok(match (verb.to_lowercase().as_str(), first.to_lowercase().as_str()) {
        ("mob", _) => {
            let (limit, here) = (number(first)?, number(second)?.unwrap_or(1));
            let limit = limit.unwrap_or(here);
            json!({ "do": "mob", "mob": vnum(subject)?, "room": room, "limit": limit, "room_limit": here })
        }
        ("obj" | "item", "room" | "") => json!({ "do": "item", "item": vnum(subject)?, "room": room }),
        ("obj" | "item", "inside") => {
            let (limit, count) = (number(third)?, number(fourth)?.unwrap_or(1));
            json!({ "do": "put", "item": vnum(subject)?, "container": vnum(second)?, "limit": limit, "count": count })
        }
        ("obj" | "item", slot) => {
            json!({ "do": "give", "item": vnum(subject)?, "slot": (slot != "none").then_some(slot) })
        }
        ("random", _) => json!({ "do": "shuffle", "room": room, "directions": number(subject)?.ok_or(USAGE)? }),
        _ => return Err(USAGE.into()),
    })
}

fn reset(game: &Game, mut fields: Value) -> Plain<Reset> {
    values::review(game.world.ruleset(), Kind::Area, "resets", &Value::Null, &mut fields)?;
    match serde_json::from_value(fields).map_err(|why| format!("That will not do: {why}."))? {
        Reset::Mob { room_limit: count, .. } | Reset::Put { count, .. } if count > MOST_IN_ROOM => {
            Err(format!("One reset makes at most {MOST_IN_ROOM} in a place."))
        }
        reset => Ok(reset),
    }
}

fn finish(game: &mut Game, who: Id, area: Area) -> Plain {
    let what = format!("resets of area {}", area.key);
    revising::commit(game, who, vec![area], &what)?;
    command(game, who, "")
}

/// `mreset`. Without limits, it allows as many of the mob as the area has resets for.
pub(super) fn add_mob(game: &mut Game, who: Id, words: &str) -> Plain {
    let (mut area, here, _) = at_hand(game, who)?;
    let mut new = reset(game, fields(here, &format!("mob {words}"))?)?;
    if let Reset::Mob { mob, limit, room_limit, .. } = &mut new
        && first_word(words).1.is_empty()
    {
        let room_of = |reset: &Reset| {
            if let Reset::Mob { mob: other, room, .. } = reset { (other == mob).then_some(*room) } else { None }
        };
        let rooms: Vec<Vnum> = area.resets.iter().filter_map(room_of).collect();
        *limit = Some(rooms.len() as u32 + 1);
        *room_limit = rooms.iter().filter(|&&room| room == here).count() as u32 + 1;
        for reset in &mut area.resets {
            if let Reset::Mob { mob: other, limit: Some(most), .. } = reset
                && other == mob
            {
                *most = (*most).max(rooms.len() as u32 + 1);
            }
        }
    }
    area.resets.push(new);
    finish(game, who, area)
}

/// `oreset`: in the room, in a container there, or on a mob there.
pub(super) fn add_item(game: &mut Game, who: Id, words: &str) -> Plain {
    let ((mut area, here, places), (item, rest)) = (at_hand(game, who)?, first_word(words));
    let (item, (name, slot)) = (vnum(item)?, first_word(rest));
    if name.is_empty() {
        area.resets.push(Reset::Item { item, room: here });
        return finish(game, who, area);
    }
    let world = &game.world;
    let holder = find::character_near(world, who, name).or_else(|| find::item_near(world, who, name));
    let (holder, (sort, template)) = holder
        .and_then(|id| Some((id, world.get(id)?.body().vnum()?)))
        .ok_or("You see no such mob or container here.")?;
    let makes_it = |&at: &usize| named(&area.resets[at])[0] == (sort.into(), template);
    let at = places.iter().copied().rfind(makes_it).ok_or("No reset of this room makes that. Give it one first.")?;
    let is_mob = world.mob(holder).is_some();
    let words = if is_mob {
        format!("obj {item} {}", if slot.is_empty() { "none" } else { slot })
    } else {
        format!("obj {item} inside {template}")
    };
    let goods = area.resets[at + 1..]
        .iter()
        .take_while(|reset| is_mob && matches!(reset, Reset::Give { .. } | Reset::Put { .. }));
    let at = at + 1 + goods.count();
    area.resets.insert(at, reset(game, fields(here, &words)?)?);
    let id = game.world.area_of(who).ok_or(crate::GONE)?;
    finish(game, who, area)?;
    // Only a new mob is given anything, so this one is made again.
    let is_free =
        game.world.character(holder).is_some_and(|mob| mob.master.is_none()) && game.session_of(holder).is_none();
    if is_mob && is_free && game.world.mob(holder).is_some_and(|mob| mob.home == Some(Id::of_room(here))) {
        placing::destroy(game, holder).ok();
        game.repopulate(id);
    }
    Ok(())
}

fn show(game: &mut Game, who: Id, area: &Area, places: &[usize], is_numbered: bool) -> Plain {
    let content = game.world.content();
    let name = |(kind, vnum)| match kind {
        Kind::Mob => content.mob(vnum).map(|mob| mob.name.as_str()),
        Kind::Item => content.item(vnum).map(|item| item.name.as_str()),
        _ => None,
    };
    let row = |(number, &at): (usize, &usize)| {
        let reset = &area.resets[at];
        let number = if is_numbered { (number + 1).to_string() } else { String::new() };
        vec![
            Text::plain(&number),
            Text::plain(&values::brief(&json!(reset))),
            Text::markup(name(named(reset)[0]).unwrap_or("")),
        ]
    };
    let table = listing::table(&[">No.", "Reset", "Of"], places.iter().enumerate().map(row).collect());
    if table.rows.is_empty() {
        return say(game, who, "There are no resets here.");
    }
    game.reply_table(who, table, "");
    Ok(())
}
