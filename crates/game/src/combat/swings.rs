//! One swing. Its `chance` is that of landing: past armour, then past a parry, a dodge and a shield.

use super::fights::{rouse, unveil};
use super::prowess::{handling, weapon_skill};
use super::*;
use crate::Game;
use crate::scene::is_awake;
use runehold_rules::{Outcome, Rule, equipment};
use runehold_world::*;
use std::hash::BuildHasher;

pub const SWING: Rule<Game> = Rule { propose: aim, answer: defend, conclude: strike, ..Rule::NOTHING };

const UNDEFENDED: &str = "chance before any defence";

struct Defence {
    skill: Skill,
    reason: &'static str,
    /// What a roll must be under, before levels count. None if it cannot be tried.
    skill_with: fn(&World, Id, Id) -> Option<i32>,
    messages: [&'static str; 3],
}

const DEFENCES: [Defence; 3] = [
    Defence {
        skill: Skill::PARRY,
        reason: "chance after parrying",
        skill_with: |world, who, victim| {
            let is_armed = equipment::weapon(world, victim).is_some();
            let skill = proficiency(world, victim, Skill::PARRY) / if is_armed { 2 } else { 4 };
            (is_armed || world.mob(victim).is_some()).then(|| halved_unless_seen(world, skill, who, victim))
        },
        messages: ["{5$N turns your blow aside.", "{5You parry $n's blow.", ""],
    },
    Defence {
        skill: Skill::DODGE,
        reason: "chance after dodging",
        skill_with: |world, who, victim| {
            Some(halved_unless_seen(world, proficiency(world, victim, Skill::DODGE) / 2, victim, who))
        },
        messages: ["{5$N slips out of your reach.", "{5You dodge $n's blow.", ""],
    },
    Defence {
        skill: Skill::SHIELD_BLOCK,
        reason: "chance after blocking",
        skill_with: |world, _, victim| {
            has_shield(world, victim).then(|| proficiency(world, victim, Skill::SHIELD_BLOCK) / 5 + 3)
        },
        messages: ["{5$N catches your blow on $S shield.", "{5You catch $n's blow on your shield.", ""],
    },
];

fn halved_unless_seen(world: &World, skill: i32, viewer: Id, other: Id) -> i32 {
    if skill == 0 || sees(world, viewer, other) { skill } else { skill / 2 }
}

fn has_shield(world: &World, who: Id) -> bool {
    equipment::in_slot(world, who, Slot::SHIELD).is_some()
}

fn is_backstab(action: &Action) -> bool {
    action.detail("skill").as_text().and_then(Skill::find) == Some(Skill::BACKSTAB)
}

fn wielded(world: &World, who: Id) -> Option<(&Item, &template::Weapon)> {
    let item = world.item(equipment::weapon(world, who)?)?;
    Some((item, item.weapon.as_ref()?))
}

/// A mob that has no way of hitting has one of the plain three, always the same.
fn manner(world: &World, who: Id) -> Attack {
    const PLAIN: [Attack; 3] = [Attack::SLASH, Attack::POUND, Attack::PIERCE];
    match (wielded(world, who), world.mob(who).map(|mob| mob.sheet.attack)) {
        (Some((_, weapon)), _) => weapon.attack,
        (None, Some(Attack::NONE)) => PLAIN[(rustc_hash::FxBuildHasher.hash_one(who) % 3) as usize],
        (None, attack) => attack.unwrap_or(Attack::PUNCH),
    }
}

fn harm(world: &World, attack: Attack) -> Harm {
    world.ruleset().attack.get(&attack).and_then(|rule| rule.harm).unwrap_or(Harm::BASH)
}

/// From 20 to 120.
fn mastery(world: &World, who: Id) -> i64 {
    20 + handling(world, who, weapon_skill(world, who))
}

/// The roll from 0 to 19 that it takes to hit armour class 0.
fn thac0(world: &World, who: Id) -> i64 {
    let ruleset = world.ruleset();
    let of_class = world.player(who).and_then(|player| Some(ruleset.class.get(&player.class?)?.thac0));
    let of_mob = || ruleset.combat.mob_thac0.iter().find(|(flag, _)| stats::mob_is(world, who, **flag)).map(|it| *it.1);
    let [first, later] = of_class.or_else(of_mob).unwrap_or(ruleset.combat.usual_mob_thac0).map(i64::from);
    let plain = first + level(world, who) * (later - first) / 32;
    let eased = if plain < 0 { plain / 2 } else { plain };
    let eased = if eased < -5 { -5 + (eased + 5) / 2 } else { eased };
    let mastery = mastery(world, who);
    eased - i64::from(hitroll(world, who)) * mastery / 100 + 5 * (100 - mastery) / 100
}

/// In tens, as the attacker finds it.
fn armour(world: &World, who: Id, victim: Id) -> i64 {
    let class = match harm(world, manner(world, who)) {
        Harm::PIERCE => Stat::AC_PIERCE,
        Harm::BASH => Stat::AC_BASH,
        Harm::SLASH => Stat::AC_SLASH,
        _ => Stat::AC_EXOTIC,
    };
    let worn = i64::from(armour_class(world, victim, class)) / 10;
    let worn = if worn < -15 { (worn + 15) / 5 - 15 } else { worn };
    let exposure = match position(world, victim) {
        Position::Fighting | Position::Standing => 0,
        Position::Resting | Position::Sitting => 4,
        _ => 10,
    };
    worn + exposure - if sees(world, who, victim) { 0 } else { 4 }
}

fn aim(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let world = &game.world;
    let (who, victim) = parties(world, action)?;
    crate::actions::require(who != victim, SENSELESS)?;
    may_attack(world, who, victim)?;
    let surprise = if is_backstab(action) { 10 * (100 - proficiency(world, who, Skill::BACKSTAB)) } else { 0 };
    let (thac0, armour) = (thac0(world, who) - i64::from(surprise), armour(world, who, victim));
    outcome.explain("roll needed against armour 0", thac0 as f64);
    outcome.explain("armour, in tens", armour as f64);
    outcome.propose(Axis::CHANCE, (5 * (20 - (thac0 - armour).clamp(1, 19))) as f64);
    Ok(())
}

fn defend(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let world = &game.world;
    let (who, victim) = parties(world, action)?;
    let mut chance = outcome.get(Axis::CHANCE).unwrap_or(0.0);
    outcome.explain(UNDEFENDED, chance);
    if is_awake(world, victim) && !is_backstab(action) {
        for defence in &DEFENCES {
            let Some(skill) = (defence.skill_with)(world, who, victim) else { continue };
            let stopped = (i64::from(skill) + level(world, victim) - level(world, who) - 1).min(100);
            if stopped > 0 {
                chance *= (100 - stopped) as f64 / 100.0;
                outcome.explain(defence.reason, chance);
            }
        }
    }
    outcome.propose(Axis::CHANCE, chance);
    Ok(())
}

fn strike(game: &mut Game, action: &Action, outcome: &Outcome) {
    let Ok((who, victim)) = parties(&game.world, action) else { return };
    let lay = position(&game.world, victim);
    if engage(game, who, victim).is_err() || !are_together(&game.world, who, victim) {
        return;
    }
    let roll = game.world.luck().fraction() * 100.0;
    let lands = roll < outcome.get(Axis::CHANCE).unwrap_or(0.0);
    let is_past = |reason| outcome.reason(reason).is_some_and(|chance| roll >= chance);
    let defence = DEFENCES.iter().find(|defence| !lands && !is_past(UNDEFENDED) && is_past(defence.reason));
    if let Some(skill) = weapon_skill(&game.world, who).filter(|_| lands || defence.is_some()) {
        improve(game, who, skill, true, 5);
    }
    if let Some(defence) = defence {
        rouse(game, victim);
        unveil(game, who);
        tell(game, scene(who, victim).blow(false), defence.messages);
        return improve(game, victim, defence.skill, true, 6);
    }

    let amount = if lands { force(game, who, lay, is_backstab(action)) } else { 0 };
    let (ruleset, attack) = (std::sync::Arc::clone(game.world.ruleset()), manner(&game.world, who));
    let noun = ruleset.attack.get(&attack).filter(|_| attack != Attack::NONE).map_or("", |rule| &rule.noun);
    let noun = Some(if is_backstab(action) { "backstab" } else { noun });
    let (harm, weapon) = (Some(harm(&game.world, attack)), equipment::weapon(&game.world, who));
    if hurt(game, Blow { origin: Some(who), victim, amount, harm, noun, weapon })
        && let Some(weapon) = weapon
    {
        enchantments::bite(game, who, victim, weapon);
    }
}

/// What a swing deals to a victim who lay so, before any reduction.
fn force(game: &mut Game, who: Id, lay: Position, is_backstab: bool) -> i32 {
    let mut damage = plain_force(&game.world, who);
    let (skill, roll) = (proficiency(&game.world, who, Skill::ENHANCED_DAMAGE), game.world.luck().percent());
    if roll <= skill {
        damage += 2 * (damage * i64::from(roll) / 300);
        improve(game, who, Skill::ENHANCED_DAMAGE, true, 6);
    }
    let world = &game.world;
    damage = match lay {
        Position::Fighting | Position::Standing => damage,
        Position::Resting | Position::Sitting => damage * 3 / 2,
        _ => damage * 2,
    };
    if let Some((_, weapon)) = wielded(world, who).filter(|_| is_backstab) {
        let step = if weapon.class == WeaponClass::DAGGER { 8 } else { 10 };
        damage = damage.saturating_mul(2 + level(world, who) / step);
    }
    damage = damage.saturating_add(i64::from(damroll(world, who)) * mastery(world, who).min(100) / 100);
    narrow(damage).min(world.ruleset().combat.most_damage).max(1)
}

fn plain_force(world: &World, who: Id) -> i64 {
    let (luck, mastery) = (world.luck(), mastery(world, who));
    let Some((_, weapon)) = wielded(world, who) else {
        return match world.mob(who) {
            Some(mob) => Dice { bonus: 0, ..mob.sheet.damage_dice }.roll(luck).into(),
            None => luck.between(1 + 4 * mastery / 100, 2 * level(world, who) / 3 * mastery / 100),
        };
    };
    let damage = i64::from(weapon.damage.roll(luck)) * mastery / 100;
    let damage = if has_shield(world, who) { damage } else { damage * 11 / 10 };
    let is_sharp = equipment::weapon(world, who).is_some_and(|id| stats::weapon_is(world, id, WeaponFlag::SHARP));
    match is_sharp.then(|| i64::from(luck.percent())).filter(|&roll| roll <= mastery / 8) {
        Some(roll) => 2 * damage + 2 * damage * roll / 100,
        None => damage,
    }
}
