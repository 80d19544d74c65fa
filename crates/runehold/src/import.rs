//! Bringing in a ROM installation's characters, bans and notes, each once ever: one that is deleted later does not come back.

use crate::passwords::Hasher;
use crate::sources::{Loaded, Sources};
use runehold_formats::rom::papers;
use runehold_formats::rom::player::{self, RomPlayer, StoredPassword};
use runehold_formats::{Diagnostic, Diagnostics, Severity, Topic};
use runehold_game::Secret;
use runehold_store::Store;
use runehold_world::{Content, Password, Ruleset, World};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io, thread};

/// How many characters are in memory at once, and share a commit.
const BATCH: usize = 256;
/// Real player files are tens of kilobytes.
const LARGEST_FILE: u64 = 64 << 20;

/// Reads all that there is to import, and imports nothing.
pub fn check(sources: &Sources, loaded: &Loaded) -> Vec<Diagnostic> {
    let mut diagnostics = Diagnostics::default();
    for path in &loaded.player_files {
        read(sources, path, &loaded.code.0, &loaded.content, &mut diagnostics);
    }
    for name in papers::files(&sources.source) {
        papers::read(&sources.source, &name, &sources.settings.import, &loaded.code.0, &mut diagnostics);
    }
    diagnostics.into_vec().into_iter().map(|found| Diagnostic { topic: Topic::Players, ..found }).collect()
}

/// Imports what the store has not had before, and returns what was wrong with its files.
pub fn installation(
    sources: &Sources,
    files: &[PathBuf],
    world: &mut World,
    store: &mut Store,
    hasher: &Hasher,
) -> Result<Vec<Diagnostic>, runehold_store::Error> {
    let (mut imported, mut diagnostics) = (store.imported()?, Diagnostics::default());
    let key = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let new: Vec<&PathBuf> = files.iter().filter(|path| !imported.contains(&key(path))).collect();
    for paths in new.chunks(BATCH) {
        let mut players = Vec::new();
        for path in paths {
            let Some(player) = read(sources, path, world.ruleset(), world.content(), &mut diagnostics) else {
                continue;
            };
            let name = player.name();
            if world.account_named(name).is_none() && imported.insert(name.to_lowercase()) {
                players.push(player);
            } else {
                let message = format!("skipped: there has been another character named {name}");
                diagnostics.push(Diagnostic::about(Severity::Warning, &label(sources, path), message));
            }
        }
        if !players.is_empty() {
            install(players, world, store, hasher);
        }
    }
    install_papers(sources, &imported, world, store, &mut diagnostics);
    Ok(diagnostics.into_vec())
}

fn install_papers(
    sources: &Sources,
    imported: &BTreeSet<String>,
    world: &mut World,
    store: &mut Store,
    found: &mut Diagnostics,
) {
    // No character's name has a `/`, and a file is the same one from whichever folder the world is given.
    let key = |name: &String| format!("/{}", name.rsplit('/').next().unwrap_or(name).to_lowercase());
    let new: Vec<_> =
        papers::files(&sources.source).into_iter().filter(|name| !imported.contains(&key(name))).collect();
    let mut notes = Vec::new();
    for name in &new {
        let papers = papers::read(&sources.source, name, &sources.settings.import, world.ruleset(), found);
        papers.bans.into_iter().for_each(|ban| world.add_ban(ban));
        notes.extend(papers.notes);
    }
    notes.sort_by_key(|(_, note)| note.posted);
    for (board, note) in notes {
        world.post_note(&board, note);
    }
    if !new.is_empty() {
        commit(world, store, new.iter().map(key).collect());
    }
}

fn install(players: Vec<RomPlayer>, world: &mut World, store: &mut Store, hasher: &Hasher) {
    let (names, passwords): (Vec<_>, _) = (players.iter().map(|it| it.name().into()).collect(), hash(&players, hasher));
    for (player, password) in players.into_iter().zip(passwords) {
        player.install(world, password);
    }
    tracing::info!("imported characters: {}", names.len());
    commit(world, store, names);
}

fn commit(world: &mut World, store: &mut Store, names: Vec<String>) {
    store.add_import(world.take_changes(), names);
    if let Err(cause) = store.commit() {
        tracing::error!("they cannot be saved yet: {cause}");
    }
}

/// On every core, since nothing else runs yet.
fn hash(players: &[RomPlayer], hasher: &Hasher) -> Vec<Password> {
    let convert = |stored: &&StoredPassword| match stored {
        StoredPassword::Plain(password) => hasher.hash(&Secret(password.clone())),
        StoredPassword::Des(hash) => Password::Des(hash.clone()),
        StoredPassword::Sha256(hash) => Password::Sha256(hash.clone()),
        StoredPassword::Crypt(hash) => Password::Crypt(hash.clone()),
        StoredPassword::None => Password::Unset,
    };
    let stored: Vec<_> = players.iter().map(RomPlayer::password).collect();
    let share = stored.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| {
        let start = |share| scope.spawn(move || <[_]>::iter(share).map(convert).collect::<Vec<_>>());
        let threads: Vec<_> = stored.chunks(share).map(start).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("hashing does not panic")).collect()
    })
}

fn read(
    sources: &Sources,
    path: &Path,
    rules: &Ruleset,
    content: &Content,
    diagnostics: &mut Diagnostics,
) -> Option<RomPlayer> {
    let name = label(sources, path);
    let bytes = fs::metadata(path).and_then(|facts| match facts.is_file() && facts.len() <= LARGEST_FILE {
        true => fs::read(path),
        false => Err(io::Error::other("it is not an ordinary file of at most 64 MiB")),
    });
    let report =
        |cause| diagnostics.push(Diagnostic::about(Severity::Error, &name, format!("cannot be read: {cause}")));
    let bytes = bytes.map_err(report).ok()?;
    player::read(&name, &bytes, &sources.settings.import, rules, content, diagnostics)
}

/// A file's path from the world's folder.
fn label(sources: &Sources, path: &Path) -> String {
    sources.folder().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path).display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use runehold_formats::Source;
    use runehold_world::Saved;

    #[test]
    fn a_ban_that_was_lifted_does_not_come_back() {
        let source = Source::Embedded(&[("areas/a.toml", b"room = [{ vnum = 1 }]"), ("ban.txt", b"192.0.2.7 60 DF")]);
        let sources = Sources::open(source, &[]).unwrap();
        let loaded = sources.load().unwrap();
        let mut world = World::new(loaded.code.0, loaded.content, Saved::fresh(1));
        let mut store = Store::in_memory().unwrap();
        for expected in [1, 0] {
            installation(&sources, &[], &mut world, &mut store, &Hasher::cheap()).unwrap();
            assert_eq!(std::mem::take(&mut world.gate_mut().bans).len(), expected);
        }
    }
}
