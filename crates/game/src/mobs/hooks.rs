//! The built-in behaviours and the scripts' hooks, which the kernel sees as one.

use super::mobprog::triggers;
use super::{aggression, services, specials};
use crate::{Game, Scripts};
use runehold_rules::{Action, Code, EffectHook, Hooks, Outcome, Participant, stats};
use runehold_world::*;
use std::rc::Rc;

const MOBPROG: Code = Code::Behaviour(Behaviour::MOBPROG);
const SPECIAL: Code = Code::Behaviour(Behaviour::SPECIAL);
const AGGRESSION: Code = Code::Behaviour(Behaviour::AGGRESSION);

pub struct Joined {
    scripts: Rc<dyn Scripts>,
    /// The classes that some mob in the world has a trigger for.
    triggered: Flags<ActionClass>,
}

impl Joined {
    pub fn new(content: &Content, scripts: Rc<dyn Scripts>) -> Self {
        let progs = content.templates().mobs.values().flat_map(|mob| &mob.progs);
        Self { scripts, triggered: progs.flat_map(triggers::classes).collect() }
    }

    pub fn has_trigger_for(&self, class: ActionClass) -> bool {
        self.triggered.has(class)
    }
}

impl Hooks<Game> for Joined {
    fn concern(&self, class: ActionClass) -> bool {
        matches!(class, ActionClass::IDLE | ActionClass::PAY)
            || self.triggered.has(class)
            || self.scripts.concern(class)
    }

    fn takes_part(&self, code: Code, class: ActionClass) -> bool {
        match code {
            MOBPROG => self.triggered.has(class),
            SPECIAL => matches!(class, ActionClass::IDLE | ActionClass::PAY),
            AGGRESSION => class == ActionClass::IDLE,
            _ => self.scripts.takes_part(code, class),
        }
    }

    fn heeds(&self, world: &World, Participant { owner, code }: Participant, action: &Action) -> bool {
        let is_target = action.target == owner && world.mob(owner).is_some();
        match code {
            MOBPROG => triggers::heeds(world, owner, action),
            SPECIAL if action.class == ActionClass::PAY => is_target && stats::mob_is(world, owner, MobFlag::CHANGER),
            SPECIAL | AGGRESSION => is_target && action.detail("prey").is_true() == (code == AGGRESSION),
            _ => true,
        }
    }

    fn source(&self, code: Code, class: ActionClass) -> Option<String> {
        match code {
            MOBPROG | SPECIAL | AGGRESSION => Some("built in".into()),
            _ => self.scripts.source(code, class),
        }
    }

    fn poll(&self, game: &Game, who: Participant, action: &Action, outcome: &mut Outcome) {
        match who.code {
            MOBPROG => triggers::poll(game, who.owner, action, outcome),
            SPECIAL | AGGRESSION => {}
            _ => self.scripts.poll(game, who, action, outcome),
        }
    }

    fn apply(&self, game: &mut Game, who: Participant, action: &Action, outcome: &Outcome, changed: &[f64]) {
        match who.code {
            MOBPROG => triggers::apply(game, who.owner, action),
            SPECIAL if action.class == ActionClass::PAY => services::give_change(game, action),
            SPECIAL => specials::act(game, who.owner),
            AGGRESSION => aggression::attack(game, action),
            _ => self.scripts.apply(game, who, action, outcome, changed),
        }
    }

    fn refused(&self, game: &mut Game, who: Participant, action: &Action, outcome: &Outcome) {
        match who.code {
            MOBPROG => triggers::refused(game, who.owner, action),
            _ => self.scripts.refused(game, who, action, outcome),
        }
    }

    fn effect(&self, game: &mut Game, instance: Id, definition: EffectName, hook: EffectHook) -> Option<Value> {
        self.scripts.effect(game, instance, definition, hook)
    }

    fn event(&self, game: &mut Game, who: Participant, name: EventName, arg: &Value) {
        self.scripts.event(game, who, name, arg);
    }

    fn handler(&self, game: &mut Game, name: &str, subject: Id, arg: &Value) {
        self.scripts.handler(game, name, subject, arg);
    }
}
