//! Screen-reader mode. The player's choice is saved with the character; a client's word holds for its connection.

use crate::Game;
use crate::words::same;
use runehold_rules::stats;
use runehold_session::{Display, SessionId, ToGateway};
use runehold_world::{Id, PlayerFlag};

/// Auto-login scripts wait for the words of the questions, so this has none of them.
pub const OFFER: &str = "For screen-reader mode, type screenreader.";
pub const ADVICE: &str = "There is no prompt: type vitals for your health. To hear less, try brief and briefcombat.";

pub fn is_on(game: &Game, who: Id) -> bool {
    let session = game.session_of(who).and_then(|id| game.sessions.get(&id));
    session.is_some_and(|session| session.client.has_reader)
        || stats::player_is(&game.world, game.player_behind(who), PlayerFlag::SCREEN_READER)
}

/// Switches the mode on, if that is what was typed in place of a name. Returns whether it was.
pub fn take_offer(game: &mut Game, id: SessionId, typed: &str) -> bool {
    let is_taken = same(&typed.replace([' ', '-'], ""), "screenreader") && game.world.account_named(typed).is_none();
    let Some(session) = game.sessions.get_mut(&id).filter(|_| is_taken) else { return false };
    session.client.wants_reader = true;
    let display = Display { screen_reader: true, ..Display::default() };
    game.output.messages.push(ToGateway::Display { session: id, display });
    game.inform(id, &format!("Screen-reader mode is on, and will be kept with your character. {ADVICE}"));
    true
}

pub(super) fn keep_choice(game: &mut Game, id: SessionId, who: Id) {
    if game.sessions.get_mut(&id).is_some_and(|session| std::mem::take(&mut session.client.wants_reader))
        && let Some(player) = game.world.player_mut(who)
    {
        player.flags.set(PlayerFlag::SCREEN_READER, true);
    }
}
