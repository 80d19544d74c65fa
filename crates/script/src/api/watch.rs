//! Watches. A handle carries all that a watch is, so it can put one back after removing it.

use super::action::Deed;
use super::arguments::{Fields, List, Plain, Shape, Spot, Whole, Word, defined};
use super::{Anchored, Class};
use crate::fault::fail;
use crate::handle::Handle;
use crate::vm::Vm;
use mlua::{FromLua, IntoLua, Lua, MetaMethod, Result, UserDataMethods, Value};
use runehold_rules::{Action, Error, is_relevant};
use runehold_world::{Criterion, Id, Role, Subject, Watch, World};

pub const WATCH: Shape = Shape {
    name: "WatchOptions",
    fields: &[
        ("owner: Entity", "An entity, whose behaviours' hooks are called, or an effect instance."),
        ("criteria: { Criterion }", "With none, every action is relevant."),
        ("priority: number?", "The lowest is polled first. The default is 0."),
    ],
};

pub const CRITERION: Shape = Shape {
    name: "Criterion",
    fields: &[
        ("entities: { Entity }?", "Matches an action that involves one of these."),
        ("role: Role?", "The part that the entity must have; `either` by default."),
        ("actions: { string }?", "In place of `entities`: matches an action of one of these classes."),
        ("sufficient: boolean?", "If any criteria are sufficient, one of them must match."),
        ("necessary: boolean?", "It must match. This is the default."),
    ],
};

pub struct Watching {
    pub owner: Id,
    pub watch: Watch,
}

impl Anchored for Watching {
    fn anchor(&self) -> Id {
        self.owner
    }
}

impl IntoLua for Watching {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        lua.create_any_userdata(self)?.into_lua(lua)
    }
}

pub fn add(vm: &Vm, options: Plain) -> Result<Watching> {
    let fields = WATCH.open(options)?;
    let (Spot(owner), Whole(priority), List(tables)) =
        (fields.get("owner")?, fields.or_default("priority")?, fields.get("criteria")?);
    let mut criteria = Vec::new();
    for table in tables {
        criteria.extend(read_criterion(vm, &CRITERION.open(table)?)?);
    }
    vm.write(|game| {
        let world = game.world_mut();
        world.get(owner).ok_or(Error::Gone).or_else(fail)?;
        let watch = Watch { serial: world.next_serial(), priority, criteria };
        world.add_watch(owner, watch.clone());
        Ok(Watching { owner, watch })
    })
}

/// A criterion that is marked both ways counts as one of each.
fn read_criterion(vm: &Vm, fields: &Fields) -> Result<Vec<Criterion>> {
    let subject = match (fields.get::<Option<List<Spot>>>("entities")?, fields.get::<Option<List<String>>>("actions")?)
    {
        (Some(List(entities)), None) => {
            vm.budget.charge(10 * entities.len());
            let role = fields.get::<Option<Word<Role>>>("role")?.map_or(Role::Either, |Word(role)| role);
            Subject::Entities(entities.into_iter().map(|Spot(id)| id).collect(), role)
        }
        (None, Some(List(names))) => Subject::Actions(
            vm.read(|world| names.iter().map(|name| defined(&world.ruleset().action, name)).collect())?,
        ),
        _ => return fail("a criterion names either entities or actions"),
    };
    let marks: &[bool] = match (fields.get("sufficient")?, fields.get("necessary")?) {
        (true, true) => &[true, false],
        (true, false) => &[true],
        (false, _) => &[false],
    };
    Ok(marks.iter().map(|&sufficient| Criterion { subject: subject.clone(), sufficient }).collect())
}

/// An action from a hook, or a table that describes one.
enum Asked {
    Real(Action),
    Described(String, Option<Handle>, Handle),
}

impl FromLua for Asked {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        if let Some(deed) = value.as_userdata().and_then(|userdata| userdata.borrow::<Deed>().ok()) {
            return Ok(Self::Real(deed.0.borrow().clone()));
        }
        let fields = Fields(Plain::from_lua(value, lua)?.0);
        Ok(Self::Described(fields.get("class")?, fields.get("origin")?, fields.get("target")?))
    }
}

impl Asked {
    fn action(self, world: &World) -> Result<Action> {
        match self {
            Self::Real(action) => Ok(action),
            Self::Described(class, origin, Handle(target)) => {
                Ok(Action::new(defined(&world.ruleset().action, &class)?, origin.map(|Handle(id)| id), target))
            }
        }
    }
}

pub fn declare(class: &mut Class<Watching>) {
    class.section(
        "Watches",
        "A watch is saved with its owner. To find one again later, keep its `id` and look in `owner:watches()`.",
    );
    class.field("id: number", "Unique in the world.", |_, this| Ok(this.watch.serial));
    class.field("owner: Entity", "Whose hooks it calls.", |_, this| Ok(Handle(this.owner)));
    class.field("priority: number", "As it was made.", |_, this| Ok(this.watch.priority));
    class.field("active: boolean", "It has not been removed, and its owner exists.", |vm, this| {
        vm.read(|world| Ok(world.watch(this.owner, this.watch.serial).is_some()))
    });
    class.method("remove()", "Stops it.", |vm, this, ()| {
        vm.write(|game| {
            game.world_mut().remove_watch(this.owner, this.watch.serial);
            Ok(())
        })
    });
    class.change("add()", "Starts it again, with its old age.", |game, this, ()| {
        game.world_mut().add_watch(this.owner, this.watch.clone());
        Ok(())
    });
    class.method(
        "relevant(action: Action | { class: string, origin: Entity?, target: Entity }): boolean",
        "Whether an action meets its criteria.",
        |vm, this, asked: Asked| vm.read(|world| Ok(is_relevant(world, &this.watch, &asked.action(world)?))),
    );
    class.registry.add_meta_method(MetaMethod::ToString, |_, this, ()| Ok(format!("watch {}", this.watch.serial)));
    class.registry.add_meta_method(MetaMethod::Eq, |_, this, other: mlua::AnyUserData| {
        Ok(other.borrow::<Watching>().is_ok_and(|other| other.watch.serial == this.watch.serial))
    });
}
