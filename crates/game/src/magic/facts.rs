//! What a spell's formulas can ask about the caster, the target and the casting.

use super::working::Working;
use crate::combat;
use crate::living::weather::{self, Sky};
use runehold_rules::{effects, stats};
use runehold_world::ruleset::{Circumstance, Fact, Formula, Quality};
use runehold_world::{Id, World};

impl Working<'_> {
    pub fn reckon(&self, world: &World, formula: &Formula) -> i32 {
        formula.reckon(world.luck(), &|fact| match fact {
            Fact::Caster(asked) => quality(world, self.caster, asked),
            Fact::Target(asked) => quality(world, self.target, asked),
            Fact::Casting(Circumstance::Level) => self.level,
            Fact::Casting(Circumstance::Amount) => self.amount,
            Fact::Casting(Circumstance::Saved) => self.saved.into(),
            Fact::Casting(Circumstance::Own) => (self.target == self.caster).into(),
            Fact::Casting(Circumstance::Aimed) => (self.target == self.aimed).into(),
            Fact::Casting(Circumstance::Alike) => (leaning(world, self.caster) == leaning(world, self.target)).into(),
            Fact::Casting(Circumstance::Raining) => is_raining(world).into(),
        })
    }

    /// A test that is not given holds.
    pub fn holds(&self, world: &World, test: &Option<Formula>) -> bool {
        test.as_ref().is_none_or(|test| self.reckon(world, test) != 0)
    }

    /// A step's own level, or else the spell's.
    pub fn level_by(&self, world: &World, own: &Option<Formula>) -> i32 {
        own.as_ref().map_or(self.level, |level| self.reckon(world, level).max(0))
    }
}

pub(super) fn is_raining(world: &World) -> bool {
    weather::sky(world) >= Sky::Raining
}

/// Of a character or an item.
pub(super) fn level_of(world: &World, id: Id) -> i32 {
    world.character(id).map(|character| character.level()).or(world.item(id).map(|item| item.level)).unwrap_or(0)
}

/// 1 for the good, -1 for the evil, and 0 for the rest.
fn leaning(world: &World, id: Id) -> i32 {
    (quality(world, id, Quality::Alignment) / 350).signum()
}

fn quality(world: &World, id: Id, asked: Quality) -> i32 {
    let (character, vitals) = (world.character(id), world.vitals(id));
    match asked {
        Quality::Level => level_of(world, id),
        Quality::Hp => vitals.map_or(0, |vitals| vitals.hp),
        Quality::Mana => vitals.map_or(0, |vitals| vitals.mana),
        Quality::Moves => vitals.map_or(0, |vitals| vitals.moves),
        Quality::Alignment => character.map_or(0, |character| character.alignment()),
        Quality::Good => (leaning(world, id) > 0).into(),
        Quality::Evil => (leaning(world, id) < 0).into(),
        Quality::Sex => stats::sex(world, id) as i32,
        Quality::Player => world.player(id).is_some().into(),
        Quality::Fighting => combat::opponent(world, id).is_some().into(),
        Quality::Stat(stat) => stats::stat(world, id, stat),
        Quality::Has(affect) => stats::has(world, id, affect).into(),
        Quality::Is(flag) => stats::mob_is(world, id, flag).into(),
        Quality::Tactic(tactic) => stats::innate(world, id, |traits| &traits.tactics, tactic).into(),
        Quality::Immune(harm) => stats::is_immune(world, id, harm).into(),
        Quality::Room(flag) => super::travel::room_is(world, id, &[flag]).into(),
        Quality::Flag(flag) => stats::item_is(world, id, flag).into(),
        Quality::Weapon(flag) => stats::weapon_is(world, id, flag).into(),
        Quality::Under(name) => effects::on(world, id).any(|(_, effect, _)| effect.definition == name).into(),
    }
}
