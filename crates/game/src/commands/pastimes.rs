//! Small ways of passing the time: the weather, the jukebox, and sizing things up.

use super::{Command, NOT_HELD, command, needed};
use crate::actions::require;
use crate::living::{music, weather};
use crate::sight::Sight;
use crate::words::{begins, counted, first_word, same, two_phrases};
use crate::{GONE, Game, Reply, Scene, calendar, find, listing};
use runehold_world::{Id, Item, ItemType, Value, WearFlag};

pub const COMMANDS: &[Command] = &[
    command("weather", show_weather, "weather\nShows the sky and the wind, if you are outdoors."),
    command(
        "play",
        play,
        "play list [beginning of a title or artist]\nplay [loud] <song>\nHas a jukebox play a song to the room, or loud to the music channel.",
    ),
    command(
        "compare",
        compare,
        "compare <item> [[to] <item>]\nTells which of two weapons or pieces of armour is better. With one, the other is what you are using.",
    ),
    command("count", count, "count\nTells how many are playing, and the most that were counted today."),
];

fn show_weather(game: &mut Game, who: Id, _: &str) -> Reply {
    require(calendar::is_outdoors(&game.world, who), "You would have to go outside to see.")?;
    game.reply(who, &weather::describe(&game.world));
    Ok(())
}

fn play(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, sight) = (&game.world, Sight::of(&game.world, who));
    let is_jukebox = |&id: &Id| world.item(id).is_some_and(|item| item.r#type == ItemType::JUKEBOX) && sight.sees(id);
    let jukebox = find::on_floor(world, who).find(is_jukebox).ok_or("There is no jukebox here.")?;
    let songs = &world.ruleset().song;
    let (source, typed) = match first_word(needed(words, "Play what? Try 'play list'.")?) {
        (first, start) if same("list", first) => {
            let start = start.strip_prefix("artist").unwrap_or(start).trim();
            let rows = songs.iter().map(|(title, song)| [title.as_str(), &song.artist]);
            let rows = rows.filter(|row| start.is_empty() || row.iter().any(|name| begins(name, start)));
            let table = listing::table(&["Song", "Artist"], rows.map(listing::row).collect());
            game.reply_table(who, table, "It has no such songs.");
            return Ok(());
        }
        (first, title) if same("loud", first) => (Id::WORLD, title),
        _ => (jukebox, words),
    };
    let title = songs.keys().find(|title| begins(title, typed)).ok_or("It has no such song.")?.clone();
    music::request(&mut game.world, source, title)?;
    game.reply(who, "The jukebox whirs, and takes your request.");
    Ok(())
}

/// Twice a weapon's mean roll, or the sum of what armour does against blows.
fn merit(item: &Item) -> Option<i64> {
    let damage = item.weapon.as_ref().map(|weapon| weapon.damage);
    let as_weapon = damage.map(|dice| i64::from(dice.count) * (i64::from(dice.sides) + 1) + 2 * i64::from(dice.bonus));
    as_weapon.or_else(|| item.armour.as_ref().map(|it| [it.pierce, it.bash, it.slash].map(i64::from).iter().sum()))
}

fn compare(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (first, second)) = (&game.world, two_phrases(needed(words, "Compare what?")?, &["to", "with"]));
    let held = |phrase| find::one(world, who, phrase, find::held(world, who)).ok_or(NOT_HELD);
    let one = held(first)?;
    let item = world.item(one).ok_or(GONE)?;
    let is_rival = |&id: &Id| {
        let shares_place = |other: &Item| item.wear.iter().any(|flag| flag != WearFlag::TAKE && other.wear.has(flag));
        id != one && world.item(id).is_some_and(|other| other.r#type == item.r#type && shares_place(other))
    };
    let other = match second {
        "" => find::primed(world, who).find(is_rival).ok_or("You are using nothing of that kind.")?,
        phrase => held(phrase)?,
    };
    let rival = world.item(other).filter(|rival| rival.r#type == item.r#type);
    let verdict = match merit(item).zip(rival.and_then(merit)) {
        None => "$p and $P cannot be weighed against each other.",
        Some((own, theirs)) if own > theirs => "$p seems better than $P.",
        Some((own, theirs)) if own < theirs => "$p seems worse than $P.",
        Some(_) => "There is nothing to choose between $p and $P.",
    };
    Scene::of(who).item(one).second(other).tell_actor(game, verdict);
    Ok(())
}

fn count(game: &mut Game, who: Id, _: &str) -> Reply {
    const DAY: &str = "count.day";
    const MOST: &str = "count.most";
    let (sight, today) = (Sight::of(&game.world, who), Value::Number((game.unix_seconds / 86_400) as f64));
    let is_counted = |&&id: &&Id| game.session_of(id).is_some() && !sight.is_outranked_by(id);
    let now = game.world.players().iter().filter(is_counted).count() as i32;
    let state = game.world.state_mut(Id::WORLD).ok_or(GONE)?;
    let earlier = state.get(&MOST.into()).as_number().filter(|_| *state.get(&DAY.into()) == today);
    let most = now.max(earlier.unwrap_or(0.0) as i32);
    state.set(DAY, today);
    state.set(MOST, most);
    game.reply(who, &format!("{} in the game. The most counted today is {most}.", counted(now, "player")));
    Ok(())
}
