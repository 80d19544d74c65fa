//! Getting, dropping, putting, giving and sacrificing.

use super::*;

#[test]
fn numbers_and_all_pick_among_things() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 10, 1);
    let all = [2, 2, 4, 4, 4].map(|vnum| item(&mut stage, vnum, room(10)));
    let held = |stage: &Stage| all.map(|id| place(stage, id) == Some(who));
    says(&mut stage, ana, "look", "( 3) A loaf lies here.");
    says(&mut stage, ana, "get 3.sword", "no such thing");
    stage.send(ana, "get 2.sword");
    stage.send(ana, "get all.bread");
    assert_eq!(held(&stage), [true, false, true, true, true]);
    says(&mut stage, ana, "inventory", "( 3) a loaf");
    stage.send(ana, "drop all");
    assert_eq!(held(&stage), [false; 5]);
}

#[test]
fn some_things_cannot_be_taken_and_some_cannot_be_let_go() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 10, 1);
    let [_, _, sword, axe] = [8, 20, 2, 3].map(|vnum| item(&mut stage, vnum, room(10)));
    stage.world_mut().sheet_mut(sword).unwrap().flags.set(ItemFlag::NODROP, true);
    stage.world_mut().sheet_mut(axe).unwrap().flags.set(ItemFlag::MELTDROP, true);
    assert!(says(&mut stage, ana, "get all", "cannot take a well").contains("more weight than you can bear"));
    says(&mut stage, ana, "drop all", "will not leave your hand");
    assert_eq!([sword, axe].map(|id| place(&stage, id)), [Some(who), None]);
}

#[test]
fn a_container_holds_what_fits_while_it_is_open() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 10, 1);
    let chest = item(&mut stage, 11, room(10));
    [2, 4, 4, 4].into_iter().for_each(|vnum| _ = item(&mut stage, vnum, who));
    says(&mut stage, ana, "put sword chest", "is closed");
    stage.send(ana, "open chest");
    says(&mut stage, ana, "put sword in chest", "You put a sword in a chest.");
    says(&mut stage, ana, "put all.bread chest", "will not fit");
    says(&mut stage, ana, "examine chest", "( 2) a loaf");
    says(&mut stage, ana, "get sword from chest", "You get a sword from a chest.");
    stage.send(ana, "close chest");
    says(&mut stage, ana, "get all chest", "is closed");
    assert_eq!(stage.world().contents(chest).len(), 2);
}

#[test]
fn things_and_coins_change_hands_whole() {
    let mut stage = town();
    let [(ana, one), (bo, other)] = ["Ana", "Bo"].map(|name| player(&mut stage, name, 10, 1));
    let sword = item(&mut stage, 2, one);
    (vitals(&mut stage, one).gold, vitals(&mut stage, one).silver) = (5, 50);
    stage.send(ana, "give sword to bo");
    hears(&mut stage, bo, "Ana gives you a sword.");
    assert_eq!(place(&stage, sword), Some(other));
    says(&mut stage, ana, "give 6 gold bo", "not have that many");
    says(&mut stage, ana, "give -1 gold bo", "at least one");
    for line in ["give 2 gold bo", "drop 20 silver", "drop 1 gold"] {
        stage.send(ana, line);
    }
    says(&mut stage, bo, "examine coins", "It comes to 1 gold coin and 20 silver coins.");
    stage.send(bo, "get coins");
    assert_eq!(
        [one, other].map(|who| (vitals(&mut stage, who).gold, vitals(&mut stage, who).silver)),
        [(2, 30), (3, 20)]
    );
}

#[test]
fn a_players_corpse_is_theirs_and_their_groups() {
    let mut stage = town();
    let [(ana, one), (bo, other)] = ["Ana", "Bo"].map(|name| player(&mut stage, name, 10, 4));
    let sword = item(&mut stage, 2, one);
    runehold_game::combat::slay(stage.game_mut(), None, one).unwrap();
    says(&mut stage, bo, "get sword corpse", "not yours");
    says(&mut stage, bo, "get corpse", "not yours");
    says(&mut stage, bo, "sacrifice corpse", "coming back");
    stage.send(bo, "follow ana");
    stage.send(ana, "group bo");
    stage.send(bo, "get sword corpse");
    assert_eq!(place(&stage, sword), Some(other));
    says(&mut stage, ana, "sacrifice corpse", "12 silver coins");
}

#[test]
fn the_pit_keeps_gifts_for_a_while_for_those_who_can_use_them() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 10, 5);
    item(&mut stage, 14, room(10));
    let [sword, crown] = [2, 15].map(|vnum| item(&mut stage, vnum, who));
    stage.send(ana, "put all pit");
    says(&mut stage, ana, "get all pit", "one thing at a time");
    says(&mut stage, ana, "get crown pit", "more seasoned");
    stage.send(ana, "get sword pit");
    ticks(&mut stage, 99);
    assert!(stage.world().exists(crown));
    ticks(&mut stage, 101);
    assert_eq!((place(&stage, crown), stage.world().item(sword).map(|sword| sword.cost)), (None, Some(0)));
}

#[test]
fn compare_weighs_like_against_like() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 10, 5);
    [2, 3, 19].into_iter().for_each(|vnum| _ = item(&mut stage, vnum, who));
    says(&mut stage, ana, "compare axe", "nothing of that kind");
    says(&mut stage, ana, "compare sword axe", "A sword seems worse than an axe.");
    says(&mut stage, ana, "compare sword vest", "cannot be weighed");
    stage.send(ana, "wield sword");
    says(&mut stage, ana, "compare axe", "An axe seems better than a sword.");
}
