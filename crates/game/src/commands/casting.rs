//! Casting spells, and using the items that hold them.

use super::{Command, NOBODY_HERE, NOT_HELD, NOT_HERE, command, needed};
use crate::magic::{self, casting};
use crate::words::{first_word, two_phrases};
use crate::{Game, Reply, Scene, combat, find};
use runehold_rules::{Action, equipment};
use runehold_world::ruleset::spells::Target;
use runehold_world::{ActionClass, Id, ItemType, Name, Skill, Slot, World};

pub const COMMANDS: &[Command] = &[
    command(
        "cast",
        cast,
        "cast <spell> [target]\nCasts a spell that you know, as in: cast 'cure light' Ana. With no target, a helpful spell is for you and a harmful one is for your opponent. A spell that fails costs half its mana. 'spells' lists yours.",
    ),
    command("quaff", quaff, "quaff <potion>\nDrinks a potion, whose spells work on you."),
    command(
        "recite",
        recite,
        "recite <scroll> [target]\nReads out a scroll, which is then gone. Skill with scrolls makes it likelier to work.",
    ),
    command("zap", zap, "zap [target]\nSpends a charge of the wand that you hold, on your opponent unless you say."),
    command(
        "brandish",
        brandish,
        "brandish\nSpends a charge of the staff that you hold: on every player here if it helps, and on every mob if it harms.",
    ),
    command("envenom", envenom, "envenom <item>\nPoisons food or drink, or for a while an edged weapon."),
];

/// A whole name needs no quotes.
fn split_spell<'a>(game: &Game, who: Id, words: &'a str) -> Option<(Skill, &'a str)> {
    let known = |typed| casting::named_among(&game.world, typed, |spell| casting::knows(game, who, spell));
    let ends = words.match_indices(' ').map(|(at, _)| at).chain([words.len()]).take(4);
    let whole = |end| Some((known(&words[..end]).filter(|spell| spell.as_str().len() == end)?, words[end..].trim()));
    let (typed, rest) = first_word(words);
    ends.filter_map(whole).last().or_else(|| Some((known(typed)?, rest)))
}

fn cast(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let (spell, rest) = split_spell(game, who, needed(words, "Which spell?")?).ok_or(casting::UNKNOWN)?;
    let character = || find::character_near(world, who, rest);
    let held = || find::one(world, who, rest, find::held(world, who));
    let chosen = match casting::rule(world.ruleset(), spell).ok_or(casting::UNKNOWN)?.target {
        Target::None => None,
        _ if rest.is_empty() => None,
        Target::Foe | Target::Friend | Target::Caster => Some(character().ok_or(NOBODY_HERE)?),
        Target::Item | Target::NoneOrItem => Some(held().ok_or(NOT_HELD)?),
        Target::FriendOrItem => Some(character().or_else(held).ok_or(NOT_HERE)?),
        Target::FoeOrItem => Some(anything(world, who, rest)?),
    };
    let action = casting::action(world, spell, who, chosen)?;
    game.attempt(&action.with("spoken", true).with("words", rest.to_owned())).map(drop)
}

fn anything(world: &World, who: Id, phrase: &str) -> Reply<Id> {
    Ok(find::character_near(world, who, phrase).or_else(|| find::item_near(world, who, phrase)).ok_or(NOT_HERE)?)
}

fn of_type(world: &World, who: Id, id: Id, wanted: ItemType) -> Reply<Id> {
    if world.item(id).is_some_and(|item| item.r#type == wanted) {
        return Ok(id);
    }
    Err(Scene::of(who).item(id).word(wanted.as_str()).refusal(world, "$p is not a $T."))
}

fn named(world: &World, who: Id, phrase: &str, wanted: ItemType) -> Reply<Id> {
    let id = find::one(world, who, needed(phrase, &format!("Which {wanted}?"))?, find::held(world, who));
    of_type(world, who, id.ok_or(NOT_HELD)?, wanted)
}

fn in_hand(world: &World, who: Id, wanted: ItemType) -> Reply<Id> {
    let id = equipment::in_slot(world, who, Slot::HOLD).ok_or_else(|| format!("You would have to hold a {wanted}."))?;
    of_type(world, who, id, wanted)
}

fn invoke(game: &mut Game, who: Id, item: Id, at: Option<Id>) -> Reply {
    game.attempt(&Action::new(ActionClass::USE, who, item).with("at", at)).map(drop)
}

fn quaff(game: &mut Game, who: Id, words: &str) -> Reply {
    let potion = named(&game.world, who, words, ItemType::POTION)?;
    magic::swallow(game, who, potion)
}

fn recite(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (phrase, target)) = (&game.world, two_phrases(words, &["at", "on"]));
    let scroll = named(world, who, phrase, ItemType::SCROLL)?;
    let at = if target.is_empty() { None } else { Some(anything(world, who, target)?) };
    invoke(game, who, scroll, at)
}

fn zap(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let wand = in_hand(world, who, ItemType::WAND)?;
    let at = if words.is_empty() {
        combat::opponent(world, who).ok_or("At whom, or at what?")?
    } else {
        anything(world, who, words)?
    };
    invoke(game, who, wand, Some(at))
}

fn brandish(game: &mut Game, who: Id, _: &str) -> Reply {
    let staff = in_hand(&game.world, who, ItemType::STAFF)?;
    invoke(game, who, staff, None)
}

fn envenom(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let item =
        find::one(world, who, needed(words, "What will you poison?")?, find::held(world, who)).ok_or(NOT_HELD)?;
    game.attempt(&Action::new(ActionClass::ENVENOM, who, item)).map(drop)
}
