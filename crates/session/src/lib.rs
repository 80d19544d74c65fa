//! What the gateway and the world process say to each other. Neither knows anything else about the other.

mod client;
mod control;
mod layout;
mod link;
mod message;
mod protocol;
mod table;

pub use client::{Abilities, Colours, Transport};
pub use control::{Control, ControlId, ControlReply};
pub use link::{Decoder, Encoder, LinkError, MAX_MESSAGE};
pub use message::{Align, Body, Column, Display, Kind, Message, Table};
pub use protocol::{Figure, Resumed, SessionId, ToGateway, ToWorld, VERSION};
