//! The daily backup. It follows the first commit of each day, on a thread of its own.

use super::inbox::{Mail, Post};
use crate::data::DataFolder;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::{fs, thread};

const PREFIX: &str = "daily-";
const DAY: u64 = 24 * 3600;
/// After a failure, in seconds.
const RETRY: u64 = 3600;

/// The `[backups]` table of `runehold.toml`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BackupSettings {
    /// How many daily backups are kept. With 0, none is made.
    pub keep: usize,
}

impl Default for BackupSettings {
    fn default() -> Self {
        Self { keep: 7 }
    }
}

pub struct Backups {
    data: DataFolder,
    keep: usize,
    post: Post,
    /// In Unix seconds.
    due: u64,
}

impl Backups {
    pub fn new(data: &DataFolder, BackupSettings { keep }: BackupSettings, post: Post) -> Self {
        Self { data: data.clone(), keep, post, due: 0 }
    }

    pub fn attend(&mut self, unix_seconds: u64) {
        if self.keep > 0 && unix_seconds >= self.due {
            // Most tries find that the day's backup is there.
            self.due = (unix_seconds + RETRY).min((unix_seconds + 1).next_multiple_of(DAY));
            let (data, keep, post) = (self.data.clone(), self.keep, self.post.clone());
            thread::spawn(move || post.send(Mail::BackedUp(make(&data, keep).map_err(|why| format!("{why:#}")))));
        }
    }
}

/// Older backups go only once today's is safely there.
fn make(data: &DataFolder, keep: usize) -> Result<()> {
    let (folder, now) = (data.backups()?, runehold_store::timestamp()?);
    let name = format!("{PREFIX}{}.sqlite", now.split('T').next().unwrap_or(&now));
    let today = folder.join(&name);
    if !today.exists() {
        runehold_store::back_up(&data.store(), &today).with_context(|| format!("cannot write {}", today.display()))?;
        tracing::info!(file = %today.display(), "made the daily backup");
    }
    let names = fs::read_dir(&folder)?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let (mut others, unfinished): (Vec<_>, Vec<_>) = names
        .filter(|other| other.starts_with(PREFIX) && *other != name)
        .filter(|other| other.ends_with(".sqlite") || other.contains(".sqlite.partial"))
        .partition(|other| other.ends_with(".sqlite"));
    others.sort_unstable();
    Ok(others.iter().rev().skip(keep - 1).chain(&unfinished).try_for_each(|old| fs::remove_file(folder.join(old)))?)
}
