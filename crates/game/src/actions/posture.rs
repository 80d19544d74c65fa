//! Standing, sitting, resting and sleeping.

use super::{SENSELESS, require, text_detail};
use crate::{Game, Reply, Scene, view};
use runehold_rules::{Action, Outcome, Rule, stats};
use runehold_world::{Affect, Position};

pub const RULE: Rule<Game> = Rule { propose: check, apply, ..Rule::NOTHING };

fn positions(game: &Game, action: &Action) -> Reply<(Position, Position)> {
    let is_posture = |position: &Position| *position >= Position::Sleeping && *position != Position::Fighting;
    let to = Position::from_word(text_detail(action, "position")).filter(is_posture);
    Ok(game.world.vitals(action.target).map(|vitals| vitals.position).zip(to).ok_or(SENSELESS)?)
}

fn check(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    let (from, to) = positions(game, action)?;
    require(from != to, &format!("You are {} already.", to.word()))?;
    require(from != Position::Fighting && from >= Position::Sleeping, "This is not the time for that.")?;
    require(
        from != Position::Sleeping || !stats::has(&game.world, action.target, Affect::SLEEP),
        "This sleep is too deep to break.",
    )
}

fn apply(game: &mut Game, action: &Action, _: &Outcome) {
    let (Ok((from, to)), who) = (positions(game, action), action.target) else { return };
    if let Some(vitals) = game.world.vitals_mut(who) {
        vitals.position = to;
    }
    let (own, others) = match to {
        Position::Sleeping => ("go to sleep", "goes to sleep"),
        Position::Resting => ("rest", "rests"),
        Position::Sitting if from < to => ("sit up", "sits up"),
        Position::Sitting => ("sit down", "sits down"),
        _ => ("stand up", "stands up"),
    };
    let (wake, wakes) = if from == Position::Sleeping { ("wake and ", "wakes and ") } else { ("", "") };
    Scene::of(who).tell(game, &format!("You {wake}{own}."), &format!("$n {wakes}{others}."));
    if from == Position::Sleeping && to == Position::Standing {
        view::show_room(game, who, true);
    }
}
