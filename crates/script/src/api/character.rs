//! Mobs and players.

use super::Class;
use super::arguments::{Plain, Prose, Shape, Sum, Whole, Word, being, defined};
use super::skill::Skilled;
use crate::fault::fail;
use crate::handle::Handle;
use crate::text;
use mlua::{Result, Value};
use runehold_game::sight::Sight;
use runehold_game::{Game, combat, find};
use runehold_rules::equipment::{self, Operation, Verdict};
use runehold_rules::{Action, Error, perform, stats};
use runehold_world::template::Way;
use runehold_world::{ActionClass, Character, Id, Name, Nature, Player, Position, Sex, Stat, Vitals, World};

/// Below the game's own limit, which would not tell builders the file and line.
const MOST_COMMANDS: u32 = 12;

const OPTIONS: Shape = Shape {
    name: "EquipmentOptions",
    fields: &[
        ("silent: boolean?", "Nobody is shown it."),
        ("idle: boolean?", "The item does not count as a weapon or as armour."),
        ("slot: string?", "Which slot, where several take the item."),
    ],
};

pub fn character(world: &World, id: Id) -> Result<&Character> {
    being(world.character(id), world, id, "a character")
}

fn player(world: &World, id: Id) -> Result<&Player> {
    being(world.player(id), world, id, "a player")
}

fn edit(game: &mut Game, id: Id, change: impl FnOnce(&mut Character)) -> Result<()> {
    character(game.world(), id)?;
    if let Some(character) = game.world_mut().character_mut(id) {
        change(character);
    }
    game.start_recovery(id);
    Ok(())
}

fn edit_vitals(game: &mut Game, id: Id, change: impl FnOnce(&mut Vitals)) -> Result<()> {
    character(game.world(), id)?;
    if let Some(vitals) = game.world_mut().vitals_mut(id) {
        let hp = vitals.hp;
        change(vitals);
        if vitals.hp > hp {
            combat::update_position(game.world_mut(), id);
        }
    }
    game.start_recovery(id);
    Ok(())
}

fn edit_player(game: &mut Game, id: Id, change: impl FnOnce(&mut Player)) -> Result<()> {
    player(game.world(), id)?;
    if let Some(player) = game.world_mut().player_mut(id) {
        change(player);
    }
    Ok(())
}

pub fn set_base(game: &mut Game, id: Id, stat: Stat, value: i32) -> Result<()> {
    edit(game, id, |who| who.stats.extend([(stat, value)]))
}

/// Fields that are read and set as they are.
macro_rules! fields {
    ($class:ident, $read:expr, $edit:ident, $($field:ident $type:literal $argument:ident $description:literal),*) => {$(
        $class
            .get(concat!(stringify!($field), ": ", $type), $description, |world, &Handle(id)| Ok($read(world, id)?.$field))
            .set(|game, &Handle(id), $argument(value)| $edit(game, id, |part| part.$field = value));
    )*};
}

fn vitals(world: &World, id: Id) -> Result<&Vitals> {
    Ok(&character(world, id)?.vitals)
}

pub fn declare(class: &mut Class<Handle>) {
    class.section("Characters", "Numbers that are set are rounded down.");
    fields!(class, vitals, edit_vitals,
        hp "number" Whole "Hit points. Setting them is no action, and kills nobody.",
        mana "number" Whole "Points for spells.",
        moves "number" Whole "Points for walking.",
        gold "number" Sum "Coins; never negative.",
        silver "number" Sum "Coins; never negative."
    );
    for (signature, stat) in
        [("max_hp: number", Stat::MAX_HP), ("max_mana: number", Stat::MAX_MANA), ("max_moves: number", Stat::MAX_MOVES)]
    {
        class
            .get(
                signature,
                "With its modifiers. Setting it moves the base, so that it comes to that.",
                move |world, &Handle(id)| character(world, id).map(|_| stats::stat(world, id, stat)),
            )
            .set(move |game, &Handle(id), Whole(value)| {
                set_base(game, id, stat, value.saturating_sub(stats::adjustment(game.world(), id, stat)))
            });
    }
    class.get("level: number", "Items and effects have one too.", |world, &Handle(id)| level(world, id)).set(set_level);
    class
        .get("alignment: number", "From -1000 to 1000.", |world, &Handle(id)| Ok(character(world, id)?.alignment()))
        .set(|game, &Handle(id), Whole(value)| {
            edit(game, id, |who| match &mut who.nature {
                Nature::Mob(mob) => mob.sheet.edit().alignment = value.clamp(-1000, 1000),
                Nature::Player(player) => player.alignment = value.clamp(-1000, 1000),
            })
        });
    class
        .get("size: Size?", "An item has one too, or none if it fits everyone.", |world, &Handle(id)| {
            match world.item(id) {
                Some(item) => Ok(item.size.map(Word)),
                None => Ok(Some(Word(stats::size(world, character(world, id)?)))),
            }
        })
        .set(|game, &Handle(id), size: Option<Word<_>>| {
            match (game.world_mut().sheet_mut(id), size.map(|Word(size)| size)) {
                (Some(sheet), size) => {
                    sheet.size = size;
                    Ok(())
                }
                (None, size) => edit(game, id, |who| who.size = size),
            }
        });
    class
        .get("position: Position", "It cannot be set to `dead`: use `kill`.", |world, &Handle(id)| {
            Ok(Word(vitals(world, id)?.position))
        })
        .set(|game, &Handle(id), Word(position)| match position {
            Position::Dead => fail("use kill() to make a character dead"),
            _ => edit_vitals(game, id, |vitals| vitals.position = position),
        });
    class
        .get("sex: \"neutral\" | \"male\" | \"female\"", "With any change that is on it.", |world, &Handle(id)| {
            character(world, id).map(|_| Word(stats::sex(world, id)))
        })
        .set(|game, &Handle(id), Word(sex)| match sex {
            Sex::Either => fail("a character is neutral, male or female"),
            _ => edit(game, id, |who| who.sex = sex),
        });
    class.get("race: string", "Its race's name.", |world, &Handle(id)| Ok(character(world, id)?.race().as_str()));
    class.get("class: string?", "A player's class, or an effect's classification.", |world, &Handle(id)| {
        Ok(super::effect::class_of(world, id).or(world.player(id).and_then(|player| Some(player.class?.to_string()))))
    });
    class.get("rank: string", "`player` for all but staff. No script can change it.", |world, &Handle(id)| {
        character(world, id).map(|_| world.rank(id).as_str())
    });
    class.get("master: Entity?", "Whom it follows.", |world, &Handle(id)| {
        Ok(character(world, id)?.master.filter(|&master| world.exists(master)).map(Handle))
    });
    class
        .get(
            "title: string",
            "A player's, read without its colours. It usually starts with a space.",
            |world, &Handle(id)| Ok(text::from_typed(&player(world, id)?.title)),
        )
        .set(|game, &Handle(id), Prose(title)| edit_player(game, id, |player| player.title = text::as_typed(&title)));
    fields!(class, player, edit_player,
        experience "number" Sum "A player's.",
        practices "number" Whole "A player's.",
        trains "number" Whole "A player's."
    );
    declare_methods(class);
    declare_equipment(class);
}

fn level(world: &World, id: Id) -> Result<i32> {
    let other = world.item(id).map(|item| item.level).or(world.effect(id).map(|effect| effect.level));
    other.map_or_else(|| Ok(character(world, id)?.level()), Ok)
}

fn set_level(game: &mut Game, &Handle(id): &Handle, Whole(level): Whole) -> Result<()> {
    const HIGHEST: i32 = 100_000;
    if !(0..=HIGHEST).contains(&level) {
        return fail(format_args!("a level is from 0 to {HIGHEST}"));
    } else if let Some(sheet) = game.world_mut().sheet_mut(id) {
        sheet.level = level;
    } else if let Some(effect) = game.world_mut().effect_mut(id) {
        effect.level = level;
    } else {
        edit(game, id, |who| match &mut who.nature {
            Nature::Mob(mob) => mob.sheet.edit().level = level,
            Nature::Player(player) => player.level = level,
        })?;
    }
    Ok(())
}

fn declare_methods(class: &mut Class<Handle>) {
    class.method(
        "command(line: string)",
        "Has it carry out a line at once. The line has no staff power, and cannot touch a player's account or settings.",
        |vm, this @ &Handle(id), Prose(line)| {
            let depth = vm.commands.get();
            if depth >= MOST_COMMANDS {
                return fail(format_args!("commands are nested more than {MOST_COMMANDS} deep"));
            }
            vm.write(|game| {
                super::require_present(game.world(), this).and_then(|()| character(game.world(), id))?;
                vm.commands.set(depth + 1);
                game.compel(id, &text::as_typed(&line));
                vm.commands.set(depth);
                Ok(())
            })
        },
    );
    class.change(
        "kill(killer: Entity?): boolean",
        "Performs `die`, and returns whether that went ahead.",
        |game, &Handle(id), killer: Option<Handle>| {
            character(game.world(), id)?;
            let action = Action::new(ActionClass::DIE, killer.map(|Handle(killer)| killer), id);
            Ok(perform(game, &action).or_else(fail)?.is_done())
        },
    );
    class.query("skill(name: string): Skill", "Where it stands in a skill.", |world, &Handle(who), name: String| {
        character(world, who)?;
        Ok(Skilled { who, skill: defined(&world.ruleset().skill, &name)? })
    });
    class.query(
        "sees(other: Entity): boolean",
        "Whether it can make out a character or an item.",
        |world, &Handle(id), Handle(other)| character(world, id).map(|_| Sight::of(world, id).sees(other)),
    );
    class.query(
        "find(phrase: string): Entity?",
        "The character or item at hand that it would mean by a phrase such as `2.sword`.",
        |world, &Handle(id), phrase: String| {
            let phrase = character(world, id).map(|_| runehold_text::strip(&phrase))?;
            Ok(find::character_near(world, id, &phrase).or_else(|| find::item_near(world, id, &phrase)).map(Handle))
        },
    );
}

fn declare_equipment(class: &mut Class<Handle>) {
    class.section(
        "Equipment",
        "Each operation returns its outcome, and the message of a refusal that had one. Anything but an item that the \
         character holds gives `error`. Nothing is swapped out to make room.",
    );
    for (signature, description, way, on) in [
        ("wear(item: Entity, options: EquipmentOptions?): (Outcome, string?)", "Puts it on.", Way::Wear, true),
        ("unwear(item: Entity, options: EquipmentOptions?): (Outcome, string?)", "Takes it off.", Way::Wear, false),
        ("wield(item: Entity, options: EquipmentOptions?): (Outcome, string?)", "Takes it in hand.", Way::Wield, true),
        (
            "unwield(item: Entity, options: EquipmentOptions?): (Outcome, string?)",
            "Stops wielding it.",
            Way::Wield,
            false,
        ),
    ] {
        class.method(signature, description, move |vm, this, (item, options): (Value, Option<Plain>)| {
            let options = OPTIONS.open_any(vm, options)?;
            let (silent, idle, slot): (bool, bool, Option<String>) =
                (options.get("silent")?, options.get("idle")?, options.get("slot")?);
            let item = Handle::of(&item);
            vm.write(|game| {
                super::require_present(game.world(), this)?;
                let action = item.map(|Handle(item)| Operation { way, on }.action(this.0, item));
                let action = action.map(|action| action.with("silent", silent).with("idle", idle).with("slot", slot));
                match action.ok_or(Error::Gone).and_then(|action| equipment::operate(game, &action)) {
                    Ok((verdict, message)) => Ok((verdict.word(), message)),
                    Err(Error::Gone) => Ok((Verdict::Error.word(), None)),
                    Err(error) => fail(error),
                }
            })
        });
    }
    class.shape(&OPTIONS);
    class.get("equipment: { Entity }", "What it wears or wields.", |world, &Handle(id)| {
        Ok(Handle::list(character(world, id)?.primed().iter().copied()))
    });
    class.get("weapon: Entity?", "What it fights with.", |world, &Handle(id)| {
        character(world, id).map(|_| equipment::weapon(world, id).map(Handle))
    });
    class.query("in_slot(slot: string): Entity?", "What fills a slot.", |world, &Handle(id), slot: String| {
        Ok(equipment::in_slot(world, id, defined(&world.ruleset().slot, &slot)?).map(Handle))
    });
}
