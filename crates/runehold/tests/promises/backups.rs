//! Backups, and restoring a world or one character.

use crate::harness::{Folder, PASSWORD, eventually};
use crate::{furnished, give, quit, saved, wealth};
use std::fs;
use std::os::unix::fs::PermissionsExt;

fn backups(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("runehold-data/backups")).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn restore(folder: &Folder, args: &[&str]) -> String {
    let ran = folder.run(&[&["restore"], args].concat());
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.out
}

fn assert_refused(folder: &Folder, args: &[&str], why: &str) {
    let ran = folder.run(args);
    assert!(ran.status == 1 && ran.err.contains(why), "{ran:?}");
}

#[test]
fn a_backup_made_during_play_is_restored_and_the_restore_can_be_undone() {
    let folder = furnished();
    let server = folder.serve();
    let (mut ana, mut bo) = (server.create("Ana"), server.create("Bo"));
    give(&folder, "Ana", &[10]);
    ana.send(&["give ruby bo\r\nsave"; 40].join("\r\n"));
    bo.send(&["give ruby ana\r\nsave"; 40].join("\r\n"));
    folder.ctl(&["backup", "then.sqlite"]);
    assert_eq!(fs::metadata(folder.path("then.sqlite")).unwrap().permissions().mode() & 0o777, 0o600);
    assert_refused(&folder, &["ctl", "backup", "then.sqlite"], "is there already");
    assert_refused(&folder, &["ctl", "backup", "no/such/folder"], "No such file");
    give(&folder, "Ana", &[11]);
    assert_refused(&folder, &["restore", "then.sqlite"], "already running");
    folder.ctl(&["stop"]);
    let latest = saved(&folder);

    let said = restore(&folder, &["then.sqlite"]);
    assert_eq!((wealth(&saved(&folder)).0.len(), saved(&folder).clock.serial), (1, latest.clock.serial));
    folder.serve().log_in("Ana", PASSWORD).play("look", "The Hall");
    restore(&folder, &[said.split_once("is in ").unwrap().1.trim_end().trim_end_matches('.')]);
    assert_eq!(wealth(&saved(&folder)), wealth(&latest));

    restore(&folder, &["then.sqlite", "--data", "elsewhere"]);
    folder.write("runehold-data/world.sqlite", "damaged beyond all reading");
    restore(&folder, &["then.sqlite"]);
    assert_eq!(wealth(&saved(&folder)).0.len(), 1);
}

#[test]
fn what_is_newer_or_damaged_or_no_backup_is_refused_untouched() {
    let folder = furnished();
    let server = folder.serve();
    quit(server.create("Ana"));
    folder.ctl(&["stop"]);
    folder.ctl(&["backup", "newer.sqlite"]);
    let sound = fs::read(folder.path("newer.sqlite")).unwrap();
    fs::write(folder.path("cut.sqlite"), &sound[..sound.len() / 2]).unwrap();
    folder.write("empty.sqlite", "");
    rusqlite::Connection::open(folder.path("newer.sqlite")).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let files = || ["runehold-data/world.sqlite", "newer.sqlite"].map(|name| fs::read(folder.path(name)).unwrap());
    let before = files();
    for (file, why) in [
        ("newer.sqlite", "newer Runehold"),
        ("cut.sqlite", "malformed"),
        ("empty.sqlite", "no Runehold world"),
        ("areas/loft.toml", "not a database"),
        ("missing", "No such file"),
    ] {
        assert_refused(&folder, &["restore", file], why);
    }
    assert!(files() == before);

    folder.sql().pragma_update(None, "user_version", 999).unwrap();
    let before = files();
    assert_refused(&folder, &["serve", ".", "--telnet=0"], "newer Runehold");
    assert!(files() == before);
}

#[test]
fn a_backup_is_made_each_day_and_the_oldest_go() {
    let folder = Folder::house();
    let old: Vec<_> = (1..=9).map(|day| format!("daily-2001-01-0{day}.sqlite")).chain(["mine.sqlite".into()]).collect();
    old.iter().for_each(|name| folder.write(&format!("runehold-data/backups/{name}"), "old"));
    let _server = folder.serve();
    eventually(|| backups(&folder).len() == 8);
    folder.ctl(&["stop"]);
    let mut left = backups(&folder);
    restore(&folder, &[&format!("runehold-data/backups/{}", left.remove(6))]);
    assert_eq!(left, old[3..]);
}

#[test]
fn one_character_is_restored_with_nothing_doubled_or_lost() {
    let folder = furnished();
    let server = folder.serve();
    let (mut ana, mut bo) = (server.create("Ana"), server.create("Bo"));
    give(&folder, "Ana", &[10, 11, 12]);
    folder.eval("local ana = world.player('Ana') ana.gold, ana.silver, ana.level = 50, 0, 9");
    ana.play("put ruby pouch\r\nwear pack\r\nsave", "aved");
    folder.ctl(&["backup", "then.sqlite"]);
    let whole = wealth(&saved(&folder));

    ana.play("give pouch bo\r\ngive 20 gold bo\r\ndrop 5 gold\r\nget pebble", "pebble");
    folder.eval(
        "local ana = world.player('Ana')
        ana.gold, ana.level = 0, 1
        for vnum = 10, 11 do world.instances('item', vnum)[1]:destroy() end",
    );
    bo.play("save", "aved");
    folder.ctl(&["stop"]);
    assert_refused(&folder, &["restore", "then.sqlite", "--player", "Cy"], "no character named Cy");
    let said = restore(&folder, &["then.sqlite", "--player", "ana"]);
    for remark in ["a pouch, which is now with Bo, in room 1", "25 gold and 0 silver", "Kept: a pebble"] {
        assert!(said.contains(remark), "{said}");
    }
    restore(&folder, &["then.sqlite", "--player", "Ana"]);
    assert_eq!(wealth(&saved(&folder)), whole);

    let server = folder.serve();
    let mut ana = server.log_in("Ana", PASSWORD);
    ana.play("equipment", "a pack");
    let carried = ana.play("inventory", "a ruby");
    assert!(carried.contains("a pebble") && !carried.contains("pouch"), "{carried}");
    assert_eq!(folder.eval("local ana = world.player('Ana') return `{ana.level} {ana.gold}`"), "9 25");
}

#[test]
fn a_deleted_character_is_restored_unless_its_name_has_been_taken() {
    let folder = furnished();
    folder.write("scripts/glow.luau", "effect { name = 'glow', class = 'x', duration = 900 }");
    let server = folder.serve();
    let players = [server.create("Ana"), server.create("Bo")];
    give(&folder, "Ana", &[10]);
    folder.eval("local ana = world.player('Ana') ana.gold = 50 ana:add_effect('glow')");
    folder.ctl(&["backup", "then.sqlite"]);
    for mut player in players {
        player.send(&format!("delete\r\n{PASSWORD}\r\nyes"));
        assert!(player.rest().contains("is deleted"));
    }
    folder.eval("world.state.later = true");
    let _other_bo = server.create("Bo");
    folder.eval("world.player('Bo').silver = 0");
    folder.ctl(&["stop"]);
    assert_refused(&folder, &["restore", "then.sqlite", "--player", "Bo"], "another character is named Bo");
    restore(&folder, &["then.sqlite", "--player", "Ana"]);
    let server = folder.serve();
    let mut ana = server.log_in("Ana", PASSWORD);
    ana.play("inventory", "a ruby");
    ana.play("affects", "glow");
    assert_eq!(folder.eval("return `{world.player('Ana').gold} {world.state.later}`"), "50 true");
}
