//! Speaking and gesturing.

use super::{SENSELESS, actor, require, text_detail};
use crate::scene::is_awake;
use crate::{Game, Reply, Scene};
use runehold_rules::{Action, Outcome, Rule, stats};
use runehold_session::Kind;
use runehold_world::PlayerFlag;
use std::sync::Arc;

pub const SAY: Rule<Game> = Rule { propose: check_speaker, apply: say, ..Rule::NOTHING };
pub const TELL: Rule<Game> = Rule { propose: check_teller, answer: check_listener, apply: tell, ..Rule::NOTHING };
pub const EMOTE: Rule<Game> = Rule { propose: check_gesture, apply: emote, ..Rule::NOTHING };
pub const SOCIAL: Rule<Game> = Rule { propose: check_gesture, apply: social, ..Rule::NOTHING };

/// An item may speak too, if a script has it do so.
fn check_speaker(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    require(action.origin.and_then(|who| game.world.room_of(who)).is_some(), SENSELESS)
}

fn say(game: &mut Game, action: &Action, _: &Outcome) {
    let Some(who) = action.origin else { return };
    let scene = Scene::of(who).typed(text_detail(action, "words")).kind(Kind::Channel);
    scene.tell(game, "{6You say '{7$t{6'", "{6$n says '{7$t{6'");
}

fn check_teller(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (who, _) = actor(&game.world, action)?;
    let is = |flag| stats::player_is(&game.world, who, flag);
    require(!is(PlayerFlag::NOTELL), "Staff have stopped you from sending tells.")?;
    require(
        !is(PlayerFlag::QUIET) && !is(PlayerFlag::DEAF),
        "You could not hear the answer: turn off 'quiet' and 'deaf' first.",
    )
}

fn check_listener(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (world, listener) = (&game.world, action.target);
    let (who, _) = actor(world, action)?;
    let is = |flag| stats::player_is(world, listener, flag);
    let template = match world.character(listener).ok_or(SENSELESS)?.player() {
        _ if listener == who => "You know that already.",
        Some(_) if game.session_of(listener).is_none() => "$N has lost $S link, and cannot hear you.",
        _ if stats::is_staff(world, who) => return Ok(()),
        _ if !is_awake(world, listener) => "$N is asleep, and cannot hear you.",
        _ if is(PlayerFlag::QUIET) || is(PlayerFlag::DEAF) => "$N is not taking tells.",
        _ => return Ok(()),
    };
    Err(Scene::of(who).target(listener).refusal(world, template))
}

fn tell(game: &mut Game, action: &Action, _: &Outcome) {
    let (Some(who), listener) = (action.origin, action.target) else { return };
    let scene = Scene::of(who).target(listener).typed(text_detail(action, "words")).kind(Kind::Channel);
    scene.tell_actor(game, "{kYou tell $N '{K$t{k'");
    scene.tell_one(game, listener, "{k$n tells you '{K$t{k'");
    if stats::player_is(&game.world, listener, PlayerFlag::AFK) {
        scene.tell_actor(game, "$N is away from the keyboard.");
    }
    if let Some(session) = game.session_of(listener).and_then(|session| game.sessions.get_mut(&session)) {
        session.correspondent = Some(who);
    }
}

fn check_gesture(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    check_speaker(game, action, outcome)?;
    let is_barred = action.origin.is_some_and(|who| stats::player_is(&game.world, who, PlayerFlag::NOEMOTE));
    require(!is_barred, "Staff have stopped you from showing your feelings.")
}

fn emote(game: &mut Game, action: &Action, _: &Outcome) {
    let Some(who) = action.origin else { return };
    Scene::of(who).typed(text_detail(action, "words")).tell(game, "$n $t", "$n $t");
}

fn social(game: &mut Game, action: &Action, _: &Outcome) {
    let content = Arc::clone(game.world.content());
    let social = content.socials().find(|social| social.name == text_detail(action, "name"));
    let Some((who, social)) = action.origin.zip(social) else { return };
    let scene = Scene::of(who).target(action.target);
    if game.world.character(action.target).is_none() {
        Scene::of(who).tell(game, &social.alone, &social.alone_others);
    } else if action.target == who {
        scene.tell(game, &social.at_self, &social.at_self_others);
    } else {
        scene.tell(game, &social.at, &social.at_others);
        scene.tell_target(game, &social.at_target);
    }
}
