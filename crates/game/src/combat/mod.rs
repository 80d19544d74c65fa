//! Fighting. A fighter has an opponent and a timer; nobody else costs anything.
//!
//! An `attack` starts a fight. In each `round` a fighter makes its `swing`s, and perhaps a `manoeuvre`. A swing
//! that lands is `damage`, which may end in `die`. The formulas count in `i64`, so no level or stat overflows them.

mod assisting;
mod blows;
mod corpses;
mod death;
mod enchantments;
mod experience;
mod fights;
mod law;
pub mod manoeuvres;
mod prowess;
mod retreat;
mod rounds;
mod swings;
pub mod trial;
mod wounds;

pub(crate) use blows::DAMAGE;
pub use blows::{Blow, Susceptibility, hurt, susceptibility};
pub use corpses::may_loot;
pub(crate) use death::DIE;
pub use death::slay;
pub use experience::{advance_level, gain_experience};
pub(crate) use fights::ATTACK;
pub use fights::{attack, engage, is_fighting, opponent, stop_fighting, withdraw};
pub(crate) use law::judge;
pub use law::{may_attack, may_harm_in_area, may_open};
pub use prowess::{armour_class, damroll, daze, hitroll, improve, is_dazed, is_waiting, proficiency, rounds, wait};
pub(crate) use retreat::{FLEE, SURRENDER};
pub use retreat::{flee, recall_from_fight, surrender};
pub(crate) use rounds::{ROUND, take_turn};
pub(crate) use swings::SWING;
pub(crate) use wounds::{bleed, check_living};
pub use wounds::{health, update_position};

use crate::living::company::{master, same_group};
use crate::sight::Sight;
use crate::{Game, Reply, Scene, society};
use runehold_rules::{Action, stats};
use runehold_session::Kind;
use runehold_world::{Affect, Id, PlayerFlag, Position, Stat, Tactic, World};

/// For an action whose parties or details are not what its class needs.
const SENSELESS: &str = "That cannot be done.";
const NOT_FIGHTING: &str = "You are not fighting anyone.";

/// The two living characters in one room that an action is between.
fn parties(world: &World, action: &Action) -> Reply<(Id, Id)> {
    let who = action.origin.filter(|&who| are_together(world, who, action.target));
    Ok((who.ok_or("They are not here.")?, action.target))
}

fn are_together(world: &World, one: Id, other: Id) -> bool {
    [one, other].into_iter().all(|id| position(world, id) > Position::Dead)
        && world.location(one) == world.location(other)
}

fn scene<'a>(who: Id, victim: Id) -> Scene<'a> {
    Scene::of(who).target(victim).kind(Kind::Combat)
}

/// Tells the actor, the target and the rest.
fn tell(game: &mut Game, scene: Scene, [actor, target, others]: [&str; 3]) {
    scene.tell(game, actor, others);
    scene.tell_target(game, target);
}

/// Whatever is no character counts as dead.
fn position(world: &World, who: Id) -> Position {
    world.vitals(who).map_or(Position::Dead, |vitals| vitals.position)
}

fn set_position(world: &mut World, who: Id, to: Position) {
    if position(world, who) != to
        && let Some(vitals) = world.vitals_mut(who)
    {
        vitals.position = to;
    }
}

fn level(world: &World, who: Id) -> i64 {
    world.character(who).map_or(0, |character| character.level().into())
}

fn stat(world: &World, who: Id, stat: Stat) -> i64 {
    stats::stat(world, who, stat).into()
}

/// Hit points, and the most that there can be.
fn hit_points(world: &World, who: Id) -> (i64, i64) {
    (world.vitals(who).map_or(0, |vitals| vitals.hp.into()), stat(world, who, Stat::MAX_HP).max(1))
}

fn narrow(number: i64) -> i32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// Whether a roll from 1 to 100 comes up below a number.
fn rolls_under(world: &World, number: i64) -> bool {
    number > 1 && i64::from(world.luck().percent()) < number
}

fn has_tactic(world: &World, who: Id, tactic: Tactic) -> bool {
    world.mob(who).is_some() && stats::innate(world, who, |traits| &traits.tactics, tactic)
}

/// "good", "neutral" or "evil".
fn leaning(world: &World, who: Id) -> &'static str {
    crate::prompt::alignment_word(world.character(who).map_or(0, |character| character.alignment()))
}

fn sees(world: &World, who: Id, other: Id) -> bool {
    Sight::of(world, who).sees(other)
}

/// Whom a character is charmed into serving.
fn charmer(world: &World, who: Id) -> Option<Id> {
    master(world, who).filter(|_| stats::has(world, who, Affect::CHARM))
}

/// Tells the staff who listen for a topic. What befalls a player is logged too.
fn announce(game: &mut Game, topic: PlayerFlag, news: String) {
    society::wiznet(game, topic, &news);
    if topic != PlayerFlag::WIZNET_MOBDEATHS {
        game.note(news);
    }
}
