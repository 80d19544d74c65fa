//! The owner's requests that only the world can answer. The gateway relays them from the control socket.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ControlId(pub u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    Reload,
    Grant { name: String, rank: String },
    Eval { code: String },
}

/// What to print, or why the request failed.
pub type ControlReply = Result<String, String>;
