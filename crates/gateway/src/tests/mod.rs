//! The whole gateway on loopback sockets, with each test playing the part of the world.

mod connections;
mod entrances;
mod options;
mod supervision;
mod web;

use crate::process::Process;
use crate::server::run_with;
use crate::{Config, Error, Limits, Listener, Service};
use runehold_session::{
    Abilities, Align, Body, Column, Decoder, Encoder, Kind, Message, Resumed, SessionId, Table, ToGateway, ToWorld,
};
use runehold_text::Text;
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;
use tempfile::TempDir;
use tokio::sync::watch;

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(30);
const OFFERS: &str = "<WILL 25><WILL 42><WILL 69><WILL 70><WILL 86><WILL 201><DO 24><DO 31>";
const WORLD_PID: u32 = 77;

pub fn prose(kind: Kind, markup: &str) -> Message {
    Message { kind, body: Body::Prose(Text::markup(markup)) }
}

pub fn prompt(markup: &str) -> Message {
    Message { kind: Kind::System, body: Body::Prompt { text: Text::markup(markup), secret: false } }
}

pub fn secret(markup: &str) -> Message {
    Message { kind: Kind::System, body: Body::Prompt { text: Text::markup(markup), secret: true } }
}

/// ASCII output, with telnet's commands spelt out.
pub fn legible(mut bytes: &[u8]) -> String {
    let mut text = String::new();
    loop {
        let (piece, rest) = match bytes {
            [] => return text,
            [255, 249, rest @ ..] => ("<GA>".into(), rest),
            [255, 239, rest @ ..] => ("<EOR>".into(), rest),
            [255, 250, option, rest @ ..] => (format!("<SB {option}>"), rest),
            [255, 240, rest @ ..] => ("<SE>".into(), rest),
            [255, verb @ 251..=254, option, rest @ ..] => {
                (format!("<{} {option}>", ["WILL", "WONT", "DO", "DONT"][usize::from(verb - 251)]), rest)
            }
            [byte, rest @ ..] => (char::from(*byte).to_string(), rest),
        };
        text += &piece;
        bytes = rest;
    }
}

fn data(package: &str, json: &str) -> Message {
    Message { kind: Kind::System, body: Body::Data { package: package.into(), json: json.into() } }
}

/// A table of two wares.
fn wares() -> Message {
    let column = |(label, align): (&str, _)| Column { label: label.into(), align };
    let columns = [("Price", Align::Right), ("Item", Align::Left)].map(column).into();
    let rows = [["4", "a pie"], ["12", "a lamp"]].map(|row| row.map(Text::plain).into()).into();
    Message { kind: Kind::Reply, body: Body::Table(Table { columns, headed: true, rows }) }
}

fn settings<T: serde::de::DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).unwrap()
}

fn on_loopback(service: Service) -> Listener {
    Listener { service, address: ([127, 0, 0, 1], 0).into(), may_move: false }
}

fn config(control_socket: &Path) -> Config {
    Config {
        name: "Eastmarch".into(),
        listeners: vec![on_loopback(Service::Telnet), on_loopback(Service::Http)],
        telnet: Default::default(),
        tls: Default::default(),
        proxy: Default::default(),
        web: Default::default(),
        control_socket: control_socket.into(),
        data_lock: None,
        world_program: PathBuf::new(),
        world_args: Vec::new(),
        limits: Limits::default(),
        on_ready: Box::new(|_| {}),
    }
}

/// Exits with the code last sent, once the sender has gone.
struct MockProcess(watch::Receiver<i32>);

impl Process for MockProcess {
    fn id(&self) -> Option<u32> {
        Some(WORLD_PID)
    }

    fn kill(&mut self) {}

    async fn wait(&mut self) -> io::Result<ExitStatus> {
        while self.0.changed().await.is_ok() {}
        Ok(ExitStatus::from_raw(*self.0.borrow() << 8))
    }
}

struct World {
    link: UnixStream,
    encoder: Encoder<ToGateway>,
    decoder: Decoder<ToWorld>,
    code: watch::Sender<i32>,
}

impl World {
    fn send(&mut self, batch: impl IntoIterator<Item = ToGateway>) {
        batch.into_iter().for_each(|message| self.encoder.push(&message).unwrap());
        self.encoder.write_to(&mut self.link).unwrap();
    }

    fn show(&mut self, client: &Client, batch: impl IntoIterator<Item = Message>) {
        self.show_to(client.session, batch);
    }

    fn show_to(&mut self, session: SessionId, batch: impl IntoIterator<Item = Message>) {
        self.send(batch.into_iter().map(|message| ToGateway::Message { to: vec![session], message }));
    }

    fn receive(&mut self) -> ToWorld {
        loop {
            if let Some(message) = self.decoder.pop().unwrap() {
                return message;
            }
            assert_ne!(self.decoder.read_from(&mut self.link).unwrap(), 0, "the gateway closed the link");
        }
    }

    #[track_caller]
    fn expect_line(&mut self, client: &Client, text: &str) {
        assert_eq!(self.receive(), ToWorld::Line { session: client.session, text: text.into() });
    }

    #[track_caller]
    fn abilities(&mut self) -> Abilities {
        match self.receive() {
            ToWorld::Client { abilities, .. } => abilities,
            other => panic!("{other:?} came in place of a client's abilities"),
        }
    }

    #[track_caller]
    fn arrival(&mut self) -> (SessionId, String) {
        match self.receive() {
            ToWorld::Connected { session, address } => (session, address.to_string()),
            other => panic!("{other:?} came in place of a connection"),
        }
    }

    fn ready(&mut self) -> Vec<Resumed> {
        self.send([ToGateway::Ready]);
        match self.receive() {
            ToWorld::Begin { sessions } => sessions,
            other => panic!("{other:?} came before Begin"),
        }
    }

    fn log_in(&mut self, client: &mut Client, name: &str) {
        self.send([ToGateway::Playing { session: client.session, character: Some(name.into()) }]);
        self.show(client, [prompt("> ")]);
        client.read_to("> <GA>");
    }

    fn exit(self, code: i32) {
        self.code.send_replace(code);
    }
}

struct Client {
    stream: TcpStream,
    session: SessionId,
}

impl Client {
    fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream.write_all(bytes.as_ref()).unwrap();
    }

    #[track_caller]
    fn read_to(&mut self, end: &str) -> String {
        let (mut bytes, mut byte) = (Vec::new(), [0]);
        while !legible(&bytes).ends_with(end) {
            assert!(self.stream.read_exact(&mut byte).is_ok(), "no {end:?} after {:?}", legible(&bytes));
            bytes.extend(byte);
        }
        legible(&bytes)
    }

    fn read_to_end(&mut self) -> String {
        let mut bytes = Vec::new();
        self.stream.read_to_end(&mut bytes).unwrap();
        legible(&bytes)
    }

    /// Returns once the gateway has read the text, which it shows by refusing an option in the same packet.
    fn send_and_wait(&mut self, text: &str) {
        self.send([text.as_bytes(), &[255, 253, 6]].concat());
        self.read_to("<WONT 6>");
    }
}

struct Gateway {
    thread: JoinHandle<Result<(), Error>>,
    worlds: mpsc::Receiver<World>,
    /// Of the first listener.
    address: SocketAddr,
    listeners: Vec<Listener>,
    socket: PathBuf,
    _folder: TempDir,
}

impl Gateway {
    fn start(limits: Limits) -> (Self, World) {
        Self::start_with(|config| config.limits = limits)
    }

    fn start_with(adjust: impl FnOnce(&mut Config)) -> (Self, World) {
        let folder = TempDir::new().unwrap();
        let mut config = config(&folder.path().join("control"));
        let ((address_sender, address), (world_sender, worlds)) = (mpsc::channel(), mpsc::channel());
        config.on_ready = Box::new(move |address| address_sender.send(address).unwrap());
        adjust(&mut config);
        let socket = config.control_socket.clone();
        let launch = move |link: UnixStream| {
            link.set_read_timeout(Some(PATIENCE))?;
            let (code, exit) = watch::channel(1);
            let world = World { link, encoder: Encoder::new(), decoder: Decoder::new(), code };
            if world_sender.send(world).is_err() {
                // The test is over.
                std::panic::resume_unwind(Box::new(()));
            }
            Ok(MockProcess(exit))
        };
        let thread = thread::spawn(|| run_with(config, &[], launch));
        let mut world: World = worlds.recv_timeout(PATIENCE).unwrap();
        assert_eq!(world.ready(), []);
        let listeners: Vec<Listener> = address.recv_timeout(PATIENCE).unwrap();
        (Self { thread, worlds, address: listeners[0].address, listeners, socket, _folder: folder }, world)
    }

    fn next_world(&self) -> World {
        self.worlds.recv_timeout(PATIENCE).unwrap()
    }

    /// A client whose session is not yet known.
    fn dial(&self) -> Client {
        self.dial_for(Service::Telnet)
    }

    fn port(&self, service: Service) -> SocketAddr {
        self.listeners.iter().find(|listener| listener.service == service).unwrap().address
    }

    fn dial_for(&self, service: Service) -> Client {
        let stream = TcpStream::connect(self.port(service)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Client { stream, session: SessionId(0) }
    }

    fn connect(&self, world: &mut World) -> Client {
        let mut client = self.dial();
        let ToWorld::Connected { session, address } = world.receive() else { panic!("the world was not told") };
        assert_eq!(address, self.address.ip());
        assert_eq!(client.read_to("<DO 31>"), OFFERS);
        Client { session, ..client }
    }

    /// Makes a control request while the test plays the world.
    fn control<T: Send + 'static>(&self, call: fn(&Path) -> T) -> JoinHandle<T> {
        let socket = self.socket.clone();
        thread::spawn(move || call(&socket))
    }
}
