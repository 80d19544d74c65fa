//! `state` and `arg` as scripts see them: tables in all but their keeping, which is the world's.
//!
//! A proxy names a place, and each read and write goes there. When the table at that place is replaced, the proxy takes
//! the old one away with it, as a Luau reference would: so swapping two entries loses neither.

use crate::fault::fail;
use crate::saved::{self, MOST_BYTES, MOST_DEEP, Saved, SavedKey};
use crate::vm::Vm;
use mlua::{FromLua, IntoLua, Lua, MetaMethod, Result, UserData, UserDataFields, UserDataMethods};
use runehold_world::{Id, Key, Table, Value, World};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

const GONE: &str = "the entity that this table belonged to no longer exists";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    State(Id),
    Arg(Id),
}

#[derive(Clone)]
pub struct Proxy(Rc<Node>);

struct Node {
    seat: RefCell<Seat>,
    inner: Nodes<Key>,
    /// For an outermost table: no less than its weight, once that has been measured.
    weight: Cell<Option<usize>>,
}

enum Seat {
    Root(Root),
    Within(Proxy, Key),
    Loose(Table),
}

/// The proxies that scripts hold, one for each place.
pub struct Nodes<K> {
    nodes: RefCell<BTreeMap<K, Weak<Node>>>,
    sweep_at: Cell<usize>,
}

pub type Roots = Nodes<Root>;

impl<K> Default for Nodes<K> {
    fn default() -> Self {
        Self { nodes: RefCell::default(), sweep_at: Cell::default() }
    }
}

impl<K: Ord> Nodes<K> {
    fn find(&self, key: &K) -> Option<Proxy> {
        self.nodes.borrow().get(key)?.upgrade().map(Proxy)
    }

    fn get(&self, key: K, seat: impl FnOnce() -> Seat) -> Proxy {
        self.find(&key).unwrap_or_else(|| {
            let node = Rc::new(Node { seat: RefCell::new(seat()), inner: Nodes::default(), weight: Cell::new(None) });
            let mut nodes = self.nodes.borrow_mut();
            if nodes.len() >= self.sweep_at.get() {
                nodes.retain(|_, node| node.strong_count() > 0);
                self.sweep_at.set(2 * nodes.len() + 16);
            }
            nodes.insert(key, Rc::downgrade(&node));
            Proxy(node)
        })
    }

    fn holds(&self, key: &K, value: &mlua::Value) -> bool {
        Proxy::of(value).is_some_and(|proxy| self.find(key) == Some(proxy))
    }

    fn set_loose(&self, key: &K, old: Value) {
        let node = self.nodes.borrow_mut().remove(key).and_then(|node| node.upgrade());
        if let (Some(node), Value::Table(table)) = (node, old) {
            node.seat.replace(Seat::Loose(*table));
        }
    }
}

fn table_of(value: &Value) -> Option<&Table> {
    if let Value::Table(table) = value { Some(table) } else { None }
}

fn table_mut(value: &mut Value) -> Option<&mut Table> {
    if let Value::Table(table) = value { Some(table) } else { None }
}

impl Root {
    fn read<R>(self, world: &World, work: impl FnOnce(&Table) -> R) -> Option<R> {
        match self {
            Self::State(id) => Some(work(world.get(id)?.state().unwrap_or(&Table::default()))),
            Self::Arg(id) => table_of(&world.effect(id)?.arg).map(work),
        }
    }

    fn table_mut(self, world: &mut World) -> Option<&mut Table> {
        match self {
            Self::State(id) => world.state_mut(id),
            Self::Arg(id) => table_mut(&mut world.effect_mut(id)?.arg),
        }
    }

    pub fn proxy(self, vm: &Vm) -> Proxy {
        vm.roots.get(self, || Seat::Root(self))
    }

    /// Replaces all of an entity's state, or an effect's arg.
    pub fn assign(self, vm: &Vm, value: mlua::Value) -> Result<()> {
        if vm.roots.holds(&self, &value) {
            return vm.write(|_| Ok(()));
        }
        let Saved(value) = Saved::from_lua(value, &vm.lua())?;
        match (self, value) {
            (Self::State(_), Value::Table(table)) => self.proxy(vm).replace(vm, *table),
            (Self::State(_), _) => fail("state is a table"),
            (Self::Arg(id), value) => vm.write(|game| {
                let Some(effect) = game.world_mut().effect_mut(id) else { return fail("only an effect has an arg") };
                vm.roots.set_loose(&self, std::mem::replace(&mut effect.arg, value));
                Ok(())
            }),
        }
    }
}

impl PartialEq for Proxy {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Proxy {
    pub fn of(value: &mlua::Value) -> Option<Self> {
        value.as_userdata()?.borrow::<Self>().ok().map(|proxy| proxy.clone())
    }

    /// The outermost table that this is in, and the keys that lead here from it.
    fn path(&self) -> (Self, Vec<Key>) {
        let Seat::Within(outer, key) = &*self.0.seat.borrow() else { return (self.clone(), Vec::new()) };
        let (outermost, mut keys) = outer.path();
        keys.push(key.clone());
        (outermost, keys)
    }

    fn read<R>(&self, vm: &Vm, work: impl FnOnce(&Table) -> R) -> Result<R> {
        let (outermost, keys) = self.path();
        let work = |table: &Table| keys.iter().try_fold(table, |table, key| table_of(table.get(key))).map(work);
        let done = match &*outermost.0.seat.borrow() {
            Seat::Root(root) => vm.read(|world| Ok(root.read(world, work).flatten()))?,
            Seat::Loose(table) => work(table),
            Seat::Within(..) => None,
        };
        done.map_or_else(|| fail(GONE), Ok)
    }

    /// Makes a change that adds at most `weight`, in tables nested `depth` deep counting this one.
    fn write<R>(&self, vm: &Vm, weight: usize, depth: usize, work: impl FnOnce(&mut Table) -> R) -> Result<R> {
        let (outermost, keys) = self.path();
        if keys.len() + depth > MOST_DEEP {
            return saved::too_deep();
        }
        let known = outermost.0.weight.get().filter(|known| known + weight <= MOST_BYTES);
        let total = known.map_or_else(|| outermost.read(vm, saved::table_weight), Ok)? + weight;
        if weight > 0 && total > MOST_BYTES {
            return saved::too_large();
        }
        outermost.0.weight.set(Some(total));
        let work =
            |table: &mut Table| keys.iter().try_fold(table, |table, key| table_mut(table.get_mut(key)?)).map(work);
        let done = match &mut *outermost.0.seat.borrow_mut() {
            Seat::Root(root) => vm.write(|game| Ok(root.table_mut(game.world_mut()).and_then(work)))?,
            Seat::Loose(table) => work(table),
            Seat::Within(..) => None,
        };
        done.map_or_else(|| fail(GONE), Ok)
    }

    pub fn copy(&self, vm: &Vm) -> Result<Value> {
        self.read(vm, |table| table.clone().into())
    }

    /// Gives the table new contents.
    pub fn replace(&self, vm: &Vm, new: Table) -> Result<()> {
        let weight = saved::table_weight(&new).saturating_sub(self.read(vm, saved::table_weight)?);
        let depth = 1 + new.iter().map(|(_, value)| saved::depth(value)).max().unwrap_or(0);
        let old = self.write(vm, weight, depth, |table| std::mem::replace(table, new))?;
        Vec::from(old).into_iter().for_each(|(key, value)| self.0.inner.set_loose(&key, value));
        Ok(())
    }

    fn entry(&self, lua: &Lua, key: &Key, value: &Value) -> Result<mlua::Value> {
        match value {
            Value::Table(_) => self.0.inner.get(key.clone(), || Seat::Within(self.clone(), key.clone())).into_lua(lua),
            other => saved::to_lua(lua, other),
        }
    }

    fn set(&self, lua: &Lua, key: Key, value: mlua::Value) -> Result<()> {
        let vm = Vm::of(lua);
        if self.0.inner.holds(&key, &value) {
            return self.write(&vm, 0, 0, |_| ());
        }
        let Saved(value) = Saved::from_lua(value, lua)?;
        let weight = if value == Value::Nil { 0 } else { saved::key_weight(&key) + saved::weight(&value) };
        let freed = self.read(&vm, |table| match table.get(&key) {
            Value::Nil => 0,
            old => saved::key_weight(&key) + saved::weight(old),
        })?;
        let old = self.write(&vm, weight.saturating_sub(freed), 1 + saved::depth(&value), |table| {
            let old = table.get_mut(&key).map(std::mem::take).unwrap_or_default();
            table.set(key.clone(), value);
            old
        })?;
        self.0.inner.set_loose(&key, old);
        Ok(())
    }

    /// In the order of the keys: numbers, strings, then entities.
    pub fn next(&self, lua: &Lua, after: Option<SavedKey>) -> Result<(Option<SavedKey>, mlua::Value)> {
        self.read(&Vm::of(lua), |table| match table.after(after.as_ref().map(|key| &key.0)) {
            Some((key, value)) => Ok((Some(SavedKey(key.clone())), self.entry(lua, key, value)?)),
            None => Ok((None, mlua::Nil)),
        })?
    }
}

/// An index that has a value while the next has none, as `#` gives.
fn length(table: &Table) -> i64 {
    let has = |index| *table.get(&Key::Integer(index)) != Value::Nil;
    let (mut present, mut absent) = (0, 1);
    while has(absent) {
        (present, absent) = (absent, absent * 2);
    }
    while absent - present > 1 {
        let middle = i64::midpoint(present, absent);
        *(if has(middle) { &mut present } else { &mut absent }) = middle;
    }
    present
}

impl UserData for Proxy {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "table");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Index, |lua, this, key: mlua::Value| {
            let Ok(SavedKey(key)) = SavedKey::from_lua(key, lua) else { return Ok(mlua::Nil) };
            this.read(&Vm::of(lua), |table| this.entry(lua, &key, table.get(&key)))?
        });
        methods.add_meta_method(MetaMethod::NewIndex, |lua, this, (key, value)| {
            this.set(lua, SavedKey::from_lua(key, lua)?.0, value)
        });
        methods.add_meta_method(MetaMethod::Len, |lua, this, ()| this.read(&Vm::of(lua), length));
        methods
            .add_meta_method(MetaMethod::Eq, |_, this, other: mlua::Value| Ok(Self::of(&other).as_ref() == Some(this)));
        methods.add_meta_function(MetaMethod::Iter, |lua, this: mlua::Value| {
            Ok((lua.globals().get::<mlua::Value>("next")?, this))
        });
    }
}
