//! What each section of a sound ROM area becomes.

use crate::*;
use runehold_formats::rom::{Cursor, ItemValue, item_values, set_item_values};
use runehold_formats::{Counts, dump};
use runehold_world::template::Sort;
use runehold_world::{Ruleset, Vnum};
use serde_json::{Value, json};

#[test]
fn every_section_loads_without_a_finding() {
    let world = area(MILL);
    assert_eq!(findings(&world), [] as [&Diagnostic; 0]);
    let counts = Counts { areas: 1, rooms: 3, exits: 3, mobs: 3, items: 5, resets: 11, ..Counts::default() };
    assert_eq!(world.counts, Counts { shops: 1, specials: 1, mobprogs: 2, helps: 3, socials: 2, ..counts });
}

#[test]
fn both_headers_give_the_area() {
    let keyed = area(MILL).content.areas()[0].clone();
    assert_eq!((&*keyed.key, &*keyed.name, &*keyed.credits), ("mill", "The Mill", "{ 1 10} Ada The Mill"));
    assert_eq!((keyed.builders.join("+"), keyed.security, keyed.vnums), ("Ada+Bram".into(), 7, [Vnum(100), Vnum(109)]));

    let rest = &MILL[MILL.find("#HELPS").unwrap()..];
    let plain = area(format!("#AREA\nmill.are~\nOld Mill~\nAda~\n101 102\n{rest}")).content.areas()[0].clone();
    assert_eq!((&*plain.name, &*plain.credits, plain.vnums), ("Old Mill", "Ada", [Vnum(100), Vnum(104)]));
}

#[test]
fn a_mob_has_what_its_record_gives() {
    let expected = json!({
        "vnum": 100, "name": "the miller", "keywords": "miller", "presence": "The miller dusts his apron.",
        "description": "He is white with flour.\n", "race": "dwarf", "sex": "male", "size": "small",
        "material": "old flesh", "level": 12, "alignment": 350, "group": 7,
        "hit_dice": [2, 8, 100], "mana_dice": [1, 10, 50], "damage_dice": [1, 6, 2], "attack": "pound",
        "stats": {"hitroll": 3, "ac_pierce": -10, "ac_bash": 20, "ac_slash": 30, "ac_exotic": 40},
        "wealth": 40, "usual_position": "sitting",
        "traits": {"flags": ["sentinel", "stay_area"], "affects": ["detect_invis"], "tactics": ["dodge"], "resistant": ["fire"]},
        "lacks": {"resistant": ["poison"]},
        "shop": {"buys": ["weapon", "potion"], "sells_at": 150, "buys_at": 40, "hours": [6, 18]},
        "progs": [{"trigger": "greet", "mobprog": 101, "phrase": "50"}, {"trigger": "speech", "mobprog": 100, "phrase": "flour"}],
    });
    let world = area(MILL);
    assert_eq!(json!(world.content.mob(Vnum(100))), expected);
    assert_eq!(json!(world.content.mob(Vnum(101)))["special"], "spec_fido");
}

#[test]
fn items_have_typed_parts() {
    let world = area(MILL);
    let item = |vnum| json!(world.content.item(Vnum(vnum)));
    let flail = json!({
        "vnum": 100, "name": "a threshing flail", "keywords": "flail", "presence": "A flail leans here.",
        "type": "weapon", "material": "wood", "level": 6, "weight": 45, "cost": 300,
        "flags": ["glow", "magic"], "wear": ["take", "wield"], "extra": {"condition": "90"},
        "modifiers": [{"stat": ["hitroll", 2]}, {"stat": ["str", -1]}, {"resistant": "fire"}, {"resistant": "cold"}],
        "weapon": {"class": "flail", "damage": [2, 5, 0], "attack": "crush", "flags": ["sharp", "twohands"]},
        "details": [{"keywords": "chain", "text": "It rattles.\n"}, {"keywords": "handle", "text": "It is worn smooth.\n"}],
    });
    assert_eq!(item(100), flail);
    assert_eq!(item(101)["container"], json!({"capacity": 200, "heaviest": 50, "burden": 80}));
    assert_eq!(item(101)["lid"], json!({"state": "locked", "key": 102, "flags": ["pickproof"]}));
    assert_eq!(item(102)["magic"], json!({"level": 12, "spells": ["cure light", "armor"]}));
    assert_eq!((&item(103)["light"], &item(103)["extra"]), (&json!({}), &json!({"value4": "7"})));
}

#[test]
fn one_value_of_an_item_can_change_and_leave_the_rest() {
    let mut tonic = (**area(MILL).content.item(Vnum(102)).unwrap()).clone();
    let mut values = item_values(&tonic);
    assert_eq!(values[1..3], [ItemValue::Number(0), ItemValue::Name("cure light")]);
    values[2] = ItemValue::Number(3);
    set_item_values(&mut tonic, values);
    assert_eq!(json!(tonic.magic), json!({"level": 12, "spells": ["bless", "armor"]}));
}

#[test]
fn old_style_records_get_their_numbers_from_levels() {
    let world = area(MILL);
    let (carter, rod) = (json!(world.content.mob(Vnum(102))), json!(world.content.item(Vnum(104))));
    assert_eq!([&carter["hit_dice"], &carter["damage_dice"]], [&json!([2, 21, 73]), &json!([2, 7, 4])]);
    assert_eq!(
        [&carter["wealth"], &carter["sex"], &carter["usual_position"]],
        [&json!(2), &json!("female"), &json!("resting")]
    );
    assert_eq!([&rod["name"], &rod["level"], &rod["cost"]], [&json!("an old rod"), &json!(8), &json!(80)]);
    assert_eq!(rod["magic"], json!({"level": 5, "spells": ["magic missile"], "charges": 4, "most_charges": 4}));
}

#[test]
fn rooms_have_exits_and_the_flags_that_rom_adds() {
    let expected = json!({
        "vnum": 100, "name": "The Mill Floor", "description": "Stones turn overhead.\n", "flags": ["indoors"],
        "heal_rate": 110, "mana_rate": 120, "clan": "loner", "owner": "Ada",
        "exits": {
            "north": {"to": 101, "keywords": "door", "description": "A stout door.\n", "door": {"key": 102, "flags": ["pickproof"]}},
            "down": {"description": "The race runs below.\n"},
        },
        "details": [{"keywords": "stones", "text": "They are granite.\n"}],
    });
    assert_eq!(json!(area(MILL).content.rooms()[&Vnum(100)]), expected);
    let world = area(edited(MILL, "#102\nThe Loft", "#3399\nThe Loft"));
    assert_eq!(names(&world.content.rooms()[&Vnum(3399)].flags), ["dark", "indoors", "law", "no_mob"]);
}

#[test]
fn resets_keep_their_order_with_limits_resolved() {
    let expected = json!([
        {"do": "mob", "mob": 100, "room": 100, "limit": 1, "room_limit": 1},
        {"do": "give", "item": 100, "slot": "wielded", "limit": 6},
        {"do": "give", "item": 102},
        {"do": "mob", "mob": 101, "room": 101, "limit": 60, "room_limit": 2},
        {"do": "give", "item": 103, "limit": 3},
        {"do": "item", "item": 101, "room": 100},
        {"do": "put", "item": 102, "container": 101, "count": 2},
        {"do": "mob", "mob": 102, "room": 101, "limit": 1, "room_limit": 1},
        {"do": "give", "item": 104},
        {"do": "door", "room": 100, "direction": "north", "state": "locked"},
        {"do": "shuffle", "room": 101, "directions": 4},
    ]);
    assert_eq!(json!(area(MILL).content.areas()[0].resets), expected);
}

#[test]
fn helps_socials_and_mobprogs() {
    let mill = json!(area(MILL).content.areas()[0]);
    let helps = json!([
        {"keywords": "GREETING", "untitled": true, "text": "  Welcome to the mill.\n"},
        {"keywords": "MILL 'WATER WHEEL'", "text": "It grinds.\n"},
        {"keywords": "SLUICE", "rank": "builder", "text": "Only staff work the sluice.\n"},
    ]);
    assert_eq!(mill["help"], helps);
    let dust = json!({"name": "dust", "alone": "You dust yourself down.", "alone_others": "$n dusts $mself down."});
    assert_eq!(mill["social"][0], dust);
    assert_eq!(
        [&mill["social"][1]["alone_others"], &mill["social"][1]["at_self_others"]],
        [&Value::Null, &json!("$n grinds away.")]
    );
    assert_eq!(mill["mobprog"][1], json!({"vnum": 101, "code": "nod $n\n"}));
}

#[test]
fn line_breaks_between_fields_mean_nothing() {
    let numbers = "AB|64 D 350 7\n12 3 2d8+100 1d10+50 1d6+2 pou\n-1 2 3 4\nF 0 H 0\nstand sit male 40\n";
    let wrapped = numbers.replace(" pou\n", "\npou ");
    for layout in [numbers.replace('\n', " "), numbers.replace(' ', "\n"), wrapped] {
        assert_eq!(area(edited(MILL, numbers, &layout)).content.areas(), area(MILL).content.areas(), "{layout}");
    }
}

#[test]
fn tokens_add_up_as_in_rom() {
    let flags = |text| Cursor::new(text).flags("flags").ok();
    let read = ["AA", "AB|4", "a", "-AB", "B3", "0", "A~", "-", "99999999999999999999"].map(flags);
    assert_eq!(read, [Some(2), Some(7), Some(1 << 26), Some(-3), Some(23), Some(0), None, None, None]);
    let number = |text| Cursor::new(text).number::<i32>("a number").ok();
    assert_eq!(
        ["1|8192", "-5|2", "+4", "4x", "A", "3000000000"].map(number),
        [Some(8193), Some(-3), Some(4), None, None, None]
    );
    let dice = |text| Cursor::new(text).dice("dice").ok().map(<[i32; 3]>::from);
    assert_eq!(["1d4-2", "1d4+-2", "1 4 2", "1d4 none"].map(dice), [Some([1, 4, 2]), Some([1, 4, -2]), None, None]);
}

#[test]
fn a_worlds_rules_can_define_a_forks_names() {
    let text = edited(MILL, "dwarf~", "Quarry Tr~");
    let world =
        world(&[("areas/mill.are", &*text), ("rules/races.toml", "[race.\"quarry troll\"]\nsize = \"huge\"\n")]);
    assert_eq!(findings(&world), [] as [&Diagnostic; 0]);
    assert_eq!(world.content.mob(Vnum(100)).unwrap().race.as_str(), "quarry troll");
}

pub fn dumped(content: &runehold_world::Content, rules: &Ruleset, sort: Sort) -> Vec<Value> {
    let mut out = Vec::new();
    dump(content, rules, sort, &mut out).unwrap();
    String::from_utf8(out).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn dump_always_has_the_fields_that_tools_rely_on() {
    let world = area(edited(MILL, "1 -1 100", "1 -1 999"));
    let [rooms, mobs, items] =
        [Sort::Room, Sort::Mob, Sort::Item].map(|sort| dumped(&world.content, &world.ruleset, sort));
    let exits: Vec<_> = rooms.iter().map(|room| room["exits"].clone()).collect();
    assert_eq!(exits, [json!({"north": 101, "down": null}), json!({"south": null}), json!({})]);
    assert_eq!(mobs[0]["traits"]["resistant"], json!(["fire", "disease"]));
    assert_eq!([&items[1]["level"], &items[1]["weight"], &items[1]["cost"]], [0, 900, 10]);
}
