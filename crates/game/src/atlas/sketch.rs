//! The surroundings for `map`: drawn in letters, or told in sentences.

use super::survey::{Sighting, survey};
use super::{Point, Position, is_in_line, step};
use crate::sight::Sight;
use crate::{Game, naming};
use runehold_text::{Ink, Text};
use runehold_world::{Direction, Id, Map};
use std::collections::{BTreeMap, BTreeSet};

const MOST_STEPS_DRAWN: usize = 5;
/// How many columns are drawn to each side, and how many rows to the north and south.
const REACH: [i32; 2] = [8, 5];
const MOST_STEPS_TOLD: usize = 3;
const MOST_ROOMS_TOLD: usize = 20;
const KEY: [(&str, &str); 6] =
    [("@", "you"), ("u", "up"), ("d", "down"), ("b", "up and down"), ("?", "dark"), ("*", "leads off this map")];

/// Letters by line, then by column.
type Canvas = BTreeMap<[i32; 2], char>;

fn on_canvas([x, y, _]: Point) -> [i32; 2] {
    [-2 * y, 4 * x]
}

pub fn draw(game: &Game, sight: Sight, here: Id, centre: Position) -> Text {
    let ruleset = game.world.ruleset();
    let leads_straight = |from: &Sighting, direction, to: Option<Position>| {
        let (step, ends) = (step(ruleset, direction), from.position.zip(to));
        step[2] == 0 && ends.is_some_and(|(from, to)| from.area == to.area && is_in_line(from.point, step, to.point))
    };
    let follows = |from: &Sighting, way, to| from.route.len() < MOST_STEPS_DRAWN && leads_straight(from, way, to);
    let seen = survey(game, sight, here, follows);
    let points = close_up(&seen, centre.point);

    let (mut canvas, mut rooms) = (Canvas::new(), Canvas::new());
    for (&id, &point) in &points {
        let room = &seen[&id];
        for &(direction, to) in &room.exits {
            let end = points.get(&to).copied().filter(|_| leads_straight(room, direction, seen[&to].position));
            draw_exit(&mut canvas, point, step(ruleset, direction), end);
        }
        let climbs = |sign| room.exits.iter().any(|&(direction, _)| step(ruleset, direction)[2] == sign);
        let mark = match (climbs(1), climbs(-1)) {
            _ if id == here => '@',
            _ if room.is_dark => '?',
            (true, true) => 'b',
            (true, false) => 'u',
            (false, true) => 'd',
            (false, false) => ' ',
        };
        let [line, column] = on_canvas(point);
        rooms.extend([([line, column - 1], '['), ([line, column], mark), ([line, column + 1], ']')]);
    }
    canvas.extend(rooms);

    let mut text = Text::new();
    text.set_ink(Ink::Role(b's')).push_markup(naming::name(&game.world, here)).set_ink(Ink::Plain);
    print(&canvas, text.push("\n"));
    let is_used = |(mark, _): &&(&str, &str)| canvas.values().any(|&letter| mark.starts_with(letter));
    let key = Vec::from_iter(KEY.iter().filter(is_used).map(|(mark, meaning)| format!("{mark} {meaning}")));
    text.push("\n\n").push(&key.join(", "));
    let undrawn = seen[0].exits.iter().filter(|&&(way, _)| step(ruleset, way)[..2] == [0, 0]);
    let undrawn = Vec::from_iter(undrawn.map(|(way, _)| way.to_string()));
    if !undrawn.is_empty() {
        text.push(&format!("\nFrom here you can also go: {}.", undrawn.join(", ")));
    }
    text
}

/// The rooms within reach, once the rows and columns that have none are left out. So a gap hints at no hidden room.
fn close_up(seen: &Map<Id, Sighting>, centre: Point) -> Map<Id, Point> {
    let points = || seen.iter().filter_map(|(&id, room)| Some((id, room.position?.point)));
    let used = [0, 1].map(|axis| BTreeSet::from_iter(points().map(|(_, point)| point[axis])));
    let rank = |point: Point, axis: usize| used[axis].range(..point[axis]).count() as i32;
    let closed = points().map(|(id, point)| (id, [0, 1].map(|axis| rank(point, axis) - rank(centre, axis))));
    closed
        .filter(|(_, [x, y])| x.abs() <= REACH[0] && y.abs() <= REACH[1])
        .map(|(id, [x, y])| (id, [x, y, 0]))
        .collect()
}

/// As far as `end`. A slanting exit is only begun, and met by the one that comes back.
fn draw_exit(canvas: &mut Canvas, from: Point, [x, y, z]: Point, end: Option<Point>) {
    let [line, column] = on_canvas(from);
    let first = [line - y, column + 2 * x];
    match end.map(on_canvas) {
        _ if z != 0 || [x, y] == [0, 0] => {}
        None => _ = canvas.entry(first).or_insert('*'),
        Some(_) if x * y != 0 => _ = canvas.insert(first, if x == y { '/' } else { '\\' }),
        Some(last) => {
            let along = |&[line, column]: &[i32; 2]| Some([line - y, column + x]);
            let cells = std::iter::successors(Some(first), along).take_while(|&cell| cell != last);
            canvas.extend(cells.map(|cell| (cell, if x == 0 { '|' } else { '-' })));
        }
    }
}

fn print(canvas: &Canvas, text: &mut Text) {
    let margin = canvas.keys().map(|[_, column]| *column).min().unwrap_or(0) - 2;
    let mut pen = [canvas.keys().next().map_or(0, |[line, _]| line - 1), margin];
    for (&[line, column], &letter) in canvas {
        if line > pen[0] {
            text.push(&"\n".repeat((line - pen[0]) as usize));
            pen[1] = margin;
        }
        let ink = if letter == '@' { Ink::Role(b's') } else { Ink::Plain };
        text.push_spaces((column - pen[1]) as usize).set_ink(ink).push(letter.encode_utf8(&mut [0; 4]));
        text.set_ink(Ink::Plain);
        pen = [line, column + 1];
    }
}

/// One sentence to a room, the nearest first.
pub fn tell(game: &Game, sight: Sight, here: Id) -> Text {
    let seen = survey(game, sight, here, |from, _, _| from.route.len() < MOST_STEPS_TOLD);
    let mut text = Text::plain("You are in ");
    text.push_markup(naming::name(&game.world, here)).push(".");
    for (&id, room) in seen.iter().skip(1).take(MOST_ROOMS_TOLD) {
        let leg = |steps: &[Direction]| match steps.len() {
            1 => steps[0].to_string(),
            count => format!("{count} {}", steps[0]),
        };
        let route = Vec::from_iter(room.route.chunk_by(PartialEq::eq).map(leg)).join(", then ");
        let name = if room.is_dark { "darkness" } else { naming::name(&game.world, id) };
        let start = text.push("\n").as_str().len();
        text.push(&route).capitalise_at(start).push(": ").push_markup(name).push(".");
    }
    text
}
