//! Any bytes as a ROM player file: every fault can be shown, and whoever is read can be put in a world and saved.

#![no_main]

use runehold_formats::{Diagnostics, ImportSettings, rom::player};
use runehold_fuzz::{Play, VILLAGE};
use runehold_world::Password;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ((ruleset, content), mut diagnostics) = (&*VILLAGE, Diagnostics::default());
    let read = player::read("player/Wren", bytes, &ImportSettings::default(), ruleset, content, &mut diagnostics);
    diagnostics.into_vec().iter().for_each(|diagnostic| drop(diagnostic.render(false)));
    if let Some(player) = read {
        let mut play = Play::new(ruleset, content);
        player.install(play.0.world_mut(), Password::Unset);
        play.finish();
    }
});
