//! The global functions, and `world`.

use super::arguments::{Named, Plain, Prose, Shape, Spot, Whole, vnum};
use super::{Api, action, no_field, watch};
use crate::fault::fail;
use crate::handle::Handle;
use crate::proxy::Root;
use crate::text;
use crate::vm::Vm;
use mlua::{Result, Table, Value, Variadic};
use runehold_game::living::weather;
use runehold_game::{Date, Scene};
use runehold_world::template::Sort;
use runehold_world::{Dice, Id};

const STEPS_FOR_SPAWN: usize = 80;
const STEPS_FOR_RESET: usize = 10_000;

const SCENE: Shape = Shape {
    name: "Scene",
    fields: &[
        ("actor: Entity", "`$n`, with the pronouns `$e`, `$m` and `$s`. The scene is in its room."),
        ("target: Entity?", "`$N`, with `$E`, `$M` and `$S`."),
        ("item: Entity?", "`$p`."),
        ("second: Entity?", "`$P`."),
        ("text: string?", "`$t`."),
        ("to_actor: string?", "What the actor reads."),
        ("to_target: string?", "What the target reads."),
        ("to_others: string?", "What everyone else in the room reads."),
    ],
};

pub fn declare(api: &mut Api) -> Result<()> {
    api.section(
        "",
        "Functions",
        "Each of these but `print`, `escape` and `plain` needs a running game: call it from a hook.",
    );
    api.global(
        "act(class: string, origin: Entity?, target: Entity, details: { [string]: any }?): Result",
        "Performs an action. The details are values that could be saved. A refusal is returned, and told to nobody.",
        |vm, (class, origin, Spot(target), details): (String, Option<Handle>, Spot, Option<Named<_>>)| {
            action::act(vm, &class, origin.map(|Handle(id)| id), target, details.unwrap_or_default())
        },
    )?;
    api.global(
        "watch(options: WatchOptions): Watch",
        "Makes an owner take part in others' actions.",
        |vm, options| watch::add(vm, options),
    )?;
    api.shape(&watch::WATCH);
    api.shape(&watch::CRITERION);
    api.global(
        "narrate(scene: Scene)",
        "Tells each side its own line, naming only what that reader can see.",
        |vm, scene| narrate(vm, scene),
    )?;
    api.shape(&SCENE);
    api.global(
        "roll(count: number, sides: number, bonus: number?): number",
        "Rolls dice.",
        |vm, (Whole(count), Whole(sides), bonus): (_, _, Option<Whole>)| {
            vm.read(|world| Ok(Dice { count, sides, bonus: bonus.unwrap_or_default().0 }.roll(world.luck())))
        },
    )?;
    api.global("escape(text: string): string", "Markup that reads as exactly this text.", |_, Prose(text)| {
        Ok(text::escape(&text))
    })?;
    api.global(
        "plain(markup: string): string",
        "The text without its colours. It undoes `escape`.",
        |_, markup: mlua::LuaString| Ok(runehold_text::strip(&markup.to_string_lossy())),
    )?;
    api.global(
        "print(...: any)",
        "Writes to the server's log. Tables are shown by their contents.",
        |vm, values: Variadic<Value>| {
            let shown: Result<Vec<String>> = values.into_iter().map(|value| text::show(vm, value)).collect();
            shown.map(|shown| vm.print(&shown.join("\t")))
        },
    )?;
    declare_world(api)
}

fn narrate(vm: &Vm, scene: Plain) -> Result<()> {
    let fields = SCENE.open(scene)?;
    let (Handle(actor), Prose(word)) = (fields.get("actor")?, fields.or_default("text")?);
    let mut scene = Scene::of(actor);
    for (name, with) in [("target", Scene::target as fn(_, _) -> _), ("item", Scene::item), ("second", Scene::second)] {
        scene = fields.get::<Option<Handle>>(name)?.map_or(scene, |Handle(id)| with(scene, id));
    }
    // A script's text is markup, which is what `$T` stands for.
    let line = |name| {
        let Prose(line) = fields.or_default(name)?;
        Result::Ok(line.split("$$").map(|part| part.replace("$t", "$T")).collect::<Vec<_>>().join("$$"))
    };
    let (scene, to_actor, to_target, to_others) =
        (scene.word(&word), line("to_actor")?, line("to_target")?, line("to_others")?);
    vm.write(|game| {
        super::require_present(game.world(), &Handle(actor))?;
        scene.tell_actor(game, &to_actor);
        scene.tell_target(game, &to_target);
        scene.tell_others(game, &to_others);
        Ok(())
    })
}

fn sort(word: &str) -> Result<Sort> {
    match word {
        "mob" => Ok(Sort::Mob),
        "item" => Ok(Sort::Item),
        _ => fail(format_args!("expected \"mob\" or \"item\", not \"{word}\"")),
    }
}

fn declare_world(api: &mut Api) -> Result<()> {
    let lua = api.vm.lua();
    let (world, members) = (lua.create_table()?, lua.create_table()?);
    api.section("world", "The world", "Arrays are in a fixed order, oldest first.");
    api.function(&world, "room(vnum: number): Entity?", "Nil if no area has it.", |vm, number| {
        vm.read(|world| Ok(world.find_room(vnum(number)?).map(Handle)))
    })?;
    api.function(
        &world,
        "player(name: string): Entity?",
        "By whole name, in any letter case. Nil unless in the game.",
        |vm, name: String| {
            vm.read(|world| {
                Ok(world
                    .account_named(&name)
                    .map(|account| account.character)
                    .filter(|&id| world.exists(id))
                    .map(Handle))
            })
        },
    )?;
    api.function(&world, "players(): { Entity }", "Those in the game.", |vm, ()| {
        vm.read(|world| Ok(Handle::list(world.players().iter().copied())))
    })?;
    api.function(&world, "entity(id: number): Entity?", "By its `id`.", |vm, id: u64| {
        vm.read(|world| Ok(world.exists(Id(id)).then_some(Handle(Id(id)))))
    })?;
    api.function(
        &world,
        "spawn(sort: \"mob\" | \"item\", vnum: number, where: Entity | number): Entity",
        "Makes a mob in a room, or an item in a room, a character or an item. Nobody is told.",
        |vm, (word, number, Spot(place)): (String, i64, Spot)| {
            let (sort, vnum) = (sort(&word)?, vnum(number)?);
            vm.budget.charge(STEPS_FOR_SPAWN);
            let made = vm.write(|game| {
                Ok(if sort == Sort::Mob { game.spawn_mob(vnum, place) } else { game.spawn_item(vnum, place) })
            });
            made?.map(Handle).or_else(fail)
        },
    )?;
    api.function(
        &world,
        "instances(sort: \"mob\" | \"item\", vnum: number): { Entity }",
        "Those in the game. What has left with a player is not among them.",
        |vm, (word, number): (String, i64)| {
            vm.read(|world| Ok(Handle::list(world.instances(sort(&word)?, vnum(number)?))))
        },
    )?;
    api.function(&world, "now(): number", "Seconds of game time since the world began.", |vm, ()| {
        vm.read(|world| Ok(world.now().0 as f64 / 1000.0))
    })?;
    api.function(
        &world,
        "date(): { hour: number, day: number, month: number, year: number, is_night: boolean }",
        "By the game's calendar.",
        |vm, ()| {
            let Date { hour, day, month, year, is_night } = vm.read(|world| Ok(Date::of(world)))?;
            let date = vm.lua().create_table_from([("hour", hour), ("day", day), ("month", month), ("year", year)])?;
            date.set("is_night", is_night).map(|()| date)
        },
    )?;
    api.function(&world, "sky(): \"clear\" | \"cloudy\" | \"raining\" | \"stormy\"", "The weather.", |vm, ()| {
        vm.read(|world| Ok(["clear", "cloudy", "raining", "stormy"][weather::sky(world) as usize]))
    })?;
    api.function(
        &world,
        "nudge_weather(amount: number)",
        "Pushes the coming hours toward fair weather, or with less than 0 toward foul.",
        |vm, Whole(amount)| {
            vm.write(|game| {
                weather::nudge(game.world_mut(), amount);
                Ok(())
            })
        },
    )?;
    api.function(&world, "reset(room: Entity | number)", "Restocks the area that a room is in.", |vm, Spot(room)| {
        vm.budget.charge(STEPS_FOR_RESET);
        vm.write(|game| {
            let Some(area) = game.world().area_of(room) else { return fail("that is in no area") };
            game.reset_area(area);
            Ok(())
        })
    })?;
    api.function(&world, "tell(text: string)", "Shows markup to every player.", |vm, Prose(text)| {
        vm.write(|game| {
            game.world().players().clone().into_iter().for_each(|who| runehold_rules::Host::tell(game, who, &text));
            Ok(())
        })
    })?;
    api.note("state: any", "A saved table that belongs to no place.");

    let names: Vec<&str> = api.current().members.iter().map(|member| super::name_in(member.signature)).collect();
    let index = lua.create_function(move |lua, (_, key): (Table, String)| match key.as_str() {
        "state" => Ok(Root::State(Id::WORLD).proxy(&Vm::of(lua))),
        _ => no_field("world", &key, &names),
    })?;
    members.set("__index", index)?;
    members.set("__metatable", false)?;
    world.set_metatable(Some(members))?;
    lua.globals().set("world", world)
}
