//! Choosing whom to follow. To follow oneself is to follow nobody.

use super::{SENSELESS, actor, require};
use crate::living::company;
use crate::sight::Sight;
use crate::{Game, Reply, Scene};
use runehold_rules::{Action, Outcome, Rule, stats};
use runehold_world::{Affect, PlayerFlag};

pub const FOLLOW: Rule<Game> = Rule { propose: check, apply, ..Rule::NOTHING };

fn check(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (world, chosen) = (&game.world, action.target);
    let (who, room) = actor(world, action)?;
    require(world.character(chosen).is_some() && world.location(chosen) == Some(room), SENSELESS)?;
    let refuse = |whom, template| Err(Scene::of(who).target(whom).refusal(world, template));
    match company::master(world, who) {
        Some(master) if stats::has(world, who, Affect::CHARM) => refuse(master, "You have eyes only for $N."),
        Some(master) if master == chosen => refuse(master, "You are following $N already."),
        None if chosen == who => Err("You are following nobody.".into()),
        _ if chosen != who && stats::player_is(world, chosen, PlayerFlag::NOFOLLOW) && !stats::is_staff(world, who) => {
            refuse(chosen, "$N would rather walk alone.")
        }
        _ => Ok(()),
    }
}

fn apply(game: &mut Game, action: &Action, _: &Outcome) {
    let (Some(who), chosen) = (action.origin, action.target) else { return };
    company::unfollow(game, who);
    if who == chosen || game.world.character(chosen).is_none() {
        return;
    }
    game.world.set_master(who, Some(chosen));
    if !action.forced
        && let Some(player) = game.world.player_mut(who)
    {
        player.flags.set(PlayerFlag::NOFOLLOW, false);
    }
    let scene = Scene::of(who).target(chosen);
    scene.tell_actor(game, "You now follow $N.");
    if Sight::of(&game.world, chosen).sees(who) {
        scene.tell_target(game, "$n now follows you.");
    }
}
