//! `runehold sim`, run as an owner runs it.

use serde_json::Value;
use std::path::Path;
use std::process::{Command, Output};
use tempfile::TempDir;

fn sim(world: &Path, words: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_runehold")).arg("sim").arg(world).args(words.split(' ')).output().unwrap()
}

fn json(world: &Path, words: &str) -> Value {
    let output = sim(world, &format!("{words} --json"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Its dummy has 100 hit points.
fn small_world() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    ["areas", "rules"].iter().for_each(|name| std::fs::create_dir(folder.path().join(name)).unwrap());
    let area = include_str!("ring.toml").replace("9999", "99").replace("the rat", "the <rat>");
    std::fs::write(folder.path().join("areas/ring.toml"), area).unwrap();
    folder
}

#[test]
fn it_counts_wins_rounds_and_all_the_damage() {
    let world = small_world();
    let result = json(world.path(), "1 2 --a-wears 1,3 --fights 60");
    let number = |value: &Value| value.as_f64().unwrap();
    assert_eq!([&result["fights"], &result["a"]["win_rate"], &result["b"]["win_rate"]].map(number), [60.0, 1.0, 0.0]);
    // One blow of 11 is more than the rat has, and all of it counts.
    assert!((number(&result["a"]["mean_damage_per_round"]) * number(&result["mean_rounds"]) - 11.0).abs() < 1e-9);
    assert_eq!(result, json(world.path(), "1 2 --a-wears 1,3 --fights 60"));
}

#[test]
fn it_fights_player_builds_on_the_worlds_own_rules() {
    let world = small_world();
    let rounds = || json(world.path(), "dwarf:warrior:20 1 --a-wears 1 --fights 5")["mean_rounds"].as_f64().unwrap();
    let usual = rounds();
    std::fs::write(world.path().join("rules/soft.toml"), "combat.most_damage = 1").unwrap();
    assert!(usual < 12.0 && rounds() > 40.0);
    assert_eq!(json(world.path(), "mage:1 warrior:30 --fights 3")["b"]["win_rate"], 1.0);
}

#[test]
fn it_prints_a_table_and_draws_a_plot() {
    let world = small_world();
    let plot = world.path().join("plot.svg");
    let table =
        String::from_utf8(sim(world.path(), &format!("1 2 --fights 5 --svg {}", plot.display())).stdout).unwrap();
    assert!(
        table.contains("the dummy [1], level 20") && table.contains("100.0%") && table.contains("5 fights"),
        "{table}"
    );
    let plot = std::fs::read_to_string(plot).unwrap();
    assert!(
        plot.starts_with("<svg") && plot.contains("the &lt;rat&gt; [2], level 20: wins 0.0%") && !plot.contains("NaN")
    );
}

#[test]
fn it_names_what_is_wrong_with_a_call() {
    let world = small_world();
    for (words, status, cause) in [
        ("1 9", 1, "no mob has the vnum 9"),
        ("1 2 --b-wears 9", 1, "no item has the vnum 9"),
        ("1 2 --b-wears 5", 1, "item 5 cannot be worn"),
        ("1 2 --b-wears 1,2", 1, "no place left to wear item 2"),
        ("bard:5 2", 1, "no class is named 'bard'"),
        ("mage:52 2", 1, "from 1 to 51"),
        ("mage 2", 2, "such as warrior:20"),
        ("1 2 --fights 0", 2, "--fights"),
    ] {
        let output = sim(world.path(), words);
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && complaint.contains(cause), "{words}: {complaint}");
    }
}

#[test]
fn it_agrees_with_fights_on_a_rom_server() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let Ok(recorded) = std::fs::read(shared.join("rom/combat.json")) else {
        return eprintln!("skipped: there is no shared folder");
    };
    for expected in serde_json::from_slice::<Value>(&recorded).unwrap()["matchups"].as_array().unwrap() {
        let number = |value: &Value| value.as_f64().unwrap();
        let (wins, fights) =
            (number(&expected["a"]["win_rate"]), (5000.0 / number(&expected["mean_rounds"])).max(60.0).round());
        let mut words = format!("{} {} --fights {fights}", expected["a"]["vnum"], expected["b"]["vnum"]);
        for side in ["a", "b"] {
            let items = expected[side]["equipment"].as_object().unwrap().values();
            words.extend(items.map(|vnum| format!(" --{side}-wears {vnum}")));
        }
        let found = json(&shared.join("corpus/quickmud"), &words);
        let is_near =
            |at| (number(found.pointer(at).unwrap()) / number(expected.pointer(at).unwrap()) - 1.0).abs() < 0.05;
        let figures = ["/mean_rounds", "/a/mean_damage_per_round", "/b/mean_damage_per_round"];
        assert!(figures.into_iter().all(is_near), "{words}: {found}");
        // Three points, and what so few fights leave to chance.
        let allowed = 0.03 + 2.0 * (wins * (1.0 - wins) / fights).sqrt();
        assert!((number(&found["a"]["win_rate"]) - wins).abs() < allowed, "{words}: {found}");
    }
}
