//! The steps that restock an area. They run in order, and a missing limit means none.

use super::{DoorState, Vnum};
use crate::{Direction, Slot};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Reset {
    /// Makes a mob, unless the world holds `limit` of them or the room `room_limit`.
    Mob {
        mob: Vnum,
        room: Vnum,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<u32>,
        #[serde(default = "one")]
        room_limit: u32,
    },
    /// Gives an item to the mob that the last `mob` step made, if it made one, and with a slot equips it.
    Give {
        item: Vnum,
        #[serde(skip_serializing_if = "Option::is_none")]
        slot: Option<Slot>,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<u32>,
    },
    /// Leaves an item in a room that has none.
    Item { item: Vnum, room: Vnum },
    /// Tops a container up to `count` of an item, and shuts it as it began.
    Put {
        item: Vnum,
        container: Vnum,
        #[serde(default = "one")]
        count: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<u32>,
    },
    /// Sets one side of a door.
    Door { room: Vnum, direction: Direction, state: DoorState },
    /// Deals a room's exits out again among the ruleset's first `directions`.
    Shuffle { room: Vnum, directions: u32 },
}

fn one() -> u32 {
    1
}
