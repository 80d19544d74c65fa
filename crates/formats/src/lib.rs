//! Readers for Runehold's native files and for ROM areas and player files.
