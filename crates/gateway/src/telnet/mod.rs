//! Telnet as a [`Wire`].

mod compression;
mod framing;
mod msdp;
mod negotiation;
mod option;
mod terminal;
#[cfg(test)]
mod tests;

use crate::gmcp;
use crate::line::LineEditor;
use crate::wire::{Heard, Wire};
use compression::Compression;
use encoding_rs::{EncoderResult, Encoding, UTF_8};
use framing::{END_OF_RECORD, ERASE_CHARACTER, ERASE_LINE, Frame, Framing, GO_AHEAD, IAC, SB, SE, WILL, WONT};
use msdp::Msdp;
use negotiation::{ECHO, EOR, GMCP, MSDP, MSSP, Options};
use runehold_session::Abilities;
use terminal::Terminal;

pub struct Telnet {
    framing: Framing,
    editor: LineEditor,
    options: Options,
    terminal: Terminal,
    msdp: Option<Box<Msdp>>,
    compression: Option<Box<Compression>>,
    output: Vec<u8>,
}

impl Telnet {
    /// Opens with our offers. Nothing waits for their answers. `encoding` is used until the client shows that it has
    /// UTF-8.
    pub fn new(line_limit: usize, encoding: &'static Encoding) -> Self {
        let mut output = Vec::new();
        Self {
            framing: Framing::default(),
            editor: LineEditor::new(line_limit, encoding),
            options: Options::offer(&mut output),
            terminal: Terminal::default(),
            msdp: None,
            compression: None,
            output,
        }
    }

    /// Where to add bytes that are to be sent.
    fn sink(&mut self) -> &mut Vec<u8> {
        self.compression.as_mut().map_or(&mut self.output, |compression| &mut compression.batch)
    }

    fn subnegotiation(&mut self, option: u8, write: impl FnOnce(&mut Self)) {
        self.sink().extend([IAC, SB, option]);
        write(self);
        self.sink().extend([IAC, SE]);
    }

    fn send_msdp(&mut self, variables: &str) {
        if !variables.is_empty() {
            self.subnegotiation(MSDP, |telnet| telnet.send(variables));
        }
    }

    fn end_compression(&mut self) {
        if let Some(compression) = self.compression.take() {
            compression.finish(&mut self.output);
        }
    }
}

impl Wire for Telnet {
    fn receive(&mut self, input: &mut &[u8], abilities: &mut Abilities) -> Option<Heard> {
        while let Some(&byte) = input.split_off_first() {
            let mut heard = None;
            match self.framing.take(byte) {
                Some(Frame::Data(byte)) => heard = self.editor.take(byte),
                Some(Frame::Command(ERASE_CHARACTER)) => self.editor.erase_character(),
                Some(Frame::Command(ERASE_LINE)) => self.editor.erase_line(),
                Some(Frame::Negotiation { verb, option }) => heard = self.negotiate(verb, option, abilities),
                Some(Frame::Subnegotiation(payload)) => heard = self.subnegotiate(&payload, abilities),
                Some(Frame::Command(_)) | None => {}
            }
            if heard.is_some() {
                return heard;
            }
        }
        None
    }

    fn abandon_line(&mut self) {
        self.editor.abandon();
    }

    fn send(&mut self, mut text: &str) {
        let encoding = self.editor.encoding;
        let sink = self.sink();
        // UTF-8 never holds the byte that starts a command.
        if encoding == UTF_8 || text.is_ascii() {
            return sink.extend_from_slice(text.as_bytes());
        }
        let (mut encoder, mut bytes) = (encoding.new_encoder(), [0; 256]);
        while !text.is_empty() {
            let (result, read, written) = encoder.encode_from_utf8_without_replacement(text, &mut bytes, false);
            sink.extend(
                bytes[..written].iter().flat_map(|&byte| std::iter::repeat_n(byte, 1 + usize::from(byte == IAC))),
            );
            sink.extend(matches!(result, EncoderResult::Unmappable(_)).then_some(b'?'));
            text = &text[read..];
        }
    }

    fn send_data(&mut self, package: &str, json: &str) {
        if self.options.is_on(GMCP) {
            let pieces = gmcp::pieces(package, json);
            self.subnegotiation(GMCP, |telnet| pieces.iter().for_each(|piece| telnet.sink().extend(piece.as_bytes())));
        }
        if let Some(changes) = self.msdp.as_mut().map(|msdp| msdp.observe(package, json)) {
            self.send_msdp(&changes);
        }
    }

    fn send_facts(&mut self, facts: &[(String, String)]) {
        let mut variables = String::new();
        facts.iter().for_each(|(name, value)| msdp::write_variable(&mut variables, name, &value.as_str().into()));
        // MSSP marks names and values with the same two bytes as MSDP.
        self.subnegotiation(MSSP, |telnet| telnet.send(&variables));
    }

    fn mark_prompt(&mut self) {
        let mark = if self.options.is_on(EOR) { END_OF_RECORD } else { GO_AHEAD };
        self.sink().extend([IAC, mark]);
    }

    /// Claims the job of echoing, and then does not do it.
    fn hide_typing(&mut self, hidden: bool) {
        if self.options.echo.ask(hidden) {
            self.sink().extend([IAC, if hidden { WILL } else { WONT }, ECHO]);
        }
    }

    fn close(&mut self) {
        self.end_compression();
    }

    fn output(&mut self) -> &mut Vec<u8> {
        if let Some(compression) = &mut self.compression {
            compression.flush(&mut self.output);
        }
        &mut self.output
    }
}
