//! What ROM's own tables and player files say about spells.

use crate::*;
use runehold_world::ruleset::spells::Target;

#[test]
fn each_spell_has_roms_target_mana_position_and_wait() {
    let Ok(text) =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/rom/oracle/tables.json"))
    else {
        return eprintln!("skipped: ROM's tables are not here");
    };
    use Target::{Caster, Foe, FoeOrItem, Friend, FriendOrItem, Item};
    let targets = [Target::None, Foe, Friend, Caster, Item, FriendOrItem, FoeOrItem];
    let (tables, lab): (serde_json::Value, _) = (serde_json::from_str(&text).unwrap(), Lab::new());
    let rows = tables["skills"].as_array().unwrap().iter().filter(|row| row["kind"] == "spell" && row["sn"] != 0);
    let spells = lab.world().ruleset().skill.iter().filter_map(|(name, skill)| Some((name, skill.spell.as_ref()?)));
    assert_eq!(rows.clone().count(), 97);
    for (row, (name, spell)) in rows.zip(spells) {
        let target = if spell.target == Target::NoneOrItem { Target::None } else { spell.target };
        let ours = (
            name.as_str(),
            targets.iter().position(|&it| it == target),
            spell.mana,
            spell.position.word(),
            spell.wait.0 / 250,
        );
        let roms = ["name", "target", "min_mana", "position", "beats"].map(|key| &row[key]);
        assert_eq!(serde_json::json!(ours), serde_json::json!(roms));
    }
}

#[test]
fn poison_from_a_player_file_goes_on_biting_and_can_be_cured() {
    let file = "#PLAYER\nName Old~\nVers 5\nRace human~\nCla 0\nLevl 20\nRoom 1\nHMV 200 200 100 100 100 100\n\
                Pass heron~\nAffc 'poison' 0 20 9 -2 1 4096\nEnd\n\n#END\n";
    let area = "#AREA\nx.are~\nX~\n{1 1} X X~\n1 9\n#ROOMS\n#1\nA Cell~\nBare.\n~\n0 8 0\nS\n#0\n#$\n";
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [("area/area.lst", "x.are\n$\n"), ("area/x.are", area), ("player/Old", file)] {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let mut stage = Stage::of(runehold_formats::Source::Path(folder.path().into()));
    let session = stage.connect();
    for line in ["Old", "heron", "look"] {
        stage.send(session, line);
    }
    stage.advance(Span::TICK.times(2));
    let heard = stage.heard(session);
    assert_eq!(heard.matches("The poison twists").count(), 2, "{heard}");
    let mut lab = Lab { ana: stage.character(session), stage, session };
    lab.until(|lab| lab.release("cure poison", 50, None).contains("run its course"));
}
