//! Who is kept out: by a ban on their address, by a lock on the game, or by name. The highest rank always gets in, so
//! that no ban is beyond lifting.

use super::wiznet;
use crate::Game;
use runehold_session::SessionId;
use runehold_world::{Ban, Barred, Flags, Id, PlayerFlag, Rank};

/// Who is asking to come in, as far as is known yet.
#[derive(Clone, Copy)]
pub enum Caller<'a> {
    Newcomer,
    /// Has given the name of a character.
    Named(Id),
    /// Has given its password too, and it has these flags.
    Proven(Id, &'a Flags<PlayerFlag>),
}

pub fn bans(game: &Game) -> impl Iterator<Item = &Ban> {
    let all = game.world.gate().into_iter().flat_map(|gate| &gate.bans);
    all.filter(|ban| ban.until.is_none_or(|until| until > game.unix_seconds))
}

/// Why a caller may not come in, if they may not.
pub fn objection(game: &Game, session: SessionId, caller: Caller) -> Option<&'static str> {
    let (world, gate) = (&game.world, game.world.gate());
    let address = game.sessions.get(&session)?.address.to_canonical();
    let rank = if let Caller::Named(who) | Caller::Proven(who, _) = caller { world.rank(who) } else { Rank::PLAYER };
    let bars = |ban: &Ban| match (ban.bars, caller) {
        (Barred::All, _) | (_, Caller::Newcomer) => true,
        (Barred::Permit, Caller::Proven(_, flags)) => !flags.has(PlayerFlag::PERMIT),
        _ => false,
    };
    let is_denied = |who, flags: &Flags<PlayerFlag>| {
        gate.and_then(|gate| gate.denied.get(&who).copied()).unwrap_or(flags.has(PlayerFlag::DENY))
    };
    let is_highest = world.ruleset().rank.keys().last() == Some(&rank);
    let ban = bans(game).filter(|ban| !is_highest && ban.range.contains(&address)).find(|ban| bars(ban));
    Some(match (caller, ban) {
        (Caller::Proven(who, flags), _) if is_denied(who, flags) => "This character has been barred from the game.",
        (_, Some(Ban { bars: Barred::Newbies, .. })) => "New characters cannot be made from your address.",
        (_, Some(_)) => "Your address has been banned from this game.",
        _ if rank == Rank::PLAYER && gate?.staff_only => "The game is open only to staff just now.",
        (Caller::Newcomer, _) if gate?.no_newcomers => "The game is not taking new characters just now.",
        _ => return None,
    })
}

/// Hangs up on a caller who may not come in, and returns whether it did.
pub fn turn_away(game: &mut Game, session: SessionId, caller: Caller) -> bool {
    let Some(why) = objection(game, session, caller) else { return false };
    if let Some(address) = game.sessions.get(&session).map(|session| session.address) {
        let news = format!("A caller from {address} was turned away: {why}");
        wiznet(game, PlayerFlag::WIZNET_SITES, &news);
        game.note(news);
    }
    game.inform(session, why);
    game.close_session(session);
    true
}
