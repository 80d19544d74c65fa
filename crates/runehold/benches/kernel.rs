//! What the rules kernel costs, as ratios within one run: `cargo bench -p runehold --bench kernel`.

use mlua::{Function, Lua, UserData, UserDataFields};
use runehold::Stage;
use runehold_game::Input;
use runehold_rules::{Action, Code, Host, Participant, effects, perform};
use runehold_world::*;
use std::hint::black_box;
use std::time::Instant;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 9;
const CALLS: u32 = 100_000;
const HOOK: &str = "function(self, action, result) result.leverage -= 30 end";
const AREA: &str = r#"
version = 1
room = [{ vnum = 1, name = "A Yard" }, { vnum = 2, name = "A Shed" }]
item = [{ vnum = 1, name = "a hatch" }, { vnum = 2, name = "a pebble" }]
"#;

fn stage() -> Stage {
    let script = format!(
        r#"
        axis {{ name = "leverage" }}
        action {{ name = "pry", axes = {{ "leverage" }} }}
        behaviour {{ name = "rusted", attach = {{ items = {{ 1, 2 }} }}, poll = {{ pry = {HOOK} }} }}
        effect {{
            name = "hiccups",
            class = "curse",
            begin = function(fx) fx:every({{ 8, 20 }}, "hic") end,
            events = {{ hic = function(fx) fx.arg += 1 end }},
        }}"#
    );
    Stage::with_files(&[("areas/yard.toml", AREA), ("scripts/bench.luau", &script)])
}

fn spawn(stage: &mut Stage, item: u32, room: u32) -> Id {
    stage.game_mut().spawn_item(Vnum(item), Id::of_room(Vnum(room))).expect("the area has it")
}

fn nanoseconds(call: &mut impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..CALLS).for_each(|_| call());
    start.elapsed().as_nanos() as f64 / f64::from(CALLS)
}

/// Times the two in turn, and prints the medians.
fn compare(what: &str, mut base: impl FnMut(), mut loaded: impl FnMut()) {
    let (mut bases, mut loads): (Vec<f64>, Vec<f64>) =
        (0..ROUNDS).map(|_| (nanoseconds(&mut base), nanoseconds(&mut loaded))).unzip();
    let [base, loaded] =
        [&mut bases, &mut loads].map(|times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
    println!("{what}: {loaded:.0} ns against {base:.0} ns, {:.2} times", loaded / base);
}

fn prying(watches: usize) -> impl FnMut() {
    let mut stage = stage();
    let (hatch, pry) = (spawn(&mut stage, 1, 1), ActionClass::new("pry"));
    for _ in 0..watches {
        let (owner, world) = (spawn(&mut stage, 2, 2), stage.world_mut());
        let subjects = [Subject::Actions(vec![pry]), Subject::Entities(vec![owner], Role::Target)];
        let criteria = subjects.map(|subject| Criterion { subject, sufficient: false }).into();
        let serial = world.next_serial();
        world.add_watch(owner, Watch { serial, priority: 0, criteria });
    }
    let action = Action::new(pry, spawn(&mut stage, 2, 1), hatch);
    move || drop(black_box(perform(stage.game_mut(), &action)))
}

fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0)
}

/// Fires the events of this many instances, ten on each host.
fn hiccuping(instances: usize) -> impl FnMut() {
    let mut stage = stage();
    let hosts: Vec<Id> = (0..instances / 10).map(|_| spawn(&mut stage, 2, 2)).collect();
    stage.world_mut().take_changes();
    let before = resident_bytes();
    for (count, &host) in hosts.iter().cycle().take(instances).enumerate() {
        let hiccups = Effect { arg: 0.into(), ..Effect::new(EffectName::new("hiccups")) };
        effects::add(stage.game_mut(), host, hiccups).expect("it is defined");
        if count % 1000 == 0 {
            stage.world_mut().take_changes();
        }
    }
    if let Some((before, after)) = before.zip(resident_bytes()).filter(|_| instances >= 100_000) {
        println!("an effect instance with its event: {:.0} bytes", (after - before) / instances as f64);
    }
    move || stage.game_mut().handle(Input::Timer)
}

struct Bare(f64);

impl UserData for Bare {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("leverage", |_, this| Ok(this.0));
        fields.add_field_method_set("leverage", |_, this, value| {
            this.0 = value;
            Ok(())
        });
    }
}

/// The same hook on a VM with no sandbox or budget, and three arguments made beforehand.
fn bare_call() -> impl FnMut() {
    let lua = Lua::new();
    let hook: Function = lua.load(HOOK).eval().expect("it is a function");
    let [one, two, three] = [(); 3].map(|()| lua.create_userdata(Bare(0.0)).expect("there is memory"));
    move || {
        black_box(&lua);
        hook.call::<()>((&one, &two, &three)).expect("it runs");
    }
}

fn scripted_poll() -> impl FnMut() {
    let mut stage = stage();
    let action = Action::new(ActionClass::new("pry"), spawn(&mut stage, 2, 1), spawn(&mut stage, 1, 1));
    let mut outcome = perform(stage.game_mut(), &action).expect("it is defined");
    let (hooks, who) =
        (stage.game().hooks(), Participant { owner: action.target, code: Code::Behaviour(Behaviour::new("rusted")) });
    move || hooks.poll(stage.game(), who, &action, black_box(&mut outcome))
}

fn main() {
    compare("an effect event with 1,000,000 pending, and with 1,000", hiccuping(1000), hiccuping(1_000_000));
    compare("an action with 100,000 unrelated watches, and with none", prying(0), prying(100_000));
    compare("a scripted poll hook, and a bare mlua call", bare_call(), scripted_poll());
}
