//! Any text as a mobprog: it compiles, its faults have lines, and running it leaves the world whole.

#![no_main]

use runehold_fuzz::{Play, load};
use runehold_game::mobprog;
use runehold_world::{Content, Ruleset};
use std::sync::{Arc, LazyLock};

const YARD: &str = r#"version = 1
room = [{ vnum = 1, name = "The Yard", exits.north = { to = 2 } }, { vnum = 2, name = "The Lane" }]
item = [{ vnum = 1, name = "an apple", keywords = "apple", wear = ["take"] }]
mob = [{ vnum = 1, name = "the porter", keywords = "porter", progs = [{ trigger = "speech", mobprog = 1, phrase = "go" }] }]
mobprog = [{ vnum = 1, code = "say" }]
resets = [{ do = "mob", mob = 1, room = 1, limit = 1 }]
"#;

static WORLD: LazyLock<(Arc<Ruleset>, Content)> = LazyLock::new(|| {
    let loaded = load("yard.toml", YARD.as_bytes());
    assert!(!loaded.has_errors(), "{:?}", loaded.diagnostics);
    (Arc::new(loaded.ruleset), loaded.content)
});

libfuzzer_sys::fuzz_target!(|code: &str| {
    let (ruleset, content) = &*WORLD;
    let mut area = runehold_world::Area::clone(&content.areas()[0]);
    area.mobprog[0].code = code.into();
    let content = Arc::new(Content::new(vec![area]));
    assert!(mobprog::faults(&content, ruleset).iter().all(|(_, fault)| fault.line > 0));
    let mut play = Play::new(ruleset, &content);
    play.join(1, "Ana");
    play.line(1, "say go");
    play.wait(10);
    play.finish();
});
