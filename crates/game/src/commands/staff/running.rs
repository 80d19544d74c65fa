//! Running the server, and giving ranks.

use super::done;
use crate::actions::require;
use crate::commands::{Command, PLAYERS_ONLY, needed, personal};
use crate::words::first_word;
use crate::{GONE, Game, Reply, control};
use runehold_session::{Kind, ToGateway};
use runehold_text::{Text, escape};
use runehold_world::Id;

pub const COMMANDS: &[Command] = &[
    personal("grant", grant, "grant <player> <rank>\nChanges the rank of someone below you to a rank below yours."),
    personal(
        "reload",
        reload,
        "reload\nReads the world's areas, rules and scripts again. If they have a fault, the old ones run on.",
    ),
    personal(
        "reboot",
        |game, _, _| shut_down(game, true),
        "reboot\nSaves, and starts the world again from its files. Players stay connected. 'copyover' is the same.",
    ),
    personal(
        "shutdown",
        |game, _, _| shut_down(game, false),
        "shutdown\nSaves, logs everyone out, and stops the server.",
    ),
    personal(
        "qmconfig",
        |game, who, _| done(game, who, SETTINGS),
        "qmconfig\nSays where the settings are that QuickMUD changes with this command.",
    ),
];

const SETTINGS: &str = "The server's settings are in runehold.toml, in the world's folder. What a new character starts \
                        with, colour included, is the [newcomer] table of its rules.";

fn shut_down(game: &mut Game, restart: bool) -> Reply {
    if restart {
        let everyone: Vec<Id> = game.world.players().iter().map(|&id| game.body_of(id)).collect();
        game.send_all(&everyone, Kind::System, Text::plain("The world holds still for a moment."));
    }
    game.output.messages.push(ToGateway::Shutdown { restart });
    Ok(())
}

fn grant(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (name, rank)) = (&game.world, first_word(words));
    let new =
        control::rank_named(world.ruleset(), needed(rank, "Grant whom which rank?")?).map_err(|why| escape(&why))?;
    let old = world.account_named(name).ok_or("No character has that name.")?.rank;
    let is_below = |rank| !world.ruleset().outranks(rank, world.rank(who));
    require(is_below(old) && is_below(new), "You can change only ranks below your own, and only to ranks below it.")?;
    let by = world.account(who).ok_or(GONE)?.name.clone();
    let done = control::grant(game, &by, name, rank).map_err(|why| escape(&why))?;
    game.reply_text(who, Text::plain(&done));
    Ok(())
}

fn reload(game: &mut Game, who: Id, _: &str) -> Reply {
    let session = game.session_of(who).ok_or(PLAYERS_ONLY)?;
    game.set_busy(session, true);
    control::reload(game, move |game, _| {
        game.set_busy(session, false);
        game.hear_held(session);
    });
    Ok(())
}
