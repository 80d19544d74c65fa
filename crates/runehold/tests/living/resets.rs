//! Areas restocking themselves, and mobs wandering.

use super::*;
use runehold_formats::Source;
use runehold_rules::{equipment, placing};
use runehold_world::template::{DoorState, Sort};
use std::collections::BTreeMap;

/// Three rooms in a row and one apart, using the town's mobs and items.
fn farm(resets: &str) -> Stage {
    let area = format!(
        "version = 1
        resets = [{resets}]
        mob = [{{ vnum = 100, name = 'a hen', keywords = 'hen', traits.flags = ['stay_area'] }}]
        room = [
          {{ vnum = 100, name = 'Barn', exits = {{ north = {{ to = 101 }}, south = {{ to = 12 }}, up = {{ to = 103, door = {{ state = 'closed' }} }} }} }},
          {{ vnum = 101, name = 'Coop', exits = {{ south = {{ to = 100 }}, north = {{ to = 102 }} }} }},
          {{ vnum = 102, name = 'Kitchen', flags = ['no_mob'] }},
          {{ vnum = 103, name = 'Loft' }},
        ]"
    );
    town_with(&[("areas/farm.toml", &area)])
}

fn all(stage: &Stage, sort: Sort, vnum: u32) -> Vec<Id> {
    stage.world().instances(sort, Vnum(vnum)).collect()
}

fn reset(stage: &mut Stage) {
    let area = stage.world().area_of(room(100)).unwrap();
    stage.game_mut().reset_area(area);
}

fn clear(stage: &mut Stage, sort: Sort, vnum: u32) {
    all(stage, sort, vnum).into_iter().for_each(|id| placing::destroy(stage.game_mut(), id).unwrap());
}

#[test]
fn mobs_keep_to_their_limits_and_come_with_their_gear() {
    let mut stage = farm(
        "{ do = 'mob', mob = 1, room = 100, limit = 3, room_limit = 2 }, { do = 'give', item = 2, slot = 'wielded' },
        { do = 'give', item = 4 }, { do = 'mob', mob = 1, room = 101, limit = 3, room_limit = 9 }",
    );
    let first = all(&stage, Sort::Mob, 1)[0];
    assert!(equipment::weapon(stage.world(), first).is_some() && stage.world().contents(first).len() == 2);
    (0..5).for_each(|_| reset(&mut stage));
    assert_eq!([100, 101].map(|vnum| stage.world().contents(room(vnum)).len()), [2, 1]);
    assert_eq!(all(&stage, Sort::Item, 2).len(), 2);
}

#[test]
fn an_item_at_its_limit_comes_one_time_in_five_and_those_away_do_not_count() {
    let mut stage = farm("{ do = 'mob', mob = 1, room = 100 }, { do = 'give', item = 15, limit = 1 }");
    let (ana, who) = player(&mut stage, "Ana", 10, 1);
    item(&mut stage, 15, who);
    let crowned = |stage: &mut Stage| {
        let once = |_: &i32| {
            clear(stage, Sort::Mob, 1);
            reset(stage);
            !stage.world().contents(all(stage, Sort::Mob, 1)[0]).is_empty()
        };
        (0..200).filter(once).count()
    };
    assert!((20..60).contains(&crowned(&mut stage)));
    stage.send(ana, "quit");
    assert_eq!(crowned(&mut stage), 200);
}

#[test]
fn rooms_and_containers_wait_for_players_to_leave_but_mobs_and_doors_do_not() {
    let mut stage = farm(
        "{ do = 'item', item = 2, room = 100 }, { do = 'item', item = 11, room = 100 },
        { do = 'put', item = 4, container = 11, count = 2 }, { do = 'mob', mob = 1, room = 101 },
        { do = 'door', room = 100, direction = 'up', state = 'closed' }",
    );
    let (ana, _) = player(&mut stage, "Ana", 100, 5);
    for line in ["open chest", "get bread chest", "get sword", "open up"] {
        stage.send(ana, line);
    }
    clear(&mut stage, Sort::Mob, 1);
    let counts = |stage: &Stage| {
        [(Sort::Item, 2), (Sort::Item, 4), (Sort::Mob, 1)].map(|(sort, vnum)| all(stage, sort, vnum).len())
    };
    ticks(&mut stage, 27);
    assert_eq!(counts(&stage), [1, 2, 0]);
    ticks(&mut stage, 3);
    assert_eq!(counts(&stage), [1, 2, 1]);
    says(&mut stage, ana, "up", "closed");

    stage.send(ana, "south");
    ticks(&mut stage, 7);
    assert_eq!(counts(&stage), [2, 3, 1]);
    let chest = stage.world().item(all(&stage, Sort::Item, 11)[0]).unwrap();
    assert_eq!(chest.lid.as_ref().unwrap().state, DoorState::Closed);
    assert_eq!(stage.world().item(all(&stage, Sort::Item, 2)[1]).unwrap().cost, 0);
}

#[test]
fn an_area_that_nobody_visits_resets_seldom() {
    let mut stage = farm("{ do = 'mob', mob = 1, room = 101 }");
    clear(&mut stage, Sort::Mob, 1);
    ticks(&mut stage, 53);
    assert!(all(&stage, Sort::Mob, 1).is_empty());
    ticks(&mut stage, 10);
    assert_eq!(all(&stage, Sort::Mob, 1).len(), 1);
}

#[test]
fn a_shuffle_deals_out_only_the_first_directions() {
    let mut stage = farm("{ do = 'shuffle', room = 100, directions = 4 }");
    let mut ways = std::collections::BTreeSet::new();
    for _ in 0..50 {
        reset(&mut stage);
        ways.extend(
            stage.world().room(room(100)).unwrap().exits().map(|(way, exit)| (exit.to.unwrap().0, way.as_str())),
        );
    }
    assert_eq!([12, 101, 103].map(|to| ways.iter().filter(|way| way.0 == to).count()), [4, 4, 1]);
}

#[test]
fn mobs_wander_where_they_may_and_only_once_a_player_has_come() {
    let mut stage = farm("{ do = 'mob', mob = 100, room = 100, limit = 1 }, { do = 'mob', mob = 1, room = 100 }");
    let [hen, porter] = [100, 1].map(|vnum| all(&stage, Sort::Mob, vnum)[0]);
    let haunts = |stage: &mut Stage| {
        let step = |_| {
            ticks(stage, 1);
            place(stage, hen).unwrap().0
        };
        Vec::from_iter((0..600).map(step).collect::<std::collections::BTreeSet<_>>())
    };
    assert_eq!(haunts(&mut stage), [100]);
    player(&mut stage, "Ana", 103, 1);
    assert_eq!((haunts(&mut stage), place(&stage, porter)), (vec![100, 101], Some(room(100))));
}

#[test]
fn the_stock_world_is_first_stocked_as_plain_rom_stocks_it() {
    let shared = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let read = |name: &str| std::fs::read_to_string(shared.join("rom/oracle").join(name));
    let (Ok(placement), Ok(totals)) = (read("mob_placement.jsonl"), read("instances.json")) else {
        return eprintln!("skipped: the reference files are not here");
    };
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let row = |line| ["room", "mob", "count"].map(|field| json(line)[field].as_u64().unwrap());
    let expected: BTreeMap<_, _> = placement.lines().map(row).map(|[room, mob, count]| ((room, mob), count)).collect();

    let stage = Stage::of(Source::Path(shared.join("corpus/quickmud")));
    let (world, mut placed) = (stage.world(), BTreeMap::<_, u64>::new());
    for (id, mob) in world.census().into_iter().filter_map(|id| Some((id, world.mob(id)?))) {
        *placed.entry((world.location(id).unwrap().0, mob.sheet.vnum.0.into())).or_default() += 1;
    }
    assert_eq!(placed.values().sum::<u64>(), 2168);
    assert!(placed == expected, "{:?}", placed.iter().find(|(key, count)| expected.get(key) != Some(count)));
    let items = world.census().into_iter().filter(|&id| world.item(id).is_some()).count() as u64;
    let [least, most] =
        [0, 1].map(|end| json(&totals)["plain_rom"]["range_over_100_more_boots"]["objects"][end].as_u64().unwrap());
    assert!((least..=most).contains(&items), "{items} items");
    assert_eq!(world.audit(), Vec::<String>::new());
}
