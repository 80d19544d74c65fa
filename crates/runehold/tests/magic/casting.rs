//! The `cast` command, and saving throws.

use crate::*;

#[test]
fn casting_costs_mana_and_time_and_only_the_same_class_understands() {
    let mut lab = Lab::new();
    let ana = lab.ana;
    let [bo, cy] =
        [("Bo", "mage"), ("Cy", "thief")].map(|(name, class)| lab.stage.player(name, 1, 5, None, Some(class)));
    lab.cast("stone skin");
    assert_eq!((lab.vitals(ana).mana, lab.vitals(ana).ready_at - lab.world().now()), (188, Span(4500)));
    assert_says(&lab.stage.heard(bo), "Ana utters the words, 'stone skin'.");
    assert_says(&lab.stage.heard(cy), "Ana utters the words, 'rxisha rguesh'.");
    // A spell that has just been learnt costs 50.
    lab.stage.world_mut().player_mut(ana).unwrap().level = 7;
    lab.cast("armor");
    assert_eq!(lab.vitals(ana).mana, 150);
    assert!(lab.send("spells").lines().any(|line| line.contains("armor") && line.contains("50 mana")));
    assert_says(&lab.cast("fireball"), "no spell by that name");
}

#[test]
fn a_refused_casting_costs_nothing() {
    let mut lab = Lab::new();
    let (ana, _) = (lab.ana, lab.mob(DUMMY, 1));
    lab.stage.player("Bo", 1, 40, None, None);
    let refusals = [
        ("", "Which spell?"),
        ("heal", "no spell by that name"),
        ("dodge", "no spell by that name"),
        ("fireball", "needs a victim"),
        ("fireball unicorn", "nobody like that"),
        ("fireball bo", "clan"),
        ("identify", "needs an item"),
        ("'stone skin' dummy", "only on its caster"),
    ];
    for (words, why) in refusals {
        assert_says(&lab.cast(words), why);
        assert_eq!(lab.vitals(ana).mana, 200);
    }
    lab.vitals(ana).mana = 4;
    assert_says(&lab.send("cast armor"), "too little mana");
    lab.cast("'faerie fire' dummy");
    assert_eq!(lab.vitals(ana).position, Position::Fighting);
    assert_says(&lab.cast("armor"), "still fighting");
}

#[test]
fn a_lapse_costs_half_and_use_teaches() {
    let mut lab = Lab::new();
    let ana = lab.ana;
    runehold_rules::skills::set_value(lab.stage.world_mut(), ana, Skill::CREATE_ROSE, 40).unwrap();
    let mut lapses = 0;
    for _ in 0..200 {
        let lapsed = lab.cast("'create rose'").contains("lost your concentration");
        assert_eq!(lab.vitals(ana).mana, if lapsed { 185 } else { 170 });
        lapses += i32::from(lapsed);
    }
    assert!((85..=135).contains(&lapses), "{lapses}");
    assert!(runehold_rules::skills::effective(lab.world(), ana, Skill::CREATE_ROSE).unwrap() > 40);
}

#[test]
fn a_class_without_full_mana_casts_at_three_quarters_of_its_level() {
    let mut lab = Lab::new();
    lab.session = lab.stage.player("Wat", 1, 40, None, Some("warrior"));
    lab.ana = lab.stage.character(lab.session);
    lab.school(lab.ana);
    lab.cast("fly");
    assert_eq!(lab.ticks(lab.ana, "fly"), Some(33));
}

#[test]
fn saving_throws_come_up_as_often_as_in_rom() {
    let mut lab = Lab::new();
    let (ana, golem) = (lab.ana, lab.mob(4, 1));
    let cases = [
        (golem, 20, Harm::MAGIC, 49),
        (golem, 16, Harm::COLD, 71),
        (golem, 99, Harm::MAGIC, 4),
        (golem, 1, Harm::MAGIC, 94),
        (golem, 99, Harm::FIRE, 100),
        (ana, 34, Harm::MAGIC, 71),
    ];
    for (who, level, harm, percent) in cases {
        let made = (0..4000).filter(|_| magic::saves(lab.stage.game_mut(), level, who, harm)).count() as i32;
        assert!((made - percent * 40).abs() <= if percent == 100 { 0 } else { 90 }, "{harm} at {level}: {made}");
    }
}

#[test]
fn a_thrown_voice_fools_those_who_fail_to_save_and_stays_text() {
    let mut lab = Lab::new();
    let [bo, cy] = [("Bo", 1), ("Cy", 1)].map(|(name, level)| lab.stage.player(name, 1, level, None, None));
    lab.stage.heard(cy);
    lab.until(|lab| {
        lab.cast("ventriloquate cy I am a $n");
        lab.stage.heard(bo).contains("Cy says 'I am a $n'")
    });
    assert_eq!(lab.stage.heard(cy), "");
}

#[test]
fn every_skill_and_spell_has_help() {
    let mut lab = Lab::new();
    let skills = &lab.world().ruleset().skill;
    assert_eq!((skills.len(), skills.values().filter(|skill| skill.spell.is_some()).count()), (134, 97));
    assert!(skills.values().all(|skill| !skill.help.is_empty()));
    assert_says(&lab.send("help fireball"), "ball of fire");
}

#[test]
fn a_mob_cannot_be_made_to_cast_what_it_has_no_skill_in() {
    let mut lab = Lab::new();
    let (ana, dummy) = (lab.ana, lab.mob(DUMMY, 1));
    lab.release("charm person", 40, dummy);
    for _ in 0..20 {
        lab.stage.game_mut().compel(dummy, "cast armor ana");
    }
    assert_eq!(lab.effect(ana, "armor"), None);
    lab.school(dummy);
    lab.stage.game_mut().compel(dummy, "cast armor ana");
    assert_eq!((lab.ticks(ana, "armor"), lab.vitals(dummy).mana), (Some(24), 95));
}

#[test]
fn no_spell_at_any_level_or_target_breaks_the_world() {
    let mut lab = Lab::new();
    let spells: Vec<Skill> = lab.world().ruleset().skill.keys().copied().collect();
    for (spell, level) in spells.iter().flat_map(|spell| [-5, 0, 200, i32::MAX].map(|level| (spell.as_str(), level))) {
        lab.stage.world_mut().place(lab.ana, LABORATORY);
        let (dummy, gone) = (lab.mob(DUMMY, 1), lab.item(3, LABORATORY));
        let items = [1, 2, 4, 8].map(|vnum| lab.item(vnum, dummy));
        lab.destroy(gone);
        for target in items.into_iter().chain([gone, LABORATORY, dummy, lab.ana]) {
            lab.release(spell, level, target);
        }
        for left in lab.world().contents(LABORATORY).to_vec() {
            lab.destroy(left);
        }
    }
    for line in ["cast", "quaff", "recite", "zap", "brandish", "envenom"] {
        for words in ["", "'", "all", "self", "0.x", "-1", "99999999999999999999.x", "é é é", "gate all", "armor all"]
        {
            assert!(!lab.send(&format!("{line} {words}")).is_empty());
        }
    }
    lab.pass(2);
    assert_eq!(lab.world().audit(), Vec::<String>::new());
}
