//! The SQLite store that holds a running Runehold world.
