//! Keeps a world process running until the owner says stop.

use crate::Error;
use crate::control::server::Caller;
use crate::hub::SharedHub;
use crate::link::Link;
use crate::process::Process;
use crate::relay::{News, relay};
use runehold_session::ToWorld;
use std::io;
use std::os::unix::net::UnixStream;
use std::panic::resume_unwind;
use std::process::ExitStatus;
use std::time::Duration;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::spawn_local;
use tokio::time::{Instant, sleep, sleep_until, timeout};

/// A world that has not exited this long after it was told to, or after it closed the link, is killed.
const PATIENCE: Duration = Duration::from_secs(60);
/// A world that dies after running this long is started again at once.
const STEADY: Duration = Duration::from_secs(2);
const FIRST_DELAY: Duration = Duration::from_millis(50);
const LONGEST_DELAY: Duration = Duration::from_secs(5);
/// Players are told of a delay this long.
const NOTICEABLE: Duration = Duration::from_secs(1);

/// One from a signal or from the game has no caller.
pub enum Order {
    Stop(Option<Caller>),
    Restart(Option<Caller>),
}

pub struct Supervisor {
    hub: SharedHub,
    orders: mpsc::UnboundedReceiver<Order>,
    /// The process that is taking input.
    world_pid: watch::Sender<Option<u32>>,
    /// Taken when the first world is ready.
    first_ready: Option<oneshot::Sender<()>>,
    stopping: bool,
    stoppers: Vec<Caller>,
    restarters: Vec<Option<Caller>>,
}

/// How one world process ended.
struct Life {
    status: ExitStatus,
    ready_at: Option<Instant>,
    was_told_to_stop: bool,
}

impl Supervisor {
    pub fn new(
        hub: SharedHub,
        orders: mpsc::UnboundedReceiver<Order>,
        world_pid: watch::Sender<Option<u32>>,
        first_ready: oneshot::Sender<()>,
    ) -> Self {
        let first_ready = Some(first_ready);
        Self { hub, orders, world_pid, first_ready, stopping: false, stoppers: Vec::new(), restarters: Vec::new() }
    }

    /// Returns when the last world process has exited. `launch` is given the world's end of each link.
    pub async fn run<P: Process>(&mut self, mut launch: impl FnMut(UnixStream) -> io::Result<P>) -> Result<(), Error> {
        let mut delay = Duration::ZERO;
        loop {
            let outcome = self.attend(&mut launch).await;
            self.world_pid.send_replace(None);
            self.hub.borrow_mut().lose_world();
            let fault = match outcome {
                Err(error) => error,
                Ok(Life { status, ready_at: None, .. }) => Error::NeverReady(status),
                Ok(Life { status, was_told_to_stop: true, .. }) if status.success() => {
                    if self.stopping {
                        return Ok(());
                    }
                    delay = Duration::ZERO;
                    continue;
                }
                Ok(Life { status, ready_at: Some(ready_at), .. }) => {
                    if ready_at.elapsed() >= STEADY {
                        delay = Duration::ZERO;
                    }
                    Error::NotSaved(status)
                }
            };
            if self.stopping || self.first_ready.is_some() {
                return Err(fault);
            }
            tracing::error!("{fault}; starting it again");
            self.answer_restarters(Err(format!("{fault}; the gateway is starting it again"))).await;
            self.pause(delay).await;
            if self.stopping {
                return Err(fault);
            }
            delay = (delay * 2).clamp(FIRST_DELAY, LONGEST_DELAY);
        }
    }

    /// Those who wait to hear that the server has stopped.
    pub async fn into_stoppers(mut self) -> Vec<Caller> {
        while let Ok(order) = self.orders.try_recv() {
            self.note(order);
        }
        self.answer_restarters(Err("the server has stopped".into())).await;
        self.stoppers
    }

    /// Sees one world process from its launch to its exit.
    async fn attend<P: Process>(&mut self, launch: impl FnOnce(UnixStream) -> io::Result<P>) -> Result<Life, Error> {
        let (link, theirs) = Link::pair().map_err(Error::Launch)?;
        let mut process = launch(theirs).map_err(Error::Launch)?;
        let (news_sender, mut news) = mpsc::unbounded_channel();
        let mut relay = spawn_local(relay(self.hub.clone(), link, news_sender));
        let (mut ready_at, mut was_told_to_stop, mut deadline) = (None, false, None);
        let relayed = loop {
            tokio::select! {
                biased;
                Some(news) = news.recv() => match news {
                    News::Ready => {
                        ready_at = Some(Instant::now());
                        self.world_pid.send_replace(process.id());
                        let _ = self.first_ready.take().map(|listener| listener.send(()));
                        self.answer_restarters(Ok(())).await;
                    }
                    News::Order(order) => self.note(order),
                },
                relayed = &mut relay => break relayed.unwrap_or_else(|error| resume_unwind(error.into_panic())),
                Some(order) = self.orders.recv() => self.note(order),
                () = sleep_until(deadline.unwrap_or_else(Instant::now)), if deadline.is_some() => {
                    tracing::error!("the world has not stopped after {PATIENCE:?}, and is being killed");
                    process.kill();
                    deadline = None;
                    continue;
                }
            }
            let should_stop = self.stopping || ready_at.is_some() && !self.restarters.is_empty();
            if should_stop {
                deadline.get_or_insert(Instant::now() + PATIENCE);
            }
            if should_stop && ready_at.is_some() && !was_told_to_stop {
                was_told_to_stop = true;
                self.world_pid.send_replace(None);
                self.hub.borrow_mut().uplink.send(&ToWorld::Stop { restarting: !self.stopping });
            }
        };
        if relayed.is_err() || timeout(PATIENCE, process.wait()).await.is_err() {
            process.kill();
        }
        let status = process.wait().await.map_err(Error::Launch)?;
        relayed.map_err(Error::Link)?;
        Ok(Life { status, ready_at, was_told_to_stop })
    }

    /// Waits before the next launch, unless the owner has something to say.
    async fn pause(&mut self, delay: Duration) {
        if (NOTICEABLE..NOTICEABLE * 2).contains(&delay) {
            let notice = "The world is restarting. You are still connected; please wait.";
            self.hub.borrow_mut().each_connection(|connection| connection.notify(notice));
        }
        tokio::select! {
            () = sleep(delay) => {}
            Some(order) = self.orders.recv() => self.note(order),
        }
    }

    fn note(&mut self, order: Order) {
        match order {
            Order::Stop(caller) => {
                self.stopping = true;
                self.stoppers.extend(caller);
            }
            Order::Restart(caller) => self.restarters.push(caller),
        }
    }

    async fn answer_restarters(&mut self, outcome: Result<(), String>) {
        for caller in self.restarters.drain(..).flatten() {
            caller.answer(&outcome).await;
        }
    }
}
