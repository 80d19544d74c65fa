//! Values that scripts can keep: everything here survives being saved, exactly.

use crate::Id;
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, collections::BTreeMap, ops::Bound};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    /// Always finite.
    Number(f64),
    Text(Cow<'static, str>),
    Entity(Id),
    Table(Box<Table>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Integer(i64),
    Text(Cow<'static, str>),
    Entity(Id),
}

/// Holds no nil. Saved as a list of pairs, since the keys are not all text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(Key, Value)>", into = "Vec<(Key, Value)>")]
pub struct Table(BTreeMap<Key, Value>);

impl Value {
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_entity(&self) -> Option<Id> {
        if let Self::Entity(id) = self { Some(*id) } else { None }
    }

    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }

    /// The named field of a table, or nil.
    pub fn field(&self, name: &'static str) -> &Value {
        if let Self::Table(table) = self { table.get(&name.into()) } else { &Self::Nil }
    }
}

impl Table {
    pub fn get(&self, key: &Key) -> &Value {
        self.0.get(key).unwrap_or(&Value::Nil)
    }

    pub fn get_mut(&mut self, key: &Key) -> Option<&mut Value> {
        self.0.get_mut(key)
    }

    pub fn set(&mut self, key: impl Into<Key>, value: impl Into<Value>) {
        match value.into() {
            Value::Nil => self.0.remove(&key.into()),
            value => self.0.insert(key.into(), value),
        };
    }

    /// The entry that follows a key, or the first.
    pub fn after(&self, key: Option<&Key>) -> Option<(&Key, &Value)> {
        self.0.range((key.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded)).next()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Key, &Value)> {
        self.0.iter()
    }
}

impl From<Vec<(Key, Value)>> for Table {
    fn from(pairs: Vec<(Key, Value)>) -> Self {
        Self(pairs.into_iter().filter(|(_, value)| *value != Value::Nil).collect())
    }
}

impl From<Table> for Vec<(Key, Value)> {
    fn from(table: Table) -> Self {
        table.0.into_iter().collect()
    }
}

impl From<&'static str> for Key {
    fn from(text: &'static str) -> Self {
        Self::Text(text.into())
    }
}

macro_rules! values_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

values_from!(bool => Bool, i32 => Number, &'static str => Text, String => Text, Id => Entity, Table => Table);

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}
