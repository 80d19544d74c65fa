//! Reading and writing a world, on the caller's own thread.

use crate::backlog::Backlog;
use crate::rows::{ACCOUNT, CLOCK, SITUATION, SUBSTANCE, encode};
use crate::{Error, schema, templates};
use runehold_world::{Changes, Clock, Id, Record, Saved, Templates};
use rusqlite::{Connection, Row};
use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

const ONLY_ROW: u64 = 1;

pub struct Store {
    pub(crate) database: Connection,
    /// Its path and inode. SQLite would write on without complaint to a file that has been deleted.
    file: Option<(PathBuf, u64)>,
    /// The clock of the last commit.
    committed: Option<Clock>,
    backlog: Backlog,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let store = Self::over(Connection::open(path)?)?;
        Ok(Self { file: Some((path.into(), path.metadata()?.ino())), ..store })
    }

    pub fn in_memory() -> Result<Self, Error> {
        Self::over(Connection::open_in_memory()?)
    }

    pub(crate) fn over(mut database: Connection) -> Result<Self, Error> {
        schema::prepare(&mut database)?;
        // Without its clock, a world that has run would give out its ids again.
        let has_run = "SELECT EXISTS (SELECT 1 FROM clock) OR EXISTS (SELECT 1 FROM situation)";
        let has_run: bool = database.query_row(has_run, [], |row| row.get(0))?;
        let committed = has_run.then(|| CLOCK.get(&database, ONLY_ROW)).transpose()?;
        Ok(Self { database, file: None, committed, backlog: Backlog::default() })
    }

    /// The world as last committed, or `None` if it has never run. The next commit brings the last known
    /// templates up to date with `current`, which are those in the world's files.
    pub fn load(&mut self, current: &Templates) -> Result<Option<Saved>, Error> {
        let Some(clock) = self.committed else { return Ok(None) };
        let templates = templates::read(&self.database)?;
        self.backlog = Backlog { templates: templates::edited(&templates, current), ..Backlog::default() };
        Ok(Some(Saved { clock, records: self.records(None)?, accounts: ACCOUNT.all(&self.database)?, templates }))
    }

    /// The world as last committed, with every shelf. Each instance is on the last known copy of its template.
    pub fn everything(&mut self) -> Result<Saved, Error> {
        let mut saved = self.load(&Templates::default())?.ok_or(Error::NoWorld)?;
        let mut shelves = self.database.prepare("SELECT DISTINCT shelf FROM situation WHERE shelf NOT NULL")?;
        for shelf in shelves.query_map([], |row| row.get::<_, i64>(0))? {
            saved.records.extend(self.shelf(Id(shelf? as u64))?);
        }
        saved.records.iter_mut().for_each(|record| record.bind(&saved.templates));
        Ok(saved)
    }

    /// Sees to it that no id which `other` has given out is given out here, so that in any backup of either, one id
    /// is one thing.
    pub fn count_on_from(&mut self, other: &Self) -> Result<(), Error> {
        let (Some(own), Some(other)) = (&mut self.committed, other.committed) else { return Ok(()) };
        own.serial = own.serial.max(other.serial);
        CLOCK.put(&self.database, ONLY_ROW, own)
    }

    /// All that left the game with a character, as of the last changes added, committed or not.
    pub fn shelf(&self, character: Id) -> Result<Vec<Record>, Error> {
        self.records(Some(character))
    }

    /// The ROM characters that have been imported, in lower case.
    pub fn imported(&self) -> Result<BTreeSet<String>, Error> {
        let mut names = self.database.prepare("SELECT name FROM imported")?;
        Ok(names.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Adds to what the next commit writes.
    pub fn add(&mut self, changes: Changes) {
        self.backlog.add(changes, self.committed.map_or(Id::WORLD, |clock| Id(clock.serial)));
    }

    /// Adds the changes that imported these characters, so that they and their names are written together.
    pub fn add_import(&mut self, changes: Changes, names: impl IntoIterator<Item = String>) {
        self.add(changes);
        self.backlog.imported.extend(names.into_iter().map(|name| name.to_lowercase()));
    }

    /// Makes all that was added durable, or none of it. After a failure it is all kept for the next commit.
    pub fn commit(&mut self) -> Result<(), Error> {
        let Backlog { clock: Some(clock), records, accounts, imported, templates } = &self.backlog else {
            return Ok(());
        };
        if self.file.as_ref().is_some_and(|(path, inode)| !path.metadata().is_ok_and(|file| file.ino() == *inode)) {
            return Err(Error::Moved);
        }
        let transaction = self.database.transaction()?;
        CLOCK.put(&transaction, ONLY_ROW, clock)?;
        templates::write(&transaction, templates)?;
        for (id, record) in records {
            match record {
                Some(record) => write_record(&transaction, record)?,
                None => [SITUATION, SUBSTANCE].iter().try_for_each(|table| table.remove(&transaction, id.0))?,
            }
        }
        for (character, account) in accounts {
            match account {
                Some(account) => ACCOUNT.put(&transaction, character.0, account)?,
                None => ACCOUNT.remove(&transaction, character.0)?,
            }
        }
        for name in imported {
            transaction.prepare_cached("REPLACE INTO imported (name) VALUES (?1)")?.execute([name])?;
        }
        transaction.commit()?;
        self.committed = std::mem::take(&mut self.backlog).clock;
        Ok(())
    }

    fn records(&self, shelf: Option<Id>) -> Result<Vec<Record>, Error> {
        // One snapshot, rather than a lock taken for each row.
        let database = self.database.unchecked_transaction()?;
        let read = |row: &Row| -> Result<Record, Error> {
            let id = Id(row.get::<_, i64>(1)? as u64);
            Ok(Record { id, shelf, situation: SITUATION.decode(id.0, row)?, substance: None })
        };
        let mut rows = database.prepare_cached("SELECT json, id FROM situation WHERE shelf IS ?1")?;
        let mut records: Vec<Record> = rows.query_and_then([column(shelf)], read)?.collect::<Result<_, _>>()?;
        records.retain(|record| !self.backlog.records.contains_key(&record.id));
        records.extend(self.backlog.records.values().flatten().filter(|record| record.shelf == shelf).cloned());
        for record in records.iter_mut().filter(|record| record.substance.is_none()) {
            record.substance = Some(SUBSTANCE.get(&database, record.id.0)?);
        }
        Ok(records)
    }
}

fn column(shelf: Option<Id>) -> Option<i64> {
    shelf.map(|shelf| shelf.0 as i64)
}

fn write_record(database: &Connection, record: &Record) -> Result<(), Error> {
    let row = (record.id.0 as i64, column(record.shelf), &encode(&record.situation)?);
    // Most changes leave the shelf as it is, and so need not touch its index.
    if database.prepare_cached("UPDATE situation SET json = ?3 WHERE id = ?1 AND shelf IS ?2")?.execute(row)? == 0 {
        database.prepare_cached("REPLACE INTO situation (id, shelf, json) VALUES (?1, ?2, ?3)")?.execute(row)?;
    }
    let Some(substance) = &record.substance else { return Ok(()) };
    templates::note(database, &substance.body)?;
    SUBSTANCE.put(database, record.id.0, substance)
}
