//! Daily life: needs, training, weather and songs.

use crate::template::{Vnum, schema};
use crate::{Map, Need, Span, Stat};

schema! {
    Life {
        needs: Map<Need, NeedRule>,
        /// Where idle players wait. Without it they stay where they are.
        void: Option<Vnum>,
        /// Containers for gifts to other players.
        pits: Vec<Vnum>,
        /// The least and the most time that a gift waits in one.
        pit_keeps: [Span; 2],
        /// Whether a player who is in no clan is always caught stealing.
        thieves_need_clan: bool,
    }

    /// A need runs from `most` down to 0.
    NeedRule {
        most: i32 = 48,
        /// What it loses each tick, in a character of up to medium size and in a larger one.
        falls: [i32; 2],
        /// What a player reads as it reaches 0, and on each tick after that.
        spent: String,
        nags: String,
    }

    Training {
        /// What a session can raise besides attributes, by the word that asks for it.
        extras: Map<String, (Stat, i32)>,
        /// How many practices convert to one session, and how many sessions take away a creation point.
        practices_per_session: i32 = 10,
        sessions_per_point: i32 = 2,
        /// The least and the most creation points that customising may spend.
        points: [i32; 2] = [40, 300],
        /// What a newcomer may be given to fight with: one for each class of weapon.
        weapons: Vec<Vnum>,
    }

    WeatherRules {
        /// Counted from 1.
        wet_months: Vec<u64>,
        /// Clear, cloudy, raining and stormy.
        skies: [String; 4],
        /// The news of a step between two of those, one way and the other.
        worsening: [String; 3],
        clearing: [String; 3],
        fair_wind: String,
        foul_wind: String,
    }

    /// For jukeboxes.
    Song {
        artist: String,
        lines: Vec<String>,
    }
}
