//! What the editors show.

use super::checking::may_edit;
use super::record::{Kind, Subject};
use super::{Plain, VERBS, area_in_hand, exits, fields_of, say, shortcuts, show_block, values};
use crate::words::same;
use crate::{Game, listing};
use runehold_text::Text;
use runehold_world::{Area, Id};
use serde_json::Value;
use std::sync::Arc;

pub fn areas(game: &mut Game, who: Id) -> Plain {
    let row = |area: &Arc<Area>| {
        let state = match game.world.draft(&area.key) {
            Some(draft) if draft.clashes.is_empty() => "unsaved",
            Some(_) => "clashes",
            None => "",
        };
        let vnums = if area.vnums[1].0 == 0 { String::new() } else { format!("{}-{}", area.vnums[0], area.vnums[1]) };
        let [key, vnums, builders, state] = [&area.key, &vnums, &area.builders.join(" "), state].map(Text::plain);
        vec![key, Text::markup(&area.name), vnums, builders, state]
    };
    let rows = game.world.content().areas().iter().map(row).collect();
    game.reply_table(who, listing::table(&["Key", "Name", ">Vnums", "Builders", "State"], rows), "");
    Ok(())
}

/// Those of the area in hand. Helps and socials are listed from every area that the builder may edit.
pub(super) fn records(game: &mut Game, who: Id, kind: Kind, words: &str) -> Plain {
    let within: Vec<Arc<Area>> = match kind {
        Kind::Area => return areas(game, who),
        Kind::Help | Kind::Social => {
            game.world.content().areas().iter().filter(|area| may_edit(game, who, area).is_ok()).cloned().collect()
        }
        _ => vec![area_in_hand(game, who)?],
    };
    let wanted = if same("all", words) { String::new() } else { words.to_lowercase() };
    let entries = within.iter().filter_map(|area| kind.list(area)).flat_map(|list| list.entries());
    let entries = entries.filter(|(name, title)| format!("{name} {title}").to_lowercase().contains(&wanted));
    let rows = entries.map(|(name, title)| vec![Text::plain(&name), Text::markup(title)]).collect();
    game.reply_table(who, listing::table(&[kind.word(), ""], rows), "There are none.");
    Ok(())
}

/// Every field, by the path that sets it. Texts are shown with their markup.
pub(super) fn show(game: &mut Game, who: Id, subject: &Subject) -> Plain {
    let (mut lines, mut unset) = (vec![format!("The {subject}, in the area '{}':", subject.area)], Vec::new());
    for (name, value) in fields_of(game, subject)?.as_object().into_iter().flatten() {
        if values::brief(value) == "none" || (*value == subject.kind.blank()[name] && value.is_object()) {
            unset.push(name.clone());
        } else {
            describe(name, value, &mut lines);
        }
    }
    show_block(game, who, &lines.join("\n"))?;
    if unset.is_empty() { Ok(()) } else { say(game, who, &format!("Not set: {}.", unset.join(", "))) }
}

fn describe(path: &str, value: &Value, lines: &mut Vec<String>) {
    match value {
        Value::Object(table) if !table.is_empty() => {
            table.iter().for_each(|(key, inner)| describe(&format!("{path}.{key}"), inner, lines));
        }
        Value::Array(list) if list.iter().any(Value::is_object) => {
            list.iter().zip(1..).for_each(|(inner, number)| describe(&format!("{path}.{number}"), inner, lines));
        }
        Value::String(text) if text.contains('\n') => {
            lines.push(format!("{path}:"));
            lines.extend(text.lines().map(|line| format!("  {line}")));
        }
        _ => lines.push(format!("{:<20} {}", format!("{path}:"), values::brief(value))),
    }
}

pub(super) fn words(game: &mut Game, who: Id, kind: Kind) -> Plain {
    let own = shortcuts::VERBS.iter().filter(|verb| verb.0 == kind).map(|&(_, verb, usage)| (verb, usage));
    let ways = (kind == Kind::Room).then_some(("<direction>", exits::USAGE));
    let verbs =
        VERBS.into_iter().chain(own).chain(ways).map(|(verb, usage)| format!("{verb} {usage}").trim_end().to_owned());
    let others: Vec<String> =
        shortcuts::other_names(kind).iter().map(|(word, path)| format!("{word} ({path})")).collect();
    let mut lines: Vec<String> = verbs.collect();
    lines.push(format!("<field> <value> sets one of: {}.", kind.field_names().join(", ")));
    lines.extend((!others.is_empty()).then(|| format!("Other names: {}.", others.join(", "))));
    lines.push("'<field> none' gives it its default, and '? <field>' lists its choices.".into());
    say(game, who, &lines.join("\n"))
}

/// The ruleset's names for a field, or else what the schema says when it is given something that it cannot take.
pub(super) fn choices(game: &mut Game, who: Id, kind: Kind, word: &str) -> Plain {
    let (rules, path) = (game.world.ruleset(), shortcuts::path(kind, word));
    let by_schema = |path: &str| {
        let refusal = values::put(rules, kind, &kind.blank(), path, "?".into()).err()?;
        Some(refusal.split_once("`?`, expected ")?.1.trim_start_matches("one of ").replace('`', ""))
    };
    let choices = values::vocabulary(rules, kind, &path).map(|names| format!("The choices: {}.", names.join(", ")));
    let choices = choices
        .or_else(|| Some(format!("The choices: {}", by_schema(&path)?)))
        .or_else(|| Some(format!("Its fields, each set as {path}.<field>: {}", by_schema(&format!("{path}.?"))?)));
    say(game, who, &choices.ok_or_else(|| format!("'{word}' has no list of choices."))?)
}
