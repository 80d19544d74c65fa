//! What a game keeps on file: boards, the notes on them, and who may come in. Each is an entity, and so is saved by
//! itself. The world holds the gate and the boards, and each board holds its notes.

use crate::template::schema;
use crate::{Id, Map, Rank};
use ipnet::IpNet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Paper {
    Gate(Gate),
    /// By its name in the ruleset. The notes of a board that has gone from there are kept.
    Board(String),
    Note(Note),
    Draft(crate::Draft),
}

schema! {
    /// Its subject and text are as a player typed them. Times are Unix seconds.
    Note {
        author: String,
        /// Names of players, clans and ranks, or `all` or `staff`.
        to: Vec<String>,
        subject: String,
        text: String,
        /// Later than that of the note before it, so a reader's place on a board is one such time.
        posted: i64,
        expires: Option<i64>,
    }

    Gate {
        bans: Vec<Ban>,
        staff_only: bool,
        no_newcomers: bool,
        /// Whether a character is barred, whatever the flag that it was imported with says.
        denied: Map<Id, bool>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ban {
    pub range: IpNet,
    pub bars: Barred,
    /// The least rank that may lift it.
    pub rank: Rank,
    /// When it lapses, in Unix seconds.
    pub until: Option<i64>,
}

/// Whom a ban keeps out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Barred {
    All,
    Newbies,
    /// All but characters with the `permit` flag.
    Permit,
}

impl Barred {
    pub const ALL: [Self; 3] = [Self::All, Self::Newbies, Self::Permit];

    pub fn word(self) -> &'static str {
        ["all", "newbies", "permit"][self as usize]
    }
}

impl Ban {
    /// Reads `192.0.2.7`, `192.0.2.0/24`, `2001:db8::/32`, or `192.0.2.*` as ROM has it.
    pub fn read_range(text: &str) -> Option<IpNet> {
        let Some(start) = text.strip_suffix('*') else {
            let range = text.parse().or_else(|_| text.parse().map(|one: std::net::IpAddr| one.to_canonical().into()));
            return range.ok().as_ref().map(IpNet::trunc);
        };
        let start = start.trim_end_matches('.');
        let given = start.split('.').count();
        format!("{start}{}/{}", ".0".repeat(4usize.checked_sub(given)?), given * 8).parse().ok()
    }
}
