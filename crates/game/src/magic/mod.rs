//! Spells. The ruleset says what each does, as steps over a few shapes; this module carries them out.

mod ailments;
pub mod alteration;
pub mod casting;
mod conjuring;
mod dispelling;
mod divination;
mod elements;
mod facts;
mod harming;
pub mod implements;
mod lasting;
pub mod saves;
mod travel;
mod working;

pub use ailments::{poison, suffer};
pub use casting::{mana_cost, release, spell_named};
pub use elements::elemental;
pub use implements::swallow;
pub use lasting::{Affliction, afflict, ended, endow, potency};
pub use saves::saves;

use crate::Scripts;
use runehold_world::ruleset::spells::Shape;
use runehold_world::{Ruleset, Skill};

/// What spells name that neither the ruleset nor a script defines.
pub fn faults(ruleset: &Ruleset, scripts: &dyn Scripts) -> Vec<String> {
    let fault = |(spell, shape): (Skill, &Shape)| {
        let (kind, name) = match shape {
            Shape::Handler(name) if !scripts.has_handler(name) => ("handler", name.clone()),
            Shape::Effect(it) => ("effect", it.name.filter(|name| !ruleset.effect.contains_key(name))?.to_string()),
            _ => return None,
        };
        Some(format!("skill.{spell}: nothing defines the {kind} `{name}`"))
    };
    ruleset.spell_steps().filter_map(fault).collect()
}
