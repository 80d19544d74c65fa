//! What a scripted poll hook costs, as a multiple of a bare mlua call of the same hook with the same arguments.
//! Run it with `cargo run --release -p runehold-script --example poll_cost`.

use mlua::{Function, Lua, UserData, UserDataFields};
use runehold_game::{Game, Settings};
use runehold_rules::{Action, Code, Participant, perform};
use runehold_world::{ActionClass, Area, Behaviour, Content, Id, Name, RoomTemplate, Ruleset, Saved, Vnum, World};
use std::sync::Arc;
use std::time::Instant;

const HOOK: &str = "function(self, action, result) result.force = result.force / 2 + 1 end";
const CALLS: u32 = 20_000;
const BATCHES: usize = 25;

struct Thing;
struct Force(f64);

impl UserData for Thing {}

impl UserData for Force {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("force", |_, this| Ok(this.0));
        fields.add_field_method_set("force", |_, this, force| {
            this.0 = force;
            Ok(())
        });
    }
}

fn nanoseconds(mut call: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..CALLS).for_each(|_| call());
    start.elapsed().as_nanos() as f64 / f64::from(CALLS)
}

fn main() -> mlua::Result<()> {
    let lua = Lua::new();
    lua.sandbox(true)?;
    let bare: Function = lua.load(HOOK).eval()?;
    let arguments = (lua.create_userdata(Thing)?, lua.create_userdata(Thing)?, lua.create_userdata(Force(0.0))?);

    let script = format!(
        "axis {{ name = 'force' }} action {{ name = 'push', axes = {{ 'force' }} }}
         behaviour {{ name = 'brace', poll = {{ push = {HOOK} }} }}"
    );
    let (ruleset, scripts) = runehold_script::load(&Ruleset::default(), &[("scripts/a.luau".into(), script)]).unwrap();
    let room = Arc::new(RoomTemplate { vnum: Vnum(1), ..RoomTemplate::default() });
    let content = Arc::new(Content::new(vec![Area { room: vec![room], ..Area::default() }]));
    let world = World::new(ruleset, content, Saved::fresh(1));
    let mut game = Game::new(world, String::new(), Settings::default(), scripts.clone());
    let action = Action::new(ActionClass::new("push"), None, Id::of_room(Vnum(1)));
    let who = Participant { owner: action.target, code: Code::Behaviour(Behaviour::new("brace")) };
    let mut outcome = perform(&mut game, &action).unwrap();

    let (mut plain, mut polled) = (f64::MAX, f64::MAX);
    for _ in 0..BATCHES {
        plain = plain.min(nanoseconds(|| bare.call((&arguments.0, &arguments.1, &arguments.2)).unwrap()));
        polled = polled.min(nanoseconds(|| scripts.poll(&game, who, &action, &mut outcome)));
    }
    assert_eq!(outcome.axes()[0].1, 2.0, "{:?}", scripts.take_faults());
    println!("bare call {plain:.0} ns, poll hook {polled:.0} ns, ratio {:.2}", polled / plain);
    Ok(())
}
