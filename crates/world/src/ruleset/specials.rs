//! What mobs do unprompted, and what they offer for money. Messages have `$n` for the mob and `$N` for its victim.

use crate::template::{Vnum, schema};
use crate::{Map, Skill};
use serde::{Deserialize, Serialize};

schema! {
    /// A mob does the first of these parts that it can.
    SpecialRule {
        casts: Option<Casts>,
        polices: Option<Polices>,
        feuds: Option<Feuds>,
        patrols: Option<Patrols>,
        habit: Option<Habit>,
        tours: Vec<Tour>,
    }

    /// Spells that take no mana and never fail.
    Casts {
        at: Mark,
        /// Each of those whom it could cast at is picked one time in this many.
        odds: u32 = 1,
        /// It passes over anyone above this level.
        up_to_level: Option<i32>,
        /// It casts only this percent of the time for each of its levels.
        chance_per_level: Option<i32>,
        spells: Vec<Choice>,
        /// What onlookers read, and the victim if that differs. `$T` is the spell.
        message: String,
        victim_message: String,
    }

    Choice {
        /// Without one, the mob lets its turn pass.
        spell: Option<Skill>,
        /// The least level that the mob needs.
        level: i32,
        weight: u32 = 1,
        /// In place of the usual odds.
        odds: Option<u32>,
    }

    /// Attacks killers and thieves.
    Polices {
        /// What it yells. `$N` is the criminal's name, and `$T` is "killer" or "thief".
        cry: String,
        /// It also attacks whoever in a fight has the lowest alignment below this.
        attacks_below: Option<i32>,
        message: String,
    }

    /// Attacks mobs of another group.
    Feuds {
        group: i32,
        /// It keeps the peace in front of this mob.
        fears: Option<Vnum>,
        messages: Vec<String>,
    }

    /// Attacks the stronger side of any fight.
    Patrols {
        /// If it wears this item, the whole area hears it blown.
        whistle: Option<Vnum>,
        messages: Vec<String>,
    }

    /// Commands that it gives, one each beat, from an hour of the day.
    Tour {
        hour: u64,
        steps: Vec<String>,
    }

    Services {
        /// The percent that a changer keeps.
        change_fee: i32,
        /// In silver, times the square of the pet's level.
        pet_price: i64,
        /// What healers sell. A typed word picks the first that it begins.
        remedy: Map<String, Remedy>,
    }

    Remedy {
        /// Without one, it restores mana.
        spell: Option<Skill>,
        /// In silver.
        price: i64,
        /// Other words for it.
        also: Vec<String>,
    }
}

/// Whom a special's spells are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// Those who are fighting the mob.
    #[default]
    Attackers,
    Opponent,
    /// Players whom it sees, in or out of a fight.
    Players,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    EatsCorpses,
    Tidies,
    PicksPockets,
    Mugs,
}
