//! Things. An item's type is only a name, which shops go by; what it can do comes from the parts that it has.

use super::{Detail, Door, Extra, Vnum};
use crate::{Attack, Behaviour, Dice, Flags, FurnitureFlag, ItemFlag, ItemType, Liquid, Modifier, PortalFlag};
use crate::{Size, Skill, WeaponClass, WeaponFlag, WearFlag};
use serde::{Deserialize, Serialize};

described! {
    ItemTemplate {
        vnum: Vnum,
        /// As it appears in a sentence: "a brass lamp".
        name: String,
        keywords: String,
        /// Its line in a room.
        presence: String,
        description: String,
        r#type: ItemType = ItemType::TRASH,
        material: String,
        level: i32,
        /// In tenths of a pound.
        weight: i32,
        /// Its base value, in silver.
        cost: i64,
        flags: Flags<ItemFlag>,
        wear: Flags<WearFlag>,
        /// Unless given, an item with the wear flag `wield` is wielded and any other is worn.
        usage: Option<Usage>,
        /// Unless given, what its slot asks for.
        hands: Option<u8>,
        size: Option<Size>,
        wearing: Manner,
        wielding: Manner,
        quality: u8 = 100,
        reset_quality: u8 = 100,
        /// Whether a reset restores its quality wherever it is.
        refresh_away: bool,
        /// Shown in place of the words for its quality.
        quality_text: Option<String>,
        /// For whoever wears or wields it.
        modifiers: Vec<Modifier>,
        /// The player whose corpse or property it is.
        owner: String,
        behaviours: Vec<Behaviour>,
        weapon: Option<Weapon>,
        armour: Option<Armour>,
        light: Option<Light>,
        container: Option<Container>,
        /// Whatever has one can be closed.
        lid: Option<Door>,
        drink: Option<Drink>,
        food: Option<Food>,
        magic: Option<Magic>,
        money: Option<Money>,
        portal: Option<Portal>,
        furniture: Option<Furniture>,
        details: Vec<Detail>,
        extra: Extra,
    }

    /// An item's own way of being worn, or of being wielded.
    Manner {
        /// Verbs for putting it on, and for taking it off.
        on: Vec<String>,
        off: Vec<String>,
        /// Such as "donned".
        adjective: String,
        forbid_on: Forbid,
        forbid_off: Forbid,
    }

    Weapon {
        class: WeaponClass = WeaponClass::EXOTIC,
        damage: Dice,
        attack: Attack = Attack::NONE,
        flags: Flags<WeaponFlag>,
    }

    /// What it takes off each armour class, times its slot's share.
    Armour {
        pierce: i32,
        bash: i32,
        slash: i32,
        exotic: i32,
    }

    Light {
        /// Without these it burns for ever.
        hours: Option<i32>,
    }

    Container {
        /// In pounds: in all, and for one item.
        capacity: i32,
        heaviest: Option<i32>,
        /// Percent of the contents' weight that the bearer feels.
        burden: i32 = 100,
        /// Things go on it, not in it.
        surface: bool,
    }

    Drink {
        capacity: i32,
        amount: i32,
        liquid: Liquid = Liquid::WATER,
        poisoned: bool,
    }

    Food {
        /// Hours for which it fills, and for which it feeds.
        fills: i32,
        feeds: i32,
        poisoned: bool,
    }

    /// The spells of a potion, pill, scroll, wand or staff.
    Magic {
        level: i32,
        spells: Vec<Skill>,
        charges: i32,
        most_charges: i32,
    }

    Money {
        gold: i64,
        silver: i64,
    }

    Portal {
        to: Option<Vnum>,
        /// Without these it lasts.
        charges: Option<i32>,
        flags: Flags<PortalFlag>,
    }

    Furniture {
        people: i32,
        /// In pounds.
        capacity: i32,
        flags: Flags<FurnitureFlag>,
        /// Percent of the usual rate of recovery.
        heal_rate: i32 = 100,
        mana_rate: i32 = 100,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Usage {
    Wear,
    Wield,
    /// May be worn and wielded at once.
    Both,
    /// One at a time.
    Either,
}

/// The two ways in which an item is primed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    #[default]
    Wear,
    Wield,
}

/// Written as `true`, or as the message for whoever tries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "true, false or a message")]
pub enum Forbid {
    Plainly(bool),
    Saying(String),
}

impl Default for Forbid {
    fn default() -> Self {
        Self::Plainly(false)
    }
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Wear, Self::Wield];
}

impl ItemTemplate {
    pub fn usage(&self) -> Usage {
        self.usage.unwrap_or(if self.wear.has(WearFlag::WIELD) { Usage::Wield } else { Usage::Wear })
    }

    pub fn manner(&self, way: Way) -> &Manner {
        match way {
            Way::Wear => &self.wearing,
            Way::Wield => &self.wielding,
        }
    }
}
