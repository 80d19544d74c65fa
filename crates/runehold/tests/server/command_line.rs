//! What each command prints, where, and its exit status.

use crate::harness::Folder;
use serde_json::{Value, json};
use std::io;

#[test]
fn with_no_command_it_serves_the_built_in_world() {
    let folder = Folder::empty();
    let server = folder.serve_as(&["--set", "listen.telnet=0"]);
    let mut ana = server.create("Ana");
    assert!(folder.ctl(&["grant", "ana", "builder"]).contains("Ana"));
    ana.expect("builder");
    assert_eq!(folder.run(&["ctl", "grant", "Nobody", "builder"]).status, 1);
    assert!(folder.ctl(&["status"]).starts_with("players: 1\n"));
    folder.ctl(&["--data", "runehold-data", "stop"]);
    let ran = folder.run(&["ctl", "status"]);
    assert!(ran.status == 1 && ran.err.contains("no server is running"), "{ran:?}");
}

#[test]
fn a_new_world_is_faultless_and_is_never_overwritten() {
    let folder = Folder::empty();
    assert_eq!(folder.run(&["new", "mine"]).status, 0);
    let ran = folder.run(&["check", "mine"]);
    assert!(ran.status == 0 && ran.out.ends_with("0 errors, 0 warnings\n"), "{ran:?}");
    folder.write("mine/runehold.toml", "name = 'Mine'");
    assert_eq!(folder.run(&["new", "mine"]).status, 1);
    assert_eq!(std::fs::read_to_string(folder.path("mine/runehold.toml")).unwrap(), "name = 'Mine'");
}

#[test]
fn check_reports_every_kind_of_fault_at_once() {
    let folder = Folder::house();
    assert_eq!(folder.run(&["check", "."]).status, 0);
    folder.write("runehold.toml", "\u{feff}name = 'A'\r\n[game]\r\nwalk_speed = 2\r\n");
    folder.write("areas/broken.toml", "version = 1\n[[room]\n");
    folder.write("scripts/broken.luau", "local fine = 1\nlocal = 2\n");
    folder.write("player/Broken", "#PLAYER\nName Broken~\nLevl many\n");
    let ran = folder.run(&["check", ".", "--json"]);
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &report["counts"]["rooms"], &report["counts"]["exits"]), (1, &json!(2), &json!(2)));
    let errors = report["diagnostics"].as_array().unwrap().iter().filter(|one| one["severity"] == "error");
    let places: Vec<_> = errors.map(|one| format!("{}:{}", one["file"].as_str().unwrap(), one["line"])).collect();
    assert_eq!(places, ["runehold.toml:3", "areas/broken.toml:2", "scripts/broken.luau:2", "player/Broken:3"]);
    let ran = folder.run(&["check", "."]);
    assert!(ran.status == 1 && ran.out.contains("local = 2") && ran.out.contains("4 errors"), "{ran:?}");
    assert!(!folder.path("runehold-data").exists());
}

#[test]
fn dump_prints_a_line_for_each_template() {
    let folder = Folder::house();
    let dump = |sort| {
        let ran = folder.run(&["dump", ".", sort]);
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    };
    let rooms = dump("rooms");
    assert_eq!((rooms.len(), &rooms[0]["name"], &rooms[0]["exits"]), (2, &json!("The Hall"), &json!({ "north": 2 })));
    assert_eq!((&dump("mobs")[0]["name"], &dump("items")[0]["name"]), (&json!("the cat"), &json!("a pebble")));
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let (folder, (_, closed)) = (Folder::house(), io::pipe().unwrap());
    let output = folder.command(&["dump", ".", "rooms"]).stdout(closed).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_wrong_call_exits_with_2_and_says_why() {
    let folder = Folder::house();
    for (call, why) in [
        ("check nowhere", "nowhere"),
        ("dump . doors", "rooms"),
        ("check . --set game.speed=1", "speed"),
        ("--set import.encoding=runic check .", "runic"),
        ("serve . --set telnet.encoding=utf-16", "utf-16"),
        ("serve . --telnet 127.0.0.1", "127.0.0.1:4000"),
    ] {
        let ran = folder.run(&call.split(' ').collect::<Vec<_>>());
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(why), "{call}: {ran:?}");
    }
}

#[test]
fn settings_come_from_the_file_and_from_both_sides_of_the_command() {
    let folder = Folder::house();
    folder.write("runehold.toml", "name = 'Old'\nlisten.telnet = '127.0.0.1:0'\n");
    let server = folder.serve_as(&["--set=name=New", "serve", ".", "--set=game.walk_cost=0", "--http=127.0.0.1:0"]);
    let mut ana = server.create("Ana");
    folder.ctl(&["restart"]);
    ana.play("look", "The Hall");
    assert!(server.greeting().contains("Welcome to New."));
}
