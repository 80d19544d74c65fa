//! One side of one option, negotiated by the rules of RFC 1143: an answer is never answered, and nor is a request
//! for the state that already holds, so negotiation cannot loop.
//!
//! The RFC queues a change of mind until the last request has been answered. Some clients obey `WILL ECHO` and never
//! answer, which would hide their typing for good. So the change is sent at once, and the answers owed are counted.

#[derive(Default)]
pub struct Switch {
    on: bool,
    /// Our requests that the client has yet to answer. The option is not in use until it has.
    unanswered: u8,
}

impl Switch {
    pub fn is_on(&self) -> bool {
        self.on && self.unanswered == 0
    }

    /// Asks for the option on or off, and says whether that request must be sent.
    pub fn ask(&mut self, on: bool) -> bool {
        let is_change = self.on != on;
        self.on = on;
        self.unanswered = self.unanswered.saturating_add(is_change.into());
        is_change
    }

    /// Hears the client's word, and gives our answer if one is due. Only a `welcome` option goes on at its request.
    pub fn hear(&mut self, on: bool, welcome: bool) -> Option<bool> {
        if self.unanswered > 0 {
            self.unanswered -= 1;
            self.on &= on || self.unanswered > 0;
            return None;
        }
        if on == self.on {
            return None;
        }
        self.on = on && welcome;
        Some(self.on)
    }
}
