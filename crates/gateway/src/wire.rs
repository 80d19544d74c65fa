//! What every protocol between a client and the gateway does, with no I/O of its own. Every buffer on the way in is
//! bounded, and how the input is split makes no difference.

use runehold_session::{Abilities, Display, Message};

#[derive(Debug, PartialEq)]
pub enum Heard {
    Line(String),
    /// Given as soon as a line passes the limit. The rest of that line is dropped.
    TooLong,
    /// GMCP, known to be well formed.
    Data {
        package: String,
        json: String,
    },
    /// The client has begun to take data in a new way, and needs the whole state.
    Subscribed,
    AsksFacts,
    /// The client has said that it is leaving, or has broken the protocol.
    Ended,
}

pub trait Wire {
    /// Takes bytes from the front of `input`, up to the next thing heard, and notes what they tell of the client.
    fn receive(&mut self, input: &mut &[u8], abilities: &mut Abilities) -> Option<Heard>;

    /// Drops the line that has been begun, if any, up to its end.
    fn abandon_line(&mut self);

    /// Sends text and ANSI codes.
    fn send(&mut self, text: &str);

    fn send_data(&mut self, package: &str, json: &str);

    /// Sends a message with its structure, if the client lays out its own screen. Says whether it does.
    fn send_whole(&mut self, _message: &Message, _display: &Display, _is_spoken: bool) -> bool {
        false
    }

    /// Answers [`Heard::AsksFacts`].
    fn send_facts(&mut self, _facts: &[(String, String)]) {}

    fn mark_prompt(&mut self) {}

    fn hide_typing(&mut self, _hidden: bool) {}

    /// Adds the protocol's own last words.
    fn close(&mut self);

    /// Ends the batch, and gives the bytes that wait to be written. The caller removes those that it writes.
    fn output(&mut self) -> &mut Vec<u8>;
}

/// A client's name for itself, fit to be shown and logged.
pub fn client_name(given: &str) -> String {
    given.chars().filter(|letter| !letter.is_control()).take(40).collect()
}
