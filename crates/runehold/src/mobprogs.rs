//! What joins the importer to the game's mobprogs, which know nothing of each other.

use runehold_formats::{Diagnostic, ImportSettings, MobprogRand, Severity, TextFile, rom, suggestion};
use runehold_game::mobprog::{self, Fault};
use runehold_world::template::Mobprog;
use runehold_world::{Content, Ruleset};

pub fn settings(import: &ImportSettings) -> runehold_game::Import {
    let reversed_rand = import.mobprog_rand == MobprogRand::Reversed;
    runehold_game::Import { reversed_rand, item_values: Some(rom::item_numbers) }
}

/// A faulty mobprog is loaded all the same, so these are warnings.
pub fn diagnostics(content: &Content, ruleset: &Ruleset) -> Vec<Diagnostic> {
    let diagnose = |(mobprog, Fault { line, message, unknown }): (&Mobprog, Fault)| {
        let nearest = unknown.map(|(word, known)| suggestion(&word, known)).unwrap_or_default();
        let message = format!("mobprog {}: {message}{nearest}", mobprog.vnum);
        let source =
            TextFile::new(&mobprog.written.file, mobprog.code.trim_start().lines().nth(line - 1).unwrap_or(""));
        Diagnostic { line: mobprog.written.line_of(line), ..Diagnostic::at(Severity::Warning, &source, 0, message) }
    };
    mobprog::faults(content, ruleset).into_iter().map(diagnose).collect()
}
