//! The world's one loop. A turn waits, lets time pass, feeds the game all that has come, and writes one batch back:
//! three system calls, however many commands it holds.

use super::backups::Backups;
use super::hashers::Hashers;
use super::inbox::{self, Inbox, Mail, Post};
use super::recorder::{Culprit, Recorder};
use super::saver::Saver;
use super::tally::Tally;
use super::watcher::Watcher;
use crate::data::DataFolder;
use crate::sources::Sources;
use anyhow::{Result, anyhow};
use runehold_game::{Game, Gravity, Input, Request};
use runehold_session::{Control, ControlId, Decoder, Encoder, ToGateway, ToWorld};
use runehold_store::Store;
use runehold_world::{Span, Time};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};
use std::{cell::RefCell, rc::Rc, thread};

/// When timers have run for this long, commands have their turn.
const TIMERS_TURN: Span = Span(10);
/// Editors save in several steps, so a reload waits until the files have been still for this long.
const SETTLING: Span = Span(100);
/// A signal to every process of a service reaches the gateway too, and its `Stop` logs players out properly.
const WAIT_FOR_STOP: Span = Span::seconds(1);
/// How far past a timer's crash the next process saves each new timer before running it.
const WARY: Span = Span::seconds(5);
/// How far `/metrics` may be behind.
const FIGURES: Span = Span::seconds(1);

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
    post: Post,
    backups: Backups,
    tally: Tally,
    /// The game adds each command to it, since only the game knows which words could be a password.
    recorder: Rc<RefCell<Recorder>>,
    /// One moment, by the machine's clock and by the game's.
    epoch: (Instant, Time),
    signalled: Arc<AtomicBool>,
    exit_at: Option<Time>,
    reload_at: Option<Time>,
    figures_at: Option<Time>,
    wary_until: Time,
}

impl Turns {
    pub fn new(
        mut game: Game,
        sources: Sources,
        data: &DataFolder,
        store: Store,
        recorder: Recorder,
        link: UnixStream,
    ) -> Result<Self> {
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
        let (recorder, tally) = (Rc::new(RefCell::new(recorder)), Tally::default());
        let (record, commands) = (Rc::clone(&recorder), Rc::clone(&tally.commands));
        game.on_command = Some(Box::new(move |name, command, words| {
            record.borrow_mut().input(&[name, "'s line: ", command, " ", words]);
            commands.update(|count| count + 1);
        }));
        Ok(Self {
            backups: Backups::new(data, sources.settings.backups, post.clone()),
            hashers: Hashers::start(&post)?,
            saver: Saver::start(store, post.clone(), game.world())?,
            epoch: (Instant::now(), game.world().now()),
            incoming: Decoder::new(),
            outgoing: Encoder::new(),
            figures_at: Some(Time(0)),
            exit_at: None,
            reload_at: None,
            wary_until: Time(0),
            game,
            sources,
            link,
            inbox,
            post,
            tally,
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
        // Players wait for this process to exit, and freeing a world piece by piece would only keep them longer.
        std::mem::forget(self.game);
        saved.map_err(|cause| anyhow!("the last changes could not be saved: {cause}")).and(outcome)
    }

    fn serve(&mut self) -> Result<()> {
        let culprit = self.recorder.borrow().culprit();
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
        let mut woke = Instant::now();
        loop {
            self.take_messages()?;
            self.send_figures()?;
            if self.take_output() || !self.write() || self.exit_at.is_some_and(|at| at <= self.now()) {
                return Ok(());
            }
            self.tally.busy += woke.elapsed();
            let [has_messages, has_mail] = self.wait()?;
            woke = Instant::now();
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
                // A kill from outside may land in any timer. One that is to blame does it again.
                let is_to_blame = self.recorder.borrow_mut().suspect(serial);
                let notice =
                    || Input::Notice("The last world process died in a timer, which will be tried again.".into());
                self.feed(if is_to_blame { Input::SetAside { serial } } else { notice() }, "the blaming of a timer");
                // A timer that was younger than the last commit is gone, and will be made again under another
                // number. Next time it is saved first, and so can be found.
                self.wary_until = at + WARY;
                let _ = self.saver.commit_now(self.game.world_mut());
            }
        }
    }

    /// A turn that does no more than this sets no time for another, so an idle world sleeps.
    fn send_figures(&mut self) -> Result<()> {
        let now = self.now();
        if *self.figures_at.get_or_insert(now + FIGURES) <= now {
            self.figures_at = None;
            self.outgoing.push(&self.tally.figures(self.game.world()))?;
        }
        Ok(())
    }

    fn now(&self) -> Time {
        self.epoch.1 + Span(self.epoch.0.elapsed().as_millis() as u64)
    }

    /// Sleeps until something is due, and says whether the link and the inbox have anything.
    fn wait(&mut self) -> Result<[bool; 2]> {
        let now = self.now();
        let commit = self.saver.attend(self.game.world_mut(), now);
        let timer = self.game.world().next_due().map(|due| due.at);
        let until = [commit, timer, self.reload_at, self.figures_at, self.exit_at].into_iter().flatten().min();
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
        self.recorder.borrow_mut().input(&[description]);
        self.game.handle(input);
        self.recorder.borrow_mut().clear();
    }

    fn pass_time(&mut self) {
        let now = self.now();
        if self.reload_at.is_some_and(|at| at <= now) {
            self.reload();
        }
        loop {
            let Some(due) = self.game.world().next_due().filter(|due| due.at <= now) else {
                return self.game.handle(clock(now));
            };
            if due.at < self.wary_until && !self.saver.has_taken(due.serial) {
                let _ = self.saver.commit_now(self.game.world_mut());
            }
            self.recorder.borrow_mut().timer(due);
            self.tally.timers += 1;
            self.game.handle(Input::Timer);
            self.recorder.borrow_mut().clear();
            if self.now() - now > TIMERS_TURN {
                return;
            }
        }
    }

    fn take_messages(&mut self) -> Result<()> {
        while let Some(message) = self.incoming.pop()? {
            let description = match &message {
                ToWorld::Line { session, .. } => {
                    let account = self.game.character_of(*session).and_then(|who| self.game.world().account(who));
                    ["a line from ", account.map_or("someone at login", |account| &account.name)]
                }
                ToWorld::Control { id, request: Control::Rehearse } => {
                    self.rehearse(Some(*id));
                    continue;
                }
                ToWorld::Disconnected { .. } => ["a disconnection", ""],
                ToWorld::Control { request: Control::Eval { .. }, .. } => ["`ctl eval`", ""],
                _ => ["a message from the gateway", ""],
            };
            self.recorder.borrow_mut().input(&description);
            self.game.handle(Input::Gateway(message));
            self.recorder.borrow_mut().clear();
        }
        Ok(())
    }

    fn take_mail(&mut self) -> Result<()> {
        for mail in self.inbox.collect()? {
            match mail {
                Mail::Answer(input) => self.feed(input(), "a login, or a change of password"),
                Mail::Edited => self.reload_at = Some(self.now() + SETTLING),
                Mail::Rehearsed { caller, result } => self.conclude_rehearsal(caller, result)?,
                Mail::BackedUp(result) => {
                    self.tally.cannot_back_up = result.is_err();
                    if let Err(why) = result {
                        self.feed(Input::Notice(format!("The daily backup has failed: {why}")), "a notice");
                    }
                }
                Mail::Committed { tickets, result, took } => {
                    self.tally.count_commit(took, result.is_err());
                    if result.is_ok() {
                        self.backups.attend(unix_seconds());
                    }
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
        self.recorder.borrow_mut().input(&["the players' prompts"]);
        let output = self.game.take_output();
        self.recorder.borrow_mut().clear();
        for message in &output.messages {
            if *message == (ToGateway::Shutdown { restart: true }) {
                self.rehearse(None);
            } else if let Err(error) = self.outgoing.push(message) {
                tracing::error!("some output was dropped: {error}");
            }
        }
        for (gravity, line) in output.log {
            match gravity {
                Gravity::Note => tracing::info!(target: "game", "{line}"),
                Gravity::Fault => {
                    self.tally.faults += 1;
                    tracing::error!(target: "game", "{line}");
                }
            }
        }
        let mut has_reloaded = false;
        for request in output.requests {
            match request {
                Request::Hash { ticket, password } => self.hashers.hash(ticket, password),
                Request::Verify { ticket, password, hash } => self.hashers.verify(ticket, password, hash),
                Request::Load { character } => self.saver.load(self.game.world_mut(), character),
                Request::Commit { ticket } => self.saver.ask(ticket),
                Request::Files { ticket, errand } => {
                    self.watcher.iter_mut().for_each(Watcher::refresh);
                    self.feed(self.sources.answer(self.game.world().content(), ticket, errand), "a reload, or a save");
                    has_reloaded = true;
                }
            }
        }
        output.stopped || (has_reloaded && self.take_output())
    }

    fn rehearse(&self, caller: Option<ControlId>) {
        let post = self.post.clone();
        thread::spawn(move || post.send(Mail::Rehearsed { caller, result: super::rehearsal::hold() }));
    }

    /// A restart would also lose whatever cannot be saved.
    fn conclude_rehearsal(&mut self, caller: Option<ControlId>, result: Result<(), String>) -> Result<()> {
        let save =
            |()| self.saver.commit_now(self.game.world_mut()).map_err(|why| format!("it cannot be saved ({why})"));
        let result = result.and_then(save).map_err(|why| format!("The world was not restarted, and plays on: {why}"));
        match (caller, result) {
            (Some(id), result) => {
                self.outgoing.push(&ToGateway::ControlReply { id, reply: result.map(|()| String::new()) })?
            }
            (None, Ok(())) => self.outgoing.push(&ToGateway::Shutdown { restart: true })?,
            (None, Err(why)) => self.feed(Input::Notice(why), "a notice"),
        }
        Ok(())
    }

    fn reload(&mut self) {
        self.reload_at = None;
        let Some(watcher) = &mut self.watcher else { return };
        let result = watcher.reload(&self.sources, self.game.world().content());
        self.feed(Input::Reloaded { ticket: None, result }, "a reload");
    }
}

fn clock(now: Time) -> Input {
    Input::Clock { now, unix_seconds: unix_seconds() as i64 }
}

fn unix_seconds() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}
