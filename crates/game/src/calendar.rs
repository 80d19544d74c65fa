//! The date in the game, worked out from its clock.

use crate::Game;
use crate::scene::is_awake;
use runehold_session::Kind;
use runehold_text::Text;
use runehold_world::{Id, RoomFlag, Routine, Span, World};

/// Each part is counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    pub hour: u64,
    pub day: u64,
    pub month: u64,
    pub year: u64,
    pub is_night: bool,
}

impl Date {
    pub fn of(world: &World) -> Self {
        let calendar = &world.ruleset().calendar;
        let divide = |total: u64, size: u64| (total / size.max(1), total % size.max(1));
        let (days, hour) = divide(world.now().0 / Span::TICK.0 + calendar.first_hour, calendar.hours);
        let (months, day) = divide(days, calendar.days);
        let (year, month) = divide(months, calendar.months.len() as u64);
        Self { hour, day, month, year, is_night: !(calendar.dawn..calendar.dusk).contains(&hour) }
    }
}

pub(crate) fn start(game: &mut Game) {
    game.world.ensure(Id::WORLD, Routine::HOUR, |world| Span(Span::TICK.0 - world.now().0 % Span::TICK.0));
}

pub(crate) fn strike_hour(game: &mut Game) {
    crate::society::wiznet(game, runehold_world::PlayerFlag::WIZNET_TICKS, "An hour has passed.");
    start(game);
    let (announcements, hour) = (&game.world.ruleset().calendar.announcements, Date::of(&game.world).hour);
    if let Some((_, announcement)) = announcements.iter().find(|(at, _)| *at == hour).cloned() {
        tell_outdoors(game, &announcement);
    }
    crate::living::weather::pass_hour(game);
}

pub(crate) fn is_outdoors(world: &World, who: Id) -> bool {
    world.location(who).and_then(|room| world.room(room)).is_some_and(|room| !room.flags.has(RoomFlag::INDOORS))
}

/// Tells the players who are awake under the sky.
pub(crate) fn tell_outdoors(game: &mut Game, markup: &str) {
    let world = &game.world;
    let outdoors: Vec<Id> =
        world.players().iter().copied().filter(|&id| is_outdoors(world, id) && is_awake(world, id)).collect();
    game.send_all(&outdoors, Kind::Event, Text::markup(markup));
}
