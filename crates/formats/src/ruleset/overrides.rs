//! A world's rules files: each read by itself, so that a fault has a line, and then merged.

use super::Finding;
use crate::native::advised;
use crate::{Diagnostic, Diagnostics, Severity, TextFile, suggestion};
use runehold_world::ruleset::CommandRule;
use runehold_world::{Map, Name, Position, Rank, Ruleset};
use serde::Deserialize;
use toml::de::{DeTable, DeValue, Deserializer};
use toml::{Spanned, Table, Value};

/// Stands for the rules as a whole, where no one line is to blame.
const FOLDER: &str = "rules";

#[derive(Default)]
pub(super) struct Overrides<'a>(Vec<(&'a TextFile, Spanned<DeTable<'a>>)>);

impl<'a> Overrides<'a> {
    /// Reports the first fault of every entry.
    pub fn read(files: &'a [TextFile], diagnostics: &mut Diagnostics) -> Option<Self> {
        let (mut documents, mut sound) = (Vec::new(), true);
        for file in files {
            let (document, mut errors) = DeTable::parse_recoverable(file.text());
            if errors.is_empty() {
                errors.extend(entries(&document).filter_map(|entry| Ruleset::deserialize(entry).err()));
            }
            let offset = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
            errors.sort_by_key(offset);
            errors.dedup_by_key(|error| file.line_at(offset(error)).0);
            errors.iter().for_each(|error| diagnostics.error(file, offset(error), advised(error.message())));
            sound &= errors.is_empty();
            documents.push((file, document));
        }
        sound.then_some(Self(documents))
    }

    pub fn laid_over(&self, base: &Ruleset, diagnostics: &mut Diagnostics) -> Option<Ruleset> {
        let mut merged = Table::try_from(base).expect("a ruleset can be written as TOML");
        let laid = self.0.iter().try_for_each(|(_, document)| {
            let changes = Table::deserialize(Deserializer::from(document.clone()))?;
            merge(&mut merged, changes, &[]);
            Ok(())
        });
        let rules = laid.and_then(|()| merged.try_into());
        let mut rules: Ruleset = rules
            .map_err(|error| diagnostics.push(Diagnostic::about(Severity::Error, FOLDER, error.message())))
            .ok()?;
        complete_channels(&mut rules);
        let mut faults = arrange("command", &mut rules.command, |command| &command.before);
        faults.extend(arrange("rank", &mut rules.rank, |rank| &rank.before));
        if let Some((&first, _)) = rules.rank.first().filter(|(first, _)| **first != Rank::PLAYER) {
            let (path, message) =
                (["rank", first.as_str(), "before"], format!("rank.{first}: no rank is below `player`"));
            faults.push(Finding { path: path.map(str::to_owned).into(), message });
        }
        let sound = faults.is_empty();
        faults.into_iter().for_each(|finding| diagnostics.push(self.locate(Severity::Error, finding)));
        sound.then_some(rules)
    }

    /// Blames the line that has the most of the finding's path. Among equals the last file's is the one in force.
    pub fn locate(&self, severity: Severity, Finding { path, message }: Finding) -> Diagnostic {
        let places = self.0.iter().filter_map(|(file, document)| Some((file, follow(document.get_ref(), &path)?)));
        match places.max_by_key(|(_, (depth, _))| *depth) {
            Some((file, (_, offset))) => Diagnostic::at(severity, file, offset, message),
            None => Diagnostic::about(severity, FOLDER, message),
        }
    }
}

/// Gives each channel a command and a flag, so that one entry is all that a new channel takes.
fn complete_channels(rules: &mut Ruleset) {
    for (name, channel) in &rules.channel {
        let command = CommandRule { position: Position::Sleeping, ..CommandRule::default() };
        rules.command.entry(name.clone()).or_insert(command);
        rules.names.player_flags.extend(channel.switch(name).filter(|_| channel.off_flag.is_none()));
    }
}

/// Moves each entry that says `before` to just ahead of that one, once that one is in its own place.
fn arrange<K: ToString, V>(table: &str, entries: &mut Map<K, V>, before: fn(&V) -> &Option<String>) -> Vec<Finding> {
    let index = |entries: &Map<K, V>, name: &str| entries.keys().position(|key| key.to_string() == name);
    let mut waiting: Vec<(String, String)> =
        entries.iter().filter_map(|(key, entry)| Some((key.to_string(), before(entry).clone()?))).collect();
    while let Some((next, from, to)) = waiting.iter().enumerate().find_map(|(next, (name, other))| {
        let is_settled = waiting.iter().all(|(unsettled, _)| unsettled != other);
        Some((next, index(entries, name)?, index(entries, other).filter(|_| is_settled)?))
    }) {
        entries.move_index(from, if from < to { to - 1 } else { to });
        waiting.remove(next);
    }
    let names: Vec<String> = entries.keys().map(K::to_string).collect();
    let fault = |(name, other): (String, String)| {
        let why = match names.contains(&other) {
            true => format!("`before` names `{other}`, which has no place of its own"),
            false => {
                format!("nothing defines the {table} `{other}`{}", suggestion(&other, names.iter().map(String::as_str)))
            }
        };
        Finding { message: format!("{table}.{name}: {why}"), path: vec![table.into(), name, "before".into()] }
    };
    waiting.into_iter().map(fault).collect()
}

/// Each entry of each table, as a document of its own.
fn entries<'a>(document: &Spanned<DeTable<'a>>) -> impl Iterator<Item = Deserializer<'a>> {
    let alone = |key: &Spanned<_>, value| DeTable::from_iter([(key.clone(), value)]);
    document.get_ref().iter().flat_map(move |(section, value)| {
        let parts = match value.get_ref() {
            DeValue::Table(table) if !table.is_empty() => Vec::from_iter(
                table.iter().map(|(key, entry)| Spanned::new(value.span(), DeValue::Table(alone(key, entry.clone())))),
            ),
            _ => vec![value.clone()],
        };
        parts.into_iter().map(move |part| Spanned::new(section.span(), alone(section, part)).into())
    })
}

/// Tables merge key by key, and new keys go last. Anything else is replaced, but for the lists in `[names]`.
fn merge(base: &mut Table, changes: Table, path: &[&str]) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(old)), Value::Table(new)) => merge(old, new, &[path, &[&key]].concat()),
            (Some(Value::Array(old)), Value::Array(new)) if path == ["names"] => old.extend(new),
            (_, change) => drop(base.insert(key, change)),
        }
    }
}

/// How many steps of `path` a table has, and where the last of them is written.
fn follow(table: &DeTable, path: &[String]) -> Option<(usize, usize)> {
    let (step, rest) = path.split_first()?;
    let (key, value) = table.get_key_value(step.as_str())?;
    let further = match value.get_ref() {
        DeValue::Table(inner) => follow(inner, rest),
        DeValue::Array(list) => {
            let word = list.iter().find(|word| word.get_ref().as_str() == rest.first().map(String::as_str));
            word.map(|word| (1, word.span().start))
        }
        _ => None,
    };
    Some(further.map_or((1, key.span().start), |(depth, offset)| (depth + 1, offset)))
}
