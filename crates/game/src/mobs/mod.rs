//! What mobs do of their own accord. Three built-in behaviours take part in actions as a script's would: `mobprog`,
//! `special` and `aggression`. Between actions, timers give the mobs that need one an `idle` action.

mod aggression;
mod hooks;
mod idling;
pub mod mobprog;
pub(crate) mod services;
mod specials;
mod tours;

pub(crate) use aggression::pounce;
pub(crate) use idling::{IDLE, stir, think};

use crate::{Game, Scripts, find};
use hooks::Joined;
use mobprog::{Library, triggers};
use runehold_rules::{Action, Code, Hooks, Participant};
use runehold_world::*;
use std::rc::Rc;

pub(crate) struct Mobs {
    hooks: Rc<Joined>,
    pub mobprogs: Library,
}

impl Mobs {
    pub fn new(content: &Content, scripts: Rc<dyn Scripts>) -> Self {
        Self { hooks: Rc::new(Joined::new(content, scripts)), mobprogs: Library::new(content) }
    }

    pub fn hooks(&self) -> Rc<dyn Hooks<Game>> {
        self.hooks.clone()
    }
}

/// For a game that has just begun, or has new scripts and rules: these may have given mobs something to do.
pub(crate) fn start(game: &mut Game) {
    game.mobs.hooks = Rc::new(Joined::new(game.world.content(), Rc::clone(&game.scripts)));
    for id in game.world.census() {
        note_arrival(&mut game.world, id);
    }
}

/// For areas that have changed, each as it was and as it is.
pub(crate) fn revise(game: &mut Game, areas: &[(std::sync::Arc<Area>, std::sync::Arc<Area>)]) {
    let changed = || areas.iter().filter(|(was, now)| was.mobprog != now.mobprog);
    changed().for_each(|(was, _)| game.mobs.mobprogs.forget(&was.mobprog));
    changed().for_each(|(_, now)| game.mobs.mobprogs.learn(&now.mobprog));
    let classes = areas.iter().flat_map(|(_, now)| &now.mob).flat_map(|mob| &mob.progs).flat_map(triggers::classes);
    if classes.into_iter().any(|class| !game.mobs.hooks.has_trigger_for(class)) {
        game.mobs.hooks = Rc::new(Joined::new(game.world.content(), Rc::clone(&game.scripts)));
    }
}

/// For anything that has come to a new place.
pub(crate) fn note_arrival(world: &mut World, id: Id) {
    stir(world, id);
    aggression::alert(world, id);
}

/// Whether a mob has an `act` trigger, so that what it sees must be an action.
pub(crate) fn listens(game: &Game, id: Id) -> bool {
    game.mobs.hooks.has_trigger_for(ActionClass::SEE) && triggers::has(&game.world, id, Trigger::ACT)
}

pub(crate) fn answers_surrender(mob: &MobTemplate) -> bool {
    mob.progs.iter().flat_map(triggers::classes).any(|class| class == ActionClass::SURRENDER)
}

/// Lets whoever watches the room have a say before a player so much as tries an exit. False if they stay.
pub(crate) fn may_leave(game: &mut Game, who: Id, direction: Direction) -> crate::Reply<bool> {
    let is_watched = game.mobs.hooks.concern(ActionClass::LEAVE) && game.world.player(who).is_some();
    let Some(room) = game.world.location(who).filter(|_| is_watched) else { return Ok(true) };
    match game.attempt(&Action::new(ActionClass::LEAVE, who, room).with("direction", direction.as_str())) {
        Err(refusal) if !refusal.message.is_empty() => Err(refusal),
        outcome => Ok(outcome.is_ok() && game.world.location(who) == Some(room)),
    }
}

/// Where to read the code by which someone took part in an action.
pub(crate) fn source(game: &Game, who: Participant, class: ActionClass) -> Option<String> {
    let place = |prog: &template::Prog| format!("{}: {}", prog.trigger, game.mobs.mobprogs.place(prog.mobprog, 1));
    match who.code {
        Code::Behaviour(Behaviour::MOBPROG) => {
            Some(triggers::progs(&game.world, who.owner, class).map(place).collect::<Vec<_>>().join("; "))
        }
        Code::Behaviour(Behaviour::SPECIAL) if class == ActionClass::IDLE => {
            Some(game.world.mob(who.owner)?.sheet.special?.to_string())
        }
        code => game.mobs.hooks.source(code, class),
    }
}

/// What a mob keeps in mind is in its state, and so is saved with it.
fn recall<'a>(world: &'a World, mob: Id, key: &'static str) -> &'a Value {
    world.get(mob).and_then(Entity::state).map_or(&Value::Nil, |state| state.get(&key.into()))
}

fn remember(world: &mut World, mob: Id, key: &'static str, value: impl Into<Value>) {
    if let Some(state) = world.state_mut(mob) {
        state.set(key, value);
    }
}

/// The other characters in a character's room.
fn company(world: &World, who: Id) -> impl Iterator<Item = Id> {
    world.location(who).into_iter().flat_map(|room| find::characters_in(world, room)).filter(move |&id| id != who)
}

fn players_in_area(world: &World, who: Id) -> impl Iterator<Item = Id> {
    world.area_of(who).and_then(|area| world.area(area)).into_iter().flat_map(|area| area.players()).copied()
}

fn level(world: &World, who: Id) -> i64 {
    world.character(who).map_or(0, |character| character.level().into())
}

/// At the mob's own level, and with no mana, words or roll.
fn cast(game: &mut Game, mob: Id, spell: Skill, target: Option<Id>) {
    let level = game.world.character(mob).map_or(0, Character::level);
    crate::magic::release(game, spell, level, mob, target);
}

/// Awake, its own master, and neither calmed nor in a fight already.
fn is_free_to_fight(world: &World, mob: Id) -> bool {
    crate::scene::is_awake(world, mob)
        && !crate::combat::is_fighting(world, mob)
        && ![Affect::CALM, Affect::CHARM].into_iter().any(|affect| runehold_rules::stats::has(world, mob, affect))
}
