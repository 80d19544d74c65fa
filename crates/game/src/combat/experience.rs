//! Experience, levels, and what killing does to alignment.

use super::*;
use crate::prompt::experience_per_level;
use crate::{Game, words};
use runehold_rules::{equipment, placing};
use runehold_world::*;

/// Adds experience or takes it away, raising levels as it goes. No level is ever lost, and the top one gains nothing.
pub fn gain_experience(game: &mut Game, who: Id, amount: i64) {
    let top = game.world.ruleset().levels.top;
    let Some(player) = game.world.player(who).filter(|player| player.level < top) else { return };
    let per_level = experience_per_level(&game.world, player).max(1);
    let total = player.experience.saturating_add(amount).max(per_level);
    let (was, earned) = (player.level, narrow(total / per_level).min(top));
    if let Some(player) = game.world.player_mut(who) {
        player.experience = total;
    }
    for _ in was..earned {
        advance_level(game, who, true);
    }
}

/// Raises a player by one level, with all that it brings and at least the experience that it takes.
pub fn advance_level(game: &mut Game, who: Id, is_told: bool) {
    let (world, luck) = (&game.world, game.world.luck());
    let Some(player) = world.player(who) else { return };
    let class = player.class.and_then(|class| world.ruleset().class.get(&class));
    let ([least, most], full_mana) = class.map_or(([10, 10], false), |class| (class.hp_gain, class.full_mana));
    let stat = |name| stat(world, who, name);
    let hp = i64::from(stats::bonus(world, who, Bonus::HP)) + i64::from(luck.between(least, most));
    let mana = luck.between(2, (2 * stat(Stat::INT) + stat(Stat::WIS)) / 5) / if full_mana { 1 } else { 2 };
    let moves = luck.between(1, (stat(Stat::CON) + stat(Stat::DEX)) / 6);
    let [hp, mana, moves] = [(hp, 2), (mana, 2), (moves, 6)].map(|(gain, least)| (gain * 9 / 10).max(least));
    let (practices, level) = (stats::bonus(world, who, Bonus::PRACTICE), player.level.saturating_add(1));
    let (name, needed) = (player.name.clone(), experience_per_level(world, player).saturating_mul(level.into()));

    for (stat, gain) in [(Stat::MAX_HP, hp), (Stat::MAX_MANA, mana), (Stat::MAX_MOVES, moves)] {
        let base = narrow(i64::from(stats::base(&game.world, who, stat)) + gain);
        if let Some(character) = game.world.character_mut(who) {
            character.stats.insert(stat, base);
        }
    }
    let Some(player) = game.world.player_mut(who) else { return };
    (player.level, player.experience) = (level, player.experience.max(needed));
    (player.practices, player.trains) = (player.practices.saturating_add(practices), player.trains.saturating_add(1));
    game.start_recovery(who);
    crate::living::learning::retitle(&mut game.world, who);
    if is_told {
        let practices = words::counted(i64::from(practices), "practice");
        let gains = format!("{hp} hit points, {mana} mana, {moves} moves, {practices} and a training session");
        game.reply(who, &format!("{{GYou have reached level {level}!{{x It brings you {gains}."));
        announce(game, PlayerFlag::WIZNET_LEVELS, format!("{name} has reached level {level}."));
    }
}

/// The dead keep a third of their progress into the level, and 50 points besides.
pub(super) fn forfeit(game: &mut Game, who: Id) {
    let Some(player) = game.world.player(who) else { return };
    let start = experience_per_level(&game.world, player).saturating_mul(player.level.into());
    let lost = player.experience.saturating_sub(start) / 3 * 2 - 50;
    if lost > 0 {
        pay(game, who, lost, "Death");
    }
}

/// Takes experience, and says what took it.
pub(super) fn pay(game: &mut Game, who: Id, amount: i64, cause: &str) {
    let experience = |game: &Game| game.world.player(who).map_or(0, |player| player.experience);
    let before = experience(game);
    gain_experience(game, who, -amount);
    let lost = before - experience(game);
    if lost > 0 {
        game.reply(who, &format!("{cause} costs you {}.", words::counted(lost, "experience point")));
    }
}

/// Rewards each player of the killer's group who is in the room.
pub(super) fn share(game: &mut Game, killer: Id, victim: Id) {
    let world = &game.world;
    let mut group = crate::living::company::group_in_room(world, killer);
    group.retain(|&member| member != victim);
    let weight = |&member: &Id| level(world, member) / if world.mob(member).is_some() { 2 } else { 1 };
    let levels = group.iter().map(weight).sum::<i64>().max(1);
    for member in group {
        if let Some(gained) = reward(&mut game.world, member, victim, levels) {
            game.reply(member, &format!("You earn {}.", words::counted(gained, "experience point")));
            gain_experience(game, member, gained);
            shed_hostile_equipment(game, member);
        }
    }
}

/// Moves a player's alignment, and returns their experience.
fn reward(world: &mut World, who: Id, victim: Id, group_levels: i64) -> Option<i64> {
    let (player, theirs) = (world.player(who)?, i64::from(world.character(victim)?.alignment()));
    let (own_level, mut own) = (i64::from(player.level).max(1), i64::from(player.alignment));
    let mut worth = worth(level(world, victim) - own_level).min(i32::MAX.into());
    let part = |whole: i64, of: i64| (i128::from(whole) * i128::from(own_level) / i128::from(of.max(1))) as i64;
    if !stats::mob_is(world, victim, MobFlag::NOALIGN) {
        let (gap, pull) = ((theirs - own).clamp(-2000, 2000), |by: i64| part(by * worth / 500, group_levels));
        own -= if gap.abs() > 500 { pull(gap.abs() - 500).max(1) * gap.signum() } else { pull(own) };
        own = own.clamp(-1000, 1000);
        let (times, over) = relish(own, theirs);
        worth = worth * times / over;
    }
    worth = match own_level {
        ..6 => worth * 10 / (own_level + 4),
        36.. => worth * 15 / (own_level - 25),
        _ => worth,
    };
    let played = player.played + (world.now() - player.entered);
    let quarter_hours = ((played.0 / Span::seconds(900).0) as i64 / own_level).clamp(2, 12).max(15 - own_level);
    worth = worth * quarter_hours / 12;
    let rolled = world.luck().between(worth * 3 / 4, worth * 5 / 4);
    world.player_mut(who)?.alignment = own as i32;
    Some(part(rolled, group_levels - 1))
}

/// By how many levels the victim was above the killer.
fn worth(lead: i64) -> i64 {
    const FROM_NINE_BELOW: [i64; 14] = [1, 2, 5, 9, 11, 22, 33, 50, 66, 83, 99, 121, 143, 165];
    match lead {
        ..-9 => 0,
        5.. => 160 + 20 * (lead - 4),
        _ => FROM_NINE_BELOW[(lead + 9) as usize],
    }
}

/// The fraction of the usual experience that one alignment gets for killing another.
fn relish(own: i64, theirs: i64) -> (i64, i64) {
    match (own, theirs) {
        (501.., ..-750) | (-200..=200, ..-500 | 501..) => (4, 3),
        (501.., ..-500) | (..-500, 751..) => (5, 4),
        (..-500, 501..) => (11, 10),
        (201..=500, ..-500) | (-500..-200, 501..) => (6, 5),
        (501.., 751..) => (1, 4),
        (501.., 501..) | (..-200, ..-750) | (201..=500, 751..) | (-200..=200, -199..200) => (1, 2),
        (501.., 251..) | (..-500, ..-500) | (201..=500, 1..) | (-500..-200, ..0) => (3, 4),
        (..-500, ..-250) => (9, 10),
        _ => (1, 1),
    }
}

/// Equipment that hates what its bearer has become leaps to the ground.
fn shed_hostile_equipment(game: &mut Game, who: Id) {
    let world = &game.world;
    let hatred = match leaning(world, who) {
        "good" => ItemFlag::ANTIGOOD,
        "evil" => ItemFlag::ANTIEVIL,
        _ => ItemFlag::ANTINEUTRAL,
    };
    let primed = equipment::primed(world, who).map(|(id, _)| id);
    for item in primed.filter(|&id| stats::item_is(world, id, hatred)).collect::<Vec<_>>() {
        Scene::of(who).item(item).tell(game, "$p stings you, and you let it fall.", "$n yelps, and lets $p fall.");
        if let Some(room) = game.world.location(who) {
            placing::relocate(game, item, room).ok();
        }
    }
}
