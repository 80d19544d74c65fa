//! Logs and figures.

use crate::harness::{Folder, eventually};
use std::io::{Read, Write};

#[test]
fn every_line_of_the_log_can_be_json() {
    let folder = Folder::house();
    folder.write("runehold.toml", "log.format = 'json'");
    folder.write("areas/broken.toml", "version = 1\n[[room]\n");
    let server = folder.serve();
    server.create("Ana").play("save", "aved");
    folder.end_world(rustix::process::Signal::KILL);
    folder.ctl(&["stop"]);
    let lines: Vec<serde_json::Value> =
        folder.log().lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert!(
        lines.iter().all(|line| ["timestamp", "level", "target", "message"].iter().all(|key| line[key].is_string()))
    );
    assert!(lines.iter().any(|line| line["file"] == "areas/broken.toml" && line["line"] == 2), "{lines:?}");
    assert!(lines.iter().any(|line| line["message"] == "Ana (127.0.0.1) has entered the game."), "{lines:?}");
}

#[test]
fn metrics_have_the_worlds_figures() {
    let folder = Folder::house();
    let server = folder.serve();
    server.create("Ana").play("look\r\nsave", "aved");
    eventually(|| {
        let mut web =
            std::net::TcpStream::connect(("127.0.0.1", server.port_after("http://127.0.0.1:").unwrap())).unwrap();
        let mut page = String::new();
        web.write_all(b"GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        web.read_to_string(&mut page).unwrap();
        ["commands_total 2\n", "saving_failing 0\n"].iter().all(|figure| page.contains(&format!("\nrunehold_{figure}")))
    });
}
