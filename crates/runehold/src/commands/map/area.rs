//! One area, a level at a time from the top. An exit that a straight line cannot show is written in its room.

use super::svg::{At, LINE_HEIGHT, MARGIN, Page, wrap};
use super::{Lands, title};
use runehold_game::atlas::{self, Chart, Point};
use runehold_text::strip;
use runehold_world::template::{DoorState, Reset};
use runehold_world::{Area, Direction, Map, RoomFlag, RoomTemplate, Ruleset, Sector, Vnum};
use std::collections::{BTreeMap, BTreeSet};

const ROOM: At = [108.0, 70.0];
const CELL: At = [144.0, 104.0];
const DOOR: At = [9.0, 9.0];
const LEAST_WIDTH: f64 = 1000.0;
/// Levels lie side by side, as far as this or the widest of them reaches.
const USUAL_WIDTH: f64 = 1500.0;

struct Draughtsman<'a> {
    page: Page,
    lands: &'a Lands<'a>,
    ruleset: &'a Ruleset,
    rooms: Map<Vnum, &'a RoomTemplate>,
    chart: Chart,
    taken: BTreeSet<Point>,
    centres: Map<Vnum, At>,
    /// As resets leave them.
    doors: Map<(Vnum, Direction), DoorState>,
}

pub fn draw(area: &Area, lands: &Lands, ruleset: &Ruleset) -> String {
    let (chart, mut page) = (atlas::chart(area, ruleset), Page::default());
    let (centres, size) = arrange(&chart, &mut page);
    draw_key(&mut page);
    let door = |reset: &Reset| match *reset {
        Reset::Door { room, direction, state } => Some(((room, direction), state)),
        _ => None,
    };
    let mut draughtsman = Draughtsman {
        page,
        lands,
        ruleset,
        rooms: area.room.iter().map(|room| (room.vnum, room.as_ref())).collect(),
        taken: chart.values().map(|spot| spot.point).collect(),
        chart,
        centres,
        doors: area.resets.iter().filter_map(door).collect(),
    };
    area.room.iter().for_each(|room| draughtsman.draw_room(room));
    draughtsman.page.finish(&title(area), size)
}

/// Each room's centre, and the size of the page. Rows and columns with no room in them are left out.
fn arrange(chart: &Chart, page: &mut Page) -> (Map<Vnum, At>, At) {
    let mut levels = BTreeMap::<i32, Vec<(Vnum, [i32; 2])>>::new();
    for (&vnum, spot) in chart {
        levels.entry(spot.point[2]).or_default().push((vnum, [spot.point[0], -spot.point[1]]));
    }
    let (mut centres, mut corner, mut size) = (Map::default(), [MARGIN, 130.0], [LEAST_WIDTH, 0.0]);
    for (level, rooms) in levels.iter().rev() {
        let used = [0, 1].map(|axis| Vec::from_iter(BTreeSet::from_iter(rooms.iter().map(|room| room.1[axis]))));
        let [width, height] = [0, 1].map(|axis| used[axis].len() as f64 * CELL[axis] + MARGIN);
        if corner[0] > MARGIN && corner[0] + width > size[0].max(USUAL_WIDTH) {
            corner = [MARGIN, size[1]];
        }
        if levels.len() > 1 {
            page.text("level", corner, &format!("Level {level}"));
        }
        for (vnum, cell) in rooms {
            let place = |axis: usize| used[axis].partition_point(|&other| other < cell[axis]) as f64 + 0.5;
            centres.insert(*vnum, [corner[0] + place(0) * CELL[0], corner[1] + 10.0 + place(1) * CELL[1]]);
        }
        size = [size[0].max(corner[0] + width), f64::max(size[1], corner[1] + height + 10.0)];
        corner[0] += width;
    }
    (centres, size)
}

fn draw_key(page: &mut Page) {
    let entries =
        [("door", "door"), ("locked", "locked"), ("oneway", "one way"), ("away", "out of line, or to another area")];
    for ((class, meaning), x) in entries.into_iter().chain([("maze", "maze")]).zip([0.0, 80.0, 170.0, 270.0, 490.0]) {
        match class {
            "oneway" | "away" => page.line(class, [MARGIN + x, 78.0], [MARGIN + x + 20.0, 78.0]),
            _ => page.rectangle(class, [MARGIN + x + 12.0, 78.0], if class == "maze" { [18.0, 12.0] } else { DOOR }),
        }
        page.text("key", [MARGIN + x + 26.0, 82.0], meaning);
    }
    page.text("key", [MARGIN + 580.0, 82.0], "U 12: up, to room 12.  □ door, ■ locked.  North is at the top.");
}

/// A point `gap` beyond the edge of a room, in the way that a step points.
fn outside([x, y]: At, step: Point, gap: f64) -> At {
    [x + f64::from(step[0]) * (ROOM[0] / 2.0 + gap), y - f64::from(step[1]) * (ROOM[1] / 2.0 + gap)]
}

impl Draughtsman<'_> {
    fn draw_room(&mut self, room: &RoomTemplate) {
        let Some(&[x, y]) = self.centres.get(&room.vnum) else { return };
        let class = match room.sector == Sector::INSIDE || room.flags.has(RoomFlag::INDOORS) {
            _ if self.chart[&room.vnum].is_maze => "maze",
            true => "inside",
            false => "outside",
        };
        self.page.rectangle(class, [x, y], ROOM);
        let (mut near, mut far) = (Vec::new(), Vec::new());
        for (&direction, rule) in &self.ruleset.direction {
            let Some((exit, to)) = room.exits.get(&direction).and_then(|exit| Some((exit, exit.to?))) else { continue };
            let Some(&home) = self.lands.homes.get(&to) else { continue };
            let door = exit.door.as_ref().map(|door| *self.doors.get(&(room.vnum, direction)).unwrap_or(&door.state));
            if !self.draw_exit(room, direction, to, door) {
                let letter = if rule.letter.is_empty() { direction.to_string() } else { rule.letter.clone() };
                let mark = door.map_or("", |state| if state == DoorState::Locked { "■" } else { "□" });
                if self.rooms.contains_key(&to) {
                    near.push(format!("{letter}{mark} {to}"));
                } else {
                    far.extend(wrap(&format!("{letter}{mark} {}", title(self.lands.areas[home])), 21, 1));
                }
            }
        }
        let links = Vec::from_iter(near.chunks(2).map(|pair| pair.join("   ")).chain(far));
        let name = wrap(&strip(&room.name), 17, 4usize.saturating_sub(links.len()).clamp(1, 3));
        let lines = name.iter().map(|line| ("name", line.clone())).chain([("note", room.vnum.to_string())]);
        let lines = Vec::from_iter(lines.chain(links.into_iter().map(|line| ("link", line))));
        let height = LINE_HEIGHT.min((ROOM[1] - 6.0) / lines.len() as f64);
        for (at, (class, line)) in lines.iter().enumerate() {
            self.page.text(class, [x, y + 3.5 + (at as f64 - (lines.len() - 1) as f64 / 2.0) * height], line);
        }
    }

    /// Returns whether the drawing shows where the exit leads.
    fn draw_exit(&mut self, room: &RoomTemplate, direction: Direction, to: Vnum, door: Option<DoorState>) -> bool {
        let (step, centre) = (atlas::step(self.ruleset, direction), self.centres[&room.vnum]);
        if step[2] != 0 || step == [0; 3] {
            return false;
        }
        let (from, back) = (self.chart[&room.vnum].point, step.map(|part| -part));
        let is_shown = self.chart.get(&to).is_some_and(|there| self.is_clear(from, step, there.point));
        if is_shown {
            let returns = |(&way, exit): (_, &runehold_world::template::Exit)| {
                exit.to == Some(room.vnum) && atlas::step(self.ruleset, way) == back
            };
            let class = if self.rooms[&to].exits.iter().any(returns) { "way" } else { "oneway" };
            self.page.line(class, outside(centre, step, 0.0), outside(self.centres[&to], back, 0.0));
        } else {
            // It is drawn to one side, clear of any line that comes in.
            let aside = |[x, y]: At| [x + f64::from(step[1]) * 14.0, y + f64::from(step[0]) * 14.0];
            self.page.line("away", aside(outside(centre, step, -14.0)), aside(outside(centre, step, 15.0)));
        }
        if let Some(state) = door.filter(|_| is_shown) {
            let class = if state == DoorState::Locked { "locked" } else { "door" };
            self.page.rectangle(class, outside(centre, step, DOOR[0] / 2.0), DOOR);
        }
        is_shown
    }

    fn is_clear(&self, from: Point, step: Point, to: Point) -> bool {
        let onward = |point: &Point| Some([point[0] + step[0], point[1] + step[1], point[2]]);
        let path = std::iter::successors(Some(from), onward).skip(1);
        atlas::is_in_line(from, step, to)
            && !path.take_while(|&point| atlas::is_in_line(point, step, to)).any(|point| self.taken.contains(&point))
    }
}
