//! An effect instance. Its location is its host.

use crate::{EffectName, Id, Modifier, Value, is_default};
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub definition: EffectName,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arg: Value,
    /// The power of whatever cast it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: i32,
    /// Beyond those of its definition.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: ThinVec<Modifier>,
    /// The item whose unpriming ends it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bound_to: Option<Id>,
    /// Its `finish` hook has been called.
    #[serde(skip)]
    pub ending: bool,
}

impl Effect {
    pub fn new(definition: EffectName) -> Self {
        Self { definition, arg: Value::Nil, level: 0, modifiers: ThinVec::new(), bound_to: None, ending: false }
    }
}
