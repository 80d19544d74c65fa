//! What each check means. A check on a variable that stands for nothing is false.

use super::checks::{Check, Measure, Property, Search, State, Tally};
use super::running::{delay, target};
use super::variables::{Run, anywhere, in_view, vnum_of};
use crate::actions::money;
use crate::living::company;
use crate::scene::is_awake;
use crate::sight::Sight;
use crate::{Date, Game, combat, find, prompt, words};
use runehold_rules::stats;
use runehold_world::template::Sort;
use runehold_world::*;

impl Run {
    /// An error stops the mobprog.
    pub fn check(&self, game: &Game, check: &Check) -> Result<bool, String> {
        let (world, me) = (&game.world, self.me);
        Ok(match check {
            Check::Rand(chance) => (i64::from(world.luck().percent()) <= *chance) != game.settings.import.reversed_rand,
            Check::Find(search, word) => finds(world, me, *search, word),
            Check::Count(tally, comparison) => comparison.holds(count(world, me, *tally) as i64),
            Check::Is(role, state) => self.entity(world, *role).is_some_and(|id| is(world, me, id, *state)),
            Check::Has(role, property, word, wanted) => {
                self.entity(world, *role).is_some_and(|id| has(world, id, *property, word) == *wanted)
            }
            Check::Measure(role, what, comparison) => {
                self.entity(world, *role).is_some_and(|id| comparison.holds(measure(game, id, *what).unwrap_or(0)))
            }
            Check::Faulty { why, stops: true } => return Err(why.clone()),
            Check::Faulty { .. } => false,
        })
    }
}

fn finds(world: &World, me: Id, search: Search, word: &str) -> bool {
    let sort = if matches!(search, Search::MobHere | Search::MobAnywhere) { Sort::Mob } else { Sort::Item };
    let here = world.location(me).map_or(&[][..], |room| world.contents(room));
    match (search, word.parse().map(Vnum)) {
        (Search::MobHere | Search::ItemHere, Ok(vnum)) => {
            here.iter().any(|&id| world.get(id).is_some_and(|entity| entity.body().vnum() == Some((sort, vnum))))
        }
        (_, Ok(vnum)) => world.instances(sort, vnum).len() > 0,
        (Search::MobHere, _) => find::character_near(world, me, word).is_some(),
        (Search::ItemHere, _) => find::item_near(world, me, word).is_some(),
        _ => anywhere(world, me, sort, word).is_some(),
    }
}

fn count(world: &World, me: Id, tally: Tally) -> usize {
    let is_clone = |id: &Id| vnum_of(world, *id) == vnum_of(world, me);
    match tally {
        Tally::People => in_view(world, me).count(),
        Tally::Players => in_view(world, me).filter(|&id| world.player(id).is_some()).count(),
        Tally::Mobs => in_view(world, me).filter(|&id| world.mob(id).is_some()).count(),
        Tally::Clones => in_view(world, me).filter(is_clone).count(),
        Tally::Order => {
            let everyone = world.location(me).into_iter().flat_map(|room| find::characters_in(world, room));
            everyone.take_while(|&id| id != me).filter(is_clone).count()
        }
        Tally::Hour => Date::of(world).hour as usize,
    }
}

fn is(world: &World, me: Id, id: Id, state: State) -> bool {
    let leaning = world.character(id).map(|character| prompt::alignment_word(character.alignment()));
    let is_beside = |other: Option<Id>| other.is_some_and(|other| world.location(other) == world.location(id));
    match state {
        State::Player => world.player(id).is_some(),
        State::Mob => world.mob(id).is_some(),
        State::Good => leaning == Some("good"),
        State::Evil => leaning == Some("evil"),
        State::Neutral => leaning == Some("neutral"),
        State::Staff => stats::is_staff(world, id),
        State::Charmed => stats::has(world, id, Affect::CHARM),
        State::Following => is_beside(company::master(world, id)),
        State::Awake => is_awake(world, id),
        State::Delayed => delay(world, id) > 0,
        State::Visible => Sight::of(world, me).sees(id),
        State::WithTarget => is_beside(target(world, id)),
        State::Targeted => target(world, me) == Some(id),
        State::Existing => true,
        State::Fighting => combat::opponent(world, id).is_some(),
    }
}

/// A name in full, or else the first of those declared that the word begins.
fn named<N: Name>(word: &str, mut declared: impl Iterator<Item = N>) -> Option<N> {
    N::find(word).or_else(|| declared.find(|name| words::begins(name.as_str(), word)))
}

fn has(world: &World, id: Id, property: Property, word: &str) -> bool {
    let rules = world.ruleset();
    let is_called = |item| {
        word.parse()
            .map_or_else(|_| find::answers_to(world, item, word), |vnum| vnum_of(world, item) == Some(Vnum(vnum)))
    };
    let is_of_type =
        |item| world.item(item).is_some_and(|item| Some(item.r#type) == named(word, rules.names.item_types.iter()));
    let player = world.player(id);
    match property {
        Property::Affect => named(word, rules.names.affects.iter()).is_some_and(|affect| stats::has(world, id, affect)),
        Property::Flag if word == "npc" => world.mob(id).is_some(),
        Property::Flag => named(word, rules.names.mob_flags.iter()).is_some_and(|flag| stats::mob_is(world, id, flag)),
        Property::Tactic => named(word, rules.names.tactics.iter())
            .is_some_and(|tactic| stats::innate(world, id, |traits| &traits.tactics, tactic)),
        Property::Immunity => {
            named(word, rules.names.harms.iter()).is_some_and(|harm| stats::is_immune(world, id, harm))
        }
        // By vnum it counts what is worn too, and by name it does not.
        Property::Carried if word.parse::<u32>().is_ok() => find::held(world, id).any(is_called),
        Property::Carried => find::carried(world, id).any(is_called),
        Property::Worn => find::primed(world, id).any(is_called),
        Property::CarriedType => find::held(world, id).any(is_of_type),
        Property::WornType => find::primed(world, id).any(is_of_type),
        Property::Name => find::answers_to(world, id, word),
        Property::Position => {
            let wanted = Position::ALL.iter().find(|position| words::begins(position.word(), word)).copied();
            let wanted = wanted.or(word.starts_with("mortal").then_some(Position::Dying));
            world.vitals(id).is_some_and(|vitals| Some(vitals.position) == wanted)
        }
        Property::Clan => {
            player.and_then(|it| it.clan).is_some_and(|clan| Some(clan) == named(word, rules.clan.keys().copied()))
        }
        Property::Race => {
            world.character(id).is_some_and(|it| Some(it.race()) == named(word, rules.race.keys().copied()))
        }
        Property::Class => {
            let by_number = word.parse().ok().and_then(|number| rules.class.get_index(number)).map(|(&class, _)| class);
            let wanted = by_number.or_else(|| named(word, rules.class.keys().copied()));
            player.and_then(|it| it.class).is_some_and(|class| Some(class) == wanted)
        }
        Property::ItemType => is_of_type(id),
    }
}

fn measure(game: &Game, id: Id, what: Measure) -> Option<i64> {
    let world = &game.world;
    Some(match what {
        Measure::Vnum => vnum_of(world, id)?.0.into(),
        Measure::Health => health(world, id)?,
        Measure::Room => vnum_of(world, world.room_of(id)?)?.0.into(),
        Measure::Sex => stats::sex(world, id) as i64,
        Measure::Level => world.character(id).map(Character::level).or_else(|| Some(world.item(id)?.level))?.into(),
        Measure::Alignment => world.character(id)?.alignment().into(),
        Measure::Money => money::wealth(world, id),
        Measure::Value(place) => (game.settings.import.item_values?)(world.item(id)?)[place],
        Measure::Companions => in_view(world, id).filter(|&other| company::same_group(world, id, other)).count() as i64,
        // Merc has no sitting.
        Measure::MercPosition => {
            world.vitals(id).map(|it| it.position as i64 - i64::from(it.position >= Position::Sitting))?
        }
    })
}

/// The percent of its hit points that a character has.
pub fn health(world: &World, id: Id) -> Option<i64> {
    Some(i64::from(world.vitals(id)?.hp) * 100 / i64::from(stats::stat(world, id, Stat::MAX_HP).max(1)))
}
