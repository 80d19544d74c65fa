//! The world that these tests share. Ana stands in the Yard with the porter, whose record each test completes.

use runehold::Stage;
use runehold_game::Gravity;
use runehold_rules::placing;
use runehold_session::{Control, SessionId};
use runehold_world::template::Sort;
use runehold_world::*;
use std::ops::{Deref, DerefMut};

pub const BEAT: Span = Span::seconds(4);
pub const RAT: u32 = 2;
pub const SWORD: u32 = 1;
pub const APPLE: u32 = 2;
pub const ANVIL: u32 = 3;
pub const CHAIN: u32 = 4;

const PLACES: &str = r#"version = 1
room = [
  { vnum = 1, name = "The Yard", exits.north = { to = 2 } },
  { vnum = 2, name = "The Lane", exits.south = { to = 1 }, exits.north = { to = 3 } },
  { vnum = 3, name = "The Field", exits.south = { to = 2 } },
  { vnum = 4, name = "The Cell", flags = ["solitary"] },
  { vnum = 5, name = "The Chapel", flags = ["safe"] },
  { vnum = 6, name = "The Pet Shop", flags = ["pet_shop"] },
  { vnum = 7, name = "The Kennel" },
]
item = [
  { vnum = 1, name = "a long sword", keywords = "sword long", type = "weapon", cost = 1000, wear = ["take", "wield"], weapon = { class = "sword", damage = [2, 7, 0], attack = "slash", flags = ["sharp"] } },
  { vnum = 2, name = "an apple", keywords = "apple", type = "food", cost = 5, wear = ["take"] },
  { vnum = 3, name = "an anvil", keywords = "anvil", cost = 5000, flags = ["nopurge"] },
  { vnum = 4, name = "a chain", keywords = "chain", type = "jewelry", cost = 50, wear = ["take", "neck"] },
  { vnum = 5, name = "an arch", keywords = "arch", type = "portal", portal = { to = 1 } },
]
social = [{ name = "bow", alone = "You bow.", alone_others = "$n bows.", at = "You bow.", at_others = "$n bows to $N.", at_target = "$n bows to you." }]

[[mob]]
vnum = 2
name = "a grey rat"
keywords = "rat grey"
sex = "female"
level = 5
hit_dice = [1, 1, 99999]
traits.flags = ["sentinel"]

[[mob]]
vnum = 1
name = "the porter"
keywords = "porter old"
sex = "male"
"#;

const USUAL: [(&str, &str); 3] = [("level", "20"), ("hit_dice", "[1, 1, 99999]"), ("traits.flags", "['sentinel']")];

pub struct Yard {
    stage: Stage,
    pub ana: SessionId,
    pub who: Id,
    pub porter: Id,
}

impl Deref for Yard {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl DerefMut for Yard {
    fn deref_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}

pub fn room(vnum: u32) -> Id {
    Id::of_room(Vnum(vnum))
}

/// The area's file, with more of the porter's record and whatever is to follow it.
pub fn area(porter: &str) -> String {
    let own = porter.split("[[").next().unwrap_or("");
    let usual = USUAL.iter().filter(|(key, _)| !own.contains(&format!("{key} =")));
    format!("{PLACES}{}{porter}", usual.map(|(key, value)| format!("{key} = {value}\n")).collect::<String>())
}

/// Trigger, phrase and code, as TOML. The mobprogs are numbered from 1.
pub fn progs(progs: &[(&str, &str, &str)]) -> String {
    let tie = |(vnum, (trigger, phrase, _)): (u32, &(_, _, _))| {
        format!("{{ trigger = '{trigger}', mobprog = {vnum}, phrase = '{phrase}' }}")
    };
    let code =
        |(vnum, (_, _, code)): (u32, &(_, _, _))| format!("[[mobprog]]\nvnum = {vnum}\ncode = '''\n{code}\n'''\n");
    let ties: Vec<String> = (1..).zip(progs).map(tie).collect();
    format!("progs = [{}]\n{}", ties.join(", "), (1..).zip(progs).map(code).collect::<String>())
}

impl Yard {
    pub fn new(porter: &str) -> Self {
        Self::with_files(porter, &[])
    }

    pub fn with_files(porter: &str, files: &[(&str, &str)]) -> Self {
        let (area, far) = (area(porter), "version = 1\nroom = [{ vnum = 100, name = 'Far Away' }]");
        let own = [
            ("areas/a.toml", area.as_str()),
            ("areas/far.toml", far),
            ("runehold.toml", "game = { idle_void = 0, idle_quit = 0 }"),
        ];
        let mut stage = Stage::with_files(&[&own, files].concat());
        let porter = stage.game_mut().spawn_mob(Vnum(1), room(1)).unwrap();
        let ana = stage.player("Ana", 1, 10, Some("elf"), Some("mage"));
        let mut yard = Self { who: stage.character(ana), stage, ana, porter };
        let character = yard.stage.world_mut().character_mut(yard.who).unwrap();
        character.sex = Sex::Female;
        character.stats.insert(Stat::MAX_HP, 100_000);
        (character.vitals.hp, character.vitals.gold, character.vitals.silver) = (100_000, 0, 0);
        yard.news();
        yard.take_log();
        yard
    }

    pub fn with_progs(all: &[(&str, &str, &str)]) -> Self {
        Self::new(&progs(all))
    }

    /// The porter runs this code on [`Self::go`].
    pub fn with_code(code: &str) -> Self {
        Self::with_progs(&[("speech", "go", code)])
    }

    /// What Ana reads after her own word.
    pub fn go(&mut self) -> String {
        self.does("say go").split_once('\n').unwrap().1.to_owned()
    }

    pub fn does(&mut self, line: &str) -> String {
        self.news();
        self.stage.send(self.ana, line);
        self.news()
    }

    pub fn news(&mut self) -> String {
        self.stage.heard(self.ana)
    }

    pub fn wait(&mut self, span: Span) -> String {
        self.advance(span);
        self.news()
    }

    /// All that Ana reads until something holds, which it must within so many beats.
    pub fn until(&mut self, beats: u64, holds: impl Fn(&Self, &str) -> bool) -> String {
        let mut news = String::new();
        for _ in 0..beats * 4 {
            news += &self.wait(Span::seconds(1));
            if holds(self, &news) {
                return news;
            }
        }
        panic!("it never happened:\n{}", news.lines().rev().take(20).collect::<Vec<_>>().join("\n"));
    }

    pub fn guest(&mut self, name: &str, room: u32, level: i32) -> (SessionId, Id) {
        let session = self.player(name, room, level, None, None);
        self.heard(session);
        (session, self.character(session))
    }

    pub fn mob(&mut self, vnum: u32, at: u32) -> Id {
        self.game_mut().spawn_mob(Vnum(vnum), room(at)).unwrap()
    }

    pub fn item(&mut self, vnum: u32, holder: Id) -> Id {
        self.game_mut().spawn_item(Vnum(vnum), holder).unwrap()
    }

    pub fn put(&mut self, id: Id, at: u32) {
        placing::relocate(self.game_mut(), id, room(at)).unwrap();
    }

    pub fn is_in(&self, id: Id, at: u32) -> bool {
        self.world().location(id) == Some(room(at))
    }

    pub fn all(&self, sort: Sort, vnum: u32) -> Vec<Id> {
        self.world().instances(sort, Vnum(vnum)).collect()
    }

    pub fn vitals(&mut self, id: Id) -> &mut Vitals {
        self.world_mut().vitals_mut(id).unwrap()
    }

    pub fn porters(&mut self) -> &mut Vitals {
        self.vitals(self.porter)
    }

    pub fn anas(&mut self) -> &mut Vitals {
        self.vitals(self.who)
    }

    pub fn purse(&self, id: Id) -> (i64, i64) {
        self.world().vitals(id).map(|purse| (purse.gold, purse.silver)).unwrap()
    }

    pub fn sheet(&mut self) -> &mut Player {
        self.stage.world_mut().player_mut(self.who).unwrap()
    }

    pub fn opponent(&self, id: Id) -> Option<Id> {
        runehold_game::combat::opponent(self.world(), id)
    }

    pub fn promote(&mut self) {
        self.control(Control::Grant { name: "Ana".into(), rank: "admin".into() }).unwrap();
    }

    pub fn faults(&mut self) -> Vec<String> {
        self.take_log().into_iter().filter(|(gravity, _)| *gravity == Gravity::Fault).map(|(_, fault)| fault).collect()
    }
}
