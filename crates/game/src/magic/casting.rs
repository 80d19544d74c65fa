//! The `cast` action: every release of a spell, by whatever means. With the detail `spoken` it is the caster's own
//! work, which takes knowledge, words and mana and may fail. With `item` it comes from a potion, scroll, wand or
//! staff. The victim of either fights back.

use super::saves::{comes_up, has_full_mana};
use super::working::Working;
use crate::actions::{SENSELESS, actor, require, text_detail};
use crate::interpreter::require_position;
use crate::living::company;
use crate::scene::is_awake;
use crate::words::{begins, same};
use crate::{GONE, Game, Reply, Scene, combat, find};
use runehold_rules::{Action, Outcome, Rule, skills, stats};
use runehold_world::ruleset::spells::{Spell, Target};
use runehold_world::*;
use std::sync::Arc;

pub const CAST: Rule<Game> = Rule { propose: check, apply: cast, ..Rule::NOTHING };

pub const UNKNOWN: &str = "You know no spell by that name.";

pub fn rule(ruleset: &Ruleset, spell: Skill) -> Option<&Spell> {
    ruleset.skill.get(&spell)?.spell.as_ref()
}

/// The spell with this name, or else the first whose name begins so.
pub fn spell_named(world: &World, typed: &str) -> Option<Skill> {
    named_among(world, typed, |_| true)
}

pub fn named_among(world: &World, typed: &str, counts: impl Fn(Skill) -> bool) -> Option<Skill> {
    let spells = || world.ruleset().skill.iter().filter(|(_, rule)| rule.spell.is_some()).map(|(&name, _)| name);
    let by = |matches: fn(&str, &str) -> bool| spells().find(|&name| matches(name.as_str(), typed) && counts(name));
    by(same).or_else(|| by(begins))
}

/// A mob knows the spells among its own skills, so that charming one does not buy them all; or every spell, while
/// staff play it.
pub fn knows(game: &Game, who: Id, spell: Skill) -> bool {
    let (world, is_skilled) = (&game.world, skills::effective(&game.world, who, spell).is_ok_and(|value| value > 0));
    let Some(player) = world.player(who) else { return is_skilled || game.session_of(who).is_some() };
    let is_ready = skills::learning(world, who, spell).is_some_and(|learning| learning.level <= player.level);
    (is_ready || stats::is_staff(world, who)) && is_skilled
}

/// A spell costs most at the level where it is first learnt. None for what is no spell.
pub fn mana_cost(world: &World, who: Id, spell: Skill) -> Option<i32> {
    let least = rule(world.ruleset(), spell)?.mana;
    let seniority = world.player(who).zip(skills::learning(world, who, spell));
    Some(seniority.map_or(least, |(player, learning)| {
        least.max(100 / player.level.saturating_sub(learning.level).max(0).saturating_add(2))
    }))
}

/// What a spell works on, given what was chosen for it, if anything was.
fn aim(world: &World, caster: Id, spell: &Spell, chosen: Option<Id>) -> Reply<Id> {
    let item = chosen.filter(|&id| world.item(id).is_some());
    let character = chosen.filter(|&id| world.character(id).is_some());
    let foe = character.or_else(|| combat::opponent(world, caster));
    Ok(match spell.target {
        Target::None => caster,
        Target::NoneOrItem => item.unwrap_or(caster),
        Target::Friend | Target::Caster => character.unwrap_or(caster),
        Target::FriendOrItem => item.or(character).unwrap_or(caster),
        Target::Foe => foe.ok_or("That spell needs a victim.")?,
        Target::FoeOrItem => item.or(foe).ok_or("That spell needs a victim, or an item.")?,
        Target::Item => item.ok_or("That spell needs an item.")?,
    })
}

pub fn action(world: &World, name: Skill, caster: Id, chosen: Option<Id>) -> Reply<Action> {
    let target = aim(world, caster, rule(world.ruleset(), name).ok_or(SENSELESS)?, chosen)?;
    Ok(Action::new(ActionClass::CAST, caster, target).with("spell", name.as_str()))
}

/// Lets a spell loose with no mana, words or roll. Without a target it takes its usual one.
pub fn release(game: &mut Game, spell: Skill, level: i32, caster: Id, target: impl Into<Option<Id>>) {
    release_from(game, None, spell, level, caster, target.into());
}

pub(super) fn release_from(
    game: &mut Game,
    item: Option<Id>,
    spell: Skill,
    level: i32,
    caster: Id,
    target: Option<Id>,
) {
    if target.is_some_and(|target| !game.world.exists(target)) {
        return;
    }
    let action = action(&game.world, spell, caster, target);
    if let Err(refusal) = action.and_then(|action| game.attempt(&action.with("level", level).with("item", item))) {
        game.refuse(caster, &refusal);
    }
}

fn spell<'a>(ruleset: &'a Ruleset, action: &Action) -> Option<(Skill, &'a Spell)> {
    let name = Skill::find(text_detail(action, "spell"))?;
    Some((name, rule(ruleset, name)?))
}

/// Whether it is an attack on another character, who will know it for one.
fn provokes(world: &World, action: &Action, spell: &Spell) -> bool {
    matches!(spell.target, Target::Foe | Target::FoeOrItem)
        && (action.detail("spoken").is_true() || action.detail("item").is_true())
        && world.character(action.target).is_some()
        && action.origin != Some(action.target)
}

fn check(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, target) = (&game.world, action.target);
    let ((caster, room), (name, spell)) = (actor(world, action)?, spell(world.ruleset(), action).ok_or(SENSELESS)?);
    require(aim(world, caster, spell, Some(target))? == target, SENSELESS)?;
    if provokes(world, action, spell) {
        require(world.location(target) == Some(room), "Your victim is no longer here.")?;
        require(!company::obeys(world, caster, target), "You could never turn on your master.")?;
        combat::may_attack(world, caster, target)?;
    }
    let character = world.character(caster).ok_or(GONE)?;
    let (mut chance, mut power) = (100, action.detail("level").as_number().unwrap_or(character.level().into()));
    if action.detail("spoken").is_true() {
        require(knows(game, caster, name), UNKNOWN)?;
        require_position(world, caster, spell.position)?;
        require(spell.target != Target::Caster || target == caster, "That spell works only on its caster.")?;
        chance = combat::proficiency(world, caster, name);
        require(Some(character.vitals.mana) >= mana_cost(world, caster, name), "You have too little mana.")?;
        if character.player().is_some() && !has_full_mana(world, caster) {
            power *= 0.75;
        }
    }
    outcome.propose(Axis::CHANCE, chance.into());
    outcome.propose(Axis::POTENCY, power.floor());
    Ok(())
}

fn cast(game: &mut Game, action: &Action, outcome: &Outcome) {
    let (ruleset, target) = (Arc::clone(game.world.ruleset()), action.target);
    let Some((caster, (name, spell))) = action.origin.zip(spell(&ruleset, action)) else { return };
    let (is_spoken, is_attack) = (action.detail("spoken").is_true(), provokes(&game.world, action, spell));
    let works = comes_up(game.world.luck(), outcome.whole(Axis::CHANCE));
    if is_spoken {
        utter(game, caster, name, spell, works);
    }
    if is_attack {
        combat::judge(game, caster, target);
    }
    if works {
        let level = outcome.whole(Axis::POTENCY).clamp(0, i32::MAX.into()) as i32;
        Working::new(name, level, caster, target, text_detail(action, "words")).work(game, spell);
    } else {
        game.reply(caster, if is_spoken { "You lost your concentration." } else { "The magic comes to nothing." });
    }
    if is_spoken {
        combat::improve(game, caster, name, works, 1);
    }
    let world = &game.world;
    let is_free = combat::opponent(world, target).is_none() && company::master(world, target) != Some(caster);
    if is_attack && is_free && is_awake(world, target) && world.location(target) == world.location(caster) {
        combat::attack(game, target, caster).ok();
    }
}

/// Pays for a casting, half if it fails, and speaks its words. Only the caster's own class understands them.
fn utter(game: &mut Game, caster: Id, name: Skill, spell: &Spell, works: bool) {
    let cost = mana_cost(&game.world, caster, name).unwrap_or(0) / if works { 1 } else { 2 };
    if let Some(vitals) = game.world.vitals_mut(caster) {
        vitals.mana = vitals.mana.saturating_sub(cost).max(0);
    }
    game.start_recovery(caster);
    combat::wait(game, caster, spell.wait);
    let Some(room) = game.world.location(caster).filter(|_| !spell.silent) else { return };
    let (class, strange) = (|game: &Game, id| game.world.player(id)?.class, garble(name.as_str()));
    for hearer in find::characters_in(&game.world, room).collect::<Vec<_>>() {
        let understands = class(game, hearer).is_some() && class(game, hearer) == class(game, caster);
        let words = if understands { name.as_str() } else { &strange };
        Scene::of(caster).target(hearer).typed(words).tell_target(game, "$n utters the words, '$t'.");
    }
}

/// Vowels stay vowels, so that it can be said, and a spell always sounds the same, so that it can be learnt by ear.
fn garble(name: &str) -> String {
    const SOUNDS: [&str; 26] = [
        "o", "zh", "r", "th", "a", "kh", "m", "l", "ue", "d", "g", "n", "v", "sh", "i", "t", "z", "k", "r", "x", "e",
        "b", "f", "ss", "ai", "p",
    ];
    let sound = |letter: char| match letter.to_ascii_lowercase() {
        letter @ 'a'..='z' => SOUNDS[letter as usize - 'a' as usize],
        ' ' => " ",
        _ => "u",
    };
    name.chars().map(sound).collect()
}
