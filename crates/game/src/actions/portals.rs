//! Going through a portal, which is a `move` whose detail `portal` names it.

use super::movement::{self, is_private};
use super::{SENSELESS, require};
use crate::{GONE, Game, Reply, Scene, sight};
use runehold_rules::{Action, placing, stats};
use runehold_world::template::{DoorState, Portal};
use runehold_world::*;

const BUGGY_ODDS: u32 = 20;

fn portal(world: &World, id: Id) -> Option<&Portal> {
    world.item(id)?.portal.as_ref()
}

pub fn enter(game: &mut Game, who: Id, id: Id) -> Reply {
    let (world, scene) = (&game.world, Scene::of(who).item(id));
    let portal = portal(world, id).ok_or_else(|| scene.refusal(world, "There is no way into $p."))?;
    let is = |flag| portal.flags.has(flag);
    // ROM's files can also ask for chance with a destination of -1, which is no vnum.
    let is_unset = world.item(id).is_some_and(|item| item.extra.get("value3").is_some_and(|to| to == "-1"));
    let to = match is_unset || is(PortalFlag::RANDOM) || (is(PortalFlag::BUGGY) && world.luck().one_in(BUGGY_ODDS)) {
        true => movement::random_room(world, who),
        false => portal.to.and_then(|vnum| world.find_room(vnum)),
    };
    let from = world.location(who).ok_or(GONE)?;
    game.attempt(&Action::new(ActionClass::MOVE, who, to.unwrap_or(from)).with("from", from).with("portal", id))
        .map(drop)
}

pub(super) fn check(world: &World, who: Id, id: Id, to: Id) -> Reply {
    let from = world.location(who).filter(|&room| world.location(id) == Some(room)).ok_or(SENSELESS)?;
    let (item, portal) = world.item(id).zip(portal(world, id)).ok_or(SENSELESS)?;
    let (is_staff, refuse) = (stats::is_staff(world, who), |why| Err(Scene::of(who).item(id).refusal(world, why)));
    if !is_staff && item.lid.as_ref().is_some_and(|lid| lid.state != DoorState::Open) {
        return refuse("$p is closed.");
    }
    let is_free = is_staff || portal.flags.has(PortalFlag::NO_CURSE) || !movement::is_held(world, who);
    require(is_free && !movement::is_too_savage(world, who, to), movement::HELD)?;
    let is_spent = portal.charges.is_some_and(|left| left <= 0);
    if is_spent || to == from || !sight::knows_room(world, who, to) || is_private(world, who, to) {
        return refuse("$p leads nowhere.");
    }
    Ok(())
}

/// Spends a charge, and returns what the traveller, those left behind and those ahead are to read.
pub(super) fn pass(world: &mut World, id: Id) -> [&'static str; 3] {
    if portal(world, id).is_some_and(|portal| portal.charges.is_some())
        && let Some(left) = world.sheet_mut(id).and_then(|sheet| sheet.portal.as_mut()?.charges.as_mut())
    {
        *left = left.saturating_sub(1);
    }
    match portal(world, id).is_some_and(|portal| portal.flags.has(PortalFlag::NORMAL_EXIT)) {
        true => ["You enter $p.", "$n enters $p.", "$n has arrived."],
        false => {
            ["You step through $p, and the world turns over.", "$n steps through $p.", "$n has arrived through $p."]
        }
    }
}

/// A portal goes along with its traveller if that is its way, and is gone with its last charge.
pub(super) fn settle(game: &mut Game, id: Id, to: Id) {
    let Some(portal) = portal(&game.world, id).cloned() else { return };
    if portal.flags.has(PortalFlag::GO_WITH) {
        placing::relocate(game, id, to).ok();
    }
    if portal.charges.is_some_and(|left| left <= 0) {
        crate::living::decay::crumble(game, id);
    }
}
