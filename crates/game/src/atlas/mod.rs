//! Where rooms lie. Every map is drawn from one [`Chart`] for each area, made from the area as it was built.

mod grid;
mod layout;
pub(crate) mod public;
pub(crate) mod sketch;
pub(crate) mod survey;

pub use layout::{Point, is_in_line, lay_out};

use runehold_world::template::Reset;
use runehold_world::{Area, Content, Direction, Id, Map, Name, RoomTemplate, Ruleset, Vnum, World};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::sync::{Arc, Weak};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub point: Point,
    /// Players are never told where it lies.
    pub is_maze: bool,
}

pub type Chart = Map<Vnum, Spot>;

pub fn chart(area: &Area, ruleset: &Ruleset) -> Chart {
    let rooms: Map<Vnum, &RoomTemplate> = area.room.iter().map(|room| (room.vnum, room.as_ref())).collect();
    let steps: Map<Direction, Point> = ruleset.direction.keys().map(|&way| (way, step(ruleset, way))).collect();
    let ways = |room: &&RoomTemplate| {
        let way = |(direction, &step)| Some((step, rooms.get_index_of(&room.exits.get(direction)?.to?)?));
        steps.iter().filter_map(way).collect()
    };
    let points = lay_out(&Vec::from_iter(rooms.values().map(ways)));
    let mazes = mazes(area, &rooms, &points, ruleset);
    rooms.keys().zip(points).map(|(&vnum, point)| (vnum, Spot { point, is_maze: mazes.contains(&vnum) })).collect()
}

/// The way that a direction points. One with no `step` that is named after two others, as `northeast` is, lies between
/// them. Any other points nowhere.
pub fn step(ruleset: &Ruleset, direction: Direction) -> Point {
    let given = |name: &str| ruleset.direction.get(&Direction::find(name.trim_matches([' ', '-', '_']))?)?.step;
    let name = direction.as_str();
    let compound = || {
        let halves = name.char_indices().find_map(|(at, _)| given(&name[..at]).zip(given(&name[at..])));
        halves.map(|(one, other)| std::array::from_fn(|axis| one[axis].signum() + other[axis].signum()))
    };
    given(name).or_else(compound).unwrap_or_default().map(i32::signum)
}

/// Rooms that a reset shuffles, and those with an exit to a namesake that wraps round or does not lead straight back.
fn mazes(area: &Area, rooms: &Map<Vnum, &RoomTemplate>, points: &[Point], ruleset: &Ruleset) -> FxHashSet<Vnum> {
    let mut namesakes = FxHashMap::<&str, usize>::default();
    rooms.values().for_each(|room| *namesakes.entry(&room.name).or_default() += 1);
    let twists = |room: &RoomTemplate, direction: &Direction| {
        let there = rooms.get(&room.exits[direction].to?).filter(|there| there.name == room.name)?;
        let back = there.exits.get(&ruleset.direction.get(direction)?.opposite?).and_then(|exit| exit.to);
        let [from, to] = [room.vnum, there.vnum].map(|vnum| rooms.get_index_of(&vnum).map(|at| points[at]));
        let (ends, step) = (from.zip(to)?, step(ruleset, *direction));
        let wraps = step[2] == 0 && step != [0; 3] && !is_in_line(ends.0, step, ends.1);
        let returns_otherwise = || there.exits.values().any(|exit| exit.to == Some(room.vnum));
        Some(there.vnum == room.vnum || back.map_or_else(returns_otherwise, |back| back != room.vnum || wraps))
    };
    let confusing = rooms.values().filter(|room| {
        namesakes[room.name.as_str()] > 1 && room.exits.keys().any(|direction| twists(room, direction) == Some(true))
    });
    let shuffled = area.resets.iter().filter_map(|reset| match *reset {
        Reset::Shuffle { room, directions: 2.. } => Some(room),
        _ => None,
    });
    confusing.map(|room| room.vnum).chain(shuffled).collect()
}

/// Plain text as it must be written in XML, between tags or between quotes.
pub fn xml(plain: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let escaped = plain.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    escaped.replace('"', "&quot;").replace('\'', "&#39;").replace(is_forbidden, " ")
}

/// The charts that play has needed so far. They are dropped when the world's areas or rules are replaced.
#[derive(Default)]
pub(crate) struct Atlas(RefCell<Edition>);

#[derive(Default)]
struct Edition {
    content: Weak<Content>,
    ruleset: Weak<Ruleset>,
    /// Each with its area's number.
    charts: FxHashMap<Id, (usize, Chart)>,
    is_published: bool,
}

/// Where a room lies, as far as players may know.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Position {
    /// From 1, in the order of the world's files.
    pub area: usize,
    pub point: Point,
}

impl Atlas {
    fn edition(&self, world: &World) -> std::cell::RefMut<'_, Edition> {
        let mut edition = self.0.borrow_mut();
        let (content, ruleset) = (world.content(), world.ruleset());
        if edition.content.as_ptr() != Arc::as_ptr(content) || edition.ruleset.as_ptr() != Arc::as_ptr(ruleset) {
            *edition =
                Edition { content: Arc::downgrade(content), ruleset: Arc::downgrade(ruleset), ..Edition::default() };
        }
        edition
    }

    /// None for a room in a maze.
    pub fn position(&self, world: &World, id: Id) -> Option<Position> {
        let room = world.room(id).filter(|room| room.shuffle.len() < 2)?;
        let (area, mut edition) = (room.area()?, self.edition(world));
        let template = world.area(area)?.template();
        let (number, chart) = edition.charts.entry(area).or_insert_with(|| {
            (1 + world.areas().iter().take_while(|&&other| other != area).count(), chart(template, world.ruleset()))
        });
        chart.get(&room.vnum).filter(|spot| !spot.is_maze).map(|spot| Position { area: *number, point: spot.point })
    }

    /// The public map, unless this edition's has been given out already.
    pub fn unpublished(&self, world: &World) -> Option<String> {
        let is_published = std::mem::replace(&mut self.edition(world).is_published, true);
        (!is_published).then(|| public::draw(world, self))
    }
}
