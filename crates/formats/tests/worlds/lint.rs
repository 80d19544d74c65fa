//! What loads as it is written, but cannot be what was meant.

use crate::*;

const KEEP: &str = r#"version = 1
resets = [
    { do = "mob", mob = 1, room = 1, limit = 1 },
    { do = "give", item = 1 },
    { do = "item", item = 2, room = 1 },
    { do = "put", item = 3, container = 2 },
    { do = "door", room = 2, direction = "west", state = "locked" },
]
mob = [{ vnum = 1 }]
item = [{ vnum = 1 }, { vnum = 2, container = {} }, { vnum = 3, portal = { to = 3 } }]
room = [
    { vnum = 1, exits.east = { to = 2, door = { state = "locked", key = 1 } } },
    { vnum = 2, exits.west = { to = 1, door = {} } },
    { vnum = 3 },
    { vnum = 4, flags = ["gods_only"] },
]
"#;

fn findings_in(files: &[(&str, &str)]) -> Vec<(usize, String)> {
    world(files).review.findings.into_iter().map(|found| (found.line, found.message)).collect()
}

#[test]
fn each_slip_is_found_at_its_line() {
    assert_eq!(findings_in(&[("areas/keep.toml", KEEP)]), []);
    for (old, new, line, message) in [
        ("limit = 1", "limit = 0", 3, "this reset can never work: its limit for mob 1 is 0"),
        (", container = {}", "", 6, "this reset can never work: item 2 is no container"),
        ("item = 2, room", "item = 1, room", 6, "this reset can never work: nothing makes its container, item 2"),
        (
            "\"give\", item = 1",
            "\"give\", item = 2",
            12,
            "room 1: the door east is locked, and its key is item 1, which nothing makes",
        ),
        ("key = 1", "key = 9", 12, "room 1: the door east is locked, and its key is item 9, which is not there"),
        (
            "\"west\", state = \"locked\"",
            "\"west\", state = \"closed\"",
            12,
            "room 1: the door east disagrees with room 2: it starts locked here and closed there",
        ),
        (", door = {}", "", 12, "room 1: the door east disagrees with room 2: the other side has no door"),
        ("to = 3", "to = 2", 14, "room 3 cannot be reached from where players start"),
    ] {
        assert_eq!(findings_in(&[("areas/keep.toml", &edited(KEEP, old, new))]), [(line, message.to_owned())]);
    }
}

#[test]
fn what_a_script_names_may_be_made_or_reached_by_it() {
    let text = edited(&edited(KEEP, "to = 3", "to = 2"), "\"give\", item = 1", "\"give\", item = 2");
    assert_eq!(findings_in(&[("areas/keep.toml", &text), ("scripts/lift.luau", "local key, cell = 1, 3")]), []);
}
