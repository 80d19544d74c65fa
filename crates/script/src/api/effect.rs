//! Effects on their hosts, and the instances themselves.

use super::Class;
use super::arguments::{Event, Plain, Shape, Wait, Whole, being, defined};
use crate::fault::fail;
use crate::grants::{FLAGS, Grants, IMMUNE, MODIFIERS, RESISTANT, SKILLS, VULNERABLE};
use crate::handle::Handle;
use crate::proxy::Root;
use crate::saved::{self, Saved};
use mlua::{IntoLua, Result};
use runehold_rules::effects::{self, Ending};
use runehold_world::{Effect, Entity, Id, Name, Span, Value, World};

const OPTIONS: Shape = Shape {
    name: "EffectOptions",
    fields: &[
        ("item: Entity?", "An item that the host wears or wields. The instance ends as that comes off."),
        ("level: number?", "The power of whatever cast it."),
        MODIFIERS,
        SKILLS,
        FLAGS,
        IMMUNE,
        RESISTANT,
        VULNERABLE,
    ],
};

fn instance(world: &World, id: Id) -> Result<&Effect> {
    being(world.effect(id), world, id, "an effect")
}

pub fn declare(class: &mut Class<Handle>) {
    class.section("Effects on a host", "A host is a character, an item or a room. A class matches in whole segments.");
    class.method(
        "add_effect(name: string, arg: any?, options: EffectOptions?): Effect",
        "Returns the new instance, or the one that it was merged into. Either may have ended already.",
        |vm, &Handle(host), (name, Saved(arg), options): (String, _, Option<Plain>)| {
            let mut effect = Effect { arg, ..Effect::new(vm.read(|world| defined(&world.ruleset().effect, &name))?) };
            if let Some(options) = options {
                let fields = OPTIONS.open(options)?;
                let grants = Grants::read(&fields)?;
                effect.modifiers = vm.read(|world| grants.resolve(world.ruleset()))?.into();
                effect.level = fields.or_default::<Whole>("level")?.0;
                effect.bound_to = fields.get::<Option<Handle>>("item")?.map(|Handle(id)| id);
            }
            vm.write(|game| effects::add(game, host, effect).map(Handle).or_else(fail))
        },
    );
    class.shape(&OPTIONS);
    class.query(
        "effects(class: string?): { Effect }",
        "Its instances, oldest first.",
        |world, &Handle(id), class: Option<String>| {
            Ok(Handle::list(effects::find(world, id, &class.unwrap_or_default())))
        },
    );
    class.change(
        "cure(class: string, bonus: number?): number",
        "Asks each match's `cure` hook, and returns how many gave way.",
        |game, &Handle(id), (class, bonus): (String, Option<f64>)| {
            Ok(effects::cure(game, id, &class, bonus.unwrap_or(0.0)))
        },
    );
    for (signature, description, frozen) in [
        ("freeze_effects()", "Stops its effects' clocks. They go on shadowing it.", true),
        ("unfreeze_effects()", "Starts them again, with the same time left.", false),
    ] {
        class.change(signature, description, move |game, &Handle(id), ()| {
            game.world_mut().set_frozen(id, frozen);
            Ok(())
        });
    }
    class.get("effects_frozen: boolean", "Whether those clocks are stopped.", |world, &Handle(id)| {
        Ok(world.get(id).is_some_and(Entity::is_frozen))
    });
    declare_instances(class);
}

fn declare_instances(class: &mut Class<Handle>) {
    class.section(
        "Effect instances",
        "An instance's `name` is that of its definition. It also has `class`, `level`, `grants` and timers. One that a hook \
         leaves with no pending event ends, unless it is indefinite or bound to an item.",
    );
    class.get("host: Entity", "What it is on.", |world, &Handle(id)| {
        instance(world, id).map(|_| world.location(id).map(Handle))
    });
    class
        .field("arg: any", "Any value that can be saved. A table can be changed in place.", |vm, this @ &Handle(id)| {
            vm.read(|world| match &super::require_present(world, this).and_then(|()| instance(world, id))?.arg {
                Value::Table(_) => Root::Arg(id).proxy(vm).into_lua(&vm.lua()),
                other => saved::to_lua(&vm.lua(), other),
            })
        })
        .assigned(|vm, this, value| {
            vm.read(|world| super::require_present(world, this))?;
            Root::Arg(this.0).assign(vm, value)
        });
    class.get("item: Entity?", "The item that it is bound to.", |world, &Handle(id)| {
        Ok(instance(world, id)?.bound_to.map(Handle))
    });
    class.change(
        "expire_in(interval: Interval, event: string?)",
        "Ends it after a time, and after the event's handler. This replaces any earlier expiry.",
        |game, &Handle(id), (Wait(interval), event): (_, Option<Event>)| {
            instance(game.world(), id)?;
            effects::expire_in(game.world_mut(), id, interval, event.map(|Event(name)| name));
            Ok(())
        },
    );
    class.query("time_left(): number?", "Seconds until its expiry, if it has one.", |world, &Handle(id), ()| {
        instance(world, id).map(|_| effects::time_left(world, id).map(Span::as_seconds))
    });
    class.change("remove()", "Ends it.", |game, &Handle(id), ()| {
        instance(game.world(), id)?;
        effects::end(game, id, Ending::Removal);
        Ok(())
    });
}

/// An instance's classification.
pub fn class_of(world: &World, id: Id) -> Option<String> {
    let definition = world.effect(id)?.definition;
    Some(world.ruleset().effect.get(&definition).map_or(definition.as_str(), |rule| &rule.class).to_owned())
}
