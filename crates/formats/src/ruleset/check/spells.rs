//! What a spell can get wrong. An effect or a handler that it names may be a script's, so those are left to later.

use super::{Check, leads_back};
use runehold_world::ruleset::spells::{Shape, Spell};
use runehold_world::ruleset::{Fact, Quality};
use runehold_world::*;

const STEPS: &str = "spell.steps";
const ELEMENTS: [Harm; 5] = [Harm::ACID, Harm::COLD, Harm::FIRE, Harm::LIGHTNING, Harm::POISON];

impl Check<'_> {
    pub(super) fn spell(&mut self, name: Skill, spell: &Spell) {
        self.require(spell.mana >= 0, "spell.mana", "cannot be less than 0");
        self.require(!spell.shapes().is_empty(), STEPS, "needs at least one step");
        self.names("spell.inborn", spell.inborn);
        for shape in spell.shapes() {
            self.shape(shape);
        }
        for formula in spell.shapes().into_iter().flat_map(Shape::formulas).chain(&spell.level) {
            for fact in formula.facts() {
                if let Fact::Caster(quality) | Fact::Target(quality) = fact {
                    self.quality(quality);
                }
            }
        }
        let released = |name| {
            let shapes = self.rules.skill.get(&name).and_then(|skill| skill.spell.as_ref()).map(Spell::shapes);
            let echo = |shape: &Shape| if let Shape::Spell(echo) = shape { echo.name } else { None };
            shapes.into_iter().flatten().filter_map(echo).collect()
        };
        let is_circular = leads_back(name, released);
        self.require(!is_circular, STEPS, "lead back to this spell");
    }

    fn shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Save(save) => self.names(STEPS, [save.harm]),
            Shape::Damage(damage) => self.names(STEPS, [damage.harm]),
            Shape::Element(element) => {
                let need =
                    format!("has the element `{}`, which is not acid, cold, fire, lightning or poison", element.harm);
                self.require(ELEMENTS.contains(&element.harm), STEPS, need);
            }
            Shape::Effect(bestowal) => {
                self.keys(STEPS, &bestowal.stats);
                self.names(STEPS, bestowal.save);
                self.modifiers(&bestowal.modifiers);
            }
            Shape::Dispel(dispel) => {
                self.require(!dispel.classes.is_empty(), STEPS, "has a `dispel` with no `classes`")
            }
            Shape::Cleanse(cleanse) => self.names(STEPS, cleanse.flags.iter().copied().chain(cleanse.unless)),
            Shape::Create(creation) => {
                let is_given = creation.item.vnum != Vnum::NONE || !creation.item.name.is_empty();
                self.require(is_given, STEPS, "has a `create` whose `item` has neither a `vnum` nor a `name`");
                self.item(&creation.item);
            }
            Shape::Consume(component) => self.names(STEPS, [*component]),
            Shape::Spell(echo) => {
                let skill = echo.name.map(|name| self.rules.skill.get(&name));
                let is_spell = skill.is_some_and(|skill| skill.is_none_or(|skill| skill.spell.is_some()));
                self.require(is_spell, STEPS, "has a `spell` step that needs the `name` of a spell");
                self.names(STEPS, echo.name);
            }
            _ => {}
        }
    }

    fn quality(&mut self, quality: Quality) {
        match quality {
            Quality::Stat(stat) => self.names(STEPS, [stat]),
            Quality::Has(affect) => self.names(STEPS, [affect]),
            Quality::Is(flag) => self.names(STEPS, [flag]),
            Quality::Tactic(tactic) => self.names(STEPS, [tactic]),
            Quality::Immune(harm) => self.names(STEPS, [harm]),
            Quality::Room(flag) => self.names(STEPS, [flag]),
            Quality::Flag(flag) => self.names(STEPS, [flag]),
            Quality::Weapon(flag) => self.names(STEPS, [flag]),
            _ => {}
        }
    }
}
