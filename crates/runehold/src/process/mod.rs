//! The world process: it loads the files and the store, and then runs the game for as long as its gateway lives.

mod backups;
mod hashers;
mod inbox;
mod logs;
mod recorder;
mod rehearsal;
mod saver;
mod tally;
mod turns;
mod watcher;

pub use backups::BackupSettings;
pub use logs::LogSettings;
pub use rehearsal::{program, rehearse};

use crate::data::DataFolder;
use crate::import;
use crate::passwords::Hasher;
use crate::sources::Sources;
use anyhow::{Context, Result, ensure};
use recorder::Recorder;
use runehold_game::Game;
use runehold_store::Store;
use runehold_world::{Saved, World};
use std::backtrace::Backtrace;
use std::hash::{BuildHasher, RandomState};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::{io, panic, sync::Arc};
use turns::Turns;

/// As Rust itself exits after a panic.
const PANICKED: i32 = 101;
const UNPLAYABLE: &str = "a world needs sound rules and at least one room";

pub fn run(sources: Sources, data: &DataFolder, seed: Option<u64>) -> Result<()> {
    let link = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    link.local_addr().context("the world process is for `runehold serve` to start")?;
    die_on_panic();

    let report = |diagnostic: &_| sources.settings.log.report(diagnostic);
    let mut loaded = sources.load()?;
    loaded.diagnostics.drain(..).for_each(|diagnostic| report(&diagnostic));
    ensure!(loaded.playable, UNPLAYABLE);

    let _lock = data.claim_for_world()?;
    let recorder =
        Recorder::open(&data.recorder()?).with_context(|| format!("cannot write in {}", data.0.display()))?;
    let unreadable = || format!("cannot load {}", data.store().display());
    let mut store = Store::open(&data.store()).with_context(unreadable)?;
    let saved = store.load(loaded.content.templates()).with_context(unreadable)?;
    let mut world = World::new(Arc::clone(&loaded.code.0), Arc::clone(&loaded.content), seeded(saved, seed));
    let faults = import::installation(&sources, &loaded.player_files, &mut world, &mut store, &Hasher::default());
    faults.with_context(unreadable)?.iter().for_each(report);

    let game = Game::new(world, sources.settings.name.clone(), sources.settings.game.clone(), loaded.code.1);
    Turns::new(game, sources, data, store, recorder, link)?.run()
}

/// A panic on any thread ends the process at once, so that no half-made change can reach the store.
fn die_on_panic() {
    panic::set_hook(Box::new(|panic| {
        tracing::error!(backtrace = %Backtrace::capture(), "the world {panic}");
        std::process::exit(PANICKED);
    }));
}

/// The dice run on from where they were, unless the owner asks for another seed.
fn seeded(saved: Option<Saved>, seed: Option<u64>) -> Saved {
    let mut saved = saved.unwrap_or_else(|| Saved::fresh(RandomState::new().hash_one(())));
    if let Some(seed) = seed.filter(|&seed| seed != saved.clock.seed) {
        (saved.clock.seed, saved.clock.rolled) = (seed, 0);
    }
    saved
}
