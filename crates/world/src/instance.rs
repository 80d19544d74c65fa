//! An instance is its template until something changes it. It is saved as the difference, so a builder's later
//! edits reach every field that play has not touched.

use crate::Vnum;
use crate::template::Template;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};
use std::{ops::Deref, sync::Arc};

#[derive(Clone, Debug, Default)]
pub struct Instance<T> {
    template: Arc<T>,
    own: Own<T>,
}

#[derive(Clone, Debug, Default)]
enum Own<T> {
    #[default]
    Nothing,
    Copy(Box<T>),
    /// Read from the store, and not yet bound to a template.
    Unbound(Box<Changes>),
}

/// A JSON merge patch (RFC 7386).
type Changes = Map<String, Value>;

#[derive(Serialize, Deserialize)]
struct SavedInstance {
    vnum: Vnum,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    changes: Changes,
}

impl<T: Template> Instance<T> {
    pub fn of(template: Arc<T>) -> Self {
        Self { template, own: Own::Nothing }
    }

    /// An instance that no area has a template for, such as a corpse.
    pub fn one_off(own: T) -> Self {
        Self { template: Arc::new(T::blank(own.vnum())), own: Own::Copy(Box::new(own)) }
    }

    pub fn template(&self) -> &Arc<T> {
        &self.template
    }

    pub fn edit(&mut self) -> &mut T {
        if !matches!(self.own, Own::Copy(_)) {
            self.own = Own::Copy(Box::new(T::clone(&self.template)));
        }
        let Own::Copy(own) = &mut self.own else { unreachable!("it was just copied") };
        own
    }

    /// Moves onto `template`, keeping what differed from the old one. Changes that no longer make sense there
    /// are an error, and the instance is left as it was.
    pub(crate) fn bind(&mut self, template: &Arc<T>) -> Result<(), serde_json::Error> {
        let changes = self.changes();
        self.own = if changes.is_empty() {
            Own::Nothing
        } else {
            let mut fields = fields(template.as_ref());
            patch(&mut fields, changes);
            Own::Copy(serde_json::from_value(Value::Object(fields))?)
        };
        self.template = Arc::clone(template);
        Ok(())
    }

    fn changes(&self) -> Changes {
        match &self.own {
            Own::Nothing => Changes::new(),
            Own::Copy(own) => difference(fields(self.template.as_ref()), fields(own.as_ref())),
            Own::Unbound(changes) => Changes::clone(changes),
        }
    }
}

fn fields(template: &impl Serialize) -> Changes {
    match serde_json::to_value(template) {
        Ok(Value::Object(fields)) => fields,
        other => unreachable!("a template is a struct with text keys, not {other:?}"),
    }
}

fn difference(mut old: Changes, new: Changes) -> Changes {
    let mut changes = Changes::new();
    for (key, value) in new {
        match (old.remove(&key), value) {
            (Some(was), value) if was == value => None,
            (Some(Value::Object(was)), Value::Object(value)) => changes.insert(key, difference(was, value).into()),
            (_, value) => changes.insert(key, value),
        };
    }
    changes.extend(old.into_iter().map(|(key, _)| (key, Value::Null)));
    changes
}

fn patch(fields: &mut Changes, changes: Changes) {
    for (key, change) in changes {
        match change {
            Value::Null => drop(fields.remove(&key)),
            Value::Object(inner) => {
                let mut field = if let Some(Value::Object(field)) = fields.remove(&key) { field } else { Map::new() };
                patch(&mut field, inner);
                fields.insert(key, field.into());
            }
            value => drop(fields.insert(key, value)),
        }
    }
}

impl<T> Deref for Instance<T> {
    type Target = T;

    fn deref(&self) -> &T {
        if let Own::Copy(own) = &self.own { own } else { &self.template }
    }
}

impl<T: Template> PartialEq for Instance<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Template> Serialize for Instance<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedInstance { vnum: self.template.vnum(), changes: self.changes() }.serialize(serializer)
    }
}

impl<'de, T: Template> Deserialize<'de> for Instance<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedInstance { vnum, changes } = SavedInstance::deserialize(deserializer)?;
        Ok(Self { template: Arc::new(T::blank(vnum)), own: Own::Unbound(Box::new(changes)) })
    }
}
