//! Finds which files make up a world, whichever of its forms it has.

use crate::source::{has_ending, join};
use crate::{Diagnostic, Diagnostics, Error, ImportSettings, Severity, Source, TextFile};
use std::collections::HashSet;

const LIST_NAMES: [&str; 4] = ["area.lst", "areas.lst", "area.list", "areas.list"];

pub(crate) struct Layout {
    /// What stands for the whole world in a diagnostic: its list, its `areas` folder or its one file.
    pub index: String,
    /// In the order in which they load.
    pub areas: Vec<String>,
    pub players: Vec<String>,
}

impl Layout {
    pub fn of(source: &Source, settings: &ImportSettings, diagnostics: &mut Diagnostics) -> Result<Self, Error> {
        let path = if let Source::Path(path) = source { path.clone() } else { "the built-in world".into() };
        if let Source::Path(_) = source {
            path.metadata().map_err(|cause| Error::Unreadable { path: path.clone(), cause })?;
        }
        let players = source.find("player").map_or_else(Vec::new, |folder| entries(source, &folder, diagnostics));
        let players = players.into_iter().filter(|name| !source.is_folder(name)).collect();

        let list = match source.single_file().filter(|file| !file.eq_ignore_ascii_case("runehold.toml")) {
            Some(file) if !is_list(&file) => {
                // What the editors have saved in place of a ROM file.
                let stem = file.rsplit_once('.').filter(|_| !has_ending(&file, "toml"));
                let saved = stem.and_then(|(stem, _)| source.find(&format!("areas/{stem}.toml")));
                return Ok(Self { areas: [file.clone()].into_iter().chain(saved).collect(), index: file, players });
            }
            Some(list) => Some(list),
            None => ["area", "", "areas"]
                .iter()
                .find_map(|folder| LIST_NAMES.iter().find_map(|list| source.find(&join(folder, list)))),
        };
        let mut areas = list.as_ref().map_or_else(Vec::new, |list| listed(source, list, settings, diagnostics));
        let folder = source.find("areas").filter(|folder| source.is_folder(folder));
        if let Some(folder) = &folder {
            // A list in the folder chooses among the ROM files there.
            let chosen = list.as_ref().is_some_and(|list| list.starts_with(&join(folder, "")));
            let wanted = |name: &String| has_ending(name, "toml") || (has_ending(name, "are") && !chosen);
            let listed: HashSet<_> = areas.iter().cloned().collect();
            let found = files_under(source, folder, diagnostics);
            areas.extend(found.into_iter().filter(|name| wanted(name) && !listed.contains(name)));
        }
        Ok(Self { index: list.or(folder).ok_or(Error::NoWorld { path })?, areas, players })
    }
}

pub(crate) fn is_list(name: &str) -> bool {
    LIST_NAMES.iter().any(|list| list.eq_ignore_ascii_case(name))
}

/// The files that an `area.lst` names.
fn listed(source: &Source, list: &str, settings: &ImportSettings, diagnostics: &mut Diagnostics) -> Vec<String> {
    let Some(bytes) = read(source, list, diagnostics) else { return Vec::new() };
    let file = TextFile::imported(list, &bytes, settings, diagnostics);
    let folder = list.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut cursor = crate::rom::Cursor::new(file.text());
    let (mut names, mut seen) = (Vec::new(), HashSet::new());
    while cursor.peek().is_some_and(|first| first != '$') {
        let offset = cursor.offset();
        let found = cursor.word("a file's name").map_err(|fault| {
            cursor.rest_of_line();
            fault.message
        });
        match found.and_then(|entry| resolve(source, folder, entry)) {
            Ok(name) if seen.insert(name.clone()) => names.push(name),
            Ok(name) => diagnostics.warning(&file, offset, format!("{name} is listed again, and loads only once")),
            Err(message) => diagnostics.error(&file, offset, message),
        }
    }
    names
}

/// One of Merc's `.prg` files, which lie in `MOBProgs`, beside or inside the folder of the area that names them.
pub(crate) fn prog_file(
    source: &Source,
    area: &str,
    name: &str,
    settings: &ImportSettings,
    diagnostics: &mut Diagnostics,
) -> Result<TextFile, String> {
    let folder = area.rsplit_once('/').map_or("", |(folder, _)| folder);
    let found = ["MOBProgs/", "../MOBProgs/", ""]
        .iter()
        .find_map(|within| resolve(source, folder, &format!("{within}{name}")).ok());
    let found =
        found.ok_or_else(|| format!("its mobprogs are left out, since the world has no file MOBProgs/{name}"))?;
    let bytes = source.read(&found).map_err(|cause| format!("{found} cannot be read: {cause}"))?;
    Ok(TextFile::imported(&found, &bytes, settings, diagnostics))
}

fn resolve(source: &Source, folder: &str, entry: &str) -> Result<String, String> {
    let outside = || format!("{entry} lies outside the world's folder, so it is not read");
    if entry.starts_with(['/', '\\']) || entry.contains(':') {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(entry.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            _ => parts.push(part),
        }
    }
    let name = source.find(&parts.join("/")).ok_or_else(|| format!("{entry} is listed, but there is no such file"))?;
    // The owner may have linked the list's whole folder in from elsewhere; no other link may lead out.
    let real = |name: &str| source.on_disk(name)?.canonicalize().ok();
    let escapes =
        real(&name).is_some_and(|file| !["", folder].into_iter().filter_map(real).any(|home| file.starts_with(home)));
    if escapes { Err(outside()) } else { Ok(name) }
}

/// The files with an ending under one of the world's optional folders, as text and in order.
pub(crate) fn texts(source: &Source, folder: &str, ending: &str, diagnostics: &mut Diagnostics) -> Vec<TextFile> {
    let Some(folder) = source.find(folder).filter(|folder| source.is_folder(folder)) else { return Vec::new() };
    let names = files_under(source, &folder, diagnostics).into_iter().filter(|name| has_ending(name, ending));
    names.filter_map(|name| Some(TextFile::native(&name, &read(source, &name, diagnostics)?, diagnostics))).collect()
}

fn files_under(source: &Source, folder: &str, diagnostics: &mut Diagnostics) -> Vec<String> {
    let (mut files, mut folders, mut seen) = (Vec::new(), vec![folder.to_owned()], HashSet::new());
    while let Some(folder) = folders.pop() {
        // A link can lead back to a folder that has been read.
        let real = source.on_disk(&folder).and_then(|path| path.canonicalize().ok());
        if real.is_none_or(|real| seen.insert(real)) {
            for name in entries(source, &folder, diagnostics) {
                if source.is_folder(&name) { &mut folders } else { &mut files }.push(name);
            }
        }
    }
    files.sort();
    files
}

fn entries(source: &Source, folder: &str, diagnostics: &mut Diagnostics) -> Vec<String> {
    reported(source.entries(folder), folder, diagnostics).unwrap_or_default()
}

pub(crate) fn read(source: &Source, name: &str, found: &mut Diagnostics) -> Option<std::borrow::Cow<'static, [u8]>> {
    reported(source.read(name), name, found)
}

fn reported<T>(result: std::io::Result<T>, name: &str, diagnostics: &mut Diagnostics) -> Option<T> {
    let report = |cause| diagnostics.push(Diagnostic::about(Severity::Error, name, format!("cannot be read: {cause}")));
    result.map_err(report).ok()
}
