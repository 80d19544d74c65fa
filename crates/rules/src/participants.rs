//! Who takes part in an action, and in what order. Only the entities that it involves, and the watches filed
//! under them or its class, are looked at.

use crate::{Action, Code, Hooks, Host, Participant, effects, equipment};
use runehold_world::{Criterion, Id, Role, Subject, Watch, WatchKey, World};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Turn {
    Propose,
    Answer,
    Hook(Participant),
}

/// Priority, then age.
type Precedence = (i32, u64);

pub(crate) fn turns<G>(world: &World, hooks: &dyn Hooks<G>, action: &Action) -> SmallVec<[Turn; 6]> {
    if !hooks.concern(action.class) {
        return smallvec![Turn::Propose, Turn::Answer];
    }
    let takes_part = |who: &Participant| hooks.takes_part(who.code, action.class) && hooks.heeds(world, *who, action);
    let own = |id: Option<Id>| id.into_iter().flat_map(|id| codes(world, id)).filter(takes_part).map(Turn::Hook);
    let watches = watchers(world, action, &takes_part).into_iter().map(Turn::Hook);
    let target = own(Some(action.target).filter(|&target| Some(target) != action.origin));

    let mut turns: SmallVec<_> = smallvec![Turn::Propose];
    turns.extend(own(action.origin));
    if equipment::Operation::of(action.class).is_some() {
        turns.extend([Turn::Answer].into_iter().chain(target).chain(watches));
    } else {
        turns.extend(watches.chain([Turn::Answer]).chain(target));
    }
    turns
}

/// Whether any hook would take part in an action.
pub fn is_watched<G: Host>(game: &G, action: &Action) -> bool {
    turns(game.world(), game.hooks().as_ref(), action).iter().any(|turn| matches!(turn, Turn::Hook(_)))
}

/// All the code that an entity or an effect instance has.
pub(crate) fn codes(world: &World, owner: Id) -> impl Iterator<Item = Participant> {
    let effect = effects::live(world, owner).map(|(effect, _)| Code::Effect(effect.definition));
    world.behaviours(owner).map(Code::Behaviour).chain(effect).map(move |code| Participant { owner, code })
}

/// The entities that an action involves.
fn roles(world: &World, action: &Action) -> impl Iterator<Item = (Id, Role)> + Clone + use<> {
    let room = world.room_of(action.origin.unwrap_or(action.target));
    let roles = [(action.origin, Role::Origin), (Some(action.target), Role::Target), (room, Role::Room)];
    roles.into_iter().filter_map(|(id, role)| Some((id?, role)))
}

fn fits(wanted: Role, role: Role) -> bool {
    wanted == role || wanted == Role::Either
}

/// Whether every necessary criterion matches and, if there are sufficient ones, at least one of them.
pub fn is_relevant(world: &World, watch: &Watch, action: &Action) -> bool {
    let roles = roles(world, action);
    let matches = |criterion: &Criterion| match &criterion.subject {
        Subject::Actions(classes) => classes.contains(&action.class),
        Subject::Entities(ids, wanted) => roles.clone().any(|(id, role)| fits(*wanted, role) && ids.contains(&id)),
    };
    let mut sufficient = watch.criteria.iter().filter(|criterion| criterion.sufficient).peekable();
    watch.criteria.iter().filter(|criterion| !criterion.sufficient).all(matches)
        && (sufficient.peek().is_none() || sufficient.any(matches))
}

/// The third parties: each owner once, at the place of its earliest watch.
fn watchers(world: &World, action: &Action, takes_part: &impl Fn(&Participant) -> bool) -> Vec<Participant> {
    let mut found: Vec<(Precedence, Participant)> = Vec::new();
    let mut note = |precedence, who: Participant| {
        if Some(who.owner) != action.origin && who.owner != action.target && takes_part(&who) {
            found.push((precedence, who));
        }
    };
    let roles = roles(world, action);
    for (id, role) in roles.clone() {
        shadows(world, id, role, &mut note);
    }
    let keys = roles.map(|(id, _)| WatchKey::Entity(id)).chain([WatchKey::Class(action.class), WatchKey::Everything]);
    for (owner, watch) in keys.flat_map(|key| world.watches(key)) {
        if is_relevant(world, watch, action) {
            codes(world, owner).for_each(|who| note((watch.priority, watch.serial), who));
        }
    }
    in_order(found)
}

/// What watches `host` without having been told to: its effects, its equipment, and a room's onlookers.
fn shadows(world: &World, host: Id, role: Role, note: &mut impl FnMut(Precedence, Participant)) {
    for (owner, effect, rule) in effects::on(world, host).filter(|(_, _, rule)| fits(rule.role, role)) {
        note((rule.priority, owner.0), Participant { owner, code: Code::Effect(effect.definition) });
    }
    let primed = equipment::primed(world, host).filter_map(|(id, item)| Some((id, item.primed_since()?, false)));
    let onlookers = world.onlookers(host).filter(|_| role == Role::Room).map(|id| (id, id.0, true));
    let room = (role == Role::Room).then_some((host, host.0, false));
    for (owner, age, only_room) in primed.chain(onlookers).chain(room) {
        for name in world.behaviours(owner) {
            let Some(rule) = world.ruleset().behaviour.get(&name) else { continue };
            if rule.role == role || (!only_room && fits(rule.role, role)) {
                note((rule.priority, age), Participant { owner, code: Code::Behaviour(name) });
            }
        }
    }
}

fn in_order(mut found: Vec<(Precedence, Participant)>) -> Vec<Participant> {
    if found.len() > 1 {
        let mut earliest = FxHashMap::<Id, Precedence>::default();
        for &(precedence, who) in &found {
            earliest.entry(who.owner).and_modify(|best| *best = precedence.min(*best)).or_insert(precedence);
        }
        found.sort_by_key(|(_, who)| (earliest[&who.owner], who.owner));
    }
    let mut ordered: Vec<Participant> = Vec::with_capacity(found.len());
    for (_, who) in found {
        if !ordered.iter().rev().take_while(|earlier| earlier.owner == who.owner).any(|earlier| *earlier == who) {
            ordered.push(who);
        }
    }
    ordered
}
