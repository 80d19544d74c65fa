//! Where the connections meet the world. Every task runs on one thread, and borrows the hub between its waits.

use crate::Limits;
use crate::connection::Connection;
use crate::uplink::Uplink;
use runehold_session::{Control, ControlId, ControlReply, SessionId, ToGateway, ToWorld};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv6Addr};
use std::rc::Rc;
use std::task::Context;
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::Instant;

pub type SharedHub = Rc<RefCell<Hub>>;

const READ_SIZE: usize = 4096;

pub struct Hub {
    pub uplink: Uplink,
    limits: Limits,
    connections: FxHashMap<SessionId, Box<Connection>>,
    /// How many connections each network has.
    crowds: HashMap<IpAddr, u32>,
    /// Sessions that have been shown something since the last flush.
    unflushed: Vec<SessionId>,
    questions: FxHashMap<ControlId, oneshot::Sender<ControlReply>>,
    last_id: u64,
    /// Shared, so that an idle connection needs none.
    read_buffer: [u8; READ_SIZE],
}

impl Hub {
    pub fn new(limits: Limits) -> SharedHub {
        Rc::new(RefCell::new(Self {
            uplink: Uplink::default(),
            limits,
            connections: FxHashMap::default(),
            crowds: HashMap::new(),
            unflushed: Vec::new(),
            questions: FxHashMap::default(),
            last_id: 0,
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

    /// Opens a session, or gives the stream back if its address has too many.
    pub fn admit(&mut self, stream: TcpStream, address: IpAddr) -> Result<SessionId, TcpStream> {
        let crowd = self.crowds.entry(network(address)).or_default();
        if (1..=*crowd).contains(&self.limits.connections_per_address) {
            return Err(stream);
        }
        *crowd += 1;
        self.last_id += 1;
        let session = SessionId(self.last_id);
        self.connections.insert(session, Box::new(Connection::new(session, address, stream, self.limits)));
        self.uplink.send(&ToWorld::Connected { session, address });
        Ok(session)
    }

    /// Runs [`Connection::poll`], and forgets a connection that is over.
    pub fn poll_connection(&mut self, session: SessionId, context: &mut Context) -> io::Result<Option<Instant>> {
        let connection = self.connections.get_mut(&session).ok_or(io::ErrorKind::NotConnected)?;
        let outcome = connection.poll(context, &mut self.uplink, &mut self.read_buffer);
        if outcome.is_err() {
            let network = network(connection.address());
            self.connections.remove(&session);
            if let Some(crowd @ 2..) = self.crowds.remove(&network) {
                self.crowds.insert(network, crowd - 1);
            }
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
            ToGateway::Facts { .. } | ToGateway::Publish { .. } => {}
            ToGateway::Figures { .. } | ToGateway::Shutdown { .. } => {}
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
        self.each_connection(|connection| connection.resume());
    }

    /// A session may have ended while a message about it was on its way.
    fn with(&mut self, session: SessionId, act: impl FnOnce(&mut Connection)) {
        if let Some(connection) = self.connections.get_mut(&session) {
            act(connection);
        }
    }
}

/// What counts as one address. An IPv6 subscriber is given a whole /64.
fn network(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}
