//! Building a world from its files and what was saved. The files may have changed in any way since: whatever no
//! longer fits them is kept, and reported.

use super::{Index, World};
use crate::entity::Unsaved;
use crate::template::Template;
use crate::*;
use std::collections::BTreeSet;
use std::sync::Arc;

impl World {
    pub fn new(ruleset: Arc<Ruleset>, files: Arc<Content>, saved: Saved) -> Self {
        let Saved { clock, mut records, accounts, templates } = saved;
        let mut world = Self {
            ruleset: Arc::clone(&ruleset),
            content: super::revising::with_saved_drafts(&files, &records),
            last_known: templates,
            now: clock.now,
            serial: clock.serial,
            luck: Luck::resume(clock.seed, clock.rolled),
            entities: Default::default(),
            accounts: Default::default(),
            queue: Default::default(),
            areas: Vec::new(),
            players: Default::default(),
            account_names: Default::default(),
            instances: Index::new(),
            produce: Index::new(),
            watches: Index::new(),
            onlookers: Index::new(),
            followers: Index::new(),
            attachments: Default::default(),
            pending: Default::default(),
            notices: Vec::new(),
            stirred: None,
        };
        accounts.into_iter().for_each(|account| world.enrol(account));
        let ids = world.admit_records(&mut records);
        world.lay_out();
        world.link_records(&ids);
        if world.drafts().next().is_some() {
            world.take_files(files);
        }
        world.set_ruleset(ruleset);
        world
    }

    /// Brings back what [`World::shelve`] put away, each thing in the place that it left.
    pub fn unshelve(&mut self, mut records: Vec<Record>) {
        records.retain(|record| !self.exists(record.id));
        let ids = self.admit_records(&mut records);
        for &id in &ids {
            // A character who comes back is the newest arrival in the room.
            let arrived = self.character(id).is_some().then(|| self.next_serial());
            if let Some(entity) = self.edit(id, Unsaved::Situation) {
                entity.arrived = arrived.unwrap_or(entity.arrived);
            }
        }
        self.link_records(&ids);
        self.review(&ids);
    }

    /// Returns their ids, in order of arrival.
    fn admit_records(&mut self, records: &mut Vec<Record>) -> Vec<Id> {
        records.sort_by_key(|record| (record.situation.arrived, record.id));
        let (mut ids, mut notices) = (Vec::with_capacity(records.len()), BTreeSet::new());
        for Record { id, situation, substance, .. } in records.drain(..) {
            let Some(Substance { mut body, annex }) = substance else { continue };
            let (current, last_known) = (self.content.templates(), &self.last_known);
            match &mut body {
                Body::Item(item) => {
                    item.priming = situation.priming;
                    notices.extend(bind("item", &mut item.sheet, &current.items, &last_known.items));
                }
                Body::Character(character) => {
                    character.vitals = situation.vitals.unwrap_or_default();
                    character.primed.clear();
                    if let Nature::Mob(mob) = &mut character.nature {
                        notices.extend(bind("mob", &mut mob.sheet, &current.mobs, &last_known.mobs));
                    }
                }
                Body::Room(room) => **room = lost_room(id, std::mem::take(room)),
                Body::Area(area) => {
                    area.players.clear();
                    self.areas.push(id);
                }
                Body::World | Body::Effect(_) | Body::Paper(_) => {}
            }
            let Situation { location, arrived, timers, paused_at, .. } = situation;
            self.admit(Entity { location, arrived, timers: timers.into(), paused_at, annex, ..Entity::new(id, body) });
            ids.push(id);
        }
        self.notices.extend(notices);
        ids
    }

    /// Gives each area and room in the files an entity, saved or new.
    fn lay_out(&mut self) {
        self.entities.entry(Id::WORLD).or_insert_with(|| Box::new(Entity::new(Id::WORLD, Body::World)));
        let keyed = |id: Id| Some((self.area(id)?.key.clone(), id));
        let mut saved: Map<String, Id> = self.areas.iter().copied().filter_map(keyed).collect();
        self.areas.clear();
        for template in Arc::clone(&self.content).areas() {
            let area = saved.swap_remove(&template.key).unwrap_or_else(|| {
                let id = Id(self.next_serial());
                self.admit(Entity::new(
                    id,
                    Body::Area(Box::new(Region { key: template.key.clone(), ..Region::default() })),
                ));
                id
            });
            self.areas.push(area);
            if let Some(region) = self.area_mut(area) {
                region.template = Arc::clone(template);
            }
            for template in &template.room {
                let id = Id::of_room(template.vnum);
                let entity =
                    self.entities.entry(id).or_insert_with(|| Box::new(Entity::new(id, Body::Room(Box::default()))));
                if let Body::Room(room) = &mut entity.body {
                    (room.template, room.area) = (Arc::clone(template), Some(area));
                }
            }
        }
        saved.into_values().for_each(|gone| self.remove(gone));
    }

    fn link_records(&mut self, ids: &[Id]) {
        let mut lost = BTreeSet::new();
        for &id in ids {
            let Some(location) = self.location(id) else { continue };
            if !self.exists(location) && location.room_vnum().is_some() {
                self.admit(Entity::new(location, Body::Room(Box::new(lost_room(location, Room::default())))));
            }
            if self.room(location).is_some_and(|room| room.area.is_none()) {
                lost.insert(location);
            }
            self.link(id);
        }
        if let Some(first) = lost.first() {
            let count = lost.len();
            self.notices.push(format!("{count} rooms, from {first} up, are in no area now; what lay in them is kept"));
        }
    }
}

/// A room as it is until an area claims it.
fn lost_room(id: Id, mut room: Room) -> Room {
    room.template = Arc::new(RoomTemplate::blank(id.room_vnum().unwrap_or(Vnum::NONE)));
    room.area = None;
    room
}

/// Puts an instance on the template in the files, or else on the last known one, and says why if it had to.
fn bind<T: Template>(
    sort: &str,
    instance: &mut Instance<T>,
    current: &Map<Vnum, Arc<T>>,
    last_known: &Map<Vnum, Arc<T>>,
) -> Option<String> {
    let vnum = instance.template().vnum();
    let why = match current.get(&vnum).map(|template| instance.bind(template)) {
        Some(Ok(())) => return None,
        Some(Err(error)) => format!("has changed too much for one of its instances ({error})"),
        None => "is in no area".to_owned(),
    };
    let template = last_known.get(&vnum).unwrap_or(instance.template()).clone();
    match instance.bind(&template) {
        Ok(()) => (vnum != Vnum::NONE).then(|| format!("{sort} {vnum} {why}; it is kept as it was")),
        Err(error) => Some(format!("an instance of {sort} {vnum} cannot be read ({error}); it is kept untouched")),
    }
}
