//! Changing one mob, player, item or room. No template is touched.

use super::{character, done, fields, of_sort, own_or_below, sort};
use crate::actions::require;
use crate::commands::{Command, needed, personal};
use crate::words::{self, begins, first_word, same};
use crate::{GONE, Game, Reply, combat, naming};
use runehold_rules::{skills, stats};
use runehold_world::template::Detail;
use runehold_world::{Id, Name, Sex, Skill, Span, Stat};
use serde_json::Value;

pub const COMMANDS: &[Command] = &[
    personal(
        "set",
        set,
        "set mob|obj|room <name> <field> <value>\nset skill <someone> <skill or 'all'> <value>\nChanges a field that \
         'stat' shows, such as level, race, gold, hp, str, cost or weapon.damage. 'none' gives a field its default. A \
         room's changes last until a restart.",
    ),
    personal(
        "string",
        string,
        "string mob|obj|room <name> name|short|long|desc|title|spec <text>\nstring obj <name> ed <keywords> \
         <text>\nChanges a text, by ROM's word for it: 'name' is its keywords, and 'short' what it is called.",
    ),
    personal(
        "flag",
        flag,
        "flag mob|obj|room <name> <field> [+|-|=] <flags>\nFlips flags, or adds, removes or replaces them. A field is \
         such as flags, wear or traits.immune, or ROM's act, aff, off, imm, res, vuln, plr or comm.",
    ),
];

/// ROM's words for fields.
pub const OTHER_NAMES: [(&str, &[&str]); 25] = [
    ("name", &["short"]),
    ("presence", &["long"]),
    ("description", &["desc"]),
    ("special", &["spec"]),
    ("alignment", &["align"]),
    ("practices", &["prac", "practice"]),
    ("trains", &["train"]),
    ("experience", &["exp"]),
    ("stats.max_hp", &["hp"]),
    ("stats.max_mana", &["mana"]),
    ("stats.max_moves", &["move", "moves"]),
    ("needs.hunger", &["hunger"]),
    ("needs.thirst", &["thirst"]),
    ("needs.drunk", &["drunk"]),
    ("needs.full", &["full"]),
    ("flags", &["plr", "comm", "extra"]),
    ("traits.flags", &["act"]),
    ("traits.affects", &["aff", "affects"]),
    ("traits.tactics", &["off", "tactics"]),
    ("traits.immune", &["imm", "immune", "immunity"]),
    ("traits.resistant", &["res", "resist", "resistant"]),
    ("traits.vulnerable", &["vuln", "vulnerable"]),
    ("traits.form", &["form"]),
    ("traits.parts", &["parts"]),
    ("timer", &["decay"]),
];

/// What is to be changed, the field as it was typed, and the rest of the line.
fn subject<'a>(game: &Game, who: Id, words: &'a str) -> Reply<(Id, String, &'a str)> {
    let (sort, rest) = sort(words).ok_or("Begin with 'mob', 'obj' or 'room'.")?;
    let (name, rest) = first_word(rest);
    let (field, rest) = first_word(rest);
    needed(rest, "Give a name, a field and a value.")?;
    Ok((own_or_below(game, who, of_sort(game, who, sort, name)?)?, field.to_lowercase(), rest))
}

fn path_of(game: &Game, field: &str) -> String {
    // ROM's items can modify stats with these names, but the fields are what count.
    let is_field = ["sex", "class", "level", "weight", "gold", "experience"].contains(&field);
    let is_stat = !is_field && Stat::find(field).is_some_and(|stat| game.world.ruleset().stat.contains_key(&stat));
    match OTHER_NAMES.iter().find(|(_, others)| others.contains(&field)) {
        Some((path, _)) => (*path).into(),
        None if is_stat => format!("stats.{field}"),
        None => field.into(),
    }
}

fn changed(game: &mut Game, who: Id, id: Id, path: &str) -> Reply {
    done(game, who, &format!("Set {path} of {}.", naming::label(&game.world, id)))
}

fn set(game: &mut Game, who: Id, words: &str) -> Reply {
    if let (word, rest) = first_word(words)
        && (begins("skill", word) || begins("spell", word))
    {
        return set_skill(game, who, rest);
    }
    let (id, field, typed) = subject(game, who, words)?;
    let path = path_of(game, &field);
    if let Some((table, key)) = path.split_once('.') {
        fields::check_name(&game.world, id, table, key)?;
    }
    let number = || fields::number(&path, typed);
    match (path.as_str(), path.strip_prefix("stats.").and_then(Stat::find)) {
        (_, Some(stat)) => set_stat(game, id, stat, number()? as i32)?,
        ("gold", _) => game.world.vitals_mut(id).ok_or("Only a character has a purse.")?.gold = number()?,
        ("silver", _) => game.world.vitals_mut(id).ok_or("Only a character has a purse.")?.silver = number()?,
        ("sex", _) => {
            let sex = [Sex::Neutral, Sex::Male, Sex::Female].into_iter().zip(["0", "1", "2"]);
            let sex = sex.into_iter().find(|(sex, number)| begins(sex.word(), typed) || typed == *number);
            game.world.character_mut(id).ok_or("Only a character has a sex.")?.sex =
                sex.ok_or("Male, female or neutral?")?.0;
        }
        ("timer", _) if game.world.item(id).is_some() => game.set_decay(id, Span(Span::TICK.0 * number()? as u64)),
        _ => set_field(game, id, &path, typed)?,
    }
    changed(game, who, id, &path)
}

fn set_stat(game: &mut Game, id: Id, stat: Stat, base: i32) -> Reply {
    game.world.character_mut(id).ok_or("Only a character has stats.")?.stats.insert(stat, base);
    let most = stats::stat(&game.world, id, stat);
    let vitals = game.world.vitals_mut(id).ok_or(GONE)?;
    match stat {
        Stat::MAX_HP => vitals.hp = most.max(1),
        Stat::MAX_MANA => vitals.mana = most,
        Stat::MAX_MOVES => vitals.moves = most,
        _ => {}
    }
    combat::update_position(&mut game.world, id);
    Ok(())
}

/// The schema says what a field holds, so each reading of the words is offered until one fits.
fn set_field(game: &mut Game, id: Id, path: &str, typed: &str) -> Reply {
    if same("none", typed) {
        return fields::write(game, id, path, Value::Null);
    }
    if typed.parse::<f64>().is_ok_and(f64::is_finite) && fields::vocabulary(&game.world, id, path).is_none() {
        return fields::write(game, id, path, fields::number(path, typed)?.into());
    }
    let mut readings: Vec<Value> = typed.parse::<bool>().into_iter().map(Value::from).collect();
    readings.extend(numbers(path, typed));
    let mut fault = None;
    let mut is_known =
        |name: &str| fields::check_name(&game.world, id, path, name).map_err(|why| fault = Some(why)).is_ok();
    readings.extend(is_known(typed).then(|| typed.into()));
    readings.extend(words::each(typed).all(is_known).then(|| words::each(typed).collect()));
    let mut first_fault = None;
    for reading in readings {
        match fields::write(game, id, path, reading) {
            Ok(()) => return Ok(()),
            Err(why) => first_fault = first_fault.or(Some(why)),
        }
    }
    Err(first_fault.or(fault).unwrap_or_else(|| GONE.into()))
}

/// Dice, such as `2d6` or `2d6+1`, or a list of numbers.
fn numbers(path: &str, typed: &str) -> Option<Value> {
    let bonus = (typed.contains('d') && !typed.contains('+')).then_some("0");
    let numbers = typed.split(['d', '+', ' ']).chain(bonus).map(|number| fields::number(path, number).ok());
    numbers.collect::<Option<Vec<_>>>().map(Value::from)
}

fn set_skill(game: &mut Game, who: Id, words: &str) -> Reply {
    let (name, rest) = first_word(words);
    let (typed, value) = rest.rsplit_once(' ').ok_or("Give someone, a skill and a value.")?;
    let (id, typed) =
        (own_or_below(game, who, character(&game.world, who, name)?)?, typed.trim_matches(['\'', '"', ' ']));
    let value = value.parse().ok().filter(|value| (0..=1000).contains(value)).ok_or("Give a value from 0 to 1000.")?;
    let all = || game.world.ruleset().skill.keys().copied();
    let named = |matches: fn(&str, &str) -> bool| all().find(|skill| matches(skill.as_str(), typed));
    let meant: Vec<Skill> = match same("all", typed) {
        true => all().collect(),
        false => vec![named(same).or_else(|| named(begins)).ok_or("There is no such skill.")?],
    };
    for &skill in &meant {
        skills::set_value(&mut game.world, id, skill, value).map_err(|_| GONE)?;
    }
    changed(game, who, id, if let [skill] = meant[..] { skill.as_str() } else { "every skill" })
}

fn string(game: &mut Game, who: Id, words: &str) -> Reply {
    let (id, field, text) = subject(game, who, words)?;
    let (is_room, is_player) = (game.world.room(id).is_some(), game.world.player(id).is_some());
    let path = if field == "name" && !is_room { "keywords".into() } else { path_of(game, &field) };
    match path.as_str() {
        "ed" | "extended" => {
            let (keywords, text) = first_word(text);
            let detail =
                Detail { keywords: keywords.into(), text: needed(text, "Give keywords, then a text.")?.into() };
            let details = &mut game.world.sheet_mut(id).ok_or("Only an item takes that.")?.details;
            details.retain(|other| other.keywords != keywords);
            details.insert(0, detail);
        }
        "title" if is_player => fields::write(game, id, &path, format!(" {text}").into())?,
        _ => {
            fields::check_name(&game.world, id, &path, text)?;
            fields::write(game, id, &path, text.into())?;
        }
    }
    changed(game, who, id, &path)
}

fn names_at(fields: &Value, path: &str) -> Vec<String> {
    let list = fields::get(fields, path).as_array().into_iter().flatten();
    list.filter_map(|name| name.as_str().map(str::to_owned)).collect()
}

fn flag(game: &mut Game, who: Id, words: &str) -> Reply {
    let (id, field, typed) = subject(game, who, words)?;
    let (world, path, typed) = (&game.world, path_of(game, &field), typed.to_lowercase());
    require(fields::vocabulary(world, id, &path).is_some(), "That field holds no flags. 'help flag' names some.")?;
    let (own, lacks) = (fields::read(world, id)?, path.replace("traits.", "lacks."));
    // A mob has its race's traits unless it lacks them.
    let race = world.character(id).filter(|_| world.mob(id).is_some()).and_then(|mob| stats::race(world, mob));
    let by_race = names_at(&serde_json::to_value(race).unwrap_or_default(), &path);
    let mut names = names_at(&own, &path);
    let lacked = names_at(&own, &lacks);
    names
        .extend(Vec::from_iter(by_race.iter().filter(|name| !lacked.contains(name) && !names.contains(name)).cloned()));

    let sign = typed.chars().next().filter(|sign| "+-=".contains(*sign));
    names.retain(|_| sign != Some('='));
    for name in words::each(typed.trim_start_matches(['+', '-', '='])) {
        fields::check_name(world, id, &path, name)?;
        let is_on = sign.map_or(!names.iter().any(|other| other == name), |sign| sign != '-');
        names.retain(|other| other != name);
        names.extend(is_on.then(|| name.to_owned()));
    }
    fields::write(game, id, &path, names.clone().into())?;
    if !by_race.is_empty() {
        fields::write(game, id, &lacks, by_race.into_iter().filter(|name| !names.contains(name)).collect())?;
    }
    let names = if names.is_empty() { "none".into() } else { names.join(" ") };
    done(game, who, &format!("Set {path} of {} to: {names}.", naming::label(&game.world, id)))
}
