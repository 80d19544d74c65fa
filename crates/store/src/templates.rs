//! The last known copy of each template that has had an instance, so that editing an area takes nobody's property.

use crate::Error;
use crate::rows::{ITEM_TEMPLATE, MOB_TEMPLATE, Table};
use runehold_world::template::Template;
use runehold_world::{Body, Map, Templates, Vnum};
use rusqlite::Connection;
use std::sync::Arc;

/// Keeps the template of an instance that is being saved, if it is the first.
pub fn note(database: &Connection, body: &Body) -> Result<(), Error> {
    match body {
        Body::Item(item) => note_in(database, &ITEM_TEMPLATE, item.sheet.template().as_ref()),
        Body::Character(character) => {
            character.mob().map_or(Ok(()), |mob| note_in(database, &MOB_TEMPLATE, mob.sheet.template().as_ref()))
        }
        _ => Ok(()),
    }
}

fn note_in<T: Template>(database: &Connection, table: &Table, template: &T) -> Result<(), Error> {
    let (vnum, key) = (template.vnum(), template.vnum().0.into());
    if table.has(database, key)? || *template == T::blank(vnum) { Ok(()) } else { table.put(database, key, template) }
}

pub fn read(database: &Connection) -> Result<Templates, Error> {
    Ok(Templates { mobs: read_from(database, &MOB_TEMPLATE)?, items: read_from(database, &ITEM_TEMPLATE)? })
}

fn read_from<T: Template>(database: &Connection, table: &Table) -> Result<Map<Vnum, Arc<T>>, Error> {
    Ok(table.all::<T>(database)?.into_iter().map(|template| (template.vnum(), Arc::new(template))).collect())
}

/// Those of `known` that the world's files now have in another form.
pub fn edited(known: &Templates, current: &Templates) -> Templates {
    Templates { mobs: edited_in(&known.mobs, &current.mobs), items: edited_in(&known.items, &current.items) }
}

fn edited_in<T: Template>(known: &Map<Vnum, Arc<T>>, current: &Map<Vnum, Arc<T>>) -> Map<Vnum, Arc<T>> {
    let edited = current.iter().filter(|&(vnum, template)| known.get(vnum).is_some_and(|known| known != template));
    edited.map(|(&vnum, template)| (vnum, Arc::clone(template))).collect()
}

pub fn write(database: &Connection, templates: &Templates) -> Result<(), Error> {
    templates.mobs.iter().try_for_each(|(vnum, mob)| MOB_TEMPLATE.put(database, vnum.0.into(), mob))?;
    templates.items.iter().try_for_each(|(vnum, item)| ITEM_TEMPLATE.put(database, vnum.0.into(), item))
}
