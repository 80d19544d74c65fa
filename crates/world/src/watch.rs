//! A watch makes its owner a participant in other people's actions.

use crate::{ActionClass, Id};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    /// Unique in the world, and the watch's age.
    pub serial: u64,
    pub priority: i32,
    pub criteria: Vec<Criterion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    pub subject: Subject,
    /// Otherwise it is necessary.
    pub sufficient: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Entities(Vec<Id>, Role),
    Actions(Vec<ActionClass>),
}

/// The part that an entity has in an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Origin,
    #[default]
    Target,
    /// The room in which it happens.
    Room,
    /// Any of these.
    Either,
}

/// What a watch is filed under, so that an action meets only the watches that might concern it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WatchKey {
    Entity(Id),
    Class(ActionClass),
    Everything,
}

impl Watch {
    /// Every action that is relevant has one of these keys. Entities are preferred, being rarer than classes.
    pub(crate) fn keys(&self) -> Vec<WatchKey> {
        let keys = |criterion: &Criterion| match &criterion.subject {
            Subject::Entities(ids, _) => ids.iter().copied().map(WatchKey::Entity).collect::<Vec<_>>(),
            Subject::Actions(classes) => classes.iter().copied().map(WatchKey::Class).collect(),
        };
        let (sufficient, necessary): (Vec<_>, Vec<_>) = self.criteria.iter().partition(|one| one.sufficient);
        let any_sufficient = (!sufficient.is_empty()).then(|| sufficient.into_iter().flat_map(keys).collect());
        let classes = |keys: &Vec<WatchKey>| keys.iter().filter(|key| matches!(key, WatchKey::Class(_))).count();
        let choices = necessary.into_iter().map(keys).chain(any_sufficient);
        choices.min_by_key(classes).unwrap_or_else(|| vec![WatchKey::Everything])
    }
}
