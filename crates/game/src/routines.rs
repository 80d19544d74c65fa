//! What the game does by itself, each thing when its own timer falls due.

use crate::actions::{movement, trade};
use crate::{Game, calendar, entering, living, resets};
use runehold_rules::stats;
use runehold_world::*;

pub fn run(game: &mut Game, id: Id, routine: Routine) {
    match routine {
        Routine::AGE => resets::age(game, id),
        Routine::AILMENT => crate::magic::suffer(game, id),
        Routine::ROUND => crate::combat::take_turn(game, id),
        Routine::BLEED => crate::combat::bleed(game, id),
        Routine::WANDER => wander(game, id),
        Routine::THINK => crate::mobs::think(game, id),
        Routine::POUNCE => crate::mobs::pounce(game, id),
        Routine::RECOVER => living::recovery::tick(game, id),
        Routine::DECAY => living::decay::crumble(game, id),
        Routine::LITTER => living::decay::clear_litter(game, id),
        Routine::MUSIC => living::music::beat(game, id),
        Routine::READY if id == Id::WORLD => game.attend_doorway(),
        Routine::READY => {
            if let Some(session) = game.session_of(id) {
                game.hear_held(session);
            }
        }
        Routine::GIVE_UP => entering::leave(game, id),
        Routine::HOUR => calendar::strike_hour(game),
        Routine::CLEAR_STOCK => trade::clear_stock(game, id),
        _ => {}
    }
}

/// A mob tries each direction once in this long, on average.
const MEAN_WANDER: Span = Span::seconds(1024);

fn may_wander(world: &World, id: Id) -> bool {
    let is_awake = || world.area_of(id).and_then(|area| world.area(area)).is_some_and(|area| area.awake);
    !stats::mob_is(world, id, MobFlag::SENTINEL) && (is_awake() || stats::mob_is(world, id, MobFlag::UPDATE_ALWAYS))
}

pub fn start_wandering(world: &mut World, id: Id) {
    if may_wander(world, id) {
        world.ensure(id, Routine::WANDER, |world| {
            let mean = MEAN_WANDER.0 as f64 / world.ruleset().direction.len().max(1) as f64;
            Span(1000 + (-(1.0 - world.luck().fraction()).ln() * mean) as u64)
        });
    }
}

fn wander(game: &mut Game, id: Id) {
    start_wandering(&mut game.world, id);
    if let Some(direction) = whim(&game.world, id) {
        movement::walk(game, id, direction).ok();
    }
}

/// A direction at random, if the mob would go that way.
fn whim(world: &World, id: Id) -> Option<Direction> {
    let is_free = world.vitals(id)?.position == Position::Standing && !stats::has(world, id, Affect::CHARM);
    (is_free && may_wander(world, id)).then_some(())?;
    let directions: Vec<Direction> = world.ruleset().direction.keys().copied().collect();
    let (direction, here) = (*world.luck().pick(&directions)?, world.room(world.location(id)?)?);
    let there = world.room(world.find_room(here.exit(direction)?.to?)?)?;
    let is = |flag| stats::mob_is(world, id, flag);
    let shuns = here.is_shut(direction)
        || there.flags.has(RoomFlag::NO_MOB)
        || (is(MobFlag::STAY_AREA) && there.area() != here.area())
        || is(if there.flags.has(RoomFlag::INDOORS) { MobFlag::OUTDOORS } else { MobFlag::INDOORS });
    (!shuns).then_some(direction)
}
