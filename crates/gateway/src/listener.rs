//! The telnet port, and the task that each connection gets.

use crate::Error;
use crate::hub::SharedHub;
use runehold_session::SessionId;
use std::future::poll_fn;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::spawn_local;
use tokio::time::sleep;

/// Room for a crowd that reconnects at once.
const BACKLOG: u32 = 4096;
const CROWDED: &[u8] = b"There are too many connections from your address. Close one, and try again.\r\n";

/// Gives the listener and the address that it has.
pub fn bind(address: SocketAddr) -> Result<(TcpListener, SocketAddr), Error> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        // Each connection inherits these two.
        socket.set_nodelay(true)?;
        socket.set_keepalive(true)?;
        socket.bind(address)?;
        let bound = socket.local_addr()?;
        Ok((socket.listen(BACKLOG)?, bound))
    };
    listen().map_err(|cause: io::Error| match cause.kind() {
        io::ErrorKind::AddrInUse => Error::PortInUse(address),
        _ => Error::Listen { address, cause },
    })
}

pub async fn accept(listener: TcpListener, hub: SharedHub) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => match hub.borrow_mut().admit(stream, peer.ip().to_canonical()) {
                Ok(session) => drop(spawn_local(serve(hub.clone(), session))),
                Err(stream) => drop(stream.into_std().and_then(|mut stream| stream.write(CROWDED))),
            },
            Err(error) => recover(error).await,
        }
    }
}

/// Waits out a failure to accept, such as having no file descriptor left.
pub async fn recover(error: io::Error) {
    if error.kind() != io::ErrorKind::ConnectionAborted {
        tracing::warn!("cannot accept a connection: {error}");
        sleep(Duration::from_secs(1)).await;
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
