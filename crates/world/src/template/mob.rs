//! Creatures that the game plays.

use super::{Extra, Vnum};
use crate::{Attack, Behaviour, Dice, Flags, ItemType, Map, Position, Race, Sex, Size, Skill, Special, Stat};
use crate::{Trait, Traits, Trigger};
use serde::{Deserialize, Serialize};

described! {
    MobTemplate {
        vnum: Vnum,
        /// As it appears in a sentence: "the ferryman".
        name: String,
        keywords: String,
        /// Its line in a room, while it is in its usual position.
        presence: String,
        description: String,
        race: Race = Race::HUMAN,
        sex: Sex,
        /// Its race's, unless given.
        size: Option<Size>,
        material: String,
        level: i32,
        alignment: i32,
        /// Mobs with the same number help one another.
        group: i32,
        hit_dice: Dice = Dice { count: 1, sides: 1, bonus: 19 },
        mana_dice: Dice,
        /// The bonus is its damroll.
        damage_dice: Dice,
        attack: Attack = Attack::NONE,
        /// Base values, such as `hitroll` and `ac_pierce`. The ruleset gives the rest.
        stats: Map<Stat, i32>,
        skills: Map<Skill, i32>,
        /// In silver.
        wealth: i64,
        start_position: Position,
        usual_position: Position,
        /// What it has beyond its race's traits, and which of those it lacks.
        traits: Traits,
        lacks: Traits,
        special: Option<Special>,
        shop: Option<Shop>,
        behaviours: Vec<Behaviour>,
        progs: Vec<Prog>,
        extra: Extra,
    }

    Shop {
        buys: Flags<ItemType>,
        /// Percent of an item's value that a customer pays, and is paid.
        sells_at: i32 = 120,
        buys_at: i32 = 50,
        /// The first and the last hour of business.
        hours: [i32; 2] = [0, 23],
        repairs: bool,
    }
}

/// Ties a mobprog to a mob.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prog {
    pub trigger: Trigger,
    pub mobprog: Vnum,
    #[serde(default)]
    pub phrase: String,
}

impl MobTemplate {
    /// Its start position and its usual one. Some areas give `fighting`, which with no opponent is standing.
    pub fn positions(&self) -> [Position; 2] {
        let at_peace = |position| if position == Position::Fighting { Position::Standing } else { position };
        [self.start_position, self.usual_position].map(at_peace)
    }

    /// Whether it has a trait, given those of its race.
    pub fn has<F: Copy + PartialEq>(&self, race: &Traits, set: Trait<F>, flag: F) -> bool {
        set(&self.traits).has(flag) || (set(race).has(flag) && !set(&self.lacks).has(flag))
    }
}
