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
