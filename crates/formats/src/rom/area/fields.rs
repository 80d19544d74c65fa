//! The fields of a record, and what each looks like in real files. That is how a field is found on a line that has
//! more or fewer than it should.

use super::grammar::{OTHER_ITEM_LINES, OTHER_MOB_LINES, OTHER_ROOM_LINES, SHIELDS, bits};
use super::mobs::{POSITION_WORDS, SEX_WORDS, SIZE_WORDS};
use crate::Dialect;
use crate::rom::cursor::{Cursor, sum};
use crate::rom::tables::{ITEM_TYPES, begins};
use runehold_world::{ItemType, Name};
use std::fmt::Debug;

/// The likeness of a word that could hardly be any other field.
pub(super) const UNMISTAKABLE: i32 = 5;

pub(super) trait Field: Copy + PartialEq + Debug + 'static {
    const OTHER_LINES: &'static [(Self, &'static [Self])] = &[];

    /// None if the word cannot be this field. Otherwise the more usual it is as this field, the higher.
    fn likeness(self, word: &str) -> Option<i32>;

    /// A `~` string.
    fn is_text(self) -> bool {
        false
    }

    /// A record is worth nothing without it.
    fn is_needed(self) -> bool;

    /// It stands for a word whose meaning is not known.
    fn is_surplus(self) -> bool {
        false
    }

    /// A text that some forks write as a word, with no `~`.
    fn can_be_a_word(self) -> bool {
        false
    }

    /// Whether a file may have it when the owner has named this dialect.
    fn belongs_to(self, _dialect: Dialect) -> bool {
        true
    }

    /// Which of a record's texts are the `wanted` ones, if that is certain.
    fn places_of_texts(texts: &[&str], wanted: usize) -> Option<Vec<usize>> {
        Some((0..wanted.min(texts.len())).collect())
    }

    /// Its line begins at this word, wherever the word stands.
    fn opens_line(self, _word: &str) -> bool {
        false
    }

    /// For messages and extra data: `hit_dice`.
    fn name(self) -> String {
        let whole = format!("{self:?}");
        let last = whole.rsplit(['(', ')']).find(|part| part.starts_with(char::is_alphabetic)).unwrap_or_default();
        let parted = last.chars().flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain([letter]));
        parted.skip(1).collect::<String>().to_lowercase()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TraitSet {
    Flags,
    Affects,
    Tactics,
    Immune,
    Resistant,
    Vulnerable,
    Form,
    Parts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MobField {
    Keywords,
    Name,
    Presence,
    Description,
    Race,
    Bits(TraitSet),
    /// RoT's affects, and the word that has the rest of them.
    Unshielded,
    Shields,
    Alignment,
    Group,
    Level,
    Hitroll,
    HitDice,
    ManaDice,
    DamageDice,
    Attack,
    /// For pierce, bash, slash or exotic, from 0.
    Armour(usize),
    WholeArmour,
    StartPosition,
    UsualPosition,
    Sex,
    Wealth,
    Size,
    Material,
    /// The letter `S`.
    Simple,
    Unused,
    UnusedDice,
    Surplus,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ItemField {
    Keywords,
    Name,
    Presence,
    Material,
    BareMaterial,
    /// Text that only Diku used.
    Action,
    Type,
    Flags,
    Wear,
    Value(usize),
    /// A value that ends in `~`.
    TextValue(usize),
    Level,
    Weight,
    Cost,
    Condition,
    Rent,
    Surplus,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RoomField {
    Name,
    Description,
    AreaNumber,
    Flags,
    Sector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ExitField {
    Door,
    Key,
    Destination,
}

impl Field for MobField {
    const OTHER_LINES: &'static [(Self, &'static [Self])] = OTHER_MOB_LINES;

    fn likeness(self, word: &str) -> Option<i32> {
        let is_number = number(word).is_some();
        // Builders give mobs senses and speed, and hardly ever blind them.
        let as_affects = |set: i64| {
            if is_number { 0 } else { 3 * (i32::from(set & bits("FJPQTVZ") != 0) - i32::from(set & bits("A") != 0)) }
        };
        let one_of = |words: &[&str]| match number(word) {
            Some(number) => (0..=words.len() as i64).contains(&number).then_some(0),
            None if !words.iter().any(|known| begins(word, known)) => Some(-1),
            None => Some(if word.len() > 2 { UNMISTAKABLE } else { 1 }),
        };
        match self {
            Self::Bits(TraitSet::Affects) => any_flags(word).map(as_affects),
            Self::Unshielded => flags(word).map(|set| as_affects(set) - i32::from(set & SHIELDS != 0)),
            Self::Shields => flags(word).filter(|&set| set == 0 || !is_number).map(|set| i32::from(set & SHIELDS != 0)),
            Self::Bits(_) => any_flags(word).map(|_| 0),
            Self::Alignment => number(word).map(|number| match number.unsigned_abs() {
                ..=100 => 0,
                101..=1000 => 2,
                _ => -1,
            }),
            Self::HitDice | Self::DamageDice | Self::UnusedDice => is_dice(word).then_some(UNMISTAKABLE),
            Self::ManaDice => is_dice(word).then_some(UNMISTAKABLE).or(number(word).map(|_| -1)),
            Self::Attack | Self::Material => (!is_dice(word)).then(|| i32::from(flags(word).is_none())),
            Self::StartPosition | Self::UsualPosition => one_of(&POSITION_WORDS),
            Self::Sex => one_of(&SEX_WORDS),
            Self::Size => one_of(&SIZE_WORDS),
            Self::Simple => (word == "S").then_some(UNMISTAKABLE),
            Self::Wealth if is_dice(word) => Some(0),
            Self::Group => number(word).map(|group| -i32::from(group < 0)),
            Self::Surplus => Some(0),
            _ => number(word).map(|_| 0),
        }
    }

    fn is_text(self) -> bool {
        matches!(self, Self::Keywords | Self::Name | Self::Presence | Self::Description | Self::Race)
    }

    fn is_needed(self) -> bool {
        matches!(self, Self::Level | Self::HitDice)
    }

    fn is_surplus(self) -> bool {
        self == Self::Surplus
    }

    fn can_be_a_word(self) -> bool {
        self == Self::Race
    }

    fn belongs_to(self, dialect: Dialect) -> bool {
        self != Self::Shields || matches!(dialect, Dialect::Auto | Dialect::Rot)
    }

    /// A mob's line in a room is the first text to end a line, and its race the next that is a word or two.
    fn places_of_texts(texts: &[&str], wanted: usize) -> Option<Vec<usize>> {
        if texts.len() <= wanted {
            return Some((0..texts.len()).collect());
        }
        let presence = texts.iter().position(|text| text.ends_with('\n')).filter(|&place| place >= 2)?;
        let is_name =
            |&place: &usize| (1..=2).contains(&texts[place].split_whitespace().count()) && !texts[place].contains('\n');
        let race = (presence + 2..texts.len()).find(is_name);
        Some([0, presence - 1, presence, presence + 1].into_iter().chain(race).take(wanted).collect())
    }

    fn opens_line(self, word: &str) -> bool {
        let is_spelt_out = word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        self == Self::StartPosition && is_spelt_out && self.likeness(word) == Some(UNMISTAKABLE)
    }
}

impl Field for ItemField {
    const OTHER_LINES: &'static [(Self, &'static [Self])] = OTHER_ITEM_LINES;

    fn likeness(self, word: &str) -> Option<i32> {
        match self {
            Self::Type if ItemType::find(word).and_then(|name| ITEM_TYPES.number(name)).is_some() => Some(UNMISTAKABLE),
            Self::Type => Some(i32::from(flags(word).is_none())),
            Self::BareMaterial => number(word).is_none().then_some(0),
            Self::Flags => flags(word).map(|_| 0),
            // Most things can be taken.
            Self::Wear => flags(word).map(|set| i32::from(set & 1 != 0)),
            Self::Value(_) | Self::Surplus => Some(0),
            Self::Condition if word.len() == 1 && "PGAWDBR".contains(word) => Some(UNMISTAKABLE),
            Self::Condition => number(word).or((word.len() == 1).then_some(0)).map(|_| 0),
            _ => number(word).map(|_| 0),
        }
    }

    fn is_text(self) -> bool {
        matches!(self, Self::Keywords | Self::Name | Self::Presence | Self::Material | Self::Action)
    }

    fn is_needed(self) -> bool {
        self == Self::Type
    }

    fn is_surplus(self) -> bool {
        self == Self::Surplus
    }

    fn can_be_a_word(self) -> bool {
        matches!(self, Self::Material | Self::BareMaterial)
    }
}

impl Field for RoomField {
    const OTHER_LINES: &'static [(Self, &'static [Self])] = OTHER_ROOM_LINES;

    fn likeness(self, word: &str) -> Option<i32> {
        match (self, number(word)) {
            (Self::Flags, _) => flags(word).map(|set| i32::from(set & bits("ACD") != 0)),
            (Self::Sector, Some(number)) => Some(i32::from((1..=10).contains(&number)) - i32::from(number > 50)),
            (Self::Sector, None) => flags(word).is_none().then_some(UNMISTAKABLE),
            (_, number) => number.map(|_| 0),
        }
    }

    fn is_text(self) -> bool {
        matches!(self, Self::Name | Self::Description)
    }

    fn is_needed(self) -> bool {
        self == Self::Flags
    }
}

impl Field for ExitField {
    fn likeness(self, word: &str) -> Option<i32> {
        match self {
            Self::Door => flags(word).map(|_| 0),
            Self::Key => number(word).map(|key| i32::from(key == -1)),
            Self::Destination => number(word).map(|room| 2 * i32::from(room > 10) + i32::from(room > 100)),
        }
    }

    fn is_needed(self) -> bool {
        self == Self::Destination
    }
}

pub(super) fn number(word: &str) -> Option<i64> {
    sum(word, false)
}

/// Any letters are flags to ROM, but writers put the small ones in order, as few words have them.
fn any_flags(word: &str) -> Option<i64> {
    let is_in_order = word.bytes().filter(u8::is_ascii_lowercase).is_sorted_by(|earlier, later| earlier < later);
    sum(word, true).filter(|&set| set >= 0 && is_in_order)
}

/// Flags that could not be taken for a name, such as `city`.
pub(super) fn flags(word: &str) -> Option<i64> {
    any_flags(word).filter(|_| word.len() < 3 || !word.starts_with(char::is_lowercase))
}

pub(super) fn is_dice(word: &str) -> bool {
    word.contains(['d', 'D']) && word.contains(['+', '-']) && Cursor::new(word).dice("").is_ok()
}
