//! ROM player files of our own making: sound, old, foreign and damaged.

mod player_support;

use player_support::{Imported, seconds_left};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runehold_formats::rom::player::StoredPassword;
use runehold_formats::{Diagnostic, ruleset};
use runehold_rules::stats;
use runehold_world::template::Way;
use runehold_world::*;
use std::sync::{Arc, LazyLock};

const AREA: &str = r#"
room = [{ vnum = 1 }, { vnum = 3001 }]
mob = [{ vnum = 5, name = "a ferret", race = "fox", level = 4, traits = { flags = ["sentinel"] } }]
item = [
  { vnum = 10, name = "a sack", type = "container", container = { capacity = 20, heaviest = 5 } },
  { vnum = 11, name = "a ring", type = "jewelry", modifiers = [{ stat = ["max_hp", 10] }, { flag = "flying" }] },
  { vnum = 12, type = "weapon", weapon = { class = "dagger" }, modifiers = [{ stat = ["hitroll", 1] }] },
  { vnum = 13, name = "a phial", type = "potion", magic = { level = 5, spells = ["armor"] } },
]
"#;

const WREN: &str = "#PLAYER\nName Wren~\nLogO 900000000\nVers 5\nDesc Small.\n\rQuick.\n\r~\nProm %h> ~\nRace elf~\n\
    Sex 1\nCla 2\nLevl 9\nPlyd 7200\nRoom 1\nHMV 50 75 90 100 80 110\nGold 700\nAct D\nAfBy JQTZ\nComm N\nPos 5\n\
    Attr 12 14 13 18 11\nPass open sesame~\nTitl , of the Reeds~\nTSex 2\nLLev 0\nHMVP 1 1 1\nCnd 0 -1 30 20\n\
    Colourd 011 007 002 006 006\nAlias k kill~\nSk 60 'dagger'\nGr 'thief basics'\n\
    Affc 'change sex' 0 9 3 -1 6 0\nAffc 'bless' 0 9 -1 5 13 0\nEnd\n\n\
    #O\nVnum 11\nNest 0\nCond 0\nWear 1\nCost 0\nEnd\n\n\
    #O\nVnum 10\nNest 0\nWear -1\nEnd\n\n\
    #O\nVnum 13\nNest 1\nWear -1\nTime 4\nVal 9 999 -1 -1 50\nSpell 1 'haste'\nEnd\n\n\
    #O\nVnum 12\nEnchanted\nNest 0\nExtF 64\nWear 16\nVal 2 1 6 2 128\nAffc 'enchant weapon' 1 9 -1 3 19 0\n\
    Affc 'poison' 5 9 2 0 0 128\nEnd\n\n\
    #PET\nVnum 5\nName ferret pip~\nSex 2\nHMV 9 30 100 100 100 100\nAct AI\nAfBy SVZ\nACs 50 50 50 80\n\
    Attr 12 12 12 14 12\nAffc 'armor' 0 9 5 -20 17 0\nAffc 'haste' 0 9 2 1 2 2097152\nEnd\n#END\n";

fn import(name: &str, text: impl AsRef<[u8]>) -> (Option<Imported>, Vec<Diagnostic>) {
    static RULES: LazyLock<Arc<Ruleset>> = LazyLock::new(|| Arc::new(ruleset::classic()));
    static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Content::new(vec![toml::from_str(AREA).unwrap()]).into());
    player_support::import(&RULES, &CONTENT, &format!("player/{name}"), text.as_ref())
}

fn sound(text: &str) -> Imported {
    let (imported, found) = import("Wren", text);
    assert_eq!(found, []);
    imported.unwrap()
}

/// The character, and what was said about the file.
fn noted(text: &str) -> (Imported, String) {
    let (imported, found) = import("Wren", text);
    assert!(!found.iter().any(Diagnostic::is_error), "{found:#?}");
    (imported.unwrap(), found.iter().map(ToString::to_string).collect())
}

fn wren_with(fields: &str) -> String {
    WREN.replacen("End\n", &format!("{fields}\nEnd\n"), 1)
}

fn skill(world: &World, id: Id, name: &str) -> Option<i32> {
    Some(world.character(id)?.skills.get(&Skill::new(name))?.value)
}

#[test]
fn only_bases_are_kept() {
    let Imported { world, id, .. } = sound(WREN);
    assert_eq!((stats::base(&world, id, Stat::MAX_HP), stats::stat(&world, id, Stat::MAX_HP)), (60, 75));
    assert_eq!((world.character(id).unwrap().sex, stats::sex(&world, id)), (Sex::Female, Sex::Male));
    // Infrared is the race's and flight the ring's, and hiding passes.
    assert_eq!(world.player(id).unwrap().traits.affects, vec![Affect::DARK_VISION].into());
    assert!(stats::has(&world, id, Affect::FLYING) && !stats::has(&world, id, Affect::HIDE));
    let left: Vec<_> = world.effects(id).iter().map(|&effect| seconds_left(&world, effect)).collect();
    assert_eq!(left, [Some(210), None]);

    let Imported { world, id, .. } = sound(&wren_with("LLev 3\nHMVP 55 100 110"));
    assert_eq!(stats::base(&world, id, Stat::MAX_HP), 55);
}

#[test]
fn settings_and_learning_carry_over() {
    let Imported { world, id, .. } = sound(WREN);
    let player = world.player(id).unwrap();
    assert_eq!([&player.title, &player.description, &player.prompt], [", of the Reeds", "Small.\nQuick.\n", "%h> "]);
    assert_eq!((player.played, player.last_seen), (Span::seconds(7200), Some(900_000_000)));
    assert_eq!(Vec::from_iter(&player.colours), [(&"room_title".to_owned(), &"bright red".to_owned())]);
    let needs = ["drunk", "full", "thirst", "hunger"].map(|need| player.needs.get(&Need::new(need)).copied());
    assert_eq!(needs, [Some(0), None, Some(30), Some(20)]);
    assert_eq!(
        ["dagger", "steal", "sneak", "bash"].map(|it| skill(&world, id, it)),
        [Some(60), Some(1), Some(1), None]
    );
    assert_eq!((world.vitals(id).unwrap().position, &*player.aliases["k"]), (Position::Resting, "kill"));
}

#[test]
fn items_keep_their_places_changes_and_spells() {
    let Imported { world, id, .. } = sound(WREN);
    let &[ring, sack, dirk] = world.contents(id) else { panic!("three items are carried") };
    let item = |id| world.item(id).unwrap();
    assert!(std::ptr::eq::<ItemTemplate>(&*item(ring).sheet, &**item(ring).sheet.template()));
    assert_eq!(item(ring).grip(Way::Wear).unwrap().slot, Some(Slot::new("lfinger")));
    assert_eq!(item(dirk).grip(Way::Wield).unwrap().slot, Some(Slot::new("wielded")));

    let phial = world.contents(sack)[0];
    let magic = item(phial).magic.as_ref().unwrap();
    assert_eq!((magic.level, &magic.spells[..]), (9, &["haste", "fly"].map(Skill::new)[..]));
    assert_eq!(seconds_left(&world, phial), Some(210));

    let poison = WeaponFlag::new("poison");
    assert_eq!(item(dirk).modifiers, [Modifier::Stat(Stat::DAMROLL, 3)]);
    assert!(stats::weapon_is(&world, dirk, poison) && !item(dirk).weapon.as_ref().unwrap().flags.has(poison));
    assert_eq!(seconds_left(&world, world.effects(dirk)[0]), Some(150));
}

#[test]
fn a_pet_comes_with_its_master() {
    let Imported { world, id, .. } = sound(WREN);
    let pet = world.player(id).unwrap().pet.unwrap();
    assert_eq!((world.character(pet).unwrap().master, world.location(pet)), (Some(id), world.location(id)));
    assert_eq!((stats::base(&world, pet, Stat::AC_BASH), stats::stat(&world, pet, Stat::AC_BASH)), (70, 50));
    assert!(stats::mob_is(&world, pet, MobFlag::PET) && !stats::mob_is(&world, pet, MobFlag::SENTINEL));
    assert!(stats::has(&world, pet, Affect::CHARM) && stats::has(&world, pet, Affect::HASTE));
    assert!(!world.mob(pet).unwrap().sheet.traits.affects.has(Affect::HASTE));
}

#[test]
fn what_the_world_lacks_is_kept() {
    let text = WREN.replace("Vnum 10", "Vnum 77").replace("Vnum 5\n", "Vnum 78\n").replace("Room 1\n", "Room 79\n");
    let (Imported { world, id, .. }, said) = noted(&text);
    assert!(["item 77", "mob 78", "recall"].iter().all(|words| said.contains(words)), "{said}");
    let sack = world.contents(id)[1];
    assert_eq!((world.item(sack).unwrap().vnum, world.contents(sack).len()), (Vnum(77), 1));
    assert!(world.item(sack).unwrap().container.is_some() && world.item(sack).unwrap().name.contains("77"));
    assert_eq!(world.character(world.player(id).unwrap().pet.unwrap()).unwrap().keywords(), "ferret pip");
    assert_eq!(world.location(id), Some(Id::of_room(Vnum(3001))));
}

#[test]
fn another_servers_additions_are_kept() {
    let fields = "Race Naga~\nCla 7\nSk 5 'juggle'\nQuest 40\nQuest 2\nAttr 9 9 9 9 9 17\n\
        Story Born poor.\nGold was all she wanted.\n~\nAffc 'mirth' 0 1 1 0 0 0\nTrai 8";
    let text = wren_with(fields).replace("#END", "#MOUNT\nVnum 9\nEnd\n#END").replace("Wear 1\n", "Wear 19\nRune 4\n");
    let (Imported { world, id, .. }, said) = noted(&text);
    for word in ["naga", "class_7", "juggle", "Quest", "Attr", "Story", "mirth", "#MOUNT", "Rune", "slot 19"] {
        assert!(said.contains(word), "{word} is not in {said}");
    }
    let player = world.player(id).unwrap();
    assert_eq!((player.race.as_str(), player.trains, skill(&world, id, "juggle")), ("naga", 8, Some(5)));
    let kept = ["Quest", "Attr", "Story", "#MOUNT"].map(|key| &*player.extra[key]);
    assert_eq!(kept, ["40\n2", "17", "Born poor.\nGold was all she wanted.\n~", "Vnum 9\nEnd"]);
    let ring = world.item(world.contents(id)[0]).unwrap();
    assert!(!ring.is_primed() && ring.extra["Rune"] == "4" && stats::base(&world, id, Stat::MAX_HP) == 60);
}

#[test]
fn old_versions_are_brought_up_to_date() {
    let old = "#PLAYER\nName Wren~\nClass 3\nLevel 39\nGold 12345\nArmor 10\nHpManaMove 5 6 7 8 9 10\nPassword abcde~\n\
        Condition 1 2 3\nAffD 'armor' 3 2 -20 17 0\nEnd\n#OBJECT\nNest 0\nVnum 12\nValues 0 2 4 1\nEnd\n#END";
    let Imported { world, id, .. } = sound(old);
    let player = world.player(id).unwrap();
    assert_eq!((player.level, world.rank(id).as_str(), player.points), (58, "keeper", 40));
    assert_eq!((world.vitals(id).unwrap().gold, stats::stat(&world, id, Stat::AC_SLASH)), (123, 80));
    assert_eq!(["recall", "axe", "parry"].map(|name| skill(&world, id, name)), [Some(50), Some(1), Some(1)]);
    let weapon = world.item(world.contents(id)[0]).unwrap().weapon.clone().unwrap();
    assert_eq!((weapon.class.as_str(), weapon.damage.sides), ("dagger", 4));
}

#[test]
fn level_or_trust_gives_a_rank() {
    for (fields, rank) in [
        ("Levl 51", "player"),
        ("Levl 53", "helper"),
        ("Levl 59", "keeper"),
        ("Tru 54", "builder"),
        ("Levl 60\nTru 51", "player"),
    ] {
        let Imported { world, id, .. } = sound(&wren_with(fields));
        assert_eq!(world.rank(id).as_str(), rank, "{fields}");
    }
    let Imported { world, id, .. } = sound(&wren_with("Levl 60\nInvi 57\nInco 20"));
    let player = world.player(id).unwrap();
    assert_eq!([player.invisible_below, player.incognito_below], ["moderator", "helper"].map(Rank::find));
}

#[test]
fn a_hash_is_never_taken_for_a_password() {
    let stored = |text: &str| noted(&wren_with(&format!("Pass {text}~"))).0.password;
    for hash in ["WrQx0aTb7/k2M", "Wrabcdefghijk", "JoLG970gLi9EY", "Jos7lJzHuv.Kg", "x4ttdJQNvHHgA", "Jo3kq9zmt0xbw"] {
        assert!(stored(hash) == StoredPassword::Des(hash.into()), "{hash}");
    }
    for plain in
        ["open sesame", "thirteenchars", "CorrectHorses", "Moonwellrocks", "MyDogHasFlea2", "Wrenlikestoad", "$5 a$day"]
    {
        assert!(stored(plain) == StoredPassword::Plain(plain.into()), "{plain}");
    }
    assert!(stored(&"0F".repeat(32)) == StoredPassword::Sha256("0f".repeat(32)));
    assert!(stored("$5$Wren$abcdefghijklmnop") == StoredPassword::Crypt("$5$Wren$abcdefghijklmnop".into()));
    for useless in ["", &"0f".repeat(16), "$y$Wren$abcdefghijklmnopqrstuv"] {
        let (imported, said) = noted(&wren_with(&format!("Pass {useless}~")));
        assert!(imported.password == StoredPassword::None && said.contains("ctl password Wren"));
        assert!(useless.is_empty() || !said.contains(useless));
    }
}

#[test]
fn a_key_that_a_fork_writes_its_own_way_is_kept() {
    let class = |imported: &Imported| imported.world.player(imported.id).unwrap().class.unwrap().as_str();
    assert_eq!(class(&sound(&WREN.replace("Cla 2", "Class Warrior~"))), "warrior");
    let (imported, said) = noted(&WREN.replace("Cla 2", "Cla 'beast master'").replace("Cnd 0 -1 30 20", "Cnd 0 sated"));
    assert_eq!(
        (class(&imported), &*imported.world.player(imported.id).unwrap().extra["Cnd"]),
        ("beast master", "0 sated")
    );
    assert!(said.contains("no class `beast master`") && said.contains("`Cnd` is not as ROM writes it"), "{said}");
}

#[test]
fn damage_is_reported_at_its_line() {
    for (sound, damaged, source) in [
        ("Levl 9", "Levl nine", "Levl nine"),
        ("Levl 9", "Levl 99999999999", "Levl 99999999999"),
        ("HMV 50 75 90 100 80 110", "HMV 50 75", "HMV 50 75"),
        ("Race elf~", "Race elf", "Race elf"),
        ("Quick.\n\r~", "Quick.", "Desc Small."),
        ("open sesame~", "open sesame", "Pass (not shown)"),
        ("Name Wren~", "Name ../x~", "Name ../x~"),
        ("Nest 1", "Nest -3", "Nest -3"),
        ("Vnum 13\n", "", "#O"),
        ("Gold 700", "\0\0\0\0", "\u{fffd}\u{fffd}\u{fffd}\u{fffd}"),
        ("Cost 0\nEnd", "Cost 0", "#O"),
    ] {
        let text = WREN.replace(sound, damaged);
        let (imported, found) = import("Wren", &text);
        let [fault] = &found[..] else { panic!("{damaged:?} gave {found:#?}") };
        assert!(imported.is_none() && fault.is_error() && fault.line > 0);
        assert_eq!((fault.file.as_str(), fault.source.as_str()), ("player/Wren", source));
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for length in 0..WREN.trim_end().len() {
        let (imported, found) = import("Wren", &WREN[..length]);
        assert!(imported.is_none() && found.iter().any(Diagnostic::is_error), "cut to {length} bytes");
    }
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let expected = sound(WREN);
    for text in
        [WREN.replace("\n\r", "\n").replace('\n', "\r\n"), format!("\u{feff}{WREN}"), WREN.replace("Levl", "LEVL")]
    {
        let Imported { world, id, .. } = sound(&text);
        assert_eq!(world.character(id), expected.world.character(expected.id));
    }
}

#[test]
fn other_files_in_the_folder_are_skipped() {
    let cases = [
        ("Wren.json", "{}", 0),
        (".gitkeep", "", 0),
        ("README", "Players go here.", 1),
        ("Wren.bak", WREN, 1),
        ("romtmp", WREN, 1),
    ];
    for (name, text, warnings) in cases {
        let (imported, found) = import(name, text);
        assert!(imported.is_none() && !found.iter().any(Diagnostic::is_error), "{name}");
        assert_eq!(found.len(), warnings, "{name}");
    }
    assert!(import("Wren.gz", [0x1f, 0x8b]).1[0].message.contains("gunzip"));
    let Imported { world, id, .. } = import("Robin", WREN).0.unwrap();
    assert_eq!(world.account_named("robin").unwrap().character, id);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_mutated_file_is_imported_whole_or_reported(
        edits in prop::collection::vec(
            (0..WREN.len() - 40, 0..8_usize, "[ -~\n\0é]{0,3}|-?[0-9]{1,19}| -?2147483647 |\nNest [0-3]\n"),
            1..4,
        ),
    ) {
        let mut bytes = WREN.as_bytes().to_vec();
        for (at, cut, junk) in edits {
            bytes.splice(at..at + cut, junk.bytes());
        }
        let (imported, found) = import("Wren", bytes);
        prop_assert_eq!(imported.is_none(), found.iter().any(Diagnostic::is_error));
    }
}
