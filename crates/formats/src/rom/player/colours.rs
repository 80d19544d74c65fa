//! QuickMUD saves every colour, chosen or not. Only those that a player changed are theirs; the rest follow the
//! world's ruleset.

use super::sections::Section;
use crate::ruleset::CLASSIC;
use runehold_world::Map;

const HUES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/// The first number is for a colour that nothing uses.
const LINES: [(&str, [&str; 5]); 7] = [
    ("Coloura", ["", "auction", "gossip", "music", "question"]),
    ("Colourb", ["answer", "quote", "quote_text", "immtalk_text", "immtalk"]),
    ("Colourc", ["info", "tell", "reply", "gtell_text", "gtell"]),
    ("Colourd", ["room_title", "room_text", "room_exits", "room_things", "prompt"]),
    ("Coloure", ["fight_death", "fight_your_hit", "fight_other_hit", "fight_hit_on_you", "fight_skill"]),
    ("Colourf", ["wiznet", "say", "say_text", "tell_text", "reply_text"]),
    ("Colourg", ["auction_text", "gossip_text", "music_text", "question_text", "answer_text"]),
];

pub(super) fn chosen(section: &mut Section) -> Map<String, String> {
    let saved = LINES.into_iter().filter_map(|(key, roles)| Some(roles.into_iter().zip(section.numbers::<5>(key)?)));
    let changed = |(role, digits): (&str, i32)| {
        // The digits are for a bell, brightness and hue.
        let hue = HUES.get(usize::try_from(digits % 10).ok()?)?;
        let colour = if digits / 10 % 10 == 0 { hue.to_string() } else { format!("bright {hue}") };
        (CLASSIC.colour.get(role)?.colour != colour).then(|| (role.to_owned(), colour))
    };
    saved.flatten().filter_map(changed).collect()
}
