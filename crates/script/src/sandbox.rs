//! A Luau state that reaches no file, process, wall clock or unseeded randomness, and cannot run or grow without end.

use crate::fault::{Fault, PRELUDE, Place, fail};
use crate::proxy::Proxy;
use crate::saved::Saved;
use crate::vm::Vm;
use mlua::chunk::Compiler;
use mlua::{Lua, LuaOptions, Result, StdLib, Table, UserDataRef, VmState};
use runehold_world::Value;
use std::rc::Rc;

/// The globals are open to additions until [`Lua::sandbox`] closes them.
pub fn open() -> Result<(Lua, Rc<Vm>)> {
    let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT | StdLib::MATH;
    let lua = Lua::new_with(libraries | StdLib::BUFFER | StdLib::VECTOR, LuaOptions::new().catch_rust_panics(false))?;
    let vm = Vm::new(&lua)?;

    let globals = lua.globals();
    for name in ["require", "loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy"] {
        globals.raw_remove(name)?;
    }
    // Left empty, so that asking for the clock gets nil and not an error about `os`.
    globals.set("os", lua.create_table()?)?;
    let math: Table = globals.get("math")?;
    math.raw_remove("randomseed")?;
    math.set("random", lua.create_function(random)?)?;

    let explain =
        lua.create_function(|lua, error: mlua::Error| Ok(Fault::of(&error, &Place::here(lua)).to_string()))?;
    let next = lua.create_function(|lua, (proxy, key): (UserDataRef<Proxy>, _)| proxy.next(lua, key))?;
    let copy = lua.create_function(|_, copy: Saved| Ok(copy))?;
    let replace = lua.create_function(|lua, (proxy, Saved(new)): (UserDataRef<Proxy>, _)| match new {
        Value::Table(new) => proxy.replace(&Vm::of(lua), *new),
        _ => fail("expected a table"),
    })?;
    lua.load(include_str!("prelude.luau"))
        .set_name(format!("={PRELUDE}"))
        .call::<()>((explain, next, copy, replace))?;

    // Otherwise `type` would be compiled to the native one, and `world.state.count` read once, as a chunk loads.
    lua.set_compiler(Compiler::new().add_disabled_builtin("type").add_mutable_global("world"));
    let watched = Rc::clone(&vm);
    lua.set_interrupt(move |lua| match watched.budget.step(lua) {
        None => Ok(VmState::Continue),
        Some(what) => fail(format_args!("{}: stopped: it ran past its budget of {what}", Place::here(lua))),
    });
    Ok((lua, vm))
}

/// Globals of a chunk's own, over the shared ones that it cannot change.
pub fn environment(lua: &Lua) -> Result<Table> {
    let (own, shared) = (lua.create_table()?, lua.create_table_from([("__index", lua.globals())])?);
    shared.set("__metatable", false)?;
    own.set("_G", &own)?;
    own.set_metatable(Some(shared))?;
    own.set_safeenv(true);
    Ok(own)
}

fn random(lua: &Lua, bounds: (Option<f64>, Option<f64>)) -> Result<f64> {
    Vm::of(lua).read(|world| {
        let (least, most) = match bounds {
            (None, _) => return Ok(world.luck().fraction()),
            (Some(most), None) => (1, most as i64),
            (Some(least), Some(most)) => (least as i64, most as i64),
        };
        if least > most {
            fail("math.random: the interval is empty")
        } else {
            Ok(world.luck().between(least, most) as f64)
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::budget::Allowance;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    #[test]
    fn no_script_can_swallow_a_panic() {
        for code in ["pcall(crash)", "xpcall(crash, function() end)", "coroutine.resume(coroutine.create(crash))"] {
            let (lua, vm) = super::open().unwrap();
            let crash = lua.create_function(|_, ()| -> mlua::Result<()> { panic!("a bug in the game") }).unwrap();
            lua.globals().set("crash", crash).unwrap();
            let run = || vm.budget.spend(&lua, Allowance::HOOK, || lua.load(code).exec());
            assert!(catch_unwind(AssertUnwindSafe(run)).is_err(), "{code}");
        }
    }
}
