//! The web port: the client's files, the world's, health, metrics, and the handshake of a WebSocket. A connection
//! carries one request.

mod request;
mod response;
mod trust;

use crate::connection::{Arrival, Stream};
use crate::crowd::{CROWDED, Place};
use crate::entrance::{Entrance, PATIENCE, Route};
use crate::websocket::{Subprotocol, WebSocket};
use request::Request;
use response::Response;
use runehold_session::Abilities;
use std::io;
use std::net::IpAddr;
use std::time::Duration;
use tokio::io::AsyncReadExt;
use tokio::time::timeout;
use tungstenite::handshake::derive_accept_key;

/// For a client to take a whole file.
const DOWNLOAD: Duration = Duration::from_secs(120);
/// Closing with input unread could destroy the answer, so this much is read and dropped first.
const LINGER: (Duration, u64) = (Duration::from_secs(2), 64 << 10);

pub fn crowded() -> Response {
    Response::text("429 Too Many Requests", CROWDED)
}

impl Entrance {
    /// Answers a request, or gives the session that it opens. A proxy's connection has no place yet.
    pub async fn serve_http(
        &self,
        mut stream: Box<dyn Stream>,
        route: Route,
        mut place: Option<Place>,
    ) -> io::Result<Option<Arrival>> {
        let (response, with_content) = match timeout(PATIENCE, Request::read(&mut stream)).await?? {
            Err(refusal) => (refusal, true),
            Ok(request) => {
                let address = self.client_address(&request, route);
                place = place.or_else(|| self.crowds.join(address));
                let wants_socket = request.list("Upgrade").any(|name| name.eq_ignore_ascii_case("websocket"));
                let response = match request.method.as_str() {
                    _ if place.is_none() => crowded(),
                    "GET" if wants_socket => match self.handshake(&request, route) {
                        Ok((subprotocol, answer)) => {
                            let encrypted = self.is_encrypted(&request, route);
                            let scheme = if encrypted { "https" } else { "http" };
                            let by_host =
                                || Some(format!("{scheme}://{}/files/", request.header("Host").filter(is_host)?));
                            return Ok(place.map(|place| Arrival {
                                stream,
                                place,
                                wire: Box::new(WebSocket::new(
                                    subprotocol,
                                    self.limits.line_bytes.get(),
                                    answer.into(),
                                )),
                                abilities: Abilities { encrypted, ..subprotocol.abilities() },
                                files_url: self.web.files_url().or_else(by_host),
                            }));
                        }
                        Err(refusal) => refusal,
                    },
                    "GET" | "HEAD" => self.page(&request, address),
                    _ => refusal("405 Method Not Allowed", "Allow: GET, HEAD\r\n"),
                };
                (response, request.method != "HEAD")
            }
        };
        timeout(DOWNLOAD, response.write(&mut stream, with_content)).await??;
        timeout(LINGER.0, tokio::io::copy(&mut stream.take(LINGER.1), &mut tokio::io::sink())).await??;
        Ok(None)
    }

    fn page(&self, request: &Request, address: IpAddr) -> Response {
        let hub = self.hub.borrow();
        let found = match request.path.strip_prefix('/').unwrap_or(&request.path) {
            "" => Response::client_file("index.html"),
            "healthz" if hub.uplink.is_open() => Some(Response::text("200 OK", "ok\n")),
            "healthz" => Some(Response::text("503 Service Unavailable", "The world is not running.\n")),
            "metrics" if self.allows_metrics(request, address) => Some(Response::text("200 OK", hub.metrics())),
            "metrics" => Some(Response::text("403 Forbidden", "This address is not in web.metrics_from.\n")),
            path => match path.strip_prefix("files/") {
                Some(name) => hub.bulletin.files.get(name).map(|content| Response::published(name, content.clone())),
                None => Response::client_file(path),
            },
        };
        found.unwrap_or_else(|| refusal("404 Not Found", ""))
    }

    /// Gives the first of the client's subprotocols that is known here, and the answer that agrees to it.
    fn handshake(&self, request: &Request, route: Route) -> Result<(Subprotocol, String), Response> {
        if !self.allows_origin(request, route) {
            let origin: String = request.header("Origin").unwrap_or_default().escape_debug().take(100).collect();
            self.warn(route.address, format_args!("its page is at {origin}, which is not web.url or in web.origins"));
            return Err(Response::text("403 Forbidden", "Pages from that site may not connect.\n"));
        }
        let (Some("13"), Some(key)) = (request.header("Sec-WebSocket-Version"), request.header("Sec-WebSocket-Key"))
        else {
            return Err(refusal("426 Upgrade Required", "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"));
        };
        let mut offers = request.list("Sec-WebSocket-Protocol").peekable();
        let (agreement, subprotocol) = if offers.peek().is_none() {
            (String::new(), Subprotocol::Terminal)
        } else {
            let known = offers.find_map(|offer| Subprotocol::NAMES.into_iter().find(|(name, _)| *name == offer));
            let (name, subprotocol) = known.ok_or_else(|| {
                let names = Subprotocol::NAMES.map(|(name, _)| name).join(", ");
                Response::text("400 Bad Request", format!("The subprotocols here are {names}.\n"))
            })?;
            (format!("Sec-WebSocket-Protocol: {name}\r\n"), subprotocol)
        };
        let answer = format!(
            "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\
             Sec-WebSocket-Accept: {}\r\n{agreement}\r\n",
            derive_accept_key(key.as_bytes())
        );
        Ok((subprotocol, answer))
    }
}

fn refusal(status: &'static str, extra_headers: &'static str) -> Response {
    let mut response = Response::text(status, format!("{status}\n"));
    response.extra_headers = extra_headers;
    response
}

fn is_host(host: &&str) -> bool {
    host.len() < 260 && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:[]".contains(&byte))
}
