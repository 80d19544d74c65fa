//! The rest of the built-in game, where `act` and `command` do not reach it: fights, magic and company.

use super::Class;
use super::arguments::{Prose, Seconds, Spot, Whole, being, defined};
use super::character::character;
use crate::fault::fail;
use crate::grants::{among, unknown};
use crate::handle::Handle;
use crate::text;
use mlua::Result;
use runehold_game::living::{self, company, needs};
use runehold_game::society::channels;
use runehold_game::{combat, jump, magic};
use runehold_rules::Refusal;
use runehold_world::{Harm, Id, Skill, World};

/// Each costs about as much as this many steps of a script.
const STEPS_FOR_FEAT: usize = 500;

pub fn declare(class: &mut Class<Handle>) {
    declare_fights(class);
    declare_magic(class);
    declare_company(class);
}

/// Whether something went ahead, and why not.
fn answer(reply: std::result::Result<(), Refusal>) -> (bool, Option<String>) {
    (reply.is_ok(), reply.err().map(|refusal| refusal.message))
}

fn characters(world: &World, ids: [Id; 2]) -> Result<()> {
    ids.into_iter().try_for_each(|id| character(world, id).map(drop))
}

fn harm(world: &World, name: &str) -> Result<Harm> {
    let known = &world.ruleset().names.harms;
    among(known, name).map_or_else(|| unknown("harm", name, known), Ok)
}

fn spell(world: &World, name: &str) -> Result<Skill> {
    let skill = defined(&world.ruleset().skill, name)?;
    if world.ruleset().skill[&skill].spell.is_some() {
        Ok(skill)
    } else {
        fail(format_args!("'{name}' is not a spell"))
    }
}

fn declare_fights(class: &mut Class<Handle>) {
    class.section("Fights", "For characters. A single blow is `act(\"damage\", ...)`, and a manoeuvre is a `command`.");
    class.get("opponent: Entity?", "Whom it is fighting.", |world, &Handle(id)| {
        character(world, id).map(|_| combat::opponent(world, id).map(Handle))
    });
    class.query(
        "may_attack(victim: Entity): (boolean, string?)",
        "Whether safe rooms and the rules of player-killing allow it, and why not.",
        |world, &Handle(id), Handle(victim)| {
            characters(world, [id, victim]).map(|()| answer(combat::may_attack(world, id, victim)))
        },
    );
    class.feat(
        "attack(victim: Entity): (boolean, string?)",
        "Starts a fight, with a round of blows at once. Returns whether it did, and why not.",
        |game, &Handle(id), Handle(victim)| {
            characters(game.world(), [id, victim]).map(|()| answer(combat::attack(game, id, victim)))
        },
    );
    class.feat("stop_fighting()", "Ends its fight, and that of all who are fighting it.", |game, &Handle(id), ()| {
        combat::stop_fighting(game, id);
        Ok(())
    });
    class.change(
        "delay(seconds: number)",
        "A wait state: holds back a player's next command, or a mob's next manoeuvre, for at least this long.",
        |game, &Handle(id), Seconds(span)| {
            character(game.world(), id)?;
            combat::wait(game, id, span);
            Ok(())
        },
    );
    class.get("is_delayed: boolean", "It is in a wait state.", |world, &Handle(id)| Ok(combat::is_waiting(world, id)));
    class.change("daze(seconds: number)", "Spoils its skills for a time.", |game, &Handle(id), Seconds(span)| {
        character(game.world(), id)?;
        combat::daze(game, id, span);
        Ok(())
    });
    class.get("is_dazed: boolean", "It is dazed.", |world, &Handle(id)| Ok(combat::is_dazed(world, id)));
    class.query(
        "proficiency(skill: string): number",
        "Its percent chance with a rolled skill or a spell just now. Mobs have one by their level and kind.",
        |world, &Handle(id), name: String| {
            character(world, id)?;
            Ok(combat::proficiency(world, id, defined(&world.ruleset().skill, &name)?))
        },
    );
    class.feat(
        "gain_experience(amount: number)",
        "Gives a player experience, raising levels as it goes, or takes some away.",
        |game, &Handle(id), Whole(amount)| {
            being(game.world().player(id), game.world(), id, "a player")?;
            combat::gain_experience(game, id, amount.into());
            Ok(())
        },
    );
}

fn declare_magic(class: &mut Class<Handle>) {
    class.section("Magic", "To cast with mana, words and a chance of failure, use `command(\"cast ...\")`.");
    class.feat(
        "cast(spell: string, target: Entity?, level: number?)",
        "Has a character let a spell loose at no cost, at its usual target and the character's level unless given.",
        |game, &Handle(id), (name, target, level): (String, Option<Handle>, Option<Whole>)| {
            let (spell, own) = (spell(game.world(), &name)?, character(game.world(), id)?.level());
            magic::release(game, spell, level.map_or(own, |Whole(level)| level), id, target.map(|Handle(id)| id));
            Ok(())
        },
    );
    class.query(
        "mana_cost(spell: string): number",
        "What a spell costs a character.",
        |world, &Handle(id), name: String| Ok(magic::mana_cost(world, id, spell(world, &name)?)),
    );
    class.feat(
        "saves(level: number, harm: string?): boolean",
        "Has a character make a saving throw against magic of a level.",
        |game, &Handle(id), (Whole(level), name): (_, Option<String>)| {
            character(game.world(), id)?;
            let harm = name.map(|name| harm(game.world(), &name)).transpose()?;
            Ok(magic::saves(game, level, id, harm))
        },
    );
    class.feat(
        "expose(harm: string, level: number, damage: number)",
        "Lets an element such as `fire` work on a character's belongings, a room's floor or an item, as a breath does.",
        |game, &Handle(id), (name, Whole(level), Whole(damage)): (String, _, _)| {
            magic::elemental(game, harm(game.world(), &name)?, level, damage, id);
            Ok(())
        },
    );
    class.feat("reveal()", "Ends hiding, sneaking and invisibility.", |game, &Handle(id), ()| {
        character(game.world(), id)?;
        living::reveal(game, id);
        Ok(())
    });
}

fn declare_company(class: &mut Class<Handle>) {
    class.section("Company and daily life", "For characters.");
    class.feat(
        "follow(master: Entity?, grouped: boolean?)",
        "Makes it follow, willing or not, and perhaps join the group. With nil it follows nobody.",
        |game, &Handle(id), (master, grouped): (Option<Handle>, bool)| {
            characters(game.world(), [id, master.map_or(id, |Handle(master)| master)])?;
            match master.filter(|master| master.0 != id) {
                Some(Handle(master)) if grouped => company::enlist(game, id, master),
                Some(Handle(master)) => company::follow(game, id, master),
                None => company::unfollow(game, id),
            }
            Ok(())
        },
    );
    class.get("group: { Entity }", "All of its group, the leader first.", |world, &Handle(id)| {
        character(world, id).map(|_| Handle::list(company::group(world, id)))
    });
    class.get("pet: Entity?", "A player's.", |world, &Handle(id)| Ok(company::pet(world, id).map(Handle)));
    class.feat("adopt(pet: Entity)", "Makes a mob a player's pet.", |game, &Handle(id), Handle(pet)| {
        being(game.world().player(id), game.world(), id, "a player")?;
        being(game.world().mob(pet), game.world(), pet, "a mob")?;
        company::adopt_pet(game, id, pet);
        Ok(())
    });
    class.feat(
        "travel(to: Entity | number, departure: string?, arrival: string?): (boolean, string?)",
        "Takes it to a room by the action `move`, and shows it the room. In the messages, `$n` is the traveller.",
        |game, &Handle(id), (Spot(to), departure, arrival): (_, Option<Prose>, Option<Prose>)| {
            being(game.world().room(to), game.world(), to, "a room")?;
            Ok(answer(jump(game, id, to, &departure.unwrap_or_default().0, &arrival.unwrap_or_default().0)))
        },
    );
    class.feat(
        "broadcast(channel: string, words: string): (boolean, string?)",
        "Has it speak on a channel, such as `gossip` or `yell`.",
        |game, &Handle(id), (channel, Prose(words)): (String, _)| {
            Ok(answer(channels::broadcast(game, id, &channel, &text::as_typed(&words))))
        },
    );
    class.query(
        "need(name: string): number?",
        "How well a need such as `hunger` is met; 0 is not at all. Nil for mobs and staff, who feel none.",
        |world, &Handle(id), name: String| Ok(needs::level(world, id, defined(&world.ruleset().life.needs, &name)?)),
    );
    class.change(
        "adjust_need(name: string, by: number)",
        "Raises or lowers it, within its range.",
        |game, &Handle(id), (name, Whole(by)): (String, _)| {
            needs::change(game, id, defined(&game.world().ruleset().life.needs, &name)?, by);
            Ok(())
        },
    );
}

impl Class<'_, Handle> {
    /// A change that may set off many actions, and is charged for them.
    fn feat<A: mlua::FromLuaMulti, R: mlua::IntoLuaMulti>(
        &mut self,
        signature: &'static str,
        description: &'static str,
        run: impl Fn(&mut runehold_game::Game, &Handle, A) -> Result<R> + 'static,
    ) {
        self.method(signature, description, move |vm, this, arguments| {
            vm.budget.charge(STEPS_FOR_FEAT);
            vm.write(|game| super::require_present(game.world(), this).and_then(|()| run(game, this, arguments)))
        });
    }
}
