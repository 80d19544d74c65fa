//! A character's own numbers, and the time.

use super::{Command, abilities, command, options, personal};
use crate::actions::money;
use crate::living::needs;
use crate::words::counted;
use crate::{Date, GONE, Game, Reply, combat, prompt};
use runehold_rules::{carrying, stats};
use runehold_text::Text;
use runehold_world::template::Money;
use runehold_world::{Id, Name, Need, PlayerFlag, Stat, World};
use std::fmt::Write;

pub const COMMANDS: &[Command] = &[
    command("score", score, "score\nShows your character's numbers."),
    personal(
        "show",
        |game, who, words| options::switch(game, who, words, PlayerFlag::SHOW_AFFECTS, "your affects under your score"),
        "show [on|off]\nSwitches the list of your affects under your score.",
    ),
    command("worth", worth, "worth\nShows your money and experience."),
    command("time", time, "time\nShows the hour and date in the game. An hour there is a minute here."),
];

fn score(game: &mut Game, who: Id, _: &str) -> Reply {
    let world = &game.world;
    let character = world.character(who).ok_or(GONE)?;
    let (vitals, stat) = (&character.vitals, |stat| stats::stat(world, who, stat));
    let mut text = Text::with_capacity(640);
    text.push("You are ")
        .push_markup(character.name())
        .push_typed(character.player().map_or("", |player| &player.title));

    let mut lines = String::with_capacity(640);
    let mut add = |part: std::fmt::Arguments| lines.write_fmt(part).expect("a string takes any text");
    let class = character.player().and_then(|player| player.class).map_or("creature", Name::as_str);
    add(format_args!(
        ", a level {} {} {} {class}.\n",
        character.level(),
        stats::sex(world, who).word(),
        character.race()
    ));
    add(format_args!(
        "Hit points {}/{}, mana {}/{}, ",
        vitals.hp,
        stat(Stat::MAX_HP),
        vitals.mana,
        stat(Stat::MAX_MANA)
    ));
    add(format_args!("moves {}/{}. You are {}.\n", vitals.moves, stat(Stat::MAX_MOVES), vitals.position.word()));
    for (at, (&name, rule)) in world.ruleset().stat.iter().filter(|(_, rule)| rule.attribute).enumerate() {
        let (base, now) = (stats::base(world, who, name), stat(name));
        add(format_args!("{}{} {now}", if at > 0 { ", " } else { "" }, rule.label));
        if base != now {
            add(format_args!(" (base {base})"));
        }
    }
    let [pierce, bash, slash, magic] = [Stat::AC_PIERCE, Stat::AC_BASH, Stat::AC_SLASH, Stat::AC_EXOTIC]
        .map(|ac| combat::armour_class(world, who, ac));
    add(format_args!(".\nArmour class: pierce {pierce}, bash {bash}, slash {slash}, magic {magic}.\n"));
    let (hitroll, damroll) = (combat::hitroll(world, who), combat::damroll(world, who));
    add(format_args!("Hitroll {hitroll}, damroll {damroll}, saves {}. ", stat(Stat::SAVES)));
    add(format_args!("Alignment {} ({}).\n", character.alignment(), prompt::alignment_word(character.alignment())));
    add(format_args!("Carrying {}/{} items, ", carrying::count(world, who), carrying::most_count(world, who)));
    add(format_args!("{}/{} pounds.\n", carrying::load(world, who) / 10, carrying::most_load(world, who) / 10));
    if let Some(player) = character.player() {
        let hours = (player.played + (world.now() - player.entered)).0 / 3_600_000;
        add(format_args!(
            "Practices {}, training sessions {}, hours played {hours}.\n",
            player.practices, player.trains
        ));
        if player.wimpy > 0 {
            add(format_args!("You flee at {} hit points.\n", player.wimpy));
        }
        let feelings = [
            (needs::is_above(world, who, Need::DRUNK, needs::DRUNK), "drunk"),
            (needs::is_spent(world, who, Need::THIRST), "thirsty"),
            (needs::is_spent(world, who, Need::HUNGER), "hungry"),
        ];
        for (_, feeling) in feelings.into_iter().filter(|(is_felt, _)| *is_felt) {
            add(format_args!("You are {feeling}.\n"));
        }
        if let Some(clan) = player.clan {
            add(format_args!("Your clan is {clan}.\n"));
        }
        if stats::is_staff(world, who) {
            add(format_args!("Your rank is {}.\n", world.rank(who)));
        }
    }
    text.push(&lines).push(&fortune(world, who));
    game.reply_text(who, text);
    if stats::player_is(&game.world, who, PlayerFlag::SHOW_AFFECTS) {
        abilities::affects(game, who, "")
    } else {
        Ok(())
    }
}

fn fortune(world: &World, who: Id) -> String {
    let purse = world.vitals(who).map(|purse| Money { gold: purse.gold, silver: purse.silver }).unwrap_or_default();
    let coins = money::words(&purse);
    match world.player(who) {
        Some(player) if player.level < world.ruleset().levels.top => {
            let needed = prompt::experience_needed(world, player);
            format!("You have {coins}, and {} experience: {needed} more to the next level.", player.experience)
        }
        Some(player) => format!("You have {coins}, and {} experience.", player.experience),
        None => format!("You have {coins}."),
    }
}

fn worth(game: &mut Game, who: Id, _: &str) -> Reply {
    game.reply(who, &fortune(&game.world, who));
    Ok(())
}

fn time(game: &mut Game, who: Id, _: &str) -> Reply {
    let (Date { hour, day, month, year, is_night }, calendar) = (Date::of(&game.world), &game.world.ruleset().calendar);
    let name =
        |names: &[String], index: u64| names.get(index as usize % names.len().max(1)).cloned().unwrap_or_default();
    let (weekday, month) = (name(&calendar.weekdays, day), name(&calendar.months, month));
    let (light, age) = (if is_night { "night" } else { "day" }, counted(game.world.now().0 / 3_600_000, "hour"));
    let date =
        format!("It is {hour}:00, and {light}: {weekday}, day {} of {month}, in the year {}.", day + 1, year + 1);
    game.reply(who, &format!("{date}\nThis world has run for {age} of real time."));
    Ok(())
}
