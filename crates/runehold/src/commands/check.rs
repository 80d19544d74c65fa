//! `runehold check` and `runehold dump`: looking at a world without running it. Neither writes anything.

use super::{print, report, wants_colour};
use crate::import;
use crate::settings::{Override, Settings};
use crate::sources::Sources;
use anyhow::Result;
use runehold_formats::{Counts, Diagnostic, Source};
use runehold_world::template;
use serde_json::json;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Sort {
    Rooms,
    Mobs,
    Items,
}

pub fn check(source: Source, overrides: &[Override], as_json: bool) -> Result<ExitCode> {
    // Faulty settings hide no other fault.
    let (sources, mut diagnostics) = match Sources::open(source.clone(), overrides) {
        Ok(sources) => (sources, Vec::new()),
        Err(fault) => (Sources { source, settings: Settings::of(overrides).unwrap_or_default() }, vec![fault]),
    };
    let loaded = sources.load()?;
    let faults_of_players = import::check(&sources, &loaded);
    diagnostics.extend(loaded.diagnostics.into_iter().chain(faults_of_players));
    print(|out| {
        if as_json {
            writeln!(out, "{}", json!({ "counts": loaded.counts, "diagnostics": diagnostics }))
        } else {
            summarise(out, loaded.counts, &diagnostics)
        }
    })?;
    Ok(status(&diagnostics))
}

fn summarise(out: &mut dyn Write, counts: Counts, diagnostics: &[Diagnostic]) -> io::Result<()> {
    let coloured = wants_colour(io::stdout());
    diagnostics.iter().try_for_each(|diagnostic| writeln!(out, "{}\n", diagnostic.render(coloured)))?;
    let Counts { areas, rooms, exits, mobs, items, resets, .. } = counts;
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let list = |counts: &[(usize, &str)]| {
        let counted = |&(count, noun): &(usize, &str)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        counts.iter().map(counted).collect::<Vec<_>>().join(", ")
    };
    let loaded = [(areas, "area"), (rooms, "room"), (exits, "exit"), (mobs, "mob"), (items, "item"), (resets, "reset")];
    writeln!(out, "{}\n{}", list(&loaded), list(&[(errors, "error"), (diagnostics.len() - errors, "warning")]))
}

/// Prints all that loaded. An error goes to standard error, since it means that something is missing.
pub fn dump(sources: &Sources, sort: Sort) -> Result<ExitCode> {
    let world = runehold_formats::load(&sources.source, &sources.settings.import)?;
    let sort = match sort {
        Sort::Rooms => template::Sort::Room,
        Sort::Mobs => template::Sort::Mob,
        Sort::Items => template::Sort::Item,
    };
    print(|mut out| runehold_formats::dump(&world.content, &world.ruleset, sort, &mut out))?;
    world.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).for_each(report);
    Ok(status(&world.diagnostics))
}

fn status(diagnostics: &[Diagnostic]) -> ExitCode {
    ExitCode::from(u8::from(diagnostics.iter().any(Diagnostic::is_error)))
}
