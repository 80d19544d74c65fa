//! What a tick does to a character. Each player has one for as long as they are in the game, and a mob only until
//! it is whole.

use super::{furniture, idling, needs};
use crate::sight::is_burning;
use crate::{Game, Scene, combat};
use runehold_rules::{equipment, placing, stats};
use runehold_world::*;

/// A light warns for this many hours before it goes out.
const LAST_HOURS: i32 = 5;

pub fn start(world: &mut World, who: Id) {
    world.ensure(who, Routine::RECOVER, |_| Span::TICK);
}

pub fn tick(game: &mut Game, who: Id) {
    let is_whole = recover(game, who);
    let is_player = game.world.player(who).is_some();
    if is_player || !is_whole {
        start(&mut game.world, who);
    }
    if is_player && !stats::is_staff(&game.world, who) {
        burn_lights(game, who);
        needs::pass_tick(game, who);
        idling::check(game, who);
    }
}

/// Returns whether nothing is left to recover.
fn recover(game: &mut Game, who: Id) -> bool {
    let world = &game.world;
    let Some(vitals) = world.vitals(who) else { return true };
    if vitals.position < Position::Stunned {
        return false;
    }
    let most = [Stat::MAX_HP, Stat::MAX_MANA, Stat::MAX_MOVES].map(|stat| stats::stat(world, who, stat));
    let before = [vitals.hp, vitals.mana, vitals.moves];
    if before == most {
        return true;
    }
    let [healing, meditation] = [(Skill::FAST_HEALING, 0), (Skill::MEDITATION, 1)].map(|(skill, at)| {
        let roll = (world.player(who).is_some() && before[at] < most[at]).then(|| world.luck().percent());
        roll.filter(|&roll| roll < combat::proficiency(world, who, skill))
    });
    let gains = gains(world, who, [healing, meditation].map(|roll| roll.unwrap_or(0).into())).unwrap_or_default();
    let after = [0, 1, 2].map(|at| i64::from(before[at]).saturating_add(gains[at]).min(most[at].into()) as i32);
    if let Some(vitals) = game.world.vitals_mut(who) {
        [vitals.hp, vitals.mana, vitals.moves] = after;
    }
    combat::update_position(&mut game.world, who);
    for (skill, _) in
        [(Skill::FAST_HEALING, healing), (Skill::MEDITATION, meditation)].iter().filter(|it| it.1.is_some())
    {
        combat::improve(game, who, *skill, true, 8);
    }
    after == most
}

/// The hit points, mana and moves that a tick brings. `knacks` are the percentages that skills add to the first two.
fn gains(world: &World, who: Id, knacks: [i64; 2]) -> Option<[i64; 3]> {
    let (character, room) = (world.character(who)?, world.room(world.location(who)?)?);
    let has = |affect| stats::has(world, who, affect);
    let [hp, mana, moves] = match character.player() {
        Some(player) => of_player(world, who, player, character.vitals.position, knacks),
        None => of_mob(character, has(Affect::REGENERATION)),
    };
    let comfort = furniture::under(world, who).map_or([100; 2], |(_, it)| [it.heal_rate, it.mana_rate]);
    let hindrances = [(needs::is_spent(world, who, Need::HUNGER), 2), (needs::is_spent(world, who, Need::THIRST), 2)];
    let ills = [(has(Affect::POISON), 4), (has(Affect::PLAGUE), 8), (has(Affect::HASTE) || has(Affect::SLOW), 2)];
    let divisor = |causes: &[(bool, i64)]| causes.iter().filter(|(holds, _)| *holds).map(|(_, by)| by).product::<i64>();
    let percent = |gain: i64, rate: i32| gain.saturating_mul(rate.into()) / 100;
    let finish =
        |gain: i64, rates: [i32; 2]| rates.into_iter().fold(gain / divisor(&hindrances), percent) / divisor(&ills);
    let (bodily, mental) = ([room.heal_rate, comfort[0]], [room.mana_rate, comfort[1]]);
    Some([finish(hp, bodily), finish(mana, mental), finish(moves, bodily)].map(|gain| gain.max(0)))
}

fn of_mob(mob: &Character, regenerates: bool) -> [i64; 3] {
    let level = i64::from(mob.level());
    let by_position = |gain: i64| match mob.vitals.position {
        Position::Sleeping => gain * 3 / 2,
        Position::Resting => gain,
        Position::Fighting => gain / 3,
        _ => gain / 2,
    };
    [by_position((5 + level) * if regenerates { 2 } else { 1 }), by_position(5 + level), level]
}

fn of_player(world: &World, who: Id, player: &Player, position: Position, knacks: [i64; 2]) -> [i64; 3] {
    let (level, stat) = (i64::from(player.level), |stat| i64::from(stats::stat(world, who, stat)));
    let class = player.class.and_then(|class| world.ruleset().class.get(&class));
    let hp = (stat(Stat::CON) - 3 + level / 2).max(3) + class.map_or(0, |class| i64::from(class.hp_gain[1]) - 10);
    let mana = (stat(Stat::WIS) + stat(Stat::INT) + level) / 2;
    let (hp, mana) = (hp + hp * knacks[0] / 100, mana + mana * knacks[1] / 100);
    let mana = if class.is_some_and(|class| class.full_mana) { mana } else { mana / 2 };
    let (divisor, ease) = match position {
        Position::Sleeping => (1, stat(Stat::DEX)),
        Position::Resting => (2, stat(Stat::DEX) / 2),
        Position::Fighting => (6, 0),
        _ => (4, 0),
    };
    [hp / divisor, mana / divisor, level.max(15) + ease]
}

fn burn_lights(game: &mut Game, who: Id) {
    let hours = |(id, item): (Id, &Item)| Some((id, item.light.as_ref().filter(|_| is_burning(item))?.hours?));
    for (id, hours) in equipment::primed(&game.world, who).filter_map(hours).collect::<Vec<_>>() {
        let (scene, left) = (Scene::of(who).item(id), hours.saturating_sub(1));
        if left <= 0 {
            scene.tell(game, "$p gutters and dies.", "$p gutters and dies in $n's hand.");
            placing::destroy(game, id).ok();
            continue;
        }
        if let Some(light) = game.world.sheet_mut(id).and_then(|sheet| sheet.light.as_mut()) {
            light.hours = Some(left);
        }
        if left <= LAST_HOURS {
            scene.tell_actor(game, "$p is burning low.");
        }
    }
}
