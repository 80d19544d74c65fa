//! Changing items: enchanting, recharging and poisoning. `envenom` is the action by which a thief does the last.

use super::lasting::combine;
use super::saves::comes_up;
use super::working::{Flow, Working};
use super::{Affliction, afflict};
use crate::actions::{SENSELESS, actor, require};
use crate::{GONE, Game, Reply, Scene, combat};
use runehold_rules::effects::{self, Ending};
use runehold_rules::{Action, Outcome, Rule, placing, stats};
use runehold_world::*;

pub const ENVENOM: Rule<Game> = Rule { propose: check_envenom, apply: envenom, ..Rule::NOTHING };

/// How one kind of item takes enchantment. The numbers are percent, but for the two shares.
struct Craft {
    item_type: ItemType,
    stats: &'static [Stat],
    /// What one success adds to each.
    step: i32,
    /// Risk for the square of each of those stats, and for each other modifier.
    strain: i64,
    clutter: i64,
    /// Risk taken off for two levels of the spell.
    mastery: i64,
    most_risk: i64,
    /// One failure in this many strips the item or worse.
    stripping: i64,
    /// A roll above this, less a fifth of the level, counts double.
    triumph: i64,
}

const ARMOUR: Craft = Craft {
    item_type: ItemType::ARMOR,
    stats: &[Stat::AC],
    step: -1,
    strain: 5,
    clutter: 20,
    mastery: 2,
    most_risk: 85,
    stripping: 3,
    triumph: 90,
};
const WEAPON: Craft = Craft {
    item_type: ItemType::WEAPON,
    stats: &[Stat::HITROLL, Stat::DAMROLL],
    step: 1,
    strain: 2,
    clutter: 25,
    mastery: 3,
    most_risk: 95,
    stripping: 2,
    triumph: 100,
};

impl Craft {
    fn risk(&self, world: &World, id: Id, item: &Item, level: i64) -> i64 {
        let lasting = effects::on(world, id).flat_map(|(_, effect, _)| &effect.modifiers);
        let burden = item.modifiers.iter().chain(lasting).map(|modifier| match *modifier {
            Modifier::Stat(stat, amount) if self.stats.contains(&stat) => {
                self.strain * i64::from(amount.clamp(-9999, 9999)).pow(2)
            }
            _ => self.clutter,
        });
        let favour = [(ItemFlag::BLESS, 15), (ItemFlag::GLOW, 5)].into_iter();
        let favour: i64 = favour.filter(|&(flag, _)| stats::item_is(world, id, flag)).map(|(_, favour)| favour).sum();
        (25 + burden.sum::<i64>() - level * self.mastery / 2 - favour).clamp(5, self.most_risk)
    }

    fn improve(&self, world: &mut World, id: Id, is_triumph: bool) {
        let highest = world.ruleset().levels.top - 1;
        // Enchantment that came as an effect, as it does from a ROM player's file, becomes the item's own.
        let earlier = effects::find(world, id, "magic.enchantment");
        let mut added: Vec<Modifier> =
            earlier.iter().flat_map(|&id| world.effect(id)).flat_map(|it| it.modifiers.clone()).collect();
        earlier.into_iter().for_each(|effect| world.remove(effect));
        added.extend(self.stats.iter().map(|&stat| Modifier::Stat(stat, self.step * (1 + i32::from(is_triumph)))));
        let Some(sheet) = world.sheet_mut(id) else { return };
        added.into_iter().for_each(|modifier| combine(&mut sheet.modifiers, modifier));
        let hums = sheet.modifiers.iter().any(|it| matches!(it, Modifier::Stat(Stat::HITROLL | Stat::DAMROLL, 5..)));
        let flags = [(ItemFlag::MAGIC, true), (ItemFlag::GLOW, is_triumph), (ItemFlag::HUM, hums && self.step > 0)];
        sheet.flags.extend(flags.into_iter().filter(|&(_, earned)| earned).map(|(flag, _)| flag));
        sheet.level += i32::from(sheet.level < highest);
    }
}

impl Working<'_> {
    pub fn enchant(&self, game: &mut Game, is_weapon: bool) -> Flow {
        let (world, id, level) = (&game.world, self.target, i64::from(self.level));
        let craft = if is_weapon { WEAPON } else { ARMOUR };
        let Some(item) = world.item(id).filter(|item| item.r#type == craft.item_type) else {
            return self.fail(game, if is_weapon { "$N is no weapon." } else { "$N is no piece of armour." });
        };
        if item.is_primed() {
            return self.fail(game, "$N has to be taken off first.");
        }
        let (risk, roll) = (craft.risk(world, id, item, level), i64::from(world.luck().percent()));
        if roll < risk / 5 {
            self.shatter(game);
        } else if roll < risk / craft.stripping {
            self.show(game, "All the magic drains out of $N.");
            effects::end_where(game, id, Ending::Removal, |_, _| true);
            if let Some(sheet) = game.world.sheet_mut(id) {
                (sheet.modifiers, sheet.flags) = Default::default();
            }
        } else if roll <= risk {
            return self.fail(game, "The spell slides off $N.");
        } else {
            let is_triumph = roll > craft.triumph - level / 5;
            craft.improve(&mut game.world, id, is_triumph);
            self.show(
                game,
                if is_triumph { "Runes blaze all over $N, and stay alight!" } else { "A rune sinks into $N." },
            );
        }
        Flow::Continue(())
    }

    fn shatter(&self, game: &mut Game) {
        self.show(game, "$N takes more than it can hold, and bursts!");
        placing::destroy(game, self.target).ok();
    }

    /// An item can be recharged once, after which its `most_charges` is 0.
    pub fn recharge(&self, game: &mut Game) -> Flow {
        let (world, level) = (&game.world, i64::from(self.level));
        let item = world.item(self.target).filter(|item| matches!(item.r#type, ItemType::WAND | ItemType::STAFF));
        let Some(magic) = item.and_then(|item| item.magic.as_ref()) else {
            return self.fail(game, "$N holds no charges.");
        };
        if i64::from(magic.level) >= level * 3 / 2 {
            return self.fail(game, "The magic in $N is beyond you.");
        }
        if magic.most_charges <= 0 {
            return self.fail(game, "$N will never take another charge.");
        }
        let spent = i64::from(magic.most_charges.saturating_sub(magic.charges).max(0));
        let chance = (40 + 2 * level - i64::from(magic.level) - spent * spent).max(level / 2);
        let roll = i64::from(world.luck().percent());
        if roll > chance && roll > (chance * 3 / 2).min(95) {
            self.shatter(game);
        } else if let Some(magic) = game.world.sheet_mut(self.target).and_then(|sheet| sheet.magic.as_mut()) {
            if roll > chance {
                magic.most_charges = (magic.most_charges - 1).max(1);
                return self.fail(game, "The spell slides off $N.");
            }
            let restored = if roll < chance / 2 { spent } else { (spent * roll / 100).max(1).min(spent) };
            (magic.charges, magic.most_charges) = (magic.charges.saturating_add(restored as i32), 0);
            self.show(game, "$N drinks in the spell, and hums.");
        }
        Flow::Continue(())
    }

    pub fn taint(&self, game: &mut Game) -> Flow {
        if let Err(why) = takes_poison(&game.world, self.target) {
            return self.fail(game, why);
        }
        coat(game, self.target, self.level / 2, self.level / 8);
        Flow::Continue(())
    }
}

/// Poisons food or drink.
pub(super) fn taint(world: &mut World, id: Id) {
    let Some(sheet) = world.sheet_mut(id) else { return };
    if let Some(food) = &mut sheet.food {
        food.poisoned = true;
    }
    if let Some(drink) = &mut sheet.drink {
        drink.poisoned = true;
    }
}

/// Poisons a weapon for a time, and anything else for good.
fn coat(game: &mut Game, id: Id, level: i32, ticks: i32) {
    if game.world.item(id).is_some_and(|item| item.weapon.is_some()) {
        let modifiers = vec![Modifier::WeaponFlag(WeaponFlag::POISON)];
        afflict(game, id, Affliction { name: EffectName::POISON, level, ticks: Some(ticks), modifiers });
    } else {
        taint(&mut game.world, id);
    }
}

/// `$N` in the reason is the item.
fn takes_poison(world: &World, id: Id) -> Result<(), &'static str> {
    use WeaponFlag as Flag;
    const JEALOUS: [Flag; 6] = [Flag::FLAMING, Flag::FROST, Flag::VAMPIRIC, Flag::SHARP, Flag::VORPAL, Flag::SHOCKING];
    let is_warded = [ItemFlag::BLESS, ItemFlag::BURNPROOF].into_iter().any(|flag| stats::item_is(world, id, flag))
        || JEALOUS.into_iter().any(|flag| stats::weapon_is(world, id, flag));
    match world.item(id).map(|item| item.r#type) {
        Some(ItemType::FOOD | ItemType::DRINK | ItemType::WEAPON) if is_warded => Err("Poison will not cling to $N."),
        Some(ItemType::WEAPON) if stats::weapon_is(world, id, Flag::POISON) => Err("$N is poisoned already."),
        Some(ItemType::FOOD | ItemType::DRINK | ItemType::WEAPON) => Ok(()),
        _ => Err("Only food, drink and weapons can be poisoned."),
    }
}

fn check_envenom(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, id) = (&game.world, action.target);
    let ((who, _), item) = (actor(world, action)?, world.item(id).ok_or(GONE)?);
    require(world.location(id) == Some(who), SENSELESS)?;
    let skill = combat::proficiency(world, who, Skill::ENVENOM);
    require(skill > 0, "You know nothing of poisons.")?;
    takes_poison(world, id).map_err(|why| Scene::of(who).target(id).refusal(world, why))?;
    let harm = item.weapon.as_ref().and_then(|weapon| world.ruleset().attack.get(&weapon.attack)?.harm);
    require(harm != Some(Harm::BASH), "Poison needs an edge or a point.")?;
    outcome.propose(Axis::CHANCE, (skill - 1).into());
    Ok(())
}

fn envenom(game: &mut Game, action: &Action, outcome: &Outcome) {
    let (world, id, chance) = (&game.world, action.target, outcome.whole(Axis::CHANCE));
    let Some((who, item)) = action.origin.zip(world.item(id)) else { return };
    let (works, slowness) = (comes_up(world.luck(), chance), if item.weapon.is_some() { 3 } else { 4 });
    let scene = Scene::of(who).item(id);
    if works {
        let share = world.luck().between(1, chance.min(100));
        let level = (i64::from(super::facts::level_of(world, who)) * share / 100) as i32;
        coat(game, id, level, level / 2);
        scene.tell(game, "You work poison into $p.", "$n works poison into $p.");
    } else {
        scene.tell_actor(game, "The poison will not take on $p.");
    }
    combat::wait(game, who, Span::seconds(9));
    combat::improve(game, who, Skill::ENVENOM, works, slowness);
}
