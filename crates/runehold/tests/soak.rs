//! Bots type whatever comes to hand, and the world must stay whole. `SOAK_HOURS` sets how many hours of real time
//! are simulated; by default it is one day of the game's calendar.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use runehold::Stage;
use runehold_formats::Source;
use runehold_game::{Gravity, Input};
use runehold_session::{Control, SessionId, ToWorld};
use runehold_world::template::Sort;
use runehold_world::{Id, Name, Position, Span, Vnum, World};
use std::path::Path;

const ODD_WORDS: &[&str] = &[
    "",
    "all",
    "self",
    "0",
    "-1",
    "1",
    "2",
    "99999999999999999999",
    "2147483647",
    "all.",
    "0.x",
    "2.",
    "'",
    "{r$n%h",
    "gold",
    "silver",
    "north",
    "up",
    "door",
    "here",
    "in",
    "corpse",
    "all corpse",
    "3*",
    "é火",
];
/// These would take bots, or everyone, out of the game, and staff could fill the world with what they load.
const SPARED: &[&str] =
    &["quit", "delete", "password", "reboot", "shutdown", "copyover", "deny", "disconnect", "freeze"];
/// A bot types once in this many seconds, on average.
const PACE: u32 = 10;

struct Crowd {
    stage: Stage,
    dice: ChaCha8Rng,
    bots: Vec<SessionId>,
    verbs: Vec<String>,
    made: usize,
}

impl Crowd {
    fn gather(stage: Stage, size: usize) -> Self {
        let verbs = stage.world().ruleset().command.keys().filter(|verb| !SPARED.contains(&verb.as_str()));
        let verbs = verbs.cloned().collect();
        let mut crowd = Self { stage, dice: ChaCha8Rng::seed_from_u64(7), bots: Vec::new(), verbs, made: 0 };
        crowd.bots = (0..size).map(|_| crowd.recruit()).collect();
        crowd
    }

    /// Bots come in fours, in one room, with some goods, and know every skill. One in fifty is staff.
    fn recruit(&mut self) -> SessionId {
        let (world, dice) = (self.stage.world(), &mut self.dice);
        let (content, ruleset) = (world.content().clone(), world.ruleset().clone());
        let rooms = content.rooms();
        let room = rooms[self.made / 4 * 7919 % rooms.len()].vnum;
        let class = ruleset.class.get_index(self.made % ruleset.class.len()).unwrap().0.as_str();
        let name: String =
            "Bot".chars().chain([676, 26, 1].map(|place| (b'a' + (self.made / place % 26) as u8) as char)).collect();
        let session = self.stage.player(&name, room.0, dice.random_range(1..=51), None, Some(class));
        let (who, items) = (self.stage.character(session), &content.templates().items);
        for _ in 0..8 {
            self.stage.game_mut().spawn_item(items[dice.random_range(0..items.len())].vnum, who).unwrap();
        }
        for &skill in ruleset.skill.keys() {
            runehold_rules::skills::set_value(self.stage.world_mut(), who, skill, 90).unwrap();
        }
        self.stage.world_mut().vitals_mut(who).unwrap().gold = 200;
        self.made += 1;
        if self.made.is_multiple_of(50) {
            self.stage.control(Control::Grant { name, rank: "admin".into() }).unwrap();
        }
        session
    }

    fn word(&mut self, who: Id) -> String {
        let world = self.stage.world();
        let near = [world.contents(who), world.location(who).map_or(&[], |room| world.contents(room))].concat();
        let keywords = near
            .choose(&mut self.dice)
            .and_then(|&id| world.character(id).map(|it| it.keywords()).or_else(|| Some(&world.item(id)?.keywords)));
        match keywords.and_then(|keywords| keywords.split(' ').next_back()).filter(|_| self.dice.random_ratio(2, 3)) {
            Some(keyword) => keyword.to_owned(),
            None => ODD_WORDS.choose(&mut self.dice).unwrap().to_string(),
        }
    }

    fn line(&mut self, who: Id) -> String {
        let ruleset = self.stage.world().ruleset().clone();
        let verb = match self.dice.random_range(0..10) {
            0 | 1 => return ruleset.direction.get_index(self.dice.random_range(0..6)).unwrap().0.to_string(),
            2 => {
                format!("cast '{}'", ruleset.skill.get_index(self.dice.random_range(0..ruleset.skill.len())).unwrap().0)
            }
            3 => ["stand", "wear", "get", "kill", "@"].choose(&mut self.dice).unwrap().to_string(),
            _ => self.verbs.choose(&mut self.dice).unwrap().clone(),
        };
        (0..self.dice.random_range(0..=3)).fold(verb, |line, _| line + " " + &self.word(who))
    }

    fn play_a_second(&mut self) {
        for at in 0..self.bots.len() {
            let session = self.bots[at];
            match self.stage.game().character_of(session) {
                Some(who) if self.dice.random_ratio(1, PACE) => {
                    let text = self.line(who);
                    self.stage.feed(Input::Gateway(ToWorld::Line { session, text }));
                }
                Some(_) => {}
                None => self.bots[at] = self.recruit(),
            }
        }
        self.stage.advance(Span::seconds(1));
    }

    fn play(mut self, seconds: u64) {
        for second in 1..=seconds {
            self.play_a_second();
            if second.is_multiple_of(120) {
                let faults = self.stage.take_log().into_iter().filter(|(gravity, _)| *gravity == Gravity::Fault);
                assert_eq!(faults.collect::<Vec<_>>(), []);
                assert_eq!(
                    [self.stage.world().audit(), loose_ends(self.stage.world())].concat(),
                    [""; 0],
                    "at {second} s"
                );
                self.stage.forget_messages();
            }
            if second % 3600 == 720 {
                let before = self.stage.world().census();
                self.stage.restart();
                assert_eq!(self.stage.world().census(), before, "a restart lost or made something");
            }
        }
        let world = self.stage.world();
        let mobs: usize =
            world.content().templates().mobs.keys().map(|&vnum: &Vnum| world.instances(Sort::Mob, vnum).len()).sum();
        println!("after {seconds} s: {} entities, {mobs} mobs, {} bots made", world.census().len(), self.made);
    }
}

/// Ties between characters that lead nowhere, or make no sense.
fn loose_ends(world: &World) -> Vec<String> {
    let mut faults = Vec::new();
    for (id, character) in world.census().into_iter().filter_map(|id| Some((id, world.character(id)?))) {
        let (vitals, is_beside) = (&character.vitals, |other| world.location(other) == world.location(id));
        let ties = [character.master, character.leader, character.player().and_then(|player| player.pet)];
        let checks = [
            (ties.into_iter().flatten().all(|other| world.character(other).is_some()), "is tied to nobody"),
            (vitals.opponent.is_none_or(|other| other != id && is_beside(other)), "fights nobody"),
            (vitals.furniture.is_none_or(is_beside), "is on furniture that is elsewhere"),
            (vitals.position != Position::Fighting || vitals.opponent.is_some(), "is fighting no opponent"),
            (vitals.position != Position::Dead, "is dead, and still here"),
        ];
        faults.extend(
            checks.iter().filter(|(holds, _)| !holds).map(|(_, fault)| format!("{} {fault}", character.name())),
        );
    }
    faults
}

fn seconds() -> u64 {
    std::env::var("SOAK_HOURS").map_or(24 * 60, |hours| hours.parse::<u64>().expect("a number of hours") * 3600)
}

#[test]
fn a_crowd_in_the_starter_world_breaks_nothing() {
    Crowd::gather(Stage::starter(), 50).play(seconds());
}

#[test]
fn a_crowd_in_the_stock_world_breaks_nothing() {
    let world = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/quickmud");
    if !world.exists() {
        return println!("skipped: the stock world is not beside the checkout");
    }
    // Bots who are staff may edit areas and save them, so they get a copy.
    let copy = tempfile::tempdir().unwrap();
    for file in world.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    Crowd::gather(Stage::of(Source::Path(copy.path().into())), 200).play(seconds());
}
