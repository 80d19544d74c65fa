//! From typed words to a field's value. The schema says what a field holds, so each reading of the words is offered
//! to it until one fits. A path has a step for each table, and a number from 1 for each list: `details.2.text`.

use super::{Kind, Plain};
use crate::commands::staff::fields;
use crate::words::{self, begins, same, series};
use runehold_world::{Name, Ruleset};
use serde_json::{Map, Value, json};

/// Far above real use, and far below what overflows a formula.
const LARGEST: i64 = 1_000_000;
const MOST_IN_LIST: usize = 200;

pub fn get<'a>(fields: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(fields, |inner, step| match step.parse::<usize>() {
        Ok(number @ 1..) if inner.is_array() => &inner[number - 1],
        _ => &inner[step],
    })
}

/// On one line, as it could be typed.
pub fn brief(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) if text.trim_end().contains('\n') => words::counted(text.lines().count() as i64, "line"),
        Value::String(text) if text.is_empty() => "none".into(),
        Value::String(text) => text.trim_end().into(),
        Value::Array(list) if list.is_empty() => "none".into(),
        Value::Array(list) => {
            let link = if list.iter().any(Value::is_object) { "; " } else { " " };
            list.iter().map(brief).collect::<Vec<_>>().join(link)
        }
        Value::Object(table) if table.is_empty() => "on".into(),
        Value::Object(table) => {
            table.iter().map(|(key, value)| format!("{key}={}", brief(value))).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}

/// The names that a field holds, or that a table has as keys.
pub fn vocabulary(rules: &Ruleset, kind: Kind, path: &str) -> Option<Vec<&'static str>> {
    fn all<N: Name>(names: impl Iterator<Item = N>) -> Option<Vec<&'static str>> {
        Some(names.map(Name::as_str).collect())
    }
    let steps: Vec<&str> = path.split('.').filter(|step| step.parse::<usize>().is_err()).collect();
    let as_in_play = match steps[..] {
        ["exits"] | ["resets", "direction"] => return all(rules.direction.keys().copied()),
        ["resets", "slot"] => return all(rules.slot.keys().copied()),
        ["behaviours"] => return all(rules.behaviour.keys().copied()),
        ["rank"] => return all(rules.rank.keys().copied()),
        ["progs", "trigger"] => return all(rules.names.triggers.iter()),
        ["exits", _, "door", "flags"] => "lid.flags",
        ["modifiers", "stat"] => "stats",
        ["modifiers", "skill"] => "skills",
        ["modifiers", "flag"] => "traits.affects",
        ["modifiers", "immune" | "resistant" | "vulnerable"] => "traits.immune",
        ["modifiers", "item_flag"] => "flags",
        ["modifiers", "weapon_flag"] => "weapon.flags",
        _ => &steps.join("."),
    };
    fields::names_for(rules, kind.sort(), as_in_play)
}

/// The one name that a word is, or begins.
pub fn choose<'a>(typed: &str, names: &[&'a str]) -> Plain<&'a str> {
    let begun: Vec<&str> = names.iter().copied().filter(|name| begins(name, typed)).collect();
    match (names.iter().find(|name| same(name, typed)), &begun[..]) {
        (Some(name), _) | (None, [name]) => Ok(name),
        (None, []) => Err(format!("'{typed}' is not one of: {}.", names.join(", "))),
        _ => Err(format!("'{typed}' begins {}. Which?", series(&begun))),
    }
}

/// The fields, with the one at `path` set from what was typed.
pub fn set(rules: &Ruleset, kind: Kind, fields: &Value, path: &str, typed: &str) -> Plain<Value> {
    if same("none", typed) {
        return put(rules, kind, fields, path, Value::Null);
    }
    let names = vocabulary(rules, kind, path);
    let readings = [
        truth(typed).map(|truth| Ok(truth.into())),
        typed.parse::<i64>().ok().map(|_| number(path, typed)),
        numbers(typed).map(Ok),
        Some(Ok(typed.into())),
        serde_json::from_str::<Value>(typed).ok().filter(|value| value.is_array() || value.is_object()).map(Ok),
        pairs(typed).map(Ok),
        truth(typed).map(|is_on| Ok(if is_on { json!({}) } else { Value::Null })),
        Some(toggled(get(fields, path), typed, names.as_deref())),
    ];
    let mut faults = Vec::new();
    for reading in readings.into_iter().flatten() {
        match reading.and_then(|value| put(rules, kind, fields, path, value)) {
            Ok(fields) => return Ok(fields),
            Err(why) => faults.push(why),
        }
    }
    // A reading of the wrong type says least. Of the rest, the first says most, unless it took a list for one name.
    let is_list = get(fields, path).is_array() || path.ends_with("flags");
    let mut apt = faults.iter().filter(|why| !why.contains("invalid type"));
    Err(if is_list && names.is_some() { apt.next_back() } else { apt.next() }.unwrap_or(&faults[0]).clone())
}

/// The fields with a value put at `path`, if the schema and the rules allow it. Null gives a field its default.
pub fn put(rules: &Ruleset, kind: Kind, fields: &Value, path: &str, value: Value) -> Plain<Value> {
    let (mut changed, steps) = (fields.clone(), Vec::from_iter(path.split('.')));
    if !kind.field_names().iter().any(|name| name == steps[0]) || steps.len() > 8 {
        return Err(format!("'{path}' is not one of: {}.", kind.field_names().join(", ")));
    }
    place(&mut changed, &steps, value)?;
    review(rules, kind, "", fields, &mut changed)?;
    let read =
        kind.reading(&changed).map_err(|why| format!("That will not do for {path}: {}.", in_plain_words(&why)))?;
    // Serde takes a list for a table's fields in order, and then no name in it has been checked.
    if get(&changed, path).is_array() && get(&read, path).is_object() {
        return Err(format!("That is an invalid type for {path}, which has fields of its own."));
    }
    Ok(changed)
}

fn place(holder: &mut Value, steps: &[&str], value: Value) -> Plain {
    let [step, rest @ ..] = steps else {
        *holder = value;
        return Ok(());
    };
    let (removes, number) = (value.is_null() && rest.is_empty(), step.parse::<usize>().ok());
    if holder.is_null() && value.is_null() {
        return Ok(());
    } else if holder.is_null() {
        *holder = if number.is_some() { json!([]) } else { json!({}) };
    }
    match holder {
        Value::Object(table) if removes => drop(table.shift_remove(*step)),
        Value::Object(table) => {
            place(table.entry(*step).or_insert(Value::Null), rest, value)?;
            table.retain(|key, inner| key != step || !inner.is_null());
        }
        Value::Array(list) => {
            let most = list.len() + usize::from(!value.is_null());
            let number = number.filter(|number| (1..=most).contains(number));
            let at = number.ok_or_else(|| format!("That is a list of {}, numbered from 1.", list.len()))? - 1;
            list.resize(list.len().max(at + 1), Value::Null);
            if removes { drop(list.remove(at)) } else { place(&mut list[at], rest, value)? }
        }
        _ => return Err(format!("There is no field '{step}' inside that.")),
    }
    Ok(())
}

/// Checks the names and numbers that are new, and spells out names that were only begun.
pub fn review(rules: &Ruleset, kind: Kind, path: &str, was: &Value, now: &mut Value) -> Plain {
    let names = || vocabulary(rules, kind, path);
    match now {
        _ if was == now => {}
        Value::String(name) => {
            if let Some(names) = names() {
                *name = choose(name, &names)?.into();
            }
        }
        Value::Number(number)
            if !holds_vnums(path) && number.as_i64().is_none_or(|it| it.unsigned_abs() > i32::MAX as u64) =>
        {
            return Err(format!("{number} is not a whole number that {path} can hold."));
        }
        Value::Array(list) if list.len() > MOST_IN_LIST => return Err(format!("A list holds at most {MOST_IN_LIST}.")),
        Value::Array(list) => {
            let is_new = |element: &&mut Value| was.as_array().is_none_or(|former| !former.contains(element));
            for element in list.iter_mut().filter(is_new) {
                if !holds_vnums(path) && element.as_i64().is_some_and(|number| number.unsigned_abs() > LARGEST as u64) {
                    return Err(format!("No number in {path} may be beyond {LARGEST}."));
                }
                review(rules, kind, path, &Value::Null, element)?;
            }
        }
        Value::Object(table) => {
            for (key, inner) in table.iter_mut() {
                if let Some(names) = names().filter(|names| was[key].is_null() && !names.contains(&key.as_str())) {
                    return Err(format!("'{key}' is not one of: {}.", names.join(", ")));
                }
                review(rules, kind, format!("{path}.{key}").trim_start_matches('.'), &was[key], inner)?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn holds_vnums(path: &str) -> bool {
    path.split('.').any(|step| ["vnums", "mobprog"].contains(&step))
}

fn in_plain_words(why: &str) -> String {
    let whole = ["i32", "i64", "u32", "u8"].iter().find_map(|kind| why.strip_suffix(kind));
    whole.map_or_else(|| why.replace("a sequence", "a list"), |start| format!("{start}a whole number that fits"))
}

fn truth(typed: &str) -> Option<bool> {
    let is = |words: [&str; 3]| words.iter().any(|word| same(word, typed));
    [(["true", "yes", "on"], true), (["false", "no", "off"], false)]
        .into_iter()
        .find(|(words, _)| is(*words))
        .map(|it| it.1)
}

fn number(path: &str, typed: &str) -> Plain<Value> {
    let is_in_list = path.rsplit('.').next().is_some_and(|last| last.parse::<usize>().is_ok());
    if is_in_list || holds_vnums(path) {
        return Ok(scalar(typed));
    }
    fields::number(path, typed).map(Value::from).map_err(|why| why.message)
}

/// Such as `10 20`, or dice: `2d6`, `2d6+3` or `2 d 6 - 1`.
fn numbers(typed: &str) -> Option<Value> {
    let spaced = typed.to_lowercase().replace(['d', '+', ','], " ").replace("- ", "-").replace('-', " -");
    let mut numbers = spaced.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<i64>>>()?;
    if typed.contains(['d', 'D']) && numbers.len() == 2 {
        numbers.push(0);
    }
    (numbers.len() > 1).then(|| numbers.into())
}

fn scalar(typed: &str) -> Value {
    typed
        .parse::<i64>()
        .map(Value::from)
        .ok()
        .or_else(|| typed.parse::<bool>().ok().map(Value::from))
        .unwrap_or(typed.into())
}

/// Such as `to=12 keywords=gate`.
pub fn pairs(typed: &str) -> Option<Value> {
    let pair = |word: &str| {
        word.split_once('=').filter(|(key, _)| !key.is_empty()).map(|(key, value)| (key.into(), scalar(value)))
    };
    words::each(typed).map(pair).collect::<Option<Map<_, _>>>().map(Value::Object)
}

/// Flips each word in a list, or after `+`, `-` or `=` adds it, removes it, or makes it the whole.
fn toggled(current: &Value, typed: &str, names: Option<&[&str]>) -> Plain<Value> {
    let sign = typed.chars().next().filter(|sign| "+-=".contains(*sign));
    let mut list = current.as_array().filter(|_| sign != Some('=')).cloned().unwrap_or_default();
    for word in words::each(typed.trim_start_matches(['+', '-', '='])) {
        let is_listed = list.contains(&word.into());
        let name = Value::from(names.filter(|_| !is_listed).map_or(Ok(word), |names| choose(word, names))?);
        let is_on = sign.map_or(!list.contains(&name), |sign| sign != '-');
        list.retain(|other| *other != name || sign == Some('='));
        list.extend(is_on.then_some(name));
    }
    Ok(list.into())
}
