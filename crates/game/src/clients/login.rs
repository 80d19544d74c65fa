//! `Char.Login`. Credentials answer the login's first two questions, and so meet all of its checks.

use super::Outbox;
use crate::{Game, Secret};
use runehold_session::SessionId;
use serde::Deserialize;
use serde_json::json;

#[derive(Default)]
pub struct Progress {
    pub is_asked_for_name: bool,
    /// It came with the name that the login is about to hear.
    pub password: Option<Secret>,
    is_owed_result: bool,
}

#[derive(Deserialize)]
struct Credentials {
    account: String,
    password: String,
}

pub(super) fn invite(game: &mut Game, id: SessionId) {
    Outbox(id, &mut game.output.messages).send("Char.Login.Default", &json!({ "type": ["password-credentials"] }));
}

pub(super) fn hear_credentials(game: &mut Game, id: SessionId, json: &str) {
    let Ok(Credentials { account, password }) = serde_json::from_str(json) else { return };
    let Some(session) = game.sessions.get_mut(&id).filter(|session| session.character.is_none()) else { return };
    if std::mem::take(&mut session.client.login.is_asked_for_name) {
        session.client.login =
            Progress { password: Some(Secret(password)), is_owed_result: true, ..Progress::default() };
        game.receive(id, account);
    }
}

/// Tells a client that sent credentials what came of them. Returns whether it was such a client.
pub fn conclude(game: &mut Game, id: SessionId, result: Result<(), &str>) -> bool {
    let is_owed = game.sessions.get_mut(&id).is_some_and(|it| std::mem::take(&mut it.client.login.is_owed_result));
    if is_owed {
        let body =
            result.map_or_else(|why| json!({ "success": false, "message": why }), |()| json!({ "success": true }));
        Outbox(id, &mut game.output.messages).send("Char.Login.Result", &body);
    }
    is_owed
}
