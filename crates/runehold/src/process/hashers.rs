//! A few threads for passwords. They give way to the game, so a rush of logins slows only the logins. The game
//! asks for a few hashes at a time, which keeps this queue short.

use super::inbox::Post;
use crate::passwords::Hasher;
use runehold_game::{Input, Secret, Ticket};
use runehold_world::Password;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::{io, iter, thread};

/// Each takes 19 MiB while it works.
const MOST_THREADS: usize = 4;

type Job = Box<dyn FnOnce(&Hasher, &Post) + Send>;

pub struct Hashers(Sender<Job>);

impl Hashers {
    pub fn start(post: &Post) -> io::Result<Self> {
        let (jobs, queue) = channel::<Job>();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS) {
            let (queue, post) = (Arc::clone(&queue), post.clone());
            thread::Builder::new().name("passwords".into()).spawn(move || {
                // Only Linux keeps a priority for each thread. Without one, hashing is no less correct.
                if cfg!(target_os = "linux") {
                    let _ = rustix::process::nice(10);
                }
                iter::from_fn(|| queue.lock().ok()?.recv().ok()).for_each(|job| job(&Hasher::default(), &post));
            })?;
        }
        Ok(Self(jobs))
    }

    pub fn hash(&self, ticket: Ticket, password: Secret) {
        self.give(move |hasher, post| {
            let hash = hasher.hash(&password);
            post.answer(move || Input::Hashed { ticket, hash });
        });
    }

    pub fn verify(&self, ticket: Ticket, password: Secret, hash: Password) {
        self.give(move |hasher, post| {
            let (matches, upgraded) = hasher.verify(&password, &hash);
            post.answer(move || Input::Verified { ticket, matches, upgraded });
        });
    }

    fn give(&self, job: impl FnOnce(&Hasher, &Post) + Send + 'static) {
        assert!(self.0.send(Box::new(job)).is_ok(), "the password threads have panicked");
    }
}
