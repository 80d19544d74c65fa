//! A small world to fight in, where behaviours can take the luck out of a roll.

pub use runehold_game::combat::{self, Blow};
pub use runehold_rules::{equipment, stats};
pub use runehold_session::{Control, SessionId};
pub use runehold_world::*;

use runehold::Stage;
use runehold_rules::equipment::Operation;
use runehold_rules::{Action, effects, perform, skills};
use std::ops::{Deref, DerefMut};

pub const DUMMY: u32 = 1;
pub const RAT: u32 = 2;
pub const CLUB: u32 = 1;
pub const KNIFE: u32 = 2;
pub const BUCKLER: u32 = 3;
pub const ROUND: Span = Span::seconds(3);

pub struct Ring(Stage);

impl Deref for Ring {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.0
    }
}

impl DerefMut for Ring {
    fn deref_mut(&mut self) -> &mut Stage {
        &mut self.0
    }
}

impl Ring {
    pub fn new() -> Self {
        Self::with_rules("")
    }

    pub fn with_rules(rules: &str) -> Self {
        Self(Stage::with_files(&[
            ("areas/ring.toml", include_str!("ring.toml")),
            ("scripts/ring.luau", include_str!("ring.luau")),
            ("rules/places.toml", "places = { start = 1, recall = 5, revival = 5 }"),
            ("rules/test.toml", rules),
        ]))
    }

    /// A warrior of level 20 and a dummy that never hits back, in the ring.
    pub fn sparring() -> (Self, SessionId, Id, Id) {
        let mut ring = Self::new();
        let (session, who) = ring.fighter("Ana", "warrior");
        let dummy = ring.mob(DUMMY, &["passive"]);
        (ring, session, who, dummy)
    }

    /// Of level 20, with 1,000 hit points, no skill and nothing that strength or dexterity adds to.
    pub fn fighter(&mut self, name: &str, class: &str) -> (SessionId, Id) {
        let session = self.player(name, 1, 20, None, Some(class));
        let who = self.character(session);
        let character = self.world_mut().character_mut(who).unwrap();
        character.skills.clear();
        character.stats.extend([(Stat::STR, 13), (Stat::DEX, 13), (Stat::MAX_HP, 1000)]);
        character.vitals.hp = 1000;
        self.sheet(who).needs.clear();
        self.heard(session);
        (session, who)
    }

    pub fn mob(&mut self, vnum: u32, behaviours: &[&str]) -> Id {
        let mob = self.game_mut().spawn_mob(Vnum(vnum), Id(1)).unwrap();
        behaviours.iter().for_each(|name| self.attach(mob, name));
        mob
    }

    pub fn attach(&mut self, who: Id, behaviour: &str) {
        let code = format!(
            "for _, it in world.room({}).contents do if it.id == {who} then it:attach('{behaviour}') end end",
            self.world().location(who).unwrap()
        );
        self.eval(&code);
    }

    pub fn eval(&mut self, code: &str) -> String {
        self.control(Control::Eval { code: code.into() }).unwrap()
    }

    pub fn template(&mut self, mob: Id) -> &mut MobTemplate {
        self.world_mut().mob_mut(mob).unwrap().sheet.edit()
    }

    pub fn sheet(&mut self, who: Id) -> &mut Player {
        self.world_mut().player_mut(who).unwrap()
    }

    pub fn vitals(&mut self, who: Id) -> &mut Vitals {
        self.world_mut().vitals_mut(who).unwrap()
    }

    pub fn hp(&self, who: Id) -> i32 {
        self.world().vitals(who).unwrap().hp
    }

    pub fn opponent(&self, who: Id) -> Option<Id> {
        self.world().vitals(who).unwrap().opponent
    }

    pub fn teach(&mut self, who: Id, skill: Skill, value: i32) {
        skills::set_value(self.world_mut(), who, skill, value).unwrap();
    }

    pub fn equip(&mut self, who: Id, vnum: u32) -> Id {
        let item = self.game_mut().spawn_item(Vnum(vnum), who).unwrap();
        let way =
            if self.world().item(item).unwrap().weapon.is_some() { template::Way::Wield } else { template::Way::Wear };
        assert!(perform(self.game_mut(), &Operation { way, on: true }.action(who, item)).unwrap().is_done());
        item
    }

    pub fn grant(&mut self, who: Id, modifier: Modifier) {
        let effect = Effect { modifiers: [modifier].into(), ..Effect::new(EffectName::SKILL_MODIFIER) };
        effects::add(self.game_mut(), who, effect).unwrap();
    }

    pub fn put(&mut self, who: Id, room: u64) {
        runehold_rules::placing::relocate(self.game_mut(), who, Id(room)).unwrap();
    }

    pub fn engage(&mut self, who: Id, victim: Id) {
        combat::engage(self.game_mut(), who, victim).unwrap();
    }

    pub fn group(&mut self, member: Id, leader: Id) {
        self.world_mut().set_master(member, Some(leader));
        self.world_mut().character_mut(member).unwrap().leader = Some(leader);
    }

    /// The hit points that a blow takes.
    pub fn hurt(&mut self, blow: Blow) -> i32 {
        let before = self.hp(blow.victim);
        combat::hurt(self.game_mut(), blow);
        before - self.world().vitals(blow.victim).map_or(0, |vitals| vitals.hp)
    }

    pub fn turn(&mut self, who: Id, victim: Id) {
        perform(self.game_mut(), &Action::new(ActionClass::ROUND, who, victim)).unwrap();
    }

    /// One swing: its chance, and the hit points that it took.
    pub fn swing(&mut self, who: Id, victim: Id) -> (f64, i32) {
        let before = self.hp(victim);
        let outcome = perform(self.game_mut(), &Action::new(ActionClass::SWING, who, victim)).unwrap();
        (outcome.get(Axis::CHANCE).unwrap(), before - self.hp(victim))
    }

    /// The chance of a manoeuvre, which is then tried.
    pub fn chance(&mut self, who: Id, skill: Skill, victim: Id) -> f64 {
        let action = Action::new(ActionClass::MANOEUVRE, who, victim).with("skill", skill.as_str());
        perform(self.game_mut(), &action).unwrap().get(Axis::CHANCE).unwrap()
    }

    pub fn wait_of(&self, who: Id) -> Span {
        self.world().vitals(who).unwrap().ready_at - self.world().now()
    }

    pub fn items(&self, holder: Id) -> Vec<String> {
        let world = self.world();
        world.contents(holder).iter().filter_map(|&id| Some(world.item(id)?.name.clone())).collect()
    }

    pub fn corpse(&self) -> Option<Id> {
        let is_corpse = |id: &Id| self.world().item(*id).is_some_and(|item| item.keywords.contains("corpse"));
        self.world().contents(Id(1)).iter().copied().rfind(is_corpse)
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
