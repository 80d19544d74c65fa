//! What a client can do to the server, and to other players' screens.

use crate::harness::{Folder, eventually};
use std::io::Write;
use std::time::Duration;

const IAC: u8 = 255;

/// The most memory that the two processes have had, in MiB.
fn peak_memory(folder: &Folder) -> u64 {
    let peak = |process: &str| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", folder.status()[process])).unwrap();
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    (peak("gateway_pid") + peak("world_pid")) >> 10
}

#[test]
#[cfg(target_os = "linux")]
fn endless_input_costs_bounded_memory_while_others_play() {
    let folder = Folder::house();
    let server = folder.serve();
    let (mut ana, flooder) = (server.create("Ana"), server.create("Bo"));
    let before = peak_memory(&folder);
    for (mut client, opening, filling) in [
        (server.connect(), &b""[..], &b"endless "[..]),
        (server.connect(), &[IAC, 250, 201], b"endless "),
        (flooder, b"", b"score \r\n"),
    ] {
        client.socket().set_write_timeout(Some(Duration::from_millis(500))).unwrap();
        client.socket().write_all(opening).unwrap();
        // The server may stop reading, which ends the flood early.
        for _ in (0..24).take_while(|_| client.socket().write_all(&filling.repeat(1 << 17)).is_ok()) {
            ana.play("rent", "pays rent");
        }
        ana.play("look", "The Hall");
    }
    assert!(peak_memory(&folder) < before + 16, "from {before} MiB to {}", peak_memory(&folder));
}

#[test]
fn a_client_that_stops_reading_or_idles_at_login_is_let_go() {
    let folder = Folder::house();
    let server = folder.serve_as(&["serve", ".", "--telnet=0", "--set=limits.login_idle_seconds=2"]);
    let (mut ana, _deaf, idler) = (server.create("Ana"), server.create("Bo"), server.connect());
    eventually(|| {
        folder.eval("for _ = 1, 20 do world.player('Bo'):tell(string.rep('noise ', 8000)) end");
        ana.play("rent", "pays rent");
        folder.status()["players"] == 1
    });
    idler.rest();
    ana.play("look", "The Hall");
}

#[test]
fn a_players_text_stays_text() {
    let folder = Folder::house();
    let server = folder.serve();
    let (mut ana, mut bo) = (server.create("Ana"), server.create("Bo"));
    // Bo takes GMCP, so a forged message would be believed.
    bo.socket().write_all(&[IAC, 253, 201]).unwrap();
    bo.play("rent", "pays rent");
    let text = [
        &b"<<$n $N %h {/{* \x1b[2J\x1b[H\x1b]0;t\x07\x9b2J \xc2\x9b2J \xc2\x85\xe2\x80\xa8\x0b\x0c "[..],
        &[IAC, IAC, 250, 201],
        b"Char.Vitals {}",
        &[IAC, IAC, 240, IAC, IAC, 251, 1],
        b" ;mob purge {R>>",
    ]
    .concat();
    let short = b"<<$n {/\x1b[H\xff\xff;mob purge {R>>";
    for (command, text, shown_by) in [
        ("say ", &text[..], ""),
        ("emote ", &text, ""),
        ("tell bo ", &text, ""),
        ("gossip ", &text, ""),
        ("yell ", &text, ""),
        ("description ", &text, "look ana"),
        ("title ", short, "who"),
    ] {
        bo.drain();
        ana.socket().write_all(&[command.as_bytes(), text, b"\r\n"].concat()).unwrap();
        ana.play("rent", "pays rent");
        bo.send(&format!("{shown_by}\r\nrent"));
        let raw = bo.raw_until("pays rent");
        let shown = String::from_utf8_lossy(&raw);
        let start = raw.windows(2).rposition(|pair| pair == b"<<").unwrap_or_else(|| panic!("{command}{shown}"));
        let line = raw[start..].split(|&byte| byte == b'\r').next().unwrap();
        let line = str::from_utf8(line).unwrap_or_else(|_| panic!("a telnet command in {command}{shown}"));
        assert!(line.starts_with("<<$n") && line.contains(";mob purge") && line.contains(">>"), "{command}{line:?}");
        // Each escape sequence is a colour, and none outlasts the message.
        let is_colour = |code: &str| {
            code.trim_start_matches(['[', ';', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9']).starts_with('m')
        };
        assert!(line.split('\x1b').skip(1).all(is_colour), "{command}{line:?}");
        assert!(!line.contains(|letter: char| letter.is_control() && letter != '\x1b'), "{command}{line:?}");
        assert!(shown.rsplit_once('\x1b').is_none_or(|(_, last)| last.starts_with("[0m")), "{command}{shown:?}");
    }
}

#[test]
fn a_players_text_is_no_mobprog_command() {
    const PARROT: &str = r#"version = 1
        mob = [{ vnum = 5, name = "the parrot", keywords = "parrot", progs = [{ trigger = "speech", mobprog = 1, phrase = "polly" }] }]
        mobprog = [{ vnum = 1, code = "say Hello, $N" }]
        resets = [{ do = "mob", mob = 5, room = 1, limit = 1 }]"#;
    let folder = Folder::house();
    folder.write("areas/parrot.toml", PARROT);
    let server = folder.serve();
    let mut ana = server.create("Ana");
    ana.play("title $i {/mob purge;mob purge", "You are now");
    let heard = ana.play("say polly $n {/mob purge", "The parrot says");
    assert!(!heard.contains("\nmob purge") && heard.contains("polly $n"), "{heard}");
    ana.play("look", "A cat sits here");
}
