//! Going from one room to another: by an exit, or by a jump such as `recall`.

use super::{SENSELESS, actor, doors, require, text_detail};
use crate::entering::veiled;
use crate::{GONE, Game, Reply, Scene, find, sight, view, words};
use runehold_rules::{Action, Outcome, Rule, perform, placing, stats};
use runehold_world::*;

const NO_WAY: &str = "You cannot go that way.";

pub const MOVE: Rule<Game> = Rule { propose: set_out, answer: admit, apply: go, conclude: bring_followers };

pub fn walk(game: &mut Game, who: Id, direction: Direction) -> Reply {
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
    let Some(room) = game.world.location(who).filter(|_| game.scripts.concern(ActionClass::ARRIVE)) else { return };
    let details = by.map(|action| action.details.clone()).unwrap_or_default();
    perform(game, &Action { details, forced: true, ..Action::new(ActionClass::ARRIVE, who, room) }).ok();
}

fn direction(action: &Action) -> Option<Direction> {
    Direction::find(action.detail("direction").as_text()?)
}

fn set_out(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let world = &game.world;
    let (who, from) = actor(world, action)?;
    let (here, there) = world.room(from).zip(world.room(action.target)).ok_or(SENSELESS)?;
    if *action.detail("direction") == Value::Nil {
        return Ok(());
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
    let is_held = master.is_some_and(|master| world.location(master) == Some(from)) && has(Affect::CHARM);
    require(!is_held, "You cannot bear to leave your master's side.")?;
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
    let (departure, arrival) = match direction {
        Some(_) if stats::has(&game.world, who, Affect::SNEAK) => ("", ""),
        Some(_) => ("$n leaves $T.", "$n has arrived."),
        None => (text_detail(action, "departure"), text_detail(action, "arrival")),
    };
    let scene = Scene::of(who).word(direction.map_or("", Direction::as_str));
    scene.tell_others(game, veiled(&game.world, who, departure));
    if placing::relocate(game, who, action.target).is_ok() {
        view::show_room(game, who, true);
        scene.tell_others(game, veiled(&game.world, who, arrival));
    }
}

fn bring_followers(game: &mut Game, action: &Action, _: &Outcome) {
    let Some(leader) = action.origin.filter(|&who| game.world.location(who) == Some(action.target)) else { return };
    let from = action.detail("from").as_entity().filter(|&from| from != action.target);
    if let Some((from, direction)) = from.zip(direction(action)) {
        let follows = |id: &Id| game.world.character(*id).is_some_and(|character| character.master == Some(leader));
        for follower in game.world.contents(from).iter().copied().filter(follows).collect::<Vec<_>>() {
            if game.world.location(follower) == Some(from) {
                follow(game, follower, leader, direction, action.target);
            }
        }
    }
    arrive(game, leader, Some(action));
}

fn follow(game: &mut Game, follower: Id, leader: Id, direction: Direction, to: Id) {
    let is_standing =
        |game: &Game| game.world.vitals(follower).is_some_and(|vitals| vitals.position == Position::Standing);
    if !is_standing(game) && stats::has(&game.world, follower, Affect::CHARM) {
        game.compel(follower, "stand");
    }
    let scene = Scene::of(follower).target(leader);
    let is_lawful = game.world.room(to).is_some_and(|room| room.flags.has(RoomFlag::LAW));
    if is_lawful && stats::mob_is(&game.world, follower, MobFlag::AGGRESSIVE) {
        scene.tell_target(game, "$n is too savage to be let in here, and stays behind.");
    } else if is_standing(game) {
        scene.tell_actor(game, "You follow $N.");
        if let Err(refusal) = walk(game, follower, direction) {
            game.refuse(follower, &refusal);
        }
    }
}
