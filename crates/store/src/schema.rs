//! The tables, and the path from each earlier format to this one.

use crate::Error;
use rusqlite::Connection;

/// A file's `user_version` is how many of these it has had. Never change one that has been released: add another.
const MIGRATIONS: &[&str] = &["
    CREATE TABLE clock (id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL) STRICT;

    -- What changes often, apart from what does not. A shelf is the player with whom an entity has left the game.
    CREATE TABLE situation (id INTEGER PRIMARY KEY, shelf INTEGER, json TEXT NOT NULL) STRICT;
    CREATE INDEX situation_by_shelf ON situation (shelf);
    CREATE TABLE substance (id INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;

    CREATE TABLE account (id INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;

    -- The last known copy of each template, by vnum.
    CREATE TABLE mob_template (id INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;
    CREATE TABLE item_template (id INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;

    -- The ROM characters that have been imported, in lower case.
    CREATE TABLE imported (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
"];

pub fn prepare(database: &mut Connection) -> Result<(), Error> {
    let found: u32 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let known = MIGRATIONS.len() as u32;
    let due = MIGRATIONS.get(found as usize..).ok_or(Error::Newer { found, known })?;
    database.pragma_update(None, "journal_mode", "WAL")?;
    database.pragma_update(None, "synchronous", "FULL")?;
    database.set_prepared_statement_cache_capacity(32);
    if !due.is_empty() {
        let transaction = database.transaction()?;
        due.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "user_version", known)?;
        transaction.commit()?;
    }
    Ok(())
}
