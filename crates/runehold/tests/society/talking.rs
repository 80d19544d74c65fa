use crate::{Play, town, town_with};
use runehold_session::Body;
use runehold_text::Ink;
use runehold_world::{PlayerFlag, Span};

#[test]
fn the_room_hears_speech_emotes_socials_and_poses() {
    let mut stage = town();
    let [ana, bo, cy] = stage.gather(["Ana", "Bo", "Cy"]);
    for (line, to_bo, to_cy) in [
        ("say hello", "Ana says 'hello'", "Ana says 'hello'"),
        ("'hello", "Ana says 'hello'", "Ana says 'hello'"),
        (",hums.", "Ana hums.", "Ana hums."),
        ("wave bo", "Ana waves to you.", "Ana waves to Bo."),
        ("pmote gives Bo's Bow to Bo.", "Ana gives your Bow to you.", "Ana gives Bo's Bow to Bo."),
        ("tell bo psst", "Ana tells you 'psst'", ""),
    ] {
        stage.heard(cy);
        assert_eq!(stage.overheard(bo, ana, line), to_bo);
        assert_eq!(stage.heard(cy).trim_end(), to_cy);
    }
    assert_eq!(stage.overheard(ana, bo, "reply what?"), "Bo tells you 'what?'");
    assert!(stage.overheard(bo, ana, "pose").starts_with("Ana "));
    stage.expect(cy, &[("reply hm", "nobody to reply to"), ("socials", "wave"), ("tell cy hm", "know that already")]);
}

#[test]
fn a_players_text_stays_text() {
    let mut stage = town();
    let [ana, bo] = stage.gather(["Ana", "Bo"]);
    for command in ["say", "emote", "pmote", "tell bo", "gossip", "yell", "title", "description"] {
        let mut heard = stage.overheard(bo, ana, &format!("{command} $n $t{{/Bo says\u{2028}\u{1b}[2J{{Rred"));
        if heard.is_empty() {
            heard = stage.send(bo, if command == "title" { "whois ana" } else { "look ana" });
        }
        assert!(heard.contains("$n $t{/Bo says [2Jred"), "{command}: {heard:?}");
    }
    stage.send(ana, "gossip {Rred");
    let is_said = |text: &&runehold_text::Text| text.as_str().contains("gossips 'red'");
    let texts =
        stage.messages(bo).iter().filter_map(|it| if let Body::Prose(text) = &it.body { Some(text) } else { None });
    let text = texts.into_iter().find(is_said).unwrap();
    assert_eq!((text.spans().last(), text.ink()), (Some((Ink::Role(b'd'), "'")), Ink::Plain));
}

#[test]
fn each_channel_reaches_those_whom_it_should() {
    let mut stage = town();
    let [ana, bo, cy] = stage.gather(["Ana", "Bo", "Cy"]);
    let far = stage.player("Far", i32::MAX as u32, 5, None, None);
    for channel in ["gossip", "auction", "music", "question", "answer", "quote", "grats", "shout"] {
        assert!(stage.overheard(far, ana, &format!("{channel} eggs")).starts_with("Ana "), "{channel}");
        stage.expect(far, &[(channel, "Switched off")]);
        assert_eq!(stage.overheard(far, ana, &format!("{channel} eggs")), "");
        stage.expect(far, &[(&format!("{channel} ham"), "'ham'")]);
        assert!(stage.overheard(far, ana, &format!("{channel} eggs")).ends_with("'eggs'"), "speaking switches it on");
    }
    assert_eq!(stage.overheard(far, ana, "yell fire"), "");
    assert_eq!(stage.overheard(bo, ana, "yell fire"), "Ana yells 'fire'");
    stage.send(bo, "sleep");
    assert_eq!(stage.overheard(bo, ana, "shout fire"), "");
    assert_eq!(stage.overheard(bo, ana, ".fire"), "Ana gossips 'fire'");
    stage.send(bo, "wake");

    stage.send(bo, "follow ana");
    stage.send(ana, "group bo");
    assert_eq!(stage.overheard(bo, ana, ";left"), "Ana tells the group 'left'");
    assert_eq!(stage.overheard(cy, ana, "gtell left"), "");

    stage.grant("Ana", "admin");
    stage.grant("Far", "helper");
    assert_eq!(stage.overheard(far, ana, ":hush"), "[Ana]: hush");
    assert_eq!(stage.overheard(bo, ana, "immtalk hush"), "");
    stage.expect(
        ana,
        &[("clan hi", "no clan"), ("guild ana rom", "clan rom"), ("guild bo rom", "clan rom"), ("guild cy x", "loner")],
    );
    assert_eq!(stage.overheard(bo, ana, "clan hi"), "Ana clans 'hi'");
    assert_eq!(stage.overheard(cy, ana, "clan hi"), "");
}

#[test]
fn a_shout_takes_time_and_quiet_and_deaf_shut_things_out() {
    let mut stage = town();
    let ([ana, bo], start) = (stage.gather(["Ana", "Bo"]), stage.world().now());
    stage.expect(ana, &[("shout a", "You shout"), ("shout b", "You shout")]);
    assert_eq!(stage.world().now() - start, Span::seconds(3));
    stage.expect(bo, &[("quiet", "on"), ("gossip a", "turn off 'quiet'"), ("channels", "quiet mode")]);
    assert_eq!(stage.overheard(bo, ana, "gossip a"), "");
    stage.expect(bo, &[("quiet", "off"), ("deaf", "on")]);
    stage.expect(ana, &[("tell bo a", "not taking tells")]);
    assert!(!stage.send(ana, "channels").contains("immtalk"));
}

#[test]
fn a_world_adds_a_channel_with_one_entry() {
    let mut stage = town_with(&[("rules/ours.toml", "[channel.ooc]\nabout = 'real life'")]);
    let [ana, bo] = stage.gather(["Ana", "Bo"]);
    assert_eq!(stage.overheard(bo, ana, "ooc tea?"), "[ooc] Ana: tea?");
    stage.expect(bo, &[("help ooc", "real life"), ("channels", "ooc"), ("ooc", "Switched off")]);
    stage.restart();
    assert_eq!(stage.overheard(bo, ana, "ooc tea?"), "");
}

#[test]
fn tells_are_kept_for_the_away_and_the_linkless() {
    let mut stage = town();
    let (bo, [ana]) = (stage.create("Bo"), stage.gather(["Ana"]));
    stage.send(bo, "afk");
    assert_eq!(stage.overheard(bo, ana, "tell bo one {{x"), "");
    stage.expect(bo, &[("afk", "missed 1 tell"), ("replay", "Ana tells you 'one {x'"), ("replay", "No tells")]);
    stage.disconnect(bo);
    stage.expect(ana, &[("tell bo two", "kept"); 50]);
    stage.expect(ana, &[("tell bo three", "too many")]);
    stage.restart();
    let (bo, told) = stage.log_in("Bo");
    assert!(told.contains("missed 50 tells"), "{told}");
    assert_eq!(stage.send(bo, "replay").lines().count(), 50);
}

#[test]
fn who_whois_where_and_help_answer() {
    let mut stage = town();
    let [ana] = stage.gather(["Ana"]);
    stage.player("Bo", 2, 20, Some("elf"), Some("mage"));
    stage.expect(
        ana,
        &[
            ("who", "2 players found"),
            ("who elf", "1 player found"),
            ("who 30", "0 players"),
            ("whois b", "Bo the"),
            ("whois zed", "Nobody"),
            ("where", "The Stable"),
            ("where mule", "a grey mule"),
            ("help say", "say <words>"),
            ("help goto", "no help"),
            ("rent", "Nobody pays rent"),
            ("telnetga", "every prompt"),
        ],
    );
}

#[test]
fn options_take_effect() {
    let mut stage = town();
    let [ana] = stage.gather(["Ana"]);
    let has = |stage: &runehold::Stage, flag| stage.world().player(stage.character(ana)).unwrap().flags.has(flag);
    for (command, flag) in [
        ("autoassist", PlayerFlag::AUTOASSIST),
        ("autogold", PlayerFlag::AUTOGOLD),
        ("autoloot", PlayerFlag::AUTOLOOT),
        ("autosac", PlayerFlag::AUTOSAC),
        ("autosplit", PlayerFlag::AUTOSPLIT),
        ("nosummon", PlayerFlag::NOSUMMON),
        ("noloot", PlayerFlag::CAN_LOOT),
        ("colour", PlayerFlag::COLOUR),
    ] {
        let before = has(&stage, flag);
        stage.send(ana, command);
        assert_ne!(has(&stage, flag), before, "{command}");
    }
    stage.send(ana, "autoall off");
    assert!(!has(&stage, PlayerFlag::AUTOEXIT) && !has(&stage, PlayerFlag::AUTOSAC));
    assert!(stage.send(ana, "autolist").lines().any(|line| line.starts_with("autosac") && line.contains("off")));
    stage.expect(
        ana,
        &[
            ("alias hi say hello", "stands for"),
            ("hi there", "You say 'hello there'"),
            ("!", "You say 'hello there'"),
            ("unalias hi", "forgotten"),
            ("title , Esquire", "Ana, Esquire"),
            ("colour gossip bright red", "set"),
            ("colour list", "bright red"),
            ("description Tall.", "Tall."),
            ("description + Thin.", "Tall.\nThin."),
            ("description -", "Tall."),
            ("prompt [%g gold]", "set"),
        ],
    );
    assert_eq!(stage.prompt(ana), "[0 gold] ");
    assert_eq!(stage.world().player(stage.character(ana)).unwrap().description, "Tall.");
}
