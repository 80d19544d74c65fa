//! Speaking and gesturing.

use super::{SENSELESS, actor, require, text_detail};
use crate::scene::{is_awake, markup};
use crate::{Game, Reply, Scene, naming};
use runehold_rules::{Action, Outcome, Rule, stats};
use runehold_session::Kind;
use runehold_world::{Id, PlayerFlag};
use std::sync::Arc;

const MOST_KEPT_TELLS: usize = 50;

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
    scene.channel("say").tell(game, "{6You say '{7$t{6'", "{6$n says '{7$t{6'");
}

fn check_teller(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (who, _) = actor(&game.world, action)?;
    let is = |flag| stats::player_is(&game.world, game.player_behind(who), flag);
    require(!is(PlayerFlag::NOTELL), "Staff have stopped you from sending tells.")?;
    require(
        !is(PlayerFlag::QUIET) && !is(PlayerFlag::DEAF),
        "You could not hear the answer: turn off 'quiet' and 'deaf' first.",
    )
}

fn is_away(game: &Game, listener: Id) -> bool {
    game.world
        .player(listener)
        .is_some_and(|player| player.flags.has(PlayerFlag::AFK) || game.link_of(listener).is_none())
}

fn check_listener(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (world, listener) = (&game.world, action.target);
    let (who, _) = actor(world, action)?;
    let is = |flag| stats::player_is(world, listener, flag);
    let template = match world.character(listener).ok_or(SENSELESS)?.player() {
        _ if listener == who => "You know that already.",
        Some(player) if is_away(game, listener) && player.kept_tells.len() >= MOST_KEPT_TELLS => {
            "$N is away, and has too many tells waiting already."
        }
        _ if stats::is_staff(world, who) => return Ok(()),
        _ if !is_awake(world, game.body_of(listener)) && !is_away(game, listener) => {
            "$N is asleep, and cannot hear you."
        }
        _ if is(PlayerFlag::QUIET) || is(PlayerFlag::DEAF) => "$N is not taking tells.",
        _ => return Ok(()),
    };
    Err(Scene::of(who).target(listener).refusal(world, template))
}

fn tell(game: &mut Game, action: &Action, _: &Outcome) {
    const HEARD: &str = "{k$n tells you '{K$t{k'";
    let (Some(who), listener) = (action.origin, action.target) else { return };
    let scene = Scene::of(who).target(listener).typed(text_detail(action, "words")).kind(Kind::Channel);
    scene.channel("tell").tell_actor(game, "{kYou tell $N '{K$t{k'");
    if is_away(game, listener) {
        let kept = markup(&scene.render(&game.world, listener, HEARD));
        if let Some(player) = game.world.player_mut(listener) {
            player.kept_tells.push(kept);
        }
        scene.tell_actor(game, "$N is away, and your words are kept for $M.");
    } else {
        scene.channel("tell").tell_one(game, game.body_of(listener), HEARD);
    }
    if let Some(session) = game.link_of(listener).and_then(|session| game.sessions.get_mut(&session)) {
        session.correspondent = Some(who);
    }
}

fn check_gesture(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    check_speaker(game, action, outcome)?;
    let who = action.origin.map(|who| game.player_behind(who));
    let is_barred = who.is_some_and(|who| stats::player_is(&game.world, who, PlayerFlag::NOEMOTE));
    require(!is_barred, "Staff have stopped you from showing your feelings.")
}

fn emote(game: &mut Game, action: &Action, _: &Outcome) {
    let Some(who) = action.origin else { return };
    let words = text_detail(action, "words");
    let (scene, template) =
        (Scene::of(who).typed(words), if action.detail("whole").is_true() { "$t" } else { "$n $t" });
    if !action.detail("pointed").is_true() {
        let others = action.detail("others").as_text();
        return match others {
            Some(others) => scene.tell(game, words, others),
            None => scene.tell(game, template, template),
        };
    }
    scene.tell_actor(game, template);
    let Some(room) = game.world.room_of(who) else { return };
    let is_watching = |&id: &Id| id != who && game.session_of(id).is_some() && is_awake(&game.world, id);
    for viewer in Vec::from_iter(game.world.contents(room).iter().copied().filter(is_watching)) {
        let words = addressed(words, naming::name(&game.world, viewer));
        Scene::of(who).typed(&words).tell_one(game, viewer, template);
    }
}

/// The words with "you" and "your" in place of a name.
fn addressed(words: &str, name: &str) -> String {
    let swap = |piece: &str| {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        match word.strip_suffix("'s") {
            Some(owner) if owner == name => format!("your{}", &piece[word.len()..]),
            _ if word == name => format!("you{}", &piece[word.len()..]),
            _ => piece.to_owned(),
        }
    };
    words.split_inclusive(' ').map(swap).collect()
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
