//! Growing by choice: creation points, training sessions, and a newcomer's kit.

use super::{Command, PLAYERS_ONLY, command, personal};
use crate::actions::require;
use crate::living::learning::{self, Lesson};
use crate::login::{customising, schooling};
use crate::sight::Sight;
use crate::words::{begins, counted, same, series};
use crate::{GONE, Game, Reply, Scene, find, prompt};
use runehold_rules::stats;
use runehold_world::*;

pub const COMMANDS: &[Command] = &[
    personal(
        "customise",
        |game, who, _| customising::begin(game, who),
        "customise\nLets a new character choose skills, spells and a weapon in place of the default. Do it before you gain experience, practise or train.",
    ),
    personal("train", train, "train [attribute, hp or mana]\nSpends a training session with a trainer."),
    personal(
        "gain",
        gain,
        "gain list\ngain <group or skill>\ngain convert\ngain points\nAt a guildmaster, spends training sessions on something new, turns practices into a session, or spends sessions to lower your creation points.",
    ),
    command(
        "groups",
        groups,
        "groups [all, or a group]\nLists your groups of skills and spells, or all of them, or what one holds.",
    ),
    command(
        "outfit",
        outfit,
        "outfit\nGives a newcomer a plain light, armour and weapon, where they are wearing none.",
    ),
];

/// A mob here with this flag, whom the player can see.
fn teacher(world: &World, who: Id, flag: MobFlag) -> Option<Id> {
    let sight = Sight::of(world, who);
    find::characters_in(world, world.location(who)?).find(|&id| stats::mob_is(world, id, flag) && sight.sees(id))
}

fn spend_sessions(world: &mut World, who: Id, count: i32) -> Reply<&mut Player> {
    let player = world.player_mut(who).ok_or(PLAYERS_ONLY)?;
    let (needed, left) = (counted(count, "training session"), player.trains);
    require(left >= count, &format!("That takes {needed}, and you have {left}."))?;
    player.trains -= count;
    Ok(player)
}

fn train(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, ruleset) = (&game.world, game.world.ruleset());
    let sessions = counted(world.player(who).ok_or(PLAYERS_ONLY)?.trains, "training session");
    teacher(world, who, MobFlag::TRAIN).ok_or("There is no trainer here.")?;
    let attributes = ruleset.stat.iter().filter(|(_, rule)| rule.attribute).map(|(&stat, _)| (stat.as_str(), stat, 1));
    let all = attributes.chain(ruleset.training.extras.iter().map(|(word, &(stat, gain))| (word.as_str(), stat, gain)));
    let has_room = |stat| stats::base(world, who, stat) < learning::most_trained(world, who, stat);
    let label = |stat: Stat| ruleset.stat.get(&stat).map_or(stat.as_str(), |rule| &rule.label);
    let Some((_, stat, gain)) = all.clone().find(|&(word, stat, _)| same(word, words) || same(label(stat), words))
    else {
        let open: Vec<&str> = all.filter(|&(_, stat, _)| has_room(stat)).map(|(word, ..)| word).collect();
        return Err(format!("You have {sessions}, and can train {}.", series(&open)).into());
    };
    let (label, raised) = (label(stat).to_owned(), stats::base(world, who, stat).saturating_add(gain));
    require(has_room(stat), &format!("Training can take your {label} no further."))?;

    spend_sessions(&mut game.world, who, 1)?;
    let character = game.world.character_mut(who).ok_or(GONE)?;
    character.stats.insert(stat, raised);
    match stat {
        Stat::MAX_HP => character.vitals.hp = character.vitals.hp.saturating_add(gain),
        Stat::MAX_MANA => character.vitals.mana = character.vitals.mana.saturating_add(gain),
        _ => {}
    }
    Scene::of(who).word(&label).tell(game, &format!("You train your $T to {raised}."), "$n trains $s $T.");
    Ok(())
}

fn gain(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    world.player(who).ok_or(PLAYERS_ONLY)?;
    let master = teacher(world, who, MobFlag::GAIN).ok_or("There is no guildmaster here.")?;
    if words.is_empty() || begins("list", words) {
        let unknown = learning::all(world.ruleset()).filter(|lesson| !lesson.is_known(world, who));
        game.reply_table(who, learning::price_list(world, who, unknown), "There is nothing left for you to gain.");
        return Ok(());
    }
    let told = if begins("convert", words) {
        convert(&mut game.world, who)?
    } else if begins("points", words) {
        shed_point(&mut game.world, who)?
    } else {
        let lesson =
            learning::named(learning::all(world.ruleset()), words).ok_or("No group or skill has that name.")?;
        require(!lesson.is_known(world, who), "You have that already.")?;
        let cost = lesson.cost(world, who).ok_or("That is not on your list. Spells come only in groups.")?;
        spend_sessions(&mut game.world, who, cost)?;
        learning::teach(&mut game.world, who, [lesson]);
        format!("$N starts you in {}.", lesson.name())
    };
    Scene::of(who).target(master).tell_actor(game, &told);
    Ok(())
}

fn convert(world: &mut World, who: Id) -> Reply<String> {
    let cost = world.ruleset().training.practices_per_session.max(1);
    let player = world.player_mut(who).ok_or(PLAYERS_ONLY)?;
    require(player.practices >= cost, &format!("That takes {}.", counted(cost, "practice")))?;
    (player.practices, player.trains) = (player.practices - cost, player.trains.saturating_add(1));
    Ok(format!("$N turns {} into a training session.", counted(cost, "practice")))
}

/// The way to the next level starts again.
fn shed_point(world: &mut World, who: Id) -> Reply<String> {
    let (player, training) = (world.player(who).ok_or(PLAYERS_ONLY)?, &world.ruleset().training);
    require(player.points > training.points[0], "Your creation points are as low as they go.")?;
    let (cost, points) = (training.sessions_per_point, player.points - 1);
    let each = prompt::experience_at(world, player, points);
    let player = spend_sessions(world, who, cost)?;
    (player.points, player.experience) = (points, each.saturating_mul(player.level.into()));
    Ok(format!("$N eases your way. Each level now takes {each} experience."))
}

fn groups(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let points = world.player(who).ok_or(PLAYERS_ONLY)?.points;
    if !words.is_empty() && !same("all", words) {
        let holds =
            learning::describe_group(world.ruleset(), words).ok_or("No group has that name. Try 'groups all'.")?;
        game.reply(who, &holds);
        return Ok(());
    }
    let is_listed = |&&group: &&SkillGroup| !words.is_empty() || Lesson::Group(group).is_known(world, who);
    let names: Vec<&str> = world.ruleset().group.keys().filter(is_listed).map(|group| group.as_str()).collect();
    let names = if names.is_empty() { "none".into() } else { series(&names) };
    let heading = if words.is_empty() { "Your groups" } else { "The groups" };
    game.reply(who, &format!("{heading}: {names}.\nYou have {}.", counted(points, "creation point")));
    Ok(())
}

fn outfit(game: &mut Game, who: Id, _: &str) -> Reply {
    let level = game.world.player(who).ok_or(PLAYERS_ONLY)?.level;
    require(level <= game.world.ruleset().levels.newbie, "You are old enough to find your own.")?;
    require(schooling::outfit(game, who, false) > 0, "You lack nothing that a newcomer is given.")?;
    game.reply(who, "You are fitted out with what you lacked.");
    Ok(())
}
