//! The data of a Runehold game: ruleset, templates, entities, clock and dice.
