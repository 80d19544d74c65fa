//! What each manoeuvre does, and what failing at it costs.

use super::Attempt;
use super::odds::{BERSERK_MANA, size};
use crate::Game;
use crate::combat::fights::{face, rouse};
use crate::combat::rounds::volley;
use crate::combat::*;
use runehold_rules::{effects, equipment, perform, placing};
use runehold_world::*;

fn wait_rounds(game: &mut Game, who: Id, count: f64) {
    wait(game, who, rounds(&game.world, count));
}

fn daze_rounds(game: &mut Game, who: Id, count: f64) {
    daze(game, who, rounds(&game.world, count));
}

/// A blow from 2 up to `most`, or a miss.
fn blow<'a>(game: &Game, Attempt { who, victim, succeeded, .. }: Attempt, most: i64) -> Blow<'a> {
    Blow::new(who, victim, if succeeded { narrow(game.world.luck().between(2, most)) } else { 0 })
}

/// Whether the fight that a manoeuvre needs has begun, or was on already.
fn opens(game: &mut Game, Attempt { who, victim, .. }: Attempt) -> bool {
    let refusal = engage(game, who, victim).err();
    if let Some(refusal) = &refusal {
        game.refuse(who, refusal);
    }
    refusal.is_none()
}

/// It lasts for whole ticks, and part of one more.
fn afflict(game: &mut Game, host: Id, effect: Effect, ticks: u64) {
    let span = Span::TICK.times(ticks) + Span::seconds(game.world.luck().between(1, 60));
    if let Ok(id) = effects::add(game, host, effect) {
        effects::expire_in(&mut game.world, id, span.into(), None);
    }
}

pub(super) fn backstab(game: &mut Game, attempt @ Attempt { who, victim, succeeded, .. }: Attempt) {
    if !opens(game, attempt) {
        return;
    }
    wait_rounds(game, who, 2.0);
    if succeeded {
        volley(game, who, victim, Some(Skill::BACKSTAB));
    } else {
        hurt(game, Blow::new(who, victim, 0).noun("backstab"));
    }
}

pub(super) fn bash(game: &mut Game, attempt @ Attempt { who, victim, chance, succeeded }: Attempt) {
    if !opens(game, attempt) {
        return;
    }
    wait_rounds(game, who, if succeeded { 2.0 } else { 3.0 });
    let messages = if succeeded {
        daze_rounds(game, victim, 3.0);
        ["{5You crash into $N, who reels!", "{5$n crashes into you, and the world spins!", "{5$n crashes into $N."]
    } else {
        ["{5You charge past $N and go sprawling!", "{5You step aside, and $n goes sprawling.", "{5$n goes sprawling."]
    };
    tell(game, scene(who, victim), messages);
    let blow = blow(game, attempt, 2 + 2 * size(&game.world, who) + (chance + 1) / 20);
    hurt(game, blow.harm(Harm::BASH));
    if !succeeded && position(&game.world, who) > Position::Resting {
        set_position(&mut game.world, who, Position::Resting);
    }
}

pub(super) fn berserk(game: &mut Game, Attempt { who, succeeded, .. }: Attempt) {
    wait_rounds(game, who, if succeeded { 1.0 } else { 3.0 });
    if let Some(vitals) = game.world.vitals_mut(who) {
        (vitals.mana, vitals.moves) = (vitals.mana - BERSERK_MANA / if succeeded { 1 } else { 2 }, vitals.moves / 2);
    }
    game.start_recovery(who);
    if !succeeded {
        return game.reply(who, "You grind your teeth, but the rage will not come.");
    }
    Scene::of(who).kind(Kind::Combat).tell(game, "{5A red mist comes down over you!", "{5$n froths with rage.");
    let level = narrow(level(&game.world, who));
    perform(game, &Action::new(ActionClass::HEAL, who, who).with("amount", level.saturating_mul(2))).ok();
    let fury = (level / 5).max(1);
    let modifiers = [(Stat::HITROLL, fury), (Stat::DAMROLL, fury), (Stat::AC, fury.saturating_mul(10))];
    let modifiers = modifiers.into_iter().map(|(stat, amount)| Modifier::Stat(stat, amount));
    let modifiers = modifiers.chain([Modifier::Flag(Affect::BERSERK)]).collect();
    let ticks = level / 8 + game.world.luck().between(0, 1) - game.world.luck().between(0, 1);
    afflict(game, who, Effect { level, modifiers, ..Effect::new(EffectName::BERSERK) }, ticks.max(1) as u64);
}

pub(super) fn dirt(game: &mut Game, attempt @ Attempt { who, victim, succeeded, .. }: Attempt) {
    if !opens(game, attempt) {
        return;
    }
    wait_rounds(game, who, 2.0);
    let blow = blow(game, attempt, 5);
    if !succeeded {
        hurt(game, blow.noun("kicked dirt"));
        return;
    }
    let messages =
        ["{5You fill $N's eyes with grit!", "{5$n fills your eyes with grit!", "{5$n fills $N's eyes with grit."];
    tell(game, scene(who, victim), messages);
    let modifiers = [Modifier::Stat(Stat::HITROLL, -4), Modifier::Flag(Affect::BLIND)].into();
    let level = narrow(level(&game.world, who));
    afflict(game, victim, Effect { level, modifiers, ..Effect::new(EffectName::DIRT_KICKING) }, 0);
    hurt(game, blow);
}

pub(super) fn disarm(game: &mut Game, Attempt { who, victim, succeeded, .. }: Attempt) {
    wait_rounds(game, who, 2.0);
    let (world, scene) = (&game.world, scene(who, victim));
    let Some((weapon, room)) = equipment::weapon(world, victim).zip(world.location(victim)) else { return };
    let is = |flag| stats::item_is(world, weapon, flag);
    let (is_stuck, stays) = (is(ItemFlag::NOREMOVE), is(ItemFlag::NODROP) || is(ItemFlag::INVENTORY));
    if !succeeded || is_stuck {
        let own = if succeeded { "{5$N's weapon is stuck fast to $S hand." } else { "{5$N keeps hold of $S weapon." };
        return tell(
            game,
            scene,
            [own, "{5$n goes for your weapon, but you hold on.", "{5$n goes for $N's weapon in vain."],
        );
    }
    let messages = ["{5You strike $p from $N's hand!", "{5$n DISARMS you!", "{5$n strikes $p from $N's hand!"];
    tell(game, scene.item(weapon), messages);
    placing::relocate(game, weapon, if stays { victim } else { room }).ok();
    let world = &game.world;
    if !stays && world.mob(victim).is_some() && !is_waiting(world, victim) && sees(world, victim, weapon) {
        perform(game, &Action::new(ActionClass::GET, victim, weapon)).ok();
    }
}

pub(super) fn kick(game: &mut Game, Attempt { who, victim, succeeded, .. }: Attempt) {
    wait_rounds(game, who, 1.0);
    let amount = if succeeded { narrow(game.world.luck().between(1, level(&game.world, who))) } else { 0 };
    hurt(game, Blow::new(who, victim, amount).harm(Harm::BASH).noun("kick"));
}

pub(super) fn rescue(game: &mut Game, attempt @ Attempt { who, victim: friend, succeeded, .. }: Attempt) {
    let Some(enemy) = opponent(&game.world, friend) else { return };
    wait_rounds(game, who, 1.0);
    if !succeeded {
        return game.reply(who, "You cannot get between them.");
    }
    if !opens(game, Attempt { victim: enemy, ..attempt }) || !are_together(&game.world, who, enemy) {
        return;
    }
    let messages = ["{5You step in front of $N!", "{5$n steps in front of you!", "{5$n steps in front of $N!"];
    tell(game, scene(who, friend), messages);
    withdraw(&mut game.world, friend);
    face(&mut game.world, who, enemy);
    face(&mut game.world, enemy, who);
    rouse(game, who);
}

pub(super) fn trip(game: &mut Game, attempt @ Attempt { who, victim, succeeded, .. }: Attempt) {
    if !opens(game, attempt) {
        return;
    }
    wait_rounds(game, who, if succeeded { 2.0 } else { 4.0 / 3.0 });
    if succeeded {
        let messages = ["{5You hook $N's legs away!", "{5$n hooks your legs away!", "{5$n hooks $N's legs away."];
        tell(game, scene(who, victim), messages);
        daze_rounds(game, victim, 2.0);
    }
    let blow = blow(game, attempt, 2 + 2 * size(&game.world, victim));
    hurt(game, blow.harm(Harm::BASH).noun("trip"));
}
