//! Runehold's Luau sandbox and script API.
