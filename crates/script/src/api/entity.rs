//! What every entity has.

use super::Class;
use super::arguments::{Event, Prose, Seconds, Spot, Wait, Whole, being, defined};
use super::watch::Watching;
use crate::fault::fail;
use crate::grants::{among, unknown};
use crate::handle::Handle;
use crate::proxy::Root;
use crate::saved::Saved;
use crate::text;
use crate::vm::Vm;
use mlua::{Result, Table};
use runehold_game::{Game, naming};
use runehold_rules::effects::{self, Ending};
use runehold_rules::{Host, placing, stats};
use runehold_world::{self as data, Body, Entity, Id, ItemTemplate, MobTemplate, Name, World};

const MOST_TIMERS: usize = 10_000;
const MOST_HOLDERS: usize = 100;

pub fn declare(class: &mut Class<Handle>) {
    class.section(
        "Entities",
        "Rooms, characters, items and effect instances are all entities, and there is one handle for each, so `==` works. \
         Once an entity has gone, or has left the game with its player, only `id` and `exists` can be read.",
    );
    class.field("id: number", "Never used for another.", |_, &Handle(id)| Ok(id.0));
    class.field("exists: boolean", "It is in the game.", |vm, &Handle(id)| vm.read(|world| Ok(world.exists(id))));
    class.get("kind: Kind", "What it is.", |world, &Handle(id)| Ok(kind(world, id)));
    class.get("vnum: number?", "Its template's. Players and effects have none.", |world, &Handle(id)| {
        Ok(world.get(id).and_then(|entity| entity.body().vnum()).map(|(_, vnum)| vnum.0))
    });
    class
        .get(
            "name: string",
            "As it appears in a sentence. This and the next three can be set on a mob or an item.",
            |world, &Handle(id)| Ok(naming::name(world, id).to_owned()),
        )
        .set(|game, &Handle(id), Prose(text)| rewrite(game, id, text, |mob| &mut mob.name, |item| &mut item.name));
    class
        .get("description: string", "What a look shows.", |world, &Handle(id)| {
            let description = naming::description(world, id);
            Ok(if world.player(id).is_some() { text::from_typed(description) } else { description.to_owned() })
        })
        .set(|game, &Handle(id), Prose(text)| match game.world_mut().player_mut(id) {
            Some(player) => {
                player.description = text::as_typed(&text);
                Ok(())
            }
            None => rewrite(game, id, text, |mob| &mut mob.description, |item| &mut item.description),
        });
    class
        .get("keywords: string?", "The words that pick it out.", |world, &Handle(id)| {
            Ok(world
                .character(id)
                .map(|who| who.keywords().to_owned())
                .or(world.item(id).map(|item| item.keywords.clone())))
        })
        .set(|game, &Handle(id), Prose(text)| {
            rewrite(game, id, text, |mob| &mut mob.keywords, |item| &mut item.keywords)
        });
    class
        .get("presence: string?", "Its line in a room.", |world, &Handle(id)| {
            Ok(world.mob(id).map(|mob| mob.sheet.presence.clone()).or(world.item(id).map(|item| item.presence.clone())))
        })
        .set(|game, &Handle(id), Prose(text)| {
            rewrite(game, id, text, |mob| &mut mob.presence, |item| &mut item.presence)
        });
    class.get("location: Entity?", "What holds it.", |world, &Handle(id)| Ok(world.location(id).map(Handle)));
    class.get("room: Entity?", "The room that it is in, however deep.", |world, &Handle(id)| {
        Ok(world.room_of(id).map(Handle))
    });
    class.get(
        "contents: { Entity }",
        "A new array of the characters and items in it, first arrival first.",
        |world, &Handle(id)| Ok(Handle::list(world.contents(id).iter().copied())),
    );
    class
        .field("state: any", "A saved table, for scripts to keep what they like in.", |vm, this| {
            vm.read(|world| super::require_present(world, this)).map(|()| Root::State(this.0).proxy(vm))
        })
        .assigned(|vm, &Handle(id), value| Root::State(id).assign(vm, value));
    declare_changes(class);
    declare_flags(class);
    declare_timers(class);
}

fn kind(world: &World, id: Id) -> &'static str {
    match world.get(id).map(Entity::body) {
        Some(Body::Character(character)) if character.mob().is_some() => "mob",
        Some(Body::Character(_)) => "player",
        Some(Body::Item(_)) => "item",
        Some(Body::Room(_)) => "room",
        Some(Body::Effect(_)) => "effect",
        Some(Body::Area(_)) => "area",
        Some(Body::World | Body::Paper(_)) | None => "world",
    }
}

fn rewrite(
    game: &mut Game,
    id: Id,
    text: String,
    of_mob: fn(&mut MobTemplate) -> &mut String,
    of_item: fn(&mut ItemTemplate) -> &mut String,
) -> Result<()> {
    let world = game.world_mut();
    if let Some(mob) = world.mob_mut(id) {
        *of_mob(mob.sheet.edit()) = text;
    } else if let Some(sheet) = world.sheet_mut(id) {
        *of_item(sheet) = text;
    } else {
        return being(None, world, id, "a mob or an item");
    }
    Ok(())
}

fn declare_changes(class: &mut Class<Handle>) {
    class.change(
        "tell(text: string)",
        "Shows markup to a character, to all in a room, or to whoever has an item.",
        |game, &Handle(id), Prose(text)| {
            game.tell(id, &text);
            Ok(())
        },
    );
    class.change(
        "move(to: Entity | number)",
        "Moves a character or an item. Nobody is asked or told, but equipment comes off.",
        |game, &Handle(id), Spot(to)| {
            if game.world().outward(to).count() > MOST_HOLDERS {
                return fail(format_args!("things cannot be nested more than {MOST_HOLDERS} deep"));
            }
            placing::relocate(game, id, to).or_else(fail)
        },
    );
    class.change(
        "destroy()",
        "Destroys a mob or an item with all that it holds, or ends an effect.",
        |game, &Handle(id), ()| {
            if game.world().effect(id).is_none() {
                return placing::destroy(game, id).or_else(fail);
            }
            effects::end(game, id, Ending::Removal);
            Ok(())
        },
    );
    for (signature, description, attached) in [
        ("attach(behaviour: string)", "Gives it a behaviour, which is saved with it.", true),
        ("detach(behaviour: string)", "Takes back a behaviour that `attach` gave.", false),
    ] {
        class.change(signature, description, move |game, &Handle(id), name: String| {
            let behaviour = defined(&game.world().ruleset().behaviour, &name)?;
            game.world_mut().set_behaviour(id, behaviour, attached);
            Ok(())
        });
    }
    class.query("behaviours(): { string }", "All that it has, from any source.", |world, &Handle(id), ()| {
        Ok(world.behaviours(id).map(Name::as_str).collect::<Vec<_>>())
    });
    class.query("watches(): { Watch }", "Those that it owns.", |world, &Handle(owner), ()| {
        let watches = world.get(owner).map_or(&[][..], Entity::watches);
        Ok(watches.iter().map(|watch| Watching { owner, watch: watch.clone() }).collect::<Vec<_>>())
    });
}

fn declare_flags(class: &mut Class<Handle>) {
    class.query(
        "has(flag: string): boolean",
        "Whether it has an affect, or a mob, player, item, wear, weapon or room flag, from any source.",
        |world, &Handle(id), flag: String| has(world, id, &flag),
    );
    class.change(
        "set_flag(flag: string, on: boolean?)",
        "Sets or clears one of an item's, a mob's or a player's own flags. For an affect, use an effect.",
        |game, &Handle(id), (flag, on): (String, Option<bool>)| {
            set_flag(game.world_mut(), id, &flag, on.unwrap_or(true))
        },
    );
    class.query("stat(name: string): number", "A stat with all its modifiers.", |world, &Handle(id), name: String| {
        Ok(stats::stat(world, id, defined(&world.ruleset().stat, &name)?))
    });
    class.query(
        "base_stat(name: string): number",
        "A stat before any modifier.",
        |world, &Handle(id), name: String| Ok(stats::base(world, id, defined(&world.ruleset().stat, &name)?)),
    );
    class.change(
        "set_base_stat(name: string, value: number)",
        "For a character.",
        |game, &Handle(id), (name, Whole(value)): (String, _)| {
            super::character::set_base(game, id, defined(&game.world().ruleset().stat, &name)?, value)
        },
    );
}

fn has(world: &World, id: Id, flag: &str) -> Result<bool> {
    let (names, item) = (&world.ruleset().names, world.item(id));
    let answers = [
        among(&names.affects, flag).map(|flag| stats::has(world, id, flag)),
        among(&names.mob_flags, flag).map(|flag| stats::mob_is(world, id, flag)),
        among(&names.player_flags, flag).map(|flag| stats::player_is(world, id, flag)),
        among(&names.item_flags, flag).map(|flag| stats::item_is(world, id, flag)),
        among(&names.weapon_flags, flag).map(|flag| stats::weapon_is(world, id, flag)),
        among(&names.wear_flags, flag).map(|flag| item.is_some_and(|item| item.wear.has(flag))),
        among(&names.room_flags, flag).map(|flag| world.room(id).is_some_and(|room| room.flags.has(flag))),
    ];
    answers.into_iter().flatten().max().map_or_else(|| unknown("flag", flag, &names.affects), Ok)
}

fn set_flag(world: &mut World, id: Id, flag: &str, on: bool) -> Result<()> {
    let ruleset = std::sync::Arc::clone(world.ruleset());
    let names = &ruleset.names;
    if let Some((flag, sheet)) = among(&names.item_flags, flag).zip(world.sheet_mut(id)) {
        sheet.flags.set(flag, on);
    } else if let Some((flag, sheet)) = among(&names.wear_flags, flag).zip(world.sheet_mut(id)) {
        sheet.wear.set(flag, on);
    } else if let Some((flag, mob)) = among(&names.mob_flags, flag).zip(world.mob_mut(id)) {
        mob.sheet.edit().traits.flags.set(flag, on);
        mob.sheet.edit().lacks.flags.set(flag, !on);
    } else if let Some((flag, player)) = among(&names.player_flags, flag).zip(world.player_mut(id)) {
        player.flags.set(flag, on);
    } else {
        return fail(format_args!("'{flag}' is not a flag that can be set on this {}", kind(world, id)));
    }
    Ok(())
}

fn declare_timers(class: &mut Class<Handle>) {
    class.section(
        "Timers",
        "A timer is saved with its entity and ends with it. It calls the handler in `events` of an effect's definition, or \
         of each of the entity's behaviours. An interval is seconds, `{ least, most }`, or `{ least, most, rolls }` for the \
         mean of several rolls.",
    );
    for (signature, description, repeats) in [
        ("after(interval: Interval, event: string, arg: any?)", "Schedules an event once.", false),
        (
            "every(interval: Interval, event: string, arg: any?)",
            "Schedules an event again and again, rolling anew each time.",
            true,
        ),
    ] {
        class.change(signature, description, move |game, &Handle(id), (Wait(interval), Event(name), Saved(arg))| {
            if game.world().get(id).is_some_and(|entity| entity.timers().len() >= MOST_TIMERS) {
                return fail(format_args!("an entity can have at most {MOST_TIMERS} timers"));
            }
            effects::schedule(game.world_mut(), id, name, interval, repeats, arg);
            Ok(())
        });
    }
    class.change("cancel(event: string)", "Cancels all its timers for an event.", |game, &Handle(id), name: String| {
        data::EventName::find(&name).inspect(|&name| effects::cancel(game, id, name));
        Ok(())
    });
    class.method(
        "events(): { { name: string?, time_left: number, repeats: boolean, expiry: boolean } }",
        "Its pending events, soonest first.",
        |vm, this, ()| vm.read(|world| super::require_present(world, this).and_then(|()| events(vm, world, this.0))),
    );
    class.change(
        "decay_in(seconds: number)",
        "Has an item crumble after a time.",
        |game, &Handle(id), Seconds(span)| {
            super::item::item(game.world(), id)?;
            game.set_decay(id, span);
            Ok(())
        },
    );
}

fn events(vm: &Vm, world: &World, id: Id) -> Result<Vec<Table>> {
    let mut timers: Vec<_> = world.get(id).into_iter().flat_map(Entity::timers).collect();
    timers.sort_by_key(|timer| (timer.due, timer.serial));
    let mut events = Vec::new();
    for timer in timers {
        let (name, repeats, expiry) = match timer.event {
            data::Event::Expiry(name) => (name, false, true),
            data::Event::Named { name, every, .. } if !name.as_str().is_empty() => (Some(name), every.is_some(), false),
            _ => continue,
        };
        let event = vm.lua().create_table_from([("repeats", repeats), ("expiry", expiry)])?;
        event.set("name", name.map(Name::as_str))?;
        event.set("time_left", (timer.due - world.clock_of(id)).as_seconds())?;
        events.push(event);
    }
    Ok(events)
}
