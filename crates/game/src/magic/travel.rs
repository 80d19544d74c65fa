//! Spells that reach across the world.

use super::facts::level_of;
use super::working::{Flow, Working};
use crate::actions::movement;
use crate::living::company;
use crate::mobs::mobprog::anywhere;
use crate::{Game, combat, find, sight};
use runehold_rules::stats;
use runehold_world::ruleset::spells::{Errand, Journey};
use runehold_world::template::Sort;
use runehold_world::*;

/// The same words whatever stood in the way, so that the spell cannot be used to learn who is about.
const OUT_OF_REACH: &str = "The spell reaches out, and takes hold of nothing.";

/// Whether the room that something is in has any of these flags.
pub(super) fn room_is(world: &World, id: Id, flags: &[RoomFlag]) -> bool {
    let room = world.room_of(id).and_then(|room| world.room(room));
    room.is_some_and(|room| flags.iter().any(|&flag| room.flags.has(flag)))
}

impl Working<'_> {
    /// Only a mob has a saving throw; a player has `nosummon`, and a clan.
    pub fn seek(&mut self, game: &mut Game, errand: Errand) -> Flow {
        let player = find::player(&game.world, self.caster, self.words).filter(|&player| player != self.caster);
        let found = player.or_else(|| anywhere(&game.world, self.caster, Sort::Mob, self.words));
        self.target = found.unwrap_or(self.caster);
        let is_mob = game.world.mob(self.target).is_some();
        if !self.reaches(&game.world, errand) || (is_mob && self.is_resisted(game, self.level, Some(Harm::MAGIC))) {
            return self.fail(game, OUT_OF_REACH);
        }
        Flow::Continue(())
    }

    fn reaches(&self, world: &World, errand: Errand) -> bool {
        let Self { caster, target, .. } = *self;
        let level = level_of(world, target);
        let is_sheltered = target == caster
            || room_is(world, target, &[RoomFlag::SAFE, RoomFlag::PRIVATE, RoomFlag::SOLITARY, RoomFlag::NO_RECALL])
            || level >= self.level.saturating_add(3)
            || stats::is_staff(world, target)
            || (world.mob(target).is_some() && stats::is_immune(world, target, Harm::SUMMON));
        let is_barred = match errand {
            Errand::Visit => {
                let clan = |id| world.player(id).and_then(|player| player.clan);
                let is_kin =
                    |own| clan(caster) == Some(own) && !world.ruleset().clan.get(&own).is_some_and(|it| it.independent);
                room_is(world, caster, &[RoomFlag::NO_RECALL])
                    || !world.location(target).is_some_and(|room| sight::knows_room(world, caster, room))
                    || (world.player(target).is_some() && level >= world.ruleset().levels.top)
                    || clan(target).is_some_and(|own| !is_kin(own))
            }
            Errand::Fetch => {
                room_is(world, caster, &[RoomFlag::SAFE])
                    || combat::opponent(world, target).is_some()
                    || stats::player_is(world, target, PlayerFlag::NOSUMMON)
                    || stats::mob_is(world, target, MobFlag::AGGRESSIVE)
                    || world.mob(target).is_some_and(|mob| mob.sheet.shop.is_some())
            }
        };
        !is_sheltered && !is_barred
    }

    pub fn travel(&self, game: &mut Game, journey: Journey) -> Flow {
        let (world, Self { caster, target, .. }) = (&game.world, *self);
        let (who, to) = match journey {
            Journey::Gate => (caster, world.room_of(target)),
            Journey::Summon => (target, world.location(caster)),
            Journey::Teleport => (target, movement::random_room(world, target)),
            Journey::Recall => (target, Some(world.place_or_first(world.ruleset().places.recall))),
        };
        let Some(to) = to else { return self.fail(game, OUT_OF_REACH) };
        let is_along = |&pet: &Id| journey == Journey::Gate && world.location(pet) == world.location(who);
        let pet = company::pet(world, who).filter(is_along);
        let go = |game: &mut Game, who| {
            movement::jump(
                game,
                who,
                to,
                "The air folds round $n, and $e is gone.",
                "The air unfolds, and $n steps out.",
            )
        };
        if let Err(refusal) = go(game, who) {
            game.refuse(caster, &refusal);
            return Flow::Break(());
        }
        if let Some(pet) = pet {
            go(game, pet).ok();
        }
        Flow::Continue(())
    }
}
