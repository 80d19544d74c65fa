//! Runehold's gateway: telnet, TLS, WebSocket, rendering and supervision of the world process.
//!
//! A client comes by a `listener` through the `entrance`, and becomes a `connection` that speaks one `wire`: `telnet`
//! or `websocket`. Its lines go to the `uplink`. The `relay` carries them to the world, and brings output back through
//! the `hub` to each connection's `screen`. The `supervisor` sees that there is a world.

mod bulletin;
mod config;
mod connection;
pub mod control;
mod crowd;
mod entrance;
mod error;
mod gmcp;
mod http;
mod hub;
mod introduction;
mod line;
mod link;
mod listener;
mod process;
mod proxy;
mod relay;
mod screen;
mod server;
mod supervisor;
mod telnet;
#[cfg(test)]
mod tests;
mod throttle;
mod tls;
mod uplink;
mod websocket;
mod wire;

pub use config::{Config, Limits, Listener, ProxySettings, Service, TelnetSettings, TlsSettings, WebSettings};
pub use error::Error;
pub use server::run;
