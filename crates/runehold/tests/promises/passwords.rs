//! Guessing, secrecy and resets. How long a guess is held back is measured on a stage, by the game's own clock.

use crate::harness::{Folder, PASSWORD, eventually};
use crate::quit;
use runehold::Stage;
use runehold_game::{Input, Request};
use runehold_session::{SessionId, ToWorld};
use runehold_world::Span;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

struct Siege {
    stage: Stage,
    sessions: u64,
}

impl Siege {
    fn of(names: &[&str]) -> Self {
        let mut stage = Stage::starter();
        for name in names {
            let session = stage.connect();
            let answers = [name, "yes", PASSWORD, PASSWORD, "human", "female", "warrior", "good", "quit"];
            answers.iter().for_each(|answer| drop(stage.send(session, answer)));
        }
        Self { stage, sessions: 1000 }
    }

    fn line(&mut self, session: SessionId, text: &str) {
        self.stage.game_mut().handle(Input::Gateway(ToWorld::Line { session, text: text.into() }));
    }

    fn attempt(&mut self, address: &str, name: &str, password: &str) -> SessionId {
        self.sessions += 1;
        let (session, address) = (SessionId(self.sessions), address.parse().unwrap());
        self.stage.game_mut().handle(Input::Gateway(ToWorld::Connected { session, address }));
        self.line(session, name);
        self.line(session, password);
        session
    }

    fn seconds_until(&mut self, session: SessionId, words: &str) -> usize {
        let is_heard = |_: &usize| {
            self.stage.heard(session).contains(words) || {
                self.stage.advance(Span::seconds(1));
                false
            }
        };
        (0..100).find(is_heard).unwrap_or_else(|| panic!("{words:?} never came"))
    }

    fn guess(&mut self, address: &str, name: &str) -> usize {
        let session = self.attempt(address, name, "a guess");
        self.seconds_until(session, "wrong")
    }
}

#[test]
fn an_address_is_slowed_whatever_names_it_tries_and_then_forgiven() {
    let names = ["Ana", "Bo", "Cy", "Di", "Ed"];
    let mut siege = Siege::of(&names);
    let waits: Vec<_> = (0..10).map(|n| siege.guess(&format!("2001:db8::{n}"), names[n % 5])).collect();
    assert_eq!(waits, [0, 0, 0, 0, 1, 2, 4, 8, 10, 10]);
    assert_eq!(siege.guess("192.0.2.1", "Ana"), 0);
    siege.stage.advance(Span::seconds(1000));
    assert_eq!([0; 3].map(|_| siege.guess("2001:db8::1", "Bo")), [0; 3]);
}

#[test]
fn a_name_is_slowed_for_everyone_but_its_owner_still_gets_in() {
    let mut siege = Siege::of(&["Ana"]);
    let waits: Vec<_> = (0..8).map(|n| siege.guess(&format!("192.0.2.{n}"), "Ana")).collect();
    assert_eq!(waits, [0, 0, 0, 0, 1, 2, 2, 2]);

    // Many connections at once gain nothing: once the free tries have gone, the name takes one each ten seconds.
    (0..300).for_each(|n| _ = siege.attempt(&format!("198.51.100.{}", n % 3), "Ana", "a guess"));
    siege.stage.settle();
    siege.stage.advance(Span::seconds(3));
    siege.stage.take_log();
    (0..60).for_each(|_| siege.stage.advance(Span::seconds(1)));
    let tries = siege.stage.take_log().iter().filter(|(_, line)| line.contains("wrong password")).count();
    assert!((5..=7).contains(&tries), "{tries}");
    assert!(siege.guess("203.0.113.9", "Ana") <= 2);
    let owner = siege.attempt("203.0.113.9", "Ana", PASSWORD);
    assert!(siege.seconds_until(owner, "Exits") <= 2);
}

#[test]
fn the_password_and_delete_commands_are_no_way_round() {
    let mut siege = Siege::of(&["Ana"]);
    let ana = siege.attempt("192.0.2.1", "Ana", PASSWORD);
    siege.stage.settle();
    let waits = ["password", "delete", "password", "delete", "password", "delete"].map(|command| {
        [command, "a guess"].iter().for_each(|line| siege.line(ana, line));
        siege.seconds_until(ana, "wrong")
    });
    assert_eq!(waits, [0, 0, 0, 0, 1, 2]);
}

#[test]
fn the_password_threads_are_given_only_a_few_jobs() {
    let mut siege = Siege::of(&["Ana"]);
    (0..500).for_each(|n| _ = siege.attempt(&format!("10.0.{}.{}", n / 250, n % 250), "Ana", "a guess"));
    let requests = siege.stage.game_mut().take_output().requests;
    assert_eq!(requests.iter().filter(|request| matches!(request, Request::Verify { .. })).count(), 16);
}

#[test]
fn an_owner_gets_in_from_the_guessers_own_address() {
    let folder = Folder::house();
    let server = folder.serve();
    quit(server.create("Ana"));
    (0..5).for_each(|_| drop(server.attempt("Ana", "a guess").expect("wrong")));
    server.log_in("Ana", PASSWORD);
    assert_eq!(folder.log().matches("A wrong password for Ana came from 127.0.0.1").count(), 5);
}

#[test]
fn passwords_reach_no_log_file_snoop_trace_or_history() {
    let folder = Folder::house();
    let server = folder.serve();
    let (mut ana, mut bo) = (server.create("Ana"), server.create("Bo"));
    folder.ctl(&["grant", "Bo", "admin"]);
    bo.play("log all\r\nsnoop ana\r\nwiznet on\r\nwiznet secure\r\nrent", "pays rent");
    server.attempt("Ana", "zz-wrong").expect("wrong");
    ana.play("rent", "pays rent");
    let mut seen = ana.play(&format!("password {PASSWORD} zz-habit\r\n{PASSWORD}\r\nzz-new\r\nzz-new"), "is changed");
    seen += &ana.play("!", "pays rent");
    seen += &ana.play("delete zz-new\r\nzz-new\r\nno", "not deleted");
    seen += &ana.play("!", "pays rent");
    seen += &ana.play("pasword zz-new zz-typo\r\nsave", "aved");
    seen += &bo.play("why ana\r\nstat ana\r\nsay done", "You say");
    assert!(seen.contains("% > password"), "{seen}");
    let files = fs::read_dir(folder.path("runehold-data")).unwrap().flat_map(|entry| fs::read(entry.unwrap().path()));
    for text in files.map(|bytes| String::from_utf8_lossy(&bytes).into()).chain([seen, folder.log()]) {
        assert!(!text.contains("zz-") && !text.contains(PASSWORD), "{text}");
    }
}

#[test]
fn the_owner_resets_a_password_even_where_there_was_none() {
    let folder = Folder::house();
    folder.write(
        "player/Wren",
        "#PLAYER\nName Wren~\nVers 5\nRace human~\nCla 3\nLevl 4\nHMV 9 9 9 9 9 9\nPass ~\nEnd\n#END\n",
    );
    let server = folder.serve();
    let reset = |name: &str, input: &str| {
        folder.write("input", input);
        let input = fs::File::open(folder.path("input")).unwrap();
        folder.command(&["ctl", "password", name]).stdin(input).output().unwrap().status.code()
    };
    assert!(server.attempt("Wren", "").expect("wrong").contains("Ask the game's owner"));
    assert_eq!([reset("Wren", ""), reset("Wren", "tiny\n"), reset("Nobody", "zz-first\n")], [Some(1); 3]);
    assert_eq!(reset("wren", "zz-first\r\n"), Some(0));
    server.attempt("Wren", "zz-first").expect("The Hall");
    assert_eq!(reset("Wren", "zz-second"), Some(0));
    server.attempt("Wren", "zz-first").expect("wrong");
    server.attempt("Wren", "zz-second").expect("The Hall");
    assert!(!folder.log().contains("zz-"));
}

#[test]
fn a_data_folder_with_other_files_is_made_private_and_a_shared_one_is_refused() {
    let folder = Folder::house();
    let mode = |name: &str| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o7777;
    for (name, mode) in [("runehold-data/notes.txt", 0o755), ("shared/notes.txt", 0o1777), ("home/mail/inbox", 0o755)] {
        folder.write(name, "Mine.");
        fs::set_permissions(folder.path(name.split('/').next().unwrap()), Permissions::from_mode(mode)).unwrap();
    }
    for name in ["shared", "home"] {
        let (before, ran) = (mode(name), folder.run(&["serve", ".", "--telnet=0", "--data", name]));
        assert!(ran.status == 1 && ran.err.contains("a folder of its own") && mode(name) == before, "{ran:?}");
    }
    let _server = folder.serve();
    eventually(|| folder.log().contains("made the daily backup"));
    for name in ["", "/backups", "/world.sqlite", "/world.sqlite-wal", "/control.sock", "/last-input"] {
        assert_eq!(mode(&format!("runehold-data{name}")) & 0o077, 0, "{name}");
    }
}
