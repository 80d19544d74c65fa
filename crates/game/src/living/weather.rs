//! The weather, which is the same all over the world. Air pressure drifts each hour, and the sky follows it.

use crate::{Date, Game, calendar};
use runehold_world::{Id, Value, World};

/// From the fairest to the foulest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sky {
    Clear,
    Cloudy,
    Raining,
    Stormy,
}

/// It is kept in the world's own state, and so is saved.
const KEYS: [&str; 3] = ["weather.sky", "weather.pressure", "weather.trend"];
const SKIES: [Sky; 4] = [Sky::Clear, Sky::Cloudy, Sky::Raining, Sky::Stormy];

#[derive(Clone, Copy)]
struct Weather {
    sky: Sky,
    /// From 960 to 1040.
    pressure: i32,
    /// What the pressure gains in an hour.
    trend: i32,
}

impl Weather {
    fn of(world: &World) -> Self {
        let state = world.get(Id::WORLD).and_then(|entity| entity.state());
        let [sky, pressure, trend] = KEYS.map(|key| state?.get(&key.into()).as_number());
        Self {
            sky: SKIES[(sky.unwrap_or(0.0) as usize).min(SKIES.len() - 1)],
            pressure: pressure.unwrap_or(1020.0) as i32,
            trend: trend.unwrap_or(0.0) as i32,
        }
    }

    fn keep(self, world: &mut World) {
        if let Some(state) = world.state_mut(Id::WORLD) {
            for (key, number) in KEYS.into_iter().zip([self.sky as i32, self.pressure, self.trend]) {
                state.set(key, Value::from(number));
            }
        }
    }

    fn an_hour_on(self, world: &World) -> Self {
        let luck = world.luck();
        let is_wet = world.ruleset().weather.wet_months.contains(&(Date::of(world).month + 1));
        let pull = if self.pressure > if is_wet { 985 } else { 1015 } { -2 } else { 2 };
        let gust = || luck.between(1, 6) + luck.between(1, 6);
        let trend = self.trend.saturating_add(pull * luck.between(1, 4) + gust() - gust()).clamp(-12, 12);
        let pressure = self.pressure.saturating_add(trend).clamp(960, 1040);
        // Past the first mark the sky is sure to turn, and past the second it does so one hour in four.
        let below = |sure, likely| pressure < sure || (pressure < likely && luck.one_in(4));
        let above = |sure, likely| pressure > sure || (pressure > likely && luck.one_in(4));
        let sky = match self.sky {
            Sky::Clear if below(990, 1010) => Sky::Cloudy,
            Sky::Cloudy if below(970, 990) => Sky::Raining,
            Sky::Cloudy if above(i32::MAX, 1030) => Sky::Clear,
            Sky::Raining if below(0, 970) => Sky::Stormy,
            Sky::Raining if above(1030, 1010) => Sky::Cloudy,
            Sky::Stormy if above(1010, 990) => Sky::Raining,
            sky => sky,
        };
        Self { sky, pressure, trend }
    }
}

pub fn sky(world: &World) -> Sky {
    Weather::of(world).sky
}

/// Pushes the coming hours toward fair weather, or with less than nothing toward foul.
pub fn nudge(world: &mut World, amount: i32) {
    let weather = Weather::of(world);
    Weather { trend: weather.trend.saturating_add(amount), ..weather }.keep(world);
}

/// What someone outdoors sees and feels, in markup.
pub fn describe(world: &World) -> String {
    let (weather, words) = (Weather::of(world), &world.ruleset().weather);
    let wind = if weather.trend >= 0 { &words.fair_wind } else { &words.foul_wind };
    format!("{} {wind}", words.skies[weather.sky as usize])
}

pub fn pass_hour(game: &mut Game) {
    let before = Weather::of(&game.world);
    let after = before.an_hour_on(&game.world);
    after.keep(&mut game.world);
    let words = &game.world.ruleset().weather;
    let news = match (before.sky as usize, after.sky as usize) {
        (was, now) if now > was => words.worsening[was].clone(),
        (was, now) if now < was => words.clearing[now].clone(),
        _ => return,
    };
    calendar::tell_outdoors(game, &news);
}
