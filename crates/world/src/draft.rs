//! An area that has been edited in the game and not yet saved. Its file may change meanwhile, so a draft remembers
//! what it started from, and the two sets of changes are merged field by field.

use crate::content::absent;
use crate::template::{Template, Written};
use crate::{Area, Content, Vnum};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::sync::Arc;

/// Each list of records, and the field that tells its records apart.
const LISTS: [(&str, &str); 6] = [
    ("room", "vnum"),
    ("mob", "vnum"),
    ("item", "vnum"),
    ("mobprog", "vnum"),
    ("help", "keywords"),
    ("social", "name"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// As its file has it, if it has one.
    pub filed: Option<Arc<Area>>,
    pub area: Arc<Area>,
    /// The fields that have changed both here and in the file, such as `room.12.name`.
    pub clashes: Vec<String>,
}

impl Draft {
    pub(crate) fn is_saved(&self) -> bool {
        self.filed.as_ref() == Some(&self.area)
    }

    /// Lays the edits over the files as they are now. Returns what had to be given up, in full.
    pub(crate) fn rebase(&mut self, files: &Content) -> Vec<String> {
        let (filed, mut area) = (files.area(&self.area.key), Area::clone(&self.area));
        // If the file has gone, the draft is all that is left of the area.
        if let Some(filed) = filed {
            let clashes;
            (area, clashes) = filed.with_changes(&self.filed.take().unwrap_or_default(), &area);
            self.clashes.extend(clashes);
            self.clashes.sort();
            self.clashes.dedup();
        }
        let own = filed.cloned().unwrap_or_default();
        let lost = [
            yield_vnums("room", &mut area.room, &own.room, |vnum| files.rooms().contains_key(&vnum)),
            yield_vnums("mob", &mut area.mob, &own.mob, |vnum| files.mob(vnum).is_some()),
            yield_vnums("item", &mut area.item, &own.item, |vnum| files.item(vnum).is_some()),
        ];
        (self.filed, self.area) = (filed.cloned(), area.shared());
        lost.concat()
    }
}

/// Takes out the new templates whose vnums another file has taken.
fn yield_vnums<T: Template>(
    sort: &str,
    edited: &mut Vec<Arc<T>>,
    filed: &[Arc<T>],
    is_filed: impl Fn(Vnum) -> bool,
) -> Vec<String> {
    let taken: Vec<Vnum> = absent(edited, filed).iter().map(|new| new.vnum()).filter(|&vnum| is_filed(vnum)).collect();
    let notice = |lost: Arc<T>| {
        format!(
            "another file now has {sort} {}, so the unsaved one is dropped: {}",
            lost.vnum(),
            serde_json::json!(lost)
        )
    };
    edited.extract_if(.., |template| taken.contains(&template.vnum())).map(notice).collect()
}

impl Area {
    /// This area with the changes that led from `was` to `now`, and the fields in which they overrule its own.
    pub fn with_changes(&self, was: &Self, now: &Self) -> (Self, Vec<String>) {
        if self == was || self == now {
            return (now.clone(), Vec::new());
        }
        let mut clashes = Vec::new();
        let mut merged = merge(&tree(was), &tree(now), &tree(self), "", &mut clashes);
        for (list, _) in LISTS {
            merged[list] = merged[list].as_object().into_iter().flat_map(Map::values).cloned().collect();
        }
        serde_json::from_value(merged).map_or_else(|_| (now.clone(), vec!["all".into()]), |area| (area, clashes))
    }

    /// Mobprogs that no file holds count their own lines.
    pub(crate) fn shared(mut self) -> Arc<Self> {
        for mobprog in self.mobprog.iter_mut().filter(|mobprog| mobprog.written.file.is_empty()) {
            mobprog.written = Written { file: self.key.clone(), line: 1, is_spread: true };
        }
        Arc::new(self)
    }
}

/// Its fields, with each list of records made a table.
fn tree(area: &Area) -> Value {
    let mut fields = serde_json::json!(area);
    for (list, identity) in LISTS {
        let mut records = Map::new();
        for record in fields[list].as_array().into_iter().flatten() {
            let mut name = record[identity].to_string();
            while records.contains_key(&name) {
                name.push('+');
            }
            records.insert(name, record.clone());
        }
        fields[list] = records.into();
    }
    fields
}

/// Null is a field that is absent.
fn merge(was: &Value, ours: &Value, theirs: &Value, path: &str, clashes: &mut Vec<String>) -> Value {
    match (ours, theirs) {
        _ if ours == was => theirs.clone(),
        _ if theirs == was || theirs == ours => ours.clone(),
        (Value::Object(our_fields), Value::Object(their_fields)) => {
            let keys = their_fields.keys().chain(our_fields.keys().filter(|key| !their_fields.contains_key(*key)));
            let field = |key: &String| {
                (key.clone(), merge(&was[key], &ours[key], &theirs[key], &format!("{path}.{key}"), clashes))
            };
            Value::Object(keys.map(field).filter(|(_, value)| !value.is_null()).collect())
        }
        _ => {
            clashes.push(path.trim_start_matches('.').to_owned());
            ours.clone()
        }
    }
}
