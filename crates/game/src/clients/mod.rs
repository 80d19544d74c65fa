//! What the game does for a client beyond text: GMCP data, and screen-reader mode.
//!
//! A session that takes data has a [`Mirror`] of what it was last told. The world says when the character or its room
//! has changed, and only then is the mirror compared with it.

mod character;
mod effects;
mod items;
pub(crate) mod login;
mod mirror;
pub(crate) mod reader;
mod room;

use crate::Game;
use crate::atlas::public;
use mirror::Mirror;
use runehold_session::{Abilities, Body, Kind, Message, SessionId, ToGateway};
use runehold_text::Text;
use runehold_world::Id;
use serde::Serialize;
use serde_json::json;
use std::rc::Rc;

const LONGEST_PACKAGE: usize = 100;

#[derive(Default)]
pub(crate) struct Client {
    /// Only if it takes data.
    mirror: Option<Box<Mirror>>,
    /// The client says that a screen reader is in use.
    has_reader: bool,
    /// The player has asked for screen-reader mode, and has no character yet to keep that.
    wants_reader: bool,
    pub login: login::Progress,
}

/// Messages on their way to one session. They bring no prompt, and no snooper gets a copy.
struct Outbox<'a>(SessionId, &'a mut Vec<ToGateway>);

impl Outbox<'_> {
    fn send(&mut self, package: &str, body: &impl Serialize) {
        self.1.push(data(vec![self.0], package, serde_json::to_string(body).expect("keys are text")));
    }
}

fn data(to: Vec<SessionId>, package: &str, json: String) -> ToGateway {
    ToGateway::Message {
        to,
        message: Message { kind: Kind::System, body: Body::Data { package: package.into(), json } },
    }
}

fn takes_data(game: &Game, session: SessionId) -> bool {
    game.sessions.get(&session).is_some_and(|session| session.client.mirror.is_some())
}

pub(crate) fn learn_abilities(game: &mut Game, id: SessionId, abilities: Abilities) {
    let Some(session) = game.sessions.get_mut(&id) else { return };
    session.client.has_reader = abilities.screen_reader;
    if abilities.data == session.client.mirror.is_some() {
        return;
    }
    session.client.mirror = abilities.data.then(Box::default);
    if abilities.data && session.character.is_none() && !session.busy {
        login::invite(game, id);
    }
    if let Some(files) = abilities.files_url {
        let publish = |content| ToGateway::Publish { name: public::FILE.into(), content };
        game.output.messages.extend(game.atlas.unpublished(&game.world).map(publish));
        Outbox(id, &mut game.output.messages).send("Client.Map", &json!({ "url": files + public::FILE }));
    }
    refresh(game, id);
}

/// A character has come to a session.
pub(crate) fn seat(game: &mut Game, id: SessionId, who: Id) {
    reader::keep_choice(game, id, who);
    login::conclude(game, id, Ok(()));
    if let Some(mirror) = game.sessions.get_mut(&id).and_then(|session| session.client.mirror.as_mut()) {
        **mirror = Mirror::default();
    }
}

/// Brings up to date all who are about to be prompted, and all whose character or room has changed without a word.
pub(crate) fn send_changes(game: &mut Game) {
    let mut stale = Vec::from_iter(game.unprompted.iter().copied().filter(|&id| takes_data(game, id)));
    for id in game.world.take_stirred() {
        let inside = if game.world.room(id).is_some() { game.world.contents(id) } else { &[id] };
        stale.extend(inside.iter().filter_map(|&who| game.session_of(who)));
    }
    stale.sort_unstable();
    stale.dedup();
    stale.into_iter().for_each(|id| refresh(game, id));
}

fn refresh(game: &mut Game, id: SessionId) {
    let Some(session) = game.sessions.get_mut(&id) else { return };
    let Some((who, mirror)) = session.character.zip(session.client.mirror.as_mut()) else { return };
    mirror.refresh(&game.world, &game.atlas, who, &mut Outbox(id, &mut game.output.messages));
    game.world.observe(who);
    if let Some(room) = game.world.location(who) {
        game.world.observe(room);
    }
}

/// A message from the client. Its package may be in any letter case.
pub(crate) fn hear(game: &mut Game, id: SessionId, package: &str, json: &str) {
    let package = package.to_ascii_lowercase();
    if package == "char.login.credentials" {
        return login::hear_credentials(game, id, json);
    }
    let Some(session) = game.sessions.get_mut(&id) else { return };
    let Some((who, mirror)) = session.character.zip(session.client.mirror.as_mut()) else { return };
    match package.as_str() {
        "char.items.inv" => mirror.forget_inventory(),
        "char.items.room" => mirror.forget_floor(),
        "char.items.contents" => {
            items::send_contents(&game.world, who, json, &mut Outbox(id, &mut game.output.messages))
        }
        _ if check_package(&package).is_ok() => Rc::clone(&game.scripts).hear_data(game, &package, who, json),
        _ => {}
    }
    refresh(game, id);
}

/// Why scripts may not send or receive a package, if they may not.
pub fn check_package(name: &str) -> Result<(), String> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
    let dotted = name.to_ascii_lowercase() + ".";
    if !(1..=LONGEST_PACKAGE).contains(&name.len()) || !name.bytes().all(is_allowed) {
        Err(format!("a package's name has from 1 to {LONGEST_PACKAGE} letters, digits, dots, dashes and underscores"))
    } else if ["core.", "char.login."].iter().any(|module| dotted.starts_with(module)) {
        Err(format!("the package '{name}' is the server's own"))
    } else {
        Ok(())
    }
}

impl Game {
    /// Sends a script's package, with no body for null. Returns whether the character's client takes data.
    pub fn send_data(&mut self, who: Id, package: &str, body: &serde_json::Value) -> Result<bool, String> {
        check_package(package)?;
        let Some(id) = self.session_of(who).filter(|&id| takes_data(self, id)) else { return Ok(false) };
        self.output.messages.push(data(
            vec![id],
            package,
            if body.is_null() { String::new() } else { body.to_string() },
        ));
        Ok(true)
    }
}

/// Gives a line of speech to the hearers' chat panes. `talker` is None for a speaker that they cannot see.
pub(crate) fn chat(game: &mut Game, hearers: &[Id], channel: &str, talker: Option<Id>, line: &Text) {
    let sessions = hearers.iter().filter_map(|&who| game.session_of(who));
    let to = Vec::from_iter(sessions.filter(|&id| takes_data(game, id)));
    if !to.is_empty() {
        let talker = runehold_text::strip(talker.map_or("someone", |who| crate::naming::name(&game.world, who)));
        let body = json!({ "channel": channel, "talker": talker, "text": line.as_str() });
        game.output.messages.push(data(to, "Comm.Channel.Text", body.to_string()));
    }
}

/// For MSSP.
pub(crate) fn send_facts(game: &mut Game) {
    let (content, ruleset) = (game.world.content(), game.world.ruleset());
    let counts = [
        ("AREAS", content.areas().iter().filter(|area| !area.room.is_empty()).count()),
        ("ROOMS", content.rooms().len()),
        ("MOBILES", content.templates().mobs.len()),
        ("OBJECTS", content.templates().items.len()),
        ("HELPFILES", content.helps().count()),
        ("CLASSES", ruleset.class.len()),
        ("RACES", ruleset.race.values().filter(|race| race.playable.is_some()).count()),
        ("SKILLS", ruleset.skill.len()),
    ];
    let others = [("LEVELS", ruleset.levels.top.to_string()), ("FAMILY", "Custom".into())];
    let facts = counts.map(|(name, count)| (name, count.to_string())).into_iter().chain(others);
    game.output.messages.push(ToGateway::Facts { facts: facts.map(|(name, value)| (name.into(), value)).collect() });
}
