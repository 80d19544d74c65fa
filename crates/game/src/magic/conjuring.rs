//! Spells that make things, use them up, and sway the weather.

use super::facts::is_raining;
use super::working::{Flow, Working};
use crate::living::weather;
use crate::words::begins;
use crate::{Game, Scene};
use runehold_rules::equipment::{self, Operation};
use runehold_rules::{placing, stats};
use runehold_world::ruleset::spells::{Creation, Place};
use runehold_world::template::Way;
use runehold_world::*;

impl Working<'_> {
    pub fn create(&mut self, game: &mut Game, creation: &Creation) -> Flow {
        let world = &game.world;
        let Some((here, there)) = world.room_of(self.caster).zip(world.room_of(self.target)) else {
            return Flow::Break(());
        };
        let holder = if creation.place == Place::Floor { here } else { self.caster };
        let Some(item) = self.conjure(game, creation, holder, there) else {
            return self.fail(game, "The spell reaches for something that this world does not have.");
        };
        if creation.both_ways
            && here != there
            && let Some(twin) = self.conjure(game, creation, there, here)
        {
            Scene::of(there).item(twin).tell_others(game, "$p opens in the air.");
        }
        self.target = item;
        if creation.place == Place::Worn { self.put_on(game) } else { Flow::Continue(()) }
    }

    fn conjure(&self, game: &mut Game, creation: &Creation, holder: Id, leading_to: Id) -> Option<Id> {
        let id = match creation.item.vnum {
            Vnum::NONE => game.make(ItemTemplate::clone(&creation.item), "", holder),
            vnum => game.spawn_item(vnum, holder).ok()?,
        };
        let [ticks, size] =
            [&creation.ticks, &creation.size].map(|amount| Some(self.reckon(&game.world, amount.as_ref()?).max(1)));
        if let Some(ticks) = ticks {
            game.set_decay(id, Span::TICK.times(ticks as u64));
        }
        let to = game.world.room(leading_to)?.vnum;
        let sheet = game.world.sheet_mut(id)?;
        if let Some((food, hours)) = sheet.food.as_mut().zip(size) {
            (food.feeds, food.fills) = (hours, hours / 2);
        }
        if let Some((container, pounds)) = sheet.container.as_mut().zip(size) {
            (container.capacity, container.heaviest) = (pounds, Some(pounds / 2));
        }
        if let Some(portal) = &mut sheet.portal {
            portal.to.get_or_insert(to);
        }
        Some(id)
    }

    /// In place of what is there. An item that cannot be worn is unmade.
    fn put_on(&self, game: &mut Game) -> Flow {
        let (world, caster) = (&game.world, self.caster);
        let slots = world.item(self.target).into_iter().flat_map(|item| equipment::slots(world, item, Way::Wear));
        let fillings: Option<Vec<Id>> = slots.map(|(slot, _)| equipment::in_slot(world, caster, slot)).collect();
        if let Some(&filling) = fillings.unwrap_or_default().first() {
            game.attempt(&Operation { way: Way::Wear, on: false }.action(caster, filling)).ok();
        }
        let wearing = Operation { way: Way::Wear, on: true }.action(caster, self.target).with("silent", true);
        if game.attempt(&wearing).is_ok() {
            return Flow::Continue(());
        }
        placing::destroy(game, self.target).ok();
        self.fail(game, "What you are wearing leaves no place for it.")
    }

    /// Staff can do without.
    pub fn consume(&self, game: &mut Game, component: ItemType) -> Flow {
        let world = &game.world;
        let is_right = |&id: &Id| world.item(id).is_some_and(|item| item.r#type == component);
        match equipment::in_slot(world, self.caster, Slot::HOLD).filter(is_right) {
            Some(held) => {
                Scene::of(self.caster).item(held).tell_actor(game, "The spell burns up $p.");
                placing::destroy(game, held).ok();
            }
            None if stats::is_staff(world, self.caster) => {}
            None => return self.fail(game, &format!("You need to hold a {}.", component.as_str().replace('_', " "))),
        }
        Flow::Continue(())
    }

    pub fn fill(&self, game: &mut Game) -> Flow {
        let water = self.level.saturating_mul(if is_raining(&game.world) { 4 } else { 2 });
        let vessel = game.world.item(self.target).filter(|item| item.r#type != ItemType::FOUNTAIN);
        match vessel.and_then(|item| item.drink.as_ref()) {
            None => self.fail(game, "$N would not hold water.")?,
            Some(drink) if drink.amount > 0 && drink.liquid != Liquid::WATER => {
                self.fail(game, "$N has something else in it.")?;
            }
            Some(drink) if drink.amount >= drink.capacity => self.fail(game, "$N is full already.")?,
            Some(_) => {}
        }
        if let Some(drink) = game.world.sheet_mut(self.target).and_then(|sheet| sheet.drink.as_mut()) {
            (drink.liquid, drink.amount) = (Liquid::WATER, drink.amount.saturating_add(water).min(drink.capacity));
        }
        Flow::Continue(())
    }

    pub fn sway_weather(&self, game: &mut Game) -> Flow {
        let Some((_, sign)) = [("better", 1), ("worse", -1)].into_iter().find(|(wish, _)| begins(wish, self.words))
        else {
            return self.fail(game, "Say whether the weather is to be better or worse.");
        };
        let amount = Dice { count: self.level / 3, sides: 4, bonus: 0 }.roll(game.world.luck());
        weather::nudge(&mut game.world, sign * amount);
        Flow::Continue(())
    }
}
