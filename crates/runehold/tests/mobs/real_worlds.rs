//! Worlds that are not part of the project. Each test is skipped where they are absent.

use runehold::{Sources, Stage};
use runehold_formats::Source;
use runehold_game::{Gravity, mobprog};
use runehold_world::*;
use std::path::{Path, PathBuf};

fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path);
    if !path.exists() {
        eprintln!("skipped: there is no {}", path.display());
    }
    path.exists().then_some(path)
}

#[test]
fn the_probe_areas_mobprogs_do_as_roms_manual_says() {
    let Some(path) = shared("rom/probe/probe.are") else { return };
    let mut stage = Stage::of(Source::Path(path));
    let ana = stage.player("Ana", 20000, 10, None, None);
    let heads = (0..300).filter(|_| stage.send(ana, "say roll").contains("HEADS")).count();
    assert!((15..50).contains(&heads), "{heads}");
    let who = stage.character(ana);
    let purse = stage.world_mut().vitals_mut(who).unwrap();
    (purse.gold, purse.silver) = (3, 2);
    assert!(stage.send(ana, "say purse").ends_with("'\nSILVER_PLUS_100_GOLD\n"));
    for _ in 0..10 {
        assert!(!stage.send(ana, "say broken").contains("NEVER"));
        assert!(stage.send(ana, "say ping").contains("PONG Ana"));
    }
    assert_eq!(stage.take_log().iter().filter(|(gravity, _)| *gravity == Gravity::Fault).count(), 1);
}

#[test]
fn the_mobprogs_of_real_worlds_compile() {
    let Some(corpus) = shared("corpus") else { return };
    for world in ["balderdash", "crimson-skies", "kotrd", "rot"] {
        let loaded = Sources::open(Source::Path(corpus.join(world)), &[]).unwrap().load().unwrap();
        let all: Vec<_> = loaded.content.areas().iter().flat_map(|area| &area.mobprog).collect();
        let faults: Vec<_> = all.iter().flat_map(|one| mobprog::compile(&one.code).faults).collect();
        let lines: usize = all.iter().map(|one| one.code.lines().count()).sum();
        eprintln!("{world}: {} mobprogs, {lines} lines, {} faults", all.len(), faults.len());
        // What is left is the commands and checks that these worlds' own servers added.
        assert!(!all.is_empty() && faults.len() * 10 < lines, "{world}");
    }
}

#[test]
fn the_stock_mayor_shuts_the_gates_and_goes_home_to_bed() {
    let Some(path) = shared("corpus/quickmud") else { return };
    let mut stage = Stage::of(Source::Path(path));
    let is_mayor = |mob: &&std::sync::Arc<MobTemplate>| mob.special == Some(Special::MAYOR);
    let vnum = stage.world().content().templates().mobs.values().find(is_mayor).unwrap().vnum;
    let mayor = stage.world().instances(template::Sort::Mob, vnum).next().unwrap();
    let home = stage.world().location(mayor).unwrap();
    stage.world_mut().mob_mut(mayor).unwrap().sheet.edit().traits.flags.set(MobFlag::UPDATE_ALWAYS, true);
    runehold_rules::placing::relocate(stage.game_mut(), mayor, home).unwrap();
    while runehold_game::Date::of(stage.world()).hour != 20 {
        stage.advance(Span::TICK);
    }
    let (mut visited, west) = (Vec::new(), Direction::new("west"));
    let mut has_shut_gate = false;
    for _ in 0..55 {
        stage.advance(Span::seconds(4));
        visited.extend(stage.world().location(mayor));
        has_shut_gate |= stage.world().room(Id::of_room(Vnum(3040))).unwrap().is_shut(west);
    }
    assert!(
        [3040, 3041].into_iter().all(|gate| visited.contains(&Id::of_room(Vnum(gate)))) && has_shut_gate,
        "{visited:?}"
    );
    assert_eq!((visited.last(), stage.world().vitals(mayor).unwrap().position), (Some(&home), Position::Sleeping));
}
