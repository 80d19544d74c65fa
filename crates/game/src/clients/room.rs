//! `Room.Info`. A room's number would tell look-alikes apart, so none is given in a maze or in the dark.

use crate::atlas::{self, Atlas, Point, Position};
use crate::scene::is_awake;
use crate::sight::Sight;
use crate::{find, naming, view};
use runehold_text::strip;
use runehold_world::{Id, Map, Name, RoomFlag, World};
use serde::Serialize;

const UNKNOWN: i64 = -1;

#[derive(Default, PartialEq, Serialize)]
pub struct Info {
    num: i64,
    name: String,
    area: String,
    environment: &'static str,
    coords: String,
    exits: Map<String, i64>,
    details: Vec<&'static str>,
    ways: Vec<Way>,
}

#[derive(PartialEq, Serialize)]
struct Way {
    name: &'static str,
    letter: String,
    step: Point,
}

impl Info {
    pub fn of(world: &World, atlas: &Atlas, sight: Sight, id: Id) -> Self {
        let mut info = Self { num: UNKNOWN, name: "Darkness".into(), details: vec!["dark"], ..Self::default() };
        let is_looking = !sight.is_blind && is_awake(world, sight.viewer);
        let Some(room) = world.room(id).filter(|_| is_looking) else { return info };
        if !sight.in_dark {
            let keeps_shop = |id| world.mob(id).is_some_and(|mob| mob.sheet.shop.is_some()) && sight.sees(id);
            let position = atlas.position(world, id);
            let details = [
                ("indoors", room.flags.has(RoomFlag::INDOORS)),
                ("safe", room.flags.has(RoomFlag::SAFE)),
                ("shop", find::characters_in(world, id).any(keeps_shop)),
                ("maze", position.is_none()),
            ];
            info.details = details.into_iter().filter_map(|(detail, is_true)| is_true.then_some(detail)).collect();
            info.name = strip(naming::name(world, id));
            info.area = room.area().map(|area| strip(naming::name(world, area))).unwrap_or_default();
            info.environment = room.sector.as_str();
            if let Some(Position { area, point: [x, y, z] }) = position {
                (info.num, info.coords) = (room.vnum.0.into(), format!("{area},{x},{y},{z}"));
            }
        }
        for (direction, to) in view::open_exits(world, sight.viewer) {
            let (name, ruleset) = (direction.as_str(), world.ruleset());
            let letter = Some(ruleset.direction[&direction].letter.to_lowercase());
            let letter =
                letter.filter(|it| !it.is_empty() && !info.exits.contains_key(it)).unwrap_or_else(|| name.into());
            let is_known = info.num != UNKNOWN && atlas.position(world, to).is_some();
            info.exits.insert(letter.clone(), if is_known { to.0 as i64 } else { UNKNOWN });
            info.ways.push(Way { name, letter, step: atlas::step(ruleset, direction) });
        }
        info
    }
}
