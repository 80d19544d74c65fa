//! Every spell, played in a small laboratory. Its dummies fail their saving throws unless told to make them, and
//! note what each blow would have been before their defences.

mod casting;
mod damage;
mod effects;
mod extending;
mod implements;
mod items;
mod rom;
mod travel;

use runehold::Stage;
use runehold_game::magic;
use runehold_rules::{effects as kernel, placing, stats};
use runehold_session::SessionId;
use runehold_world::*;

const AREA: &str = r#"
version = 1
room = [
  { vnum = 1, name = "The Laboratory", sector = "city", exits.north = { to = 2 } },
  { vnum = 2, name = "The Yard", sector = "city", exits.south = { to = 1 } },
  { vnum = 3, name = "The Chapel", flags = ["safe", "indoors", "law"] },
  { vnum = 4, name = "The Pit", flags = ["no_recall", "private"] },
]
mob = [
  { vnum = 1, name = "a dummy", keywords = "dummy", level = 10, hit_dice = [1, 1, 999999], mana_dice = [1, 1, 99] },
  { vnum = 2, name = "an angel", keywords = "angel", level = 20, hit_dice = [1, 1, 9999], traits.affects = ["sanctuary", "haste"] },
  { vnum = 3, name = "a ghoul", keywords = "ghoul", level = 5, hit_dice = [1, 1, 9999], traits.flags = ["undead"] },
  { vnum = 4, name = "a golem", keywords = "golem", level = 20, traits.immune = ["fire", "summon"], traits.resistant = ["cold"] },
]
item = [
  { vnum = 1, name = "a sword", keywords = "sword", type = "weapon", level = 6, wear = ["take", "wield"], weapon = { class = "sword", damage = [2, 6, 0], attack = "slash" } },
  { vnum = 2, name = "a helm", keywords = "helm", type = "armor", level = 6, wear = ["take", "head"], armour = { pierce = 3 } },
  { vnum = 3, name = "a loaf", keywords = "loaf", type = "food", wear = ["take"], food = { feeds = 2 } },
  { vnum = 4, name = "a flask", keywords = "flask", type = "drink", wear = ["take"], drink = { capacity = 500 } },
  { vnum = 5, name = "a warp stone", keywords = "stone", type = "warp_stone", wear = ["take", "hold"] },
  { vnum = 6, name = "a potion", keywords = "potion", type = "potion", wear = ["take"], magic = { level = 12, spells = ["armor", "fly"] } },
  { vnum = 7, name = "a scroll", keywords = "scroll", type = "scroll", wear = ["take"], magic = { level = 12, spells = ["faerie fire"] } },
  { vnum = 8, name = "a wand", keywords = "wand", type = "wand", wear = ["take", "hold"], magic = { level = 9, spells = ["cause light"], charges = 2, most_charges = 5 } },
  { vnum = 9, name = "a staff", keywords = "staff", type = "staff", wear = ["take", "hold"], magic = { level = 9, spells = ["cause light"], charges = 1 } },
  { vnum = 10, name = "a pill", keywords = "pill", type = "pill", wear = ["take"], magic = { level = 12, spells = ["shield"] } },
  { vnum = 11, name = "a ring", keywords = "ring", type = "jewelry", wear = ["take", "finger"], flags = ["nodrop", "noremove"] },
  { vnum = 12, name = "a club", keywords = "club", type = "weapon", wear = ["take", "wield"], weapon = { attack = "pound" } },
  { vnum = 13, name = "a sack", keywords = "sack", type = "container", wear = ["take"], container = { capacity = 50 } },
]
"#;

const SCRIPT: &str = r#"
behaviour {
    name = "dummy",
    attach = { mobs = { 1, 2, 3 } },
    poll = {
        resist = function(self: Entity, _: Action, result: Result)
            result.chance = self.state.save or 0
        end,
    },
    apply = {
        damage = function(self: Entity, action: Action)
            if action.target == self then
                self.state.blow = action.details.amount
                self.state.harm = action.details.harm
                self.state.blows = (self.state.blows or 0) + 1
            end
        end,
    },
}
"#;

const DUMMY: u32 = 1;

struct Lab {
    stage: Stage,
    session: SessionId,
    /// Ana, a mage of level 40 who is perfect in everything.
    ana: Id,
}

impl Lab {
    fn new() -> Self {
        Self::with(&[])
    }

    fn with(files: &[(&str, &str)]) -> Self {
        let own = [("areas/lab.toml", AREA), ("scripts/lab.luau", SCRIPT), ("rules/lab.toml", "places.recall = 3")];
        let mut stage = Stage::with_files(&[&own, files].concat());
        let session = stage.player("Ana", 1, 40, None, Some("mage"));
        let mut lab = Self { ana: stage.character(session), stage, session };
        lab.school(lab.ana);
        lab
    }

    fn school(&mut self, who: Id) {
        for skill in self.world().ruleset().skill.keys().copied().collect::<Vec<_>>() {
            runehold_rules::skills::set_value(self.stage.world_mut(), who, skill, 100).unwrap();
        }
    }

    fn world(&self) -> &World {
        self.stage.world()
    }

    fn send(&mut self, line: &str) -> String {
        self.stage.send(self.session, line)
    }

    /// What Ana reads as she lets a spell loose.
    fn release(&mut self, spell: &str, level: i32, target: impl Into<Option<Id>>) -> String {
        self.stage.heard(self.session);
        magic::release(self.stage.game_mut(), Skill::new(spell), level, self.ana, target);
        self.stage.heard(self.session)
    }

    /// With all her mana, and no wait state.
    fn cast(&mut self, words: &str) -> String {
        let vitals = self.vitals(self.ana);
        (vitals.mana, vitals.ready_at) = (200, Time(0));
        self.send(&format!("cast {words}"))
    }

    fn mob(&mut self, vnum: u32, room: u32) -> Id {
        self.stage.game_mut().spawn_mob(Vnum(vnum), Id::of_room(Vnum(room))).unwrap()
    }

    fn item(&mut self, vnum: u32, holder: Id) -> Id {
        self.stage.game_mut().spawn_item(Vnum(vnum), holder).unwrap()
    }

    fn destroy(&mut self, id: Id) {
        placing::destroy(self.stage.game_mut(), id).ok();
    }

    fn vitals(&mut self, who: Id) -> &mut Vitals {
        self.stage.world_mut().vitals_mut(who).unwrap()
    }

    fn align(&mut self, who: Id, alignment: i32) {
        match &mut self.stage.world_mut().character_mut(who).unwrap().nature {
            Nature::Player(player) => player.alignment = alignment,
            Nature::Mob(mob) => mob.sheet.edit().alignment = alignment,
        }
    }

    fn set_saving(&mut self, dummy: Id, saves: bool) {
        self.stage.world_mut().state_mut(dummy).unwrap().set("save", if saves { 100 } else { 0 });
    }

    /// Takes one of a dummy's notes.
    fn noted(&mut self, dummy: Id, key: &'static str) -> Value {
        let state = self.stage.world_mut().state_mut(dummy).unwrap();
        let value = state.get(&key.into()).clone();
        state.set(key, Value::Nil);
        value
    }

    fn blow(&mut self, dummy: Id) -> Option<i32> {
        self.noted(dummy, "blow").as_number().map(|amount| amount as i32)
    }

    fn effect(&self, host: Id, name: &str) -> Option<Id> {
        kernel::on(self.world(), host).find(|(_, effect, _)| effect.definition.as_str() == name).map(|(id, ..)| id)
    }

    /// The whole ticks that an effect has left.
    fn ticks(&self, host: Id, name: &str) -> Option<u64> {
        Some(kernel::time_left(self.world(), self.effect(host, name)?)?.0 / Span::TICK.0)
    }

    fn has(&self, who: Id, affect: &str) -> bool {
        stats::has(self.world(), who, Affect::new(affect))
    }

    fn is(&self, item: Id, flag: &str) -> bool {
        stats::item_is(self.world(), item, ItemFlag::new(flag))
    }

    fn adjustment(&self, who: Id, stat: &str) -> i32 {
        stats::adjustment(self.world(), who, Stat::new(stat))
    }

    fn room(&self, id: Id) -> u64 {
        self.world().room_of(id).unwrap().0
    }

    fn newest(&self, holder: Id) -> (Id, &Item) {
        let id = *self.world().contents(holder).last().unwrap();
        (id, self.world().item(id).unwrap())
    }

    fn pass(&mut self, ticks: u64) {
        self.stage.advance(Span::TICK.times(ticks));
    }

    fn set_raining(&mut self) {
        self.stage.world_mut().state_mut(Id::WORLD).unwrap().set("weather.sky", 2);
    }

    /// For what works nearly always, but never surely.
    fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        assert!((0..40).any(|_| done(self)), "it never worked");
    }
}

const LABORATORY: Id = Id(1);

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in {text:?}");
}
