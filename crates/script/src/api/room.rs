//! Rooms, their exits and their doors.

use super::Class;
use super::arguments::{Word, being, defined};
use crate::fault::fail;
use crate::handle::Handle;
use mlua::Result;
use runehold_game::{Opening, sight};
use runehold_world::{Direction, Id, Name, Room, World};

fn room(world: &World, id: Id) -> Result<&Room> {
    being(world.room(id), world, id, "a room")
}

fn side<'a>(world: &'a World, id: Id, direction: &str) -> Result<(&'a Room, Direction)> {
    Ok((room(world, id)?, defined(&world.ruleset().direction, direction)?))
}

pub fn declare(class: &mut Class<Handle>) {
    class.section("Rooms", "A direction is its whole name, such as `north`.");
    class.get("sector: string", "Its kind of ground.", |world, &Handle(id)| Ok(room(world, id)?.sector.as_str()));
    class.get("area: string?", "The name of the area that it is in. Any entity has this.", |world, &Handle(id)| {
        Ok(world.area_of(id).and_then(|area| world.area(area)).map(|area| area.template().name.clone()))
    });
    class.get("is_dark: boolean", "Those in it need a light.", |world, &Handle(id)| {
        room(world, id).map(|_| sight::is_dark(world, id))
    });
    class.query(
        "exits(): { string }",
        "The directions that have an exit, in the ruleset's order.",
        |world, &Handle(id), ()| {
            let room = room(world, id)?;
            Ok(world
                .ruleset()
                .direction
                .keys()
                .filter(|&&way| room.exit(way).is_some())
                .map(|way| way.as_str())
                .collect::<Vec<_>>())
        },
    );
    class.query(
        "exit(direction: string): Entity?",
        "The room that lies that way.",
        |world, &Handle(id), direction: String| {
            let (room, direction) = side(world, id, &direction)?;
            Ok(room.exit(direction).and_then(|exit| world.find_room(exit.to?)).map(Handle))
        },
    );
    class.query(
        "door(direction: string): DoorState?",
        "Nil where there is no door.",
        |world, &Handle(id), direction: String| {
            side(world, id, &direction).map(|(room, direction)| room.door(direction).map(Word))
        },
    );
    class.change(
        "set_door(direction: string, state: DoorState)",
        "Sets both sides of a door. Nobody is asked or told.",
        |game, &Handle(id), (direction, Word(state)): (String, _)| {
            let (room, direction) = side(game.world(), id, &direction)?;
            if room.door(direction).is_none() {
                return fail(format_args!("there is no door to the {direction}"));
            }
            Opening::Exit(id, direction).set(game.world_mut(), state);
            Ok(())
        },
    );
}
