//! A world's changes to the classic ruleset, sound and faulty.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runehold_formats::{Diagnostic, Diagnostics, TextFile, ruleset};
use runehold_world::template::Social;
use runehold_world::*;

fn load(texts: &[&str]) -> (Option<Ruleset>, Vec<Diagnostic>) {
    let named = |(index, text): (usize, &&str)| TextFile::new(format!("rules/{index}.toml"), *text);
    let files: Vec<_> = texts.iter().enumerate().map(named).collect();
    let mut diagnostics = Diagnostics::default();
    let rules = ruleset::load(&files, &mut diagnostics);
    if let Some(rules) = &rules {
        let socials = [Social { name: "dance".into(), ..Social::default() }];
        ruleset::check_abbreviations(&files, rules, &socials, &mut diagnostics);
    }
    (rules, diagnostics.into_vec())
}

fn sound(texts: &[&str]) -> Ruleset {
    let (rules, found) = load(texts);
    assert_eq!(found, []);
    rules.unwrap()
}

#[test]
fn classic_passes_its_own_checks_and_survives_merging() {
    let (merged, classic) = (sound(&["# nothing"]), ruleset::classic());
    assert_eq!(merged, classic);
    assert!(merged.command.keys().eq(classic.command.keys()) && merged.slot.keys().eq(classic.slot.keys()));
}

#[test]
fn a_world_changes_single_fields_and_the_last_file_wins() {
    let rules = sound(&[
        "levels.top = 90\n[skill.armor.classes.thief]\nlevel = 3\n[class.mage]\nguilds = [7]",
        "levels.top = 100\ncommand.quit.whole_word = false",
    ]);
    let armor = &rules.skill[&Skill::new("armor")];
    let thief = &armor.classes[&Class::new("thief")];
    assert_eq!((thief.level, thief.rating, armor.classes.len(), armor.spell.is_some()), (3, 2, 4, true));
    let mage = &rules.class[&Class::new("mage")];
    assert_eq!((&mage.guilds[..], mage.prime_stat), (&[Vnum(7)][..], Stat::INT));
    assert_eq!((rules.levels.top, rules.levels.newbie, rules.command["quit"].whole_word), (100, 5, false));
}

#[test]
fn new_entries_go_last_and_name_lists_add() {
    let rules = sound(&[
        "names.affects = [\"gills\"]\n[command]\nzoom = { runs = \"look\" }\nxyzzy = {}\nnorth.level = 2",
        "race.merfolk.traits.affects = [\"gills\", \"swim\"]",
    ]);
    let commands: Vec<_> = rules.command.keys().collect();
    assert_eq!([commands[0], commands[commands.len() - 2], commands[commands.len() - 1]], ["north", "zoom", "xyzzy"]);
    assert!(rules.names.affects.has(Affect::new("gills")) && rules.names.affects.has(Affect::BLIND));
    assert_eq!(rules.race.last().unwrap().0.as_str(), "merfolk");
}

#[test]
fn each_fault_has_its_line_and_the_nearest_name() {
    let cases = [
        ("[levels]\ntpo = 3", 2, "unknown field `tpo`; did you mean `top`?"),
        ("[skils]\na = {}\nb = {}", 1, "did you mean `skill`?"),
        ("\n[levels\n", 2, "expected `]`"),
        ("[levels]\ntop = \"high\"", 2, "invalid type"),
        ("[command.look]\n\nposition = \"restin\"", 3, "did you mean `resting`?"),
        ("[group.attack]\nskills = [\n\"bash\",\n\"firebal\"]", 4, "the skill `firebal`; did you mean `fireball`?"),
        ("[skill.bash.classes]\nwarior = [1, 1]", 2, "did you mean `warrior`?"),
        ("[race.elf]\ntraits.affects = [\"flyng\"]", 2, "did you mean `flying`?"),
        ("[race.elf.playable.experience]\nmage = 0", 2, "no experience rate"),
        ("[colour.say]\ncolour = \"puce\"", 2, "must be a colour"),
        ("[colour.odd]\ncolour = \"red\"\ncode = \"p\"", 3, "also that of `prompt`"),
        ("[colour.say]\ncode = \"r\"", 2, "none of"),
        ("[command]\npeer = { runs = \"lok\" }", 2, "did you mean `look`?"),
        ("[command]\nnab = { runs = \"take\" }", 2, "itself runs `get`"),
        ("[command]\n\"Two words\" = {}", 2, "one word"),
        ("\n[effect.glow]", 2, "dotted path"),
        ("[effect.armor]\nmodifiers = [{ stat = [\"dxe\", 1] }]", 2, "did you mean `dex`?"),
        ("[group.attack]\ngroups = [\"attack\"]", 2, "leads back"),
        ("[calendar]\nmonths = []", 2, "at least one"),
        ("[resets]\nbeat = 0", 2, "at least a second"),
        ("[stat.str]\nmin = 30", 2, "above `max`"),
    ];
    for (text, line, words) in cases {
        let (rules, found) = load(&["levels.newbie = 4", text]);
        let [fault] = &found[..] else { panic!("{text:?} gave {found:#?}") };
        assert!(rules.is_none() && fault.is_error() && fault.message.contains(words), "{text:?} gave {fault}");
        assert_eq!((fault.file.as_str(), fault.line), ("rules/1.toml", line), "{fault}");
    }
}

#[test]
fn every_faulty_entry_is_reported() {
    let (_, found) = load(&["[sector]\ncity = { efort = 1 }\nfield = { effort = 1 }\nair = { lit = 3 }", "x = 1"]);
    let places: Vec<_> = found.iter().map(|fault| (fault.file.as_str(), fault.line)).collect();
    assert_eq!(places, [("rules/0.toml", 2), ("rules/0.toml", 4), ("rules/1.toml", 1)]);
}

#[test]
fn a_class_needs_a_rate_for_every_playable_race() {
    let bard = "\n[class.bard]\nprime_stat = \"dex\"";
    let rates = ["human", "elf", "dwarf", "giant"].map(|race| format!("race.{race}.playable.experience.bard = 110\n"));
    let (rules, found) = load(&[bard, &rates[..3].concat()]);
    assert!(rules.is_none() && found.len() == 1 && found[0].message.contains("race.giant.playable.experience.bard"));
    assert_eq!((found[0].file.as_str(), found[0].line), ("rules/0.toml", 2));
    assert_eq!(sound(&[bard, &rates.concat()]).class.len(), 5);
}

#[test]
fn moving_an_abbreviation_is_a_warning() {
    for (entry, warning) in [
        ("dart = {}", "the command `dart` takes `da` from the social `dance`"),
        ("goto = { rank = \"player\" }", "the command `goto` takes `go` from the command `gossip`"),
        ("sco = {}", "the command `sco` cannot be typed: that word is short for `score`"),
    ] {
        let (rules, found) = load(&[&format!("[command]\n{entry}")]);
        assert!(rules.is_some() && !found[0].is_error());
        assert_eq!((found.len(), found[0].line, found[0].message.as_str()), (1, 2, warning));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_rules_load_or_are_refused_with_a_line(at in 0..1000_usize, cut in 0..4_usize, junk in "[ -~\n]{0,3}") {
        let mut text = include_str!("../classic/classes.toml").to_owned();
        text.replace_range(at..at + cut, &junk);
        let (rules, found) = load(&[&text]);
        prop_assert_eq!(rules.is_none(), found.iter().any(Diagnostic::is_error));
        prop_assert!(found.iter().all(|fault| fault.line > 0), "{:?}", found);
    }
}
