//! The gateway's end of the control socket.

use super::{Request, Status, by_short_path, json_line};
use crate::Error;
use crate::hub::SharedHub;
use crate::listener::recover;
use crate::supervisor::Order;
use serde::Serialize;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixSocket, UnixStream};
use tokio::sync::{mpsc, watch};
use tokio::task::spawn_local;
use tokio::time::timeout;

const MAX_REQUEST: u64 = 1 << 20;
/// How long a request waits for a world that is starting.
const PATIENCE: Duration = Duration::from_secs(5);

/// Someone who waits for an answer.
pub struct Caller(UnixStream);

impl Caller {
    pub async fn answer(mut self, answer: &Result<impl Serialize, String>) {
        if let Ok(line) = json_line(answer) {
            // A caller that has gone needs no answer.
            let _ = self.0.write_all(&line).await;
        }
    }

    async fn request(&mut self) -> Result<Request, String> {
        let mut line = String::new();
        let read = BufReader::new((&mut self.0).take(MAX_REQUEST)).read_line(&mut line).await;
        if read.map_err(|error| error.to_string())? as u64 == MAX_REQUEST {
            return Err(format!("the request is over the limit of {MAX_REQUEST} bytes"));
        }
        serde_json::from_str(&line).map_err(|error| format!("the running server does not know that request: {error}"))
    }
}

#[derive(Clone)]
pub struct Desk {
    pub hub: SharedHub,
    pub orders: mpsc::UnboundedSender<Order>,
    pub world_pid: watch::Receiver<Option<u32>>,
}

pub fn bind(path: &Path) -> Result<UnixListener, Error> {
    let listen = |path: &Path| {
        // If something stays in the way, binding says so.
        let _ = fs::remove_file(path);
        let socket = UnixSocket::new_stream()?;
        socket.bind(path)?;
        // Nobody can connect until it listens.
        fs::set_permissions(path, Permissions::from_mode(0o600))?;
        socket.listen(64)
    };
    by_short_path(path, listen).map_err(|cause| Error::ControlSocket { path: path.into(), cause })
}

impl Desk {
    pub async fn accept(self, listener: UnixListener) {
        loop {
            match listener.accept().await {
                Ok((stream, _)) => drop(spawn_local(self.clone().serve(Caller(stream)))),
                Err(error) => recover(error).await,
            }
        }
    }

    async fn serve(mut self, mut caller: Caller) {
        match caller.request().await {
            Ok(Request::Stop) => drop(self.orders.send(Order::Stop(Some(caller)))),
            Ok(Request::Restart) => drop(self.orders.send(Order::Restart(Some(caller)))),
            Ok(Request::Status) => {
                let world_pid = self.await_world().await;
                let players = self.hub.borrow().players();
                caller.answer(&Ok(Status { players, gateway_pid: std::process::id(), world_pid })).await;
            }
            Ok(Request::World(request)) => {
                let fault = match self.await_world().await {
                    Some(_) => "the world stopped before it answered",
                    None => "the world is not running at the moment; try again",
                };
                let reply = self.hub.borrow_mut().ask(request);
                caller.answer(&reply.await.unwrap_or_else(|_| Err(fault.into()))).await;
            }
            Err(fault) => caller.answer(&Err::<(), _>(fault)).await,
        }
    }

    async fn await_world(&mut self) -> Option<u32> {
        *timeout(PATIENCE, self.world_pid.wait_for(Option::is_some)).await.ok()?.ok()?
    }
}
