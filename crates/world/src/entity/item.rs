//! An item in play.

use crate::template::{Way, schema};
use crate::{Id, Instance, ItemTemplate, Slot, is_default};
use serde::{Deserialize, Serialize};
use std::ops::Deref;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub sheet: Instance<ItemTemplate>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) origin: Option<Origin>,
    #[serde(skip)]
    pub(crate) priming: Priming,
}

/// Whose resets look after an item.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub area: Id,
    /// The mob that it was made for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mob: Option<Id>,
}

schema! {
    Priming {
        worn: Option<Grip>,
        wielded: Option<Grip>,
    }

    /// One way in which an item is primed.
    Grip {
        slot: Option<Slot>,
        /// A serial number from when it was primed.
        since: u64,
        /// It does not count as a weapon or as armour.
        idle: bool,
    }
}

impl Item {
    pub fn new(sheet: Instance<ItemTemplate>, origin: Option<Origin>) -> Self {
        Self { sheet, origin, priming: Priming::default() }
    }

    pub fn origin(&self) -> Option<Origin> {
        self.origin
    }

    pub fn grip(&self, way: Way) -> Option<&Grip> {
        match way {
            Way::Wear => self.priming.worn.as_ref(),
            Way::Wield => self.priming.wielded.as_ref(),
        }
    }

    pub fn grips(&self) -> impl Iterator<Item = (Way, &Grip)> {
        Way::BOTH.into_iter().filter_map(|way| Some((way, self.grip(way)?)))
    }

    /// The serial number from when it was first primed, while it is.
    pub fn primed_since(&self) -> Option<u64> {
        self.grips().map(|(_, grip)| grip.since).min()
    }

    pub fn is_primed(&self) -> bool {
        self.grips().next().is_some()
    }
}

impl Deref for Item {
    type Target = ItemTemplate;

    fn deref(&self) -> &ItemTemplate {
        &self.sheet
    }
}
