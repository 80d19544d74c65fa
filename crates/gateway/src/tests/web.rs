//! The web port and its WebSockets.

use super::*;
use runehold_session::{Display, Figure, Transport};
use runehold_text::Ink;
use serde_json::{Value, json};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{Message as Frame, WebSocket};

const UPGRADE: &str =
    "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

type Socket = WebSocket<TcpStream>;

impl Gateway {
    fn request(&self, path: &str, headers: &str) -> Client {
        let mut client = self.dial_for(Service::Http);
        client.send(format!("GET {path} HTTP/1.1\r\n{headers}\r\n"));
        client
    }

    pub fn get(&self, path: &str, headers: &str) -> String {
        self.request(path, headers).read_to_end()
    }

    /// The status line's number.
    fn status(&self, path: &str, headers: &str) -> String {
        self.request(path, headers).read_to("\n")[9..12].into()
    }

    fn open(&self, world: &mut World, subprotocol: &str) -> (Socket, SessionId, Abilities) {
        let url = format!("ws://{}/socket", self.port(Service::Http)).parse().unwrap();
        let request = ClientRequestBuilder::new(url).with_sub_protocol("unknown").with_sub_protocol(subprotocol);
        let (socket, _) = tungstenite::client(request, self.dial_for(Service::Http).stream).unwrap();
        (socket, world.arrival().0, world.abilities())
    }
}

fn batch(socket: &mut Socket) -> Value {
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
}

fn close_code(socket: &mut Socket) -> u16 {
    loop {
        if let Frame::Close(frame) = socket.read().unwrap() {
            return frame.unwrap().code.into();
        }
    }
}

#[test]
fn the_page_and_the_worlds_files_are_served_under_a_strict_policy() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let page = gateway.get("/?from=list", "");
    assert!(
        page.contains("Content-Type: text/html")
            && page.contains("Security-Policy: default-src 'none'; script-src 'self';")
    );
    assert!(page.to_lowercase().contains("\r\n\r\n<!doctype html>") && !page.contains("unsafe-"));
    let publish = |name: &str| ToGateway::Publish { name: name.into(), content: "<map/>".into() };
    world.send([publish("map.xml"), publish("page.html")]);
    let mut client = gateway.connect(&mut world);
    world.log_in(&mut client, "Ann");
    let map = gateway.get("/files/map.xml", "");
    assert!(map.contains("Content-Type: application/xml") && map.ends_with("\r\n\r\n<map/>"));
    assert!(gateway.get("/files/page.html", "").contains("Content-Type: text/plain"));
    for path in ["/files/other.xml", "/../Cargo.toml", "//etc", "/nothing"] {
        assert_eq!(gateway.status(path, ""), "404");
    }
    assert_eq!(gateway.status("/", &format!("Cookie: {}\r\n", "x".repeat(40_000))), "431");
    assert_eq!(gateway.status("/ /", ""), "400");
}

#[test]
fn health_follows_the_world() {
    let (gateway, world) = Gateway::start(Limits::default());
    assert_eq!(gateway.status("/healthz", ""), "200");
    world.exit(101);
    let _starting = gateway.next_world();
    assert_eq!(gateway.status("/healthz", ""), "503");
}

#[test]
fn metrics_are_for_this_machine_or_those_listed() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let figure = |name: &str| Figure { name: name.into(), help: "Commands\nrun.".into(), value: 7.0 };
    world.send([ToGateway::Figures { figures: ["commands_total", "bad name", "players"].map(figure).into() }]);
    let mut client = gateway.connect(&mut world);
    world.log_in(&mut client, "Ann");
    let expected = "\nrunehold_players 1\n# HELP runehold_commands_total Commands run.\n\
        # TYPE runehold_commands_total counter\nrunehold_commands_total 7\n";
    assert!(gateway.get("/metrics", "Host: localhost:4080\r\n").ends_with(expected));
    for sign_of_a_proxy in ["X-Forwarded-For: 127.0.0.1\r\n", "Host: mud.example\r\n"] {
        assert_eq!(gateway.status("/metrics", sign_of_a_proxy), "403");
    }
    let (gateway, _world) = Gateway::start_with(|config| {
        config.web = settings(r#"{"metrics_from": ["192.0.2.0/24"]}"#);
        config.proxy = settings(r#"{"trusted": ["127.0.0.1"]}"#);
    });
    assert_eq!(["X-Forwarded-For: 192.0.2.7\r\n", ""].map(|header| gateway.status("/metrics", header)), ["200", "403"]);
}

#[test]
fn only_known_pages_and_subprotocols_get_a_socket() {
    let (gateway, _world) = Gateway::start_with(|config| {
        config.web = settings(r#"{"url": "https://mud.example:443/play/", "origins": ["https://friend.example"]}"#);
    });
    for (headers, status) in [
        ("", "101"),
        ("Host: localhost:4080\r\nOrigin: http://localhost:4080\r\n", "101"),
        ("Origin: https://mud.example\r\n", "101"),
        ("Origin: https://friend.example\r\n", "101"),
        ("Host: localhost:4080\r\nOrigin: http://localhost:8000\r\n", "403"),
        ("Host: rebound.example\r\nOrigin: http://rebound.example\r\n", "403"),
        ("Origin: https://mud.example.stranger.example\r\n", "403"),
        ("Origin: null\r\n", "403"),
        ("Sec-WebSocket-Protocol: chat\r\n", "400"),
    ] {
        assert_eq!(gateway.status("/", &[UPGRADE, headers].concat()), status, "{headers}");
    }
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_listed_proxy() {
    for (trusted, address) in [("[]", "127.0.0.1"), (r#"["127.0.0.1", "10.0.0.0/8"]"#, "192.0.2.7")] {
        let (gateway, mut world) = Gateway::start_with(|config| {
            config.proxy.trusted = settings(trusted);
            config.limits.connections_per_address = 1;
        });
        let headers = [UPGRADE, "X-Forwarded-For: 198.51.100.1, 192.0.2.7\r\nX-Forwarded-For: 10.0.0.2\r\n"].concat();
        let _client = gateway.request("/", &headers);
        assert_eq!(world.arrival().1, address);
        assert_eq!(gateway.status("/", &headers), "429");
    }
}

#[test]
fn other_peoples_clients_get_a_terminal_and_gmcp() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let output = || [prose(Kind::Reply, "{rOuch"), data("Char.Vitals", "{}"), prompt("> ")];
    let (mut terminal, session, abilities) = gateway.open(&mut world, "terminal.mudstandards.org");
    assert_eq!((abilities.transport, abilities.data), (Transport::WebSocket, false));
    ["Ann", "n\r\n", "lo", "\x1b[Aok\r\n"].into_iter().for_each(|typed| terminal.send(Frame::binary(typed)).unwrap());
    for text in ["Ann", "n", "look"] {
        assert_eq!(world.receive(), ToWorld::Line { session, text: text.into() });
    }
    world.show_to(session, output());
    assert_eq!(terminal.read().unwrap(), Frame::binary("\x1b[0;31mOuch\x1b[0m\r\n> "));
    terminal.send(Frame::Ping("there?".into())).unwrap();
    assert_eq!(terminal.read().unwrap(), Frame::Pong("there?".into()));

    let (mut client, session, abilities) = gateway.open(&mut world, "gmcp.mudstandards.org");
    assert!(abilities.data);
    world.show_to(session, output());
    let expected = [Frame::binary("\x1b[0;31mOuch\x1b[0m\r\n"), Frame::text("Char.Vitals {}"), Frame::binary("> ")];
    assert_eq!([(); 3].map(|()| client.read().unwrap()), expected);
    client.send(Frame::text("Char.Items.Inv")).unwrap();
    client.close(None).unwrap();
    assert_eq!(world.receive(), ToWorld::Data { session, package: "Char.Items.Inv".into(), json: String::new() });
    assert_eq!((world.receive(), close_code(&mut client)), (ToWorld::InputEnded { session }, 1000));
}

#[test]
fn the_web_client_gets_messages_with_their_meaning() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let (mut client, session, abilities) = gateway.open(&mut world, "v1.runehold");
    assert_eq!((abilities.transport, abilities.data), (Transport::Web, true));
    let display = Display { palette: vec![(b's', Ink::Indexed(6))], page_lines: 1, ..Display::default() };
    world.send([ToGateway::Display { session, display }]);
    let (room, broken) = (prose(Kind::Room, "{s<b>{[208]!{x."), data("Broken", "{"));
    world.show_to(session, [room, wares(), broken, data("Char.Vitals", r#"{"hp":3}"#), secret("Password: ")]);
    let expected = json!([
        {"kind": "room", "body": "prose",
         "spans": [{"text": "<b>", "colour": 6}, {"text": "!", "colour": "#ff8700"}, {"text": "."}]},
        {"kind": "reply", "body": "table", "headed": true,
         "columns": [{"label": "Price", "align": "right"}, {"label": "Item", "align": "left"}],
         "rows": [[[{"text": "4"}], [{"text": "a pie"}]], [[{"text": "12"}], [{"text": "a lamp"}]]]},
        {"kind": "system", "body": "data", "package": "Char.Vitals", "data": {"hp": 3}},
        {"kind": "system", "body": "prompt", "spans": [{"text": "Password: "}], "secret": true},
    ]);
    assert_eq!(batch(&mut client), expected);

    let mut send = |request: Value| client.send(Frame::text(request.to_string())).unwrap();
    send(json!({"type": "client", "screen_reader": true}));
    assert!(world.abilities().screen_reader);
    send(json!({"type": "nonsense"}));
    send(json!({"type": "line", "text": "a\u{7}b"}));
    send(json!({"type": "line", "text": ""}));
    send(json!({"type": "data", "package": "Char.Items.Contents", "data": 7}));
    for text in ["ab", ""] {
        assert_eq!(world.receive(), ToWorld::Line { session, text: text.into() });
    }
    assert_eq!(world.receive(), ToWorld::Data { session, package: "Char.Items.Contents".into(), json: "7".into() });
    world.show_to(session, [wares(), Message { kind: Kind::Status, ..prompt("20hp> ") }]);
    let expected = json!([
        {"kind": "reply", "body": "prose", "spans": [{"text": "Price: 4, Item: a pie\nPrice: 12, Item: a lamp\n"}]},
        {"kind": "status", "body": "prompt", "spans": [], "secret": false},
    ]);
    assert_eq!(batch(&mut client), expected);
    world.send([ToGateway::Close { session }]);
    assert_eq!((batch(&mut client)[0]["package"].as_str(), close_code(&mut client)), (Some("Core.Goodbye"), 1000));
}

#[test]
fn a_bad_frame_ends_only_its_own_connection() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut other = gateway.connect(&mut world);
    let (unmasked, huge) = (b"\x82\x01a".to_vec(), b"\x82\xff\0\0\0\x01\0\0\0\0mask".to_vec());
    let (not_text, all_line_ends) =
        (b"\x81\x81\0\0\0\0\xff".to_vec(), [&b"\x82\xfe\x08\0\0\0\0\0"[..], &[b'\n'; 2048]].concat());
    for (frame, code) in [(unmasked, 1002), (huge, 1009), (not_text, 1007), (all_line_ends, 1009)] {
        let (mut client, session, _) = gateway.open(&mut world, "gmcp.mudstandards.org");
        client.get_mut().write_all(&frame).unwrap();
        assert_eq!((close_code(&mut client), world.receive()), (code, ToWorld::InputEnded { session }));
    }
    world.log_in(&mut other, "Ann");
}

#[test]
fn a_websocket_has_telnets_limits() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let (mut client, session, _) = gateway.open(&mut world, "v1.runehold");
    client.send(Frame::text(json!({"type": "line", "text": "x".repeat(9000)}).to_string())).unwrap();
    assert!(batch(&mut client)[0]["spans"][0]["text"].as_str().unwrap().starts_with("That line is too long"));
    world.show_to(
        session,
        vec![Message { kind: Kind::Channel, body: Body::Block(Text::plain(&"x".repeat(1 << 20))) }; 20],
    );
    assert_eq!(world.receive(), ToWorld::Disconnected { session });

    let (gateway, mut world) = Gateway::start(Limits { login_idle_seconds: 1, ..Limits::default() });
    let (mut idler, session, _) = gateway.open(&mut world, "v1.runehold");
    assert_eq!((close_code(&mut idler), world.receive()), (1000, ToWorld::Disconnected { session }));
}
