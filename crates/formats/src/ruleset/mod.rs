//! The built-in `classic` ruleset, and a world's changes to it. A ruleset with any error is refused whole, since
//! saved characters would otherwise be read under rules that their owner did not write.

mod abbreviations;
mod check;
mod overrides;

use crate::{Diagnostics, Severity, TextFile};
use overrides::Overrides;
use runehold_world::Ruleset;
use runehold_world::template::Social;
use std::sync::LazyLock;

macro_rules! classic_files {
    ($($topic:literal),*) => { concat!($(include_str!(concat!("../../classic/", $topic, ".toml"))),*) };
}

/// No two of these files share a table, so together they are one document.
const CLASSIC_TEXT: &str = classic_files!(
    "actions",
    "classes",
    "colours",
    "combat",
    "commands",
    "effects",
    "equipment",
    "groups",
    "liquids",
    "made",
    "names",
    "newcomer",
    "places",
    "races",
    "spells",
    "skills",
    "society",
    "specials",
    "stats",
    "time",
    "weapons"
);

pub(crate) static CLASSIC: LazyLock<Ruleset> =
    LazyLock::new(|| toml::from_str(CLASSIC_TEXT).expect("classic is well formed"));

/// The rules that play like ROM 2.4.
pub fn classic() -> Ruleset {
    CLASSIC.clone()
}

/// `classic` with a world's rules files laid over it, in order. Gives nothing if they have an error.
pub fn load(files: &[TextFile], diagnostics: &mut Diagnostics) -> Option<Ruleset> {
    if files.is_empty() {
        return Some(classic());
    }
    let overrides = Overrides::read(files, diagnostics)?;
    let mut rules = overrides.laid_over(&CLASSIC, diagnostics)?;
    rules.names.specials.extend(rules.special.keys().copied());
    rules.complete_spells();
    let faults = check::faults(&rules, &CLASSIC);
    let sound = faults.is_empty();
    faults.into_iter().for_each(|finding| diagnostics.push(overrides.locate(Severity::Error, finding)));
    sound.then_some(rules)
}

/// Warns of each command that has taken an abbreviation from another or from a social, or cannot be typed at all.
/// `files` are those that `rules` were loaded from.
pub fn check_abbreviations<'a>(
    files: &[TextFile],
    rules: &Ruleset,
    socials: impl IntoIterator<Item = &'a Social>,
    diagnostics: &mut Diagnostics,
) {
    let socials: Vec<&str> = socials.into_iter().map(|social| social.name.as_str()).collect();
    let findings = abbreviations::clashes(rules, &CLASSIC, &socials);
    if !findings.is_empty() {
        let overrides = Overrides::read(files, &mut Diagnostics::default()).unwrap_or_default();
        findings.into_iter().for_each(|finding| diagnostics.push(overrides.locate(Severity::Warning, finding)));
    }
}

/// Something wrong with the merged rules, by the keys that lead to it. The last may be a word in a list.
struct Finding {
    path: Vec<String>,
    message: String,
}
