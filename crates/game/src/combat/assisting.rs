//! Bystanders who join a fight.

use super::{attack, has_tactic, is_fighting, leaning, level, may_attack, opponent, same_group, sees};
use crate::scene::is_awake;
use crate::{Game, Scene, find};
use runehold_rules::stats;
use runehold_session::Kind;
use runehold_world::*;

/// Brings in those who would take a fighter's side.
pub(super) fn rally(game: &mut Game, who: Id, victim: Id) {
    let Some(room) = game.world.location(who) else { return };
    let is_free = |world: &World, other| {
        !is_fighting(world, other) && is_awake(world, other) && other != victim && world.location(other) == Some(room)
    };
    let free: Vec<Id> = find::characters_in(&game.world, room).filter(|&other| is_free(&game.world, other)).collect();
    for helper in free {
        let world = &game.world;
        if opponent(world, who) != Some(victim) {
            return;
        }
        let mark = is_free(world, helper).then(|| mark(world, helper, who, victim)).flatten();
        let Some(mark) = mark.filter(|&mark| may_attack(world, helper, mark).is_ok()) else { continue };
        if !same_group(world, helper, who) {
            Scene::of(helper).kind(Kind::Combat).tell_others(game, "$n cries out and joins the fight!");
        }
        attack(game, helper, mark).ok();
    }
}

/// Whom a bystander would attack for a fighter's sake.
fn mark(world: &World, helper: Id, who: Id, victim: Id) -> Option<Id> {
    let (is_player, is_charmed) = (world.player(who).is_some(), |id| stats::has(world, id, Affect::CHARM));
    if is_player && has_tactic(world, helper, Tactic::ASSIST_PLAYERS) && level(world, helper) + 6 > level(world, victim)
    {
        return Some(victim);
    }
    if is_player || is_charmed(who) {
        let is_willing = || stats::player_is(world, helper, PlayerFlag::AUTOASSIST) || is_charmed(helper);
        return (same_group(world, who, helper) && is_willing()).then_some(victim);
    }
    if !is_ally(world, helper, who)? || world.luck().one_in(2) {
        return None;
    }
    let is_enemy = |&other: &Id| other != helper && same_group(world, other, victim) && sees(world, helper, other);
    let enemies: Vec<Id> = find::characters_in(world, world.location(who)?).filter(is_enemy).collect();
    world.luck().pick(&enemies).copied()
}

fn is_ally(world: &World, helper: Id, who: Id) -> Option<bool> {
    let (own, theirs) = (&world.mob(helper)?.sheet, &world.mob(who)?.sheet);
    let has = |tactic| has_tactic(world, helper, tactic);
    Some(
        has(Tactic::ASSIST_ALL)
            || (own.group != 0 && own.group == theirs.group)
            || (has(Tactic::ASSIST_RACE) && own.race == theirs.race)
            || (has(Tactic::ASSIST_ALIGN) && leaning(world, helper) == leaning(world, who))
            || (has(Tactic::ASSIST_VNUM) && own.vnum == theirs.vnum),
    )
}
