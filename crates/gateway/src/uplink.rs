//! What is on its way to the world process. The relay runs after every connection that is ready, so their lines
//! leave in one batch.

use crate::link::Link;
use runehold_session::{Encoder, ToWorld};
use std::task::{Context, Poll, Waker};

/// With this much unread by the world, clients' lines wait in their own sockets.
const CONGESTED: usize = 1 << 20;

/// One to each world process, so that no input is ever sent to two.
#[derive(Default)]
pub struct Uplink {
    encoder: Encoder<ToWorld>,
    /// From `Begin` until `Stop`.
    open: bool,
    relay: Option<Waker>,
}

impl Uplink {
    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn has_room(&self) -> bool {
        self.open && self.encoder.backlog() < CONGESTED
    }

    /// Drops the message if no world is listening: `Begin` tells the next one all that it needs.
    pub fn send(&mut self, message: &ToWorld) {
        self.open |= matches!(message, ToWorld::Begin { .. });
        if !self.open {
            return;
        }
        self.open = !matches!(message, ToWorld::Stop { .. });
        if let Err(error) = self.encoder.push(message) {
            tracing::error!("cannot send to the world: {error}");
        }
        if let Some(relay) = self.relay.take() {
            relay.wake();
        }
    }

    /// Writes as much as the link will take, and has the caller woken when there is more to do.
    pub fn write(&mut self, link: &mut Link, context: &mut Context) {
        while self.encoder.backlog() > 0 {
            match link.poll_write(context, self.encoder.pending()) {
                Poll::Ready(Ok(written)) => self.encoder.advance(written),
                // The world has gone. The relay still reads what it said before that.
                Poll::Ready(Err(_)) => return self.open = false,
                Poll::Pending => return,
            }
        }
        self.relay = Some(context.waker().clone());
    }
}
