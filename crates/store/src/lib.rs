//! The whole running world, in one SQLite file. Each commit is a cut between two inputs, so whatever ends the
//! process, the file holds the world as it was at one instant.

mod backlog;
mod backup;
mod error;
mod rescue;
mod rows;
mod schema;
mod store;
mod templates;
mod writer;

pub use backup::{back_up, timestamp};
pub use error::Error;
pub use rescue::{Rescue, rescue};
pub use store::Store;
pub use writer::Writer;
