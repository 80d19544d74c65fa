//! The skills that a fighter chooses to use.

use crate::ring::*;

/// A fighter who knows one skill, against a dummy on which it is bound to work, or to fail.
fn knowing(class: &str, skill: Skill, luck: &str) -> (Ring, SessionId, Id, Id) {
    let mut ring = Ring::new();
    let ((ana, who), dummy) = (ring.fighter("Ana", class), ring.mob(DUMMY, &["passive", luck]));
    ring.attach(who, "passive");
    ring.teach(who, skill, 100);
    ring.advance(ROUND);
    (ring, ana, who, dummy)
}

#[test]
fn a_skill_that_is_not_known_is_refused() {
    let (mut ring, ana, who, _) = Ring::sparring();
    for line in
        ["backstab dummy", "bash dummy", "berserk", "dirt dummy", "disarm", "kick", "rescue dummy", "trip dummy"]
    {
        assert_has(&ring.send(ana, line), "You have no skill in");
    }
    assert_eq!((ring.opponent(who), ring.wait_of(who)), (None, Span(0)));
}

#[test]
fn the_chances_follow_skill_attributes_speed_and_ground() {
    let cases = [
        (Skill::BASH, 51.0, 21.0),
        (Skill::TRIP, 53.0, 33.0),
        (Skill::DIRT_KICKING, 36.0, 11.0),
        (Skill::KICK, 59.0, 59.0),
    ];
    for (skill, plain, against_haste) in cases {
        for (is_hasted, chance) in [(false, plain), (true, against_haste)] {
            let (mut ring, _, who, dummy) = Ring::sparring();
            ring.teach(who, skill, 60);
            ring.template(dummy).traits.affects.set(Affect::HASTE, is_hasted);
            ring.engage(who, dummy);
            assert_eq!(ring.chance(who, skill, dummy), chance, "{skill}");
        }
    }
}

#[test]
fn backstab_multiplies_an_opening_blow() {
    let (mut ring, ana, who, dummy) = knowing("thief", Skill::BACKSTAB, "doomed");
    assert_has(&ring.send(ana, "backstab dummy"), "need a weapon");
    ring.equip(who, KNIFE);
    ring.teach(who, Skill::DAGGER, 100);
    ring.vitals(dummy).hp = 3000;
    assert_has(&ring.send(ana, "backstab dummy"), "too badly hurt");
    ring.vitals(dummy).hp = 10_000;
    assert_has(&ring.send(ana, "bs dummy"), "Your backstab scratches");
    assert_eq!((10_000 - ring.hp(dummy), ring.wait_of(who)), (24, ROUND.times(2)));
    assert_has(&ring.send(ana, "backstab dummy"), "middle of a fight");
}

#[test]
fn bash_dazes_and_a_miss_floors_the_basher() {
    let (mut ring, ana, who, dummy) = knowing("warrior", Skill::BASH, "doomed");
    ring.send(ana, "bash dummy");
    assert!((2..=11).contains(&(10_000 - ring.hp(dummy))));
    assert_eq!((combat::proficiency(ring.world(), dummy, Skill::SWORD), ring.wait_of(who)), (60, ROUND.times(2)));
    ring.advance(ROUND.times(3));
    assert_eq!(combat::proficiency(ring.world(), dummy, Skill::SWORD), 90);

    let (mut ring, ana, who, dummy) = knowing("warrior", Skill::BASH, "elusive");
    assert_has(&ring.send(ana, "bash dummy"), "sprawling");
    assert_eq!((ring.vitals(who).position, ring.wait_of(who)), (Position::Resting, ROUND.times(3)));
    assert_eq!((ring.hp(dummy), ring.opponent(dummy)), (10_000, Some(who)));
}

#[test]
fn berserk_heals_and_trades_armour_for_force() {
    let (mut ring, ana, who, _) = knowing("warrior", Skill::BERSERK, "doomed");
    let vitals = ring.vitals(who);
    (vitals.hp, vitals.mana, vitals.moves) = (100, 49, 80);
    assert_has(&ring.send(ana, "berserk"), "lack the mana");
    ring.vitals(who).mana = 60;
    assert_has(&ring.send(ana, "berserk"), "red mist");
    assert_eq!((ring.hp(who), ring.vitals(who).mana, ring.vitals(who).moves), (140, 10, 40));
    let numbers =
        |ring: &Ring| [Stat::HITROLL, Stat::DAMROLL, Stat::AC_BASH].map(|it| stats::stat(ring.world(), who, it));
    assert_eq!(numbers(&ring), [4, 4, 140]);
    assert_has(&ring.send(ana, "berserk"), "as angry as");
    ring.advance(Span::TICK.times(4));
    assert_eq!(numbers(&ring), [0, 0, 100]);
}

#[test]
fn dirt_blinds_for_up_to_a_tick_where_there_is_any() {
    let (mut ring, ana, who, dummy) = knowing("warrior", Skill::DIRT_KICKING, "doomed");
    ring.send(ana, "dirt dummy");
    let state =
        |ring: &Ring| (stats::has(ring.world(), dummy, Affect::BLIND), stats::stat(ring.world(), dummy, Stat::HITROLL));
    assert_eq!(state(&ring), (true, -4));
    assert!((2..=5).contains(&(10_000 - ring.hp(dummy))));
    ring.advance(Span::TICK);
    assert_eq!(state(&ring), (false, 0));
    [who, dummy].into_iter().for_each(|id| ring.put(id, 6));
    ring.grant(who, Modifier::Flag(Affect::INFRARED));
    assert_has(&ring.send(ana, "dirt dummy"), "no dirt");
}

#[test]
fn disarm_frees_a_weapon_unless_it_is_stuck() {
    for (flag, is_busy, is_wielded, is_kept) in [
        (ItemFlag::GLOW, true, false, false),
        (ItemFlag::GLOW, false, false, true),
        (ItemFlag::NODROP, true, false, true),
        (ItemFlag::NOREMOVE, true, true, true),
    ] {
        let (mut ring, ana, who, dummy) = knowing("warrior", Skill::DISARM, "doomed");
        ring.engage(who, dummy);
        assert_has(&ring.send(ana, "disarm"), "bare hands");
        ring.equip(who, KNIFE);
        assert_has(&ring.send(ana, "disarm"), "no weapon to lose");
        let club = ring.equip(dummy, CLUB);
        ring.grant(club, Modifier::ItemFlag(flag));
        combat::wait(ring.game_mut(), dummy, ROUND.times(is_busy.into()));
        ring.send(ana, "disarm");
        let world = ring.world();
        assert_eq!(
            (equipment::weapon(world, dummy).is_some(), world.location(club) == Some(dummy)),
            (is_wielded, is_kept)
        );
    }
}

#[test]
fn kick_deals_up_to_the_kickers_level() {
    let (mut ring, ana, who, dummy) = knowing("warrior", Skill::KICK, "doomed");
    assert_has(&ring.send(ana, "kick"), "not fighting");
    ring.engage(who, dummy);
    let kick = |_| {
        ring.vitals(dummy).hp = 10_000;
        ring.chance(who, Skill::KICK, dummy);
        10_000 - ring.hp(dummy)
    };
    let kicks: Vec<i32> = (0..150).map(kick).collect();
    assert_eq!((kicks.iter().min(), kicks.iter().max(), ring.wait_of(who)), (Some(&1), Some(&20), ROUND));
}

#[test]
fn rescue_takes_a_friends_place() {
    let (mut ring, ana, who, dummy) = knowing("warrior", Skill::RESCUE, "doomed");
    let (bo, friend) = ring.fighter("Bo", "mage");
    assert_has(&ring.send(ana, "rescue bo"), "no danger");
    ring.engage(dummy, friend);
    assert_has(&ring.send(ana, "rescue bo"), "someone else's fight");
    ring.group(friend, who);
    ring.send(ana, "rescue bo");
    assert_has(&ring.heard(bo), "Ana steps in front of you!");
    assert_eq!([who, dummy, friend].map(|id| ring.opponent(id)), [Some(dummy), Some(who), None]);
}

#[test]
fn trip_hurts_and_dazes_all_but_those_who_fly() {
    let (mut ring, ana, _, dummy) = knowing("thief", Skill::TRIP, "doomed");
    ring.send(ana, "trip dummy");
    assert!((2..=6).contains(&(10_000 - ring.hp(dummy))) && combat::is_dazed(ring.world(), dummy));
    ring.grant(dummy, Modifier::Flag(Affect::FLYING));
    assert_has(&ring.send(ana, "trip"), "in the air");
    assert!(!combat::is_dazed(ring.world(), dummy));
}

#[test]
fn a_mob_uses_the_tricks_that_it_has_and_no_others() {
    let tricks = [
        (Tactic::BASH, "crashes into you"),
        (Tactic::BERSERK, "froths"),
        (Tactic::DISARM, "DISARMS"),
        (Tactic::KICK, "'s kick"),
        (Tactic::DIRT_KICK, "with grit"),
        (Tactic::TRIP, "hooks your legs"),
    ];
    for (tactic, _) in tricks {
        let mut ring = Ring::with_rules("knack.'dirt kicking' = { per_level = 3, tactics = ['dirt_kick'] }");
        let ((ana, who), dummy) = (ring.fighter("Ana", "warrior"), ring.mob(DUMMY, &["doomed"]));
        ["passive", "doomed"].into_iter().for_each(|name| ring.attach(who, name));
        ring.equip(who, CLUB);
        ring.template(dummy).traits.tactics.set(tactic, true);
        ring.world_mut().character_mut(dummy).unwrap().stats.insert(Stat::MAX_MANA, 100);
        ring.vitals(dummy).mana = 100;
        ring.engage(dummy, who);
        ring.advance(ROUND.times(60));
        let heard = ring.heard(ana);
        assert_eq!(tricks.map(|(_, sign)| heard.contains(sign)), tricks.map(|(other, _)| other == tactic), "{tactic}");
    }
}
