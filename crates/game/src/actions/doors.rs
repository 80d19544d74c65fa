//! Opening, closing, locking, unlocking and picking: doors, and the lids of items.

use super::{SENSELESS, actor, require};
use crate::scene::is_awake;
use crate::{Game, Reply, Scene, combat, find, words};
use runehold_rules::{Action, Outcome, Rule, stats};
use runehold_world::template::{Door, DoorState, Exit};
use runehold_world::{ActionClass, Axis, Direction, DoorFlag, Id, Name, Skill, Span, World};

pub const RULE: Rule<Game> = Rule { propose: check, apply, ..Rule::NOTHING };

pub const PICK: Rule<Game> = Rule { propose: check_pick, apply: pick, ..Rule::NOTHING };

const PICKING_WAIT: Span = Span::seconds(3);
/// A mob more than this many levels above a thief keeps them from a lock.
const GUARD_LEVELS: i32 = 5;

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

    /// Tells of something done to it. Each template is followed by its name.
    fn tell(self, game: &mut Game, who: Id, own: &str, others: &str) {
        let (Self::Exit(id, _) | Self::Item(id)) = self;
        let door = self.door_name(&game.world);
        let what = if door.is_some() { "the $T" } else { "$p" };
        let scene = Scene::of(who).item(id).word(door.as_deref().unwrap_or(""));
        scene.tell(game, &format!("{own} {what}."), &format!("{others} {what}."));
    }

    fn door_name(self, world: &World) -> Option<String> {
        let Self::Exit(room, direction) = self else { return None };
        Some(name(world.room(room)?.exit(direction)?).to_owned())
    }
}

fn key(world: &World, who: Id, door: &Door) -> Option<Id> {
    find::items_in(world, who).find(|&id| world.item(id).is_some_and(|item| Some(item.vnum) == door.key))
}

/// The door that an action is about, if it is within reach.
fn reached<'a>(world: &'a World, action: &Action) -> Reply<(Id, &'a Door, DoorState)> {
    let (who, room) = actor(world, action)?;
    require(world.room_of(action.target) == Some(room), SENSELESS)?;
    let (door, state) = Opening::of(action).door(world).ok_or("That does not open and close.")?;
    Ok((who, door, state))
}

fn check_pick(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let world = &game.world;
    let ((who, door, state), (_, room)) = (reached(world, action)?, actor(world, action)?);
    require(state == DoorState::Locked, "It is not locked.")?;
    let level = |id| world.character(id).map_or(0, |character| character.level());
    let is_guard = |&id: &Id| {
        world.mob(id).is_some() && is_awake(world, id) && level(id) > level(who).saturating_add(GUARD_LEVELS)
    };
    if let Some(guard) = find::characters_in(world, room).find(is_guard) {
        return Err(Scene::of(who).target(guard).refusal(world, "$N is keeping too close an eye on the lock."));
    }
    let is_proof = door.flags.has(DoorFlag::PICKPROOF) || door.flags.has(DoorFlag::NOLOCK);
    let chance = match world.player(who) {
        Some(_) if stats::is_staff(world, who) => 100,
        _ if is_proof => 0,
        Some(_) => combat::proficiency(world, who, Skill::PICK_LOCK),
        None => 100,
    };
    outcome.propose(Axis::CHANCE, chance.into());
    Ok(())
}

fn pick(game: &mut Game, action: &Action, outcome: &Outcome) {
    let (Some(who), opening) = (action.origin, Opening::of(action)) else { return };
    let chance = outcome.whole(Axis::CHANCE);
    let succeeded = i64::from(game.world.luck().percent()) <= chance;
    combat::wait(game, who, PICKING_WAIT);
    if succeeded {
        opening.set(&mut game.world, DoorState::Closed);
        opening.tell(game, who, "You pick the lock of", "$n picks the lock of");
    } else {
        game.reply(who, "The lock defeats you.");
    }
    if chance > 0 {
        combat::improve(game, who, Skill::PICK_LOCK, succeeded, 2);
    }
}

fn check(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let world = &game.world;
    let (who, door, state) = reached(world, action)?;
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
    opening.tell(game, who, &format!("You {}", action.class), &format!("$n {}s", action.class));
    if let Some(far @ Opening::Exit(room, _)) = opening.far_side(&game.world) {
        let door = far.door_name(&game.world).unwrap_or_default();
        Scene::of(room).word(&door).tell_others(game, from_beyond);
    }
}
