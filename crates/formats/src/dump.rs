//! Templates as JSON Lines, for other tools.

use runehold_world::template::Sort;
use runehold_world::{Content, Flags, ItemTemplate, MobTemplate, RoomTemplate, Ruleset, Trait, Traits};
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};

/// Writes one line for each template, in the order of the files. A field that holds its default is left out,
/// unless it is one that other tools rely on.
pub fn dump(content: &Content, rules: &Ruleset, sort: Sort, out: &mut impl Write) -> io::Result<()> {
    for area in content.areas() {
        let lines: Vec<_> = match sort {
            Sort::Room => area.room.iter().map(|template| room(template, content)).collect(),
            Sort::Mob => area.mob.iter().map(|template| mob(template, rules)).collect(),
            Sort::Item => area.item.iter().map(|template| item(template)).collect(),
        };
        for mut line in lines {
            line["area"] = json!(area.key);
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}

fn room(room: &RoomTemplate, content: &Content) -> Value {
    let exits = room
        .exits
        .iter()
        .map(|(direction, exit)| (direction.to_string(), json!(exit.to.filter(|to| content.rooms().contains_key(to)))));
    let fixed = json!({
        "vnum": room.vnum, "name": room.name, "sector": room.sector, "flags": room.flags,
        "exits": Value::from_iter(exits), "exit_details": room.exits,
    });
    with_the_rest(fixed, room)
}

fn mob(mob: &MobTemplate, rules: &Ruleset) -> Value {
    let race = rules.race.get(&mob.race).cloned().unwrap_or_default();
    let traits = Traits {
        flags: folded(mob, &race.traits, |traits| &traits.flags),
        affects: folded(mob, &race.traits, |traits| &traits.affects),
        tactics: folded(mob, &race.traits, |traits| &traits.tactics),
        immune: folded(mob, &race.traits, |traits| &traits.immune),
        resistant: folded(mob, &race.traits, |traits| &traits.resistant),
        vulnerable: folded(mob, &race.traits, |traits| &traits.vulnerable),
        form: folded(mob, &race.traits, |traits| &traits.form),
        parts: folded(mob, &race.traits, |traits| &traits.parts),
    };
    let fixed = json!({
        "vnum": mob.vnum, "name": mob.name, "level": mob.level, "hit_dice": mob.hit_dice, "race": mob.race,
        "size": mob.size.unwrap_or(race.size), "traits": traits,
    });
    with_the_rest(fixed, mob)
}

fn folded<F: Copy + PartialEq>(mob: &MobTemplate, race: &Traits, set: Trait<F>) -> Flags<F> {
    set(&mob.traits).iter().chain(set(race).iter()).filter(|&flag| mob.has(race, set, flag)).collect()
}

fn item(item: &ItemTemplate) -> Value {
    let fixed = json!({
        "vnum": item.vnum, "name": item.name, "type": item.r#type,
        "level": item.level, "weight": item.weight, "cost": item.cost,
    });
    with_the_rest(fixed, item)
}

fn with_the_rest(mut line: Value, template: &impl Serialize) -> Value {
    if let (Value::Object(line), Value::Object(fields)) = (&mut line, json!(template)) {
        for (key, value) in fields {
            line.entry(key).or_insert(value);
        }
    }
    line
}
