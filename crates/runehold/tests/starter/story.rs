//! The whole story, from creation to the bell, for each class. `-- --nocapture` prints the games.

use crate::newcomer::Newcomer;

/// Does as each lesson says, and ends on the green.
fn take_the_lessons(ana: &mut Newcomer) {
    ana.expects("hint", "look notice");
    ana.expects("look notice", "Lesson 2");
    ana.walks("w");
    ana.expects("north", "get lamp");
    ana.expects("get lamp", "wear lamp");
    ana.expects("wear lamp", "Captain Orrel");
    ana.studies();
    ana.expects("hint", "kill rat");
    ana.types("open trapdoor");
    ana.walks("d");
    assert!(ana.fights("rat", "").contains("Lesson 7"));
    ana.rests();
    ana.types("open trapdoor");
    ana.walks("uss");
    ana.expects("buy hat", "all the lessons");
    ana.types("wear hat");
    ana.walks("n");
}

/// From the green and back to it.
fn visit_the_inn(ana: &mut Newcomer) {
    ana.types("drink");
    ana.walks("n");
    ana.studies();
    ana.walks("s");
}

fn free_the_mill(ana: &mut Newcomer, reward: &str) {
    ana.walks("wwww");
    ana.hunts("wnnswssween");
    ana.hunts("wwuweuddd");
    ana.hunts("wnssnww");
    ana.types("wear all");
    ana.walks("eeeue");
    ana.expects("give cog miller", "You earn");
    ana.expects(&format!("wield {reward}"), "You wield");
    ana.walks("eeeen");
    for line in ["buy leggings", "buy helm", "wear leggings", "wear helm"] {
        ana.types(line);
    }
    ana.walks("see");
    visit_the_inn(ana);
}

fn fetch_the_feather(ana: &mut Newcomer) {
    ana.walks("ennn");
    ana.hunts("nenwwnss");
    ana.hunts("nneewneu");
    ana.expects("get feather", "feather");
    ana.types("wear all");
    ana.types("recall");
    ana.walks("wwwn");
    ana.expects("give feather bowyer", "You earn");
    ana.walks("ss");
    ana.expects("buy 3*cordial", "You buy");
    ana.expects("buy draught", "You buy");
    ana.walks("neee");
    visit_the_inn(ana);
}

fn ring_the_bell(ana: &mut Newcomer, weapon: &str) {
    ana.walks("enne");
    ana.expects("get coracle", "coracle");
    ana.walks("sed");
    ana.hunts("n");
    ana.expects("unlock gate", "snaps off");
    ana.types("open gate");
    ana.hunts("nwwneeseewnwnwee");
    ana.walks("wsee");
    ana.studies();
    for line in [&format!("wield {weapon}"), "wear cuirass", "wear all"] {
        ana.types(line);
    }
    ana.hunts("wwnnn");
    ana.rests();
    ana.walks("n");
    ana.types("quaff draught");
    println!("== level {} at the abbot, after {} minutes", ana.number("ana.level"), ana.number("world.now() // 60"));
    let fight = ana.fights("abbot", "cling");
    assert!(fight.contains("wrung out") && fight.contains("clapper"), "{fight}");
    println!("== {} of {} hit points left", ana.number("ana.hp"), ana.number("ana.max_hp"));
    ana.walks("e");
    ana.expects("get all", "kite shield");
    ana.walks("wsssss");
    ana.walks("ssuu");
    ana.expects("ring bell", "The ferryman takes off his hat");
}

fn play(class: &'static str, reward: &str, weapon: &str) {
    let mut ana = Newcomer::create(class);
    take_the_lessons(&mut ana);
    free_the_mill(&mut ana, reward);
    fetch_the_feather(&mut ana);
    ring_the_bell(&mut ana, weapon);
    let (level, minutes) = (ana.number("ana.level"), ana.number("world.now() // 60"));
    println!("== the {class} rang the bell at level {level}, after {minutes} minutes");
    assert!((9..=12).contains(&level) && (25..=75).contains(&minutes));
    assert_eq!(ana.stage.world().audit().len(), 0);
}

#[test]
fn a_warrior_rings_the_bell() {
    play("warrior", "bill", "longsword");
}

#[test]
fn a_thief_rings_the_bell() {
    play("thief", "needle", "penknife");
}

#[test]
fn a_cleric_rings_the_bell() {
    play("cleric", "maul", "ladle");
}

#[test]
fn a_mage_rings_the_bell() {
    play("mage", "quern", "penknife");
}
