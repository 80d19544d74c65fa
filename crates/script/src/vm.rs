//! What the API's functions share: the way to the game, the budget, and the record of faults.

use crate::budget::{Allowance, Budget, MOST_NESTED};
use crate::definitions::Draft;
use crate::fault::{Fault, OUT_OF_MEMORY, Place, fail};
use crate::handle::Handles;
use crate::loading::Modules;
use crate::loan::Loan;
use crate::proxy::Roots;
use crate::testing::Rehearsal;
use mlua::{FromLua, FromLuaMulti, Function, IntoLuaMulti, Lua, Result, WeakLua};
use runehold_game::Game;
use runehold_text::Text;
use runehold_world::World;
use rustc_hash::FxHashSet;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A hook that is stopped while it keeps this much more memory than it began with is switched off.
const MOST_HOARDED: usize = 8 << 20;
/// So is one that keeps this much, in such amounts, without being stopped.
const MOST_KEPT: usize = 32 << 20;
const STEPS_FOR_WRITE: usize = 20;
const NO_GAME: &str = "the world cannot be used while scripts load; do this in a hook";

pub struct Vm {
    lua: WeakLua,
    pub game: Loan<Game>,
    pub budget: Budget,
    /// How many of the commands that scripts have given are under way.
    pub commands: Cell<u32>,
    pub handles: Handles,
    pub roots: Roots,
    pub modules: Modules,
    /// The definitions so far, while scripts load.
    pub draft: RefCell<Option<Draft>>,
    pub handler_names: RefCell<FxHashSet<String>>,
    pub rehearsal: Rehearsal,
    /// While there is one, `print` adds to it in place of the log.
    pub printed: RefCell<Option<String>>,
    faults: RefCell<Vec<String>>,
    reported: RefCell<FxHashSet<Place>>,
    /// The growth of all hooks together, so that none is blamed for the hooks that it sets off.
    blamed: Cell<isize>,
    /// The hook with the most growth, which is the likeliest cause of a leak.
    pub greediest: RefCell<(isize, Place)>,
}

/// A script's function that the game calls.
pub struct Hook {
    function: Function,
    pub place: Place,
    is_off: Cell<bool>,
    /// What its calls have added to memory, less what was collected during them.
    growth: Cell<isize>,
    /// What it is known to have kept.
    kept: Cell<usize>,
}

impl FromLua for Hook {
    fn from_lua(value: mlua::Value, lua: &Lua) -> Result<Self> {
        let function = Function::from_lua(value, lua)?;
        let (is_off, growth, kept) = Default::default();
        Ok(Self { place: Place::of(&function), function, is_off, growth, kept })
    }
}

impl Vm {
    pub fn new(lua: &Lua) -> Result<Rc<Self>> {
        let (game, budget, roots, modules, draft, handler_names, rehearsal, printed, faults, reported) =
            Default::default();
        let (handles, weak) = (Handles::new(lua)?, lua.weak());
        let vm = Self {
            lua: weak,
            game,
            budget,
            commands: Cell::default(),
            handles,
            roots,
            modules,
            draft,
            handler_names,
            rehearsal,
            printed,
            faults,
            reported,
            blamed: Cell::default(),
            greediest: RefCell::default(),
        };
        let vm = Rc::new(vm);
        lua.set_app_data(Rc::clone(&vm));
        Ok(vm)
    }

    pub fn of(lua: &Lua) -> Rc<Self> {
        Rc::clone(&lua.app_data_ref().expect("every Lua state here is made with its Vm"))
    }

    pub fn lua(&self) -> Lua {
        self.lua.upgrade()
    }

    pub fn read<R>(&self, work: impl FnOnce(&World) -> Result<R>) -> Result<R> {
        let work = |game: &Game| work(game.world());
        let done = if self.game.is_lent() { self.game.read(work) } else { self.rehearsal.read(work) };
        done.unwrap_or_else(|| fail(NO_GAME))
    }

    pub fn write<R>(&self, work: impl FnOnce(&mut Game) -> Result<R>) -> Result<R> {
        self.budget.charge(STEPS_FOR_WRITE);
        if self.game.is_lent() {
            self.game
                .write(work)
                .unwrap_or_else(|| fail("a poll hook or a check cannot change anything; do this in apply"))
        } else {
            self.rehearsal.write(work).unwrap_or_else(|| fail(NO_GAME))
        }
    }

    /// Calls a hook under the budget. None means that it failed, and that builders will hear of it.
    pub fn call<R: FromLuaMulti>(&self, lua: &Lua, hook: &Hook, arguments: impl IntoLuaMulti) -> Option<R> {
        if hook.is_off.get() {
            return None;
        }
        if self.budget.is_too_deep() {
            self.report(
                &hook.place,
                hook.place.fault(format!("not run: hooks are nested more than {MOST_NESTED} deep")),
            );
            return None;
        }
        let memory = self.unblamed(lua);
        self.budget.spend(lua, Allowance::HOOK, || {
            let result = hook.function.call(arguments);
            if result.is_err() || self.unblamed(lua) != memory {
                self.review(lua, hook, result.as_ref().err(), memory);
            }
            result.ok()
        })
    }

    fn unblamed(&self, lua: &Lua) -> isize {
        lua.used_memory() as isize - self.blamed.get()
    }

    /// Reports a hook's failure, and switches it off if it hoards memory, whether or not it caught its own error.
    fn review(&self, lua: &Lua, hook: &Hook, error: Option<&mlua::Error>, memory_before: isize) {
        if self.unblamed(lua) - memory_before > MOST_HOARDED as isize {
            lua.gc_collect().ok();
            self.budget.allow_memory(lua);
        }
        let growth = self.unblamed(lua) - memory_before;
        self.blamed.update(|total| total + growth);
        hook.growth.update(|total| total + growth);
        if hook.growth.get() > self.greediest.borrow().0 {
            self.greediest.replace((hook.growth.get(), hook.place.clone()));
        }
        let fault = error.map(|error| Fault::of(error, &hook.place));
        let is_stopped =
            fault.as_ref().is_some_and(|fault| self.budget.exhausted().is_some() || fault.message == OUT_OF_MEMORY);
        let hoarded = usize::try_from(growth).ok().filter(|&grown| grown > MOST_HOARDED).unwrap_or(0);
        hook.kept.update(|kept| kept + hoarded);
        if hoarded > 0 && (is_stopped || hook.kept.get() >= MOST_KEPT) {
            let mut fault = fault.unwrap_or_else(|| hook.place.fault("stopped: it takes too much memory"));
            fault.message += "; it kept the memory that it took, so it is switched off until the next reload";
            hook.is_off.set(true);
            self.reported.borrow_mut().remove(&hook.place);
            self.report(&hook.place, fault);
        } else if let Some(fault) = fault {
            // A loop is stopped at any of its lines, so the hook is what counts as the place.
            let place =
                if is_stopped { hook.place.clone() } else { Place { file: fault.file.clone(), line: fault.line } };
            self.report(&place, fault);
        }
    }

    /// Says nothing of a place that has been reported before.
    pub fn report(&self, place: &Place, fault: Fault) {
        if self.reported.borrow_mut().insert(place.clone()) {
            self.faults.borrow_mut().push(Text::plain(&fault.to_string()).as_str().to_owned());
        }
    }

    /// Tells builders of something that is no fault of one line.
    pub fn warn(&self, warning: String) {
        self.faults.borrow_mut().push(warning);
    }

    pub fn take_faults(&self) -> Vec<String> {
        self.faults.take()
    }

    pub fn print(&self, line: &str) {
        self.budget.charge(100 + line.len());
        let line = Text::plain(line);
        match self.printed.borrow_mut().as_mut() {
            Some(printed) => printed.extend([line.as_str(), "\n"]),
            None => tracing::info!("{}: {}", Place::here(&self.lua()), line.as_str().replace('\n', "\n  ")),
        }
    }
}
