//! `runehold restore`: puts a backup in place, or one character from it. What it replaces is kept first.

use super::print;
use crate::data::{self, DataFolder};
use anyhow::{Context, Result};
use runehold_store::{Rescue, Store};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// A backup, from `ctl backup` or the data folder's backups/
    file: PathBuf,
    /// The data folder, whose server must be stopped
    #[arg(long, value_name = "DIR", default_value = data::USUAL_NAME)]
    data: PathBuf,
    /// Restore only this character, and leave the rest of the world as it is
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

pub fn run(Options { file, data, player }: Options) -> Result<()> {
    crate::process::LogSettings::default().start();
    let refused = || format!("cannot restore from {}", file.display());
    let mut backup = Store::copy_of(&file).with_context(refused)?;
    let then = backup.everything().with_context(refused)?;
    let data = DataFolder(data);
    let _locks = (data.claim()?, data.claim_for_world()?);
    let (today, mut said) = (Store::copy_of(&data.store()), Vec::new());
    let restored = match player {
        Some(name) => {
            let unreadable = || format!("cannot load {}", data.store().display());
            let mut today = today.with_context(unreadable)?;
            let now = today.everything().with_context(unreadable)?;
            let Rescue { changes, remarks } = runehold_store::rescue(&name, then, now).with_context(refused)?;
            today.add(changes);
            today.commit()?;
            said.push(format!("Restored {name}."));
            said.extend(remarks);
            today
        }
        None => {
            // What is being replaced may well be too damaged to read.
            today.iter().try_for_each(|today| backup.count_on_from(today))?;
            said.push(format!("Restored the world. Characters in it: {}.", then.accounts.len()));
            backup
        }
    };
    let kept = replace(&data, &restored).with_context(|| format!("cannot write in {}", data.0.display()))?;
    said.extend(kept.map(|kept| format!("What was there before is in {}.", kept.display())));
    Ok(print(|out| said.iter().try_for_each(|line| writeln!(out, "{line}")))?)
}

/// Returns where the old store is kept, if there was one. Its files are copied as they are, damaged or not.
fn replace(data: &DataFolder, restored: &Store) -> Result<Option<PathBuf>> {
    let (store, backups, time) = (data.store(), data.backups()?, runehold_store::timestamp()?);
    let beside = |path: &Path, ending: &str| path.with_extension(format!("sqlite{ending}"));
    let mut names = (1..).map(|number| backups.join(format!("replaced-{time}-{number}.sqlite")));
    let kept = names.find(|path| !path.exists()).filter(|_| store.metadata().is_ok_and(|file| file.len() > 0));
    restored.write_to(&beside(&store, ".restored"))?;
    for ending in ["", "-wal"] {
        let from = beside(&store, ending);
        if let Some(kept) = kept.as_ref().filter(|_| from.metadata().is_ok_and(|file| file.len() > 0)) {
            fs::copy(from, beside(kept, ending))?;
            File::open(beside(kept, ending))?.sync_all()?;
        }
    }
    File::open(&backups)?.sync_all()?;
    ["-wal", "-shm"]
        .map(|ending| beside(&store, ending))
        .iter()
        .filter(|it| it.exists())
        .try_for_each(fs::remove_file)?;
    fs::rename(beside(&store, ".restored"), &store)?;
    File::open(&data.0)?.sync_all()?;
    Ok(kept)
}
