//! Damage and healing, against the numbers that ROM gives.

use crate::*;

const ROLLS: i32 = 120;

/// The least, the most and the mean of many blows.
fn sample(lab: &mut Lab, spell: &str, level: i32, dummy: Id) -> (i32, i32, f64) {
    let roll = |_| {
        lab.vitals(dummy).hp = 1_000_000;
        lab.vitals(lab.ana).hp = 120;
        lab.align(lab.ana, if spell == "demonfire" { -1000 } else { 0 });
        lab.release(spell, level, dummy);
        lab.blow(dummy).unwrap_or_else(|| panic!("{spell} struck no blow"))
    };
    let blows: Vec<i32> = (0..ROLLS).map(roll).collect();
    let mean = f64::from(blows.iter().sum::<i32>()) / f64::from(ROLLS);
    (*blows.iter().min().unwrap(), *blows.iter().max().unwrap(), mean)
}

#[test]
fn each_damage_spell_does_roms_amount_of_its_own_harm() {
    // At level 20: the least, the most, and whether a save halves it.
    let spells = [
        ("acid blast", "acid", 20, 240, true),
        ("burning hands", "fire", 16, 66, true),
        ("call lightning", "lightning", 10, 80, true),
        ("cause critical", "magic", 17, 38, false),
        ("cause light", "magic", 7, 14, false),
        ("cause serious", "magic", 12, 26, false),
        ("chill touch", "cold", 8, 34, true),
        ("colour spray", "light", 28, 114, true),
        ("demonfire", "negative", 20, 200, true),
        ("dispel evil", "holy", 20, 80, true),
        ("dispel good", "negative", 20, 80, true),
        ("earthquake", "bash", 22, 36, false),
        ("fireball", "fire", 27, 110, true),
        ("flamestrike", "fire", 16, 128, true),
        ("harm", "magic", 100, 100, true),
        ("lightning bolt", "lightning", 22, 88, true),
        ("magic missile", "energy", 4, 16, true),
        ("ray of truth", "holy", 20, 200, true),
        ("shocking grasp", "lightning", 21, 84, true),
        ("general purpose", "pierce", 25, 100, true),
        ("high explosive", "pierce", 30, 120, true),
        // A tenth of what the breather's 120 hit points give is added.
        ("acid breath", "acid", 21, 322, true),
        ("fire breath", "fire", 21, 402, true),
        ("frost breath", "cold", 21, 322, true),
        ("gas breath", "poison", 20, 240, true),
        ("lightning breath", "lightning", 21, 402, true),
    ];
    let mut lab = Lab::new();
    lab.set_raining();
    for (spell, harm, least, most, is_halved) in spells {
        let dummy = lab.mob(DUMMY, 1);
        lab.align(dummy, if spell == "dispel good" { 650 } else { -650 });
        for saves in [false, true] {
            lab.set_saving(dummy, saves);
            let (least, most) = if saves && is_halved { (least / 2, most / 2) } else { (least, most) };
            let (low, high, mean) = sample(&mut lab, spell, 20, dummy);
            let error = (mean / (f64::from(least + most) / 2.0) - 1.0).abs();
            assert!(low >= least && high <= most && error < 0.09, "{spell}, {saves}: {low} to {high}, mean {mean}");
        }
        assert_eq!(lab.noted(dummy, "harm").as_text(), Some(harm), "{spell}");
        lab.destroy(dummy);
    }
}

#[test]
fn the_lesser_attacks_follow_roms_tables_and_grow_again_above_level_60() {
    let mut lab = Lab::new();
    let dummy = lab.mob(DUMMY, 1);
    for (level, usual) in [(1, 3), (5, 5), (6, 6), (50, 14), (60, 14), (200, 42)] {
        let (low, high, _) = sample(&mut lab, "magic missile", level, dummy);
        assert!(low >= usual / 2 && high <= usual * 2 && high >= usual * 2 - usual / 10, "{level}: {low} to {high}");
    }
    assert_eq!(sample(&mut lab, "fireball", 14, dummy).1, 0);
}

#[test]
fn healing_spells_restore_roms_amounts_and_never_pass_the_most() {
    let mut lab = Lab::new();
    let dummy = lab.mob(DUMMY, 1);
    for (spell, least, most) in
        [("cure light", 7, 14), ("cure serious", 12, 26), ("cure critical", 17, 38), ("heal", 100, 100)]
    {
        for _ in 0..30 {
            lab.vitals(dummy).hp = 1;
            lab.release(spell, 20, dummy);
            assert!((least..=most).contains(&(lab.vitals(dummy).hp - 1)), "{spell}");
        }
    }
    (lab.vitals(dummy).hp, lab.vitals(dummy).moves) = (999_990, 70);
    lab.release("heal", 20, dummy);
    lab.release("refresh", 20, dummy);
    assert_eq!((lab.vitals(dummy).hp, lab.vitals(dummy).moves), (1_000_000, 90));
    lab.release("refresh", 20, dummy);
    assert_eq!(lab.vitals(dummy).moves, 100);
}

#[test]
fn mass_healing_heals_and_refreshes_players_only() {
    let mut lab = Lab::new();
    let (ana, dummy) = (lab.ana, lab.mob(DUMMY, 1));
    (lab.vitals(ana).hp, lab.vitals(ana).moves, lab.vitals(dummy).hp) = (1, 1, 1);
    lab.release("mass healing", 20, None);
    assert_eq!((lab.vitals(ana).hp, lab.vitals(ana).moves, lab.vitals(dummy).hp), (101, 21, 1));
}

#[test]
fn spells_of_alignment_spare_friends_and_turn_on_the_wrong_caster() {
    let mut lab = Lab::new();
    let (ana, dummy) = (lab.ana, lab.mob(DUMMY, 1));
    assert_says(&lab.release("dispel evil", 20, dummy), "no evil");
    lab.align(dummy, 1000);
    assert_says(&lab.release("ray of truth", 20, dummy), "nothing to fear");
    for (spell, alignment) in [("demonfire", 0), ("dispel good", 900), ("dispel evil", -900), ("ray of truth", -900)] {
        lab.align(ana, alignment);
        lab.vitals(ana).hp = 250;
        lab.release(spell, 10, dummy);
        assert!(lab.vitals(ana).hp < 250 && lab.blow(dummy).is_none(), "{spell}");
    }
    lab.align(ana, -400);
    lab.release("demonfire", 20, dummy);
    assert_eq!((lab.world().player(ana).unwrap().alignment, lab.ticks(dummy, "curse")), (-450, Some(30)));
}

#[test]
fn chill_and_colour_leave_their_marks_on_those_who_fail_to_save() {
    let mut lab = Lab::new();
    let [weak, strong] = [lab.mob(DUMMY, 1), lab.mob(DUMMY, 1)];
    lab.set_saving(strong, true);
    for spell in ["chill touch", "chill touch", "colour spray"] {
        lab.release(spell, 20, weak);
        lab.release(spell, 20, strong);
    }
    assert_eq!((lab.adjustment(weak, "str"), lab.ticks(weak, "chill touch")), (-2, Some(12)));
    assert_eq!(lab.ticks(weak, "blindness"), Some(11));
    assert!(lab.world().effects(strong).is_empty());
}

#[test]
fn energy_drain_halves_mana_and_moves_and_feeds_the_caster() {
    let mut lab = Lab::new();
    let (ana, dummy) = (lab.ana, lab.mob(DUMMY, 1));
    lab.vitals(ana).hp = 10;
    lab.release("energy drain", 20, dummy);
    let drained = lab.blow(dummy).unwrap();
    assert!((1..=20).contains(&drained));
    assert_eq!((lab.vitals(dummy).mana, lab.vitals(dummy).moves, lab.vitals(ana).hp), (50, 50, 10 + drained));
    assert_eq!(lab.world().player(ana).unwrap().alignment, -50);
}

#[test]
fn area_spells_reach_bystanders_as_each_should() {
    let mut lab = Lab::new();
    let [first, second, far] = [lab.mob(DUMMY, 1), lab.mob(DUMMY, 1), lab.mob(DUMMY, 2)];
    let bo = lab.stage.player("Bo", 2, 5, None, None);
    assert_says(&lab.release("call lightning", 20, None), "no storm");
    lab.release("fly", 20, second);
    lab.release("earthquake", 20, None);
    assert_eq!((lab.blow(first).is_some(), lab.blow(second), lab.blow(far)), (true, Some(0), None));
    assert_says(&lab.stage.heard(bo), "A tremor");
    lab.release("fire breath", 20, first);
    assert_eq!(lab.blow(first).unwrap() / 2, lab.blow(second).unwrap());
    assert!(lab.has(first, "blind"));
    lab.release("gas breath", 20, None);
    assert_eq!((lab.ticks(first, "poison"), lab.ticks(second, "poison")), (Some(10), Some(10)));
    lab.release("frost breath", 20, first);
    lab.release("lightning breath", 20, first);
    assert!(lab.effect(first, "chill touch").is_some() && lab.vitals(first).dazed_until > Time(0));
}

#[test]
fn chain_lightning_leaps_every_four_levels_and_takes_the_caster_when_it_must() {
    let mut lab = Lab::new();
    let (ana, first) = (lab.ana, lab.mob(DUMMY, 1));
    let whole = lab.vitals(ana).hp;
    assert_says(&lab.release("chain lightning", 8, first), "leaps to you");
    assert!((8..=48).contains(&lab.blow(first).unwrap()) && lab.vitals(ana).hp < whole);
    lab.noted(first, "blows");
    let second = lab.mob(DUMMY, 1);
    assert!(!lab.release("chain lightning", 20, first).contains("leaps to you"));
    assert_eq!([first, second].map(|dummy| lab.noted(dummy, "blows")), [3.into(), 2.into()]);
}

#[test]
fn holy_word_blesses_the_like_and_smites_the_opposite_at_a_price() {
    let mut lab = Lab::new();
    let (ana, [good, neutral, evil]) = (lab.ana, [(); 3].map(|()| lab.mob(DUMMY, 1)));
    [(ana, 1000), (good, 1000), (evil, -1000)].into_iter().for_each(|(who, alignment)| lab.align(who, alignment));
    lab.vitals(ana).hp = 101;
    lab.release("holy word", 24, None);
    assert!([ana, good].iter().all(|&who| lab.effect(who, "bless").and(lab.effect(who, "frenzy")).is_some()));
    assert!(lab.has(evil, "curse") && (24..=144).contains(&lab.blow(evil).unwrap()));
    assert!(lab.blow(neutral).is_none() && lab.world().effects(neutral).is_empty());
    assert_eq!((lab.vitals(ana).hp, lab.vitals(ana).moves), (50, 0));
}

#[test]
fn heat_metal_makes_a_victim_drop_what_it_can_and_burn_on_the_rest() {
    let mut lab = Lab::new();
    let dummy = lab.mob(DUMMY, 1);
    assert_says(&lab.release("heat metal", 500, dummy), "Nothing that a dummy has");
    let [sword, helm, loaf] = [1, 2, 3].map(|vnum| lab.item(vnum, dummy));
    lab.stage.world_mut().sheet_mut(helm).unwrap().flags.set(ItemFlag::NOREMOVE, true);
    lab.stage.game_mut().compel(dummy, "wear all");
    lab.release("heat metal", 5000, dummy);
    assert_eq!([sword, helm, loaf].map(|item| lab.world().location(item).unwrap()), [LABORATORY, dummy, dummy]);
    assert!((2..=7).contains(&lab.blow(dummy).unwrap()));
}
