//! Notices when a builder saves a script or a rule.

use super::inbox::{Mail, Post};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::path::{Path, PathBuf};

const FOLDERS: [&str; 2] = ["scripts", "rules"];

pub struct Watcher {
    inner: RecommendedWatcher,
    root: PathBuf,
}

impl Watcher {
    pub fn start(root: &Path, post: Post) -> notify::Result<Self> {
        let root = root.canonicalize()?;
        let folder = root.clone();
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| event.need_rescan() || event.paths.iter().any(|path| matters(&folder, path))) {
                post.send(Mail::Edited);
            }
        };
        // Without the mask, reading the files for one reload would set off the next.
        let mut inner = RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))?;
        inner.watch(&root, RecursiveMode::NonRecursive)?;
        let mut watcher = Self { inner, root };
        watcher.refresh();
        Ok(watcher)
    }

    /// Takes in folders that have been made or replaced. Call it before reading them, so that no edit is missed.
    pub fn refresh(&mut self) {
        let entries = self.root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        for folder in entries.filter(|path| matters(&self.root, path) && path.is_dir()) {
            if let Err(error) = self.inner.watch(&folder, RecursiveMode::Recursive) {
                tracing::warn!("cannot watch {} ({error}); use `reload` after an edit", folder.display());
            }
        }
    }
}

/// Sources and their folders, but not an editor's swap files and backups.
fn matters(root: &Path, path: &Path) -> bool {
    let Ok(path) = path.strip_prefix(root) else { return false };
    let is_source = |ending: &std::ffi::OsStr| ["luau", "toml"].iter().any(|known| ending.eq_ignore_ascii_case(known));
    path.iter().next().is_some_and(|top| FOLDERS.iter().any(|folder| top.eq_ignore_ascii_case(folder)))
        && !path.iter().any(|name| name.as_encoded_bytes().starts_with(b"."))
        && path.extension().is_none_or(is_source)
}
