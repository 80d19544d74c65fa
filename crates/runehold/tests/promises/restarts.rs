//! Restarts and upgrades, with players connected.

use crate::harness::{Folder, PASSWORD, eventually};
use crate::{bot_name, number_from_environment};
use rustix::process::{Resource, Rlimit, Signal, getrlimit, kill_process, setrlimit};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// `RESTARTS` and `BOTS` say how many, and `WORLD` is the absolute path of a world to use in place of the built-in
/// one. Each bot types a line a second. The pause is the longest that one more player waits for an answer.
#[test]
fn nobody_is_dropped_by_a_restart() {
    const LINES: [&str; 8] = ["look", "north", "score", "south", "inventory", "east", "get all", "west"];
    let (restarts, count) = (number_from_environment("RESTARTS", 4), number_from_environment("BOTS", 20));
    let most_files = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: most_files, maximum: most_files }).unwrap();
    let (folder, world) = (Folder::empty(), std::env::var("WORLD").ok());
    let mut args = vec!["serve", "--data=runehold-data", "--telnet=0", "--set=limits.connections_per_address=0"];
    args.extend(["--set=limits.commands_per_second=0"].into_iter().chain(world.as_deref()));
    let server = folder.serve_as(&args);
    let mut bots: Vec<_> = (0..count).map(|number| server.create(&bot_name(number))).collect();
    let (mut probe, is_over, longest) = (server.create("Probe"), AtomicBool::new(false), AtomicU64::new(0));
    let mut pauses = Vec::new();
    thread::scope(|scope| {
        scope.spawn(|| {
            for (turn, start) in (0..).map(|turn| (turn, Instant::now())).take_while(|_| !is_over.load(Relaxed)) {
                for (number, bot) in bots.iter_mut().enumerate().skip(turn % 50).step_by(50) {
                    bot.drain();
                    bot.send(LINES[(number + turn / 50) % LINES.len()]);
                }
                thread::sleep(Duration::from_millis(20).saturating_sub(start.elapsed()));
            }
        });
        scope.spawn(|| {
            while !is_over.load(Relaxed) {
                let asked = Instant::now();
                probe.send("rent");
                probe.expect("Nobody pays rent");
                longest.fetch_max(asked.elapsed().as_millis() as u64, Relaxed);
                thread::sleep(Duration::from_millis(2));
            }
        });
        for _ in 0..restarts {
            longest.store(0, Relaxed);
            let ran = folder.run(&["ctl", "restart"]);
            thread::sleep(Duration::from_secs(1));
            pauses.extend((ran.status == 0).then(|| longest.load(Relaxed)));
        }
        is_over.store(true, Relaxed);
    });
    assert_eq!((pauses.len(), &folder.status()["players"]), (restarts, &(count + 1).into()), "{}", folder.log());
    bots.iter_mut().for_each(|bot| bot.send("save"));
    bots.iter_mut().for_each(|bot| drop(bot.expect("Saved.")));
    pauses.sort_unstable();
    let (median, worst) = (pauses[restarts / 2], pauses[restarts - 1]);
    println!("{restarts} restarts under {count} bots, none dropped; pause: median {median} ms, worst {worst} ms");
}

#[test]
fn a_restart_that_would_fail_is_refused_while_play_goes_on() {
    let folder = Folder::house();
    let server = folder.serve();
    let (mut ana, world) = (server.create("Ana"), folder.world_pid());
    folder.ctl(&["grant", "Ana", "admin"]);
    let assert_refused = |why: &str| {
        let ran = folder.run(&["ctl", "restart"]);
        assert!(ran.status == 1 && ran.err.contains("not restarted") && ran.err.contains(why), "{ran:?}");
    };
    for (file, text) in [("rules/top.toml", "[levels]\ntop = 'high'"), ("runehold.toml", "\nnmae = 'x'")] {
        folder.write(file, text);
        assert_refused(&format!("{file}:2"));
        ana.play("reboot", "not restarted");
        fs::remove_file(folder.path(file)).unwrap();
    }
    fs::rename(folder.path("areas"), folder.path("away")).unwrap();
    assert_refused("would not start");
    fs::rename(folder.path("away"), folder.path("areas")).unwrap();
    folder.sql().execute_batch("INSERT INTO account VALUES (7, 'nonsense')").unwrap();
    assert_refused("account of character 7 is damaged");
    folder.sql().execute_batch("DELETE FROM account WHERE id = 7").unwrap();
    assert_eq!(folder.world_pid(), world);

    ana.send("reboot");
    eventually(|| folder.status()["world_pid"].as_i64().is_some_and(|pid| pid != i64::from(world.as_raw_pid())));
    ana.play("look", "The Hall");
}

#[test]
fn a_restart_runs_whatever_is_at_the_programs_path_now() {
    let (folder, real) = (Folder::house(), env!("CARGO_BIN_EXE_runehold"));
    let install = |script: &str| {
        folder.write("next", &format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(folder.path("next"), fs::Permissions::from_mode(0o700)).unwrap();
        fs::rename(folder.path("next"), folder.path("runehold")).unwrap();
    };
    symlink(real, folder.path("runehold")).unwrap();
    let mut command = Command::new(folder.path("runehold"));
    command.args(["serve", ".", "--telnet=0"]).current_dir(folder.path(""));
    let server = folder.serve_by(command);
    let mut ana = server.create("Ana");
    for (script, why) in [("exit 3", "would not start"), ("echo 9999", "speaks version 9999")] {
        install(script);
        let ran = folder.run(&["ctl", "restart"]);
        assert!(ran.status == 1 && ran.err.contains(why), "{ran:?}");
    }
    install(&format!("exec '{real}' --set name=Upgraded \"$@\""));
    folder.ctl(&["restart"]);
    assert!(server.greeting().contains("Welcome to Upgraded"));
    ana.play("look", "The Hall");
}

#[test]
fn a_world_that_cannot_come_back_is_tried_until_it_can() {
    let folder = Folder::house();
    let server = folder.serve();
    let mut ana = server.create("Ana");
    ana.play("save", "aved");
    folder.write("runehold.toml", "nmae = 'x'");
    kill_process(folder.world_pid(), Signal::KILL).unwrap();
    ana.expect("You are still connected");
    // The delay doubles, and players are told once it reaches a second.
    assert!(folder.log().matches("starting it again").count() < 10, "{}", folder.log());
    ana.send("look");
    folder.write("runehold.toml", "");
    ana.expect("The Hall");
}

#[test]
fn a_restart_takes_nobody_past_a_login_step() {
    let folder = Folder::house();
    let server = folder.serve();
    let mut ana = server.create("Ana");
    ana.play("save", "aved");
    let mut stranger = server.attempt("Ana", "not it");
    stranger.expect("wrong");
    folder.end_world(Signal::KILL);
    stranger.expect("name");
    stranger.send("look");
    stranger.expect("new character");

    // While a deletion is not on the disk, a crash would bring the character back under any new owner of its name.
    let fill = "CREATE TRIGGER full BEFORE INSERT ON clock BEGIN SELECT RAISE(FAIL, 'the disk is full'); END";
    folder.sql().execute_batch(fill).unwrap();
    ana.send(&format!("delete\r\n{PASSWORD}\r\nyes"));
    assert!(ana.rest().contains("failed"));
    stranger.send("no\r\nAna\r\nyes\r\nmine-now\r\nmine-now\r\nhuman\r\nmale\r\nwarrior\r\ngood");
    stranger.expect("not free yet");
}
