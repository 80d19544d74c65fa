//! A ROM affect changes one number and sets some bits. Here that is a list of modifiers.

use super::tables::{AFFECTS, APPLIES, HARMS, ITEM_FLAGS, WEAPON_FLAGS};
use runehold_world::Modifier;

/// Which set an affect's bits belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitSet {
    Affects,
    Item,
    Immune,
    Resistant,
    Vulnerable,
    Weapon,
}

impl BitSet {
    /// By its number in a player file.
    pub fn numbered(number: i64) -> Option<Self> {
        let all = [Self::Affects, Self::Item, Self::Immune, Self::Resistant, Self::Vulnerable, Self::Weapon];
        all.get(usize::try_from(number).ok()?).copied()
    }
}

/// Location 0 changes no number.
pub fn modifiers(location: i64, amount: i32, set: BitSet, bits: i64) -> Vec<Modifier> {
    let mut all = Vec::from_iter((location != 0).then(|| Modifier::Stat(APPLIES.name(location), amount)));
    match set {
        BitSet::Affects => all.extend(AFFECTS.flags(bits).iter().map(Modifier::Flag)),
        BitSet::Item => all.extend(ITEM_FLAGS.flags(bits).iter().map(Modifier::ItemFlag)),
        BitSet::Immune => all.extend(HARMS.flags(bits).iter().map(Modifier::Immune)),
        BitSet::Resistant => all.extend(HARMS.flags(bits).iter().map(Modifier::Resistant)),
        BitSet::Vulnerable => all.extend(HARMS.flags(bits).iter().map(Modifier::Vulnerable)),
        BitSet::Weapon => all.extend(WEAPON_FLAGS.flags(bits).iter().map(Modifier::WeaponFlag)),
    }
    all
}
