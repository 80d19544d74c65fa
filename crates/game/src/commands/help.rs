//! Help: the world's own pages, each command's, and a page for each skill made from its data.

use super::{Command, command};
use crate::interpreter::Entry;
use crate::words::{self, begins, same, series};
use crate::{Game, Reply, listing};
use runehold_text::Text;
use runehold_world::ruleset::{Growth, SkillRule};
use runehold_world::template::Help;
use runehold_world::{Id, Name, Rank, Skill, World};

pub const COMMANDS: &[Command] = &[
    command("help", help, "help [topic]\nExplains a command, a skill or anything else that this world has a page on."),
    command(
        "commands",
        |game, who, _| commands(game, who, false),
        "commands\nLists the commands. Most can be shortened, and '!' repeats the last.",
    ),
    command(
        "wizhelp",
        |game, who, _| commands(game, who, true),
        "wizhelp\nLists the staff commands that your rank allows.",
    ),
    command("areas", areas, "areas\nLists the areas, with their levels and builders."),
    command("motd", |game, who, _| page(game, who, "motd"), "motd\nShows the message of the day."),
    command("imotd", |game, who, _| page(game, who, "imotd"), "imotd\nShows the message of the day for staff."),
    command("rules", |game, who, _| page(game, who, "rules"), "rules\nShows this world's rules."),
    command("story", |game, who, _| page(game, who, "story"), "story\nTells this world's story."),
    command("wizlist", |game, who, _| page(game, who, "wizlist"), "wizlist\nShows who runs this world."),
    command("credits", credits, "credits\nShows who made this world, and what it was built on."),
];

const INTRODUCTION: &str = "Type 'commands' for a list of what you can do, and 'help <command>' for any one of them.";

fn readable(world: &World, who: Id) -> impl Iterator<Item = &Help> {
    let level = world.character(who).map_or(0, |character| character.level());
    world
        .content()
        .helps()
        .filter(move |help| help.level <= level && world.ruleset().outranks(world.rank(who), help.rank))
}

fn is_about(help: &Help, topic: &str) -> bool {
    words::each(&help.keywords).any(|keyword| same(keyword, topic))
}

/// Without a last line that asks for Return to be pressed, since nothing waits for that.
fn text(help: &Help) -> &str {
    let (above, last) = help.text.trim_end().rsplit_once('\n').unwrap_or(("", &help.text));
    let last = runehold_text::strip(last).to_lowercase();
    let is_pause = ["return to continue", "enter to continue"].iter().any(|pause| last.contains(pause));
    if is_pause { above.trim_end() } else { &help.text }
}

/// Shows the world's page on exactly this topic, and returns whether it has one.
pub fn show_topic(game: &mut Game, who: Id, topic: &str) -> bool {
    let page = readable(&game.world, who).find(|help| is_about(help, topic)).map(|help| Text::markup(text(help)));
    page.map(|page| game.reply_text(who, page)).is_some()
}

fn page(game: &mut Game, who: Id, topic: &str) -> Reply {
    crate::actions::require(show_topic(game, who, topic), "This world has no such page.")
}

fn credits(game: &mut Game, who: Id, _: &str) -> Reply {
    let _ = show_topic(game, who, "credits") || show_topic(game, who, "diku");
    game.reply(who, "This world runs on Runehold. 'areas' lists its builders.");
    Ok(())
}

fn help(game: &mut Game, who: Id, words: &str) -> Reply {
    let topic = words.trim_matches(['\'', '"']);
    if words.is_empty() {
        show_topic(game, who, "summary");
        game.reply(who, INTRODUCTION);
        return Ok(());
    }
    let mut pages = pages(game, who, topic, same);
    if pages.is_empty() {
        pages = self::pages(game, who, topic, begins);
    }
    let mut titles: Vec<&str> = pages.iter().map(|(title, _)| title.as_str()).collect();
    titles.sort_unstable();
    titles.dedup();
    match titles.len() {
        0 => return Err("There is no help on that.".into()),
        1 => pages.into_iter().for_each(|(_, page)| game.reply_text(who, page)),
        _ => game.reply_text(who, Text::plain(&format!("There is help on {}.", series(&titles)))),
    }
    Ok(())
}

/// Each page whose title matches, with that title.
fn pages(game: &Game, who: Id, topic: &str, matches: fn(&str, &str) -> bool) -> Vec<(String, Text)> {
    let world = &game.world;
    let is_described = |entry: &&Entry| entry.code.is_some() && !entry.help().is_empty() && matches(&entry.name, topic);
    let commands = game
        .commands
        .open_to(game, who)
        .filter(is_described)
        .map(|entry| (entry.name.clone(), Text::markup(entry.help())));
    let skills = world.ruleset().skill.iter().filter(|(skill, _)| matches(skill.as_str(), topic));
    let skills = skills.map(|(&skill, rule)| (skill.to_string(), skill_page(skill, rule)));
    let own = readable(world, who).filter_map(|help| {
        let title = words::each(&help.keywords).find(|keyword| matches(keyword, topic))?;
        let mut page = Text::plain(if help.untitled { "" } else { &help.keywords });
        page.end_line().push_markup(text(help));
        Some((title.to_lowercase(), page))
    });
    commands.chain(skills).chain(own).collect()
}

fn skill_page(skill: Skill, rule: &SkillRule) -> Text {
    let mut page = Text::plain(&format!("{skill} ({})\n", if rule.spell.is_some() { "a spell" } else { "a skill" }));
    page.push_markup(&rule.help).end_line().push(&match rule.growth {
        Growth::Counted => format!(
            "Everyone starts at {}. It grows with each use, up to a cap of {} that a trainer may raise.",
            rule.value, rule.cap
        ),
        Growth::Rolled => format!("It has to be gained. Practice improves it, and so may use, up to {}.", rule.cap),
    });
    let classes: Vec<String> =
        rule.classes.iter().map(|(class, learning)| format!("{class} at level {}", learning.level)).collect();
    if !classes.is_empty() {
        page.push(&format!("\nWho learns it: {}.", series(&classes)));
    }
    page
}

fn commands(game: &mut Game, who: Id, for_staff: bool) -> Reply {
    let is_listed =
        |entry: &&Entry| entry.code.is_some() && !entry.rule.unlisted && (entry.rule.rank != Rank::PLAYER) == for_staff;
    let mut names: Vec<String> =
        game.commands.open_to(game, who).filter(is_listed).map(|entry| entry.name.clone()).collect();
    names.sort_unstable();
    game.reply_words(who, &names, "There are none.");
    Ok(())
}

fn areas(game: &mut Game, who: Id, _: &str) -> Reply {
    let areas = game.world.content().areas().iter().filter(|area| !area.room.is_empty());
    // Credits begin with a range of levels in braces, which is not markup.
    let rows = areas.map(|area| vec![Text::markup(&area.name), Text::plain(&area.credits)]).collect();
    game.reply_table(who, listing::table(&["Area", "Levels and builders"], rows), "There are none.");
    Ok(())
}
