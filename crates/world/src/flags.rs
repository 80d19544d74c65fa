//! A set of names of one kind. Real sets are a handful long, so a list beats anything cleverer, and it has no limit.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<F>", bound(deserialize = "F: Copy + PartialEq + Deserialize<'de>"))]
pub struct Flags<F>(SmallVec<[F; 4]>);

impl<F: Copy + PartialEq> Flags<F> {
    pub fn has(&self, flag: F) -> bool {
        self.0.contains(&flag)
    }

    pub fn set(&mut self, flag: F, on: bool) {
        if !on {
            self.0.retain(|other| *other != flag);
        } else if !self.has(flag) {
            self.0.push(flag);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In the order in which they were set.
    pub fn iter(&self) -> impl Iterator<Item = F> + '_ {
        self.0.iter().copied()
    }
}

impl<F> Default for Flags<F> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<F: Copy + PartialEq> PartialEq for Flags<F> {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.iter().all(|flag| other.has(flag))
    }
}

impl<F: Copy + PartialEq> Extend<F> for Flags<F> {
    fn extend<I: IntoIterator<Item = F>>(&mut self, flags: I) {
        flags.into_iter().for_each(|flag| self.set(flag, true));
    }
}

impl<F: Copy + PartialEq> FromIterator<F> for Flags<F> {
    fn from_iter<I: IntoIterator<Item = F>>(flags: I) -> Self {
        let mut all = Self::default();
        all.extend(flags);
        all
    }
}

impl<F: Copy + PartialEq> From<Vec<F>> for Flags<F> {
    fn from(flags: Vec<F>) -> Self {
        flags.into_iter().collect()
    }
}
