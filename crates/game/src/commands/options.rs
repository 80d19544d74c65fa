//! How a player likes things: switches, prompt, colours, paging, title and aliases.

use super::{Command, PLAYERS_ONLY, needed, personal, speech};
use crate::actions::require;
use crate::interpreter::holds_password;
use crate::question::MOST_EDITED_BYTES;
use crate::words::{first_word, same};
use crate::{Answer, Form, Game, Question, Reply, listing};
use runehold_text::{Ink, Text, escape};
use runehold_world::{Id, Name, Player, PlayerFlag};

const MOST_ALIASES: usize = 100;
const MOST_PROMPT_LETTERS: usize = 300;
const MOST_TITLE_LETTERS: usize = 80;
const AUTOMATIC: [PlayerFlag; 6] = [
    PlayerFlag::AUTOASSIST,
    PlayerFlag::AUTOEXIT,
    PlayerFlag::AUTOGOLD,
    PlayerFlag::AUTOLOOT,
    PlayerFlag::AUTOSAC,
    PlayerFlag::AUTOSPLIT,
];

macro_rules! switch {
    ($name:literal, $flag:ident, $what:literal) => {
        personal(
            $name,
            |game, who, words| switch(game, who, words, PlayerFlag::$flag, $what),
            concat!($name, " [on|off]\nSwitches this: ", $what, "."),
        )
    };
}

pub const COMMANDS: &[Command] = &[
    switch!("autoexit", AUTOEXIT, "the line of exits under each room"),
    switch!("autoassist", AUTOASSIST, "joining your group's fights"),
    switch!("autogold", AUTOGOLD, "taking the coins of what you kill"),
    switch!("autoloot", AUTOLOOT, "taking the goods of what you kill"),
    switch!("autosac", AUTOSAC, "sacrificing the corpses of what you kill"),
    switch!("autosplit", AUTOSPLIT, "sharing the coins that you take with your group"),
    switch!("nosummon", NOSUMMON, "resisting all summons"),
    personal("noloot", noloot, "noloot [on|off]\nKeeps all but your group from looting your corpse."),
    personal("autolist", autolist, "autolist\nShows how your switches stand."),
    personal("autoall", autoall, "autoall on|off\nSets every switch whose name begins with 'auto'."),
    personal(
        "telnetga",
        |game, who, _| {
            done(game, who, "There is nothing to switch: the end of every prompt is marked for your client.")
        },
        "telnetga\nKept for ROM's players. Every prompt ends with telnet's go-ahead, or end-of-record if your client \
         asks.",
    ),
    personal("afk", afk, "afk [on|off]\nMarks you as away from the keyboard. Tells are kept for 'replay' meanwhile."),
    switch!("brief", BRIEF, "leaving out room descriptions as you walk"),
    switch!("compact", COMPACT, "leaving out the blank line before each prompt"),
    switch!("combine", COMBINE, "one line for items that look alike"),
    switch!("deaf", DEAF, "shutting out tells"),
    switch!("quiet", QUIET, "shutting out all but what is said in the room"),
    personal(
        "colour",
        colour,
        "colour [on|off]\ncolour list\ncolour <purpose> <colour>|default\nSwitches colour, or picks one: 'red', \
         'bright cyan', a number to 255, or '#ff8800'.",
    ),
    personal(
        "prompt",
        prompt,
        "prompt [all|<text>]\nSwitches your prompt, or sets it. %h %m %v are hit points, mana and moves, and %H %M %V \
         their most; %x is experience, %X what the next level needs; %g gold, %s silver, %a alignment, %r the room, \
         %e its exits, %c a new line.",
    ),
    personal("scroll", scroll, "scroll [lines]\nSets how many lines of a long answer are shown at once. 0 shows all."),
    personal("title", title, "title <words>\nSets what follows your name."),
    personal(
        "description",
        description,
        "description\ndescription + <line>\ndescription -\ndescription <line>\nEdits what others read when they look \
         at you; or adds a line, takes the last away, or starts again with one.",
    ),
    personal("alias", alias, "alias [word [command]]\nMakes a word stand for a command, or lists your aliases."),
    personal("unalias", unalias, "unalias <word>\nForgets an alias."),
];

fn player(game: &mut Game, who: Id) -> Reply<&mut Player> {
    Ok(game.world.player_mut(who).ok_or(PLAYERS_ONLY)?)
}

fn done(game: &mut Game, who: Id, markup: &str) -> Reply {
    game.send_display(who);
    game.reply(who, markup);
    Ok(())
}

fn wished(words: &str, is_on: bool) -> Reply<bool> {
    match words.to_lowercase().as_str() {
        "" => Ok(!is_on),
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err("Type it alone, or with 'on' or 'off'.".into()),
    }
}

pub fn switch(game: &mut Game, who: Id, words: &str, flag: PlayerFlag, what: &str) -> Reply {
    let flags = &mut player(game, who)?.flags;
    let on = wished(words, flags.has(flag))?;
    flags.set(flag, on);
    done(game, who, &format!("Switched {}: {what}.", on_or_off(on)))
}

pub fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

fn afk(game: &mut Game, who: Id, words: &str) -> Reply {
    switch(game, who, words, PlayerFlag::AFK, "the mark that you are away from the keyboard")?;
    speech::mention_kept_tells(game, who);
    Ok(())
}

fn noloot(game: &mut Game, who: Id, words: &str) -> Reply {
    let flags = &mut player(game, who)?.flags;
    let on = wished(words, !flags.has(PlayerFlag::CAN_LOOT))?;
    flags.set(PlayerFlag::CAN_LOOT, !on);
    done(game, who, &format!("Switched {}: keeping strangers from looting your corpse.", on_or_off(on)))
}

fn autolist(game: &mut Game, who: Id, _: &str) -> Reply {
    use PlayerFlag as Flag;
    let flags = &player(game, who)?.flags;
    let others =
        [Flag::BRIEF, Flag::COMPACT, Flag::COMBINE, Flag::PROMPT, Flag::COLOUR, Flag::NOSUMMON, Flag::NOFOLLOW];
    let states = AUTOMATIC.into_iter().chain(others).map(|flag| (flag.as_str(), flags.has(flag)));
    let rows =
        states.chain([("noloot", !flags.has(Flag::CAN_LOOT))]).map(|(name, on)| listing::row([name, on_or_off(on)]));
    let table = listing::table(&["Switch", "State"], rows.collect());
    game.reply_table(who, table, "");
    Ok(())
}

fn autoall(game: &mut Game, who: Id, words: &str) -> Reply {
    let (on, flags) = (wished(needed(words, "On, or off?")?, false)?, &mut player(game, who)?.flags);
    AUTOMATIC.into_iter().for_each(|flag| flags.set(flag, on));
    done(game, who, &format!("Switched {}: all that is automatic.", on_or_off(on)))
}

fn colour(game: &mut Game, who: Id, words: &str) -> Reply {
    let (words, ruleset) = (words.to_lowercase(), std::sync::Arc::clone(game.world.ruleset()));
    let colours = &mut player(game, who)?.colours;
    match first_word(&words) {
        ("" | "on" | "off", "") => return switch(game, who, &words, PlayerFlag::COLOUR, "colour"),
        ("list", "") => {
            let chosen = |purpose, usual| colours.get(purpose).unwrap_or(usual);
            let rows = ruleset.colour.iter().map(|(purpose, rule)| {
                listing::row([purpose, &format!("{{{}{}", rule.code, chosen(purpose, &rule.colour))])
            });
            let table = listing::table(&["Purpose", "Colour"], rows.collect());
            game.reply_table(who, table, "This world has no colours to choose.");
            return Ok(());
        }
        ("default", "") => colours.clear(),
        (purpose, _) if !ruleset.colour.contains_key(purpose) => {
            return Err("'colour list' shows what can be coloured.".into());
        }
        (purpose, "default") => drop(colours.shift_remove(purpose)),
        (purpose, name) if Ink::named(name).is_some() => drop(colours.insert(purpose.into(), name.into())),
        _ => return Err("A colour is like 'red', 'bright cyan', '208' or '#ff8800'.".into()),
    }
    done(game, who, "Your colours are set.")
}

fn prompt(game: &mut Game, who: Id, words: &str) -> Reply {
    if matches!(words, "" | "on" | "off") {
        return switch(game, who, words, PlayerFlag::PROMPT, "your prompt");
    }
    require(
        words.chars().count() <= MOST_PROMPT_LETTERS,
        &format!("A prompt holds at most {MOST_PROMPT_LETTERS} characters."),
    )?;
    let player = player(game, who)?;
    player.prompt = match words {
        "all" => String::new(),
        _ if words.ends_with("%c") => words.into(),
        _ => format!("{words} "),
    };
    player.flags.set(PlayerFlag::PROMPT, true);
    done(game, who, "Your prompt is set.")
}

fn scroll(game: &mut Game, who: Id, words: &str) -> Reply {
    let player = player(game, who)?;
    if !words.is_empty() {
        let lines = words.parse().ok().filter(|lines| matches!(lines, 0 | 5..=1000));
        player.page_lines = lines.ok_or("A page is from 5 to 1000 lines, or 0 for no paging.")?;
    }
    match player.page_lines {
        0 => done(game, who, "Long answers are shown all at once."),
        lines => done(game, who, &format!("Long answers are shown {lines} lines at a time.")),
    }
}

fn title(game: &mut Game, who: Id, words: &str) -> Reply {
    let words = needed(words, "What should follow your name?")?;
    let is_short = Text::new().push_typed(words).as_str().chars().count() <= MOST_TITLE_LETTERS;
    require(is_short, &format!("A title holds at most {MOST_TITLE_LETTERS} characters."))?;
    let player = player(game, who)?;
    player.title = if words.starts_with(['.', ',', '!', '?']) { words.into() } else { format!(" {words}") };
    let mut text = Text::plain("You are now ");
    text.push(&player.name).push_typed(&player.title);
    game.reply_text(who, text);
    Ok(())
}

fn description(game: &mut Game, who: Id, words: &str) -> Reply {
    let mut lines: Vec<String> = player(game, who)?.description.lines().map(str::to_owned).collect();
    if !words.is_empty() {
        match words.strip_prefix('+') {
            Some(line) => lines.push(line.trim_start().into()),
            None if words == "-" => drop(lines.pop().ok_or("You have no line to take away.")?),
            None => lines = vec![words.into()],
        }
        let text = lines.join("\n");
        require(text.len() <= MOST_EDITED_BYTES, &format!("A description holds at most {MOST_EDITED_BYTES} bytes."))?;
        player(game, who)?.description = text;
        let mut shown = Text::plain("Your description is:");
        for line in &lines {
            shown.push("\n").push_typed(line);
        }
        game.reply_text(who, shown);
        return Ok(());
    }
    let session = game.session_of(who).ok_or(PLAYERS_ONLY)?;
    game.ask(session, Question::new("Describe yourself.", Form::Editor(lines)), move |game, answer| match answer {
        Answer::Text(text) => {
            if let Some(player) = game.world.player_mut(who) {
                player.description = text;
            }
            game.reply(who, "Your description is set.");
        }
        _ => game.reply(who, "Your description is as it was."),
    });
    Ok(())
}

fn alias(game: &mut Game, who: Id, words: &str) -> Reply {
    let (word, meaning) = first_word(words);
    let (word, aliases) = (word.to_lowercase(), &mut player(game, who)?.aliases);
    if meaning.is_empty() {
        let listed = aliases.iter().filter(|(alias, _)| word.is_empty() || same(alias, &word));
        let table = listing::table(
            &["Alias", "Command"],
            listed.map(|(alias, meaning)| vec![Text::plain(alias), Text::plain(meaning)]).collect(),
        );
        game.reply_table(who, table, "You have no such alias.");
        return Ok(());
    }
    require(!word.is_empty() && !word.contains(char::is_whitespace), "An alias is one word.")?;
    require(!["alias", "unalias", "!"].contains(&word.as_str()), "You would not be able to undo that.")?;
    require(!holds_password(meaning), "An alias is no place for a password.")?;
    require(
        aliases.len() < MOST_ALIASES || aliases.contains_key(&word),
        &format!("You can have at most {MOST_ALIASES} aliases."),
    )?;
    aliases.insert(word.clone(), meaning.into());
    done(game, who, &escape(&format!("'{word}' now stands for '{meaning}'.")))
}

fn unalias(game: &mut Game, who: Id, words: &str) -> Reply {
    let (word, aliases) = (needed(words, "Forget which alias?")?, &mut player(game, who)?.aliases);
    let index = aliases.keys().position(|alias| same(alias, word)).ok_or("You have no such alias.")?;
    aliases.shift_remove_index(index);
    done(game, who, "That alias is forgotten.")
}
