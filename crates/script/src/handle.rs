//! An entity as a script holds it: an id, and one userdata for each id, so that `==` and table keys work.

use crate::fault::fail;
use crate::vm::Vm;
use mlua::{AnyUserData, FromLua, IntoLua, Lua, Result, Table, Value};
use runehold_world::Id;
use std::cell::RefCell;

const RECENT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle(pub Id);

pub struct Handles {
    /// Weak, so a handle lasts only while a script holds it.
    all: Table,
    /// Saves asking the VM for those in constant use.
    recent: RefCell<Vec<Option<(Id, AnyUserData)>>>,
}

impl Handles {
    pub fn new(lua: &Lua) -> Result<Self> {
        let all = lua.create_table()?;
        all.set_metatable(Some(lua.create_table_from([("__mode", "vs")])?))?;
        Ok(Self { all, recent: RefCell::new(vec![None; RECENT]) })
    }

    fn get(&self, lua: &Lua, id: Id) -> Result<AnyUserData> {
        let slot = id.0 as usize % RECENT;
        if let Some((_, handle)) = self.recent.borrow()[slot].as_ref().filter(|(other, _)| *other == id) {
            return Ok(handle.clone());
        }
        let handle = match self.all.raw_get(id.0 as f64)? {
            Some(handle) => handle,
            None => {
                let handle = lua.create_any_userdata(Handle(id))?;
                self.all.raw_set(id.0 as f64, &handle)?;
                handle
            }
        };
        self.recent.borrow_mut()[slot] = Some((id, handle.clone()));
        Ok(handle)
    }
}

impl Handle {
    pub fn of(value: &Value) -> Option<Self> {
        value.as_userdata()?.borrow::<Self>().ok().map(|handle| *handle)
    }

    pub fn list(ids: impl IntoIterator<Item = Id>) -> Vec<Self> {
        ids.into_iter().map(Self).collect()
    }
}

impl IntoLua for Handle {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        Vm::of(lua).handles.get(lua, self.0).map(Value::UserData)
    }
}

impl FromLua for Handle {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        Self::of(&value).map_or_else(|| fail(format_args!("expected an entity, not {}", value.type_name())), Ok)
    }
}
