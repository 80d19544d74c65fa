//! What can follow `if`, and how it is written.

use super::Fault;
use super::phrase::{Role, leading_number};
use crate::words::{self, same};
use std::cmp::Ordering::{self, Equal, Greater, Less};

#[derive(Debug)]
pub enum Check {
    Rand(i64),
    /// By name or vnum.
    Find(Search, String),
    Count(Tally, Comparison),
    Is(Role, State),
    /// The last is false after `!=`.
    Has(Role, Property, String, bool),
    Measure(Role, Measure, Comparison),
    /// Counts as false, unless it stops the mobprog.
    Faulty {
        why: String,
        stops: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Search {
    MobHere,
    ItemHere,
    MobAnywhere,
    ItemAnywhere,
}

#[derive(Clone, Copy, Debug)]
pub enum Tally {
    People,
    Players,
    Mobs,
    Clones,
    Order,
    Hour,
}

#[derive(Clone, Copy, Debug)]
pub enum State {
    Player,
    Mob,
    Good,
    Evil,
    Neutral,
    Staff,
    Charmed,
    Following,
    Awake,
    Delayed,
    Visible,
    WithTarget,
    Targeted,
    Existing,
    Fighting,
}

#[derive(Clone, Copy, Debug)]
pub enum Property {
    Affect,
    Flag,
    Tactic,
    Immunity,
    Carried,
    Worn,
    CarriedType,
    WornType,
    Name,
    Position,
    Clan,
    Race,
    Class,
    ItemType,
}

#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Vnum,
    Health,
    Room,
    Sex,
    Level,
    Alignment,
    Money,
    Value(usize),
    Companions,
    MercPosition,
}

#[derive(Clone, Copy)]
enum Kind {
    Rand,
    Find(Search),
    Count(Tally),
    Is(State),
    Has(Property),
    Measure(Measure),
}

const CHECKS: &[(&str, Kind)] = &[
    ("rand", Kind::Rand),
    ("mobhere", Kind::Find(Search::MobHere)),
    ("objhere", Kind::Find(Search::ItemHere)),
    ("mobexists", Kind::Find(Search::MobAnywhere)),
    ("objexists", Kind::Find(Search::ItemAnywhere)),
    ("people", Kind::Count(Tally::People)),
    ("players", Kind::Count(Tally::Players)),
    ("mobs", Kind::Count(Tally::Mobs)),
    ("clones", Kind::Count(Tally::Clones)),
    ("order", Kind::Count(Tally::Order)),
    ("hour", Kind::Count(Tally::Hour)),
    ("ispc", Kind::Is(State::Player)),
    ("isnpc", Kind::Is(State::Mob)),
    ("isgood", Kind::Is(State::Good)),
    ("isevil", Kind::Is(State::Evil)),
    ("isneutral", Kind::Is(State::Neutral)),
    ("isimmort", Kind::Is(State::Staff)),
    ("ischarm", Kind::Is(State::Charmed)),
    ("isfollow", Kind::Is(State::Following)),
    ("isactive", Kind::Is(State::Awake)),
    ("isdelay", Kind::Is(State::Delayed)),
    ("isvisible", Kind::Is(State::Visible)),
    ("hastarget", Kind::Is(State::WithTarget)),
    ("istarget", Kind::Is(State::Targeted)),
    ("exists", Kind::Is(State::Existing)),
    ("affected", Kind::Has(Property::Affect)),
    ("act", Kind::Has(Property::Flag)),
    ("off", Kind::Has(Property::Tactic)),
    ("imm", Kind::Has(Property::Immunity)),
    ("carries", Kind::Has(Property::Carried)),
    ("wears", Kind::Has(Property::Worn)),
    ("has", Kind::Has(Property::CarriedType)),
    ("uses", Kind::Has(Property::WornType)),
    ("name", Kind::Has(Property::Name)),
    ("pos", Kind::Has(Property::Position)),
    ("clan", Kind::Has(Property::Clan)),
    ("race", Kind::Has(Property::Race)),
    ("class", Kind::Has(Property::Class)),
    ("objtype", Kind::Has(Property::ItemType)),
    ("vnum", Kind::Measure(Measure::Vnum)),
    ("hpcnt", Kind::Measure(Measure::Health)),
    ("room", Kind::Measure(Measure::Room)),
    ("sex", Kind::Measure(Measure::Sex)),
    ("level", Kind::Measure(Measure::Level)),
    ("align", Kind::Measure(Measure::Alignment)),
    ("money", Kind::Measure(Measure::Money)),
    ("objval0", Kind::Measure(Measure::Value(0))),
    ("objval1", Kind::Measure(Measure::Value(1))),
    ("objval2", Kind::Measure(Measure::Value(2))),
    ("objval3", Kind::Measure(Measure::Value(3))),
    ("objval4", Kind::Measure(Measure::Value(4))),
    ("grpsize", Kind::Measure(Measure::Companions)),
    // Merc's.
    ("ischarmed", Kind::Is(State::Charmed)),
    ("isfight", Kind::Is(State::Fighting)),
    ("isaffected", Kind::Has(Property::Affect)),
    ("number", Kind::Measure(Measure::Vnum)),
    ("hitprcnt", Kind::Measure(Measure::Health)),
    ("inroom", Kind::Measure(Measure::Room)),
    ("goldamt", Kind::Measure(Measure::Money)),
    ("position", Kind::Measure(Measure::MercPosition)),
];

/// Each with the orderings for which it holds. Longer signs come before those that they begin with.
const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
    ("=", &[Equal]),
];

#[derive(Debug)]
pub struct Comparison(&'static [Ordering], i64);

impl Comparison {
    fn read(text: &str) -> Option<Self> {
        OPERATORS.iter().find_map(|&(sign, holds)| Some(Self(holds, leading_number(text.strip_prefix(sign)?)?)))
    }

    pub fn holds(&self, value: i64) -> bool {
        self.0.contains(&value.cmp(&self.1))
    }
}

/// Splits off a word, which a space or an operator ends.
fn term(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let (word, rest) =
        text.split_at(text.find(|it: char| it.is_whitespace() || "=!<>".contains(it)).unwrap_or(text.len()));
    (word, rest.trim_start())
}

impl Check {
    /// Brackets count as spaces, so Merc's `level($n) > 5` is ROM's `level $n > 5`.
    pub fn read(text: &str) -> Result<Self, Fault> {
        let text = text.replace(['(', ')'], " ");
        let (word, rest) = term(&text);
        let known = CHECKS.iter().find(|(name, _)| same(name, word));
        let &(name, kind) = known.ok_or_else(|| Fault::unknown("check", word, CHECKS.iter().map(|(name, _)| *name)))?;
        let (subject, after) = term(rest);
        let role = Role::of(subject);
        let word = |text| Some(words::first_word(text).0.to_lowercase()).filter(|word| !word.is_empty());
        let (check, example) = match kind {
            Kind::Rand => (leading_number(rest).map(Self::Rand), "30"),
            Kind::Find(search) => (word(rest).map(|word| Self::Find(search, word)), "name"),
            Kind::Count(tally) => (Comparison::read(rest).map(|it| Self::Count(tally, it)), "> 2"),
            Kind::Is(state) => (role.map(|role| Self::Is(role, state)), "$n"),
            Kind::Has(property) => {
                let wanted =
                    word(after.trim_start_matches(['=', '!', '/'])).filter(|word| !word.starts_with(['<', '>', '&']));
                let check = |(role, wanted)| Self::Has(role, property, wanted, !after.starts_with('!'));
                (role.zip(wanted).map(check), "$n name")
            }
            Kind::Measure(measure) => {
                (role.zip(Comparison::read(after)).map(|(role, it)| Self::Measure(role, measure, it)), "$n > 2")
            }
        };
        Ok(check.ok_or_else(|| format!("this check is never true: write it like `if {name} {example}`"))?)
    }
}
