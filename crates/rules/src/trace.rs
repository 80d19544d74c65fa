//! A record of each entity's last few actions, so that a builder can ask why something happened. An action's
//! details are left out, since they may be a player's private words.

use crate::{Kernel, Outcome, Participant};
use runehold_world::{ActionClass, Axis, Id, Time};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::{collections::VecDeque, rc::Rc};

/// Enough for a whole round of a fight.
const KEPT: usize = 16;

#[derive(Debug)]
pub struct Trace {
    pub at: Time,
    pub class: ActionClass,
    pub origin: Option<Id>,
    pub target: Id,
    /// In the order of the poll. If the action was refused, the last step refused it.
    pub steps: SmallVec<[Step; 2]>,
    pub outcome: Outcome,
}

#[derive(Debug)]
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

#[derive(Debug, Default)]
pub(crate) struct Traces(FxHashMap<Id, VecDeque<Rc<Trace>>>);

impl Traces {
    pub fn keep(&mut self, trace: &Rc<Trace>) {
        let hooked = trace.steps.iter().filter_map(|step| Some(step.who?.owner));
        for id in trace.origin.into_iter().chain([trace.target]).chain(hooked) {
            let kept = self.0.entry(id).or_default();
            if kept.back().is_none_or(|last| !Rc::ptr_eq(last, trace)) {
                // A mob's beats would soon push out all that is worth asking about.
                kept.pop_back_if(|last| last.class == ActionClass::IDLE && trace.class == ActionClass::IDLE);
                if kept.len() == KEPT {
                    kept.pop_front();
                }
                kept.push_back(Rc::clone(trace));
            }
        }
    }
}

impl Kernel {
    /// The last actions that involved an entity, oldest first.
    pub fn traces(&self, id: Id) -> impl Iterator<Item = &Trace> {
        self.traces.0.get(&id).into_iter().flatten().map(Rc::as_ref)
    }

    /// For entities that have left the world.
    pub fn forget(&mut self, ids: &[Id]) {
        for id in ids {
            self.traces.0.remove(id);
        }
    }
}
