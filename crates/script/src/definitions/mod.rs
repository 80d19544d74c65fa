//! What scripts define as they load. Data joins the ruleset; code stays here, and is found by name. Names are checked
//! once every file has run, so the order of files does not matter.

pub mod data;
mod shapes;

use crate::api::Api;
use crate::api::arguments::{Fields, Named, Plain, Shape, defined};
use crate::fault::{Fault, Place, fail, words};
use crate::grants::Grants;
use crate::vm::Hook;
use data::overlay;
use mlua::{Lua, Result};
use runehold_rules::Code;
use runehold_world::*;
use rustc_hash::{FxHashMap, FxHashSet};

const MOST_NAME_BYTES: usize = 100;

/// All the code of a world's scripts.
#[derive(Default)]
pub struct Codebook {
    /// The action classes that anything has a hook for.
    pub classes: FxHashSet<ActionClass>,
    pub parts: FxHashMap<(Code, ActionClass), Part>,
    pub events: FxHashMap<(Code, EventName), Hook>,
    pub lives: FxHashMap<EffectName, Life>,
    pub commands: FxHashMap<String, Hook>,
    pub handlers: FxHashMap<String, Hook>,
    /// By package, in lower case.
    pub packages: FxHashMap<String, Hook>,
    pub login_checks: FxHashMap<String, Hook>,
    pub login_finishes: FxHashMap<String, Hook>,
}

/// How a behaviour or an effect takes part in one class of action.
#[derive(Default)]
pub struct Part {
    pub poll: Option<Hook>,
    pub apply: Option<Hook>,
    pub refused: Option<Hook>,
    pub refuses_on_error: bool,
}

/// An effect's hooks, from its beginning to its end.
pub struct Life {
    pub place: Place,
    /// So a number that it is given as its arg is not a duration.
    pub is_indefinite: bool,
    pub begin: Option<Hook>,
    pub merge: Option<Hook>,
    pub cure: Option<Hook>,
    pub finish: Option<Hook>,
    pub saving: Option<Hook>,
    pub quitting: Option<Hook>,
    pub resume: Option<Hook>,
}

type Deferred = Box<dyn FnOnce(&mut Ruleset) -> Result<()>>;

pub struct Draft {
    ruleset: Ruleset,
    code: Codebook,
    places: FxHashMap<(&'static str, String), Place>,
    deferred: Vec<(Place, Deferred)>,
}

/// One definition, as it is being read.
struct Entry<'a> {
    lua: &'a Lua,
    name: String,
    fields: Fields,
    place: Place,
}

type Define = fn(&mut Draft, &Entry) -> Result<()>;

pub fn declare(api: &mut Api) -> Result<()> {
    api.section(
        "",
        "Definitions",
        "These are called at the top of a script, as it loads. Defining a name twice is an error. So is defining an axis or \
         an action that the ruleset has. For any other entry of the ruleset, the fields given replace that entry's.",
    );
    let kinds: [(&'static str, &'static str, &'static Shape, Define); 12] = [
        ("axis(definition: AxisDefinition)", "A named number with a range.", &shapes::AXIS, Draft::axis),
        ("action(definition: ActionDefinition)", "A class of action.", &shapes::ACTION, Draft::action),
        (
            "behaviour(definition: BehaviourDefinition)",
            "Code for rooms, mobs and items.",
            &shapes::BEHAVIOUR,
            Draft::behaviour,
        ),
        ("effect(definition: EffectDefinition)", "Something that lasts on a host.", &shapes::EFFECT, Draft::effect),
        (
            "flag(definition: FlagDefinition)",
            "A new affect, for effects and items to grant.",
            &shapes::FLAG,
            Draft::flag,
        ),
        ("skill(definition: SkillDefinition)", "Something that characters learn.", &shapes::SKILL, Draft::skill),
        ("tips(definition: TipsDefinition)", "A tip set.", &shapes::TIPS, Draft::tips),
        ("tip(definition: TipDefinition)", "Adds a tip to any set.", &shapes::TIP, Draft::tip),
        (
            "command(definition: CommandDefinition)",
            "A command. It takes the place in the table of one with its name, and otherwise goes last.",
            &shapes::COMMAND,
            Draft::command,
        ),
        (
            "login_step(definition: LoginStepDefinition)",
            "A question for new characters.",
            &shapes::LOGIN_STEP,
            Draft::login_step,
        ),
        (
            "handler(definition: HandlerDefinition)",
            "Code that a skill modifier or a spell names.",
            &shapes::HANDLER,
            Draft::handler,
        ),
        ("gmcp(definition: GmcpDefinition)", "Code for a package that clients send.", &shapes::GMCP, Draft::gmcp),
    ];
    for (signature, description, shape, define) in kinds {
        let kind = crate::api::name_in(signature);
        api.shape(shape);
        api.global(signature, description, move |vm, Plain(table)| {
            // With a metatable, reading a field could run a script that defines something else meanwhile.
            if table.has_metatable() {
                return fail("a definition is a plain table, without a metatable");
            }
            let (lua, fields) = (&vm.lua(), shape.open(Plain(table))?);
            let entry = Entry { lua, name: fields.or_default("name")?, fields, place: Place::here(lua) };
            match vm.draft.borrow_mut().as_mut() {
                Some(draft) => draft.define(kind, &entry, define),
                None => fail(format_args!("{kind} {{}} belongs at the top of a script, not in a hook or a test")),
            }
        })?;
    }
    Ok(())
}

impl Entry<'_> {
    fn over<R: Clone + Default + serde::Serialize + serde::de::DeserializeOwned>(
        &self,
        rule: Option<&R>,
        names: &[&str],
    ) -> Result<R> {
        overlay(self.lua, rule.cloned().unwrap_or_default(), &self.fields, names)
    }

    fn new_in<N: Name, V>(&self, table: &Map<N, V>) -> Result<N> {
        let name = N::new(&self.name);
        if table.contains_key(&name) {
            return fail(format_args!("the {} '{name}' is defined twice: here, and already in the ruleset", N::KIND));
        }
        Ok(name)
    }
}

impl Draft {
    pub fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, code: Codebook::default(), places: FxHashMap::default(), deferred: Vec::new() }
    }

    pub fn finish(mut self) -> std::result::Result<(Ruleset, Codebook), Vec<Fault>> {
        let check = |(place, check): (Place, Deferred)| Some(place.fault(words(&check(&mut self.ruleset).err()?)));
        let faults: Vec<Fault> = self.deferred.into_iter().filter_map(check).collect();
        if faults.is_empty() { Ok((self.ruleset, self.code)) } else { Err(faults) }
    }

    fn define(&mut self, kind: &'static str, entry: &Entry, define: Define) -> Result<()> {
        if kind == "tip" {
            return define(self, entry);
        }
        let ignores_case = ["command", "gmcp"].contains(&kind);
        let key = (kind, if ignores_case { entry.name.to_lowercase() } else { entry.name.clone() });
        if !(1..=MOST_NAME_BYTES).contains(&entry.name.len()) {
            return fail(format_args!("a name has from 1 to {MOST_NAME_BYTES} bytes"));
        } else if let Some(first) = self.places.get(&key) {
            return fail(format_args!("the {kind} '{}' is defined twice: here, and already at {first}", entry.name));
        }
        define(self, entry).map(|()| drop(self.places.insert(key, entry.place.clone())))
    }

    fn later(&mut self, place: &Place, check: impl FnOnce(&mut Ruleset) -> Result<()> + 'static) {
        self.deferred.push((place.clone(), Box::new(check)));
    }

    fn expect<N: Name, V: 'static>(&mut self, place: &Place, name: N, table: fn(&Ruleset) -> &Map<N, V>) {
        self.later(place, move |ruleset| defined(table(ruleset), name.as_str()).map(drop));
    }

    fn axis(&mut self, entry: &Entry) -> Result<()> {
        let (name, rule) = (entry.new_in(&self.ruleset.axis)?, entry.over::<ruleset::AxisRule>(None, &["min", "max"])?);
        if ["refuse", "refused", "changed"].contains(&name.as_str()) {
            return fail(format_args!("an axis cannot be named '{name}', which every result has"));
        } else if rule.min.zip(rule.max).is_some_and(|(min, max)| min > max) {
            return fail("an axis's min cannot be above its max");
        }
        self.ruleset.axis.insert(name, rule);
        Ok(())
    }

    fn action(&mut self, entry: &Entry) -> Result<()> {
        let (name, rule) = (entry.new_in(&self.ruleset.action)?, entry.over::<ruleset::ActionRule>(None, &["axes"])?);
        rule.axes.iter().for_each(|&axis| self.expect(&entry.place, axis, |ruleset| &ruleset.axis));
        self.ruleset.action.insert(name, rule);
        Ok(())
    }

    fn behaviour(&mut self, entry: &Entry) -> Result<()> {
        let name = Behaviour::new(&entry.name);
        let rule = entry.over(self.ruleset.behaviour.get(&name), &["attach", "role", "priority"])?;
        self.hooks(Code::Behaviour(name), entry)?;
        self.ruleset.behaviour.insert(name, rule);
        Ok(())
    }

    fn hooks(&mut self, code: Code, Entry { fields, .. }: &Entry) -> Result<()> {
        let refuses_on_error = match fields.get::<Option<String>>("on_error")?.as_deref() {
            None | Some("continue") => false,
            Some("refuse") => true,
            Some(other) => return fail(format_args!("on_error is \"continue\" or \"refuse\", not \"{other}\"")),
        };
        let (Named(polls), Named(applies)) = (fields.or_default::<Named<Hook>>("poll")?, fields.or_default("apply")?);
        let refusals = match fields.get::<mlua::Value>("refused")? {
            mlua::Value::Function(_) => {
                polls.iter().map(|(class, _)| Ok((class.clone(), fields.get("refused")?))).collect()
            }
            _ => fields.or_default("refused").map(|Named(hooks)| hooks),
        }?;
        let Named(events) = fields.or_default("events")?;
        self.code.events.extend(events.into_iter().map(|(name, hook)| ((code, EventName::new(&name)), hook)));

        let slots: [fn(&mut Part) -> &mut Option<Hook>; 3] =
            [|part| &mut part.poll, |part| &mut part.apply, |part| &mut part.refused];
        for (hooks, slot) in [polls, applies, refusals].into_iter().zip(slots) {
            for (class, hook) in hooks {
                let class = ActionClass::new(&class);
                self.expect(&hook.place, class, |ruleset| &ruleset.action);
                self.code.classes.insert(class);
                let part = self.code.parts.entry((code, class)).or_insert(Part { refuses_on_error, ..Part::default() });
                *slot(part) = Some(hook);
            }
        }
        Ok(())
    }

    fn effect(&mut self, entry: &Entry) -> Result<()> {
        const DATA: [&str; 13] = [
            "class",
            "survives_death",
            "indefinite",
            "hidden",
            "harmful",
            "role",
            "priority",
            "host_name",
            "host_description",
            "stacking",
            "duration",
            "begin_message",
            "finish_message",
        ];
        let (name, fields) = (EffectName::new(&entry.name), &entry.fields);
        let stands_alone = fields.0.contains_key("class")?;
        let rule = entry.over(self.ruleset.effect.get(&name).filter(|_| !stands_alone), &DATA)?;
        if name == EffectName::SKILL_MODIFIER {
            return fail(format_args!("the effect '{name}' is the game's own"));
        } else if rule.class.split('.').any(str::is_empty) {
            return fail("an effect needs a class: a dotted path such as \"poison.snake\"");
        }
        let grants = Grants::read(fields)?;
        let life = Life {
            place: entry.place.clone(),
            is_indefinite: fields.get("indefinite")?,
            begin: fields.get("begin")?,
            merge: fields.get("merge")?,
            cure: fields.get("cure")?,
            finish: fields.get("finish")?,
            saving: fields.get("saving")?,
            quitting: fields.get("quitting")?,
            resume: fields.get("resume")?,
        };
        self.hooks(Code::Effect(name), entry)?;
        self.later(&entry.place, move |ruleset| {
            grants.resolve(ruleset).map(|modifiers| ruleset.effect[&name].modifiers.extend(modifiers))
        });
        self.code.lives.insert(name, life);
        self.ruleset.effect.insert(name, rule);
        Ok(())
    }

    fn flag(&mut self, entry: &Entry) -> Result<()> {
        self.ruleset.names.affects.set(Affect::new(&entry.name), true);
        Ok(())
    }

    fn skill(&mut self, entry: &Entry) -> Result<()> {
        const DATA: [&str; 7] = ["growth", "value", "cap", "tips", "help", "classes", "unteachable"];
        let name = Skill::new(&entry.name);
        let rule = entry.over(self.ruleset.skill.get(&name), &DATA)?;
        rule.tips.inspect(|&tips| self.expect(&entry.place, tips, |ruleset| &ruleset.tips));
        rule.classes.keys().for_each(|&class| self.expect(&entry.place, class, |ruleset| &ruleset.class));
        self.ruleset.skill.insert(name, rule);
        Ok(())
    }

    fn tips(&mut self, entry: &Entry) -> Result<()> {
        let name = TipSet::new(&entry.name);
        self.ruleset.tips.insert(name, entry.over(self.ruleset.tips.get(&name), &["advance", "tips"])?);
        Ok(())
    }

    fn tip(&mut self, Entry { fields, place, .. }: &Entry) -> Result<()> {
        let (set, text): (String, String) = (fields.get("set")?, fields.get("text")?);
        self.later(place, move |ruleset| defined(&ruleset.tips, &set).map(|set| ruleset.tips[&set].tips.push(text)));
        Ok(())
    }

    fn command(&mut self, entry: &Entry) -> Result<()> {
        const DATA: [&str; 6] = ["help", "position", "level", "rank", "whole_word", "unlisted"];
        let name = entry.name.to_lowercase();
        if name.contains(char::is_whitespace) {
            return fail("a command's name is one word");
        } else if ["password", "delete"].contains(&name.as_str()) {
            return fail(format_args!(
                "a script cannot take the command '{name}', since players give it their passwords"
            ));
        }
        let rule = ruleset::CommandRule { runs: None, ..entry.over(self.ruleset.command.get(&name), &DATA)? };
        self.code.commands.insert(name.clone(), entry.fields.get("run")?);
        self.expect(&entry.place, rule.rank, |ruleset| &ruleset.rank);
        self.ruleset.command.insert(name, rule);
        Ok(())
    }

    fn login_step(&mut self, entry: &Entry) -> Result<()> {
        let Entry { name, fields, .. } = entry;
        if ["race", "sex", "class", "alignment"].contains(&name.as_str()) {
            return fail(format_args!("the login step '{name}' is the game's own"));
        }
        let step = entry.over(self.ruleset.login_step.get(name), &["question", "choices"])?;
        let named = |hook: Option<Hook>| hook.map(|hook| (name.clone(), hook));
        self.code.login_checks.extend(named(fields.get("check")?));
        self.code.login_finishes.extend(named(fields.get("finish")?));
        self.ruleset.login_step.insert(name.clone(), step);
        Ok(())
    }

    fn gmcp(&mut self, entry: &Entry) -> Result<()> {
        runehold_game::check_package(&entry.name).or_else(fail)?;
        self.code.packages.insert(entry.name.to_lowercase(), entry.fields.get("run")?);
        Ok(())
    }

    fn handler(&mut self, entry: &Entry) -> Result<()> {
        self.code.handlers.insert(entry.name.clone(), entry.fields.get("run")?);
        Ok(())
    }
}
