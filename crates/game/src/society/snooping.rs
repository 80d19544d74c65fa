//! Staff who read along with a player. They get what the player is sent and the commands given, and never a prompt
//! or the answer to a question, which may be a password.

use crate::Game;
use runehold_rules::stats;
use runehold_session::{Body, Kind, Message, SessionId, ToGateway};
use runehold_text::Text;
use runehold_world::PlayerFlag;

const MARK: &str = "% ";

pub fn snooper(game: &Game, watched: SessionId) -> Option<SessionId> {
    game.oversight.snoopers.get(&watched).copied()
}

pub fn start(game: &mut Game, snooper: SessionId, watched: SessionId) {
    game.oversight.snoopers.insert(watched, snooper);
}

pub fn stop_all(game: &mut Game, snooper: SessionId) {
    game.oversight.snoopers.retain(|_, other| *other != snooper);
}

/// Ends each snoop that could not be started now.
pub fn review(game: &mut Game) {
    let player = |session| Some(game.player_behind(game.character_of(session)?));
    let holds = |watched, snooper| {
        let (world, watched, snooper) = (&game.world, player(watched)?, player(snooper)?);
        let is_below = !world.ruleset().outranks(world.rank(watched), world.rank(snooper));
        Some(is_below && game.may_use(snooper, "snoop") && !stats::player_is(world, watched, PlayerFlag::SNOOP_PROOF))
    };
    let snoops = game.oversight.snoopers.iter().map(|(&watched, &snooper)| (watched, snooper));
    for (watched, snooper) in Vec::from_iter(snoops.filter(|&(watched, snooper)| holds(watched, snooper) != Some(true)))
    {
        game.oversight.snoopers.remove(&watched);
        if game.sessions.contains_key(&snooper) {
            game.inform(snooper, "One of your snoops has ended.");
        }
    }
}

/// Passes on what these sessions are being sent. A copy is never copied again.
pub fn copy(game: &mut Game, to: &[SessionId], body: &Body) {
    let snoopers = game.oversight.snoopers.iter().filter(|(watched, _)| to.contains(watched));
    for snooper in Vec::from_iter(snoopers.map(|(_, &snooper)| snooper)) {
        let body = match body {
            Body::Prose(text) => Body::Prose(Text::plain(MARK).append(text).clone()),
            Body::Block(_) | Body::Table(_) => body.clone(),
            Body::Prompt { .. } | Body::Data { .. } => return,
        };
        game.want_prompt(snooper);
        let message = Message { kind: Kind::Event, body };
        game.output.messages.push(ToGateway::Message { to: vec![snooper], message });
    }
}
