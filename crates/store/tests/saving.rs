//! Worlds are saved and loaded, through working and failing disks.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runehold_store::{Error, Store, Writer};
use runehold_world::template::{DoorState, Way};
use runehold_world::*;
use rusqlite::Connection;
use serde_json::json;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

const HALL: Id = Id(1);

fn content(lamp: Option<&str>) -> Arc<Content> {
    let lamps = lamp.map(|name| json!({ "vnum": 1, "name": name, "weight": 5 }));
    let area = json!({
        "key": "house",
        "room": [{ "vnum": 1, "exits": { "north": { "to": 2, "door": {} } } }, { "vnum": 2 }, { "vnum": 3 }],
        "mob": [{ "vnum": 1, "name": "a cat" }],
        "item": Vec::from_iter(lamps),
    });
    Arc::new(Content::new(vec![serde_json::from_value(area).unwrap()]))
}

fn start(store: &mut Store, content: Arc<Content>) -> World {
    let saved = store.load(content.templates()).unwrap().unwrap_or_else(|| Saved::fresh(u64::MAX));
    let mut ruleset = Ruleset::default();
    ruleset.effect.insert(EffectName::new("glow"), Default::default());
    World::new(Arc::new(ruleset), content, saved)
}

fn save(world: &mut World, store: &mut Store) -> Result<(), Error> {
    store.add(world.take_changes());
    store.commit()
}

fn add_player(world: &mut World, room: Id) -> Id {
    let character = world.create(Character::new(Nature::Player(Box::default()), Sex::Female), room);
    let (name, password) = (format!("Ana{character}"), Password::Argon2("hash".into()));
    world.set_account(Account { character, name, password, rank: Rank::PLAYER });
    character
}

fn add_lamp(world: &mut World, place: Id) -> Id {
    let lamp = Instance::of(Arc::clone(world.content().item(Vnum(1)).unwrap()));
    world.create(Item::new(lamp, None), place)
}

/// All that can be seen of a world from outside.
fn portrait(world: &World) -> Vec<String> {
    let entity = |id| {
        let it = world.get(id).unwrap();
        let grips: Vec<_> = world.item(id).into_iter().flat_map(Item::grips).collect();
        let place = (it.location(), it.arrived(), it.contents(), it.effects(), grips, world.vitals(id));
        let annex = (it.state().filter(|state| !state.is_empty()), it.watches(), it.is_frozen());
        let (body, name) = (serde_json::to_string(it.body()).unwrap(), world.item(id).map(|item| &item.name));
        format!("{id} {body} {name:?} {place:?} {annex:?} {:?} {:?}", it.timers(), world.clock_of(id))
    };
    let accounts = world.accounts().map(|account| serde_json::to_string(account).unwrap());
    let rest = format!("{:?} {:?} {:?}", world.now(), world.next_due(), world.players());
    world.census().into_iter().map(entity).chain(accounts).chain([rest]).collect()
}

/// One change, picked by numbers, to whatever the world has that suits it.
fn change(world: &mut World, (what, first, second): (u8, usize, usize)) -> Option<()> {
    let pick = |index: usize, suits: &dyn Fn(Id) -> bool| {
        let ids: Vec<Id> = world.census().into_iter().filter(|&id| suits(id)).collect();
        ids.get(index % ids.len().max(1)).copied()
    };
    let (any, room) = (pick(first, &|_| true)?, pick(second, &|id| world.room(id).is_some())?);
    let (item, character) =
        (pick(first, &|id| world.item(id).is_some()), pick(first, &|id| world.vitals(id).is_some()));
    let holder = pick(second, &|id| world.room_of(id).is_some() && world.effect(id).is_none())?;
    let number = second as i32;
    match what {
        0 => drop(add_player(world, room)),
        1 => drop(add_lamp(world, holder)),
        2 => {
            let sheet = Instance::of(Arc::clone(world.content().mob(Vnum(1))?));
            world.create(Character::new(Nature::Mob(Mob { sheet, home: Some(room) }), Sex::Male), room);
        }
        3 => {
            let effect = world.create(Effect::new(EffectName::new("glow")), holder);
            world.review_clock(effect);
        }
        4 => world.place(character?, room),
        5 => world.place(item.filter(|&item| world.outward(holder).all(|outer| outer != item))?, holder),
        6 => world.remove(item?),
        7 => {
            world.remove(character?);
            world.close_account(character?);
        }
        8 => world.sheet_mut(item?)?.name = format!("a \"lamp\" №{number}"),
        9 => world.vitals_mut(character?)?.gold = world.luck().between(0, 1000),
        10 => world.state_mut(any)?.set(Key::Integer(number.into()), Value::Number(f64::from(number) / 7.0)),
        11 => world.schedule(any, Span(second as u64), Event::Routine(Routine::DECAY)),
        12 => drop(world.take_timer(world.next_due()?)),
        13 => world.set_now(world.now() + Span(second as u64)),
        14 => world.room_mut(HALL)?.set_door(Direction::new("north"), [DoorState::Open, DoorState::Locked][first % 2]),
        15 => world.set_frozen(holder, first % 2 == 0),
        16 => {
            world.character(world.location(item?)?)?;
            world.set_grip(item?, Way::Wear, Some(Grip { slot: Some(Slot::new("head")), ..Grip::default() }));
        }
        17 => {
            let serial = world.next_serial();
            world.add_watch(any, Watch { serial, priority: number, criteria: Vec::new() });
        }
        _ => world.shelve(character.filter(|&id| world.player(id).is_some())?),
    }
    Some(())
}

fn bring_back(world: &mut World, store: &Store, which: usize) {
    let away: Vec<Id> = world.accounts().map(|account| account.character).filter(|&id| !world.exists(id)).collect();
    if let Some(&character) = away.get(which % away.len().max(1)) {
        world.unshelve(store.shelf(character).unwrap());
        assert!(world.exists(character));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    /// The twin is never restarted, and its store never commits: it is served from the backlog alone.
    #[test]
    fn a_world_that_is_saved_and_loaded_is_the_same(steps in vec((0..25u8, 0..99usize, 0..99usize), 0..120)) {
        let (mut store, mut backlog) = (Store::in_memory().unwrap(), Store::in_memory().unwrap());
        let [mut world, mut twin] = [&mut store, &mut backlog].map(|store| start(store, content(Some("a lamp"))));
        let returns = steps.iter().filter(|step| step.0 == 0).map(|_| (21, 0, 0));
        for step in steps.iter().copied().chain([(24, 0, 0)]).chain(returns).chain([(24, 0, 0)]) {
            match step.0 {
                ..=20 => prop_assert_eq!(change(&mut world, step), change(&mut twin, step)),
                21 => for (world, store) in [(&mut world, &mut store), (&mut twin, &mut backlog)] {
                    store.add(world.take_changes());
                    bring_back(world, store, step.1);
                },
                22 => store.add(world.take_changes()),
                23 => save(&mut world, &mut store).unwrap(),
                _ => {
                    save(&mut world, &mut store).unwrap();
                    world = start(&mut store, content(Some("a lamp")));
                    prop_assert_eq!(portrait(&world), portrait(&twin));
                    prop_assert_eq!(world.audit(), Vec::<String>::new());
                }
            }
        }
    }

    #[test]
    fn a_rescue_leaves_the_world_whole_and_takes_nothing(steps in vec((0..23u8, 0..99usize, 0..99usize), 0..160)) {
        let mut store = Store::in_memory().unwrap();
        let mut world = start(&mut store, content(Some("a lamp")));
        let ana = add_player(&mut world, HALL);
        let sheet = Instance::of(Arc::clone(world.content().mob(Vnum(1)).unwrap()));
        let cat = world.create(Character::new(Nature::Mob(Mob { sheet, home: None }), Sex::Male), HALL);
        world.set_master(cat, Some(ana));
        world.player_mut(ana).unwrap().pet = Some(cat);
        for holder in [ana, ana, cat] {
            let outer = add_lamp(&mut world, holder);
            add_lamp(&mut world, outer);
        }
        let play = |steps: &[(u8, usize, usize)], world: &mut World, store: &mut Store| {
            for &step in steps {
                if step.0 <= 18 { _ = change(world, step) } else { bring_back(world, store, step.1) }
                save(world, store).unwrap();
            }
            save(world, store).unwrap();
            store.everything().unwrap()
        };
        let (before, after) = steps.split_at(steps.len() / 3);
        let (backup, today) = (play(before, &mut world, &mut store), play(after, &mut world, &mut store));
        prop_assume!(backup.accounts.iter().any(|account| account.character == ana));
        let rescue = runehold_store::rescue(&format!("Ana{ana}"), backup, today.clone()).unwrap();
        store.add(rescue.changes);
        store.commit().unwrap();

        let restored = store.everything().unwrap().records;
        for was in today.records.iter().filter(|was| !matches!(was.substance.as_ref().unwrap().body, Body::Effect(_))) {
            let is = restored.iter().find(|is| is.id == was.id).unwrap();
            let gold = |record: &Record| record.situation.vitals.as_ref().map(|purse| purse.gold);
            prop_assert!(is == was || is.shelf == Some(ana) && gold(is) >= gold(was), "{was:?} became {is:?}");
        }
        let mut world = start(&mut store, content(Some("a lamp")));
        (0..today.accounts.len() + 1).for_each(|_| bring_back(&mut world, &store, 0));
        prop_assert_eq!((world.exists(ana), world.audit()), (true, Vec::new()));
    }
}

/// A file that holds one player with a lamp, in the game.
struct Disk {
    _folder: tempfile::TempDir,
    path: PathBuf,
    ana: Id,
    lamp: Id,
}

impl Disk {
    fn new() -> (Self, Store, World) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.sqlite");
        let mut store = Store::open(&path).unwrap();
        let mut world = start(&mut store, content(Some("a lamp")));
        let ana = add_player(&mut world, HALL);
        let lamp = add_lamp(&mut world, ana);
        save(&mut world, &mut store).unwrap();
        (Self { _folder: folder, path, ana, lamp }, store, world)
    }

    fn run(&self, sql: &str) {
        Connection::open(&self.path).unwrap().execute_batch(sql).unwrap();
    }

    /// Commits fail part of the way through.
    fn fill(&self) {
        self.run("CREATE TRIGGER full BEFORE INSERT ON substance BEGIN SELECT RAISE(FAIL, 'disk is full'); END");
    }

    fn reopen(&self, lamp: Option<&str>) -> (Store, World) {
        let mut store = Store::open(&self.path).unwrap();
        let world = start(&mut store, content(lamp));
        (store, world)
    }
}

#[test]
fn a_failed_commit_writes_nothing_and_loses_nothing() {
    let (disk, store, mut world) = Disk::new();
    let (before, writer) = (portrait(&world), Writer::start(store).unwrap());
    let commit = |world: &mut World| {
        let (sender, outcome) = mpsc::channel();
        writer.commit(world.take_changes(), move |done| sender.send(done.map_err(Error::to_string)).unwrap());
        outcome.recv().unwrap()
    };
    disk.fill();
    world.vitals_mut(disk.ana).unwrap().gold = 9;
    let second = add_lamp(&mut world, disk.ana);
    world.shelve(disk.ana);
    assert_eq!(commit(&mut world), Err("disk is full".into()));
    assert_eq!(portrait(&disk.reopen(Some("a lamp")).1), before);

    let (sender, shelf) = mpsc::channel();
    writer.load(disk.ana, move |records| sender.send(records.unwrap()).unwrap());
    world.unshelve(shelf.recv().unwrap());
    assert_eq!((world.contents(disk.ana), world.vitals(disk.ana).unwrap().gold), (&[disk.lamp, second][..], 9));

    disk.run("DROP TRIGGER full");
    assert_eq!(commit(&mut world), Ok(()));
    assert_eq!(portrait(&disk.reopen(Some("a lamp")).1), portrait(&world));
}

#[test]
fn an_import_is_written_with_its_name_or_not_at_all() {
    let (disk, mut store, mut world) = Disk::new();
    disk.fill();
    add_player(&mut world, HALL);
    store.add_import(world.take_changes(), ["Bo".to_owned()]);
    assert!(store.commit().is_err());
    assert!(disk.reopen(None).0.imported().unwrap().is_empty());
    disk.run("DROP TRIGGER full");
    store.commit().unwrap();
    let (store, world) = disk.reopen(None);
    assert_eq!((store.imported().unwrap(), world.players().len()), (["bo".to_owned()].into(), 2));
}

#[test]
fn a_shelved_item_outlives_its_template_in_the_last_form_that_was_known() {
    let (disk, mut store, mut world) = Disk::new();
    world.shelve(disk.ana);
    save(&mut world, &mut store).unwrap();
    for lamp in [Some("a brass lamp"), None] {
        let (mut store, mut world) = disk.reopen(lamp);
        let stand_in = Instance::one_off(ItemTemplate { vnum: Vnum(1), ..ItemTemplate::default() });
        world.create(Item::new(stand_in, None), HALL);
        save(&mut world, &mut store).unwrap();
    }
    let (store, mut world) = disk.reopen(None);
    assert!(!world.exists(disk.lamp));
    world.unshelve(store.shelf(disk.ana).unwrap());
    assert_eq!(world.item(disk.lamp).unwrap().name, "a brass lamp");
}

#[test]
fn deeply_nested_state_comes_back() {
    let (disk, mut store, mut world) = Disk::new();
    let nest = |inner: Table, _| Table::from(vec![("inner".into(), inner.into())]);
    *world.state_mut(Id::WORLD).unwrap() = (0..60).fold(Table::default(), nest);
    save(&mut world, &mut store).unwrap();
    assert_eq!(portrait(&disk.reopen(Some("a lamp")).1), portrait(&world));
}

#[test]
fn a_damaged_row_is_named() {
    for (damage, named) in [
        ("UPDATE substance SET json = '{' WHERE id = LAMP", "substance of entity LAMP"),
        ("DELETE FROM substance WHERE id = LAMP", "substance of entity LAMP"),
        ("UPDATE situation SET json = '{} x' WHERE id = LAMP", "situation of entity LAMP"),
        ("UPDATE account SET json = '[]'", "account of character"),
        ("DELETE FROM clock", "clock"),
    ] {
        let (disk, ..) = Disk::new();
        let fill_in = |text: &str| text.replace("LAMP", &disk.lamp.to_string());
        disk.run(&fill_in(damage));
        let error = Store::open(&disk.path).and_then(|mut store| store.load(&Templates::default())).unwrap_err();
        assert!(error.to_string().contains(&fill_in(named)), "{damage}: {error}");
    }
}

#[test]
fn a_newer_format_is_refused_untouched() {
    let (disk, store, _) = Disk::new();
    drop(store);
    disk.run("PRAGMA journal_mode = DELETE; PRAGMA user_version = 99");
    let before = std::fs::read(&disk.path).unwrap();
    assert!(matches!(Store::open(&disk.path), Err(Error::Newer { found: 99, .. })));
    assert!(std::fs::read(&disk.path).unwrap() == before);
}

#[test]
fn a_shelf_is_found_without_a_scan() {
    let (disk, ..) = Disk::new();
    let query = "EXPLAIN QUERY PLAN SELECT json, id FROM situation WHERE shelf IS ?1";
    let plan: String = Connection::open(&disk.path).unwrap().query_row(query, [None::<i64>], |row| row.get(3)).unwrap();
    assert!(plan.starts_with("SEARCH"), "{plan}");
}
