//! Skills and effects, as players and builders see them.

use super::{Command, NOT_HERE, PLAYERS_ONLY, command};
use crate::actions::require;
use crate::scene::is_awake;
use crate::words::{begins, counted, same};
use crate::{GONE, Game, Reply, Scene, find, listing, naming};
use runehold_rules::{effects, skills, stats};
use runehold_text::{Text, escape};
use runehold_world::ruleset::{Growth, SkillRule};
use runehold_world::*;

pub const COMMANDS: &[Command] = &[
    command(
        "affects",
        affects,
        "affects\nLists the effects on you, and how long each has left. A builder can name anything in the room, or 'here', and sees args, events and sources too.",
    ),
    command(
        "skills",
        |game, who, _| list(game, who, false),
        "skills\nLists your skills: value, progress, cap and modifiers. 'help <skill>' explains one.",
    ),
    command("spells", |game, who, _| list(game, who, true), "spells\nLists your spells."),
    command(
        "practice",
        practice,
        "practice [skill]\nSpends a practice with a teacher to improve a skill or spell that you have gained.",
    ),
];

pub fn duration(span: Span) -> String {
    match span.0.div_ceil(1000) {
        seconds @ ..120 => counted(seconds, "second"),
        seconds @ ..7200 => counted(seconds / 60, "minute"),
        seconds => counted(seconds / 3600, "hour"),
    }
}

pub fn modifier_words(world: &World, modifier: Modifier) -> String {
    match modifier {
        Modifier::Stat(stat, amount) => {
            format!("{} {amount:+}", world.ruleset().stat.get(&stat).map_or(stat.as_str(), |rule| &rule.label))
        }
        Modifier::Skill(skill, amount) => format!("{skill} {amount:+}"),
        Modifier::Flag(flag) => flag.as_str().replace('_', " "),
        Modifier::Immune(harm) => format!("immune to {harm}"),
        Modifier::Resistant(harm) => format!("resists {harm}"),
        Modifier::Vulnerable(harm) => format!("vulnerable to {harm}"),
        Modifier::ItemFlag(flag) => flag.to_string(),
        Modifier::WeaponFlag(flag) => flag.to_string(),
    }
}

pub fn affects(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let is_builder = world.ruleset().outranks(world.rank(who), Rank::BUILDER);
    let host =
        if is_builder && !words.is_empty() { super::staff::anything(world, who, words).ok_or(NOT_HERE)? } else { who };
    let row = |&id: &Id| {
        let (effect, rule) = (world.effect(id)?, effects::live(world, id).map(|(_, rule)| rule));
        (is_builder || !rule?.hidden).then_some(())?;
        let modifiers = rule.into_iter().flat_map(|rule| &rule.modifiers).chain(&effect.modifiers);
        let modifiers: Vec<String> = modifiers.map(|&modifier| modifier_words(world, modifier)).collect();
        let lasts = match (effects::time_left(world, id), effect.bound_to) {
            _ if rule.is_none() => "inert: not defined".into(),
            (Some(left), _) => duration(left),
            (None, Some(item)) => format!("while you use {}", naming::name(world, item)),
            (None, None) => "until it is ended".into(),
        };
        let mut row = listing::row([&effect.definition.as_str().replace('_', " "), &modifiers.join(", "), &lasts]);
        row.extend(is_builder.then(|| Text::plain(&workings(world, id, effect))));
        Some(row)
    };
    let labels = ["Effect", "Gives", "Lasts", "Workings"];
    let table =
        listing::table(&labels[..3 + usize::from(is_builder)], world.effects(host).iter().filter_map(row).collect());
    game.reply_table(who, table, if host == who { "Nothing is affecting you." } else { "Nothing is affecting that." });
    Ok(())
}

/// For builders: an instance's definition, level, arg, item and events.
fn workings(world: &World, id: Id, effect: &Effect) -> String {
    let class = world.ruleset().effect.get(&effect.definition).map_or("", |rule| &rule.class);
    let mut parts = vec![format!("{} ({class})", effect.definition), format!("arg {}", show(world, &effect.arg))];
    parts.extend((effect.level != 0).then(|| format!("level {}", effect.level)));
    parts.extend(effect.bound_to.map(|item| format!("from {}", naming::label(world, item))));
    for Timer { due, event, .. } in world.get(id).map_or(&[][..], Entity::timers) {
        if let Event::Named { name, .. } | Event::Expiry(Some(name)) = event {
            parts.push(format!("{name} in {}", duration(*due - world.clock_of(id))));
        }
    }
    parts.join("; ")
}

fn show(world: &World, value: &Value) -> String {
    let pair = |(key, value): (&Key, &Value)| match key {
        Key::Text(name) => format!("{name} = {}", show(world, value)),
        Key::Integer(index) => format!("[{index}] = {}", show(world, value)),
        Key::Entity(id) => format!("[{}] = {}", naming::label(world, *id), show(world, value)),
    };
    match value {
        Value::Nil => "nil".into(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Entity(id) => naming::label(world, *id),
        Value::Table(table) => format!("{{ {} }}", table.iter().map(pair).collect::<Vec<_>>().join(", ")),
    }
}

fn list(game: &mut Game, who: Id, spells: bool) -> Reply {
    let (world, level) = (&game.world, game.world.character(who).ok_or(GONE)?.level());
    let row = |(&skill, rule): (&Skill, &SkillRule)| {
        let standing = skills::standing(world, who, skill).ok().filter(|_| rule.spell.is_some() == spells)?;
        let source =
            |id| skills::modifier_name(world, id).map_or_else(|| format!("{}{{x", naming::name(world, id)), escape);
        let modifiers: Vec<_> =
            skills::modifiers(world, who, skill).map(|(id, amount)| format!("{amount:+} {}", source(id))).collect();
        let progress = match (rule.growth, skills::learning(world, who, skill)) {
            (Growth::Counted, _) if standing.value >= standing.cap => "at its cap".into(),
            (Growth::Counted, _) => format!("{}/{}", standing.points, standing.value + 1),
            (Growth::Rolled, _) if standing.value == 0 && modifiers.is_empty() => return None,
            (Growth::Rolled, Some(learning)) if learning.level > level => format!("from level {}", learning.level),
            (Growth::Rolled, _) => {
                crate::magic::mana_cost(world, who, skill).map(|cost| format!("{cost} mana")).unwrap_or_default()
            }
        };
        let effective = skills::effective(world, who, skill).ok().filter(|_| !modifiers.is_empty());
        let modifiers =
            effective.map(|effective| format!("{} = {effective}", modifiers.join(", "))).unwrap_or_default();
        Some(listing::row([
            skill.as_str(),
            &standing.value.to_string(),
            &progress,
            &standing.cap.to_string(),
            &modifiers,
        ]))
    };
    let (name, progress) = if spells { ("Spell", "Cost") } else { ("Skill", "Progress") };
    let labels = [name, ">Value", progress, ">Cap", "Modifiers"];
    let table = listing::table(&labels, world.ruleset().skill.iter().filter_map(row).collect());
    game.reply_table(who, table, if spells { "You know no spells." } else { "You have no skills." });
    Ok(())
}

fn practice(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, typed) = (&game.world, words.trim_matches(['\'', '"']));
    let player = world.player(who).ok_or(PLAYERS_ONLY)?;
    let terms = |(&skill, rule): (&Skill, &SkillRule)| {
        let standing = skills::standing(world, who, skill)
            .ok()
            .filter(|standing| standing.value > 0 && rule.growth == Growth::Rolled)?;
        let learning = skills::learning(world, who, skill).filter(|learning| learning.level <= player.level)?;
        Some((skill, standing, learning.rating))
    };
    let known: Vec<_> = world.ruleset().skill.iter().filter_map(terms).collect();
    if words.is_empty() {
        let rows = known.iter().map(|(skill, standing, _)| listing::row([skill.as_str(), &standing.value.to_string()]));
        let (table, left) =
            (listing::table(&["Skill", ">Value"], rows.collect()), counted(player.practices, "practice"));
        game.reply_table(who, table, "You have nothing to practise.");
        game.reply(who, &format!("You have {left} left."));
        return Ok(());
    }
    require(is_awake(world, who), "You are asleep. Try 'wake'.")?;
    let here = world.location(who).ok_or(GONE)?;
    let is_teacher = |id| stats::mob_is(world, id, MobFlag::PRACTICE);
    require(find::characters_in(world, here).any(is_teacher), "There is no teacher here.")?;
    require(player.practices > 0, "You have no practices left.")?;
    let by = |matches: fn(&str, &str) -> bool| {
        known.iter().find(|(skill, _, rating)| *rating > 0 && matches(skill.as_str(), typed))
    };
    let &(skill, standing, rating) = by(same).or_else(|| by(begins)).ok_or("You cannot practise that.")?;
    let adept = player
        .class
        .and_then(|class| world.ruleset().class.get(&class))
        .map_or(75, |class| class.adept)
        .min(standing.cap);
    require(standing.value < adept, &format!("No teacher can take you further in {skill}."))?;

    let value = (standing.value + (stats::bonus(world, who, Bonus::LEARN) / rating).max(1)).min(adept);
    skills::set_value(&mut game.world, who, skill, value).ok();
    if let Some(player) = game.world.player_mut(who) {
        player.practices -= 1;
    }
    Scene::of(who).word(skill.as_str()).tell(game, &format!("You practise $T, and reach {value}."), "$n practises $T.");
    Ok(())
}
