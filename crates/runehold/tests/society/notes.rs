use crate::{Play, town};
use runehold::Stage;
use runehold_session::SessionId;
use runehold_world::Span;

fn write(stage: &mut Stage, who: SessionId, board: &str, lines: &[&str]) {
    stage.expect(who, &[(&format!("board {board}"), board), ("note write", "You begin")]);
    lines.iter().for_each(|line| drop(stage.send(who, line)));
    stage.expect(who, &[("@", "posted")]);
}

#[test]
fn a_note_is_posted_read_once_and_kept() {
    let mut stage = town();
    let [ana, bo] = stage.gather(["Ana", "Bo"]);
    write(&mut stage, ana, "general", &["Geese", "They bite.{/Cy says 'no'"]);
    write(&mut stage, ana, "ideas", &["all", "Ducks", "They do not."]);
    assert!(stage.heard(bo).contains("new note for you on the general board"));
    stage.expect(bo, &[("note list", "new"), ("note", "| They bite.{/Cy says 'no'")]);
    stage.restart();
    stage.expect(bo, &[("note", "[1] Ana: Ducks"), ("note", "no unread"), ("note remove 1", "only your own")]);
    stage.expect(ana, &[("note remove 1", "removed"), ("note read 1", "no such note")]);
    write(&mut stage, ana, "ideas", &["all", "Swans", "Worse."]);
    stage.expect(bo, &[("note list", "new"), ("note catchup", "counts as read"), ("note", "no unread")]);
    assert_eq!(stage.world().audit(), Vec::<String>::new());
}

#[test]
fn posting_saves_one_note() {
    let mut stage = town();
    let [ana] = stage.gather(["Ana"]);
    (0..5).for_each(|_| write(&mut stage, ana, "general", &["Geese", "Again."]));
    ["note write", "Geese", "Again."].iter().for_each(|line| drop(stage.send(ana, line)));
    stage.world_mut().take_changes();
    stage.send(ana, "@");
    assert_eq!(stage.world_mut().take_changes().records.len(), 1);
}

#[test]
fn boards_keep_to_their_ranks_and_recipients() {
    let mut stage = town();
    let [ana, bo, cy] = stage.gather(["Ana", "Bo", "Cy"]);
    stage.expect(ana, &[("board announce", "announce"), ("note write", "rank"), ("board personal", "personal")]);
    stage.expect(
        ana,
        &[("note write", ""), ("all", "cannot be to everyone"), ("zed", "Nobody is called"), ("", "given up")],
    );
    write(&mut stage, ana, "personal", &["bo", "Secret", "Hush."]);
    stage.expect(ana, &[("typo sqaure", "Thank you")]);
    stage.expect(cy, &[("note", "no unread"), ("board personal", ""), ("note 1", "no such note")]);
    stage.expect(bo, &[("note", "Hush.")]);
    stage.grant("Cy", "helper");
    stage.expect(cy, &[("note", "A typo in The Square [1]"), ("note remove 1", "removed"), ("note", "no unread")]);
}

#[test]
fn a_note_expires() {
    let mut stage = town();
    let [ana, bo] = stage.gather(["Ana", "Bo"]);
    write(&mut stage, ana, "general", &["Old", "News."]);
    let posted = stage.world().notes("general").next().unwrap().1.posted;
    let now = stage.world().now() + Span(1);
    stage.feed(runehold_game::Input::Clock { now, unix_seconds: posted + 21 * 24 * 3600 });
    stage.expect(bo, &[("note", "no unread")]);
    write(&mut stage, ana, "general", &["New", "News."]);
    assert_eq!(stage.world().notes("general").count(), 1);
}
