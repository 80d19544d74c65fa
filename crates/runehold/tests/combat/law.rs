//! Who may fight whom.

use crate::ring::*;

#[test]
fn safe_rooms_and_those_who_serve_are_left_in_peace() {
    for (flag, why) in [(MobFlag::TRAIN, "depend"), (MobFlag::HEALER, "depend"), (MobFlag::PET, "a pet")] {
        let (mut ring, ana, _, dummy) = Ring::sparring();
        ring.template(dummy).traits.flags.set(flag, true);
        assert_has(&ring.send(ana, "kill dummy"), why);
    }
    let (mut ring, ana, who, dummy) = Ring::sparring();
    [who, dummy].into_iter().for_each(|id| ring.put(id, 3));
    assert_has(&ring.send(ana, "kill dummy"), "no fighting here");
    assert_eq!([ring.hurt(Blow::new(dummy, who, 5)), ring.hurt(Blow::new(who, dummy, 5))], [0, 0]);
    ring.control(Control::Grant { name: "Ana".into(), rank: "builder".into() }).unwrap();
    assert_eq!([ring.hurt(Blow::new(who, dummy, 5)), ring.hurt(Blow::new(dummy, who, 5))], [5, 5]);
}

#[test]
fn only_a_group_shares_a_kill() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    let (bo, other) = ring.fighter("Bo", "warrior");
    ring.teach(other, Skill::BASH, 50);
    ring.engage(who, dummy);
    for line in ["kill dummy", "murder dummy", "bash dummy"] {
        assert_has(&ring.send(bo, line), "someone else's fight");
    }
    ring.group(other, who);
    ring.send(bo, "kill dummy");
    assert_eq!((ring.opponent(other), ring.opponent(dummy)), (Some(dummy), Some(who)));
}

#[test]
fn clan_members_near_in_level_may_fight_and_the_first_to_strike_is_a_killer() {
    let mut ring = Ring::new();
    let [(ana, who), (bo, victim)] = ["Ana", "Bo"].map(|name| ring.fighter(name, "warrior"));
    assert_has(&ring.send(ana, "kill bo"), "Only those in a clan");
    ring.sheet(who).clan = Some(Clan::new("loner"));
    assert_has(&ring.send(ana, "kill bo"), "no clan");
    (ring.sheet(victim).clan, ring.sheet(victim).level) = (Some(Clan::new("loner")), 11);
    assert_has(&ring.send(ana, "kill bo"), "beneath you");
    ring.sheet(victim).level = 12;
    assert_has(&ring.send(ana, "murder bo"), "KILLER");
    assert_has(&ring.heard(bo), "Murder! Ana is upon me!");
    ring.advance(ROUND.times(2));
    let is_killer = |ring: &Ring, id| stats::player_is(ring.world(), id, PlayerFlag::KILLER);
    assert_eq!([who, victim].map(|id| is_killer(&ring, id)), [true, false]);
    ring.hurt(Blow::new(victim, who, 99_999));
    assert!(!is_killer(&ring, who));
}

#[test]
fn a_thief_is_fair_game() {
    let mut ring = Ring::new();
    let [(ana, who), (_, victim)] = ["Ana", "Bo"].map(|name| ring.fighter(name, "warrior"));
    ring.sheet(who).clan = Some(Clan::new("rom"));
    ring.sheet(victim).flags.set(PlayerFlag::THIEF, true);
    ring.send(ana, "kill bo");
    assert!(ring.opponent(who) == Some(victim) && !stats::player_is(ring.world(), who, PlayerFlag::KILLER));
}

#[test]
fn the_charmed_keep_the_peace_and_break_free_if_their_master_strikes_them() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    let (bo, other) = ring.fighter("Bo", "warrior");
    ring.group(dummy, who);
    ring.grant(dummy, Modifier::Flag(Affect::CHARM));
    assert_has(&ring.send(bo, "kill dummy"), "serves someone else");
    assert_eq!(ring.hurt(Blow::new(dummy, other, 5)), 0);
    ring.send(ana, "kill dummy");
    assert!(!stats::has(ring.world(), dummy, Affect::CHARM) && ring.opponent(dummy) == Some(who));
}

#[test]
fn what_fills_a_room_spares_friends_and_other_peoples_foes() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    let ((_, other), [idle, taken]) = (ring.fighter("Bo", "mage"), [RAT; 2].map(|vnum| ring.mob(vnum, &[])));
    ring.engage(who, dummy);
    ring.engage(other, taken);
    let reach = |from| [who, other, dummy, idle, taken].map(|id| combat::may_harm_in_area(ring.world(), from, id));
    assert_eq!(reach(who), [false, false, true, true, false]);
    assert_eq!(reach(dummy), [true, false, false, false, false]);
}
