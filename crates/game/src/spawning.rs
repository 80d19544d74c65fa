//! Making mobs and items from their templates.

use crate::{Game, living};
use runehold_rules::{Error, Host, stats};
use runehold_world::template::Money;
use runehold_world::*;
use std::sync::Arc;

impl Game {
    pub fn spawn_mob(&mut self, vnum: Vnum, room: Id) -> Result<Id, Error> {
        let world = &mut self.world;
        let template = Arc::clone(world.content().mob(vnum).ok_or_else(|| unknown("mob", vnum))?);
        world.room(room).ok_or(Error::Unfit("a character can be only in a room"))?;
        let luck = world.luck();
        let sex = match template.sex {
            Sex::Either if luck.one_in(2) => Sex::Male,
            Sex::Either => Sex::Female,
            sex => sex,
        };
        let wealth = template.wealth.clamp(0, i64::MAX / 4);
        let wealth = luck.between(wealth / 2, wealth * 3 / 2);
        let gold = luck.between(wealth / 200, wealth / 100);
        let (hp, mana) = (template.hit_dice.roll(luck).max(1), template.mana_dice.roll(luck));

        let vitals =
            Vitals { gold, silver: wealth - gold * 100, position: template.positions()[0], ..Vitals::default() };
        let mut mob = Character::new(Nature::Mob(Mob { sheet: Instance::of(template), home: Some(room) }), sex);
        (mob.vitals, mob.stats) = (vitals, Map::from_iter([(Stat::MAX_HP, hp), (Stat::MAX_MANA, mana)]));
        let id = world.create(mob, room);
        crate::magic::endow(self, id);
        refill(&mut self.world, id);
        self.placed(id);
        Ok(id)
    }

    /// An item that is made on a mob, or inside what a mob holds, is made for that mob.
    pub fn spawn_item(&mut self, vnum: Vnum, holder: Id) -> Result<Id, Error> {
        let area = self.world.area_of(holder);
        let id = self.spawn_item_for(vnum, holder, area)?;
        self.placed(id);
        Ok(id)
    }

    pub(crate) fn spawn_item_for(&mut self, vnum: Vnum, holder: Id, area: Option<Id>) -> Result<Id, Error> {
        let world = &mut self.world;
        let template = Arc::clone(world.content().item(vnum).ok_or_else(|| unknown("item", vnum))?);
        if !matches!(world.get(holder).ok_or(Error::Gone)?.body(), Body::Room(_) | Body::Character(_) | Body::Item(_)) {
            return Err(Error::Unfit("an item can be only in a room, a character or an item"));
        }
        let mob = world.outward(holder).find(|&outer| world.mob(outer).is_some());
        Ok(world.create(Item::new(Instance::of(template), area.map(|area| Origin { area, mob })), holder))
    }

    /// Makes one of the ruleset's own items, with `word` for the `$t` in its texts.
    pub(crate) fn make(&mut self, mut template: ItemTemplate, word: &str, holder: Id) -> Id {
        let ItemTemplate { name, keywords, presence, description, .. } = &mut template;
        let plain = runehold_text::strip(word);
        *keywords = keywords.replace("$t", &plain);
        [name, presence, description].into_iter().for_each(|text| *text = text.replace("$t", word));
        template.vnum = Vnum::NONE;
        let id = self.world.create(Item::new(Instance::one_off(template), None), holder);
        self.placed(id);
        id
    }

    /// Adds to the pile of coins that the game made there before, if there is one.
    pub(crate) fn make_coins(&mut self, mut sum: Money, holder: Id) -> Id {
        let pile = |&id: &Id| Some((id, self.world.item(id).filter(|item| item.vnum == Vnum::NONE)?.money.clone()?));
        if let Some((old, more)) = self.world.contents(holder).iter().find_map(pile) {
            sum = Money { gold: sum.gold.saturating_add(more.gold), silver: sum.silver.saturating_add(more.silver) };
            runehold_rules::placing::destroy(self, old).ok();
        }
        let template = ItemTemplate { money: Some(sum.clone()), ..self.world.ruleset().made.coins.clone() };
        let holder = if self.world.exists(holder) { holder } else { self.world.place_or_first(Vnum::NONE) };
        self.make(template, &crate::actions::money::words(&sum), holder)
    }

    /// Has an item crumble after a time.
    pub fn set_decay(&mut self, item: Id, after: Span) {
        self.world.cancel(item, |event| *event == Event::Routine(Routine::DECAY));
        self.world.schedule(item, after, Event::Routine(Routine::DECAY));
    }

    /// Call after lowering a character's hit points, mana or moves, so that they come back.
    pub fn start_recovery(&mut self, who: Id) {
        living::recovery::start(&mut self.world, who);
    }
}

fn unknown(kind: &'static str, vnum: Vnum) -> Error {
    Error::Undefined { kind, name: vnum.to_string() }
}

/// Brings hit points, mana and moves to their most.
pub(crate) fn refill(world: &mut World, who: Id) {
    let [hp, mana, moves] = [Stat::MAX_HP, Stat::MAX_MANA, Stat::MAX_MOVES].map(|stat| stats::stat(world, who, stat));
    if let Some(vitals) = world.vitals_mut(who) {
        (vitals.hp, vitals.mana, vitals.moves) = (hp, mana, moves);
    }
}
