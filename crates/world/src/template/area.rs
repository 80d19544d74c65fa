//! One file's worth of world.

use super::{Extra, ItemTemplate, MobTemplate, Reset, RoomTemplate, Vnum};
use crate::Rank;
use std::sync::Arc;

schema! {
    Area {
        /// What the store knows the area by: its file's name, without the ending.
        key: String,
        /// Empty for a file of helps or socials, which is no place.
        name: String,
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
