//! Undoing magic. Effects are found by classification: a scripted one answers through its `cure` hook, and a
//! `dispellable` one sets its level against the spell's.

use super::facts::level_of;
use super::potency;
use super::saves::holds;
use super::working::{Flow, Working};
use crate::{Game, Scene, find, living};
use runehold_rules::effects::{self, Ending};
use runehold_rules::stats;
use runehold_world::ruleset::spells::{Cleanse, Dispel};
use runehold_world::*;

/// What an effect with no end adds to its level.
const PERMANENCE: i32 = 5;

impl Working<'_> {
    pub fn dispel(&self, game: &mut Game, dispel: &Dispel) -> Flow {
        let (mut found, mut ended) = (0, 0);
        for class in &dispel.classes {
            found += effects::find(&game.world, self.target, class).len();
            ended += effects::cure(game, self.target, class, self.level.into());
            for id in effects::find(&game.world, self.target, class) {
                ended += usize::from(self.unravel(game, id));
            }
        }
        match (found, ended) {
            _ if dispel.optional => Flow::Continue(()),
            (0, _) => self.fail(game, "The spell finds nothing to undo."),
            (_, 0) => self.fail(game, "It holds against your spell."),
            _ => Flow::Continue(()),
        }
    }

    /// Each stat that an effect changes is one more chance to undo it, and each failure weakens it.
    fn unravel(&self, game: &mut Game, id: Id) -> bool {
        let Some((effect, _)) = effects::live(&game.world, id).filter(|(_, rule)| rule.dispellable) else {
            return false;
        };
        let name = effect.definition.as_str();
        let chances = effect.modifiers.iter().filter(|modifier| matches!(modifier, Modifier::Stat(..))).count();
        let permanence = if effects::time_left(&game.world, id).is_none() { PERMANENCE } else { 0 };
        for _ in 0..chances.max(1) {
            if !holds(game.world.luck(), potency(&game.world, id).saturating_add(permanence), self.level) {
                effects::end(game, id, Ending::Cure);
                Scene::of(self.target).word(name).tell_others(game, "The $T on $n comes undone.");
                return true;
            }
            if let Some(effect) = game.world.effect_mut(id) {
                effect.level = effect.level.saturating_sub(1).max(0);
            }
        }
        false
    }

    pub fn cleanse(&self, game: &mut Game, cleanse: &Cleanse) -> Flow {
        let (world, level) = (&game.world, self.level_by(&game.world, &cleanse.level));
        let is_source =
            |effect: &Effect| cleanse.flags.iter().any(|&flag| effect.modifiers.contains(&Modifier::ItemFlag(flag)));
        let is_marked = |&item: &Id| cleanse.flags.iter().any(|&flag| stats::item_is(world, item, flag));
        let gives_way = |&item: &Id| {
            let source = effects::on(world, item).find(|(_, effect, _)| is_source(effect));
            let strength = source.map_or(level_of(world, item), |(id, ..)| potency(world, id));
            !cleanse.unless.is_some_and(|flag| stats::item_is(world, item, flag))
                && !holds(world.luck(), strength, level)
        };
        let item = match world.item(self.target) {
            Some(_) if !is_marked(&self.target) => return self.fail(game, "$N has nothing on it to lift."),
            Some(_) if !gives_way(&self.target) => return self.fail(game, "What lies on $N is too strong for you."),
            Some(_) => Some(self.target),
            None => find::items_in(world, self.target).filter(is_marked).find(gives_way),
        };
        if let Some(item) = item {
            if let Some(sheet) = game.world.sheet_mut(item) {
                cleanse.flags.iter().for_each(|&flag| sheet.flags.set(flag, false));
            }
            Self { target: item, ..*self }.show(game, "Something lifts from $N like smoke.");
            effects::end_where(game, item, Ending::Cure, |effect, _| is_source(effect));
        }
        Flow::Continue(())
    }

    /// Staff who are hiding stay hidden.
    pub fn reveal(&self, game: &mut Game) {
        if game.world.player(self.target).is_none_or(|player| player.invisible_below.is_none()) {
            living::reveal(game, self.target);
            Scene::of(self.target).tell(game, "The fog clings to you, and shows you to all.", "The fog clings to $n.");
        }
    }
}
