//! The `use` action: letting the spells out of a potion, pill, scroll, wand or staff. The detail `at` is what a
//! scroll or a wand is aimed at.

use super::casting::{self, release_from};
use super::facts::level_of;
use super::saves::comes_up;
use crate::actions::{SENSELESS, actor, require};
use crate::{Game, Reply, Scene, combat, find};
use runehold_rules::{Action, Outcome, Rule, placing};
use runehold_world::ruleset::spells::Target;
use runehold_world::*;

pub const USE: Rule<Game> = Rule { propose: check, apply: invoke, conclude: use_up, ..Rule::NOTHING };

/// How one type of item is used.
struct Implement {
    skill: Option<Skill>,
    /// It has charges, and takes time.
    is_charged: bool,
    own: &'static str,
    others: &'static str,
}

fn implement(item: &Item) -> Option<Implement> {
    let (skill, is_charged, own, others) = match item.r#type {
        ItemType::POTION => (None, false, "You quaff $p.", "$n quaffs $p."),
        ItemType::PILL => (None, false, "You swallow $p.", "$n swallows $p."),
        ItemType::SCROLL => (Some(Skill::SCROLLS), false, "You recite $p.", "$n recites $p."),
        ItemType::WAND => (Some(Skill::WANDS), true, "You point $p at $P.", "$n points $p at $P."),
        ItemType::STAFF => (Some(Skill::STAVES), true, "You brandish $p.", "$n brandishes $p."),
        _ => return None,
    };
    Some(Implement { skill, is_charged, own, others })
}

/// Has a character take a pill or a potion that it holds, which is then gone.
pub fn swallow(game: &mut Game, who: Id, item: Id) -> Reply {
    game.attempt(&Action::new(ActionClass::USE, who, item)).map(drop)
}

fn check(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, id) = (&game.world, action.target);
    let (who, room) = actor(world, action)?;
    let item = world.item(id).filter(|_| world.location(id) == Some(who)).ok_or(SENSELESS)?;
    let implement = implement(item).ok_or(SENSELESS)?;
    require(action.detail("at").as_entity().is_none_or(|at| world.room_of(at) == Some(room)), SENSELESS)?;
    let is_beyond = level_of(world, who) < item.level && item.r#type != ItemType::PILL;
    if is_beyond && !implement.is_charged {
        return Err(Scene::of(who).item(id).refusal(world, &format!("$p is beyond you until level {}.", item.level)));
    }
    if matches!(item.r#type, ItemType::SCROLL | ItemType::WAND) {
        // It is not spent unless one of its spells has something to work on.
        let aim = |&spell: &Skill| casting::action(world, spell, who, action.detail("at").as_entity()).map(drop);
        item.magic.iter().flat_map(|magic| &magic.spells).map(aim).reduce(Result::or).unwrap_or(Ok(()))?;
    }
    let chance = implement.skill.map_or(100, |skill| 19 + combat::proficiency(world, who, skill) * 4 / 5);
    outcome.propose(Axis::CHANCE, if is_beyond { 0.0 } else { chance.into() });
    Ok(())
}

fn invoke(game: &mut Game, action: &Action, outcome: &Outcome) {
    let (world, id) = (&game.world, action.target);
    let Some((who, item)) = action.origin.zip(world.item(id)) else { return };
    let (Some(implement), item_type, magic) = (implement(item), item.r#type, item.magic.clone().unwrap_or_default())
    else {
        return;
    };
    let at = if implement.skill.is_some() { action.detail("at").as_entity() } else { Some(who) };
    let works = comes_up(world.luck(), outcome.whole(Axis::CHANCE));
    if implement.is_charged {
        combat::wait(game, who, Span::seconds(6));
        if magic.charges <= 0 {
            return;
        }
        if let Some(magic) = game.world.sheet_mut(id).and_then(|sheet| sheet.magic.as_mut()) {
            magic.charges -= 1;
        }
    }
    let scene = Scene::of(who).item(id).second(at.unwrap_or(who));
    match at.filter(|&at| item_type == ItemType::WAND && game.world.character(at).is_some()) {
        Some(at) if at == who => scene.tell(game, "You turn $p on yourself.", "$n turns $p on $mself."),
        Some(at) => {
            scene.target(at).tell(game, implement.own, implement.others);
            scene.target(at).tell_target(game, "$n points $p at you.");
        }
        None => scene.tell(game, implement.own, implement.others),
    }
    if !works {
        scene.tell(game, "You cannot get the magic out of $p.", "Nothing comes of it.");
    }
    let room = game.world.location(who);
    for &spell in magic.spells.iter().filter(|_| works) {
        for target in if item_type == ItemType::STAFF { within_reach(&game.world, who, spell) } else { vec![at] } {
            // A potion goes on working wherever it has sent the drinker.
            if game.world.exists(who) && (item_type != ItemType::STAFF || game.world.location(who) == room) {
                release_from(game, Some(id), spell, magic.level, who, target);
            }
        }
    }
    if let Some(skill) = implement.skill {
        combat::improve(game, who, skill, works, 2);
    }
}

/// For a staff, players are one side and mobs the other.
fn within_reach(world: &World, who: Id, spell: Skill) -> Vec<Option<Id>> {
    let is_friendly = match casting::rule(world.ruleset(), spell).map(|spell| spell.target) {
        Some(Target::Foe | Target::FoeOrItem) => false,
        Some(Target::Friend | Target::FriendOrItem) => true,
        _ => return vec![None],
    };
    let is_reached = |&other: &Id| (world.player(other).is_some() == world.player(who).is_some()) == is_friendly;
    world
        .location(who)
        .into_iter()
        .flat_map(|room| find::characters_in(world, room))
        .filter(is_reached)
        .map(Some)
        .collect()
}

fn use_up(game: &mut Game, action: &Action, _: &Outcome) {
    let Some((who, item)) = action.origin.zip(game.world.item(action.target)) else { return };
    if implement(item).is_some_and(|implement| implement.is_charged) {
        if item.magic.as_ref().is_some_and(|magic| magic.charges > 0) {
            return;
        }
        Scene::of(who).item(action.target).tell(
            game,
            "$p is spent, and falls to dust.",
            "$p falls to dust in $n's hand.",
        );
    }
    placing::destroy(game, action.target).ok();
}
