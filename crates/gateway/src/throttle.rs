//! Spaces out one client's commands. A second's worth may come at once.

use std::time::Duration;
use tokio::time::Instant;

const BURST: Duration = Duration::from_secs(1);

pub struct Throttle {
    interval: Duration,
    /// When the commands so far will have been paid for.
    paid: Instant,
}

impl Throttle {
    /// A rate of 0 has no limit.
    pub fn new(per_second: u32, now: Instant) -> Self {
        Self { interval: BURST.checked_div(per_second).unwrap_or_default(), paid: now }
    }

    /// Counts a command, or says when it may run.
    pub fn admit(&mut self, now: Instant) -> Result<(), Instant> {
        let paid = self.paid.max(now) + self.interval;
        if paid > now + BURST {
            return Err(paid - BURST);
        }
        self.paid = paid;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_the_rest_are_spaced() {
        let now = Instant::now();
        let next = now + Duration::from_millis(250);
        let mut throttle = Throttle::new(4, now);
        assert_eq!([(); 5].map(|()| throttle.admit(now)), [Ok(()), Ok(()), Ok(()), Ok(()), Err(next)]);
        assert_eq!([(); 2].map(|()| throttle.admit(next).is_ok()), [true, false]);
    }

    #[test]
    fn a_rate_of_zero_has_no_limit() {
        let now = Instant::now();
        let mut throttle = Throttle::new(0, now);
        assert!((0..10_000).all(|_| throttle.admit(now).is_ok()));
    }
}
