//! Notices when a builder saves an area, a script or a rule.

use super::inbox::{Mail, Post};
use crate::sources::Sources;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use runehold_game::Fresh;
use runehold_world::Content;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const CODE_FOLDERS: [&str; 2] = ["scripts", "rules"];
const AREA_FOLDERS: [&str; 3] = ["areas", "area", "mobprogs"];
/// Of area files and their lists, which may also lie in the world's folder itself.
const ROM_ENDINGS: [&str; 4] = ["are", "lst", "list", "prg"];

pub struct Watcher {
    inner: RecommendedWatcher,
    root: PathBuf,
    areas_changed: Arc<AtomicBool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Concern {
    Scripts,
    /// Rules too, since areas are read by them.
    Areas,
}

impl Watcher {
    pub fn start(root: &Path, post: Post) -> notify::Result<Self> {
        let (root, areas_changed) = (root.canonicalize()?, Arc::<AtomicBool>::default());
        let (folder, changed) = (root.clone(), Arc::clone(&areas_changed));
        let on_event = move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            let concerns = event.paths.iter().filter_map(|path| concern(&folder, path));
            for concern in concerns.chain(event.need_rescan().then_some(Concern::Areas)) {
                changed.fetch_or(concern == Concern::Areas, Ordering::SeqCst);
                post.send(Mail::Edited);
            }
        };
        // Without the mask, reading the files for one reload would set off the next.
        let mut inner = RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))?;
        inner.watch(&root, RecursiveMode::NonRecursive)?;
        let mut watcher = Self { inner, root, areas_changed };
        watcher.refresh();
        Ok(watcher)
    }

    /// Takes in folders that have been made or replaced. Call it before reading them, so that no edit is missed.
    pub fn refresh(&mut self) {
        let entries = self.root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        for folder in entries.filter(|path| concern(&self.root, path).is_some() && path.is_dir()) {
            if let Err(error) = self.inner.watch(&folder, RecursiveMode::Recursive) {
                tracing::warn!("cannot watch {} ({error}); use `reload` after an edit", folder.display());
            }
        }
    }

    /// Reads what has changed. A large world's areas take long to read, so a script's edit leaves them alone,
    /// unless an edit of theirs is still waiting for a reload that works.
    pub fn reload(&mut self, sources: &Sources, content: &Content) -> Result<Fresh, String> {
        self.refresh();
        if self.areas_changed.swap(false, Ordering::SeqCst) {
            sources.reload().inspect_err(|_| self.areas_changed.store(true, Ordering::SeqCst))
        } else {
            sources.reload_code(content, None)
        }
    }
}

/// Sources and their folders matter, but not an editor's swap files and backups.
fn concern(root: &Path, path: &Path) -> Option<Concern> {
    let path = path.strip_prefix(root).ok()?;
    let is_among = |name: &OsStr, known: &[&str]| known.iter().any(|known| name.eq_ignore_ascii_case(known));
    let (top, ending) = (path.iter().next()?, path.extension());
    let is_rom = ending.is_some_and(|ending| is_among(ending, &ROM_ENDINGS));
    let is_source = is_rom || ending.is_none_or(|ending| is_among(ending, &["luau", "toml"]));
    let is_watched = is_among(top, &CODE_FOLDERS) || is_among(top, &AREA_FOLDERS) || (is_rom && top == path);
    let is_hidden = path.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
    let concern = if top.eq_ignore_ascii_case("scripts") { Concern::Scripts } else { Concern::Areas };
    (is_source && is_watched && !is_hidden).then_some(concern)
}
