//! Offering up something from the floor, for a few coins.

use super::{SENSELESS, actor, money, require};
use crate::living::{self, furniture};
use crate::{Game, Reply, Scene, naming, society};
use runehold_rules::{Action, Outcome, Rule, placing};
use runehold_world::template::Money;
use runehold_world::{Axis, Id, ItemType, PlayerFlag, WearFlag};

pub const SACRIFICE: Rule<Game> = Rule { propose: check, apply: announce, conclude: consume, ..Rule::NOTHING };

fn check(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, id) = (&game.world, action.target);
    let (who, room) = actor(world, action)?;
    require(world.location(id) == Some(room), SENSELESS)?;
    let item = world.item(id).ok_or(SENSELESS)?;
    let refuse = |template| Err(Scene::of(who).item(id).refusal(world, template));
    let holds_goods =
        |&id: &Id| world.item(id).is_some_and(|it| it.r#type == ItemType::PC_CORPSE) && !world.contents(id).is_empty();
    if world.tree(id).iter().any(holds_goods) {
        return refuse("Someone will be coming back for what is in $p.");
    }
    if !item.wear.has(WearFlag::TAKE) || item.wear.has(WearFlag::NOSAC) {
        return refuse("The gods have no use for $p.");
    }
    furniture::require_unused(world, who, id)?;
    let is_corpse = matches!(item.r#type, ItemType::NPC_CORPSE | ItemType::PC_CORPSE);
    let reward = (i64::from(item.level) * 3).max(1);
    outcome.propose(Axis::PRICE, if is_corpse { reward } else { reward.min(item.cost) } as f64);
    Ok(())
}

fn announce(game: &mut Game, action: &Action, _: &Outcome) {
    if let Some(who) = action.origin {
        Scene::of(who).item(action.target).tell(game, "You sacrifice $p.", "$n sacrifices $p.");
        let [giver, gift] = [who, action.target].map(|id| naming::label(&game.world, id));
        society::wiznet(game, PlayerFlag::WIZNET_SACCING, &format!("{giver} sacrifices {gift}."));
        let [giver, gift] = [who, action.target].map(|id| crate::naming::label(&game.world, id));
        crate::society::wiznet(
            game,
            runehold_world::PlayerFlag::WIZNET_SACCING,
            &format!("{giver} sacrifices {gift}."),
        );
    }
}

/// Nothing is paid for an offering that a hook has taken away.
fn consume(game: &mut Game, action: &Action, outcome: &Outcome) {
    let is_there = |&(_, room): &(Id, Id)| game.world.location(action.target) == Some(room);
    let Some((who, _)) = actor(&game.world, action).ok().filter(is_there) else { return };
    placing::destroy(game, action.target).ok();
    let reward = Money { gold: 0, silver: outcome.whole(Axis::PRICE).clamp(0, money::MOST_COINS) };
    money::add(&mut game.world, who, 0, reward.silver);
    game.reply(who, &format!("The gods grant you {}.", money::words(&reward)));
    living::autosplit(game, who, reward);
}
