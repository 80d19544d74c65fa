//! The rules that owners change. Each table is keyed by name and keeps its order; a world overrides single
//! entries, and its scripts add to the same tables.

mod combat;
mod commands;
mod creatures;
mod formula;
mod kernel;
mod living;
mod skills;
mod specials;
pub mod spells;
mod things;

pub use combat::{CombatRules, Knack, Remains};
pub use commands::{BoardRule, ChannelRule, ColourRule, CommandRule, LoginStep, RankRule, Reach};
pub use creatures::{BonusRule, ClanRule, ClassRule, Playable, RaceRule, StatRule};
pub use formula::{Circumstance, Fact, Formula, Quality};
pub use kernel::{ActionRule, Attach, AxisRule, BehaviourRule, EffectRule, Stacking};
pub use living::{Life, NeedRule, Song, Training, WeatherRules};
pub use skills::{GroupRule, Growth, Learning, SkillRule, Tips};
pub use specials::{Casts, Choice, Feuds, Habit, Mark, Patrols, Polices, Remedy, Services, SpecialRule, Tour};
pub use things::{AttackRule, DirectionRule, LiquidRule, QualityRules, SectorRule, SlotRule, WeaponClassRule};

use crate::names::*;
use crate::template::{ItemTemplate, Vnum, schema};
use crate::{Flags, Map, Span};

schema! {
    Ruleset {
        levels: Levels,
        newcomer: Newcomer,
        places: Places,
        calendar: Calendar,
        weather: WeatherRules,
        life: Life,
        training: Training,
        song: Map<String, Song>,
        combat: CombatRules,
        knack: Map<Skill, Knack>,
        remains: Map<String, Remains>,
        resets: ResetRules,
        quality: QualityRules,
        names: Vocabulary,
        made: Made,
        stat: Map<Stat, StatRule>,
        bonus: Map<Bonus, BonusRule>,
        race: Map<Race, RaceRule>,
        class: Map<Class, ClassRule>,
        clan: Map<Clan, ClanRule>,
        /// From the least power to the most.
        rank: Map<Rank, RankRule>,
        direction: Map<Direction, DirectionRule>,
        sector: Map<Sector, SectorRule>,
        slot: Map<Slot, SlotRule>,
        attack: Map<Attack, AttackRule>,
        weapon_class: Map<WeaponClass, WeaponClassRule>,
        liquid: Map<Liquid, LiquidRule>,
        skill: Map<Skill, SkillRule>,
        group: Map<SkillGroup, GroupRule>,
        tips: Map<TipSet, Tips>,
        special: Map<Special, SpecialRule>,
        services: Services,
        axis: Map<Axis, AxisRule>,
        action: Map<ActionClass, ActionRule>,
        behaviour: Map<Behaviour, BehaviourRule>,
        effect: Map<EffectName, EffectRule>,
        /// A typed word picks the first of these that it begins.
        command: Map<String, CommandRule>,
        /// Questions for a new character, after the built-in ones.
        login_step: Map<String, LoginStep>,
        colour: Map<String, ColourRule>,
        channel: Map<String, ChannelRule>,
        board: Map<String, BoardRule>,
        /// The least rank that may listen for each topic of staff news.
        wiznet: Map<String, Rank>,
        /// By class: what the poser reads, and the room.
        poses: Map<String, Vec<[String; 2]>>,
    }

    Levels {
        /// The highest level that play can reach.
        top: i32 = 51,
        /// The highest level that counts as a newcomer's.
        newbie: i32 = 5,
    }

    /// What a new character starts with.
    Newcomer {
        title: String,
        prompt: String,
        page_lines: u16,
        flags: Flags<PlayerFlag>,
        practices: i32,
        trains: i32,
        silver: i64,
        /// Added to the prime stat of the class.
        prime_bonus: i32,
        /// The alignments on offer.
        alignments: Map<String, i32>,
        needs: Map<Need, i32>,
        groups: Vec<SkillGroup>,
        skills: Map<Skill, i32>,
        /// The value of the skill for the weapon of the class.
        weapon_skill: i32,
        /// Worn where it can be.
        kit: Vec<Vnum>,
        reserved_names: Vec<String>,
    }

    /// Rooms that the game needs. The world's first room stands in for one that is missing.
    Places {
        start: Vnum,
        recall: Vnum,
        /// Where the dead wake.
        revival: Vnum,
        /// Pet shops whose stock is not in the room with the next vnum: shop, then stock.
        pet_stock: Vec<[Vnum; 2]>,
    }

    /// An hour is one tick.
    Calendar {
        hours: u64 = 24,
        days: u64 = 35,
        weekdays: Vec<String>,
        months: Vec<String>,
        /// The hour at which a new world begins.
        first_hour: u64,
        /// It is dark outdoors from dusk until dawn.
        dawn: u64,
        dusk: u64,
        /// What those outdoors read as an hour begins.
        announcements: Vec<(u64, String)>,
    }

    /// Ages are counted in beats.
    ResetRules {
        beat: Span = Span::seconds(120),
        /// The age at which an area resets once its visitors have left, while they are in it, and in any case.
        vacated: u32,
        occupied: u32,
        always: u32,
        /// A reset leaves an age from 0 to this.
        jitter: u32,
    }

    /// The names that need no more than declaring. A world's lists add to these.
    Vocabulary {
        affects: Flags<Affect>,
        harms: Flags<Harm>,
        mob_flags: Flags<MobFlag>,
        tactics: Flags<Tactic>,
        forms: Flags<Form>,
        parts: Flags<Part>,
        player_flags: Flags<PlayerFlag>,
        room_flags: Flags<RoomFlag>,
        door_flags: Flags<DoorFlag>,
        item_types: Flags<ItemType>,
        item_flags: Flags<ItemFlag>,
        wear_flags: Flags<WearFlag>,
        weapon_flags: Flags<WeaponFlag>,
        portal_flags: Flags<PortalFlag>,
        furniture_flags: Flags<FurnitureFlag>,
        specials: Flags<Special>,
        triggers: Flags<Trigger>,
        needs: Flags<Need>,
    }

    /// Items that the game makes, whatever areas a world has. `$t` in their texts is the sum, or the dead one's name.
    Made {
        coins: ItemTemplate,
        mob_corpse: ItemTemplate,
        player_corpse: ItemTemplate,
    }
}

impl Ruleset {
    /// Whether `rank` has at least the power of `needed`. A rank that is not defined has none, and is never met.
    pub fn outranks(&self, rank: Rank, needed: Rank) -> bool {
        let index = |rank| self.rank.get_index_of(&rank);
        needed == Rank::PLAYER || index(needed).is_some_and(|needed| index(rank) >= Some(needed))
    }
}
