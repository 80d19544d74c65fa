//! The gateway from start to stop.

use crate::connection::Connection;
use crate::control::server::{self as control, Desk};
use crate::hub::{Hub, SharedHub};
use crate::process::{self, Process};
use crate::supervisor::{Order, Supervisor};
use crate::{Config, Error, listener};
use std::io;
use std::os::unix::net::UnixStream;
use std::time::Duration;
use tokio::runtime::{Builder, LocalOptions};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::spawn_local;
use tokio::time::{sleep, timeout};

/// How long clients have to take their last output when the server stops.
const FAREWELL: Duration = Duration::from_secs(2);
/// Tasks run between two looks for new events: as many as one look can find.
const EVENT_INTERVAL: u32 = 1024;

/// Serves until SIGINT, SIGTERM or [`crate::control::stop`].
pub fn run(config: Config) -> Result<(), Error> {
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("cannot raise the limit on open files, which bounds the number of connections: {error}");
    }
    let (program, args) = (config.world_program.clone(), config.world_args.clone());
    let signals = [SignalKind::interrupt(), SignalKind::terminate()];
    run_with(config, &signals, |link| process::spawn(&program, &args, link))
}

/// As [`run`], with whatever `launch` puts at the far end of each link.
pub fn run_with<P: Process>(
    config: Config,
    signals: &[SignalKind],
    launch: impl FnMut(UnixStream) -> io::Result<P>,
) -> Result<(), Error> {
    let mut builder = Builder::new_current_thread();
    let runtime = builder.enable_all().event_interval(EVENT_INTERVAL).build_local(LocalOptions::default());
    runtime.map_err(Error::Runtime)?.block_on(serve(config, signals, launch))
}

async fn serve<P: Process>(
    config: Config,
    signals: &[SignalKind],
    launch: impl FnMut(UnixStream) -> io::Result<P>,
) -> Result<(), Error> {
    let (order_sender, orders) = mpsc::unbounded_channel();
    for &kind in signals {
        let (mut signal, orders) = (signal(kind).map_err(Error::Runtime)?, order_sender.clone());
        spawn_local(async move { signal.recv().await.map(|()| orders.send(Order::Stop(None))) });
    }
    let (telnet, address) = listener::bind(config.telnet)?;
    let hub = Hub::new(config.limits);
    let (pid_sender, world_pid) = watch::channel(None);
    let desk = Desk { hub: hub.clone(), orders: order_sender, world_pid };
    let controlling = spawn_local(desk.accept(control::bind(&config.control_socket)?));

    // Until the first world is ready, clients wait in the listener's queue.
    let (ready_sender, ready) = oneshot::channel();
    let accept = listener::accept(telnet, hub.clone());
    let accepting = spawn_local(async move {
        if ready.await.is_ok() {
            (config.on_ready)(address);
            accept.await;
        }
    });
    let mut supervisor = Supervisor::new(hub.clone(), orders, pid_sender, ready_sender);
    let outcome = supervisor.run(launch).await;

    accepting.abort();
    let _ = accepting.await;
    dismiss_clients(&hub).await;
    controlling.abort();
    let _ = std::fs::remove_file(&config.control_socket);
    drop(config.data_lock);
    let answer = outcome.as_ref().map_err(Error::to_string);
    for caller in supervisor.into_stoppers().await {
        caller.answer(&answer).await;
    }
    outcome
}

async fn dismiss_clients(hub: &SharedHub) {
    hub.borrow_mut().each_connection(Connection::close);
    let written = async {
        loop {
            sleep(Duration::from_millis(5)).await;
            if !hub.borrow().has_output() {
                break;
            }
        }
    };
    let _ = timeout(FAREWELL, written).await;
}
