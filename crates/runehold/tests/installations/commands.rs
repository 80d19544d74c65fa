//! `check` and `import`, as an owner runs them.

use crate::*;
use std::path::Path;
use std::process::Command;

fn run(folder: &Path, call: &str) -> (i32, String) {
    let ran = Command::new(env!("CARGO_BIN_EXE_runehold")).current_dir(folder).args(call.split(' ')).output().unwrap();
    (ran.status.code().unwrap(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
}

#[test]
fn import_writes_a_world_that_dumps_the_same_and_overwrites_nothing() {
    let folder = installation(&[("rules/races.toml", "[race.gnome]\n")]);
    let run = |call| run(folder.path(), call);
    let (status, said) = run("import . out");
    assert!(status == 0 && said.contains("Read as Merc (1 file)") && said.contains("old-style"), "{said}");
    for (original, converted) in [("dump . mobs", "dump out mobs"), ("dump . rooms", "dump out rooms")] {
        assert_eq!(run(original), run(converted));
    }
    let read = |name| std::fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    assert_eq!([read("rules/races.toml"), read("area.schema.json")], ["[race.gnome]\n".into(), run("schema").1]);
    std::fs::write(folder.path().join("out/areas/mill.toml"), "mine").unwrap();
    let (status, said) = run("import . out");
    assert!(status == 1 && said.contains("nothing was written") && read("areas/mill.toml") == "mine", "{said}");
}

#[test]
fn check_shows_errors_first_and_many_warnings_in_brief() {
    let resets = format!("#RESETS\n{}M 0 ten", "M 0 100 0 101\n".repeat(30));
    let folder = installation(&[("area/mill.are", &MILL.replace("#RESETS\nM 0 100", &resets))]);
    let (status, said) = run(folder.path(), "check .");
    assert!(status == 1 && said.starts_with("error: this reset is left out"), "{said}");
    assert!(said.contains("== Resets that can never run (30) ==") && said.contains("and 22 more"), "{said}");
    for call in ["check . --all", "check . --json"] {
        assert_eq!(run(folder.path(), call).1.matches("can never work").count(), 30);
    }
}

#[test]
fn check_reports_on_mobprog_files_bans_and_notes() {
    let folder = installation(&[
        ("area/MOBProgs/miller.prg", ">rand_prog 5~\nsmile\nif isrich($n)\nendif\n~\n|\n"),
        ("area/ban.txt", "192.0.2.7 60 DF\nexample.org 60 BDF\n"),
        ("area/notes.not", "Sender  Ada~\nStamp   soon\nText\nHello.\n~\n"),
    ]);
    let report: serde_json::Value = serde_json::from_str(&run(folder.path(), "check . --json").1).unwrap();
    let places = report["diagnostics"].as_array().unwrap().iter().filter(|it| it["topic"] != "reading");
    let places: Vec<_> = places.map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"])).collect();
    assert_eq!(places, ["area/notes.not:2", "area/MOBProgs/miller.prg:3", "area/ban.txt:2"]);
    assert_eq!(report["dialects"]["Merc"][0], "area/mill.are");
}
