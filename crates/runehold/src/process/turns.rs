//! The world's one loop. A turn waits, lets time pass, feeds the game all that has come, and writes one batch back:
//! three system calls, however many commands it holds.

use super::discretion::Discretion;
use super::hashers::Hashers;
use super::inbox::{self, Inbox, Mail};
use super::recorder::{Culprit, Recorder};
use super::saver::Saver;
use super::watcher::Watcher;
use crate::sources::Sources;
use anyhow::{Result, anyhow};
use runehold_game::{Game, Gravity, Input, Request, Ticket};
use runehold_session::{Control, Decoder, Encoder, ToGateway, ToWorld};
use runehold_store::Store;
use runehold_world::{Span, Time};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

/// When timers have run for this long, commands have their turn.
const TIMERS_TURN: Span = Span(10);
/// Editors save in several steps, so a reload waits until the files have been still for this long.
const SETTLING: Span = Span(100);
/// A signal to every process of a service reaches the gateway too, and its `Stop` logs players out properly.
const WAIT_FOR_STOP: Span = Span::seconds(1);
/// How far past a timer's crash the next process saves each new timer before running it.
const WARY: Span = Span::seconds(5);

pub struct Turns {
    game: Game,
    sources: Sources,
    /// It blocks. The gateway never stops reading, and one that falls behind should slow the world.
    link: UnixStream,
    incoming: Decoder<ToWorld>,
    outgoing: Encoder<ToGateway>,
    inbox: Inbox,
    saver: Saver,
    hashers: Hashers,
    watcher: Option<Watcher>,
    recorder: Recorder,
    discretion: Discretion,
    /// One moment, by the machine's clock and by the game's.
    epoch: (Instant, Time),
    signalled: Arc<AtomicBool>,
    exit_at: Option<Time>,
    reload_at: Option<Time>,
    wary_until: Time,
}

impl Turns {
    pub fn new(game: Game, sources: Sources, store: Store, recorder: Recorder, link: UnixStream) -> Result<Self> {
        let (post, inbox) = inbox::open()?;
        let signalled = Arc::<AtomicBool>::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
            post.ring_on(signal)?;
        }
        let watcher = sources.folder().and_then(|folder| {
            let warn = |error: &_| tracing::warn!("cannot watch for edits ({error}); use `reload` after one");
            Watcher::start(folder, post.clone()).inspect_err(warn).ok()
        });
        Ok(Self {
            hashers: Hashers::start(&post)?,
            saver: Saver::start(store, post, game.world())?,
            epoch: (Instant::now(), game.world().now()),
            incoming: Decoder::new(),
            outgoing: Encoder::new(),
            discretion: Discretion::default(),
            exit_at: None,
            reload_at: None,
            wary_until: Time(0),
            game,
            sources,
            link,
            inbox,
            watcher,
            recorder,
            signalled,
        })
    }

    /// Returns after the last commit, when the world is told to stop or the gateway goes.
    pub fn run(mut self) -> Result<()> {
        let outcome = self.serve();
        let saved = self.saver.commit_now(self.game.world_mut());
        // Farewells wait for the commit. They have nowhere to go if the gateway has gone.
        let _ = self.outgoing.write_to(&mut self.link);
        saved.map_err(|cause| anyhow!("the last changes could not be saved: {cause}")).and(outcome)
    }

    fn serve(&mut self) -> Result<()> {
        let culprit = self.recorder.culprit();
        self.outgoing.push(&ToGateway::Ready)?;
        // Nothing happens before `Begin`, so that those who are still connected miss none of it.
        let begin = loop {
            match self.incoming.pop()? {
                Some(begin) => break begin,
                None if self.write() && self.read() => {}
                None => return Ok(()),
            }
        };
        self.epoch.0 = Instant::now();
        // The date, with no game time passing.
        self.game.handle(clock(Time(0)));
        self.feed(Input::Gateway(begin), "the return of the connected players");
        culprit.into_iter().for_each(|culprit| self.blame(culprit));
        loop {
            self.take_messages()?;
            if self.take_output() || !self.write() || self.exit_at.is_some_and(|at| at <= self.now()) {
                return Ok(());
            }
            let [has_messages, has_mail] = self.wait()?;
            self.pass_time();
            if has_mail {
                self.take_mail()?;
            }
            if has_messages && !self.read() {
                return Ok(());
            }
        }
    }

    fn blame(&mut self, culprit: Culprit) {
        match culprit {
            Culprit::Input(input) => {
                self.feed(Input::Notice(format!("The last world process died while it ran {input}")), "a notice");
            }
            Culprit::Timer { serial, at } => {
                self.feed(Input::SetAside { serial }, "the setting aside of a timer");
                // A timer that was younger than the last commit is gone, and will be made again under another
                // number. Next time it is saved first, and so can be found.
                self.wary_until = at + WARY;
                let _ = self.saver.commit_now(self.game.world_mut());
            }
        }
    }

    fn now(&self) -> Time {
        self.epoch.1 + Span(self.epoch.0.elapsed().as_millis() as u64)
    }

    /// Sleeps until something is due, and says whether the link and the inbox have anything.
    fn wait(&mut self) -> Result<[bool; 2]> {
        let now = self.now();
        let commit = self.saver.attend(self.game.world_mut(), now);
        let timer = self.game.world().next_due().map(|due| due.at);
        let until = [commit, timer, self.reload_at, self.exit_at].into_iter().flatten().min();
        let left = |until: Time| Duration::from_millis((until - self.epoch.1).0).saturating_sub(self.epoch.0.elapsed());
        let timeout = until.map(|until| Timespec::try_from(left(until))).transpose()?;
        let mut watched = [PollFd::new(&self.link, PollFlags::IN), PollFd::new(&self.inbox, PollFlags::IN)];
        match poll(&mut watched, timeout.as_ref()) {
            Ok(_) | Err(Errno::INTR) => Ok(watched.map(|one| !one.revents().is_empty())),
            Err(error) => Err(error.into()),
        }
    }

    /// Whether the gateway is still there.
    fn read(&mut self) -> bool {
        self.incoming.read_from(&mut self.link).is_ok_and(|count| count > 0)
    }

    /// Whether the gateway is still there.
    fn write(&mut self) -> bool {
        self.outgoing.write_to(&mut self.link).is_ok()
    }

    fn feed(&mut self, input: Input, description: &str) {
        self.recorder.input(&[description]);
        self.game.handle(input);
        self.recorder.clear();
    }

    fn pass_time(&mut self) {
        let now = self.now();
        if self.reload_at.is_some_and(|at| at <= now) {
            self.reload(None);
        }
        loop {
            let Some(due) = self.game.world().next_due().filter(|due| due.at <= now) else {
                return self.game.handle(clock(now));
            };
            if due.at < self.wary_until && !self.saver.has_taken(due.serial) {
                let _ = self.saver.commit_now(self.game.world_mut());
            }
            self.recorder.timer(due);
            self.game.handle(Input::Timer);
            self.recorder.clear();
            if self.now() - now > TIMERS_TURN {
                return;
            }
        }
    }

    fn take_messages(&mut self) -> Result<()> {
        while let Some(message) = self.incoming.pop()? {
            let description = match &message {
                ToWorld::Line { session, text } => self.discretion.describe(self.game.world(), *session, text),
                ToWorld::Disconnected { session } => {
                    self.discretion.forget(*session);
                    ["a disconnection", "", ""]
                }
                ToWorld::Control { request: Control::Eval { .. }, .. } => ["`ctl eval`", "", ""],
                _ => ["a message from the gateway", "", ""],
            };
            self.recorder.input(&description);
            self.game.handle(Input::Gateway(message));
            self.recorder.clear();
        }
        Ok(())
    }

    fn take_mail(&mut self) -> Result<()> {
        for mail in self.inbox.collect()? {
            match mail {
                Mail::Answer(input) => self.feed(input(), "a login, or a change of password"),
                Mail::Edited => self.reload_at = Some(self.now() + SETTLING),
                Mail::Committed { tickets, result } => {
                    if let Some(notice) = self.saver.finished(&result) {
                        self.feed(Input::Notice(notice), "a notice");
                    }
                    for ticket in tickets {
                        self.feed(Input::Committed { ticket, result: result.clone() }, "the end of a save");
                    }
                }
            }
        }
        if self.signalled.load(Ordering::Relaxed) {
            self.exit_at = self.exit_at.or(Some(self.now() + WAIT_FOR_STOP));
        }
        Ok(())
    }

    /// Returns whether the game has stopped.
    fn take_output(&mut self) -> bool {
        self.recorder.input(&["the players' prompts"]);
        let output = self.game.take_output();
        self.recorder.clear();
        for message in &output.messages {
            self.discretion.observe(self.game.world(), message);
            if let Err(error) = self.outgoing.push(message) {
                tracing::error!("some output was dropped: {error}");
            }
        }
        for (gravity, line) in output.log {
            match gravity {
                Gravity::Note => tracing::info!("{line}"),
                Gravity::Fault => tracing::error!("{line}"),
            }
        }
        let mut has_reloaded = false;
        for request in output.requests {
            match request {
                Request::Hash { ticket, password } => self.hashers.hash(ticket, password),
                Request::Verify { ticket, password, hash } => self.hashers.verify(ticket, password, hash),
                Request::Load { character } => self.saver.load(self.game.world_mut(), character),
                Request::Commit { ticket } => self.saver.ask(ticket),
                Request::Reload { ticket } => {
                    self.reload(Some(ticket));
                    has_reloaded = true;
                }
            }
        }
        output.stopped || (has_reloaded && self.take_output())
    }

    fn reload(&mut self, ticket: Option<Ticket>) {
        self.reload_at = None;
        self.watcher.iter_mut().for_each(Watcher::refresh);
        self.feed(Input::Reloaded { ticket, result: self.sources.reload(self.game.world().content()) }, "a reload");
    }
}

fn clock(now: Time) -> Input {
    Input::Clock { now, unix_seconds: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64) }
}
