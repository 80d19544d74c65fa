//! Opening, closing, locking and unlocking: doors, and the lids of items.

use super::{SENSELESS, actor, require};
use crate::{Game, Reply, Scene, find, words};
use runehold_rules::{Action, Outcome, Rule};
use runehold_world::template::{Door, DoorState, Exit};
use runehold_world::{ActionClass, Direction, DoorFlag, Id, Name, World};

pub const RULE: Rule<Game> = Rule { propose: check, apply, ..Rule::NOTHING };

/// What has a door or a lid.
#[derive(Clone, Copy)]
pub enum Opening {
    Exit(Id, Direction),
    Item(Id),
}

/// What to call an exit's door.
pub fn name(exit: &Exit) -> &str {
    words::bare(&exit.keywords).next().unwrap_or("door")
}

impl Opening {
    /// With the key that `who` holds for it, if the action needs one.
    pub fn action(self, world: &World, class: ActionClass, who: Id) -> Action {
        let action = match self {
            Self::Exit(room, direction) => Action::new(class, who, room).with("direction", direction.as_str()),
            Self::Item(item) => Action::new(class, who, item),
        };
        let needs_key = matches!(class, ActionClass::LOCK | ActionClass::UNLOCK);
        action.with("key", self.door(world).filter(|_| needs_key).and_then(|(door, _)| key(world, who, door)))
    }

    fn of(action: &Action) -> Self {
        let direction = action.detail("direction").as_text().and_then(Direction::find);
        direction.map_or(Self::Item(action.target), |direction| Self::Exit(action.target, direction))
    }

    pub fn door(self, world: &World) -> Option<(&Door, DoorState)> {
        match self {
            Self::Exit(room, direction) => {
                let room = world.room(room)?;
                room.exit(direction)?.door.as_ref().zip(room.door(direction))
            }
            Self::Item(item) => world.item(item)?.lid.as_ref().map(|lid| (lid, lid.state)),
        }
    }

    /// The same door, from the room beyond it.
    fn far_side(self, world: &World) -> Option<Self> {
        let Self::Exit(near, direction) = self else { return None };
        let far = world.find_room(world.room(near)?.exit(direction)?.to?)?;
        let back = world.ruleset().direction.get(&direction)?.opposite?;
        let exit = world.room(far)?.exit(back).filter(|exit| exit.door.is_some())?;
        (exit.to.map(Id::of_room) == Some(near)).then_some(Self::Exit(far, back))
    }

    /// Sets both sides.
    pub fn set(self, world: &mut World, state: DoorState) {
        for side in [Some(self), self.far_side(world)].into_iter().flatten() {
            match side {
                Self::Exit(room, direction) => world.room_mut(room).map(|room| room.set_door(direction, state)),
                Self::Item(item) => {
                    world.sheet_mut(item).and_then(|sheet| sheet.lid.as_mut()).map(|lid| lid.state = state)
                }
            };
        }
    }

    fn door_name(self, world: &World) -> Option<String> {
        let Self::Exit(room, direction) = self else { return None };
        Some(name(world.room(room)?.exit(direction)?).to_owned())
    }
}

fn key(world: &World, who: Id, door: &Door) -> Option<Id> {
    find::items_in(world, who).find(|&id| world.item(id).is_some_and(|item| Some(item.vnum) == door.key))
}

fn check(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let world = &game.world;
    let (who, room) = actor(world, action)?;
    require(world.room_of(action.target) == Some(room), SENSELESS)?;
    let (door, state) = Opening::of(action).door(world).ok_or("That does not open and close.")?;
    Err(match (action.class, state) {
        (ActionClass::OPEN, DoorState::Open) => "It is open already.",
        (ActionClass::OPEN, DoorState::Locked) => "It is locked.",
        (ActionClass::CLOSE, DoorState::Closed | DoorState::Locked) => "It is closed already.",
        (ActionClass::CLOSE, _) if door.flags.has(DoorFlag::NOCLOSE) => "It will not close.",
        (ActionClass::OPEN | ActionClass::CLOSE, _) => return Ok(()),
        (_, DoorState::Open) => "It is standing open.",
        (ActionClass::LOCK, DoorState::Locked) => "It is locked already.",
        (ActionClass::UNLOCK, DoorState::Closed) => "It is not locked.",
        _ if door.key.is_none() || door.flags.has(DoorFlag::NOLOCK) => "It has no keyhole.",
        _ if key(world, who, door).is_none() => "You do not have the key.",
        _ => return Ok(()),
    }
    .into())
}

fn apply(game: &mut Game, action: &Action, _: &Outcome) {
    let (Some(who), opening) = (action.origin, Opening::of(action)) else { return };
    let (state, from_beyond) = match action.class {
        ActionClass::OPEN => (DoorState::Open, "The $T opens."),
        ActionClass::CLOSE => (DoorState::Closed, "The $T closes."),
        ActionClass::LOCK => (DoorState::Locked, ""),
        _ => (DoorState::Closed, ""),
    };
    opening.set(&mut game.world, state);
    let (verb, door) = (action.class, opening.door_name(&game.world));
    let what = if door.is_some() { "the $T" } else { "$p" };
    let scene = Scene::of(who).item(action.target).word(door.as_deref().unwrap_or(""));
    scene.tell(game, &format!("You {verb} {what}."), &format!("$n {verb}s {what}."));
    if let Some(far @ Opening::Exit(room, _)) = opening.far_side(&game.world) {
        let door = far.door_name(&game.world).unwrap_or_default();
        Scene::of(room).word(&door).tell_others(game, from_beyond);
    }
}
