//! What places and items are made of.

use crate::template::{Way, schema};
use crate::{Direction, Harm, ItemType, Size, Skill, WearFlag};

schema! {
    DirectionRule {
        opposite: Option<Direction>,
        /// For prompts and maps.
        letter: String,
        /// The way that it points on a map: east, north and up.
        step: Option<[i32; 3]>,
    }

    SectorRule {
        /// Moves spent in crossing it.
        effort: i32 = 1,
        /// Night does not darken it.
        lit: bool,
        needs_flight: bool,
        /// Flight will do as well.
        needs_boat: bool,
    }

    SlotRule {
        /// What `equipment` shows.
        label: String,
        /// It takes items with this wear flag, or of this type.
        wear: Option<WearFlag>,
        item_type: Option<ItemType>,
        way: Way,
        hands: u8,
        /// From this size up, a two-handed weapon here takes no second hand.
        one_handed_from: Option<Size>,
        /// How many times an item's armour counts here.
        armour: i32,
        /// What the character does: "wear", and "on $z head", where `$z` is "your", "his" or "her".
        verb: String,
        place: String,
    }

    AttackRule {
        noun: String,
        harm: Option<Harm>,
    }

    WeaponClassRule {
        skill: Option<Skill>,
    }

    /// What one sip does.
    LiquidRule {
        colour: String,
        proof: i32,
        fills: i32,
        quenches: i32,
        feeds: i32,
        sip: i32,
    }

    QualityRules {
        /// Each word holds from its quality up to the next one's. Ascending; an empty word is not worth saying.
        words: Vec<(u8, String)>,
        /// The percent chance that a blow takes a point off the weapon, and off a piece of the victim's armour.
        wear_chance: i32,
        /// Whether armour, weapon damage and modifiers fall with quality, as value does.
        scales: bool,
        /// Percent of the value restored that a repair costs.
        repair_cost: i32 = 100,
    }
}
