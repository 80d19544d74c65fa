//! The messages themselves. They travel in order, in batches.

use crate::{Abilities, Control, ControlId, ControlReply, Display, Message};
use serde::{Deserialize, Serialize};
use std::net::IpAddr;

/// Raised whenever any message changes shape. Two processes with different versions refuse each other.
pub const VERSION: u32 = 3;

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
    /// A GMCP message other than `Core.*`, in order with the lines. `json` is valid JSON, or empty for no body.
    /// `package` is ASCII, in the client's own letter case. `Char.Login.Credentials` holds a password.
    Data {
        session: SessionId,
        package: String,
        json: String,
    },
    /// What a client can do has changed. It also follows `Connected` and `Begin`, unless that is the default.
    Client {
        session: SessionId,
        abilities: Abilities,
    },
    /// The player has typed something that the gateway dealt with itself, such as a turn of the page.
    Active {
        session: SessionId,
    },
    /// The client will send no more, but may still be reading. Once its lines have been answered, the world treats it
    /// as gone and sends [`ToGateway::Close`].
    InputEnded {
        session: SessionId,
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
    /// MSSP variables, such as `NAME` and `ROOMS`, in place of all earlier ones. The gateway supplies `PLAYERS`,
    /// `UPTIME` and what it knows of ports and protocols, unless they are given here.
    Facts {
        facts: Vec<(String, String)>,
    },
    /// A file for anyone to fetch from the web port, as `/files/NAME`. Its type follows from the name's ending.
    Publish {
        name: String,
        content: String,
    },
    /// The world's part of `/metrics`, in place of all earlier figures.
    Figures {
        figures: Vec<Figure>,
    },
    /// Asks the gateway to do as for `ctl restart` or `ctl stop`. It answers with [`ToWorld::Stop`].
    Shutdown {
        restart: bool,
    },
}

/// One Prometheus metric.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Such as `commands_total`. The gateway puts `runehold_` before it. One that ends in `_total` is a counter, and
    /// any other a gauge.
    pub name: String,
    pub help: String,
    pub value: f64,
}
