//! Carries batches both ways over the link to one world process.

use crate::hub::SharedHub;
use crate::link::Link;
use crate::supervisor::Order;
use runehold_session::{Decoder, LinkError, ToGateway};
use std::future::poll_fn;
use std::task::{Poll, ready};
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::coop::unconstrained;

/// After this many reads in a row, the connections have their turn.
const READS_IN_A_TURN: usize = 2;

/// What the world says that is for the supervisor.
pub enum News {
    Ready,
    Order(Order),
}

/// Runs until the world closes the link.
pub async fn relay(hub: SharedHub, mut link: Link, news: UnboundedSender<News>) -> Result<(), LinkError> {
    let mut decoder = Decoder::new();
    let turn = poll_fn(|context| {
        let hub = &mut *hub.borrow_mut();
        for _ in 0..READS_IN_A_TURN {
            let had_room = hub.uplink.has_room();
            hub.uplink.write(&mut link, context);
            if !had_room && hub.uplink.has_room() {
                hub.each_connection(|connection| connection.resume());
            }
            let Ok(count @ 1..) = ready!(link.poll_read(context, decoder.space())) else { return Poll::Ready(Ok(())) };
            decoder.filled(count);
            while let Some(message) = decoder.pop()? {
                let _ = match message {
                    ToGateway::Ready => news.send(News::Ready),
                    ToGateway::Shutdown { restart: true } => news.send(News::Order(Order::Restart(None))),
                    ToGateway::Shutdown { restart: false } => news.send(News::Order(Order::Stop(None))),
                    _ => Ok(()),
                };
                hub.deliver(message);
            }
            hub.flush();
        }
        context.waker().wake_by_ref();
        Poll::Pending
    });
    // Tokio's budget would put off all but the first hundred or so writes of a batch.
    unconstrained(turn).await
}
