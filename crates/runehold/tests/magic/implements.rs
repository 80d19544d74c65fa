//! Potions, pills, scrolls, wands and staves.

use crate::*;

#[test]
fn a_potion_and_a_pill_work_at_their_own_level_and_are_gone() {
    let mut lab = Lab::new();
    let (ana, [potion, pill]) = (lab.ana, [6, 10].map(|vnum| lab.item(vnum, lab.ana)));
    assert_says(&lab.send("quaff pill"), "not a potion");
    lab.stage.world_mut().sheet_mut(potion).unwrap().level = 41;
    assert_says(&lab.send("quaff potion"), "until level 41");
    lab.stage.world_mut().sheet_mut(potion).unwrap().level = 40;
    lab.send("quaff potion");
    lab.stage.world_mut().player_mut(ana).unwrap().needs.clear();
    assert_says(&lab.send("eat pill"), "You swallow a pill.");
    assert_eq!(["armor", "fly", "shield"].map(|name| lab.ticks(ana, name)), [Some(24), Some(15), Some(20)]);
    assert!(!lab.world().exists(potion) && !lab.world().exists(pill));
}

#[test]
fn a_scroll_is_spent_whether_or_not_it_works_and_its_victim_fights_back() {
    let mut lab = Lab::new();
    let (ana, dummy) = (lab.ana, lab.mob(DUMMY, 1));
    lab.item(7, ana);
    assert_says(&lab.send("recite scroll unicorn"), "no such thing");
    assert_says(&lab.send("recite scroll"), "needs a victim");
    lab.send("recite scroll dummy");
    assert_eq!((lab.ticks(dummy, "faerie fire"), lab.vitals(dummy).opponent), (Some(12), Some(ana)));
    runehold_rules::skills::set_value(lab.stage.world_mut(), ana, Skill::SCROLLS, 0).unwrap();
    let fumble = |_: &i32| {
        lab.item(7, ana);
        lab.send("recite scroll").contains("cannot get the magic")
    };
    assert!((140..=180).contains(&(0..200).filter(fumble).count()));
    assert!(lab.world().contents(ana).is_empty());
}

#[test]
fn a_wand_has_to_be_held_takes_time_and_crumbles_with_its_last_charge() {
    let mut lab = Lab::new();
    let (dummy, wand) = (lab.mob(DUMMY, 1), lab.item(8, lab.ana));
    assert_says(&lab.send("zap dummy"), "hold a wand");
    lab.send("hold wand");
    assert_says(&lab.send("zap"), "At whom");
    assert_says(&lab.send("zap dummy"), "You point a wand at a dummy.");
    assert!(matches!(lab.blow(dummy), Some(4..=11)));
    assert_eq!(lab.vitals(lab.ana).ready_at - lab.world().now(), Span::seconds(6));
    assert_says(&lab.send("zap"), "falls to dust");
    assert!(!lab.world().exists(wand));
}

#[test]
fn a_staff_harms_every_mob_or_helps_every_player() {
    let mut lab = Lab::new();
    let (ana, dummies) = (lab.ana, [(); 2].map(|()| lab.mob(DUMMY, 1)));
    let bo = lab.stage.player("Bo", 1, 5, None, None);
    let bo = lab.stage.character(bo);
    for spell in [Skill::ARMOR, Skill::CAUSE_LIGHT] {
        let staff = lab.item(9, ana);
        lab.stage.world_mut().sheet_mut(staff).unwrap().magic.as_mut().unwrap().spells = vec![spell];
        lab.send("hold staff");
        assert_says(&lab.send("brandish"), "falls to dust");
    }
    assert_eq!([ana, bo, dummies[0]].map(|who| lab.effect(who, "armor").is_some()), [true, true, false]);
    assert!(dummies.iter().all(|&dummy| lab.blow(dummy).is_some()) && lab.vitals(bo).opponent != Some(ana));
}
