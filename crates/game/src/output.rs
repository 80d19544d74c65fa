//! Sending messages and prompts. Text for a character without a connection goes nowhere.

use crate::society::snooping;
use crate::{Game, naming, prompt};
use runehold_rules::Refusal;
use runehold_session::{Body, Display, Kind, Message, SessionId, ToGateway};
use runehold_text::{Ink, Text};
use runehold_world::{Id, PlayerFlag};

impl Game {
    pub(crate) fn post(&mut self, to: Vec<SessionId>, kind: Kind, body: Body) {
        if !to.is_empty() {
            to.iter().for_each(|&session| self.want_prompt(session));
            snooping::copy(self, &to, &body);
            self.output.messages.push(ToGateway::Message { to, message: Message { kind, body } });
        }
    }

    pub fn send(&mut self, who: Id, kind: Kind, body: Body) {
        self.post(self.session_of(who).into_iter().collect(), kind, body);
    }

    /// One message for many.
    pub fn send_all(&mut self, hearers: &[Id], kind: Kind, text: Text) {
        self.post(hearers.iter().filter_map(|&who| self.session_of(who)).collect(), kind, Body::Prose(text));
    }

    /// Answers a character's own command.
    pub(crate) fn reply(&mut self, who: Id, markup: &str) {
        self.reply_text(who, Text::markup(markup));
    }

    pub(crate) fn refuse(&mut self, who: Id, refusal: &Refusal) {
        self.reply(who, if refusal.message.is_empty() { "You cannot do that." } else { &refusal.message });
    }

    pub(crate) fn reply_text(&mut self, who: Id, text: Text) {
        self.send(who, Kind::Reply, Body::Prose(text));
    }

    /// Speaks as the server, to a session that may have no character.
    pub(crate) fn inform(&mut self, session: SessionId, markup: &str) {
        self.post(vec![session], Kind::System, Body::Prose(Text::markup(markup)));
    }

    pub(crate) fn want_prompt(&mut self, id: SessionId) {
        if let Some(session) = self.sessions.get_mut(&id).filter(|session| !session.wants_prompt) {
            session.wants_prompt = true;
            self.unprompted.push(id);
        }
    }

    pub(crate) fn send_prompts(&mut self) {
        for id in self.unprompted.drain(..) {
            let Some(session) = self.sessions.get_mut(&id) else { continue };
            session.wants_prompt = false;
            let (kind, body) = match (session.questions.front(), session.character) {
                _ if session.busy => continue,
                (Some(asked), _) => (Kind::System, asked.prompt()),
                (None, Some(who)) => {
                    let mut text = prompt::render(&self.world, who);
                    if self.world.mob(who).is_some() {
                        text.push("<").push_markup(naming::name(&self.world, who)).push("> ");
                    }
                    if let Some(sign) = session.desk.sign() {
                        text.push(&sign);
                    }
                    if !session.prefix.is_empty() {
                        text.push(&session.prefix).push(" ");
                    }
                    (Kind::Status, Body::Prompt { text, secret: false })
                }
                (None, None) => continue,
            };
            self.output.messages.push(ToGateway::Message { to: vec![id], message: Message { kind, body } });
        }
    }

    /// Tells the gateway how a player wants output shown.
    pub(crate) fn send_display(&mut self, who: Id) {
        let Some((session, player)) = self.session_of(who).zip(self.world.player(who)) else { return };
        let palette = self.world.ruleset().colour.iter().filter_map(|(role, rule)| {
            Some((u8::try_from(rule.code).ok()?, Ink::named(player.colours.get(role).unwrap_or(&rule.colour))?))
        });
        let display = Display {
            colour: player.flags.has(PlayerFlag::COLOUR),
            compact: player.flags.has(PlayerFlag::COMPACT),
            page_lines: player.page_lines,
            screen_reader: player.flags.has(PlayerFlag::SCREEN_READER),
            palette: palette.collect(),
        };
        self.output.messages.push(ToGateway::Display { session, display });
    }
}
