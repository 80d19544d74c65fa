//! The `[game]` table of `runehold.toml`.

use runehold_world::Span;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How long a step keeps a player from the next command.
    pub walk_delay: Span,
    /// Percent of the usual moves that a step costs.
    pub walk_cost: u32,
    /// Whether rooms and containers are restocked only while no player is in the area.
    pub resets_wait: bool,
    /// How long a player whose connection has dropped stays in the world.
    pub link_grace: Span,
    /// How long a player may type nothing before waiting in the void, and before being logged out. 0 is for ever.
    pub idle_void: Span,
    pub idle_quit: Span,
    /// How long a thing lies where it was left before it is cleared away. 0 is for ever.
    pub litter: Span,
    #[serde(skip)]
    pub import: Import,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            walk_delay: Span(250),
            walk_cost: 100,
            resets_wait: true,
            link_grace: Span::seconds(600),
            idle_void: Span::TICK.times(12),
            idle_quit: Span::TICK.times(31),
            litter: Span::seconds(24 * 3600),
            import: Import::default(),
        }
    }
}

/// What mobprogs need to know from the importer.
#[derive(Clone, Debug, Default)]
pub struct Import {
    /// `if rand N` is false N times in a hundred.
    pub reversed_rand: bool,
    /// An item's five values as ROM numbers them, for `if objval0`.
    pub item_values: Option<fn(&runehold_world::ItemTemplate) -> [i64; 5]>,
}
