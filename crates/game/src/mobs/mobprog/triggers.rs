//! The `mobprog` behaviour: the part that each trigger has in an action.

use super::checking::health;
use super::phrase::leading_number;
use super::running::{self, DELAY, delay};
use super::variables::{Parties, vnum_of};
use crate::mobs::remember;
use crate::sight::Sight;
use crate::{Game, combat, find, words};
use runehold_rules::{Action, Outcome};
use runehold_world::template::Prog;
use runehold_world::*;

/// Each trigger, and an action class that sets it off.
const CLASSES: [(Trigger, ActionClass); 17] = [
    (Trigger::ACT, ActionClass::SEE),
    (Trigger::BRIBE, ActionClass::PAY),
    (Trigger::DEATH, ActionClass::DIE),
    (Trigger::ENTRY, ActionClass::ARRIVE),
    (Trigger::FIGHT, ActionClass::ROUND),
    (Trigger::GIVE, ActionClass::GIVE),
    (Trigger::GREET, ActionClass::ARRIVE),
    (Trigger::GRALL, ActionClass::ARRIVE),
    (Trigger::KILL, ActionClass::ATTACK),
    (Trigger::HPCNT, ActionClass::ROUND),
    (Trigger::RANDOM, ActionClass::IDLE),
    (Trigger::SPEECH, ActionClass::SAY),
    (Trigger::SPEECH, ActionClass::TELL),
    (Trigger::EXIT, ActionClass::LEAVE),
    (Trigger::EXALL, ActionClass::LEAVE),
    (Trigger::DELAY, ActionClass::IDLE),
    (Trigger::SURR, ActionClass::SURRENDER),
];

/// Other names for them. Those that end in `_prog` are Merc's, and have Merc's rules for phrases.
const ALIASES: [(&str, Trigger); 12] = [
    ("surrender", Trigger::SURR),
    ("act_prog", Trigger::ACT),
    ("speech_prog", Trigger::SPEECH),
    ("rand_prog", Trigger::RANDOM),
    ("fight_prog", Trigger::FIGHT),
    ("hitprcnt_prog", Trigger::HPCNT),
    ("greet_prog", Trigger::GREET),
    ("all_greet_prog", Trigger::GRALL),
    ("entry_prog", Trigger::ENTRY),
    ("give_prog", Trigger::GIVE),
    ("bribe_prog", Trigger::BRIBE),
    ("death_prog", Trigger::DEATH),
];

fn meaning(prog: &Prog) -> Trigger {
    if CLASSES.iter().any(|&(trigger, _)| trigger == prog.trigger) {
        return prog.trigger;
    }
    let name = prog.trigger.as_str();
    ALIASES.iter().find(|(alias, _)| *alias == name).map_or(prog.trigger, |&(_, trigger)| trigger)
}

/// The classes of action that set a prog off.
pub fn classes(prog: &Prog) -> impl Iterator<Item = ActionClass> + use<> {
    let meaning = meaning(prog);
    CLASSES.into_iter().filter(move |&(trigger, _)| trigger == meaning).map(|(_, class)| class)
}

/// A mob's progs that a class of action sets off, in the order in which they are tried.
pub fn progs(world: &World, mob: Id, class: ActionClass) -> impl Iterator<Item = &Prog> {
    let all = world.mob(mob).into_iter().flat_map(|mob| &mob.sheet.progs);
    all.filter(move |prog| classes(prog).any(|other| other == class))
}

fn of_kind(world: &World, mob: Id, trigger: Trigger) -> impl Iterator<Item = &Prog> {
    world.mob(mob).into_iter().flat_map(|mob| &mob.sheet.progs).filter(move |prog| meaning(prog) == trigger)
}

pub fn has(world: &World, mob: Id, trigger: Trigger) -> bool {
    of_kind(world, mob, trigger).next().is_some()
}

/// Whether a mob has a trigger for an action, and the part in it that the trigger is for.
pub fn heeds(world: &World, me: Id, action: &Action) -> bool {
    let by_player = || action.origin.is_some_and(|who| world.player(who).is_some());
    let (is_origin, is_target) = (action.origin == Some(me), action.target == me);
    let plays_part = || match action.class {
        ActionClass::SAY | ActionClass::LEAVE => by_player(),
        ActionClass::TELL | ActionClass::SURRENDER => is_target && by_player(),
        ActionClass::ARRIVE if is_origin => has(world, me, Trigger::ENTRY),
        ActionClass::ARRIVE => by_player() && (has(world, me, Trigger::GREET) || has(world, me, Trigger::GRALL)),
        ActionClass::IDLE => is_origin && action.detail("prey") == &Value::Nil,
        ActionClass::ROUND => is_origin,
        _ => is_target,
    };
    progs(world, me, action.class).next().is_some() && plays_part()
}

/// An `exit` or `exall` trigger runs in place of the step.
pub fn poll(game: &Game, me: Id, action: &Action, outcome: &mut Outcome) {
    if barring(&game.world, me, action).is_some() {
        outcome.refusal = Some("".into());
    }
}

pub fn refused(game: &mut Game, me: Id, action: &Action) {
    if let Some(vnum) = barring(&game.world, me, action) {
        running::run(game, vnum, me, Parties { actor: action.origin, ..Parties::default() });
    }
}

fn barring(world: &World, me: Id, action: &Action) -> Option<Vnum> {
    let who = action.origin.filter(|_| action.class == ActionClass::LEAVE)?;
    let direction = Direction::find(action.detail("direction").as_text()?)?;
    let is_that_way = |prog: &Prog| match leading_number(&prog.phrase) {
        Some(number) => world.ruleset().direction.get_index_of(&direction) == usize::try_from(number).ok(),
        None => {
            find::direction(world, prog.phrase.trim()).or(world.ruleset().direction.keys().next().copied())
                == Some(direction)
        }
    };
    let applies = |prog: &&Prog| is_that_way(prog) && (meaning(prog) == Trigger::EXALL || notices(world, me, who));
    progs(world, me, ActionClass::LEAVE).find(applies).map(|prog| prog.mobprog)
}

fn is_at_ease(world: &World, me: Id) -> bool {
    world.mob(me).zip(world.vitals(me)).is_some_and(|(mob, vitals)| vitals.position == mob.sheet.positions()[1])
}

fn notices(world: &World, me: Id, who: Id) -> bool {
    is_at_ease(world, me) && Sight::of(world, me).sees(who)
}

fn number(prog: &Prog) -> i64 {
    leading_number(&prog.phrase).unwrap_or(0)
}

fn by_chance(world: &World, prog: &Prog) -> bool {
    i64::from(world.luck().percent()) <= number(prog)
}

/// Runs the first of a mob's progs with this trigger that `applies`, and says whether there was one.
fn fire(game: &mut Game, me: Id, trigger: Trigger, parties: Parties, applies: impl Fn(&World, &Prog) -> bool) -> bool {
    let chosen = of_kind(&game.world, me, trigger).find(|prog| applies(&game.world, prog)).map(|prog| prog.mobprog);
    if let Some(vnum) = chosen {
        running::run(game, vnum, me, parties);
    }
    chosen.is_some()
}

pub fn apply(game: &mut Game, me: Id, action: &Action) {
    match action.class {
        ActionClass::ROUND => fight(game, me),
        ActionClass::DIE => die(game, me, Parties { actor: action.origin, ..Parties::default() }),
        ActionClass::IDLE if is_at_ease(&game.world, me) => idle(game, me),
        _ => _ = react(game, me, action),
    }
}

/// Whether the mob did anything.
fn react(game: &mut Game, me: Id, action: &Action) -> bool {
    let world = &game.world;
    let (text, entity) = (|name| action.detail(name).as_text().unwrap_or(""), |name| action.detail(name).as_entity());
    let parties = Parties { actor: action.origin, item: entity("item"), ..Parties::default() };
    // An earlier participant may have sent the actor away.
    let is_here = |who: &Id| world.location(*who) == world.location(me);
    let came_in = || !text("direction").is_empty() || entity("portal").is_some();
    match action.class {
        ActionClass::SEE if !is_feigned(game) => {
            let parties = Parties { other: entity("other"), second_item: entity("second_item"), ..parties };
            fire(game, me, Trigger::ACT, parties, |_, prog| is_said(prog, text("text")))
        }
        ActionClass::SAY | ActionClass::TELL if action.class == ActionClass::TELL || is_at_ease(world, me) => {
            let words = runehold_text::Text::new().push_typed(text("words")).as_str().to_owned();
            fire(game, me, Trigger::SPEECH, parties, |_, prog| is_said(prog, &words))
        }
        ActionClass::PAY => {
            let coins = |name| action.detail(name).as_number().unwrap_or(0.0);
            fire(game, me, Trigger::BRIBE, parties, |_, prog| {
                coins("gold") * 100.0 + coins("silver") >= number(prog) as f64
            })
        }
        ActionClass::GIVE => fire(game, me, Trigger::GIVE, parties, |world, prog| {
            parties.item.is_some_and(|item| is_wanted(world, prog, item))
        }),
        ActionClass::ARRIVE if came_in() => match action.origin.filter(is_here) {
            Some(who) if who == me => fire(game, me, Trigger::ENTRY, Parties::default(), by_chance),
            Some(who) if has(world, me, Trigger::GREET) && notices(world, me, who) => {
                fire(game, me, Trigger::GREET, parties, by_chance)
            }
            Some(_) => fire(game, me, Trigger::GRALL, parties, by_chance),
            None => false,
        },
        ActionClass::ATTACK if combat::opponent(world, me) == action.origin => {
            fire(game, me, Trigger::KILL, parties, by_chance)
        }
        ActionClass::SURRENDER => {
            fire(game, me, Trigger::SURR, parties, by_chance)
                || action.origin.is_some_and(|who| combat::attack(game, me, who).is_ok())
        }
        _ => false,
    }
}

/// An emote can be made to read like anything, and a gift has a trigger of its own.
fn is_feigned(game: &Game) -> bool {
    matches!(game.kernel.under_way(), [.., ActionClass::EMOTE | ActionClass::GIVE, _])
}

fn fight(game: &mut Game, me: Id) {
    let parties = Parties { actor: combat::opponent(&game.world, me), ..Parties::default() };
    if parties.actor.is_some() {
        fire(game, me, Trigger::FIGHT, parties, by_chance);
        fire(game, me, Trigger::HPCNT, parties, |world, prog| {
            health(world, me).is_some_and(|left| left < number(prog))
        });
    }
}

/// The dying mob is on its feet for as long as it takes.
fn die(game: &mut Game, me: Id, parties: Parties) {
    let set_position = |game: &mut Game, position| {
        if let Some(vitals) = game.world.vitals_mut(me) {
            vitals.position = position;
        }
    };
    if !game.mobs.mobprogs.dying.contains(&me) {
        game.mobs.mobprogs.dying.push(me);
        set_position(game, Position::Standing);
        fire(game, me, Trigger::DEATH, parties, by_chance);
        combat::stop_fighting(game, me);
        set_position(game, Position::Dead);
        game.mobs.mobprogs.dying.pop();
    }
}

fn idle(game: &mut Game, me: Id) {
    let beats = if has(&game.world, me, Trigger::DELAY) { delay(&game.world, me) } else { 0 };
    if beats > 0 {
        remember(&mut game.world, me, DELAY, (beats > 1).then_some(beats - 1));
    }
    fire(game, me, if beats == 1 { Trigger::DELAY } else { Trigger::RANDOM }, Parties::default(), by_chance);
}

/// ROM looks for the phrase exactly as it is written. Merc looks for whole words in any case: all of a phrase that
/// begins with "p ", and otherwise any one of them.
fn is_said(prog: &Prog, text: &str) -> bool {
    if meaning(prog) == prog.trigger {
        return text.contains(&prog.phrase);
    }
    let (text, phrase) = (text.to_lowercase(), prog.phrase.trim().to_lowercase());
    let stands_alone = |(at, found): (usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + found.len()..].starts_with(char::is_alphanumeric)
    };
    let occurs = |wanted: &str| text.match_indices(wanted).any(stands_alone);
    phrase.strip_prefix("p ").map_or_else(|| words::each(&phrase).any(occurs), |whole| occurs(whole.trim()))
}

/// By vnum, or as `all`. For ROM one of the words must name the item, and for Merc each of them.
fn is_wanted(world: &World, prog: &Prog, item: Id) -> bool {
    let names = |word| words::same("all", word) || find::answers_to(world, item, word);
    match prog.phrase.trim().parse() {
        Ok(vnum) => vnum_of(world, item) == Some(Vnum(vnum)),
        Err(_) if meaning(prog) == prog.trigger => words::each(&prog.phrase).any(names),
        Err(_) => names(prog.phrase.trim()),
    }
}
