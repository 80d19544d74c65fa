//! Followers, groups, orders and shares.

use super::*;
use runehold_rules::placing;
use runehold_session::Control;

fn ties(stage: &Stage, who: Id) -> (Option<Id>, Option<Id>) {
    stage.world().character(who).map(|it| (it.master, it.leader)).unwrap()
}

fn pair(stage: &mut Stage) -> [(SessionId, Id); 2] {
    let [ana, bo] = ["Ana", "Bo"].map(|name| player(stage, name, 10, 10));
    says(stage, bo.0, "follow ana", "You now follow Ana.");
    says(stage, ana.0, "group bo", "into your group");
    [ana, bo]
}

fn pet(stage: &mut Stage, owner: Id) -> Id {
    let dog = mob(stage, 3, 10);
    stage.world_mut().set_master(dog, Some(owner));
    stage.world_mut().mob_mut(dog).unwrap().sheet.edit().traits =
        Traits { flags: vec![MobFlag::PET].into(), affects: vec![Affect::CHARM].into(), ..Traits::default() };
    sheet(stage, owner).pet = Some(dog);
    dog
}

#[test]
fn followers_come_along_if_they_are_standing_even_in_a_ring() {
    let mut stage = town();
    let [(ana, one), (bo, other)] = pair(&mut stage);
    stage.send(ana, "follow bo");
    stage.send(ana, "north");
    assert_eq!([one, other].map(|who| place(&stage, who)), [Some(room(11)); 2]);
    stage.send(bo, "rest");
    stage.send(ana, "south");
    assert_eq!(place(&stage, other), Some(room(11)));
    says(&mut stage, bo, "follow self", "You stop following Ana.");
    assert_eq!(ties(&stage, other), (None, None));
}

#[test]
fn a_leader_takes_followers_in_and_puts_them_out() {
    let mut stage = town();
    let [(ana, one), (bo, other)] = pair(&mut stage);
    player(&mut stage, "Cy", 10, 10);
    says(&mut stage, ana, "group cy", "follow you first");
    says(&mut stage, bo, "group cy", "follows nobody");
    let table = says(&mut stage, bo, "group", "137/137");
    assert!(table.find("Ana") < table.find("Bo") && !table.contains("Cy"));
    stage.restart();
    assert_eq!(stage.world().followers(one).collect::<Vec<_>>(), [other]);
    says(&mut stage, ana, "group bo", "out of your group");
    assert_eq!(ties(&stage, other), (Some(one), None));
}

#[test]
fn nofollow_sheds_followers_and_refuses_more() {
    let mut stage = town();
    let [(ana, _), (bo, other)] = pair(&mut stage);
    stage.send(ana, "nofollow");
    assert_eq!(ties(&stage, other), (None, None));
    says(&mut stage, bo, "follow ana", "walk alone");
}

#[test]
fn ties_end_when_someone_quits_or_is_destroyed() {
    let mut stage = town();
    let [(ana, _), (bo, other)] = pair(&mut stage);
    stage.send(ana, "quit");
    assert_eq!(ties(&stage, other), (None, None));
    let (porter, dog) = (mob(&mut stage, 1, 10), pet(&mut stage, other));
    stage.send(bo, "follow porter");
    for doomed in [porter, dog] {
        placing::destroy(stage.game_mut(), doomed).unwrap();
    }
    assert_eq!((ties(&stage, other), sheet(&mut stage, other).pet), ((None, None), None));
}

#[test]
fn a_pet_recalls_and_leaves_and_returns_with_its_owner_and_does_not_outlive_them() {
    let mut stage = town();
    let (ana, who) = newcomer(&mut stage, "Ana");
    let dog = pet(&mut stage, who);
    stage.send(ana, "north");
    assert_eq!(place(&stage, dog), Some(room(11)));
    stage.send(ana, "recall");
    stage.send(ana, "quit");
    assert!(!stage.world().exists(dog));
    let ana = log_in(&mut stage, "Ana");
    assert_eq!(place(&stage, dog), Some(room(10)));
    stage.send(ana, "north");
    assert_eq!(place(&stage, dog), Some(room(11)));
    runehold_game::combat::slay(stage.game_mut(), None, who).unwrap();
    assert_eq!((place(&stage, dog), sheet(&mut stage, who).pet), (None, None));
}

#[test]
fn only_the_charmed_take_orders_and_orders_carry_no_power() {
    let mut stage = town();
    let [(ana, one), (bo, other)] = pair(&mut stage);
    stage.control(Control::Grant { name: "Ana".into(), rank: "admin".into() }).unwrap();
    says(&mut stage, ana, "order bo rest", "Nobody like that");
    let dog = pet(&mut stage, one);
    grant(&mut stage, other, Affect::CHARM, true);
    stage.send(ana, "order all rest");
    assert_eq!([dog, other].map(|who| vitals(&mut stage, who).position), [Position::Resting; 2]);
    assert!(stage.world().now() < vitals(&mut stage, one).ready_at);
    says(&mut stage, ana, "order dog mob goto 11", "not an order");
    for line in ["order all stand", "order all goto 11", "order all north", "order bo quit", "order bo delete"] {
        stage.send(ana, line);
    }
    assert_eq!([dog, other].map(|who| place(&stage, who)), [Some(room(10)); 2]);
    says(&mut stage, bo, "follow self", "eyes only for Ana");
    says(&mut stage, bo, "order all rest", "no state");
}

#[test]
fn coins_are_split_among_the_uncharmed_and_windfalls_by_choice() {
    let mut stage = town();
    let [(ana, one), (bo, other)] = pair(&mut stage);
    let dog = pet(&mut stage, one);
    stage.world_mut().character_mut(dog).unwrap().leader = Some(one);
    let purses = |stage: &mut Stage| [one, other, dog].map(|who| (vitals(stage, who).gold, vitals(stage, who).silver));
    (vitals(&mut stage, one).gold, vitals(&mut stage, one).silver) = (5, 11);
    says(&mut stage, ana, "split 12", "not have that many");
    says(&mut stage, ana, "split 1", "not go round");
    says(&mut stage, ana, "split 11 5", "keep 3 gold coins and 6 silver coins");
    hears(&mut stage, bo, "you get 2 gold coins and 5 silver coins");
    assert_eq!(purses(&mut stage), [(3, 6), (2, 5), (0, 0)]);

    sheet(&mut stage, one).flags.set(PlayerFlag::AUTOSPLIT, true);
    item(&mut stage, 15, room(10));
    for line in ["sacrifice crown", "drop 2 gold", "get coins"] {
        stage.send(ana, line);
    }
    assert_eq!(purses(&mut stage), [(2, 36), (3, 35), (0, 0)]);
}
