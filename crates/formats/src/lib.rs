//! Readers for Runehold's native files and for ROM areas and player files.

mod diagnostic;
mod draft;
mod dump;
mod layout;
mod load;
mod native;
mod reading;
pub mod rom;
pub mod ruleset;
mod settings;
mod source;
mod text_file;
mod validate;

pub use diagnostic::{Diagnostic, Diagnostics, Severity, Topic, suggestion};
pub use dump::dump;
pub use load::{Counts, Error, LoadedRules, LoadedWorld, Review, Script, load, load_rules};
pub use native::{json_schema, rewrite_area, write_area};
pub use settings::{Dialect, Encoding, ImportSettings, MobprogRand};
pub use source::Source;
pub use text_file::TextFile;
pub use validate::BehaviourUses;
