//! Runehold, a MUD server. This crate joins the others: it holds the command line, the world process's loop, and
//! the [`Stage`], on which tests play the same game without sockets.

mod commands;
mod data;
mod import;
mod mobprogs;
mod passwords;
mod process;
mod saving;
mod settings;
mod sources;
mod stage;
mod starter;
mod testing;

pub use commands::main;
pub use settings::{Override, Settings};
pub use sources::{Code, Loaded, Sources};
pub use stage::Stage;
pub use testing::{Score, run_tests};
