//! An entity's fields by their names in the native area format. Reading and writing go through the templates' own
//! schema, so a new field needs nothing here; only what cannot safely be changed in play is listed.

use crate::actions::require;
use crate::{GONE, Game, Reply};
use runehold_rules::Host;
use runehold_text::escape;
use runehold_world::template::Sort;
use runehold_world::{Flags, Id, Map, Name, PlayerFlag, Ruleset, World};
use serde_json::{Value, from_value, to_value};

/// Of a player's fields, only these may be changed or shown.
const OF_PLAYERS: [&str; 16] = [
    "title",
    "description",
    "race",
    "class",
    "clan",
    "level",
    "alignment",
    "experience",
    "points",
    "practices",
    "trains",
    "wimpy",
    "groups",
    "traits",
    "needs",
    "flags",
];
const FIXED: [&str; 7] = ["vnum", "behaviours", "progs", "exits", "extra", "details", "modifiers"];

/// Those that differ from their defaults.
pub fn read(world: &World, id: Id) -> Reply<Value> {
    let fields = match (world.mob(id), world.player(id), world.item(id), world.room(id)) {
        (Some(mob), ..) => to_value(&*mob.sheet),
        (_, Some(player), ..) => to_value(player),
        (.., Some(item), _) => to_value(&**item),
        (.., Some(room)) => to_value(&**room),
        _ => return Err(GONE.into()),
    };
    Ok(fields.map_err(|why| escape(&why.to_string()))?)
}

pub fn is_private(world: &World, id: Id, field: &str) -> bool {
    world.player(id).is_some() && !OF_PLAYERS.contains(&field)
}

pub fn get<'a>(fields: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(fields, |inner, step| &inner[step])
}

/// Sets the field at a dotted path. Null gives it its default.
pub fn write(game: &mut Game, id: Id, path: &str, value: Value) -> Reply {
    let (mut fields, first) = (read(&game.world, id)?, path.split('.').next().unwrap_or(path));
    require(!FIXED.contains(&first), "That field can be changed only in the area's file.")?;
    require(!is_private(&game.world, id, first), &format!("A player's fields are: {}.", OF_PLAYERS.join(", ")))?;
    let (mut steps, mut inner) = (path.split('.').peekable(), &mut fields);
    while let Some(step) = steps.next() {
        let table = inner.as_object_mut().ok_or("There is no such field.")?;
        if steps.peek().is_none() {
            match value {
                Value::Null => table.shift_remove(step),
                value => table.insert(step.into(), value),
            };
            break;
        }
        inner = table.entry(step).or_insert_with(|| Value::Object(Default::default()));
    }
    store(&mut game.world, id, fields).map_err(|why| escape(&format!("That will not do: {why}.")))?;
    settle(game, id);
    Ok(())
}

/// These have commands of their own, which may take a higher rank and cannot be used on oneself.
fn is_guarded(flag: PlayerFlag) -> bool {
    use PlayerFlag as Flag;
    let penalties = [Flag::FREEZE, Flag::NOCHANNELS, Flag::NOEMOTE, Flag::NOSHOUT, Flag::NOTELL, Flag::DENY];
    penalties.contains(&flag) || [Flag::LOG, Flag::SNOOP_PROOF].contains(&flag) || flag.as_str().starts_with("wiznet_")
}

fn store(world: &mut World, id: Id, fields: Value) -> serde_json::Result<()> {
    if let Some(player) = world.player_mut(id) {
        let former = std::mem::replace(player, from_value(fields)?).flags;
        let changed = player.flags.iter().filter(|&flag| !is_guarded(flag));
        player.flags = changed.chain(former.iter().filter(|&flag| is_guarded(flag))).collect();
    } else if let Some(mob) = world.mob_mut(id) {
        *mob.sheet.edit() = from_value(fields)?;
    } else if let Some(sheet) = world.sheet_mut(id) {
        *sheet = from_value(fields)?;
    } else if let Some(room) = world.room_mut(id) {
        *room.template_mut() = from_value(fields)?;
    }
    Ok(())
}

/// A mob's fields decide what it watches and which timers it needs, so one that has changed arrives afresh.
pub fn settle(game: &mut Game, id: Id) {
    if let Some(room) = game.world.location(id).filter(|_| game.world.mob(id).is_some()) {
        game.world.place(id, room);
        game.placed(id);
    }
}

/// A number within bounds that are far above real use, and far below what overflows a formula.
pub fn number(path: &str, typed: &str) -> Reply<i64> {
    let (first, last) = (path.split('.').next().unwrap_or(path), path.rsplit('.').next().unwrap_or(path));
    let range = match (first, last) {
        (_, "level") => 0..=10_000,
        (_, "alignment") => -1000..=1000,
        (_, "quality" | "reset_quality") => 0..=100,
        (_, "max_hp") => 1..=1_000_000,
        (_, "gold" | "silver" | "cost" | "wealth" | "experience" | "to" | "key") => 0..=i32::MAX.into(),
        (_, "max_mana" | "max_moves") => 0..=1_000_000,
        ("stats" | "armour", _) => -1_000_000..=1_000_000,
        _ => 0..=1_000_000,
    };
    let number = typed.parse().ok().filter(|number| range.contains(number));
    Ok(number.ok_or_else(|| format!("Give a whole number from {} to {}.", range.start(), range.end()))?)
}

/// Refuses a name that the ruleset does not define for a field, if the field holds names.
pub fn check_name(world: &World, id: Id, path: &str, name: &str) -> Reply {
    match vocabulary(world, id, path).filter(|known| !known.contains(&name)) {
        Some(known) => Err(escape(&format!("'{name}' is not one of: {}.", known.join(", "))).into()),
        None => Ok(()),
    }
}

pub fn vocabulary(world: &World, id: Id, path: &str) -> Option<Vec<&'static str>> {
    names_for(world.ruleset(), world.get(id).and_then(|entity| entity.body().vnum()).map(|(sort, _)| sort), path)
}

/// A player is of no sort.
pub fn names_for(rules: &Ruleset, sort: Option<Sort>, path: &str) -> Option<Vec<&'static str>> {
    fn keys<N: Name, V>(table: &Map<N, V>) -> Vec<&'static str> {
        table.keys().map(|name| name.as_str()).collect()
    }
    fn list<N: Name>(names: &Flags<N>) -> Vec<&'static str> {
        names.iter().map(Name::as_str).collect()
    }
    let (names, path) = (&rules.names, path.replace("lacks.", "traits."));
    Some(match path.as_str() {
        "race" => keys(&rules.race),
        "class" => keys(&rules.class),
        "clan" => keys(&rules.clan),
        "groups" => keys(&rules.group),
        "sector" => keys(&rules.sector),
        "stats" => keys(&rules.stat),
        "skills" | "magic.spells" => keys(&rules.skill),
        "attack" | "weapon.attack" => keys(&rules.attack),
        "weapon.class" => keys(&rules.weapon_class),
        "drink.liquid" => keys(&rules.liquid),
        "needs" => list(&names.needs),
        "special" => list(&names.specials),
        "type" | "shop.buys" => list(&names.item_types),
        "flags" if sort == Some(Sort::Room) => list(&names.room_flags),
        "flags" if sort == Some(Sort::Item) => list(&names.item_flags),
        "flags" => names.player_flags.iter().filter(|&flag| !is_guarded(flag)).map(Name::as_str).collect(),
        "wear" => list(&names.wear_flags),
        "weapon.flags" => list(&names.weapon_flags),
        "portal.flags" => list(&names.portal_flags),
        "furniture.flags" => list(&names.furniture_flags),
        "lid.flags" => list(&names.door_flags),
        "traits.flags" => list(&names.mob_flags),
        "traits.affects" => list(&names.affects),
        "traits.tactics" => list(&names.tactics),
        "traits.immune" | "traits.resistant" | "traits.vulnerable" => list(&names.harms),
        "traits.form" => list(&names.forms),
        "traits.parts" => list(&names.parts),
        _ => return None,
    })
}
