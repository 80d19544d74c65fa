//! ROM's file formats: its tokens, what its numbers stand for, its areas and its player files.

mod affect;
pub(crate) mod area;
mod colour;
mod cursor;
pub mod papers;
pub mod player;
pub mod tables;
mod values;

pub use affect::{BitSet, modifiers};
pub use colour::ColourCodes;
pub use cursor::{Cursor, Fault};
pub use values::{ItemValue, item_numbers, item_values, set_item_values, vnum};
