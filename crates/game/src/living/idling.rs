//! Players who type nothing are moved out of harm's way, and later logged out.

use crate::{Game, Scene, entering, view};
use runehold_rules::placing;
use runehold_session::SessionId;
use runehold_world::{Id, Password, Span};

/// Notes that there is someone at the keyboard.
pub fn stir(game: &mut Game, session: SessionId) {
    let Some(session) = game.sessions.get_mut(&session) else { return };
    session.last_heard = game.world.now();
    if let Some(who) = session.character
        && bring_back(game, who)
    {
        Scene::of(who).tell(game, "You drift back out of the void.", "$n drifts back out of the void.");
        view::show_room(game, who, true);
    }
}

/// Returns a player to where they fell idle, and says whether they had been taken from there.
pub fn bring_back(game: &mut Game, who: Id) -> bool {
    let Some(room) = game.world.player(who).and_then(|player| player.idled_in) else { return false };
    if let Some(player) = game.world.player_mut(who) {
        player.idled_in = None;
    }
    // Staff may have moved them since.
    game.world.location(who) == void(game) && placing::relocate(game, who, room).is_ok()
}

fn void(game: &Game) -> Option<Id> {
    game.world.find_room(game.world.ruleset().life.void?)
}

/// A character with no password, such as a test's, could not come back, and so is left alone.
pub fn check(game: &mut Game, who: Id) {
    let can_return = game.world.account(who).is_some_and(|account| account.password != Password::Unset);
    let Some(id) = game.session_of(who).filter(|_| can_return) else { return };
    let idle = game.sessions.get(&id).map_or(Span(0), |session| game.world.now() - session.last_heard);
    let is_past = |limit: Span| limit > Span(0) && idle >= limit;
    if is_past(game.settings.idle_quit) {
        entering::expel(game, who, "You have been idle for too long. Your character is saved. Goodbye!");
    } else if is_past(game.settings.idle_void)
        && let Some((void, room)) = void(game).zip(game.world.location(who)).filter(|(void, room)| void != room)
    {
        Scene::of(who).tell(game, "You drift off into the void.", "$n drifts off into the void.");
        if placing::relocate(game, who, void).is_ok()
            && let Some(player) = game.world.player_mut(who)
        {
            player.idled_in = Some(room);
        }
    }
}
