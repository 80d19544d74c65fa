//! Runehold's Luau sandbox and script API.
//!
//! `loading` runs a world's scripts in a `sandbox`, and gathers their `definitions`. The game then calls them through the
//! `runtime`, under a `budget`, and they call back through the `api`, which reaches the game by a `loan`.

mod api;
mod budget;
mod definitions;
mod fault;
mod grants;
mod handle;
mod loading;
mod loan;
mod proxy;
mod runtime;
mod sandbox;
mod saved;
pub mod testing;
mod text;
mod vm;

pub use fault::Fault;

use runehold_game::Scripts;
use runehold_world::Ruleset;
use std::{rc::Rc, sync::Arc};

/// The API's types, as a `.d.luau` file for editors.
pub const TYPE_DEFINITIONS: &str = include_str!("../runehold.d.luau");

/// A ruleset with the scripts' definitions added, and their code.
pub type Loaded = (Arc<Ruleset>, Rc<dyn Scripts>);

/// Runs scripts in a new VM. Each source is a name within the world's folder, such as `scripts/gate.luau`, and a text.
pub fn load(ruleset: &Ruleset, sources: &[(String, String)]) -> Result<Loaded, Vec<Fault>> {
    let recipe = runtime::Recipe { ruleset: ruleset.clone(), sources: sources.to_vec() };
    let (ruleset, runtime) = loading::load(ruleset, sources, false)?;
    runtime.recipe.replace(Some(recipe));
    Ok((ruleset, Rc::new(runtime)))
}
