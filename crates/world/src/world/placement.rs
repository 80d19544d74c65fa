//! Making, moving and removing entities. Each is in one place, and the places form a tree.

use super::World;
use crate::entity::Unsaved;
use crate::template::{Sort, Way};
use crate::{Body, Entity, Grip, Id, Priming};

impl World {
    pub fn location(&self, id: Id) -> Option<Id> {
        self.get(id)?.location
    }

    pub fn contents(&self, id: Id) -> &[Id] {
        self.get(id).map_or(&[], Entity::contents)
    }

    pub fn effects(&self, host: Id) -> &[Id] {
        self.get(host).map_or(&[], Entity::effects)
    }

    /// An entity, then whatever holds it, and so on out to the room.
    pub fn outward(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        std::iter::successors(Some(id), |&inner| self.location(inner))
    }

    /// The room that an entity is in, however deep; a room is in itself.
    pub fn room_of(&self, id: Id) -> Option<Id> {
        self.outward(id).find(|outer| outer.room_vnum().is_some())
    }

    pub fn area_of(&self, id: Id) -> Option<Id> {
        self.room(self.room_of(id)?)?.area
    }

    /// An entity with all that is in it and on it, each before what it holds.
    pub fn tree(&self, root: Id) -> Vec<Id> {
        let (mut ids, mut next) = (vec![root], 0);
        while let Some(&id) = ids.get(next) {
            ids.extend(self.contents(id).iter().chain(self.effects(id)));
            next += 1;
        }
        ids
    }

    /// Makes a character in a room, an item anywhere, or an effect on its host.
    pub fn create(&mut self, body: impl Into<Body>, location: Id) -> Id {
        let id = Id(self.next_serial());
        self.admit(Entity::new(id, body.into()));
        self.edit(id, Unsaved::Everything);
        self.place(id, location);
        id
    }

    /// Moves an entity, unpriming it without a word. The caller sees to it that `to` exists and is not inside it.
    pub fn place(&mut self, id: Id, to: Id) {
        assert!(self.exists(to) && self.outward(to).all(|outer| outer != id), "{id} cannot be placed in {to}");
        self.unlink(id);
        let arrived = self.next_serial();
        let Some(entity) = self.edit(id, Unsaved::Situation) else { return };
        (entity.location, entity.arrived) = (Some(to), arrived);
        if let Body::Item(item) = &mut entity.body {
            item.priming = Priming::default();
        }
        self.link(id);
    }

    /// Removes an entity with all that is in it and on it, without a word.
    pub fn remove(&mut self, root: Id) {
        for id in self.tree(root).into_iter().rev() {
            if self.expel(id).is_some() {
                self.pending.removed.push(id);
            }
        }
    }

    /// Records how the character who holds an item wears or wields it.
    pub fn set_grip(&mut self, id: Id, way: Way, grip: Option<Grip>) {
        let Some(Entity { body: Body::Item(item), .. }) = self.edit(id, Unsaved::Situation) else { return };
        match way {
            Way::Wear => item.priming.worn = grip,
            Way::Wield => item.priming.wielded = grip,
        }
        self.index_priming(id, true);
    }

    /// Those in the game who follow a character, oldest first.
    pub fn followers(&self, master: Id) -> impl Iterator<Item = Id> + '_ {
        self.followers.get(master)
    }

    /// Changes whom a character follows, which takes it out of any group that it had joined.
    pub fn set_master(&mut self, id: Id, master: Option<Id>) {
        let Some(character) = self.character_mut(id) else { return };
        character.leader = None;
        if let Some(former) = std::mem::replace(&mut character.master, master) {
            self.followers.set(former, id, false);
        }
        if let Some(master) = master {
            self.followers.set(master, id, true);
        }
    }

    fn index_priming(&mut self, id: Id, present: bool) {
        let primed = present && self.item(id).is_some_and(|item| item.is_primed());
        let bearer = self.location(id).and_then(|bearer| self.entities.get_mut(&bearer));
        let Some(Body::Character(bearer)) = bearer.map(|bearer| &mut bearer.body) else { return };
        if !primed {
            bearer.primed.retain(|&other| other != id);
        } else if let Err(at) = bearer.primed.binary_search(&id) {
            bearer.primed.insert(at, id);
        }
    }

    /// Takes an entity into the world and its indexes, but not yet into its location.
    pub(super) fn admit(&mut self, entity: Entity) {
        self.index(&entity, true);
        self.entities.insert(entity.id, Box::new(entity));
    }

    pub(super) fn expel(&mut self, id: Id) -> Option<Box<Entity>> {
        self.unlink(id);
        let entity = self.entities.remove(&id)?;
        self.index(&entity, false);
        Some(entity)
    }

    fn index(&mut self, entity: &Entity, present: bool) {
        let id = entity.id;
        match (&entity.body, entity.body.vnum()) {
            (Body::Character(_), None) if present => drop(self.players.insert(id)),
            (Body::Character(_), None) => drop(self.players.remove(&id)),
            (_, Some(key @ (Sort::Mob | Sort::Item, _))) => self.instances.set(key, id, present),
            _ => {}
        }
        if let Body::Character(character) = &entity.body
            && let Some(master) = character.master
        {
            self.followers.set(master, id, present);
        }
        if let Body::Item(item) = &entity.body
            && let Some(origin) = item.origin
        {
            self.produce.set(origin.area, id, present);
        }
        entity.watches().iter().for_each(|watch| self.index_watch(id, watch, present));
        Self::index_timers(&mut self.queue, entity, present);
    }

    pub(super) fn link(&mut self, id: Id) {
        if let Some(siblings) = self.siblings(id) {
            siblings.push(id);
            self.index_location(id, true);
        }
    }

    fn unlink(&mut self, id: Id) {
        let Some(siblings) = self.siblings(id) else { return };
        // The newest arrivals are the likeliest to leave.
        if let Some(at) = siblings.iter().rposition(|&other| other == id) {
            siblings.remove(at);
        }
        self.index_location(id, false);
    }

    fn siblings(&mut self, id: Id) -> Option<&mut thin_vec::ThinVec<Id>> {
        let entity = self.get(id)?;
        let (is_effect, location) = (matches!(entity.body, Body::Effect(_)), entity.location?);
        let holder = self.entities.get_mut(&location)?;
        Some(if is_effect { &mut holder.effects } else { &mut holder.contents })
    }

    fn index_location(&mut self, id: Id, present: bool) {
        self.stir(id, false);
        self.index_onlooker(id, present);
        if self.item(id).is_some() {
            self.index_priming(id, present);
        } else if self.player(id).is_some()
            && let Some(area) = self.area_of(id).and_then(|area| self.entities.get_mut(&area))
            && let Body::Area(area) = &mut area.body
        {
            if present {
                area.players.insert(id)
            } else {
                area.players.remove(&id)
            };
        }
    }
}
