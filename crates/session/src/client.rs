//! What the gateway has learnt about a client.

use serde::{Deserialize, Serialize};

/// A new session has the default, until [`crate::ToWorld::Client`] says otherwise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Abilities {
    /// Takes [`crate::Body::Data`]. Each time this becomes true, the client knows nothing and needs the whole state.
    pub data: bool,
    /// The client says that a screen reader is in use. The gateway renders for one if this or
    /// [`crate::Display::screen_reader`] is set.
    pub screen_reader: bool,
    /// In screen columns.
    pub width: Option<u16>,
    pub colours: Colours,
    /// As the client gives it, cut short and with no control characters. Empty if it has not said.
    pub name: String,
    pub transport: Transport,
    pub encrypted: bool,
    /// With a name from [`crate::ToGateway::Publish`] added, where this client can fetch that file. Given only with
    /// `data`, and only if the client can reach the web port.
    pub files_url: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Colours {
    None,
    #[default]
    Sixteen,
    Indexed,
    Rgb,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Transport {
    #[default]
    Telnet,
    /// Someone else's client, over a WebSocket.
    WebSocket,
    /// The web client, or another that speaks its subprotocol.
    Web,
}
