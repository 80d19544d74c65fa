//! The one queue of all that is due. A paused entity's timers are out of it, and keep their time left.

use super::World;
use crate::entity::Unsaved;
use crate::{Due, Entity, Event, Id, Routine, Span, Time, Timer};
use std::collections::BTreeMap;

impl World {
    /// The clock never goes back. Timers that it passes stay due.
    pub fn set_now(&mut self, now: Time) {
        self.now = self.now.max(now);
    }

    pub fn schedule(&mut self, owner: Id, after: Span, event: Event) {
        let (now, serial) = (self.now, self.next_serial());
        let Some(entity) = self.edit(owner, Unsaved::Situation) else { return };
        let (due, running) = (entity.paused_at.unwrap_or(now) + after, entity.paused_at.is_none());
        entity.timers.reserve_exact(1);
        entity.timers.push(Timer { due, serial, event });
        if running {
            self.queue.insert((due, serial), owner);
        }
    }

    /// Schedules a routine, unless it is pending already.
    pub fn ensure(&mut self, owner: Id, routine: Routine, after: impl FnOnce(&Self) -> Span) {
        if self.time_left(owner, |event| *event == Event::Routine(routine)).is_none() {
            self.schedule(owner, after(self), Event::Routine(routine));
        }
    }

    pub fn cancel(&mut self, owner: Id, which: impl Fn(&Event) -> bool) {
        while let Some(timer) = self.timer(owner, &which) {
            self.take_timer(Due { at: timer.due, serial: timer.serial, owner });
        }
    }

    fn timer(&self, owner: Id, which: impl Fn(&Event) -> bool) -> Option<&Timer> {
        self.get(owner)?.timers.iter().filter(|timer| which(&timer.event)).min_by_key(|timer| timer.due)
    }

    /// Until the soonest of an entity's timers that match.
    pub fn time_left(&self, owner: Id, which: impl Fn(&Event) -> bool) -> Option<Span> {
        Some(self.timer(owner, which)?.due - self.clock_of(owner))
    }

    /// The time that an entity's deadlines are measured from.
    pub fn clock_of(&self, id: Id) -> Time {
        self.get(id).and_then(|entity| entity.paused_at).unwrap_or(self.now)
    }

    pub fn next_due(&self) -> Option<Due> {
        self.queue.first_key_value().map(|(&(at, serial), &owner)| Due { at, serial, owner })
    }

    /// Takes a timer out of the queue and off its owner.
    pub fn take_timer(&mut self, due: Due) -> Option<Event> {
        self.queue.remove(&(due.at, due.serial));
        let timers = &mut self.edit(due.owner, Unsaved::Situation)?.timers;
        let at = timers.iter().position(|timer| timer.serial == due.serial)?;
        Some(timers.remove(at).event)
    }

    /// Stops the clocks of a host's effects, or starts them again.
    pub fn set_frozen(&mut self, host: Id, frozen: bool) {
        if let Some(annex) = self.annex_mut(host) {
            annex.frozen = frozen;
            self.effects(host).to_vec().into_iter().for_each(|effect| self.review_clock(effect));
        }
    }

    /// Runs an entity's clock, unless it is an effect whose host is frozen or whose definition is missing.
    pub fn review_clock(&mut self, id: Id) {
        let host_is_frozen = || self.location(id).and_then(|host| self.get(host)).is_some_and(Entity::is_frozen);
        let is_missing = |definition| !self.ruleset.effect.contains_key(definition);
        let paused = self.effect(id).is_some_and(|effect| is_missing(&effect.definition) || host_is_frozen());
        self.set_paused(id, paused);
    }

    pub(super) fn set_paused(&mut self, id: Id, paused: bool) {
        if self.get(id).is_none_or(|entity| entity.paused_at.is_some() == paused) {
            return;
        }
        self.edit(id, Unsaved::Situation);
        let Some(entity) = self.entities.get_mut(&id) else { return };
        Self::index_timers(&mut self.queue, entity, false);
        if let Some(since) = std::mem::replace(&mut entity.paused_at, paused.then_some(self.now)) {
            entity.timers.iter_mut().for_each(|timer| timer.due = self.now + (timer.due - since));
        }
        Self::index_timers(&mut self.queue, entity, true);
    }

    pub(super) fn index_timers(queue: &mut BTreeMap<(Time, u64), Id>, entity: &Entity, present: bool) {
        for timer in entity.timers.iter().filter(|_| entity.paused_at.is_none()) {
            let key = (timer.due, timer.serial);
            if present {
                queue.insert(key, entity.id)
            } else {
                queue.remove(&key)
            };
        }
    }
}
