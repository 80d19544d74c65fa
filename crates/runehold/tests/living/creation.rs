//! Making a character, coming back to it, and leaving it idle.

use super::*;
use runehold_game::Input;
use runehold_rules::equipment;
use runehold_session::ToWorld;

fn asks(stage: &mut Stage, session: SessionId, line: &str, question: &str) -> String {
    let reply = stage.send(session, line);
    assert!(stage.prompt(session).contains(question), "after {line:?}: {}", stage.prompt(session));
    reply
}

fn wielded(stage: &Stage, who: Id) -> Option<u32> {
    equipment::weapon(stage.world(), who).map(|id| stage.world().item(id).unwrap().vnum.0)
}

#[test]
fn creation_retries_bad_answers_and_goes_back() {
    let mut stage = town();
    let ana = stage.connect();
    assert!(asks(&mut stage, ana, "A1", "name").contains("letters"));
    assert!(asks(&mut stage, ana, "porter", "name").contains("already means"));
    asks(&mut stage, ana, "Anne", "new character");
    asks(&mut stage, ana, "no", "name");
    asks(&mut stage, ana, "aNA", "called Ana");
    asks(&mut stage, ana, "y", "Choose a password");
    assert!(asks(&mut stage, ana, "abc", "Choose a password").contains("too short"));
    asks(&mut stage, ana, "heron", "Repeat");
    asks(&mut stage, ana, "egret", "Choose a password");
    asks(&mut stage, ana, "heron", "Repeat");
    asks(&mut stage, ana, "heron", "race");
    asks(&mut stage, ana, "dragon", "race");
    asks(&mut stage, ana, "giant", "sex");
    asks(&mut stage, ana, "back", "race");
    asks(&mut stage, ana, "elf", "sex");
    asks(&mut stage, ana, "f", "class");
    asks(&mut stage, ana, "warrior", "alignment");
    assert!(stage.world().players().is_empty());
    assert!(says(&mut stage, ana, "evil", "The Square").contains("customise"));

    let who = stage.character(ana);
    let player = sheet(&mut stage, who).clone();
    assert_eq!((player.name.as_str(), player.race.as_str(), player.alignment), ("Ana", "elf", -750));
    assert_eq!((player.points, player.experience, player.practices, player.trains), (45, 1500, 5, 3));
    assert_eq!(
        [Skill::SWORD, Skill::RECALL, Skill::SNEAK, Skill::AXE].map(|it| skill(&stage, who, it)),
        [40, 50, 1, 1]
    );
    assert_eq!((wielded(&stage, who), stage.world().character(who).unwrap().primed().len()), (Some(2), 3));
}

#[test]
fn two_who_choose_one_name_make_one_character() {
    let mut stage = town();
    let slow = stage.connect();
    for line in ["Ana", "yes", "egret", "egret", "human", "male", "mage"] {
        stage.send(slow, line);
    }
    newcomer(&mut stage, "Ana");
    assert!(asks(&mut stage, slow, "good", "name").contains("just taken"));
    assert_eq!(stage.world().players().len(), 1);
}

#[test]
fn a_second_login_takes_over_and_a_lost_link_can_be_taken_up() {
    let mut stage = town();
    let (first, who) = newcomer(&mut stage, "Ana");
    let (bo, _) = player(&mut stage, "Bo", 10, 1);
    let second = log_in(&mut stage, "ana");
    hears(&mut stage, first, "taken over");
    assert!(!stage.is_open(first) && stage.character(second) == who);

    stage.disconnect(second);
    says(&mut stage, bo, "look", "(Linkless) Ana");
    let third = log_in(&mut stage, "Ana");
    ticks(&mut stage, 11);
    assert_eq!((stage.character(third), stage.world().players().len()), (who, 2));

    stage.disconnect(third);
    ticks(&mut stage, 11);
    assert!(!stage.world().exists(who));
    let fourth = log_in(&mut stage, "Ana");
    assert_eq!((stage.character(fourth), stage.world().players().len()), (who, 2));
}

#[test]
fn three_wrong_passwords_close_the_connection_and_leave_the_player_be() {
    let mut stage = town();
    let (ana, _) = newcomer(&mut stage, "Ana");
    let guesser = stage.connect();
    for line in ["Ana", "one", "two", "three"] {
        stage.send(guesser, line);
    }
    assert!(!stage.is_open(guesser) && stage.is_open(ana));
}

#[test]
fn customising_replaces_the_default_and_sets_the_cost_of_a_level() {
    let mut stage = town();
    let (ana, who) = newcomer(&mut stage, "Ana");
    asks(&mut stage, ana, "customise", "[0 points, 1000 experience");
    assert!(!says(&mut stage, ana, "list", "weaponsmaster").contains("beguiling"));
    says(&mut stage, ana, "info curative", "cure blindness, cure disease and cure poison");
    says(&mut stage, ana, "premise", "doubles");
    says(&mut stage, ana, "add cure poison", "not on your list");
    says(&mut stage, ana, "add sword", "already");
    asks(&mut stage, ana, "add axe", "[4 points");
    asks(&mut stage, ana, "add weaponsmaster", "[20 points");
    says(&mut stage, ana, "done", "at least 40");
    for group in ["combat", "attack", "curative", "enhancement", "harmful", "creation"] {
        stage.send(ana, &format!("add {group}"));
    }
    asks(&mut stage, ana, "drop creation", "[60 points, 2000 experience");
    assert!(!says(&mut stage, ana, "learned", "harmful").contains("creation"));
    says(&mut stage, ana, "weapon", "sword and axe");
    stage.send(ana, "weapon axe");
    assert_eq!(skill(&stage, who, Skill::FIREBALL), 0);
    says(&mut stage, ana, "done", "60 creation points");

    let skills = [Skill::FIREBALL, Skill::BASH, Skill::AXE, Skill::SWORD, Skill::RECALL];
    assert_eq!(skills.map(|it| skill(&stage, who, it)), [1, 0, 40, 1, 50]);
    assert_eq!((wielded(&stage, who), stage.world().contents(who).len()), (Some(3), 3));
    says(&mut stage, ana, "worth", "2000 experience: 2000 more");
}

#[test]
fn a_weapon_can_be_picked_alone_until_the_character_has_been_played() {
    let mut stage = town();
    let (ana, who) = newcomer(&mut stage, "Ana");
    for line in ["customise", "add combat", "cancel", "customise", "weapon axe", "done"] {
        stage.send(ana, line);
    }
    assert_eq!(
        (wielded(&stage, who), skill(&stage, who, Skill::BASH), sheet(&mut stage, who).points),
        (Some(3), 1, 40)
    );
    sheet(&mut stage, who).experience += 1;
    says(&mut stage, ana, "customise", "only for those");
}

#[test]
fn a_weapon_for_two_hands_takes_the_place_of_the_shield() {
    let mut stage = town_with(&[("rules/b.toml", "newcomer.kit = [21]")]);
    let (ana, who) = newcomer(&mut stage, "Ana");
    for (weapon, vnum, things) in [("weapon axe", 3, 1), ("weapon sword", 2, 2)] {
        for line in ["customise", weapon, "done"] {
            stage.send(ana, line);
        }
        assert_eq!((wielded(&stage, who), stage.world().contents(who).len()), (Some(vnum), things));
    }
}

#[test]
fn outfit_replaces_only_what_a_newcomer_lacks() {
    let mut stage = town();
    let (ana, who) = newcomer(&mut stage, "Ana");
    says(&mut stage, ana, "outfit", "lack nothing");
    stage.send(ana, "drop sword");
    says(&mut stage, ana, "sacrifice sword", "no coins");
    says(&mut stage, ana, "outfit", "fitted out");
    assert_eq!((wielded(&stage, who), stage.world().contents(who).len()), (Some(2), 3));
    sheet(&mut stage, who).level = 6;
    says(&mut stage, ana, "outfit", "old enough");
}

#[test]
fn the_idle_wait_in_the_void_and_are_later_logged_out_from_where_they_were() {
    let mut stage = town();
    let (ana, who) = newcomer(&mut stage, "Ana");
    ticks(&mut stage, 11);
    stage.feed(Input::Gateway(ToWorld::Active { session: ana }));
    ticks(&mut stage, 11);
    assert_eq!(place(&stage, who), Some(room(10)), "turning a page is not idleness");
    ticks(&mut stage, 1);
    assert_eq!(place(&stage, who), Some(room(2)));
    says(&mut stage, ana, "north", "The Inn");

    ticks(&mut stage, 30);
    assert!(stage.is_open(ana));
    ticks(&mut stage, 1);
    assert!(!stage.is_open(ana) && !stage.world().exists(who));
    log_in(&mut stage, "Ana");
    assert_eq!(place(&stage, who), Some(room(11)));
}

#[test]
fn idling_can_be_switched_off() {
    let mut stage = town_with(&[("runehold.toml", "[game]\nidle_void = 0\nidle_quit = 0")]);
    let (ana, who) = newcomer(&mut stage, "Ana");
    ticks(&mut stage, 100);
    assert!(stage.is_open(ana) && place(&stage, who) == Some(room(10)));
}
