//! Through the real server, as a telnet client with GMCP.

use crate::*;
use harness::{Folder, PASSWORD};
use std::io::{BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

#[allow(dead_code, reason = "the server's own tests use the rest")]
#[path = "../server/harness.rs"]
mod harness;

fn dial(port: u16, opening: &[u8]) -> BufReader<TcpStream> {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    stream.write_all(opening).unwrap();
    BufReader::new(stream)
}

fn through(stream: &mut BufReader<TcpStream>, end: &[u8]) -> Vec<u8> {
    let mut read = Vec::new();
    while !read.ends_with(end) {
        read.push(stream.bytes().next().expect("the server stays").unwrap());
    }
    read[..read.len() - end.len()].to_vec()
}

fn next(stream: &mut BufReader<TcpStream>, package: &str) -> Value {
    through(stream, &[b"\xff\xfa\xc9", package.as_bytes(), b" "].concat());
    serde_json::from_slice(&through(stream, b"\xff\xf0")).unwrap()
}

#[test]
fn a_client_logs_in_fetches_the_map_and_is_told_all_again_after_a_restart() {
    let folder = Folder::empty();
    folder.write("areas/town.toml", TOWN);
    let server = folder.serve();
    drop(server.create("Ana"));
    let mut ana = dial(server.port, b"\xff\xfd\xc9");
    next(&mut ana, "Char.Login.Default");
    assert!(next(&mut ana, "Client.Map")["url"].as_str().unwrap().ends_with("/files/map.xml"));
    let credentials = format!(r#"Char.Login.Credentials {{"account": "Ana", "password": "{PASSWORD}"}}"#);
    ana.get_mut().write_all(&[b"\xff\xfa\xc9", credentials.as_bytes(), b"\xff\xf0"].concat()).unwrap();
    assert_eq!(next(&mut ana, "Char.Login.Result")["success"], true);
    assert_eq!(next(&mut ana, "Room.Info")["name"], "The Square");

    let mut web = dial(server.port_after("http://127.0.0.1:").unwrap(), b"GET /files/map.xml HTTP/1.0\r\n\r\n");
    let map = String::from_utf8(through(&mut web, b"</map>")).unwrap();
    let titles = Vec::from_iter(map.split("title=\"").skip(1).filter_map(|rest| rest.split('"').next()));
    assert_eq!((titles, map.matches("<exit ").count()), (vec!["The Square", "The Mill", "The Loft"], 4));

    folder.ctl(&["restart"]);
    assert_eq!(next(&mut ana, "Char.Vitals")["maxhp"], 20);
    assert!(!folder.log().contains(PASSWORD));
    through(&mut dial(server.port, b"\xff\xfd\x46"), b"\x01ROOMS\x028");
}
