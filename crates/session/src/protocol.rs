//! The messages themselves. They travel in order, in batches.

use crate::{Control, ControlId, ControlReply, Display, Message};
use serde::{Deserialize, Serialize};
use std::net::IpAddr;

/// Raised whenever any message changes shape. Two processes with different versions refuse each other.
pub const VERSION: u32 = 1;

/// One connection. A gateway never gives the same id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SessionId(pub u64);

/// A connection that is older than the world process.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resumed {
    pub session: SessionId,
    pub address: IpAddr,
    /// The name last given by [`ToGateway::Playing`]. Without one, login starts again.
    pub character: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToWorld {
    /// The first message to each world process, with every open connection.
    Begin {
        sessions: Vec<Resumed>,
    },
    Connected {
        session: SessionId,
        address: IpAddr,
    },
    /// A line without its end or any control character.
    Line {
        session: SessionId,
        text: String,
    },
    /// The client has gone. Not sent for a session that the world closed.
    Disconnected {
        session: SessionId,
    },
    Control {
        id: ControlId,
        request: Control,
    },
    /// Save and exit. Players stay in the world for a restart, and are logged out otherwise.
    Stop {
        restarting: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGateway {
    /// The first message from each world process: it has loaded, and takes input.
    Ready,
    Message {
        to: Vec<SessionId>,
        message: Message,
    },
    Display {
        session: SessionId,
        display: Display,
    },
    /// Which character a session has the right to play, from now on.
    Playing {
        session: SessionId,
        character: Option<String>,
    },
    /// Hang up, once all that was sent before has been written.
    Close {
        session: SessionId,
    },
    ControlReply {
        id: ControlId,
        reply: ControlReply,
    },
}
