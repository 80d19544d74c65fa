//! The ports.

use crate::entrance::Entrance;
use crate::{Error, Listener, Service};
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::spawn_local;
use tokio::time::sleep;

/// Room for a crowd that reconnects at once.
const BACKLOG: u32 = 4096;

/// Also puts in `listener` the address that it has been given.
pub fn bind(listener: &mut Listener) -> Result<TcpListener, Error> {
    let (socket, address) = match listen(listener.address) {
        Err(Error::PortInUse(taken)) if listener.may_move => listen(SocketAddr::new(taken.ip(), 0))
            .inspect(|(_, free)| tracing::warn!("{taken} is in use, so {free} stands in for it")),
        outcome => outcome,
    }?;
    listener.address = address;
    Ok(socket)
}

fn listen(address: SocketAddr) -> Result<(TcpListener, SocketAddr), Error> {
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

pub async fn accept(listener: TcpListener, service: Service, entrance: Rc<Entrance>) {
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                drop(spawn_local(entrance.clone().receive(service, socket, peer.ip().to_canonical())))
            }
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
