//! One client's socket. Its own task reads it. Whoever has output writes it there and then, and the task is woken
//! only for what the socket would not take.

use crate::Limits;
use crate::screen::Screen;
use crate::telnet::{Telnet, Typed};
use crate::throttle::Throttle;
use crate::uplink::Uplink;
use runehold_session::{Body, Display, Message, Resumed, SessionId, ToWorld};
use std::collections::VecDeque;
use std::io;
use std::net::IpAddr;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::Instant;

/// How long a client has to take its last output and hang up. Closing with input unread could destroy that output.
const LINGER: Duration = Duration::from_secs(5);
/// What an idle connection keeps of its queue of lines.
const KEPT_LINES: usize = 4;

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
    address: IpAddr,
    character: Option<String>,
    stream: TcpStream,
    /// Wakes the connection's own task.
    waker: Waker,
    phase: Phase,
    screen: Screen,
    /// Lines that must wait. The socket is not read while there are any, which bounds them and loses none.
    typed: VecDeque<String>,
    throttle: Throttle,
    last_active: Instant,
    /// A world process has prompted it, or been sent one of its lines.
    login_begun: bool,
    limits: Limits,
}

impl Connection {
    pub fn new(session: SessionId, address: IpAddr, stream: TcpStream, limits: Limits) -> Self {
        let now = Instant::now();
        Self {
            session,
            address,
            character: None,
            stream,
            waker: Waker::noop().clone(),
            phase: Phase::Open,
            screen: Screen::new(Telnet::new(limits.line_bytes.get())),
            typed: VecDeque::new(),
            throttle: Throttle::new(limits.commands_per_second, now),
            last_active: now,
            login_begun: false,
            limits,
        }
    }

    pub fn address(&self) -> IpAddr {
        self.address
    }

    pub fn is_playing(&self) -> bool {
        self.is_session() && self.character.is_some()
    }

    pub fn has_output(&self) -> bool {
        !self.screen.telnet.pending().is_empty()
    }

    pub fn resumed(&self) -> Option<Resumed> {
        let Self { session, address, .. } = *self;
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
                self.screen.telnet.abandon_line();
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

    pub fn set_display(&mut self, display: Display) {
        self.screen.display = display;
    }

    pub fn set_character(&mut self, character: Option<String>) {
        self.character = character;
        self.last_active = Instant::now();
        self.waker.wake_by_ref();
    }

    /// Has the task look again at lines that had to wait.
    pub fn resume(&self) {
        if !self.typed.is_empty() {
            self.waker.wake_by_ref();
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
            self.waker.wake_by_ref();
        }
    }

    /// Writes as much as the socket will take.
    pub fn flush(&mut self) {
        self.screen.settle();
        let is_broken = self.write().is_err();
        let is_stalled = self.screen.telnet.pending().len() > self.limits.output_backlog_bytes.get();
        if (is_broken || is_stalled) && self.is_session() {
            if !is_broken {
                tracing::info!("dropping the connection from {}, which is not reading its output", self.address);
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
        let throttled = loop {
            let throttled = self.dispatch(uplink, now);
            self.flush();
            match self.phase {
                Phase::Gone => return Err(io::ErrorKind::BrokenPipe.into()),
                Phase::Closing(deadline) if deadline <= now => return Err(io::ErrorKind::TimedOut.into()),
                _ if !self.typed.is_empty() => break throttled,
                _ => {}
            }
            // After a short read this is pending without another system call.
            let mut input = ReadBuf::new(buffer);
            match Pin::new(&mut self.stream).poll_read(context, &mut input)? {
                Poll::Pending => break None,
                Poll::Ready(()) if input.filled().is_empty() => return Err(io::ErrorKind::UnexpectedEof.into()),
                Poll::Ready(()) if self.is_session() => self.receive(input.filled(), uplink, now),
                Poll::Ready(()) => {}
            }
        };
        if let Phase::Closing(deadline) = self.phase {
            if !self.has_output() {
                let _ = Pin::new(&mut self.stream).poll_shutdown(context)?;
            }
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
        while let Some(typed) = self.screen.telnet.receive(&mut input) {
            let Typed::Line(line) = typed else {
                let limit = self.limits.line_bytes;
                self.screen.notify(&format!("That line is too long, and was ignored. The limit is {limit} bytes."));
                self.screen.write_prompt();
                continue;
            };
            self.last_active = now;
            // A secret is only for the process that asked for it.
            let is_stray_secret = self.screen.entered() && !uplink.is_open();
            if is_stray_secret && self.character.is_none() {
                self.phase = Phase::Stale;
            }
            if self.phase == Phase::Open && !is_stray_secret {
                self.typed.push_back(line);
            }
        }
    }

    /// Passes on the lines that may go now. If the throttle holds one back, says until when.
    fn dispatch(&mut self, uplink: &mut Uplink, now: Instant) -> Option<Instant> {
        while !self.typed.is_empty() && uplink.has_room() {
            if let Err(later) = self.throttle.admit(now) {
                return Some(later);
            }
            self.last_active = now;
            self.login_begun = true;
            match self.typed.pop_front().and_then(|line| self.screen.command(line)) {
                Some(text) => uplink.send(&ToWorld::Line { session: self.session, text }),
                None => uplink.send(&ToWorld::Active { session: self.session }),
            }
        }
        self.typed.shrink_to(KEPT_LINES);
        None
    }

    fn write(&mut self) -> io::Result<()> {
        let telnet = &mut self.screen.telnet;
        while !telnet.pending().is_empty() {
            match Pin::new(&mut self.stream).poll_write(&mut Context::from_waker(&self.waker), telnet.pending())? {
                Poll::Ready(written) => telnet.advance(written),
                Poll::Pending => break,
            }
        }
        Ok(())
    }
}
