//! Starting, stopping and dying, and what is there afterwards.

use crate::harness::{Client, Folder, PASSWORD, Server, eventually};
use rustix::process::Signal;
use std::os::unix::fs::PermissionsExt;
use std::{fs, net::TcpListener};

/// Leaves the door open, and Ana in the study with the pebble on its floor.
fn rearrange(server: &Server) -> Client {
    let mut ana = server.create("Ana");
    ana.play("get pebble", "pebble");
    ana.play("open north", "door");
    ana.play("north", "The Study");
    ana.play("drop pebble", "pebble");
    ana
}

fn assert_rearranged(ana: &mut Client) {
    assert!(ana.play("look", "The Study").contains("A pebble lies here."));
    let hall = ana.play("south", "The Hall");
    assert!(
        hall.matches("A cat sits here.").count() == 1 && !hall.contains("(2)") && !hall.contains("pebble"),
        "{hall}"
    );
}

fn characters(folder: &Folder) -> Vec<i64> {
    let (database, query) = (folder.sql(), "SELECT id FROM substance WHERE json -> '$.body.character' NOT NULL");
    database.prepare(query).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_character_is_made_saved_and_played_again() {
    let folder = Folder::house();
    let server = folder.serve();
    let mut ana = server.create("Ana");
    assert_eq!(folder.status()["players"], 1);
    ana.play("get pebble", "pebble");
    ana.play("save", "aved");
    ana.send("quit");
    ana.rest();
    assert_eq!(folder.status()["players"], 0);
    server.attempt("ana", "not it").expect("wrong");
    server.log_in("ana", PASSWORD).play("inventory", "a pebble");
    assert!(!folder.log().contains(PASSWORD));
}

#[test]
fn every_way_of_stopping_keeps_the_world_as_it_was() {
    for signal in [None, Some(Signal::INT), Some(Signal::TERM)] {
        let folder = Folder::house();
        let server = folder.serve();
        let ana = rearrange(&server);
        signal.map_or_else(|| drop(folder.ctl(&["stop"])), |signal| server.signal(signal));
        assert!(ana.rest().contains("closing"));
        assert_eq!(server.exit_status(), Some(0));
        let before = characters(&folder);

        let server = folder.serve();
        let mut ana = server.log_in("Ana", PASSWORD);
        assert_rearranged(&mut ana);
        ana.play("save", "aved");
        assert_eq!((before.len(), characters(&folder)), (2, before));
    }
}

#[test]
fn players_stay_connected_while_the_world_is_restarted_or_killed() {
    let folder = Folder::house();
    let server = folder.serve();
    let (mut ana, mut stranger) = (rearrange(&server), server.connect());
    stranger.send("Ana");
    stranger.expect("password");
    folder.ctl(&["restart"]);
    folder.end_world(Signal::KILL);
    folder.end_world(Signal::TERM);
    assert_rearranged(&mut ana);
    stranger.expect("name");
    assert_eq!(folder.status()["players"], 1);
}

#[test]
fn a_change_is_committed_without_anyone_asking() {
    let folder = Folder::house();
    let server = folder.serve();
    let mut ana = rearrange(&server);
    let in_study = "SELECT count(*) = 2 FROM situation WHERE json ->> 'location' = 2";
    eventually(|| folder.sql().query_row(in_study, [], |row| row.get(0)).unwrap());
    folder.end_world(Signal::KILL);
    assert_rearranged(&mut ana);
}

#[test]
fn the_world_saves_and_exits_when_its_gateway_is_killed() {
    let folder = Folder::house();
    let server = folder.serve();
    let _ana = rearrange(&server);
    drop(server);
    assert_rearranged(&mut folder.serve().log_in("Ana", PASSWORD));
}

#[test]
fn a_failing_disk_is_reported_and_costs_nothing() {
    let folder = Folder::house();
    let server = folder.serve();
    let fill = "CREATE TRIGGER full BEFORE INSERT ON clock BEGIN SELECT RAISE(FAIL, 'the disk is full'); END";
    folder.sql().execute_batch(fill).unwrap();
    let mut ana = rearrange(&server);
    ana.play("save", "failed");
    eventually(|| folder.log().contains("cannot be saved (the disk is full)"));
    folder.sql().execute_batch("DROP TRIGGER full").unwrap();
    eventually(|| folder.log().contains("being saved again"));
    folder.end_world(Signal::KILL);
    assert_rearranged(&mut ana);

    folder.sql().execute_batch(fill).unwrap();
    assert_eq!((folder.run(&["ctl", "stop"]).status, server.exit_status()), (1, Some(1)));
}

#[test]
fn a_port_in_use_gets_a_plain_message() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let ran = Folder::house().run(&["serve", ".", "--telnet", &address]);
    assert!(ran.status == 1 && ran.err.contains(&format!("{address} is already in use")), "{ran:?}");
}

#[test]
fn the_data_folder_is_private_and_has_one_server() {
    let folder = Folder::house();
    let _server = folder.serve();
    let ran = folder.run(&["serve", ".", "--telnet", "127.0.0.1:0"]);
    assert!(ran.status == 1 && ran.err.contains("another server is already running"), "{ran:?}");
    assert_eq!(folder.status()["players"], 0);
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("runehold-data"), mode("runehold-data/world.sqlite")), (0o700, 0o600));
}

#[test]
fn a_faulty_area_is_left_out_but_faulty_rules_stop_the_start() {
    let folder = Folder::house();
    folder.write("areas/broken.toml", "version = 1\n[[room]\n");
    folder.serve().create("Ana").play("look", "The Hall");
    assert!(folder.log().contains("areas/broken.toml:2"), "{}", folder.log());
    folder.write("rules/broken.toml", "[levels]\ntop = 'high'\n");
    let ran = folder.run(&["serve", ".", "--telnet", "127.0.0.1:0"]);
    assert!(ran.status == 1 && ran.out.is_empty() && ran.err.contains("rules/broken.toml:2"), "{ran:?}");
}
