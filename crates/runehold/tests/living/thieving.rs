//! Hiding, sneaking, peeking and stealing.

use super::*;
use runehold_game::combat;

/// A master of every art, in the square.
fn thief(stage: &mut Stage) -> (SessionId, Id) {
    let session = stage.player("Ana", 10, 30, None, Some("thief"));
    let who = stage.character(session);
    [Skill::HIDE, Skill::SNEAK, Skill::PEEK, Skill::STEAL].into_iter().for_each(|it| set_skill(stage, who, it, 100));
    sheet(stage, who).clan = Some(Clan::new("loner"));
    (session, who)
}

#[test]
fn hiding_lasts_until_the_next_command() {
    let mut stage = town();
    let ((ana, who), (bo, other)) = (thief(&mut stage), player(&mut stage, "Bo", 10, 1));
    stage.send(ana, "hide");
    ticks(&mut stage, 5);
    assert!(!stage.send(bo, "look").contains("Ana"));
    grant(&mut stage, other, Affect::DETECT_HIDDEN, true);
    says(&mut stage, bo, "look", "(Hide) Ana");
    stage.send(ana, "score");
    stage.send(bo, "hide");
    assert_eq!([who, other].map(|id| has(&stage, id, Affect::HIDE)), [false; 2]);
}

#[test]
fn a_sneak_comes_and_goes_unannounced_until_visible_or_time_is_up() {
    let mut stage = town();
    let ((ana, who), (bo, _)) = (thief(&mut stage), player(&mut stage, "Bo", 10, 1));
    stage.heard(bo);
    for line in ["sneak", "north", "south"] {
        stage.send(ana, line);
    }
    assert_eq!(stage.heard(bo), "");
    says(&mut stage, ana, "visible", "plain sight");
    stage.send(ana, "north");
    hears(&mut stage, bo, "Ana leaves north.");
    stage.send(ana, "sneak");
    ticks(&mut stage, 29);
    assert!(has(&stage, who, Affect::SNEAK));
    ticks(&mut stage, 2);
    assert!(!has(&stage, who, Affect::SNEAK));
}

#[test]
fn a_thief_peeks_at_and_robs_a_sleeper() {
    let mut stage = town();
    let ((ana, who), (bo, _)) = (thief(&mut stage), player(&mut stage, "Bo", 10, 1));
    let porter = mob(&mut stage, 1, 10);
    let [sword, axe] = [2, 3].map(|vnum| item(&mut stage, vnum, porter));
    stage.world_mut().sheet_mut(axe).unwrap().level = 31;
    (vitals(&mut stage, porter).position, vitals(&mut stage, porter).gold) = (Position::Sleeping, 600);
    says(&mut stage, ana, "look porter", "a sword");
    assert!(!stage.send(bo, "look porter").contains("a sword"));
    says(&mut stage, ana, "steal axe porter", "cannot work it loose");
    says(&mut stage, ana, "steal sword from porter", "make off with a sword");
    stage.send(ana, "steal coins porter");
    let (taken, left) = (vitals(&mut stage, who).gold, vitals(&mut stage, porter).gold);
    assert!(place(&stage, sword) == Some(who) && (10..=300).contains(&taken) && taken + left == 600);
}

#[test]
fn a_mob_attacks_a_thief_of_no_clan_and_a_player_has_a_thief_marked() {
    let mut stage = town();
    let ((ana, who), (bo, other)) = (thief(&mut stage), player(&mut stage, "Bo", 10, 38));
    sheet(&mut stage, other).clan = Some(Clan::new("rom"));
    says(&mut stage, ana, "steal coins bo", "THIEF");
    hears(&mut stage, bo, "Stop, thief! It was Ana!");
    assert!(sheet(&mut stage, who).flags.has(PlayerFlag::THIEF));

    sheet(&mut stage, who).clan = None;
    let porter = mob(&mut stage, 1, 10);
    vitals(&mut stage, porter).position = Position::Sleeping;
    says(&mut stage, ana, "steal coins porter", "feels your hand");
    assert_eq!(combat::opponent(stage.world(), porter), Some(who));
}
