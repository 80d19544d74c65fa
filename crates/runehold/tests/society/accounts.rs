use crate::{PASSWORD, Play, town};
use runehold::Stage;
use runehold_game::Input;
use runehold_session::{SessionId, ToWorld};
use runehold_world::{Ban, Event, Routine};

/// Types a line, and leaves what it asks of the store or the hasher unanswered.
fn type_ahead(stage: &mut Stage, session: SessionId, line: &str) {
    stage.game_mut().handle(Input::Gateway(ToWorld::Line { session, text: line.into() }));
}

fn at_password(stage: &mut Stage, name: &str) -> SessionId {
    let session = stage.connect();
    stage.send(session, name);
    session
}

#[test]
fn the_message_of_the_day_does_not_ask_for_return_and_staff_have_their_own() {
    let mut stage = town();
    let ana = stage.create("Ana");
    let told = stage.heard(ana);
    assert!(told.contains("Mind the geese.") && !told.contains("Return") && !told.contains("Be fair."), "{told}");
    stage.expect(ana, &[("save", "Saved."), ("quit", "Goodbye")]);
    stage.grant("Ana", "helper");
    assert!(stage.log_in("Ana").1.contains("Be fair."));
}

#[test]
fn a_password_changes_only_with_the_old_one() {
    let mut stage = town();
    let ana = stage.create("Ana");
    stage.expect(ana, &[("password", ""), ("wrong", "nothing has changed")]);
    stage.expect(ana, &[("password", ""), (PASSWORD, ""), ("egret", ""), ("egret", "is changed"), ("quit", "")]);
    let (ana, told) = stage.log_in("Ana");
    assert!(told.contains("wrong"));
    stage.expect(ana, &[("egret", "The Square")]);
}

#[test]
fn deleting_takes_a_password_and_a_yes_and_frees_the_name() {
    let mut stage = town();
    let (ana, [bo]) = (stage.create("Ana"), stage.gather(["Bo"]));
    let who = stage.character(ana);
    stage.expect(
        bo,
        &[("board personal", ""), ("note write", ""), ("ana", ""), ("Hi", ""), ("Hush.", ""), ("@", "posted")],
    );
    stage.expect(ana, &[("delet", "type all"), ("delete", ""), ("wrong", "nothing has changed")]);
    stage.expect(ana, &[("delete", ""), (PASSWORD, ""), ("no", "not deleted")]);
    stage.expect(ana, &[("delete", ""), (PASSWORD, ""), ("yes", "is deleted")]);
    stage.restart();
    assert!(!stage.is_open(ana) && !stage.world().exists(who) && stage.world().account_named("Ana").is_none());
    let ana = stage.create("Ana");
    stage.expect(ana, &[("note", "no unread")]);
    assert_eq!(stage.world().audit(), Vec::<String>::new());
}

#[test]
fn logins_that_wait_together_end_with_one_session() {
    for has_quit in [true, false] {
        let mut stage = town();
        let ana = stage.create("Ana");
        if has_quit {
            stage.send(ana, "quit");
        }
        let [first, gone, last] = ["Ana"; 3].map(|name| at_password(&mut stage, name));
        [first, gone, last].into_iter().for_each(|session| type_ahead(&mut stage, session, PASSWORD));
        type_ahead(&mut stage, first, "say early");
        stage.disconnect(gone);
        assert_eq!([ana, first, last].map(|session| stage.is_open(session)), [false, false, true]);
        stage.expect(last, &[("who", "1 player found")]);
    }
}

#[test]
fn a_login_that_waits_gets_nothing_of_a_character_deleted_meanwhile() {
    let mut stage = town();
    let ana = stage.create("Ana");
    stage.expect(ana, &[("delete", ""), (PASSWORD, "")]);
    let other = at_password(&mut stage, "Ana");
    type_ahead(&mut stage, other, PASSWORD);
    type_ahead(&mut stage, ana, "yes");
    stage.settle();
    assert!(stage.world().players().is_empty() && stage.prompt(other).contains("name"));
}

#[test]
fn a_takeover_ends_a_deletion_that_was_being_confirmed() {
    let mut stage = town();
    let ana = stage.create("Ana");
    stage.expect(ana, &[("delete", ""), (PASSWORD, "")]);
    let (other, _) = stage.log_in("Ana");
    type_ahead(&mut stage, ana, "yes");
    stage.expect(other, &[("yes", "not a command"), ("who", "1 player found")]);
}

#[test]
fn a_restart_leaves_no_timer_for_lines_that_it_lost() {
    let mut stage = town();
    let [ana] = stage.gather(["Ana"]);
    stage.send(ana, "shout hey");
    type_ahead(&mut stage, ana, "look");
    let waits =
        |stage: &Stage| stage.world().time_left(stage.character(ana), |it| *it == Event::Routine(Routine::READY));
    assert!(waits(&stage).is_some());
    stage.restart();
    assert_eq!(waits(&stage), None);
}

#[test]
fn bans_locks_and_denials_keep_out_whom_they_name_and_are_saved() {
    let mut stage = town();
    let [ana, bo] = ["Ana", "Bo"].map(|name| stage.create(name));
    stage.grant("Ana", "admin");
    stage.send(bo, "quit");
    let admitted = |stage: &mut Stage| {
        stage.restart();
        let (known, newcomer) = (stage.log_in("Bo").0, at_password(stage, "Zed"));
        let admitted = [known, newcomer].map(|session| stage.is_open(session));
        [known, newcomer].into_iter().for_each(|session| stage.disconnect(session));
        admitted
    };
    for (command, wanted, undo) in [
        ("ban 127.0.0.1", [false, false], "allow 127.0.0.1"),
        ("permban 127.* newbies", [true, false], "allow 127.0.0.0/8"),
        ("ban 127.0.0.0/24 permit", [false, false], "allow 127.0.0.*"),
        ("ban 192.0.2.0/24", [true, true], "allow 192.0.2.0/24"),
        ("wizlock", [false, false], "wizlock"),
        ("newlock", [true, false], "newlock"),
        ("deny bo", [false, true], "allow bo"),
    ] {
        stage.send(ana, command);
        assert_eq!(admitted(&mut stage), wanted, "{command}");
        stage.send(ana, undo);
        assert_eq!(admitted(&mut stage), [true, true], "{undo}");
    }
    stage.expect(
        ana,
        &[("flag char bo plr permit", "permit"), ("permban 127.0.0.1 permit", "for good"), ("ban", "127.0.0.1/32")],
    );
    assert_eq!(admitted(&mut stage), [true, false]);
    stage.expect(ana, &[("ban example.org", "Give an address"), ("ban 127.0.0.1 all", "for a week"), ("quit", "")]);
    assert!(stage.log_in("Ana").1.contains("The Square"), "the highest rank can always come and lift a ban");
}

#[test]
fn a_range_is_read_in_each_form() {
    let read = |text| Ban::read_range(text).map(|range| range.to_string());
    for (text, range) in
        [("192.0.2.9/24", "192.0.2.0/24"), ("192.0*", "192.0.0.0/16"), ("::ffff:192.0.2.1", "192.0.2.1/32")]
    {
        assert_eq!(read(text).as_deref(), Some(range));
    }
    assert!(["", "*", "1.2.3.4.5.*", "*.example.org", "1.2.3.4/33"].into_iter().all(|text| read(text).is_none()));
}
