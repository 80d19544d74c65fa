//! The options that are offered, and what follows when a client takes one up.

use super::Telnet;
use super::compression::Compression;
use super::framing::{DO, DONT, IAC, WILL, WONT};
use super::option::Switch;
use crate::gmcp;
use crate::wire::{Heard, Wire};
use encoding_rs::{Encoding, UTF_8};
use runehold_session::Abilities;

pub const ECHO: u8 = 1;
pub const TTYPE: u8 = 24;
pub const EOR: u8 = 25;
pub const NAWS: u8 = 31;
pub const CHARSET: u8 = 42;
pub const MSDP: u8 = 69;
pub const MSSP: u8 = 70;
pub const MCCP2: u8 = 86;
pub const GMCP: u8 = 201;

const OFFERS: [(u8, u8); 8] =
    [(WILL, EOR), (WILL, CHARSET), (WILL, MSDP), (WILL, MSSP), (WILL, MCCP2), (WILL, GMCP), (DO, TTYPE), (DO, NAWS)];

/// Of TTYPE (RFC 1091).
const IS: u8 = 0;
const SEND: u8 = 1;
/// Of CHARSET (RFC 2066).
const REQUEST: u8 = 1;
const ACCEPTED: u8 = 2;
const REJECTED: u8 = 3;

/// A client that reports less is wrapped to this.
const NARROWEST: u16 = 20;

#[derive(Default)]
pub struct Options {
    pub echo: Switch,
    offered: [Switch; OFFERS.len()],
    /// Starting these two costs far more than asking for them, so each is started only once.
    has_compressed: bool,
    has_given_facts: bool,
}

impl Options {
    pub fn offer(output: &mut Vec<u8>) -> Self {
        let mut options = Self::default();
        for (switch, (verb, option)) in options.offered.iter_mut().zip(OFFERS) {
            switch.ask(true);
            output.extend([IAC, verb, option]);
        }
        options
    }

    pub fn is_on(&self, option: u8) -> bool {
        OFFERS.iter().zip(&self.offered).any(|(offer, switch)| offer.1 == option && switch.is_on())
    }

    /// Gives our answer, if one is due.
    fn hear(&mut self, verb: u8, option: u8) -> Option<u8> {
        let on = matches!(verb, WILL | DO);
        let (yes, no) = if matches!(verb, DO | DONT) { (WILL, WONT) } else { (DO, DONT) };
        let agreed = match OFFERS.iter().position(|&offer| offer == (yes, option)) {
            Some(index) => self.offered[index].hear(on, !(option == MCCP2 && self.has_compressed)),
            None if (yes, option) == (WILL, ECHO) => self.echo.hear(on, false),
            None => Switch::default().hear(on, false),
        };
        agreed.map(|agreed| if agreed { yes } else { no })
    }
}

impl Telnet {
    pub(super) fn negotiate(&mut self, verb: u8, option: u8, abilities: &mut Abilities) -> Option<Heard> {
        let was_on = self.options.is_on(option);
        if let Some(answer) = self.options.hear(verb, option) {
            self.sink().extend([IAC, answer, option]);
        }
        if (verb, option) == (WONT, NAWS) {
            abilities.width = None;
        }
        let is_on = self.options.is_on(option);
        match (option, is_on) {
            _ if is_on == was_on => {}
            (TTYPE, true) => self.ask_terminal_type(),
            (CHARSET, true) => {
                let other = Some(self.editor.encoding).filter(|&other| other != UTF_8);
                let names = other.map_or(";UTF-8".into(), |other| format!(";UTF-8;{}", other.name()));
                self.send_charset(REQUEST, &names);
            }
            (MCCP2, true) => {
                self.subnegotiation(MCCP2, |_| {});
                self.compression = Some(Box::new(Compression::start(&mut self.output)));
                self.options.has_compressed = true;
            }
            (MCCP2, false) => self.end_compression(),
            (MSSP, true) if !std::mem::replace(&mut self.options.has_given_facts, true) => {
                return Some(Heard::AsksFacts);
            }
            (GMCP | MSDP, _) => {
                if option == MSDP {
                    self.msdp = is_on.then(Box::default);
                }
                abilities.data = self.options.is_on(GMCP) || self.msdp.is_some();
                return is_on.then_some(Heard::Subscribed);
            }
            _ => {}
        }
        None
    }

    pub(super) fn subnegotiate(&mut self, payload: &[u8], abilities: &mut Abilities) -> Option<Heard> {
        match *payload {
            [NAWS, high, low, _, _] => {
                let columns = u16::from_be_bytes([high, low]);
                abilities.width = (columns > 0).then_some(columns.max(NARROWEST));
            }
            [option, ..] if !self.options.is_on(option) => {}
            [GMCP, ref message @ ..] => return gmcp::parse(message),
            [MSDP, ref request @ ..] => {
                let answer = self.msdp.as_mut()?.answer(request);
                self.send_msdp(&answer);
            }
            [TTYPE, IS, ref name @ ..] => {
                if self.terminal.hear(&String::from_utf8_lossy(name), abilities) {
                    self.ask_terminal_type();
                }
                if self.terminal.has_utf8 {
                    self.editor.encoding = UTF_8;
                }
            }
            [CHARSET, ACCEPTED, ref name @ ..] if Encoding::for_label(name) == Some(UTF_8) => {
                self.editor.encoding = UTF_8;
            }
            [CHARSET, REQUEST, separator, ref names @ ..] => {
                self.choose_charset(names.split(|&byte| byte == separator))
            }
            _ => {}
        }
        None
    }

    fn ask_terminal_type(&mut self) {
        self.subnegotiation(TTYPE, |telnet| telnet.sink().push(SEND));
    }

    fn choose_charset<'a>(&mut self, names: impl Iterator<Item = &'a [u8]> + Clone) {
        let name_of = |encoding| names.clone().find(|name| Encoding::for_label(name) == Some(encoding));
        match [UTF_8, self.editor.encoding].into_iter().find_map(|encoding| Some((encoding, name_of(encoding)?))) {
            Some((encoding, name)) => {
                self.editor.encoding = encoding;
                self.send_charset(ACCEPTED, &String::from_utf8_lossy(name));
            }
            None => self.send_charset(REJECTED, ""),
        }
    }

    fn send_charset(&mut self, verb: u8, names: &str) {
        self.subnegotiation(CHARSET, |telnet| {
            telnet.sink().push(verb);
            telnet.send(names);
        });
    }
}
