//! Staff in the body of a mob. The session plays the mob and hears all that it hears, while the gateway still knows
//! it by the player's name; so after a restart or a lost link they are themselves again.

use crate::Game;
use runehold_session::SessionId;
use runehold_world::{Id, Rank};

impl Game {
    /// Whoever is switched into a mob, and otherwise the character itself.
    pub(crate) fn player_behind(&self, body: Id) -> Id {
        self.oversight.switched.iter().find(|&(_, &mob)| mob == body).map_or(body, |(&player, _)| player)
    }

    pub(crate) fn rank_behind(&self, body: Id) -> Rank {
        self.world.rank(self.player_behind(body))
    }

    /// The mob that a player is switched into, and otherwise the player.
    pub(crate) fn body_of(&self, player: Id) -> Id {
        self.oversight.switched.get(&player).copied().unwrap_or(player)
    }

    /// A player's connection, whichever body it plays.
    pub(crate) fn link_of(&self, player: Id) -> Option<SessionId> {
        self.session_of(self.body_of(player))
    }
}

pub fn enter(game: &mut Game, player: Id, mob: Id) {
    game.oversight.switched.insert(player, mob);
    move_seat(game, player, mob);
}

/// Ends any switch that a player or a mob is part of, and returns whether there was one.
pub fn end(game: &mut Game, either: Id) -> bool {
    let player = game.player_behind(either);
    let Some(mob) = game.oversight.switched.remove(&player) else { return false };
    move_seat(game, mob, player);
    game.reply(player, "You are back in your own body.");
    // Lines that waited on the mob would otherwise wait for ever.
    game.world.ensure(player, runehold_world::Routine::READY, |_| runehold_world::Span(0));
    true
}

fn move_seat(game: &mut Game, from: Id, to: Id) {
    if let Some(session) = game.seats.remove(&from) {
        game.seats.insert(to, session);
        game.sessions.entry(session).and_modify(|session| session.character = Some(to));
    }
}
