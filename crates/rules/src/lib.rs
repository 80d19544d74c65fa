//! What the world's data means: actions and watches, effects, stats, equipment and skills.
//!
//! Functions that only read take a [`World`](runehold_world::World). Those that can run a hook take the whole
//! game, as a [`Host`], because the hook may start anything: after one, any id may be stale.

mod action;
pub mod carrying;
pub mod effects;
pub mod equipment;
mod host;
mod participants;
mod perform;
pub mod placing;
pub mod quality;
pub mod skills;
pub mod stats;
mod trace;

pub use action::{Action, Outcome, Refusal};
pub use host::{Code, EffectHook, Error, Hooks, Host, Kernel, Participant, Rule};
pub use participants::{is_relevant, is_watched};
pub use perform::{MOST_NESTED, perform};
pub use trace::{Step, Trace};
