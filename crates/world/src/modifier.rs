//! The one way to change a character or an item for a while. Effects and equipment hold modifiers; nothing is
//! ever adjusted in place, so taking the source away is all that undoing needs.

use crate::{Affect, Harm, ItemFlag, Skill, Stat, WeaponFlag};
use serde::{Deserialize, Serialize};

/// Written as `{ stat = ["dex", -2] }` or `{ flag = "flying" }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Modifier {
    Stat(Stat, i32),
    Skill(Skill, i32),
    Flag(Affect),
    Immune(Harm),
    Resistant(Harm),
    Vulnerable(Harm),
    /// From an effect on an item, for the item itself.
    ItemFlag(ItemFlag),
    WeaponFlag(WeaponFlag),
}
