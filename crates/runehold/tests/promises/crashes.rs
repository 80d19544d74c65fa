//! Panics, and disks that fail.

use crate::harness::{Folder, PASSWORD, eventually};
use crate::{furnished, give, quit, saved, wealth};
use rustix::process::{Resource, Rlimit, Signal, prlimit};
use std::fs;

/// The program has no way to ask for a panic. This one comes of damaged data: the store's counter is set so near its
/// end that it overflows part of the way through `drop all`, which only a debug build checks.
#[test]
#[cfg(debug_assertions)]
fn a_panic_is_reported_with_its_line_and_leaves_nothing_half_done() {
    let folder = furnished();
    let server = folder.serve();
    let ana = server.create("Ana");
    folder.eval("for _ = 1, 400 do world.spawn('item', 10, world.player('Ana')) end");
    quit(ana);
    folder.ctl(&["stop"]);
    let near_the_end = format!("UPDATE clock SET json = json_set(json, '$.serial', json('{}'))", u64::MAX - 200);
    folder.sql().execute_batch(&near_the_end).unwrap();

    let server = folder.serve();
    let mut ana = server.log_in("Ana", PASSWORD);
    folder.ctl(&["grant", "Ana", "builder"]);
    // The second line waits behind the first, and so is run later than it arrives.
    ana.send("save\r\ndrop all.ruby");
    ana.expect("died while it ran Ana's line: drop all.ruby");
    assert_eq!(folder.eval("return #world.player('Ana').contents"), "400");
    assert!(!ana.play("look", "The Hall").contains("ruby"));
    let log = folder.log();
    assert!(log.matches("panicked").count() == 1 && log.contains("overflow"), "{log}");
}

#[test]
fn a_disk_that_takes_no_more_is_reported_and_costs_nothing() {
    let folder = furnished();
    let server = folder.serve();
    let (mut ana, world) = (server.create("Ana"), folder.world_pid());
    folder.ctl(&["grant", "Ana", "builder"]);
    ana.play("save", "aved");
    // Room for the log, but for no more of the store's.
    let limit = |current| prlimit(Some(world), Resource::Fsize, Rlimit { current, maximum: None }).unwrap();
    limit(Some(fs::metadata(folder.path("runehold-data/world.sqlite-wal")).unwrap().len() + 5000));
    give(&folder, "Ana", &[10, 11, 12]);
    ana.send("save");
    ana.expect("cannot be saved");
    ana.expect("Saving has failed");
    let ran = folder.run(&["ctl", "restart"]);
    assert!(ran.status == 1 && ran.err.contains("cannot be saved"), "{ran:?}");
    assert!(folder.ctl(&["backup", "then.sqlite"]).contains("as it was last saved"));
    assert_eq!((wealth(&saved(&folder)).0.len(), folder.world_pid()), (0, world));

    limit(None);
    ana.expect("being saved again");
    folder.end_world(Signal::KILL);
    assert_eq!(wealth(&saved(&folder)).0.len(), 3);
    ana.play("inventory", "a ruby");
}

#[test]
fn a_store_that_is_taken_away_is_missed() {
    let folder = Folder::house();
    let server = folder.serve();
    let mut ana = server.create("Ana");
    let (store, aside) = (folder.path("runehold-data/world.sqlite"), folder.path("aside"));
    fs::rename(&store, &aside).unwrap();
    ana.play("save", "failed");
    fs::rename(&aside, &store).unwrap();
    eventually(|| folder.log().contains("being saved again"));
}

#[test]
fn save_and_quit_answer_only_when_the_commit_is_done() {
    let folder = furnished();
    let server = folder.serve();
    for (name, line, rubies) in [("Ana", "save", 1), ("Bo", "quit", 2)] {
        let mut player = server.create(name);
        let other_writer = folder.sql();
        other_writer.execute_batch("BEGIN IMMEDIATE").unwrap();
        give(&folder, name, &[10]);
        player.send(line);
        std::thread::sleep(std::time::Duration::from_millis(300));
        assert!(!player.drain().contains("aved"));
        drop(other_writer);
        player.expect("aved");
        assert_eq!(wealth(&saved(&folder)).0.len(), rubies);
    }
}
