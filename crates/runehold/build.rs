//! Lists the starter world's files, so that the program can embed them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=starter");
    let mut files = Vec::new();
    gather(Path::new("starter"), &mut files)?;
    files.sort();
    let entry = |path: &PathBuf| {
        let name = path.iter().skip(1).collect::<PathBuf>();
        format!("({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n")
    };
    let list = format!("&[\n{}]\n", files.iter().map(entry).collect::<String>());
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("starter.rs"), list)
}

fn gather(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        // Serving the folder in place leaves a data folder in it.
        if path.is_file() {
            files.push(path);
        } else if !path.ends_with("runehold-data") {
            gather(&path, files)?;
        }
    }
    Ok(())
}
