//! Player files that a real ROM server saved, against what it held after loading them.

mod player_support;

use player_support::{Imported, seconds_left};
use runehold_formats::rom::player::StoredPassword;
use runehold_formats::rom::{self, BitSet, ItemValue, tables};
use runehold_formats::{ImportSettings, Source};
use runehold_rules::{carrying, stats};
use runehold_world::*;
use serde_json::{Map as Object, Value as Json, json};
use std::{fs, path::Path, sync::Arc};

const ARMOUR: [Stat; 4] = [Stat::AC_PIERCE, Stat::AC_BASH, Stat::AC_SLASH, Stat::AC_EXOTIC];

#[test]
fn each_player_is_as_rom_loaded_them() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    if !shared.join("rom/players").exists() {
        return eprintln!("skipped: ROM's player files are not here");
    }
    let loaded = runehold_formats::load(&Source::Path(shared.join("corpus/quickmud")), &ImportSettings::default());
    let loaded = loaded.unwrap();
    let (rules, content) = (Arc::new(loaded.ruleset), Arc::new(loaded.content));
    for name in ["Ilvarra", "Maelwick", "Quessaly", "Tobrask", "Vexmira"] {
        let path = shared.join("rom/players").join(name);
        let (imported, found) = player_support::import(&rules, &content, name, &fs::read(&path).unwrap());
        assert_eq!(found, []);
        let Imported { world, id, password } = imported.unwrap();
        let mut oracle: Json = serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        oracle["after_load"]["skills"].as_object_mut().unwrap().remove("reserved");
        let (stored, scheme) = match password {
            StoredPassword::Des(hash) => (hash, "des-crypt"),
            StoredPassword::Plain(text) => (text, "plain"),
            _ => panic!("{name} has one of ROM's passwords"),
        };
        assert_eq!(oracle["password_scheme"], scheme);
        let mut ours = character(&world, id, &oracle["after_load"]);
        ours.extend(player(&world, id, &oracle["after_load"]));
        ours.insert("password_field".into(), stored.into());
        compare(
            name,
            ours,
            &oracle["after_load"],
            &["affects", "inventory", "pet", "trust", "invis_level", "exp_per_level"],
        );
    }
}

/// Every field must be equal, or be among those that are `checked` in another way or worked out by other rules.
fn compare(name: &str, ours: Object<String, Json>, theirs: &Json, checked: &[&str]) {
    for (field, value) in theirs.as_object().unwrap().iter().filter(|(field, _)| !checked.contains(&field.as_str())) {
        assert_eq!(ours.get(field), Some(value), "{field} of {name}");
    }
}

fn object(fields: Json) -> Object<String, Json> {
    fields.as_object().unwrap().clone()
}

/// Those of a kind of flag that hold, in the order of ROM's bits.
fn holding<N: Name>(table: &tables::Bits<N>, holds: impl Fn(N) -> bool) -> Vec<&'static str> {
    table.flags(-1).iter().filter(|&flag| holds(flag)).map(N::as_str).collect()
}

fn character(world: &World, id: Id, theirs: &Json) -> Object<String, Json> {
    let character = world.character(id).unwrap();
    let (vitals, stat) = (&character.vitals, |stat| stats::stat(world, id, stat));
    let attribute = |name: Stat| {
        let (base, adjustment) = (stats::base(world, id, name), stats::adjustment(world, id, name));
        (name.to_string(), json!({ "perm": base, "mod": adjustment, "current": stat(name) }))
    };
    let effects = world.effects(id).iter().rev().flat_map(|&id| {
        let effect = world.effect(id).unwrap();
        let ticks = seconds_left(world, id).map_or(-1, |seconds| seconds as i64 / 60);
        effect.modifiers.iter().rev().map(move |modifier| json!([effect.definition, effect.level, ticks, modifier]))
    });
    let affects = theirs["affects"].as_array().unwrap().iter().flat_map(|affect| {
        modifiers(affect).into_iter().map(|it| json!([affect["spell"], affect["level"], affect["duration"], it]))
    });
    assert_eq!(Vec::from_iter(effects), Vec::from_iter(affects));
    contents(world, id, &theirs["inventory"]);
    object(json!({
        "name": character.keywords(), "level": character.level(), "race": character.race(),
        "sex": stats::sex(world, id),
        "room": world.location(id), "alignment": character.alignment(), "position": vitals.position,
        "hp": vitals.hp, "mana": vitals.mana, "move": vitals.moves, "gold": vitals.gold, "silver": vitals.silver,
        "max_hp": stat(Stat::MAX_HP), "max_mana": stat(Stat::MAX_MANA), "max_move": stat(Stat::MAX_MOVES),
        "stats": Object::from_iter([Stat::STR, Stat::INT, Stat::WIS, Stat::DEX, Stat::CON].map(attribute)),
        "armor_raw": ARMOUR.map(stat),
        "armor_effective": ARMOUR.map(|class| stat(class) + stats::bonus(world, id, Bonus::DEFENCE)),
        "hitroll_raw": stat(Stat::HITROLL), "damroll_raw": stat(Stat::DAMROLL), "saves": stat(Stat::SAVES),
        "hitroll_effective": stat(Stat::HITROLL) + stats::bonus(world, id, Bonus::HIT),
        "damroll_effective": stat(Stat::DAMROLL) + stats::bonus(world, id, Bonus::DAMAGE),
        "affected_by": holding(&tables::AFFECTS, |affect| stats::has(world, id, affect)),
        "imm": holding(&tables::HARMS, |harm| stats::is_immune(world, id, harm)),
        "res": holding(&tables::HARMS, |harm| stats::is_resistant(world, id, harm)),
        "vuln": holding(&tables::HARMS, |harm| stats::is_vulnerable(world, id, harm)),
        "carry_number": carrying::count(world, id), "carry_weight": carrying::weight(world, id),
    }))
}

fn modifiers(affect: &Json) -> Vec<Modifier> {
    let [location, amount] = ["location_num", "modifier"].map(|field| affect[field].as_i64().unwrap());
    let mut all = rom::modifiers(location, amount as i32, BitSet::Affects, 0);
    all.extend(affect["bits"].as_array().unwrap().iter().map(|bit| Modifier::Flag(Affect::new(bit.as_str().unwrap()))));
    all
}

fn player(world: &World, id: Id, theirs: &Json) -> Object<String, Json> {
    let player = world.player(id).unwrap();
    assert_eq!(player.pet.is_some(), !theirs["pet"].is_null());
    if let Some(pet) = player.pet {
        let mut ours = character(world, pet, &theirs["pet"]);
        let sheet = &world.mob(pet).unwrap().sheet;
        let flags = [vec!["npc"], holding(&tables::MOB_FLAGS, |flag| stats::mob_is(world, pet, flag))].concat();
        ours.extend(object(json!({ "vnum": sheet.vnum, "act": flags })));
        // Mobs here have neither experience nor channels.
        compare("the pet", ours, &theirs["pet"], &["affects", "inventory", "exp", "comm"]);
    }
    let level_of = |field: &str| theirs[field].as_i64().unwrap() as i32;
    let rank = tables::rank_at_level(world.ruleset(), level_of("trust"));
    assert_eq!(world.rank(id), rank.unwrap_or(Rank::PLAYER));
    assert_eq!(player.invisible_below, tables::rank_at_level(world.ruleset(), level_of("invis_level")));
    assert!(player.colours.is_empty());
    let skills = world.character(id).unwrap().skills.iter();
    let worn = world.contents(id).iter().filter_map(|&item| {
        let item = world.item(item)?;
        Some((item.grips().next()?.1.slot?.to_string(), json!(item.vnum)))
    });
    let groups = world.ruleset().group.keys().filter(|&&group| player.groups.has(group));
    // The server asked about colour before each login, and was told no.
    let is_set = |flag| player.flags.has(flag) && flag != PlayerFlag::COLOUR;
    object(json!({
        "exp": player.experience, "class": player.class, "clan": player.clan.map_or("", Clan::as_str),
        "act": holding(&tables::PLAYER_FLAGS, is_set), "comm": holding(&tables::COMM_FLAGS, is_set),
        "security": player.extra["Sec"].parse::<i32>().unwrap(), "title": player.title, "prompt": player.prompt,
        "description": player.description.replace('\n', "\n\r"), "poofin": player.arrival, "poofout": player.departure,
        "practices": player.practices, "trains": player.trains, "wimpy": player.wimpy, "creation_points": player.points,
        "conditions_drunk_full_thirst_hunger": Vec::from_iter(player.needs.values()), "aliases": player.aliases,
        "skills": Object::from_iter(skills.map(|(skill, record)| (skill.to_string(), record.value.into()))),
        "groups": Vec::from_iter(groups), "worn": Object::from_iter(worn),
    }))
}

fn contents(world: &World, holder: Id, theirs: &Json) {
    let theirs = theirs.as_array().unwrap();
    assert_eq!(world.contents(holder).len(), theirs.len());
    for (&id, theirs) in world.contents(holder).iter().rev().zip(theirs) {
        let item = world.item(id).unwrap();
        let template = item.sheet.template();
        let values: [i64; 5] = serde_json::from_value(theirs["values"].clone()).unwrap();
        let mut expected = ItemTemplate::clone(item);
        rom::set_item_values(&mut expected, values.map(ItemValue::Number));
        assert_eq!(expected, **item);

        let inherited = if theirs["enchanted"] == 1 { &[][..] } else { &template.modifiers };
        let own = theirs["own_affects"].as_array().unwrap().iter().rev().flat_map(modifiers);
        assert_eq!(item.modifiers, Vec::from_iter(inherited.iter().copied().chain(own)));
        contents(world, id, &theirs["contains"]);
        let own_details = &item.details[..item.details.len() - template.details.len()];
        let ours = json!({
            "vnum": item.vnum, "keywords": item.keywords, "short": item.name, "item_type": item.r#type,
            "worn": item.grips().find_map(|(_, grip)| grip.slot).map_or("none", Slot::as_str),
            "level": item.level, "cost": item.cost, "weight": item.weight,
            "timer": seconds_left(world, id).map_or(0, |seconds| seconds.div_ceil(60)),
            "extra_flags": holding(&tables::ITEM_FLAGS, |flag| stats::item_is(world, id, flag)),
            "own_extra_keywords": Vec::from_iter(own_details.iter().map(|detail| &detail.keywords)),
        });
        compare(&item.name, object(ours), theirs, &["values", "values_named", "enchanted", "own_affects", "contains"]);
    }
}
