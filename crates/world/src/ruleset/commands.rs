//! What players may type, where they talk, and how they see the answer.

use crate::template::schema;
use crate::{Name, PlayerFlag, Position, Rank, Span};
use serde::{Deserialize, Serialize};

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
        /// An abbreviation passes it by, so that it takes none from a later command or a social.
        unabbreviated: bool,
        /// Left out of the lists of commands.
        unlisted: bool,
        /// In place of the built-in help.
        help: String,
        /// The command that it goes just ahead of in the table.
        before: Option<String>,
        /// Nobody can use it, by this name or another.
        off: bool,
    }

    RankRule {
        /// What `who` shows in place of a class.
        badge: String,
        /// The lowest of ROM's immortal levels that is imported as this rank.
        rom_level: Option<i32>,
        /// The rank that it is just below.
        before: Option<String>,
    }

    /// The command with the same name speaks on it, and says who may: those below its rank do not hear it either.
    ChannelRule {
        /// What it is for.
        about: String,
        reach: Reach,
        /// What the speaker reads, and the hearers: `$n` is the speaker, `$t` the words and `$T` the channel.
        you: String = "[$T] You: $t".into(),
        others: String = "[$T] $n: $t".into(),
        /// The flag of those who have switched it off: "no" and its name, unless given.
        off_flag: Option<PlayerFlag>,
        /// Players cannot switch it off.
        always_on: bool,
        /// The flag with which staff stop someone from speaking on it.
        penalty: PlayerFlag = PlayerFlag::NOCHANNELS,
        /// Sleepers miss it.
        aloud: bool,
        /// `quiet` does not shut it out.
        urgent: bool,
        /// The speaker's wait state.
        delay: Span,
    }

    BoardRule {
        /// What it is for.
        about: String,
        /// The least ranks that may read and write, and the least level at which a player may write.
        read: Rank = Rank::PLAYER,
        write: Rank = Rank::PLAYER,
        level: i32,
        /// Whom every note on it is to. If that is nobody, the writer says.
        to: Vec<String>,
        /// No note on it may be to everyone.
        private: bool,
        /// How long a note stays. 0 is for ever.
        days: u32 = 60,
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

/// Who can hear a channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    #[default]
    World,
    Area,
    Clan,
    Group,
}

impl ChannelRule {
    /// None for a channel that cannot be switched off.
    pub fn switch(&self, name: &str) -> Option<PlayerFlag> {
        (!self.always_on).then(|| self.off_flag.unwrap_or_else(|| PlayerFlag::new(&format!("no{name}"))))
    }
}
