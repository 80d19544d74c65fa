//! Tables of JSON by number. A row that cannot be read is an error that names it, and is never skipped.

use crate::Error;
use rusqlite::{Connection, OptionalExtension, Row};
use serde::{Serialize, de::DeserializeOwned};

pub struct Table {
    /// What to call a row, before its number.
    label: &'static str,
    put: &'static str,
    get: &'static str,
    all: &'static str,
    remove: &'static str,
}

macro_rules! tables {
    ($($constant:ident $name:literal $label:literal),* $(,)?) => {$(
        pub const $constant: Table = Table {
            label: $label,
            put: concat!("REPLACE INTO ", $name, " (id, json) VALUES (?1, ?2)"),
            get: concat!("SELECT json FROM ", $name, " WHERE id = ?1"),
            all: concat!("SELECT json, id FROM ", $name),
            remove: concat!("DELETE FROM ", $name, " WHERE id = ?1"),
        };
    )*};
}

tables! {
    CLOCK "clock" "clock",
    SITUATION "situation" "situation of entity",
    SUBSTANCE "substance" "substance of entity",
    ACCOUNT "account" "account of character",
    MOB_TEMPLATE "mob_template" "copy of mob",
    ITEM_TEMPLATE "item_template" "copy of item",
}

impl Table {
    pub fn put(&self, database: &Connection, key: u64, value: &impl Serialize) -> Result<(), Error> {
        database.prepare_cached(self.put)?.execute((key as i64, encode(value)?))?;
        Ok(())
    }

    pub fn remove(&self, database: &Connection, key: u64) -> Result<(), Error> {
        database.prepare_cached(self.remove)?.execute([key as i64])?;
        Ok(())
    }

    pub fn has(&self, database: &Connection, key: u64) -> Result<bool, Error> {
        Ok(database.prepare_cached(self.get)?.exists([key as i64])?)
    }

    pub fn get<T: DeserializeOwned>(&self, database: &Connection, key: u64) -> Result<T, Error> {
        let found = database.prepare_cached(self.get)?.query_row([key as i64], |row| Ok(self.decode(key, row)));
        found.optional()?.unwrap_or_else(|| Err(self.damaged(key, "its row is missing")))
    }

    pub fn all<T: DeserializeOwned>(&self, database: &Connection) -> Result<Vec<T>, Error> {
        let decode = |row: &Row| self.decode(row.get::<_, i64>(1)? as u64, row);
        database.prepare(self.all)?.query_and_then([], decode)?.collect()
    }

    /// Reads the JSON in a row's first column.
    pub fn decode<T: DeserializeOwned>(&self, key: u64, row: &Row) -> Result<T, Error> {
        let json = row.get_ref(0)?.as_str().map_err(|cause| self.damaged(key, cause))?;
        let mut reader = serde_json::Deserializer::from_str(json);
        // Whatever could be written must be read back, however deep a script nested it.
        reader.disable_recursion_limit();
        let value = T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
        value.map_err(|cause| self.damaged(key, cause))
    }

    fn damaged(&self, key: u64, cause: impl ToString) -> Error {
        Error::Damaged { what: format!("{} {key}", self.label), cause: cause.to_string() }
    }
}

pub fn encode(value: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map_err(Error::Unsavable)
}
