//! The `[import]` table of `runehold.toml`: how to read files that another server wrote.

use crate::rom::ColourCodes;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ImportSettings {
    pub encoding: Encoding,
    pub dialect: Dialect,
    #[serde(alias = "color")]
    pub colour: ColourCodes,
    /// Names for the directions from 6 up.
    pub directions: Vec<String>,
    pub mobprog_rand: MobprogRand,
}

/// Written as any WHATWG label.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// Which grammar area files follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dialect {
    #[default]
    Auto,
    #[serde(alias = "rom", alias = "rom2.4")]
    Rom24,
    #[serde(alias = "rom2.3")]
    Rom23,
    #[serde(alias = "merc22")]
    Merc,
    Envy,
    Rot,
    Anatolia,
}

impl Dialect {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto | Self::Rom24 => "ROM 2.4",
            Self::Rom23 => "ROM 2.3",
            Self::Merc => "Merc",
            Self::Envy => "Envy",
            Self::Rot => "RoT",
            Self::Anatolia => "Anatolia",
        }
    }
}

/// How a mobprog's `if rand N` is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MobprogRand {
    /// True N times in a hundred.
    #[default]
    Normal,
    /// False N times in a hundred, for worlds tuned to QuickMUD's fault.
    Reversed,
}

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl TryFrom<String> for Encoding {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self);
        known.ok_or_else(|| format!("{label:?} is no encoding: use a WHATWG label, such as \"windows-1252\""))
    }
}

impl From<Encoding> for String {
    fn from(encoding: Encoding) -> Self {
        encoding.0.name().to_lowercase()
    }
}
