//! Records from before ROM gave mobs and items their own numbers. They get those that QuickMUD would work out,
//! with no chance in it, so that a world is the same each time it loads.

use super::mobs::{ARMOUR_STATS, capitalised};
use crate::draft::{Draft, Placed};
use crate::rom::tables::lookup;
use runehold_world::template::Reset;
use runehold_world::*;
use std::sync::Arc;

pub(super) fn complete_mob(mob: &mut MobTemplate, has_race: bool, rules: &Ruleset) {
    let first_keyword = mob.keywords.split_whitespace().next().unwrap_or_default();
    let guess = lookup(first_keyword, rules.race.keys().copied()).filter(|race| race.as_str() != "unique");
    let guess = if has_race { Some(mob.race) } else { guess };
    mob.race = guess.unwrap_or(Race::HUMAN);
    mob.traits.flags.set(MobFlag::new("warrior"), true);
    let assists = if guess.is_some() { "assist_race" } else { "assist_vnum" };
    mob.traits.tactics = ["disarm", "dodge", "trip", assists].map(Tactic::new).into_iter().collect();
    if let Some(race) = rules.race.get(&mob.race) {
        // A guessed race gives a body, but not its habits or its senses.
        mob.lacks.flags.extend(race.traits.flags.iter().filter(|&flag| !mob.traits.flags.has(flag)));
        mob.lacks.affects.extend(race.traits.affects.iter().filter(|&affect| !mob.traits.affects.has(affect)));
        let is_basic = |part: Part| ["head", "arms", "legs", "heart", "brains", "guts"].contains(&part.as_str());
        mob.lacks.parts.extend(race.traits.parts.iter().filter(|&part| guess.is_none() && !is_basic(part)));
    }

    // Wide enough for any game, and narrow enough to square.
    let level = mob.level.clamp(0, 5000);
    mob.hit_dice = dice(level * level * 27 / 40, 40, 10, level * (8 + level) * 9 / 10);
    mob.mana_dice = Dice { count: level, sides: 10, bonus: 100 };
    mob.damage_dice = dice(level * 7 / 4, 8, 5, level * 9 / 4);
    mob.attack = Attack::new(["slash", "pound", "pierce"][mob.vnum.0 as usize % 3]);
    let armour = [200, 200, 200, 100].map(|fall| 100 - level * fall / 32);
    mob.stats = ARMOUR_STATS.into_iter().zip(armour).collect();
    mob.wealth /= 2000;
    mob.size = Some(Size::Medium);
    mob.material = "none".to_owned();
}

/// Shares `spread` among dice, one more for each `step` of it, and adds what they need to reach `top`.
fn dice(spread: i32, step: i32, most_dice: i32, top: i32) -> Dice {
    let count = (spread / step + 1).min(most_dice);
    let sides = (spread / count).max(2);
    Dice { count, sides, bonus: (top - count * sides).max(0) }
}

/// ROM 2.4 gave a meaning to values that were 0 before. As they are, a bag would hold nothing and bread not feed.
pub(super) fn add_later_values(item: &mut ItemTemplate) {
    if let Some(container) = &mut item.container {
        container.heaviest = container.heaviest.filter(|&pounds| pounds > 0);
        container.burden = if container.burden > 0 { container.burden } else { 100 };
    }
    if let Some(food) = item.food.as_mut().filter(|food| food.feeds == 0) {
        food.feeds = food.fills;
    }
    if let Some(furniture) = item.furniture.as_mut().filter(|it| it.heal_rate == 0 && it.mana_rate == 0) {
        (furniture.heal_rate, furniture.mana_rate) = (100, 100);
    }
}

pub(super) fn complete_item(item: &mut ItemTemplate, is_before_rom: bool) {
    item.name.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    item.presence = capitalised(&item.presence);
    let says_two_hands =
        |word: &str| ["two", "two-handed", "claymore"].iter().any(|sign| sign.eq_ignore_ascii_case(word));
    if let Some(weapon) = &mut item.weapon {
        weapon.flags.set(WeaponFlag::TWOHANDS, item.keywords.split_whitespace().any(says_two_hands));
        // Merc's weapons have no class, so it follows from how they strike.
        if is_before_rom {
            weapon.class = WeaponClass::new(match weapon.attack.as_str() {
                "slice" | "slash" => "sword",
                "stab" | "pierce" => "dagger",
                "pound" | "crush" => "mace",
                "whip" => "whip",
                _ => "exotic",
            });
        }
    }
}

/// An old item is as good as the weakest mob that it comes with, and its numbers follow from that.
pub(super) fn level_items(drafts: &mut [Draft]) {
    if drafts.iter().all(|draft| draft.old_items.is_empty()) {
        return;
    }
    let levels = levels(drafts);
    for Draft { items, old_items, .. } in drafts {
        for item in items.iter_mut().filter(|item| is_old(old_items, item)) {
            let level = levels[&item.value.vnum].level;
            set_level(Arc::make_mut(&mut item.value), level.clamp(0, 5000));
        }
    }
}

fn is_old(old_items: &[usize], item: &Placed<Arc<ItemTemplate>>) -> bool {
    old_items.get(old_items.partition_point(|&at| at < item.span.start)).is_some_and(|at| item.span.contains(at))
}

struct Rating {
    level: i32,
    is_old: bool,
    least_in_shop: i32,
}

fn levels(drafts: &[Draft]) -> Map<Vnum, Rating> {
    let mobs: Map<_, _> =
        drafts.iter().flat_map(|draft| &draft.mobs).map(|mob| (mob.value.vnum, &*mob.value)).collect();
    let mut ratings = Map::default();
    for draft in drafts {
        ratings.extend(draft.items.iter().map(|item| {
            let least_in_shop = match item.value.r#type.as_str() {
                "pill" | "potion" => 5,
                "scroll" | "armor" | "weapon" => 10,
                "wand" | "treasure" => 15,
                "staff" => 20,
                _ => 0,
            };
            let is_old = is_old(&draft.old_items, item);
            (item.value.vnum, Rating { level: item.value.level, is_old, least_in_shop })
        }));
    }
    let mut last_mob: Option<&MobTemplate> = None;
    for reset in drafts.iter().flat_map(Draft::resets) {
        let (item, level, in_shop) = match (reset, last_mob) {
            (Reset::Mob { mob, .. }, _) => {
                last_mob = mobs.get(mob).copied();
                continue;
            }
            (Reset::Give { item, .. }, Some(mob)) => (item, mob.level, mob.shop.is_some()),
            (Reset::Item { item, .. }, Some(mob)) => (item, mob.level.saturating_sub(2), false),
            (Reset::Put { item, container, .. }, _) => (item, ratings[container].level, false),
            _ => continue,
        };
        let rating: &mut Rating = &mut ratings[item];
        rating.level = match rating.level {
            given if !rating.is_old => given,
            so_far if in_shop => so_far.max(rating.least_in_shop),
            ..1 => level,
            so_far => so_far.min(level),
        };
    }
    ratings
}

fn set_level(item: &mut ItemTemplate, level: i32) {
    (item.level, item.cost) = (level, i64::from(level) * 10);
    if let Some(magic) = &mut item.magic {
        magic.charges = magic.most_charges;
    }
    if let Some(weapon) = &mut item.weapon {
        let count = (level / 4 + 1).min(5);
        weapon.damage = Dice { count, sides: (level + 7) / count, bonus: 0 };
    }
    if let Some(armour) = &mut item.armour {
        [armour.pierce, armour.bash, armour.slash] = [level / 5 + 3; 3];
    }
    if let Some(money) = &mut item.money {
        money.silver = item.cost;
    }
}
