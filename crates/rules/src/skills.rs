//! Skills: a value that grows with use up to a cap, and modifiers that are effects like any other.

use crate::effects::{self, Ending};
use crate::{Error, Host, stats};
use runehold_world::ruleset::{Growth, Learning, SkillRule};
use runehold_world::*;

/// Where a character stands in a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub value: i32,
    pub points: i32,
    pub cap: i32,
    pub tips: Option<TipSet>,
}

fn rule(world: &World, skill: Skill) -> Result<&SkillRule, Error> {
    world.ruleset().skill.get(&skill).ok_or_else(|| Error::undefined(skill))
}

fn record(world: &World, who: Id, skill: Skill) -> Result<SkillRecord, Error> {
    let character = world.character(who).ok_or(Error::Unfit("only a character has skills"))?;
    let rule = rule(world, skill)?;
    let declared = if rule.growth == Growth::Counted { rule.value } else { 0 };
    let value = character.mob().and_then(|mob| mob.sheet.skills.get(&skill).copied()).unwrap_or(declared);
    Ok(character.skills.get(&skill).cloned().unwrap_or(SkillRecord { value, ..SkillRecord::default() }))
}

fn update(world: &mut World, who: Id, skill: Skill, change: impl FnOnce(&mut SkillRecord)) -> Result<(), Error> {
    let mut record = record(world, who, skill)?;
    change(&mut record);
    world.character_mut(who).ok_or(Error::Gone)?.skills.insert(skill, record);
    Ok(())
}

pub fn standing(world: &World, who: Id, skill: Skill) -> Result<Standing, Error> {
    let (SkillRecord { value, points, cap, tips }, rule) = (record(world, who, skill)?, rule(world, skill)?);
    Ok(Standing { value, points, cap: cap.unwrap_or(rule.cap), tips: tips.or(rule.tips) })
}

/// Each modifier of a skill, with the effect instance or item that it comes from.
pub fn modifiers(world: &World, who: Id, skill: Skill) -> impl Iterator<Item = (Id, i32)> {
    stats::modifiers(world, who).filter_map(move |(source, modifier)| match modifier {
        Modifier::Skill(other, amount) if other == skill => Some((source, amount)),
        _ => None,
    })
}

pub fn modifier(world: &World, who: Id, skill: Skill) -> i32 {
    modifiers(world, who, skill).fold(0, |total, (_, amount)| total.saturating_add(amount))
}

/// May pass the cap, or go below zero.
pub fn effective(world: &World, who: Id, skill: Skill) -> Result<i32, Error> {
    Ok(standing(world, who, skill)?.value.saturating_add(modifier(world, who, skill)))
}

/// Progress toward the next value starts again.
pub fn set_value(world: &mut World, who: Id, skill: Skill, value: i32) -> Result<(), Error> {
    update(world, who, skill, |record| (record.value, record.points) = (value, 0))
}

/// Without a new tip set, the old one stays.
pub fn set_cap(world: &mut World, who: Id, skill: Skill, cap: i32, tips: Option<TipSet>) -> Result<(), Error> {
    if let Some(unknown) = tips.filter(|tips| !world.ruleset().tips.contains_key(tips)) {
        return Err(Error::undefined(unknown));
    }
    update(world, who, skill, |record| (record.cap, record.tips) = (Some(cap), tips.or(record.tips)))
}

/// On what terms a player's class learns a skill, if it does.
pub fn learning(world: &World, who: Id, skill: Skill) -> Option<Learning> {
    let classes = &rule(world, skill).ok().filter(|rule| !rule.unteachable)?.classes;
    if classes.is_empty() { Some(Learning::default()) } else { classes.get(&world.player(who)?.class?).cloned() }
}

/// One use of a skill.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// For rolled growth: whether it worked, and how many times rarer than usual improvement is.
    pub succeeded: bool,
    pub slowness: i32,
}

/// Lets a skill grow by one use, and returns whether its value rose.
pub fn exercise<G: Host>(game: &mut G, who: Id, skill: Skill, attempt: Use) -> Result<bool, Error> {
    let world = game.world();
    let Standing { value, points, cap, tips } = standing(world, who, skill)?;
    let (grown, points, at_cap) = match rule(world, skill)?.growth {
        Growth::Counted if points >= cap => (value, 0, true),
        Growth::Counted if points >= value => (value + 1, 0, false),
        Growth::Counted => (value, points + 1, false),
        Growth::Rolled => match rolled_gain(world, who, skill, value, attempt) {
            0 => return Ok(false),
            _ if value >= cap => (value, 0, true),
            gain => (value.saturating_add(gain).min(cap), 0, false),
        },
    };
    let tips = tips.and_then(|tips| world.ruleset().tips.get(&tips));
    let message = match tips {
        Some(tips) if at_cap => world.luck().pick(&tips.tips).cloned(),
        Some(tips) if grown > value && !tips.advance.is_empty() => Some(tips.advance.clone()),
        _ => (grown > value).then(|| format!("Your skill in {skill} grows.")),
    };
    update(game.world_mut(), who, skill, |record| (record.value, record.points) = (grown, points))?;
    if let Some(message) = message {
        game.tell(who, &runehold_text::escape(&message));
    }
    Ok(grown > value)
}

/// Only players who have gained a skill, and have the level for it, improve. Failure teaches most.
fn rolled_gain(world: &World, who: Id, skill: Skill, value: i32, attempt: Use) -> i32 {
    let Some((player, learning)) = world.player(who).zip(learning(world, who, skill)) else { return 0 };
    if value <= 0 || learning.rating <= 0 || player.level < learning.level {
        return 0;
    }
    let (luck, slowness) = (world.luck(), attempt.slowness.max(1).saturating_mul(learning.rating).saturating_mul(4));
    if luck.between(1, 1000) > 10 * stats::bonus(world, who, Bonus::LEARN) / slowness + player.level {
        return 0;
    }
    let (chance, most) =
        if attempt.succeeded { ((100 - value).clamp(5, 95), 1) } else { ((value / 2).clamp(5, 30), 3) };
    if luck.percent() < chance { luck.between(1, most) } else { 0 }
}

#[derive(Clone, Debug)]
pub struct SkillModifier {
    /// Unique within the skill.
    pub name: String,
    pub amount: i32,
    pub lasts: Lasts,
    /// For each tick, and for its end: nil, a message, or a table whose `handler` names one.
    pub tick: Value,
    pub finish: Value,
}

#[derive(Clone, Copy, Debug)]
pub enum Lasts {
    For(Interval),
    /// While the character wears or wields this item.
    WhilePrimed(Id),
}

/// Adds a modifier in place of any with its name. One for an item that is not primed is over before it begins.
pub fn add_modifier<G: Host>(game: &mut G, who: Id, skill: Skill, new: SkillModifier) -> Result<Option<Id>, Error> {
    record(game.world(), who, skill)?;
    let bound_to = if let Lasts::WhilePrimed(item) = new.lasts { Some(item) } else { None };
    if bound_to.is_some_and(|item| !game.world().character(who).is_some_and(|who| who.primed().contains(&item))) {
        return Ok(None);
    }
    // It is replaced, not ended: nobody is told that it has worn off.
    if let Some(old) = named(game.world(), who, skill, &new.name) {
        game.world_mut().remove(old);
    }
    let (mut arg, ticks) = (Table::default(), new.tick != Value::Nil);
    [("name", new.name.into()), ("tick", new.tick), ("finish", new.finish)]
        .into_iter()
        .for_each(|(key, value)| arg.set(key, value));
    let modifiers = [Modifier::Skill(skill, new.amount)].into();
    let id = effects::add(
        game,
        who,
        Effect { arg: arg.into(), modifiers, bound_to, ..Effect::new(EffectName::SKILL_MODIFIER) },
    )?;
    if ticks {
        effects::schedule(game.world_mut(), id, EventName::TICK, Span::TICK.into(), true, Value::Nil);
    }
    if let Lasts::For(interval) = new.lasts {
        effects::expire_in(game.world_mut(), id, interval, None);
    }
    Ok(Some(id))
}

/// Ends a named modifier early, and returns whether there was one.
pub fn remove_modifier<G: Host>(game: &mut G, who: Id, skill: Skill, name: &str) -> bool {
    let Some(id) = named(game.world(), who, skill, name) else { return false };
    effects::end(game, id, Ending::Removal);
    true
}

/// The name that [`add_modifier`] gave an effect instance.
pub fn modifier_name(world: &World, id: Id) -> Option<&str> {
    world.effect(id).filter(|effect| effect.definition == EffectName::SKILL_MODIFIER)?.arg.field("name").as_text()
}

fn named(world: &World, who: Id, skill: Skill, name: &str) -> Option<Id> {
    modifiers(world, who, skill).map(|(source, _)| source).find(|&source| modifier_name(world, source) == Some(name))
}

/// Shows a modifier's message for its `tick` or its `finish`, or calls its handler with the modifier's name.
pub(crate) fn notify<G: Host>(game: &mut G, id: Id, occasion: &'static str) {
    let Some((who, effect)) = game.world().location(id).zip(game.world().effect(id)) else { return };
    let (notice, name) = (effect.arg.field(occasion).clone(), effect.arg.field("name").clone());
    if let Some(message) = notice.as_text() {
        game.tell(who, message);
    } else if let Some(handler) = notice.field("handler").as_text() {
        game.hooks().handler(game, handler, who, &name);
    }
}
