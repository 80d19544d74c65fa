//! Actions and their results, as hooks see them. Polls are many and never nest, so theirs are made once and used again.

use super::arguments::{Named, Prose, defined};
use super::{Api, Class, Section};
use crate::fault::fail;
use crate::handle::Handle;
use crate::saved::{self, Saved};
use crate::text;
use crate::vm::Vm;
use mlua::{AnyUserData, IntoLua, Lua, MetaMethod, Result, UserDataFields, UserDataMethods};
use runehold_rules::{Action, Outcome, perform};
use runehold_world::{ActionClass, Axis, Id, Name, Ruleset, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const NO_REASON: &str = "You cannot do that.";
const POLLS_KEPT: usize = 64;
const STEPS_FOR_ACTION: usize = 50;

/// An action.
pub struct Deed(pub Rc<RefCell<Action>>);

/// A result.
pub struct Tally(Rc<Sheet>);

struct Sheet {
    class: Cell<ActionClass>,
    axes: RefCell<Vec<(Axis, f64)>>,
    refusal: RefCell<Option<String>>,
    changed: Vec<f64>,
    is_open: Cell<bool>,
}

pub struct Poll {
    /// Used in turn, so that a script can still read the last few that it was given.
    actions: Vec<(Deed, AnyUserData)>,
    turn: Cell<usize>,
    sheet: Rc<Sheet>,
    result: AnyUserData,
}

impl Poll {
    pub fn new(lua: &Lua) -> Result<Self> {
        let blank = Action::new(ActionClass::LOOK, None, Id::WORLD);
        let Tally(sheet) = Tally::of(&blank, &Outcome::default(), &[]);
        let with_handle = |deed: Deed| Ok((Deed(Rc::clone(&deed.0)), lua.create_any_userdata(deed)?));
        let actions = (0..POLLS_KEPT).map(|_| with_handle(Deed::of(&blank))).collect::<Result<_>>()?;
        Ok(Self { actions, turn: Cell::new(0), result: lua.create_any_userdata(Tally(Rc::clone(&sheet)))?, sheet })
    }

    /// Has a hook adjust the outcome, which stays as it was if the hook fails. Returns whether it succeeded.
    pub fn ask(
        &self,
        action: &Action,
        outcome: &mut Outcome,
        hook: impl FnOnce(&AnyUserData, &AnyUserData) -> Option<()>,
    ) -> bool {
        self.turn.update(|turn| (turn + 1) % POLLS_KEPT);
        let (sheet, (Deed(kept), deed)) = (&self.sheet, &self.actions[self.turn.get()]);
        let mut details = std::mem::take(&mut kept.borrow_mut().details);
        details.clone_from(&action.details);
        kept.replace(Action { details, ..*action });
        sheet.class.set(action.class);
        outcome.axes().clone_into(&mut sheet.axes.borrow_mut());
        sheet.is_open.set(true);
        let succeeded = hook(deed, &self.result).is_some();
        sheet.is_open.set(false);
        let refusal = sheet.refusal.take();
        if succeeded {
            sheet.axes.borrow().iter().for_each(|&(axis, value)| outcome.propose(axis, value));
            outcome.refusal = refusal.map(Into::into);
        }
        succeeded
    }
}

impl Deed {
    pub fn of(action: &Action) -> Self {
        Self(Rc::new(RefCell::new(action.clone())))
    }
}

impl IntoLua for Deed {
    fn into_lua(self, lua: &Lua) -> Result<mlua::Value> {
        lua.create_any_userdata(self)?.into_lua(lua)
    }
}

impl Tally {
    pub fn of(action: &Action, outcome: &Outcome, changed: &[f64]) -> Self {
        Self(Rc::new(Sheet {
            class: Cell::new(action.class),
            axes: RefCell::new(outcome.axes().to_vec()),
            refusal: RefCell::new(outcome.refusal.as_ref().map(|refusal| refusal.message.clone())),
            changed: changed.to_vec(),
            is_open: Cell::new(false),
        }))
    }

    fn index(&self, axis: Axis) -> Result<usize> {
        let index = self.0.axes.borrow().iter().position(|(other, _)| *other == axis);
        index.map_or_else(|| self.lacks(axis.as_str()), Ok)
    }

    fn lacks<T>(&self, axis: &str) -> Result<T> {
        fail(format_args!("the action '{}' has no axis '{axis}'", self.0.class.get()))
    }

    fn open(&self) -> Result<&Sheet> {
        if self.0.is_open.get() { Ok(&self.0) } else { fail("a result can be changed only in a poll hook") }
    }

    fn refuse(&self, message: Option<Prose>) -> Result<()> {
        self.open()?.refusal.replace(Some(message.unwrap_or_default().0));
        Ok(())
    }
}

impl IntoLua for Tally {
    fn into_lua(self, lua: &Lua) -> Result<mlua::Value> {
        lua.create_any_userdata(self)?.into_lua(lua)
    }
}

/// Whether a detail is in a player's own words, and so is escaped for scripts.
fn is_typed(class: ActionClass, detail: &str) -> bool {
    const WORDY: [ActionClass; 5] =
        [ActionClass::SAY, ActionClass::TELL, ActionClass::EMOTE, ActionClass::BROADCAST, ActionClass::CAST];
    (detail == "words" && WORDY.contains(&class))
        || matches!((class, detail), (ActionClass::SEE, "text") | (ActionClass::ADOPT, "name"))
}

pub fn act(vm: &Vm, class: &str, origin: Option<Id>, target: Id, Named(details): Named<Saved>) -> Result<Tally> {
    vm.budget.charge(STEPS_FOR_ACTION);
    vm.write(|game| {
        let mut action = Action::new(defined(&game.world().ruleset().action, class)?, origin, target);
        for (name, Saved(value)) in details {
            let typed = value.as_text().filter(|_| is_typed(action.class, &name)).map(text::as_typed);
            action.details.push((name.into(), typed.map_or(value, Value::from)));
        }
        Ok(Tally::of(&action, &perform(game, &action).or_else(fail)?, &[]))
    })
}

pub fn declare(class: &mut Class<Deed>) {
    class.section("Actions", "What a hook is asked about. The action that a poll hook is given is used again 64 polls later, so keep its fields \
         and not the thing itself.");
    class
        .registry
        .add_meta_method(MetaMethod::ToString, |_, Deed(action), ()| Ok(format!("action {}", action.borrow().class)));
    class.field("class: string", "The name of its class.", |_, Deed(action)| Ok(action.borrow().class.as_str()));
    class.field("origin: Entity?", "Who does it, if anyone.", |_, Deed(action)| Ok(action.borrow().origin.map(Handle)));
    class.field("target: Entity", "What it is done to.", |_, Deed(action)| Ok(Handle(action.borrow().target)));
    class.field(
        "details: { [string]: any }",
        "Never nil, and read-only. A player's words in it are escaped.",
        |vm, Deed(action)| {
            let (lua, action) = (vm.lua(), action.borrow());
            let details = lua.create_table()?;
            for (name, value) in &action.details {
                match value.as_text() {
                    Some(typed) if is_typed(action.class, name) => {
                        details.raw_set(name.as_ref(), text::escape(typed))?
                    }
                    _ => details.raw_set(name.as_ref(), saved::to_lua(&lua, value)?)?,
                }
            }
            details.set_readonly(true);
            Ok(details)
        },
    );
    class.field("forced: boolean", "It could not be refused, and nobody was polled.", |_, Deed(action)| {
        Ok(action.borrow().forced)
    });
}

pub fn install_results(vm: &Rc<Vm>, ruleset: &Ruleset) -> Result<Vec<Section>> {
    let mut api = Api::new(vm);
    api.class::<Tally>("Result", |class| {
        class.section(
            "Results",
            "A result has a number for each axis of its action's class, such as `result.damage`. A poll hook may set \
             them, and they are clamped when it returns. Anywhere else a result is read-only. Any other axis is an error. \
             A poll hook's result is used again for the next poll, so keep its numbers and not the thing itself.",
        );
        class.field("refused: string?", "Nil, or why the action was refused.", |_, tally| {
            Ok(tally.0.refusal.borrow().clone().map(|message| if message.is_empty() { NO_REASON.into() } else { message }))
        });
        class.method("refuse(message: string?)", "Stops the action when this poll hook returns.", |_, tally, message| tally.refuse(message));
        class.method("changed(axis: string): number", "In `apply`, what this hook's own poll added to an axis.", |_, tally, axis: String| {
            let index = Axis::find(&axis).map_or_else(|| tally.lacks(&axis), |axis| tally.index(axis))?;
            Ok(tally.0.changed.get(index).copied().unwrap_or(0.0))
        });
        class.registry.add_meta_method(MetaMethod::ToString, |_, Tally(sheet), ()| {
            let axes: String = sheet.axes.borrow().iter().map(|(axis, value)| format!(", {axis} {value}")).collect();
            let refusal = sheet.refusal.borrow().as_ref().map(|message| format!(", refused {message:?}"));
            Ok(format!("result of {}{axes}{}", sheet.class.get(), refusal.unwrap_or_default()))
        });
        for &axis in ruleset.axis.keys() {
            class.registry.add_field_method_get(axis.as_str(), move |_, tally| Ok(tally.0.axes.borrow()[tally.index(axis)?].1));
            class.registry.add_field_method_set(axis.as_str(), move |_, tally, value: f64| {
                let index = tally.index(axis)?;
                if value.is_nan() {
                    return fail(format_args!("the axis '{axis}' cannot be NaN"));
                }
                tally.open()?.axes.borrow_mut()[index].1 = value;
                Ok(())
            });
        }
    })?;
    Ok(api.sections)
}
