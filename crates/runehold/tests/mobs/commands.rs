use crate::yard::*;
use runehold_rules::stats;
use runehold_world::template::Sort;
use runehold_world::*;

#[test]
fn each_echo_has_its_own_reach() {
    let reaches = [
        ("echo", [true, true, false, false, false]),
        ("echoat $n", [true, false, false, false, false]),
        ("echoaround $n", [false, true, false, false, false]),
        ("asound", [false, false, true, false, false]),
        ("zecho", [true, true, true, true, false]),
        ("gecho", [true; 5]),
    ];
    for (command, expected) in reaches {
        let mut yard = Yard::with_code(&format!("mob {command} $I coughs."));
        let [bo, cy, di, ed] =
            [("Bo", 1), ("Cy", 2), ("Di", 3), ("Ed", 100)].map(|(name, room)| yard.guest(name, room, 1).0);
        let ana = yard.ana;
        yard.send(ana, "say go");
        assert_eq!(
            [ana, bo, cy, di, ed].map(|one| yard.heard(one).contains("The porter coughs.")),
            expected,
            "{command}"
        );
    }
}

#[test]
fn kill_attacks_players_only_and_assist_joins_a_fight() {
    let mut yard = Yard::with_code("mob kill rat\nmob kill $n");
    yard.mob(RAT, 1);
    yard.go();
    assert_eq!(yard.opponent(yard.porter), Some(yard.who));

    let mut yard = Yard::with_code("mob assist $n");
    let rat = yard.mob(RAT, 1);
    yard.go();
    assert_eq!(yard.opponent(yard.porter), None);
    yard.does("kill rat");
    yard.go();
    assert_eq!(yard.opponent(yard.porter), Some(rat));
}

#[test]
fn junk_destroys_what_the_mob_holds() {
    for (target, left) in [("apple", 2), ("all.apple", 1), ("all", 0), ("chain", 3)] {
        let mut yard = Yard::with_code(&format!("mob oload 1 0 wear\nmob oload 2\nmob oload 2\nmob junk {target}"));
        let chain = yard.item(CHAIN, room(1));
        yard.go();
        assert!(yard.world().contents(yard.porter).len() == left && yard.world().exists(chain), "{target}");
    }
}

#[test]
fn mload_and_oload_make_things_where_they_are_told() {
    let mut yard = Yard::with_code("mob mload 2\nmob oload 1 0 W\nmob oload 2 5 'room'\nmob oload 3\nmob oload 4");
    yard.go();
    let [sword, apple, anvil, chain] = [SWORD, APPLE, ANVIL, CHAIN].map(|vnum| yard.all(Sort::Item, vnum)[0]);
    assert!([yard.all(Sort::Mob, RAT)[0], apple, anvil].into_iter().all(|id| yard.is_in(id, 1)));
    assert_eq!(yard.world().contents(yard.porter), [sword, chain]);
    assert_eq!(yard.world().character(yard.porter).unwrap().primed(), [sword]);
}

#[test]
fn purge_spares_players_and_what_is_marked() {
    for (target, survivors) in
        [("", [false, false, true]), ("rat", [false, true, true]), ("apple", [true, false, true]), ("$n", [true; 3])]
    {
        let mut yard = Yard::with_code(&format!("mob purge {target}"));
        let things = [yard.mob(RAT, 1), yard.item(APPLE, room(1)), yard.item(ANVIL, room(1))];
        yard.go();
        assert_eq!(things.map(|id| yard.world().exists(id)), survivors, "{target}");
        assert!(yard.is_in(yard.who, 1) && yard.is_in(yard.porter, 1));
    }
    assert_eq!(Yard::with_code("mob purge self\nmob gecho Still here").go(), "");
}

#[test]
fn goto_stays_and_at_comes_back() {
    let mut yard = Yard::with_code("mob at 3 mob mload 2\nmob at rat mob oload 3\nmob echo Back\nmob goto rat");
    assert_eq!(yard.go(), "Back\n");
    assert!(yard.is_in(yard.all(Sort::Item, ANVIL)[0], 3) && yard.is_in(yard.porter, 3));
}

/// Bo is in Ana's group, and Cy is not.
fn with_company(code: &str) -> (Yard, [Id; 3]) {
    let mut yard = Yard::with_code(code);
    let [(session, bo), (_, cy)] = [("Bo", 10), ("Cy", 30)].map(|(name, level)| yard.guest(name, 1, level));
    yard.send(session, "follow ana");
    yard.does("group bo");
    let who = yard.who;
    yard.go();
    (yard, [who, bo, cy])
}

#[test]
fn transfer_and_gtransfer_move_players() {
    for (command, moved) in
        [("transfer $n", [true, false, false]), ("gtransfer $n", [true, true, false]), ("transfer all", [true; 3])]
    {
        let (yard, players) = with_company(&format!("mob {command} 3"));
        assert_eq!(players.map(|id| yard.is_in(id, 3)), moved, "{command}");
    }
    let mut yard = Yard::with_code("mob transfer $n 4\nmob transfer rat");
    let rat = yard.mob(RAT, 4);
    yard.go();
    assert!(yard.is_in(yard.who, 1) && yard.is_in(rat, 1));
}

#[test]
fn otransfer_moves_an_item() {
    let mut yard = Yard::with_code("mob otransfer anvil 3");
    let anvil = yard.item(ANVIL, room(1));
    yard.go();
    assert!(yard.is_in(anvil, 3));
}

#[test]
fn force_and_gforce_give_commands() {
    for (command, forced) in
        [("force cy", [false, false, true]), ("gforce bo", [true, true, false]), ("force all", [true, true, false])]
    {
        let (mut yard, players) = with_company(&format!("mob {command} sit"));
        assert_eq!(players.map(|id| yard.vitals(id).position == Position::Sitting), forced, "{command}");
    }
}

#[test]
fn vforce_reaches_every_mob_of_a_vnum_and_may_use_mob_commands() {
    let mut yard = Yard::with_code("mob vforce 2 mob goto $n\nmob vforce 2 say Hello, $n and $i");
    [3, 100].into_iter().for_each(|at| _ = yard.mob(RAT, at));
    assert_eq!(yard.go().matches("A grey rat says 'Hello, Ana and porter'").count(), 2);
}

#[test]
fn cast_needs_no_mana_or_skill() {
    let mut yard =
        Yard::with_code("mob cast sanctuary\nmob cast 'fly' $n\nmob cast 'cause crit' nobody\nmob cast 'create rose'");
    yard.go();
    assert!(
        stats::has(yard.world(), yard.porter, Affect::SANCTUARY) && stats::has(yard.world(), yard.who, Affect::FLYING)
    );
    assert!(yard.opponent(yard.porter).is_none() && yard.faults().is_empty());
    let mut yard = Yard::with_code("mob cast 'cause crit' $n");
    yard.go();
    let who = yard.who;
    assert!(yard.vitals(who).hp < 100_000);
}

#[test]
fn damage_kills_only_when_it_says_so() {
    let mut yard = Yard::with_code("mob damage all 30 30");
    let (rat, who, porter) = (yard.mob(RAT, 1), yard.who, yard.porter);
    yard.vitals(rat).hp = 10;
    yard.go();
    assert_eq!([rat, who, porter].map(|id| yard.vitals(id).hp), [1, 99_970, 100_000]);
    assert_eq!(yard.opponent(who), None);
    let mut yard = Yard::with_code("mob damage rat 30 30 kill");
    let rat = yard.mob(RAT, 1);
    yard.vitals(rat).hp = 10;
    yard.go();
    assert!(!yard.world().exists(rat));
}

#[test]
fn remember_and_forget_set_the_target() {
    let mut yard = Yard::with_code("mob remember rat\nmob echo $Q\nmob forget\nmob echo $Q");
    yard.mob(RAT, 3);
    assert_eq!(yard.go(), "A grey rat\nSomeone\n");
}

#[test]
fn cancel_calls_off_a_delay() {
    for (code, expected) in [("mob delay 1", "Late\n"), ("mob delay 1\nmob cancel", "")] {
        let mut yard = Yard::with_progs(&[("speech", "go", code), ("delay", "100", "mob echo Late")]);
        yard.go();
        assert_eq!(yard.wait(BEAT.times(3)), expected);
    }
}

#[test]
fn call_runs_another_mobprog_with_new_parties() {
    let mut yard = Yard::with_progs(&[
        ("speech", "go", "mob call 2 rat null anvil\nmob echo $n"),
        ("speech", "-", "mob echo $n $o $p $P\nend\nsay No"),
    ]);
    yard.mob(RAT, 1);
    yard.item(ANVIL, room(1));
    assert_eq!(yard.go(), "Rat something anvil an anvil\nAna\n");
}

#[test]
fn flee_leaves_by_an_open_way() {
    let mut yard = Yard::with_code("mob flee");
    assert_eq!(yard.go(), "The porter leaves north.\n");
}

#[test]
fn remove_destroys_a_victims_items() {
    for (which, left) in [("2", 1), ("all", 0)] {
        let mut yard = Yard::with_code(&format!("mob remove $n {which}"));
        let who = yard.who;
        [APPLE, APPLE, CHAIN].into_iter().for_each(|vnum| _ = yard.item(vnum, who));
        yard.does("wear chain");
        yard.go();
        assert_eq!(yard.world().contents(who).len(), left);
    }
}

#[test]
fn mercs_commands_and_abbreviations_are_the_same_commands() {
    let mut yard =
        Yard::with_code("mpechoat $n One\nMPEA $n Two\nmpechoar $n No\nMob Ec Three\nmpat 3 mpmload 2\nmptrans 0.$n 3");
    let news = yard.go();
    assert!(news.starts_with("One\nTwo\nThree\nThe Field") && yard.is_in(yard.all(Sort::Mob, RAT)[0], 3), "{news}");
}

#[test]
fn mpstat_and_mpdump_are_for_staff() {
    let mut yard = Yard::with_code("mob remember $n\nmob delay 7");
    yard.go();
    assert!(yard.does("mpdump 1").contains("not a command"));
    yard.promote();
    let stat = yard.does("mpstat porter");
    assert!(stat.contains("remembers Ana. Delay: 7.") && stat.contains("speech"), "{stat}");
    assert!(yard.does("mpdump 1").contains("  mob delay 7"));
    for line in ["mpdump", "mpdump -1", "mpdump 99999999999", "mpstat", "mpstat self", "mpstat 0.x"] {
        assert_eq!(yard.does(line).lines().count(), 1, "{line}");
    }
}
