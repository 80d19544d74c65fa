//! Scripts under a running server: edits, faults, and deaths in the middle of one.

use crate::harness::{Folder, eventually};

fn whistle(tune: &str) -> String {
    format!("command {{ name = 'whistle', help = 'Whistle.', run = function(who) who:tell('{tune}') end }}")
}

#[test]
fn saving_a_script_reloads_it_and_a_faulty_one_changes_nothing() {
    let folder = Folder::house();
    let server = folder.serve();
    let mut ana = server.create("Ana");
    folder.ctl(&["grant", "Ana", "builder"]);
    for tune in ["A jig.", "A reel."] {
        folder.write("scripts/music/whistle.luau", &whistle(tune));
        ana.expect("reloaded");
        ana.play("whistle", tune);
    }
    folder.write("scripts/music/whistle.luau", "\nlocal = 2");
    ana.expect("scripts/music/whistle.luau:2");
    let ran = folder.run(&["ctl", "reload"]);
    assert!(ran.status == 1 && ran.err.contains("scripts/music/whistle.luau:2"), "{ran:?}");
    ana.play("whistle", "A reel.");
}

#[test]
fn saving_an_area_reloads_it_and_unsaved_edits_outlast_a_crash() {
    let folder = Folder::house();
    let server = folder.serve();
    let mut ana = server.create("Ana");
    folder.ctl(&["grant", "Ana", "keeper"]);
    let house = || std::fs::read_to_string(folder.path("areas/house.toml")).unwrap();
    ana.play("medit 1", "Editing");
    ana.play("long A tabby sits here.", "Set presence");
    ana.play("save", "aved");
    folder.end_world(rustix::process::Signal::KILL);
    eventually(|| folder.run(&["ctl", "eval", "return 1"]).status == 0);
    folder.write("areas/house.toml", &house().replace("The Hall", "The Porch"));
    ana.expect("these areas: house");
    assert!(ana.play("look", "A tabby sits here.").contains("The Porch"));
    ana.play("asave", "Saved areas/house.toml");
    assert!(house().contains("The Porch") && house().contains("presence = \"A tabby sits here.\""), "{}", house());
}

#[test]
fn at_the_start_only_the_faulty_script_is_left_out() {
    let folder = Folder::house();
    folder.write("scripts/broken.luau", "local = 2");
    folder.write("scripts/whistle.luau", &whistle("A jig."));
    folder.serve().create("Ana").play("whistle", "A jig.");
    assert!(folder.log().contains("scripts/broken.luau:1"), "{}", folder.log());
}

#[test]
fn eval_prints_what_it_returns() {
    let folder = Folder::house();
    let _server = folder.serve();
    assert_eq!(folder.ctl(&["eval", "return world.room(2).name"]), "The Study");
    assert_eq!(folder.run(&["ctl", "eval", "error('no')"]).status, 1);
}

#[test]
fn the_clock_is_saved_while_an_effect_counts_down() {
    let folder = Folder::house();
    folder.write(
        "scripts/glow.luau",
        "effect { name = 'glow', class = 'x', begin = function(fx) fx:expire_in(900) end }",
    );
    let _server = folder.serve();
    folder.ctl(&["eval", "world.room(1):add_effect('glow')"]);
    let now = || folder.sql().query_row("SELECT json ->> 'now' FROM clock", [], |row| row.get(0)).unwrap_or(0);
    eventually(|| now() > 2500);
}

/// Slow enough to be caught at.
const TOIL: &str = "
    local function toil() for _ = 1, 20000 do end end
    command { name = 'toil', help = 'Toil.', run = toil }
    local function begin(fx) fx:every(0.1, 'toil') end
    effect { name = 'toil', class = 'x', indefinite = true, begin = begin, events = { toil = toil } }
";

#[test]
fn a_timer_is_set_aside_only_when_a_second_world_dies_in_it() {
    let folder = Folder::house();
    folder.write("scripts/toil.luau", TOIL);
    let _server = folder.serve();
    folder.ctl(&["eval", "for _ = 1, 200 do world.spawn('item', 1, world.room(1)):add_effect('toil') end"]);
    folder.ctl(&["restart"]);
    folder.kill_world_during(|| (), |record| record[0] == 1);
    eventually(|| folder.log().contains("died in a timer"));
    assert!(!folder.log().contains("put off"));

    // No script can bring a world down, so the record of two deaths in one timer is written by hand.
    folder.eval("world.room(2):after(900, 'doom')");
    folder.ctl(&["stop"]);
    let doom = "SELECT json ->> '$.timers[0].serial' FROM situation WHERE id = 2";
    let serial: i64 = folder.sql().query_row(doom, [], |row| row.get(0)).unwrap();
    for is_second in [false, true] {
        let mut record = std::fs::read(folder.path("runehold-data/last-input")).unwrap();
        record[..18].copy_from_slice(&[&[1, 16][..], &serial.to_le_bytes(), &[0; 8]].concat());
        std::fs::write(folder.path("runehold-data/last-input"), record).unwrap();
        let _server = folder.serve();
        assert_eq!(folder.eval("return world.room(2):events()[1].time_left > 3000"), is_second.to_string());
        folder.ctl(&["stop"]);
        assert_eq!(folder.log().contains("put off"), is_second);
    }
}

#[test]
fn the_line_that_a_world_died_in_is_reported() {
    let folder = Folder::house();
    folder.write("scripts/toil.luau", TOIL);
    let server = folder.serve_as(&["serve", ".", "--telnet=0", "--set=limits.commands_per_second=0"]);
    let mut ana = server.create("Ana");
    ana.play("save", "aved");
    folder.kill_world_during(|| ana.send("toil away"), |record| record[2..].starts_with(b"Ana's line: toil"));
    eventually(|| folder.log().contains("died while it ran Ana's line: toil away"));
}
