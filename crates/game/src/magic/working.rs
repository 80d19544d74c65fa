//! A spell under way: each step in turn, until one fails or the caster or the target is gone.

use super::{release, saves};
use crate::scene::is_awake;
use crate::{Game, Scene, combat, find, living};
use runehold_rules::Host;
use runehold_session::Kind;
use runehold_text::Text;
use runehold_world::ruleset::spells::*;
use runehold_world::*;
use std::ops::ControlFlow;

/// Whether the spell goes on.
pub(super) type Flow = ControlFlow<()>;

#[derive(Clone, Copy)]
pub(super) struct Working<'a> {
    pub spell: Skill,
    pub level: i32,
    pub caster: Id,
    /// What it was cast at, and what its steps now work on.
    pub aimed: Id,
    pub target: Id,
    /// What the caster typed after the spell's name.
    pub words: &'a str,
    pub amount: i32,
    pub saved: bool,
}

impl<'a> Working<'a> {
    pub fn new(spell: Skill, level: i32, caster: Id, target: Id, words: &'a str) -> Self {
        Self { spell, level, caster, aimed: target, target, words, amount: 0, saved: false }
    }

    pub fn work(mut self, game: &mut Game, spell: &Spell) {
        self.level = self.level_by(&game.world, &spell.level);
        let steps = if game.world.item(self.target).is_some() { &spell.item_steps } else { &spell.steps };
        _ = self.take(game, steps);
    }

    fn take(&mut self, game: &mut Game, steps: &[Shape]) -> Flow {
        steps.iter().try_for_each(|step| {
            if game.world.exists(self.caster) && game.world.exists(self.target) {
                self.step(game, step)
            } else {
                Flow::Break(())
            }
        })
    }

    fn step(&mut self, game: &mut Game, shape: &Shape) -> Flow {
        let world = &game.world;
        match shape {
            Shape::Say(telling) | Shape::Fail(telling) | Shape::Backfire(telling)
                if !self.holds(world, &telling.when) => {}
            Shape::Say(telling) => self.say(game, telling),
            Shape::Fail(telling) => {
                self.say(game, telling);
                return Flow::Break(());
            }
            Shape::Backfire(telling) => {
                self.target = self.caster;
                self.say(game, telling);
            }
            Shape::Only(branch) if self.reckon(world, &branch.when) == 0 => {}
            Shape::Only(branch) => self.take(game, &branch.steps)?,
            Shape::Each(sweep) => self.sweep(game, sweep)?,
            Shape::Roll(amount) => self.amount = self.reckon(world, amount),
            Shape::Save(save) => {
                let level = self.level_by(world, &save.level);
                self.saved = self.is_resisted(game, level, Some(save.harm));
            }
            Shape::Damage(damage) => self.damage(game, damage)?,
            Shape::Element(element) => self.element(game, element),
            Shape::Heal(amount) => self.heal(game, amount)?,
            Shape::Change(change) => self.change(game, change),
            Shape::Effect(bestowal) => self.bestow(game, bestowal)?,
            Shape::Dispel(dispel) => self.dispel(game, dispel)?,
            Shape::Cleanse(cleanse) => self.cleanse(game, cleanse)?,
            Shape::Create(creation) => self.create(game, creation)?,
            Shape::Seek(errand) => self.seek(game, *errand)?,
            Shape::Travel(journey) => self.travel(game, *journey)?,
            Shape::Consume(component) => self.consume(game, *component)?,
            Shape::Spell(Echo { name: Some(name), level }) => {
                let level = self.level_by(world, level);
                release(game, *name, level, self.caster, self.target);
            }
            Shape::Spell(_) => {}
            Shape::Handler(name) => game.hooks().handler(game, name, self.target, &self.for_scripts()),
            Shape::Knack(knack) => self.knack(game, *knack)?,
        }
        Flow::Continue(())
    }

    fn knack(&self, game: &mut Game, knack: Knack) -> Flow {
        match knack {
            Knack::Identify => self.identify(game),
            Knack::Locate => self.locate(game),
            Knack::DetectPoison => self.detect_poison(game),
            Knack::Farsight => game.compel(self.caster, &format!("scan {}", self.words)),
            Knack::Ventriloquise => self.ventriloquise(game)?,
            Knack::Reveal => self.reveal(game),
            Knack::EnchantArmour | Knack::EnchantWeapon => self.enchant(game, knack == Knack::EnchantWeapon)?,
            Knack::Recharge => self.recharge(game)?,
            Knack::Fill => self.fill(game)?,
            Knack::Taint => self.taint(game)?,
            Knack::HeatMetal => self.heat_metal(game)?,
            Knack::ChainLightning => self.chain_lightning(game),
            Knack::Becalm => self.becalm(game)?,
            Knack::Pacify => combat::stop_fighting(game, self.target),
            Knack::Enthral => self.enthral(game)?,
            Knack::Slumber => self.slumber(game),
            Knack::Weather => self.sway_weather(game)?,
        }
        Flow::Continue(())
    }

    fn sweep(&self, game: &mut Game, sweep: &Sweep) -> Flow {
        let room = game.world.location(self.caster);
        for target in self.company(&game.world) {
            let (world, mut one) = (&game.world, Self { target, ..*self });
            if world.location(self.caster) != room {
                return Flow::Break(());
            }
            let belongs = || match sweep.among {
                Crowd::Everyone => true,
                Crowd::Foes => combat::may_harm_in_area(world, self.caster, target),
                Crowd::Group => living::company::same_group(world, self.caster, target),
            };
            if world.location(target) == room && belongs() && one.holds(world, &sweep.when) {
                _ = one.take(game, &sweep.steps);
            }
        }
        Flow::Continue(())
    }

    /// Everyone in the caster's room, the caster too.
    pub fn company(&self, world: &World) -> Vec<Id> {
        world.location(self.caster).into_iter().flat_map(|room| find::characters_in(world, room)).collect()
    }

    pub fn is_resisted(&self, game: &mut Game, level: i32, harm: Option<Harm>) -> bool {
        saves::saves_against(game, Some(self.caster), level, self.target, harm)
    }

    fn for_scripts(&self) -> Value {
        let mut arg = Table::default();
        arg.set("spell", self.spell.as_str());
        arg.set("caster", self.caster);
        arg.set("level", self.level);
        arg.set("words", self.words.to_owned());
        arg.set("amount", self.amount);
        arg.set("saved", self.saved);
        arg.into()
    }

    pub fn scene(&self) -> Scene<'static> {
        Scene::of(self.caster).target(self.target)
    }

    pub fn fail(&self, game: &mut Game, why: &str) -> Flow {
        self.scene().tell_actor(game, why);
        Flow::Break(())
    }

    /// Shows one line to the caster and to onlookers alike.
    pub fn show(&self, game: &mut Game, line: &str) {
        self.scene().tell(game, line, line);
    }

    fn say(&self, game: &mut Game, telling: &Telling) {
        let Telling { caster, target, others, area, sky, .. } = telling;
        let lines = if self.caster == self.target { [target, caster] } else { [caster, others] };
        self.scene().tell_actor(game, lines.into_iter().find(|line| !line.is_empty()).map_or("", String::as_str));
        self.scene().tell_target(game, target);
        self.scene().tell_others(game, others);
        for (line, reaches_indoors) in [(area, true), (sky, false)].into_iter().filter(|(line, _)| !line.is_empty()) {
            let world = &game.world;
            let notices = |&id: &Id| {
                let room = world.location(id).filter(|&room| Some(room) != world.location(self.caster));
                let is_outdoors = |room: &Room| !room.flags.has(RoomFlag::INDOORS) && is_awake(world, id);
                room.and_then(|room| world.room(room)).is_some_and(|room| reaches_indoors || is_outdoors(room))
            };
            let area = world.area_of(self.caster).and_then(|area| world.area(area));
            let hearers: Vec<Id> = area.into_iter().flat_map(Region::players).copied().filter(notices).collect();
            game.send_all(&hearers, Kind::Event, Text::markup(line));
        }
    }
}
