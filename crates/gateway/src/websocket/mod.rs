//! A WebSocket (RFC 6455) as a [`Wire`], from the end of its handshake.

mod json;

use crate::gmcp;
use crate::line::LineEditor;
use crate::wire::{Heard, Wire};
use encoding_rs::UTF_8;
use runehold_session::{Abilities, Colours, Display, Message, Transport};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};
use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message as Received};

/// A message may be this many times the longest line, so that a long line is refused as on any other wire.
const LINES_TO_A_MESSAGE: usize = 8;
const SMALLEST_MESSAGE_LIMIT: usize = 16 << 10;
const MOST_LINES_IN_A_MESSAGE: usize = 1000;
const READ_SIZE: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub enum Subprotocol {
    Terminal,
    Gmcp,
    Json,
}

impl Subprotocol {
    pub const NAMES: [(&str, Self); 3] = [
        ("v1.runehold", Self::Json),
        ("gmcp.mudstandards.org", Self::Gmcp),
        ("terminal.mudstandards.org", Self::Terminal),
    ];

    pub fn abilities(self) -> Abilities {
        let (transport, colours) = match self {
            Self::Json => (Transport::Web, Colours::Rgb),
            Self::Gmcp | Self::Terminal => (Transport::WebSocket, Colours::Indexed),
        };
        Abilities { data: self != Self::Terminal, transport, colours, ..Abilities::default() }
    }
}

pub struct WebSocket {
    subprotocol: Subprotocol,
    /// Reads frames, and answers pings. Frames of our own go straight to `output`, which is not kept large.
    reader: WebSocketContext,
    editor: LineEditor,
    /// The client has shown that it ends its own lines. Until then, the end of a message ends one.
    ends_lines: bool,
    heard: VecDeque<Heard>,
    /// The content of the next message: terminal text, or a JSON array with no end yet.
    batch: Vec<u8>,
    output: Vec<u8>,
    is_closed: bool,
}

impl WebSocket {
    /// `handshake` is the HTTP answer, which goes first.
    pub fn new(subprotocol: Subprotocol, line_limit: usize, handshake: Vec<u8>) -> Self {
        let limit = Some(line_limit.saturating_mul(LINES_TO_A_MESSAGE).max(SMALLEST_MESSAGE_LIMIT));
        let config =
            WebSocketConfig::default().read_buffer_size(READ_SIZE).max_message_size(limit).max_frame_size(limit);
        Self {
            subprotocol,
            reader: WebSocketContext::new(Role::Server, Some(config)),
            editor: LineEditor::new(line_limit, UTF_8),
            ends_lines: false,
            heard: VecDeque::new(),
            batch: Vec::new(),
            output: handshake,
            is_closed: false,
        }
    }

    fn hear(&mut self, message: Received, abilities: &mut Abilities) {
        match (self.subprotocol, message) {
            (Subprotocol::Json, Received::Text(text)) => match serde_json::from_str(&text) {
                Ok(json::Request::Line { text }) => self.type_in(text.as_bytes(), true),
                Ok(json::Request::Data { package, data }) => {
                    self.heard.extend(gmcp::checked(&package, &data.map(|data| data.to_string()).unwrap_or_default()));
                }
                Ok(json::Request::Client { screen_reader }) => abilities.screen_reader = screen_reader,
                Err(_) => {}
            },
            (Subprotocol::Json, _) => {}
            (Subprotocol::Gmcp, Received::Text(text)) => self.heard.extend(gmcp::parse(text.as_bytes())),
            (_, message @ (Received::Text(_) | Received::Binary(_))) => {
                let bytes = message.into_data();
                self.ends_lines |= bytes.last().is_some_and(is_line_end);
                self.type_in(&bytes, !self.ends_lines);
            }
            _ => {}
        }
    }

    fn type_in(&mut self, bytes: &[u8], is_whole: bool) {
        let enter = if is_whole && !bytes.last().is_some_and(is_line_end) { &b"\r\n"[..] } else { b"" };
        for &byte in bytes.iter().chain(enter) {
            self.heard.extend(self.editor.take(byte));
            if self.heard.len() > MOST_LINES_IN_A_MESSAGE {
                self.heard.clear();
                return self.fail(CloseCode::Size);
            }
        }
    }

    fn fail(&mut self, code: CloseCode) {
        self.close_with(code);
        self.heard.push_back(Heard::Ended);
    }

    fn close_with(&mut self, code: CloseCode) {
        self.end_batch();
        self.write_frame(OpCode::Control(Control::Close), &u16::from(code).to_be_bytes());
        self.is_closed = true;
    }

    fn end_batch(&mut self) {
        let mut batch = std::mem::take(&mut self.batch);
        if !batch.is_empty() {
            let is_json = self.subprotocol == Subprotocol::Json;
            batch.extend(is_json.then_some(b']'));
            self.write_frame(OpCode::Data(if is_json { Data::Text } else { Data::Binary }), &batch);
        }
    }

    fn write_frame(&mut self, opcode: OpCode, payload: &[u8]) {
        let header = FrameHeader { opcode, ..FrameHeader::default() };
        if !self.is_closed && header.format(payload.len() as u64, &mut self.output).is_ok() {
            self.output.extend(payload);
        }
    }

    fn send_entry(&mut self, entry: &str) {
        self.batch.push(if self.batch.is_empty() { b'[' } else { b',' });
        self.batch.extend(entry.as_bytes());
    }
}

impl Wire for WebSocket {
    fn receive(&mut self, input: &mut &[u8], abilities: &mut Abilities) -> Option<Heard> {
        while self.heard.is_empty() && !self.is_closed {
            match self.reader.read(&mut Buffers { input, output: &mut self.output }) {
                Ok(Received::Close(_)) => self.fail(CloseCode::Normal),
                Ok(message) => self.hear(message, abilities),
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => break,
                Err(Error::Capacity(_)) => self.fail(CloseCode::Size),
                Err(Error::Utf8(_)) => self.fail(CloseCode::Invalid),
                Err(_) => self.fail(CloseCode::Protocol),
            }
        }
        self.heard.pop_front().or_else(|| {
            self.heard.shrink_to(4);
            None
        })
    }

    fn abandon_line(&mut self) {
        self.editor.abandon();
    }

    fn send(&mut self, text: &str) {
        if self.subprotocol != Subprotocol::Json {
            self.batch.extend(text.as_bytes());
        }
    }

    fn send_data(&mut self, package: &str, body: &str) {
        match self.subprotocol {
            Subprotocol::Terminal => {}
            Subprotocol::Gmcp => {
                self.end_batch();
                self.write_frame(OpCode::Data(Data::Text), gmcp::pieces(package, body).concat().as_bytes());
            }
            Subprotocol::Json => json::data(package, body).iter().for_each(|entry| self.send_entry(entry)),
        }
    }

    fn send_whole(&mut self, message: &Message, display: &Display, is_spoken: bool) -> bool {
        let is_json = self.subprotocol == Subprotocol::Json;
        if is_json && let Some(entry) = json::message(message, display, is_spoken) {
            self.send_entry(&entry);
        }
        is_json
    }

    fn close(&mut self) {
        self.close_with(CloseCode::Normal);
    }

    fn output(&mut self) -> &mut Vec<u8> {
        self.end_batch();
        &mut self.output
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// The stream that the reader believes it has.
struct Buffers<'a, 'b> {
    input: &'a mut &'b [u8],
    output: &'a mut Vec<u8>,
}

impl Read for Buffers<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.input.is_empty() { Err(ErrorKind::WouldBlock.into()) } else { self.input.read(buffer) }
    }
}

impl Write for Buffers<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
