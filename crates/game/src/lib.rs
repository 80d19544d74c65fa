//! The game as a deterministic state machine: [`Input`]s go in, and [`Output`] and changed entities come out.
//!
//! A line goes from `session` to `interpreter`, which finds one of the `commands`. That parses its words and
//! starts one of the `actions`, whose rule changes the world and tells each side of the `scene`.

mod actions;
pub mod atlas;
mod calendar;
mod clients;
pub mod combat;
mod commands;
mod control;
mod editors;
mod entering;
pub mod find;
mod game;
mod interpreter;
mod io;
mod listing;
pub mod living;
mod login;
pub mod magic;
mod mobs;
pub mod naming;
mod output;
mod prompt;
mod question;
mod resets;
mod routines;
mod scene;
mod scripts;
mod session;
mod settings;
pub mod sight;
pub mod society;
mod spawning;
mod view;
mod words;

pub use actions::doors::Opening;
pub use actions::movement::jump;
pub use calendar::Date;
pub use clients::check_package;
pub use game::Game;
pub use io::{Errand, Fresh, Gravity, Input, Output, Request, Secret, Ticket};
pub use login::{Conjured, password_fault};
pub use mobs::mobprog;
pub use question::{Answer, Form, Question};
pub use scene::Scene;
pub use scripts::{NoScripts, Scripts};
pub use settings::{Import, Settings};

/// How a command or a rule says no: the refusal's message is what the player reads.
type Reply<T = ()> = Result<T, runehold_rules::Refusal>;

/// For an id that a hook has made stale.
const GONE: &str = "That is no longer there.";
