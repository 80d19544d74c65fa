//! An item's quality, from 0 to 100, and what follows from it.

use runehold_world::{Id, Item, Modifier, World};

fn scaled(amount: i64, quality: u8) -> i64 {
    (i128::from(amount) * (300 + 7 * i128::from(quality.min(100)))).div_euclid(1000) as i64
}

/// What it is worth as it is.
pub fn value(item: &Item) -> i64 {
    scaled(item.cost, item.quality)
}

/// What it would be worth at full quality, less what it is worth.
pub fn value_lost(item: &Item) -> i64 {
    item.cost - value(item)
}

/// An amount that the item deals, under a ruleset in which quality counts.
pub fn scale(world: &World, item: &Item, amount: i32) -> i32 {
    if !world.ruleset().quality.scales {
        return amount;
    }
    amount.signum() * scaled(i64::from(amount).abs(), item.quality) as i32
}

pub(crate) fn scale_modifier(world: &World, item: &Item, modifier: Modifier) -> Modifier {
    match modifier {
        Modifier::Stat(stat, amount) => Modifier::Stat(stat, scale(world, item, amount)),
        Modifier::Skill(skill, amount) => Modifier::Skill(skill, scale(world, item, amount)),
        other => other,
    }
}

/// The words for its true quality. Empty where there is nothing worth saying.
pub fn true_words<'a>(world: &'a World, item: &Item) -> &'a str {
    let words = &world.ruleset().quality.words;
    words.iter().rev().find(|(least, _)| item.quality >= *least).map_or("", |(_, words)| words)
}

/// The words that players see.
pub fn words<'a>(world: &'a World, item: &'a Item) -> &'a str {
    item.quality_text.as_deref().unwrap_or_else(|| true_words(world, item))
}

pub fn set(world: &mut World, id: Id, quality: i64) {
    let quality = quality.clamp(0, 100) as u8;
    if world.item(id).is_some_and(|item| item.quality != quality)
        && let Some(sheet) = world.sheet_mut(id)
    {
        sheet.quality = quality;
    }
}

/// Sets the quality that resets restore, and the quality too.
pub fn set_reset(world: &mut World, id: Id, quality: i64) {
    if let Some(sheet) = world.sheet_mut(id) {
        sheet.reset_quality = quality.clamp(0, 100) as u8;
        sheet.quality = sheet.reset_quality;
    }
}

/// Under a ruleset in which things wear out, may take a point off an item that has just been used.
pub fn wear_down(world: &mut World, id: Id) {
    let chance = world.ruleset().quality.wear_chance;
    if let Some(item) = world.item(id).filter(|_| chance > 0 && world.luck().percent() <= chance) {
        set(world, id, i64::from(item.quality) - 1);
    }
}

/// Restores what an area made, while it is with the mob that it was made for, or anywhere if it says so.
pub fn refresh(world: &mut World, area: Id) {
    let is_due = |&id: &Id| {
        let item = world.item(id).filter(|item| item.quality != item.reset_quality)?;
        let is_kept = item.origin()?.mob.is_some_and(|mob| world.outward(id).any(|holder| holder == mob));
        (item.refresh_away || is_kept).then_some((id, item.reset_quality))
    };
    let due: Vec<(Id, u8)> = world.produce(area).filter_map(|id| is_due(&id)).collect();
    due.into_iter().for_each(|(id, quality)| set(world, id, quality.into()));
}
