//! Reads a world's area files on every core, with the same result as reading them in turn.

use crate::draft::Draft;
use crate::rom::area::Votes;
use crate::source::has_ending;
use crate::{Diagnostics, ImportSettings, Source, TextFile, layout, native, rom};
use rayon::prelude::*;
use runehold_world::{Map, Ruleset};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) fn read_areas(
    source: &Source,
    names: &[String],
    settings: &ImportSettings,
    rules: &Ruleset,
    diagnostics: &mut Diagnostics,
) -> Vec<Draft> {
    let mut natives = read_natives(source, names, diagnostics);
    let read = |name: &String, votes: &mut Votes| {
        let mut found = Diagnostics::default();
        let is_wanted = !has_ending(name, "toml") && !natives.contains_key(name);
        let bytes = is_wanted.then(|| layout::read(source, name, &mut found)).flatten();
        let file = bytes.map(|bytes| Arc::new(TextFile::imported(name, &bytes, settings, &mut found)));
        (file.map(|file| rom::area::read(&file, settings, rules, votes, &mut found)).unwrap_or_default(), found)
    };
    // How a fork's odd lines are read depends on the files before, so those are left to be read in turn.
    let is_fork = AtomicBool::new(false);
    let read_alone = |name| {
        let mut votes = Votes::default();
        let areas = (!is_fork.load(Ordering::Relaxed)).then(|| read(name, &mut votes));
        is_fork.fetch_or(votes.were_cast, Ordering::Relaxed);
        areas.filter(|_| !votes.were_cast)
    };
    let (alone, mut votes) = (names.par_iter().map(read_alone).collect::<Vec<_>>(), Votes::default());
    let imported: Vec<_> =
        names.iter().zip(alone).map(|(name, it)| it.unwrap_or_else(|| read(name, &mut votes))).collect();

    let mut drafts = Vec::new();
    for (name, (areas, found)) in names.iter().zip(imported) {
        diagnostics.absorb(found);
        drafts.extend(natives.swap_remove(name).into_iter().chain(areas));
    }
    drafts
}

/// By the file in whose turn each loads: its own, or the ROM file that it replaces.
fn read_natives<'a>(source: &Source, names: &'a [String], diagnostics: &mut Diagnostics) -> Map<&'a String, Draft> {
    let read = |name: &'a String| {
        let mut found = Diagnostics::default();
        let file = layout::read(source, name, &mut found).map(|bytes| TextFile::native(name, &bytes, &mut found));
        (name, file.and_then(|file| native::read(&Arc::new(file), &mut found)), found)
    };
    let mut natives = Map::default();
    for (name, draft, found) in names.par_iter().filter(|name| has_ending(name, "toml")).map(read).collect::<Vec<_>>() {
        diagnostics.absorb(found);
        let Some(draft) = draft else { continue };
        let is_replaced = |other: &&String| **other == draft.area.replaces && !has_ending(other, "toml");
        let turn = names.iter().find(is_replaced).filter(|other| !natives.contains_key(other));
        natives.insert(turn.unwrap_or(name), draft);
    }
    natives
}
