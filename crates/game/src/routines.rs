//! What the game does by itself, each thing when its own timer falls due.

use crate::actions::{movement, trade};
use crate::sight::is_burning;
use crate::{Game, Scene, calendar, entering, resets};
use runehold_rules::{equipment, placing, stats};
use runehold_world::*;

pub fn run(game: &mut Game, id: Id, routine: Routine) {
    match routine {
        Routine::AGE => resets::age(game, id),
        Routine::ROUND => crate::combat::take_turn(game, id),
        Routine::BLEED => crate::combat::bleed(game, id),
        Routine::WANDER => wander(game, id),
        Routine::RECOVER => recover(game, id),
        Routine::DECAY => decay(game, id),
        Routine::READY => {
            if let Some(session) = game.session_of(id) {
                game.hear_held(session);
            }
        }
        Routine::GIVE_UP => entering::leave(game, id),
        Routine::HOUR => calendar::strike_hour(game),
        Routine::CLEAR_STOCK => trade::clear_stock(game, id),
        _ => {}
    }
}

/// A mob tries each direction once in this long, on average.
const MEAN_WANDER: Span = Span::seconds(1024);

fn may_wander(world: &World, id: Id) -> bool {
    let is_awake = || world.area_of(id).and_then(|area| world.area(area)).is_some_and(|area| area.awake);
    !stats::mob_is(world, id, MobFlag::SENTINEL) && (is_awake() || stats::mob_is(world, id, MobFlag::UPDATE_ALWAYS))
}

pub fn start_wandering(world: &mut World, id: Id) {
    if may_wander(world, id) {
        world.ensure(id, Routine::WANDER, |world| {
            let mean = MEAN_WANDER.0 as f64 / world.ruleset().direction.len().max(1) as f64;
            Span(1000 + (-(1.0 - world.luck().fraction()).ln() * mean) as u64)
        });
    }
}

fn wander(game: &mut Game, id: Id) {
    start_wandering(&mut game.world, id);
    if let Some(direction) = whim(&game.world, id) {
        movement::walk(game, id, direction).ok();
    }
}

/// A direction at random, if the mob would go that way.
fn whim(world: &World, id: Id) -> Option<Direction> {
    let is_free = world.vitals(id)?.position == Position::Standing && !stats::has(world, id, Affect::CHARM);
    (is_free && may_wander(world, id)).then_some(())?;
    let directions: Vec<Direction> = world.ruleset().direction.keys().copied().collect();
    let (direction, here) = (*world.luck().pick(&directions)?, world.room(world.location(id)?)?);
    let there = world.room(world.find_room(here.exit(direction)?.to?)?)?;
    let is = |flag| stats::mob_is(world, id, flag);
    let shuns = here.is_shut(direction)
        || there.flags.has(RoomFlag::NO_MOB)
        || (is(MobFlag::STAY_AREA) && there.area() != here.area())
        || is(if there.flags.has(RoomFlag::INDOORS) { MobFlag::OUTDOORS } else { MobFlag::INDOORS });
    (!shuns).then_some(direction)
}

pub fn start_recovery(world: &mut World, id: Id) {
    world.ensure(id, Routine::RECOVER, |_| Span::TICK);
}

/// Each tick for a player; for a mob, only until it is whole.
fn recover(game: &mut Game, id: Id) {
    let world = &mut game.world;
    let Some((character, gains)) = world.character(id).zip(gains(world, id)) else { return };
    let most = [Stat::MAX_HP, Stat::MAX_MANA, Stat::MAX_MOVES].map(|stat| stats::stat(world, id, stat));
    let before = [character.vitals.hp, character.vitals.mana, character.vitals.moves];
    let after = [0, 1, 2].map(|at| before[at].saturating_add(gains[at]).min(most[at]));
    let is_player = character.player().is_some();
    if let Some(vitals) = world.vitals_mut(id) {
        [vitals.hp, vitals.mana, vitals.moves] = after;
    }
    if is_player || after != most {
        start_recovery(world, id);
    }
    if is_player && !stats::is_staff(world, id) {
        burn_lights(game, id);
    }
}

/// The hit points, mana and moves that a tick brings back.
fn gains(world: &World, id: Id) -> Option<[i32; 3]> {
    let (character, room) = (world.character(id)?, world.room(world.location(id)?)?);
    let (level, stat) = (character.level(), |stat| stats::stat(world, id, stat));
    let [hp, mana, moves] = match (character.player(), character.vitals.position) {
        (None, Position::Sleeping) => [(5 + level) * 3 / 2, (5 + level) * 3 / 2, level],
        (None, Position::Resting) => [5 + level, 5 + level, level],
        (None, _) => [(5 + level) / 2, (5 + level) / 2, level],
        (Some(player), position) => {
            let class = player.class.and_then(|class| world.ruleset().class.get(&class));
            let hp = (stat(Stat::CON) - 3 + level / 2).max(3) + class.map_or(0, |class| class.hp_gain[1] - 10);
            let mana = (stat(Stat::WIS) + stat(Stat::INT) + level)
                / if class.is_some_and(|class| class.full_mana) { 2 } else { 4 };
            match position {
                Position::Sleeping => [hp, mana, level.max(15) + stat(Stat::DEX)],
                Position::Resting => [hp / 2, mana / 2, level.max(15) + stat(Stat::DEX) / 2],
                _ => [hp / 4, mana / 4, level.max(15)],
            }
        }
    };
    Some(
        [(hp, room.heal_rate), (mana, room.mana_rate), (moves, room.heal_rate)]
            .map(|(gain, rate)| gain.saturating_mul(rate).max(0) / 100),
    )
}

fn burn_lights(game: &mut Game, who: Id) {
    let hours = |(id, item): (Id, &Item)| Some((id, item.light.as_ref().filter(|_| is_burning(item))?.hours? - 1));
    for (id, hours) in equipment::primed(&game.world, who).filter_map(hours).collect::<Vec<_>>() {
        let scene = Scene::of(who).item(id);
        match hours {
            ..=0 => scene.tell(game, "$p gutters and dies.", "$p gutters and dies in $n's hand."),
            1..=3 => scene.tell_actor(game, "$p is burning low."),
            _ => {}
        }
        if hours <= 0 {
            placing::destroy(game, id).ok();
        } else if let Some(light) = game.world.sheet_mut(id).and_then(|sheet| sheet.light.as_mut()) {
            light.hours = Some(hours);
        }
    }
}

fn decay(game: &mut Game, id: Id) {
    let Some(holder) = game.world.location(id) else { return };
    if game.world.character(holder).is_some() {
        Scene::of(holder).item(id).tell_actor(game, "$p crumbles away.");
    } else if game.world.room(holder).is_some() {
        Scene::of(holder).item(id).tell_others(game, "$p crumbles away.");
    }
    // Only what a dead mob carried goes with its container.
    if game.world.item(id).is_some_and(|item| item.r#type != ItemType::NPC_CORPSE) {
        for inner in game.world.contents(id).to_vec() {
            placing::relocate(game, inner, holder).ok();
        }
    }
    placing::destroy(game, id).ok();
}
