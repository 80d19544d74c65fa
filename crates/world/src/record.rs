//! The world as the store sees it. A batch of changes is a cut between two inputs, and owns all its data, so it
//! can be encoded and written on another thread.

use crate::template::schema;
use crate::{Account, Annex, Body, Id, Priming, Templates, Time, Timer, Vitals, is_default};
use serde::{Deserialize, Serialize};

/// The counters that make a world's future follow from its past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub now: Time,
    /// The last id or serial number given out.
    pub serial: u64,
    pub seed: u64,
    /// How far the dice have run from the seed.
    pub rolled: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub id: Id,
    /// The player with whom it has left the game. Such records are loaded only when that player returns.
    pub shelf: Option<Id>,
    pub situation: Situation,
    /// None where it has not changed. A loaded record always has one.
    pub substance: Option<Substance>,
}

schema! {
    /// The part of an entity that changes often.
    Situation {
        location: Option<Id>,
        arrived: u64,
        timers: Vec<Timer>,
        /// Its timers have stood still since then.
        paused_at: Option<Time>,
        vitals: Option<Vitals>,
        priming: Priming,
    }
}

/// The part of an entity that changes seldom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Substance {
    pub body: Body,
    #[serde(default, skip_serializing_if = "is_default")]
    pub annex: Option<Box<Annex>>,
}

/// To be applied in the order of its fields. An id may have several records, and may never have been stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Changes {
    pub clock: Clock,
    pub records: Vec<Record>,
    pub removed: Vec<Id>,
    pub accounts: Vec<Account>,
    /// By character.
    pub closed_accounts: Vec<Id>,
}

/// What a world starts from.
#[derive(Clone, Debug)]
pub struct Saved {
    pub clock: Clock,
    /// All that are on no shelf, in any order.
    pub records: Vec<Record>,
    pub accounts: Vec<Account>,
    /// The last known copy of each template in use, shelves included.
    pub templates: Templates,
}

impl Saved {
    /// A world that has never run.
    pub fn fresh(seed: u64) -> Self {
        let clock = Clock { now: Time(0), serial: Id::WORLD.0, seed, rolled: 0 };
        Self { clock, records: Vec::new(), accounts: Vec::new(), templates: Templates::default() }
    }
}

impl Changes {
    /// Whether nothing but the clock has moved.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
            && self.removed.is_empty()
            && self.accounts.is_empty()
            && self.closed_accounts.is_empty()
    }
}
