//! All the areas of a world, with their templates found by vnum.

use crate::template::{Help, Social, Template};
use crate::{Area, Body, ItemTemplate, Map, MobTemplate, RoomTemplate, Vnum};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Mob and item templates by vnum: a world's own, or the store's last known copies.
#[derive(Clone, Debug, Default)]
pub struct Templates {
    pub mobs: Map<Vnum, Arc<MobTemplate>>,
    pub items: Map<Vnum, Arc<ItemTemplate>>,
}

impl Templates {
    /// Keeps an instance's template, in case the world's files lack it when the instance comes back.
    pub(crate) fn remember(&mut self, body: &Body) {
        if let Body::Item(item) = body {
            remember(&mut self.items, item.sheet.template());
        } else if let Body::Character(character) = body
            && let Some(mob) = character.mob()
        {
            remember(&mut self.mobs, mob.sheet.template());
        }
    }
}

fn remember<T: Template>(known: &mut Map<Vnum, Arc<T>>, template: &Arc<T>) {
    known.insert(template.vnum(), Arc::clone(template));
}

fn index<T: Template>(all: &mut Map<Vnum, Arc<T>>, was: &[Arc<T>], now: &[Arc<T>]) {
    now.iter().for_each(|template| remember(all, template));
    for lost in absent(was, now) {
        all.shift_remove(&lost.vnum());
    }
}

/// Those of `templates` whose vnums are not among `others`.
pub(crate) fn absent<'a, T: Template>(templates: &'a [Arc<T>], others: &[Arc<T>]) -> Vec<&'a Arc<T>> {
    let others: FxHashSet<Vnum> = others.iter().map(|other| other.vnum()).collect();
    templates.iter().filter(|template| !others.contains(&template.vnum())).collect()
}

#[derive(Clone, Debug, Default)]
pub struct Content {
    areas: Vec<Arc<Area>>,
    rooms: Map<Vnum, Arc<RoomTemplate>>,
    templates: Templates,
}

impl Content {
    /// No two areas may share a key, and no two templates of one sort a vnum.
    pub fn new(areas: Vec<Area>) -> Self {
        Self::of(areas.into_iter().map(Arc::new).collect())
    }

    pub(crate) fn of(areas: Vec<Arc<Area>>) -> Self {
        let mut content = Self::default();
        areas.iter().for_each(|area| content.index(&Area::default(), area));
        Self { areas, ..content }
    }

    /// In place of the area with the same key, if there is one.
    pub(crate) fn put(&mut self, area: &Arc<Area>) {
        let former = match self.areas.iter_mut().find(|other| other.key == area.key) {
            Some(place) => std::mem::replace(place, Arc::clone(area)),
            None => {
                self.areas.push(Arc::clone(area));
                Arc::default()
            }
        };
        self.index(&former, area);
    }

    fn index(&mut self, was: &Area, now: &Area) {
        index(&mut self.rooms, &was.room, &now.room);
        index(&mut self.templates.mobs, &was.mob, &now.mob);
        index(&mut self.templates.items, &was.item, &now.item);
    }

    pub fn area(&self, key: &str) -> Option<&Arc<Area>> {
        self.areas.iter().find(|area| area.key == key)
    }

    pub fn areas(&self) -> &[Arc<Area>] {
        &self.areas
    }

    pub fn rooms(&self) -> &Map<Vnum, Arc<RoomTemplate>> {
        &self.rooms
    }

    pub fn templates(&self) -> &Templates {
        &self.templates
    }

    pub fn mob(&self, vnum: Vnum) -> Option<&Arc<MobTemplate>> {
        self.templates.mobs.get(&vnum)
    }

    pub fn item(&self, vnum: Vnum) -> Option<&Arc<ItemTemplate>> {
        self.templates.items.get(&vnum)
    }

    pub fn helps(&self) -> impl Iterator<Item = &Help> {
        self.areas.iter().flat_map(|area| &area.help)
    }

    pub fn socials(&self) -> impl Iterator<Item = &Social> {
        self.areas.iter().flat_map(|area| &area.social)
    }
}
