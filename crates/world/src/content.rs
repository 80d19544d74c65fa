//! All the areas of a world, with their templates found by vnum.

use crate::template::{Help, Social, Template};
use crate::{Area, Body, ItemTemplate, Map, MobTemplate, RoomTemplate, Vnum};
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

#[derive(Debug, Default)]
pub struct Content {
    areas: Vec<Arc<Area>>,
    rooms: Map<Vnum, Arc<RoomTemplate>>,
    templates: Templates,
}

impl Content {
    /// No two areas may share a key, and no two templates of one sort a vnum.
    pub fn new(areas: Vec<Area>) -> Self {
        let mut content = Self::default();
        for area in areas {
            content.rooms.extend(area.room.iter().map(|room| (room.vnum, Arc::clone(room))));
            content.templates.mobs.extend(area.mob.iter().map(|mob| (mob.vnum, Arc::clone(mob))));
            content.templates.items.extend(area.item.iter().map(|item| (item.vnum, Arc::clone(item))));
            content.areas.push(Arc::new(area));
        }
        content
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
