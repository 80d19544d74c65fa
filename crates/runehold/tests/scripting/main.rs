//! The script API and its sandbox, through the test runner, the loader and `eval`.

use runehold::{Score, Sources, Stage, run_tests};
use runehold_formats::Source;
use runehold_session::Control;
use runehold_world::Span;
use std::{fs, path::Path, thread};

const AREA: &str = include_str!("world/areas/shed.toml");

fn run(world: &Path) -> (Score, String) {
    let world = world.to_owned();
    let run = move || {
        let mut out = Vec::new();
        let score = run_tests(&Sources::open(Source::Path(world), &[]).unwrap(), &mut out).unwrap();
        (score, String::from_utf8(out).unwrap())
    };
    thread::Builder::new().stack_size(64 << 20).spawn(run).unwrap().join().unwrap()
}

fn run_files(files: &[(&str, &str)]) -> (Score, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files.iter().chain(&[("areas/shed.toml", AREA)]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    run(folder.path())
}

fn shed(script: &str) -> Stage {
    Stage::with_files(&[("areas/shed.toml", AREA), ("scripts/a.luau", script)])
}

fn eval(stage: &mut Stage, code: &str) -> Result<String, String> {
    stage.control(Control::Eval { code: code.into() })
}

#[test]
fn the_luau_tests_pass() {
    let (score, output) = run(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scripting/world"));
    assert!(score.failed == 0 && score.passed > 0, "{output}");
}

#[test]
fn failures_give_file_and_line_and_tests_are_kept_apart() {
    let first = "axis { name = 'x' }\nlocal runs = 0\n\
                 for _, name in { 'one', 'two' } do test(name, function() runs += 1 assert(runs == 1) end) end\n\
                 test('wrong', function() print({ 1, a = 'b' })\n assert(false, 'not so') end)";
    let second = "axis { name = 'x' }\ntest('dead', function()\n world.room(100):destroy() end)";
    let (_, output) =
        run_files(&[("tests/a.luau", first), ("tests/deep/b.luau", second), ("tests/c.luau", "\nlocal = 1")]);
    for expected in [
        "FAIL tests/a.luau: wrong\n     { 1, a = \"b\" }\n     tests/a.luau:5: not so\n",
        "tests/deep/b.luau:3: only mobs and items can be destroyed\n",
        "FAIL tests/c.luau: cannot be loaded\n     tests/c.luau:2: ",
    ] {
        assert!(output.contains(expected), "{output}");
    }
    assert!(output.ends_with("\n2 passed, 3 failed\n"), "{output}");
}

#[test]
fn a_script_that_will_not_load_fails_the_run() {
    let (score, output) = run_files(&[("scripts/a.luau", "error('no')")]);
    assert!(score.failed == 1 && output.contains("scripts/a.luau:1: no\n"), "{output}");
}

#[test]
fn the_same_test_rolls_the_same_dice() {
    let files = [("tests/a.luau", "test('dice', function() print(math.random(), math.random(1e9), roll(9, 99)) end)")];
    assert_eq!(run_files(&files), run_files(&files));
}

#[test]
fn a_faulty_script_is_refused_with_its_place_and_the_old_code_runs_on() {
    let mut stage = shed("command { name = 'zap', run = function(who) who:tell('Zap!') end }");
    let ana = stage.player("Ana", 100, 1, None, None);
    for (script, expected) in [
        (
            "command { name = 'ZAP', run = print }",
            "2: the command 'ZAP' is defined twice: here, and already at scripts/a.luau:1",
        ),
        ("action { name = 'damage' }", "2: the action class 'damage' is defined twice"),
        ("behaviour { name = 'b', aply = {} }", "2: unknown field 'aply'; did you mean 'apply'?"),
        (
            "behaviour { name = 'b', poll = {\n damge = function() end } }",
            "3: no action class is named 'damge'; did you mean 'damage'?",
        ),
        ("behaviour { name = 'b', role = 'boss' }", "2: field 'role': unknown variant `boss`"),
        ("behaviour { name = 'b', poll = { damage = 3 } }", "2: field 'poll': expected a function"),
        ("action { name = 'a', axes = { 'nope' } }", "2: no axis is named 'nope'"),
        ("axis { name = 'a', min = 2, max = 1 }", "2: an axis's min cannot be above its max"),
        ("effect { name = 'e' }", "2: an effect needs a class"),
        ("effect { name = 'e', class = 'c', modifiers = { dx = 1 } }", "2: no stat is named 'dx'; did you mean 'dex'?"),
        ("effect { name = 'e', class = 'c', skills = { nope = 1 } }", "2: no skill is named 'nope'"),
        (
            "effect { name = 'e', class = 'c', flags = { 'flyng' } }",
            "2: no flag is named 'flyng'; did you mean 'flying'?",
        ),
        ("skill { name = 's', tips = 'nope' }", "2: no tip set is named 'nope'"),
        ("tip { set = 'nope', text = 'x' }", "2: no tip set is named 'nope'"),
        ("command { name = 'password', run = print }", "2: a script cannot take the command 'password'"),
        ("command { name = 'c' }", "2: the field 'run' is missing"),
        ("world.room(100)", "2: the world cannot be used while scripts load"),
        ("require('./b')", "2: scripts/b.luau requires itself"),
        ("while true do end", "2: stopped: it ran past its budget"),
        ("if then", "2: Expected"),
    ] {
        stage.write("scripts/b.luau", &format!("\u{feff}-- A comment.\r\n{script}"));
        let fault = stage.control(Control::Reload).unwrap_err();
        assert!(fault.starts_with(&format!("scripts/b.luau:{expected}")), "{script}: {fault}");
    }
    assert_eq!(stage.send(ana, "zap"), "Zap!\n");
}

#[test]
fn a_reload_keeps_timers_and_open_questions() {
    let script = |sound| {
        format!(
            "effect {{ name = 'bell', class = 'c', begin = function(fx) fx:every(60, 'ring') end,
                       events = {{ ring = function(fx) fx.host:tell('{sound}') end }} }}"
        )
    };
    let mut stage = shed(&script("Ding."));
    let ana = stage.player("Ana", 100, 1, None, None);
    eval(
        &mut stage,
        "local ana = world.player('Ana') ana:add_effect('bell') ana:ask('Well?', function(it) ana:tell(it) end)",
    )
    .unwrap();
    stage.write("scripts/a.luau", &script("Dong."));
    for _ in 0..3 {
        stage.advance(Span::seconds(20));
        stage.control(Control::Reload).unwrap();
    }
    assert_eq!(stage.heard(ana).matches("ng.").collect::<Vec<_>>().len(), 1);
    assert_eq!(stage.send(ana, "Fine."), "Fine.\n");
    stage.advance(Span::seconds(60));
    assert!(stage.heard(ana).contains("Dong."));
}

#[test]
fn a_script_can_give_code_to_an_effect_that_the_ruleset_declares() {
    let mut stage = shed("effect { name = 'armor', cure = function() return true end }");
    let code = "local room = world.room(100) return room:add_effect('armor').class, room:cure('magic', 0)";
    assert_eq!(eval(&mut stage, code).unwrap(), "magic.protection.armor\t1");
}

#[test]
fn eval_shows_what_it_returns() {
    let mut stage = shed("");
    assert_eq!(eval(&mut stage, "1 + 1, 'two'").unwrap(), "2\ttwo");
    assert_eq!(eval(&mut stage, "world.state.n = { 1, at = world.room(100) }").unwrap(), "");
    assert_eq!(eval(&mut stage, "print('so') return world.state").unwrap(), "so\n{ n = { 1, at = The Shed [100] } }");
    assert_eq!(eval(&mut stage, "world.state.k = 1 world.state.k += 1 return world.state.k").unwrap(), "2");
    assert_eq!(
        eval(&mut stage, "act('damage', nil, world.room(100), { amount = 3 })").unwrap(),
        "result of damage, damage 3"
    );
    assert_eq!(
        eval(&mut stage, "\nworld.rom(1)").unwrap_err(),
        "eval:2: world has no field 'rom'; did you mean 'room'?"
    );
}
