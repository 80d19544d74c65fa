//! Which code an entity has, and which actions it watches.

use super::{Index, World};
use crate::template::Sort;
use crate::{Behaviour, Body, Id, MobFlag, Role, Ruleset, Watch, WatchKey};
use std::collections::BTreeMap;
use std::sync::Arc;

impl World {
    /// Those that its template names, those attached to its template, those attached to it, its race's, and last
    /// the built-in ones that a mob needs.
    pub fn behaviours(&self, id: Id) -> impl Iterator<Item = Behaviour> + '_ {
        let entity = self.get(id).filter(|_| !self.ruleset.behaviour.is_empty());
        let lists: [&[Behaviour]; 4] = entity.map_or([&[]; 4], |entity| {
            let (named, of_race): (&[_], &[_]) = match &entity.body {
                Body::Room(room) => (&room.behaviours, &[]),
                Body::Item(item) => (&item.behaviours, &[]),
                Body::Character(character) => (
                    character.mob().map_or(&[], |mob| &mob.sheet.behaviours),
                    self.ruleset.race.get(&character.race()).map_or(&[], |race| &race.behaviours),
                ),
                Body::World | Body::Area(_) | Body::Effect(_) | Body::Paper(_) => (&[], &[]),
            };
            let attached = entity.body.vnum().and_then(|key| self.attachments.get(&key));
            let own = entity.annex.as_ref().map(|annex| &annex.behaviours);
            [named, attached.map_or(&[], Vec::as_slice), own.map_or(&[], Vec::as_slice), of_race]
        });
        let built_in = self.built_in_behaviours(id);
        let all = move || lists.into_iter().flatten().copied().chain(built_in.into_iter().flatten());
        all().enumerate().filter(move |&(at, one)| all().take(at).all(|earlier| earlier != one)).map(|(_, one)| one)
    }

    fn built_in_behaviours(&self, id: Id) -> [Option<Behaviour>; 3] {
        let Some(mob) = self.mob(id).map(|mob| &*mob.sheet) else { return [None; 3] };
        let race = self.ruleset.race.get(&mob.race);
        let is = |flag| race.map_or(mob.traits.flags.has(flag), |race| mob.has(&race.traits, |it| &it.flags, flag));
        [
            (!mob.progs.is_empty()).then_some(Behaviour::MOBPROG),
            (mob.special.is_some() || is(MobFlag::CHANGER)).then_some(Behaviour::SPECIAL),
            is(MobFlag::AGGRESSIVE).then_some(Behaviour::AGGRESSION),
        ]
    }

    /// Gives one entity a behaviour, or takes back one that was so given.
    pub fn set_behaviour(&mut self, id: Id, behaviour: Behaviour, attached: bool) {
        let Some(annex) = self.annex_mut(id) else { return };
        if !attached {
            annex.behaviours.retain(|&other| other != behaviour);
        } else if !annex.behaviours.contains(&behaviour) {
            annex.behaviours.push(behaviour);
        }
        self.index_onlooker(id, true);
    }

    /// The entities in a room that have a behaviour which watches it.
    pub fn onlookers(&self, room: Id) -> impl Iterator<Item = Id> + '_ {
        self.onlookers.get(room)
    }

    pub(super) fn index_onlooker(&mut self, id: Id, present: bool) {
        let Some(room) = self.location(id).filter(|location| location.room_vnum().is_some()) else { return };
        let watches_room = |name| self.ruleset.behaviour.get(&name).is_some_and(|rule| rule.role == Role::Room);
        let is_onlooker = present && self.behaviours(id).any(watches_room);
        self.onlookers.set(room, id, is_onlooker);
    }

    /// Does nothing if the owner has this watch already.
    pub fn add_watch(&mut self, owner: Id, watch: Watch) {
        let Some(annex) = self.annex_mut(owner) else { return };
        if let Err(at) = annex.watches.binary_search_by_key(&watch.serial, |other| other.serial) {
            annex.watches.insert(at, watch.clone());
            self.index_watch(owner, &watch, true);
        }
    }

    pub fn remove_watch(&mut self, owner: Id, serial: u64) {
        let Some(annex) = self.annex_mut(owner) else { return };
        if let Ok(at) = annex.watches.binary_search_by_key(&serial, |watch| watch.serial) {
            let watch = annex.watches.remove(at);
            self.index_watch(owner, &watch, false);
        }
    }

    pub fn watch(&self, owner: Id, serial: u64) -> Option<&Watch> {
        let watches = self.get(owner)?.watches();
        watches.get(watches.binary_search_by_key(&serial, |watch| watch.serial).ok()?)
    }

    /// The watches filed under a key, with their owners.
    pub fn watches(&self, key: WatchKey) -> impl Iterator<Item = (Id, &Watch)> {
        self.watches.get(key).filter_map(|(owner, serial)| Some((owner, self.watch(owner, serial)?)))
    }

    pub(super) fn index_watch(&mut self, owner: Id, watch: &Watch, present: bool) {
        watch.keys().into_iter().for_each(|key| self.watches.set(key, (owner, watch.serial), present));
    }

    /// Changes the rules under a running world. Instances, state and timers stay.
    pub fn set_ruleset(&mut self, ruleset: Arc<Ruleset>) {
        self.ruleset = ruleset;
        self.attachments.clear();
        for (&name, rule) in &self.ruleset.behaviour {
            let lists =
                [(Sort::Room, &rule.attach.rooms), (Sort::Mob, &rule.attach.mobs), (Sort::Item, &rule.attach.items)];
            for (sort, vnums) in lists {
                vnums.iter().for_each(|&vnum| self.attachments.entry((sort, vnum)).or_default().push(name));
            }
        }
        self.onlookers = Index::new();
        self.review(&self.census());
    }

    /// Brings entities into line with the ruleset, and reports effects that it does not define.
    pub(super) fn review(&mut self, ids: &[Id]) {
        let mut inert = BTreeMap::<String, usize>::new();
        for &id in ids {
            self.index_onlooker(id, true);
            self.review_clock(id);
            if let Some(effect) = self.effect(id).filter(|effect| !self.ruleset.effect.contains_key(&effect.definition))
            {
                *inert.entry(effect.definition.to_string()).or_default() += 1;
            }
        }
        let notice = |(name, count)| format!("the effect '{name}' is not defined; instances kept, inert: {count}");
        self.notices.extend(inert.into_iter().map(notice));
    }
}
