//! `runehold map`: an area as it was built, with all its secrets, or how the areas join.

mod area;
mod overview;
mod svg;

use super::report;
use crate::sources::Sources;
use anyhow::{Context, Result, bail, ensure};
use runehold_text::strip;
use runehold_world::{Area, Content, Map, Vnum};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_parser = super::world())]
    pub world: PathBuf,
    /// The area's name or its file's, or a part of one. Without it, how the areas join is drawn
    #[arg(long, value_name = "NAME")]
    area: Option<String>,
    #[arg(long, value_name = "FILE.svg")]
    out: PathBuf,
}

/// The areas that have rooms.
struct Lands<'a> {
    areas: Vec<&'a Area>,
    /// The index of each room's area.
    homes: Map<Vnum, usize>,
}

pub fn run(sources: &Sources, options: &Options) -> Result<()> {
    let loaded = sources.load()?;
    loaded.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).for_each(report);
    let (lands, ruleset) = (Lands::of(&loaded.content), &loaded.code.0);
    ensure!(!lands.areas.is_empty(), "the world has no rooms to draw");
    let drawing = match (&options.area, &lands.areas[..]) {
        (Some(typed), _) => area::draw(lands.find(typed)?, &lands, ruleset),
        (None, [only]) => area::draw(only, &lands, ruleset),
        (None, _) => overview::draw(&sources.settings.name, &lands, ruleset.places.recall),
    };
    std::fs::write(&options.out, drawing).with_context(|| format!("{} cannot be written", options.out.display()))
}

fn title(area: &Area) -> String {
    strip(if area.name.trim().is_empty() { &area.key } else { area.name.trim() })
}

impl<'a> Lands<'a> {
    fn of(content: &'a Content) -> Self {
        let areas =
            Vec::from_iter(content.areas().iter().map(AsRef::as_ref).filter(|area: &&Area| !area.room.is_empty()));
        let homes = areas.iter().enumerate().flat_map(|(at, area)| area.room.iter().map(move |room| (room.vnum, at)));
        Self { homes: homes.collect(), areas }
    }

    fn find(&self, typed: &str) -> Result<&'a Area> {
        let wanted = typed.to_lowercase();
        let wanted = wanted.trim_end_matches(".are").trim_end_matches(".toml");
        let by = |fits: &dyn Fn(&Area) -> bool| Vec::from_iter(self.areas.iter().copied().filter(|area| fits(area)));
        let list = |areas: &[&Area]| Vec::from_iter(areas.iter().map(|area| area.key.as_str())).join(", ");
        let matches = [
            by(&|area| area.key.to_lowercase() == wanted),
            by(&|area| title(area).to_lowercase() == wanted),
            by(&|area| format!("{}\n{}", area.key, title(area)).to_lowercase().contains(wanted)),
        ];
        match matches.iter().find(|areas| !areas.is_empty()).map(Vec::as_slice) {
            Some(&[area]) => Ok(area),
            Some(several) => bail!("'{typed}' could be any of these areas: {}", list(several)),
            None => bail!("no area with rooms is named '{typed}'. The areas are: {}", list(&self.areas)),
        }
    }
}
