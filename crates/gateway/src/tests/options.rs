//! Telnet's options.

use super::*;
use runehold_session::{Colours, Display};
use zlib_rs::{Inflate, InflateFlush, Status};

impl Client {
    fn agree(&mut self, option: u8) {
        self.send([255, 253, option]);
    }

    fn subnegotiate(&mut self, option: u8, payload: impl AsRef<[u8]>) {
        self.send([&[255, 250, option], payload.as_ref(), &[255, 240]].concat());
    }

    /// Answers each request for a terminal type, and checks that there are no more.
    fn name_terminals(&mut self, names: &[&str]) {
        self.send([255, 251, 24]);
        for name in names {
            assert_eq!(self.read_to("<SE>"), "<SB 24>\x01<SE>");
            self.subnegotiate(24, format!("\0{name}"));
        }
        self.send(b"done\n\xff\xfd\x06");
        assert_eq!(self.read_to("<WONT 6>"), "<WONT 6>");
    }
}

impl World {
    /// The last abilities given before the next line.
    fn abilities_at_line(&mut self) -> Abilities {
        let given = || if let ToWorld::Client { abilities, .. } = self.receive() { Some(abilities) } else { None };
        std::iter::from_fn(given).last().unwrap_or_default()
    }
}

#[test]
fn terminal_types_give_the_name_and_the_best_colours() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    for (names, colours, shown) in [
        (&["Mudlet", "ANSI-TRUECOLOR", "MTTS 2349"][..], Colours::Rgb, "\x1b[0;38;2;255;135;0ma\x1b[0m\r\n"),
        (&["MUDRAMMER", "XTERM", "ANSI", "ANSI"], Colours::Indexed, "\x1b[0;38;5;208ma\x1b[0m\r\n"),
        (&["dumb", "dumb"], Colours::None, "a\r\n"),
    ] {
        let mut client = gateway.connect(&mut world);
        client.name_terminals(names);
        assert_eq!(world.abilities_at_line(), Abilities { name: names[0].into(), colours, ..Abilities::default() });
        world.show(&client, [prose(Kind::Reply, "{[#ff8700]a")]);
        assert_eq!(client.read_to("\n"), shown);
        world.send([ToGateway::Close { session: client.session }]);
        client.read_to_end();
    }
}

#[test]
fn a_screen_reader_gets_whole_records_and_only_questions() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let [mut by_client, by_choice] = [(); 2].map(|()| gateway.connect(&mut world));
    by_client.subnegotiate(31, [0, 20, 0, 24]);
    by_client.name_terminals(&["Mudlet", "ANSI", "MTTS 2413"]);
    assert!(world.abilities_at_line().screen_reader);
    let display = Display { screen_reader: true, compact: false, ..Display::default() };
    world.send([ToGateway::Display { session: by_choice.session, display }]);
    for mut client in [by_client, by_choice] {
        let status = Message { kind: Kind::Status, ..prompt("20hp> ") };
        world.show(&client, [prose(Kind::Reply, "======\nFor sale:"), wares(), status, prompt("Buy? ")]);
        let expected = "For sale:\r\nPrice: 4, Item: a pie\r\nPrice: 12, Item: a lamp\r\n<GA>Buy? <GA>";
        assert_eq!(client.read_to("? <GA>"), expected);
    }
}

#[test]
fn another_encoding_is_used_until_a_client_takes_utf8() {
    let (gateway, mut world) = Gateway::start_with(|config| config.telnet = settings(r#"{"encoding": "cp1251"}"#));
    let mut client = gateway.connect(&mut world);
    client.send(b"\xff\xff\xe0\xe1\x08\n");
    world.expect_line(&client, "яа");
    world.show(&client, [prose(Kind::Reply, "я火а")]);
    assert_eq!(client.read_to("\n"), "\u{ff}\u{ff}?\u{e0}\r\n");
    client.agree(42);
    assert_eq!(client.read_to("<SE>"), "<SB 42>\x01;UTF-8;windows-1251<SE>");
    client.subnegotiate(42, "\x02UTF-8");
    client.send("я\n");
    world.expect_line(&client, "я");
    world.show(&client, [prose(Kind::Reply, "я")]);
    assert_eq!(client.read_to("\n"), "\u{d1}\u{8f}\r\n");
    client.subnegotiate(42, "\x01 BIG5 KOI8-R");
    assert_eq!(client.read_to("<SE>"), "<SB 42>\x03<SE>");
}

#[test]
fn compression_covers_all_until_it_is_refused() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut client = gateway.connect(&mut world);
    client.agree(86);
    assert_eq!(client.read_to("<SE>"), "<SB 86><SE>");
    let (mut inflate, mut stream) = (Inflate::new(true, 15), client.stream.try_clone().unwrap());
    // Gives the text, and the number of bytes that carried it.
    let mut read_to = |end: Option<&str>| {
        let (mut text, mut count, mut status) = (Vec::new(), 0, Status::Ok);
        while end.map_or(status != Status::StreamEnd, |end| !legible(&text).ends_with(end)) {
            let (mut byte, mut out, before) = ([0], [0; 2000], inflate.total_out());
            stream.read_exact(&mut byte).unwrap();
            status = inflate.decompress(&byte, &mut out, InflateFlush::SyncFlush).unwrap();
            text.extend(&out[..(inflate.total_out() - before) as usize]);
            count += 1;
        }
        (legible(&text), count)
    };
    let line = "The wheel turns slowly in the race, and throws its spray across the old boards of the floor.";
    let sizes = [(); 2].map(|()| {
        world.show(&client, [prose(Kind::Room, line), prompt("")]);
        let (text, size) = read_to(Some("<GA>"));
        assert_eq!(text, format!("{line}\r\n<GA>"));
        size
    });
    assert!(sizes[1] < sizes[0] / 3, "a repeat was not found in the history: {sizes:?}");
    client.send([255, 254, 86, 255, 253, 86]);
    assert_eq!(read_to(None).0, "<WONT 86>");
    assert_eq!(client.read_to("86>"), "<WONT 86>");
}

#[test]
fn a_crawler_gets_the_worlds_facts_and_the_gateways() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    world.send([ToGateway::Facts { facts: vec![("ROOMS".into(), "12\x01".into()), ("ANSI".into(), "0".into())] }]);
    let mut client = gateway.connect(&mut world);
    world.log_in(&mut client, "Ann");
    client.agree(70);
    let facts = client.read_to("<SE>").replace('\x01', "|").replace('\x02', "=");
    assert!(facts.starts_with("<SB 70>|NAME=Eastmarch|UPTIME=1") && facts.ends_with("|PLAYERS=1|ROOMS=12|ANSI=0<SE>"));
    assert!(facts.contains(&format!("|PORT={}|", gateway.address.port())) && !facts.contains("ANSI=1"), "{facts}");
}

#[test]
fn gmcp_goes_both_ways_and_core_stays_in_the_gateway() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut client = gateway.connect(&mut world);
    client.agree(201);
    let files_url = format!("http://{}/files/", gateway.port(Service::Http));
    assert_eq!(world.abilities(), Abilities { data: true, files_url: Some(files_url), ..Abilities::default() });
    client.subnegotiate(201, r#"Core.Hello {"Client": "Mud\u001blet"}"#);
    assert_eq!(world.abilities().name, "Mudlet");
    for message in [&b"Char.Login {broken"[..], b"\xc3 1", b"", b"Core.Supports.Set [\"Char 1\"]", b"core.ping"] {
        client.subnegotiate(201, message);
    }
    client.subnegotiate(201, r#"Core.Supports.Remove ["Room"]"#);
    client.subnegotiate(201, "Char.Items.Inv  {}");
    assert_eq!(
        world.receive(),
        ToWorld::Data { session: client.session, package: "Char.Items.Inv".into(), json: "{}".into() }
    );
    world.show(&client, [data("Room.Info", "{}"), data("Comm.Channel.Text", "[1]")]);
    assert_eq!(client.read_to("]<SE>"), "<SB 201>Core.Ping<SE><SB 201>Comm.Channel.Text [1]<SE>");
    client.subnegotiate(201, r#"Core.Supports.Add ["Room 1"]"#);
    assert_eq!([(); 2].map(|()| world.abilities().data), [false, true]);

    world.exit(101);
    let mut world = gateway.next_world();
    world.ready();
    assert!(world.abilities().data);
}

#[test]
fn msdp_reports_only_what_changes() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut client = gateway.connect(&mut world);
    client.agree(69);
    assert!(world.abilities().data);
    let next = |client: &mut Client| {
        let spelt = |letter: char| "?|={}[]".chars().nth(letter as usize).unwrap_or(letter);
        client.read_to("<SE>").chars().map(spelt).collect::<String>().replace("<SB 69>", "").replace("<SE>", "")
    };
    client.subnegotiate(69, "\x01REPORT\x02HEALTH\x02MANA\x02NONSENSE\x01LIST\x02REPORTED_VARIABLES");
    assert_eq!(next(&mut client), "|REPORTED_VARIABLES=[=HEALTH=MANA]");
    let room = r#"{"num":3,"name":"Mill","area":"Vale","environment":"inside","coords":"1,2,-3,0","exits":{"n":4}}"#;
    let vitals = |hp: u8| data("Char.Vitals", &format!(r#"{{"hp":{hp},"maxhp":20,"mana":5}}"#));
    world.show(&client, [data("Room.Info", room), vitals(20), vitals(20), vitals(19)]);
    assert_eq!([(); 2].map(|()| next(&mut client)), ["|HEALTH=20|MANA=5", "|HEALTH=19"]);
    client.subnegotiate(69, "\x01UNREPORT\x02HEALTH\x01SEND\x02\x05\x02HEALTH_MAX\x02ROOM\x06");
    let answer = next(&mut client);
    for part in ["|HEALTH_MAX=20|ROOM={", "|VNUM=3", "|COORDS={|X=2|Y=-3|Z=0}", "|EXITS={|n=4}"] {
        assert!(answer.contains(part), "{answer}");
    }
    world.show(&client, [vitals(1), prompt("> ")]);
    assert_eq!(client.read_to("<GA>"), "> <GA>");
}
