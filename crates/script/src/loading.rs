//! Running a world's scripts, each once and with globals of its own. `require` finds these and nothing else.

use crate::budget::Allowance;
use crate::definitions::Draft;
use crate::fault::{Fault, Place, fail};
use crate::runtime::Runtime;
use crate::vm::Vm;
use crate::{api, sandbox};
use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Result, Table, Value};
use runehold_world::{Map, Ruleset};
use std::cell::RefCell;
use std::sync::Arc;

#[derive(Default)]
pub struct Modules(RefCell<Map<String, Module>>);

#[derive(Clone)]
enum Module {
    Waiting(String),
    Running,
    Done(Result<Value>),
}

/// With `for_tests`, scripts have `test` as well.
pub fn load(
    ruleset: &Ruleset,
    sources: &[(String, String)],
    for_tests: bool,
) -> std::result::Result<(Arc<Ruleset>, Runtime), Vec<Fault>> {
    let broken = |error| vec![Fault::of(&error, &Place { file: "scripts".into(), line: 1 })];
    let (lua, vm) = sandbox::open().map_err(broken)?;
    api::install(&vm, for_tests).and_then(|_| lua.sandbox(true)).map_err(broken)?;

    vm.draft.replace(Some(Draft::new(ruleset.clone())));
    vm.modules.0.replace(sources.iter().map(|(file, text)| (file.clone(), Module::Waiting(text.clone()))).collect());
    let mut faults = Vec::new();
    for (file, _) in sources {
        if let Err(error) = vm.budget.spend(&lua, Allowance::CHUNK, || run(&lua, file)) {
            let fault = Fault::of(&error, &Place { file: file.clone(), line: 1 });
            faults.extend(Some(fault).filter(|fault| !faults.contains(fault)));
            lua.gc_collect().map_err(broken)?;
        }
    }
    // What a broken file would have defined is missing, so checking names now would only add false alarms.
    let draft = vm.draft.take().filter(|_| faults.is_empty()).ok_or(faults)?;
    let (ruleset, code) = draft.finish()?;
    let runtime = Runtime::new(lua, vm, &ruleset, code).map_err(broken)?;
    Ok((Arc::new(ruleset), runtime))
}

/// What a file returns, running it if it has not run.
fn run(lua: &Lua, file: &str) -> Result<Value> {
    let vm = Vm::of(lua);
    let was = vm.modules.0.borrow_mut().insert(file.to_owned(), Module::Running);
    let result = match was {
        Some(Module::Waiting(text)) => compile(lua, file, &text).and_then(|chunk| chunk.call(())),
        Some(Module::Done(result)) => result,
        Some(Module::Running) | None => return fail(format_args!("{file} requires itself, by way of this file")),
    };
    vm.modules.0.borrow_mut().insert(file.to_owned(), Module::Done(result.clone()));
    result
}

pub fn compile(lua: &Lua, file: &str, text: &str) -> Result<Function> {
    let (environment, from): (Table, _) = (sandbox::environment(lua)?, file.to_owned());
    environment.raw_set("require", lua.create_function(move |lua, path: String| require(lua, &from, &path))?)?;
    let chunk = lua.load(text.trim_start_matches('\u{feff}')).set_mode(ChunkMode::Text);
    chunk.set_name(format!("={file}")).set_environment(environment).into_function()
}

/// A path is tried from the requiring file's folder, from `scripts`, and from the world's folder.
fn require(lua: &Lua, from: &str, path: &str) -> Result<Value> {
    let (vm, stem) = (Vm::of(lua), path.trim_end_matches(".luau"));
    let folders = [from.rsplit_once('/').map_or("", |(folder, _)| folder), "scripts", ""];
    let stems = folders.into_iter().filter_map(|folder| join(folder, stem));
    let mut files = stems.flat_map(|stem| [format!("{stem}.luau"), format!("{stem}/init.luau")]);
    match files.find(|file| vm.modules.0.borrow().contains_key(file)) {
        Some(_) if vm.budget.is_too_deep() => fail("scripts require one another too deeply"),
        Some(file) if vm.draft.borrow().is_some() => vm.budget.spend(lua, Allowance::CHUNK, || run(lua, &file)),
        Some(file) => run(lua, &file),
        None => fail(format_args!("cannot require '{path}': this world has no such script")),
    }
}

/// None for a path that leads out of the world's folder.
fn join(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
