//! Stealing. The action is the attempt, which may fail and be noticed.

use super::handling::{can_part_with, overload};
use super::{SENSELESS, actor, money, require};
use crate::living::stealth;
use crate::scene::is_awake;
use crate::sight::Sight;
use crate::{Game, Reply, Scene, combat, naming, society};
use runehold_rules::{Action, Outcome, Rule, placing, stats};
use runehold_world::template::Money;
use runehold_world::*;

pub const STEAL: Rule<Game> = Rule { propose: check, conclude: attempt, ..Rule::NOTHING };

const WAIT: Span = Span::seconds(6);
/// Players further apart in level than this cannot steal from each other.
const MOST_LEVELS_APART: u32 = 7;
/// A thief takes up to a part in this many of a purse for each of their levels.
const PURSE_PARTS: i32 = 60;

fn check(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, victim) = (&game.world, action.target);
    let (who, room) = actor(world, action)?;
    let mark = world.character(victim).filter(|_| world.location(victim) == Some(room)).ok_or(SENSELESS)?;
    require(who != victim, "You have it already.")?;
    combat::may_attack(world, who, victim)?;
    require(mark.mob().is_none() || mark.vitals.position != Position::Fighting, "You cannot get close in that fight.")?;
    let difficulty = match () {
        () if !is_awake(world, victim) => -10,
        () if !Sight::of(world, victim).sees(who) => 25,
        () => 50,
    };
    let chance = match world.player(who) {
        None => 100,
        Some(thief) if thief.clan.is_none() && world.ruleset().life.thieves_need_clan => 0,
        Some(thief) if mark.player().is_some() && thief.level.abs_diff(mark.level()) > MOST_LEVELS_APART => 0,
        Some(_) => combat::proficiency(world, who, Skill::STEAL).saturating_sub(difficulty),
    };
    outcome.propose(Axis::CHANCE, chance.into());
    Ok(())
}

fn attempt(game: &mut Game, action: &Action, outcome: &Outcome) {
    let is_near = |&(_, room): &(Id, Id)| game.world.location(action.target) == Some(room);
    let Some((who, _)) = actor(&game.world, action).ok().filter(is_near) else { return };
    combat::wait(game, who, WAIT);
    if i64::from(game.world.luck().percent()) > outcome.whole(Axis::CHANCE) {
        return get_caught(game, who, action.target);
    }
    let taken = match action.detail("coins").is_true() {
        true => take_coins(game, who, action.target),
        false => take_item(game, who, action.target, action.detail("item").as_entity()),
    };
    match taken {
        Ok(()) => combat::improve(game, who, Skill::STEAL, true, 2),
        Err(refusal) => game.refuse(who, &refusal),
    }
}

fn take_coins(game: &mut Game, who: Id, victim: Id) -> Reply {
    let world = &mut game.world;
    let (thief, purse) = world.character(who).zip(world.vitals(victim)).ok_or(SENSELESS)?;
    let part = |coins: i64| {
        let parts = world.luck().between(1, thief.level()).min(PURSE_PARTS);
        (i128::from(coins) * i128::from(parts) / i128::from(PURSE_PARTS)) as i64
    };
    let sum = Money { gold: part(purse.gold), silver: part(purse.silver) };
    require(sum.gold.max(sum.silver) > 0, "Your fingers close on no coins.")?;
    money::add(world, victim, -sum.gold, -sum.silver);
    money::add(world, who, sum.gold, sum.silver);
    game.reply(who, &format!("You make off with {}.", money::words(&sum)));
    Ok(())
}

fn take_item(game: &mut Game, who: Id, victim: Id, item: Option<Id>) -> Reply {
    let world = &game.world;
    let id = item.filter(|&id| world.location(id) == Some(victim)).ok_or("Your fingers find nothing like that.")?;
    let (thief, item) = world.character(who).zip(world.item(id)).ok_or(SENSELESS)?;
    let is_loose = can_part_with(world, victim, id).is_ok() && !stats::item_is(world, id, ItemFlag::INVENTORY);
    require(is_loose && item.level <= thief.level(), "You cannot work it loose.")?;
    require(overload(world, who, id).is_none(), "You could not carry it away.")?;
    placing::relocate(game, id, who).map_err(|_| SENSELESS)?;
    Scene::of(who).item(id).tell_actor(game, "You make off with $p.");
    Ok(())
}

fn get_caught(game: &mut Game, who: Id, victim: Id) {
    stealth::shed(game, who, Affect::SNEAK);
    let scene = Scene::of(who).target(victim);
    scene.tell(game, "$N feels your hand!", "$n is caught with a hand in $N's pocket.");
    if !is_awake(&game.world, victim) {
        game.compel(victim, "wake");
    }
    scene.tell_target(game, "You catch $n with a hand in your pocket.");
    let [thief, mark] = [who, victim].map(|id| runehold_text::strip(naming::name(&game.world, id)));
    if is_awake(&game.world, victim) {
        let seen = if Sight::of(&game.world, victim).sees(who) { &thief } else { "someone" };
        game.compel(victim, &format!("yell Stop, thief! It was {seen}!"));
    }
    if game.world.player(who).is_none() {
        return;
    }
    if game.world.mob(victim).is_some() {
        combat::improve(game, who, Skill::STEAL, false, 2);
        combat::attack(game, victim, who).ok();
        return;
    }
    society::wiznet(game, PlayerFlag::WIZNET_FLAGS, &format!("{thief} tried to steal from {mark}."));
    if let Some(player) = game.world.player_mut(who).filter(|player| !player.flags.has(PlayerFlag::THIEF)) {
        player.flags.set(PlayerFlag::THIEF, true);
        game.reply(who, "From now on you are marked as a THIEF.");
    }
}
