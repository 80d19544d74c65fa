//! Where the connections meet the world. Every task runs on one thread, and borrows the hub between its waits.

use crate::Limits;
use crate::bulletin::Bulletin;
use crate::connection::{Arrival, Connection};
use crate::uplink::Uplink;
use runehold_session::{Control, ControlId, ControlReply, SessionId, ToGateway, ToWorld};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::task::Context;
use tokio::sync::oneshot;
use tokio::time::Instant;

pub type SharedHub = Rc<RefCell<Hub>>;

const READ_SIZE: usize = 4096;

pub struct Hub {
    pub uplink: Uplink,
    pub bulletin: Bulletin,
    limits: Limits,
    connections: FxHashMap<SessionId, Box<Connection>>,
    /// Sessions that have been shown something since the last flush.
    unflushed: Vec<SessionId>,
    questions: FxHashMap<ControlId, oneshot::Sender<ControlReply>>,
    last_id: u64,
    sessions_opened: u64,
    worlds_begun: u64,
    /// Shared, so that an idle connection needs none.
    read_buffer: [u8; READ_SIZE],
}

impl Hub {
    pub fn new(limits: Limits, bulletin: Bulletin) -> SharedHub {
        Rc::new(RefCell::new(Self {
            uplink: Uplink::default(),
            bulletin,
            limits,
            connections: FxHashMap::default(),
            unflushed: Vec::new(),
            questions: FxHashMap::default(),
            last_id: 0,
            sessions_opened: 0,
            worlds_begun: 0,
            read_buffer: [0; READ_SIZE],
        }))
    }

    pub fn players(&self) -> usize {
        self.connections.values().filter(|connection| connection.is_playing()).count()
    }

    pub fn has_output(&self) -> bool {
        self.connections.values().any(|connection| connection.has_output())
    }

    pub fn each_connection(&mut self, act: impl FnMut(&mut Connection)) {
        self.connections.values_mut().map(Box::as_mut).for_each(act);
    }

    pub fn metrics(&self) -> String {
        self.bulletin.metrics(&[
            ("world_up", "Whether a world process is taking input.", u8::from(self.uplink.is_open()).into()),
            ("world_starts_total", "World processes that have become ready.", self.worlds_begun as f64),
            ("start_time_seconds", "When the gateway started, in Unix time.", self.bulletin.started as f64),
            ("connections", "Open telnet and WebSocket connections.", self.connections.len() as f64),
            ("connections_opened_total", "Telnet and WebSocket connections so far.", self.sessions_opened as f64),
            ("players", "Connections that are playing a character.", self.players() as f64),
        ])
    }

    pub fn admit(&mut self, arrival: Arrival) -> SessionId {
        self.sessions_opened += 1;
        let session = SessionId(self.sessions_opened);
        self.uplink.send(&ToWorld::Connected { session, address: arrival.place.address });
        self.connections.insert(session, Box::new(Connection::new(session, arrival, self.limits)));
        session
    }

    /// Runs [`Connection::poll`], and forgets a connection that is over.
    pub fn poll_connection(&mut self, session: SessionId, context: &mut Context) -> io::Result<Option<Instant>> {
        let connection = self.connections.get_mut(&session).ok_or(io::ErrorKind::NotConnected)?;
        let outcome = connection.poll(context, &mut self.uplink, &mut self.read_buffer);
        if outcome.is_err() {
            self.connections.remove(&session);
        } else if std::mem::take(&mut connection.asks_facts) {
            let facts = self.bulletin.all_facts(self.players());
            self.with(session, |connection| connection.send_facts(&facts));
        }
        outcome
    }

    /// Puts a question to the world. The answer's channel closes if no world answers.
    pub fn ask(&mut self, request: Control) -> oneshot::Receiver<ControlReply> {
        let (sender, receiver) = oneshot::channel();
        if self.uplink.is_open() {
            self.last_id += 1;
            let id = ControlId(self.last_id);
            self.questions.insert(id, sender);
            self.uplink.send(&ToWorld::Control { id, request });
        }
        receiver
    }

    /// Acts on a message from the world. Follow a batch of them with [`Self::flush`].
    pub fn deliver(&mut self, message: ToGateway) {
        match message {
            ToGateway::Ready => self.begin(),
            ToGateway::Message { to, message } => {
                for &session in &to {
                    self.with(session, |connection| connection.show(&message));
                }
                // A session's reply and prompt come together, and need one entry.
                if self.unflushed.last().map(std::slice::from_ref) != Some(&to) {
                    self.unflushed.extend(to);
                }
            }
            ToGateway::Display { session, display } => self.with(session, |connection| connection.set_display(display)),
            ToGateway::Playing { session, character } => {
                self.with(session, |connection| connection.set_character(character));
            }
            ToGateway::Facts { facts } => self.bulletin.facts = facts,
            ToGateway::Publish { name, content } => drop(self.bulletin.files.insert(name, content.into())),
            ToGateway::Figures { figures } => self.bulletin.figures = figures,
            // The relay passes it to the supervisor.
            ToGateway::Shutdown { .. } => {}
            ToGateway::Close { session } => self.with(session, Connection::close),
            ToGateway::ControlReply { id, reply } => {
                if let Some(asker) = self.questions.remove(&id) {
                    let _ = asker.send(reply);
                }
            }
        }
    }

    /// Gives each session all its new output in one write.
    pub fn flush(&mut self) {
        for session in self.unflushed.drain(..) {
            if let Some(connection) = self.connections.get_mut(&session) {
                connection.flush();
            }
        }
    }

    pub fn lose_world(&mut self) {
        self.uplink = Uplink::default();
        self.questions.clear();
        self.each_connection(Connection::lose_world);
    }

    fn begin(&mut self) {
        let mut sessions: Vec<_> = self.connections.values().filter_map(|connection| connection.resumed()).collect();
        sessions.sort_by_key(|resumed| resumed.session);
        self.uplink.send(&ToWorld::Begin { sessions });
        self.worlds_begun += 1;
        self.connections.values_mut().for_each(|connection| connection.meet_world(&mut self.uplink));
    }

    /// A session may have ended while a message about it was on its way.
    fn with(&mut self, session: SessionId, act: impl FnOnce(&mut Connection)) {
        if let Some(connection) = self.connections.get_mut(&session) {
            act(connection);
        }
    }
}
