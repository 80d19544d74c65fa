//! Copies of a store. Each is read in one transaction, so it is the world at one commit, whatever is being written.

use crate::{Error, Store};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};
use std::fs::{self, File};
use std::os::unix::{ffi::OsStrExt, fs::OpenOptionsExt};
use std::{io, path::Path};

/// Copies the store at `from`, which may be in use, to one private file. That file appears whole or not at all.
pub fn back_up(from: &Path, to: &Path) -> Result<(), Error> {
    write(&read_only(from)?, to)
}

/// The time in UTC, fit for a file's name: `2031-05-17T093000`.
pub fn timestamp() -> Result<String, Error> {
    Ok(Connection::open_in_memory()?.query_row("SELECT strftime('%Y-%m-%dT%H%M%S')", [], |row| row.get(0))?)
}

impl Store {
    /// A checked copy in memory, brought up to this version's format. The file is left as it is.
    pub fn copy_of(path: &Path) -> Result<Self, Error> {
        let mut copy = Connection::open_in_memory()?;
        if Backup::new(&read_only(path)?, &mut copy)?.step(-1)? != StepResult::Done {
            return Err(io::Error::other("another program has locked it").into());
        }
        match copy.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
            verdict if verdict == "ok" => Self::over(copy),
            cause => Err(Error::Damaged { what: "file".into(), cause }),
        }
    }

    /// As [`back_up`].
    pub fn write_to(&self, path: &Path) -> Result<(), Error> {
        write(&self.database, path)
    }
}

fn read_only(path: &Path) -> Result<Connection, Error> {
    // The system says better than SQLite why a file cannot be read.
    Ok(Connection::open_with_flags(path.canonicalize()?, OpenFlags::SQLITE_OPEN_READ_ONLY)?)
}

fn write(database: &Connection, to: &Path) -> Result<(), Error> {
    let partial = std::path::absolute(to)?.with_added_extension("partial");
    let _ = fs::remove_file(&partial);
    let file = File::options().write(true).create_new(true).mode(0o600).open(&partial)?;
    let fill = || {
        database.execute("VACUUM INTO CAST(?1 AS TEXT)", [partial.as_os_str().as_bytes()])?;
        file.sync_all()?;
        fs::rename(&partial, to)?;
        Ok(File::open(partial.with_file_name(""))?.sync_all()?)
    };
    fill().inspect_err(|_| _ = fs::remove_file(&partial))
}
