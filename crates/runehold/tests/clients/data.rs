use crate::*;
use runehold_world::Span;
use serde_json::json;

const STATE: [&str; 7] = [
    "Char.Name",
    "Char.Vitals",
    "Char.StatusVars",
    "Char.Defences.List",
    "Char.Afflictions.List",
    "Room.Info",
    "Char.Items.List",
];

#[test]
fn all_is_sent_at_first_and_after_a_restart_and_otherwise_only_changes() {
    let mut stage = town();
    let (plain, ana) = (stage.player("Bo", 1, 1, None, None), player(&mut stage, "Ana", 1));
    for _ in 0..2 {
        STATE.into_iter().for_each(|package| drop(last(&stage, ana, package)));
        assert_eq!(last(&stage, ana, "Char.Status")["level"], 10);
        stage.forget_messages();
        stage.send(ana, "look");
        assert_eq!(sent(&stage, ana, ""), [Value::Null; 0]);
        stage.restart();
        take_data(&mut stage, ana);
    }
    assert!(sent(&stage, plain, "").is_empty());
}

#[test]
fn changes_that_bring_no_text_are_sent_too() {
    let mut stage = town();
    let ana = player(&mut stage, "Ana", 1);
    let who = stage.character(ana);
    stage.forget_messages();
    stage.world_mut().vitals_mut(who).unwrap().hp = 7;
    stage.game_mut().spawn_mob(Vnum(1), room(1)).unwrap();
    assert_eq!(stage.heard(ana), "");
    assert_eq!(last(&stage, ana, "Char.Vitals")["hp"], 7);
    assert_eq!(last(&stage, ana, "Char.Items.Add")["item"]["attrib"], "m");
    stage.send(ana, "kill rat");
    assert_eq!(last(&stage, ana, "Char.Status")["enemy"], "a rat");
    assert!(last(&stage, ana, "Char.Vitals")["enemypct"].as_i64() > Some(50));
}

#[test]
fn items_are_followed_from_floor_to_slot_and_hidden_ones_stay_hidden() {
    let mut stage = town();
    let [cap, chest, _] = [1, 2, 3].map(|vnum| stage.game_mut().spawn_item(Vnum(vnum), room(1)).unwrap());
    stage.game_mut().spawn_item(Vnum(1), chest).unwrap();
    let ana = player(&mut stage, "Ana", 1);
    assert_eq!(last(&stage, ana, "Char.Items.List")["items"].as_array().unwrap().len(), 2);
    stage.send(ana, "get cap");
    let item = json!({ "id": cap, "name": "a red cap", "keyword": "cap", "attrib": "Wt" });
    assert_eq!(last(&stage, ana, "Char.Items.Remove"), json!({ "location": "room", "item": item }));
    assert_eq!(last(&stage, ana, "Char.Items.Add"), json!({ "location": "inv", "item": item }));
    stage.send(ana, "wear cap");
    assert!(last(&stage, ana, "Char.Items.Update")["item"]["slot"].as_str().unwrap().contains("head"));

    for (line, lists) in [("look", 0), ("open box", 1), ("north", 0)] {
        stage.send(ana, line);
        stage.forget_messages();
        ask(&mut stage, ana, "char.items.contents", &chest.to_string());
        assert_eq!(sent(&stage, ana, "Char.Items.List").len(), lists, "{line}");
    }
    ask(&mut stage, ana, "Char.Items.Inv", "");
    assert_eq!(last(&stage, ana, "Char.Items.List")["items"][0]["attrib"], "wt");
}

#[test]
fn a_room_tells_nothing_of_shut_doors_barred_rooms_darkness_or_mazes() {
    let mut stage = town();
    stage.game_mut().spawn_mob(Vnum(1), room(5)).unwrap();
    let ana = player(&mut stage, "Ana", 1);
    assert_eq!(last(&stage, ana, "Room.Info")["exits"], json!({ "n": 2, "w": 5 }));
    stage.send(ana, "open door");
    assert_eq!(last(&stage, ana, "Room.Info")["exits"]["e"], 3);
    stage.send(ana, "west");
    let info = last(&stage, ana, "Room.Info");
    assert_eq!([&info["num"], &info["name"], &info["exits"]["w"]], [&json!(-1), &json!("Darkness"), &json!(-1)]);
    assert_eq!(last(&stage, ana, "Char.Items.List")["items"], json!([]));
    stage.send(ana, "east");
    stage.send(ana, "north");
    let info = last(&stage, ana, "Room.Info");
    assert_eq!([&info["coords"], &info["exits"]["n"]], [&json!("1,0,1,0"), &json!(-1)]);
    stage.send(ana, "north");
    let info = last(&stage, ana, "Room.Info");
    assert_eq!([&info["coords"], &info["exits"]], [&json!(""), &json!({ "n": -1, "e": -1, "s": -1, "w": -1 })]);
}

#[test]
fn effects_count_down_and_hidden_ones_are_not_listed() {
    let mut stage = town();
    let ana = player(&mut stage, "Ana", 1);
    eval(&mut stage, "local ana = world.player('Ana') ana:add_effect('itch') ana:add_effect('doom')").unwrap();
    stage.advance(Span::seconds(31));
    assert_eq!(
        sent(&stage, ana, "Char.Afflictions.Add"),
        [json!({ "name": "itch", "desc": "", "seconds": 30, "cure": "" })]
    );
    assert_eq!(last(&stage, ana, "Char.Afflictions.Remove"), json!(["itch"]));
    assert_eq!(sent(&stage, ana, "Char.Defences"), [json!([])]);
}

#[test]
fn chat_stays_text_and_keeps_an_unseen_speaker_unnamed() {
    let mut stage = town();
    let [ana, bo] = ["Ana", "Bo"].map(|name| player(&mut stage, name, 5));
    stage.send(ana, r#"say "} Char.Vitals"#);
    let heard = json!({ "channel": "say", "talker": "someone", "text": r#"Someone says '"} Char.Vitals'"# });
    assert_eq!(sent(&stage, bo, "Comm"), [heard]);
    stage.send(ana, "gossip hello");
    let own = last(&stage, ana, "Comm.Channel.Text");
    assert_eq!([&own["channel"], &own["talker"]], ["gossip", "Ana"]);
}

#[test]
fn credentials_meet_the_checks_of_a_typed_login() {
    let mut stage = town();
    let first = stage.connect();
    CREATION.into_iter().for_each(|line| drop(stage.send(first, line)));
    let mut try_all = |tries: &[(&str, &str)]| {
        let session = stage.connect();
        take_data(&mut stage, session);
        for (account, password) in tries {
            ask(
                &mut stage,
                session,
                "Char.Login.Credentials",
                &json!({ "account": account, "password": password }).to_string(),
            );
            stage.advance(Span::seconds(11));
        }
        assert!(!format!("{:?}", stage.take_log()).contains("heron"));
        let results =
            Vec::from_iter(sent(&stage, session, "Char.Login.Result").iter().map(|body| body["success"] == true));
        (results, stage.is_open(session), sent(&stage, session, "Char.Vitals").len())
    };
    assert_eq!(
        try_all(&[("Nobody", "heron"), ("Ana", "herons"), ("ana", "heron")]),
        (vec![false, false, true], true, 1)
    );
    assert_eq!(try_all(&[("Ana", "herons"); 4]), (vec![false; 3], false, 0));
}

#[test]
fn scripts_send_and_receive_but_not_the_servers_own_packages() {
    let mut stage = town();
    let ana = player(&mut stage, "Ana", 1);
    let body = json!({ "list": [1, 2.5, true], "words": "{Rred $n" });
    ask(&mut stage, ana, "test.ECHO", &body.to_string());
    assert_eq!(last(&stage, ana, "Test.Echoed"), body);
    for package in ["Core.Goodbye", "char.login.result", "Two Words"] {
        let refusal = eval(&mut stage, &format!("world.player('Ana'):send_gmcp('{package}', 1)")).unwrap_err();
        assert!(refusal.contains("package"), "{refusal}");
    }
}
