//! Real worlds, against what the real server held after loading them.

use crate::*;
use runehold_formats::rom::tables::{ITEM_TYPES, SECTORS};
use runehold_formats::rom::{BitSet, item_numbers, modifiers};
use runehold_world::template::{DoorState, Reset, Sort};
use runehold_world::*;
use serde_json::{Value, json};

fn read_json(path: &Path) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn read_lines(path: &Path) -> Vec<Value> {
    std::fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn vnum(record: &Value) -> Vnum {
    Vnum(record["vnum"].as_u64().unwrap() as u32)
}

/// Lists of names have no order, we have no `npc` flag, and our texts have no CR and no last line break.
fn comparable(mut value: Value) -> Value {
    match &mut value {
        Value::Array(list) if list.iter().all(Value::is_string) => {
            list.retain(|name| name != "npc");
            list.sort_by_key(Value::to_string);
        }
        Value::String(text) => *text = text.replace('\r', "").trim_end_matches('\n').to_owned(),
        Value::Object(fields) => fields.values_mut().for_each(|field| *field = comparable(field.take())),
        _ => {}
    }
    value
}

/// Every field of the oracle's must be among ours, unless it only repeats another.
#[track_caller]
fn assert_same(ours: Value, theirs: &Value, repeats: &[&str]) {
    let mut theirs = theirs.clone();
    theirs.as_object_mut().unwrap().retain(|key, _| !repeats.contains(&key.as_str()));
    assert_eq!(comparable(ours), comparable(theirs));
}

fn compare_rooms(world: &LoadedWorld, expected: &[Value]) {
    let resets = || world.content.areas().iter().flat_map(|area| &area.resets);
    let mut states = Map::default();
    let mut shuffles = Map::default();
    for reset in resets() {
        match *reset {
            Reset::Door { room, direction, state } => drop(states.insert((room, direction), state)),
            Reset::Shuffle { room, directions } => drop(shuffles.insert(room, directions)),
            _ => {}
        }
    }
    for theirs in expected {
        let room = &world.content.rooms()[&vnum(theirs)];
        let exits = room.exits.iter().map(|(&direction, exit)| {
            let mut flags = exit.door.as_ref().map_or(vec![], |door| [vec!["door"], names(&door.flags)].concat());
            flags.extend(match states.get(&(room.vnum, direction)) {
                Some(DoorState::Locked) => &["closed", "locked"][..],
                Some(DoorState::Closed) => &["closed"],
                _ => &[],
            });
            // No key is 0 or -1 in ROM, and only a door has one.
            let their_key = theirs["exits"][direction.as_str()]["key"].as_i64().unwrap();
            let key =
                exit.door.as_ref().map_or(their_key, |door| door.key.map_or(their_key.min(0), |key| key.0.into()));
            (direction.to_string(), json!({"to": exit.to, "door_flags": flags, "key": key, "keyword": exit.keywords}))
        });
        let ours = json!({
            "vnum": room.vnum, "name": room.name, "sector_num": SECTORS.number(room.sector),
            "flags": room.flags, "heal_rate": room.heal_rate, "mana_rate": room.mana_rate,
            "shuffled_exits": shuffles.get(&room.vnum).unwrap_or(&0), "exits": Value::from_iter(exits),
        });
        assert_same(ours, theirs, &["area", "sector"]);
        assert!(theirs["sector"] == json!(room.sector) || theirs["sector_num"] == -1);
    }
}

fn compare_mobs(world: &LoadedWorld, expected: &[Value]) {
    let dumped = sections::dumped(&world.content, &world.ruleset, Sort::Mob);
    let dumped: Map<_, _> = dumped.iter().map(|mob| (vnum(mob), mob)).collect();
    for theirs in expected {
        let (mob, line) = (world.content.mob(vnum(theirs)).unwrap(), dumped[&vnum(theirs)]);
        let set = |name: &str| line["traits"].get(name).cloned().unwrap_or(json!([]));
        let stat = |stat| mob.stats.get(&stat).copied().unwrap_or(0);
        let ac = [Stat::AC_PIERCE, Stat::AC_BASH, Stat::AC_SLASH, Stat::AC_EXOTIC].map(stat);
        let shop = mob.shop.as_ref().map(|shop| {
            let their_types = theirs["shop"]["buy_types"].as_array().unwrap();
            let listed = their_types.iter().filter_map(Value::as_i64).filter(|&number| number > 0);
            assert_eq!(shop.buys, listed.map(|number| ITEM_TYPES.name(number)).collect());
            let [open, close] = shop.hours;
            json!({"buy_types": their_types, "profit_buy": shop.sells_at, "profit_sell": shop.buys_at, "open": open, "close": close})
        });
        let ours = json!({
            "vnum": mob.vnum, "area": format!("{}.are", line["area"].as_str().unwrap()), "keywords": mob.keywords,
            "level": mob.level, "race": mob.race, "hit_dice": mob.hit_dice, "mana_dice": mob.mana_dice,
            "damage_dice": mob.damage_dice, "attack": mob.attack, "hitroll": stat(Stat::HITROLL), "ac": ac,
            "alignment": mob.alignment, "wealth": mob.wealth, "group": mob.group,
            "act": set("flags"), "affect": set("affects"), "off": set("tactics"), "imm": set("immune"),
            "res": set("resistant"), "vuln": set("vulnerable"), "form": set("form"), "parts": set("parts"),
            "size": line["size"], "sex": if mob.sex == Sex::Either { "random" } else { mob.sex.word() },
            "start_pos": mob.start_position, "default_pos": mob.usual_position, "spec": mob.special, "shop": shop,
        });
        assert_same(ours, theirs, &[]);
    }
}

fn compare_items(world: &LoadedWorld, expected: &[Value], tables: &Value) {
    for theirs in expected {
        let item = world.content.item(vnum(theirs)).unwrap();
        let mut values: [i64; 5] = serde_json::from_value(theirs["values"].clone()).unwrap();
        let ours = json!({
            "vnum": item.vnum, "keywords": item.keywords, "item_type": item.r#type, "level": item.level,
            "weight": item.weight, "cost": item.cost, "wear_flags": item.wear,
            "condition": item.extra.get("condition").map_or(100, |condition| condition.parse::<u8>().unwrap()),
            "extra_flags": item.flags,
        });
        assert_same(ours, theirs, &["area", "item_type_num", "values", "values_named", "affects"]);

        // Where ROM has two ways to say none or for ever, we have one.
        match item.r#type.as_str() {
            "light" if values[2] == 999 => values[2] = -1,
            // ROM does not know the word `spear`, and takes it for exotic.
            "weapon" if values[0] == 0 && json!(item.weapon)["class"] == "spear" => values[0] = 3,
            "container" => values[2] = values[2].max(0),
            "potion" | "pill" | "scroll" => values[1..].iter_mut().for_each(|spell| *spell = (*spell).max(0)),
            "wand" | "staff" => values[3] = values[3].max(0),
            _ => {}
        }
        assert_eq!(item_numbers(item), values, "{theirs}");

        let affects = theirs["affects"].as_array().unwrap().iter().rev().flat_map(|affect| {
            let number =
                |table: &str, name: &Value| tables["flag_values"][table][name.as_str().unwrap()].as_i64().unwrap();
            let set = BitSet::numbered(number("affect_where", &affect["where"])).unwrap();
            let table = if set == BitSet::Affects { "affect" } else { "imm_res_vuln" };
            let bits = affect["bits"].as_array().unwrap().iter().map(|name| number(table, name)).sum();
            modifiers(affect["location_num"].as_i64().unwrap(), affect["modifier"].as_i64().unwrap() as i32, set, bits)
        });
        assert_eq!(item.modifiers, affects.collect::<Vec<_>>(), "{theirs}");
    }
}

fn compare_areas(world: &LoadedWorld, expected: &Value) {
    let expected = expected.as_array().unwrap();
    assert_eq!(world.content.areas().len(), expected.len());
    for (area, theirs) in world.content.areas().iter().zip(expected) {
        let ours = json!({
            "name": Some(&area.name).filter(|name| !name.is_empty()), "rooms": area.room.len(), "mobs": area.mob.len(),
            "objects": area.item.len(), "resets": area.resets.len(), "helps": area.help.len(), "socials": area.social.len(),
            "mobprogs": area.mobprog.len(), "credits": area.credits, "min_vnum": area.vnums[0], "max_vnum": area.vnums[1],
        });
        for (key, value) in ours.as_object().unwrap() {
            assert!(theirs.get(key).is_none_or(|theirs| theirs == value), "{key} is {value} in {theirs}");
        }
    }
}

#[test]
fn the_stock_world_is_what_rom_holds() {
    let (Some(stock), Some(oracle)) = (shared("corpus/quickmud"), shared("rom/oracle")) else { return };
    let world = load_path(stock);
    assert!(errors(&world).is_empty() && world.diagnostics.len() < 6, "{:#?}", world.diagnostics);
    let counts = json!({
        "areas": 48, "rooms": 3126, "exits": 7320, "mobs": 986, "items": 1266, "resets": 5096,
        "shops": 62, "specials": 411, "mobprogs": 0, "helps": 273, "socials": 244,
    });
    assert_eq!(json!(world.counts), counts);
    compare_areas(&world, &read_json(&oracle.join("areas.json")));
    compare_rooms(&world, &read_lines(&oracle.join("rooms.jsonl")));
    compare_mobs(&world, &read_lines(&oracle.join("mobs.jsonl")));
    compare_items(&world, &read_lines(&oracle.join("objects.jsonl")), &read_json(&oracle.join("tables.json")));
}

#[test]
fn the_probe_is_what_rom_holds() {
    let Some(probe) = shared("rom/probe") else { return };
    let (world, expected) = (load_path(probe.join("probe.are")), read_json(&probe.join("probe.expected.json")));
    assert_eq!(findings(&world), [] as [&Diagnostic; 0]);
    compare_areas(&world, &expected["files"]);
    compare_rooms(&world, expected["rooms"].as_array().unwrap());
    compare_mobs(&world, expected["mobs"].as_array().unwrap());
    compare_items(&world, expected["objects"].as_array().unwrap(), &Value::Null);
    assert_eq!(json!(world.content.item(Vnum(20000)))["weapon"]["class"], "spear");
}

#[test]
fn the_stock_world_survives_being_written_as_native_files() {
    if let Some(stock) = shared("corpus/quickmud") {
        native::assert_round_trip(&load_path(stock));
    }
}

#[test]
fn worlds_in_the_stock_grammar_load_whole() {
    let Some(corpus) = shared("corpus") else { return };
    // One list names a file that its world does not have.
    for (name, totals, faults) in
        [("kegger", (3147, 988, 1288), 0), ("rom24-olc", (3126, 986, 1265), 1), ("rom24b6-stock", (3126, 986, 1265), 0)]
    {
        let world = load_path(corpus.join(name));
        assert_eq!(
            ((world.counts.rooms, world.counts.mobs, world.counts.items), errors(&world).len()),
            (totals, faults)
        );
    }
}
