//! Sharing coins with a group.

use super::company;
use crate::actions::{money, require};
use crate::{GONE, Game, Reply};
use runehold_rules::{Action, stats};
use runehold_world::template::Money;
use runehold_world::{ActionClass, Affect, Id, PlayerFlag, Value, World};

/// Those who would get a share from `who`, and what each would get.
fn shares(world: &World, who: Id, sum: &Money) -> Reply<(Vec<Id>, Money)> {
    let purse = world.vitals(who).ok_or(GONE)?;
    require(sum.gold >= 0 && sum.silver >= 0 && sum.gold.max(sum.silver) > 0, "It has to be at least one coin.")?;
    require(purse.gold >= sum.gold && purse.silver >= sum.silver, "You do not have that many.")?;
    let mut others = company::group_in_room(world, who);
    others.retain(|&id| id != who && !stats::has(world, id, Affect::CHARM));
    require(!others.is_empty(), "None of your group is here to share it.")?;
    let ways = others.len() as i64 + 1;
    let share = Money { gold: sum.gold / ways, silver: sum.silver / ways };
    require(share.gold.max(share.silver) > 0, "That will not go round.")?;
    Ok((others, share))
}

/// Shares a sum equally with the uncharmed of a group who are here. The giver keeps what is left over.
pub fn split(game: &mut Game, who: Id, sum: Money) -> Reply {
    let (others, share) = shares(&game.world, who, &sum)?;
    let mut kept = sum.clone();
    for other in others {
        let payment = Action::new(ActionClass::PAY, who, other)
            .with("gold", Value::Number(share.gold as f64))
            .with("silver", Value::Number(share.silver as f64));
        match game.attempt(&payment.with("share", true)) {
            Ok(_) => (kept.gold, kept.silver) = (kept.gold - share.gold, kept.silver - share.silver),
            Err(refusal) => game.refuse(who, &refusal),
        }
    }
    game.reply(who, &format!("You split {}, and keep {}.", money::words(&sum), money::words(&kept)));
    Ok(())
}

/// Shares a windfall, if the player has asked for that and there is anyone to share with. Picking up coins and
/// sacrificing do this by themselves.
pub fn autosplit(game: &mut Game, who: Id, sum: Money) {
    if stats::player_is(&game.world, who, PlayerFlag::AUTOSPLIT) {
        split(game, who, sum).ok();
    }
}
