//! Practices, training sessions and titles.

use super::*;

#[test]
fn training_raises_attributes_to_the_limit_of_race_and_class() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 10, 1);
    says(&mut stage, ana, "train str", "no trainer");
    mob(&mut stage, 2, 10);
    says(&mut stage, ana, "train", "3 training sessions, and can train str, int, wis, dex, con, hp and mana");
    sheet(&mut stage, who).trains = 12;
    for line in ["train str", "train constitution"].repeat(7).into_iter().chain(["train hp", "train mana"]) {
        stage.send(ana, line);
    }
    let base = [Stat::STR, Stat::CON, Stat::MAX_HP, Stat::MAX_MANA].map(|stat| stats::base(stage.world(), who, stat));
    assert_eq!((base, vitals(&mut stage, who).hp), ([21, 18, 30, 110], 30));
    says(&mut stage, ana, "train dex", "you have 0");
}

#[test]
fn gain_sells_skills_and_groups_and_trades_points() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 10, 2);
    mob(&mut stage, 2, 10);
    assert!(!says(&mut stage, ana, "gain list", "curative").contains("parry"));
    says(&mut stage, ana, "gain curative", "takes 8 training sessions");
    says(&mut stage, ana, "gain cure poison", "only in groups");
    says(&mut stage, ana, "gain convert", "takes 10 practices");
    (sheet(&mut stage, who).practices, sheet(&mut stage, who).trains) = (11, 12);
    for line in ["gain convert", "gain curative", "gain kick"] {
        stage.send(ana, line);
    }
    assert_eq!([Skill::CURE_POISON, Skill::KICK].map(|it| skill(&stage, who, it)), [1, 1]);
    assert_eq!((sheet(&mut stage, who).practices, sheet(&mut stage, who).trains), (1, 2));
    says(&mut stage, ana, "groups", "curative");
    says(&mut stage, ana, "info harmful", "cause light");

    says(&mut stage, ana, "gain points", "as low as they go");
    sheet(&mut stage, who).points = 71;
    says(&mut stage, ana, "gain points", "3000 experience");
    assert_eq!((sheet(&mut stage, who).experience, sheet(&mut stage, who).trains), (6000, 0));
}

#[test]
fn practice_lists_what_is_known_and_stops_at_adept() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 10, 1);
    assert!(!says(&mut stage, ana, "practice", "5 practices").contains("third attack"));
    says(&mut stage, ana, "practice sword", "no teacher");
    mob(&mut stage, 2, 10);
    says(&mut stage, ana, "practice sword", "reach 52");
    (0..3).for_each(|_| drop(stage.send(ana, "practice sword")));
    assert_eq!((skill(&stage, who, Skill::SWORD), sheet(&mut stage, who).practices), (75, 2));
}

#[test]
fn a_level_brings_a_title_to_those_who_have_not_chosen_one() {
    let mut stage = town();
    let [(_, ana), (bo, other)] = ["Ana", "Bo"].map(|name| player(&mut stage, name, 10, 1));
    stage.send(bo, "title the Bold");
    for who in [ana, other] {
        runehold_game::combat::advance_level(stage.game_mut(), who, false);
    }
    assert_eq!([ana, other].map(|who| sheet(&mut stage, who).title.clone()), [" the Spearcarrier", " the Bold"]);
}
