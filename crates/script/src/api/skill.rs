//! One character's standing in one skill.

use super::arguments::{Fields, Plain, Prose, Shape, Wait, Whole, defined};
use super::{Anchored, Class};
use crate::fault::fail;
use crate::handle::Handle;
use crate::vm::Vm;
use mlua::{IntoLua, Lua, MetaMethod, Result, UserDataMethods};
use runehold_game::naming;
use runehold_rules::skills::{self, Lasts, SkillModifier, Standing, Use};
use runehold_world::{Id, Name, Skill, Table, Value, World};

const MODIFIER: Shape = Shape {
    name: "SkillModifier",
    fields: &[
        ("name: string", "Adding another with this name replaces it."),
        ("amount: number", "Added to the value."),
        ("duration: Interval?", "How long it lasts."),
        ("item: Entity?", "In place of a duration: it lasts while the character wears or wields this."),
        ("tick: (string | { handler: string })?", "A message or a named handler, for every 60 seconds."),
        ("finish: (string | { handler: string })?", "The same, for its end."),
    ],
};

const HANDLER: Shape = Shape { name: "NamedHandler", fields: &[("handler: string", "")] };

#[derive(PartialEq)]
pub struct Skilled {
    pub who: Id,
    pub skill: Skill,
}

impl Anchored for Skilled {
    fn anchor(&self) -> Id {
        self.who
    }
}

impl IntoLua for Skilled {
    fn into_lua(self, lua: &Lua) -> Result<mlua::Value> {
        lua.create_any_userdata(self)?.into_lua(lua)
    }
}

impl Skilled {
    fn standing(&self, world: &World) -> Result<Standing> {
        skills::standing(world, self.who, self.skill).or_else(fail)
    }
}

pub fn declare(class: &mut Class<Skilled>) {
    class.section("Skills", "`who:skill(name)` gives one of these. It always reads what is so now.");
    class.field("name: string", "The skill's.", |_, this| Ok(this.skill.as_str()));
    class.get("value: number", "Without modifiers.", |world, this| Ok(this.standing(world)?.value));
    class.get("points: number", "Toward the next value.", |world, this| Ok(this.standing(world)?.points));
    class.get("cap: number", "How far use can take the value.", |world, this| Ok(this.standing(world)?.cap));
    class.get("tips: string?", "Its tip set.", |world, this| Ok(this.standing(world)?.tips.map(Name::as_str)));
    class.get("modifier: number", "The total of its modifiers.", |world, this| {
        Ok(skills::modifier(world, this.who, this.skill))
    });
    class.get("effective: number", "Value and modifiers. It may pass the cap, or go below zero.", |world, this| {
        skills::effective(world, this.who, this.skill).or_else(fail)
    });
    class.change(
        "use(succeeded: boolean?, slowness: number?): boolean",
        "Counts a use, and returns whether the value rose. The arguments matter only to rolled growth.",
        |game, this, (succeeded, slowness): (Option<bool>, Option<Whole>)| {
            let attempt =
                Use { succeeded: succeeded.unwrap_or(true), slowness: slowness.map_or(1, |Whole(slowness)| slowness) };
            skills::exercise(game, this.who, this.skill, attempt).or_else(fail)
        },
    );
    class.change("set_value(value: number)", "The points return to 0.", |game, this, Whole(value)| {
        skills::set_value(game.world_mut(), this.who, this.skill, value).or_else(fail)
    });
    class.change(
        "set_cap(cap: number, tips: string?)",
        "Without a tip set, the old one stays.",
        |game, this, (Whole(cap), tips): (_, Option<String>)| {
            let tips = tips.map(|tips| defined(&game.world().ruleset().tips, &tips)).transpose()?;
            skills::set_cap(game.world_mut(), this.who, this.skill, cap, tips).or_else(fail)
        },
    );
    class.method(
        "add_modifier(modifier: SkillModifier): Effect?",
        "Returns the effect instance that holds it; nil, and nothing is added, for an item that is not primed.",
        |vm, this, table| {
            let modifier = read_modifier(vm, &MODIFIER.open(table)?)?;
            vm.write(|game| {
                super::require_present(game.world(), this)?;
                Ok(skills::add_modifier(game, this.who, this.skill, modifier).or_else(fail)?.map(Handle))
            })
        },
    );
    class.shape(&MODIFIER);
    class.change(
        "remove_modifier(name: string): boolean",
        "Ends one early, and returns whether there was one.",
        |game, this, name: String| Ok(skills::remove_modifier(game, this.who, this.skill, &name)),
    );
    class.method(
        "modifiers(): { { name: string, amount: number, source: Entity } }",
        "Each, with its effect or item.",
        |vm, this, ()| {
            vm.read(|world| {
                let describe = |(source, amount)| {
                    let name = skills::modifier_name(world, source).unwrap_or_else(|| naming::name(world, source));
                    let table = vm.lua().create_table_from([("name", name)])?;
                    table.set("amount", amount)?;
                    table.set("source", Handle(source)).map(|()| table)
                };
                super::require_present(world, this)?;
                skills::modifiers(world, this.who, this.skill).map(describe).collect::<Result<Vec<_>>>()
            })
        },
    );
    class.registry.add_meta_method(MetaMethod::ToString, |_, this, ()| Ok(format!("skill {}", this.skill)));
    class.registry.add_meta_method(MetaMethod::Eq, |_, this, other: mlua::AnyUserData| {
        Ok(other.borrow::<Skilled>().is_ok_and(|other| *other == *this))
    });
}

fn read_modifier(vm: &Vm, fields: &Fields) -> Result<SkillModifier> {
    let lasts = match (fields.get("duration")?, fields.get("item")?) {
        (Some(Wait(interval)), None) => Lasts::For(interval),
        (None, Some(Handle(item))) => Lasts::WhilePrimed(item),
        _ => return fail("a modifier has either a duration or an item"),
    };
    let notice = |occasion| match fields.get(occasion)? {
        mlua::Value::Nil => Ok(Value::Nil),
        mlua::Value::String(_) => fields.get(occasion).map(|Prose(message)| message.into()),
        mlua::Value::Function(_) => {
            fail("a function cannot be saved: define handler { name, run }, and give { handler = name }")
        }
        _ => {
            let name: String = HANDLER.open(fields.get::<Plain>(occasion)?)?.get("handler")?;
            if !vm.handler_names.borrow().contains(&name) {
                return fail(format_args!("no handler is named '{name}'"));
            }
            Ok(Table::from(vec![("handler".into(), name.into())]).into())
        }
    };
    let (Prose(name), Whole(amount)) = (fields.get("name")?, fields.get("amount")?);
    Ok(SkillModifier { name, amount, lasts, tick: notice("tick")?, finish: notice("finish")? })
}
