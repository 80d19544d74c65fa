//! Rooms, and the ways between them.

use super::{Detail, Extra, Vnum};
use crate::{Behaviour, Clan, Direction, DoorFlag, Flags, Map, RoomFlag, Sector};
use serde::{Deserialize, Serialize};

described! {
    RoomTemplate {
        vnum: Vnum,
        name: String,
        description: String,
        sector: Sector = Sector::INSIDE,
        flags: Flags<RoomFlag>,
        /// Percent of the usual rate of recovery.
        heal_rate: i32 = 100,
        mana_rate: i32 = 100,
        clan: Option<Clan>,
        /// The names of the only players who may enter.
        owner: String,
        behaviours: Vec<Behaviour>,
        exits: Map<Direction, Exit>,
        details: Vec<Detail>,
        extra: Extra,
    }

    Exit {
        /// Without one, or with one that no area has, the exit can only be looked at.
        to: Option<Vnum>,
        keywords: String,
        description: String,
        door: Option<Door>,
    }

    /// A door, or the lid of a container or portal.
    Door {
        /// How it starts.
        state: DoorState,
        key: Option<Vnum>,
        flags: Flags<DoorFlag>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DoorState {
    #[default]
    Open,
    Closed,
    Locked,
}
