//! Channels. Each is an entry of the ruleset, and speaking on any of them is the one `broadcast` action.

use crate::actions::require;
use crate::scene::is_awake;
use crate::{GONE, Game, Reply, Scene, living};
use runehold_rules::{Action, Outcome, Rule, stats};
use runehold_session::Kind;
use runehold_world::ruleset::{ChannelRule, Reach};
use runehold_world::{ActionClass, Clan, Id, PlayerFlag, Rank, Ruleset, World};
use std::sync::Arc;

pub const BROADCAST: Rule<Game> = Rule { propose: check_speaker, apply: deliver, ..Rule::NOTHING };

pub fn broadcast(game: &mut Game, who: Id, channel: &str, words: &str) -> Reply {
    let action = Action::new(ActionClass::BROADCAST, who, game.world.room_of(who).ok_or(GONE)?);
    game.attempt(&action.with("channel", channel.to_owned()).with("words", words.to_owned())).map(drop)
}

fn channel<'a>(ruleset: &'a Ruleset, action: &Action) -> Option<(&'a String, &'a ChannelRule)> {
    ruleset.channel.get_key_value(action.detail("channel").as_text()?)
}

/// The clan in which a player has comrades.
pub fn clan(world: &World, who: Id) -> Option<Clan> {
    world.player(who)?.clan.filter(|clan| world.ruleset().clan.get(clan).is_some_and(|rule| !rule.independent))
}

fn least_rank(ruleset: &Ruleset, channel: &str) -> Rank {
    ruleset.command.get(channel).map_or(Rank::PLAYER, |command| command.rank)
}

fn check_speaker(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (world, ruleset) = (&game.world, game.world.ruleset());
    let (who, (name, rule)) = action.origin.zip(channel(ruleset, action)).ok_or("There is no such channel.")?;
    let who = game.player_behind(who);
    let is = |flag| stats::player_is(world, who, flag);
    require(ruleset.outranks(world.rank(who), least_rank(ruleset, name)), "That channel is not open to you.")?;
    require(rule.reach != Reach::Clan || clan(world, who).is_some(), "You have no clan to talk to.")?;
    require(!is(rule.penalty), "Staff have stopped you from using that channel.")?;
    require(rule.urgent || !is(PlayerFlag::QUIET), "You could not hear the answer: turn off 'quiet' first.")
}

fn deliver(game: &mut Game, action: &Action, _: &Outcome) {
    let ruleset = Arc::clone(game.world.ruleset());
    let Some((who, (name, rule))) = action.origin.zip(channel(&ruleset, action)) else { return };
    let speaker = game.player_behind(who);
    if let Some(flag) = rule.switch(name).filter(|&flag| stats::player_is(&game.world, speaker, flag))
        && let Some(player) = game.world.player_mut(speaker)
    {
        player.flags.set(flag, false);
    }
    if rule.delay.0 > 0 {
        let until = game.world.now() + rule.delay;
        if let Some(vitals) = game.world.vitals_mut(who) {
            vitals.ready_at = vitals.ready_at.max(until);
        }
    }
    let words = action.detail("words").as_text().unwrap_or("");
    let scene = Scene::of(who).typed(words).word(name).kind(Kind::Channel).channel(name);
    let hearers = hearers(game, who, name, rule);
    scene.tell_actor(game, &rule.you);
    scene.deliver(game, &hearers, false, &rule.others);
}

/// Staff who are switched hear where their mob is, by their own rank and settings.
fn hearers(game: &Game, who: Id, name: &str, rule: &ChannelRule) -> Vec<Id> {
    let (world, ruleset) = (&game.world, game.world.ruleset());
    let mut bodies: Vec<Id> = match rule.reach {
        Reach::World | Reach::Clan => world.players().iter().map(|&player| game.body_of(player)).collect(),
        Reach::Group => living::company::group(world, who),
        Reach::Area => {
            let area = world.area_of(who);
            let players = area.and_then(|area| world.area(area)).into_iter().flat_map(|region| region.players());
            players
                .chain(game.oversight.switched.values().filter(|&&mob| world.area_of(mob) == area))
                .copied()
                .collect()
        }
    };
    let (switch, rank, own_clan) = (rule.switch(name), least_rank(ruleset, name), clan(world, game.player_behind(who)));
    bodies.retain(|&body| {
        let player = game.player_behind(body);
        let is = |flag| stats::player_is(world, player, flag);
        body != who
            && !switch.is_some_and(is)
            && (rule.urgent || !is(PlayerFlag::QUIET))
            && (!rule.aloud || is_awake(world, body))
            && (rule.reach != Reach::Clan || clan(world, player) == own_clan)
            && (rank == Rank::PLAYER || ruleset.outranks(world.rank(player), rank))
    });
    bodies
}
