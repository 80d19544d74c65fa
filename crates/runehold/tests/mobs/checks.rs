use crate::yard::*;
use runehold_world::*;

/// Ana, in a group with Bo, gives the porter a sword. Each check is asked, as she does so, in a mobprog of them all.
fn assert_checks(true_ones: &[&str], false_ones: &[&str]) {
    let all = true_ones.iter().chain(false_ones);
    let code: String =
        all.map(|check| format!("if {check}\nmob echo => {}\nendif\n", check.replace('$', "$$"))).collect();
    let traits = "alignment = -500\ntraits.tactics = ['dirt_kick']\ntraits.immune = ['fire']\ntraits.affects = ['detect_invis']\n";
    let called = format!("mob remember $n\nmob delay 5\n{code}");
    let mut yard = Yard::new(&(traits.to_owned() + &progs(&[("give", "all", &called)])));
    let (who, porter) = (yard.who, yard.porter);
    let (bo, _) = yard.guest("Bo", 1, 10);
    yard.send(bo, "follow ana");
    yard.does("group bo");
    yard.does("follow porter");
    [SWORD, APPLE, CHAIN].into_iter().for_each(|vnum| _ = yard.item(vnum, who));
    yard.does("wear chain");
    yard.mob(RAT, 100);
    yard.mob(1, 1);
    yard.item(ANVIL, room(1));
    yard.item(5, room(100));
    (yard.sheet().alignment, yard.sheet().clan) = (350, Some(Clan::new("rom")));
    (yard.vitals(who).gold, yard.vitals(who).silver, yard.vitals(porter).hp) = (3, 2, 40_000);
    let news = yard.does("give sword 2.porter");
    assert_eq!(news.lines().filter_map(|line| line.strip_prefix("=> ")).collect::<Vec<_>>(), true_ones);
    assert_eq!(runehold_game::mobprog::compile(&code).faults, []);
}

#[test]
fn checks_on_what_is_about() {
    assert_checks(
        &[
            "rand 100",
            "mobhere ana",
            "mobhere 1",
            "objhere anvil",
            "objhere 3",
            "mobexists rat",
            "mobexists 2",
            "objexists arch",
            "objexists 5",
        ],
        &[
            "rand 0",
            "mobhere rat",
            "mobhere 2",
            "objhere arch",
            "objhere 5",
            "mobexists troll",
            "mobexists 9",
            "objexists axe",
            "objexists 9",
        ],
    );
}

#[test]
fn checks_that_count() {
    assert_checks(
        &[
            "people == 3",
            "players >= 2",
            "mobs <= 1",
            "clones > 0",
            "order == 1",
            "hour < 24",
            "grpsize $n == 1",
            "people!=2",
        ],
        &["people != 3", "players > 2", "mobs < 1", "clones >= 2", "order == 0", "hour > 23", "grpsize $i > 0"],
    );
    let mut yard = Yard::with_code("if hour == 3\nmob echo Three\nendif");
    let hours = (0..24).map(|_| (yard.wait(Span::TICK), runehold_game::Date::of(yard.world()).hour, yard.go()));
    assert_eq!(hours.filter(|(.., news)| news == "Three\n").map(|(_, hour, _)| hour).collect::<Vec<_>>(), [3]);
}

#[test]
fn checks_on_a_state() {
    assert_checks(
        &[
            "ispc $n",
            "ispc $r",
            "isnpc $i",
            "isgood $n",
            "isevil $i",
            "isfollow $n",
            "isactive $n",
            "isdelay $i",
            "isvisible $n",
            "isvisible $o",
            "hastarget $i",
            "istarget $n",
            "exists $q",
        ],
        &[
            "ispc $i",
            "ispc $t",
            "isnpc $n",
            "isnpc $o",
            "isgood $i",
            "isevil $n",
            "isneutral $n",
            "isneutral $i",
            "isimmort $n",
            "ischarm $n",
            "isfollow $i",
            "isdelay $n",
            "isvisible $p",
            "hastarget $n",
            "istarget $i",
            "exists $t",
            "isfight $n",
        ],
    );
}

#[test]
fn checks_on_a_state_that_changes() {
    type Change = fn(&mut Yard);
    let changes: [(&str, bool, Change); 6] = [
        ("isneutral $n", false, |yard| yard.sheet().alignment = -350),
        ("isimmort $n", true, Yard::promote),
        ("ischarm $n", true, |yard| yard.sheet().traits.affects.set(Affect::CHARM, true)),
        ("isvisible $n", false, |yard| yard.sheet().traits.affects.set(Affect::INVISIBLE, true)),
        ("isactive $q", false, |yard| {
            let rat = yard.all(template::Sort::Mob, RAT)[0];
            yard.vitals(rat).position = Position::Sleeping;
        }),
        ("isfight($n)", true, |yard| drop(yard.does("kill rat"))),
    ];
    for (check, after, change) in changes {
        let mut yard = Yard::with_code(&format!("mob remember rat\nif {check}\nmob echo Yes"));
        yard.mob(RAT, 1);
        yard.sheet().alignment = 349;
        assert_eq!(yard.go().contains("Yes"), !after, "{check}");
        change(&mut yard);
        assert_eq!(yard.go().contains("Yes"), after, "{check}");
    }
}

#[test]
fn checks_on_a_name() {
    assert_checks(
        &[
            "affected $i detect_inv",
            "act $i sentinel",
            "act $i npc",
            "off $i dirt",
            "imm $i fire",
            "carries $n apple",
            "carries $n 4",
            "wears $n chain",
            "wears $n 4",
            "has $n food",
            "uses $n jewelry",
            "name $n Ana",
            "name $o long",
            "pos $n 'standing'",
            "clan $n rom",
            "race $n elf",
            "class $n mage",
            "objtype $o weapon",
        ],
        &[
            "affected $i blind",
            "act $i wimpy",
            "act $n npc",
            "off $i kick",
            "imm $i cold",
            "carries $n chain",
            "carries $n 1",
            "wears $n apple",
            "wears $n 2",
            "has $n weapon",
            "uses $n food",
            "name $n bo",
            "pos $n sleep",
            "clan $n loner",
            "race $n vampire",
            "class $n thief",
            "class $i mage",
            "objtype $o food",
        ],
    );
}

#[test]
fn checks_on_a_number() {
    assert_checks(
        &[
            "vnum $i == 1",
            "vnum $o == 1",
            "vnum $n == 0",
            "hpcnt $i == 40",
            "room $n == 1",
            "sex $n == 2",
            "sex $i == 1",
            "level $n == 10",
            "align $i == -500",
            "money $n == 302",
            "objval0 $o == 1",
            "objval1 $o == 2",
            "objval2 $o == 7",
            "objval3 $o == 3",
            "objval4 $o == 8",
        ],
        &[
            "vnum $t == 0",
            "hpcnt $n < 100",
            "room $i != 1",
            "sex $n < 2",
            "level $i < 20",
            "align $n < 0",
            "money $n == 203",
            "objval1 $p == 0",
        ],
    );
}

#[test]
fn mercs_checks() {
    assert_checks(
        &[
            "rand(100)",
            "ispc($n)",
            "level($n)>9",
            "name($n) == ana",
            "race( $n ) != orc",
            "class($n) == 0",
            "inroom($i) == 1",
            "hitprcnt($i) < 41",
            "number($o) == 1",
            "goldamt($n) > 300",
            "position($n) == 7",
        ],
        &["rand(0)", "isnpc($n)", "name($n) != ana", "ischarmed($n)"],
    );
}

#[test]
fn rand_is_true_so_often_unless_a_world_reverses_it() {
    for (setting, expected) in [("normal", 20..60), ("reversed", 340..380)] {
        let settings = format!("import.mobprog_rand = '{setting}'");
        let code = "if rand 10\nmob echo Yes\nendif\n".repeat(400);
        let count =
            Yard::with_files(&progs(&[("speech", "go", &code)]), &[("runehold.toml", &settings)]).go().lines().count();
        assert!(expected.contains(&count), "{setting}: {count}");
    }
}
