//! Lets the game keep clients up to date without looking at what has not changed. It costs nothing until first used.

use super::World;
use crate::{Body, Id};

impl World {
    /// Has [`Self::take_stirred`] give this entity once, when it or anything in it or on it next changes.
    pub fn observe(&mut self, id: Id) {
        self.stirred.get_or_insert_default();
        if let Some(entity) = self.entities.get_mut(&id) {
            entity.is_observed = true;
        }
    }

    pub fn take_stirred(&mut self) -> Vec<Id> {
        self.stirred.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// A slight change to a character, such as to its vitals, starts no new generation and is no news to its room.
    pub(super) fn stir(&mut self, id: Id, is_slight: bool) {
        let (Some(stirred), mut next) = (&mut self.stirred, Some(id)) else { return };
        while let Some(entity) = next.and_then(|id| self.entities.get_mut(&id)) {
            if std::mem::take(&mut entity.is_observed) {
                stirred.push(entity.id);
            }
            if is_slight && entity.id == id && matches!(entity.body, Body::Character(_)) {
                return;
            }
            (entity.generation, next) = (entity.generation.wrapping_add(1), entity.location);
        }
    }
}
