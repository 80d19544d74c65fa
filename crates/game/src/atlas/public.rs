//! The map that anyone may fetch, in Mudlet's MMP format. It holds only what a newcomer could walk to with no light,
//! without opening a door and without entering a maze. It is made from the areas as built, so play changes nothing in it.

use super::{Atlas, Position, xml};
use crate::naming;
use runehold_text::strip;
use runehold_world::template::{DoorState, Reset};
use runehold_world::{Direction, Id, Map, Name, RoomFlag, RoomTemplate, Vnum, World};
use rustc_hash::FxHashSet;

pub const FILE: &str = "map.xml";
/// The nearest are kept. This many fit well within one message to the gateway.
const MOST_ROOMS: usize = 20_000;
const WITHHELD: [RoomFlag; 6] = [
    RoomFlag::DARK,
    RoomFlag::PRIVATE,
    RoomFlag::SOLITARY,
    RoomFlag::IMP_ONLY,
    RoomFlag::GODS_ONLY,
    RoomFlag::HEROES_ONLY,
];

type Doors = FxHashSet<(Vnum, Direction)>;

pub fn draw(world: &World, atlas: &Atlas) -> String {
    let shutting = |reset: &Reset| match *reset {
        Reset::Door { room, direction, state } if state != DoorState::Open => Some((room, direction)),
        _ => None,
    };
    let shut: Doors = world.content().areas().iter().flat_map(|area| &area.resets).filter_map(shutting).collect();
    let (rooms, sectors) = (reachable(world, atlas, &shut), &world.ruleset().sector);
    let areas: Map<usize, Option<Id>> =
        rooms.iter().map(|(&vnum, (_, position))| (position.area, world.area_of(Id::of_room(vnum)))).collect();

    let mut file = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map>\n<areas>\n");
    for (number, area) in areas {
        let name = xml(&strip(area.map_or("", |area| naming::name(world, area))));
        file += &format!("<area id=\"{number}\" name=\"{name}\"/>\n");
    }
    file += "</areas>\n<rooms>\n";
    for (vnum, (room, Position { area, point: [x, y, z] })) in &rooms {
        let (title, sector) = (xml(&strip(&room.name)), sectors.get_index_of(&room.sector).map_or(0, |at| at + 1));
        file += &format!("<room id=\"{vnum}\" area=\"{area}\" title=\"{title}\" environment=\"{sector}\">");
        file += &format!("<coord x=\"{x}\" y=\"{y}\" z=\"{z}\"/>");
        for (direction, to) in open_exits(room, &shut).filter(|(_, to)| rooms.contains_key(to)) {
            file += &format!("<exit direction=\"{}\" target=\"{to}\"/>", xml(direction.as_str()));
        }
        file += "</room>\n";
    }
    file += "</rooms>\n<environments>\n";
    for (at, sector) in sectors.keys().enumerate() {
        let (id, name, colour) = (at + 1, xml(sector.as_str()), at % 7 + 1);
        file += &format!("<environment id=\"{id}\" name=\"{name}\" color=\"{colour}\"/>\n");
    }
    file + "</environments>\n</map>\n"
}

fn reachable<'a>(world: &'a World, atlas: &Atlas, shut: &Doors) -> Map<Vnum, (&'a RoomTemplate, Position)> {
    let admit = |vnum: Vnum| {
        let room = world.content().rooms().get(&vnum)?.as_ref();
        let is_open =
            !WITHHELD.iter().any(|&flag| room.flags.has(flag)) && room.clan.is_none() && room.owner.is_empty();
        Some((vnum, (room, atlas.position(world, Id::of_room(vnum)).filter(|_| is_open)?)))
    };
    let places = &world.ruleset().places;
    let starts = [places.recall, places.start].map(|vnum| world.room(world.place_or_first(vnum)));
    let mut rooms: Map<_, _> = starts.into_iter().flatten().filter_map(|room| admit(room.vnum)).collect();
    let mut next = 0;
    while let Some((_, &(room, _))) = rooms.get_index(next).filter(|_| rooms.len() < MOST_ROOMS) {
        rooms.extend(open_exits(room, shut).filter_map(|(_, to)| admit(to)));
        next += 1;
    }
    rooms
}

fn open_exits(room: &RoomTemplate, shut: &Doors) -> impl Iterator<Item = (Direction, Vnum)> {
    room.exits.iter().filter_map(|(&direction, exit)| {
        let is_shut = |state| state != DoorState::Open || shut.contains(&(room.vnum, direction));
        Some((direction, exit.to.filter(|_| !exit.door.as_ref().is_some_and(|door| is_shut(door.state)))?))
    })
}
