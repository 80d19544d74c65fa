//! Arithmetic in whole numbers, as a ruleset writes it: `dice(level, 8) + level / 3`. Division rounds toward zero,
//! and by zero gives 0. A test gives 1 or 0. Nothing overflows: a result too large is the largest that there is.

use crate::{Affect, Dice, EffectName, Harm, ItemFlag, Luck, MobFlag, Name, RoomFlag, Stat, Tactic, WeaponFlag};
use serde::de::{IntoDeserializer, value};
use serde::{Deserialize, Serialize};

/// In bytes. It also bounds how deep a formula can be.
const LONGEST: usize = 400;

/// From the loosest binding to the tightest.
const OPERATORS: &[&[(&str, Operation)]] = &[
    &[("or", Operation::Or)],
    &[("and", Operation::And)],
    &[
        ("<=", Operation::AtMost),
        (">=", Operation::AtLeast),
        ("==", Operation::Equal),
        ("<", Operation::Less),
        (">", Operation::More),
    ],
    &[("+", Operation::Add), ("-", Operation::Subtract)],
    &[("*", Operation::Multiply), ("/", Operation::Divide), ("%", Operation::Remainder)],
];

/// With how many numbers each takes.
const FUNCTIONS: &[(&str, Operation, usize)] = &[
    ("dice", Operation::Dice, 2),
    ("between", Operation::Between, 2),
    ("around", Operation::Around, 1),
    ("fuzzy", Operation::Fuzzy, 1),
    ("min", Operation::Min, 2),
    ("max", Operation::Max, 2),
    ("blend", Operation::Blend, 2),
    ("if", Operation::If, 3),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "String")]
pub struct Formula {
    text: String,
    term: Term,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a whole number, or a formula in quotes")]
enum Written {
    Number(i32),
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Number(i32),
    Fact(Fact),
    Apply(Operation, Vec<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operation {
    Or,
    And,
    AtMost,
    AtLeast,
    Equal,
    Less,
    More,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Dice,
    Between,
    Around,
    Fuzzy,
    Min,
    Max,
    Blend,
    If,
}

/// Something that a formula asks of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Casting(Circumstance),
    Caster(Quality),
    Target(Quality),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Circumstance {
    Level,
    Amount,
    Saved,
    /// The caster is the target.
    Own,
    /// The target is the one that the spell was cast at.
    Aimed,
    /// The two are both good, both neutral or both evil.
    Alike,
    Raining,
}

/// Written as `caster.hp`, or with a name as `target.has.flying`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    Level,
    Hp,
    Mana,
    Moves,
    Alignment,
    Good,
    Evil,
    Sex,
    Player,
    Fighting,
    Stat(Stat),
    Has(Affect),
    Is(MobFlag),
    Tactic(Tactic),
    Immune(Harm),
    Room(RoomFlag),
    Flag(ItemFlag),
    Weapon(WeaponFlag),
    /// It has the effect of this name.
    Under(EffectName),
}

impl Formula {
    pub fn reckon(&self, luck: &Luck, fact: &dyn Fn(Fact) -> i32) -> i32 {
        self.term.reckon(luck, fact)
    }

    pub fn facts(&self) -> Vec<Fact> {
        let (mut facts, mut terms) = (Vec::new(), vec![&self.term]);
        while let Some(term) = terms.pop() {
            match term {
                Term::Number(_) => {}
                Term::Fact(fact) => facts.push(*fact),
                Term::Apply(_, inner) => terms.extend(inner),
            }
        }
        facts
    }
}

impl Term {
    fn reckon(&self, luck: &Luck, fact: &dyn Fn(Fact) -> i32) -> i32 {
        let (operation, terms) = match self {
            Self::Number(number) => return *number,
            Self::Fact(asked) => return fact(*asked),
            Self::Apply(operation, terms) => (operation, terms),
        };
        let term = |at: usize| terms[at].reckon(luck, fact);
        let first = term(0);
        match operation {
            Operation::Or => (first != 0 || term(1) != 0).into(),
            Operation::And => (first != 0 && term(1) != 0).into(),
            Operation::AtMost => (first <= term(1)).into(),
            Operation::AtLeast => (first >= term(1)).into(),
            Operation::Equal => (first == term(1)).into(),
            Operation::Less => (first < term(1)).into(),
            Operation::More => (first > term(1)).into(),
            Operation::Add => first.saturating_add(term(1)),
            Operation::Subtract => first.saturating_sub(term(1)),
            Operation::Multiply => first.saturating_mul(term(1)),
            Operation::Divide => first.checked_div(term(1)).unwrap_or(0),
            Operation::Remainder => first.checked_rem(term(1)).unwrap_or(0),
            Operation::Dice => Dice { count: first.max(0), sides: term(1), bonus: 0 }.roll(luck),
            Operation::Between => luck.between(first, term(1)),
            Operation::Around => luck.between(first / 2, first.saturating_mul(2)),
            Operation::Fuzzy => first.saturating_add(luck.between(0, 1) - luck.between(0, 1)).max(1),
            Operation::Min => first.min(term(1)),
            Operation::Max => first.max(term(1)),
            Operation::Blend => {
                let second = term(1);
                first.max(second).saturating_add(first.min(second) / 10)
            }
            Operation::If => term(if first != 0 { 1 } else { 2 }),
        }
    }
}

/// What is left to read.
struct Reader<'a>(&'a str);

fn is_wordy(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}

impl Reader<'_> {
    fn takes(&mut self, sign: &str) -> bool {
        let is_whole = |rest: &&str| !(sign.starts_with(is_wordy) && rest.starts_with(is_wordy));
        let rest = self.0.trim_start().strip_prefix(sign).filter(is_whole);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.0.trim() {
            "" => format!("{what} is missing at the end"),
            rest => format!("expected {what} before `{rest}`"),
        }
    }

    fn expect(&mut self, sign: &str) -> Result<(), String> {
        if self.takes(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    fn chain(&mut self, operators: &[&[(&str, Operation)]]) -> Result<Term, String> {
        let Some((loosest, tighter)) = operators.split_first() else { return self.operand() };
        let mut term = self.chain(tighter)?;
        while let Some(&(_, operation)) = loosest.iter().find(|(sign, _)| self.takes(sign)) {
            term = Term::Apply(operation, vec![term, self.chain(tighter)?]);
        }
        Ok(term)
    }

    fn operand(&mut self) -> Result<Term, String> {
        for (sign, operation) in [("-", Operation::Subtract), ("not", Operation::Equal)] {
            if self.takes(sign) {
                return Ok(Term::Apply(operation, vec![Term::Number(0), self.operand()?]));
            }
        }
        if self.takes("(") {
            let inner = self.chain(OPERATORS)?;
            return self.expect(")").map(|()| inner);
        }
        let rest = self.0.trim_start();
        let word;
        (word, self.0) = rest.split_at(rest.find(|letter| !is_wordy(letter)).unwrap_or(rest.len()));
        match word.chars().next() {
            None => Err(self.expected("a number or a name")),
            Some('0'..='9') => word.parse().map(Term::Number).map_err(|_| format!("`{word}` is not a whole number")),
            Some(_) if self.takes("(") => self.call(word),
            Some(_) => fact(word).map(Term::Fact),
        }
    }

    fn call(&mut self, name: &str) -> Result<Term, String> {
        let Some(&(_, operation, count)) = FUNCTIONS.iter().find(|(known, ..)| *known == name) else {
            let known: Vec<&str> = FUNCTIONS.iter().map(|&(known, ..)| known).collect();
            return Err(format!("there is no function `{name}`, only {}", known.join(", ")));
        };
        let mut terms = Vec::new();
        for left in (0..count).rev() {
            terms.push(self.chain(OPERATORS)?);
            self.expect(if left == 0 { ")" } else { "," })?;
        }
        Ok(Term::Apply(operation, terms))
    }
}

fn fact(word: &str) -> Result<Fact, String> {
    let quality = |path: &str| match path.split_once('.') {
        Some(("under", name)) => Ok(Quality::Under(Name::new(&name.replace('_', " ")))),
        Some(pair) => {
            Quality::deserialize(value::MapAccessDeserializer::new(value::MapDeserializer::new([pair].into_iter())))
        }
        None => Quality::deserialize(path.into_deserializer()),
    };
    let fact = match word.split_once('.') {
        Some(("caster", path)) => quality(path).map(Fact::Caster),
        Some(("target", path)) => quality(path).map(Fact::Target),
        Some((other, _)) => return Err(format!("`{other}` is neither `caster` nor `target`")),
        None => Circumstance::deserialize(word.into_deserializer()).map(Fact::Casting),
    };
    fact.map_err(|error: value::Error| error.to_string())
}

impl std::str::FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST {
            return Err(format!("a formula can be {LONGEST} characters long at most"));
        }
        let mut reader = Reader(text);
        let term = reader.chain(OPERATORS)?;
        if reader.0.trim().is_empty() {
            Ok(Self { text: text.into(), term })
        } else {
            Err(reader.expected("an operator"))
        }
    }
}

impl TryFrom<Written> for Formula {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Number(number) => number.to_string().parse(),
            Written::Text(text) => text.parse(),
        }
    }
}

impl From<Formula> for String {
    fn from(formula: Formula) -> Self {
        formula.text
    }
}

impl Default for Formula {
    fn default() -> Self {
        Self { text: "0".into(), term: Term::Number(0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn at(level: i32, text: &str) -> i32 {
        text.parse::<Formula>().unwrap().reckon(&Luck::resume(1, 0), &|_| level)
    }

    #[test]
    fn operators_bind_as_usual_and_nothing_overflows() {
        assert_eq!(at(20, "1 + level / 3 * 2 - -4"), 17);
        assert_eq!(at(20, "(level >= 18) + (level > 25) + if(not 0 and 0 or level == 20, 10, 20)"), 11);
        assert_eq!(at(7, "max(min(level, 5), 2) % 3 + dice(level, 1) + 9 / 0"), 9);
        assert_eq!(at(i32::MAX, "level * level + dice(level, level)"), i32::MAX);
    }

    #[test]
    fn a_fault_is_named() {
        let fault = |text: &str| text.parse::<Formula>().unwrap_err();
        assert!(fault("levle + 1").contains("`levle`"));
        assert!(fault("roll(1, 2)").contains("no function `roll`"));
        assert_eq!(fault("dice(level 8)"), "expected `,` before `8)`");
        assert_eq!(fault("level +"), "a number or a name is missing at the end");
        assert_eq!(fault("2d6"), "`2d6` is not a whole number");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn whatever_is_read_is_written_back_and_can_be_reckoned(
            text in r"(-|\(|not |dice\(|around\()?(level|[0-9]{1,10}|target\.hp|é)(( or |[-+*/%<,]|\))(level|[0-9]{1,10})?){0,3}",
            level: i32,
        ) {
            if let Ok(formula) = text.parse::<Formula>() {
                formula.reckon(&Luck::resume(1, 0), &|_| level);
                prop_assert_eq!(String::from(formula), text);
            }
        }
    }
}
