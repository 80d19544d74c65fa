//! Game time. It passes only while the server runs, so a deadline needs no adjusting after a restart.

use crate::Luck;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};

/// Milliseconds since the world began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub u64);

/// A length of time in milliseconds. Files and scripts give it in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Span(pub u64);

impl Span {
    /// An hour of the game's calendar, and the unit of ROM's durations.
    pub const TICK: Self = Self::seconds(60);
    const LONGEST_SECONDS: f64 = 1e10;

    pub const fn seconds(seconds: u64) -> Self {
        Self(seconds * 1000)
    }

    pub const fn times(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count))
    }

    pub fn as_seconds(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

impl TryFrom<f64> for Span {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        if (0.0..=Self::LONGEST_SECONDS).contains(&seconds) {
            Ok(Self((seconds * 1000.0).round() as u64))
        } else {
            Err(format!("a time is from 0 to {} seconds, not {seconds}", Self::LONGEST_SECONDS))
        }
    }
}

impl From<Span> for f64 {
    fn from(span: Span) -> f64 {
        span.as_seconds()
    }
}

impl Add<Span> for Time {
    type Output = Time;

    fn add(self, span: Span) -> Time {
        Time(self.0.saturating_add(span.0))
    }
}

impl Add for Span {
    type Output = Span;

    fn add(self, other: Span) -> Span {
        Span(self.0.saturating_add(other.0))
    }
}

/// How long after `earlier` this is, or nothing if it is not after.
impl Sub for Time {
    type Output = Span;

    fn sub(self, earlier: Time) -> Span {
        Span(self.0.saturating_sub(earlier.0))
    }
}

/// A wait of uncertain length: the rounded mean of `rolls` uniform rolls from `least` to `most`, inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interval {
    least: Span,
    most: Span,
    rolls: u32,
}

impl Interval {
    const MOST_ROLLS: u32 = 1000;

    pub fn new(least: Span, most: Span, rolls: u32) -> Result<Self, String> {
        if least > most {
            return Err(format!("an interval cannot run from {} down to {}", least.as_seconds(), most.as_seconds()));
        }
        if !(1..=Self::MOST_ROLLS).contains(&rolls) {
            return Err(format!("an interval takes from 1 to {} rolls, not {rolls}", Self::MOST_ROLLS));
        }
        Ok(Self { least, most, rolls })
    }

    /// Between whole seconds, only whole seconds come up.
    pub fn roll(self, luck: &Luck) -> Span {
        if self.least == self.most {
            return self.least;
        }
        let unit = if self.least.0.is_multiple_of(1000) && self.most.0.is_multiple_of(1000) { 1000 } else { 1 };
        let (least, most, rolls) = (self.least.0 / unit, self.most.0 / unit, u64::from(self.rolls));
        let total: u64 = (0..rolls).map(|_| luck.between(least, most)).sum();
        Span((total + rolls / 2) / rolls * unit)
    }
}

impl From<Span> for Interval {
    fn from(span: Span) -> Self {
        Self { least: span, most: span, rolls: 1 }
    }
}
