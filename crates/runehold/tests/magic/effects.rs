//! Spells that last, and their undoing.

use crate::*;

#[test]
fn each_lasting_spell_gives_roms_modifiers_for_roms_time_and_only_once() {
    type Row = (&'static str, u64, &'static str, &'static [(&'static str, i32)]);
    // At level 26, on someone else.
    let spells: &[Row] = &[
        ("armor", 24, "", &[("ac", -20)]),
        ("bless", 32, "", &[("hitroll", 3), ("saves", -3)]),
        ("blindness", 27, "blind", &[("hitroll", -4)]),
        ("curse", 52, "curse", &[("hitroll", -3), ("saves", 3)]),
        ("detect evil", 26, "detect_evil", &[]),
        ("detect good", 26, "detect_good", &[]),
        ("detect hidden", 26, "detect_hidden", &[]),
        ("detect invis", 26, "detect_invis", &[]),
        ("detect magic", 26, "detect_magic", &[]),
        ("faerie fire", 26, "faerie_fire", &[("ac", 52)]),
        ("fly", 29, "flying", &[]),
        ("frenzy", 8, "", &[("hitroll", 4), ("damroll", 4), ("ac", 20)]),
        ("giant strength", 26, "", &[("str", 3)]),
        ("haste", 6, "haste", &[("dex", 3)]),
        ("infravision", 52, "infrared", &[]),
        ("invisibility", 38, "invisible", &[]),
        ("protection evil", 24, "protect_evil", &[("saves", -1)]),
        ("protection good", 24, "protect_good", &[("saves", -1)]),
        ("sanctuary", 4, "sanctuary", &[]),
        ("shield", 34, "", &[("ac", -20)]),
        ("sleep", 30, "sleep", &[]),
        ("slow", 13, "slow", &[("dex", -3)]),
        ("stone skin", 26, "", &[("ac", -40)]),
        ("weaken", 13, "weaken", &[("str", -5)]),
    ];
    let mut lab = Lab::new();
    for &(spell, ticks, affect, stats) in spells {
        let dummy = lab.mob(DUMMY, 1);
        lab.release(spell, 26, dummy);
        assert_says(&lab.release(spell, 50, dummy), "already");
        assert_eq!(lab.ticks(dummy, spell), Some(ticks), "{spell}");
        assert!(affect.is_empty() || lab.has(dummy, affect), "{spell}");
        assert!(stats.iter().all(|&(stat, amount)| lab.adjustment(dummy, stat) == amount), "{spell}");
        assert_eq!(stats::modifiers(lab.world(), dummy).count(), stats.len() + usize::from(!affect.is_empty()));
        lab.destroy(dummy);
    }
}

#[test]
fn a_save_stops_each_harmful_effect() {
    let mut lab = Lab::new();
    let dummy = lab.mob(DUMMY, 1);
    lab.set_saving(dummy, true);
    for spell in ["blindness", "change sex", "charm person", "curse", "plague", "poison", "sleep", "slow", "weaken"] {
        assert!(!lab.release(spell, 26, dummy).is_empty() && lab.world().effects(dummy).is_empty(), "{spell}");
    }
}

#[test]
fn an_effect_fades_wears_off_with_a_word_and_survives_a_restart() {
    let mut lab = Lab::new();
    let ana = lab.ana;
    lab.release("haste", 26, ana);
    lab.release("pass door", 26, ana);
    assert!(matches!(lab.ticks(ana, "pass door"), Some(5..=7)) && lab.has(ana, "pass_door"));
    lab.pass(10);
    lab.stage.restart();
    assert_eq!(
        (magic::potency(lab.world(), lab.effect(ana, "haste").unwrap()), lab.ticks(ana, "haste")),
        (24, Some(3))
    );
    lab.send("look");
    lab.pass(4);
    assert_says(&lab.stage.heard(lab.session), "The world catches up with you.");
    assert!(!lab.has(ana, "haste"));
}

#[test]
fn change_sex_always_changes_it() {
    let mut lab = Lab::new();
    for sex in [Sex::Neutral, Sex::Male, Sex::Female].repeat(4) {
        let dummy = lab.mob(DUMMY, 1);
        lab.stage.world_mut().character_mut(dummy).unwrap().sex = sex;
        lab.release("change sex", 10, dummy);
        assert!(stats::sex(lab.world(), dummy) != sex && lab.ticks(dummy, "change sex") == Some(20));
    }
}

#[test]
fn haste_and_slow_undo_each_other_and_wards_do_not_mix() {
    let mut lab = Lab::new();
    let dummy = lab.mob(DUMMY, 1);
    for (first, second) in [("haste", "slow"), ("slow", "haste")] {
        lab.release(first, 10, dummy);
        lab.until(|lab| !lab.release(second, 50, dummy).contains("holds"));
        assert!(lab.world().effects(dummy).is_empty());
    }
    lab.release("protection evil", 10, dummy);
    lab.release("protection good", 10, dummy);
    assert!(!lab.has(dummy, "protect_good"));
}

#[test]
fn each_cure_ends_its_own_ill_and_no_other() {
    let cures = [
        ("blindness", "cure blindness"),
        ("plague", "cure disease"),
        ("poison", "cure poison"),
        ("curse", "remove curse"),
    ];
    let mut lab = Lab::new();
    let dummy = lab.mob(DUMMY, 1);
    for (ill, _) in cures {
        lab.release(ill, 10, dummy);
    }
    for (cured, (ill, cure)) in cures.into_iter().enumerate() {
        lab.until(|lab| !lab.release(cure, 50, dummy).is_empty() && lab.effect(dummy, ill).is_none());
        assert_eq!(lab.world().effects(dummy).len(), 3 - cured);
    }
    assert_says(&lab.release("cure poison", 50, dummy), "nothing to undo");
}

#[test]
fn dispelling_ends_magic_even_inborn_but_not_poison() {
    let mut lab = Lab::new();
    let (ana, angel) = (lab.ana, lab.mob(2, 1));
    assert_eq!((lab.adjustment(angel, "dex"), lab.ticks(angel, "haste")), (2, None));
    lab.release("poison", 5, angel);
    assert_says(&lab.release("cancellation", 50, angel), "not willing");
    lab.set_saving(angel, true);
    lab.release("dispel magic", 50, angel);
    assert!(lab.has(angel, "sanctuary"));
    lab.set_saving(angel, false);
    lab.until(|lab| !lab.release("dispel magic", 50, angel).is_empty() && lab.world().effects(angel).len() == 1);
    assert!(!lab.has(angel, "sanctuary") && !lab.has(angel, "haste") && lab.has(angel, "poison"));
    lab.release("armor", 5, ana);
    lab.until(|lab| lab.release("cancellation", 50, ana).contains("armour thins"));
}

#[test]
fn an_effect_that_holds_against_a_dispel_is_weakened() {
    let mut lab = Lab::new();
    let dummy = lab.mob(DUMMY, 1);
    lab.until(|lab| {
        lab.release("fly", 50, dummy);
        lab.release("dispel magic", 1, dummy).contains("holds")
    });
    assert_eq!(magic::potency(lab.world(), lab.effect(dummy, "fly").unwrap()), 49);
}

#[test]
fn poison_bites_each_tick_joins_itself_and_waits_for_the_slowed() {
    let mut lab = Lab::new();
    let dummy = lab.mob(DUMMY, 1);
    lab.release("poison", 30, dummy);
    lab.release("poison", 20, dummy);
    assert_eq!((lab.ticks(dummy, "poison"), lab.adjustment(dummy, "str")), (Some(50), -4));
    lab.pass(3);
    assert_eq!((lab.noted(dummy, "blows"), lab.blow(dummy)), (3.into(), Some(3)));
    lab.release("slow", 30, dummy);
    lab.pass(2);
    assert_eq!(lab.blow(dummy), None);
}

#[test]
fn plague_wastes_its_host_spreads_and_spares_the_undead() {
    let mut lab = Lab::new();
    let (sick, ghoul) = (lab.mob(DUMMY, 4), lab.mob(3, 1));
    assert_says(&lab.release("plague", 40, ghoul), "do not sicken");
    let crowd: Vec<Id> = (0..30).map(|_| lab.mob(DUMMY, 4)).collect();
    lab.release("plague", 40, sick);
    assert_eq!((lab.ticks(sick, "plague"), lab.adjustment(sick, "str")), (Some(40), -5));
    lab.pass(1);
    assert_eq!((lab.blow(sick), lab.vitals(sick).mana), (Some(7), 93));
    lab.pass(4);
    assert!(crowd.iter().any(|&other| lab.has(other, "plague")));
}

#[test]
fn sleep_holds_until_a_blow_and_fails_on_the_undead_and_the_mighty() {
    let mut lab = Lab::new();
    let [dummy, ghoul] = [lab.mob(DUMMY, 1), lab.mob(3, 1)];
    assert_says(&lab.release("sleep", 7, dummy), "only blinks");
    assert_says(&lab.release("sleep", 40, ghoul), "only blinks");
    lab.cast("sleep dummy");
    lab.stage.game_mut().compel(dummy, "stand");
    assert_eq!((lab.vitals(dummy).position, lab.vitals(dummy).opponent), (Position::Sleeping, None));
    lab.release("cause light", 1, dummy);
    assert!(lab.vitals(dummy).position == Position::Fighting && !lab.has(dummy, "sleep"));
}

#[test]
fn a_charm_makes_a_follower_until_it_ends() {
    let mut lab = Lab::new();
    let (ana, dummy) = (lab.ana, lab.mob(DUMMY, 1));
    let master = |lab: &Lab| lab.world().character(dummy).unwrap().master;
    assert_says(&lab.release("charm person", 9, dummy), "does not bend");
    lab.cast("charm dummy");
    assert!(master(&lab) == Some(ana) && matches!(lab.ticks(dummy, "charm person"), Some(9..=11)));
    assert_eq!(lab.vitals(dummy).opponent, None);
    lab.pass(6);
    lab.send("look");
    lab.pass(6);
    assert!(master(&lab).is_none() && !lab.has(dummy, "charm"));
}

#[test]
fn calm_stops_a_fight_but_not_the_undead() {
    let mut lab = Lab::new();
    let (ana, dummy, ghoul) = (lab.ana, lab.mob(DUMMY, 1), lab.mob(3, 1));
    lab.release("cause light", 1, dummy);
    assert_says(&lab.release("calm", 1, None), "too fierce");
    lab.until(|lab| lab.release("calm", 40, None).contains("anger runs out"));
    assert_eq!([ana, dummy].map(|who| lab.vitals(who).opponent), [None; 2]);
    assert_eq!([ana, dummy, ghoul].map(|who| lab.adjustment(who, "damroll")), [-5, -2, 0]);
    assert_eq!(lab.ticks(ana, "calm"), Some(10));
}

#[test]
fn mass_invis_hides_the_group_and_faerie_fog_shows_the_rest() {
    let mut lab = Lab::new();
    let (ana, friend, stranger) = (lab.ana, lab.mob(DUMMY, 1), lab.mob(DUMMY, 1));
    lab.release("charm person", 40, friend);
    lab.release("mass invis", 40, None);
    assert_eq!([ana, friend, stranger].map(|who| lab.ticks(who, "mass invis")), [Some(24), Some(24), None]);
    lab.release("faerie fog", 40, None);
    assert_eq!([ana, friend].map(|who| lab.has(who, "invisible")), [true, false]);
}
