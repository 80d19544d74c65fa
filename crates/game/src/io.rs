//! All that goes into the game and all that comes out. The game does no I/O: it asks, and the answer is an input.

use crate::Scripts;
use runehold_session::{ToGateway, ToWorld};
use runehold_world::{Content, Draft, Id, Password, Record, Ruleset, Time};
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
    /// A reload that nobody asked for has no ticket.
    Reloaded {
        ticket: Option<Ticket>,
        result: Result<Fresh, String>,
    },
    /// The areas as their files now have them, and the names of the files that were written.
    AreasSaved {
        ticket: Ticket,
        result: Result<(Arc<Content>, Vec<String>), String>,
    },
    ScriptRead {
        ticket: Ticket,
        result: Result<String, String>,
    },
}

/// A world's files, read again.
pub struct Fresh {
    /// Scripts, with the ruleset that holds their definitions.
    pub code: (Arc<Ruleset>, Rc<dyn Scripts>),
    /// None if the areas were not read.
    pub content: Option<Arc<Content>>,
    /// Those that builders have not yet been told.
    pub warnings: Vec<String>,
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
    Files {
        ticket: Ticket,
        errand: Errand,
    },
}

/// What the game wants of the world's files.
#[derive(Debug)]
pub enum Errand {
    Reload,
    /// Write all of these, or none if a file no longer holds what its draft began from.
    SaveAreas(Vec<Draft>),
    /// The script of the area with this key. It is empty if there is none.
    ReadScript {
        area: String,
    },
    /// Replace an area's script, if it is still as it was and the new one loads. The answer is a reload.
    WriteScript {
        area: String,
        was: String,
        now: String,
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
