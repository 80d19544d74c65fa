//! The rules of actions, effects, equipment and skills, a test for each. Most are in Luau, under `world/tests`.

mod builders;
#[allow(dead_code, reason = "the server tests use the rest")]
#[path = "../server/harness.rs"]
mod harness;
mod live;
mod manual;
mod runaways;

use runehold::{Sources, Stage, run_tests};
use runehold_formats::Source;
use runehold_session::Control;
use std::path::{Path, PathBuf};
use std::{process::Command, thread};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn assert_tests_pass(world: &Path) {
    let world = world.to_owned();
    let run = move || {
        let mut out = Vec::new();
        let score = run_tests(&Sources::open(Source::Path(world), &[]).unwrap(), &mut out);
        let out = String::from_utf8(out).unwrap();
        assert!(score.is_ok_and(|score| score.failed == 0 && score.passed > 0), "{out}");
    };
    thread::Builder::new().stack_size(64 << 20).spawn(run).unwrap().join().unwrap();
}

/// A room, a goat and a shield, with one script.
fn yard(script: &str, rules: &str) -> Stage {
    const AREA: &str = r#"
        name = "The Yard"
        room = [{ vnum = 100, name = "The Yard", flags = ["indoors"] }]
        mob = [{ vnum = 110, name = "a goat", keywords = "goat", hit_dice = [1, 1, 499] }]
        item = [{ vnum = 123, name = "a shield", keywords = "shield", wear = ["take", "shield"], armour.slash = 10 }]
    "#;
    Stage::with_files(&[("areas/yard.toml", AREA), ("scripts/a.luau", script), ("rules/a.toml", rules)])
}

fn eval(stage: &mut Stage, code: &str) -> String {
    stage.control(Control::Eval { code: code.into() }).unwrap()
}

#[test]
fn each_rule_holds() {
    assert_tests_pass(&in_repository("crates/runehold/tests/kernel/world"));
}

#[test]
fn a_new_world_has_type_definitions_for_editors() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        Command::new(env!("CARGO_BIN_EXE_runehold")).arg("new").arg(folder.path()).output().unwrap().status.success()
    );
    assert_eq!(
        std::fs::read_to_string(folder.path().join("runehold.d.luau")).unwrap(),
        runehold_script::TYPE_DEFINITIONS
    );
}
