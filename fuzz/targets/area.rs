//! Any bytes as an area, ROM's or native: every fault can be shown, and whatever loads can be stocked and saved.

#![no_main]

use runehold_fuzz::{Play, load};
use std::sync::Arc;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loaded = load(if bytes.starts_with(b"version") { "fuzz.toml" } else { "fuzz.are" }, bytes);
    loaded.diagnostics.iter().for_each(|diagnostic| drop(diagnostic.render(false)));
    if loaded.playable {
        let mut play = Play::new(&Arc::new(loaded.ruleset), &Arc::new(loaded.content));
        play.join(1, "Ana");
        play.line(1, "get all");
        play.finish();
    }
});
