//! One client's socket. Its own task reads it. Whoever has output writes it there and then, and the task is woken
//! only for what the socket would not take.

use crate::Limits;
use crate::crowd::Place;
use crate::introduction::Introduction;
use crate::screen::Screen;
use crate::throttle::Throttle;
use crate::uplink::Uplink;
use crate::wire::{Heard, Wire};
use runehold_session::{Abilities, Body, Display, Message, Resumed, SessionId, ToWorld};
use std::collections::VecDeque;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::Instant;

/// How long a client has to take its last output and hang up. Closing with input unread could destroy that output.
const LINGER: Duration = Duration::from_secs(5);
/// What an idle connection keeps of its queue of lines.
const KEPT_LINES: usize = 4;
/// What an idle connection keeps of its output buffer.
const KEPT_OUTPUT: usize = 2048;
/// After this many reads in a row, the other connections have their turn.
const READS_IN_A_TURN: usize = 4;

pub trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

/// A client that has come through the entrance.
pub struct Arrival {
    pub stream: Box<dyn Stream>,
    pub place: Place,
    pub wire: Box<dyn Wire>,
    pub abilities: Abilities,
    pub files_url: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Flowing,
    /// The client has sent its last, but may be waiting for replies. The world closes the session after those.
    Ended {
        is_world_told: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    /// Its login was lost with a world process. Until the next prompt, what it types answers the wrong question.
    Stale,
    /// No longer a session, and waiting until this time for the client to go.
    Closing(Instant),
    Gone,
}

pub struct Connection {
    session: SessionId,
    place: Place,
    character: Option<String>,
    stream: Box<dyn Stream>,
    /// The stream has not taken all the output, or holds some that it has yet to pass on.
    has_output: bool,
    /// Wakes the connection's own task.
    waker: Waker,
    phase: Phase,
    input: Input,
    introduction: Introduction,
    /// For the hub to answer.
    pub asks_facts: bool,
    screen: Screen,
    /// Lines and data that must wait. The socket is not read while there are any, which bounds them and loses none.
    typed: VecDeque<Heard>,
    throttle: Throttle,
    last_active: Instant,
    /// A world process has prompted it, or been sent one of its lines.
    login_begun: bool,
    limits: Limits,
}

impl Connection {
    pub fn new(session: SessionId, arrival: Arrival, limits: Limits) -> Self {
        let Arrival { stream, place, wire, abilities, files_url } = arrival;
        let now = Instant::now();
        Self {
            session,
            place,
            character: None,
            stream,
            has_output: true,
            waker: Waker::noop().clone(),
            phase: Phase::Open,
            input: Input::Flowing,
            introduction: Introduction::new(session, files_url, now),
            asks_facts: false,
            screen: Screen::new(wire, abilities),
            typed: VecDeque::new(),
            throttle: Throttle::new(limits.commands_per_second, now),
            last_active: now,
            login_begun: false,
            limits,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.is_session() && self.character.is_some()
    }

    pub fn has_output(&self) -> bool {
        self.has_output
    }

    pub fn resumed(&self) -> Option<Resumed> {
        let (session, address) = (self.session, self.place.address);
        self.is_session().then(|| Resumed { session, address, character: self.character.clone() })
    }

    /// Adds to the output. Follow with [`Self::flush`].
    pub fn show(&mut self, message: &Message) {
        if !self.is_session() {
            return;
        }
        if let Body::Prompt { .. } = message.body {
            self.login_begun = true;
            if std::mem::replace(&mut self.phase, Phase::Open) == Phase::Stale {
                self.screen.wire.abandon_line();
            }
        }
        self.screen.show(message);
    }

    pub fn notify(&mut self, notice: &str) {
        if self.is_session() {
            self.screen.notify(notice);
            self.flush();
        }
    }

    pub fn send_facts(&mut self, facts: &[(String, String)]) {
        if self.is_session() {
            self.screen.wire.send_facts(facts);
            self.flush();
        }
    }

    pub fn set_display(&mut self, display: Display) {
        self.screen.display = display;
    }

    pub fn set_character(&mut self, character: Option<String>) {
        self.character = character;
        self.last_active = Instant::now();
        self.waker.wake_by_ref();
    }

    /// Has the task look again at whatever had to wait.
    pub fn resume(&self) {
        if !self.typed.is_empty() || self.input != Input::Flowing || self.introduction.is_due(&self.screen.abilities) {
            self.waker.wake_by_ref();
        }
    }

    /// Tells a new world process what `Begin` does not.
    pub fn meet_world(&mut self, uplink: &mut Uplink) {
        if self.is_session() {
            self.introduction.start_again(&self.screen.abilities, uplink);
            if let Input::Ended { is_world_told } = &mut self.input {
                *is_world_told = false;
            }
            self.resume();
        }
    }

    /// The world process has gone, and with it any login that was under way.
    pub fn lose_world(&mut self) {
        if self.phase == Phase::Open && self.character.is_none() && self.login_begun {
            self.phase = Phase::Stale;
            self.typed.clear();
            self.waker.wake_by_ref();
        }
    }

    /// Ends the session without a word to the world, and hangs up once the output has been written.
    pub fn close(&mut self) {
        if self.is_session() {
            self.phase = Phase::Closing(Instant::now() + LINGER);
            self.typed.clear();
            self.screen.close();
            self.has_output = true;
            self.waker.wake_by_ref();
        }
    }

    /// Writes as much as the socket will take.
    pub fn flush(&mut self) {
        self.screen.settle();
        let is_broken = self.write().is_err();
        self.has_output &= !is_broken;
        let is_stalled = self.has_output && self.screen.wire.output().len() > self.limits.output_backlog_bytes.get();
        if (is_broken || is_stalled) && self.is_session() {
            if !is_broken {
                tracing::info!("dropping the connection from {}, which is not reading its output", self.place.address);
            }
            self.phase = Phase::Gone;
            self.waker.wake_by_ref();
        }
    }

    /// Does all that can be done now. Gives `Err` when the connection is over, or else when to call again at the latest.
    pub fn poll(
        &mut self,
        context: &mut Context,
        uplink: &mut Uplink,
        buffer: &mut [u8],
    ) -> io::Result<Option<Instant>> {
        self.waker.clone_from(context.waker());
        let now = Instant::now();
        let outcome = self.serve(context, uplink, buffer, now);
        if outcome.is_err() && !matches!(self.phase, Phase::Closing(_)) {
            uplink.send(&ToWorld::Disconnected { session: self.session });
        }
        outcome
    }

    fn is_session(&self) -> bool {
        matches!(self.phase, Phase::Open | Phase::Stale)
    }

    fn serve(
        &mut self,
        context: &mut Context,
        uplink: &mut Uplink,
        buffer: &mut [u8],
        now: Instant,
    ) -> io::Result<Option<Instant>> {
        if self.login_deadline().is_some_and(|deadline| deadline <= now) {
            self.screen.notify("You have been idle for too long. Goodbye.");
            self.close();
            uplink.send(&ToWorld::Disconnected { session: self.session });
        }
        let mut reads = 0;
        let throttled = loop {
            let throttled = self.dispatch(uplink, now);
            self.flush();
            let is_closing = matches!(self.phase, Phase::Closing(_));
            match self.phase {
                Phase::Gone => return Err(io::ErrorKind::BrokenPipe.into()),
                Phase::Closing(deadline) if deadline <= now => return Err(io::ErrorKind::TimedOut.into()),
                _ if !self.typed.is_empty() || self.input != Input::Flowing && !is_closing => break throttled,
                _ if reads == READS_IN_A_TURN => {
                    context.waker().wake_by_ref();
                    break None;
                }
                _ => reads += 1,
            }
            if is_closing && !self.has_output {
                let _ = Pin::new(&mut self.stream).poll_shutdown(context)?;
            }
            // After a short read this is pending without another system call.
            let mut input = ReadBuf::new(buffer);
            match Pin::new(&mut self.stream).poll_read(context, &mut input) {
                Poll::Pending => break throttled,
                // That is how TLS reports a client that hangs up without saying so.
                Poll::Ready(Err(error)) if error.kind() != io::ErrorKind::UnexpectedEof => return Err(error),
                _ if input.filled().is_empty() && !is_closing => self.input = Input::Ended { is_world_told: false },
                _ if input.filled().is_empty() && self.has_output => break None,
                _ if input.filled().is_empty() => return Err(io::ErrorKind::UnexpectedEof.into()),
                _ if is_closing => {}
                _ => self.receive(input.filled(), uplink, now),
            }
        };
        if let Phase::Closing(deadline) = self.phase {
            return Ok(Some(deadline));
        }
        Ok(throttled.or(self.login_deadline()))
    }

    fn login_deadline(&self) -> Option<Instant> {
        let seconds = self.limits.login_idle_seconds;
        let applies = seconds > 0 && self.is_session() && self.character.is_none();
        applies.then(|| self.last_active + Duration::from_secs(seconds.into()))
    }

    fn receive(&mut self, mut input: &[u8], uplink: &Uplink, now: Instant) {
        while let Some(heard) = self.screen.receive(&mut input) {
            let is_wanted = match heard {
                Heard::Line(_) => {
                    self.last_active = now;
                    // A secret is only for the process that asked for it.
                    let is_stray_secret = self.screen.entered() && !uplink.is_open();
                    if is_stray_secret && self.character.is_none() {
                        self.phase = Phase::Stale;
                    }
                    !is_stray_secret
                }
                // Data that waited for the next world would stop the reading, and so hide a stray secret behind it.
                Heard::Data { .. } => uplink.is_open(),
                _ => {
                    self.note(&heard);
                    false
                }
            };
            if is_wanted && self.phase == Phase::Open {
                self.typed.push_back(heard);
            }
        }
    }

    fn note(&mut self, heard: &Heard) {
        match heard {
            Heard::TooLong => {
                let limit = self.limits.line_bytes;
                self.screen.notify(&format!("That line is too long, and was ignored. The limit is {limit} bytes."));
                self.screen.write_prompt();
            }
            Heard::Subscribed => self.introduction.ask_for_state(),
            Heard::AsksFacts => self.asks_facts = true,
            Heard::Ended => self.input = Input::Ended { is_world_told: false },
            Heard::Line(_) | Heard::Data { .. } => {}
        }
    }

    /// Passes on all that may go now. If a throttle holds something back, says until when.
    fn dispatch(&mut self, uplink: &mut Uplink, now: Instant) -> Option<Instant> {
        if !self.is_session() {
            return None;
        }
        let session = self.session;
        let unintroduced = self.introduction.update(&self.screen.abilities, uplink, now);
        while !self.typed.is_empty() && uplink.has_room() {
            if let Err(later) = self.throttle.admit(now) {
                return Some(later);
            }
            match self.typed.pop_front() {
                Some(Heard::Line(line)) => {
                    (self.last_active, self.login_begun) = (now, true);
                    match self.screen.command(line) {
                        Some(text) => uplink.send(&ToWorld::Line { session, text }),
                        None => uplink.send(&ToWorld::Active { session }),
                    }
                }
                Some(Heard::Data { package, json }) => uplink.send(&ToWorld::Data { session, package, json }),
                _ => {}
            }
        }
        self.typed.shrink_to(KEPT_LINES);
        if self.typed.is_empty() && self.input == (Input::Ended { is_world_told: false }) {
            self.input = Input::Ended { is_world_told: true };
            uplink.send(&ToWorld::InputEnded { session });
        }
        unintroduced
    }

    fn write(&mut self) -> io::Result<()> {
        let (output, context) = (self.screen.wire.output(), &mut Context::from_waker(&self.waker));
        self.has_output |= !output.is_empty();
        while !output.is_empty() {
            match Pin::new(&mut self.stream).poll_write(context, output)? {
                Poll::Ready(0) => return Err(io::ErrorKind::WriteZero.into()),
                Poll::Ready(written) => drop(output.drain(..written)),
                Poll::Pending => return Ok(()),
            }
        }
        if self.has_output {
            output.shrink_to(KEPT_OUTPUT);
            self.has_output = Pin::new(&mut self.stream).poll_flush(context)?.is_pending();
        }
        Ok(())
    }
}
