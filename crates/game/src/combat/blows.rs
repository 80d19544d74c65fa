//! Damage. A bare amount is taken as it stands. One with a `harm` or a `noun` is a blow: it starts a fight, is
//! reduced by the victim's protections, and is told to the room.

use super::fights::{rouse, unveil};
use super::prowess::is_drunk;
use super::*;
use crate::Game;
use runehold_rules::{Outcome, Rule, equipment, perform, quality};
use runehold_world::*;

pub const DAMAGE: Rule<Game> = Rule { propose, answer: withstand, apply: wound, conclude: react };

#[derive(Clone, Copy)]
pub struct Blow<'a> {
    pub origin: Option<Id>,
    pub victim: Id,
    /// At 0 it is a miss, which starts a fight all the same.
    pub amount: i32,
    pub harm: Option<Harm>,
    /// What it is called, as in "Your fireball mauls the troll". With none, the caller does the telling.
    pub noun: Option<&'a str>,
    pub weapon: Option<Id>,
}

impl<'a> Blow<'a> {
    /// Of no particular harm, and untold.
    pub fn new(origin: impl Into<Option<Id>>, victim: Id, amount: i32) -> Self {
        Self { origin: origin.into(), victim, amount, harm: None, noun: None, weapon: None }
    }

    pub fn harm(self, harm: impl Into<Option<Harm>>) -> Self {
        Self { harm: harm.into(), ..self }
    }

    pub fn noun(self, noun: &'a str) -> Self {
        Self { noun: Some(noun), ..self }
    }
}

/// Deals a blow, and returns whether it took any hit points. The victim may be dead and gone by then.
pub fn hurt(game: &mut Game, Blow { origin, victim, amount, harm, noun, weapon }: Blow) -> bool {
    let origin = origin.filter(|&origin| game.world.exists(origin));
    let action = Action::new(ActionClass::DAMAGE, origin, victim)
        .with("amount", amount)
        .with("harm", harm.map_or("", Harm::as_str))
        .with("noun", noun.map(str::to_owned))
        .with("weapon", weapon);
    if assailant(&game.world, &action).is_some_and(|who| engage(game, who, victim).is_err()) {
        return false;
    }
    perform(game, &action).is_ok_and(|outcome| outcome.is_done() && outcome.whole(Axis::DAMAGE) > 0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Susceptibility {
    Immune,
    Resistant,
    Normal,
    Vulnerable,
}

/// What is said of the harm itself counts before what is said of all weapons, or of all magic.
pub fn susceptibility(world: &World, who: Id, harm: Harm) -> Susceptibility {
    let family = if matches!(harm, Harm::BASH | Harm::PIERCE | Harm::SLASH) { Harm::WEAPON } else { Harm::MAGIC };
    let stated = |harm| match () {
        () if stats::is_immune(world, who, harm) => Some(Susceptibility::Immune),
        () if stats::is_resistant(world, who, harm) => Some(Susceptibility::Resistant),
        () => stats::is_vulnerable(world, who, harm).then_some(Susceptibility::Vulnerable),
    };
    stated(harm).or_else(|| stated(family)).unwrap_or(Susceptibility::Normal)
}

fn is_blow(action: &Action) -> bool {
    ["harm", "noun"].into_iter().any(|name| action.detail(name).as_text().is_some())
}

/// The character in the room who is to answer for a blow.
fn assailant(world: &World, action: &Action) -> Option<Id> {
    action.origin.filter(|&who| is_blow(action) && who != action.target && are_together(world, who, action.target))
}

fn propose(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let world = &game.world;
    let mut amount = action.detail("amount").as_number().unwrap_or(0.0);
    let weapon = action.detail("weapon").as_entity().and_then(|weapon| world.item(weapon));
    if let Some(weapon) = weapon.filter(|_| world.ruleset().quality.scales) {
        amount = quality::scale(world, weapon, amount as i32).into();
    }
    if is_blow(action) {
        if let Some(who) = action.origin.filter(|&who| world.character(who).and(world.vitals(action.target)).is_some())
        {
            may_attack(world, who, action.target)?;
        }
        outcome.explain("dealt", amount);
        for (threshold, reason) in [(35.0, "after halving what is over 35"), (80.0, "after halving what is over 80")] {
            if amount > threshold {
                amount = threshold + ((amount - threshold) / 2.0).floor();
                outcome.explain(reason, amount);
            }
        }
    }
    outcome.propose(Axis::DAMAGE, amount);
    Ok(())
}

const IMMUNITY: &str = "after immunity";

/// An item or a room has no hit points, but its behaviours may make something of damage.
fn withstand(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, victim) = (&game.world, action.target);
    wounds::check_living(world, victim)?;
    if !is_blow(action) || world.character(victim).is_none() {
        return Ok(());
    }
    let mut damage = i64::from(narrow(outcome.whole(Axis::DAMAGE)));
    let ward = match leaning(world, action.origin.unwrap_or(victim)) {
        "evil" => Some(Affect::PROTECT_EVIL),
        "good" => Some(Affect::PROTECT_GOOD),
        _ => None,
    };
    let has = |affect| stats::has(world, victim, affect);
    let mut reduce = |damage: &mut i64, to: i64, reason| {
        *damage = to;
        outcome.explain(reason, to as f64);
    };
    if let was @ 2.. = damage
        && is_drunk(world, victim)
    {
        reduce(&mut damage, was * 9 / 10, "after drink");
    }
    if let was @ 2.. = damage
        && has(Affect::SANCTUARY)
    {
        reduce(&mut damage, was / 2, "after sanctuary");
    }
    if let was @ 2.. = damage
        && ward.is_some_and(has)
    {
        reduce(&mut damage, was - was / 4, "after protection");
    }
    let (was, harm) = (damage, action.detail("harm").as_text().and_then(Harm::find));
    match harm.map(|harm| susceptibility(world, victim, harm)) {
        Some(Susceptibility::Immune) => reduce(&mut damage, 0, IMMUNITY),
        Some(Susceptibility::Resistant) => reduce(&mut damage, was - was / 3, "after resistance"),
        Some(Susceptibility::Vulnerable) => reduce(&mut damage, was + was / 2, "after vulnerability"),
        Some(Susceptibility::Normal) | None => {}
    }
    outcome.propose(Axis::DAMAGE, damage as f64);
    Ok(())
}

fn wound(game: &mut Game, action: &Action, outcome: &Outcome) {
    let (victim, lost) = (action.target, narrow(outcome.whole(Axis::DAMAGE)).max(0));
    if let Some(who) = assailant(&game.world, action) {
        engage(game, who, victim).ok();
        rouse(game, victim);
        unveil(game, who);
    }
    if let Some(noun) = action.detail("noun").as_text() {
        let is_immune = lost == 0 && outcome.reason(IMMUNITY).is_some();
        wounds::tell_blow(game, action.origin, victim, noun, (!is_immune).then_some(lost));
    }
    if lost > 0 && position(&game.world, victim) > Position::Dead {
        wear_down(&mut game.world, victim, action.detail("weapon").as_entity());
        wounds::take(game, victim, lost, is_blow(action));
    }
}

fn wear_down(world: &mut World, victim: Id, weapon: Option<Id>) {
    if world.ruleset().quality.wear_chance > 0 {
        let armour = equipment::primed(world, victim).filter(|(_, item)| item.armour.is_some());
        let armour: Vec<Id> = armour.map(|(id, _)| id).collect();
        for item in [weapon, world.luck().pick(&armour).copied()].into_iter().flatten() {
            quality::wear_down(world, item);
        }
    }
}

fn react(game: &mut Game, action: &Action, outcome: &Outcome) {
    if wounds::is_spent(&game.world, action.target) {
        death::succumb(game, action.origin, action.target);
    } else if outcome.whole(Axis::DAMAGE) > 0 && assailant(&game.world, action).is_some() {
        retreat::lose_nerve(game, action.target);
    }
}
