//! Talking to people.

use super::{Command, NOBODY_HERE, command, needed};
use crate::interpreter::require_position;
use crate::words::{begins, first_word};
use crate::{GONE, Game, Reply, Scene, find};
use runehold_rules::Action;
use runehold_world::{ActionClass, Id, Position};
use std::sync::Arc;

pub const COMMANDS: &[Command] = &[
    command(
        "say",
        |game, who, words| speak(game, who, ActionClass::SAY, needed(words, "Say what?")?),
        "say <words>\nSpeaks to everyone in the room. ' is short for it.",
    ),
    command(
        "emote",
        emote,
        "emote <action>\nShows the room your name, and then what you typed. A comma is short for it.",
    ),
    command(
        "tell",
        tell,
        "tell <someone> <words>\nSpeaks privately to a player anywhere, or to a creature beside you.",
    ),
    command("reply", reply, "reply <words>\nAnswers whoever last sent you a tell."),
    command("socials", socials, "socials\nLists the gestures. Type one alone, or with someone's name."),
];

fn speak(game: &mut Game, who: Id, class: ActionClass, words: &str) -> Reply {
    let room = game.world.location(who).ok_or(GONE)?;
    game.attempt(&Action::new(class, who, room).with("words", words.to_owned())).map(drop)
}

fn emote(game: &mut Game, who: Id, words: &str) -> Reply {
    speak(game, who, ActionClass::EMOTE, needed(words, "Emote what?")?)
}

fn tell(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (name, words)) = (&game.world, first_word(words));
    needed(words, "Tell whom what?")?;
    // A player who is away must not be taken for a creature or another player whose name begins the same.
    let near = || find::character_near(world, who, name).filter(|_| world.account_named(name).is_none());
    let listener = find::player(world, who, name).or_else(near).ok_or("Nobody of that name is in the game.")?;
    game.attempt(&Action::new(ActionClass::TELL, who, listener).with("words", words.to_owned())).map(drop)
}

fn reply(game: &mut Game, who: Id, words: &str) -> Reply {
    let last = game.session_of(who).and_then(|session| game.sessions.get(&session)?.correspondent);
    let listener = last.filter(|&listener| game.world.exists(listener)).ok_or("There is nobody to reply to.")?;
    game.attempt(&Action::new(ActionClass::TELL, who, listener).with("words", needed(words, "Reply what?")?.to_owned()))
        .map(drop)
}

/// None if no social begins with `typed`.
pub fn social(game: &mut Game, who: Id, typed: &str, words: &str) -> Option<Reply> {
    let content = Arc::clone(game.world.content());
    let social = content.socials().find(|social| begins(&social.name, typed))?;
    let mut perform = || {
        require_position(&game.world, who, Position::Resting)?;
        let target =
            if words.is_empty() { game.world.location(who) } else { find::character_near(&game.world, who, words) };
        let absent = if social.not_found.is_empty() { NOBODY_HERE } else { &social.not_found };
        let target = target.ok_or_else(|| Scene::of(who).refusal(&game.world, absent))?;
        game.attempt(&Action::new(ActionClass::SOCIAL, who, target).with("name", social.name.clone())).map(drop)
    };
    Some(perform())
}

fn socials(game: &mut Game, who: Id, _: &str) -> Reply {
    let mut names: Vec<String> = game.world.content().socials().map(|social| social.name.clone()).collect();
    names.sort_unstable();
    game.reply_words(who, &names, "This world has no socials.");
    Ok(())
}
