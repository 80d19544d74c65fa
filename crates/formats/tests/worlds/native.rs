//! The native format: reading it, its faults, and writing it.

use crate::*;
use runehold_formats::write_area;
use runehold_world::{Behaviour, Vnum};

const QUAY: &str = r#"version = 1
name = "The Quay"
resets = [
    { do = "mob", mob = 1, room = 1 },
    { do = "mob", mob = 2, room = 2 },
    { do = "give", item = 1, slot = "hold" },
]

[[room]]
vnum = 1
name = "The Quay"
sector = "city"
exits.east = { to = 2 }

[[room.details]]
keywords = "ropes"
text = "They are tarred."

[[room]]
vnum = 2
name = "The Jetty"
behaviours = ["tide"]

[[mob]]
vnum = 1
name = "a gull"

[[mob]]
vnum = 2
name = "the ferryman"
level = 5

[[item]]
vnum = 1
name = "an oar"
"#;

fn native(text: &str) -> LoadedWorld {
    world(&[("areas/quay.toml", text)])
}

#[test]
fn an_area_takes_its_key_from_its_file() {
    let world = native(&format!("\u{feff}{}", QUAY.replace('\n', "\r\n")));
    let area = &world.content.areas()[0];
    assert_eq!(findings(&world), [] as [&Diagnostic; 0]);
    assert_eq!((&*area.key, &*area.name, area.vnums, area.resets.len()), ("quay", "The Quay", [Vnum(1), Vnum(2)], 3));
    assert_eq!(area.room[0].details[0].keywords, "ropes");
    assert!(area.room[1].flags.is_empty());
}

#[test]
fn one_bad_record_is_an_error_at_its_line_and_the_rest_load() {
    let cases = [
        ("level = 5", "levle = 5", "mob 2 is left out: unknown field `levle`; did you mean `level`?"),
        ("level = 5", "sex = \"mael\"", "did you mean `male`?"),
        ("level = 5", "level = \"five\"", "invalid type"),
        ("level = 5", "level = ", "this record is left out"),
        ("name = \"a gull\"", "name = \"a gull", "this record is left out"),
        ("vnum = 1\nname = \"an oar\"", "vnum = -1", "a vnum is from 1"),
        ("[[item]]\nvnum = 1", "[[item]]", "it needs a `vnum`"),
        ("[[item]]", "[item]", "`[[item]]`"),
    ];
    for (old, new, said) in cases {
        let world = native(&edited(QUAY, old, new));
        let error = only(errors(&world));
        assert!(error.message.contains(said) && error.line == line_of(QUAY, old), "{error}");
        assert_eq!((world.counts.rooms, world.counts.mobs + world.counts.items), (2, 2), "{error}");
        assert_eq!(world.content.areas()[0].name, "The Quay");
    }
}

#[test]
fn a_bad_header_key_costs_only_itself() {
    let world = native(&edited(QUAY, "version = 1\n", "version = 1\ncredit = \"Ada\"\n"));
    assert!(only(findings(&world)).message.ends_with("did you mean `credits`?"));
    assert_eq!((&*world.content.areas()[0].name, world.counts.resets), ("The Quay", 3));
}

#[test]
fn a_bad_mob_reset_takes_its_gifts_with_it() {
    for spoilt in ["mob = 2, rom = 2 }", "mob = 2 room = 2 }", "mob = 2, room = 2"] {
        let world = native(&edited(QUAY, "mob = 2, room = 2 }", spoilt));
        let lines: Vec<_> = findings(&world).iter().map(|found| (found.line, found.is_error())).collect();
        assert_eq!((lines, world.counts.resets), (vec![(5, true), (6, false)], 1), "{spoilt}");
    }
}

#[test]
fn unknown_names_and_absent_rooms_are_warnings_at_their_lines() {
    let cases = [
        ("\"city\"", "\"citty\"", "did you mean `city`?"),
        ("\"hold\"", "\"held\"", "slot"),
        ("to = 2", "to = 7", "no room 7"),
    ];
    for (old, new, said) in cases {
        let world = native(&edited(QUAY, old, new));
        let found = only(findings(&world));
        assert!(!found.is_error() && found.message.contains(said) && found.line == line_of(QUAY, old), "{found}");
    }
}

#[test]
fn behaviours_are_checked_once_scripts_have_defined_theirs() {
    let mut world = native(QUAY);
    world.ruleset.behaviour.insert(Behaviour::new("tides"), Default::default());
    let found = world.behaviours.undefined(&world.ruleset);
    assert_eq!(found[0].message, "room 2: the rules define no behaviour `tide`; did you mean `tides`?");
    assert_eq!(found[0].line, line_of(QUAY, "tide"));
    world.ruleset.behaviour.insert(Behaviour::new("tide"), Default::default());
    assert_eq!(world.behaviours.undefined(&world.ruleset), []);
}

#[test]
fn a_newer_version_is_refused() {
    let world = native(&edited(QUAY, "version = 1", "version = 2"));
    assert!(errors(&world)[0].message.contains("needs a newer Runehold"));
    assert_eq!(world.counts.rooms, 0);
}

pub fn assert_round_trip(original: &LoadedWorld) {
    let areas = original.content.areas();
    let files: Vec<_> =
        areas.iter().map(|area| (format!("areas/{}.toml", area.key), write_area(area).unwrap())).collect();
    let again = world(&files.iter().map(|(name, text)| (name.as_str(), text)).collect::<Vec<_>>());
    assert_eq!(again.counts, original.counts, "{:#?}", errors(&again));
    for area in areas {
        assert_eq!(again.content.areas().iter().find(|other| other.key == area.key), Some(area));
    }
}

#[test]
fn what_is_written_reads_well_and_loads_the_same() {
    let mill = area(MILL);
    assert_round_trip(&mill);
    let text = write_area(&mill.content.areas()[0]).unwrap();
    for part in [
        "version = 1\nname = \"The Mill\"\n",
        "resets = [\n    { do = \"mob\", mob = 100, room = 100, limit = 1, room_limit = 1 },\n",
        "\n[[room]]\nvnum = 101\nname = \"The Yard\"\ndescription = \"\"\"\nCarts come and go.\n\"\"\"\n",
        "\nexits.south = { to = 100, keywords = \"door\", door = {} }\n",
    ] {
        assert!(text.contains(part), "{part}\nis not in\n{text}");
    }
}

#[test]
fn the_manuals_example_loads() {
    let Ok(manual) = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/areas.md")) else {
        return eprintln!("skipped: the manual is not here");
    };
    let example = manual.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let world = native(example);
    assert_eq!((findings(&world), world.counts.rooms), (vec![], 2));
}
