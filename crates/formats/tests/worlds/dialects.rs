//! The values that each known dialect gives.

use crate::*;
use runehold_formats::Dialect;
use runehold_world::Vnum;
use serde_json::{Value, json};

pub const MERC: &str = "#AREA { 5 10} Ada     The Old Mill~
#MOBILES
#100
miller~ the miller~ The miller is here.\n~ He is floury.\n~
2|64 8|64|128 350 S
8 0 0 1d1+1 1d1+1
0 0
7 7 1
>greet_prog 50~
mpecho Flour falls.
~
>speech_prog p good day~
nod $n
~
|
#0
#OBJECTS
#100
knife~ a knife~ A knife lies here.~ ~
5 64|16384 1|8192
0 0 0 11
3 0 0
#101
sack~ a sack~ A sack lies here.~ ~
15 0 1
40 0 0 0
2 0 0
#102
tonic~ a tonic~ A tonic lies here.~ ~
10 0 1
12 16 -1 -1
1 0 0
#0
#ROOMS
#100
The Floor~ Stones turn.\n~
1 8|16384 1
D0
~ door~
6 101 100
S
#0
#RESETS
M 0 100 3 100   2 millers
E 1 100 0 16
O 0 101 0 100
P 1 102 0 101   the tonic
S
#$
";

pub const ENVY: &str = "#AREA {10 20} Bram Weir~
#MOBILES
#200
eel~ an eel~ An eel is here.\n~ ~
1 2097152 0 S
10 0 0 0d0+0 0d0+0
0 0
8 Snake~ 2
#0
#OBJECTS
#200
wand~ a wand~ A wand lies here.~ ~
3 0 1|16384
9~ 4~ 4~ magic missile~
2 100 0
#0
#ROOMDATA
#200
The Weir~ ~
0 0 7
D5
~ grate~
39 200 200
S
#0
#RESETS
M 0 200 1 200
E 0 200 0 18
S
#$
";

const ROM_23: &str = "#AREA { All } Cleo Forge~
#MOBILES
#300
smith~ the smith~ The smith is here.\n~ ~
dwarf~
BT V -200 S
14 2 3d9+200 1d1+99 2d5+3 7
1 2 3 4
F 0 H 0
5 8 2 900
0 0 L iron
#0
#OBJECTS
#300
axe~ an axe~ An axe lies here.~ iron~
5 G AN
5 2 6 25 D
12 9 700 W
#301
loaf~ a loaf~ A loaf lies here.~ bread~
19 0 A
8 0 0 0 0
0 1 4 P
#0
#$
";

pub fn mob(world: &LoadedWorld, vnum: u32) -> Value {
    json!(world.content.mob(Vnum(vnum)))
}

pub fn item(world: &LoadedWorld, vnum: u32) -> Value {
    json!(world.content.item(Vnum(vnum)))
}

pub fn room(world: &LoadedWorld, vnum: u32) -> Value {
    json!(world.content.rooms().get(&Vnum(vnum)))
}

/// `record` has these fields, among others.
#[track_caller]
pub fn has(record: Value, fields: Value) {
    for (key, value) in fields.as_object().unwrap() {
        assert_eq!(&record[key], value, "`{key}` of {record}");
    }
}

fn dialects(world: &LoadedWorld) -> Vec<&str> {
    world.review.dialects.keys().copied().collect()
}

pub fn area_with(text: &str, settings: &ImportSettings) -> LoadedWorld {
    load(&Source::Path(folder(&[("areas/mill.are", text)]).path().into()), settings).unwrap()
}

#[test]
fn merc() {
    let world = area(MERC);
    assert_eq!((dialects(&world), errors(&world).len()), (vec!["Merc"], 0));
    has(json!(world.content.areas()[0]), json!({"name": "The Old Mill", "credits": "{ 5 10} Ada     The Old Mill"}));
    has(
        mob(&world, 100),
        json!({"level": 8, "alignment": 350, "sex": "male", "hit_dice": [2, 21, 73], "start_position": null}),
    );
    // Merc's bit G is not ROM's `detect_good`, nor is its room bit O `imp_only`.
    assert_eq!(mob(&world, 100)["traits"]["affects"], json!(["detect_invis", "bit_G", "sanctuary"]));
    let door = json!({"key": 101, "flags": ["pickproof", "nopass"]});
    has(
        room(&world, 100),
        json!({"flags": ["indoors", "bit_O"], "exits": {"north": {"to": 100, "keywords": "door", "door": door}}}),
    );
    has(
        item(&world, 100),
        json!({"level": 8, "weight": 3, "weapon": {"class": "dagger", "damage": [3, 5, 0], "attack": "pierce"}}),
    );
    has(item(&world, 101), json!({"container": {"capacity": 40}}));
    has(item(&world, 102), json!({"magic": {"level": 12, "spells": ["cure light"]}}));
    let resets = json!([
        {"do": "mob", "mob": 100, "room": 100, "limit": 3, "room_limit": 3},
        {"do": "give", "item": 100, "slot": "wielded"},
        {"do": "item", "item": 101, "room": 100},
        {"do": "put", "item": 102, "container": 101, "count": 1},
    ]);
    assert_eq!(json!(world.content.areas()[0].resets), resets);
}

#[test]
fn mercs_mobprogs_are_numbered_and_keep_their_order() {
    let text = edited(MERC, "#OBJECTS", "#MOBPROGS\nM 100 bell.prg\nM 100 lost.prg\nM 100 ../../../x.prg\nS\n#OBJECTS");
    let bell = "\n>rand_prog 5~\nmpecho Dong.\n~\n|\n";
    let world = world(&[("area/area.lst", "mill.are $"), ("area/mill.are", &text), ("area/MOBProgs/Bell.prg", bell)]);
    let progs = json!([
        {"trigger": "greet_prog", "mobprog": 1_000_001, "phrase": "50"},
        {"trigger": "speech_prog", "mobprog": 1_000_002, "phrase": "p good day"},
        {"trigger": "rand_prog", "mobprog": 1_000_003, "phrase": "5"},
    ]);
    assert_eq!(mob(&world, 100)["progs"], progs);
    let mobprogs = &world.content.areas()[0].mobprog;
    let places: Vec<_> = mobprogs.iter().map(|it| (&*it.code, &*it.written.file, it.written.line)).collect();
    assert_eq!(
        places[1..],
        [("nod $n\n", "area/mill.are", line_of(&text, "nod")), ("mpecho Dong.\n", "area/MOBProgs/Bell.prg", 3)]
    );
    assert_eq!(Vec::from_iter(errors(&world).iter().map(|it| &*it.source)), ["M 100 lost.prg", "M 100 ../../../x.prg"]);
}

#[test]
fn envy() {
    let world = area(ENVY);
    assert_eq!((dialects(&world), errors(&world).len()), (vec!["Envy"], 0));
    has(mob(&world, 200), json!({"race": "snake", "sex": "female", "level": 10}));
    assert_eq!(mob(&world, 200)["traits"]["affects"], json!(["bit_V"]));
    has(
        item(&world, 200),
        json!({"magic": {"level": 9, "spells": ["magic missile"], "charges": 4, "most_charges": 4}}),
    );
    assert_eq!(
        room(&world, 200)["exits"]["down"]["door"],
        json!({"state": "locked", "key": 200, "flags": ["pickproof"]})
    );
    assert_eq!(json!(world.content.areas()[0].resets[1])["slot"], "slot_18");
}

#[test]
fn rom_23() {
    let world = area(ROM_23);
    assert_eq!(dialects(&world), ["ROM 2.3"]);
    has(
        mob(&world, 300),
        json!({
            "race": "dwarf", "alignment": -200, "level": 14, "hit_dice": [3, 9, 200], "attack": "pound", "wealth": 900,
            "start_position": "resting", "usual_position": null, "sex": "female", "size": "large", "material": "iron",
        }),
    );
    let weapon = json!({"class": "axe", "damage": [2, 6, 0], "attack": "chop", "flags": ["sharp"]});
    has(
        item(&world, 300),
        json!({"weapon": weapon, "level": 12, "weight": 9, "cost": 700, "extra": {"condition": "50"}}),
    );
    has(item(&world, 301), json!({"food": {"fills": 8, "feeds": 8}}));
}

#[test]
fn rot_has_shields() {
    for flags in ["AB|64 D HC 350 7", "AB|64 A D HC 350 7"] {
        let world = area(edited(&edited(MILL, "AB|64 D 350 7", flags), "R 1 -1 HI", "S 0 0 H"));
        assert_eq!((dialects(&world), errors(&world).len()), (vec!["RoT"], 0));
        let miller = mob(&world, 100);
        assert_eq!(
            [&miller["traits"]["affects"], &miller["extra"]["shields"]],
            [&json!(["detect_invis", "sanctuary"]), &json!("HC")]
        );
        has(miller, json!({"alignment": 350, "group": 7, "level": 12}));
        assert_eq!(item(&world, 100)["modifiers"][1], json!({"flag": "sanctuary"}));
    }
}

#[test]
fn anatolia_keeps_its_sections_and_detections() {
    let text = edited(&edited(MILL, "R 1 -1 HI", "D 0 0 F"), "#SHOPS", "#OLIMITS\nO 100 2\nS\n#SHOPS");
    let world = area(text);
    assert_eq!((dialects(&world), &*world.content.areas()[0].extra["#OLIMITS"]), (vec!["Anatolia"], "O 100 2\nS\n"));
    has(
        item(&world, 100),
        json!({"modifiers": [{"stat": ["hitroll", 2]}], "extra": {"condition": "90", "line_F": "F\nD 0 0 F"}}),
    );
}

#[test]
fn the_owners_dialect_is_not_second_guessed() {
    let named = |dialect| ImportSettings { dialect, ..ImportSettings::default() };
    assert_eq!(area_with(MERC, &named(Dialect::Merc)).content.areas(), area(MERC).content.areas());
    assert_eq!(area_with(MERC, &named(Dialect::Rom24)).counts.mobs, 0);
    let world = area_with(&edited(MILL, "AB|64 D 350 7", "AB|64 D H 350 7"), &named(Dialect::Rom24));
    has(mob(&world, 100), json!({"alignment": 350, "extra": {"after_affects": "H"}}));
}

#[test]
fn other_families_are_named() {
    for (text, name) in [
        ("#AREA Mill~\n#AUTHOR Ada~\n#RANGES\n1 5 0 60\n$\n#ECONOMY 0 0\n#$\n", "SMAUG"),
        ("#100\nThe Mill~\nStones.\n~\n1 d 0\nS\n$~\n", "CircleMUD"),
        ("#AREA\nMill~\nK mill~\nV 100 199\n#ROOMS\n#0\n#$\n", "ACK!"),
    ] {
        assert!(errors(&area(text))[0].message.contains(name), "{name}");
    }
}

#[test]
fn colour_codes_become_markup() {
    for (codes, written, read) in [
        ("{", "\x1b[1;31mred\x1b[0m {gas is", "{Rred{x {gas is"),
        ("{1", "{1red{0 {{1 {G", "{rred{x {{1 {G"),
        ("&", "&Rred&x && & {r", "{Rred{x & & {{r"),
        ("@@", "@@ered@@N @", "{Rred{x @"),
        ("`", "`bé`x`?", "{bé{x`?"),
        ("none", "{r&R", "{{r&R"),
    ] {
        let settings = ImportSettings { colour: codes.to_owned().try_into().unwrap(), ..ImportSettings::default() };
        assert_eq!(room(&area_with(&edited(MILL, "The Yard", written), &settings), 101)["name"], read);
    }
}
