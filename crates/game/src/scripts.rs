//! What the game needs of scripts, beyond the kernel's hooks.

use crate::Game;
use runehold_rules::{Action, Code, EffectHook, Hooks, Outcome, Participant};
use runehold_world::{ActionClass, EffectName, EventName, Id, Value};

pub trait Scripts: Hooks<Game> {
    fn has_command(&self, name: &str) -> bool;

    fn has_handler(&self, _name: &str) -> bool {
        false
    }

    fn command(&self, game: &mut Game, name: &str, who: Id, words: &str);

    /// A GMCP message from a player's client. `package` is in lower case, and `json` is empty for no body.
    fn hear_data(&self, _game: &mut Game, _package: &str, _who: Id, _json: &str) {}

    /// Why an answer to a login step will not do, if it will not.
    fn check_login_step(&self, game: &Game, step: &str, answer: &str) -> Option<String>;

    /// Hands a login step its answer, once the character has been made.
    fn finish_login_step(&self, game: &mut Game, step: &str, who: Id, answer: &str);

    /// Runs the owner's code, and prints what it returns.
    fn eval(&self, game: &mut Game, code: &str) -> Result<String, String>;

    /// What builders should read about hooks that have failed since the last call.
    fn take_faults(&self) -> Vec<String>;

    /// The same scripts loaded afresh, if these have filled their memory.
    fn renewed(&self) -> Option<(std::sync::Arc<runehold_world::Ruleset>, std::rc::Rc<dyn Scripts>)> {
        None
    }
}

/// A world without scripts.
pub struct NoScripts;

impl Hooks<Game> for NoScripts {
    fn concern(&self, _: ActionClass) -> bool {
        false
    }

    fn takes_part(&self, _: Code, _: ActionClass) -> bool {
        false
    }

    fn source(&self, _: Code, _: ActionClass) -> Option<String> {
        None
    }

    fn poll(&self, _: &Game, _: Participant, _: &Action, _: &mut Outcome) {}

    fn apply(&self, _: &mut Game, _: Participant, _: &Action, _: &Outcome, _: &[f64]) {}

    fn refused(&self, _: &mut Game, _: Participant, _: &Action, _: &Outcome) {}

    fn effect(&self, _: &mut Game, _: Id, _: EffectName, _: EffectHook) -> Option<Value> {
        None
    }

    fn event(&self, _: &mut Game, _: Participant, _: EventName, _: &Value) {}

    fn handler(&self, _: &mut Game, _: &str, _: Id, _: &Value) {}
}

impl Scripts for NoScripts {
    fn has_command(&self, _: &str) -> bool {
        false
    }

    fn command(&self, _: &mut Game, _: &str, _: Id, _: &str) {}

    fn check_login_step(&self, _: &Game, _: &str, _: &str) -> Option<String> {
        None
    }

    fn finish_login_step(&self, _: &mut Game, _: &str, _: Id, _: &str) {}

    fn eval(&self, _: &mut Game, _: &str) -> Result<String, String> {
        Err("scripts are not loaded".into())
    }

    fn take_faults(&self) -> Vec<String> {
        Vec::new()
    }
}
