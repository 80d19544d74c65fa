//! Data that earlier versions saved still loads. `samples/N.sql` is a store in format N. The one for this format is
//! made by `cargo test -p runehold --test promises -- --ignored write_the_sample`; never change one that was released.

use crate::harness::{Folder, PASSWORD};
use crate::{quit, saved};
use runehold_store::Store;
use rusqlite::{Connection, types::Value};
use std::fs;
use std::path::{Path, PathBuf};

const SCRIPT: &str = "
    behaviour { name = 'sample', apply = { get = function() end }, events = { ring = function() end } }
    effect { name = 'sample', class = 'x', duration = 90000, events = { ring = function() end } }
";

const FURNISH: &str = "
    for _, who in world.players() do
        local bag = world.spawn('item', ITEM, who)
        local heirloom = world.spawn('item', ITEM, who)
        bag.name, bag.keywords, bag.quality = 'a sample bag', 'sample', 70
        bag:set_part('container', { capacity = 9000 })
        bag:set_part('lid', nil)
        heirloom.name = 'an heirloom'
        heirloom:move(bag)
        heirloom:decay_in(90000)
        heirloom:attach('sample')
        heirloom:after(90000, 'ring', { 1, 'two' })
        watch { owner = heirloom, criteria = { { entities = { who } }, { actions = { 'get' } } } }
        who:add_effect('sample'):every(90000, 'ring')
        who.gold, who.state.kept = 77, { true, 1.5, 'three', [bag] = heirloom, inner = {} }
        world.spawn('mob', MOB, who.room).name = 'a sample beast'
        who.room.state.visited = true
    end
    world.state.era = 'first'
";

/// Parts of rows that every sample has.
const KINDS: [&str; 20] = [
    r#""body":"world""#,
    r#"{"area":"#,
    r#"{"room":"#,
    r#"{"mob":"#,
    r#"{"player":"#,
    r#"{"item":"#,
    r#"{"effect":"#,
    r#"{"board":"#,
    r#"{"note":"#,
    r#""bans":"#,
    r#"{"expiry":"#,
    r#"{"named":"#,
    r#"{"routine":"#,
    r#""every":"#,
    r#""watches":"#,
    r#""state":"#,
    r#""behaviours":"#,
    r#""paused_at":"#,
    r#""priming":"#,
    r#""argon2":"#,
];

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/promises/samples")
}

fn version(database: &Connection) -> u32 {
    database.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

fn rows(database: &Connection, query: &str) -> Vec<Vec<Value>> {
    let mut query = database.prepare(query).unwrap();
    let columns = query.column_count();
    query
        .query_map([], |row| (0..columns).map(|column| row.get(column)).collect())
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

fn dump(database: &Connection) -> String {
    let literal = |value: &Value| match value {
        Value::Null => "NULL".to_owned(),
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => format!("'{}'", text.replace('\'', "''")),
        other => panic!("the store has never held {other:?}"),
    };
    let mut sql = format!("PRAGMA user_version = {};\n", version(database));
    for entry in rows(database, "SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name") {
        let [Value::Text(sort), Value::Text(name), Value::Text(definition)] = &entry[..] else { panic!("{entry:?}") };
        sql += &format!("{definition};\n");
        for row in if sort == "table" { rows(database, &format!("SELECT * FROM {name}")) } else { Vec::new() } {
            sql += &format!("INSERT INTO {name} VALUES ({});\n", Vec::from_iter(row.iter().map(literal)).join(", "));
        }
    }
    sql
}

#[test]
#[ignore = "it replaces the sample of this format"]
fn write_the_sample() {
    let folder = Folder::empty();
    assert_eq!(folder.run(&["new", "."]).status, 0);
    folder.write("scripts/sample.luau", SCRIPT);
    let first = |sort| {
        let templates = folder.run(&["dump", ".", sort]).out;
        serde_json::from_str::<serde_json::Value>(templates.lines().next().unwrap()).unwrap()["vnum"].to_string()
    };
    let server = folder.serve();
    let (mut ana, _bo) = (server.create("Ana"), server.create("Bo"));
    folder.ctl(&["grant", "Ana", "admin"]);
    folder.eval(&FURNISH.replace("ITEM", &first("items")).replace("MOB", &first("mobs")));
    ana.play("alias l look\r\nban 192.0.2.0/24\r\nnote write\r\nA sample note\r\nIts text.\r\n@\r\nsave", "aved");
    quit(ana);
    folder.ctl(&["backup", "sample.sqlite"]);
    let database = Connection::open(folder.path("sample.sqlite")).unwrap();
    fs::write(samples().join(format!("{}.sql", version(&database))), dump(&database)).unwrap();
}

#[test]
fn every_sample_loads_whole_and_plays() {
    let mut formats = Vec::new();
    for sql in fs::read_dir(samples()).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()) {
        KINDS.iter().for_each(|kind| assert!(sql.contains(kind), "a sample has no {kind}"));
        // The house has none of the sample's areas or scripts.
        let folder = Folder::house();
        folder.write("runehold-data/world.sqlite", "");
        folder.sql().execute_batch(&format!("BEGIN; {sql} COMMIT;")).unwrap();
        let format = version(&folder.sql());
        assert_nothing_is_dropped(&folder);
        formats.push((format, version(&folder.sql())));

        let server = folder.serve();
        for name in ["Ana", "Bo"] {
            server.log_in(name, PASSWORD).play("look in sample", "an heirloom");
            let facts = format!(
                "local who = world.player('{name}') return `{{who.gold}} {{who.state.kept[3]}} {{world.state.era}}`"
            );
            assert_eq!(folder.eval(&facts), "77 three first");
        }
        let mut ana = server.log_in("Ana", PASSWORD);
        ana.play("note list", "A sample note");
        ana.play("save", "aved");
    }
    assert!(formats.iter().any(|(was, is)| was == is), "this format has no sample yet");
}

/// Every row is read and written again, and must come out as it went in: a field that has been renamed or removed
/// needs a migration.
fn assert_nothing_is_dropped(folder: &Folder) {
    let mut store = Store::open(&folder.path("runehold-data/world.sqlite")).unwrap();
    let leaves = || {
        let leaves = |table| {
            format!("SELECT '{table}', t.id, fullkey, atom FROM {table} t, json_tree(t.json) WHERE atom NOT NULL")
        };
        let all = ["clock", "situation", "substance", "account", "mob_template", "item_template"].map(leaves);
        let rows = rows(&folder.sql(), &all.join(" UNION ALL "));
        std::collections::BTreeSet::from_iter(rows.iter().map(|row| format!("{row:?}")))
    };
    let (before, runehold_world::Saved { clock, records, accounts, .. }) = (leaves(), saved(folder));
    folder.sql().execute_batch("DELETE FROM mob_template; DELETE FROM item_template").unwrap();
    store.add(runehold_world::Changes { clock, records, accounts, removed: Vec::new(), closed_accounts: Vec::new() });
    store.commit().unwrap();
    assert_eq!(Vec::from_iter(before.difference(&leaves())), [""; 0]);
}
