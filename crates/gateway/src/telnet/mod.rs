//! Telnet with no I/O: bytes go in, and lines come out; text goes in, and bytes come out. Every buffer on the
//! way in is bounded, and how the input is split makes no difference.

mod framing;
mod line;
mod option;
#[cfg(test)]
mod tests;

use framing::{DO, DONT, END_OF_RECORD, ERASE_CHARACTER, ERASE_LINE, Frame, Framing, GO_AHEAD, IAC, WILL, WONT};
use line::LineEditor;
pub use line::Typed;
use option::Switch;

const ECHO: u8 = 1;
const EOR: u8 = 25;
const NAWS: u8 = 31;

/// A client that reports less is wrapped to this.
const NARROWEST: usize = 20;
/// What an idle connection keeps of its output buffer.
const KEPT_CAPACITY: usize = 2048;

pub struct Telnet {
    framing: Framing,
    editor: LineEditor,
    echo: Switch,
    end_of_record: Switch,
    window_size: Switch,
    width: Option<usize>,
    output: Vec<u8>,
}

impl Telnet {
    /// Opens with our offers. Nothing waits for their answers.
    pub fn new(line_limit: usize) -> Self {
        let mut telnet = Self {
            framing: Framing::default(),
            editor: LineEditor::new(line_limit),
            echo: Switch::default(),
            end_of_record: Switch::default(),
            window_size: Switch::default(),
            width: None,
            output: vec![IAC, WILL, EOR, IAC, DO, NAWS],
        };
        telnet.end_of_record.ask(true);
        telnet.window_size.ask(true);
        telnet
    }

    /// Takes bytes from the front of `input`, up to the next thing typed.
    pub fn receive(&mut self, input: &mut &[u8]) -> Option<Typed> {
        while let Some(&byte) = input.split_off_first() {
            match self.framing.take(byte) {
                Some(Frame::Data(byte)) => {
                    if let Some(typed) = self.editor.take(byte) {
                        return Some(typed);
                    }
                }
                Some(Frame::Command(ERASE_CHARACTER)) => self.editor.erase_character(),
                Some(Frame::Command(ERASE_LINE)) => self.editor.erase_line(),
                Some(Frame::Negotiation { verb, option }) => self.negotiate(verb, option),
                Some(Frame::Subnegotiation(payload)) => self.subnegotiate(&payload),
                Some(Frame::Command(_)) | None => {}
            }
        }
        None
    }

    /// Drops the line that has been begun, if any, up to its end.
    pub fn abandon_line(&mut self) {
        self.editor.abandon();
    }

    /// The columns of the client's window, if it has said.
    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// Sends text as it is. UTF-8 never holds the byte that starts a command.
    pub fn send(&mut self, text: &str) {
        self.output.extend_from_slice(text.as_bytes());
    }

    pub fn mark_prompt(&mut self) {
        self.output.extend([IAC, if self.end_of_record.is_on() { END_OF_RECORD } else { GO_AHEAD }]);
    }

    /// Claims the job of echoing, and then does not do it.
    pub fn hide_typing(&mut self, hidden: bool) {
        if self.echo.ask(hidden) {
            self.output.extend([IAC, if hidden { WILL } else { WONT }, ECHO]);
        }
    }

    /// The bytes that wait to be written.
    pub fn pending(&self) -> &[u8] {
        &self.output
    }

    pub fn advance(&mut self, written: usize) {
        self.output.drain(..written);
        if self.output.is_empty() {
            self.output.shrink_to(KEPT_CAPACITY);
        }
    }

    fn negotiate(&mut self, verb: u8, option: u8) {
        let (on, is_ours) = (matches!(verb, WILL | DO), matches!(verb, DO | DONT));
        let answer = match (is_ours, option) {
            (true, ECHO) => self.echo.hear(on, false),
            (true, EOR) => self.end_of_record.hear(on, true),
            (false, NAWS) => {
                self.width = self.width.filter(|_| on);
                self.window_size.hear(on, true)
            }
            _ => Switch::default().hear(on, false),
        };
        if let Some(agreed) = answer {
            let (yes, no) = if is_ours { (WILL, WONT) } else { (DO, DONT) };
            self.output.extend([IAC, if agreed { yes } else { no }, option]);
        }
    }

    fn subnegotiate(&mut self, payload: &[u8]) {
        if let [NAWS, high, low, _, _] = *payload {
            let columns = usize::from(u16::from_be_bytes([high, low]));
            self.width = (columns > 0).then_some(columns.max(NARROWEST));
        }
    }
}
