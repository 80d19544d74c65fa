//! The world's figures for `/metrics`.

use runehold_session::{Figure, ToGateway};
use runehold_world::World;
use std::{cell::Cell, rc::Rc, time::Duration};

#[derive(Default)]
pub struct Tally {
    pub commands: Rc<Cell<u64>>,
    pub timers: u64,
    pub faults: u64,
    pub busy: Duration,
    commits: u64,
    failed_commits: u64,
    commit_time: Duration,
    cannot_save: bool,
    pub cannot_back_up: bool,
}

impl Tally {
    pub fn count_commit(&mut self, took: Duration, has_failed: bool) {
        self.commits += 1;
        self.failed_commits += u64::from(has_failed);
        self.commit_time += took;
        self.cannot_save = has_failed;
    }

    pub fn figures(&self, world: &World) -> ToGateway {
        let (entities, pending) = world.size();
        let figures = [
            ("commands_total", "Commands that players have given.", self.commands.get() as f64),
            ("timers_total", "Timers that have run.", self.timers as f64),
            ("faults_total", "Faults that were reported to builders.", self.faults as f64),
            ("busy_seconds_total", "Time that the game's thread has spent working.", self.busy.as_secs_f64()),
            ("commits_total", "Commits, whether or not they succeeded.", self.commits as f64),
            ("commit_failures_total", "Commits that failed.", self.failed_commits as f64),
            ("commit_seconds_total", "Time from the start of each commit to its end.", self.commit_time.as_secs_f64()),
            ("saving_failing", "Whether the last commit failed.", u8::from(self.cannot_save).into()),
            ("backup_failing", "Whether today's backup has failed.", u8::from(self.cannot_back_up).into()),
            ("entities", "Rooms, characters, items and effects in the game.", entities as f64),
            ("timers", "Timers that are pending.", pending as f64),
        ];
        let figure = |(name, help, value): (&str, &str, _)| Figure { name: name.into(), help: help.into(), value };
        ToGateway::Figures { figures: figures.map(figure).into() }
    }
}
