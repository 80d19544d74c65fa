//! Poison and plague, which hurt their host on each tick of their own instance's timer.

use super::{Affliction, afflict, harming, potency, saves};
use crate::{Game, Scene, find};
use runehold_rules::{effects, stats};
use runehold_world::*;

/// Poisons a character, with no saving throw and no message.
pub fn poison(game: &mut Game, victim: Id, level: i32, ticks: i32, strength_lost: i32) {
    let weakness = (strength_lost != 0).then_some(Modifier::Stat(Stat::STR, strength_lost.saturating_neg()));
    let modifiers = weakness.into_iter().chain([Modifier::Flag(Affect::POISON)]).collect();
    afflict(game, victim, Affliction { name: EffectName::POISON, level, ticks: Some(ticks), modifiers });
}

/// The character that an instance ails, and how.
fn ailment(world: &World, id: Id) -> Option<(Id, Affect)> {
    let (effect, _) = effects::live(world, id)?;
    let host = world.location(id).filter(|&host| world.character(host).is_some())?;
    let is_given = |&affect: &Affect| effect.modifiers.contains(&Modifier::Flag(affect));
    Some((host, [Affect::PLAGUE, Affect::POISON].into_iter().find(is_given)?))
}

/// Does nothing for an instance that is no ailment.
pub(super) fn start(world: &mut World, id: Id, after: Span) {
    if ailment(world, id).is_some() {
        world.ensure(id, Routine::AILMENT, |_| after);
    }
}

/// One bout of an ailment.
pub fn suffer(game: &mut Game, id: Id) {
    let Some((host, affect)) = ailment(&game.world, id) else { return };
    start(&mut game.world, id, Span::TICK);
    let (level, has) = (potency(&game.world, id), |affect| stats::has(&game.world, host, affect));
    if affect == Affect::PLAGUE {
        fester(game, host, level);
    } else if !has(Affect::PLAGUE) && !has(Affect::SLOW) {
        Scene::of(host).tell(game, "The poison twists in your gut.", "$n doubles over, grey with poison.");
        harming::ail(game, host, level / 10 + 1, Harm::POISON);
    }
}

fn fester(game: &mut Game, host: Id, level: i32) {
    Scene::of(host).tell(game, "Fever racks you, and your sores weep.", "$n shakes with fever, and $s sores weep.");
    let Some((character, room)) = game.world.character(host).zip(game.world.location(host)).filter(|_| level != 1)
    else {
        return;
    };
    let lost = character.level().min(level / 5 + 1);
    for neighbour in find::characters_in(&game.world, room).collect::<Vec<_>>() {
        infect(game, neighbour, level - 1);
    }
    if let Some(vitals) = game.world.vitals_mut(host) {
        (vitals.mana, vitals.moves) =
            (vitals.mana.saturating_sub(lost).max(0), vitals.moves.saturating_sub(lost).max(0));
    }
    harming::ail(game, host, lost, Harm::DISEASE);
}

fn infect(game: &mut Game, who: Id, level: i32) {
    let world = &game.world;
    let is_exposed = !stats::is_staff(world, who) && !stats::has(world, who, Affect::PLAGUE) && world.luck().one_in(16);
    if level > 0 && is_exposed && !saves(game, level - 2, who, Harm::DISEASE) {
        Scene::of(who).tell(game, "A fever comes over you.", "$n breaks out in a sweat.");
        let ticks = Some(game.world.luck().between(1, level.saturating_mul(2)));
        let modifiers = vec![Modifier::Stat(Stat::STR, -5), Modifier::Flag(Affect::PLAGUE)];
        afflict(game, who, Affliction { name: EffectName::PLAGUE, level, ticks, modifiers });
    }
}
