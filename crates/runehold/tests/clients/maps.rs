use crate::*;
use std::{fs, process::Command};

#[test]
fn the_map_reaches_as_far_as_open_exits_and_light() {
    let mut stage = town();
    let ana = player(&mut stage, "Ana", 1);
    let drawn = "The Square\n\n       *\n      [u]\n       |\n  [?]-[@]\n\n@ you, u up, ? dark, * leads off this map\n";
    assert_eq!(stage.send(ana, "map"), drawn);
    let told =
        "You are in The Square.\nNorth: The Mill.\nWest: darkness.\n2 north: The Thicket.\nNorth, then up: The Loft.\n";
    assert_eq!(stage.send(ana, "map list"), told);
    stage.send(ana, "open door");
    assert!(stage.send(ana, "map").contains("[?]-[@]-[ ]"));
    for (vnum, refusal) in [(5, "too dark"), (7, "twist")] {
        let lost = player(&mut stage, &format!("Lost{vnum}"), vnum);
        assert!(stage.send(lost, "map").contains(refusal));
    }
}

#[test]
fn a_direction_that_a_ruleset_adds_is_drawn() {
    let rules =
        "direction = { northeast = { opposite = 'southwest' }, southwest = { opposite = 'northeast' }, in = {} }";
    let area = "version = 1\nname = 'A'\nroom = [{ vnum = 1, exits = { northeast.to = 2, in.to = 2 } }, { vnum = 2, exits.southwest.to = 1 }]";
    let mut stage = Stage::with_files(&[("areas/a.toml", area), ("rules/a.toml", rules)]);
    let ana = player(&mut stage, "Ana", 1);
    let map = stage.send(ana, "map");
    assert!(map.contains("      [ ]\n     /\n  [@]") && map.contains("also go: in."), "{map}");
    assert_eq!(last(&stage, ana, "Room.Info")["exits"], serde_json::json!({ "northeast": 2, "in": 2 }));
}

#[test]
fn the_command_line_draws_an_area_and_how_areas_join() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("areas")).unwrap();
    fs::write(folder.path().join("areas/town.toml"), TOWN).unwrap();
    let moor = "version = 1\nname = 'The Moor'\nroom = [{ vnum = 20, name = 'Heath', exits.down.to = 8 }]";
    fs::write(folder.path().join("areas/moor.toml"), moor).unwrap();
    let draw = |area: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_runehold"));
        let ran = command.args(["map", ".", "--out", "a.svg"]).args(area).current_dir(folder.path()).output().unwrap();
        let drawing = ran.status.success().then(|| fs::read_to_string(folder.path().join("a.svg")).unwrap());
        drawing.ok_or(String::from_utf8(ran.stderr).unwrap())
    };
    let town = draw(&["--area", "MILL"]).unwrap();
    for shown in ["Mill &amp; Town", ">The Vault<", ">Level 1<", ">U 8<"] {
        assert!(town.contains(shown), "no {shown} in {town}");
    }
    assert!(draw(&["--area", "moor"]).unwrap().contains(">D Mill &amp; Town<"));
    assert!(draw(&[]).unwrap().contains("class='oneway"));
    assert!(draw(&["--area", "sea"]).unwrap_err().contains("moor, town"));
}
