//! Forks that nobody has described: what is certain loads, and no value takes another's place.

use crate::dialects::{area_with, has, item, mob, room};
use crate::*;
use serde_json::{Value, json};

fn templates(world: &LoadedWorld) -> Vec<Value> {
    (100..=104).flat_map(|vnum| [mob(world, vnum), item(world, vnum), room(world, vnum)]).collect()
}

/// The fields that differ from the plain area's, after a change that must be reported and cost no record.
#[track_caller]
fn differences(old: &str, new: &str) -> Value {
    // With no condition to keep, an item starts with no extra data.
    let [plain, forked] = [MILL.to_owned(), edited(MILL, old, new)].map(|text| text.replace("300 G", "300 P"));
    let world = area(forked);
    assert!(errors(&world).is_empty() && !findings(&world).is_empty(), "{new}: {:#?}", findings(&world));
    let mut changed = json!({});
    for (plain, forked) in templates(&area(plain)).iter().zip(templates(&world)) {
        let keys = [plain, &forked].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys());
        keys.filter(|&key| plain[key] != forked[key]).for_each(|key| changed[key] = forked[key].clone());
    }
    changed
}

#[test]
fn what_a_fork_adds_is_kept_and_changes_nothing_else() {
    for (old, new, key, kept) in [
        ("AB|64 D 350 7", "AB|64 D -20 350 7", "after_affects", "-20"),
        ("AB|64 D 350 7", "AB|64 D 350 7 12", "after_group", "12"),
        ("AB|64 D 350 7", "AB|64 D 350 7\n5 6", "before_level", "5 6"),
        ("1d6+2 pou", "1d6+2 pou 9", "after_attack", "9"),
        ("-1 2 3 4", "-1 2 3 4 5", "after_armour", "5"),
        ("-1 2 3 4", "77\n-1 2 3 4", "before_armour", "77"),
        ("male 40", "male 40 3", "after_wealth", "3"),
        ("'old flesh'", "'old flesh' 9", "after_material", "9"),
        ("F res L", "Z by Ada,\nat dawn~\nF res L", "line_Z", "Z by Ada,\nat dawn~"),
        ("miller~\nthe miller~", "miller~\n1~\nthe miller~", "text_2", "1"),
        ("weapon AG AN", "weapon AG B AN", "after_flags", "B"),
        ("crush DF", "crush DF 8", "after_value", "8"),
        ("6 45 300 G", "6 45 300 G 2", "after_condition", "2"),
        ("6 45 300 G", "6 45 300 G\nE 0", "line_E", "E 0"),
        ("6 45 300 G", "1 2 3 4\n6 45 300 G", "before_level", "1 2 3 4"),
        ("0 0 1\n", "0 0 1 70\n", "after_sector", "70"),
        ("1 -1 100", "1 -1 100 4", "after_destination", "4"),
        ("O Ada~", "O Ada~\nL 5 20", "line_L", "L 5 20"),
    ] {
        assert_eq!(differences(old, new), json!({"extra": {key: kept}}), "{new}");
    }
}

#[test]
fn what_a_fork_leaves_out_is_all_that_is_lost() {
    let armour = json!({"hitroll": 3, "ac_pierce": -10, "ac_bash": -10, "ac_slash": -10, "ac_exotic": -10});
    for (old, new, lost) in [
        ("-1 2 3 4", "-1", json!({"stats": armour})),
        ("tiny fur", "tiny", json!({"material": null})),
        ("D 350 7", "D 350", json!({"group": null})),
        ("2d8+100 1d10+50", "2d8+100", json!({"mana_dice": null})),
        ("0 0 0 0\nsleep", "0 sleep", json!({})),
        ("dwarf~", "'dwarf'", json!({})),
        ("wood~\nweapon", "WOOD weapon", json!({})),
        ("6 45 300 G", "6 45 300", json!({})),
        ("0 0 1\n", "0 1\n", json!({})),
    ] {
        assert_eq!(differences(old, new), lost, "{new}");
    }
}

#[test]
fn a_value_in_doubt_is_reported_lost() {
    let lost = json!({"weight": null, "cost": null, "extra": {"after_level": "45 9 300"}});
    assert_eq!(differences("6 45 300 G", "6 45 9 300 G"), lost);
}

#[test]
fn all_of_a_sections_lines_decide_where_a_field_stands() {
    // The cat's line alone could have its alignment in either place.
    let world = area(edited(&edited(MILL, "D 350 7", "D 350 7 0"), "AB 0 0 0", "AB 0 50 20 0"));
    has(mob(&world, 101), json!({"alignment": 50, "group": 20}));
    assert!(only(findings(&world)).message.ends_with("(the first of 2)"));
}

#[test]
fn a_field_may_be_of_another_type() {
    for (old, new) in
        [("0 0 1\n", "0 0 city\n"), ("300 G", "300 90"), ("2 102 101", "AF 102 101"), ("1d6+2 pou", "1d6+2 7")]
    {
        assert_eq!(templates(&area(edited(MILL, old, new))), templates(&area(MILL)), "{new}");
    }
}

#[test]
fn shops_and_resets_may_be_longer() {
    let world = area(edited(&edited(MILL, "5 10 0 0 0 150", "5 0 0 0 0 0 10 150"), "R 0 101 4", "R 0 101 4\nT 0 5 6"));
    assert_eq!(mob(&world, 100)["shop"], mob(&area(MILL), 100)["shop"]);
    assert_eq!((&*world.content.areas()[0].extra["resets"], only(findings(&world)).is_error()), ("T 0 5 6\n", false));
}

#[test]
fn the_owner_can_name_further_directions() {
    let text = edited(MILL, "D5", "D7");
    assert!(room(&area(&text), 100)["exits"]["direction_7"].is_object());
    let settings = ImportSettings { directions: vec!["in".into(), "out".into()], ..ImportSettings::default() };
    assert!(room(&area_with(&text, &settings), 100)["exits"]["out"].is_object());
}
