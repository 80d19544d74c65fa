//! Runehold's rules kernel: actions, watches, effects, stats, equipment and skills.
