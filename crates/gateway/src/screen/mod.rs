//! What one player sees: messages, prompts and pages, laid out around where their cursor is.

mod pager;
mod paint;
#[cfg(test)]
mod tests;

use crate::gmcp::{self, Core};
use crate::wire::{Heard, Wire};
use pager::Pager;
use paint::paint;
pub use paint::shown_as;
use runehold_session::{Abilities, Body, Display, Kind, Message};
use runehold_text::Text;

const NEW_LINE: &str = "\r\n";
const PAGER_PROMPT: &str = "[Hit Return to continue] (q to stop) ";

/// What is at the foot of the screen.
#[derive(Clone, Copy, PartialEq)]
enum Foot {
    FreshLine,
    Prompt,
    PagerPrompt,
}

pub struct Screen {
    pub wire: Box<dyn Wire>,
    pub display: Display,
    pub abilities: Abilities,
    core: Core,
    foot: Foot,
    pager: Pager,
    /// The game's latest prompt, painted.
    prompt: String,
    /// That prompt is secret, and has not been answered.
    secret: bool,
}

impl Screen {
    pub fn new(wire: Box<dyn Wire>, abilities: Abilities) -> Self {
        Self {
            wire,
            display: Display::default(),
            abilities,
            core: Core::default(),
            foot: Foot::FreshLine,
            pager: Pager::default(),
            prompt: String::new(),
            secret: false,
        }
    }

    /// As [`Wire::receive`], with GMCP's `Core` package dealt with.
    pub fn receive(&mut self, input: &mut &[u8]) -> Option<Heard> {
        loop {
            match self.wire.receive(input, &mut self.abilities)? {
                Heard::Data { package, json } if gmcp::is_within(&package, "Core") => {
                    if self.core.hear(&package, &json, &mut *self.wire, &mut self.abilities) {
                        return Some(Heard::Subscribed);
                    }
                }
                heard => return Some(heard),
            }
        }
    }

    pub fn show(&mut self, message: &Message) {
        match &message.body {
            Body::Data { package, json } if self.core.wants(package) => return self.wire.send_data(package, json),
            Body::Data { .. } => return,
            &Body::Prompt { secret, .. } => self.secret = secret,
            _ => {}
        }
        let is_spoken = self.is_spoken();
        if self.wire.send_whole(message, &self.display, is_spoken) {
            return;
        }
        let text = if is_spoken { message.spoken() } else { message.body.text(self.abilities.width.map(usize::from)) };
        let Some(text) = text else { return };
        match (&message.body, message.kind) {
            (Body::Prompt { .. }, _) => self.take_prompt(&text),
            (_, Kind::Reply) => {
                if let Some(text) = self.pager.admit(text, self.display.page_lines) {
                    self.write_lines(&text);
                }
            }
            _ => self.write_lines(&text),
        }
    }

    /// Shows a line of the gateway's own.
    pub fn notify(&mut self, notice: &str) {
        self.show(&Message { kind: Kind::System, body: Body::Prose(Text::plain(notice)) });
    }

    /// Shows the game's latest prompt, unless there are pages to read first.
    pub fn write_prompt(&mut self) {
        if self.pager.is_holding() {
            return;
        }
        self.open_prompt();
        self.wire.hide_typing(self.secret);
        self.wire.send(&self.prompt);
        self.wire.mark_prompt();
        if !self.prompt.is_empty() && !self.prompt.ends_with('\n') {
            self.foot = Foot::Prompt;
        }
    }

    /// Call when no more output is at hand.
    pub fn settle(&mut self) {
        if self.pager.is_holding() && self.foot != Foot::PagerPrompt {
            self.open_prompt();
            self.wire.send(PAGER_PROMPT);
            self.wire.mark_prompt();
            self.foot = Foot::PagerPrompt;
        }
    }

    /// Notes that the player has pressed Enter, and says whether the line was a secret.
    pub fn entered(&mut self) -> bool {
        self.foot = Foot::FreshLine;
        if self.secret {
            self.wire.send(NEW_LINE);
            self.wire.hide_typing(false);
        }
        std::mem::take(&mut self.secret)
    }

    /// Offers a line to the pager, and gives it back if it is for the world.
    pub fn command(&mut self, line: String) -> Option<String> {
        match (self.pager.is_holding(), line.trim()) {
            (true, "") => self.turn_page(self.display.page_lines),
            (true, "q" | "Q") => self.pager.clear(),
            _ => {
                self.pager.clear();
                return Some(line);
            }
        }
        self.write_prompt();
        None
    }

    /// Shows all that is held back, and leaves the terminal as it was found.
    pub fn close(&mut self) {
        self.turn_page(0);
        self.start_line();
        self.wire.hide_typing(false);
        self.wire.send_data("Core.Goodbye", r#""Goodbye.""#);
        self.wire.close();
    }

    fn is_spoken(&self) -> bool {
        self.display.screen_reader || self.abilities.screen_reader
    }

    fn take_prompt(&mut self, text: &Text) {
        if self.secret {
            // The pager's prompt would not hide the answer.
            self.turn_page(0);
        }
        self.pager.end_reply();
        self.prompt.clear();
        paint(text, &self.display, self.abilities.colours, |piece| self.prompt.push_str(piece));
        self.write_prompt();
    }

    fn turn_page(&mut self, lines: u16) {
        if let Some(page) = self.pager.next_page(lines) {
            self.write_lines(&page);
        }
    }

    fn write_lines(&mut self, text: &Text) {
        self.start_line();
        paint(text, &self.display, self.abilities.colours, |piece| self.wire.send(piece));
        if !text.as_str().ends_with('\n') {
            self.wire.send(NEW_LINE);
        }
    }

    fn open_prompt(&mut self) {
        self.start_line();
        if !self.display.compact && !self.is_spoken() {
            self.wire.send(NEW_LINE);
        }
    }

    fn start_line(&mut self) {
        if std::mem::replace(&mut self.foot, Foot::FreshLine) != Foot::FreshLine {
            self.wire.send(NEW_LINE);
        }
    }
}
