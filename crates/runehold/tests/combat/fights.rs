//! How fights begin, go on and end.

use crate::ring::*;

fn has_turn(ring: &Ring, who: Id) -> bool {
    ring.world().time_left(who, |event| *event == Event::Routine(Routine::ROUND)).is_some()
}

#[test]
fn a_fight_opens_with_a_blow_and_goes_on_every_three_seconds_attacker_first() {
    let mut ring = Ring::new();
    let ((ana, who), dummy, bystander) =
        (ring.fighter("Ana", "warrior"), ring.mob(DUMMY, &["doomed"]), ring.mob(RAT, &[]));
    assert_eq!(ring.send(ana, "kill dummy"), "Your punch scratches the dummy.\n");
    assert_eq!((ring.opponent(who), ring.opponent(dummy), ring.wait_of(who)), (Some(dummy), Some(who), ROUND));
    assert!(ring.prompt(ana).starts_with("The dummy is a little grazed.\n<"), "{}", ring.prompt(ana));
    ring.heard(ana);
    ring.advance(ROUND.times(2));
    assert_eq!(ring.heard(ana), "Your punch scratches the dummy.\nThe dummy's slap scratches you.\n".repeat(2));
    assert!(!has_turn(&ring, bystander));
    assert_has(&ring.send(ana, "kill rat"), "hands full");
    assert_has(&ring.send(ana, "north"), "still fighting");
}

#[test]
fn a_fight_survives_a_restart() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    ring.attach(dummy, "doomed");
    ring.send(ana, "kill dummy");
    ring.restart();
    let before = ring.hp(dummy);
    ring.advance(ROUND);
    assert!(ring.hp(dummy) < before);
    assert_eq!((ring.opponent(who), ring.opponent(dummy)), (Some(dummy), Some(who)));
}

#[test]
fn a_fight_ends_at_once_when_one_side_is_moved_destroyed_or_leaves_the_game() {
    for way in 0..3 {
        let (mut ring, ana, who, dummy) = Ring::sparring();
        ring.send(ana, "kill dummy");
        match way {
            0 => ring.put(dummy, 2),
            1 => runehold_rules::placing::destroy(ring.game_mut(), dummy).unwrap(),
            _ => {
                ring.attach(who, "passive");
                ring.disconnect(ana);
                ring.advance(Span::seconds(601));
            }
        }
        let left = if way == 2 { dummy } else { who };
        assert_eq!((ring.opponent(left), ring.vitals(left).position), (None, Position::Standing), "{way}");
        assert!(!has_turn(&ring, left) && ring.world().audit().is_empty());
    }
}

#[test]
fn a_hook_can_forbid_a_fight() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    ring.attach(dummy, "peaceful");
    ring.teach(who, Skill::BASH, 100);
    assert_eq!(ring.send(ana, "kill dummy"), "A hush falls on you.\n");
    assert_eq!(ring.send(ana, "bash dummy"), "A hush falls on you.\n");
    assert_eq!((ring.hurt(Blow::new(who, dummy, 9)), ring.opponent(who), ring.wait_of(who)), (0, None, Span(0)));
}

fn flee_until_out(ring: &mut Ring, ana: SessionId) -> String {
    (0..30).map(|_| ring.send(ana, "flee")).find(|reply| reply.contains("break away")).expect("it gets away")
}

#[test]
fn fleeing_takes_an_exit_and_ten_experience() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    let (bo, _) = ring.fighter("Bo", "mage");
    assert_has(&ring.send(ana, "flee"), "not fighting");
    let before = ring.sheet(who).experience;
    ring.engage(who, dummy);
    assert_has(&flee_until_out(&mut ring, ana), "The Gate");
    assert_has(&ring.heard(bo), "Ana has fled!");
    assert_eq!((ring.sheet(who).experience, ring.opponent(dummy)), (before - 10, None));

    [who, dummy].into_iter().for_each(|id| ring.put(id, 4));
    ring.engage(who, dummy);
    assert_has(&ring.send(ana, "flee"), "no way out");
    assert_eq!(ring.opponent(who), Some(dummy));
}

#[test]
fn a_practised_thief_flees_for_nothing() {
    let mut ring = Ring::new();
    let ((ana, who), dummy) = (ring.fighter("Ana", "thief"), ring.mob(DUMMY, &["passive"]));
    ring.sheet(who).level = 70;
    ring.engage(who, dummy);
    assert_has(&flee_until_out(&mut ring, ana), "so neatly");
}

#[test]
fn the_wimpy_flee_when_a_blow_takes_them_low() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    assert_has(&ring.send(ana, "wimpy"), "200 hit points");
    for bad in ["-1", "501", "99999999999999999999", "lots"] {
        assert_has(&ring.send(ana, &format!("wimpy {bad}")), "from 0 to 500");
    }
    ring.vitals(who).hp = 230;
    (0..29).for_each(|_| assert_eq!(ring.hurt(Blow::new(dummy, who, 1)), 1));
    assert_eq!(ring.world().location(who), Some(Id(1)));
    (0..30).for_each(|_| assert_eq!(ring.hurt(Blow::new(dummy, who, 1)), 1));
    assert_eq!(ring.world().location(who), Some(Id(2)));

    ring.put(who, 1);
    ring.template(dummy).traits.flags.set(MobFlag::WIMPY, true);
    ring.vitals(dummy).hp = 1999;
    (0..100).for_each(|_| assert_eq!(ring.hurt(Blow::new(who, dummy, 1)), 1));
    assert_eq!(ring.world().location(dummy), Some(Id(2)));
}

#[test]
fn recalling_from_a_fight_can_fail_and_costs_experience() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    let (before, mut escapes) = (ring.sheet(who).experience, 0);
    for _ in 0..100 {
        ring.engage(who, dummy);
        let escaped = combat::recall_from_fight(ring.game_mut(), who).is_ok();
        assert_eq!(ring.opponent(dummy).is_none(), escaped);
        escapes += i64::from(escaped);
    }
    assert!((25..55).contains(&escapes), "{escapes}");
    assert_eq!(ring.sheet(who).experience, before - 25 * escapes);
}

#[test]
fn a_mob_spurns_surrender_and_a_player_may_accept_it() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    ring.engage(who, dummy);
    assert_has(&ring.send(ana, "surrender"), "no mercy");
    assert_eq!(ring.opponent(dummy), Some(who));
    ring.put(dummy, 2);
    let (_, other) = ring.fighter("Bo", "mage");
    [who, other].into_iter().for_each(|id| ring.sheet(id).clan = Some(Clan::new("loner")));
    ring.engage(who, other);
    ring.send(ana, "surrender");
    assert_eq!((ring.opponent(who), ring.opponent(other)), (None, None));
}

#[test]
fn a_group_assists_if_it_is_willing_or_charmed() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    let [keen, idle, stranger] = ["Bo", "Cy", "Di"].map(|name| ring.fighter(name, "mage").1);
    let pet = ring.mob(DUMMY, &[]);
    ring.grant(pet, Modifier::Flag(Affect::CHARM));
    [keen, idle, pet].into_iter().for_each(|member| ring.group(member, who));
    for (player, is_on) in [(keen, true), (idle, false), (stranger, true)] {
        ring.sheet(player).flags.set(PlayerFlag::AUTOASSIST, is_on);
    }
    ring.engage(who, dummy);
    ring.advance(ROUND);
    assert_eq!([keen, pet, idle, stranger].map(|id| ring.opponent(id)), [Some(dummy), Some(dummy), None, None]);
}

#[test]
fn each_assist_flag_brings_in_only_those_whom_it_names() {
    type Differ = fn(&mut MobTemplate);
    let cases: [(Option<Tactic>, Differ); 5] = [
        (Some(Tactic::ASSIST_ALL), |mob| mob.traits.tactics = Flags::default()),
        (Some(Tactic::ASSIST_RACE), |mob| mob.race = Race::new("cat")),
        (Some(Tactic::ASSIST_ALIGN), |mob| mob.alignment = 1000),
        (Some(Tactic::ASSIST_VNUM), |mob| mob.vnum = Vnum(RAT)),
        (None, |mob| mob.group = 8),
    ];
    for (tactic, differ) in cases {
        let mut ring = Ring::new();
        let ((_, who), [fighter, friend, other]) =
            (ring.fighter("Ana", "warrior"), [DUMMY; 3].map(|it| ring.mob(it, &[])));
        for mob in [fighter, friend, other] {
            ring.template(mob).traits.tactics.extend(tactic);
            ring.template(mob).group = if tactic.is_none() { 7 } else { 0 };
        }
        differ(ring.template(other));
        ring.engage(who, fighter);
        ring.advance(ROUND.times(15));
        assert_eq!([friend, other].map(|mob| ring.opponent(mob)), [Some(who), None], "{tactic:?}");
    }
}

#[test]
fn a_mob_helps_players_against_what_is_not_far_above_it() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    let [bold, timid] = [15, 14].map(|level| {
        let mob = ring.mob(DUMMY, &[]);
        ring.template(mob).level = level;
        ring.template(mob).traits.tactics.set(Tactic::ASSIST_PLAYERS, true);
        mob
    });
    ring.engage(who, dummy);
    ring.advance(ROUND);
    assert_eq!([bold, timid].map(|mob| ring.opponent(mob)), [Some(dummy), None]);
}

#[test]
fn consider_weighs_levels_and_report_speaks() {
    let (mut ring, ana, _, dummy) = Ring::sparring();
    for (level, verdict) in [(10, "hardly"), (21, "evenly matched"), (22, "some luck"), (i32::MAX, "the end of you")] {
        ring.template(dummy).level = level;
        assert_has(&ring.send(ana, "consider dummy"), verdict);
    }
    assert_has(&ring.send(ana, "report"), "I have 1000/1000 hp");
}

#[test]
fn no_words_and_no_numbers_break_a_fight() {
    let mut ring = Ring::new();
    let (ana, who) = ring.fighter("Ana", "warrior");
    ring.control(Control::Grant { name: "Ana".into(), rank: "builder".into() }).unwrap();
    let skills: Vec<Skill> = ring.world().ruleset().knack.keys().copied().collect();
    skills.into_iter().for_each(|skill| ring.teach(who, skill, 100));
    ring.equip(who, KNIFE);
    for extreme in [i32::MAX, i32::MIN, 0] {
        for command in
            "backstab kill murder bash berserk dirt disarm kick rescue trip surrender consider flee".split(' ')
        {
            let dummy = ring.mob(DUMMY, &[]);
            let stats = [Stat::HITROLL, Stat::DAMROLL, Stat::AC_BASH, Stat::AC_PIERCE].map(|stat| (stat, extreme));
            let template = ring.template(dummy);
            (template.alignment, template.damage_dice) = (extreme, [extreme; 3].into());
            (template.level, template.stats) =
                (extreme, [(Stat::STR, 13), (Stat::DEX, 13)].into_iter().chain(stats).collect());
            template.traits.tactics.extend([Tactic::BASH, Tactic::KICK, Tactic::TRIP, Tactic::BERSERK, Tactic::PARRY]);
            for words in ["", "self", "0.dummy", "-1.dummy", "all", "knife", "dummy"] {
                assert_ne!(ring.send(ana, &format!("{command} {words}")), "", "{command} {words}");
            }
            ring.advance(ROUND);
            ring.put(who, 1);
            if ring.world().exists(dummy) {
                ring.vitals(dummy).hp = 1;
                ring.hurt(Blow::new(who, dummy, i32::MAX));
            }
        }
    }
    assert_eq!(ring.world().audit(), Vec::<String>::new());
}

#[test]
fn a_ruleset_sets_the_length_of_a_round() {
    let mut ring = Ring::with_rules("combat.round = 1");
    let ((ana, who), dummy) = (ring.fighter("Ana", "warrior"), ring.mob(DUMMY, &["passive", "elusive"]));
    ring.engage(who, dummy);
    ring.advance(Span::seconds(6));
    assert_eq!(ring.heard(ana).matches("misses").count(), 6);
    ring.write("rules/test.toml", "combat.round = 0\nknack.dogde = { base = 1 }");
    let faults = ring.control(Control::Reload).unwrap_err();
    for fault in ["test.toml:1: combat: `round` must be", "test.toml:2: knack.dogde", "`dodge`"] {
        assert_has(&faults, fault);
    }
}
