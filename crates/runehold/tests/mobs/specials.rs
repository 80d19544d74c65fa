use crate::yard::*;
use runehold_game::combat;
use runehold_rules::stats;
use runehold_world::*;
use std::collections::BTreeSet;

fn with(special: &str, more: &str) -> Yard {
    Yard::new(&format!("special = 'spec_{special}'\n{more}"))
}

/// The spells that a caster of this level tries on Ana in a long fight. The rules are changed to announce each.
fn repertoire(special: &str, level: i32) -> BTreeSet<String> {
    let rules = format!("special.spec_{special}.casts = {{ message = 'Casts $T', victim_message = '' }}");
    let mut yard =
        Yard::with_files(&format!("special = 'spec_{special}'\nlevel = {level}"), &[("rules/casts.toml", &rules)]);
    let (who, porter, mut spells) = (yard.who, yard.porter, BTreeSet::new());
    for _ in 0..500 {
        if !yard.is_in(who, 1) {
            yard.put(who, 1);
        }
        (yard.anas().hp, yard.porters().hp) = (100_000, 100_000);
        combat::engage(yard.game_mut(), who, porter).ok();
        spells.extend(yard.wait(BEAT).lines().filter_map(|line| line.strip_prefix("Casts ")).map(str::to_owned));
    }
    spells
}

#[test]
fn each_caster_has_its_spells_by_level() {
    let casters = [
        ("breath_acid", 1, "acid breath"),
        ("breath_fire", 1, "fire breath"),
        ("breath_frost", 1, "frost breath"),
        ("breath_gas", 1, "gas breath"),
        ("breath_lightning", 1, "lightning breath"),
        ("breath_any", 1, "acid breath, fire breath, frost breath, gas breath, lightning breath"),
        ("cast_judge", 1, "high explosive"),
        ("cast_cleric", 9, "blindness, cause critical, cause serious, earthquake"),
        ("cast_mage", 7, "blindness, chill touch, weaken"),
        ("cast_undead", 12, "blindness, chill touch, curse, poison, weaken"),
        ("mayor", 3, "blindness, chill touch"),
    ];
    for (special, level, expected) in casters {
        assert_eq!(Vec::from_iter(repertoire(special, level)).join(", "), expected, "{special}");
    }
}

#[test]
fn a_caster_harms_only_those_who_fight_it() {
    let mut yard = with("breath_lightning", "");
    yard.advance(BEAT.times(50));
    assert_eq!(yard.anas().hp, 100_000);
    yard.does("kill porter");
    yard.until(100, |yard, _| yard.world().vitals(yard.who).unwrap().hp < 95_000 || !yard.is_in(yard.who, 1));
}

#[test]
fn an_adept_blesses_newcomers_only() {
    let mut yard = with("cast_adept", "");
    let (_, veteran) = yard.guest("Bo", 1, 11);
    yard.until(400, |yard, news| {
        news.contains("prayer of armor over you") && !yard.world().effects(yard.who).is_empty()
    });
    assert!(yard.world().effects(veteran).is_empty());
}

#[test]
fn a_poisoner_bites_its_opponent() {
    let mut yard = with("poison", "level = 30");
    yard.does("kill porter");
    yard.until(100, |yard, news| news.contains("fangs into you") && stats::has(yard.world(), yard.who, Affect::POISON));
}

#[test]
fn guards_and_executioners_attack_criminals() {
    for (special, crime) in
        [("guard", PlayerFlag::THIEF), ("guard", PlayerFlag::KILLER), ("executioner", PlayerFlag::KILLER)]
    {
        let mut yard = with(special, "");
        assert_eq!(yard.wait(BEAT.times(3)), "");
        yard.sheet().flags.set(crime, true);
        let news = yard.wait(BEAT);
        assert!(news.contains(&format!("Ana is a {crime}")) && yard.opponent(yard.porter) == Some(yard.who), "{news}");
    }
}

#[test]
fn a_guard_joins_a_fight_against_the_worse_side_and_an_executioner_does_not() {
    for (special, alignment) in [("guard", -1), ("guard", 1), ("executioner", -1)] {
        let mut yard = with(special, "");
        let rat = yard.mob(RAT, 1);
        yard.sheet().alignment = alignment;
        yard.does("kill rat");
        yard.advance(BEAT);
        assert_eq!(
            yard.opponent(yard.porter),
            (special == "guard").then_some(if alignment < 0 { yard.who } else { rat })
        );
    }
}

fn extra(vnum: u32, fields: &str) -> String {
    format!(
        "[[mob]]\nvnum = {vnum}\nname = 'a tough'\nhit_dice = [1, 1, 99999]\ntraits.flags = ['sentinel']\n{fields}\n"
    )
}

#[test]
fn gangs_attack_their_rivals_unless_the_patrol_is_there() {
    for (special, own, rivals) in [("troll_member", 2100, 2101), ("ogre_member", 2101, 2100)] {
        let others = [
            extra(3, &format!("group = {own}")),
            extra(4, &format!("group = {rivals}\nlevel = 22")),
            extra(5, &format!("group = {rivals}\nlevel = 21")),
            extra(2106, ""),
        ];
        let mut yard = with(special, &others.concat());
        let [_, _, rival, patrol] = [3, 4, 5, 2106].map(|vnum| yard.mob(vnum, 1));
        assert_eq!(yard.wait(BEAT.times(3)), "");
        yard.put(patrol, 2);
        yard.advance(BEAT);
        assert_eq!(yard.opponent(yard.porter), Some(rival));
    }
}

#[test]
fn a_patrolman_whistles_and_attacks_the_stronger_fighter() {
    let mut yard = Yard::with_files(
        "special = 'spec_patrolman'",
        &[("rules/whistle.toml", "special.spec_patrolman.patrols.whistle = 4")],
    );
    let ((bo, _), porter) = (yard.guest("Bo", 3, 1), yard.porter);
    yard.item(CHAIN, porter);
    yard.game_mut().compel(porter, "wear chain");
    yard.mob(RAT, 1);
    yard.does("kill rat");
    assert!(yard.wait(BEAT).contains("blast on a chain") && yard.heard(bo).contains("whistle"));
    assert_eq!(yard.opponent(porter), Some(yard.who));
}

#[test]
fn a_fido_eats_a_corpse_and_leaves_what_was_in_it() {
    let mut yard = with("fido", "");
    let rat = yard.mob(RAT, 1);
    let apple = yard.item(APPLE, rat);
    combat::slay(yard.game_mut(), None, rat).unwrap();
    let corpse = yard.world().location(apple).unwrap();
    yard.advance(BEAT);
    assert!(!yard.world().exists(corpse) && yard.is_in(apple, 1));
}

#[test]
fn a_janitor_picks_up_only_litter() {
    let mut yard = with("janitor", "");
    let [apple, ..] = [APPLE, SWORD, ANVIL].map(|vnum| yard.item(vnum, room(1)));
    yard.advance(BEAT.times(5));
    assert_eq!(yard.world().contents(yard.porter), [apple]);
}

#[test]
fn a_thief_takes_up_to_half_its_level_in_percent_or_is_caught() {
    let mut yard = with("thief", "");
    (yard.anas().gold, yard.anas().silver) = (1000, 1_000_000);
    yard.until(400, |yard, _| yard.purse(yard.porter) != (0, 0));
    let (gold, silver) = yard.purse(yard.porter);
    assert!((10..=100).contains(&gold) && silver == 10_000 && yard.purse(yard.who) == (1000 - gold, 990_000));
    with("thief", "level = 0").until(400, |_, news| news.contains("hand in your purse"));
}

#[test]
fn a_nasty_mugs_those_a_little_above_it_and_runs() {
    assert_eq!(with("nasty", "level = 10").wait(BEAT.times(5)), "");
    let mut yard = with("nasty", "level = 9");
    yard.anas().gold = 100;
    let porter = yard.porter;
    let mut has_fled = false;
    for _ in 0..200 {
        yard.advance(BEAT);
        if yard.is_in(porter, 2) {
            has_fled = true;
            yard.put(porter, 1);
        }
    }
    assert!(has_fled && yard.purse(yard.who).0 == 9 && yard.purse(porter).0 == 91);
}

#[test]
fn a_tour_is_made_once_at_its_hour_and_goes_on_after_a_restart() {
    let rules = "special.spec_crier.tours = [{ hour = 15, steps = ['say Oyez', 'north', 'south', 'sleep'] }]";
    let mut yard = Yard::with_files("special = 'spec_crier'", &[("rules/crier.toml", rules)]);
    yard.until(24 * 15, |_, news| news.contains("Oyez"));
    assert_eq!(runehold_game::Date::of(yard.world()).hour, 15);
    yard.restart();
    let news = yard.wait(Span::TICK);
    assert!(news.contains("leaves north") && news.contains("goes to sleep") && !news.contains("Oyez"), "{news}");
}

#[test]
fn a_charmed_mob_forgets_its_special() {
    let mut yard = with("janitor", "traits.affects = ['charm']");
    let apple = yard.item(APPLE, room(1));
    yard.advance(BEAT.times(5));
    assert!(yard.is_in(apple, 1));
}
