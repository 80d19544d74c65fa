//! Runehold's own area files: the serialised form of an area in TOML, with a `version`.

mod reading;
mod rewriting;
mod schema;
mod writing;

pub(crate) use reading::{advised, read};
pub use rewriting::rewrite_area;
pub use schema::json_schema;
pub use writing::write_area;

const VERSION: i64 = 1;
