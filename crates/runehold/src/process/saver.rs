//! When the world is committed. One commit is in flight at a time, so behind a slow disk changes merge in the
//! world rather than queue.

use super::inbox::{Mail, Post};
use runehold_game::{Input, Ticket};
use runehold_store::{Store, Writer};
use runehold_world::{Changes, Event, Id, Span, Time, Timer, World};
use rustc_hash::FxHashSet;
use std::sync::mpsc::channel;
use std::{io, mem, time::Instant};

/// The longest that a change waits for its commit to begin.
const AFTER_CHANGE: Span = Span(500);
/// Between commits of the clock alone, and between tries after a failure.
const IDLE: Span = Span::seconds(1);
/// Staff who have come in since the first notice must hear of it too.
const FAILURES_TO_A_NOTICE: u64 = 60;

pub struct Saver {
    writer: Writer,
    post: Post,
    in_flight: usize,
    /// When the next commit is due, once there is a reason for one.
    due: Option<Time>,
    last_commit: Time,
    /// The last serial number in the latest batch.
    taken: u64,
    waiting: Vec<Ticket>,
    /// Commits that have failed since the last that did not.
    failures: u64,
    /// The entities whose timers would gain time if a crash set the clock back.
    counting_down: FxHashSet<Id>,
}

impl Saver {
    pub fn start(store: Store, post: Post, world: &World) -> io::Result<Self> {
        let counts = |id: &Id| world.get(*id).is_some_and(|entity| counts_down(entity.timers()));
        Ok(Self {
            writer: Writer::start(store)?,
            post,
            in_flight: 0,
            due: None,
            last_commit: world.now(),
            taken: 0,
            waiting: Vec::new(),
            failures: 0,
            counting_down: world.census().into_iter().filter(counts).collect(),
        })
    }

    /// Has the next commit made as soon as it can be, and answered with this ticket.
    pub fn ask(&mut self, ticket: Ticket) {
        self.waiting.push(ticket);
    }

    pub fn load(&mut self, world: &mut World, character: Id) {
        if world.has_changes() {
            self.commit(world);
        }
        let post = self.post.clone();
        self.writer.load(character, move |records| {
            let records = records.map_err(|error| error.to_string());
            post.answer(move || Input::Loaded { character, records });
        });
    }

    /// Begins a commit if one is due, and says when to call again. Call it only between inputs. `now` is ahead of
    /// the world's own clock while its timers are behind.
    pub fn attend(&mut self, world: &mut World, now: Time) -> Option<Time> {
        if world.has_changes() {
            self.due.get_or_insert(now + AFTER_CHANGE);
        }
        if self.in_flight > 0 {
            return None;
        }
        let idle = (self.failures > 0 || !self.counting_down.is_empty()).then_some(self.last_commit + IDLE);
        let due = self.due.into_iter().chain(idle).min();
        if self.waiting.is_empty() && due.is_none_or(|due| due > now) {
            return due;
        }
        self.last_commit = now;
        self.commit(world);
        None
    }

    /// Notes how a commit ended, and returns what staff should be told.
    pub fn finished(&mut self, result: &Result<(), String>) -> Option<String> {
        self.in_flight -= 1;
        let before = self.failures;
        self.failures = if result.is_ok() { 0 } else { before + 1 };
        match result {
            Ok(()) => (before > 0).then(|| "The world is being saved again, and nothing was lost.".into()),
            Err(cause) => before
                .is_multiple_of(FAILURES_TO_A_NOTICE)
                .then(|| format!("The world cannot be saved ({cause}). Changes are kept in memory.")),
        }
    }

    /// Whether whatever has this serial number has been given to the store.
    pub fn has_taken(&self, serial: u64) -> bool {
        serial <= self.taken
    }

    /// Commits, and waits for the disk.
    pub fn commit_now(&mut self, world: &mut World) -> Result<(), String> {
        let ((sender, outcome), changes) = (channel(), self.take(world));
        self.writer.commit(changes, move |result| _ = sender.send(result.map_err(ToString::to_string)));
        let result = outcome.recv().map_err(|error| error.to_string()).flatten();
        // The next ordinary commit tries again, and tells staff.
        self.due = result.is_err().then(|| world.now());
        result
    }

    fn commit(&mut self, world: &mut World) {
        let (changes, tickets, post) = (self.take(world), mem::take(&mut self.waiting), self.post.clone());
        self.in_flight += 1;
        let began = Instant::now();
        self.writer.commit(changes, move |result| {
            post.send(Mail::Committed { tickets, result: result.map_err(ToString::to_string), took: began.elapsed() });
        });
    }

    fn take(&mut self, world: &mut World) -> Changes {
        let changes = world.take_changes();
        (self.due, self.taken) = (None, changes.clock.serial);
        for record in &changes.records {
            if record.situation.paused_at.is_none() && counts_down(&record.situation.timers) {
                self.counting_down.insert(record.id)
            } else {
                self.counting_down.remove(&record.id)
            };
        }
        changes.removed.iter().for_each(|id| _ = self.counting_down.remove(id));
        changes
    }
}

/// The game's own routines, such as wandering, may come a little late with no harm done.
fn counts_down(timers: &[Timer]) -> bool {
    timers.iter().any(|timer| !matches!(timer.event, Event::Routine(_)))
}
