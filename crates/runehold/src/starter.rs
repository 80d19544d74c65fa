//! The small world that is built into the program.

use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

pub const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/starter.rs"));

/// What tells an editor about the script API.
const FOR_EDITORS: &[(&str, &[u8])] = &[
    ("runehold.d.luau", runehold_script::TYPE_DEFINITIONS.as_bytes()),
    (".luaurc", b"{ \"languageMode\": \"strict\" }\n"),
];

/// Writes it as a folder to edit. Nothing is ever overwritten.
pub fn write(folder: &Path) -> Result<()> {
    let files = || FILES.iter().chain(FOR_EDITORS);
    for path in files().map(|(name, _)| folder.join(name)) {
        ensure!(path.symlink_metadata().is_err(), "{} exists already, so nothing was written", path.display());
    }
    for (name, bytes) in files() {
        let path = folder.join(name);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
