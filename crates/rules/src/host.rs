//! The seams between the kernel and the code that it cannot see: the game's built-in rules, and scripts.

use crate::effects::Ending;
use crate::trace::Traces;
use crate::{Action, Outcome, Refusal};
use runehold_world::{ActionClass, Behaviour, EffectName, EventName, Id, Name, Value, World};
use std::rc::Rc;

/// The game, as the kernel sees it.
pub trait Host: Sized + 'static {
    fn world(&self) -> &World;
    fn world_mut(&mut self) -> &mut World;
    fn kernel(&mut self) -> &mut Kernel;
    fn hooks(&self) -> Rc<dyn Hooks<Self>>;
    fn rule(class: ActionClass) -> Rule<Self>;

    /// Shows markup to a character, or to everyone in a room.
    fn tell(&mut self, whom: Id, markup: &str);

    /// Called after an entity has come to a new place through [`placing::relocate`](crate::placing::relocate).
    fn placed(&mut self, id: Id);
    /// Called after an effect instance has ended and left its host.
    fn ended(&mut self, _host: Id, _effect: &runehold_world::Effect, _ending: Ending) {}
    /// Called as the last thing before an entity leaves its place for another. It may run no hook.
    fn leaving(&mut self, _id: Id) {}
    /// Called as the last thing before a mob or an item is destroyed.
    fn vanishing(&mut self, _id: Id) {}
}

/// What the game itself does in an action. Since a poll changes nothing, `apply` finds the world just as
/// `propose` and `answer` checked it.
pub struct Rule<G> {
    /// Opens the origin's turn in the poll, even where there is no origin.
    pub propose: fn(&G, &Action, &mut Outcome) -> Result<(), Refusal>,
    /// Opens the target's turn.
    pub answer: fn(&G, &Action, &mut Outcome) -> Result<(), Refusal>,
    /// Runs before any `apply` hook.
    pub apply: fn(&mut G, &Action, &Outcome),
    /// Runs when the action is over, to start what follows from it.
    pub conclude: fn(&mut G, &Action, &Outcome),
}

impl<G> Rule<G> {
    pub const NOTHING: Self =
        Self { propose: |_, _, _| Ok(()), answer: |_, _, _| Ok(()), apply: |_, _, _| (), conclude: |_, _, _| () };
}

/// Code is found by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Behaviour(Behaviour),
    Effect(EffectName),
}

/// An entity with one of its behaviours, or an effect instance with its definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Participant {
    pub owner: Id,
    pub code: Code,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EffectHook {
    Begin,
    Merge(Value),
    /// With the skill bonus.
    Cure(f64),
    Finish(Ending),
    Saving,
    Quitting,
    Resume,
}

/// Scripted code. A hook that fails reports that itself, and counts as having run and changed nothing.
pub trait Hooks<G> {
    /// Whether any code has a hook for a class. If none has, nobody's behaviours or watches are looked at.
    fn concern(&self, class: ActionClass) -> bool;

    /// Whether some code has a `poll`, `apply` or `refused` hook for a class.
    fn takes_part(&self, code: Code, class: ActionClass) -> bool;

    /// Whether code that takes part in a class has anything to do with this one action, for this owner.
    fn heeds(&self, _world: &World, _who: Participant, _action: &Action) -> bool {
        true
    }

    /// The file and line of the hook by which some code takes part.
    fn source(&self, code: Code, class: ActionClass) -> Option<String>;

    fn poll(&self, game: &G, who: Participant, action: &Action, outcome: &mut Outcome);

    /// `changed` is what this participant's poll added to each of the outcome's axes.
    fn apply(&self, game: &mut G, who: Participant, action: &Action, outcome: &Outcome, changed: &[f64]);

    fn refused(&self, game: &mut G, who: Participant, action: &Action, outcome: &Outcome);

    /// What the hook returned, or None if the definition has no such hook.
    fn effect(&self, game: &mut G, instance: Id, definition: EffectName, hook: EffectHook) -> Option<Value>;

    /// Calls the code's handler for a named event, if it has one.
    fn event(&self, game: &mut G, who: Participant, name: EventName, arg: &Value);

    /// Calls a free-standing named handler for an entity.
    fn handler(&self, game: &mut G, name: &str, subject: Id, arg: &Value);
}

/// What the kernel remembers while it works. None of it is saved.
#[derive(Debug, Default)]
pub struct Kernel {
    /// The actions under way, outermost first.
    pub(crate) nesting: Vec<ActionClass>,
    /// Effect instances with a hook under way.
    pub(crate) running: Vec<Id>,
    /// Effect instances that may have been left with no pending event.
    pub(crate) unsettled: Vec<Id>,
    /// Entities so nearly destroyed that they take no more effects.
    pub(crate) sealed: Vec<Id>,
    pub(crate) traces: Traces,
}

impl Kernel {
    /// The classes of the actions that are being applied, outermost first.
    pub fn under_way(&self) -> &[ActionClass] {
        &self.nesting
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("that entity no longer exists")]
    Gone,
    #[error("no {kind} is named '{name}'")]
    Undefined { kind: &'static str, name: String },
    #[error("actions are nested more than {most} deep: {0}", most = crate::MOST_NESTED)]
    TooDeep(String),
    #[error("{0}")]
    Unfit(&'static str),
}

impl Error {
    pub fn undefined<N: Name>(name: N) -> Self {
        Self::Undefined { kind: N::KIND, name: name.to_string() }
    }
}
