//! How much a character carries, and how much it can. Weights are in tenths of a pound.

use crate::stats;
use runehold_world::{Bonus, Id, ItemType, MobFlag, Stat, World};

/// The things in a character or container, however deep. Bags, coins and gems take no hand, and do not count.
pub fn count(world: &World, holder: Id) -> i64 {
    world.contents(holder).iter().map(|&item| item_count(world, item)).sum()
}

/// What one item, with all that is in it, adds to [`count`].
pub fn item_count(world: &World, id: Id) -> i64 {
    let is_free = |kind| matches!(kind, ItemType::CONTAINER | ItemType::MONEY | ItemType::GEM | ItemType::JEWELRY);
    world.item(id).map_or(0, |item| i64::from(!is_free(item.r#type)) + count(world, id))
}

/// What the items in a character or container weigh.
pub fn weight(world: &World, holder: Id) -> i64 {
    world.contents(holder).iter().map(|&item| item_weight(world, item)).sum()
}

/// An item with as much of its contents as its bearer feels.
pub fn item_weight(world: &World, id: Id) -> i64 {
    let Some(item) = world.item(id) else { return 0 };
    let burden = item.container.as_ref().map_or(100, |container| container.burden);
    let felt = |&inner: &Id| item_weight(world, inner).saturating_mul(burden.into()) / 100;
    world.contents(id).iter().map(felt).fold(item.weight.into(), i64::saturating_add)
}

/// A character's items and coins.
pub fn load(world: &World, id: Id) -> i64 {
    weight(world, id) + world.vitals(id).map_or(0, |purse| purse.silver / 10 + purse.gold / 5 * 2)
}

pub fn most_count(world: &World, id: Id) -> i64 {
    let usual = |level| world.ruleset().slot.len() as i64 + 2 * i64::from(stats::stat(world, id, Stat::DEX)) + level;
    limit(world, id, 1000, usual)
}

pub fn most_load(world: &World, id: Id) -> i64 {
    limit(world, id, 10_000_000, |level| i64::from(stats::bonus(world, id, Bonus::CARRY)) * 10 + level * 25)
}

fn limit(world: &World, id: Id, for_staff: i64, usual: impl FnOnce(i64) -> i64) -> i64 {
    match world.character(id) {
        _ if stats::is_staff(world, id) => for_staff,
        Some(character) if !stats::mob_is(world, id, MobFlag::PET) => usual(character.level().into()),
        _ => 0,
    }
}
