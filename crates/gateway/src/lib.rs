//! Runehold's gateway: sockets, telnet, rendering and supervision of the world process.
//!
//! A line goes from a `connection` through `telnet` to the `uplink`. The `relay` carries it to the world, and brings
//! output back through the `hub` to each connection's `screen`. The `supervisor` sees that there is a world.

mod config;
mod connection;
pub mod control;
mod error;
mod hub;
mod link;
mod listener;
mod process;
mod relay;
mod screen;
mod server;
mod supervisor;
mod telnet;
#[cfg(test)]
mod tests;
mod throttle;
mod uplink;

pub use config::{Config, Limits};
pub use error::Error;
pub use server::run;
