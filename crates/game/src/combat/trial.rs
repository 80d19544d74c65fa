//! Fights staged to be measured: two fresh fighters alone in a room, and nothing running but their rounds.

use super::fights::{face, is_round};
use super::{advance_level, death, is_fighting, rounds, set_position, take_turn};
use crate::commands::equipment::natural_way;
use crate::{Conjured, Game, Gravity, Scripts, Settings, find, spawning};
use runehold_rules::equipment::{self, Operation};
use runehold_rules::{Action, Kernel, perform, placing};
use runehold_session::SessionId;
use runehold_world::*;
use std::{rc::Rc, sync::Arc};

/// A fight that lasts this long is given up.
const MOST_ROUNDS: u32 = 2000;
const RING: Vnum = Vnum(1);

#[derive(Clone, Debug)]
pub struct Fighter {
    pub build: Build,
    pub wears: Vec<Vnum>,
}

#[derive(Clone, Copy, Debug)]
pub enum Build {
    Mob(Vnum),
    /// With the class's default skills, practised as far as they go.
    Player {
        race: Race,
        class: Class,
        level: i32,
    },
}

/// How one fight went.
#[derive(Clone, Debug, Default)]
pub struct Bout {
    pub rounds: u32,
    /// 0 or 1, unless neither died.
    pub winner: Option<usize>,
    /// The hit points that each side took from the other, those beyond death included.
    pub damage: [i64; 2],
    /// What went wrong in scripts and mobprogs.
    pub faults: Vec<String>,
}

/// A world's rules, scripts and templates, with one room.
pub struct Arena {
    content: Arc<Content>,
    ruleset: Arc<Ruleset>,
    scripts: Rc<dyn Scripts>,
}

impl Arena {
    pub fn new(content: &Content, mut ruleset: Arc<Ruleset>, scripts: Rc<dyn Scripts>) -> Self {
        let ring = RoomTemplate { vnum: RING, flags: vec![RoomFlag::INDOORS].into(), ..RoomTemplate::default() };
        let mut all = Area { room: vec![Arc::new(ring)], ..Area::default() };
        for area in content.areas() {
            all.mob.extend(area.mob.iter().cloned());
            all.item.extend(area.item.iter().cloned());
            all.mobprog.extend(area.mobprog.iter().cloned());
        }
        // The world may have a room of its own with the ring's vnum.
        Arc::make_mut(&mut ruleset).behaviour.values_mut().for_each(|behaviour| behaviour.attach.rooms.clear());
        Self { content: Arc::new(Content::new(vec![all])), ruleset, scripts }
    }

    /// Stages some fights in a new game. The first fighter acts first in every round.
    pub fn stage(&self, fighters: &[Fighter; 2], fights: u32, seed: u64) -> Result<Vec<Bout>, String> {
        let world = World::new(Arc::clone(&self.ruleset), Arc::clone(&self.content), Saved::fresh(seed));
        let mut game = Game::new(world, String::new(), Settings::default(), Rc::clone(&self.scripts));
        let one = |_| {
            let pair = [enter(&mut game, &fighters[0])?, enter(&mut game, &fighters[1])?];
            let bout = fight(&mut game, pair);
            sweep(&mut game);
            let log = game.take_output().log.into_iter();
            Ok(Bout { faults: log.filter(|(gravity, _)| *gravity == Gravity::Fault).map(|it| it.1).collect(), ..bout })
        };
        (0..fights).map(one).collect()
    }
}

fn enter(game: &mut Game, fighter: &Fighter) -> Result<Id, String> {
    let who = match fighter.build {
        Build::Mob(vnum) => {
            game.spawn_mob(vnum, Id::of_room(RING)).map_err(|_| format!("no mob has the vnum {vnum}"))?
        }
        Build::Player { race, class, level } => raise(game, race, class, level)?,
    };
    for &vnum in &fighter.wears {
        let item = game.spawn_item(vnum, who).map_err(|_| format!("no item has the vnum {vnum}"))?;
        let way = natural_way(&game.world, item).ok_or_else(|| format!("item {vnum} cannot be worn or wielded"))?;
        // As at a reset, neither level nor strength stands in the way.
        let priming = Operation { way, on: true }.action(who, item).with("silent", true);
        if equipment::check_room(&game.world, &priming, &[]).is_err_and(|no| no.verdict == equipment::Verdict::NoSlot) {
            return Err(format!("there is no place left to wear item {vnum}"));
        }
        perform(game, &Action { forced: true, ..priming }).ok();
    }
    if game.world.player(who).is_some() {
        spawning::refill(&mut game.world, who);
    }
    Ok(who)
}

fn raise(game: &mut Game, race: Race, class: Class, level: i32) -> Result<Id, String> {
    let top = game.world.ruleset().levels.top;
    if !(1..=top).contains(&level) {
        return Err(format!("a player's level is from 1 to {top}, not {level}"));
    }
    let serial = game.world.next_serial();
    let conjured =
        Conjured { name: format!("Fighter{serial}"), room: Some(RING), level: 1, race: Some(race), class: Some(class) };
    let who = game.conjure_player(SessionId(serial), conjured)?;
    (1..level).for_each(|_| advance_level(game, who, false));
    let adept = game.world.ruleset().class.get(&class).map_or(0, |class| class.adept);
    for known in game.world.character_mut(who).into_iter().flat_map(|character| character.skills.values_mut()) {
        known.value = known.value.max(adept);
    }
    Ok(who)
}

fn fight(game: &mut Game, pair @ [first, second]: [Id; 2]) -> Bout {
    for (who, other) in [(first, second), (second, first)] {
        face(&mut game.world, who, other);
        set_position(&mut game.world, who, Position::Fighting);
    }
    let mut bout = Bout::default();
    let mut gap = game.world.time_left(first, is_round).unwrap_or_default();
    while bout.winner.is_none() && bout.rounds < MOST_ROUNDS && pair.iter().any(|&who| is_fighting(&game.world, who)) {
        game.world.set_now(game.world.now() + gap);
        (bout.rounds, gap) = (bout.rounds + 1, rounds(&game.world, 1.0));
        for who in game.world.contents(Id::of_room(RING)).to_vec() {
            if bout.winner.is_none() && game.world.time_left(who, is_round) == Some(Span(0)) {
                game.world.cancel(who, is_round);
                measure_turn(game, who, pair, &mut bout);
            }
        }
    }
    bout
}

fn measure_turn(game: &mut Game, who: Id, pair: [Id; 2], bout: &mut Bout) {
    let hp = |world: &World, id| world.vitals(id).map(|vitals| i64::from(vitals.hp));
    let before = pair.map(|id| hp(&game.world, id).unwrap_or(0));
    take_turn(game, who);
    for (side, id) in pair.into_iter().enumerate() {
        let (at_death, left) = (hit_points_at_death(&game.kernel, who, id), hp(&game.world, id));
        bout.damage[1 - side] += (before[side] - at_death.or(left).unwrap_or(0)).max(0);
        if at_death.is_some() || left.is_none() {
            bout.winner = Some(1 - side);
        }
    }
}

fn hit_points_at_death(kernel: &Kernel, killer: Id, victim: Id) -> Option<i64> {
    let is_death = |trace: &&runehold_rules::Trace| {
        trace.class == ActionClass::DIE && trace.target == victim && trace.outcome.is_done()
    };
    Some(kernel.traces(killer).iter().map(AsRef::as_ref).find(is_death)?.outcome.reason(death::LAST_HIT_POINTS)? as i64)
}

fn sweep(game: &mut Game) {
    let ring = Id::of_room(RING);
    for who in find::characters_in(&game.world, ring).collect::<Vec<_>>() {
        if let Some(session) = game.session_of(who) {
            game.drop_session(session);
            game.world.remove(who);
        }
    }
    for id in game.world.contents(ring).to_vec() {
        placing::destroy(game, id).ok();
    }
}
