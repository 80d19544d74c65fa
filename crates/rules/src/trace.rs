//! A record of each entity's last few actions, so that a builder can ask why something happened. An action's
//! details are left out, since they may be a player's private words.

use crate::{Action, Kernel, Outcome, Participant};
use runehold_world::{ActionClass, Axis, Id, Time};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use std::{collections::VecDeque, rc::Rc};

/// Enough for a whole round of a fight.
const KEPT: usize = 16;
/// Plain actions, in the whole world.
const JOURNALLED: usize = 32_768;

pub(crate) type Steps = SmallVec<[Step; 2]>;

#[derive(Debug)]
pub struct Trace {
    pub at: Time,
    pub class: ActionClass,
    pub origin: Option<Id>,
    pub target: Id,
    /// In the order of the poll. If the action was refused, the last step refused it.
    pub steps: Steps,
    pub outcome: Outcome,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// None for the built-in rule.
    pub who: Option<Participant>,
    /// What it added to each axis.
    pub changed: SmallVec<[f64; 2]>,
}

impl Trace {
    /// The result that the step at `index` left.
    pub fn left_by(&self, index: usize) -> impl Iterator<Item = (Axis, f64)> {
        let later = move |at: usize| self.steps[index + 1..].iter().map(|step| step.changed[at]).sum::<f64>();
        self.outcome.axes().iter().enumerate().map(move |(at, &(axis, last))| (axis, last - later(at)))
    }
}

/// All that there is to say of an action that only the built-in rule took part in, and allowed.
#[derive(Debug)]
struct Entry {
    serial: u64,
    at: Time,
    class: ActionClass,
    origin: Option<Id>,
    target: Id,
    axis: Option<(Axis, f64)>,
}

/// Most actions are plain, and go in one journal, which costs far less than finding each entity's own list.
#[derive(Debug, Default)]
pub(crate) struct Traces {
    serial: u64,
    journal: VecDeque<Entry>,
    notable: FxHashMap<Id, VecDeque<(u64, Rc<Trace>)>>,
}

impl Traces {
    pub fn keep(&mut self, at: Time, action: &Action, steps: &Steps, outcome: &Outcome) {
        let Action { class, origin, target, .. } = *action;
        let mut hooked = steps.iter().filter_map(|step| Some(step.who?.owner)).peekable();
        self.serial += 1;
        if hooked.peek().is_none() && outcome.is_done() && outcome.reasons().is_empty() && outcome.axes().len() < 2 {
            if self.journal.len() == JOURNALLED {
                self.journal.pop_front();
            }
            let axis = outcome.axes().first().copied();
            return self.journal.push_back(Entry { serial: self.serial, at, class, origin, target, axis });
        }
        let trace = Rc::new(Trace { at, class, origin, target, steps: steps.clone(), outcome: outcome.clone() });
        for id in origin.into_iter().chain([target]).chain(hooked) {
            let kept = self.notable.entry(id).or_default();
            if kept.back().is_none_or(|(serial, _)| *serial != self.serial) {
                // A mob's beats would soon push out all that is worth asking about.
                kept.pop_back_if(|(_, last)| last.class == ActionClass::IDLE && class == ActionClass::IDLE);
                if kept.len() == KEPT {
                    kept.pop_front();
                }
                kept.push_back((self.serial, Rc::clone(&trace)));
            }
        }
    }
}

impl From<&Entry> for Trace {
    fn from(&Entry { at, class, origin, target, axis, .. }: &Entry) -> Self {
        let step = Step { who: None, changed: axis.map(|(_, value)| value).into_iter().collect() };
        Self { at, class, origin, target, steps: smallvec![step], outcome: Outcome::of(axis) }
    }
}

impl Kernel {
    /// The last actions that involved an entity, oldest first.
    pub fn traces(&self, id: Id) -> Vec<Rc<Trace>> {
        let is_about =
            |entry: &&Entry| entry.class != ActionClass::IDLE && (entry.origin == Some(id) || entry.target == id);
        let plain = self.traces.journal.iter().rev().filter(is_about).take(KEPT / 2);
        let mut all: Vec<_> = plain.map(|entry| (entry.serial, Rc::new(entry.into()))).collect();
        all.extend(self.traces.notable.get(&id).into_iter().flatten().cloned());
        all.sort_by_key(|(serial, _)| *serial);
        all.into_iter().map(|(_, trace)| trace).collect()
    }

    /// For entities that have left the world.
    pub fn forget(&mut self, ids: &[Id]) {
        for id in ids {
            self.traces.notable.remove(id);
        }
    }
}
