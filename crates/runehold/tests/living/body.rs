//! Needs, food and drink, recovery, furniture and lights.

use super::*;

fn needs(stage: &mut Stage, who: Id) -> [i32; 4] {
    [Need::DRUNK, Need::FULL, Need::THIRST, Need::HUNGER].map(|need| sheet(stage, who).needs[&need])
}

fn starve(stage: &mut Stage, who: Id) {
    sheet(stage, who).needs.values_mut().for_each(|level| *level = 0);
}

/// What one tick brings to someone with a point of each.
fn recovery(stage: &mut Stage, who: Id) -> [i32; 3] {
    let Vitals { hp, mana, moves, .. } = vitals(stage, who);
    (*hp, *mana, *moves) = (1, 1, 1);
    stage.game_mut().start_recovery(who);
    ticks(stage, 1);
    let now = vitals(stage, who);
    [now.hp - 1, now.mana - 1, now.moves - 1]
}

#[test]
fn needs_fall_each_tick_and_faster_in_a_giant() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 11, 1);
    let giant = stage.player("Bo", 11, 1, Some("giant"), None);
    let giant = stage.character(giant);
    ticks(&mut stage, 10);
    assert_eq!((needs(&mut stage, who), needs(&mut stage, giant)), ([0, 28, 38, 38], [0, 8, 38, 28]));
    assert!(!stage.heard(ana).contains("hungry"));
    ticks(&mut stage, 38);
    hears(&mut stage, ana, "You are thirsty.\nYou are hungry.");
    says(&mut stage, ana, "score", "You are hungry.");
}

#[test]
fn food_feeds_until_full_and_may_poison_and_pills_work_their_spells() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 11, 1);
    let [loaf, _, _, pill] = [4, 2, 5, 13].map(|vnum| item(&mut stage, vnum, who));
    says(&mut stage, ana, "eat bread", "another bite");
    starve(&mut stage, who);
    says(&mut stage, ana, "eat sword", "not for eating");
    says(&mut stage, ana, "eat bread", "edge off your hunger");
    assert_eq!((needs(&mut stage, who), place(&stage, loaf)), ([0, 12, 0, 20], None));
    stage.send(ana, "eat pill");
    assert!(has(&stage, who, Affect::FLYING) && !stage.world().exists(pill));
    stage.send(ana, "eat toadstool");
    assert!(has(&stage, who, Affect::POISON));
}

#[test]
fn drink_is_drawn_filled_and_poured_without_being_made() {
    let mut stage = town();
    let [(ana, who), (bo, other)] = ["Ana", "Bo"].map(|name| player(&mut stage, name, 11, 1));
    let [skin, flask, cup] = [(6, who), (7, who), (6, other)].map(|(vnum, holder)| item(&mut stage, vnum, holder));
    let amounts =
        |stage: &Stage| [skin, flask, cup].map(|id| stage.world().item(id).unwrap().drink.as_ref().unwrap().amount);
    starve(&mut stage, who);
    says(&mut stage, ana, "drink skin", "is empty");
    says(&mut stage, ana, "fill skin", "nothing here");
    item(&mut stage, 8, room(11));
    says(&mut stage, ana, "fill skin", "You fill a skin with water from a well.");
    says(&mut stage, ana, "fill flask", "something else");
    says(&mut stage, ana, "drink skin", "You drink water from a skin.");
    assert_eq!((needs(&mut stage, who), amounts(&stage)), ([0, 4, 16, 0], [24, 10, 0]));
    says(&mut stage, ana, "drink", "no longer thirsty");

    says(&mut stage, ana, "pour skin bo", "holding nothing");
    stage.send(bo, "hold skin");
    says(&mut stage, ana, "pour skin bo", "You pour water for Bo.");
    stage.send(ana, "drink flask");
    says(&mut stage, ana, "drink flask", "goes to your head");
    says(&mut stage, ana, "drink flask", "too drunk");
    stage.send(ana, "pour flask into skin");
    assert_eq!(amounts(&stage), [6, 0, 24]);
    says(&mut stage, ana, "pour skin out", "tip the firebreather");
    assert_eq!(amounts(&stage), [0, 0, 24]);
    ticks(&mut stage, 20);
    hears(&mut stage, ana, "Your head clears.");
}

#[test]
fn a_player_recovers_by_position_place_and_condition() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 11, 20);
    assert_eq!(recovery(&mut stage, who), [6, 2, 20]);
    stage.send(ana, "rest");
    assert_eq!(recovery(&mut stage, who), [12, 5, 26]);
    stage.send(ana, "sleep");
    assert_eq!(recovery(&mut stage, who), [25, 11, 33]);
    for (affect, gains) in [
        (Affect::POISON, [6, 2, 8]),
        (Affect::PLAGUE, [3, 1, 4]),
        (Affect::HASTE, [12, 5, 16]),
        (Affect::SLOW, [12, 5, 16]),
    ] {
        grant(&mut stage, who, affect, true);
        assert_eq!(recovery(&mut stage, who), gains, "{affect}");
        grant(&mut stage, who, affect, false);
    }
    stage.world_mut().place(who, room(17));
    assert_eq!(recovery(&mut stage, who), [50, 33, 66]);
    item(&mut stage, 12, room(17));
    stage.send(ana, "sleep in bed");
    assert_eq!(recovery(&mut stage, who), [150, 66, 198]);
    starve(&mut stage, who);
    assert_eq!(recovery(&mut stage, who), [36, 12, 48]);
}

#[test]
fn fast_healing_and_meditation_add_up_to_as_much_again() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 11, 20);
    [Skill::FAST_HEALING, Skill::MEDITATION].into_iter().for_each(|it| set_skill(&mut stage, who, it, 100));
    stage.send(ana, "sleep");
    let gains: Vec<[i32; 3]> = (0..40).map(|_| recovery(&mut stage, who)).collect();
    assert!(gains.iter().all(|[hp, mana, _]| (25..50).contains(hp) && (11..23).contains(mana)), "{gains:?}");
    assert!(gains.iter().any(|gain| gain[0] > 40) && gains.iter().any(|gain| gain[1] > 18));
}

#[test]
fn a_mob_recovers_by_its_level_and_then_costs_nothing() {
    let mut stage = town();
    let porter = mob(&mut stage, 1, 11);
    assert_eq!(recovery(&mut stage, porter)[0], 5);
    stage.world_mut().mob_mut(porter).unwrap().sheet.edit().traits.affects.set(Affect::REGENERATION, true);
    assert_eq!(recovery(&mut stage, porter)[0], 10);
    ticks(&mut stage, 500);
    assert_eq!(vitals(&mut stage, porter).hp, 5000);
    assert_eq!(stage.world().time_left(porter, |event| *event == Event::Routine(Routine::RECOVER)), None);
}

#[test]
fn furniture_has_its_uses_and_its_places_and_stays_while_used() {
    let mut stage = town();
    let [(ana, who), (bo, other)] = ["Ana", "Bo"].map(|name| player(&mut stage, name, 11, 1));
    let bed = item(&mut stage, 12, room(11));
    says(&mut stage, ana, "sit on bed", "not made for sitting");
    says(&mut stage, ana, "rest bed", "You rest on a bed.");
    says(&mut stage, ana, "sleep", "You go to sleep in a bed.");
    says(&mut stage, bo, "look", "Ana is sleeping in a bed.");
    says(&mut stage, bo, "rest in bed", "no room in a bed");
    says(&mut stage, bo, "get bed", "Ana is using a bed.");
    says(&mut stage, bo, "sacrifice bed", "Ana is using a bed.");
    stage.send(bo, "wake ana");
    assert_eq!((vitals(&mut stage, who).position, vitals(&mut stage, who).furniture), (Position::Standing, None));
    says(&mut stage, bo, "rest in bed", "You rest in a bed.");
    runehold_rules::placing::destroy(stage.game_mut(), bed).unwrap();
    assert_eq!(vitals(&mut stage, other).furniture, None);
}

#[test]
fn a_light_burns_only_while_held_up() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 11, 1);
    let lamp = item(&mut stage, 9, who);
    ticks(&mut stage, 10);
    stage.send(ana, "hold lamp");
    ticks(&mut stage, 6);
    assert_eq!(stage.heard(ana).matches("burning low").count(), 5);
    ticks(&mut stage, 1);
    hears(&mut stage, ana, "gutters and dies");
    assert!(!stage.world().exists(lamp));
}
