//! Talking to people.

use super::{Command, NOBODY_HERE, PLAYERS_ONLY, command, needed, options, personal};
use crate::actions::require;
use crate::interpreter::require_position;
use crate::society::channels;
use crate::words::{begins, counted, first_word};
use crate::{GONE, Game, Reply, Scene, find, listing, naming};
use runehold_rules::{Action, stats};
use runehold_text::Text;
use runehold_world::ruleset::ChannelRule;
use runehold_world::{ActionClass, Id, Name, PlayerFlag, Position};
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
    personal("replay", replay, "replay\nShows the tells that came while you were away or had lost your link."),
    command(
        "pmote",
        |game, who, words| point(game, who, needed(words, "Emote what?")?, false),
        "pmote <action>\nAs 'emote', but a player whom you name reads 'you' in place of the name.",
    ),
    personal("smote", smote, "smote <sentence>\nAs 'pmote', but your name can be anywhere in the sentence."),
    command("pose", pose, "pose\nShows off, in the manner of your class. Higher levels know more ways."),
    personal("channels", list_channels, "channels\nLists the channels, and shows which of them you hear."),
    command("socials", socials, "socials\nLists the gestures. Type one alone, or with someone's name."),
];

fn speak(game: &mut Game, who: Id, class: ActionClass, words: &str) -> Reply {
    let room = game.world.location(who).ok_or(GONE)?;
    game.attempt(&Action::new(class, who, room).with("words", words.to_owned())).map(drop)
}

fn emote(game: &mut Game, who: Id, words: &str) -> Reply {
    speak(game, who, ActionClass::EMOTE, needed(words, "Emote what?")?)
}

fn point(game: &mut Game, who: Id, words: &str, is_whole: bool) -> Reply {
    let action = Action::new(ActionClass::EMOTE, who, game.world.location(who).ok_or(GONE)?);
    game.attempt(&action.with("words", words.to_owned()).with("pointed", true).with("whole", is_whole)).map(drop)
}

fn smote(game: &mut Game, who: Id, words: &str) -> Reply {
    require(words.contains(naming::name(&game.world, who)), "Put your own name somewhere in it.")?;
    point(game, who, words, true)
}

fn pose(game: &mut Game, who: Id, _: &str) -> Reply {
    let (world, player) = (&game.world, game.world.player(who).ok_or(PLAYERS_ONLY)?);
    let poses = &world.ruleset().poses;
    let poses =
        player.class.and_then(|class| poses.get(class.as_str())).or(poses.get("any")).map_or(&[][..], |own| own);
    let known = &poses[..poses.len().min(player.level.max(1) as usize)];
    let [own, others] = world.luck().pick(known).ok_or("No pose comes to mind.")?.clone();
    let action = Action::new(ActionClass::EMOTE, who, world.location(who).ok_or(GONE)?);
    game.attempt(&action.with("words", own).with("others", others)).map(drop)
}

pub fn channel_help(name: &str, rule: &ChannelRule) -> String {
    let about = if rule.about.is_empty() { String::new() } else { format!(" for {}", rule.about) };
    let alone = if rule.always_on { "" } else { " Alone, it switches the channel off or on." };
    format!("{name} <words>\nSpeaks on the channel{about}.{alone}")
}

/// Speaks on a channel, or with no words switches it, which nobody can be made to do.
pub fn channel(game: &mut Game, who: Id, name: &str, words: &str, is_willing: bool) -> Reply {
    if !words.is_empty() {
        return channels::broadcast(game, who, name, words);
    }
    let flag = game.world.ruleset().channel.get(name).and_then(|rule| rule.switch(name));
    let flag = flag.filter(|_| is_willing).ok_or("Say what on that channel?")?;
    let flags = &mut game.world.player_mut(game.player_behind(who)).ok_or(PLAYERS_ONLY)?.flags;
    let was_off = flags.has(flag);
    flags.set(flag, !was_off);
    game.reply_text(who, Text::plain(&format!("Switched {}: the {name} channel.", options::on_or_off(was_off))));
    Ok(())
}

fn list_channels(game: &mut Game, who: Id, _: &str) -> Reply {
    let is = |flag| stats::player_is(&game.world, who, flag);
    let state = |is_off, is_barred| match (is_off, is_barred) {
        (false, true) => "on, but staff have silenced you",
        (true, true) => "off, and staff have silenced you",
        _ => options::on_or_off(!is_off),
    };
    let open = game.world.ruleset().channel.iter().filter(|(name, _)| game.may_use(who, name));
    let rows = open.map(|(name, rule)| {
        let is_off = rule.switch(name).is_some_and(is) || (is(PlayerFlag::QUIET) && !rule.urgent);
        listing::row([name, state(is_off, is(rule.penalty)), &rule.about])
    });
    let tells = ["tell", state(is(PlayerFlag::DEAF) || is(PlayerFlag::QUIET), is(PlayerFlag::NOTELL)), "one player"];
    let table = listing::table(&["Channel", "State", "For"], rows.chain([listing::row(tells)]).collect());
    let is_quiet = is(PlayerFlag::QUIET);
    game.reply_table(who, table, "");
    if is_quiet {
        game.reply(who, "You are in quiet mode, which 'quiet' ends.");
    }
    Ok(())
}

fn replay(game: &mut Game, who: Id, _: &str) -> Reply {
    let kept = std::mem::take(&mut game.world.player_mut(who).ok_or(PLAYERS_ONLY)?.kept_tells);
    require(!kept.is_empty(), "No tells are waiting.")?;
    game.reply(who, &kept.join("\n"));
    Ok(())
}

pub fn mention_kept_tells(game: &mut Game, who: Id) {
    if let Some(count @ 1..) = game.world.player(who).map(|player| player.kept_tells.len() as u64) {
        game.reply(who, &format!("You have missed {}. Type 'replay'.", counted(count, "tell")));
    }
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
