//! What takes C and a compiler in ROM, and a world's files here.

use crate::{MOOR, Play, town, town_with};
use runehold_formats::Source;
use runehold_session::Control;
use runehold_world::{Name, Stat};

/// All that `check` would say of a world with these rules.
fn findings(rules: &str) -> String {
    findings_in("rules/ours.toml", rules)
}

fn findings_in(path: &'static str, text: &str) -> String {
    let files = [("areas/moor.toml", MOOR.as_bytes()), (path, &*String::from(text).into_bytes().leak())];
    let sources = runehold::Sources::open(Source::Embedded(Vec::from(files).leak()), &[]).unwrap();
    match sources.load() {
        Ok(loaded) => loaded.diagnostics.iter().map(ToString::to_string).collect(),
        Err(error) => error.to_string(),
    }
}

const ROAD: &str = "version = 1\nroom = [{ vnum = 50, name = 'The Road', exits.up.to = 1 }]";
const WIDER: &str = r#"
levels.top = 200
stat.luck = { label = "luck", attribute = true, default = 11, min = 3, max = 25 }
class.bard = { badge = "Bar", prime_stat = "luck", hp_gain = [7, 11] }

[race]
human.playable.experience.bard = 100
elf.playable.experience.bard = 100
dwarf.playable.experience.bard = 125
giant.playable.experience.bard = 150

[skill.jinx]
growth = "rolled"
classes = { bard = [150, 1] }
spell.target = "foe"
spell.steps = [{ damage = { amount = "level * 10", harm = "mental" } }]
"#;

#[test]
fn a_game_grows_from_its_files_alone_and_old_characters_carry_over() {
    let mut stage = town();
    let (old, [ana]) = (stage.create("Old"), stage.gather(["Ana"]));
    stage.grant("Ana", "admin");
    stage.expect(ana, &[("advance old 51", "level 51")]);
    let who = stage.character(old);
    let before = stage.world().player(who).unwrap().experience;
    stage.send(old, "quit");

    let flags: Vec<String> = (0..100).map(|number| format!("omen{number}")).collect();
    stage.write("rules/wider.toml", WIDER);
    stage.write("rules/flags.toml", &format!("names.mob_flags = {flags:?}"));
    stage.restart();
    let (old, _) = stage.log_in("Old");
    let player = stage.world().player(who).unwrap();
    assert_eq!((player.level, player.experience), (51, before));
    assert_eq!(runehold_rules::stats::stat(stage.world(), who, Stat::new("luck")), 11);

    let hp = stage.world().vitals(who).unwrap().hp;
    runehold_game::combat::gain_experience(stage.game_mut(), who, i64::from(i32::MAX));
    assert_eq!(stage.world().player(who).unwrap().level, 200);
    assert!(runehold_rules::stats::stat(stage.world(), who, Stat::MAX_HP) > hp * 3);
    stage.expect(old, &[("goto 2", "not a command")]);

    stage.expect(
        ana,
        &[(&format!("flag mob mule act + {}", flags.join(" ")), "omen99"), ("flag char old plr omen1", "not one of")],
    );
    stage.restart();
    stage.expect(ana, &[("stat mule", "omen0"), ("stat mule", "omen99")]);

    let bard = stage.player("Bard", 2, 150, None, Some("bard"));
    stage
        .expect(ana, &[("set skill bard jinx 1000", "Set"), ("whois bard", "Bar "), ("set skill old jinx 100", "Set")]);
    stage.expect(bard, &[("cast jinx mule", ""), ("look", "corpse")]);
    assert!(stage.send(old, "cast jinx").contains("know"), "no level makes it a mage's spell");
}

#[test]
fn a_class_without_a_rate_or_a_name_that_nothing_defines_is_an_error() {
    assert!(findings("class.bard = {}").contains("no experience rate"));
    for rules in
        ["command.nab = { rank = 'bilder' }", "board.news = { read = 'bilder' }", "rank.x = { before = 'bilder' }"]
    {
        let found = findings(rules);
        assert!(found.contains("rules/ours.toml:1") && found.contains("`builder`"), "{found}");
    }
    assert!(findings("rank.serf = { before = 'player' }").contains("no rank is below"));
    assert!(findings("[command]\naa.before = 'bb'\nbb.before = 'aa'").contains("no place of its own"));
}

#[test]
fn commands_match_in_order_and_a_world_can_place_them_or_switch_them_off() {
    let mut stage = town();
    let [ana] = stage.gather(["Ana"]);
    stage.expect(ana, &[("n", "The Stable"), ("s", "The Square"), ("ali", "type all"), ("dele", "type all")]);
    let rules = "[command]\nnatter = { runs = 'say', before = 'north' }\ngossip.off = true";
    assert!(findings(rules).contains("the command `natter` takes `n` from the command `north`"));
    stage.write("rules/ours.toml", rules);
    stage.control(Control::Reload).unwrap();
    stage.expect(ana, &[("n hi", "You say 'hi'"), ("gossip hi", "not a command"), (".hi", "not a command")]);
    assert!(!stage.send(ana, "channels").contains("gossip"));
}

#[test]
fn a_world_can_place_a_rank() {
    let rules = "[rank]\nusher = { before = 'judge' }\njudge = { before = 'keeper' }";
    let mut stage = town_with(&[("rules/ours.toml", rules)]);
    let ranks: Vec<&str> = stage.world().ruleset().rank.keys().map(|rank| rank.as_str()).collect();
    assert_eq!(ranks, ["player", "helper", "builder", "moderator", "usher", "judge", "keeper", "admin"]);
    let [ana] = stage.gather(["Ana"]);
    stage.grant("Ana", "judge");
    stage.expect(ana, &[("peace", "still"), ("wizlock", "not a command")]);
}

#[test]
fn an_area_can_be_removed_and_what_pointed_into_it_is_listed() {
    let mut stage = town_with(&[("areas/road.toml", ROAD)]);
    let [ana] = stage.gather(["Ana"]);
    stage.expect(ana, &[("north", ""), ("get sack", "You get")]);
    stage.write("areas/a-town.toml", "version = 1");
    stage.restart();
    stage.expect(ana, &[("inventory", "a sack"), ("look", "The Moor")]);
    assert_eq!(stage.world().audit(), Vec::<String>::new());
    assert!(findings_in("areas/road.toml", ROAD).contains("areas/road.toml:2"));
    let found = findings("places.recall = 77");
    assert!(found.contains("warning") && found.contains("77"), "{found}");
}

#[test]
fn an_area_file_of_a_later_version_is_refused() {
    assert!(findings_in("areas/new.toml", "version = 2").contains("needs a newer Runehold"));
}

#[test]
fn every_classic_command_but_the_editors_has_code_and_help() {
    let mut stage = town();
    let [ana] = stage.gather(["Ana"]);
    stage.grant("Ana", "admin");
    let is_editor = |name: &str| name.ends_with("edit") || ["asave", "alist", "resets"].contains(&name);
    let ruleset = stage.world().ruleset().clone();
    // `help` shows a command's page only if it has code. It cannot be asked about a lone quote.
    let names = ruleset.command.keys().filter(|name| !is_editor(name) && *name != "'");
    let is_lacking = |name: &&String| {
        let (page, rule) = (stage.send(ana, &format!("help {name}")), &ruleset.command[*name]);
        !page.starts_with(rule.runs.as_ref().unwrap_or(name)) && !page.starts_with("Walks")
    };
    assert_eq!(names.filter(is_lacking).collect::<Vec<_>>(), Vec::<&String>::new());
}
