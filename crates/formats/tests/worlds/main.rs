//! Loads worlds as an owner would, from folders of real files.

mod corpus;
mod dialects;
mod faults;
mod folders;
mod forks;
mod lint;
mod native;
mod oracle;
mod properties;
mod schema;
mod sections;

use runehold_formats::{Diagnostic, ImportSettings, LoadedWorld, Source, load};
use runehold_world::{Flags, Name};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A small area with every section.
const MILL: &str = include_str!("mill.are");

fn folder<T: AsRef<[u8]>>(files: &[(&str, T)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    folder
}

fn load_path(path: impl Into<PathBuf>) -> LoadedWorld {
    load(&Source::Path(path.into()), &ImportSettings::default()).unwrap()
}

fn world<T: AsRef<[u8]>>(files: &[(&str, T)]) -> LoadedWorld {
    load_path(folder(files).path())
}

fn area(text: impl AsRef<[u8]>) -> LoadedWorld {
    world(&[("areas/mill.are", text)])
}

/// `text` with the one place where it has `old` changed.
fn edited(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old:?}");
    text.replace(old, new)
}

fn line_of(text: &str, part: &str) -> usize {
    text[..text.find(part).expect(part)].matches('\n').count() + 1
}

/// All but the notes that any small world gets.
fn findings(world: &LoadedWorld) -> Vec<&Diagnostic> {
    let is_usual = |found: &Diagnostic| ["this world lacks", "old-style"].iter().any(|it| found.message.contains(it));
    world.diagnostics.iter().filter(|found| !is_usual(found)).collect()
}

fn errors(world: &LoadedWorld) -> Vec<&Diagnostic> {
    world.diagnostics.iter().filter(|found| found.is_error()).collect()
}

#[track_caller]
fn only(found: Vec<&Diagnostic>) -> &Diagnostic {
    assert_eq!(found.len(), 1, "{found:#?}");
    found[0]
}

fn names<N: Name>(flags: &Flags<N>) -> Vec<&'static str> {
    flags.iter().map(Name::as_str).collect()
}

/// Real worlds and what the real server made of them, which are not part of the project.
fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path);
    if !path.exists() {
        eprintln!("skipped: there is no {}", path.display());
    }
    path.exists().then_some(path)
}
