use crate::*;
use runehold_world::Span;

fn has_exits_first(view: &str) -> bool {
    view.find("[Exits").unwrap() < view.find("Cobbles").unwrap()
}

#[test]
fn the_mode_is_offered_before_the_first_room_and_kept() {
    let mut stage = town();
    let ana = stage.connect();
    assert!(stage.heard(ana).contains("type screenreader"));
    stage.send(ana, "ScreenReader");
    assert!(has_exits_first(&String::from_iter(CREATION.map(|line| stage.send(ana, line)))));
    stage.send(ana, "quit");
    stage.restart();
    let ana = stage.connect();
    stage.send(ana, "Ana");
    assert!(has_exits_first(&stage.send(ana, "heron")));
    assert!(stage.send(ana, "map").contains("North: The Mill."));
    assert!(stage.send(ana, "vitals").starts_with("20 of 20 hit points"));
    stage.send(ana, "screenreader off");
    assert!(!has_exits_first(&stage.send(ana, "look")));
}

#[test]
fn a_client_can_ask_for_it() {
    let mut stage = town();
    let session = stage.player("Ana", 1, 1, None, None);
    let abilities = Abilities { screen_reader: true, ..Abilities::default() };
    stage.feed(Input::Gateway(ToWorld::Client { session, abilities }));
    assert!(has_exits_first(&stage.send(session, "look")));
}

#[test]
fn brief_combat_keeps_only_ones_own_hits() {
    let mut stage = town();
    let [ana, bo, cy] = ["Ana", "Bo", "Cy"].map(|name| player(&mut stage, name, 1));
    stage.game_mut().spawn_mob(Vnum(1), room(1)).unwrap();
    [ana, bo].into_iter().for_each(|session| drop(stage.send(session, "briefcombat")));
    stage.forget_messages();
    stage.send(ana, "kill rat");
    stage.advance(Span::seconds(45));
    let [ana, bo, cy] = [ana, bo, cy].map(|session| stage.heard(session));
    assert!(cy.contains("miss") && ana.contains("a rat") && !ana.contains("miss"), "{ana}\n{cy}");
    assert!(!bo.contains("rat"), "{bo}");
}
