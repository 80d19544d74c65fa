//! The real program, as an owner runs it: two processes, a data folder, and telnet over loopback.

mod clients;
mod command_line;
#[allow(dead_code, reason = "other test programs use the rest")]
mod harness;
mod lifetime;
mod rom;
mod scripts;
