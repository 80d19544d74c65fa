//! Real worlds in every dialect. `WHOLE_CORPUS=1` converts all of each world, and not only a sample of its areas.

use crate::*;
use runehold_formats::write_area;
use runehold_world::Area;

#[test]
fn nearly_all_of_each_world_loads_and_converts() {
    let Some(corpus) = shared("corpus") else { return };
    let step = if std::env::var_os("WHOLE_CORPUS").is_some() { 1 } else { 25 };
    for row in std::fs::read_to_string(corpus.join("WORLDS.tsv")).unwrap().lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        if cells[0] == "mud-areas" {
            continue;
        }
        let encoding = if row.contains("CP1251") { "cp1251" } else { "utf-8" }.to_owned().try_into().unwrap();
        let world =
            load(&Source::Path(corpus.join(cells[0])), &ImportSettings { encoding, ..Default::default() }).unwrap();
        for (loaded, written) in
            [world.counts.rooms, world.counts.mobs, world.counts.items].into_iter().zip(&cells[1..])
        {
            assert!(loaded * 1000 >= written.parse::<usize>().unwrap() * 995, "{}: {loaded} of {written}", cells[0]);
        }
        if step == 1 {
            native::assert_round_trip(&world);
        }
        for area in world.content.areas().iter().step_by(step) {
            let mut table: toml::Table = write_area(area).unwrap().parse().unwrap();
            table.remove("version");
            assert_eq!(Area { key: area.key.clone(), ..table.try_into().unwrap() }, **area);
        }
    }
}

#[test]
fn nearly_all_single_releases_load_with_no_error() {
    let Some(heap) = shared("corpus/mud-areas") else { return };
    let (mut ours, mut faulty) = (0, Vec::new());
    for path in std::fs::read_dir(heap).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let world = load_path(&path);
        let errors: Vec<_> = errors(&world).into_iter().filter(|error| error.line > 0).collect();
        ours += usize::from(!errors.iter().any(|error| error.message.contains("does not read")));
        faulty.extend(
            errors.first().filter(|error| !error.message.contains("does not read")).map(|error| error.file.clone()),
        );
    }
    assert!(ours > 200 && faulty.len() * 100 <= ours * 5, "of {ours}: {faulty:?}");
}
