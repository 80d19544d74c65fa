use crate::yard::*;
use runehold_world::*;

fn on(trigger: &str, phrase: &str) -> Yard {
    Yard::with_progs(&[(trigger, phrase, "mob gecho FIRED $n/$t/$o")])
}

fn hide(yard: &mut Yard) {
    yard.sheet().traits.affects.set(Affect::INVISIBLE, true);
}

#[test]
fn act_matches_what_the_mob_sees_but_not_an_emote() {
    let mut yard = on("act", "bows to");
    assert!(!yard.does("bow").contains("FIRED"));
    assert!(yard.does("bow porter").contains("FIRED Ana/Porter/something"));
    for line in ["emote bows to you.", "pmote bows to you."] {
        assert!(!yard.does(line).contains("FIRED"), "{line}");
    }
    let mut yard = on("act", "drops");
    let who = yard.who;
    yard.item(APPLE, who);
    assert!(yard.does("drop apple").contains("FIRED Ana/someone/apple"));
}

#[test]
fn bribe_takes_the_first_sum_that_is_met() {
    let mut yard = Yard::with_progs(&[("bribe", "200", "mob echo Rich"), ("bribe", "10", "mob echo Poor")]);
    let who = yard.who;
    (yard.vitals(who).gold, yard.vitals(who).silver) = (2, 19);
    assert_eq!(yard.does("give 9 silver porter").lines().count(), 1);
    assert!(yard.does("give 10 silver porter").ends_with(".\nPoor\n"));
    assert!(yard.does("give 2 gold porter").ends_with(".\nRich\n"));
}

#[test]
fn death_lets_the_mob_act_before_it_leaves_a_corpse() {
    let mut yard =
        Yard::with_progs(&[("death", "100", "say Avenge me, $n\nmob oload 2\nmob damage self 9 9 kill\nmob oload 4")]);
    let (who, porter) = (yard.who, yard.porter);
    runehold_game::combat::slay(yard.game_mut(), Some(who), porter).unwrap();
    assert_eq!(yard.news().matches("Avenge me, Ana").count(), 1);
    assert!(!yard.world().exists(porter) && yard.does("look in corpse").contains("an apple"));
    assert_eq!(yard.world().audit(), Vec::<String>::new());
}

#[test]
fn entry_runs_when_the_mob_walks_in() {
    let mut yard = on("entry", "100");
    let porter = yard.porter;
    assert!(!(yard.does("north") + &yard.does("south")).contains("FIRED"));
    yard.game_mut().compel(porter, "north");
    assert!(yard.news().contains("FIRED someone"));
}

#[test]
fn kill_runs_once_and_fight_every_round() {
    let mut yard = Yard::with_progs(&[("kill", "100", "mob echo KILL $n"), ("fight", "100", "mob echo FIGHT $n")]);
    let fight = yard.does("kill porter") + &yard.wait(Span::seconds(9));
    assert_eq!((fight.matches("KILL Ana").count(), fight.matches("FIGHT Ana").count()), (1, 3), "{fight}");
}

#[test]
fn hpcnt_runs_each_round_below_its_percent() {
    let mut yard = on("hpcnt", "50");
    assert!(!(yard.does("kill porter") + &yard.wait(Span::seconds(6))).contains("FIRED"));
    let porter = yard.porter;
    yard.vitals(porter).hp = 49_000;
    assert_eq!(yard.wait(Span::seconds(6)).matches("FIRED Ana").count(), 2);
}

#[test]
fn give_goes_by_vnum_or_name() {
    for (phrase, takes_apple) in [("1", false), ("axe sword", false), ("all", true)] {
        let mut yard = on("give", phrase);
        let who = yard.who;
        [SWORD, APPLE].into_iter().for_each(|vnum| _ = yard.item(vnum, who));
        assert!(yard.does("give sword porter").contains("FIRED Ana/someone/sword"), "{phrase}");
        assert_eq!(yard.does("give apple porter").contains("FIRED"), takes_apple, "{phrase}");
    }
}

#[test]
fn greet_needs_sight_and_grall_does_not() {
    let mut yard = Yard::with_progs(&[("greet", "100", "mob echo GREET $n"), ("grall", "100", "mob echo GRALL $n")]);
    assert!(!yard.does("north").contains("GR"));
    assert!(yard.does("south").ends_with("GREET Ana\n"));
    yard.does("north");
    let rat = yard.mob(RAT, 2);
    let (bo, _) = yard.guest("Bo", 1, 1);
    yard.game_mut().compel(rat, "south");
    assert!(!yard.heard(bo).contains("GR"));
    hide(&mut yard);
    assert!(yard.does("south").ends_with("GRALL someone\n"));
}

#[test]
fn greet_runs_for_a_portal() {
    let mut yard = on("greet", "100");
    yard.item(5, room(2));
    yard.does("north");
    assert!(yard.does("enter arch").contains("FIRED Ana"));
}

#[test]
fn random_runs_by_its_chance_on_each_beat() {
    assert_eq!(on("random", "100").wait(BEAT.times(50)).matches("FIRED").count(), 50);
    assert_eq!(on("random", "0").wait(BEAT.times(50)).matches("FIRED").count(), 0);
    assert!((70..130).contains(&on("random", "25").wait(BEAT.times(400)).matches("FIRED").count()));
}

#[test]
fn speech_hears_players_say_and_tell_exactly_its_phrase() {
    let mut yard = on("speech", "ferry");
    assert!(yard.does("say any {rferry{xman?").contains("FIRED Ana"));
    assert!(!yard.does("say FERRY").contains("FIRED"));
    assert!(yard.does("tell porter ferry").contains("FIRED Ana"));
    let rat = yard.mob(RAT, 1);
    yard.game_mut().compel(rat, "say ferry");
    assert!(!yard.news().contains("FIRED"));
    yard.does("kill porter");
    assert!(!yard.does("say ferry").contains("FIRED"));
}

#[test]
fn exit_runs_in_place_of_the_step_of_a_player_who_is_seen() {
    let mut yard = on("exit", "0");
    assert_eq!(yard.does("north"), "FIRED Ana/someone/something\n");
    assert!(yard.is_in(yard.who, 1));
    hide(&mut yard);
    assert!(yard.does("north").contains("The Lane"));
}

#[test]
fn exall_catches_the_unseen_and_needs_no_exit() {
    let mut yard = Yard::with_progs(&[("exall", "0", "mob echo Halt"), ("exall", "5", "mob transfer $n 3")]);
    hide(&mut yard);
    assert_eq!(yard.does("north"), "Halt\n");
    yard.sheet().traits.affects.set(Affect::INVISIBLE, false);
    assert!(yard.does("down").contains("The Field"));
}

#[test]
fn a_delay_and_a_target_survive_a_restart() {
    let mut yard =
        Yard::with_progs(&[("speech", "go", "mob remember $n\nmob delay 3"), ("delay", "100", "mob echo Now, $q")]);
    yard.go();
    assert_eq!(yard.wait(BEAT.times(2)), "");
    yard.restart();
    yard.news();
    assert_eq!(yard.wait(BEAT), "Now, Ana\n");
    assert_eq!(yard.wait(BEAT.times(9)), "");
}

#[test]
fn surr_ends_the_fight_only_if_it_runs() {
    for (trigger, chance, is_spared) in [("surr", "100", true), ("surrender", "100", true), ("surr", "0", false)] {
        let mut yard = on(trigger, chance);
        yard.does("kill porter");
        assert_eq!(yard.does("surrender").contains("FIRED Ana"), is_spared);
        assert_eq!(yard.opponent(yard.porter).is_none(), is_spared);
    }
}

#[test]
fn mercs_triggers_match_whole_words_in_any_case() {
    let mut yard =
        Yard::with_progs(&[("speech_prog", "p the ferry", "mpecho PHRASE"), ("speech_prog", "boat ship", "mpe WORD")]);
    for (words, answer) in [("where is The Ferry?", "PHRASE\n"), ("a SHIP", "WORD\n"), ("the ferryman's boats", "'\n")]
    {
        assert!(yard.does(&format!("say {words}")).ends_with(answer), "{words}");
    }
    assert_eq!(on("rand_prog", "100").wait(BEAT).matches("FIRED").count(), 1);
}

#[test]
fn why_names_the_mobprog_and_only_listeners_take_part() {
    let mut yard = Yard::with_progs(&[("speech", "go", "* nothing")]);
    let line = area(&progs(&[("speech", "go", "* nothing")])).lines().position(|line| line == "* nothing").unwrap() + 1;
    yard.promote();
    yard.does("bow porter");
    yard.go();
    let why = yard.does("why porter");
    assert!(why.contains(&format!("mobprog on the porter [1] (speech: mobprog 1, areas/a.toml:{line})")), "{why}");
    assert!(!why.contains("see:") && why.matches("mobprog on").count() == 1, "{why}");
}
