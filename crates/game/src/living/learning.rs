//! What a player can buy, with creation points or with training sessions: single skills, and groups of them.

use crate::listing;
use crate::words::{begins, same};
use runehold_rules::{skills, stats};
use runehold_session::Table;
use runehold_world::ruleset::{ClassRule, Growth};
use runehold_world::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Lesson {
    Group(SkillGroup),
    Skill(Skill),
}

impl Lesson {
    pub fn name(self) -> &'static str {
        match self {
            Self::Group(group) => group.as_str(),
            Self::Skill(skill) => skill.as_str(),
        }
    }

    /// None if it is not for sale to this player. Spells come only in groups.
    pub fn cost(self, world: &World, who: Id) -> Option<i32> {
        let ruleset = world.ruleset();
        let cost = match self {
            Self::Group(group) => *ruleset.group.get(&group)?.cost.get(&world.player(who)?.class?)?,
            Self::Skill(skill) => {
                ruleset.skill.get(&skill).filter(|rule| rule.growth == Growth::Rolled && rule.spell.is_none())?;
                skills::learning(world, who, skill)?.rating
            }
        };
        (cost > 0).then_some(cost)
    }

    pub fn is_known(self, world: &World, who: Id) -> bool {
        match self {
            Self::Group(group) => world.player(who).is_some_and(|player| player.groups.has(group)),
            Self::Skill(skill) => skills::standing(world, who, skill).is_ok_and(|standing| standing.value > 0),
        }
    }
}

/// Groups first.
pub fn all(ruleset: &Ruleset) -> impl Iterator<Item = Lesson> + Clone {
    ruleset.group.keys().copied().map(Lesson::Group).chain(ruleset.skill.keys().copied().map(Lesson::Skill))
}

/// By its whole name, or else by how that begins.
pub fn named(mut among: impl Iterator<Item = Lesson> + Clone, typed: &str) -> Option<Lesson> {
    let typed = typed.trim_matches(['\'', '"']);
    among
        .clone()
        .find(|lesson| same(lesson.name(), typed))
        .or_else(|| among.find(|lesson| begins(lesson.name(), typed)))
}

/// Some lessons, with all that their groups hold, however deep.
pub fn unfold(ruleset: &Ruleset, lessons: impl IntoIterator<Item = Lesson>) -> Flags<Lesson> {
    let (mut found, mut waiting) = (Flags::default(), Vec::from_iter(lessons));
    while let Some(lesson) = waiting.pop() {
        if let Lesson::Group(group) = lesson
            && let Some(group) = ruleset.group.get(&group).filter(|_| !found.has(lesson))
        {
            waiting.extend(group.groups.iter().copied().map(Lesson::Group));
            waiting.extend(group.skills.iter().copied().map(Lesson::Skill));
        }
        found.set(lesson, true);
    }
    found
}

/// A skill that is new starts at 1, and one that is known stays as it is.
pub fn teach(world: &mut World, who: Id, lessons: impl IntoIterator<Item = Lesson>) {
    for lesson in unfold(world.ruleset(), lessons).iter() {
        match lesson {
            _ if lesson.is_known(world, who) => {}
            Lesson::Skill(skill) => drop(skills::set_value(world, who, skill, 1)),
            Lesson::Group(group) => {
                if let Some(player) = world.player_mut(who) {
                    player.groups.set(group, true);
                }
            }
        }
    }
}

/// Those of some lessons that are for sale to a player, with what they cost.
pub fn price_list(world: &World, who: Id, lessons: impl Iterator<Item = Lesson>) -> Table {
    let row = |lesson: Lesson| {
        let kind = if matches!(lesson, Lesson::Group(_)) { "group" } else { "skill" };
        Some(listing::row([lesson.name(), kind, &lesson.cost(world, who)?.to_string()]))
    };
    listing::table(&["Name", "Kind", ">Cost"], lessons.filter_map(row).collect())
}

/// What a group holds, in markup.
pub fn describe_group(ruleset: &Ruleset, typed: &str) -> Option<String> {
    let Lesson::Group(name) = named(ruleset.group.keys().copied().map(Lesson::Group), typed)? else { return None };
    let group = ruleset.group.get(&name)?;
    let groups = group.groups.iter().map(|inner| format!("{inner} (a group)"));
    let parts: Vec<String> = groups.chain(group.skills.iter().map(Skill::to_string)).collect();
    Some(format!("The group {name} holds: {}.", crate::words::series(&parts)))
}

pub fn class<'a>(ruleset: &'a Ruleset, player: &Player) -> Option<&'a ClassRule> {
    ruleset.class.get(&player.class?)
}

/// How far training can take an attribute.
pub fn most_trained(world: &World, who: Id, stat: Stat) -> i32 {
    let ruleset = world.ruleset();
    let by_race = world.player(who).filter(|_| !stats::is_staff(world, who)).and_then(|player| {
        let race = ruleset.race.get(&player.race)?.playable.as_ref()?;
        let is_prime = class(ruleset, player).is_some_and(|class| class.prime_stat == stat);
        Some(race.most_stats.get(&stat)?.saturating_add(if is_prime { race.prime_training } else { 0 }))
    });
    [by_race, ruleset.stat.get(&stat).and_then(|rule| rule.max)].into_iter().flatten().min().unwrap_or(i32::MAX)
}

/// Gives a player the title for their level, unless they have chosen one of their own.
pub fn retitle(world: &mut World, who: Id) {
    let ruleset = world.ruleset();
    let earned = world.player(who).and_then(|player| {
        let titles = &class(ruleset, player)?.titles;
        (player.title == ruleset.newcomer.title || titles.iter().any(|(_, title)| *title == player.title))
            .then_some(())?;
        titles.iter().rfind(|(level, _)| *level <= player.level).map(|(_, title)| title.clone())
    });
    if let Some((title, player)) = earned.zip(world.player_mut(who)) {
        player.title = title;
    }
}
