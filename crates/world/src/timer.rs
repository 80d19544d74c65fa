//! Timers are data on the entity that they concern, so they are saved with it and end with it.

use crate::{EventName, Id, Interval, Routine, Time, Value, is_default};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub due: Time,
    /// Unique in the world. Timers due together run in this order, which is that of their scheduling.
    pub serial: u64,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// Ends an effect, after the named handler.
    Expiry(Option<EventName>),
    /// For an effect's handler, or for those of an entity's behaviours.
    Named {
        name: EventName,
        #[serde(default, skip_serializing_if = "is_default")]
        every: Option<Interval>,
        #[serde(default, skip_serializing_if = "is_default")]
        arg: Option<Box<Value>>,
    },
    Routine(Routine),
}

/// A timer's place in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Due {
    pub at: Time,
    pub serial: u64,
    pub owner: Id,
}
