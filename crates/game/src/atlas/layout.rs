//! Gives each room a place of its own, whatever its exits are.
//!
//! Rooms that are joined both ways on one level form an island, which is shaped on a [`Grid`]. Stairs, one-way exits
//! and exits that twist only suggest where the next island goes, so they never spoil the shape of one.

use super::grid::{Cell, Grid};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// East, north and up.
pub type Point = [i32; 3];

/// How far from its suggested place an island is tried, before it goes to the east of its level.
const REACH: i32 = 6;

/// `exits` has each room's steps, with the index of the room that each leads to. Parts of a step are -1, 0 or 1.
pub fn lay_out(exits: &[Vec<(Point, usize)>]) -> Vec<Point> {
    let mut neighbours = exits.to_vec();
    for (from, ways) in exits.iter().enumerate() {
        ways.iter().for_each(|&(step, to)| neighbours[to].push((step.map(|part| -part), from)));
    }
    let mut plan = Plan::new(exits.len());
    let mut beside = [0; 3];
    for first in 0..exits.len() {
        let mut waiting = VecDeque::from([(first, beside)]);
        while let Some((seed, wanted)) = waiting.pop_front() {
            if plan.points[seed].is_none() {
                let (rooms, grid) = island(exits, seed);
                for (room, point) in plan.place(&rooms, &grid, wanted) {
                    waiting.extend(neighbours[room].iter().map(|&(step, to)| (to, sum(point, step))));
                }
            }
        }
        beside = plan.points[first].map_or(beside, |[x, y, _]| [x, y, 0]);
    }
    plan.points.into_iter().flatten().collect()
}

/// Whether `to` lies the way that a step points.
pub fn is_in_line(from: Point, step: Point, to: Point) -> bool {
    step != [0; 3] && (0..3).all(|axis| (to[axis] - from[axis]).signum() == step[axis])
}

fn sum(one: Point, other: Point) -> Point {
    std::array::from_fn(|axis| one[axis] + other[axis])
}

/// The island's rooms, in the grid's order, with `seed` first.
fn island(exits: &[Vec<(Point, usize)>], seed: usize) -> (Vec<usize>, Grid) {
    let (mut rooms, mut grid) = (vec![seed], Grid::default());
    let mut indexes = FxHashMap::from_iter([(seed, grid.add_room([0, 0]))]);
    let mut next = 0;
    while let Some(&room) = rooms.get(next) {
        for &(step @ [x, y, z], to) in &exits[room] {
            if z == 0 && step != [0; 3] && exits[to].contains(&([-x, -y, 0], room)) {
                let index = *indexes.entry(to).or_insert_with(|| {
                    rooms.push(to);
                    grid.add_room([grid.cells[next][0] + x, grid.cells[next][1] + y])
                });
                if index > next {
                    grid.join(next, index, [x, y]);
                }
            }
        }
        next += 1;
    }
    grid.spread();
    (rooms, grid)
}

struct Plan {
    points: Vec<Option<Point>>,
    /// By rooms and by the passages between them.
    taken: FxHashSet<Point>,
    /// How far east each level reaches.
    edges: FxHashMap<i32, i32>,
    /// The shifts within reach, the shortest first.
    shifts: Vec<Point>,
}

impl Plan {
    fn new(rooms: usize) -> Self {
        let mut shifts = Vec::from_iter((-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| [x, y, 0])));
        shifts.sort_by_key(|[x, y, _]| (x * x + y * y, *y, -x));
        Self { points: vec![None; rooms], taken: FxHashSet::default(), edges: FxHashMap::default(), shifts }
    }

    fn place(&mut self, rooms: &[usize], grid: &Grid, wanted: Point) -> Vec<(usize, Point)> {
        let [left, bottom] = grid.cells[0];
        let flat = |[x, y]: Cell| [x - left, y - bottom, 0];
        let cells = Vec::from_iter(grid.cells.iter().copied().chain(grid.corridors().map(|(cell, _)| cell)).map(flat));
        let origin = self.room_for(&cells, wanted);
        let (own, corridors) = cells.split_at(rooms.len());
        // A room that the grid could not clear of another moves aside, once all the rest have their places.
        let is_clear = Vec::from_iter(own.iter().map(|&cell| self.take(sum(origin, cell))));
        corridors.iter().for_each(|&cell| _ = self.take(sum(origin, cell)));
        let place = |((&room, &cell), is_clear): ((&usize, &Point), bool)| {
            let point = if is_clear { sum(origin, cell) } else { self.room_for(&[[0; 3]], sum(origin, cell)) };
            self.take(point);
            self.points[room] = Some(point);
            (room, point)
        };
        rooms.iter().zip(own).zip(is_clear).map(place).collect()
    }

    fn room_for(&self, cells: &[Point], wanted: Point) -> Point {
        let fits = |&origin: &Point| cells.iter().all(|&cell| !self.taken.contains(&sum(origin, cell)));
        self.shifts.iter().map(|&shift| sum(wanted, shift)).find(fits).unwrap_or_else(|| {
            let west = cells.iter().map(|cell| cell[0]).min().unwrap_or(0);
            [self.edges.get(&wanted[2]).unwrap_or(&0) + 2 - west, wanted[1], wanted[2]]
        })
    }

    fn take(&mut self, point @ [x, _, level]: Point) -> bool {
        self.edges.entry(level).and_modify(|edge| *edge = x.max(*edge)).or_insert(x);
        self.taken.insert(point)
    }
}
