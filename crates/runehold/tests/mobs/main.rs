//! What mobs do of their own accord, played on small worlds.

mod checks;
mod commands;
mod flags;
mod language;
mod real_worlds;
mod services;
mod specials;
mod triggers;
mod yard;
