//! A stat is a base plus its modifiers, worked out when asked for. A flag holds while any source grants it.

use crate::{effects, equipment, quality};
use runehold_world::ruleset::{RaceRule, StatRule};
use runehold_world::*;

/// Every modifier on a character, item or room, with the effect instance or item that it comes from.
pub fn modifiers(world: &World, id: Id) -> impl Iterator<Item = (Id, Modifier)> {
    let from_equipment = equipment::primed(world, id).flat_map(move |(source, item)| {
        let own = item.modifiers.iter().copied().chain(armour(world, item));
        let enchantments = from_effects(world, source).map(|(_, modifier)| modifier);
        let scaled = own.map(move |modifier| quality::scale_modifier(world, item, modifier));
        scaled.chain(enchantments).map(move |modifier| (source, modifier))
    });
    from_effects(world, id).chain(from_equipment)
}

fn from_effects(world: &World, host: Id) -> impl Iterator<Item = (Id, Modifier)> {
    effects::on(world, host).flat_map(|(source, effect, rule)| {
        rule.modifiers.iter().chain(&effect.modifiers).map(move |&modifier| (source, modifier))
    })
}

fn armour(world: &World, item: &Item) -> impl Iterator<Item = Modifier> + use<> {
    let modifiers = item.armour.as_ref().and_then(|armour| {
        let (_, grip) = item.grips().find(|(_, grip)| !grip.idle)?;
        let share = grip.slot.and_then(|slot| world.ruleset().slot.get(&slot)).map_or(1, |slot| slot.armour);
        let classes = [
            (Stat::AC_PIERCE, armour.pierce),
            (Stat::AC_BASH, armour.bash),
            (Stat::AC_SLASH, armour.slash),
            (Stat::AC_EXOTIC, armour.exotic),
        ];
        Some(classes.map(|(stat, amount)| Modifier::Stat(stat, amount.saturating_mul(-share))))
    });
    modifiers.into_iter().flatten()
}

/// Most things, most of the time, have no source of modifiers at all.
fn is_modified(world: &World, id: Id) -> bool {
    world.get(id).is_some_and(|entity| match entity.body() {
        Body::Character(character) if !character.primed().is_empty() => true,
        _ => !entity.effects().is_empty(),
    })
}

fn grants(world: &World, id: Id, wanted: Modifier) -> bool {
    is_modified(world, id) && modifiers(world, id).any(|(_, modifier)| modifier == wanted)
}

pub fn race<'a>(world: &'a World, character: &Character) -> Option<&'a RaceRule> {
    world.ruleset().race.get(&character.race())
}

/// Whether a character has a trait by race or by its own nature.
pub fn innate<F: Copy + PartialEq>(world: &World, id: Id, set: Trait<F>, flag: F) -> bool {
    let Some(character) = world.character(id) else { return false };
    let none = Traits::default();
    let of_race = race(world, character).map_or(&none, |race| &race.traits);
    match &character.nature {
        Nature::Mob(mob) => mob.sheet.has(of_race, set, flag),
        Nature::Player(player) => set(of_race).has(flag) || set(&player.traits).has(flag),
    }
}

pub fn has(world: &World, id: Id, affect: Affect) -> bool {
    innate(world, id, |traits| &traits.affects, affect) || grants(world, id, Modifier::Flag(affect))
}

/// Every affect that a character has, for when several are asked after.
pub fn affects(world: &World, id: Id) -> Flags<Affect> {
    let Some(character) = world.character(id) else { return Flags::default() };
    let (own, lacks) = match &character.nature {
        Nature::Mob(mob) => (&mob.sheet.traits.affects, Some(&mob.sheet.lacks.affects)),
        Nature::Player(player) => (&player.traits.affects, None),
    };
    let of_race = race(world, character).into_iter().flat_map(|race| race.traits.affects.iter());
    let granted =
        modifiers(world, id).filter_map(|(_, it)| if let Modifier::Flag(flag) = it { Some(flag) } else { None });
    of_race.filter(|&flag| !lacks.is_some_and(|lacks| lacks.has(flag))).chain(own.iter()).chain(granted).collect()
}

pub fn is_immune(world: &World, id: Id, harm: Harm) -> bool {
    innate(world, id, |traits| &traits.immune, harm) || grants(world, id, Modifier::Immune(harm))
}

pub fn is_resistant(world: &World, id: Id, harm: Harm) -> bool {
    innate(world, id, |traits| &traits.resistant, harm) || grants(world, id, Modifier::Resistant(harm))
}

pub fn is_vulnerable(world: &World, id: Id, harm: Harm) -> bool {
    innate(world, id, |traits| &traits.vulnerable, harm) || grants(world, id, Modifier::Vulnerable(harm))
}

/// Never true of a player, whatever their race.
pub fn mob_is(world: &World, id: Id, flag: MobFlag) -> bool {
    world.mob(id).is_some() && innate(world, id, |traits| &traits.flags, flag)
}

pub fn player_is(world: &World, id: Id, flag: PlayerFlag) -> bool {
    world.player(id).is_some_and(|player| player.flags.has(flag))
}

pub fn item_is(world: &World, id: Id, flag: ItemFlag) -> bool {
    world.item(id).is_some_and(|item| item.flags.has(flag) || grants(world, id, Modifier::ItemFlag(flag)))
}

pub fn weapon_is(world: &World, id: Id, flag: WeaponFlag) -> bool {
    let weapon = world.item(id).and_then(|item| item.weapon.as_ref());
    weapon.is_some_and(|weapon| weapon.flags.has(flag) || grants(world, id, Modifier::WeaponFlag(flag)))
}

/// Whether a character has any rank above a player's.
pub fn is_staff(world: &World, id: Id) -> bool {
    let rank = world.rank(id);
    rank != Rank::PLAYER && world.ruleset().rank.contains_key(&rank)
}

pub fn size(world: &World, character: &Character) -> Size {
    let own = character.size.or_else(|| character.mob()?.sheet.size);
    own.or_else(|| Some(race(world, character)?.size)).unwrap_or_default()
}

/// With any change of sex that is on the character.
pub fn sex(world: &World, id: Id) -> Sex {
    let born = world.character(id).map_or(Sex::Neutral, |character| character.sex);
    Sex::ALL[(born as i32).saturating_add(adjustment(world, id, Stat::SEX)).clamp(0, 2) as usize]
}

/// A stat before any modifier.
pub fn base(world: &World, id: Id, stat: Stat) -> i32 {
    let rule = world.ruleset().stat.get(&stat);
    let of_character = world.character(id).and_then(|character| {
        character.stats.get(&stat).copied().or_else(|| match &character.nature {
            Nature::Player(_) => race(world, character)?.playable.as_ref()?.stats.get(&stat).copied(),
            Nature::Mob(mob) => mob.sheet.stats.get(&stat).copied().or_else(|| match rule? {
                _ if stat == Stat::DAMROLL => Some(mob.sheet.damage_dice.bonus),
                rule => rule.attribute.then(|| mob_attribute(world, id, character, rule)),
            }),
        })
    });
    of_character.unwrap_or_else(|| rule.map_or(0, |rule| rule.default))
}

fn mob_attribute(world: &World, id: Id, mob: &Character, rule: &StatRule) -> i32 {
    let by_level = (11 + mob.level() / 4).min(rule.max.unwrap_or(i32::MAX));
    let flags = rule.mob_flags.iter().filter(|(flag, _)| mob_is(world, id, **flag)).map(|(_, bonus)| bonus);
    let has_tactic = |tactic: &Tactic| innate(world, id, |traits| &traits.tactics, *tactic);
    let tactics = rule.mob_tactics.iter().filter(|(tactic, _)| has_tactic(tactic)).map(|(_, bonus)| bonus);
    by_level + flags.chain(tactics).sum::<i32>() + (size(world, mob) as i32 - Size::Medium as i32) * rule.mob_size / 100
}

/// The total of a stat's modifiers.
pub fn adjustment(world: &World, id: Id, stat: Stat) -> i32 {
    if !is_modified(world, id) {
        return 0;
    }
    let included = world.ruleset().stat.get(&stat).and_then(|rule| rule.includes);
    modifiers(world, id).fold(0, |total: i32, (_, modifier)| match modifier {
        Modifier::Stat(other, amount) if other == stat || Some(other) == included => total.saturating_add(amount),
        _ => total,
    })
}

/// Base and modifiers, held within the stat's range and what the race allows.
pub fn stat(world: &World, id: Id, stat: Stat) -> i32 {
    let value = base(world, id, stat).saturating_add(adjustment(world, id, stat));
    let Some(rule) = world.ruleset().stat.get(&stat) else { return value };
    let ceilings = [rule.max, rule.attribute.then(|| racial_ceiling(world, id, stat)).flatten()];
    ceilings.into_iter().flatten().fold(value, i32::min).max(rule.min.unwrap_or(i32::MIN))
}

fn racial_ceiling(world: &World, id: Id, stat: Stat) -> Option<i32> {
    const PRIME_HEADROOM: i32 = 2;
    let player = world.player(id).filter(|_| !is_staff(world, id))?;
    let race = world.ruleset().race.get(&player.race)?.playable.as_ref()?;
    let class = player.class.and_then(|class| world.ruleset().class.get(&class));
    let prime = if class.is_some_and(|class| class.prime_stat == stat) { PRIME_HEADROOM } else { 0 };
    Some(race.most_stats.get(&stat)? + race.headroom + prime)
}

/// What a character's attribute gives, by the ruleset's table.
pub fn bonus(world: &World, id: Id, bonus: Bonus) -> i32 {
    let Some(rule) = world.ruleset().bonus.get(&bonus) else { return 0 };
    rule.values.get(stat(world, id, rule.stat).max(0) as usize).or(rule.values.last()).copied().unwrap_or(0)
}
