//! The chance and the force of a swing, and the skills that work by themselves.

use crate::ring::*;

/// Swings in 400 rounds, against a dummy that they all miss.
fn swings(prepare: impl FnOnce(&mut Ring, Id)) -> usize {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    ring.attach(dummy, "elusive");
    prepare(&mut ring, who);
    ring.engage(who, dummy);
    (0..400).for_each(|_| ring.turn(who, dummy));
    ring.heard(ana).matches("Your punch misses").count()
}

#[test]
fn second_and_third_attack_haste_and_slow_set_how_many_swings_there_are() {
    let has = |ring: &mut Ring, who, affect| ring.grant(who, Modifier::Flag(affect));
    assert_eq!(swings(|_, _| ()), 400);
    assert_eq!(swings(|ring, who| has(ring, who, Affect::HASTE)), 800);
    assert!((565..630).contains(&swings(|ring, who| ring.teach(who, Skill::SECOND_ATTACK, 100))));
    assert!((470..525).contains(&swings(|ring, who| ring.teach(who, Skill::THIRD_ATTACK, 100))));
    let slowed = swings(|ring, who| {
        [Skill::SECOND_ATTACK, Skill::THIRD_ATTACK].into_iter().for_each(|skill| ring.teach(who, skill, 100));
        has(ring, who, Affect::SLOW);
    });
    assert!((470..525).contains(&slowed), "{slowed}");
}

#[test]
fn a_fast_mob_swings_twice_and_an_area_attack_reaches_all_who_fight_it() {
    let mut ring = Ring::new();
    let [(_, ana), (_, bo), (_, cy)] = ["Ana", "Bo", "Cy"].map(|name| ring.fighter(name, "warrior"));
    let dummy = ring.mob(DUMMY, &["doomed"]);
    ring.template(dummy).traits.tactics.extend([Tactic::FAST, Tactic::AREA_ATTACK]);
    [ana, bo].into_iter().for_each(|who| ring.engage(who, dummy));
    [ana, bo].into_iter().for_each(|who| ring.attach(who, "doomed"));
    ring.turn(dummy, ana);
    assert_eq!([ana, bo, cy].map(|who| 1000 - ring.hp(who)), [2, 1, 0]);
}

#[test]
fn the_chance_to_hit_follows_level_skill_armour_sight_and_posture() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    ring.template(dummy).stats.insert(Stat::AC_BASH, -50);
    // A warrior of level 20 needs 2, and 4 more for having no skill.
    assert_eq!(ring.swing(who, dummy).0, 45.0);
    ring.teach(who, Skill::HAND_TO_HAND, 80);
    assert_eq!(ring.swing(who, dummy).0, 65.0);
    ring.vitals(dummy).position = Position::Resting;
    assert_eq!(ring.swing(who, dummy).0, 85.0);
    assert_eq!(ring.vitals(dummy).position, Position::Fighting);
    ring.grant(who, Modifier::Flag(Affect::BLIND));
    assert_eq!(ring.swing(who, dummy).0, 45.0);
    ring.grant(who, Modifier::Stat(Stat::HITROLL, 99));
    assert_eq!(ring.swing(who, dummy).0, 95.0);
    ring.grant(dummy, Modifier::Stat(Stat::AC, -99_999));
    assert_eq!(ring.swing(who, dummy).0, 5.0);
}

#[test]
fn parry_dodge_and_shield_block_each_stop_their_share() {
    let cases = [
        (Skill::PARRY, Some(CLUB), 49.0, "You parry"),
        (Skill::DODGE, None, 49.0, "You dodge"),
        (Skill::SHIELD_BLOCK, Some(BUCKLER), 22.0, "on your shield"),
    ];
    for (skill, needs, percent, message) in cases {
        let (mut ring, ana, who, dummy) = Ring::sparring();
        ring.teach(who, skill, 100);
        if let Some(vnum) = needs {
            assert_eq!(ring.swing(dummy, who).0, 95.0, "{skill} needs its item");
            ring.equip(who, vnum);
        }
        assert!((ring.swing(dummy, who).0 - 0.95 * (100.0 - percent)).abs() < 1e-9, "{skill}");
        ring.heard(ana);
        let landed = (0..300).filter(|_| ring.swing(dummy, who).1 > 0).count();
        let heard = ring.heard(ana);
        let stopped = heard.matches(message).count();
        assert!((stopped as f64 - 2.85 * percent).abs() < 28.0, "{skill}: {stopped}");
        assert_eq!(landed + stopped + heard.matches("misses").count(), 300);
    }
}

#[test]
fn each_weapon_skill_scales_the_damage_of_its_own_class() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    ring.attach(dummy, "doomed");
    let weapon = ring.equip(who, CLUB);
    let classes: Vec<_> =
        ring.world().ruleset().weapon_class.iter().map(|(&class, rule)| (class, rule.skill)).collect();
    for (class, skill) in classes {
        ring.world_mut().sheet_mut(weapon).unwrap().weapon.as_mut().unwrap().class = class;
        // An exotic weapon goes by level.
        assert_eq!(ring.swing(who, dummy).1, if skill.is_some() { 2 } else { 8 }, "{class}");
        if let Some(skill) = skill {
            ring.teach(who, skill, 100);
            assert_eq!(ring.swing(who, dummy).1, 13, "{class}");
        }
    }
    ring.equip(who, BUCKLER);
    assert_eq!(ring.swing(who, dummy).1, 12);
    ring.grant(who, Modifier::Stat(Stat::DAMROLL, 5));
    ring.vitals(dummy).position = Position::Sleeping;
    assert_eq!(ring.swing(who, dummy).1, 29);
}

fn range(ring: &mut Ring, who: Id, dummy: Id) -> (i32, i32) {
    let blows: Vec<i32> = (0..200).map(|_| ring.swing(who, dummy).1).collect();
    (*blows.iter().min().unwrap(), *blows.iter().max().unwrap())
}

#[test]
fn hand_to_hand_enhanced_damage_and_sharpness_widen_a_blow() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    ring.attach(dummy, "doomed");
    assert_eq!(range(&mut ring, who, dummy), (1, 2));
    ring.teach(who, Skill::HAND_TO_HAND, 100);
    assert_eq!(range(&mut ring, who, dummy), (5, 15));
    let club = ring.equip(who, CLUB);
    ring.teach(who, Skill::MACE, 100);
    ring.teach(who, Skill::ENHANCED_DAMAGE, 100);
    assert_eq!(range(&mut ring, who, dummy), (13, 21));
    ring.teach(who, Skill::ENHANCED_DAMAGE, 0);
    ring.grant(club, Modifier::WeaponFlag(WeaponFlag::SHARP));
    assert_eq!(range(&mut ring, who, dummy), (13, 29));
}

#[test]
fn use_improves_a_skill_and_gives_experience() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    ring.attach(dummy, "doomed");
    ring.teach(who, Skill::HAND_TO_HAND, 10);
    let before = ring.sheet(who).experience;
    range(&mut ring, who, dummy);
    let gained = combat::proficiency(ring.world(), who, Skill::HAND_TO_HAND) - 10;
    assert!(gained > 0 && ring.heard(ana).contains("hand to hand grows"));
    assert_eq!(ring.sheet(who).experience - before, i64::from(gained) * 8);
}

#[test]
fn proficiency_goes_by_class_level_daze_drink_and_a_mobs_nature() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    let of = |ring: &Ring, who, skill| combat::proficiency(ring.world(), who, skill);
    [Skill::BERSERK, Skill::BACKSTAB].into_iter().for_each(|skill| ring.teach(who, skill, 90));
    assert_eq!([Skill::BERSERK, Skill::BACKSTAB].map(|skill| of(&ring, who, skill)), [90, 0]);
    combat::daze(ring.game_mut(), who, ROUND);
    ring.sheet(who).needs.insert(Need::DRUNK, 11);
    assert_eq!(of(&ring, who, Skill::BERSERK), 54);
    ring.sheet(who).level = 17;
    assert_eq!(of(&ring, who, Skill::BERSERK), 0);

    assert_eq!([Skill::SWORD, Skill::FIREBALL, Skill::DODGE].map(|skill| of(&ring, dummy, skill)), [90, 80, 0]);
    ring.template(dummy).traits.tactics.set(Tactic::DODGE, true);
    ring.template(dummy).skills.insert(Skill::SWORD, 5);
    assert_eq!([Skill::SWORD, Skill::DODGE].map(|skill| of(&ring, dummy, skill)), [5, 40]);
}

#[test]
fn why_gives_the_working_of_a_swing_and_of_its_damage() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    ring.control(Control::Grant { name: "Ana".into(), rank: "builder".into() }).unwrap();
    ring.template(dummy).traits.tactics.set(Tactic::DODGE, true);
    ring.grant(dummy, Modifier::Flag(Affect::SANCTUARY));
    ring.grant(dummy, Modifier::Resistant(Harm::WEAPON));
    ring.swing(who, dummy);
    ring.hurt(Blow::new(who, dummy, 45).harm(Harm::SLASH));
    let why = ring.send(ana, "why dummy");
    for part in [
        "armour, in tens: 10",
        "chance after dodging: 77",
        "dealt: 45",
        "over 35: 40",
        "sanctuary: 20",
        "resistance: 14",
    ] {
        assert_has(&why, part);
    }
}
