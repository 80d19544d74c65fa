//! `runehold sim`: many fights between two fighters on a world's real rules, so that an owner can see the balance.

mod plot;
mod tally;

use super::{STACK_BYTES, complain, print, report};
use crate::sources::{Loaded, Sources};
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use runehold_game::combat::trial::{Arena, Bout, Build, Fighter};
use runehold_world::{Class, Content, Name, Race, Vnum};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{panic, thread};
use tally::Tally;

/// Each batch has a game of its own, so memory does not grow with the run.
const BATCH: u32 = 50;
const MOST_THREADS: usize = 16;
const MOST_FAULTS_SHOWN: usize = 10;
/// A shorter run shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_parser = super::world())]
    pub world: PathBuf,
    /// Who acts first in each round: a mob's vnum, or a player such as warrior:20 or dwarf:cleric:35
    #[arg(value_parser = build)]
    a: Build,
    /// Who acts second
    #[arg(value_parser = build)]
    b: Build,
    /// The items that A wears and wields
    #[arg(long, value_name = "V,V", value_delimiter = ',', value_parser = vnum)]
    a_wears: Vec<Vnum>,
    /// The items that B wears and wields
    #[arg(long, value_name = "V,V", value_delimiter = ',', value_parser = vnum)]
    b_wears: Vec<Vnum>,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    fights: u32,
    /// The same seed gives the same fights
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// Plot who wins, and in which round
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn vnum(text: &str) -> Result<Vnum, String> {
    text.trim().parse().map(Vnum).map_err(|_| "a vnum is a whole number".into())
}

fn build(text: &str) -> Result<Build, String> {
    let text = text.to_lowercase();
    let (race, class, level) = match text.split(':').collect::<Vec<_>>()[..] {
        [class, level] => (Race::HUMAN, class, level),
        [race, class, level] => (Race::new(race), class, level),
        _ => {
            return vnum(&text).map(Build::Mob).map_err(|_| "give a mob's vnum, or a player such as warrior:20".into());
        }
    };
    let level = level.parse().map_err(|_| "a level is a whole number")?;
    Ok(Build::Player { race, class: Class::new(class), level })
}

fn label(content: &Content, build: Build) -> String {
    match build {
        Build::Mob(vnum) => {
            let mob = content.mob(vnum).map(|mob| (runehold_text::strip(&mob.name), mob.level));
            mob.map_or(vnum.to_string(), |(name, level)| format!("{name} [{vnum}], level {level}"))
        }
        Build::Player { race, class, level } => format!("{race} {class}, level {level}"),
    }
}

pub fn run(sources: &Sources, options: Options) -> Result<()> {
    let loaded = sources.load()?;
    loaded.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).for_each(report);
    ensure!(loaded.playable, "the world cannot be played until its errors are mended");
    let mut tally = Tally::new([options.a, options.b].map(|build| label(&loaded.content, build)));

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} fights, {eta} left")?;
    let (bar, began) = (ProgressBar::new(options.fights.into()).with_style(style), Instant::now());
    let mut faults = BTreeSet::new();
    fight_in_parallel(sources, &options, |bout| {
        tally.add(&bout);
        faults.extend(bout.faults);
        if began.elapsed() > PATIENCE {
            bar.set_position(tally.fights);
        }
    })?;
    bar.finish_and_clear();
    faults.iter().take(MOST_FAULTS_SHOWN).for_each(|fault| complain(format_args!("warning: {fault}")));

    print(|out| if options.json { writeln!(out, "{}", tally.json()) } else { writeln!(out, "{}", tally.table()) })?;
    if let Some(path) = options.svg {
        std::fs::write(&path, plot::draw(&tally)).with_context(|| format!("{} cannot be written", path.display()))?;
    }
    Ok(())
}

/// A batch's luck comes from its place in the run, so the number of threads changes nothing.
fn fight_in_parallel(sources: &Sources, options: &Options, mut note: impl FnMut(Bout)) -> Result<()> {
    let fighters = [(options.a, &options.a_wears), (options.b, &options.b_wears)]
        .map(|(build, wears)| Fighter { build, wears: wears.clone() });
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = cores.min(MOST_THREADS).min(options.fights.div_ceil(BATCH) as usize);
    let work = |index: usize, results: Sender<Bout>| {
        // Scripts cannot be shared between threads.
        let Loaded { content, code: (ruleset, scripts), .. } = sources.load()?;
        let arena = Arena::new(&content, ruleset, scripts);
        for done in (0..options.fights).step_by(BATCH as usize).skip(index).step_by(threads) {
            let (fights, seed) = (BATCH.min(options.fights - done), u64::from(options.seed) << 32 | u64::from(done));
            let bouts = arena.stage(&fighters, fights, seed).map_err(|why| anyhow!(why))?;
            bouts.into_iter().try_for_each(|bout| results.send(bout))?;
        }
        Ok(())
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let start = |(index, sender)| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(index, sender))
        };
        let workers: Vec<_> = std::iter::repeat_n(sender, threads).enumerate().map(start).collect::<Result<_, _>>()?;
        results.into_iter().for_each(&mut note);
        workers.into_iter().try_for_each(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
