//! The gateway from start to stop.

use crate::bulletin::Bulletin;
use crate::connection::Connection;
use crate::control::server::{self as control, Desk};
use crate::crowd::Crowds;
use crate::entrance::Entrance;
use crate::hub::{Hub, SharedHub};
use crate::process::{self, Process};
use crate::supervisor::{Order, Supervisor};
use crate::tls::Tls;
use crate::{Config, Error, listener};
use std::io;
use std::os::unix::net::UnixStream;
use std::rc::Rc;
use std::time::Duration;
use tokio::runtime::{Builder, LocalOptions};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::{JoinSet, spawn_local};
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
    mut config: Config,
    signals: &[SignalKind],
    launch: impl FnMut(UnixStream) -> io::Result<P>,
) -> Result<(), Error> {
    let (order_sender, orders) = mpsc::unbounded_channel();
    for &kind in signals {
        let (mut signal, orders) = (signal(kind).map_err(Error::Runtime)?, order_sender.clone());
        spawn_local(async move { signal.recv().await.map(|()| orders.send(Order::Stop(None))) });
    }
    if !config.proxy.protocol.is_empty() && config.proxy.trusted.is_empty() {
        return Err(Error::NoProxies);
    }
    let needs_tls = config.listeners.iter().any(|listener| listener.service.is_encrypted());
    let tls = needs_tls.then(|| Tls::start(&config.tls)).transpose()?;
    // A port that the owner chose must not be taken by one that could move.
    config.listeners.sort_by_key(|listener| listener.may_move);
    let sockets = config.listeners.iter_mut().map(listener::bind).collect::<Result<Vec<_>, _>>()?;
    let hub = Hub::new(config.limits, Bulletin::new(&config.name, &config.listeners));
    let entrance = Rc::new(Entrance {
        hub: hub.clone(),
        crowds: Crowds::new(config.limits.connections_per_address),
        limits: config.limits,
        listeners: config.listeners.clone(),
        proxy: config.proxy,
        telnet: config.telnet,
        web: config.web,
        tls,
        last_warning: None.into(),
    });
    let (pid_sender, world_pid) = watch::channel(None);
    let desk = Desk { hub: hub.clone(), orders: order_sender, world_pid };
    let controlling = spawn_local(desk.accept(control::bind(&config.control_socket)?));

    // Until the first world is ready, clients wait in the listener's queue.
    let mut accepting = JoinSet::new();
    for (socket, listener) in sockets.into_iter().zip(&config.listeners) {
        let (accept, mut world_pid) =
            (listener::accept(socket, listener.service, entrance.clone()), pid_sender.subscribe());
        accepting.spawn_local(async move {
            let _ = world_pid.wait_for(Option::is_some).await;
            accept.await;
        });
    }
    let (ready_sender, ready) = oneshot::channel();
    spawn_local(async move { ready.await.map(|()| (config.on_ready)(config.listeners)) });
    let mut supervisor = Supervisor::new(hub.clone(), orders, pid_sender, ready_sender);
    let outcome = supervisor.run(launch).await;

    accepting.shutdown().await;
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
