//! The owner's requests that only the world can answer. The gateway relays them from the control socket.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ControlId(pub u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    Reload,
    Grant {
        name: String,
        rank: String,
    },
    Eval {
        code: String,
    },
    /// Answered once all that has happened is on the disk.
    Save,
    /// As `Save`, once the world process has found that another could take its place.
    Rehearse,
    /// `hash` is Argon2's, in the PHC string format.
    Password {
        name: String,
        hash: String,
    },
}

/// What to print, or why the request failed.
pub type ControlReply = Result<String, String>;
