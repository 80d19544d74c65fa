//! New content under a running world, from an editor or from the files. Instances move onto their new templates and
//! keep what play has changed. An edit costs as much as its area, and the instances of what it changed.

use super::World;
use crate::content::absent;
use crate::template::{Sort, Template};
use crate::*;
use std::sync::Arc;

/// What has changed, for the game to follow up.
#[derive(Debug, Default)]
pub struct Revision {
    /// Each area as it was and as it is. One that was not there, or is not now, is empty.
    pub areas: Vec<(Arc<Area>, Arc<Area>)>,
    /// Those whose templates have changed.
    pub mobs: Vec<Id>,
    /// The rooms that are in no area now. What lies in them is kept.
    pub lost_rooms: Vec<Id>,
}

impl World {
    /// The areas with unsaved edits.
    pub fn drafts(&self) -> impl Iterator<Item = (Id, &Draft)> {
        let draft = |&id: &Id| if let Paper::Draft(draft) = self.paper(id)? { Some((id, draft)) } else { None };
        self.contents(Id::WORLD).iter().filter_map(draft)
    }

    pub fn draft(&self, key: &str) -> Option<&Draft> {
        self.drafts().map(|(_, draft)| draft).find(|draft| draft.area.key == key)
    }

    pub fn find_area(&self, key: &str) -> Option<Id> {
        self.areas.iter().copied().find(|&id| self.area(id).is_some_and(|region| region.key == key))
    }

    /// Puts an area into play, and keeps it as a draft. No other area may have any of its vnums.
    pub fn edit_area(&mut self, area: Area) -> Revision {
        let (key, area) = (area.key.clone(), area.shared());
        let was = self.content.area(&key).cloned();
        let fresh = || Draft { filed: was.clone(), area: Arc::default(), clashes: Vec::new() };
        self.keep_draft(Draft { area: Arc::clone(&area), ..self.draft(&key).cloned().unwrap_or_else(fresh) });
        Arc::make_mut(&mut self.content).put(&area);
        self.follow(vec![(was.unwrap_or_default(), area)])
    }

    /// Drops an area's unsaved edits. One that has never been saved goes altogether.
    pub fn revert_area(&mut self, key: &str) -> Revision {
        let Some((id, draft)) = self.drafts().find(|(_, draft)| draft.area.key == key) else {
            return Revision::default();
        };
        let restored = |area: &Arc<Area>| if area.key == key { draft.filed.clone() } else { Some(Arc::clone(area)) };
        let content = Content::of(self.content.areas().iter().filter_map(restored).collect());
        self.remove(id);
        self.set_content(Arc::new(content))
    }

    /// Notes that an area's file now holds this.
    pub fn note_saved(&mut self, saved: &Arc<Area>) {
        if let Some(draft) = self.draft(&saved.key) {
            self.keep_draft(Draft {
                filed: Some(Arc::clone(saved)),
                area: Arc::clone(&draft.area),
                clashes: Vec::new(),
            });
        }
    }

    /// Takes the areas as their files now have them, with the unsaved edits laid over those.
    pub fn take_files(&mut self, files: Arc<Content>) -> Revision {
        let mut drafts: Vec<Draft> = self.drafts().map(|(_, draft)| draft.clone()).collect();
        let (content, notices) = overlay(files, &mut drafts);
        self.notices.extend(notices);
        drafts.into_iter().for_each(|draft| self.keep_draft(draft));
        self.set_content(content)
    }

    fn keep_draft(&mut self, draft: Draft) {
        let former = self.drafts().find(|(_, other)| other.area.key == draft.area.key).map(|(id, _)| id);
        match former {
            _ if draft.is_saved() => former.into_iter().for_each(|id| self.remove(id)),
            Some(id) => self.paper_mut(id).into_iter().for_each(|paper| *paper = Paper::Draft(draft.clone())),
            None => drop(self.create(Body::Paper(Box::new(Paper::Draft(draft))), Id::WORLD)),
        }
    }

    fn set_content(&mut self, content: Arc<Content>) -> Revision {
        let former = std::mem::replace(&mut self.content, Arc::clone(&content));
        let mut former: Map<&str, &Arc<Area>> = former.areas().iter().map(|area| (area.key.as_str(), area)).collect();
        let with_former =
            |now: &Arc<Area>| (former.swap_remove(now.key.as_str()).cloned().unwrap_or_default(), Arc::clone(now));
        let mut areas: Vec<_> = content.areas().iter().map(with_former).filter(|(was, now)| was != now).collect();
        areas.extend(former.into_values().map(|gone| (Arc::clone(gone), Arc::default())));
        let revision = self.follow(areas);
        let ids: Map<&str, Id> = self.areas.iter().filter_map(|&id| Some((self.area(id)?.key.as_str(), id))).collect();
        self.areas = content.areas().iter().filter_map(|area| ids.get(area.key.as_str()).copied()).collect();
        revision
    }

    /// Brings the entities into line with content that has been changed already.
    fn follow(&mut self, areas: Vec<(Arc<Area>, Arc<Area>)>) -> Revision {
        let mut revision = Revision::default();
        for (was, now) in &areas {
            // A room that has only moved to another area is in that one's list.
            for lost in absent(&was.room, &now.room) {
                if !self.content.rooms().contains_key(&lost.vnum) {
                    self.set_room(&Arc::new(RoomTemplate::blank(lost.vnum)), None);
                    revision.lost_rooms.push(Id::of_room(lost.vnum));
                }
            }
            self.last_known.mobs.extend(absent(&was.mob, &now.mob).into_iter().map(|it| (it.vnum, Arc::clone(it))));
            self.last_known.items.extend(absent(&was.item, &now.item).into_iter().map(|it| (it.vnum, Arc::clone(it))));
            if now.key.is_empty() {
                self.find_area(&was.key).into_iter().for_each(|gone| self.remove(gone));
                continue;
            }
            let area = self.set_region(now);
            for room in changed(&was.room, &now.room) {
                self.set_room(room, Some(area));
            }
            for mob in changed(&was.mob, &now.mob) {
                revision.mobs.extend(self.rebind(Sort::Mob, mob, |world, id| Some(&mut world.mob_mut(id)?.sheet)));
            }
            for item in changed(&was.item, &now.item) {
                self.rebind(Sort::Item, item, |world, id| Some(&mut world.item_mut(id)?.sheet));
            }
        }
        Revision { areas, ..revision }
    }

    fn set_region(&mut self, template: &Arc<Area>) -> Id {
        let id = self.find_area(&template.key).unwrap_or_else(|| {
            let (id, region) = (Id(self.next_serial()), Region { key: template.key.clone(), ..Region::default() });
            self.admit(Entity::new(id, Body::Area(Box::new(region))));
            self.areas.push(id);
            id
        });
        if let Some(region) = self.area_mut(id) {
            region.template = Arc::clone(template);
        }
        id
    }

    fn set_room(&mut self, template: &Arc<RoomTemplate>, area: Option<Id>) {
        let id = Id::of_room(template.vnum);
        let entity = self.entities.entry(id).or_insert_with(|| Box::new(Entity::new(id, Body::Room(Box::default()))));
        let Body::Room(room) = &mut entity.body else { return };
        let former = std::mem::replace(&mut room.template, Arc::clone(template));
        let former_area = std::mem::replace(&mut room.area, area);
        // A door that now starts otherwise is set so, whatever play had done to it.
        let start = |room: &RoomTemplate, side: &Direction| Some(room.exits.get(side)?.door.as_ref()?.state);
        for side in
            template.exits.keys().filter(|side| former_area.is_some() && start(&former, side) != start(template, side))
        {
            if let Some((state, room)) = start(template, side).zip(self.room_mut(id)) {
                room.set_door(room.as_dealt(*side), state);
            }
        }
        let players: Vec<Id> = self.contents(id).iter().copied().filter(|&id| self.player(id).is_some()).collect();
        for player in players.into_iter().filter(|_| former_area != area) {
            if let Some(region) = former_area.and_then(|area| self.area_mut(area)) {
                region.players.remove(&player);
            }
            if let Some(region) = area.and_then(|area| self.area_mut(area)) {
                region.players.insert(player);
            }
        }
    }

    fn rebind<T: Template>(
        &mut self,
        sort: Sort,
        template: &Arc<T>,
        sheet: fn(&mut Self, Id) -> Option<&mut Instance<T>>,
    ) -> Vec<Id> {
        let ids: Vec<Id> = self.instances(sort, template.vnum()).collect();
        for &id in &ids {
            if let Some(Err(error)) = sheet(self, id).map(|sheet| sheet.bind(template)) {
                self.notices.push(format!("an instance of {} is kept as it was ({error})", template.vnum()));
            }
            self.index_onlooker(id, true);
        }
        ids
    }
}

/// Those of `now` that are new, or differ.
fn changed<'a, T: Template>(was: &[Arc<T>], now: &'a [Arc<T>]) -> Vec<&'a Arc<T>> {
    let was: Map<Vnum, &Arc<T>> = was.iter().map(|template| (template.vnum(), template)).collect();
    let is_same = |now: &Arc<T>| was.get(&now.vnum()).is_some_and(|was| Arc::ptr_eq(was, now) || *was == now);
    now.iter().filter(|now| !is_same(now)).collect()
}

/// The files, under the drafts that were saved with a world.
pub(super) fn with_saved_drafts(files: &Arc<Content>, records: &[Record]) -> Arc<Content> {
    let draft = |record: &Record| match &record.substance.as_ref()?.body {
        Body::Paper(paper) => {
            if let Paper::Draft(draft) = &**paper {
                Some(draft.clone())
            } else {
                None
            }
        }
        _ => None,
    };
    overlay(Arc::clone(files), &mut Vec::from_iter(records.iter().filter_map(draft))).0
}

fn overlay(files: Arc<Content>, drafts: &mut [Draft]) -> (Arc<Content>, Vec<String>) {
    let (mut content, mut notices) = (Arc::clone(&files), Vec::new());
    for draft in drafts {
        notices.extend(draft.rebase(&files));
        Arc::make_mut(&mut content).put(&draft.area);
    }
    (content, notices)
}
