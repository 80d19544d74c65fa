//! A store on a thread of its own, so that the game never waits for encoding or for the disk.

use crate::{Error, Store};
use runehold_world::{Changes, Id, Record};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{io, iter, thread};

/// Scripts' values nest, and are encoded by recursion.
const STACK_BYTES: usize = 16 << 20;

type Committed = Box<dyn FnOnce(Result<(), &Error>) + Send>;
type Loaded = Box<dyn FnOnce(Result<Vec<Record>, Error>) + Send>;

enum Job {
    Commit(Changes, Committed),
    Load(Id, Loaded),
}

/// Dropping it waits for the jobs that it has been given, and closes the store.
pub struct Writer {
    jobs: Sender<Job>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Writer {
    pub fn start(store: Store) -> io::Result<Self> {
        let (jobs, queue) = channel();
        let thread = thread::Builder::new().name("store".into()).stack_size(STACK_BYTES);
        Ok(Self { jobs, thread: Some(thread.spawn(move || work(store, &queue))?) })
    }

    /// Commits these changes, with any that failed before. `done` runs on the writer's thread.
    pub fn commit(&self, changes: Changes, done: impl FnOnce(Result<(), &Error>) + Send + 'static) {
        self.give(Job::Commit(changes, Box::new(done)));
    }

    /// Reads a character's shelf, as of all the changes given so far. `done` runs on the writer's thread.
    pub fn load(&self, character: Id, done: impl FnOnce(Result<Vec<Record>, Error>) + Send + 'static) {
        self.give(Job::Load(character, Box::new(done)));
    }

    fn give(&self, job: Job) {
        assert!(self.jobs.send(job).is_ok(), "the store's thread has panicked");
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.jobs = channel().0;
        // A panic there has been reported already.
        let _ = self.thread.take().map(thread::JoinHandle::join);
    }
}

/// All the batches that wait share one transaction, so a slow disk costs time but builds no queue.
fn work(mut store: Store, queue: &Receiver<Job>) {
    for first in queue {
        let (mut commits, mut loads) = (Vec::new(), Vec::new());
        let jobs: Vec<Job> = iter::once(first).chain(queue.try_iter()).collect();
        for job in jobs {
            match job {
                Job::Commit(changes, done) => {
                    store.add(changes);
                    commits.push(done);
                }
                Job::Load(character, done) => loads.push((character, done)),
            }
        }
        if !commits.is_empty() {
            let outcome = store.commit();
            commits.into_iter().for_each(|done| done(outcome.as_ref().copied()));
        }
        loads.into_iter().for_each(|(character, done)| done(store.shelf(character)));
    }
}
