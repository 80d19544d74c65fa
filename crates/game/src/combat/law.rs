//! Who may fight whom, and what it costs to murder.

use super::{charmer, level, master, opponent, same_group};
use crate::actions::require;
use crate::{GONE, Game, Reply, naming};
use runehold_rules::stats;
use runehold_world::*;

/// Safe rooms, protected mobs and the rules of player-killing. A fight that has begun may go on.
pub fn may_attack(world: &World, who: Id, victim: Id) -> Reply {
    let room = world.character(victim).and(world.location(victim)).and_then(|room| world.room(room)).ok_or(GONE)?;
    let is_under_way = opponent(world, victim) == Some(who) || opponent(world, who) == Some(victim);
    if who == victim || is_under_way || stats::is_staff(world, who) {
        return Ok(());
    }
    let is_safe = room.flags.has(RoomFlag::SAFE);
    match (world.player(who), world.player(victim)) {
        (Some(attacker), Some(other)) => {
            require(attacker.clan.is_some(), "Only those in a clan may fight other players.")?;
            if is_outlaw(world, victim) {
                return Ok(());
            }
            require(!is_safe, PEACE)?;
            require(other.clan.is_some(), "They belong to no clan, and so have no part in such quarrels.")?;
            let range = i64::from(world.ruleset().combat.murder_range);
            require(level(world, who) <= level(world, victim) + range, "They are too far beneath you.")
        }
        _ if is_safe => Err(PEACE.into()),
        (None, Some(_)) => {
            let is_allowed = charmer(world, who).is_none_or(|master| opponent(world, master) == Some(victim));
            require(is_allowed, "Your master has no quarrel with them.")
        }
        (attacker, None) => may_attack_mob(world, who, attacker.is_some(), victim),
    }
}

const PEACE: &str = "There can be no fighting here.";

fn may_attack_mob(world: &World, who: Id, is_player: bool, victim: Id) -> Reply {
    let is = |flag| stats::mob_is(world, victim, flag);
    let serves = world.mob(victim).is_some_and(|mob| mob.sheet.shop.is_some())
        || [MobFlag::TRAIN, MobFlag::PRACTICE, MobFlag::HEALER, MobFlag::CHANGER].into_iter().any(is);
    require(!serves, "Too many people depend on them.")?;
    require(!is_player || !is(MobFlag::PET), "You have not the heart to hurt a pet.")?;
    let is_anothers = || stats::has(world, victim, Affect::CHARM) && master(world, victim) != Some(who);
    require(!is_player || !is_anothers(), "That creature serves someone else.")
}

/// As [`may_attack`], for one who chooses to start something: nobody steals a kill, or turns on their charmer.
pub fn may_open(world: &World, who: Id, victim: Id) -> Reply {
    may_attack(world, who, victim)?;
    require(world.mob(victim).is_none() || !is_taken(world, who, victim), "That is someone else's fight.")?;
    require(charmer(world, who) != Some(victim), "You could never raise a hand to your master.")
}

/// Whether the victim is fighting someone outside the character's group.
fn is_taken(world: &World, who: Id, victim: Id) -> bool {
    opponent(world, victim).is_some_and(|other| !same_group(world, who, other))
}

/// Whether something that fills the room, such as an earthquake, touches a bystander.
pub fn may_harm_in_area(world: &World, who: Id, victim: Id) -> bool {
    if who == victim || may_attack(world, who, victim).is_err() {
        return false;
    }
    let is_with_enemy = opponent(world, who).map(|enemy| same_group(world, enemy, victim));
    match (world.player(who).is_some(), world.player(victim).is_some()) {
        _ if opponent(world, victim) == Some(who) => true,
        (_, true) if stats::is_staff(world, victim) => false,
        (true, true) => !stats::is_staff(world, who),
        (true, false) => {
            may_attack_mob(world, who, true, victim).is_ok()
                && !stats::has(world, victim, Affect::CHARM)
                && !is_taken(world, who, victim)
        }
        (false, true) => is_with_enemy != Some(false),
        (false, false) => is_with_enemy == Some(true),
    }
}

fn is_outlaw(world: &World, who: Id) -> bool {
    [PlayerFlag::KILLER, PlayerFlag::THIEF].into_iter().any(|flag| stats::player_is(world, who, flag))
}

/// A player who sets on another, or on what another has charmed, is a killer. A charmed creature breaks free.
pub(crate) fn judge(game: &mut Game, who: Id, victim: Id) {
    const LONGEST_CHAIN: usize = 16;
    let world = &game.world;
    let chain = std::iter::successors(Some(victim), |&charmed| charmer(world, charmed));
    let wronged = chain.take(LONGEST_CHAIN).last().unwrap_or(victim);
    if world.player(wronged).is_none() || is_outlaw(world, wronged) || wronged == who {
        return;
    }
    if charmer(world, who).is_some() {
        return crate::living::company::unfollow(game, who);
    }
    let is_answerable = world.player(who).is_some_and(|it| it.clan.is_some() && !it.flags.has(PlayerFlag::KILLER));
    let is_defence = opponent(world, who) == Some(wronged) || opponent(world, wronged) == Some(who);
    if !is_answerable || is_defence || stats::is_staff(world, who) {
        return;
    }
    let news = format!("{} has set on {}.", naming::label(world, who), naming::label(world, wronged));
    if let Some(player) = game.world.player_mut(who) {
        player.flags.set(PlayerFlag::KILLER, true);
    }
    game.reply(who, "{RFrom now on you are known as a KILLER.");
    super::announce(game, PlayerFlag::WIZNET_FLAGS, news);
}

/// Death at the hands of a player from outside one's clan pays for one crime.
pub(super) fn absolve(world: &mut World, killer: Id, victim: Id) {
    let Some((slayer, slain)) = world.player(killer).zip(world.player(victim)) else { return };
    let is_close_knit = |clan| world.ruleset().clan.get(&clan).is_some_and(|clan| !clan.independent);
    if slayer.clan == slain.clan && slayer.clan.is_some_and(is_close_knit) {
        return;
    }
    let crime = if slain.flags.has(PlayerFlag::KILLER) { PlayerFlag::KILLER } else { PlayerFlag::THIEF };
    if let Some(slain) = world.player_mut(victim) {
        slain.flags.set(crime, false);
    }
}
