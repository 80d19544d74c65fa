//! What the targets share: a world from bytes, and a game on it whose invariants are checked at the end.

use runehold_formats::{ImportSettings, LoadedWorld, Source};
use runehold_game::{Conjured, Game, Input, NoScripts, Settings};
use runehold_session::{SessionId, ToWorld};
use runehold_world::{Content, Id, Ruleset, Saved, Span, World};
use std::{rc::Rc, sync::Arc, sync::LazyLock};

pub static VILLAGE: LazyLock<(Arc<Ruleset>, Arc<Content>)> = LazyLock::new(|| {
    let starter = Source::Path(concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/runehold/starter").into());
    let LoadedWorld { ruleset, content, .. } = runehold_formats::load(&starter, &ImportSettings::default()).unwrap();
    (Arc::new(ruleset), Arc::new(content))
});

/// Loads a world whose only area is this file.
pub fn load(name: &str, bytes: &[u8]) -> LoadedWorld {
    let folder = std::env::temp_dir().join(format!("runehold-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(name), bytes).unwrap();
    let loaded = runehold_formats::load(&Source::Path(folder.join(name)), &ImportSettings::default()).unwrap();
    std::fs::remove_dir_all(folder).unwrap();
    loaded
}

pub struct Play(pub Game);

impl Play {
    pub fn new(ruleset: &Arc<Ruleset>, content: &Arc<Content>) -> Self {
        let world = World::new(Arc::clone(ruleset), Arc::clone(content), Saved::fresh(1));
        Self(Game::new(world, "Fuzz".into(), Settings::default(), Rc::new(NoScripts)))
    }

    pub fn join(&mut self, session: u64, name: &str) -> Id {
        self.0
            .conjure_player(SessionId(session), Conjured { name: name.into(), level: 30, ..Conjured::default() })
            .unwrap()
    }

    /// Types a line as the gateway would pass it on, and lets a second go by.
    pub fn line(&mut self, session: u64, line: &str) {
        let text = line.chars().filter(|letter| !letter.is_control()).collect();
        self.0.handle(Input::Gateway(ToWorld::Line { session: SessionId(session), text }));
        self.wait(1);
    }

    pub fn wait(&mut self, seconds: u64) {
        self.0.handle(Input::Clock { now: self.0.world().now() + Span::seconds(seconds), unix_seconds: 1_800_000_000 });
        self.0.take_output();
    }

    /// The world must be whole, and all of it must be fit to save and read back.
    pub fn finish(mut self) {
        assert_eq!(self.0.world().audit(), [""; 0]);
        for record in self.0.world_mut().take_changes().records {
            let json = serde_json::to_string(&(record.situation, record.substance)).unwrap();
            serde_json::from_str::<(runehold_world::Situation, Option<runehold_world::Substance>)>(&json).unwrap();
        }
    }
}
