//! The ports, and a real MUD client. Run the tests that need TinTin++ with `-- --ignored tintin`.

use crate::harness::{Folder, PASSWORD, Server, eventually};
use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

#[test]
fn a_client_that_half_closes_gets_every_reply() {
    let folder = Folder::house();
    let server = folder.serve_as(&["serve", ".", "--telnet", "0"]);
    drop(server.create("Ana"));
    let mut ana = server.attempt("Ana", PASSWORD);
    ["open door", "north", "save", "south", "say That is all."].into_iter().for_each(|line| ana.send(line));
    ana.half_close();
    let replies = ana.rest();
    assert!(replies.contains("The Study") && replies.contains("That is all."), "{replies}");
}

#[test]
fn the_web_port_is_on_unless_it_is_turned_off() {
    let folder = Folder::house();
    let server = folder.serve();
    let mut browser = TcpStream::connect(("127.0.0.1", server.port_after("http://127.0.0.1:").unwrap())).unwrap();
    browser.write_all(b"GET /healthz HTTP/1.0\r\n\r\n").unwrap();
    let mut answer = String::new();
    browser.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200 OK"), "{answer}");
    assert_eq!(
        Folder::house().serve_as(&["serve", ".", "--telnet=0", "--http=off"]).port_after("http://127.0.0.1:"),
        None
    );
}

#[test]
fn tls_without_a_certificate_says_what_to_set() {
    let ran = Folder::house().run(&["serve", ".", "--telnet=0", "--tls=0"]);
    assert!(ran.status == 1 && ran.err.contains("tls.certificate"), "{ran:?}");
}

/// Logs in, plays across a restart of the world, and quits.
fn play_in_tintin(folder: &Folder, server: &Server, connect: &str) {
    drop(server.create("Ana"));
    let script = format!(
        "#config {{debug telnet}} on\n\
         #event {{SESSION CONNECTED}} {{#send Ana;#send {PASSWORD};#send {{say First words.}}}}\n\
         #action {{First words.}} {{#line log ready yes;#ticker ask {{#send look}} 0.2}}\n\
         #action {{The Study}} {{#unticker ask;#send quit}}\n\
         #event {{SESSION DISCONNECTED}} {{#end}}\n#delay 60 #end\n{connect}\n"
    );
    folder.write("play.tin", &script);
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap_or_default());
    // It needs a terminal, which `script` gives it.
    let mut tintin = Command::new("script")
        .args(["-qec", "stty cols 60 rows 500; tt++ -G play.tin", "screen"])
        .envs([("PATH", path.as_str()), ("TERM", "xterm-256color"), ("HOME", ".")])
        .current_dir(folder.path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually(|| folder.path("ready").exists() || tintin.try_wait().unwrap().is_some());
    folder.ctl(&["restart"]);
    folder.ctl(&["eval", "world.player('Ana'):move(world.room(2))"]);
    eventually(|| tintin.try_wait().unwrap().is_some());
    let screen = String::from_utf8_lossy(&fs::read(folder.path("screen")).unwrap()).into_owned();
    for seen in ["MCCP2 INITIALIZED", "MTTS", "First words.", "The Study", "COMPRESSION END", "Goodbye!"] {
        assert!(screen.contains(seen), "no {seen:?} in:\n{screen}");
    }
}

#[test]
#[ignore = "needs TinTin++"]
fn tintin_plays_over_compressed_telnet() {
    let folder = Folder::house();
    let server = folder.serve();
    play_in_tintin(&folder, &server, &format!("#session game 127.0.0.1 {}", server.port));
}

#[test]
#[ignore = "needs TinTin++"]
fn tintin_plays_over_tls() {
    let (folder, made) = (Folder::house(), rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());
    folder.write("certificate.pem", &made.cert.pem());
    folder.write("key.pem", &made.signing_key.serialize_pem());
    folder.write("runehold.toml", "listen.tls = '0'\ntls = { certificate = 'certificate.pem', key = 'key.pem' }");
    let server = folder.serve();
    let port = server.port_after("-connect 127.0.0.1:").unwrap();
    play_in_tintin(&folder, &server, &format!("#ssl game 127.0.0.1 {port}"));
}
