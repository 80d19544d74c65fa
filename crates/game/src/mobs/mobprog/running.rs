//! Stepping through a compiled mobprog. However mobprogs call and provoke one another, they come to an end.

use super::checks::Check;
use super::compiling::{Line, Program, compile};
use super::variables::{Parties, Run};
use crate::mobs::{recall, remember};
use crate::{Game, naming};
use runehold_world::template::Mobprog;
use runehold_world::{Content, Id, Map, Vnum, World};
use std::collections::BTreeSet;
use std::rc::Rc;

/// How many mobprogs can be under way, each started by the one before.
const MOST_NESTED: usize = 5;
/// How many lines a mobprog can go through, together with all those that it starts.
const MOST_LINES: usize = 10_000;

/// Keys in a mob's state.
pub(super) const TARGET: &str = "mobprog_target";
pub(super) const DELAY: &str = "mobprog_delay";

/// A world's mobprogs, and what is known of those under way.
#[derive(Default)]
pub struct Library {
    programs: Map<Vnum, Rc<(Mobprog, Program)>>,
    /// By mobprog and line.
    reported: BTreeSet<(Vnum, usize)>,
    depth: usize,
    lines_run: usize,
    /// Mobs whose `death` trigger is running.
    pub(super) dying: Vec<Id>,
}

impl Library {
    pub fn new(content: &Content) -> Self {
        let mut library = Self::default();
        content.areas().iter().for_each(|area| library.learn(&area.mobprog));
        library
    }

    pub fn learn(&mut self, mobprogs: &[Mobprog]) {
        let compiled = |mobprog: &Mobprog| (mobprog.vnum, Rc::new((mobprog.clone(), compile(&mobprog.code))));
        self.programs.extend(mobprogs.iter().map(compiled));
    }

    pub fn forget(&mut self, mobprogs: &[Mobprog]) {
        mobprogs.iter().for_each(|mobprog| drop(self.programs.swap_remove(&mobprog.vnum)));
        self.reported.retain(|(vnum, _)| self.programs.contains_key(vnum));
    }

    pub fn get(&self, vnum: Vnum) -> Option<&Mobprog> {
        self.programs.get(&vnum).map(|compiled| &compiled.0)
    }

    /// For builders: "mobprog 3001, town.are:120".
    pub fn place(&self, vnum: Vnum, line: usize) -> String {
        match self.get(vnum) {
            Some(Mobprog { written, .. }) => format!("mobprog {vnum}, {}:{}", written.file, written.line_of(line)),
            None => format!("mobprog {vnum}, which is missing"),
        }
    }

    /// Counts a line, and says whether it may run.
    pub(super) fn spend(&mut self) -> Result<(), String> {
        self.lines_run += 1;
        if self.lines_run <= MOST_LINES { Ok(()) } else { Err(format!("it was stopped after {MOST_LINES} lines")) }
    }
}

/// Whom a mob remembers, while they are in the game.
pub fn target(world: &World, mob: Id) -> Option<Id> {
    recall(world, mob, TARGET).as_entity().filter(|&target| world.exists(target))
}

/// The beats until a mob's `delay` trigger, or 0.
pub fn delay(world: &World, mob: Id) -> i32 {
    recall(world, mob, DELAY).as_number().map_or(0, |beats| beats as i32)
}

/// Where the lines stand in one `if`.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    Untaken,
    /// No part of it can run now: an earlier part has, or it is inside one that is not taken.
    Closed,
}

pub fn run(game: &mut Game, vnum: Vnum, me: Id, parties: Parties) {
    let library = &mut game.mobs.mobprogs;
    let Some(compiled) = library.programs.get(&vnum).cloned() else { return };
    let run = Run::new(me, parties);
    if library.depth == MOST_NESTED {
        return report(game, vnum, 1, me, &format!("mobprogs are nested more than {MOST_NESTED} deep"));
    }
    library.lines_run = if library.depth == 0 { 0 } else { library.lines_run };
    library.depth += 1;

    let mut branches = Vec::new();
    for (number, line) in &compiled.1.lines {
        let was_spent = game.mobs.mobprogs.lines_run > MOST_LINES;
        if was_spent || !game.world.exists(me) || (matches!(line, Line::End) && is_live(&branches)) {
            break;
        }
        if let Err(why) = game.mobs.mobprogs.spend().and_then(|()| steer(game, &run, line, &mut branches)) {
            report(game, vnum, *number, me, &why);
            break;
        }
        if let Line::Do(statement) = line
            && is_live(&branches)
            && let Err(why) = run.obey(game, me, statement)
        {
            report(game, vnum, *number, me, &why);
        }
    }
    game.mobs.mobprogs.depth -= 1;
}

fn is_live(branches: &[Branch]) -> bool {
    branches.last().is_none_or(|&branch| branch == Branch::Taken)
}

/// `or` and `and` fold from left to right.
fn steer(game: &mut Game, run: &Run, line: &Line, branches: &mut Vec<Branch>) -> Result<(), String> {
    let mut test = |check: &Check| {
        // Areas rely on this: a check has a mob that remembers nobody remember the actor.
        if let Some(actor) = run.parties.actor.filter(|_| target(&game.world, run.me).is_none()) {
            remember(&mut game.world, run.me, TARGET, actor);
        }
        run.check(game, check).map(|holds| if holds { Branch::Taken } else { Branch::Untaken })
    };
    let branch = match (line, branches.last().copied()) {
        (Line::If(check), None | Some(Branch::Taken)) => return test(check).map(|branch| branches.push(branch)),
        (Line::If(_), _) => {
            branches.push(Branch::Closed);
            return Ok(());
        }
        (Line::Or(check) | Line::ElseIf(check), Some(Branch::Untaken)) | (Line::And(check), Some(Branch::Taken)) => {
            Some(test(check)?)
        }
        (Line::Else, Some(Branch::Untaken)) => Some(Branch::Taken),
        (Line::Else | Line::ElseIf(_), _) => Some(Branch::Closed),
        (Line::EndIf, _) => None,
        _ => return Ok(()),
    };
    branches.pop();
    branches.extend(branch);
    Ok(())
}

fn report(game: &mut Game, vnum: Vnum, line: usize, mob: Id, why: &str) {
    if game.mobs.mobprogs.reported.insert((vnum, line)) {
        let (place, mob) = (game.mobs.mobprogs.place(vnum, line), naming::label(&game.world, mob));
        game.report(format!("{place}, on {mob}: {why}"));
    }
}
