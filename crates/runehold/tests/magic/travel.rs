//! Spells that cross the world.

use crate::*;

#[test]
fn gate_goes_to_whoever_is_in_reach() {
    let mut lab = Lab::new();
    let (ana, dummy) = (lab.ana, lab.mob(DUMMY, 2));
    _ = [lab.mob(2, 3), lab.mob(3, 4), lab.mob(4, 2)];
    lab.set_saving(dummy, true);
    for name in ["angel", "ghoul", "golem", "dummy", "nobody", "self", ""] {
        assert_says(&lab.cast(&format!("gate {name}")), "takes hold of nothing");
    }
    lab.set_saving(dummy, false);
    assert_says(&lab.cast("gate dummy"), "The Yard");
    assert_eq!(lab.room(ana), 2);
}

#[test]
fn summon_brings_mobs_and_willing_players_who_are_not_too_mighty() {
    let mut lab = Lab::new();
    let dummy = lab.mob(DUMMY, 2);
    let [bo, cy] = [("Bo", 42), ("Cy", 43)].map(|(name, level)| lab.stage.player(name, 2, level, None, None));
    let [bo, cy] = [bo, cy].map(|session| lab.stage.character(session));
    for (is_unwilling, room) in [(true, 2), (false, 1)] {
        for (who, name) in [(bo, "bo"), (cy, "cy")] {
            lab.stage.world_mut().player_mut(who).unwrap().flags.set(PlayerFlag::NOSUMMON, is_unwilling);
            lab.cast(&format!("summon {name}"));
        }
        assert_eq!((lab.room(bo), lab.room(cy)), (room, 2));
    }
    lab.cast("summon dummy");
    assert_eq!(lab.room(dummy), 1);
}

#[test]
fn teleport_lands_only_in_open_rooms() {
    let mut lab = Lab::new();
    let hop = |_| {
        lab.cast("teleport");
        lab.room(lab.ana)
    };
    assert_eq!((0..20).map(hop).collect::<std::collections::BTreeSet<_>>(), [1, 2].into());
    lab.stage.world_mut().place(lab.ana, Id(4));
    assert_says(&lab.cast("teleport"), "settles again");
}

#[test]
fn word_of_recall_leaves_a_fight_for_half_the_moves_but_not_under_a_curse() {
    let mut lab = Lab::new();
    let (ana, dummy) = (lab.ana, lab.mob(DUMMY, 1));
    lab.release("cause light", 1, dummy);
    lab.vitals(ana).moves = 81;
    lab.cast("word");
    assert_eq!((lab.room(ana), lab.vitals(ana).moves, lab.vitals(dummy).opponent), (3, 40, None));
    lab.stage.world_mut().place(ana, LABORATORY);
    lab.until(|lab| lab.release("curse", 90, ana).contains("A curse settles"));
    assert_says(&lab.cast("word"), "Something holds you");
}

#[test]
fn portal_and_nexus_burn_a_warp_stone_and_lead_where_they_should() {
    let mut lab = Lab::new();
    lab.mob(DUMMY, 2);
    let leads = |lab: &Lab, room| {
        let gates = lab.world().contents(Id(room)).iter().filter_map(|&id| lab.world().item(id)?.portal.as_ref()?.to);
        gates.map(|to| to.0).collect::<Vec<_>>()
    };
    assert_says(&lab.cast("portal dummy"), "hold a warp stone");
    for (spell, there, back) in [("portal", vec![2], vec![]), ("nexus", vec![2, 2], vec![1])] {
        let stone = lab.item(5, lab.ana);
        lab.send("hold stone");
        lab.cast(&format!("{spell} dummy"));
        assert_eq!((leads(&lab, 1), leads(&lab, 2), lab.world().exists(stone)), (there, back, false));
    }
    lab.pass(4);
    assert_eq!(leads(&lab, 1), [2]);
    assert_says(&lab.send("enter gate"), "The Yard");
}
