//! From an accepted socket to a session: whose it is, whether there is room, TLS, and which wire it speaks. A client
//! has a limited time for each step, and counts against its address throughout.

use crate::connection::{Arrival, Stream};
use crate::crowd::{CROWDED, Crowds};
use crate::hub::SharedHub;
use crate::telnet::Telnet;
use crate::tls::Tls;
use crate::{Limits, Listener, ProxySettings, Service, TelnetSettings, WebSettings, proxy};
use runehold_session::{Abilities, SessionId};
use std::cell::Cell;
use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::task::spawn_local;
use tokio::time::{Instant, sleep, timeout};

/// For a PROXY header, a TLS handshake or an HTTP request.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// Anyone can cause a warning about a client, so they are this far apart.
const BETWEEN_WARNINGS: Duration = Duration::from_secs(60);

pub struct Entrance {
    pub hub: SharedHub,
    pub crowds: Rc<Crowds>,
    pub limits: Limits,
    pub listeners: Vec<Listener>,
    pub proxy: ProxySettings,
    pub telnet: TelnetSettings,
    pub web: WebSettings,
    pub tls: Option<Tls>,
    pub last_warning: Cell<Option<Instant>>,
}

/// How a client has come.
#[derive(Clone, Copy)]
pub struct Route {
    /// The client's address, as far as the layers below HTTP tell.
    pub address: IpAddr,
    /// The address of ours that the socket is connected to.
    pub local: IpAddr,
    /// The socket's other end is a listed proxy.
    pub is_proxied: bool,
    pub is_encrypted: bool,
}

impl Entrance {
    pub async fn receive(self: Rc<Self>, service: Service, socket: TcpStream, peer: IpAddr) {
        // A session has a task of its own, which is much smaller than this one.
        if let Ok(Some(arrival)) = self.greet(service, socket, peer).await {
            let session = self.hub.borrow_mut().admit(arrival);
            spawn_local(serve(self.hub.clone(), session));
        }
    }

    /// Tells the owner of a refusal that may come from a mistake in the settings.
    pub fn warn(&self, address: IpAddr, reason: impl std::fmt::Display) {
        if self.last_warning.get().is_none_or(|last| last.elapsed() >= BETWEEN_WARNINGS) {
            self.last_warning.set(Some(Instant::now()));
            tracing::warn!("refused a connection from {address}: {reason}");
        }
    }

    async fn greet(&self, service: Service, mut socket: TcpStream, peer: IpAddr) -> io::Result<Option<Arrival>> {
        let (is_proxied, mut address) = (self.proxy.trusts(peer), peer);
        if self.proxy.protocol.contains(&service) {
            if !is_proxied {
                self.warn(peer, "the port is in proxy.protocol, and the address is not in proxy.trusted");
                return Ok(None);
            }
            let header = timeout(PATIENCE, proxy::read_header(&mut socket)).await?;
            let is_fault = |error: &io::Error| error.kind() == ErrorKind::InvalidData;
            let named = header.inspect_err(|error| _ = is_fault(error).then(|| self.warn(peer, error)))?;
            address = named.unwrap_or(peer).to_canonical();
        }
        let local = socket.local_addr()?.ip().to_canonical();
        let route = Route { address, local, is_proxied, is_encrypted: service.is_encrypted() };

        // A web proxy's connection is counted against the address that its request names.
        let is_counted = !(service.is_web() && self.proxy.trusts(address));
        let place = is_counted.then(|| self.crowds.join(address)).flatten();
        if is_counted && place.is_none() {
            match service {
                Service::Telnet => socket.write_all(CROWDED.as_bytes()).await?,
                Service::Http => crate::http::crowded().write(&mut socket, true).await?,
                // To say why would cost a handshake.
                Service::Tls | Service::Https => {}
            }
            return Ok(None);
        }
        let stream: Box<dyn Stream> = match self.tls.as_ref().filter(|_| route.is_encrypted) {
            Some(tls) => Box::new(timeout(PATIENCE, tls.accept(socket)).await??),
            None => Box::new(socket),
        };
        if service.is_web() {
            return Box::pin(self.serve_http(stream, route, place)).await;
        }
        Ok(place.map(|place| Arrival {
            stream,
            place,
            wire: Box::new(Telnet::new(self.limits.line_bytes.get(), self.telnet.encoding.0)),
            abilities: Abilities { encrypted: route.is_encrypted, ..Abilities::default() },
            files_url: self.web.files_url().or_else(|| self.guess_files_url(route)),
        }))
    }

    /// A client that came straight to one of our addresses can find the web port there, if it listens there.
    fn guess_files_url(&self, route: Route) -> Option<String> {
        let web = self.listeners.iter().find(|listener| listener.service == Service::Http)?.address;
        let is_there = web.ip() == route.local || web.ip().is_unspecified() && (web.is_ipv6() || route.local.is_ipv4());
        (is_there && !route.is_proxied).then(|| format!("http://{}/files/", SocketAddr::new(route.local, web.port())))
    }
}

async fn serve(hub: SharedHub, session: SessionId) {
    let mut timer = pin!(sleep(Duration::ZERO));
    poll_fn(|context| {
        let Ok(deadline) = hub.borrow_mut().poll_connection(session, context) else { return Poll::Ready(()) };
        if let Some(deadline) = deadline {
            timer.as_mut().reset(deadline);
            if timer.as_mut().poll(context).is_ready() {
                context.waker().wake_by_ref();
            }
        }
        Poll::Pending
    })
    .await;
}
