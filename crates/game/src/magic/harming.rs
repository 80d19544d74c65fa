//! Spells on the body and the mind: damage, healing, and the few that are more than a formula.

use super::facts::level_of;
use super::working::{Flow, Working};
use super::{casting, elemental};
use crate::actions::handling;
use crate::combat::{self, Blow};
use crate::living::company;
use crate::{Game, Scene, find};
use runehold_rules::equipment::{self, Operation};
use runehold_rules::{Action, placing, stats};
use runehold_world::ruleset::Formula;
use runehold_world::ruleset::spells::{Change, Damage, Element};
use runehold_world::*;

/// Damage from within, of which nothing is told.
pub(super) fn ail(game: &mut Game, victim: Id, amount: i32, harm: Harm) {
    combat::hurt(game, Blow::new(victim, victim, amount).harm(harm));
}

impl Working<'_> {
    /// The spell ends for a target that it kills or drives away.
    fn strike(&self, game: &mut Game, amount: i32, harm: Harm) -> Flow {
        let noun = casting::rule(game.world.ruleset(), self.spell).and_then(|spell| spell.noun.clone());
        let room = game.world.location(self.target);
        let blow = Blow::new(self.caster, self.target, amount.max(0)).harm(harm);
        combat::hurt(game, blow.noun(noun.as_deref().unwrap_or(self.spell.as_str())));
        if game.world.location(self.target) == room { Flow::Continue(()) } else { Flow::Break(()) }
    }

    pub fn damage(&mut self, game: &mut Game, damage: &Damage) -> Flow {
        self.amount = self.reckon(&game.world, &damage.amount);
        if let Some(lessened) = &damage.saved {
            self.saved = self.is_resisted(game, self.level, Some(damage.harm));
            if self.saved {
                self.amount = self.reckon(&game.world, lessened);
            }
        }
        self.strike(game, self.amount, damage.harm)
    }

    pub fn element(&self, game: &mut Game, element: &Element) {
        let world = &game.world;
        let (level, amount) = (self.level_by(world, &element.level), self.reckon(world, &element.amount));
        if let Some(target) = if element.floor { world.room_of(self.target) } else { Some(self.target) } {
            elemental(game, element.harm, level, amount, target);
        }
    }

    pub fn heal(&self, game: &mut Game, amount: &Formula) -> Flow {
        let action = Action::new(ActionClass::HEAL, self.caster, self.target);
        match game.attempt(&action.with("amount", self.reckon(&game.world, amount))) {
            Ok(_) => Flow::Continue(()),
            Err(refusal) => {
                game.refuse(self.caster, &refusal);
                Flow::Break(())
            }
        }
    }

    /// Nothing is raised past its most, and nobody is killed by it.
    pub fn change(&self, game: &mut Game, change: &Change) {
        let (world, who) = (&mut game.world, if change.caster { self.caster } else { self.target });
        let [hp, mana, moves, alignment, experience] =
            [&change.hp, &change.mana, &change.moves, &change.alignment, &change.experience]
                .map(|amount| self.reckon(world, amount));
        let most = [Stat::MAX_HP, Stat::MAX_MANA, Stat::MAX_MOVES].map(|stat| stats::stat(world, who, stat));
        let Some(vitals) = world.vitals_mut(who) else { return };
        let points = [(&mut vitals.hp, hp, 1), (&mut vitals.mana, mana, 0), (&mut vitals.moves, moves, 0)];
        for ((points, added, least), most) in points.into_iter().zip(most) {
            *points = points.saturating_add(added).clamp(least.min(*points), most.max(*points));
        }
        if alignment != 0
            && let Some(character) = world.character_mut(who)
        {
            let aligned = character.alignment().saturating_add(alignment).clamp(-1000, 1000);
            match &mut character.nature {
                Nature::Player(player) => player.alignment = aligned,
                Nature::Mob(mob) => mob.sheet.edit().alignment = aligned,
            }
        }
        game.start_recovery(who);
        if experience != 0 {
            combat::gain_experience(game, who, experience.into());
        }
    }

    /// The bolt loses four levels with each leap, and with nobody else to leap to, it takes the caster.
    pub fn chain_lightning(&self, game: &mut Game) {
        const MOST_LEAPS: usize = 100;
        let (room, mut target, mut ahead) = (game.world.location(self.caster), self.target, Vec::new());
        for level in (1..=self.level.max(1)).rev().step_by(4).take(MOST_LEAPS) {
            let bolt = Self { level, target, ..*self };
            let rolled = Dice { count: level, sides: 6, bonus: 0 }.roll(game.world.luck());
            let is_resisted = bolt.is_resisted(game, level, Some(Harm::LIGHTNING));
            _ = bolt.strike(game, if is_resisted { rolled / 3 } else { rolled }, Harm::LIGHTNING);
            let world = &game.world;
            if level <= 4 || world.location(self.caster) != room {
                return;
            }
            let is_open = |&id: &Id| {
                id != target && world.location(id) == room && combat::may_harm_in_area(world, self.caster, id)
            };
            ahead.retain(is_open);
            if ahead.is_empty() {
                ahead.extend(self.company(world).into_iter().rev().filter(is_open));
            }
            target = match ahead.pop() {
                Some(next) => next,
                None if target != self.caster => self.caster,
                None => return self.show(game, "The lightning runs away into the ground."),
            };
            Scene::of(target).tell(game, "The lightning leaps to you!", "The lightning leaps to $n!");
        }
    }

    pub fn heat_metal(&self, game: &mut Game) -> Flow {
        let resists = |game: &mut Game, level| self.is_resisted(game, level, Some(Harm::FIRE));
        let mut burns = Vec::new();
        if !resists(game, self.level.saturating_add(2)) {
            for item in find::items_in(&game.world, self.target).collect::<Vec<_>>() {
                if self.heats(&game.world, item) && !resists(game, self.level) {
                    burns.extend(self.scorch(game, item));
                }
            }
        }
        if burns.is_empty() {
            self.scene().tell_target(game, "A brief warmth passes through your gear.");
            return self.fail(game, "Nothing that $N has will take the heat.");
        }
        let total = burns.into_iter().fold(0, i32::saturating_add);
        let amount = if resists(game, self.level) { total.saturating_mul(2) / 3 } else { total };
        self.strike(game, amount, Harm::FIRE)
    }

    fn heats(&self, world: &World, id: Id) -> bool {
        let is_spared = |item: &Item| {
            [ItemFlag::NONMETAL, ItemFlag::BURNPROOF].into_iter().any(|flag| stats::item_is(world, id, flag))
                || (item.is_primed() && stats::weapon_is(world, id, WeaponFlag::FLAMING))
        };
        world.item(id).is_some_and(|item| {
            matches!(item.r#type, ItemType::ARMOR | ItemType::WEAPON)
                && world.luck().between(1, self.level.saturating_mul(2)) > item.level
                && !is_spared(item)
        })
    }

    /// The victim throws a hot item down if it can. Gives the damage.
    fn scorch(&self, game: &mut Game, id: Id) -> Option<i32> {
        let (world, victim) = (&game.world, self.target);
        let (item, room) = (world.item(id).filter(|_| world.location(id) == Some(victim))?, world.location(victim)?);
        let (heat, is_weapon) = (world.luck().between(1, item.level), item.r#type == ItemType::WEAPON);
        let ways: Vec<_> = item.grips().map(|(way, _)| way).collect();
        let deftness = world.luck().between(1, stats::stat(world, victim, Stat::DEX).saturating_mul(2));
        if (is_weapon || item.weight / 10 < deftness) && !stats::item_is(world, id, ItemFlag::NODROP) {
            for &way in &ways {
                equipment::operate(game, &Operation { way, on: false }.action(victim, id).with("silent", true)).ok();
            }
        }
        let scene = Scene::of(victim).item(id);
        if handling::can_part_with(&game.world, victim, id).is_err() {
            scene.tell_actor(game, "$p is red hot, and you cannot be rid of it!");
            return Some(if ways.is_empty() { heat / 2 } else { heat });
        }
        scene.tell(game, "$p is red hot, and you fling it down!", "$n flings down $p, which is red hot!");
        placing::relocate(game, id, room).ok();
        Some(match (ways.is_empty(), is_weapon) {
            (true, _) => heat / 6,
            (false, true) => 1,
            (false, false) => heat / 3,
        })
    }

    /// Fails unless the spell outweighs the fighting in the room.
    pub fn becalm(&self, game: &mut Game) -> Flow {
        let world = &game.world;
        let (mut fury, mut highest, mut count) = (0, 0, 0);
        for fighter in self.company(world).into_iter().filter(|&id| combat::opponent(world, id).is_some()) {
            let level = i64::from(level_of(world, fighter));
            fury += if world.player(fighter).is_some() { level / 2 } else { level };
            (highest, count) = (highest.max(level), count + 1);
        }
        let peace = world.luck().between(0, 4 * i64::from(self.level) - highest + 2 * count);
        if peace < fury && !stats::is_staff(world, self.caster) {
            return self.fail(game, "The fighting is too fierce to quell.");
        }
        Flow::Continue(())
    }

    pub fn enthral(&self, game: &mut Game) -> Flow {
        if self.target == self.caster || game.world.character(self.target).is_none() {
            return self.fail(game, "The spell finds no other will to bend.");
        }
        company::enlist(game, self.target, self.caster);
        Flow::Continue(())
    }

    pub fn slumber(&self, game: &mut Game) {
        if crate::scene::is_awake(&game.world, self.target) {
            Scene::of(self.target).tell(game, "Your eyelids grow too heavy to lift.", "$n slumps over, fast asleep.");
            combat::stop_fighting(game, self.target);
            if let Some(vitals) = game.world.vitals_mut(self.target) {
                vitals.position = Position::Sleeping;
            }
        }
    }
}
