//! All that goes into the game and all that comes out. The game does no I/O: it asks, and the answer is an input.

use crate::Scripts;
use runehold_session::{ToGateway, ToWorld};
use runehold_world::{Id, Password, Record, Ruleset, Time};
use std::{fmt, rc::Rc, sync::Arc};

pub enum Input {
    Gateway(ToWorld),
    /// Moves the clock to `now`, running each timer that it passes at that timer's own time.
    Clock {
        now: Time,
        unix_seconds: i64,
    },
    /// Runs only the next timer, moving the clock to it. For a caller that must know which one is running.
    Timer,
    /// Puts off the timer with this serial number, which brought an earlier process down, and tells staff.
    SetAside {
        serial: u64,
    },
    /// Something that staff should read, such as what brought an earlier process down.
    Notice(String),
    Hashed {
        ticket: Ticket,
        hash: Password,
    },
    /// `upgraded` is a new hash of a matching password, if the stored one was of an older scheme.
    Verified {
        ticket: Ticket,
        matches: bool,
        upgraded: Option<Password>,
    },
    Loaded {
        character: Id,
        records: Result<Vec<Record>, String>,
    },
    Committed {
        ticket: Ticket,
        result: Result<(), String>,
    },
    /// New scripts, with the ruleset that holds their definitions. A reload that nobody asked for has no ticket.
    Reloaded {
        ticket: Option<Ticket>,
        result: Result<(Arc<Ruleset>, Rc<dyn Scripts>), String>,
    },
}

/// Each is answered by exactly one input.
#[derive(Debug)]
pub enum Request {
    Hash {
        ticket: Ticket,
        password: Secret,
    },
    Verify {
        ticket: Ticket,
        password: Secret,
        hash: Password,
    },
    /// Everything on this character's shelf, as of all the changes made so far.
    Load {
        character: Id,
    },
    /// Make all the changes so far durable.
    Commit {
        ticket: Ticket,
    },
    Reload {
        ticket: Ticket,
    },
}

/// Ties an answer to its request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub(crate) u64);

/// A password as typed. It cannot be printed by accident.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(pub String);

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}

/// What a batch of inputs came to.
#[derive(Debug, Default)]
pub struct Output {
    pub messages: Vec<ToGateway>,
    pub requests: Vec<Request>,
    pub log: Vec<(Gravity, String)>,
    /// The game has answered a `Stop`. Commit, send the messages, and exit.
    pub stopped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gravity {
    Note,
    Fault,
}
