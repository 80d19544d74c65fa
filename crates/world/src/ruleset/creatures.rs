//! What characters are made of.

use crate::template::{Vnum, schema};
use crate::{Behaviour, Class, Map, MobFlag, Size, Skill, SkillGroup, Stat, Tactic, Traits};

schema! {
    StatRule {
        /// What players read.
        label: String,
        /// The base for a character who has none.
        default: i32,
        min: Option<i32>,
        max: Option<i32>,
        /// Like strength: races start with it and limit it, and a mob's rises with its level.
        attribute: bool,
        /// Another stat, whose modifiers count for this one too.
        includes: Option<Stat>,
        /// What a mob's flags and tactics add to an attribute.
        mob_flags: Map<MobFlag, i32>,
        mob_tactics: Map<Tactic, i32>,
        /// Hundredths added to a mob's attribute for each step of size above medium.
        mob_size: i32,
    }

    /// What each value of a stat gives, from 0 up. The last entry serves for all above it.
    BonusRule {
        stat: Stat = Stat::STR,
        values: Vec<i32>,
    }

    RaceRule {
        size: Size,
        hands: u8 = 2,
        traits: Traits,
        behaviours: Vec<Behaviour>,
        playable: Option<Playable>,
    }

    Playable {
        /// What the race costs at creation.
        points: i32,
        /// Percent of the usual experience that each class needs.
        experience: Map<Class, i32>,
        stats: Map<Stat, i32>,
        /// How far training can take each attribute, and how much further modifiers can.
        most_stats: Map<Stat, i32>,
        headroom: i32 = 4,
        /// How much further training can take the prime stat of the class.
        prime_training: i32 = 2,
        skills: Vec<Skill>,
    }

    ClassRule {
        /// What `who` shows.
        badge: String,
        prime_stat: Stat = Stat::STR,
        /// A newcomer's weapon.
        weapon: Option<Vnum>,
        /// Rooms that other classes may not enter.
        guilds: Vec<Vnum>,
        /// The groups that a newcomer always has, and has unless choosing otherwise.
        basic_groups: Vec<SkillGroup>,
        default_groups: Vec<SkillGroup>,
        /// How far practice can take a skill.
        adept: i32 = 75,
        /// The roll needed to hit armour class 0, at level 0 and at level 32.
        thac0: [i32; 2],
        /// The least and the most hit points that a level brings.
        hp_gain: [i32; 2],
        full_mana: bool,
        /// Each title with the level that brings it, in rising order.
        titles: Vec<(i32, String)>,
    }

    ClanRule {
        /// What `who` shows.
        badge: String,
        /// Where its dead wake.
        hall: Option<Vnum>,
        /// Its members have nothing to do with one another.
        independent: bool,
    }
}
