//! `runehold check` and `runehold dump`: looking at a world without running it. Neither writes anything.

use super::{print, report, wants_colour};
use crate::import;
use crate::settings::{Override, Settings};
use crate::sources::Sources;
use anyhow::Result;
use runehold_formats::{Counts, Diagnostic, Review, Source, Topic};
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

/// Up to this many warnings are all shown whole.
const FEW: usize = 12;
/// Of more, this many of each topic are shown whole, and then this many on a line each.
const WHOLE: usize = 1;
const BRIEF: usize = 7;

pub fn check(source: Source, overrides: &[Override], as_json: bool, all: bool) -> Result<ExitCode> {
    // Faulty settings hide no other fault.
    let (sources, mut diagnostics) = match Sources::open(source.clone(), overrides) {
        Ok(sources) => (sources, Vec::new()),
        Err(fault) => (Sources::new(source, Settings::of(overrides).unwrap_or_default()), vec![fault]),
    };
    let mut loaded = sources.load()?;
    let faults_of_players = import::check(&sources, &loaded);
    diagnostics.extend(loaded.diagnostics.into_iter().chain(faults_of_players));
    diagnostics.append(&mut loaded.review.findings);
    diagnostics.sort_by_key(rank);
    print(|out| {
        if as_json {
            let dialects = &loaded.review.dialects;
            return writeln!(
                out,
                "{}",
                json!({ "counts": loaded.counts, "dialects": dialects, "diagnostics": diagnostics })
            );
        }
        report_all(out, &diagnostics, all, wants_colour(io::stdout()))?;
        totals(out, loaded.counts, &loaded.review, &diagnostics)
    })?;
    // The process is about to end, and freeing a world piece by piece would take a tenth of its time.
    std::mem::forget(loaded.content);
    Ok(status(&diagnostics))
}

/// Errors come first, whatever they are about.
fn rank(diagnostic: &Diagnostic) -> Option<Topic> {
    (!diagnostic.is_error()).then_some(diagnostic.topic)
}

/// Every error, and then the warnings by topic: all of them, or as many as can be taken in.
pub fn report_all(out: &mut dyn Write, diagnostics: &[Diagnostic], all: bool, coloured: bool) -> io::Result<()> {
    let mut ranked: Vec<_> = diagnostics.iter().collect();
    ranked.sort_by_key(|diagnostic| rank(diagnostic));
    let are_few = ranked.iter().filter(|diagnostic| !diagnostic.is_error()).count() <= FEW;
    for group in ranked.chunk_by(|one, other| rank(one) == rank(other)) {
        let topic = rank(group[0]).filter(|_| !are_few);
        if let Some(topic) = topic {
            writeln!(out, "== {} ({}) ==\n", topic.title(), group.len())?;
        }
        let (whole, rest) = group.split_at(if all || topic.is_none() { group.len() } else { WHOLE });
        whole.iter().try_for_each(|diagnostic| writeln!(out, "{}\n", diagnostic.render(coloured)))?;
        for Diagnostic { file, line, message, .. } in rest.iter().take(BRIEF) {
            writeln!(out, "{file}{}: {message}", if *line > 0 { format!(":{line}") } else { String::new() })?;
        }
        match rest.len() {
            0 => {}
            1..=BRIEF => writeln!(out)?,
            count => writeln!(out, "and {} more, which `check --all` shows\n", count - BRIEF)?,
        }
    }
    Ok(())
}

pub fn totals(out: &mut dyn Write, counts: Counts, review: &Review, diagnostics: &[Diagnostic]) -> io::Result<()> {
    let counted = |&(count, noun): &(usize, &str)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let list = |counts: &[(usize, &str)]| counts.iter().map(counted).collect::<Vec<_>>().join(", ");
    if review.dialects.keys().any(|&dialect| dialect != "native") {
        let files =
            |(dialect, files): (&&str, &Vec<String>)| format!("{dialect} ({})", counted(&(files.len(), "file")));
        writeln!(out, "Read as {}", review.dialects.iter().map(files).collect::<Vec<_>>().join(", "))?;
    }
    let Counts { areas, rooms, exits, mobs, items, resets, .. } = counts;
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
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

pub fn status(diagnostics: &[Diagnostic]) -> ExitCode {
    ExitCode::from(u8::from(diagnostics.iter().any(Diagnostic::is_error)))
}
