//! Seeing through others' eyes, and listening for news.

use super::{announced, below, character, done, own_or_below, player, toggle};
use crate::actions::require;
use crate::commands::{Command, PLAYERS_ONLY, needed, options, personal};
use crate::society::{snooping, switching, wiznet};
use crate::words::{begins, same};
use crate::{Game, Reply, listing, naming, view};
use runehold_rules::stats;
use runehold_world::{Id, PlayerFlag};

pub const COMMANDS: &[Command] = &[
    personal(
        "switch",
        switch,
        "switch <mob>\nPuts you in a mob's body: you see what it sees, and it does what you type.",
    ),
    personal("return", come_back, "return\nEnds 'switch'."),
    personal(
        "snoop",
        snoop,
        "snoop <player>\nShows you what a player reads, and their commands. 'snoop self' ends all of it.",
    ),
    personal("protect", protect, "protect <player>\nMakes a player proof against 'snoop', or ends that."),
    personal(
        "log",
        log,
        "log <player or 'all'>\nWrites their commands to the server's log, or stops. 'all' lasts until a restart.",
    ),
    personal(
        "wiznet",
        listen,
        "wiznet [on|off]\nwiznet status\nwiznet <topic>|all|prefix\nSwitches news for staff, lists its topics, or \
         switches one. 'prefix' marks each line with an arrow.",
    ),
];

fn switch(game: &mut Game, who: Id, words: &str) -> Reply {
    require(game.world.player(who).is_some(), "Return to your own body first.")?;
    let mob = character(&game.world, who, words)?;
    require(game.world.mob(mob).is_some(), "You can switch only into a mob.")?;
    require(game.session_of(mob).is_none(), "Someone is in that body already.")?;
    // Its master could otherwise give it orders, and its room may be closed to them.
    if let Some(master) = crate::living::company::master(&game.world, mob) {
        own_or_below(game, who, master)?;
    }
    let room = game.world.location(mob).filter(|&room| crate::sight::knows_room(&game.world, who, room));
    room.ok_or("It is somewhere that you cannot go.")?;
    announced(game, who, PlayerFlag::WIZNET_SWITCHES, &format!("Switched into {}.", naming::label(&game.world, mob)))?;
    switching::enter(game, who, mob);
    view::show_room(game, mob, false);
    Ok(())
}

fn come_back(game: &mut Game, who: Id, _: &str) -> Reply {
    let player = game.player_behind(who);
    require(switching::end(game, who), "You are in your own body.")?;
    let news = format!("{}: Returned from {}.", naming::label(&game.world, player), naming::label(&game.world, who));
    wiznet::deed(game, player, PlayerFlag::WIZNET_SWITCHES, &news);
    Ok(())
}

fn snoop(game: &mut Game, who: Id, words: &str) -> Reply {
    let (own, id) = (game.session_of(who).ok_or(PLAYERS_ONLY)?, character(&game.world, who, words)?);
    if game.link_of(id) == Some(own) {
        snooping::stop_all(game, own);
        return announced(game, who, PlayerFlag::WIZNET_SNOOPS, "Snooping on nobody.");
    }
    let watched = game.link_of(below(game, who, id)?).ok_or("They have no connection to snoop on.")?;
    let is_proof = stats::player_is(&game.world, game.player_behind(id), PlayerFlag::SNOOP_PROOF);
    require(!is_proof, "They are protected from that.")?;
    require(snooping::snooper(game, watched).is_none(), "Someone is snooping on them already.")?;
    snooping::start(game, own, watched);
    announced(game, who, PlayerFlag::WIZNET_SNOOPS, &format!("Snooping on {}.", naming::label(&game.world, id)))
}

fn protect(game: &mut Game, who: Id, words: &str) -> Reply {
    let id = own_or_below(game, who, player(&game.world, who, words)?)?;
    let can = if toggle(&mut game.world, id, PlayerFlag::SNOOP_PROOF)? { "cannot" } else { "can" };
    snooping::review(game);
    done(game, who, &format!("{} {can} be snooped on now.", naming::label(&game.world, id)))
}

fn log(game: &mut Game, who: Id, words: &str) -> Reply {
    let (whose, is_on) = if same("all", needed(words, "Log whom?")?) {
        game.oversight.logs_all = !game.oversight.logs_all;
        ("everyone".into(), game.oversight.logs_all)
    } else {
        let id = below(game, who, player(&game.world, who, words)?)?;
        (naming::label(&game.world, id), toggle(&mut game.world, id, PlayerFlag::LOG)?)
    };
    done(game, who, &format!("Switched {}: logging the commands of {whose}.", options::on_or_off(is_on)))
}

fn listen(game: &mut Game, who: Id, words: &str) -> Reply {
    let ruleset = std::sync::Arc::clone(game.world.ruleset());
    let topics: Vec<_> = wiznet::topics(&ruleset, game.world.rank(who)).collect();
    let switches = [("on", PlayerFlag::WIZNET_ON), ("prefix", PlayerFlag::WIZNET_PREFIX)];
    let flags = &mut game.world.player_mut(who).ok_or(PLAYERS_ONLY)?.flags;
    match words.to_lowercase().as_str() {
        "" | "on" | "off" => options::switch(game, who, words, PlayerFlag::WIZNET_ON, "news for staff"),
        "status" | "show" => {
            let rows = switches
                .iter()
                .chain(&topics)
                .map(|&(name, flag)| listing::row([name, options::on_or_off(flags.has(flag))]));
            let table = listing::table(&["Topic", "State"], rows.collect());
            game.reply_table(who, table, "");
            Ok(())
        }
        "all" => {
            flags.extend(topics.iter().map(|&(_, flag)| flag).chain([PlayerFlag::WIZNET_ON]));
            done(game, who, "Switched on: every topic that your rank allows.")
        }
        typed => {
            let topic = topics.iter().chain(&switches).find(|(name, _)| begins(name, typed));
            let &(name, flag) = topic.ok_or("You have no such topic. 'wiznet status' lists them.")?;
            options::switch(game, who, "", flag, name)
        }
    }
}
