//! Before a restart, the program at its path shows that it could take over, while the old process plays on.

use crate::data::DataFolder;
use crate::sources::Sources;
use anyhow::{Context, Result, ensure};
use runehold_session::{LinkError, VERSION};
use runehold_store::Store;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, io};

/// The path by which this program was started, with no link followed, so that an upgrade may replace the file or
/// point a link elsewhere.
pub fn program() -> io::Result<PathBuf> {
    let (real, called) =
        (env::current_exe()?.canonicalize()?, PathBuf::from(env::args_os().next().unwrap_or_default()));
    let search = env::var_os("PATH").unwrap_or_default();
    let is_bare = called.components().count() == 1;
    let folders = if is_bare { env::split_paths(&search).collect() } else { vec![env::current_dir()?] };
    let mut candidates = folders.into_iter().map(|folder| folder.join(&called));
    std::path::absolute(candidates.find(|path| path.canonicalize().is_ok_and(|path| path == real)).unwrap_or(real))
}

/// Runs this world process's own command line again, as a rehearsal.
pub(super) fn hold() -> Result<(), String> {
    let mut args = env::args_os();
    let program = PathBuf::from(args.next().unwrap_or_default());
    let output = Command::new(&program).args(args.next()).arg("--rehearse").args(args).stdin(Stdio::null()).output();
    let output = output.map_err(|cause| format!("{} cannot be run: {cause}", program.display()))?;
    match String::from_utf8_lossy(&output.stdout).trim().parse() {
        Ok(VERSION) => Ok(()),
        Ok(theirs) => Err(LinkError::Version { theirs }.to_string()),
        Err(_) => {
            let said = String::from_utf8_lossy(&output.stderr);
            Err(format!("a new world process would not start ({}).\n{}", output.status, said.trim_end()))
        }
    }
}

/// Reads all that a start reads, and changes nothing. On success it prints its version of the session protocol.
pub fn rehearse(sources: &Sources, data: &DataFolder) -> Result<()> {
    let loaded = sources.load()?;
    loaded.diagnostics.iter().filter(|one| one.is_error()).for_each(crate::commands::report);
    ensure!(loaded.playable, super::UNPLAYABLE);
    let saved = Store::copy_of(&data.store()).and_then(|mut store| store.load(loaded.content.templates()));
    saved.with_context(|| format!("cannot load {}", data.store().display()))?;
    println!("{VERSION}");
    Ok(())
}
