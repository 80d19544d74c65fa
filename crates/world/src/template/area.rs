//! One file's worth of world.

use super::{Extra, ItemTemplate, MobTemplate, Reset, RoomTemplate, Vnum};
use crate::Rank;
use std::sync::Arc;

described! {
    Area {
        /// What the store knows the area by: its file's name, without the ending.
        key: String,
        /// Empty for a file of helps or socials, which is no place.
        name: String,
        /// The ROM file that it loads in place of, from the world's folder.
        replaces: String,
        credits: String,
        builders: Vec<String>,
        security: i32,
        /// The lowest and highest vnum.
        vnums: [Vnum; 2],
        extra: Extra,
        resets: Vec<Reset>,
        room: Vec<Arc<RoomTemplate>>,
        mob: Vec<Arc<MobTemplate>>,
        item: Vec<Arc<ItemTemplate>>,
        mobprog: Vec<Mobprog>,
        help: Vec<Help>,
        social: Vec<Social>,
    }

    Mobprog {
        vnum: Vnum,
        code: String,
        #[serde(skip)]
        written: Written,
    }

    Help {
        /// Words and quoted phrases.
        keywords: String,
        /// The least level and rank that may read it.
        level: i32,
        rank: Rank = Rank::PLAYER,
        /// Shown without its keywords.
        untitled: bool,
        text: String,
    }

    /// What each side reads, with `$n` for the actor and `$N` for the target.
    Social {
        name: String,
        alone: String,
        alone_others: String,
        at: String,
        at_others: String,
        at_target: String,
        not_found: String,
        at_self: String,
        at_self_others: String,
    }
}

/// Where a mobprog's code begins. That is no part of what a file says, so any two are equal and none is written out.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Written {
    pub file: String,
    pub line: usize,
    /// Whether the file has the code line by line, and not as one string with escapes.
    pub is_spread: bool,
}

impl Written {
    /// The file's line for a line of the code. Both count from 1.
    pub fn line_of(&self, line: usize) -> usize {
        self.line + if self.is_spread { line.saturating_sub(1) } else { 0 }
    }
}

impl PartialEq for Written {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
