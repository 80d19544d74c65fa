//! The one way for anything to last. However an instance ends, it ends through [`end`], which runs `finish` once.
//!
//! An instance whose definition is missing is inert: it is not found, modifies nothing, and its clock stands still.

use crate::participants::codes;
use crate::{EffectHook, Error, Host, skills};
use runehold_world::ruleset::{EffectRule, Stacking};
use runehold_world::{Body, Effect, EffectName, Event, EventName, Id, Interval, Name, Span, Value, World};

/// Why an instance ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Its time ran out, or it was left with nothing to wait for.
    Expiry,
    Cure,
    /// Something took it away, or the item that it was bound to came off.
    Removal,
    Death,
    Destruction,
}

impl Ending {
    pub fn word(self) -> &'static str {
        ["expiry", "cure", "removal", "death", "destruction"][self as usize]
    }
}

/// An instance with its definition, unless it is inert or ending.
pub fn live(world: &World, id: Id) -> Option<(&Effect, &EffectRule)> {
    let effect = world.effect(id).filter(|effect| !effect.ending)?;
    Some((effect, world.ruleset().effect.get(&effect.definition)?))
}

/// A host's live instances, oldest first.
pub fn on(world: &World, host: Id) -> impl DoubleEndedIterator<Item = (Id, &Effect, &EffectRule)> {
    world.effects(host).iter().filter_map(|&id| live(world, id).map(|(effect, rule)| (id, effect, rule)))
}

/// A host's live instances in a classification.
pub fn find(world: &World, host: Id, class: &str) -> Vec<Id> {
    on(world, host).filter(|(_, _, rule)| rule.is_a(class)).map(|(id, ..)| id).collect()
}

/// Until its expiry, if it has one.
pub fn time_left(world: &World, id: Id) -> Option<Span> {
    world.time_left(id, |event| matches!(event, Event::Expiry(_)))
}

/// Begins an instance, or merges it into the one that the host has. Either may have ended by the time this returns.
pub fn add<G: Host>(game: &mut G, host: Id, effect: Effect) -> Result<Id, Error> {
    if game.kernel().sealed.contains(&host) {
        return Err(Error::Gone);
    }
    let (world, definition) = (game.world(), effect.definition);
    if !matches!(world.get(host).ok_or(Error::Gone)?.body(), Body::Character(_) | Body::Item(_) | Body::Room(_)) {
        return Err(Error::Unfit("only a character, an item or a room can have an effect"));
    }
    let is_equipment = |item| world.character(host).is_some_and(|host| host.primed().contains(&item));
    if effect.bound_to.is_some_and(|item| !is_equipment(item)) {
        return Err(Error::Unfit("an effect can be bound only to an item that its host wears or wields"));
    }
    let rule = world.ruleset().effect.get(&definition).ok_or_else(|| Error::undefined(definition))?;
    let (stacking, greeting) = (rule.stacking, rule.begin_message.clone());
    let duration = effect.arg.as_number().and_then(|seconds| Span::try_from(seconds).ok()).or(rule.duration);
    let usual_duration = rule.duration;

    let is_twin = |other: &Effect| other.definition == definition && other.bound_to == effect.bound_to;
    let twin = on(world, host).find(|(_, other, _)| is_twin(other)).map(|(id, ..)| id);
    if let Some(twin) = twin.filter(|&twin| merge(game, twin, &effect, stacking, duration)) {
        return Ok(twin);
    }

    let id = game.world_mut().create(effect, host);
    game.world_mut().review_clock(id);
    run(game, id, |game| {
        if !greeting.is_empty() {
            game.tell(host, &greeting);
        }
        last_for(game.world_mut(), id, usual_duration);
        match hook(game, id, EffectHook::Begin) {
            Some(arg) => replace_arg(game.world_mut(), id, arg),
            None if duration.is_some() => last_for(game.world_mut(), id, duration),
            None => wait_for_events(game.world_mut(), id),
        }
    });
    Ok(id)
}

/// With no hook to give an instance its events, whoever added it has until a nameless one falls due, in a moment.
fn wait_for_events(world: &mut World, id: Id) {
    if live(world, id).is_some_and(|live| !lasts(live)) {
        schedule(world, id, EventName::new(""), Span(0).into(), false, Value::Nil);
    }
}

/// False if the two are to run apart.
fn merge<G: Host>(game: &mut G, twin: Id, new: &Effect, stacking: Stacking, duration: Option<Span>) -> bool {
    let merged = run(game, twin, |game| {
        let arg = hook(game, twin, EffectHook::Merge(new.arg.clone()));
        arg.map(|arg| replace_arg(game.world_mut(), twin, arg)).is_some()
    });
    let world = game.world_mut();
    let span = match stacking {
        _ if merged => None,
        Stacking::Stack => return false,
        Stacking::Refresh => duration,
        Stacking::Extend => time_left(world, twin).zip(duration).map(|(left, more)| left + more),
        Stacking::Ignore => None,
    };
    last_for(world, twin, span);
    true
}

fn last_for(world: &mut World, id: Id, span: Option<Span>) {
    if let Some(span) = span {
        expire_in(world, id, span.into(), None);
    }
}

fn replace_arg(world: &mut World, id: Id, arg: Value) {
    if arg != Value::Nil
        && let Some(effect) = world.effect_mut(id)
    {
        effect.arg = arg;
    }
}

pub fn end<G: Host>(game: &mut G, id: Id, ending: Ending) {
    let host = game.world().location(id);
    let is_on_item = host.is_some_and(|host| game.world().item(host).is_some());
    let farewell = live(game.world(), id).map(|(_, rule)| {
        if is_on_item && !rule.item_message.is_empty() { &rule.item_message } else { &rule.finish_message }.clone()
    });
    let Some(effect) = game.world_mut().effect_mut(id).filter(|effect| !effect.ending) else { return };
    effect.ending = true;
    let definition = effect.definition;
    if let Some((host, farewell)) = host.zip(farewell) {
        if !farewell.is_empty() && !matches!(ending, Ending::Death | Ending::Destruction) {
            game.tell(host, &farewell);
        }
        if definition == EffectName::SKILL_MODIFIER {
            skills::notify(game, id, "finish");
        }
        game.hooks().effect(game, id, definition, EffectHook::Finish(ending));
    }
    let effect = game.world().effect(id).cloned();
    game.world_mut().remove(id);
    game.kernel().forget(&[id]);
    if let Some((host, effect)) = host.zip(effect) {
        game.ended(host, &effect, ending);
    }
}

/// Ends those of a host's live instances that match, oldest first.
pub fn end_where<G: Host>(game: &mut G, host: Id, ending: Ending, which: impl Fn(&Effect, &EffectRule) -> bool) {
    let ids: Vec<Id> =
        on(game.world(), host).filter(|(_, effect, rule)| which(effect, rule)).map(|(id, ..)| id).collect();
    ids.into_iter().for_each(|id| end(game, id, ending));
}

/// Asks each match's `cure` hook, and returns how many gave way.
pub fn cure<G: Host>(game: &mut G, host: Id, class: &str, bonus: f64) -> usize {
    let matches = find(game.world(), host, class);
    let gives_way = |id: &Id| {
        run(game, *id, |game| {
            let cured = hook(game, *id, EffectHook::Cure(bonus)).is_some_and(|answer| answer.is_true());
            cured.then(|| end(game, *id, Ending::Cure)).is_some()
        })
    };
    matches.into_iter().filter(gives_way).count()
}

/// Calls `saving`, `quitting` or `resume` on each of a character's own instances.
pub fn announce<G: Host>(game: &mut G, host: Id, occasion: &EffectHook) {
    for id in find(game.world(), host, "") {
        run(game, id, |game| hook(game, id, occasion.clone()));
    }
}

/// Replaces any expiry that the instance has.
pub fn expire_in(world: &mut World, id: Id, interval: Interval, handler: Option<EventName>) {
    world.cancel(id, |event| matches!(event, Event::Expiry(_)));
    world.schedule(id, roll(world, interval), Event::Expiry(handler));
}

/// Schedules an event for an instance, or for an entity's behaviours.
pub fn schedule(world: &mut World, id: Id, name: EventName, interval: Interval, repeats: bool, arg: Value) {
    let arg = (arg != Value::Nil).then(|| Box::new(arg));
    world.schedule(id, roll(world, interval), Event::Named { name, every: repeats.then_some(interval), arg });
}

/// Time must pass between events, or a chain of them could hold the clock still for ever.
fn roll(world: &World, interval: Interval) -> Span {
    interval.roll(world.luck()).max(Span(1))
}

pub fn cancel<G: Host>(game: &mut G, id: Id, name: EventName) {
    game.world_mut().cancel(id, |event| match *event {
        Event::Named { name: other, .. } | Event::Expiry(Some(other)) => other == name,
        Event::Expiry(None) | Event::Routine(_) => false,
    });
    game.kernel().unsettled.push(id);
}

/// Runs an expiry or a named event that has fallen due.
pub fn fire<G: Host>(game: &mut G, id: Id, event: Event) {
    run(game, id, |game| match event {
        Event::Expiry(handler) => {
            if let Some(name) = handler {
                handle(game, id, name, &Value::Nil);
            }
            end(game, id, Ending::Expiry);
        }
        Event::Named { name, every, arg } => {
            let arg = arg.map_or(Value::Nil, |arg| *arg);
            // First, so that the handler can cancel it.
            if let Some(interval) = every {
                schedule(game.world_mut(), id, name, interval, true, arg.clone());
            }
            handle(game, id, name, &arg);
        }
        Event::Routine(_) => {}
    });
}

fn handle<G: Host>(game: &mut G, id: Id, name: EventName, arg: &Value) {
    if game.world().effect(id).is_some_and(|effect| effect.definition == EffectName::SKILL_MODIFIER) {
        return skills::notify(game, id, "tick");
    }
    let handlers: smallvec::SmallVec<[_; 2]> = codes(game.world(), id).filter(|_| !name.as_str().is_empty()).collect();
    for who in handlers {
        if game.world().exists(id) {
            game.hooks().event(game, who, name, arg);
        }
    }
}

fn hook<G: Host>(game: &mut G, id: Id, hook: EffectHook) -> Option<Value> {
    let definition = live(game.world(), id)?.0.definition;
    game.hooks().effect(game, id, definition, hook)
}

/// Runs an instance's own code. When the last of it returns, an instance left with nothing to wait for ends.
pub(crate) fn run<G: Host, T>(game: &mut G, id: Id, code: impl FnOnce(&mut G) -> T) -> T {
    game.kernel().running.push(id);
    let result = code(game);
    game.kernel().running.pop();
    end_if_spent(game, id);
    result
}

fn lasts((effect, rule): (&Effect, &EffectRule)) -> bool {
    rule.indefinite || effect.bound_to.is_some()
}

fn end_if_spent<G: Host>(game: &mut G, id: Id) {
    let is_idle = game.world().get(id).is_some_and(|entity| entity.timers().is_empty());
    if is_idle && !live(game.world(), id).is_none_or(lasts) && !game.kernel().running.contains(&id) {
        end(game, id, Ending::Expiry);
    }
}

/// Ends the instances whose last event was cancelled by other code than their own. Call it after each input.
pub fn settle<G: Host>(game: &mut G) {
    for id in std::mem::take(&mut game.kernel().unsettled) {
        end_if_spent(game, id);
    }
}
