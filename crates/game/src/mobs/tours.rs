//! A round that a mob makes at a set hour, such as the mayor's to the gates.

use super::{recall, remember};
use crate::{Date, Game, combat};
use runehold_world::ruleset::Tour;
use runehold_world::{Id, Span};

/// Keys in the mob's state: which tour it is on, the next step of that, and the tick in which it last set out.
const TOUR: &str = "tour";
const STEP: &str = "tour_step";
const BEGUN: &str = "tour_begun";

pub fn go_on(game: &mut Game, mob: Id, tours: &[Tour]) -> Option<()> {
    let world = &mut game.world;
    let (hour, tick) = (Date::of(world).hour, (world.now().0 / Span::TICK.0) as i32);
    let number = |key| recall(world, mob, key).as_number();
    let due = tours.iter().position(|tour| tour.hour == hour).filter(|_| number(BEGUN) != Some(tick.into()));
    let (tour, step) = match number(TOUR).zip(number(STEP)) {
        Some((tour, step)) => (tour as usize, step as usize),
        None => (due?, 0),
    };
    (!combat::is_fighting(world, mob)).then_some(())?;
    let steps = tours.get(tour).map_or(&[][..], |tour| &tour.steps);
    let goes_on = step.saturating_add(1) < steps.len();
    if step == 0 {
        remember(world, mob, BEGUN, tick);
    }
    remember(world, mob, TOUR, goes_on.then_some(tour as i32));
    remember(world, mob, STEP, goes_on.then(|| step as i32 + 1));
    game.compel(mob, steps.get(step)?);
    Some(())
}
