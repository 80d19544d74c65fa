//! What a client's terminal types tell of it. By MTTS they are its name, its terminal, and a number whose bits are
//! abilities. Older clients give a plain list.

use crate::wire::client_name;
use runehold_session::{Abilities, Colours};

const MOST_REPLIES: u8 = 4;
const ANSI: u32 = 1;
const UTF_8: u32 = 4;
const INDEXED: u32 = 8;
const SCREEN_READER: u32 = 64;
const RGB: u32 = 256;

#[derive(Default)]
pub struct Terminal {
    pub has_utf8: bool,
    /// The best that any reply has claimed.
    colours: Option<Colours>,
    replies: u8,
    last: String,
}

impl Terminal {
    /// Takes one reply, and says whether to ask for another.
    pub fn hear(&mut self, reply: &str, abilities: &mut Abilities) -> bool {
        let name = client_name(reply);
        let reply = name.to_ascii_uppercase();
        let bits = reply.strip_prefix("MTTS ").and_then(|number| number.parse::<u32>().ok());
        if let Some(bits) = bits {
            self.has_utf8 = bits & UTF_8 != 0;
            abilities.screen_reader = bits & SCREEN_READER != 0;
        }
        self.colours = self.colours.max(bits.map(colours_by_bits).or_else(|| colours_by_name(&reply)));
        abilities.colours = self.colours.unwrap_or_default();
        if abilities.name.is_empty() {
            abilities.name = name;
        }
        self.replies = self.replies.saturating_add(1);
        // Windows' telnet opens with ANSI, and switches to each worse terminal that it is asked to name.
        let is_last = bits.is_some() || reply == self.last || self.replies == 1 && reply == "ANSI";
        self.last = reply;
        !is_last && self.replies < MOST_REPLIES
    }
}

fn colours_by_bits(bits: u32) -> Colours {
    let depths = [(RGB, Colours::Rgb), (INDEXED, Colours::Indexed), (ANSI, Colours::Sixteen)];
    depths.into_iter().find(|(bit, _)| bits & bit != 0).map_or(Colours::None, |(_, colours)| colours)
}

fn colours_by_name(name: &str) -> Option<Colours> {
    let depths = [
        ("TRUECOLOR", Colours::Rgb),
        ("256COLOR", Colours::Indexed),
        ("XTERM", Colours::Indexed),
        ("ANSI", Colours::Sixteen),
        ("DUMB", Colours::None),
    ];
    depths.into_iter().find(|(word, _)| name.contains(word)).map(|(_, colours)| colours)
}
