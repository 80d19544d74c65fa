//! Tests written in Luau. A test's body is not a hook: it stands outside the game, and plays it through a [`Stage`].

use crate::api::arguments::{Plain, Seconds, Shape, Whole, defined, vnum};
use crate::api::{Api, Class};
use crate::budget::Allowance;
use crate::fault::{Fault, Place, fail};
use crate::handle::Handle;
use crate::runtime::Runtime;
use crate::vm::Vm;
use crate::{Loaded, loading};
use mlua::{Either, Function, Result};
use runehold_game::{Conjured, Game};
use runehold_world::{Id, Ruleset, Span};
use std::cell::RefCell;
use std::{rc::Rc, sync::Arc};

/// A game with players at its connections. What cannot be done is an error for the test to read.
pub trait Stage {
    fn game(&mut self) -> &mut Game;
    /// Delivers what the game has been made to say.
    fn settle(&mut self);
    fn player(&mut self, conjured: Conjured) -> Played<Id>;
    fn connect(&mut self) -> u64;
    fn send(&mut self, seat: Seat, line: &str) -> Played<String>;
    fn heard(&mut self, seat: Seat) -> Played<String>;
    fn quit(&mut self, player: Id) -> Played<()>;
    fn login(&mut self, player: Id) -> Played<()>;
    fn advance(&mut self, span: Span);
    /// Starts a new game from the store, with the same scripts.
    fn restart(&mut self);
    /// What builders have been told of since the last call.
    fn faults(&mut self) -> Vec<String>;
}

pub type Played<T> = std::result::Result<T, String>;

#[derive(Clone, Copy)]
pub enum Seat {
    Player(Id),
    Connection(u64),
}

/// A world's scripts with one file of tests, loaded afresh for each test that is to run.
pub struct Suite {
    ruleset: Arc<Ruleset>,
    runtime: Rc<Runtime>,
}

pub struct Report {
    pub failure: Option<Fault>,
    /// What `print` was given.
    pub printed: String,
}

#[derive(Default)]
pub(crate) struct Rehearsal {
    tests: RefCell<Vec<(String, Function)>>,
    stage: RefCell<Option<Box<dyn Stage>>>,
}

impl Suite {
    pub fn load(ruleset: &Ruleset, sources: &[(String, String)]) -> std::result::Result<Self, Vec<Fault>> {
        let (ruleset, runtime) = loading::load(ruleset, sources, true)?;
        Ok(Self { ruleset, runtime: Rc::new(runtime) })
    }

    pub fn names(&self) -> Vec<String> {
        self.runtime.vm.rehearsal.tests.borrow().iter().map(|(name, _)| name.clone()).collect()
    }

    /// Runs the test at `index` of [`Self::names`], on a stage that is made for these scripts.
    pub fn run<S: Stage + 'static>(self, index: usize, stage: impl FnOnce(Loaded) -> S) -> Report {
        let Runtime { lua, vm, .. } = &*self.runtime;
        let body = vm.rehearsal.tests.borrow()[index].1.clone();
        vm.printed.replace(Some(String::new()));
        let stage = stage((self.ruleset, self.runtime.clone()));
        vm.rehearsal.stage.replace(Some(Box::new(stage)));
        let result = vm.budget.afresh(lua, Allowance::TEST, || body.call::<()>(lua.create_any_userdata(Tester)?));
        // The stage's game holds this VM, so neither would ever be dropped.
        vm.rehearsal.stage.take();
        Report {
            failure: result.err().map(|error| Fault::of(&error, &Place::of(&body))),
            printed: vm.printed.take().unwrap_or_default(),
        }
    }
}

impl Rehearsal {
    /// None outside a test's body.
    fn stage<R>(&self, work: impl FnOnce(&mut dyn Stage) -> R) -> Option<R> {
        Some(work(self.stage.try_borrow_mut().ok()?.as_mut()?.as_mut()))
    }

    pub fn read<R>(&self, work: impl FnOnce(&Game) -> R) -> Option<R> {
        self.stage(|stage| work(stage.game()))
    }

    pub fn write<R>(&self, work: impl FnOnce(&mut Game) -> R) -> Option<R> {
        self.stage(|stage| {
            let result = work(stage.game());
            stage.settle();
            result
        })
    }
}

fn play<R>(vm: &Vm, work: impl FnOnce(&mut dyn Stage) -> Played<R>) -> Result<R> {
    vm.rehearsal
        .stage(work)
        .unwrap_or_else(|| Err("`t` is for the body of a test, not for its hooks".into()))
        .or_else(fail)
}

struct Tester;

const PLAYER: Shape = Shape {
    name: "TestPlayer",
    fields: &[
        ("name: string", "That of a player who has quit brings them back as they were."),
        ("room: (number | Entity)?", "Where newcomers start, by default."),
        ("level: number?", "1 by default."),
        ("race: string?", "`human` by default."),
        ("class: string?", "The hardiest, by default."),
    ],
};

pub(crate) fn declare(api: &mut Api) -> Result<()> {
    api.section(
        "",
        "Tests",
        "`runehold test WORLD` runs every `tests/**/*.luau`. Each test gets a fresh world, a fixed seed and a clock that \
         moves only when told. A test file may hold definitions, which no other file's tests see.",
    );
    api.global(
        "test(name: string, body: (t: Tester) -> ())",
        "A test, which fails if its body raises an error.",
        |vm, test| {
            if vm.draft.borrow().is_none() {
                return fail("test() belongs at the top of a file, not in a hook or another test");
            }
            vm.rehearsal.tests.borrow_mut().push(test);
            Ok(())
        },
    )?;
    api.class("Tester", declare_tester)
}

fn seat(who: Either<u64, Handle>) -> Seat {
    match who {
        Either::Left(connection) => Seat::Connection(connection),
        Either::Right(Handle(id)) => Seat::Player(id),
    }
}

fn conjure(vm: &Vm, table: Plain) -> Result<Handle> {
    let fields = PLAYER.open(table)?;
    let (race, class): (Option<String>, Option<String>) = (fields.get("race")?, fields.get("class")?);
    let ruleset = vm.read(|world| Ok(Arc::clone(world.ruleset())))?;
    let room = fields.get::<Option<crate::api::arguments::Spot>>("room")?;
    let conjured = Conjured {
        name: fields.get("name")?,
        room: room.map(|room| vnum(room.0.0 as i64)).transpose()?,
        level: fields.or_default::<Whole>("level")?.0,
        race: race.map(|race| defined(&ruleset.race, &race)).transpose()?,
        class: class.map(|class| defined(&ruleset.class, &class)).transpose()?,
    };
    play(vm, |stage| stage.player(conjured)).map(Handle)
}

fn declare_tester(class: &mut Class<Tester>) {
    class.section("The tester", "A test's body is given this as `t`. Text comes without colour.");
    class.method(
        "player(options: TestPlayer): Entity",
        "Makes a player, in the game and with nothing in hand.",
        |vm, _, table| conjure(vm, table),
    );
    class.shape(&PLAYER);
    class.method(
        "connect(): number",
        "Opens a connection at the first question. What it hears includes its prompts.",
        |vm, _, ()| play(vm, |stage| Ok(stage.connect())),
    );
    class.method(
        "send(who: Entity | number, line: string): string",
        "Types a line, and returns the reply. Time passes only if a wait state holds the line back.",
        |vm, _, (who, line): (_, String)| play(vm, |stage| stage.send(seat(who), &line)),
    );
    class.method(
        "heard(who: Entity | number): string",
        "All that was sent since the last call, replies included.",
        |vm, _, who| play(vm, |stage| stage.heard(seat(who))),
    );
    class.method("advance(seconds: number)", "Moves the clock, running what falls due.", |vm, _, Seconds(span)| {
        play(vm, |stage| {
            stage.advance(span);
            Ok(())
        })
    });
    class.method("restart()", "Saves to a real store and starts from it. Handles stay valid.", |vm, _, ()| {
        play(vm, |stage| {
            stage.restart();
            Ok(())
        })
    });
    class.method("quit(player: Entity)", "Has a player quit.", |vm, _, Handle(id)| play(vm, |stage| stage.quit(id)));
    class.method(
        "login(player: Entity)",
        "Brings back a player who has quit. Their handles work again.",
        |vm, _, Handle(id)| play(vm, |stage| stage.login(id)),
    );
    class.method("reset()", "Resets every area.", |vm, _, ()| {
        vm.write(|game| {
            game.world().areas().to_vec().into_iter().for_each(|area| game.reset_area(area));
            Ok(())
        })
    });
    class.method(
        "faults(): { string }",
        "What builders were told since the last call. A fault does not fail a test.",
        |vm, _, ()| play(vm, |stage| Ok(stage.faults())),
    );
}
