//! What each command does. A target that is not there is no fault: the command does nothing.
//!
//! The doer is the mob itself, or one that it forces. Variables are the mob's in either case.

use super::phrase::Target;
use super::running::{self, DELAY, TARGET};
use super::statements::{Need, Party, Place, Reach, Statement, Stowage};
use super::variables::{Parties, Run, in_view, vnum_of};
use crate::actions::movement;
use crate::combat::{self, Blow};
use crate::commands::equipment::{natural_way, swap_in};
use crate::living::company::{self, group_in_room};
use crate::mobs::{company as others, level, remember};
use crate::scene::is_awake;
use crate::{Game, Scene, find, magic};
use runehold_rules::equipment::Operation;
use runehold_rules::{placing, stats};
use runehold_session::Kind;
use runehold_text::Text;
use runehold_world::ruleset::spells::Target as Aim;
use runehold_world::template::Sort;
use runehold_world::*;

/// Mobprogs load no more once a room or a mob holds this many things, or the world has this many of a mob.
const MOST_LOADED: usize = 1000;

/// The error is a fault in the mobprog.
type Done = Result<(), String>;

impl Run {
    pub fn obey(&self, game: &mut Game, doer: Id, statement: &Statement) -> Done {
        let world = &game.world;
        let Some(here) = world.location(doer) else { return Ok(()) };
        let near = |target| self.character_near(world, doer, target);
        match statement {
            Statement::Ordinary(line) => game.compel(doer, &self.expand(world, line)),
            Statement::Faulty(why) => return Err(why.clone()),
            _ if world.mob(doer).is_none() => return Err("a player cannot be made to use `mob`".into()),
            Statement::Echo(reach, text) => self.echo(game, doer, reach, &self.expand(world, text)),
            Statement::Kill(target) => {
                let is_fair = |&victim: &Id| world.player(victim).is_some() && !company::obeys(world, doer, victim);
                set_on(game, doer, near(target).filter(is_fair));
            }
            Statement::Assist(target) => {
                set_on(game, doer, near(target).and_then(|ally| combat::opponent(world, ally)))
            }
            Statement::Junk(target) => destroy(game, self.held(world, doer, target)),
            Statement::LoadMob(vnum) => {
                has_space(world.instances(Sort::Mob, *vnum).len())?;
                game.spawn_mob(*vnum, here).map_err(|_| Need::Template(Sort::Mob, *vnum).unmet())?;
            }
            Statement::LoadItem(vnum, stowage) => load_item(game, doer, here, *vnum, *stowage)?,
            Statement::Purge(Target::Nobody | Target::All) => {
                let stays =
                    |id| stats::mob_is(world, id, MobFlag::NOPURGE) || stats::item_is(world, id, ItemFlag::NOPURGE);
                destroy(game, world.contents(here).iter().copied().filter(|&id| id != doer && !stays(id)).collect());
            }
            Statement::Purge(target) => {
                destroy(game, Vec::from_iter(near(target).or_else(|| self.item_near(world, doer, target))));
            }
            Statement::Goto(place) => {
                let to = self.room(world, doer, place)?;
                to.into_iter().for_each(|to| send(game, doer, to));
            }
            Statement::At(place, inner) => {
                let Some(there) = self.room(world, doer, place)? else { return Ok(()) };
                game.world.place(doer, there);
                let done = self.obey(game, doer, inner);
                if game.world.exists(doer) {
                    game.world.place(doer, here);
                }
                return done;
            }
            Statement::Transfer(party, place) => self.transfer(game, doer, party, place)?,
            Statement::TransferItem(target, place) => {
                if let Some((item, room)) = self.item_near(world, doer, target).zip(self.room(world, doer, place)?) {
                    placing::relocate(game, item, room).ok();
                }
            }
            Statement::Force(party, inner) => {
                for forced in self.forced(world, doer, party) {
                    game.mobs.mobprogs.spend()?;
                    self.obey(game, forced, inner)?;
                }
            }
            Statement::Cast(name, target) => self.cast(game, doer, name, target)?,
            &Statement::Damage { ref victim, least, most, kills } => {
                let victims =
                    if let Target::All = victim { others(world, doer).collect() } else { Vec::from_iter(near(victim)) };
                for victim in victims {
                    let left =
                        game.world.vitals(victim).filter(|_| !kills).map_or(i32::MAX, |it| it.hp.saturating_sub(1));
                    let amount = game.world.luck().between(least, most).min(left).max(0);
                    combat::hurt(game, Blow::new(None, victim, amount));
                }
            }
            Statement::Remember(target) => {
                let target = self.anywhere(world, doer, Sort::Mob, target);
                remember(&mut game.world, doer, TARGET, target);
            }
            Statement::Delay(beats) => remember(&mut game.world, doer, DELAY, (*beats > 0).then_some(*beats)),
            Statement::Call(vnum, [actor, first, second]) => {
                game.mobs.mobprogs.get(*vnum).ok_or_else(|| Need::Mobprog(*vnum).unmet())?;
                let [item, second_item] = [first, second].map(|target| self.item_near(world, doer, target));
                running::run(game, *vnum, doer, Parties { actor: near(actor), other: None, item, second_item });
            }
            Statement::Flee => run_off(game, doer, here),
            Statement::Remove(target, vnum) => {
                let held = near(target).into_iter().flat_map(|victim| find::held(world, victim));
                destroy(game, held.filter(|&item| vnum.is_none() || vnum_of(world, item) == *vnum).collect());
            }
        }
        Ok(())
    }

    fn echo(&self, game: &mut Game, doer: Id, reach: &Reach, markup: &str) {
        let (world, scene) = (&game.world, Scene::of(doer).word(markup));
        let hearers: Vec<Id> = match reach {
            _ if markup.is_empty() => return,
            Reach::Room => return scene.tell_others(game, "$T"),
            Reach::Only(target) | Reach::RoomBut(target) => {
                return match self.character_near(world, doer, target).map(|target| scene.target(target)) {
                    Some(scene) if matches!(reach, Reach::Only(_)) => scene.tell_target(game, "$T"),
                    Some(scene) => scene.tell_others(game, "$T"),
                    None => {}
                };
            }
            Reach::NextRooms => {
                let exits = world.location(doer).and_then(|here| world.room(here)).into_iter().flat_map(Room::exits);
                let rooms: std::collections::BTreeSet<Id> =
                    exits.filter_map(|(_, exit)| world.find_room(exit.to?)).collect();
                let next = rooms.into_iter().filter(|&room| Some(room) != world.location(doer));
                next.flat_map(|room| find::characters_in(world, room)).filter(|&id| is_awake(world, id)).collect()
            }
            Reach::Area => crate::mobs::players_in_area(world, doer).collect(),
            Reach::World => world.players().iter().copied().collect(),
        };
        let mut text = Text::markup(markup);
        text.capitalise_at(0);
        game.send_all(&hearers, Kind::Event, text);
    }

    /// What is worn comes first. Unless it is named, an item need not be seen.
    fn held(&self, world: &World, doer: Id, target: &Target) -> Vec<Id> {
        let held = find::primed(world, doer).chain(find::carried(world, doer));
        match target {
            Target::All => held.collect(),
            Target::Named(phrase) => find::select(world, doer, &self.expand(world, phrase), held),
            _ => Vec::from_iter(self.item_near(world, doer, target).filter(|&item| world.location(item) == Some(doer))),
        }
    }

    fn room(&self, world: &World, doer: Id, place: &Place) -> Result<Option<Id>, String> {
        match place {
            Place::Room(vnum) => {
                world.find_room(*vnum).map(Some).ok_or_else(|| Need::Template(Sort::Room, *vnum).unmet())
            }
            Place::Of(Target::Nobody) => Ok(world.location(doer)),
            Place::Of(target) => {
                let found =
                    [Sort::Mob, Sort::Item].into_iter().find_map(|sort| self.anywhere(world, doer, sort, target));
                Ok(found.and_then(|id| world.room_of(id)))
            }
        }
    }

    fn group(&self, world: &World, doer: Id, member: &Target) -> Vec<Id> {
        self.character_near(world, doer, member).map(|member| group_in_room(world, member)).unwrap_or_default()
    }

    fn transfer(&self, game: &mut Game, doer: Id, party: &Party, place: &Place) -> Done {
        let world = &game.world;
        let Some(to) = self.room(world, doer, place)? else { return Ok(()) };
        let travellers = match party {
            Party::Just(Target::All) => in_view(world, doer).filter(|&id| world.player(id).is_some()).collect(),
            Party::Just(target) => Vec::from_iter(self.anywhere(world, doer, Sort::Mob, target)),
            Party::GroupOf(member) => self.group(world, doer, member),
            Party::Every(vnum) => world.instances(Sort::Mob, *vnum).collect(),
        };
        for who in travellers {
            if matches!(place, Place::Of(Target::Nobody)) || !movement::is_private(&game.world, who, to) {
                send(game, who, to);
            }
        }
        Ok(())
    }

    fn forced(&self, world: &World, doer: Id, party: &Party) -> Vec<Id> {
        let mut forced = match party {
            Party::Just(Target::All) => {
                in_view(world, doer).filter(|&id| level(world, id) < level(world, doer)).collect()
            }
            Party::Just(target) => Vec::from_iter(self.character_near(world, doer, target)),
            Party::GroupOf(member) => self.group(world, doer, member),
            Party::Every(vnum) => {
                world.instances(Sort::Mob, *vnum).filter(|&id| !combat::is_fighting(world, id)).collect()
            }
        };
        forced.retain(|&id| id != doer);
        forced
    }

    fn cast(&self, game: &mut Game, doer: Id, name: &str, target: &Target) -> Done {
        let world = &game.world;
        let spell = magic::spell_named(world, name).ok_or_else(|| Need::Spell(name.to_owned()).unmet())?;
        let found = self.character_near(world, doer, target).or_else(|| self.item_near(world, doer, target));
        let aim = magic::casting::rule(world.ruleset(), spell).map(|rule| rule.target);
        if !matches!(aim, Some(Aim::Foe | Aim::FoeOrItem)) || found.is_some_and(|found| found != doer) {
            crate::mobs::cast(game, doer, spell, found.filter(|_| aim != Some(Aim::Caster)));
        }
        Ok(())
    }
}

fn set_on(game: &mut Game, doer: Id, victim: Option<Id>) {
    if let Some(victim) = victim.filter(|_| !combat::is_fighting(&game.world, doer)) {
        combat::attack(game, doer, victim).ok();
    }
}

/// Players are passed over.
fn destroy(game: &mut Game, ids: Vec<Id>) {
    for id in ids {
        placing::destroy(game, id).ok();
    }
}

fn send(game: &mut Game, who: Id, to: Id) {
    combat::stop_fighting(game, who);
    movement::jump(game, who, to, "", "").ok();
}

fn has_space(count: usize) -> Done {
    if count < MOST_LOADED { Ok(()) } else { Err(format!("nothing is loaded, since there are {MOST_LOADED} already")) }
}

fn load_item(game: &mut Game, doer: Id, here: Id, vnum: Vnum, stowage: Stowage) -> Done {
    let missing = || Need::Template(Sort::Item, vnum).unmet();
    let can_take = game.world.content().item(vnum).ok_or_else(missing)?.wear.has(WearFlag::TAKE);
    let holder = if can_take && stowage != Stowage::Floor { doer } else { here };
    has_space(game.world.contents(holder).len())?;
    let item = game.spawn_item(vnum, holder).map_err(|_| missing())?;
    if let Some(way) = natural_way(&game.world, item).filter(|_| stowage == Stowage::Worn && holder == doer) {
        swap_in(game, doer, item, Operation { way, on: true }).ok();
    }
    Ok(())
}

/// Leaves by any open way, unless it is fighting.
fn run_off(game: &mut Game, doer: Id, here: Id) {
    let world = &game.world;
    let Some(room) = world.room(here).filter(|_| !combat::is_fighting(world, doer)) else { return };
    let is_open = |(direction, exit): (Direction, &template::Exit)| {
        let there = world.room(world.find_room(exit.to?)?)?;
        (!room.is_shut(direction) && !there.flags.has(RoomFlag::NO_MOB)).then_some(direction)
    };
    let ways: Vec<Direction> = room.exits().filter_map(is_open).collect();
    if let Some(&direction) = world.luck().pick(&ways) {
        movement::walk(game, doer, direction).ok();
    }
}
