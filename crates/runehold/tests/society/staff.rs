use crate::{PASSWORD, Play, town};
use runehold::Stage;
use runehold_game::Input;
use runehold_session::{SessionId, ToGateway, ToWorld};
use runehold_world::template::Sort;
use runehold_world::{Id, PlayerFlag, Vnum};

/// Ana is an admin, and Bo a player.
fn court() -> (Stage, SessionId, SessionId) {
    let mut stage = town();
    let [ana, bo] = stage.gather(["Ana", "Bo"]);
    stage.grant("Ana", "admin");
    (stage, ana, bo)
}

fn room(stage: &Stage, session: SessionId) -> u64 {
    stage.world().location(stage.character(session)).unwrap().0
}

fn all(stage: &Stage, sort: Sort, vnum: u32) -> Vec<Id> {
    stage.world().instances(sort, Vnum(vnum)).collect()
}

#[test]
fn staff_go_anywhere_and_bring_others() {
    let (mut stage, ana, bo) = court();
    stage.expect(
        ana,
        &[("poofout gone", "own name"), ("poofout Ana folds $n up.", "folds"), ("poofin Ana unfolds.", "unfolds")],
    );
    assert_eq!(stage.overheard(bo, ana, "goto mule"), "Ana folds $n up.");
    assert_eq!(stage.overheard(bo, ana, "goto bo"), "Ana unfolds.");
    stage.expect(
        ana,
        &[("goto sack", "The Stable"), ("goto 3", "private"), ("violate 3", "The Study"), ("goto 9", "no such")],
    );
    assert_eq!(stage.overheard(bo, ana, "at bo say boo"), "Ana says 'boo'");
    stage.expect(ana, &[(&format!("{}look", "at 1 ".repeat(500)), "too many")]);
    assert_eq!(room(&stage, ana), 3);
    stage.send(ana, "transfer bo 2");
    assert_eq!(room(&stage, bo), 2);
    stage.send(ana, "teleport all");
    assert_eq!(room(&stage, bo), 3);
    stage.expect(
        ana,
        &[("prefix say", "set"), ("hello", "You say 'hello'"), ("prefix", "no prefix"), ("hello", "not a command")],
    );
}

#[test]
fn echoes_reach_their_scope_and_equals_see_who_sent_them() {
    let (mut stage, ana, bo) = court();
    let far = stage.player("Far", i32::MAX as u32, 5, None, None);
    assert_eq!(stage.overheard(bo, ana, "echo Thunder."), "Thunder.");
    assert_eq!(stage.overheard(bo, ana, "smote Slowly, Ana bows to Bo."), "Slowly, Ana bows to you.");
    stage.send(bo, "north");
    for (line, to_bo, to_far) in
        [("echo a", "", ""), ("zecho a", "a", ""), ("gecho a", "a", "a"), ("pecho far a", "", "a")]
    {
        stage.heard(far);
        assert_eq!((stage.overheard(bo, ana, line).as_str(), stage.heard(far).trim_end()), (to_bo, to_far), "{line}");
    }
    stage.grant("Bo", "admin");
    assert_eq!(stage.overheard(bo, ana, "gecho a"), "Ana to the world> a");
}

#[test]
fn penalties_bite_until_they_are_lifted() {
    let (mut stage, ana, bo) = court();
    for (penalty, line) in [
        ("freeze", "say a"),
        ("nochannels", "gossip a"),
        ("noemote", "wave"),
        ("noshout", "yell a"),
        ("notell", "tell ana a"),
    ] {
        stage.expect(ana, &[(&format!("{penalty} bo"), "may no longer")]);
        assert_eq!(stage.overheard(ana, bo, line), "", "{penalty}");
        stage.expect(ana, &[(&format!("{penalty} bo"), "may once more")]);
        assert!(stage.overheard(ana, bo, line).starts_with("Bo "), "{penalty}");
    }
    stage.expect(
        ana,
        &[("flag char bo plr killer", "killer"), ("whois bo", "KILLER"), ("pardon bo killer", "no longer")],
    );
    stage.expect(
        ana,
        &[
            ("pardon bo killer", "do not bear"),
            ("sockets", "127.0.0.1"),
            ("disconnect bo", "closed"),
            ("who", "Linkless"),
        ],
    );
    assert!(!stage.is_open(bo));
    stage.expect(ana, &[("purge bo", "logged out"), ("who", "1 player found")]);
}

#[test]
fn staff_cannot_act_on_their_equals() {
    let (mut stage, ana, bo) = court();
    stage.grant("Bo", "admin");
    stage.expect(bo, &[("load obj 2", "Made")]);
    for line in [
        "freeze bo",
        "notell bo",
        "force bo say a",
        "transfer bo",
        "slay bo",
        "purge bo",
        "deny bo",
        "disconnect bo",
        "snoop bo",
        "log bo",
        "protect bo",
        "advance bo 1",
        "guild bo rom",
        "set char bo gold 1",
        "set skill bo all 1",
        "flag char bo plr freeze",
        "string char bo title x",
        "set obj cap cost 1",
        "restore bo",
        "pardon bo thief",
    ] {
        stage.expect(ana, &[(line, "lower rank")]);
    }
    stage.expect(ana, &[("trust bo player", "only ranks below")]);
    assert_eq!(stage.overheard(bo, ana, "force all say a"), "");
}

#[test]
fn nobody_gains_staff_power_without_a_rank() {
    let mut stage = town();
    let first = stage.create("First");
    stage.expect(first, &[("goto 2", "not a command"), ("alias x goto", ""), ("x 2", "not a command")]);
    let [ana, bo] = stage.gather(["Ana", "Bo"]);
    stage.grant("Ana", "admin");
    stage.grant("Bo", "builder");
    stage.expect(
        ana,
        &[("advance first 51", "level 51"), ("advance first 52", "from 1 to 51"), ("force bo goto 2", "done")],
    );
    stage.expect(first, &[("goto 2", "not a command")]);
    assert_eq!(room(&stage, bo), 1);
    for line in ["quit", "delete", "password", "alias a b"] {
        assert!(stage.overheard(first, ana, &format!("force first {line}")).contains("Nobody can make you"), "{line}");
    }
    stage.expect(
        bo,
        &[
            ("at 1 shutdown", "not a command"),
            ("force first say a", "only mobs"),
            ("grant first builder", "only ranks below"),
            ("switch ana", "only into a mob"),
            ("switch mule", "Switched"),
            ("shutdown", "not a command"),
            ("mob transfer ana", "Only a mobprog"),
            ("quit", "own body"),
        ],
    );
}

#[test]
fn what_has_a_command_of_its_own_cannot_be_changed_as_a_flag() {
    let (mut stage, ana, bo) = court();
    stage.grant("Bo", "keeper");
    stage.expect(ana, &[("nochannels bo", "no longer")]);
    stage.expect(bo, &[("flag char self plr snoop_proof", "not one of"), ("flag char self plr = brief", "brief")]);
    stage.expect(bo, &[("set char self flags none", "Set"), ("gossip a", "Staff have stopped you")]);
}

#[test]
fn staff_power_is_logged_and_a_password_never_is() {
    let mut stage = town();
    let ([ana, cy], bo) = (stage.gather(["Ana", "Cy"]), stage.create("Bo"));
    ["Ana", "Cy"].into_iter().for_each(|name| stage.grant(name, "admin"));
    stage.expect(cy, &[("wiznet all", "every topic")]);
    stage.expect(ana, &[("snoop bo", "Snooping"), ("log bo", "on"), ("log all", "on"), ("load obj 2", "Made")]);
    for line in ["say hello", "pasword SECRET new", "alias x pass SECRET new", "alias pw password"] {
        stage.send(bo, line);
    }
    for line in ["password SECRET new", "pw SECRET new"] {
        stage.expect(bo, &[(line, ""), (PASSWORD, ""), ("SECRET", ""), ("SECRET?", "not the same")]);
    }
    stage.expect(bo, &[("!", "'pw' now stands for")]);
    stage.expect(ana, &[("at 1 password SECRET new", ""), ("SECRET", "wrong")]);
    let (snooped, news, log) = (stage.heard(ana), stage.heard(cy), stage.logged());
    assert!(snooped.contains("% > say hello\n% You say 'hello'"), "{snooped}");
    assert!(
        log.contains("Ana: load obj 2\n") && log.contains("Bo: say hello\n") && news.contains("Ana: Made a cap [2].")
    );
    for text in [snooped, news, log] {
        assert!(!text.contains("SECRET") && !text.contains(PASSWORD), "{text}");
    }
    stage.expect(ana, &[("protect bo", "snoops has ended"), ("snoop bo", "protected"), ("snoop self", "nobody")]);
}

#[test]
fn wiznet_tells_the_topics_that_a_rank_allows() {
    let (mut stage, ana, bo) = court();
    stage.grant("Bo", "helper");
    stage.expect(
        bo,
        &[("wiznet on", "on"), ("wiznet logins", "on"), ("wiznet prefix", "on"), ("wiznet sites", "no such topic")],
    );
    let cy = stage.player("Cy", 2, 5, None, None);
    assert_eq!(stage.overheard(bo, cy, "quit"), "--> Cy has left the game.");
    stage.send(ana, "wizinvis");
    assert_eq!(stage.overheard(bo, ana, "quit"), "");
}

#[test]
fn demotion_takes_away_sight_news_and_snoops_now_or_at_the_next_login() {
    let mut stage = town();
    let ([cy], [ana, bo]) = (stage.gather(["Cy"]), ["Ana", "Bo"].map(|name| stage.create(name)));
    for (name, session) in [("Ana", ana), ("Bo", bo)] {
        stage.grant(name, "admin");
        stage.expect(session, &[("holylight", "on"), ("wiznet all", "on"), ("wizinvis", "hidden")]);
    }
    stage.expect(ana, &[("snoop cy", "Snooping"), ("flag char cy plr holylight", "holylight"), ("switch mule", "")]);
    stage.send(bo, "quit");
    ["Ana", "Bo"].into_iter().for_each(|name| stage.grant(name, "player"));
    assert_eq!(stage.overheard(ana, cy, "score"), "");
    let bo = stage.log_in("Bo").0;
    stage.restart();
    let privileges = |session| {
        let player = stage.world().player(stage.character(session)).unwrap();
        [
            player.flags.has(PlayerFlag::HOLYLIGHT),
            player.flags.has(PlayerFlag::WIZNET_ON),
            player.invisible_below.is_some(),
        ]
    };
    assert_eq!([ana, bo, cy].map(privileges), [[false; 3], [false; 3], [true, false, false]]);
}

#[test]
fn staff_in_a_mob_see_all_that_it_sees_and_always_come_back() {
    let mut stage = town();
    let (mut ana, [bo]) = (stage.create("Ana"), stage.gather(["Bo"]));
    let own = stage.character(ana);
    stage.grant("Ana", "admin");
    stage.expect(ana, &[("goto 2147483647", "Moor"), ("switch mule", "The Stable")]);
    assert_eq!(stage.overheard(ana, bo, "north"), "Bo has arrived.");
    for line in ["say a", "gossip a", "yell a", "shout a", "tell ana a", "tell mule a", "wave mule"] {
        assert!(stage.overheard(ana, bo, line).starts_with("Bo "), "{line}");
    }
    assert_eq!(stage.overheard(bo, ana, "gossip hee-haw"), "A grey mule gossips 'hee-haw'");
    assert!(!stage.send(bo, "who").contains("Linkless"));
    for ending in ["return", "restart", "link", "takeover", "death"] {
        assert_ne!(stage.character(ana), own);
        match ending {
            "return" => drop(stage.send(ana, "return")),
            "restart" => stage.restart(),
            "death" => {
                let mule = stage.character(ana);
                runehold_game::combat::slay(stage.game_mut(), None, mule).unwrap();
            }
            _ => {
                if ending == "link" {
                    stage.disconnect(ana);
                }
                ana = stage.log_in("Ana").0;
            }
        }
        assert_eq!(stage.character(ana), own, "{ending}");
        stage.send(ana, "switch mule");
    }
}

#[test]
fn things_are_loaded_cloned_found_purged_and_restocked() {
    let (mut stage, ana, _) = court();
    stage.expect(
        ana,
        &[("load obj 2 7", "Made a cap"), ("load mob 1", "Made a grey mule"), ("load mob 9", "Nothing of")],
    );
    stage.expect(
        ana,
        &[("give cap mule", ""), ("force mule wear cap", ""), ("clone mule", "Made"), ("clone bo", "cannot")],
    );
    let caps = all(&stage, Sort::Item, 2);
    let is_copy = |id: &Id| stage.world().item(*id).is_some_and(|cap| cap.level == 7);
    assert!(caps.len() == 2 && caps.iter().all(is_copy) && all(&stage, Sort::Mob, 1).len() == 3);
    stage.expect(
        ana,
        &[
            ("owhere cap", "a grey mule [1], in The Square [1]"),
            ("mwhere mule", "The Stable [2]"),
            ("mwhere", "Bo"),
            ("vnum sack", "a sack"),
            ("vnum room study", "The Study"),
            ("vnum skill fireb", "fireball"),
            ("memory", "mobs"),
            ("dump", "a grey mule"),
            ("qmconfig", "runehold.toml"),
            ("purge", "Purged 2 things"),
            ("goto 2", ""),
            ("purge mule", "no more"),
            ("purge obj sack", "no more"),
            ("repop", "1 area"),
        ],
    );
    assert_eq!(
        [(Sort::Mob, 1), (Sort::Item, 1), (Sort::Item, 2)].map(|(sort, vnum)| all(&stage, sort, vnum).len()),
        [1, 1, 0]
    );
    assert_eq!(stage.world().audit(), Vec::<String>::new());
}

#[test]
fn characters_are_advanced_restored_calmed_and_slain() {
    let (mut stage, ana, bo) = court();
    let who = stage.character(bo);
    let hp = |stage: &Stage| stage.world().vitals(who).unwrap().hp;
    stage.send(ana, "advance bo 30");
    let full = hp(&stage);
    stage.world_mut().vitals_mut(who).unwrap().hp = 1;
    stage.expect(ana, &[("restore bo", "1 character")]);
    assert_eq!(hp(&stage), full);
    stage
        .expect(ana, &[("advance bo 2", "level 2"), ("set mob mule hp 5000", "Set"), ("transfer mule", "transferred")]);
    assert!(hp(&stage) < full / 4);
    stage.send(bo, "kill mule");
    assert!(runehold_game::combat::is_fighting(stage.world(), who));
    stage.send(ana, "peace");
    assert!(!runehold_game::combat::is_fighting(stage.world(), who));
    stage.expect(ana, &[("slay mule", "strike a grey mule down"), ("look", "corpse")]);
}

#[test]
fn fields_are_set_by_the_schema_and_saved() {
    let (mut stage, ana, bo) = court();
    stage.expect(
        ana,
        &[
            ("set mob mule level 40", "Set level"),
            ("set mob mule race dwarf", "Set"),
            ("set mob mule race hobbit", "not one of"),
            ("set mob mule damage_dice 2d6+1", "Set"),
            ("set mob mule levle 3", "unknown field"),
            ("set mob mule level -1", "from 0"),
            ("set mob mule vnum 5", "area's file"),
            ("flag mob mule aff - infrared", "none"),
            ("flag mob mule act wimpy", "sentinel wimpy"),
            ("flag mob mule act wmipy", "not one of"),
            ("string mob mule short a $5 mule", "Set name"),
            ("set obj sack container.capacity 9", "Set"),
            ("flag obj sack extra = glow hum", "glow hum"),
            ("string obj sack ed label It says flour.", "Set"),
            ("set room 2 sector forest", "Set"),
            ("stat room 2", "sector: forest"),
            ("set char bo str 17", "Set"),
            ("set char bo class thief", "Set class"),
            ("set obj sack weight 30", "Set weight"),
            ("set obj sack weapon.damage 3d6", "Set"),
            ("stat sack", "weapon.damage: 3, 6, 0"),
            ("set char bo gold 12", "Set"),
            ("set char bo sex female", "Set"),
            ("set char bo name Ana", "A player's fields"),
            ("set char bo last_rank admin", "A player's fields"),
            ("set skill bo 'magic missile' 80", "Set magic missile"),
        ],
    );
    stage.restart();
    stage.expect(
        ana,
        &[("stat mule", "level: 40"), ("stat mule", "name: a $5 mule"), ("stat obj sack", "container.capacity: 9")],
    );
    stage.expect(
        ana,
        &[("stat bo", "str 17"), ("stat bo", "12 gold"), ("stat bo", "female"), ("load mob 1", "Made a grey mule")],
    );
    stage.expect(bo, &[("north", ""), ("look label", "It says flour.")]);
}

#[test]
fn reboot_and_shutdown_ask_the_gateway() {
    let (mut stage, ana, _) = court();
    for (line, restart) in [("reboot", true), ("copyover", true), ("shutdown", false)] {
        stage.game_mut().handle(Input::Gateway(ToWorld::Line { session: ana, text: line.into() }));
        assert!(stage.game_mut().take_output().messages.contains(&ToGateway::Shutdown { restart }));
    }
}

#[test]
fn no_words_upset_a_staff_command() {
    let (mut stage, ana, _) = court();
    let ruleset = stage.world().ruleset().clone();
    let words = [
        "",
        "self",
        "all",
        "-1",
        "99999999999999999999",
        "'",
        "é",
        "mob mule",
        "obj sack . 1",
        "room 1 name.a.b c",
        "self 0",
    ];
    for (name, _) in ruleset.command.iter().filter(|(_, rule)| rule.rank != runehold_world::Rank::PLAYER) {
        for words in words {
            for line in [&format!("{name} {words}"), "prefix", "return"] {
                stage.send(ana, line);
            }
        }
    }
    assert_eq!(stage.world().audit(), Vec::<String>::new());
}
