//! What a hook may spend: steps, time and memory.
//!
//! A hook that the game starts has a whole allowance. One that another hook sets off has a share of what that hook has
//! left, so a nest of any shape spends one allowance, and a runaway leaves something for those that come after it.
//! Steps are the deterministic limit. The clock is for native calls that do much in one step.

use mlua::Lua;
use std::cell::Cell;
use std::time::Instant;

pub const MOST_NESTED: i64 = 40;
/// What memory may grow by in one nest of hooks, and what all scripts together may hold.
const MEMORY_FOR_NEST: usize = 64 << 20;
const MEMORY_FOR_ALL: usize = 512 << 20;
const STEPS_BETWEEN_CHECKS: u32 = 16;
const MILLISECOND: i64 = if cfg!(debug_assertions) { 8_000_000 } else { 1_000_000 };

#[derive(Clone, Copy, Default)]
pub struct Allowance {
    steps: i64,
    nanoseconds: i64,
}

impl Allowance {
    pub const HOOK: Self = Self { steps: 2_000_000, nanoseconds: 250 * MILLISECOND };
    /// For a file as it loads, and for the owner's `eval`.
    pub const CHUNK: Self = Self { steps: 20_000_000, nanoseconds: 1000 * MILLISECOND };
    pub const TEST: Self = Self { steps: 200_000_000, nanoseconds: 60_000_000_000 };
}

#[derive(Default)]
pub struct Budget {
    steps: Cell<i64>,
    nanoseconds: Cell<i64>,
    depth: Cell<i64>,
    ticks: Cell<u32>,
    /// When the clock was last read. A short hook never reads it.
    timed: Cell<Option<Instant>>,
    memory_limit: Cell<usize>,
    collect_at: Cell<usize>,
}

impl Budget {
    pub fn is_too_deep(&self) -> bool {
        self.depth.get() >= MOST_NESTED
    }

    /// Runs code under an allowance, or under a share of the one in force.
    pub fn spend<R>(&self, lua: &Lua, allowance: Allowance, work: impl FnOnce() -> R) -> R {
        let depth = self.depth.replace(self.depth.get() + 1);
        let result = if depth == 0 { self.afresh(lua, allowance, work) } else { self.share(depth, work) };
        self.depth.set(depth);
        result
    }

    /// Runs code under an allowance that the hooks it sets off do not share.
    pub fn afresh<R>(&self, lua: &Lua, allowance: Allowance, work: impl FnOnce() -> R) -> R {
        let (steps, nanoseconds) =
            (self.steps.replace(allowance.steps), self.nanoseconds.replace(allowance.nanoseconds));
        let (ticks, timed) = (self.ticks.take(), self.timed.take());
        self.allow_memory(lua);
        let result = work();
        self.steps.set(steps);
        self.nanoseconds.set(nanoseconds);
        self.ticks.set(ticks);
        self.timed.set(timed);
        result
    }

    /// The shares are 1/2, 2/3, 3/4 and so on, which leaves the nth of a chain 1/n of the whole.
    fn share<R>(&self, depth: i64, work: impl FnOnce() -> R) -> R {
        let (steps, nanoseconds) = (self.steps.get() / (depth + 1), self.nanoseconds.get() / (depth + 1));
        self.steps.update(|left| left - steps);
        self.nanoseconds.update(|left| left - nanoseconds);
        let result = work();
        self.steps.update(|left| left + steps);
        self.nanoseconds.update(|left| left + nanoseconds);
        result
    }

    pub fn allow_memory(&self, lua: &Lua) {
        let used = lua.used_memory();
        let limit = (used + MEMORY_FOR_NEST).min(MEMORY_FOR_ALL);
        if self.memory_limit.replace(limit) != limit {
            lua.set_memory_limit(limit).ok();
            self.collect_at.set(used.midpoint(limit));
        }
    }

    /// For work that the game does on a script's behalf.
    pub fn charge(&self, steps: usize) {
        self.steps.update(|left| left.saturating_sub_unsigned(steps as u64));
    }

    /// Counts a step. Once something has run out it says so at every step, so `pcall` cannot carry on.
    pub fn step(&self, lua: &Lua) -> Option<&'static str> {
        self.steps.update(|left| left - 1);
        self.ticks.update(|ticks| ticks.wrapping_add(1));
        if self.ticks.get().is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.check(lua);
        }
        self.exhausted()
    }

    pub fn exhausted(&self) -> Option<&'static str> {
        if self.steps.get() < 0 { Some("steps") } else { (self.nanoseconds.get() < 0).then_some("time") }
    }

    fn check(&self, lua: &Lua) {
        // The limit counts garbage, and meeting it collects nothing.
        if lua.used_memory() > self.collect_at.get() {
            lua.gc_collect().ok();
            self.collect_at.set(lua.used_memory().midpoint(self.memory_limit.get()));
        }
        let now = Instant::now();
        if let Some(then) = self.timed.replace(Some(now)) {
            self.nanoseconds.update(|left| left - (now - then).as_nanos() as i64);
        }
    }
}
