//! The game's way into loaded scripts.

use crate::api::action::{self, Deed, Poll, Tally};
use crate::budget::Allowance;
use crate::definitions::Codebook;
use crate::fault::{Fault, Place};
use crate::handle::Handle;
use crate::saved::Saved;
use crate::vm::{Hook, Vm};
use crate::{loading, text};
use mlua::{FromLuaMulti, IntoLuaMulti, Lua, MultiValue};
use runehold_game::{Game, Scripts};
use runehold_rules::{Action, Code, EffectHook, Hooks, Outcome, Participant};
use runehold_world::{ActionClass, EffectName, EventName, Id, Key, Ruleset, Value};
use std::{cell::RefCell, rc::Rc};

/// What scripts may add to memory, in variables that outlast their hooks, before they are loaded afresh.
const MOST_LEAKED: usize = 192 << 20;
/// Garbage that may lie on top of that before it is collected to find out.
const SLACK: usize = 32 << 20;

/// What a runtime was loaded from.
pub struct Recipe {
    pub ruleset: Ruleset,
    pub sources: Vec<(String, String)>,
}

pub struct Runtime {
    /// None for a test's, whose body lives in the VM.
    pub recipe: RefCell<Option<Recipe>>,
    memory_at_load: usize,
    code: Codebook,
    poll: Poll,
    pub vm: Rc<Vm>,
    pub lua: Lua,
}

impl Runtime {
    pub fn new(lua: Lua, vm: Rc<Vm>, ruleset: &Ruleset, code: Codebook) -> mlua::Result<Self> {
        vm.handler_names.replace(code.handlers.keys().cloned().collect());
        vm.budget.afresh(&lua, Allowance::CHUNK, || action::install_results(&vm, ruleset))?;
        let poll = vm.budget.afresh(&lua, Allowance::CHUNK, || Poll::new(&lua))?;
        Ok(Self { recipe: RefCell::default(), memory_at_load: lua.used_memory(), code, poll, vm, lua })
    }

    fn call<R: FromLuaMulti>(&self, game: &mut Game, hook: &Hook, arguments: impl IntoLuaMulti) -> Option<R> {
        self.vm.game.lend_mut(game, || self.vm.call(&self.lua, hook, arguments))
    }

    fn run(&self, game: &mut Game, hook: Option<&Hook>, arguments: impl IntoLuaMulti) {
        if let Some(hook) = hook {
            self.call::<()>(game, hook, arguments);
        }
    }

    fn evaluate(&self, code: &str) -> mlua::Result<String> {
        let compile = |text| loading::compile(&self.lua, "eval", text);
        let values: MultiValue = compile(&format!("return {code}")).or_else(|_| compile(code))?.call(())?;
        let shown: mlua::Result<Vec<String>> = values.into_iter().map(|value| text::show(&self.vm, value)).collect();
        Ok(shown?.join("\t"))
    }
}

impl Hooks<Game> for Runtime {
    fn concern(&self, class: ActionClass) -> bool {
        self.code.classes.contains(&class)
    }

    fn takes_part(&self, code: Code, class: ActionClass) -> bool {
        self.code.parts.contains_key(&(code, class))
    }

    fn source(&self, code: Code, class: ActionClass) -> Option<String> {
        let part = self.code.parts.get(&(code, class))?;
        Some(part.poll.as_ref().or(part.apply.as_ref()).or(part.refused.as_ref())?.place.to_string())
    }

    fn poll(&self, game: &Game, who: Participant, action: &Action, outcome: &mut Outcome) {
        let Some(part) = self.code.parts.get(&(who.code, action.class)) else { return };
        let Some(hook) = &part.poll else { return };
        let succeeded = self.poll.ask(action, outcome, |action, result| {
            self.vm.game.lend(game, || self.vm.call(&self.lua, hook, (Handle(who.owner), action, result)))
        });
        if !succeeded && part.refuses_on_error {
            outcome.refusal = Some("".into());
        }
    }

    fn apply(&self, game: &mut Game, who: Participant, action: &Action, outcome: &Outcome, changed: &[f64]) {
        if let Some(hook) = self.code.parts.get(&(who.code, action.class)).and_then(|part| part.apply.as_ref()) {
            self.run(game, Some(hook), (Handle(who.owner), Deed::of(action), Tally::of(action, outcome, changed)));
        }
    }

    fn refused(&self, game: &mut Game, who: Participant, action: &Action, outcome: &Outcome) {
        if let Some(hook) = self.code.parts.get(&(who.code, action.class)).and_then(|part| part.refused.as_ref()) {
            self.run(game, Some(hook), (Handle(who.owner), Deed::of(action), Tally::of(action, outcome, &[])));
        }
    }

    fn effect(&self, game: &mut Game, instance: Id, definition: EffectName, hook: EffectHook) -> Option<Value> {
        let (life, fx) = (self.code.lives.get(&definition)?, Handle(instance));
        let arg = |returned: Option<Saved>| returned.unwrap_or_default().0;
        let nothing = |_: Option<()>| Value::Nil;
        Some(match hook {
            EffectHook::Begin if life.begin.is_none() && life.is_indefinite => Value::Nil,
            EffectHook::Begin => arg(self.call(game, life.begin.as_ref()?, fx)),
            EffectHook::Merge(new) => arg(self.call(game, life.merge.as_ref()?, (fx, Saved(new)))),
            EffectHook::Cure(bonus) => Value::Bool(self.call(game, life.cure.as_ref()?, (fx, bonus)).unwrap_or(false)),
            EffectHook::Finish(ending) => nothing(self.call(game, life.finish.as_ref()?, (fx, ending.word()))),
            EffectHook::Saving => nothing(self.call(game, life.saving.as_ref()?, fx)),
            EffectHook::Quitting => nothing(self.call(game, life.quitting.as_ref()?, fx)),
            EffectHook::Resume => nothing(self.call(game, life.resume.as_ref()?, fx)),
        })
    }

    fn event(&self, game: &mut Game, who: Participant, name: EventName, arg: &Value) {
        match (self.code.events.get(&(who.code, name)), who.code) {
            (None, Code::Effect(effect)) => {
                if let Some(place) = self.code.lives.get(&effect).map(|life| &life.place) {
                    self.vm.report(place, place.fault(format!("the effect '{effect}' has no event '{name}'")));
                }
            }
            (hook, _) => self.run(game, hook, (Handle(who.owner), Saved(arg.clone()))),
        }
    }

    fn handler(&self, game: &mut Game, name: &str, subject: Id, arg: &Value) {
        let (words, mut arg) = (arg.field("words").as_text(), arg.clone());
        // A spell's handler is given what its caster typed.
        if let (Some(words), Value::Table(fields)) = (words, &mut arg) {
            fields.set("words", text::escape(words));
        }
        self.run(game, self.code.handlers.get(name), (Handle(subject), Saved(arg)));
    }
}

impl Scripts for Runtime {
    fn has_handler(&self, name: &str) -> bool {
        self.code.handlers.contains_key(name)
    }

    fn has_command(&self, name: &str) -> bool {
        self.code.commands.contains_key(name)
    }

    fn command(&self, game: &mut Game, name: &str, who: Id, words: &str) {
        let Some(hook) = self.code.commands.get(name) else { return };
        if self.call::<()>(game, hook, (Handle(who), text::escape(words))).is_none() {
            runehold_rules::Host::tell(
                game,
                who,
                "Something went wrong with that command. The builders have been told.",
            );
        }
    }

    fn hear_data(&self, game: &mut Game, package: &str, who: Id, json: &str) {
        if let Some(hook) = self.code.packages.get(package) {
            let data = crate::api::gmcp::from_json(&serde_json::from_str(json).unwrap_or_default(), 0);
            self.run(game, Some(hook), (Handle(who), Saved(data)));
        }
    }

    fn check_login_step(&self, game: &Game, step: &str, answer: &str) -> Option<String> {
        let hook = self.code.login_checks.get(step)?;
        match self.vm.game.lend(game, || self.vm.call(&self.lua, hook, text::escape(answer)))? {
            mlua::Value::String(why) => Some(why.to_string_lossy()),
            mlua::Value::Boolean(false) => Some("That answer will not do.".into()),
            _ => None,
        }
    }

    fn finish_login_step(&self, game: &mut Game, step: &str, who: Id, answer: &str) {
        let answer = text::escape(answer);
        // The game has kept the answer as it was typed, where scripts will take it for markup.
        if let Some(state) = game.world_mut().state_mut(who) {
            state.set(Key::Text(step.to_owned().into()), answer.clone());
        }
        self.run(game, self.code.login_finishes.get(step), (Handle(who), answer));
    }

    fn eval(&self, game: &mut Game, code: &str) -> Result<String, String> {
        let outer = self.vm.printed.replace(Some(String::new()));
        let result =
            self.vm.game.lend_mut(game, || self.vm.budget.spend(&self.lua, Allowance::CHUNK, || self.evaluate(code)));
        let printed = self.vm.printed.replace(outer).unwrap_or_default();
        result.map(|shown| format!("{printed}{shown}").trim_end_matches('\n').to_owned()).map_err(|error| {
            self.lua.gc_collect().ok();
            format!("{printed}{}", Fault::of(&error, &Place { file: "eval".into(), line: 1 }))
        })
    }

    fn take_faults(&self) -> Vec<String> {
        self.vm.take_faults()
    }

    fn renewed(&self) -> Option<crate::Loaded> {
        let leaked = || self.lua.used_memory().saturating_sub(self.memory_at_load);
        if leaked() < MOST_LEAKED + SLACK || self.lua.gc_collect().is_ok() && leaked() < MOST_LEAKED {
            return None;
        }
        let Recipe { ruleset, sources } = self.recipe.take()?;
        let (mebibytes, suspect) = (leaked() >> 20, &self.vm.greediest.borrow().1);
        self.vm.warn(format!(
            "{suspect}: this hook is the likeliest cause of a leak of {mebibytes} MiB of memory, so the scripts are loaded afresh"
        ));
        crate::load(&ruleset, &sources).ok()
    }
}
