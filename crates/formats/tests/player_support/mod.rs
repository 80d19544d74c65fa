//! Imports a player file into a fresh world, and brings the character back from the shelf as a login would.

use runehold_formats::rom::player::{self, StoredPassword};
use runehold_formats::{Diagnostic, Diagnostics, ImportSettings};
use runehold_world::*;
use std::sync::Arc;

pub struct Imported {
    pub world: World,
    pub id: Id,
    pub password: StoredPassword,
}

pub fn import(
    rules: &Arc<Ruleset>,
    content: &Arc<Content>,
    name: &str,
    bytes: &[u8],
) -> (Option<Imported>, Vec<Diagnostic>) {
    let mut diagnostics = Diagnostics::default();
    let read = player::read(name, bytes, &ImportSettings::default(), rules, content, &mut diagnostics);
    let imported = read.map(|read| {
        let mut world = World::new(Arc::clone(rules), Arc::clone(content), Saved::fresh(1));
        let password = read.password().clone();
        let id = read.install(&mut world, Password::Unset);
        assert!(!world.exists(id) && world.next_due().is_none() && world.account(id).is_some());
        let shelved = world.take_changes().records.into_iter().filter(|record| record.shelf == Some(id));
        let as_stored = |record: Record| {
            let text = serde_json::to_string(&record.substance).unwrap();
            Record { substance: serde_json::from_str(&text).unwrap(), ..record }
        };
        world.unshelve(shelved.map(as_stored).collect());
        assert_eq!(world.audit(), [""; 0]);
        Imported { world, id, password }
    });
    (imported, diagnostics.into_vec())
}

pub fn seconds_left(world: &World, id: Id) -> Option<u64> {
    world.time_left(id, |_| true).map(|left| left.0 / 1000)
}
