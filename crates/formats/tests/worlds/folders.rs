//! The forms that a world can have, and files as people really save them.

use crate::*;
use runehold_formats::{Error, load_rules};
use runehold_world::Vnum;

const HUT: &str = "version = 1\n[[room]]\nvnum = 1\nname = \"A Hut\"\n";

#[test]
fn every_form_of_world_loads_with_what_lies_beside_it() {
    let forms: [(&str, &[_], usize); 5] = [
        ("", &[("areas/mill.are", MILL), ("areas/north/hut.toml", HUT), ("areas/notes.txt", "")], 4),
        ("", &[("Area/AREA.LST", "Mill.are\r\n$\r\nunused.are"), ("Area/MILL.ARE", MILL)], 3),
        ("", &[("area.lst", "mill.are"), ("mill.are", MILL), ("unlisted.are", "")], 3),
        ("area.lst", &[("area.lst", "mill.are"), ("mill.are", MILL)], 3),
        ("mill.are", &[("mill.are", MILL), ("other.are", "")], 3),
    ];
    let beside = [
        ("Player/Ada", ""),
        ("Player/.keep", ""),
        ("scripts/b.luau", "b"),
        ("scripts/a/z.LUAU", "z"),
        ("tests/t.luau", "t"),
    ];
    for (path, files, rooms) in forms {
        let folder = folder(&[files, &beside].concat());
        let world = load_path(folder.path().join(path));
        assert_eq!((findings(&world), world.counts.rooms), (vec![], rooms), "{files:?}");
        assert_eq!(world.folder.as_deref(), Some(folder.path()));
        assert_eq!(world.player_files, [folder.path().join("Player/Ada")]);
        let scripts: Vec<_> =
            world.scripts.iter().chain(&world.tests).map(|script| (&*script.name, &*script.text)).collect();
        assert_eq!(scripts, [("scripts/a/z.LUAU", "z"), ("scripts/b.luau", "b"), ("tests/t.luau", "t")]);
    }
}

#[test]
fn a_built_in_world_loads_like_a_folder() {
    const FILES: &[(&str, &[u8])] = &[("areas/hut.toml", HUT.as_bytes()), ("scripts/deep/hut.luau", b"return")];
    let world = load(&Source::Embedded(FILES), &ImportSettings::default()).unwrap();
    assert_eq!((world.counts.rooms, world.scripts.len(), world.folder.is_none()), (1, 1, true));
    assert_eq!(load_rules(&Source::Embedded(FILES), &world.content).scripts, world.scripts);
    let lack = only(world.diagnostics.iter().collect());
    assert!(!lack.is_error() && lack.message.contains("room 1 stands in for"), "{lack}");
}

#[test]
fn what_is_no_world_is_refused() {
    let folder = folder(&[("notes.txt", "")]);
    let refusal = |path: &str| load(&Source::Path(folder.path().join(path)), &ImportSettings::default()).unwrap_err();
    assert!(matches!(refusal(""), Error::NoWorld { .. }));
    assert!(matches!(refusal("absent"), Error::Unreadable { .. }));
}

#[test]
fn a_list_cannot_lead_outside_and_its_faults_are_reported() {
    let list = "../../secret.are\n/etc/hostname\nlink.are\ngone.are\n../shelf/mill.are\n..\\shelf\\mill.are\n$\n";
    let folder = folder(&[("secret.are", MILL), ("rom/area/area.lst", list), ("rom/shelf/mill.are", MILL)]);
    std::os::unix::fs::symlink(folder.path().join("secret.are"), folder.path().join("rom/area/link.are")).unwrap();
    let world = load_path(folder.path().join("rom"));
    let said = ["outside", "outside", "outside", "no such file", "listed again"];
    assert_eq!(findings(&world).len(), said.len());
    for (found, (line, said)) in findings(&world).into_iter().zip([1, 2, 3, 4, 6].into_iter().zip(said)) {
        assert!(found.file == "area/area.lst" && found.line == line && found.message.contains(said), "{found}");
    }
    assert_eq!(world.counts.rooms, 3);
}

#[test]
fn areas_with_one_name_get_keys_of_their_own() {
    let world = world(&[("areas/mill.are", MILL), ("areas/mill.toml", HUT)]);
    let keys: Vec<_> = world.content.areas().iter().map(|area| area.key.as_str()).collect();
    assert_eq!(keys, ["mill", "mill-2"]);
}

#[test]
fn every_kind_of_line_end_reads_alike_and_counts_once() {
    let spoilt = edited(MILL, "R 0 101 4", "R 0 101");
    let clean = area(&spoilt);
    for end in ["\r\n", "\n\r", "\r\r\n", "\r"] {
        let world = area(format!("\u{feff}{}\x1a\x1a", spoilt.trim_end().replace('\n', end)));
        assert_eq!((world.content.areas(), &world.diagnostics), (clean.content.areas(), &clean.diagnostics), "{end:?}");
    }
}

#[test]
fn another_encoding_is_named_and_then_read() {
    let (before, after) = MILL.split_once("The Yard").unwrap();
    let folder =
        folder(&[("areas/mill.are", [before.as_bytes(), b"\xc4\xe2\xee\xf0 \xff", after.as_bytes()].concat())]);
    let world = load_path(folder.path());
    let found = only(findings(&world));
    assert!(found.message.contains("import.encoding") && found.line == line_of(MILL, "The Yard"), "{found}");
    assert_eq!(world.counts.rooms, 3);

    let settings = toml::from_str("encoding = 'CP1251'").unwrap();
    let world = load(&Source::Path(folder.path().into()), &settings).unwrap();
    assert_eq!((findings(&world).len(), &*world.content.rooms()[&Vnum(101)].name), (0, "Двор я"));
    for wrong in ["encoding = 'runes'", "dialect = 'runes'", "encodng = 'utf-8'"] {
        assert!(toml::from_str::<ImportSettings>(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn broken_rules_stop_play_but_not_the_report() {
    let world = world(&[("areas/mill.are", MILL), ("rules/bad.toml", "[levels\n")]);
    assert_eq!((world.playable, world.counts.rooms, &*errors(&world)[0].file), (false, 3, "rules/bad.toml"));
}
