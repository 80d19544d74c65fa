//! Definitions for actions, behaviours and effects. Their code, where they have any, is found by name.

use crate::template::{Vnum, schema};
use crate::{Axis, Modifier, Role, Span};
use serde::{Deserialize, Serialize};

schema! {
    /// An end that is not given is open.
    AxisRule {
        min: Option<f64>,
        max: Option<f64>,
    }

    ActionRule {
        axes: Vec<Axis>,
    }

    BehaviourRule {
        attach: Attach,
        /// On an equipped item, the part that its bearer must have in an action. `room` makes any entity watch the
        /// room that it is in.
        role: Role,
        priority: i32,
    }

    /// Templates that have a behaviour without naming it.
    Attach {
        rooms: Vec<Vnum>,
        mobs: Vec<Vnum>,
        items: Vec<Vnum>,
    }

    EffectRule {
        /// A dotted path from the general to the specific.
        class: String,
        survives_death: bool,
        /// It lasts without a pending event.
        indefinite: bool,
        /// Players do not see it listed.
        hidden: bool,
        /// Clients list it among afflictions, not defences.
        harmful: bool,
        /// The part that its host must have in an action.
        role: Role,
        priority: i32,
        modifiers: Vec<Modifier>,
        /// Stand in for the host's own.
        host_name: Option<String>,
        host_description: Option<String>,
        /// For an effect with no `merge` hook.
        stacking: Stacking,
        /// For an effect with no `begin` hook: how long it lasts, unless its arg gives the seconds.
        duration: Option<Span>,
        /// What the host reads as it begins, and as it ends.
        begin_message: String,
        finish_message: String,
        /// In place of the last, where the host is an item. `$p` in either is that item.
        item_message: String,
        /// A spell that undoes its class may end it, by a contest of levels, with no `cure` hook.
        dispellable: bool,
    }
}

/// What adding an effect does when the host already has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stacking {
    /// A second instance runs apart from the first.
    #[default]
    Stack,
    /// The new time replaces the time left.
    Refresh,
    /// The new time is added to the time left.
    Extend,
    Ignore,
}

impl AxisRule {
    pub fn clamp(&self, value: f64) -> f64 {
        value.max(self.min.unwrap_or(f64::MIN)).min(self.max.unwrap_or(f64::MAX))
    }
}

impl EffectRule {
    /// Matches in whole segments: `poison` covers `poison.snake`, and not `poisonous`. The empty class covers all.
    pub fn is_a(&self, class: &str) -> bool {
        class.is_empty() || self.class.strip_prefix(class).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}
