//! Mobs and players.

use crate::template::{Extra, schema};
use crate::{Clan, Class, Flags, Id, Instance, Map, MobTemplate, Need, PlayerFlag, Position, Race, Rank, Sex, Size};
use crate::{Skill, SkillGroup, Span, Stat, Time, TipSet, Traits, is_default};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub nature: Nature,
    pub sex: Sex,
    /// In place of the template's or the race's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<Size>,
    /// Base values. One that is not here comes from the template or the ruleset.
    pub stats: Map<Stat, i32>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub skills: Map<Skill, SkillRecord>,
    /// Whom it follows. Once it is in the world, change this only through `World::set_master`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub master: Option<Id>,
    /// Whose group it is in, if not its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leader: Option<Id>,
    #[serde(skip)]
    pub vitals: Vitals,
    /// An index of its contents.
    #[serde(skip)]
    pub(crate) primed: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Nature {
    Mob(Mob),
    Player(Box<Player>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mob {
    pub sheet: Instance<MobTemplate>,
    /// The room that a reset put it in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub home: Option<Id>,
}

schema! {
    /// What changes from moment to moment, and is saved apart from the rest.
    Vitals {
        hp: i32,
        mana: i32,
        moves: i32,
        position: Position,
        gold: i64,
        silver: i64,
        /// The end of its wait state.
        ready_at: Time,
        /// Its skills suffer until then.
        dazed_until: Time,
        /// Whom it is fighting.
        opponent: Option<Id>,
        /// What it stands, sits or lies on.
        furniture: Option<Id>,
    }

    /// A cap or tip set that is not given is the skill's own.
    SkillRecord {
        value: i32,
        points: i32,
        cap: Option<i32>,
        tips: Option<TipSet>,
    }

    Player {
        name: String,
        /// Follows the name directly, so it usually starts with a space.
        title: String,
        description: String,
        race: Race = Race::HUMAN,
        class: Option<Class>,
        clan: Option<Clan>,
        level: i32,
        alignment: i32,
        experience: i64,
        /// What was spent at creation, which sets the experience that a level takes.
        points: i32,
        practices: i32,
        trains: i32,
        wimpy: i32,
        groups: Flags<SkillGroup>,
        /// Beyond those of the race.
        traits: Traits,
        /// A need that is not here is never felt.
        needs: Map<Need, i32>,
        /// Leaves and comes back with the player.
        pet: Option<Id>,
        /// The room that they were taken from for being idle.
        idled_in: Option<Id>,
        flags: Flags<PlayerFlag>,
        prompt: String,
        page_lines: u16,
        aliases: Map<String, String>,
        /// In place of the ruleset's, by the same names.
        colours: Map<String, String>,
        /// Tells that came while they were away, in markup.
        kept_tells: Vec<String>,
        /// The board that they have turned to, and on each board when the last note that they read was posted.
        board: String,
        notes_read: Map<String, i64>,
        /// Their rank when they were last in the game, so that a demotion meanwhile is noticed.
        last_rank: Rank = Rank::PLAYER,
        /// For staff: the least rank that can see them, and that can see them from another room.
        invisible_below: Option<Rank>,
        incognito_below: Option<Rank>,
        /// For staff: what others read as they come and go.
        arrival: String,
        departure: String,
        /// Time played before this visit, and when this one began.
        played: Span,
        entered: Time,
        /// When they last left, in Unix seconds.
        last_seen: Option<i64>,
        extra: Extra,
    }
}

impl Character {
    pub fn new(nature: Nature, sex: Sex) -> Self {
        let (size, stats, skills, master, leader, vitals, primed) = Default::default();
        Self { nature, sex, size, stats, skills, master, leader, vitals, primed }
    }

    pub fn mob(&self) -> Option<&Mob> {
        if let Nature::Mob(mob) = &self.nature { Some(mob) } else { None }
    }

    pub fn player(&self) -> Option<&Player> {
        if let Nature::Player(player) = &self.nature { Some(player) } else { None }
    }

    /// The items that it wears or wields, oldest item first.
    pub fn primed(&self) -> &[Id] {
        &self.primed
    }

    pub fn race(&self) -> Race {
        self.either(|mob| mob.race, |player| player.race)
    }

    pub fn level(&self) -> i32 {
        self.either(|mob| mob.level, |player| player.level)
    }

    pub fn alignment(&self) -> i32 {
        self.either(|mob| mob.alignment, |player| player.alignment)
    }

    pub fn name(&self) -> &str {
        self.either(|mob| &mob.name, |player| &player.name)
    }

    pub fn keywords(&self) -> &str {
        self.either(|mob| &mob.keywords, |player| &player.name)
    }

    pub fn description(&self) -> &str {
        self.either(|mob| &mob.description, |player| &player.description)
    }

    fn either<'a, T>(&'a self, of_mob: fn(&'a MobTemplate) -> T, of_player: fn(&'a Player) -> T) -> T {
        match &self.nature {
            Nature::Mob(mob) => of_mob(&mob.sheet),
            Nature::Player(player) => of_player(player),
        }
    }
}
