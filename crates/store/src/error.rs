//! Why the store could not be read or written.

/// Each message is whole, and meant for the owner.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Database(rusqlite::Error),
    #[error("it was saved by a newer Runehold (format {found}; this one reads up to {known}), and is left as it is")]
    Newer { found: u32, known: u32 },
    #[error("the saved {what} is damaged: {cause}")]
    Damaged { what: String, cause: String },
    #[error("something in the world cannot be saved: {0}")]
    Unsavable(serde_json::Error),
    #[error("{0}")]
    File(#[from] std::io::Error),
    #[error("its file has been moved, replaced or deleted")]
    Moved,
    #[error("it holds no Runehold world")]
    NoWorld,
    #[error("{0}")]
    Unrestorable(String),
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Database(cause)
    }
}
