//! What a creature is by nature.

use crate::{Affect, Flags, Form, Harm, MobFlag, Part, Tactic};
use serde::{Deserialize, Serialize};

/// A race has these, and a mob or a player may add to them or lack some.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    #[serde(skip_serializing_if = "Flags::is_empty")]
    pub flags: Flags<MobFlag>,
    #[serde(skip_serializing_if = "Flags::is_empty")]
    pub affects: Flags<Affect>,
    #[serde(skip_serializing_if = "Flags::is_empty")]
    pub tactics: Flags<Tactic>,
    #[serde(skip_serializing_if = "Flags::is_empty")]
    pub immune: Flags<Harm>,
    #[serde(skip_serializing_if = "Flags::is_empty")]
    pub resistant: Flags<Harm>,
    #[serde(skip_serializing_if = "Flags::is_empty")]
    pub vulnerable: Flags<Harm>,
    #[serde(skip_serializing_if = "Flags::is_empty")]
    pub form: Flags<Form>,
    #[serde(skip_serializing_if = "Flags::is_empty")]
    pub parts: Flags<Part>,
}

/// Picks one set out of [`Traits`].
pub type Trait<F> = fn(&Traits) -> &Flags<F>;

macro_rules! worded {
    ($($(#[$doc:meta])* $type:ident { $($(#[$attribute:meta])* $variant:ident $word:literal),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $type {
            $($(#[$attribute])* #[serde(rename = $word)] $variant),*
        }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn word(self) -> &'static str {
                [$($word),*][self as usize]
            }

            pub fn from_word(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|known| known.word() == word)
            }
        }
    )*};
}

worded! {
    /// `Either` is for templates: each instance is male or female.
    Sex { #[default] Neutral "neutral", Male "male", Female "female", Either "either" }
    Size { Tiny "tiny", Small "small", #[default] Medium "medium", Large "large", Huge "huge", Giant "giant" }
    /// In rising order of what a character can do.
    Position {
        Dead "dead", Dying "dying", Incapacitated "incapacitated", Stunned "stunned", Sleeping "sleeping",
        Resting "resting", Sitting "sitting", Fighting "fighting", #[default] Standing "standing"
    }
}
