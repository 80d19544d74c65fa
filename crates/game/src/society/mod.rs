//! How people deal with one another beyond the room that they are in, and how staff watch over them.

pub mod channels;
pub mod gate;
pub mod snooping;
pub mod switching;
pub mod wiznet;

pub use wiznet::wiznet;

use runehold_session::SessionId;
use runehold_world::Id;
use std::collections::{BTreeMap, BTreeSet};

/// What staff are doing through their connections. None of it is saved, so a restart ends it.
#[derive(Default)]
pub struct Oversight {
    /// The staff who are in the game.
    listeners: BTreeSet<Id>,
    /// The mob that each is switched into.
    switched: BTreeMap<Id, Id>,
    /// Who snoops on each session.
    snoopers: BTreeMap<SessionId, SessionId>,
    /// Every player's commands are logged.
    pub logs_all: bool,
    /// How many commands are being obeyed, each on behalf of the one before.
    pub nested_commands: usize,
}
