//! What a new character knows and carries, whether by default or by choice.

use crate::commands::equipment::natural_way;
use crate::living::learning::{self, Lesson};
use crate::{Game, prompt};
use runehold_rules::equipment::Operation;
use runehold_rules::{perform, placing, skills};
use runehold_world::*;
use std::sync::Arc;

/// What a player has for nothing, by race and class.
pub fn birthright(ruleset: &Ruleset, player: &Player) -> Vec<Lesson> {
    let of_race = ruleset.race.get(&player.race).and_then(|race| race.playable.as_ref()).map(|race| &race.skills);
    let of_class = learning::class(ruleset, player).into_iter().flat_map(|class| &class.basic_groups);
    let groups = ruleset.newcomer.groups.iter().chain(of_class).copied().map(Lesson::Group);
    groups.chain(of_race.into_iter().flatten().copied().map(Lesson::Skill)).collect()
}

pub fn default_lessons(ruleset: &Ruleset, player: &Player) -> Vec<Lesson> {
    learning::class(ruleset, player)
        .into_iter()
        .flat_map(|class| &class.default_groups)
        .copied()
        .map(Lesson::Group)
        .collect()
}

/// What some lessons cost, without the race's own points.
pub fn spent(world: &World, who: Id, lessons: &[Lesson]) -> i32 {
    lessons.iter().filter_map(|lesson| lesson.cost(world, who)).fold(0, i32::saturating_add)
}

pub fn points(world: &World, who: Id, lessons: &[Lesson]) -> i32 {
    let race = world.player(who).and_then(|player| world.ruleset().race.get(&player.race)?.playable.as_ref());
    spent(world, who, lessons).saturating_add(race.map_or(0, |race| race.points))
}

/// The skill with which the item of this vnum is wielded.
pub fn weapon_skill(world: &World, vnum: Vnum) -> Option<Skill> {
    world.ruleset().weapon_class.get(&world.content().item(vnum)?.weapon.as_ref()?.class)?.skill
}

/// The weapons that a newcomer may be given, that of the class first.
pub fn weapons(world: &World, who: Id) -> Vec<(Vnum, Skill)> {
    let ruleset = world.ruleset();
    let classes = world.player(who).and_then(|player| learning::class(ruleset, player)).into_iter();
    let of_classes = classes.chain(ruleset.class.values()).filter_map(|class| class.weapon);
    let all = of_classes.chain(ruleset.training.weapons.iter().copied());
    all.filter_map(|vnum| Some((vnum, weapon_skill(world, vnum)?))).collect()
}

/// Makes these lessons, and a start with a weapon, all that a player has had of their class.
pub fn educate(world: &mut World, who: Id, lessons: &[Lesson], weapon: Option<Skill>) {
    let ruleset = Arc::clone(world.ruleset());
    let Some(player) = world.player(who) else { return };
    let (birthright, points) = (birthright(&ruleset, player), points(world, who, lessons));
    let experience = prompt::experience_at(world, player, points).saturating_mul(player.level.into());
    if let Some(character) = world.character_mut(who) {
        character.skills.retain(|skill, _| ruleset.skill.get(skill).is_none_or(|rule| rule.classes.is_empty()));
    }
    if let Some(player) = world.player_mut(who) {
        (player.groups, player.points, player.experience) = (Flags::default(), points, experience);
    }
    learning::teach(world, who, birthright.into_iter().chain(lessons.iter().copied()));
    let weapon = weapon.map(|skill| (skill, ruleset.newcomer.weapon_skill));
    for (skill, value) in
        weapon.into_iter().chain(ruleset.newcomer.skills.iter().map(|(&skill, &value)| (skill, value)))
    {
        skills::set_value(world, who, skill, value).ok();
    }
}

/// Gives the weapon that a player is best with and the newcomer's kit, and returns how many things that came to. But
/// for the `first` time, only a light, armour and a weapon are given, and only where nothing is worn in their place.
/// An item that the world lacks is left out; `check` has reported it.
pub fn outfit(game: &mut Game, who: Id, first: bool) -> usize {
    let world = &game.world;
    let value = |skill| skills::standing(world, who, skill).map_or(0, |standing| standing.value);
    let best = weapons(world, who).into_iter().rev().max_by_key(|&(_, skill)| value(skill)).map(|(vnum, _)| vnum);
    let of_class = || learning::class(world.ruleset(), world.player(who)?)?.weapon;
    let is_gear = |&vnum: &Vnum| {
        let item = world.content().item(vnum);
        first || item.is_some_and(|item| item.light.is_some() || item.armour.is_some() || item.weapon.is_some())
    };
    let kit: Vec<Vnum> =
        best.or_else(of_class).into_iter().chain(world.ruleset().newcomer.kit.clone()).filter(is_gear).collect();
    kit.into_iter().filter(|&vnum| issue(game, who, vnum, first)).count()
}

fn issue(game: &mut Game, who: Id, vnum: Vnum, even_unworn: bool) -> bool {
    let Ok(item) = game.spawn_item_for(vnum, who, None) else { return false };
    // Or asking for a kit would be a way of making money.
    if let Some(sheet) = game.world.sheet_mut(item) {
        sheet.cost = 0;
    }
    let priming = natural_way(&game.world, item).map(|way| Operation { way, on: true }.action(who, item));
    let is_worn =
        priming.is_some_and(|action| perform(game, &action.with("silent", true)).is_ok_and(|it| it.is_done()));
    if !is_worn && !even_unworn {
        placing::destroy(game, item).ok();
    }
    is_worn || even_unworn
}
