//! Rooms and areas in play. Only what play can change about them is saved.

use crate::template::{DoorState, Exit};
use crate::{Area, Direction, Id, Map, RoomTemplate};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, ops::Deref, sync::Arc};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Room {
    #[serde(skip)]
    pub(crate) template: Arc<RoomTemplate>,
    /// None for a room that has gone from the world's files, and is kept for what lay in it.
    #[serde(skip)]
    pub(crate) area: Option<Id>,
    /// By the direction that the template gives the door.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doors: Vec<(Direction, DoorState)>,
    /// Each direction that a shuffle dealt, and the template's direction for the exit that it got.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shuffle: Vec<(Direction, Direction)>,
}

impl Room {
    pub fn area(&self) -> Option<Id> {
        self.area
    }

    /// Changes to this last until the world's files are next read.
    pub fn template_mut(&mut self) -> &mut RoomTemplate {
        Arc::make_mut(&mut self.template)
    }

    fn as_built(&self, direction: Direction) -> Direction {
        self.shuffle.iter().find(|(dealt, _)| *dealt == direction).map_or(direction, |&(_, built)| built)
    }

    pub fn exit(&self, direction: Direction) -> Option<&Exit> {
        self.template.exits.get(&self.as_built(direction))
    }

    /// None where there is no door.
    pub fn door(&self, direction: Direction) -> Option<DoorState> {
        let (door, built) = (self.exit(direction)?.door.as_ref()?, self.as_built(direction));
        Some(self.doors.iter().find(|(side, _)| *side == built).map_or(door.state, |&(_, state)| state))
    }

    pub fn is_shut(&self, direction: Direction) -> bool {
        self.door(direction).is_some_and(|state| state != DoorState::Open)
    }

    pub fn set_door(&mut self, direction: Direction, state: DoorState) {
        let built = self.as_built(direction);
        self.doors.retain(|(side, _)| *side != built);
        self.doors.push((built, state));
    }

    /// Where the exit that the template has in `built` lies now.
    pub fn as_dealt(&self, built: Direction) -> Direction {
        self.shuffle.iter().find(|(_, other)| *other == built).map_or(built, |&(dealt, _)| dealt)
    }

    pub fn exits(&self) -> impl Iterator<Item = (Direction, &Exit)> {
        let exits: &Map<Direction, Exit> = &self.template.exits;
        exits.iter().map(|(&built, exit)| (self.as_dealt(built), exit))
    }
}

impl Deref for Room {
    type Target = RoomTemplate;

    fn deref(&self) -> &RoomTemplate {
        &self.template
    }
}

/// An area in play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Region {
    pub(crate) key: String,
    #[serde(skip)]
    pub(crate) template: Arc<Area>,
    /// Beats since its last reset. None until its first.
    pub age: Option<u32>,
    /// A player has been in it since it last reset empty. Its mobs move only while it is awake.
    pub awake: bool,
    #[serde(skip)]
    pub(crate) players: BTreeSet<Id>,
}

impl Region {
    pub fn template(&self) -> &Arc<Area> {
        &self.template
    }

    pub fn players(&self) -> &BTreeSet<Id> {
        &self.players
    }
}
