//! What a character can make out of the rooms around it: as far as open exits and light reach, and never into a maze.

use super::Position;
use crate::sight::{self, Sight};
use crate::{Game, view};
use runehold_world::{Direction, Id, Map};

pub struct Sighting {
    /// None for a room in a maze.
    pub position: Option<Position>,
    pub is_dark: bool,
    /// The shortest walk to it.
    pub route: Vec<Direction>,
    /// Empty unless it is lit and in no maze.
    pub exits: Vec<(Direction, Id)>,
}

/// The nearest first. `follows` says whether to go on from a room, in a direction, to one at a position.
pub fn survey(
    game: &Game,
    sight: Sight,
    here: Id,
    follows: impl Fn(&Sighting, Direction, Option<Position>) -> bool,
) -> Map<Id, Sighting> {
    let world = &game.world;
    let look = |room, position: Option<Position>, route| {
        let is_dark = !sight.is_keen && sight::is_dark(world, room);
        let exits = view::exits_from(world, sight.viewer, room).filter(|_| !is_dark && position.is_some());
        Sighting { position, is_dark, route, exits: exits.collect() }
    };
    let mut seen = Map::from_iter([(here, look(here, game.atlas.position(world, here), Vec::new()))]);
    let mut next = 0;
    while next < seen.len() {
        for (direction, to) in seen[next].exits.clone() {
            let position = game.atlas.position(world, to);
            if !seen.contains_key(&to) && follows(&seen[next], direction, position) {
                seen.insert(to, look(to, position, [&seen[next].route[..], &[direction]].concat()));
            }
        }
        next += 1;
    }
    seen
}
