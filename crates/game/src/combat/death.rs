//! Dying. The dead keep their goods until every hook has been told.

use super::*;
use crate::actions::movement;
use crate::{Game, naming, view};
use runehold_rules::effects::{self, Ending};
use runehold_rules::{Outcome, Rule, perform, placing};
use runehold_world::*;

pub const DIE: Rule<Game> = Rule { answer: check, apply: die, conclude: depart, ..Rule::NOTHING };

/// What the poll notes of how far below zero the last wound went.
pub(super) const LAST_HIT_POINTS: &str = "hit points";

/// Kills outright. Nobody gains or loses experience by it.
pub fn slay(game: &mut Game, killer: Option<Id>, victim: Id) -> Reply {
    game.attempt(&Action::new(ActionClass::DIE, killer, victim).with("slain", true)).map(drop)
}

/// One whose death is refused is left with a hit point.
pub(super) fn succumb(game: &mut Game, killer: Option<Id>, who: Id) {
    let killer = killer.filter(|&killer| game.world.exists(killer));
    perform(game, &Action::new(ActionClass::DIE, killer, who)).ok();
    if wounds::is_spent(&game.world, who)
        && let Some(vitals) = game.world.vitals_mut(who)
    {
        vitals.hp = 1;
        update_position(&mut game.world, who);
    }
}

fn check(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let vitals = game.world.vitals(action.target).ok_or(SENSELESS)?;
    outcome.explain(LAST_HIT_POINTS, vitals.hp.into());
    wounds::check_living(&game.world, action.target)
}

/// The character who gains by a death.
fn victor(world: &World, action: &Action) -> Option<Id> {
    let is_earned = !action.detail("slain").is_true();
    action.origin.filter(|&killer| is_earned && killer != action.target && world.character(killer).is_some())
}

fn die(game: &mut Game, action: &Action, _: &Outcome) {
    let who = action.target;
    if let Some(vitals) = game.world.vitals_mut(who) {
        (vitals.position, vitals.hp) = (Position::Dead, vitals.hp.min(0));
    }
    effects::end_where(game, who, Ending::Death, |_, rule| !rule.survives_death);
    stop_fighting(game, who);
    Scene::of(who).kind(Kind::Combat).tell(game, "{1You have been killed!", "{1$n is dead!");

    let label = |id| naming::label(&game.world, id);
    let by = action.origin.map(|killer| format!(" by {}", label(killer))).unwrap_or_default();
    let news = format!("{} was killed{by} in {}.", label(who), game.world.location(who).map(label).unwrap_or_default());
    let is_player = game.world.player(who).is_some();
    announce(game, if is_player { PlayerFlag::WIZNET_DEATHS } else { PlayerFlag::WIZNET_MOBDEATHS }, news);
    if !action.detail("slain").is_true() {
        experience::forfeit(game, who);
    }
    if let Some(killer) = victor(&game.world, action) {
        experience::share(game, killer, who);
        law::absolve(&mut game.world, killer, who);
    }
}

fn depart(game: &mut Game, action: &Action, _: &Outcome) {
    let who = action.target;
    set_position(&mut game.world, who, Position::Dead);
    cry_out(game, who);
    let Some(corpse) = corpses::leave(game, who) else { return };
    if game.world.player(who).is_some() {
        return revive(game, who);
    }
    placing::destroy(game, who).ok();
    if let Some(killer) = victor(&game.world, action) {
        corpses::plunder(game, killer, corpse);
    }
}

fn cry_out(game: &mut Game, who: Id) {
    const WAYS_TO_GO: u32 = 16;
    let (world, ruleset) = (&game.world, std::sync::Arc::clone(game.world.ruleset()));
    let Some((here, room)) = world.location(who).and_then(|here| Some((here, world.room(here)?))) else { return };
    let mut nearby: Vec<Id> = room.exits().filter_map(|(_, exit)| world.find_room(exit.to?)).collect();
    nearby.sort_unstable();
    nearby.dedup();
    let lot = world.luck().between(1, WAYS_TO_GO.max(ruleset.remains.len() as u32)) as usize - 1;
    let remains = ruleset.remains.get_index(lot).map(|(_, remains)| remains);
    let remains = remains.filter(|remains| stats::innate(world, who, |traits| &traits.parts, remains.part));
    let message = remains.map_or("$n gives one last cry.", |remains| &remains.message);
    Scene::of(who).kind(Kind::Combat).tell_others(game, message);
    if let Some(remains) = remains {
        corpses::leave_part(game, who, remains.item.clone(), here);
    }
    for room in nearby.into_iter().filter(|&room| room != here) {
        Scene::of(room).tell_others(game, "A death cry rings out close by.");
    }
}

fn revive(game: &mut Game, who: Id) {
    let (world, ruleset) = (&game.world, game.world.ruleset());
    let hall = world.player(who).and_then(|player| world.find_room(ruleset.clan.get(&player.clan?)?.hall?));
    let room = hall.unwrap_or_else(|| world.place_or_first(ruleset.places.revival));
    crate::living::company::lose_pet(game, who);
    if let Some(vitals) = game.world.vitals_mut(who) {
        (vitals.position, vitals.furniture) = (Position::Resting, None);
        (vitals.hp, vitals.mana, vitals.moves) = (1, vitals.mana.max(1), vitals.moves.max(1));
    }
    if placing::relocate(game, who, room).is_ok() {
        Scene::of(who).tell(game, "You come to yourself, weak and naked.", "$n flickers back into life.");
        view::show_room(game, who, true);
        movement::arrive(game, who, None);
    }
}
