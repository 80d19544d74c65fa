//! Items.

use super::Class;
use super::arguments::{List, Plain, Prose, Shape, Sum, Whole, Word, being};
use crate::fault::fail;
use crate::grants::{GRANTS, Granted, Grants};
use crate::handle::Handle;
use crate::vm::Vm;
use mlua::{Either, IntoLua, Lua, Result, Value};
use runehold_game::Game;
use runehold_rules::{equipment, quality, stats};
use runehold_world::template::{Forbid, Manner, Usage, Way};
use runehold_world::{Id, Item, ItemTemplate, Name, WeaponFlag, World};

const MANNER: Shape = Shape {
    name: "Manner",
    fields: &[
        ("on: { string }?", "Its own verbs for putting it on."),
        ("off: { string }?", "Its own verbs for taking it off."),
        ("adjective: string?", "Such as `donned`. It shows in listings, and picks the item out."),
        ("forbid_on: (boolean | string)?", "True, or the message for whoever tries."),
        ("forbid_off: (boolean | string)?", "True, or the message for whoever tries."),
    ],
};

pub fn item(world: &World, id: Id) -> Result<&Item> {
    being(world.item(id), world, id, "an item")
}

fn edit(game: &mut Game, id: Id, change: impl FnOnce(&mut ItemTemplate)) -> Result<()> {
    item(game.world(), id)?;
    game.world_mut().sheet_mut(id).map(change);
    Ok(())
}

/// Its own number, or else what its slot asks for.
fn hands(world: &World, id: Id) -> Result<u8> {
    let item = item(world, id)?;
    let way = if item.usage() == Usage::Wear { Way::Wear } else { Way::Wield };
    let of_slot = equipment::slots(world, item, way).next().map_or(0, |(_, slot)| slot.hands);
    Ok(item.hands.unwrap_or(of_slot + u8::from(stats::weapon_is(world, id, WeaponFlag::TWOHANDS))))
}

pub fn declare(class: &mut Class<Handle>) {
    class.section(
        "Items",
        "What is set is for this item alone, and is saved with it. Items also have `level` and `size`.",
    );
    class.get("type: string", "Such as `weapon`.", |world, &Handle(id)| Ok(item(world, id)?.r#type.as_str()));
    class
        .get("weight: number", "In tenths of a pound, without its contents.", |world, &Handle(id)| {
            Ok(item(world, id)?.weight)
        })
        .set(|game, &Handle(id), Whole(weight)| edit(game, id, |sheet| sheet.weight = weight.max(0)));
    class
        .get("usage: Usage", "How it can be primed.", |world, &Handle(id)| Ok(Word(item(world, id)?.usage())))
        .set(|game, &Handle(id), Word(usage)| edit(game, id, |sheet| sheet.usage = Some(usage)));
    class
        .get("hands: number", "How many it takes. Nil sets it back to what its slot asks for.", |world, &Handle(id)| {
            hands(world, id)
        })
        .set(|game, &Handle(id), hands: Option<Sum>| {
            edit(game, id, |sheet| sheet.hands = hands.map(|Sum(hands)| hands.min(100) as u8))
        });
    class.get(
        "slot: string?",
        "The slot that it fills, or else the first that would take it.",
        |world, &Handle(id)| {
            let item = item(world, id)?;
            let first = || Way::BOTH.into_iter().find_map(|way| Some(equipment::slots(world, item, way).next()?.0));
            Ok(item.grips().find_map(|(_, grip)| grip.slot).or_else(first).map(Name::as_str))
        },
    );
    for (signature, description, way) in
        [("worn_by: Entity?", "Who wears it.", Way::Wear), ("wielded_by: Entity?", "Who wields it.", Way::Wield)]
    {
        class.get(signature, description, move |world, &Handle(id)| {
            Ok(item(world, id)?.grip(way).and(world.location(id)).map(Handle))
        });
    }
    for (signature, description, way) in [
        ("wearing: Manner", "A read-only copy of its way of being worn. Set the whole table to change it.", Way::Wear),
        ("wielding: Manner", "The same, for being wielded.", Way::Wield),
    ] {
        class
            .get(signature, description, move |world, &Handle(id)| Ok(Shown(item(world, id)?.manner(way).clone())))
            .assigned(move |vm, &Handle(id), table| {
                let manner = read_manner(vm, table)?;
                vm.write(|game| {
                    edit(game, id, |sheet| {
                        *(if way == Way::Wear { &mut sheet.wearing } else { &mut sheet.wielding }) = manner
                    })
                })
            });
    }
    class.shape(&MANNER);
    class
        .get(
            "grants: Grants",
            "A copy of what it gives whoever primes it. An effect instance has its own too.",
            |world, &Handle(id)| {
                Ok(Granted(world.effect(id).map_or_else(
                    || Ok(item(world, id)?.modifiers.clone()),
                    |effect| Result::Ok(effect.modifiers.to_vec()),
                )?))
            },
        )
        .assigned(set_grants);
    class.shape(&GRANTS);
    class
        .get("lid: DoorState?", "Nil unless it can be closed.", |world, &Handle(id)| {
            Ok(item(world, id)?.lid.as_ref().map(|lid| Word(lid.state)))
        })
        .set(|game, &Handle(id), Word(state)| match item(game.world(), id)?.lid {
            Some(_) => edit(game, id, |sheet| sheet.lid.get_or_insert_default().state = state),
            None => fail("that item has no lid"),
        });
    declare_quality(class);
}

fn set_grants(vm: &Vm, &Handle(id): &Handle, table: Option<Plain>) -> Result<()> {
    let grants = Grants::read(&GRANTS.open_any(vm, table)?)?;
    vm.write(|game| {
        let modifiers = grants.resolve(game.world().ruleset())?;
        let Some(effect) = game.world_mut().effect_mut(id) else {
            return edit(game, id, |sheet| sheet.modifiers = modifiers);
        };
        effect.modifiers = modifiers.into();
        Ok(())
    })
}

fn declare_quality(class: &mut Class<Handle>) {
    fn set(game: &mut Game, id: Id, to: impl FnOnce(i64) -> i64) -> Result<u8> {
        let quality = to(item(game.world(), id)?.quality.into());
        quality::set(game.world_mut(), id, quality);
        Ok(item(game.world(), id)?.quality)
    }
    class
        .get("quality: number", "From 0 to 100, clamped when set.", |world, &Handle(id)| Ok(item(world, id)?.quality))
        .set(|game, &Handle(id), Whole(quality)| set(game, id, |_| quality.into()).map(drop));
    class.change("adjust_quality(by: number): number", "Returns the new quality.", |game, &Handle(id), Whole(by)| {
        set(game, id, |quality| quality + i64::from(by))
    });
    class
        .get("reset_quality: number", "What a reset restores. Setting it sets `quality` too.", |world, &Handle(id)| {
            Ok(item(world, id)?.reset_quality)
        })
        .set(|game, &Handle(id), Whole(quality)| {
            item(game.world(), id)?;
            quality::set_reset(game.world_mut(), id, quality.into());
            Ok(())
        });
    class
        .get("refresh_away: boolean", "A reset restores its quality wherever it is.", |world, &Handle(id)| {
            Ok(item(world, id)?.refresh_away)
        })
        .set(|game, &Handle(id), on| edit(game, id, |sheet| sheet.refresh_away = on));
    class
        .get("quality_text: string?", "Shown in place of the words for its quality.", |world, &Handle(id)| {
            Ok(item(world, id)?.quality_text.clone())
        })
        .set(|game, &Handle(id), text: Option<Prose>| {
            edit(game, id, |sheet| sheet.quality_text = text.map(|Prose(text)| text))
        });
    class.get(
        "quality_words: string",
        "What players read; empty where there is nothing worth saying.",
        |world, &Handle(id)| Ok(quality::words(world, item(world, id)?).to_owned()),
    );
    class.get(
        "true_quality_words: string",
        "The words for its quality, whatever `quality_text` says.",
        |world, &Handle(id)| Ok(quality::true_words(world, item(world, id)?).to_owned()),
    );
    class
        .get("base_value: number", "In silver, at full quality.", |world, &Handle(id)| Ok(item(world, id)?.cost))
        .set(|game, &Handle(id), Sum(cost)| edit(game, id, |sheet| sheet.cost = cost));
    class.get("value: number", "In silver, as it is.", |world, &Handle(id)| item(world, id).map(quality::value));
}

fn read_manner(vm: &Vm, table: Option<Plain>) -> Result<Manner> {
    let fields = MANNER.open_any(vm, table)?;
    let verbs = |name| fields.or_default(name).map(|List(verbs)| verbs.into_iter().map(|Prose(verb)| verb).collect());
    let forbid = |name| match fields.get(name)? {
        Value::String(_) => fields.get(name).map(|Prose(message)| Forbid::Saying(message)),
        _ => fields.get(name).map(Forbid::Plainly),
    };
    let Prose(adjective) = fields.or_default("adjective")?;
    Ok(Manner {
        on: verbs("on")?,
        off: verbs("off")?,
        adjective,
        forbid_on: forbid("forbid_on")?,
        forbid_off: forbid("forbid_off")?,
    })
}

struct Shown(Manner);

impl IntoLua for Shown {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let Manner { on, off, adjective, forbid_on, forbid_off } = self.0;
        let table = lua.create_table_from([("on", on), ("off", off)])?;
        table.set("adjective", adjective)?;
        for (name, forbid) in [("forbid_on", forbid_on), ("forbid_off", forbid_off)] {
            let value = match forbid {
                Forbid::Plainly(on) => Either::Left(on),
                Forbid::Saying(message) => Either::Right(message),
            };
            table.set(name, value)?;
        }
        table.set_readonly(true);
        table.into_lua(lua)
    }
}
