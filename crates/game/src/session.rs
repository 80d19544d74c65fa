//! Connections, and the order in which their lines are heard. A line is answered when it arrives, unless the
//! session is waiting for I/O or its character is in a wait state; then it waits its turn.

use crate::question::Asked;
use crate::society::{snooping, switching, wiznet};
use crate::{Game, Input, Request, Ticket};
use runehold_session::{SessionId, ToGateway};
use runehold_world::{Id, PlayerFlag, Routine};
use std::collections::VecDeque;
use std::net::IpAddr;

const MOST_HELD_LINES: usize = 500;

pub(crate) struct Session {
    pub address: IpAddr,
    pub character: Option<Id>,
    pub client: crate::clients::Client,
    /// The first takes the next line.
    pub questions: VecDeque<Asked>,
    /// Waiting for the answer to a request.
    pub busy: bool,
    pub wants_prompt: bool,
    pub last_heard: runehold_world::Time,
    /// What `!` repeats.
    pub last_line: String,
    /// Goes before each line that is typed.
    pub prefix: String,
    pub desk: crate::editors::Desk,
    /// Whom `reply` answers.
    pub correspondent: Option<Id>,
    held: VecDeque<String>,
    /// The client will send no more, and is let go once its lines have been answered.
    input_ended: bool,
}

impl Game {
    pub(crate) fn open_session(&mut self, id: SessionId, address: IpAddr) {
        let session = Session {
            address,
            character: None,
            client: Default::default(),
            questions: VecDeque::new(),
            busy: false,
            wants_prompt: false,
            last_heard: self.world.now(),
            last_line: String::new(),
            prefix: String::new(),
            desk: Default::default(),
            correspondent: None,
            held: VecDeque::new(),
            input_ended: false,
        };
        self.sessions.insert(id, session);
    }

    /// Hangs up. The character, if there is one, stays in the world.
    pub(crate) fn close_session(&mut self, id: SessionId) {
        crate::clients::login::conclude(self, id, Err("The game has not let you in."));
        if self.drop_session(id).is_some() {
            self.output.messages.push(ToGateway::Close { session: id });
        }
    }

    pub(crate) fn drop_session(&mut self, id: SessionId) -> Option<Session> {
        if let Some(body) = self.character_of(id) {
            switching::end(self, body);
        }
        let session = self.sessions.remove(&id)?;
        snooping::review(self);
        if let Some(character) = session.character {
            self.seats.remove(&character);
        }
        Some(session)
    }

    /// The connection through which a character is played.
    pub fn session_of(&self, character: Id) -> Option<SessionId> {
        self.seats.get(&character).copied()
    }

    pub fn character_of(&self, session: SessionId) -> Option<Id> {
        self.sessions.get(&session)?.character
    }

    /// Whether a session has lines that a wait state or a request is holding back.
    pub fn holds_lines(&self, session: SessionId) -> bool {
        self.sessions.get(&session).is_some_and(|session| !session.held.is_empty())
    }

    pub(crate) fn receive(&mut self, id: SessionId, line: String) {
        let Some(session) = self.sessions.get_mut(&id) else { return };
        if session.held.len() >= MOST_HELD_LINES {
            return self.inform(id, &format!("That line was not taken: {MOST_HELD_LINES} are waiting already."));
        }
        session.held.push_back(line);
        if let Some(who) = session.character.filter(|_| session.held.len() == MOST_HELD_LINES) {
            let news = format!("{} is typing faster than the game answers.", crate::naming::label(&self.world, who));
            wiznet::about(self, who, PlayerFlag::WIZNET_SPAM, &news);
        }
        self.hear_held(id);
    }

    pub(crate) fn end_input(&mut self, id: SessionId) {
        self.sessions.entry(id).and_modify(|session| session.input_ended = true);
        self.hear_held(id);
    }

    pub(crate) fn hear_held(&mut self, id: SessionId) {
        while let Some(session) = self.sessions.get_mut(&id).filter(|session| !session.busy && !session.held.is_empty())
        {
            let player = session.character.filter(|_| session.questions.is_empty());
            let ready_at = player.and_then(|who| self.world.vitals(who)).map(|vitals| vitals.ready_at);
            if let Some((who, ready_at)) = player.zip(ready_at).filter(|&(_, at)| at > self.world.now()) {
                return self.world.ensure(who, Routine::READY, |world| ready_at - world.now());
            }
            let Some(line) = session.held.pop_front() else { return };
            self.want_prompt(id);
            match player {
                Some(who) => self.obey_typed(id, who, line),
                None => self.answer_question(id, line),
            }
        }
        if self.sessions.get(&id).is_some_and(|session| session.input_ended && !session.busy) {
            crate::entering::lose_link(self, id);
            self.output.messages.push(ToGateway::Close { session: id });
        }
    }

    /// Asks for I/O on a session's behalf, and hears nothing more from it until `then` has run. If the session
    /// has closed by then, `then` does not run.
    pub(crate) fn await_answer(
        &mut self,
        id: SessionId,
        request: impl FnOnce(Ticket) -> Request,
        then: impl FnOnce(&mut Game, Input) + 'static,
    ) {
        self.set_busy(id, true);
        self.request(request, move |game, answer| {
            if game.set_busy(id, false) {
                then(game, answer);
                game.hear_held(id);
            }
        });
    }

    /// Returns whether the session is still open.
    pub(crate) fn set_busy(&mut self, id: SessionId, busy: bool) -> bool {
        self.want_prompt(id);
        self.sessions.get_mut(&id).map(|session| session.busy = busy).is_some()
    }
}
