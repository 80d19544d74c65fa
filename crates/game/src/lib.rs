//! The Runehold game as a deterministic state machine.
