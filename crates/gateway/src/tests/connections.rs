use super::*;
use runehold_session::Display;
use std::num::NonZeroUsize;

#[test]
fn a_first_packet_may_hold_a_whole_login() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut client = gateway.dial();
    client.send(b"Ann\r\nswordfish\r\n\xff\xfd\x19\xff\xfb\x1f\xff\xfa\x1f\0\x14\0\x18\xff\xf0look\r\n");
    let ToWorld::Connected { session, .. } = world.receive() else { panic!("a line came first") };
    client.session = session;
    assert_eq!(world.abilities().width, Some(20));
    ["Ann", "swordfish", "look"].into_iter().for_each(|line| world.expect_line(&client, line));
    let room = prose(Kind::Room, "A hall with a very high roof.");
    world.show(&client, [prompt("Name? "), secret("Password? "), room, prompt("> ")]);
    let expected = "Name? <EOR>\r\n<WILL 1>Password? <EOR>\r\n\
        A hall with a very\r\nhigh roof.\r\n<WONT 1>> <EOR>";
    assert_eq!(client.read_to("> <EOR>"), [OFFERS, expected].concat());
    drop(client);
    assert_eq!(world.receive(), ToWorld::InputEnded { session });
}

#[test]
fn one_message_reaches_a_crowd() {
    let (gateway, mut world) = Gateway::start(Limits { connections_per_address: 0, ..Limits::default() });
    let clients: Vec<_> = (0..300).map(|_| gateway.connect(&mut world)).collect();
    let to = clients.iter().map(|client| client.session).chain([SessionId(9999)]).collect();
    world.send([ToGateway::Message { to, message: prose(Kind::Channel, "Hello.") }]);
    for mut client in clients {
        assert_eq!(client.read_to("\n"), "Hello.\r\n");
    }
}

#[test]
fn pages_are_turned_without_the_world() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut client = gateway.connect(&mut world);
    let display = Display { page_lines: 1, ..Display::default() };
    world.send([ToGateway::Display { session: client.session, display }]);
    world.show(&client, [prose(Kind::Reply, "1\n2"), prompt("> ")]);
    assert!(client.read_to("<GA>").starts_with("1\r\n[Hit Return to continue]"));
    client.send("\r\nlook\r\n");
    assert_eq!(client.read_to("<GA>"), "2\r\n> <GA>");
    assert_eq!(world.receive(), ToWorld::Active { session: client.session });
    world.expect_line(&client, "look");
}

#[test]
fn a_close_comes_after_all_the_output() {
    let backlog = NonZeroUsize::new(64 << 20).unwrap();
    let (gateway, mut world) = Gateway::start(Limits { output_backlog_bytes: backlog, ..Limits::default() });
    let mut client = gateway.connect(&mut world);
    world.show(&client, [prose(Kind::Reply, &"x".repeat(8 << 20))]);
    world.send([ToGateway::Close { session: client.session }]);
    assert_eq!(io::copy(&mut client.stream, &mut io::sink()).unwrap(), (8 << 20) + 2);
    client.send("too late\r\n");
    drop(client);
    // The world hears no more of it.
    gateway.connect(&mut world);
}

#[test]
fn a_paste_over_the_rate_is_delayed_but_whole() {
    let (gateway, mut world) = Gateway::start(Limits { commands_per_second: 1000, ..Limits::default() });
    let mut client = gateway.connect(&mut world);
    client.send((0..1300).map(|number| format!("line {number}\r\n")).collect::<String>());
    client.stream.shutdown(std::net::Shutdown::Write).unwrap();
    (0..1300).for_each(|number| world.expect_line(&client, &format!("line {number}")));
    assert_eq!(world.receive(), ToWorld::InputEnded { session: client.session });
}

#[test]
fn a_client_that_half_closes_gets_its_replies_even_from_the_next_world() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut client = gateway.connect(&mut world);
    world.log_in(&mut client, "Ann");
    client.stream.shutdown(std::net::Shutdown::Write).unwrap();
    assert_eq!(world.receive(), ToWorld::InputEnded { session: client.session });
    world.exit(101);
    let mut world = gateway.next_world();
    world.ready();
    assert_eq!(world.receive(), ToWorld::InputEnded { session: client.session });
    world.show(&client, [prose(Kind::Reply, "Saved.")]);
    world.send([ToGateway::Close { session: client.session }]);
    assert_eq!(client.read_to_end(), "\r\nSaved.\r\n");
}

#[test]
fn lines_wait_for_a_world_that_is_behind() {
    let (gateway, mut world) = Gateway::start(Limits { commands_per_second: 0, ..Limits::default() });
    let mut client = gateway.connect(&mut world);
    let (line, mut stream) = ("x".repeat(4000), client.stream.try_clone().unwrap());
    let paste = format!("{line}\n").repeat(600);
    let typist = thread::spawn(move || stream.write_all(paste.as_bytes()));
    world.show(&client, [prompt("> ")]);
    client.read_to("> <GA>");
    // Time for the link to fill. The test passes either way.
    thread::sleep(Duration::from_millis(500));
    (0..600).for_each(|_| world.expect_line(&client, &line));
    typist.join().unwrap().unwrap();
}

#[test]
fn a_long_line_is_refused_with_a_message() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut client = gateway.connect(&mut world);
    world.log_in(&mut client, "Ann");
    client.send("x".repeat(50_000) + "\r\nlook\r\n");
    assert_eq!(
        client.read_to("<GA>"),
        "\r\nThat line is too long, and was ignored. The limit is 8192 bytes.\r\n> <GA>"
    );
    world.expect_line(&client, "look");
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_delays_nobody() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let (stalled, mut other) = (gateway.connect(&mut world), gateway.connect(&mut world));
    world.show(&stalled, vec![prose(Kind::Channel, &"x".repeat(1 << 20)); 40]);
    assert_eq!(world.receive(), ToWorld::Disconnected { session: stalled.session });
    world.log_in(&mut other, "Ann");
}

#[test]
fn an_address_has_only_so_many_connections() {
    let (gateway, mut world) = Gateway::start(Limits { connections_per_address: 2, ..Limits::default() });
    let [Client { stream, session }, mut second] = [(); 2].map(|()| gateway.connect(&mut world));
    assert!(gateway.dial().read_to_end().starts_with("There are too many connections from your address."));
    drop(stream);
    assert_eq!(world.receive(), ToWorld::InputEnded { session });
    world.send([ToGateway::Close { session }]);
    // The place is free by the time that a later message has gone round.
    (0..2).for_each(|_| world.log_in(&mut second, "Ann"));
    let _third = gateway.connect(&mut world);
    assert!(gateway.dial().read_to_end().starts_with("There are too many"));
}

#[test]
fn idling_ends_a_login_but_not_a_game() {
    let (gateway, mut world) = Gateway::start(Limits { login_idle_seconds: 2, ..Limits::default() });
    let mut player = gateway.connect(&mut world);
    world.log_in(&mut player, "Ann");
    let mut idler = gateway.connect(&mut world);
    assert_eq!(idler.read_to_end(), "You have been idle for too long. Goodbye.\r\n");
    assert_eq!(world.receive(), ToWorld::Disconnected { session: idler.session });
    player.send("look\n");
    world.expect_line(&player, "look");
}

#[test]
fn limits_have_defaults_and_refuse_mistakes() {
    let read = serde_json::from_str::<Limits>;
    assert_eq!(read(r#"{"commands_per_second": 0}"#).unwrap(), Limits { commands_per_second: 0, ..Limits::default() });
    assert!(read(r#"{"comands_per_second": 0}"#).is_err());
    assert!(read(r#"{"line_bytes": 0}"#).is_err());
}
