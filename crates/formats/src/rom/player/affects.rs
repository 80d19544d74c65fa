//! ROM keeps one affect for each number that a spell changes. Those of one casting become one effect.

use super::{Import, sections::Section};
use crate::rom::{BitSet, modifiers, tables};
use runehold_world::*;

#[derive(Debug)]
pub(super) struct Lasting {
    pub effect: Effect,
    /// None for one that is permanent.
    pub left: Option<Span>,
    offset: usize,
}

/// ROM's timers run out at the start of a tick, and the tick under way is half gone on average.
pub(super) fn until_tick(ticks: u64) -> Span {
    Span(Span::TICK.times(ticks).0 - Span::TICK.0 / 2)
}

impl Import<'_> {
    pub(super) fn affects(&self, section: &mut Section) -> Vec<Lasting> {
        let mut castings = Map::<_, Lasting>::default();
        for field in section.take_all(&["Affc", "AffD"]) {
            // The older key has no number for the set of bits.
            let (set, numbers) = field.numbers().split_at(field.numbers().len() - 5);
            let set = set.first().and_then(|&set| BitSet::numbered(set)).unwrap_or(BitSet::Affects);
            let &[level, ticks, amount, location, bits] = numbers else { continue };
            let definition = tables::lookup_or_keep(field.text(0), self.rules.effect.keys().copied());
            let left = u64::try_from(ticks).ok().map(|ticks| until_tick(ticks + 1));
            let new = || Lasting { effect: Effect::new(definition), left, offset: field.offset };
            let effect = &mut castings.entry((definition, left.map(|left| left.0))).or_insert_with(new).effect;
            effect.level = effect.level.max(level as i32);
            for modifier in modifiers(location, amount as i32, set, bits) {
                if matches!(modifier, Modifier::Stat(..)) || !effect.modifiers.contains(&modifier) {
                    effect.modifiers.push(modifier);
                }
            }
        }
        castings.into_values().collect()
    }

    /// Reports those that will lie inert.
    pub(super) fn as_effects(&mut self, all: Vec<Lasting>) -> Vec<Lasting> {
        for lasting in &all {
            self.kept(lasting.offset, lasting.effect.definition, &self.rules.effect);
        }
        all
    }
}

pub(super) fn all_modifiers(effects: &[Lasting]) -> impl Iterator<Item = Modifier> + '_ {
    effects.iter().flat_map(|lasting| lasting.effect.modifiers.iter().copied())
}

/// A saved total, without what `modifiers` add to it.
pub(super) fn base(rules: &Ruleset, stat: Stat, total: i32, modifiers: &[Modifier]) -> i32 {
    let included = rules.stat.get(&stat).and_then(|rule| rule.includes);
    modifiers.iter().fold(total, |base, modifier| match *modifier {
        Modifier::Stat(other, amount) if other == stat || Some(other) == included => base.saturating_sub(amount),
        _ => base,
    })
}

impl Lasting {
    pub fn install(self, world: &mut World, host: Id) {
        let ails = |it: &Modifier| matches!(it, Modifier::Flag(Affect::POISON | Affect::PLAGUE));
        let is_ailment = self.effect.modifiers.iter().any(ails);
        let id = world.create(self.effect, host);
        if is_ailment {
            world.schedule(id, Span::TICK, Event::Routine(Routine::AILMENT));
        }
        if let Some(left) = self.left {
            world.schedule(id, left, Event::Expiry(None));
        }
    }
}
