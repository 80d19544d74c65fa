//! ROM's and Merc's mobprogs. [`compile`] turns the text into a [`Program`] once, whatever is wrong with it;
//! `triggers` start programs from within actions, and `running` carries them out.
//!
//! Which command a line is, and where each argument ends, is settled when it is compiled. What a variable stands for
//! is only ever text, so no name can add a command or be expanded again.

mod checking;
mod checks;
mod compiling;
mod obeying;
mod phrase;
mod running;
mod statements;
pub(super) mod triggers;
mod variables;

pub use compiling::{Fault, Program, compile};
pub(crate) use running::{Library, delay, target};
pub(crate) use variables::anywhere;

use crate::words::begins;
use runehold_world::template::{Mobprog, Sort};
use runehold_world::{Content, Map, Name, Ruleset, Vnum};
use statements::Need;

/// Each vnum that a mobprog names, with its line and its sort. A mobprog's has none.
pub(crate) fn vnums(program: &Program) -> impl Iterator<Item = (usize, Option<Sort>, Vnum)> {
    program.needs.iter().filter_map(|(line, need)| match *need {
        Need::Template(sort, vnum) => Some((*line, Some(sort), vnum)),
        Need::Mobprog(vnum) => Some((*line, None, vnum)),
        Need::Spell(_) => None,
    })
}

/// Everything that is wrong with a world's mobprogs, including what they name and the world lacks.
pub fn faults<'a>(content: &'a Content, ruleset: &Ruleset) -> Vec<(&'a Mobprog, Fault)> {
    let all: Map<Vnum, &Mobprog> =
        content.areas().iter().flat_map(|area| &area.mobprog).map(|it| (it.vnum, it)).collect();
    let is_met = |need: &Need| match need {
        Need::Template(Sort::Room, vnum) => content.rooms().contains_key(vnum),
        Need::Template(Sort::Mob, vnum) => content.mob(*vnum).is_some(),
        Need::Template(Sort::Item, vnum) => content.item(*vnum).is_some(),
        Need::Mobprog(vnum) => all.contains_key(vnum),
        Need::Spell(name) => {
            ruleset.skill.iter().any(|(skill, rule)| rule.spell.is_some() && begins(skill.as_str(), name))
        }
    };
    let of_one = |mobprog: &&'a Mobprog| {
        let (mobprog, Program { mut faults, needs, .. }) = (*mobprog, compile(&mobprog.code));
        let unmet = needs.into_iter().filter(|(_, need)| !is_met(need));
        faults.extend(unmet.map(|(line, need)| Fault { line, message: need.unmet(), unknown: None }));
        faults.sort_by_key(|fault| fault.line);
        faults.into_iter().map(move |fault| (mobprog, fault))
    };
    all.values().flat_map(of_one).collect()
}
