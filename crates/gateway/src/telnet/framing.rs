//! Tells telnet's commands from the data around them (RFC 854 and 855), a byte at a time.

pub const IAC: u8 = 255;
pub const DONT: u8 = 254;
pub const DO: u8 = 253;
pub const WONT: u8 = 252;
pub const WILL: u8 = 251;
pub const SB: u8 = 250;
pub const GO_AHEAD: u8 = 249;
pub const ERASE_LINE: u8 = 248;
pub const ERASE_CHARACTER: u8 = 247;
pub const SE: u8 = 240;
pub const END_OF_RECORD: u8 = 239;

/// A longer subnegotiation is ignored.
const MAX_SUBNEGOTIATION: usize = crate::gmcp::LONGEST_MESSAGE;

pub enum Frame {
    Data(u8),
    Command(u8),
    Negotiation {
        verb: u8,
        option: u8,
    },
    /// The option, then its payload.
    Subnegotiation(Vec<u8>),
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Payload,
    PayloadCommand,
}

#[derive(Default)]
pub struct Framing {
    state: State,
    payload: Vec<u8>,
}

impl Framing {
    pub fn take(&mut self, byte: u8) -> Option<Frame> {
        let (state, frame) = match (self.state, byte) {
            (State::Data, IAC) => (State::Command, None),
            (State::Data, _) | (State::Command, IAC) => (State::Data, Some(Frame::Data(byte))),
            (State::Option { verb }, option) => (State::Data, Some(Frame::Negotiation { verb, option })),
            (State::Payload, IAC) => (State::PayloadCommand, None),
            (State::PayloadCommand, SE) => {
                let payload = std::mem::take(&mut self.payload);
                (State::Data, (payload.len() <= MAX_SUBNEGOTIATION).then_some(Frame::Subnegotiation(payload)))
            }
            (State::Payload, _) | (State::PayloadCommand, IAC | ..SE) => {
                if self.payload.len() <= MAX_SUBNEGOTIATION {
                    self.payload.push(byte);
                }
                (State::Payload, None)
            }
            // Any other command ends an unfinished subnegotiation.
            (State::Command | State::PayloadCommand, SB) => {
                self.payload.clear();
                (State::Payload, None)
            }
            (State::Command | State::PayloadCommand, verb @ WILL..=DONT) => (State::Option { verb }, None),
            (State::Command | State::PayloadCommand, _) => (State::Data, Some(Frame::Command(byte))),
        };
        self.state = state;
        frame
    }
}
