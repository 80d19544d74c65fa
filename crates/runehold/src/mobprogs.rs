//! What joins the importer to the game's mobprogs, which know nothing of each other.

use runehold_formats::{Diagnostic, Diagnostics, ImportSettings, MobprogRand, Severity, TextFile, rom, suggestion};
use runehold_game::mobprog::{self, Fault};
use runehold_world::template::Mobprog;
use runehold_world::{Content, Ruleset};

pub fn settings(import: &ImportSettings) -> runehold_game::Import {
    let reversed_rand = import.mobprog_rand == MobprogRand::Reversed;
    runehold_game::Import { reversed_rand, item_values: Some(rom::item_numbers) }
}

/// A faulty mobprog is loaded all the same, so these are warnings. A fault that recurs is shown once, with a count.
pub fn diagnostics(content: &Content, ruleset: &Ruleset) -> Vec<Diagnostic> {
    let mut found = Diagnostics::default();
    for (mobprog, fault) in mobprog::faults(content, ruleset) {
        let kind = if fault.unknown.is_some() { "" } else { &mobprog.written.file };
        found.once(&format!("{kind}: {}", fault.message), || diagnose(mobprog, fault));
    }
    found.into_vec()
}

fn diagnose(mobprog: &Mobprog, Fault { line, message, unknown }: Fault) -> Diagnostic {
    let nearest = unknown.filter(|(word, _)| word.is_ascii()).map(|(word, known)| suggestion(&word, known));
    let message = format!("mobprog {}: {message}{}", mobprog.vnum, nearest.unwrap_or_default());
    let source = TextFile::new(&mobprog.written.file, mobprog.code.trim_start().lines().nth(line - 1).unwrap_or(""));
    let (line, topic) = (mobprog.written.line_of(line), runehold_formats::Topic::Mobprogs);
    Diagnostic { line, topic, ..Diagnostic::at(Severity::Warning, &source, 0, message) }
}
