//! Keeps the world told of what one client can do. A client that keeps changing is described a few times a second.

use crate::throttle::Throttle;
use crate::uplink::Uplink;
use runehold_session::{Abilities, SessionId, ToWorld};
use tokio::time::Instant;

/// Above what a client's opening negotiation takes.
const CHANGES_PER_SECOND: u32 = 10;

pub struct Introduction {
    session: SessionId,
    files_url: Option<String>,
    /// What the world believes.
    told: Abilities,
    needs_state: bool,
    throttle: Throttle,
}

impl Introduction {
    pub fn new(session: SessionId, files_url: Option<String>, now: Instant) -> Self {
        let throttle = Throttle::new(CHANGES_PER_SECOND, now);
        Self { session, files_url, told: Abilities::default(), needs_state: false, throttle }
    }

    pub fn ask_for_state(&mut self) {
        self.needs_state = true;
    }

    pub fn is_due(&self, abilities: &Abilities) -> bool {
        self.needs_state || self.told != *abilities
    }

    /// For a new world process, which believes the default.
    pub fn start_again(&mut self, abilities: &Abilities, uplink: &mut Uplink) {
        self.told = Abilities::default();
        self.tell(abilities, uplink);
    }

    /// If the throttle holds a change back, says until when.
    pub fn update(&mut self, abilities: &Abilities, uplink: &mut Uplink, now: Instant) -> Option<Instant> {
        if !self.is_due(abilities) || !uplink.has_room() {
            return None;
        }
        self.throttle.admit(now).map(|()| self.tell(abilities, uplink)).err()
    }

    fn tell(&mut self, abilities: &Abilities, uplink: &mut Uplink) {
        // The world sends the whole state when a client starts to take data.
        if std::mem::take(&mut self.needs_state) && self.told.data {
            self.tell(&Abilities { data: false, ..abilities.clone() }, uplink);
        }
        if self.told != *abilities {
            self.told = abilities.clone();
            let abilities =
                Abilities { files_url: self.files_url.clone().filter(|_| abilities.data), ..abilities.clone() };
            uplink.send(&ToWorld::Client { session: self.session, abilities });
        }
    }
}
