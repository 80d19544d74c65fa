//! The records of an area, each seen as its schema's fields.

use super::Plain;
use runehold_world::template::{Help, Mobprog, Social, Sort};
use runehold_world::{Area, ItemTemplate, MobTemplate, RoomTemplate};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::{fmt, sync::Arc};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Area,
    Room,
    Mob,
    Item,
    Mobprog,
    Help,
    Social,
}

/// The fields of an area that no editor shows: its records, and what comes from its file's name.
const NOT_OF_HEADER: [&str; 9] = ["key", "replaces", "resets", "room", "mob", "item", "mobprog", "help", "social"];

/// One record, or an area's own fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub area: String,
    pub kind: Kind,
    /// Its vnum, a help's keywords, a social's name or an area's key.
    pub name: String,
}

pub trait Record: DeserializeOwned + Default {
    fn name(&self) -> String;
    fn title(&self) -> &str;
    fn fields(&self) -> Value;
}

macro_rules! records {
    ($($type:ty: $name:ident $title:ident),*) => {$(
        impl Record for $type {
            fn name(&self) -> String {
                self.$name.to_string()
            }

            fn title(&self) -> &str {
                self.$title.trim_start().lines().next().unwrap_or("")
            }

            fn fields(&self) -> Value {
                without(self.in_full(), &["written"])
            }
        }
    )*};
}

records! {
    Arc<RoomTemplate>: vnum name,
    Arc<MobTemplate>: vnum name,
    Arc<ItemTemplate>: vnum name,
    Mobprog: vnum code,
    Help: keywords text,
    Social: name alone
}

/// A list of any kind of record.
pub trait Records {
    /// Each one's name and title.
    fn entries(&self) -> Vec<(String, &str)>;
    fn fields_at(&self, at: usize) -> Value;
    fn blank(&self) -> Value;
    /// Adds the record if it has no place. Returns its name.
    fn store(&mut self, at: Option<usize>, fields: Value) -> serde_json::Result<String>;
    fn delete(&mut self, at: usize);

    fn place_of(&self, name: &str) -> Option<usize> {
        self.entries().iter().position(|(other, _)| other == name)
    }
}

impl<T: Record> Records for Vec<T> {
    fn entries(&self) -> Vec<(String, &str)> {
        self.iter().map(|record| (record.name(), record.title())).collect()
    }

    fn fields_at(&self, at: usize) -> Value {
        self[at].fields()
    }

    fn blank(&self) -> Value {
        T::default().fields()
    }

    fn store(&mut self, at: Option<usize>, fields: Value) -> serde_json::Result<String> {
        let record: T = serde_json::from_value(fields)?;
        let name = record.name();
        match at {
            Some(at) => self[at] = record,
            None => self.push(record),
        }
        Ok(name)
    }

    fn delete(&mut self, at: usize) {
        self.remove(at);
    }
}

macro_rules! list {
    ($kind:expr, $($area:tt)*) => {
        Some(match $kind {
            Kind::Area => return None,
            Kind::Room => $($area)*.room,
            Kind::Mob => $($area)*.mob,
            Kind::Item => $($area)*.item,
            Kind::Mobprog => $($area)*.mobprog,
            Kind::Help => $($area)*.help,
            Kind::Social => $($area)*.social,
        })
    };
}

impl Kind {
    pub const ALL: [Self; 7] = [Self::Area, Self::Room, Self::Mob, Self::Item, Self::Mobprog, Self::Help, Self::Social];
    pub const NUMBERED: [Self; 4] = [Self::Room, Self::Mob, Self::Item, Self::Mobprog];

    pub fn word(self) -> &'static str {
        ["area", "room", "mob", "item", "mobprog", "help", "social"][self as usize]
    }

    pub fn command(self) -> &'static str {
        ["aedit", "redit", "medit", "oedit", "mpedit", "hedit", "sedit"][self as usize]
    }

    pub(super) fn sort(self) -> Option<Sort> {
        [Sort::Room, Sort::Mob, Sort::Item].into_iter().find(|&sort| Self::from(sort) == self)
    }

    pub(super) fn list(self, area: &Area) -> Option<&dyn Records> {
        list!(self, &area)
    }

    pub(super) fn list_mut(self, area: &mut Area) -> Option<&mut dyn Records> {
        list!(self, &mut area)
    }

    pub(super) fn blank(self) -> Value {
        let area = Area::default();
        self.list(&area).map_or_else(|| header(&area), Records::blank)
    }

    pub(super) fn field_names(self) -> Vec<String> {
        self.blank().as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect()
    }

    /// These fields as the schema reads them, if it does.
    pub(super) fn reading(self, fields: &Value) -> Plain<Value> {
        let mut area = Area::default();
        let outcome = match self.list_mut(&mut area) {
            Some(list) => list.store(None, fields.clone()).map(|_| list.fields_at(0)),
            None => serde_json::from_value(fields.clone()).map(|area| header(&area)),
        };
        outcome.map_err(|why| why.to_string())
    }
}

impl From<Sort> for Kind {
    fn from(sort: Sort) -> Self {
        match sort {
            Sort::Room => Self::Room,
            Sort::Mob => Self::Mob,
            Sort::Item => Self::Item,
        }
    }
}

impl Subject {
    pub fn new(area: &Area, kind: Kind, name: impl ToString) -> Self {
        Self { area: area.key.clone(), kind, name: name.to_string() }
    }

    pub fn place(&self, list: &dyn Records) -> Plain<usize> {
        list.place_of(&self.name).ok_or_else(|| format!("There is no {self} now."))
    }

    /// With those that hold their defaults too.
    pub fn read(&self, area: &Area) -> Plain<Value> {
        self.kind.list(area).map_or_else(|| Ok(header(area)), |list| Ok(list.fields_at(self.place(list)?)))
    }

    /// Returns itself under the name that it has now.
    pub fn write(&self, area: &mut Area, fields: Value) -> Plain<Self> {
        if let Some(list) = self.kind.list_mut(area) {
            let at = self.place(list)?;
            if list.fields_at(at)["vnum"] != fields["vnum"] {
                return Err("A vnum cannot be changed. Create another, and delete this one.".into());
            }
            return Ok(Self { name: list.store(Some(at), fields).map_err(|why| why.to_string())?, ..self.clone() });
        }
        let header: Area = serde_json::from_value(fields).map_err(|why| why.to_string())?;
        let Area { key, replaces, resets, room, mob, item, mobprog, help, social, .. } = std::mem::take(area);
        *area = Area { key, replaces, resets, room, mob, item, mobprog, help, social, ..header };
        Ok(self.clone())
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.kind.word(), self.name)
    }
}

fn header(area: &Area) -> Value {
    without(area.in_full(), &NOT_OF_HEADER)
}

fn without(mut fields: Value, names: &[&str]) -> Value {
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|name, _| !names.contains(&name.as_str()));
    }
    fields
}
