//! The colour of a run of text.

use serde::{Deserialize, Serialize};

const NAMES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ink {
    #[default]
    Plain,
    /// One of the 256 terminal colours, of which the first 16 are ANSI's.
    Indexed(u8),
    Rgb(u8, u8, u8),
    /// A purpose, such as room titles, by its markup letter. Each player's palette gives it a colour.
    Role(u8),
}

impl Ink {
    /// Reads `plain`, `red`, `bright red`, `208` or `#ff8800`.
    pub fn named(name: &str) -> Option<Self> {
        if let Some(hex) = name.strip_prefix('#') {
            let is_colour = hex.len() == 6 && hex.bytes().all(|digit| digit.is_ascii_hexdigit());
            let [_, red, green, blue] = u32::from_str_radix(hex, 16).ok().filter(|_| is_colour)?.to_be_bytes();
            return Some(Self::Rgb(red, green, blue));
        }
        if name == "plain" {
            return Some(Self::Plain);
        }
        let (hue, first) = name.strip_prefix("bright ").map_or((name, 0), |hue| (hue, 8));
        let by_hue = NAMES.iter().position(|known| *known == hue).map(|index| index as u8 + first);
        by_hue.or_else(|| name.parse().ok()).map(Self::Indexed)
    }
}
