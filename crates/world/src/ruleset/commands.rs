//! What players may type, and how they see the answer.

use crate::template::schema;
use crate::{Position, Rank};

schema! {
    CommandRule {
        /// The command that this is another name for.
        runs: Option<String>,
        /// The least position, level and rank that it needs.
        position: Position = Position::Dead,
        level: i32,
        rank: Rank = Rank::PLAYER,
        /// An abbreviation stops here, and does not run it.
        whole_word: bool,
        /// Left out of the lists of commands.
        unlisted: bool,
        /// In place of the built-in help.
        help: String,
    }

    RankRule {
        /// What `who` shows in place of a class.
        badge: String,
        /// The lowest of ROM's immortal levels that is imported as this rank.
        rom_level: Option<i32>,
    }

    LoginStep {
        question: String,
        /// With none, any line is an answer.
        choices: Vec<String>,
    }

    ColourRule {
        /// The letter that selects it in markup.
        code: char,
        /// Such as `cyan`, `bright red`, `208` or `#ff8800`.
        colour: String,
    }
}
