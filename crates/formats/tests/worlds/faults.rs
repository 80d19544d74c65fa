//! Each kind of fault in a ROM area: it is reported at its line, and costs no more than its own record.

use crate::*;
use runehold_world::Vnum;
use runehold_world::template::Reset;
use serde_json::json;

fn records(world: &LoadedWorld) -> usize {
    let counts = world.counts;
    counts.rooms + counts.mobs + counts.items + counts.mobprogs + counts.helps
}

fn gifts(world: &LoadedWorld) -> Vec<(u32, u32)> {
    let (mut receiver, mut gifts) = (0, Vec::new());
    for reset in &world.content.areas()[0].resets {
        match reset {
            Reset::Mob { mob, .. } => receiver = mob.0,
            Reset::Give { item, .. } => gifts.push((receiver, item.0)),
            _ => {}
        }
    }
    gifts
}

#[test]
fn any_missing_tilde_costs_one_record_and_is_reported_near_its_place() {
    let (first, last) = (MILL.find("#HELPS").unwrap(), MILL.find("#SOCIALS").unwrap());
    let whole = records(&area(MILL));
    let tildes = MILL.match_indices('~').map(|(at, _)| at).filter(|at| (first..last).contains(at));
    for at in tildes.filter(|&at| !MILL[..at].ends_with('$')) {
        let (world, line) = (area([&MILL[..at], &MILL[at + 1..]].concat()), MILL[..at].matches('\n').count() + 1);
        let found = findings(&world)[0];
        assert!(found.message.contains("`~`") && found.line.abs_diff(line) <= 4, "line {line}: {found}");
        // Where ROM would read the record without noticing, it loads with a warning.
        let lost = usize::from(found.is_error());
        assert_eq!((errors(&world).len(), records(&world)), (lost, whole - lost), "line {line}: {found}");
    }
}

#[test]
fn helps_that_do_not_end_leave_the_next_section_whole() {
    let world = area(edited(MILL, "0 $~", "0 $"));
    assert_eq!(only(errors(&world)).source, "0 $");
    assert_eq!(records(&world), records(&area(MILL)));
}

#[test]
fn a_spoilt_field_costs_its_record() {
    let cases = [
        ("6 45 300 G", "6 45 3oo G", "expected the cost, found `3oo`"),
        ("12 3 2d8", "99999999999 3 2d8", "out of range for the level"),
        ("#102\nThe Loft", "#QQ02\nThe Loft", "expected a vnum"),
    ];
    for (old, new, said) in cases {
        let text = edited(MILL, old, new);
        let world = area(&text);
        let error = only(errors(&world));
        assert!(error.message.contains(said), "{error}");
        assert!(error.line == line_of(MILL, old) && error.source.starts_with(new.lines().next().unwrap()), "{error}");
        assert_eq!(records(&world), records(&area(MILL)) - 1, "{error}");
    }
}

#[test]
fn every_fault_in_a_file_is_reported() {
    let text = edited(&edited(&edited(MILL, "9 9 9 9", "9 9 x 9"), "3 5 60 P", "3 five 60 P"), "R 0 101 4", "R 0 101");
    let world = area(&text);
    let sources: Vec<_> = errors(&world).iter().map(|error| error.source.as_str()).collect();
    assert_eq!(sources, ["9 9 x 9", "3 five 60 P", "R 0 101"]);
}

#[test]
fn a_file_cut_anywhere_is_reported_and_gives_only_whole_records() {
    let whole = area(MILL).content;
    for end in (0..MILL.find("#$").unwrap()).step_by(3) {
        let world = area(&MILL[..end]);
        assert!(findings(&world).iter().any(|found| found.file == "areas/mill.are"), "cut at {end}");
        for (vnum, item) in world.content.templates().items.iter().filter(|(vnum, _)| vnum.0 != 104) {
            assert_eq!(Some(item), whole.item(*vnum), "cut at {end}");
        }
        for reset in world.content.areas().iter().flat_map(|area| &area.resets) {
            assert!(whole.areas()[0].resets.contains(reset), "cut at {end}");
        }
    }
    let world = area(&MILL[..MILL.find("no ladder").unwrap()]);
    assert!(only(errors(&world)).message.starts_with("room 102 is left out"));
    assert_eq!((world.counts.rooms, world.counts.mobs), (2, 3));
}

#[test]
fn a_duplicate_vnum_names_both_places_and_the_first_is_kept() {
    let barn = "#AREA\nbarn.are~ Barn~ ~ 0 0\n#ROOMS\n#101\nA Barn~\n~\n0 0 0\nS\n#0\n#$\n";
    let world = world(&[("area.lst", "mill.are barn.are $"), ("mill.are", MILL), ("barn.are", barn)]);
    let error = only(findings(&world));
    assert_eq!((&*error.file, error.line, error.is_error()), ("barn.are", 4, true));
    assert!(error.message.contains(&format!("mill.are:{}", line_of(MILL, "#101\nThe Yard"))), "{error}");
    assert_eq!(world.content.rooms()[&Vnum(101)].name, "The Yard");
}

#[test]
fn a_lost_mobs_goods_go_to_no_other() {
    for spoilt in ["M 0 999 60 101 2", "M 0 101 60 999 2", "M 0 101 sixty 101 2", "M 0 101", "N 0 101 60 101 2"] {
        let world = area(edited(MILL, "M 0 101 60 101 2", spoilt));
        assert_eq!(gifts(&world), [(100, 100), (100, 102), (102, 104)], "{spoilt}");
        let sources: Vec<_> = findings(&world).iter().map(|found| found.source.as_str()).collect();
        assert_eq!(sources, [spoilt, "G 0 103 3"]);
    }
    let world = area(edited(MILL, "E 0 100 100 16", "E 0 100"));
    assert_eq!(gifts(&world), [(100, 102), (101, 103), (102, 104)]);
}

#[test]
fn what_names_something_absent_is_a_warning_at_its_line() {
    let cases = [
        ("1 -1 100", "1 -1 999", "no room 999"),
        ("M greet 101 50~", "M greet 999 50~", "no mobprog 999"),
        ("O 0 101 0 100", "O 0 999 0 100", "no item 999"),
        ("D 0 100 0 2", "D 0 100 5 2", "no door down"),
        ("M 101 spec_fi", "M 999 spec_fi", "no mob 999"),
        ("100 5 10 0 0 0", "999 5 10 0 0 0", "no mob 999"),
        ("* The floor", "G 0 103 1", "no mob is made before it"),
    ];
    for (old, new, said) in cases {
        let world = area(edited(MILL, old, new));
        let found = only(findings(&world));
        assert!(!found.is_error() && found.message.contains(said) && found.line == line_of(MILL, old), "{found}");
    }
}

#[test]
fn resets_shops_and_specials_may_name_things_in_later_files() {
    let early = "#AREA\nearly.are~ Early~ ~ 0 0\n#RESETS\nM 0 101 1 102 1\nS\n#SPECIALS\nM 102 spec_thief\nS\n#$\n";
    let world = world(&[("area.lst", "early.are\nmill.are\n$\n"), ("early.are", early), ("mill.are", MILL)]);
    assert_eq!(findings(&world), [] as [&Diagnostic; 0]);
    assert_eq!((world.content.areas()[0].resets.len(), world.counts.specials), (1, 2));
}

#[test]
fn an_unknown_name_is_kept_and_reported_once() {
    let world = area(edited(&edited(MILL, "1d2+0 claw", "1d2+0 clew"), "crush DF", "clew DF"));
    let found = only(findings(&world));
    assert_eq!(found.message, "mob 101: the rules define no attack `clew` (the first of 2 uses); did you mean `claw`?");
    assert_eq!((found.line, found.is_error()), (line_of(MILL, "1d2+0 claw"), false));
    assert_eq!(json!(world.content.mob(Vnum(101)))["attack"], "clew");

    let world = area(edited(&edited(MILL, "0 D 0", "0 BDE 0"), "0 AD 0", "0 B 0"));
    assert!(only(findings(&world)).message.ends_with("room flag `bit_B`, `bit_E` (the first of 3 uses)"));
}

#[test]
fn what_is_not_understood_is_kept_as_extra_data() {
    let text = edited(&edited(MILL, "#SHOPS", "#WEATHER\nwet\n#SHOPS"), "Security 7", "Continent North~");
    let world = area(edited(&text, "tiny fur", "wee fur"));
    assert_eq!((findings(&world).len(), errors(&world).len(), world.counts.shops), (3, 0, 1));
    assert_eq!(json!(world.content.areas()[0].extra), json!({"Continent": "North", "#WEATHER": "wet\n"}));
    assert_eq!(world.content.mob(Vnum(101)).unwrap().extra["size"], "wee");
}

#[test]
fn a_description_in_place_of_the_race_loads_as_it_does_in_rom() {
    let world = area(edited(MILL, "~\n~\ncat~", "~\ncat~\nIt is grey,\nand fat.\n~"));
    assert!(!only(findings(&world)).is_error());
    assert_eq!(world.content.mob(Vnum(101)).unwrap().race.as_str(), "unique");
}

#[test]
fn a_section_without_its_ending_loses_nothing() {
    for (old, new) in [("fur\n#0\n", "fur\n"), ("R 0 101 4\nS\n", "R 0 101 4\n"), ("End\n", ""), ("0 $~\n", "")] {
        let world = area(edited(MILL, old, new));
        assert!(!only(findings(&world)).is_error());
        assert_eq!(world.content.areas(), area(MILL).content.areas());
    }
}

#[test]
fn a_file_that_is_no_area_is_named_as_such() {
    for text in ["", "Dear diary,\nno rooms today.\n"] {
        let world = area(text);
        let said: Vec<_> = errors(&world).iter().map(|error| error.message.split(':').next().unwrap()).collect();
        assert_eq!((said, world.playable), (vec!["this is not a ROM area file", "this world has no room"], false));
    }
}

#[test]
fn a_report_shows_the_line_and_no_control_character() {
    let world = area(edited(MILL, "9 9 9 9", "9 \x1b[2J\u{9b}\x07 9 9"));
    let shown = only(errors(&world)).to_string();
    assert!(
        shown.contains(&format!("areas/mill.are:{}", line_of(MILL, "9 9 9 9"))) && shown.contains("[2J"),
        "{shown}"
    );
    assert!(!shown.contains(|letter: char| letter.is_control() && letter != '\n'), "{shown:?}");
}
