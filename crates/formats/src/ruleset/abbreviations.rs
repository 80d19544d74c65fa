//! Players' fingers know the abbreviations, so a change to the command table that moves one deserves a warning.

use super::Finding;
use runehold_world::Ruleset;

pub(super) fn clashes(rules: &Ruleset, classic: &Ruleset, socials: &[&str]) -> Vec<Finding> {
    let changed = rules.command.iter().filter(|&(name, command)| classic.command.get(name) != Some(command));
    let clash = |name: &str, rank| {
        let pick = |table: &Ruleset, word: &str| {
            let mut allowed = table.command.iter().filter(|(_, command)| rules.outranks(rank, command.rank));
            let meant =
                allowed.find(|(name, rule)| if rule.unabbreviated { *name == word } else { name.starts_with(word) });
            meant.map(|(name, _)| name.clone())
        };
        if let Some(earlier) = pick(rules, name).filter(|earlier| earlier != name) {
            return Some(format!("the command `{name}` cannot be typed: that word is short for `{earlier}`"));
        }
        let words = name.char_indices().map(|(at, letter)| &name[..at + letter.len_utf8()]);
        words.filter(|word| pick(rules, word).as_deref() == Some(name)).find_map(|word| {
            let social = || socials.iter().find(|social| social.to_lowercase().starts_with(word));
            let loser = match pick(classic, word) {
                Some(command) => (command != name).then(|| format!("the command `{command}`")),
                None => social().map(|social| format!("the social `{social}`")),
            };
            Some(format!("the command `{name}` takes `{word}` from {}", loser?))
        })
    };
    let finding = |name: &String, message| Finding { path: vec!["command".into(), name.clone()], message };
    changed.filter_map(|(name, command)| Some(finding(name, clash(name, command.rank)?))).collect()
}
