//! Loads a whole world. A fault costs only the record or file that has it, and is reported.

use crate::draft::Draft;
use crate::layout::{self, Layout};
use crate::reading::read_areas;
use crate::validate::{self, BehaviourUses};
use crate::{Diagnostic, Diagnostics, ImportSettings, Severity, Source, TextFile, rom, ruleset};
use runehold_world::{Area, Content, Map, Ruleset};
use serde::Serialize;
use std::{collections::HashSet, io, path::PathBuf};

/// There is nothing to load. Faults inside a world are diagnostics.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is not a world: it has no areas/ folder, no area/area.lst and no area.lst", path.display())]
    NoWorld { path: PathBuf },
}

#[derive(Debug)]
pub struct LoadedWorld {
    /// The classic ruleset, if the world's own could not be loaded.
    pub ruleset: Ruleset,
    /// No reset or prog in it names a template or a mobprog that is not there.
    pub content: Content,
    /// Each area's file, by its key.
    pub files: Map<String, String>,
    pub scripts: Vec<Script>,
    pub tests: Vec<Script>,
    /// ROM player files, in order, not yet read.
    pub player_files: Vec<PathBuf>,
    /// As [`Source::folder`] gives it.
    pub folder: Option<PathBuf>,
    pub counts: Counts,
    pub diagnostics: Vec<Diagnostic>,
    /// To be checked once scripts have added their behaviours to the ruleset.
    pub behaviours: BehaviourUses,
    /// It has a room, and its own rules.
    pub playable: bool,
    pub review: Review,
}

/// What a builder may want to know of a world, and a server does not.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Review {
    /// The area files, by what they were read as.
    pub dialects: Map<&'static str, Vec<String>>,
    /// What loads as it is written, but cannot be what was meant.
    pub findings: Vec<Diagnostic>,
}

/// The part of a world that can be loaded again while the game runs.
#[derive(Debug)]
pub struct LoadedRules {
    /// None if the files under `rules/` have an error.
    pub ruleset: Option<Ruleset>,
    pub scripts: Vec<Script>,
    pub tests: Vec<Script>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// From the world's folder: `scripts/ferry.luau`.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub areas: usize,
    pub rooms: usize,
    pub exits: usize,
    pub mobs: usize,
    pub items: usize,
    pub resets: usize,
    pub shops: usize,
    pub specials: usize,
    pub mobprogs: usize,
    pub helps: usize,
    pub socials: usize,
}

impl LoadedWorld {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

pub fn load(source: &Source, settings: &ImportSettings) -> Result<LoadedWorld, Error> {
    let mut diagnostics = Diagnostics::default();
    let (rules_files, ruleset) = read_rules(source, &mut diagnostics);
    let layout = Layout::of(source, settings, &mut diagnostics)?;
    let has_own_rules = ruleset.is_some();
    let ruleset = ruleset.unwrap_or_else(|| {
        let message = "the world's rules could not be loaded, so its areas are checked against the classic rules";
        diagnostics.push(Diagnostic::about(Severity::Error, "rules", message));
        ruleset::classic()
    });

    let mut drafts = read_areas(source, &layout.areas, settings, &ruleset, &mut diagnostics);
    give_own_keys(&mut drafts);
    let files = drafts.iter().map(|draft| (draft.area.key.clone(), draft.file.name().to_owned())).collect();
    let open = |area: &str, name: &str, found: &mut Diagnostics| layout::prog_file(source, area, name, settings, found);
    rom::area::number_merc_progs(&mut drafts, open, &mut diagnostics);
    for draft in drafts.iter_mut().filter(|draft| draft.from_rom) {
        settings.colour.translate_area(draft);
    }
    let behaviours = validate::areas(&mut drafts, &ruleset, &mut diagnostics);
    rom::area::finish(&mut drafts);
    let [scripts, tests] = read_scripts(source, &mut diagnostics);
    let findings = validate::lint(&drafts, &ruleset, scripts.iter().map(|script| script.text.as_str()));
    let mut review = Review { findings, ..Review::default() };
    for draft in
        drafts.iter().filter(|draft| !draft.rooms.is_empty() || !draft.mobs.is_empty() || !draft.items.is_empty())
    {
        review.dialects.entry(draft.dialect).or_default().push(draft.file.name().to_owned());
    }
    let content = Content::new(drafts.into_iter().map(Draft::into_area).collect());
    validate::essentials(&content, &ruleset, &layout.index, &mut diagnostics);
    ruleset::check_abbreviations(&rules_files, &ruleset, content.socials(), &mut diagnostics);

    Ok(LoadedWorld {
        playable: has_own_rules && !content.rooms().is_empty(),
        player_files: layout.players.iter().filter_map(|name| source.on_disk(name)).collect(),
        folder: source.folder().map(PathBuf::from),
        files,
        counts: Counts::of(&content),
        diagnostics: diagnostics.into_vec(),
        ruleset,
        content,
        scripts,
        tests,
        behaviours,
        review,
    })
}

/// `content` is the running world's, whose socials a new command could hide.
pub fn load_rules(source: &Source, content: &Content) -> LoadedRules {
    let mut diagnostics = Diagnostics::default();
    let (files, ruleset) = read_rules(source, &mut diagnostics);
    if let Some(ruleset) = &ruleset {
        ruleset::check_abbreviations(&files, ruleset, content.socials(), &mut diagnostics);
    }
    let [scripts, tests] = read_scripts(source, &mut diagnostics);
    LoadedRules { ruleset, scripts, tests, diagnostics: diagnostics.into_vec() }
}

/// Comes first, so that any error so far is a rules file that could not be read.
fn read_rules(source: &Source, diagnostics: &mut Diagnostics) -> (Vec<TextFile>, Option<Ruleset>) {
    let files = layout::texts(source, "rules", "toml", diagnostics);
    let ruleset = ruleset::load(&files, diagnostics).filter(|_| !diagnostics.has_errors());
    (files, ruleset)
}

fn read_scripts(source: &Source, diagnostics: &mut Diagnostics) -> [Vec<Script>; 2] {
    ["scripts", "tests"].map(|folder| {
        let files = layout::texts(source, folder, "luau", diagnostics);
        files.iter().map(|file| Script { name: file.name().to_owned(), text: file.text().to_owned() }).collect()
    })
}

/// Two files can share a name but for the ending, and one ROM file can hold two areas. The later gets a number.
fn give_own_keys(drafts: &mut [Draft]) {
    let (mut taken, mut numbers) = (HashSet::new(), 2..);
    for draft in drafts {
        let plain = draft.area.key.clone();
        while !taken.insert(draft.area.key.clone()) {
            draft.area.key = format!("{plain}-{}", numbers.next().unwrap_or_default());
        }
    }
}

impl Counts {
    fn of(content: &Content) -> Self {
        let total = |count: fn(&Area) -> usize| content.areas().iter().map(|area| count(area)).sum();
        Self {
            areas: total(|area| usize::from(!area.name.is_empty())),
            rooms: total(|area| area.room.len()),
            exits: total(|area| area.room.iter().map(|room| room.exits.len()).sum()),
            mobs: total(|area| area.mob.len()),
            items: total(|area| area.item.len()),
            resets: total(|area| area.resets.len()),
            shops: total(|area| area.mob.iter().filter(|mob| mob.shop.is_some()).count()),
            specials: total(|area| area.mob.iter().filter(|mob| mob.special.is_some()).count()),
            mobprogs: total(|area| area.mobprog.len()),
            helps: total(|area| area.help.len()),
            socials: total(|area| area.social.len()),
        }
    }
}
