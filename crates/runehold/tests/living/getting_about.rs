//! Walking, doors, portals and recall; and what can be seen.

use super::*;
use runehold_game::combat;
use runehold_world::template::{Door, DoorState, Portal};

fn gate(stage: &Stage) -> [Option<DoorState>; 2] {
    [(10, "west"), (15, "east")].map(|(vnum, way)| stage.world().room(room(vnum)).unwrap().door(Direction::new(way)))
}

fn arch(stage: &mut Stage, place: u32, charges: Option<i32>, flags: &[PortalFlag]) -> Id {
    let id = item(stage, 16, room(place));
    stage.world_mut().sheet_mut(id).unwrap().portal =
        Some(Portal { to: Some(Vnum(11)), charges, flags: flags.to_vec().into() });
    id
}

#[test]
fn ground_costs_moves_and_water_and_air_need_more() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 10, 1);
    stage.send(ana, "east");
    assert_eq!(vitals(&mut stage, who).moves, 98);
    says(&mut stage, ana, "north", "cannot go that way");
    stage.send(ana, "west");
    says(&mut stage, ana, "south", "need a boat");
    item(&mut stage, 10, who);
    says(&mut stage, ana, "south", "The River");
    stage.send(ana, "north");
    says(&mut stage, ana, "up", "have to fly");
    grant(&mut stage, who, Affect::FLYING, true);
    vitals(&mut stage, who).moves = 5;
    says(&mut stage, ana, "up", "The Sky");
    assert_eq!(vitals(&mut stage, who).moves, 2);
    says(&mut stage, ana, "down", "exhausted");
}

#[test]
fn a_door_is_one_door_from_both_sides() {
    let mut stage = town();
    let [(ana, who), (bo, other)] = [("Ana", 10), ("Bo", 15)].map(|(name, at)| player(&mut stage, name, at, 1));
    says(&mut stage, ana, "west", "The gate is closed.");
    says(&mut stage, ana, "open gate", "locked");
    says(&mut stage, ana, "unlock west", "not have the key");
    item(&mut stage, 1, who);
    says(&mut stage, ana, "unlock w", "You unlock the gate.");
    says(&mut stage, bo, "open east", "You open the gate.");
    hears(&mut stage, ana, "The gate opens.");
    assert_eq!(gate(&stage), [Some(DoorState::Open); 2]);
    says(&mut stage, ana, "lock gate", "standing open");
    for line in ["west", "close gate", "lock gate"] {
        stage.send(ana, line);
    }
    assert_eq!(gate(&stage), [Some(DoorState::Locked); 2]);
    grant(&mut stage, other, Affect::PASS_DOOR, true);
    says(&mut stage, bo, "east", "The Square");
}

#[test]
fn a_lock_is_picked_by_skill_and_not_under_guard() {
    let mut stage = town();
    let (ana, other) = (stage.player("Ana", 10, 10, None, Some("thief")), player(&mut stage, "Bo", 10, 10));
    let who = stage.character(ana);
    set_skill(&mut stage, who, Skill::PICK_LOCK, 100);
    says(&mut stage, other.0, "pick gate", "defeats you");
    let tutor = mob(&mut stage, 2, 10);
    says(&mut stage, ana, "pick gate", "too close an eye");
    vitals(&mut stage, tutor).position = Position::Sleeping;
    says(&mut stage, ana, "pick gate", "You pick the lock of the gate.");
    assert_eq!(gate(&stage), [Some(DoorState::Closed); 2]);
    let chest = item(&mut stage, 11, room(10));
    stage.world_mut().sheet_mut(chest).unwrap().lid =
        Some(Door { state: DoorState::Locked, key: None, flags: vec![DoorFlag::PICKPROOF].into() });
    says(&mut stage, ana, "pick chest", "defeats you");
}

#[test]
fn a_portal_takes_followers_while_its_charges_last() {
    let mut stage = town();
    let all = ["Ana", "Bo", "Cy"].map(|name| player(&mut stage, name, 10, 1));
    let portal = arch(&mut stage, 10, Some(2), &[]);
    all[1..].iter().for_each(|&(session, _)| drop(stage.send(session, "follow ana")));
    says(&mut stage, all[0].0, "enter arch", "Bo has arrived through an arch.");
    assert_eq!(all.map(|(_, who)| place(&stage, who)), [11, 11, 10].map(|vnum| Some(room(vnum))));
    hears(&mut stage, all[2].0, "An arch shrinks to a point");
    assert!(!stage.world().exists(portal));
}

#[test]
fn portal_flags_lids_and_curses_count() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 16, 1);
    grant(&mut stage, who, Affect::DARK_VISION, true);
    arch(&mut stage, 16, None, &[]);
    says(&mut stage, ana, "enter arch", "holds you here");
    let portal = arch(&mut stage, 16, None, &[PortalFlag::NO_CURSE, PortalFlag::GO_WITH, PortalFlag::NORMAL_EXIT]);
    stage.world_mut().sheet_mut(portal).unwrap().lid = Some(Door { state: DoorState::Closed, ..Door::default() });
    says(&mut stage, ana, "enter arch", "is closed");
    stage.send(ana, "open arch");
    says(&mut stage, ana, "enter arch", "You enter an arch.");
    assert_eq!([who, portal].map(|id| place(&stage, id)), [Some(room(11)); 2]);
    says(&mut stage, ana, "enter arch", "leads nowhere");
}

#[test]
fn random_portals_go_anywhere_open_and_buggy_ones_seldom_stray() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 10, 1);
    let mut ends = |flag| {
        arch(&mut stage, 10, None, &[flag]);
        let end = |_| {
            stage.send(ana, "enter arch");
            let end = place(&stage, who).unwrap().0;
            stage.world_mut().place(who, room(10));
            end
        };
        (0..400).map(end).collect::<Vec<_>>()
    };
    let random: std::collections::BTreeSet<u64> = ends(PortalFlag::RANDOM).into_iter().collect();
    assert!(random.into_iter().eq(10..=17));
    assert!((5..40).contains(&ends(PortalFlag::BUGGY).into_iter().filter(|&end| end != 11).count()));
}

#[test]
fn a_portal_that_rom_left_to_chance_leads_somewhere() {
    let area = "#AREA\nx.are~\nX~\nX~\n200 299\n#OBJECTS\n#200\nrift~\na rift~\nA rift.~\nair~\nportal 0 0\n0 0 0 -1 0\n0 0 0 P\n#0\n#$\n";
    let mut stage = town_with(&[("areas/x.are", area)]);
    let (ana, _) = player(&mut stage, "Ana", 2, 1);
    item(&mut stage, 200, room(2));
    says(&mut stage, ana, "enter rift", "You step through a rift");
}

#[test]
fn recall_costs_moves_and_from_a_fight_experience() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 16, 1);
    says(&mut stage, ana, "recall", "holds you here");
    stage.world_mut().place(who, room(12));
    says(&mut stage, ana, "/", "The Square");
    assert_eq!(vitals(&mut stage, who).moves, 50);

    stage.send(ana, "east");
    let porter = mob(&mut stage, 1, 12);
    (sheet(&mut stage, who).experience, vitals(&mut stage, who).hp) = (1500, 5000);
    combat::engage(stage.game_mut(), who, porter).unwrap();
    assert!((0..30).any(|_| stage.send(ana, "recall").contains("The Square")));
    assert!((1475..1500).contains(&sheet(&mut stage, who).experience));
    assert_eq!([who, porter].map(|id| combat::opponent(stage.world(), id)), [None; 2]);
}

#[test]
fn darkness_hides_a_room_until_someone_holds_a_light() {
    let mut stage = town();
    let [(ana, who), (bo, other)] = [("Ana", 10), ("Bo", 16)].map(|(name, at)| player(&mut stage, name, at, 1));
    item(&mut stage, 2, room(16));
    says(&mut stage, ana, "exits", "Darkness");
    assert_eq!(stage.send(ana, "down").trim(), "It is too dark to see.");
    hears(&mut stage, bo, "Someone has arrived.");
    says(&mut stage, ana, "get sword", "no such thing");
    grant(&mut stage, other, Affect::INFRARED, true);
    says(&mut stage, ana, "look", "red eyes");
    says(&mut stage, bo, "look", "Ana the Newcomer is here.");
    item(&mut stage, 9, who);
    stage.send(ana, "hold lamp");
    says(&mut stage, bo, "look", "A sword lies here.");
}

#[test]
fn night_darkens_the_fields_and_not_the_town() {
    let mut stage = town();
    let [(ana, _), (bo, _)] = [("Ana", 12), ("Bo", 10)].map(|(name, at)| player(&mut stage, name, at, 1));
    ticks(&mut stage, 12);
    hears(&mut stage, ana, "Night settles");
    says(&mut stage, ana, "time", "20:00, and night");
    says(&mut stage, ana, "look", "too dark");
    says(&mut stage, bo, "look", "Cobbles.");
    ticks(&mut stage, 10);
    says(&mut stage, ana, "look", "The Field");
}

#[test]
fn looking_finds_details_people_exits_and_the_rooms_beyond() {
    let mut stage = town();
    let (ana, _) = player(&mut stage, "Ana", 10, 1);
    mob(&mut stage, 1, 10);
    mob(&mut stage, 3, 17);
    says(&mut stage, ana, "look", "[Exits: north east south up down]\nA porter waits here.");
    says(&mut stage, ana, "look sign", "No spitting.");
    says(&mut stage, ana, "look at porter", "He is bored.");
    says(&mut stage, ana, "look e", "Grass.");
    says(&mut stage, ana, "look west", "The gate is closed.");
    assert!(!says(&mut stage, ana, "exits", "The Inn").contains("Yard"));
    assert!(!says(&mut stage, ana, "scan", "a porter").contains("dog"));
    says(&mut stage, ana, "scan north", "2 steps north");
}

#[test]
fn a_room_shows_who_is_fighting_and_who_is_dying() {
    let mut stage = town();
    let [(ana, who), (bo, _), (_, cy)] = ["Ana", "Bo", "Cy"].map(|name| player(&mut stage, name, 10, 1));
    let porter = mob(&mut stage, 1, 10);
    combat::engage(stage.game_mut(), who, porter).unwrap();
    vitals(&mut stage, cy).position = Position::Dying;
    says(&mut stage, ana, "look", "A porter is here, fighting YOU!");
    says(&mut stage, bo, "look", "Cy lies here, dying.\nAna is here, fighting a porter.");
}

#[test]
fn a_prompt_shows_what_its_codes_stand_for() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 11, 1);
    (vitals(&mut stage, who).hp, vitals(&mut stage, who).gold, vitals(&mut stage, who).silver) = (7, 3, 4);
    stage.send(ana, "prompt %h/%H %m/%M %v/%V %x %X %g %s %a %r %e [%R%z] %%%c>");
    assert_eq!(stage.prompt(ana).trim(), "7/20 100/100 100/100 1000 1000 3 4 neutral The Inn NS [] %\n>");
}
