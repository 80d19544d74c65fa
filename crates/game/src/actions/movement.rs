//! Going from one room to another: by an exit, through a portal, or by a jump such as `recall`.

use super::{SENSELESS, actor, doors, portals, require, text_detail};
use crate::entering::veiled;
use crate::{GONE, Game, Reply, Scene, find, sight, view, words};
use runehold_rules::{Action, Outcome, Rule, perform, placing, stats};
use runehold_world::*;

const NO_WAY: &str = "You cannot go that way.";
pub const HELD: &str = "Something holds you here.";

pub const MOVE: Rule<Game> = Rule { propose: set_out, answer: admit, apply: go, conclude: bring_followers };

pub fn walk(game: &mut Game, who: Id, direction: Direction) -> Reply {
    if !crate::mobs::may_leave(game, who, direction)? {
        return Ok(());
    }
    let world = &game.world;
    let room = world.location(who).and_then(|room| world.room(room)).ok_or(GONE)?;
    let to = sight::destination(world, who, room, direction).ok_or(NO_WAY)?;
    let action = Action::new(ActionClass::MOVE, who, to).with("direction", direction.as_str());
    game.attempt(&action.with("from", game.world.location(who))).map(drop)
}

/// Takes a character straight to a room. The templates are for those left behind, and those who are there.
pub fn jump(game: &mut Game, who: Id, to: Id, departure: &str, arrival: &str) -> Reply {
    let action = Action::new(ActionClass::MOVE, who, to).with("from", game.world.location(who));
    game.attempt(&action.with("departure", departure.to_owned()).with("arrival", arrival.to_owned())).map(drop)
}

/// Lets a room and its onlookers know that someone has come.
pub fn arrive(game: &mut Game, who: Id, by: Option<&Action>) {
    let Some(room) = game.world.location(who).filter(|_| game.mobs.hooks().concern(ActionClass::ARRIVE)) else {
        return;
    };
    let details = by.map(|action| action.details.clone()).unwrap_or_default();
    perform(game, &Action { details, forced: true, ..Action::new(ActionClass::ARRIVE, who, room) }).ok();
}

fn direction(action: &Action) -> Option<Direction> {
    Direction::find(action.detail("direction").as_text()?)
}

fn portal(action: &Action) -> Option<Id> {
    action.detail("portal").as_entity()
}

/// Whether a curse, or the place itself, keeps a character from leaving by magic.
pub fn is_held(world: &World, who: Id) -> bool {
    let room = world.location(who).and_then(|room| world.room(room));
    room.is_some_and(|room| room.flags.has(RoomFlag::NO_RECALL)) || stats::has(world, who, Affect::CURSE)
}

pub(super) fn is_too_savage(world: &World, who: Id, to: Id) -> bool {
    world.room(to).is_some_and(|room| room.flags.has(RoomFlag::LAW)) && stats::mob_is(world, who, MobFlag::AGGRESSIVE)
}

fn set_out(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let world = &game.world;
    let (who, from) = actor(world, action)?;
    let (here, there) = world.room(from).zip(world.room(action.target)).ok_or(SENSELESS)?;
    if *action.detail("direction") == Value::Nil {
        return portal(action).map_or(Ok(()), |portal| portals::check(world, who, portal, action.target));
    }
    let leads_there = |&direction: &Direction| sight::destination(world, who, here, direction) == Some(action.target);
    let direction = direction(action).filter(leads_there).ok_or(NO_WAY)?;
    let has = |affect| stats::has(world, who, affect);
    if let Some(exit) = here.exit(direction).filter(|_| here.is_shut(direction) && !stats::is_staff(world, who)) {
        let is_solid = exit.door.as_ref().is_some_and(|door| door.flags.has(DoorFlag::NOPASS));
        if is_solid || !has(Affect::PASS_DOOR) {
            return Err(format!("The {} is closed.", doors::name(exit)).into());
        }
    }
    let master = world.character(who).and_then(|character| character.master);
    let is_bound = master.is_some_and(|master| world.location(master) == Some(from)) && has(Affect::CHARM);
    require(!is_bound, "You cannot bear to leave your master's side.")?;
    if world.player(who).is_none() {
        return Ok(());
    }

    let sectors = [here, there].map(|room| world.ruleset().sector.get(&room.sector).cloned().unwrap_or_default());
    let is_borne = || has(Affect::FLYING) || stats::is_staff(world, who);
    let has_boat =
        || find::items_in(world, who).filter_map(|id| world.item(id)).any(|item| item.r#type == ItemType::BOAT);
    require(!sectors.iter().any(|sector| sector.needs_flight) || is_borne(), "You would have to fly.")?;
    require(!sectors.iter().any(|sector| sector.needs_boat) || is_borne() || has_boat(), "You would need a boat.")?;
    if game.settings.walk_cost > 0 {
        let mut effort = (i64::from(sectors[0].effort) + i64::from(sectors[1].effort)) / 2;
        effort /= if has(Affect::FLYING) || has(Affect::HASTE) { 2 } else { 1 };
        effort *= if has(Affect::SLOW) { 2 } else { 1 };
        outcome.propose(Axis::EFFORT, effort as f64 * f64::from(game.settings.walk_cost) / 100.0);
    }
    Ok(())
}

fn admit(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let world = &game.world;
    let (who, _) = actor(world, action)?;
    if direction(action).is_none() {
        return Ok(());
    }
    require(!is_private(world, who, action.target), "That room is private just now.")?;
    if let Some(player) = world.player(who) {
        let is_guild =
            |class: &ruleset::ClassRule| class.guilds.iter().any(|&guild| Id::of_room(guild) == action.target);
        let classes = &world.ruleset().class;
        let is_own = player.class.and_then(|class| classes.get(&class)).is_some_and(is_guild);
        require(is_own || !classes.values().any(is_guild), "Only members of that guild may enter.")?;
    }
    let effort = outcome.whole(Axis::EFFORT);
    require(
        effort == 0 || world.vitals(who).is_some_and(|vitals| i64::from(vitals.moves) >= effort),
        "You are too exhausted.",
    )
}

/// Whether a room has no place for one more.
pub fn is_private(world: &World, who: Id, id: Id) -> bool {
    let Some(room) = world.room(id) else { return false };
    if !room.owner.is_empty() {
        return !world
            .player(who)
            .is_some_and(|player| words::bare(&room.owner).any(|owner| words::same(owner, &player.name)));
    }
    let holds = |count: usize| find::characters_in(world, id).nth(count - 1).is_some();
    (room.flags.has(RoomFlag::PRIVATE) && holds(2)) || (room.flags.has(RoomFlag::SOLITARY) && holds(1))
}

fn go(game: &mut Game, action: &Action, outcome: &Outcome) {
    let Some(who) = action.origin else { return };
    let (direction, effort) = (direction(action), outcome.whole(Axis::EFFORT) as i32);
    let delay = direction.filter(|_| game.world.player(who).is_some()).map_or(Span(0), |_| game.settings.walk_delay);
    let ready_at = game.world.now() + delay;
    if let Some(vitals) = game.world.vitals_mut(who) {
        (vitals.moves, vitals.ready_at) = (vitals.moves.saturating_sub(effort), vitals.ready_at.max(ready_at));
    }
    let [own, departure, arrival] = match (direction, portal(action)) {
        (Some(_), _) if stats::has(&game.world, who, Affect::SNEAK) => ["", "", ""],
        (Some(_), _) => ["", "$n leaves $T.", "$n has arrived."],
        (None, Some(portal)) => portals::pass(&mut game.world, portal),
        (None, None) => ["", text_detail(action, "departure"), text_detail(action, "arrival")],
    };
    let scene = Scene::of(who).word(direction.map_or("", Direction::as_str));
    let scene = portal(action).map_or(scene, |portal| scene.item(portal));
    scene.tell(game, own, veiled(&game.world, who, departure));
    if placing::relocate(game, who, action.target).is_ok() {
        view::show_room(game, who, true);
        scene.tell_others(game, veiled(&game.world, who, arrival));
    }
}

fn bring_followers(game: &mut Game, action: &Action, _: &Outcome) {
    let Some(leader) = action.origin.filter(|&who| game.world.location(who) == Some(action.target)) else { return };
    let from = action.detail("from").as_entity().filter(|&from| from != action.target);
    if let Some(portal) = portal(action) {
        portals::settle(game, portal, action.target);
    }
    for follower in game.world.followers(leader).collect::<Vec<_>>() {
        let is_behind = |id| from.is_some() && game.world.location(id) == from;
        match (direction(action), portal(action)) {
            _ if !is_behind(follower) => {}
            (Some(direction), _) => follow(game, follower, action, |game| walk(game, follower, direction)),
            (None, Some(portal)) if is_behind(portal) => {
                follow(game, follower, action, |game| portals::enter(game, follower, portal))
            }
            (None, _) => {}
        }
    }
    arrive(game, leader, Some(action));
}

fn follow(game: &mut Game, follower: Id, lead: &Action, go: impl FnOnce(&mut Game) -> Reply) {
    let position = |game: &Game| game.world.vitals(follower).map(|vitals| vitals.position);
    if position(game) < Some(Position::Fighting) && stats::has(&game.world, follower, Affect::CHARM) {
        game.compel(follower, "stand");
    }
    let Some(leader) = lead.origin.filter(|_| position(game) == Some(Position::Standing)) else { return };
    let scene = Scene::of(follower).target(leader);
    if is_too_savage(&game.world, follower, lead.target) {
        return scene.tell_target(game, "$n is too savage to be let in here, and stays behind.");
    }
    scene.tell_actor(game, "You follow $N.");
    if let Err(refusal) = go(game) {
        game.refuse(follower, &refusal);
    }
}

/// Anywhere that is open to all and offers no shelter. A world with next to no such rooms may give none.
pub fn random_room(world: &World, who: Id) -> Option<Id> {
    const TRIES: usize = 1000;
    let rooms = world.content().rooms();
    let is_fit = |room: &&std::sync::Arc<RoomTemplate>| {
        ![RoomFlag::PRIVATE, RoomFlag::SOLITARY, RoomFlag::SAFE].into_iter().any(|flag| room.flags.has(flag))
            && room.owner.is_empty()
            && (world.mob(who).is_some() || !room.flags.has(RoomFlag::LAW))
            && sight::knows_room(world, who, Id::of_room(room.vnum))
    };
    let draw = |_| rooms.get_index(world.luck().between(1, rooms.len() as u64) as usize - 1).map(|(_, room)| room);
    (0..TRIES).filter_map(draw).find(is_fit).map(|room| Id::of_room(room.vnum))
}
