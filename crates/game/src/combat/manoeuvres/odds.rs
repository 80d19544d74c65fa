//! When each manoeuvre can be tried, and what helps or hinders it.

use super::Odds;
use crate::actions::require;
use crate::combat::prowess::{handling, weapon_skill};
use crate::combat::*;
use crate::scene::is_awake;
use runehold_rules::{carrying, effects, equipment};
use runehold_world::*;

pub(super) const BERSERK_MANA: i32 = 50;

pub(super) fn size(world: &World, who: Id) -> i64 {
    world.character(who).map_or(0, |character| stats::size(world, character) as i64)
}

impl Odds<'_> {
    fn add(&mut self, reason: &'static str, amount: i64) {
        if amount != 0 {
            self.total += amount;
            self.outcome.explain(reason, amount as f64);
        }
    }

    fn add_speed(&mut self, when_outpaced: i64) {
        let is_quick = |id| has_tactic(self.world, id, Tactic::FAST) || stats::has(self.world, id, Affect::HASTE);
        self.add("speed", 10 * i64::from(is_quick(self.who)) - when_outpaced * i64::from(is_quick(self.victim)));
    }

    fn add_levels(&mut self, each: i64) {
        self.add("levels", each * (level(self.world, self.who) - level(self.world, self.victim)));
    }

    /// The actor's attribute against so many sixths of the victim's.
    fn add_contest(&mut self, own: Stat, theirs: Stat, sixths: i64) {
        self.add("attributes", stat(self.world, self.who, own) - stat(self.world, self.victim, theirs) * sixths / 6);
    }

    fn check_fair_game(&self) -> Reply {
        require(self.who != self.victim, "You cannot do that to yourself.")?;
        may_open(self.world, self.who, self.victim)
    }

    fn check_upright(&self) -> Reply {
        require(position(self.world, self.victim) >= Position::Fighting, "They are down already.")
    }

    fn check_opponent(&self) -> Reply {
        require(opponent(self.world, self.who) == Some(self.victim), NOT_FIGHTING)
    }
}

pub(super) fn backstab(odds: &mut Odds) -> Reply {
    let Odds { world, who, victim, .. } = *odds;
    require(!is_fighting(world, who), "Nobody will turn their back on you in the middle of a fight.")?;
    odds.check_fair_game()?;
    require(equipment::weapon(world, who).is_some(), "You need a weapon in your hand for that.")?;
    let (hp, most) = hit_points(world, victim);
    require(hp >= most / 3, "They are too badly hurt to let anyone near.")?;
    if odds.total >= 2 && !is_awake(world, victim) {
        odds.add("a sleeping victim", 100);
    }
    Ok(())
}

pub(super) fn bash(odds: &mut Odds) -> Reply {
    let Odds { world, who, victim, .. } = *odds;
    odds.check_fair_game()?;
    odds.check_upright()?;
    let taller = size(world, who) - size(world, victim);
    odds.add("weight", carrying::weight(world, who) / 250 - carrying::weight(world, victim) / 200);
    odds.add("size", taller * if taller < 0 { 15 } else { 10 });
    odds.add_contest(Stat::STR, Stat::DEX, 8);
    odds.add("armour", -i64::from(armour_class(world, victim, Stat::AC_BASH)) / 25);
    odds.add_speed(30);
    odds.add_levels(1);
    if world.player(victim).is_some() {
        odds.add("dodging", -3 * (i64::from(proficiency(world, victim, Skill::DODGE)) - odds.total).max(0));
    }
    Ok(())
}

pub(super) fn berserk(odds: &mut Odds) -> Reply {
    let Odds { world, who, victim, .. } = *odds;
    require(who == victim, SENSELESS)?;
    let is_frenzied = effects::on(world, who).any(|(_, effect, _)| effect.definition == EffectName::FRENZY);
    require(!is_frenzied && !stats::has(world, who, Affect::BERSERK), "You are as angry as you can be.")?;
    require(!stats::has(world, who, Affect::CALM), "You are too much at peace.")?;
    require(world.vitals(who).is_some_and(|vitals| vitals.mana >= BERSERK_MANA), "You lack the mana for it.")?;
    let (hp, most) = hit_points(world, who);
    odds.add("being in a fight", 10 * i64::from(position(world, who) == Position::Fighting));
    odds.add("wounds", 25 - hp * 100 / most / 2);
    Ok(())
}

pub(super) fn dirt(odds: &mut Odds) -> Reply {
    let Odds { world, who, victim, .. } = *odds;
    odds.check_fair_game()?;
    require(!stats::has(world, victim, Affect::BLIND), "They cannot see as it is.")?;
    let ground = world.location(who).and_then(|room| world.ruleset().combat.dirt.get(&world.room(room)?.sector));
    odds.add("the ground", (*ground.ok_or("There is no dirt here.")?).into());
    odds.add_contest(Stat::DEX, Stat::DEX, 12);
    odds.add_speed(25);
    odds.add_levels(2);
    Ok(())
}

pub(super) fn disarm(odds: &mut Odds) -> Reply {
    let Odds { world, who, victim, total, .. } = *odds;
    odds.check_opponent()?;
    let with_weapon = match equipment::weapon(world, who) {
        Some(_) => total * handling(world, who, weapon_skill(world, who)) / 100,
        None => {
            let bare = i64::from(proficiency(world, who, Skill::HAND_TO_HAND));
            let is_able = bare > 0 && (world.mob(who).is_none() || has_tactic(world, who, Tactic::DISARM));
            require(is_able, "You cannot do that with bare hands.")?;
            total * bare / 150
        }
    };
    require(equipment::weapon(world, victim).is_some(), "They have no weapon to lose.")?;
    let theirs = weapon_skill(world, victim);
    odds.add("your weapon", with_weapon - total);
    odds.add("their weapon", (handling(world, who, theirs) / 2 - handling(world, victim, theirs)) / 2);
    odds.add_contest(Stat::DEX, Stat::STR, 12);
    odds.add_levels(2);
    Ok(())
}

pub(super) fn kick(odds: &mut Odds) -> Reply {
    odds.check_opponent()
}

pub(super) fn rescue(odds: &mut Odds) -> Reply {
    let Odds { world, who, victim: friend, .. } = *odds;
    require(who != friend, "To save yourself, flee.")?;
    require(world.mob(who).is_some() || world.player(friend).is_some(), "That creature can look after itself.")?;
    let enemy = opponent(world, friend).ok_or("They are in no danger.")?;
    require(opponent(world, who) != Some(friend) && enemy != who, "It is you that they need saving from.")?;
    require(world.player(enemy).is_some() || same_group(world, who, friend), "That is someone else's fight.")?;
    // This roll may equal the skill.
    odds.total += 1;
    may_attack(world, who, enemy)
}

pub(super) fn trip(odds: &mut Odds) -> Reply {
    let Odds { world, who, victim, .. } = *odds;
    odds.check_fair_game()?;
    require(!stats::has(world, victim, Affect::FLYING), "They are in the air, and cannot be tripped.")?;
    odds.check_upright()?;
    odds.add("size", 10 * (size(world, who) - size(world, victim)).min(0));
    odds.add_contest(Stat::DEX, Stat::DEX, 9);
    odds.add_speed(20);
    odds.add_levels(2);
    Ok(())
}
