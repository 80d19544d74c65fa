//! The game's one source of chance: seeded, portable and saved, so that the same inputs give the same game.

use rand::{RngExt, SeedableRng, distr::uniform::SampleUniform};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

/// Rolls through a shared reference, because a poll may roll dice though it may change nothing else.
#[derive(Debug)]
pub struct Luck {
    seed: u64,
    stream: RefCell<ChaCha8Rng>,
}

impl Luck {
    pub(crate) fn resume(seed: u64, position: u64) -> Self {
        let mut stream = ChaCha8Rng::seed_from_u64(seed);
        stream.set_word_pos(position.into());
        Self { seed, stream: RefCell::new(stream) }
    }

    pub(crate) fn seed_and_position(&self) -> (u64, u64) {
        (self.seed, self.stream.borrow().get_word_pos() as u64)
    }

    /// From `least` to `most`, inclusive; `least` if there is nothing between.
    pub fn between<N: SampleUniform + PartialOrd>(&self, least: N, most: N) -> N {
        if least < most { self.stream.borrow_mut().random_range(least..=most) } else { least }
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&self) -> f64 {
        self.stream.borrow_mut().random()
    }

    /// From 1 to 100.
    pub fn percent(&self) -> i32 {
        self.between(1, 100)
    }

    pub fn one_in(&self, odds: u32) -> bool {
        self.between(1, odds) == 1
    }

    pub fn pick<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.between(1, choices.len() as u64) as usize - 1)
    }
}

/// Written as `[count, sides, bonus]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i32; 3]", into = "[i32; 3]")]
pub struct Dice {
    pub count: i32,
    pub sides: i32,
    pub bonus: i32,
}

impl Dice {
    /// Dice beyond this many give their average, so that no area can stall the game.
    const MOST_ROLLED: i32 = 1000;

    pub fn roll(self, luck: &Luck) -> i32 {
        let count = if self.sides > 0 { self.count.max(0) } else { 0 };
        let rolled: i64 = (0..count.min(Self::MOST_ROLLED)).map(|_| i64::from(luck.between(1, self.sides))).sum();
        let averaged = i64::from((count - Self::MOST_ROLLED).max(0)) * (i64::from(self.sides) + 1) / 2;
        (rolled + averaged + i64::from(self.bonus)).min(i32::MAX.into()) as i32
    }
}

impl From<[i32; 3]> for Dice {
    fn from([count, sides, bonus]: [i32; 3]) -> Self {
        Self { count, sides, bonus }
    }
}

impl From<Dice> for [i32; 3] {
    fn from(dice: Dice) -> Self {
        [dice.count, dice.sides, dice.bonus]
    }
}
