//! A world in a temporary folder, a server on it, and a telnet client.

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
pub const PASSWORD: &str = "heron-at-dusk";

const HOUSE: &str = r#"
version = 1
name = "The House"
resets = [{ do = "mob", mob = 1, room = 1, limit = 1 }, { do = "item", item = 1, room = 1 }]
mob = [{ vnum = 1, name = "the cat", keywords = "cat", presence = "A cat sits here.", traits.flags = ["sentinel"] }]
item = [{ vnum = 1, name = "a pebble", keywords = "pebble", presence = "A pebble lies here.", wear = ["take"] }]

[[room]]
vnum = 1
name = "The Hall"
flags = ["indoors"]
exits.north = { to = 2, keywords = "door", door = { state = "closed" } }

[[room]]
vnum = 2
name = "The Study"
flags = ["indoors"]
exits.south = { to = 1, keywords = "door", door = { state = "closed" } }
"#;

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Two rooms with a door between them, a cat and a pebble.
    pub fn house() -> Self {
        let folder = Self::empty();
        folder.write("areas/house.toml", HOUSE);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_runehold"));
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        let output = self.command(args).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    /// What a request that must succeed prints.
    pub fn ctl(&self, args: &[&str]) -> String {
        let ran = self.run(&[&["ctl"], args].concat());
        assert_eq!(ran.status, 0, "{ran:?}\n{}", self.log());
        ran.out.trim_end().to_owned()
    }

    pub fn status(&self) -> Value {
        serde_json::from_str(&self.ctl(&["status", "--json"])).unwrap()
    }

    pub fn eval(&self, luau: &str) -> String {
        self.ctl(&["eval", luau])
    }

    pub fn world_pid(&self) -> Pid {
        Pid::from_raw(self.status()["world_pid"].as_i64().unwrap() as i32).unwrap()
    }

    /// Signals the world process of this folder's server, and waits until another has taken its place.
    pub fn end_world(&self, signal: Signal) {
        let pid = self.status()["world_pid"].as_i64().unwrap();
        kill_process(Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
        eventually(|| self.status()["world_pid"].as_i64().is_some_and(|new| new != pid));
    }

    /// Keeps the world busy until it can be paused at a moment whose record fits, and kills it there.
    pub fn kill_world_during(&self, mut busy: impl FnMut(), fits: impl Fn(&[u8]) -> bool) {
        let pid = self.world_pid();
        let is_caught = || fits(&fs::read(self.path("runehold-data/last-input")).unwrap());
        eventually(|| {
            kill_process(pid, Signal::CONT).unwrap();
            busy();
            (0..5000).any(|_| is_caught()) && {
                kill_process(pid, Signal::STOP).unwrap();
                std::thread::sleep(Duration::from_millis(50));
                is_caught()
            }
        });
        self.end_world(Signal::KILL);
    }

    pub fn sql(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("runehold-data/world.sqlite")).unwrap()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    pub fn serve(&self) -> Server {
        self.serve_as(&["serve", ".", "--telnet", "127.0.0.1:0", "--seed", "1", "--set", "game.walk_delay=0"])
    }

    pub fn serve_as(&self, args: &[&str]) -> Server {
        self.serve_by(self.command(args))
    }

    pub fn serve_by(&self, mut command: Command) -> Server {
        let log = File::options().append(true).create(true).open(self.path("log")).unwrap();
        let mut server =
            Server { child: command.stdout(Stdio::piped()).stderr(log).spawn().unwrap(), port: 0, welcome: Vec::new() };
        let lines = BufReader::new(server.child.stdout.take().unwrap()).lines().map(Result::unwrap);
        server.welcome = lines.take_while(|line| !line.starts_with("The game is saved")).collect();
        let port = server.port_after("telnet 127.0.0.1 ");
        server.port = port.unwrap_or_else(|| panic!("the server did not start:\n{}", self.log()));
        server
    }
}

pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came about");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct Server {
    child: Child,
    pub port: u16,
    welcome: Vec<String>,
}

impl Server {
    /// A port from the lines that say how to connect.
    pub fn port_after(&self, words: &str) -> Option<u16> {
        self.welcome.iter().find_map(|line| line.split_once(words)?.1.trim_end_matches('/').parse().ok())
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn exit_status(mut self) -> Option<i32> {
        eventually(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }

    fn dial(&self) -> Client {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Client { stream: BufReader::new(stream) }
    }

    pub fn greeting(&self) -> String {
        self.dial().expect("name")
    }

    pub fn connect(&self) -> Client {
        let mut client = self.dial();
        client.expect("name");
        client
    }

    pub fn create(&self, name: &str) -> Client {
        let mut client = self.connect();
        let answers = [name, "yes", PASSWORD, PASSWORD, "human", "female", "warrior", "good"];
        answers.into_iter().for_each(|answer| client.send(answer));
        client.expect("mv> ");
        client
    }

    /// Types as a client's auto-login does, without waiting for the second question.
    pub fn attempt(&self, name: &str, password: &str) -> Client {
        let mut client = self.connect();
        client.send(&format!("{name}\r\n{password}"));
        client
    }

    pub fn log_in(&self, name: &str, password: &str) -> Client {
        let mut client = self.attempt(name, password);
        client.expect("mv> ");
        client
    }
}

/// The world process follows its gateway.
impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Client {
    stream: BufReader<TcpStream>,
}

impl Client {
    pub fn send(&mut self, line: &str) {
        self.stream.get_mut().write_all(format!("{line}\r\n").as_bytes()).unwrap();
    }

    pub fn socket(&mut self) -> &mut TcpStream {
        self.stream.get_mut()
    }

    /// The bytes up to the end of some text, as they came.
    pub fn raw_until(&mut self, wanted: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        while !bytes.ends_with(wanted.as_bytes()) {
            bytes.push((&mut self.stream).bytes().next().expect("the server stays").expect("the server answers"));
        }
        bytes
    }

    /// Whatever has come so far. The connection must still be open.
    pub fn drain(&mut self) -> String {
        let mut bytes = Vec::new();
        self.socket().set_nonblocking(true).unwrap();
        let end = self.stream.read_to_end(&mut bytes).map_err(|error| error.kind());
        assert_eq!(end, Err(ErrorKind::WouldBlock), "the server hung up");
        self.socket().set_nonblocking(false).unwrap();
        String::from_utf8_lossy(&bytes).into()
    }

    /// Reads up to the end of some text, and returns all that was read.
    pub fn expect(&mut self, wanted: &str) -> String {
        let mut text = String::new();
        while !text.ends_with(wanted) {
            text.push(self.letter().unwrap_or_else(|| panic!("{wanted:?} never came after:\n{text}")));
        }
        text
    }

    /// Sends a line, and reads through the wanted text to the prompt after it.
    pub fn play(&mut self, line: &str, wanted: &str) -> String {
        self.send(line);
        self.expect(wanted) + &self.expect("mv> ")
    }

    /// As `nc -N` does when its input ends.
    pub fn half_close(&self) {
        self.stream.get_ref().shutdown(std::net::Shutdown::Write).unwrap();
    }

    /// Reads until the server hangs up.
    pub fn rest(mut self) -> String {
        let rest = std::iter::from_fn(|| self.letter()).collect();
        assert!(self.stream.fill_buf().is_ok(), "the server never hung up after:\n{rest}");
        rest
    }

    /// The next character that a terminal would show, past any telnet command or colour.
    fn letter(&mut self) -> Option<char> {
        let mut bytes = (&mut self.stream).bytes().map_while(Result::ok);
        loop {
            match bytes.next()? {
                255 => drop(bytes.next().filter(|&command| command >= 251).and_then(|_| bytes.next())),
                0x1b => drop(bytes.find(u8::is_ascii_alphabetic)),
                b'\r' => {}
                byte => return Some(byte.into()),
            }
        }
    }
}
