//! Who is about, and where.

use super::{Command, command, needed};
use crate::sight::Sight;
use crate::words::{self, begins, counted};
use crate::{GONE, Game, Reply, find, listing, naming};
use runehold_rules::stats;
use runehold_session::Table;
use runehold_text::Text;
use runehold_world::{Affect, Id, Name, Player, PlayerFlag, RoomFlag, World};

pub const COMMANDS: &[Command] = &[
    command(
        "who",
        who_is_on,
        "who [name, class, race, clan, 'staff', or lowest and highest level]\nLists the players in the game.",
    ),
    command("whois", who_is, "whois <name>\nShows the line that 'who' has for a player."),
    command("where", where_is, "where [someone]\nLists the players in your area, or finds a creature in it."),
];

fn who_is_on(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, sight) = (&game.world, Sight::under(&game.world, who, false));
    let mut levels = words::each(words).filter_map(|word| word.parse::<i32>().ok());
    let levels = levels.next().unwrap_or(0)..=levels.next().unwrap_or(i32::MAX);
    let filters: Vec<&str> = words::each(words).filter(|word| word.parse::<i32>().is_err()).collect();
    let is_wanted = |&(id, player): &(Id, &Player)| {
        let passes = |filter: &&str| labels(world, id, player).any(|label| begins(label, filter));
        levels.contains(&player.level) && filters.iter().all(passes) && sight.sees(id)
    };
    let mut players: Vec<_> =
        world.players().iter().filter_map(|&id| Some((id, world.player(id)?))).filter(is_wanted).collect();
    players.sort_by_key(|(_, player)| std::cmp::Reverse(player.level));
    let rows: Vec<_> = players.into_iter().map(|(id, player)| who_row(game, id, player)).collect();
    let count = format!("{} found.", counted(rows.len() as u64, "player"));
    game.reply_table(who, who_table(rows), "Nobody.");
    game.reply(who, &count);
    Ok(())
}

fn who_is(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, sight, name) = (&game.world, Sight::under(&game.world, who, false), needed(words, "Who is who?")?);
    let players = world.players().iter().filter_map(|&id| Some((id, world.player(id)?)));
    let rows = players.filter(|&(id, player)| begins(&player.name, name) && sight.sees(id));
    let table = who_table(rows.map(|(id, player)| who_row(game, id, player)).collect());
    game.reply_table(who, table, "Nobody of that name is in the game.");
    Ok(())
}

fn who_table(rows: Vec<Vec<Text>>) -> Table {
    Table { headed: false, ..listing::table(&[">Level", "Race", "Class", "Name"], rows) }
}

/// The words by which `who` can pick a player out.
fn labels<'a>(world: &World, id: Id, player: &'a Player) -> impl Iterator<Item = &'a str> {
    let staff = stats::is_staff(world, id).then_some(["staff", "immortals"]).into_iter().flatten();
    [player.name.as_str(), player.race.as_str()]
        .into_iter()
        .chain(player.class.map(Name::as_str))
        .chain(player.clan.map(Name::as_str))
        .chain(staff)
}

fn who_row(game: &Game, id: Id, player: &Player) -> Vec<Text> {
    let ruleset = game.world.ruleset();
    let rank = ruleset.rank.get(&game.world.rank(id)).map(|rank| &rank.badge).filter(|badge| !badge.is_empty());
    let badge = rank.or_else(|| Some(&ruleset.class.get(&player.class?)?.badge)).map_or("", String::as_str);
    let mut name = Text::new();
    let marks = [
        (player.invisible_below.is_some(), "(Wizi)"),
        (player.incognito_below.is_some(), "(Incog)"),
        (game.link_of(id).is_none(), "(Linkless)"),
        (player.flags.has(PlayerFlag::AFK), "[AFK]"),
        (player.flags.has(PlayerFlag::KILLER), "(KILLER)"),
        (player.flags.has(PlayerFlag::THIEF), "(THIEF)"),
    ];
    let clan = player
        .clan
        .and_then(|clan| ruleset.clan.get(&clan))
        .map(|clan| clan.badge.as_str())
        .filter(|badge| !badge.is_empty());
    for mark in marks.into_iter().filter(|(shows, _)| *shows).map(|(_, mark)| mark).chain(clan) {
        name.push_markup(mark).push(" ");
    }
    name.push(&player.name).push_typed(&player.title);
    vec![Text::plain(&player.level.to_string()), Text::plain(player.race.as_str()), Text::markup(badge), name]
}

fn where_is(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, sight) = (&game.world, Sight::of(&game.world, who));
    let area = world.area_of(who).and_then(|area| world.area(area)).ok_or(GONE)?;
    let is_findable = |&id: &Id| {
        let room = world.location(id).and_then(|room| world.room(room));
        room.is_some_and(|room| id == who || !room.flags.has(RoomFlag::NOWHERE))
    };
    let found: Vec<Id> = if words.is_empty() {
        area.players().iter().copied().filter(|id| is_findable(id) && sight.sees(*id)).collect()
    } else {
        let everyone = area.template().room.iter().flat_map(|room| find::characters_in(world, Id::of_room(room.vnum)));
        let is_open = |id: &Id| !stats::has(world, *id, Affect::HIDE) && !stats::has(world, *id, Affect::SNEAK);
        find::select(world, who, words, everyone.filter(|id| is_findable(id) && is_open(id)))
    };
    let row = |id| Some(listing::row([naming::name(world, id), naming::name(world, world.location(id)?)]));
    let table = listing::table(&["Who", "Where"], found.into_iter().filter_map(row).collect());
    game.reply_table(who, table, "You can find nobody like that in this area.");
    Ok(())
}
