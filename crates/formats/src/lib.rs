//! Readers for Runehold's native files and for ROM areas and player files.

mod diagnostic;
pub mod rom;
pub mod ruleset;
mod settings;
mod source;
mod text_file;

pub use diagnostic::{Diagnostic, Diagnostics, Severity, suggestion};
pub use settings::{Dialect, Encoding, ImportSettings, MobprogRand};
pub use source::Source;
pub use text_file::TextFile;
