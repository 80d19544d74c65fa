//! Writing what builders make in the game: areas, and their scripts. Nothing else in a world's folder is ever written,
//! and no file is unless it still holds what the game last read from it.

use crate::sources::Sources;
use runehold_formats::{rewrite_area, write_area};
use runehold_game::Fresh;
use runehold_world::{Area, Content, Draft};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, sync::Arc};

const NO_FOLDER: &str = "This is the built-in world, which has no folder to save in. To build, have `runehold new` \
                         write it into a folder, and serve that one. With the same data folder, it has these changes.";

/// A file from the world's folder, with the text that it has and the text that it is to have.
struct Change {
    name: String,
    was: Option<String>,
    now: Option<String>,
}

impl Sources {
    /// Saves all of the drafts, or none. Returns the areas as they now load, and the files that were written.
    pub(crate) fn save_areas(&self, drafts: &[Draft]) -> Result<(Arc<Content>, Vec<String>), String> {
        let folder = self.folder().ok_or(NO_FOLDER)?;
        let (content, files) =
            self.areas().map_err(|why| format!("Nothing was saved, for a file has a fault.\n{why}\n"))?;
        let change = |draft: &Draft| {
            let key = &draft.area.key;
            if content.area(key) != draft.filed.as_ref() {
                return Err(format!("the file of '{key}' has changed on disk, so 'reload' first"));
            }
            let is_shared = |file: &&String| files.values().filter(|other| other == file).count() > 1;
            if let Some(file) = files.get(key).filter(is_shared) {
                return Err(format!("{file} holds more than one area, and must be split first"));
            }
            plan(folder, files.get(key), draft).map_err(|why| format!("the area '{key}' cannot be written: {why}"))
        };
        let changes = drafts.iter().map(change).collect::<Result<Vec<_>, _>>();
        let changes = changes.map_err(|why| format!("Nothing was saved: {why}."))?;
        let check = || {
            let (content, files) = self.areas()?;
            match changes.iter().find(|change| !files.values().any(|file| *file == change.name)) {
                Some(change) => {
                    Err(format!("a world that is one file would not load {}, so serve a folder", change.name))
                }
                None => Ok(content),
            }
        };
        let content = apply(folder, &changes, check).map_err(|why| format!("Nothing was saved: {why}."))?;
        Ok((content, changes.into_iter().map(|change| change.name).collect()))
    }

    pub(crate) fn read_script(&self, area: &str) -> Result<String, String> {
        let name = script_name(area);
        let text = read(&self.folder().ok_or(NO_FOLDER)?.join(&name));
        Ok(text.map_err(|why| format!("{name} cannot be read: {why}."))?.unwrap_or_default())
    }

    /// A script is tried before it is written, and an empty one is removed.
    pub(crate) fn write_script(&self, content: &Content, area: &str, was: &str, now: &str) -> Result<Fresh, String> {
        let (folder, name) = (self.folder().ok_or(NO_FOLDER)?, script_name(area));
        if self.read_script(area)? != was {
            return Err(format!("{name} has changed on disk. Give up with .q, and begin again."));
        }
        let fresh = self.reload_code(content, Some((&name, now)))?;
        let [was, now] = [was, now].map(|text| Some(text.to_owned()).filter(|text| !text.is_empty()));
        apply(folder, &[Change { name, was, now }], || Ok(fresh))
    }
}

fn script_name(area: &str) -> String {
    format!("scripts/areas/{area}.luau")
}

/// An area that came from a ROM file gets a native one, which says what it replaces.
fn plan(folder: &Path, file: Option<&String>, draft: &Draft) -> Result<Change, Box<dyn std::error::Error>> {
    if let Some((name, filed)) = file.filter(|name| name.to_lowercase().ends_with(".toml")).zip(draft.filed.as_ref()) {
        let was = fs::read_to_string(folder.join(name))?;
        return Ok(Change { name: name.clone(), now: Some(rewrite_area(&was, filed, &draft.area)?), was: Some(was) });
    }
    let is_areas = |name: &String| name.eq_ignore_ascii_case("areas");
    let entries = folder.read_dir()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let name = format!("{}/{}.toml", entries.filter(is_areas).max().unwrap_or("areas".into()), draft.area.key);
    if folder.join(&name).symlink_metadata().is_ok() {
        return Err(format!("{name} is there already").into());
    }
    let area = Area { replaces: file.unwrap_or(&draft.area.replaces).clone(), ..Area::clone(&draft.area) };
    Ok(Change { name, was: None, now: Some(write_area(&area)?) })
}

/// Makes the changes, and puts them all back if one fails or `check` does.
fn apply<T>(folder: &Path, changes: &[Change], check: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    let mut done = Vec::new();
    let mut make = |change: &'_ Change, at: usize| {
        let path = folder.join(&change.name);
        if read(&path)?.filter(|text| !text.is_empty()) != change.was.clone().filter(|text| !text.is_empty()) {
            return Err(io::Error::other("it has just changed on disk"));
        }
        write(&path, change.now.as_deref()).map(|()| done.push(at))
    };
    let written = changes.iter().enumerate().try_for_each(|(at, change)| {
        make(change, at).map_err(|why| format!("{} cannot be written: {why}", change.name))
    });
    written.and_then(|()| check()).inspect_err(|_| {
        for Change { name, was, .. } in done.into_iter().map(|at| &changes[at]) {
            if let Err(why) = write(&folder.join(name), was.as_deref()) {
                tracing::error!("{name} could not be put back as it was: {why}");
            }
        }
    })
}

fn read(path: &Path) -> io::Result<Option<String>> {
    path.try_exists()?.then(|| fs::read_to_string(path)).transpose()
}

/// A crash leaves the old file or the new one. A link stays a link, and a file keeps its permissions.
fn write(path: &Path, text: Option<&str>) -> io::Result<()> {
    let Some(text) = text else { return if path.exists() { fs::remove_file(path) } else { Ok(()) } };
    let path: PathBuf = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // It is hidden, so neither the loader nor the watcher sees it.
    let draft = folder.join(format!(".{}.new", path.file_name().unwrap_or_default().display()));
    let fill = || {
        let mut file = fs::File::create(&draft)?;
        if let Ok(former) = path.metadata() {
            file.set_permissions(former.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, &path)
    };
    fill().inspect_err(|_| _ = fs::remove_file(&draft))?;
    fs::File::open(folder)?.sync_all()
}
