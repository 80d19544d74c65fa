//! Handing what has changed to the store, and putting away players who leave.

use super::World;
use crate::entity::Unsaved;
use crate::template::Template;
use crate::*;
use std::{mem::take, sync::Arc};

#[derive(Debug, Default)]
pub(super) struct Pending {
    pub changed: Vec<Id>,
    pub shelved: Vec<Record>,
    pub removed: Vec<Id>,
    pub accounts: Vec<Account>,
    pub closed_accounts: Vec<Id>,
}

impl World {
    pub fn has_changes(&self) -> bool {
        let Pending { changed, shelved, removed, accounts, closed_accounts } = &self.pending;
        changed.len() + shelved.len() + removed.len() + accounts.len() + closed_accounts.len() > 0
    }

    /// All that has changed since the last call. Call it only between inputs.
    pub fn take_changes(&mut self) -> Changes {
        let Pending { changed, shelved: mut records, removed, accounts, closed_accounts } = take(&mut self.pending);
        for id in changed {
            if let Some(entity) = self.entities.get_mut(&id).filter(|entity| entity.unsaved != Unsaved::Nothing) {
                records.push(record(entity, None));
                entity.unsaved = Unsaved::Nothing;
            }
        }
        let (seed, rolled) = self.luck.seed_and_position();
        let clock = Clock { now: self.now, serial: self.serial, seed, rolled };
        Changes { clock, records, removed, accounts, closed_accounts }
    }

    /// Takes a player out of the world with their goods, effects and pet. Their clocks stop until they return.
    pub fn shelve(&mut self, player: Id) {
        let is_theirs = |pet: &Id| self.character(*pet).is_some_and(|pet| pet.master == Some(player));
        let pet = self.player(player).and_then(|player| player.pet).filter(is_theirs);
        let ids: Vec<Id> = [player].into_iter().chain(pet).flat_map(|root| self.tree(root)).collect();
        for id in ids.into_iter().rev() {
            self.set_paused(id, true);
            if let Some(entity) = self.expel(id) {
                self.last_known.remember(&entity.body);
                self.pending.shelved.push(record(&entity, Some(player)));
            }
        }
    }
}

impl Record {
    /// Makes a loaded mob's or item's fields readable outside a world. One that no longer fits is left as it is.
    pub fn bind(&mut self, templates: &Templates) {
        fn bind<T: Template>(sheet: &mut Instance<T>, known: &Map<Vnum, Arc<T>>) {
            let template = Arc::clone(known.get(&sheet.template().vnum()).unwrap_or(sheet.template()));
            sheet.bind(&template).ok();
        }
        match self.substance.as_mut().map(|substance| &mut substance.body) {
            Some(Body::Item(item)) => bind(&mut item.sheet, &templates.items),
            Some(Body::Character(character)) => {
                if let Nature::Mob(mob) = &mut character.nature {
                    bind(&mut mob.sheet, &templates.mobs);
                }
            }
            _ => {}
        }
    }
}

fn record(entity: &Entity, shelf: Option<Id>) -> Record {
    let mut situation = Situation {
        location: entity.location,
        arrived: entity.arrived,
        timers: entity.timers.to_vec(),
        paused_at: entity.paused_at,
        ..Situation::default()
    };
    match &entity.body {
        Body::Character(character) => situation.vitals = Some(character.vitals.clone()),
        Body::Item(item) => situation.priming = item.priming.clone(),
        _ => {}
    }
    // A room is not stored until it changes, so the store may have nothing to add a situation to.
    let whole = entity.unsaved == Unsaved::Everything || matches!(entity.body, Body::Room(_) | Body::World);
    let substance = whole.then(|| Substance { body: entity.body.clone(), annex: entity.annex.clone() });
    Record { id: entity.id, shelf, situation, substance }
}
