//! Penalties, bans and locks, and having others do things.

use super::{announced, below, character, done, is_below, own_or_below, player, toggle};
use crate::actions::require;
use crate::commands::{Command, abilities, needed, personal};
use crate::society::gate;
use crate::words::{begins, first_word, same};
use crate::{GONE, Game, Reply, Scene, entering, listing, naming};
use runehold_rules::stats;
use runehold_session::{SessionId, ToGateway};
use runehold_world::{Ban, Barred, Gate, Id, Name, PlayerFlag, Span};

/// How long `ban` lasts.
const WEEK: i64 = 7 * 24 * 3600;

macro_rules! penalty {
    ($name:literal, $flag:ident, $what:literal) => {
        personal(
            $name,
            |game, who, words| penalise(game, who, words, PlayerFlag::$flag, $what),
            concat!($name, " <player>\nStops a player from being able to ", $what, ", or lets them again."),
        )
    };
}

pub const COMMANDS: &[Command] = &[
    penalty!("freeze", FREEZE, "do anything"),
    penalty!("nochannels", NOCHANNELS, "use channels and boards"),
    penalty!("noemote", NOEMOTE, "emote"),
    penalty!("noshout", NOSHOUT, "shout or yell"),
    penalty!("notell", NOTELL, "send tells"),
    personal("pardon", pardon, "pardon <player> killer|thief\nLifts that mark."),
    personal("guild", guild, "guild <player> <clan or 'none'>\nPuts a player in a clan, or in none."),
    personal(
        "force",
        force,
        "force <someone, 'all', 'players' or 'gods'> <command>\nMakes them give a command, with no staff power. \
         Forcing a player takes a rank that may 'freeze'.",
    ),
    personal("disconnect", disconnect, "disconnect <player, or number from 'sockets'>\nDrops a connection."),
    personal(
        "deny",
        deny,
        "deny <name>\nBars a character from the game, whether or not it is in it. 'allow' undoes it.",
    ),
    personal(
        "ban",
        |game, who, words| ban(game, who, words, Some(game.unix_seconds + WEEK)),
        "ban [address or range] [all|newbies|permit]\nFor a week, keeps out everyone from there, or new characters, \
         or all without the 'permit' flag. A range is like 192.0.2.0/24 or 192.0.2.*. Alone, it lists the bans.",
    ),
    personal(
        "permban",
        |game, who, words| ban(game, who, words, None),
        "permban <address or range> [all|newbies|permit]\nAs 'ban', until it is lifted.",
    ),
    personal("allow", allow, "allow <address, range or name>\nLifts a ban, or lets a denied character in again."),
    personal(
        "wizlock",
        |game, who, _| lock(game, who, |gate| &mut gate.staff_only, "all but staff"),
        "wizlock\nCloses the game to all but staff, or opens it again. Those who are in it stay.",
    ),
    personal(
        "newlock",
        |game, who, _| lock(game, who, |gate| &mut gate.no_newcomers, "new characters"),
        "newlock\nCloses the game to new characters, or opens it again.",
    ),
];

fn penalise(game: &mut Game, who: Id, words: &str, flag: PlayerFlag, what: &str) -> Reply {
    let id = below(game, who, player(&game.world, who, words)?)?;
    let may = if toggle(&mut game.world, id, flag)? { "may no longer" } else { "may once more" };
    game.reply(game.body_of(id), &format!("By order of staff, you {may} {what}."));
    announced(game, who, PlayerFlag::WIZNET_PENALTIES, &format!("{} {may} {what}.", naming::label(&game.world, id)))
}

fn pardon(game: &mut Game, who: Id, words: &str) -> Reply {
    let (name, mark) = first_word(words);
    let id = own_or_below(game, who, player(&game.world, who, name)?)?;
    let flag = [PlayerFlag::KILLER, PlayerFlag::THIEF].into_iter().find(|flag| begins(flag.as_str(), mark));
    let flag = flag.ok_or("Pardon them as a killer, or as a thief?")?;
    require(stats::player_is(&game.world, id, flag), "They do not bear that mark.")?;
    toggle(&mut game.world, id, flag)?;
    game.reply(id, &format!("You are pardoned, and no longer marked as a {flag}."));
    announced(
        game,
        who,
        PlayerFlag::WIZNET_FLAGS,
        &format!("{} is no longer a {flag}.", naming::label(&game.world, id)),
    )
}

fn guild(game: &mut Game, who: Id, words: &str) -> Reply {
    let (name, typed) = first_word(words);
    let (id, clans) = (own_or_below(game, who, player(&game.world, who, name)?)?, &game.world.ruleset().clan);
    let named = |matches: fn(&str, &str) -> bool| clans.keys().copied().find(|clan| matches(clan.as_str(), typed));
    let clan = named(same).or_else(|| named(begins)).filter(|_| !same("none", typed));
    let choices: Vec<&str> = clans.keys().map(|clan| clan.as_str()).chain(["none"]).collect();
    require(clan.is_some() || same("none", typed), &format!("Choose from: {}.", choices.join(", ")))?;
    game.world.player_mut(id).ok_or(GONE)?.clan = clan;
    let standing = clan.map_or("in no clan".into(), |clan| format!("in the clan {clan}"));
    game.reply(id, &format!("You are now {standing}."));
    done(game, who, &format!("{} is now {standing}.", naming::label(&game.world, id)))
}

fn force(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (name, line)) = (&game.world, first_word(words));
    needed(line, "Force whom to do what?")?;
    let all = |is_meant: fn(bool) -> bool| {
        let meant = world.players().iter().copied().filter(|&id| is_meant(stats::is_staff(world, id)));
        meant.filter(|&id| is_below(game, who, id)).collect()
    };
    let forced: Vec<Id> = match name.to_lowercase().as_str() {
        "all" => all(|_| true),
        "players" => all(|is_staff| !is_staff),
        "gods" | "staff" => all(|is_staff| is_staff),
        _ => vec![below(game, who, character(world, who, name)?)?],
    };
    let has_player = forced.iter().any(|&id| world.player(id).is_some());
    require(!has_player || game.may_use(who, "freeze"), "Your rank lets you force only mobs.")?;
    for id in forced {
        if game.world.exists(id) {
            Scene::of(who).typed(line).tell_one(game, id, "$n makes you do this: $t");
            game.compel(id, line);
        }
    }
    done(game, who, "It is done.")
}

fn disconnect(game: &mut Game, who: Id, words: &str) -> Reply {
    let session = match words.parse() {
        Ok(number) => Some(SessionId(number)).filter(|session| game.sessions.contains_key(session)),
        Err(_) => game.link_of(player(&game.world, who, words)?),
    };
    let session = session.ok_or("There is no such connection.")?;
    if let Some(id) = game.character_of(session) {
        below(game, who, id)?;
    }
    game.inform(session, "Staff have closed your connection.");
    entering::lose_link(game, session);
    game.output.messages.push(ToGateway::Close { session });
    done(game, who, "That connection is closed.")
}

fn set_denied(game: &mut Game, who: Id, name: &str, is_denied: bool) -> Reply {
    let account = game.world.account_named(name).ok_or("No character has that name.")?;
    let (id, name) = (below(game, who, account.character)?, account.name.clone());
    game.world.gate_mut().denied.insert(id, is_denied);
    if is_denied && game.world.exists(id) {
        entering::expel(game, id, "This character has been barred from the game.");
    }
    let standing = if is_denied { "is barred from the game" } else { "may come in" };
    announced(game, who, PlayerFlag::WIZNET_PENALTIES, &format!("{name} {standing}."))
}

fn deny(game: &mut Game, who: Id, words: &str) -> Reply {
    set_denied(game, who, needed(words, "Deny whom?")?, true)
}

fn list_bans(game: &mut Game, who: Id) -> Reply {
    let lasts = |until: i64| abilities::duration(Span::seconds(until.saturating_sub(game.unix_seconds).max(0) as u64));
    let rows = gate::bans(game).map(|ban| {
        let lasts = ban.until.map_or("for good".into(), lasts);
        listing::row([&ban.range.to_string(), ban.bars.word(), ban.rank.as_str(), &lasts])
    });
    game.reply_table(who, listing::table(&["Range", "Bars", "Set by", "Lasts"], rows.collect()), "Nobody is banned.");
    Ok(())
}

/// Reads the range of a ban that is theirs to set or lift.
fn ban_on(game: &Game, who: Id, typed: &str) -> Reply<Ban> {
    let range = Ban::read_range(typed).ok_or("Give an address such as 192.0.2.7, or a range such as 192.0.2.0/24.")?;
    let rank = game.rank_behind(who);
    let is_theirs = gate::bans(game).all(|ban| ban.range != range || game.world.ruleset().outranks(rank, ban.rank));
    require(is_theirs, "A higher rank set that ban.")?;
    Ok(Ban { range, bars: Barred::All, rank, until: None })
}

fn ban(game: &mut Game, who: Id, words: &str, until: Option<i64>) -> Reply {
    if words.is_empty() {
        return list_bans(game, who);
    }
    let (range, kind) = first_word(words);
    let bars = Barred::ALL.into_iter().find(|bars| kind.is_empty() || begins(bars.word(), kind));
    let ban =
        Ban { bars: bars.ok_or("A ban is for 'all', 'newbies' or 'permit'.")?, until, ..ban_on(game, who, range)? };
    let lasts = if until.is_some() { "for a week" } else { "for good" };
    let news = format!("{} is banned {lasts} ({}).", ban.range, ban.bars.word());
    game.world.add_ban(ban);
    announced(game, who, PlayerFlag::WIZNET_PENALTIES, &news)
}

fn allow(game: &mut Game, who: Id, words: &str) -> Reply {
    if game.world.account_named(needed(words, "Allow which address, or whom?")?).is_some() {
        return set_denied(game, who, words, false);
    }
    let range = ban_on(game, who, words)?.range;
    require(gate::bans(game).any(|ban| ban.range == range), "No ban is on exactly that. 'ban' lists them.")?;
    game.world.gate_mut().bans.retain(|ban| ban.range != range);
    announced(game, who, PlayerFlag::WIZNET_PENALTIES, &format!("The ban on {range} is lifted."))
}

fn lock(game: &mut Game, who: Id, which: fn(&mut Gate) -> &mut bool, whom: &str) -> Reply {
    let is_locked = which(game.world.gate_mut());
    *is_locked = !*is_locked;
    let news = format!("The game is {} to {whom}.", if *is_locked { "now closed" } else { "no longer closed" });
    announced(game, who, PlayerFlag::WIZNET_PENALTIES, &news)
}
