//! The promises of docs/reliability.md, kept by the real program.

mod backups;
mod clients;
mod crashes;
mod edits;
#[allow(dead_code, reason = "the server tests use the rest")]
#[path = "../server/harness.rs"]
mod harness;
mod kills;
mod operators;
mod passwords;
mod restarts;
mod sample;
mod scenarios;

use harness::{Client, Folder};
use runehold_store::Store;
use runehold_world::{Body, Saved};

const GOODS: &str = r#"
version = 1
room = [{ vnum = 10, name = "The Attic", flags = ["indoors"] }]
mob = [{ vnum = 10, name = "a hound", keywords = "hound", traits.flags = ["sentinel"] }]
item = [
  { vnum = 10, name = "a ruby", keywords = "ruby", type = "jewelry", cost = 20, wear = ["take"] },
  { vnum = 11, name = "a pack", keywords = "pack", wear = ["take", "about"], container = { capacity = 500 }, modifiers = [{ stat = ["hitroll", 3] }] },
  { vnum = 12, name = "a pouch", keywords = "pouch", wear = ["take"], container = { capacity = 100 } },
]
"#;

/// The house, with an attic and some goods in a second area.
fn furnished() -> Folder {
    let folder = Folder::house();
    folder.write("areas/loft.toml", GOODS);
    folder
}

fn give(folder: &Folder, name: &str, vnums: &[u32]) {
    vnums.iter().for_each(|vnum| drop(folder.eval(&format!("world.spawn('item', {vnum}, world.player('{name}'))"))));
}

fn quit(mut client: Client) {
    client.send("quit");
    assert!(client.rest().contains("saved"));
}

/// All that is on the disk, absent players included.
fn saved(folder: &Folder) -> Saved {
    Store::copy_of(&folder.path("runehold-data/world.sqlite")).unwrap().everything().unwrap()
}

/// The ids of the items from the goods' area, and what all coins are worth in silver.
fn wealth(saved: &Saved) -> (Vec<u64>, i64) {
    let (mut items, mut coins) = (Vec::new(), 0);
    for record in &saved.records {
        coins += record.situation.vitals.as_ref().map_or(0, |purse| purse.gold * 100 + purse.silver);
        if let Body::Item(item) = &record.substance.as_ref().unwrap().body {
            coins += item.money.as_ref().map_or(0, |pile| pile.gold * 100 + pile.silver);
            items.extend((item.vnum.0 >= 10).then_some(record.id.0));
        }
    }
    items.sort_unstable();
    (items, coins)
}

fn number_from_environment(name: &str, usual: usize) -> usize {
    std::env::var(name).map_or(usual, |number| number.parse().expect("a number"))
}

fn bot_name(number: usize) -> String {
    "Bot".chars().chain([676, 26, 1].map(|place| (b'a' + (number / place % 26) as u8) as char)).collect()
}
