use super::*;
use crate::control::{self, ControlError, Status};
use runehold_session::{Control, LinkError};
use std::fs::{self, File};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

fn characters(sessions: Vec<Resumed>) -> Vec<(SessionId, Option<String>)> {
    sessions.into_iter().map(|resumed| (resumed.session, resumed.character)).collect()
}

/// Runs the gateway with a shell script as its world.
fn run_script(script: &str) -> Error {
    let folder = TempDir::new().unwrap();
    let world_args = vec!["-c".into(), script.into()];
    let config = Config { world_program: "sh".into(), world_args, ..config(&folder.path().join("control")) };
    crate::run(config).unwrap_err()
}

#[test]
fn players_outlive_the_world_and_no_line_is_replayed() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut player = gateway.connect(&mut world);
    world.log_in(&mut player, "Ann");
    player.send("fatal\n");
    world.expect_line(&player, "fatal");
    world.exit(101);
    let failed = gateway.next_world();
    player.send_and_wait("north\nsouth\n");
    failed.exit(1);
    let mut world = gateway.next_world();
    assert_eq!(characters(world.ready()), [(player.session, Some("Ann".into()))]);
    world.expect_line(&player, "north");
    world.expect_line(&player, "south");
}

#[test]
fn a_password_is_never_read_as_a_name() {
    for (before_the_prompt, after) in [("swordfish\r\n", ""), ("sword", "fish\r\n")] {
        let (gateway, mut world) = Gateway::start(Limits::default());
        let mut client = gateway.connect(&mut world);
        world.show(&client, [secret("Password? ")]);
        client.read_to("<GA>");
        world.exit(101);
        let mut world = gateway.next_world();
        assert_eq!(characters(world.ready()), [(client.session, None)]);
        client.send_and_wait(before_the_prompt);
        world.show(&client, [prompt("Name? ")]);
        client.read_to("Name? <GA>");
        client.send([after, "Ann\r\n"].concat());
        world.expect_line(&client, "Ann");
    }
}

#[test]
fn a_password_is_never_read_as_a_command() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut player = gateway.connect(&mut world);
    world.log_in(&mut player, "Ann");
    world.show(&player, [secret("New password? ")]);
    player.read_to("<GA>");
    world.exit(101);
    let mut world = gateway.next_world();
    player.send("swordfish\nlook\n");
    player.read_to("<WONT 1>");
    world.ready();
    world.expect_line(&player, "look");
}

#[test]
fn a_login_may_begin_while_the_world_is_down() {
    let (gateway, world) = Gateway::start(Limits::default());
    world.exit(101);
    let mut world = gateway.next_world();
    let mut client = gateway.dial();
    client.send("Ann\nswordfish\n");
    client.read_to("<DO 31>");
    client.session = world.ready()[0].session;
    world.expect_line(&client, "Ann");
    world.expect_line(&client, "swordfish");
}

#[test]
fn a_restart_holds_lines_for_the_new_world() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let mut player = gateway.connect(&mut world);
    world.log_in(&mut player, "Ann");
    let restart = gateway.control(control::restart);
    assert_eq!(world.receive(), ToWorld::Stop { restarting: true });
    player.send_and_wait("look\n");
    world.exit(0);
    let mut world = gateway.next_world();
    assert!(!restart.is_finished());
    world.ready();
    world.expect_line(&player, "look");
    restart.join().unwrap().unwrap();
}

#[test]
fn a_failed_restart_says_so() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let restart = gateway.control(control::restart);
    world.receive();
    world.exit(0);
    gateway.next_world().exit(1);
    assert!(restart.join().unwrap().unwrap_err().to_string().starts_with("the world did not start"));
}

#[test]
fn stop_answers_when_all_is_saved_and_free() {
    let lock = tempfile::NamedTempFile::new().unwrap();
    let held = File::open(&lock).unwrap();
    held.lock().unwrap();
    let (gateway, mut world) = Gateway::start_with(|config| config.data_lock = Some(held));
    let mut client = gateway.connect(&mut world);
    let stop = gateway.control(control::stop);
    assert_eq!(world.receive(), ToWorld::Stop { restarting: false });
    world.show(&client, [prose(Kind::System, "Goodbye.")]);
    assert!(!stop.is_finished() && lock.as_file().try_lock().is_err());
    world.exit(0);
    stop.join().unwrap().unwrap();
    lock.as_file().try_lock().unwrap();
    TcpListener::bind(gateway.address).unwrap();
    assert!(matches!(control::status(&gateway.socket), Err(ControlError::NotRunning(_))));
    assert_eq!(client.read_to_end(), "Goodbye.\r\n");
    gateway.thread.join().unwrap().unwrap();
}

#[test]
fn a_world_that_fails_to_save_fails_the_stop() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let stop = gateway.control(control::stop);
    world.receive();
    world.exit(1);
    assert!(stop.join().unwrap().unwrap_err().to_string().contains("may not be saved"));
    assert!(matches!(gateway.thread.join().unwrap(), Err(Error::NotSaved(_))));
}

#[test]
fn requests_are_relayed_to_the_world() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    let reload = |socket: &Path| control::ask(socket, Control::Reload).map_err(|error| error.to_string());
    for reply in [Ok("Done.".to_owned()), Err("No.".to_owned())] {
        let asked = gateway.control(reload);
        let ToWorld::Control { id, request: Control::Reload } = world.receive() else { panic!("not relayed") };
        world.send([ToGateway::ControlReply { id, reply: reply.clone() }]);
        assert_eq!(asked.join().unwrap(), reply);
    }
    let asked = gateway.control(reload);
    world.receive();
    world.exit(101);
    assert_eq!(asked.join().unwrap(), Err("the world stopped before it answered".into()));
}

#[test]
fn a_private_socket_in_a_deep_folder_replaces_a_stale_one() {
    let (gateway, mut world) = Gateway::start_with(|config| {
        let folder = config.control_socket.with_file_name("deep".repeat(50));
        fs::create_dir(&folder).unwrap();
        config.control_socket = folder.join("control");
        fs::write(&config.control_socket, "").unwrap();
    });
    let [mut player, _stranger] = [(); 2].map(|()| gateway.connect(&mut world));
    world.log_in(&mut player, "Ann");
    let status = Status { players: 1, gateway_pid: std::process::id(), world_pid: Some(WORLD_PID) };
    assert_eq!(control::status(&gateway.socket).unwrap(), status);
    assert_eq!(fs::metadata(&gateway.socket).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_port_in_use_is_found_before_the_world_starts() {
    let (folder, taken) = (TempDir::new().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let config = Config {
        listeners: vec![Listener { address: taken.local_addr().unwrap(), ..on_loopback(Service::Telnet) }],
        ..config(&folder.path().join("control"))
    };
    assert!(matches!(crate::run(config), Err(Error::PortInUse(_))));
}

#[test]
fn a_first_world_that_fails_is_not_started_again() {
    assert!(matches!(run_script("exit 3"), Error::NeverReady(status) if status.code() == Some(3)));
    let newer = run_script(r"printf 'RUNEHOLD\377\0\0\0' >&0; exec sleep 30");
    assert!(matches!(newer, Error::Link(LinkError::Version { theirs: 255 })), "{newer}");
}

#[test]
fn the_game_may_restart_and_stop_the_server() {
    let (gateway, mut world) = Gateway::start(Limits::default());
    for restart in [true, false] {
        world.send([ToGateway::Shutdown { restart }]);
        assert_eq!(world.receive(), ToWorld::Stop { restarting: restart });
        world.exit(0);
        if !restart {
            break;
        }
        world = gateway.next_world();
        world.ready();
    }
    gateway.thread.join().unwrap().unwrap();
}
