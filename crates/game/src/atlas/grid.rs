//! Stretches rooms that are joined both ways over a grid, so that every exit points the right way.
//!
//! Each exit is a set of bounds: "east" means further east, and in the same row. Bounds are added one at a time, each
//! pushing rooms along as far as it must. One that contradicts those before it, or would push too many, is left out.

use rustc_hash::FxHashMap;
use std::collections::VecDeque;

pub type Cell = [i32; 2];

/// So that the time taken grows only with the number of exits.
const MOST_PUSHES: usize = 1000;
const MOST_ROUNDS: usize = 12;
/// A longer passage is not kept clear of rooms.
const LONGEST_KEPT_CLEAR: i32 = 40;

/// `far` is at least `gap` beyond `near`, along one axis.
#[derive(Clone, Copy)]
struct Bound {
    axis: usize,
    near: usize,
    far: usize,
    gap: i32,
}

#[derive(Default)]
pub struct Grid {
    pub cells: Vec<Cell>,
    /// By the room that is `near`.
    bounds: Vec<Vec<Bound>>,
    /// The exits that point the right way, by room, from both ends.
    passages: Vec<Vec<(usize, Cell)>>,
}

/// The cells between two that share a row or a column.
fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let [across, along] = [0, 1].map(|axis| to[axis] - from[axis]);
    let length = Some(across.abs() + along.abs()).filter(|&length| across * along == 0 && length <= LONGEST_KEPT_CLEAR);
    (1..length.unwrap_or(0)).map(move |at| [from[0] + at * across.signum(), from[1] + at * along.signum()])
}

fn beyond(axis: usize, sign: i32, from: usize, to: usize) -> Bound {
    let (near, far) = if sign > 0 { (from, to) } else { (to, from) };
    Bound { axis, near, far, gap: sign.abs() }
}

impl Grid {
    pub fn add_room(&mut self, cell: Cell) -> usize {
        self.cells.push(cell);
        self.bounds.push(Vec::new());
        self.passages.push(Vec::new());
        self.cells.len() - 1
    }

    pub fn join(&mut self, from: usize, to: usize, step: Cell) {
        let sides = [0, 1].into_iter().flat_map(|axis| {
            let level = (step[axis] == 0).then(|| beyond(axis, 0, to, from));
            level.into_iter().chain([beyond(axis, step[axis], from, to)])
        });
        if self.impose(&Vec::from_iter(sides), true).is_some() {
            self.passages[from].push((to, step));
            self.passages[to].push((from, step.map(|part| -part)));
        }
    }

    /// How many pushes the bounds take, if they can be met. Nothing changes unless they can, and `keeps` is set.
    fn impose(&mut self, bounds: &[Bound], keeps: bool) -> Option<usize> {
        let (mut pushed, mut added) = (Vec::new(), 0);
        let is_met = bounds.iter().all(|&bound| {
            self.bounds[bound.near].push(bound);
            added += 1;
            self.push(bound, &mut pushed)
        });
        if !(is_met && keeps) {
            for bound in &bounds[..added] {
                self.bounds[bound.near].pop();
            }
            for &(room, cell) in pushed.iter().rev() {
                self.cells[room] = cell;
            }
        }
        is_met.then_some(pushed.len())
    }

    fn push(&mut self, first: Bound, pushed: &mut Vec<(usize, Cell)>) -> bool {
        let mut waiting = VecDeque::from([first]);
        while let Some(Bound { axis, near, far, gap }) = waiting.pop_front() {
            let least = self.cells[near][axis] + gap;
            if self.cells[far][axis] < least {
                if far == first.near || pushed.len() == MOST_PUSHES {
                    return false;
                }
                pushed.push((far, self.cells[far]));
                self.cells[far][axis] = least;
                waiting.extend(self.bounds[far].iter().filter(|bound| bound.axis == axis));
            }
        }
        true
    }

    /// Moves rooms off each other and off passages, as far as the bounds allow.
    pub fn spread(&mut self) {
        for _ in 0..MOST_ROUNDS {
            (0..2).for_each(|axis| self.tighten(axis));
            let mut has_moved = false;
            for (room, ends) in self.clashes() {
                has_moved |= self.lies_on(room, ends) && self.part(room, ends);
            }
            if !has_moved {
                return;
            }
        }
    }

    /// Each room that lies on a passage, or on another room, which counts as a passage to itself.
    fn clashes(&self) -> Vec<(usize, [usize; 2])> {
        let (mut rooms, mut clashes) = (FxHashMap::default(), Vec::new());
        for (room, &cell) in self.cells.iter().enumerate() {
            clashes.extend(rooms.insert(cell, room).map(|other| (room, [other; 2])));
        }
        clashes.extend(self.corridors().filter_map(|(cell, ends)| Some((*rooms.get(&cell)?, ends))));
        clashes
    }

    /// The cells that long passages cross, each with the passage's ends.
    pub fn corridors(&self) -> impl Iterator<Item = (Cell, [usize; 2])> {
        let all = self.passages.iter().enumerate().flat_map(|(from, ways)| ways.iter().map(move |way| [from, way.0]));
        all.filter(|[from, to]| from < to)
            .flat_map(|ends| between(self.cells[ends[0]], self.cells[ends[1]]).map(move |cell| (cell, ends)))
    }

    fn lies_on(&self, room: usize, ends: [usize; 2]) -> bool {
        let (cell, [from, to]) = (self.cells[room], ends.map(|end| self.cells[end]));
        cell == from || between(from, to).any(|crossed| crossed == cell)
    }

    /// Keeps a room on the side where its neighbours are, so that no passages come to cross.
    fn part(&mut self, room: usize, ends: [usize; 2]) -> bool {
        let leaning = |room: usize, axis: usize| self.passages[room].iter().map(|way| way.1[axis]).sum::<i32>();
        let sides = [(0, 1), (0, -1), (1, 1), (1, -1)].map(|(axis, sign)| {
            let wish = leaning(room, axis) - if ends[0] == ends[1] { leaning(ends[0], axis) } else { 0 };
            (-(wish * sign).signum(), ends.map(|end| beyond(axis, sign, end, room)))
        });
        let costed =
            sides.into_iter().filter_map(|(harm, bounds)| Some(((harm, self.impose(&bounds, false)?), bounds)));
        let best = costed.min_by_key(|&(cost, _)| cost);
        best.is_some_and(|(_, bounds)| self.impose(&bounds, true).is_some())
    }

    /// Slides each row or column as far as shortens its passages. Pushes all go one way, and leave rooms behind.
    fn tighten(&mut self, axis: usize) {
        let mut lines = self.lines(axis);
        lines.sort_by_key(|line| -self.cells[line[0]][axis]);
        for line in lines {
            let ways = || line.iter().flat_map(|&room| &self.passages[room]).map(|way| way.1[axis]);
            let bounds = line.iter().flat_map(|&room| &self.bounds[room]);
            let slack = bounds
                .filter(|bound| bound.axis == axis && bound.gap > 0)
                .map(|bound| self.cells[bound.far][axis] - self.cells[bound.near][axis] - bound.gap);
            if let Some(slack) = slack.min().filter(|_| ways().sum::<i32>() >= 0 && ways().any(|sign| sign > 0)) {
                line.iter().for_each(|&room| self.cells[room][axis] += slack);
            }
        }
    }

    /// The rooms that must stay level with each other.
    fn lines(&self, axis: usize) -> Vec<Vec<usize>> {
        let (mut is_taken, mut lines) = (vec![false; self.cells.len()], Vec::new());
        for first in 0..self.cells.len() {
            let (mut line, mut waiting) = (Vec::new(), vec![first]);
            while let Some(room) = waiting.pop() {
                if !std::mem::replace(&mut is_taken[room], true) {
                    line.push(room);
                    waiting.extend(self.passages[room].iter().filter(|way| way.1[axis] == 0).map(|way| way.0));
                }
            }
            lines.extend((!line.is_empty()).then_some(line));
        }
        lines
    }
}
