//! The one way for anything to happen.
//!
//! **Poll**, which changes nothing: the rule's `propose` and the origin's behaviours; the watches; the rule's
//! `answer` and the target's behaviours. For the four equipment actions the watches come last.
//!
//! **Apply**: the rule's `apply`, then every hook in the reverse of its place in the poll.
//!
//! After a refusal nobody further is polled, nothing is applied, and the refuser's `refused` hook runs.

use crate::participants::{self, Turn};
use crate::trace::{Step, Steps};
use crate::{Action, Code, Error, Hooks, Host, Outcome, Participant, Rule, effects};
use runehold_world::World;
use smallvec::SmallVec;

pub const MOST_NESTED: usize = 16;

/// An error means that the action never began. A refusal is an outcome.
pub fn perform<G: Host>(game: &mut G, action: &Action) -> Result<Outcome, Error> {
    carry_out(game, action, Some(G::rule(action.class)))
}

/// With no rule, the hooks alone are polled, and nothing follows but a refusal.
pub(crate) fn carry_out<G: Host>(game: &mut G, action: &Action, rule: Option<Rule<G>>) -> Result<Outcome, Error> {
    let world = game.world();
    if !world.exists(action.target) || action.origin.is_some_and(|origin| !world.exists(origin)) {
        return Err(Error::Gone);
    }
    let mut outcome = Outcome::begin(world.ruleset(), action.class)?;
    let nesting = &game.kernel().nesting;
    if nesting.len() >= MOST_NESTED {
        let chain: Vec<String> = nesting.iter().chain([&action.class]).map(ToString::to_string).collect();
        return Err(Error::TooDeep(chain.join(" > ")));
    }

    let (is_real, rule, hooks) = (rule.is_some(), rule.unwrap_or(Rule::NOTHING), game.hooks());
    let (now, steps) = (game.world().now(), poll(game, &rule, hooks.as_ref(), action, &mut outcome));
    if !is_real && outcome.is_done() {
        return Ok(outcome);
    }
    game.kernel().traces.keep(now, action, &steps, &outcome);

    game.kernel().nesting.push(action.class);
    if outcome.is_done() {
        (rule.apply)(game, action, &outcome);
        for step in steps.iter().rev() {
            call(game, step, |game, who| hooks.apply(game, who, action, &outcome, &step.changed));
        }
    } else if let Some(refuser) = steps.last() {
        call(game, refuser, |game, who| hooks.refused(game, who, action, &outcome));
    }
    game.kernel().nesting.pop();

    if outcome.is_done() {
        (rule.conclude)(game, action, &outcome);
    }
    Ok(outcome)
}

fn poll<G: Host>(game: &G, rule: &Rule<G>, hooks: &dyn Hooks<G>, action: &Action, outcome: &mut Outcome) -> Steps {
    let world = game.world();
    let mut steps = SmallVec::new();
    for turn in participants::turns(world, hooks, action) {
        let before: SmallVec<[f64; 2]> = outcome.axes().iter().map(|&(_, value)| value).collect();
        match turn {
            Turn::Propose => outcome.refusal = (rule.propose)(game, action, outcome).err(),
            Turn::Answer => outcome.refusal = (rule.answer)(game, action, outcome).err(),
            Turn::Hook(who) if !action.forced => hooks.poll(game, who, action, outcome),
            Turn::Hook(_) => {}
        }
        outcome.refusal.take_if(|_| action.forced);
        outcome.clamp(world.ruleset());
        let changed = outcome.axes().iter().zip(before).map(|(&(_, after), before)| after - before).collect();
        let who = if let Turn::Hook(who) = turn { Some(who) } else { None };
        steps.push(Step { who, changed });
        if !outcome.is_done() {
            break;
        }
    }
    steps
}

/// Calls a step's hook, unless its owner has gone since the poll.
fn call<G: Host>(game: &mut G, step: &Step, hook: impl FnOnce(&mut G, Participant)) {
    match step.who.filter(|who| is_present(game.world(), who)) {
        Some(who @ Participant { code: Code::Effect(_), .. }) => effects::run(game, who.owner, |game| hook(game, who)),
        Some(who) => hook(game, who),
        None => {}
    }
}

fn is_present(world: &World, who: &Participant) -> bool {
    world.exists(who.owner) && world.effect(who.owner).is_none_or(|effect| !effect.ending)
}
