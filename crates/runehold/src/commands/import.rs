//! `runehold import` and `runehold schema`: a world as native files, and what editors need to know of those.

use super::check::{report_all, status, totals};
use super::print;
use crate::settings;
use crate::sources::Sources;
use anyhow::{Context, Result, ensure};
use runehold_formats::{MobprogRand, json_schema, write_area};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

const SCHEMA_FILE: &str = "area.schema.json";
/// What is Runehold's own already.
const COPIED: [&str; 4] = [settings::FILE, "rules", "scripts", "tests"];

/// Writes all that loads, and fails if that is not everything.
pub fn import(sources: &Sources, out: &Path) -> Result<ExitCode> {
    let is_free = fs::read_dir(out).map_or(out.symlink_metadata().is_err(), |mut entries| entries.next().is_none());
    ensure!(is_free, "{} exists and is not an empty folder, so nothing was written", out.display());
    let world = runehold_formats::load(&sources.source, &sources.settings.import)?;
    report_all(&mut io::stderr(), &world.diagnostics, false, super::wants_colour(io::stderr()))?;
    ensure!(!world.content.areas().is_empty(), "no area could be read, so nothing was written");

    let mut files = Vec::new();
    for name in COPIED {
        collect(sources.folder().unwrap_or(Path::new(".")), name, &mut files)?;
    }
    if files.iter().all(|(name, _)| name != settings::FILE)
        && sources.settings.import.mobprog_rand == MobprogRand::Reversed
    {
        files.push((settings::FILE.to_owned(), "[import]\nmobprog_rand = \"reversed\"\n".into()));
    }
    // Areas reset in the order in which they load.
    let mut list = String::new();
    for area in world.content.areas() {
        let text = format!("#:schema ../{SCHEMA_FILE}\n{}", write_area(area)?);
        files.push((format!("areas/{}.toml", area.key), text.into()));
        list += &format!("\"{}.toml\"\n", area.key);
    }
    files.push(("areas/area.lst".to_owned(), list.into()));
    files.push((SCHEMA_FILE.to_owned(), format!("{:#}\n", json_schema()).into()));
    for (name, bytes) in files {
        let path = out.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(out))?;
            File::create_new(&path)?.write_all(&bytes)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
    }
    print(|text| {
        totals(text, world.counts, &world.review, &world.diagnostics)?;
        writeln!(text, "Wrote {}. Play it with: runehold serve {0}", out.display())?;
        if !world.player_files.is_empty() {
            writeln!(text, "Characters are not area files: keep the old data folder, or copy player/ there.")?;
        }
        Ok(())
    })?;
    Ok(status(&world.diagnostics))
}

/// A file, or all the files under a folder. A link to a folder is not followed further down.
fn collect(home: &Path, name: &str, files: &mut Vec<(String, Vec<u8>)>) -> Result<()> {
    let path = home.join(name);
    let cannot_read = || format!("cannot read {}", path.display());
    if path.is_file() {
        files.push((name.to_owned(), fs::read(&path).with_context(cannot_read)?));
    } else if path.is_dir() && !(path.is_symlink() && name.contains('/')) {
        for entry in fs::read_dir(&path).with_context(cannot_read)? {
            collect(home, &format!("{name}/{}", entry?.file_name().to_string_lossy()), files)?;
        }
    }
    Ok(())
}

pub fn schema() -> io::Result<()> {
    print(|out| writeln!(out, "{:#}", json_schema()))
}
