//! What magic leaves behind. An instance's arg is the seconds that it began with, so how far its power has faded
//! can be worked out, and needs no timer.

use super::ailments;
use super::working::{Flow, Working};
use crate::{Game, living};
use runehold_rules::effects::{self, Ending};
use runehold_rules::stats;
use runehold_world::ruleset::spells::{Bestowal, Shape};
use runehold_world::*;
use std::sync::Arc;

/// An effect loses a level of power in this long.
const FADING: Span = Span::TICK.times(5);

/// An effect about to be laid on a character or an item.
#[derive(Clone, Debug)]
pub struct Affliction {
    pub name: EffectName,
    pub level: i32,
    /// Without these it stays until it is ended.
    pub ticks: Option<i32>,
    pub modifiers: Vec<Modifier>,
}

/// Lays an effect on a host. One of that name that is there already joins it: their times and amounts add up, and
/// their levels are averaged.
pub fn afflict(game: &mut Game, host: Id, affliction: Affliction) {
    let Affliction { name, mut level, ticks, mut modifiers } = affliction;
    let world = &mut game.world;
    // A duration ends on the tick after its last, and the tick under way is half gone on average.
    let mut span = ticks.map(|ticks| Span::TICK.times(ticks.max(0) as u64) + Span(Span::TICK.0 / 2));
    let mut next_bout = Span::TICK;
    let is_twin = |&(_, effect, rule): &(Id, &Effect, &ruleset::EffectRule)| {
        effect.definition == name && effect.bound_to.is_none() && rule.dispellable
    };
    let twin = effects::on(world, host).find(is_twin).map(|(id, effect, _)| (id, effect.modifiers.to_vec()));
    if let Some((twin, earlier)) = twin {
        level = level.midpoint(potency(world, twin));
        span = ticks
            .zip(effects::time_left(world, twin))
            .map(|(ticks, left)| left + Span::TICK.times(ticks.max(0) as u64));
        next_bout = world.time_left(twin, |event| *event == Event::Routine(Routine::AILMENT)).unwrap_or(next_bout);
        earlier.into_iter().for_each(|modifier| combine(&mut modifiers, modifier));
        // It goes on in the new one, so nobody is told that it has ended.
        world.remove(twin);
        game.kernel.forget(&[twin]);
    }
    let arg = span.map_or(Value::Nil, |span| Value::Number(span.as_seconds()));
    match effects::add(game, host, Effect { arg, level, modifiers: modifiers.into(), ..Effect::new(name) }) {
        Ok(id) => {
            if let Some(span) = span.filter(|_| effects::time_left(&game.world, id).is_none()) {
                effects::expire_in(&mut game.world, id, span.into(), None);
            }
            ailments::start(&mut game.world, id, next_bout);
        }
        Err(error @ runehold_rules::Error::Undefined { .. }) => game.report(format!("A spell failed: {error}.")),
        Err(_) => {}
    }
}

/// Adds a modifier to a list, keeping one for each stat and one of each flag.
pub(super) fn combine(modifiers: &mut Vec<Modifier>, new: Modifier) {
    for old in modifiers.iter_mut() {
        match (old, new) {
            (Modifier::Stat(stat, total), Modifier::Stat(other, amount)) if *stat == other => {
                *total = total.saturating_add(amount);
                return;
            }
            (old, _) if *old == new => return,
            _ => {}
        }
    }
    modifiers.push(new);
}

/// An instance's level as it is now.
pub fn potency(world: &World, id: Id) -> i32 {
    let Some(effect) = world.effect(id) else { return 0 };
    let whole = effect.arg.as_number().and_then(|seconds| Span::try_from(seconds).ok());
    let passed = whole.zip(effects::time_left(world, id)).map_or(0, |(whole, left)| whole.0.saturating_sub(left.0));
    effect.level.saturating_sub((passed / FADING.0) as i32).max(0)
}

impl Working<'_> {
    fn affliction(&self, world: &World, bestowal: &Bestowal) -> Affliction {
        let stats = bestowal.stats.iter().map(|(&stat, amount)| Modifier::Stat(stat, self.reckon(world, amount)));
        Affliction {
            name: bestowal.name.unwrap_or_else(|| EffectName::new(self.spell.as_str())),
            level: self.level_by(world, &bestowal.level),
            ticks: bestowal.ticks.as_ref().map(|ticks| self.reckon(world, ticks)),
            modifiers: stats.chain(bestowal.modifiers.iter().copied()).collect(),
        }
    }

    pub(super) fn bestow(&self, game: &mut Game, bestowal: &Bestowal) -> Flow {
        let (world, host) = (&game.world, self.target);
        let affliction = self.affliction(world, bestowal);
        let is_granted = |modifier: &Modifier| match *modifier {
            Modifier::Flag(affect) => stats::has(world, host, affect),
            Modifier::ItemFlag(flag) => stats::item_is(world, host, flag),
            Modifier::WeaponFlag(flag) => stats::weapon_is(world, host, flag),
            _ => false,
        };
        let has_it = effects::on(world, host).any(|(_, effect, _)| effect.definition == affliction.name);
        if !bestowal.joins && (has_it || bestowal.modifiers.iter().any(is_granted)) {
            return self.fail(
                game,
                if host == self.caster { "You have that on you already." } else { "$N has that already." },
            );
        }
        if bestowal.save.is_some_and(|harm| self.is_resisted(game, self.level, Some(harm))) {
            return self.fail(game, if host == self.caster { "You shake it off." } else { "$N shakes it off." });
        }
        afflict(game, host, affliction);
        Flow::Continue(())
    }
}

/// Gives a new mob the spell behind each affect that it is born with, so that it has all of that spell's good, and
/// can lose it.
pub fn endow(game: &mut Game, mob: Id) {
    let ruleset = Arc::clone(game.world.ruleset());
    let Some(level) = game.world.character(mob).map(Character::level) else { return };
    for (&name, spell) in ruleset.skill.iter().filter_map(|(name, skill)| Some((name, skill.spell.as_ref()?))) {
        if spell.inborn.is_some_and(|affect| stats::innate(&game.world, mob, |traits| &traits.affects, affect))
            && let Some(Shape::Effect(bestowal)) = spell.steps.iter().find(|step| matches!(step, Shape::Effect(_)))
        {
            let affliction = Working::new(name, level, mob, mob, "").affliction(&game.world, bestowal);
            afflict(game, mob, Affliction { ticks: None, ..affliction });
        }
    }
}

/// What follows from an instance's having gone.
pub fn ended(game: &mut Game, host: Id, effect: &Effect, ending: Ending) {
    if effect.modifiers.contains(&Modifier::Flag(Affect::CHARM)) && !stats::has(&game.world, host, Affect::CHARM) {
        living::company::unfollow(game, host);
    }
    let spell = Skill::find(effect.definition.as_str()).and_then(|name| game.world.ruleset().skill.get(&name));
    if let Some(affect) = spell.and_then(|skill| skill.spell.as_ref()?.inborn)
        && ending == Ending::Cure
        && stats::innate(&game.world, host, |traits| &traits.affects, affect)
    {
        living::stealth::shed(game, host, affect);
    }
}
