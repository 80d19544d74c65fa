//! The queue for the password threads, where guessing is slowed.
//!
//! A wrong password holds back the next try from that address, and the next try at that name. Nothing is ever
//! refused, and an address with few failures of its own waits only briefly for a name, so no stranger can lock an
//! owner out. The threads are given a few jobs at a time; the rest wait here, one for each open session at most.

use crate::{Game, Input, Request, Secret};
use runehold_session::SessionId;
use runehold_world::{Event, Id, Password, Routine, Span, Time};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{IpAddr, Ipv6Addr};

/// Wrong passwords that cost no time.
const FREE_TRIES: u32 = 3;
const LONGEST_PAUSE: Span = Span::seconds(10);
/// The most that others' guesses at a name cost an address which has free tries left.
const BRIEF_PAUSE: Span = Span::seconds(2);
/// Failures are forgotten this long after the last.
const MEMORY: Span = Span::seconds(15 * 60);
const MOST_AT_ONCE: usize = 16;

#[derive(Default)]
pub struct Doorway {
    waiting: VecDeque<Job>,
    /// The address of each job that the threads have.
    working: Vec<IpAddr>,
    addresses: BTreeMap<IpAddr, Failures>,
    names: BTreeMap<Id, Failures>,
    next_sweep: Time,
    /// The names, in lower case, of characters whose deletion may not be on the disk yet.
    pub(crate) deleted: BTreeSet<String>,
}

#[derive(Clone, Copy, Default)]
struct Failures {
    count: u32,
    next_try: Time,
}

struct Job {
    session: SessionId,
    address: IpAddr,
    asked: Time,
    password: Secret,
    /// Whose password it is meant to be, and their hash. Without these it is a new one, to be hashed.
    guess: Option<(Id, Password)>,
    then: Sequel,
}

type Sequel = Box<dyn FnOnce(&mut Game, Input)>;

impl Failures {
    fn hold(&mut self, now: Time) {
        let pause = self.count.checked_sub(FREE_TRIES + 1).map_or(Span(0), |past| Span::seconds(1 << past.min(8)));
        self.next_try = now + pause.min(LONGEST_PAUSE);
    }
}

impl Doorway {
    /// When a job may begin, or none if it must wait for others to end.
    fn turn_of(&self, job: &Job, now: Time) -> Option<Time> {
        let address = self.addresses.get(&job.address).copied().unwrap_or_default();
        let free = (FREE_TRIES + 1).saturating_sub(address.count);
        let working = self.working.iter().filter(|&&other| other == job.address).count();
        (self.working.len() < MOST_AT_ONCE && working < free.max(1) as usize).then_some(())?;
        let Some((who, _)) = job.guess else { return Some(now) };
        let name = self.names.get(&who).copied().unwrap_or_default().next_try;
        Some(address.next_try.max(if free > 0 { name.min(job.asked + BRIEF_PAUSE) } else { name }))
    }

    fn forget_old_failures(&mut self, now: Time) {
        if now >= self.next_sweep {
            self.addresses.retain(|_, failures| failures.next_try + MEMORY > now);
            self.names.retain(|_, failures| failures.next_try + MEMORY > now);
            self.next_sweep = now + Span::seconds(60);
        }
    }

    fn fail(&mut self, address: IpAddr, who: Id, now: Time) {
        for failures in [self.addresses.entry(address).or_default(), self.names.entry(who).or_default()] {
            failures.count = failures.count.saturating_add(1);
            failures.hold(now);
        }
    }
}

/// One household has a whole IPv6 /64.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Game {
    /// Has a password checked against a character's hash, or with no `guess` hashed. The session is not heard until
    /// `then` has had the answer, and `then` does not run if the session closes first.
    pub(crate) fn await_password(
        &mut self,
        session: SessionId,
        password: Secret,
        guess: Option<(Id, Password)>,
        then: impl FnOnce(&mut Game, Input) + 'static,
    ) {
        let Some(address) = self.sessions.get(&session).map(|session| household(session.address)) else { return };
        self.set_busy(session, true);
        let job = Job { session, address, asked: self.world.now(), password, guess, then: Box::new(then) };
        self.doorway.waiting.push_back(job);
        self.attend_doorway();
    }

    /// Begins each job whose turn has come, and sets a timer for the next.
    pub(crate) fn attend_doorway(&mut self) {
        let (now, mut soonest) = (self.world.now(), None::<Time>);
        self.doorway.forget_old_failures(now);
        for job in std::mem::take(&mut self.doorway.waiting) {
            match self.doorway.turn_of(&job, now) {
                _ if !self.sessions.contains_key(&job.session) => {}
                Some(turn) if turn <= now => self.begin_job(job),
                turn => {
                    soonest = soonest.into_iter().chain(turn).min();
                    self.doorway.waiting.push_back(job);
                }
            }
        }
        self.world.cancel(Id::WORLD, |event| *event == Event::Routine(Routine::READY));
        if let Some(turn) = soonest {
            self.world.schedule(Id::WORLD, turn - now, Event::Routine(Routine::READY));
        }
    }

    fn begin_job(&mut self, Job { session, address, password, guess, then, .. }: Job) {
        let who = guess.as_ref().map(|(who, _)| *who);
        self.doorway.working.push(address);
        // Or all the guessers who are waiting for a name would try it at once.
        let is_guesser = self.doorway.addresses.get(&address).is_some_and(|failures| failures.count > FREE_TRIES);
        if let Some(failures) = who.filter(|_| is_guesser).and_then(|who| self.doorway.names.get_mut(&who)) {
            failures.hold(self.world.now());
        }
        let request = |ticket| match guess {
            Some((_, hash)) => Request::Verify { ticket, password, hash },
            None => Request::Hash { ticket, password },
        };
        self.request(request, move |game, answer| {
            if let Some(at) = game.doorway.working.iter().position(|&other| other == address) {
                game.doorway.working.swap_remove(at);
            }
            if let Some(who) = who.filter(|_| matches!(answer, Input::Verified { matches: false, .. })) {
                game.doorway.fail(address, who, game.world.now());
                let name = game.world.account(who).map_or("", |account| &account.name);
                game.note(format!("A wrong password for {name} came from {address}."));
            }
            if game.set_busy(session, false) {
                then(game, answer);
                game.hear_held(session);
            }
            game.attend_doorway();
        });
    }
}
