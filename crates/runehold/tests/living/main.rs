//! Daily life, played in a small town: coming in, getting about, handling things, eating, resting, keeping company.

mod body;
mod company;
mod creation;
mod getting_about;
mod handling;
mod resets;
mod surroundings;
mod thieving;
mod training;

use runehold::Stage;
use runehold_rules::{skills, stats};
use runehold_session::SessionId;
use runehold_world::*;

const RULES: &str = "
places = { start = 10, recall = 10, revival = 10 }
newcomer.kit = [9, 19]
training.weapons = [2, 3]
class.warrior.weapon = 2
life.pits = [14]
song.Ditty = { artist = 'Anon', lines = ['Hey', 'Ho'] }
";

fn town() -> Stage {
    town_with(&[])
}

fn town_with(files: &[(&str, &str)]) -> Stage {
    Stage::with_files(&[&[("areas/town.toml", include_str!("town.toml")), ("rules/a.toml", RULES)], files].concat())
}

/// A human warrior.
fn player(stage: &mut Stage, name: &str, room: u32, level: i32) -> (SessionId, Id) {
    let session = stage.player(name, room, level, None, None);
    (session, stage.character(session))
}

/// A human warrior, made as a player would make one.
fn newcomer(stage: &mut Stage, name: &str) -> (SessionId, Id) {
    let session = stage.connect();
    for line in [name, "yes", "heron", "heron", "human", "female", "warrior", "good"] {
        stage.send(session, line);
    }
    (session, stage.character(session))
}

fn log_in(stage: &mut Stage, name: &str) -> SessionId {
    let session = stage.connect();
    stage.send(session, name);
    stage.send(session, "heron");
    session
}

fn room(vnum: u32) -> Id {
    Id::of_room(Vnum(vnum))
}

fn item(stage: &mut Stage, vnum: u32, holder: Id) -> Id {
    stage.game_mut().spawn_item(Vnum(vnum), holder).unwrap()
}

fn mob(stage: &mut Stage, vnum: u32, place: u32) -> Id {
    stage.game_mut().spawn_mob(Vnum(vnum), room(place)).unwrap()
}

fn ticks(stage: &mut Stage, count: u64) {
    stage.advance(Span::TICK.times(count));
}

fn place(stage: &Stage, id: Id) -> Option<Id> {
    stage.world().location(id)
}

fn vitals(stage: &mut Stage, who: Id) -> &mut Vitals {
    stage.world_mut().vitals_mut(who).unwrap()
}

fn sheet(stage: &mut Stage, who: Id) -> &mut Player {
    stage.world_mut().player_mut(who).unwrap()
}

fn skill(stage: &Stage, who: Id, skill: Skill) -> i32 {
    skills::standing(stage.world(), who, skill).unwrap().value
}

fn set_skill(stage: &mut Stage, who: Id, skill: Skill, value: i32) {
    skills::set_value(stage.world_mut(), who, skill, value).unwrap();
}

fn has(stage: &Stage, who: Id, affect: Affect) -> bool {
    stats::has(stage.world(), who, affect)
}

fn grant(stage: &mut Stage, who: Id, affect: Affect, on: bool) {
    sheet(stage, who).traits.affects.set(affect, on);
}

/// Types a line, and expects some words in the answer.
#[track_caller]
fn says(stage: &mut Stage, session: SessionId, line: &str, expected: &str) -> String {
    let reply = stage.send(session, line);
    assert!(reply.contains(expected), "{line:?} should answer {expected:?}, and answered:\n{reply}");
    reply
}

#[track_caller]
fn hears(stage: &mut Stage, session: SessionId, expected: &str) {
    let heard = stage.heard(session);
    assert!(heard.contains(expected), "expected {expected:?} in:\n{heard}");
}

#[test]
fn no_argument_makes_money_or_items() {
    let mut stage = town();
    let [(ana, one), (bo, other)] = ["Ana", "Bo"].map(|name| player(&mut stage, name, 10, 10));
    stage.send(bo, "follow ana");
    stage.send(ana, "group bo");
    (vitals(&mut stage, one).gold, vitals(&mut stage, one).silver) = (10, 100);
    item(&mut stage, 6, one);
    for vnum in [8, 11, 17] {
        item(&mut stage, vnum, room(10));
    }
    mob(&mut stage, 2, 10);
    let commands = "eat drink fill pour split sacrifice follow group order enter pick steal sit rest sleep stand train \
        gain groups compare play get put give look examine scan practice weather count";
    let arguments = [
        "",
        "self",
        "all",
        "0",
        "-1",
        "-5 -5",
        "9223372036854775807 9223372036854775807",
        "99999999999999999999",
        "0.skin",
    ];
    let more = ["skin skin", "all all", "'", "$n {r", "self self", "-1 gold bo", "7 3", "all.", "é é", "coins self"];
    for command in commands.split_whitespace() {
        for words in arguments.iter().chain(&more) {
            stage.send(ana, &format!("{command} {words}"));
            stage.send(ana, "stand");
        }
    }
    let purses = [one, other].map(|who| vitals(&mut stage, who).clone());
    assert_eq!((purses[0].gold + purses[1].gold, purses[0].silver + purses[1].silver), (10, 100));
    assert_eq!(stage.world().census().iter().filter(|&&id| stage.world().item(id).is_some()).count(), 4);
    assert_eq!(stage.world().audit(), Vec::<String>::new());
}
