//! Styled text, apart from any terminal. The game builds it; the gateway decides how a client sees it.

mod ink;
mod markup;
mod reflow;
mod text;
mod wrap;

pub use ink::Ink;
pub use markup::{escape, strip};
pub use text::Text;
