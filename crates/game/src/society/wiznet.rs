//! News for staff, by topic. A topic is the flag of those who listen for it, and the ruleset says who may.

use crate::Game;
use crate::sight::Sight;
use runehold_session::Kind;
use runehold_text::{Ink, Text};
use runehold_world::{Id, Name, PlayerFlag, Rank, Ruleset};

/// The topics open to a rank, each with its name.
pub fn topics(ruleset: &Ruleset, rank: Rank) -> impl Iterator<Item = (&str, PlayerFlag)> {
    let open = ruleset.wiznet.iter().filter(move |&(_, &least)| ruleset.outranks(rank, least));
    open.map(|(name, _)| (name.as_str(), PlayerFlag::new(&format!("wiznet_{name}"))))
}

/// Tells the staff who listen for a topic. The news is plain text.
pub fn wiznet(game: &mut Game, topic: PlayerFlag, news: &str) {
    tell(game, topic, news, |_, _| true);
}

/// News of someone, which reaches neither them nor those from whom they hide.
pub fn about(game: &mut Game, who: Id, topic: PlayerFlag, news: &str) {
    tell(game, topic, news, |game, id| id != who && !Sight::under(&game.world, id, false).is_outranked_by(who));
}

/// News of what staff do, which does not reach lower ranks.
pub fn deed(game: &mut Game, who: Id, topic: PlayerFlag, news: &str) {
    let (who, rank) = (game.player_behind(who), game.rank_behind(who));
    tell(game, topic, news, |game, id| id != who && game.world.ruleset().outranks(game.world.rank(id), rank));
}

fn tell(game: &mut Game, topic: PlayerFlag, news: &str, may_hear: impl Fn(&Game, Id) -> bool) {
    let (world, name) = (&game.world, topic.as_str().trim_start_matches("wiznet_"));
    let Some(&least) = world.ruleset().wiznet.get(name) else { return };
    let has = |id, flag| runehold_rules::stats::player_is(world, id, flag);
    let listens = |&id: &Id| {
        has(id, PlayerFlag::WIZNET_ON)
            && has(id, topic)
            && world.ruleset().outranks(world.rank(id), least)
            && may_hear(game, id)
    };
    let listeners = game.oversight.listeners.iter().copied().filter(listens);
    let heard: Vec<_> = listeners.map(|id| (game.body_of(id), has(id, PlayerFlag::WIZNET_PREFIX))).collect();
    for (body, is_marked) in heard {
        let mut text = Text::new();
        text.set_ink(Ink::Role(b'Z')).push(if is_marked { "--> " } else { "" }).push(news).set_ink(Ink::Plain);
        game.send_all(&[body], Kind::Channel, text);
    }
}

/// Call when a player comes, goes or changes rank, so that news need not be offered to every player.
pub fn review(game: &mut Game, who: Id) {
    if game.world.exists(who) && game.world.rank(who) != Rank::PLAYER {
        game.oversight.listeners.insert(who);
    } else {
        game.oversight.listeners.remove(&who);
    }
}
