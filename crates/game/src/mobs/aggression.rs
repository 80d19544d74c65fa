//! An aggressive mob has a timer for just as long as it shares a room with a player. So whatever leaves a player open
//! to it (arriving, waking, a light, the end of a spell or of another fight) is noticed without being announced.

use super::{company, is_free_to_fight, level};
use crate::scene::is_awake;
use crate::sight::Sight;
use crate::{Game, combat};
use runehold_rules::{Action, perform, stats};
use runehold_world::*;

/// It leaves alone those who are more than this many levels above it.
const DARING: i64 = 5;
/// It hesitates for at least this long, and at even odds for as long again, so a quick player can run by.
const HESITATION: Span = Span(250);
/// How soon it looks again when there is nobody whom it would attack.
const PATIENCE: Span = Span::seconds(1);

/// For a player or a mob that has come to a room.
pub fn alert(world: &mut World, id: Id) {
    let is_aggressive = |&mob: &Id| stats::mob_is(world, mob, MobFlag::AGGRESSIVE);
    let alerted: Vec<Id> = match world.player(id).and(world.location(id)) {
        Some(room) => world.onlookers(room).filter(is_aggressive).collect(),
        None if is_aggressive(&id) && has_visitor(world, id) => vec![id],
        None => return,
    };
    for mob in alerted {
        world.ensure(mob, Routine::POUNCE, |world| {
            HESITATION.times(1 + (0..16).take_while(|_| world.luck().one_in(2)).count() as u64)
        });
    }
}

fn has_visitor(world: &World, mob: Id) -> bool {
    company(world, mob).any(|id| world.player(id).is_some())
}

pub fn pounce(game: &mut Game, mob: Id) {
    let world = &mut game.world;
    if !stats::mob_is(world, mob, MobFlag::AGGRESSIVE) || !has_visitor(world, mob) {
        return;
    }
    world.ensure(mob, Routine::POUNCE, |_| PATIENCE);
    if let Some(prey) = prey(world, mob) {
        perform(game, &Action::new(ActionClass::IDLE, mob, mob).with("prey", prey)).ok();
    }
}

fn prey(world: &World, mob: Id) -> Option<Id> {
    is_free_to_fight(world, mob).then_some(())?;
    let (sight, is_wimpy) = (Sight::of(world, mob), stats::mob_is(world, mob, MobFlag::WIMPY));
    let is_prey = |&id: &Id| {
        world.player(id).is_some()
            && !stats::is_staff(world, id)
            && level(world, id) <= level(world, mob) + DARING
            && !(is_wimpy && is_awake(world, id))
            && sight.sees(id)
            && combat::may_attack(world, mob, id).is_ok()
    };
    world.luck().pick(&company(world, mob).filter(is_prey).collect::<Vec<_>>()).copied()
}

pub fn attack(game: &mut Game, action: &Action) {
    if let Some(prey) = action.detail("prey").as_entity() {
        combat::attack(game, action.target, prey).ok();
    }
}
