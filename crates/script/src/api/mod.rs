//! The script API. Each name is declared once, with its type, its description and its code; the type definitions and
//! the reference page are made from these declarations.

pub mod action;
pub mod arguments;
mod character;
mod effect;
mod entity;
pub mod gmcp;
mod item;
mod part;
mod play;
mod prompt;
#[cfg(test)]
mod reference;
mod room;
mod skill;
mod watch;
mod world;

use crate::fault::{fail, hint};
use crate::handle::Handle;
use crate::vm::Vm;
use crate::{definitions, testing};
use arguments::Shape;
use mlua::{FromLua, FromLuaMulti, IntoLua, IntoLuaMulti, MetaMethod, MultiValue, Result, Table};
use mlua::{UserDataFields, UserDataMethods, UserDataRegistry};
use runehold_game::{Game, naming};
use runehold_world::{Id, World};
use std::rc::Rc;

/// A heading of the reference, with what stands under it.
#[cfg_attr(not(test), expect(dead_code, reason = "the reference is made by a test"))]
pub struct Section {
    title: &'static str,
    introduction: &'static str,
    /// The type that has these members. Globals have none.
    owner: &'static str,
    members: Vec<Member>,
    shapes: Vec<&'static Shape>,
}

#[cfg_attr(not(test), expect(dead_code, reason = "the reference is made by a test"))]
struct Member {
    /// `name: type`, or `name(parameters): type`.
    signature: &'static str,
    description: &'static str,
    writable: bool,
}

pub fn name_in(signature: &'static str) -> &'static str {
    signature.split([':', '(']).next().unwrap_or(signature)
}

pub struct Api {
    vm: Rc<Vm>,
    sections: Vec<Section>,
}

/// Adds everything but results, which need the axes that scripts have yet to define.
pub fn install(vm: &Rc<Vm>, for_tests: bool) -> Result<Vec<Section>> {
    let mut api = Api::new(vm);
    definitions::declare(&mut api)?;
    world::declare(&mut api)?;
    api.class::<Handle>("Entity", |class| {
        entity::declare(class);
        character::declare(class);
        play::declare(class);
        prompt::declare(class);
        gmcp::declare(class);
        item::declare(class);
        part::declare(class);
        room::declare(class);
        effect::declare(class);
        let vm = Rc::clone(vm);
        class.registry.add_meta_method(MetaMethod::ToString, move |_, &Handle(id), ()| {
            Ok(vm.read(|world| Ok(naming::label(world, id))).unwrap_or_else(|_| format!("entity {id}")))
        });
    })?;
    api.class("Skill", skill::declare)?;
    api.class("Watch", watch::declare)?;
    api.class("Action", action::declare)?;
    if for_tests {
        testing::declare(&mut api)?;
    }
    Ok(api.sections)
}

impl Api {
    fn new(vm: &Rc<Vm>) -> Self {
        Self { vm: Rc::clone(vm), sections: Vec::new() }
    }

    pub fn section(&mut self, owner: &'static str, title: &'static str, introduction: &'static str) {
        self.sections.push(Section { title, introduction, owner, members: Vec::new(), shapes: Vec::new() });
    }

    fn current(&mut self) -> &mut Section {
        self.sections.last_mut().expect("a section is opened before anything is declared")
    }

    fn note(&mut self, signature: &'static str, description: &'static str) -> &'static str {
        self.current().members.push(Member { signature, description, writable: false });
        name_in(signature)
    }

    /// Describes a table that a function of this section takes.
    pub fn shape(&mut self, shape: &'static Shape) {
        self.current().shapes.push(shape);
    }

    pub fn global<A: FromLuaMulti, R: IntoLuaMulti>(
        &mut self,
        signature: &'static str,
        description: &'static str,
        run: impl Fn(&Rc<Vm>, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let (lua, vm) = (self.vm.lua(), Rc::clone(&self.vm));
        lua.globals()
            .set(self.note(signature, description), lua.create_function(move |_, arguments| run(&vm, arguments))?)
    }

    /// A function in a table, which may be called with a colon as well as with a dot.
    fn function<A: FromLuaMulti, R: IntoLuaMulti>(
        &mut self,
        table: &Table,
        signature: &'static str,
        description: &'static str,
        run: impl Fn(&Vm, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let (vm, own) = (Rc::clone(&self.vm), table.to_pointer() as usize);
        let function = self.vm.lua().create_function(move |lua, mut arguments: MultiValue| {
            if arguments.front().is_some_and(|first| first.to_pointer() as usize == own) {
                arguments.pop_front();
            }
            run(&vm, A::from_lua_multi(arguments, lua)?)
        });
        table.set(self.note(signature, description), function?)
    }

    pub fn class<T: 'static>(&mut self, name: &'static str, declare: impl FnOnce(&mut Class<T>)) -> Result<()> {
        self.vm.lua().register_userdata_type::<T>(|registry| {
            let first = self.sections.len();
            declare(&mut Class { api: self, registry, name });
            let members = self.sections[first..].iter().flat_map(|section| &section.members);
            let names: Rc<[&str]> = members.map(|member| name_in(member.signature)).collect();
            let known = Rc::clone(&names);
            registry.add_meta_function(MetaMethod::Index, move |_, (_, key): (mlua::Value, String)| {
                no_field::<()>(name, &key, &known)
            });
            registry.add_meta_function(MetaMethod::NewIndex, move |_, (_, key): (mlua::Value, String)| {
                if names.contains(&key.as_str()) {
                    fail(format_args!("'{key}' cannot be set"))
                } else {
                    no_field::<()>(name, &key, &names)
                }
            });
            registry.add_meta_field(MetaMethod::Type, name);
            registry.enable_namecall();
        })
    }
}

fn no_field<T>(owner: &str, key: &str, known: &[&str]) -> Result<T> {
    let kind = if owner == "Result" { "axis or field" } else { "field" };
    fail(format_args!("{} has no {kind} '{key}'{}", owner.to_lowercase(), hint(key, known.iter().copied())))
}

/// Something that is of no use once an entity has gone.
pub trait Anchored {
    fn anchor(&self) -> Id;
}

impl Anchored for Handle {
    fn anchor(&self) -> Id {
        self.0
    }
}

fn require_present(world: &World, this: &impl Anchored) -> Result<()> {
    if world.exists(this.anchor()) {
        Ok(())
    } else {
        fail("that entity no longer exists: it was destroyed, or has left the game")
    }
}

/// Declares the members of a type.
pub struct Class<'a, T> {
    api: &'a mut Api,
    registry: &'a mut UserDataRegistry<T>,
    name: &'static str,
}

impl<T: 'static> Class<'_, T> {
    pub fn section(&mut self, title: &'static str, introduction: &'static str) {
        self.api.section(self.name, title, introduction);
    }

    pub fn shape(&mut self, shape: &'static Shape) {
        self.api.shape(shape);
    }

    pub fn field<R: IntoLua>(
        &mut self,
        signature: &'static str,
        description: &'static str,
        get: impl Fn(&Vm, &T) -> Result<R> + 'static,
    ) -> &mut Self {
        let vm = Rc::clone(&self.api.vm);
        self.registry.add_field_method_get(self.api.note(signature, description), move |_, this| get(&vm, this));
        self
    }

    /// Makes the last field writable.
    pub fn assigned<A: FromLua>(&mut self, set: impl Fn(&Vm, &T, A) -> Result<()> + 'static) {
        let vm = Rc::clone(&self.api.vm);
        let member = self.api.current().members.last_mut().expect("a setter follows its field");
        member.writable = true;
        self.registry.add_field_function_set(name_in(member.signature), move |_, this, value| {
            set(&vm, &*this.borrow::<T>()?, value)
        });
    }

    pub fn method<A: FromLuaMulti, R: IntoLuaMulti>(
        &mut self,
        signature: &'static str,
        description: &'static str,
        run: impl Fn(&Rc<Vm>, &T, A) -> Result<R> + 'static,
    ) {
        let vm = Rc::clone(&self.api.vm);
        self.registry
            .add_method(self.api.note(signature, description), move |_, this, arguments| run(&vm, this, arguments));
    }
}

/// As above, for members that read or change the world, and need their entity to be in it.
impl<T: Anchored + 'static> Class<'_, T> {
    fn get<R: IntoLua>(
        &mut self,
        signature: &'static str,
        description: &'static str,
        get: impl Fn(&World, &T) -> Result<R> + 'static,
    ) -> &mut Self {
        self.field(signature, description, move |vm, this| {
            vm.read(|world| require_present(world, this).and_then(|()| get(world, this)))
        })
    }

    fn set<A: FromLua>(&mut self, set: impl Fn(&mut Game, &T, A) -> Result<()> + 'static) {
        self.assigned(move |vm, this, value| {
            vm.write(|game| require_present(game.world(), this).and_then(|()| set(game, this, value)))
        });
    }

    fn query<A: FromLuaMulti, R: IntoLuaMulti>(
        &mut self,
        signature: &'static str,
        description: &'static str,
        run: impl Fn(&World, &T, A) -> Result<R> + 'static,
    ) {
        self.method(signature, description, move |vm, this, arguments| {
            vm.read(|world| require_present(world, this).and_then(|()| run(world, this, arguments)))
        });
    }

    fn change<A: FromLuaMulti, R: IntoLuaMulti>(
        &mut self,
        signature: &'static str,
        description: &'static str,
        run: impl Fn(&mut Game, &T, A) -> Result<R> + 'static,
    ) {
        self.method(signature, description, move |vm, this, arguments| {
            vm.write(|game| require_present(game.world(), this).and_then(|()| run(game, this, arguments)))
        });
    }
}
