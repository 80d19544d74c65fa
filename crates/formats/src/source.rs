//! Where a world's files come from. Names are relative, use `/`, and are found in any letter case.

use std::path::{Path, PathBuf};
use std::{borrow::Cow, fs, io};

/// The largest real area files are a few megabytes.
const LARGEST_FILE: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub enum Source {
    /// A world's folder, its `area.lst`, or a single area file.
    Path(PathBuf),
    /// Relative paths and their contents, built into the program.
    Embedded(&'static [(&'static str, &'static [u8])]),
}

impl Source {
    /// Where `runehold.toml` and the default data folder lie. A built-in world has none.
    pub fn folder(&self) -> Option<&Path> {
        let Self::Path(path) = self else { return None };
        let parent = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
        Some(if path.is_file() { parent } else { path })
    }

    /// The name of the one file that was given in place of a folder.
    pub(crate) fn single_file(&self) -> Option<String> {
        let Self::Path(path) = self else { return None };
        path.file_name().filter(|_| path.is_file()).map(|name| name.to_string_lossy().into_owned())
    }

    pub(crate) fn on_disk(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(name))
    }

    pub(crate) fn is_folder(&self, name: &str) -> bool {
        match self {
            Self::Path(_) => self.on_disk(name).is_some_and(|path| path.is_dir()),
            Self::Embedded(files) => files.iter().any(|(path, _)| path.starts_with(&join(name, ""))),
        }
    }

    /// All that a folder holds, by name and in order, apart from hidden files.
    pub(crate) fn entries(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut names: Vec<String> = match self {
            Self::Path(_) => fs::read_dir(self.on_disk(folder).unwrap_or_default())?
                .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
                .collect::<io::Result<_>>()?,
            Self::Embedded(files) => {
                let inside = files.iter().filter_map(|(path, _)| path.strip_prefix(&join(folder, "")));
                inside.filter_map(|path| path.split('/').next()).map(str::to_owned).collect()
            }
        };
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        names.dedup();
        Ok(names.iter().map(|name| join(folder, name)).collect())
    }

    /// A name as it is really spelt. An exact match comes first.
    pub(crate) fn find(&self, name: &str) -> Option<String> {
        if self.on_disk(name).is_some_and(|path| path.exists()) {
            return Some(name.to_owned());
        }
        let (folder, last) = match name.rsplit_once('/') {
            Some((folder, last)) => (self.find(folder)?, last),
            None => (String::new(), name),
        };
        let wanted = join(&folder, last);
        let alike =
            self.entries(&folder).ok()?.into_iter().filter(|entry| entry.to_lowercase() == wanted.to_lowercase());
        alike.min_by_key(|entry| *entry != wanted)
    }

    pub(crate) fn read(&self, name: &str) -> io::Result<Cow<'static, [u8]>> {
        if let Self::Embedded(files) = self {
            let file = files.iter().find(|(path, _)| *path == name);
            return file.map(|&(_, bytes)| bytes.into()).ok_or_else(|| io::ErrorKind::NotFound.into());
        }
        read_file(&self.on_disk(name).unwrap_or_default()).map(Cow::Owned)
    }
}

/// Refuses pipes and devices, which could be read for ever, and files too large to be part of a world.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        facts if !facts.is_file() => Err(io::Error::other("it is not an ordinary file")),
        facts if facts.len() > LARGEST_FILE => Err(io::Error::other("it is larger than 64 MiB")),
        _ => fs::read(path),
    }
}

pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

pub(crate) fn has_ending(name: &str, ending: &str) -> bool {
    Path::new(name).extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}
