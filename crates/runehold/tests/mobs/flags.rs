//! Aggression, scavenging, and what sleeps with its area.

use crate::yard::*;
use runehold_world::*;

const MOMENT: Span = Span::seconds(5);

fn flagged(flags: &str) -> Yard {
    Yard::new(&format!("traits.flags = ['sentinel', {flags}]"))
}

fn attacks(yard: &mut Yard) -> bool {
    yard.advance(MOMENT);
    yard.opponent(yard.porter) == Some(yard.who)
}

fn timers(yard: &Yard) -> usize {
    yard.world().get(yard.porter).unwrap().timers().len()
}

#[test]
fn an_aggressive_mob_attacks_whoever_comes_or_is_come_upon() {
    for mob_moves in [false, true] {
        let mut yard = flagged("'aggressive'");
        let porter = yard.porter;
        yard.put(porter, 2);
        assert!(!attacks(&mut yard) && timers(&yard) == 0);
        if mob_moves {
            yard.game_mut().compel(porter, "south")
        } else {
            drop(yard.does("north"))
        }
        assert!(attacks(&mut yard));
    }
}

#[test]
fn it_attacks_as_soon_as_what_held_it_back_ends() {
    type Hindrance = fn(&mut Yard, bool);
    fn affect(yard: &mut Yard, affect: Affect, on: bool) {
        let porter = yard.porter;
        yard.world_mut().mob_mut(porter).unwrap().sheet.edit().traits.affects.set(affect, on);
    }
    let hindrances: [Hindrance; 6] = [
        |yard, on| yard.sheet().traits.affects.set(Affect::INVISIBLE, on),
        |yard, on| yard.sheet().level = if on { 26 } else { 25 },
        |yard, on| affect(yard, Affect::CALM, on),
        |yard, on| affect(yard, Affect::CHARM, on),
        |yard, on| yard.porters().position = if on { Position::Sleeping } else { Position::Resting },
        |yard, on| [yard.who, yard.porter].into_iter().for_each(|id| yard.put(id, if on { 5 } else { 1 })),
    ];
    for (number, hinder) in hindrances.into_iter().enumerate() {
        let mut yard = flagged("'aggressive'");
        hinder(&mut yard, true);
        assert!(!attacks(&mut yard), "{number}");
        hinder(&mut yard, false);
        assert!(attacks(&mut yard), "{number}");
    }
}

#[test]
fn staff_are_left_alone() {
    let mut yard = flagged("'aggressive'");
    yard.promote();
    assert!(!attacks(&mut yard));
}

#[test]
fn a_wimpy_one_waits_for_sleep_and_runs_when_hurt() {
    let mut yard = flagged("'aggressive', 'wimpy'");
    assert!(!attacks(&mut yard));
    yard.does("sleep");
    assert!(attacks(&mut yard));
    yard.porters().hp = 10_000;
    let who = yard.who;
    yard.world_mut().character_mut(who).unwrap().stats.insert(Stat::HITROLL, 100);
    yard.until(400, |yard, _| yard.is_in(yard.porter, 2));
}

#[test]
fn a_scavenger_takes_the_dearest_thing_that_it_can() {
    let mut yard = flagged("'scavenger'");
    let [_, sword, _] = [APPLE, SWORD, ANVIL].map(|vnum| yard.item(vnum, room(1)));
    yard.until(600, |_, news| news.contains("The porter gets"));
    assert_eq!(yard.world().contents(yard.porter), [sword]);
}

#[test]
fn only_update_always_keeps_a_mob_going_in_a_sleeping_area() {
    for (flag, goes_on) in [("nopurge", false), ("update_always", true)] {
        let mut yard = Yard::new(&format!(
            "traits.flags = ['sentinel', '{flag}']\n{}",
            progs(&[("random", "100", "mob gecho Tick")])
        ));
        let porter = yard.porter;
        yard.put(porter, 100);
        assert_eq!(yard.wait(BEAT.times(3)).contains("Tick"), goes_on);
        assert_eq!(timers(&yard), usize::from(goes_on));
        yard.guest("Bo", 100, 1);
        assert!(yard.wait(BEAT).contains("Tick"));
    }
}

#[test]
fn a_plain_mob_has_no_timer_and_no_behaviour() {
    let yard = Yard::new("");
    assert_eq!((timers(&yard), yard.world().behaviours(yard.porter).count()), (0, 0));
}

#[test]
fn a_script_that_refuses_idle_stills_a_mob_and_why_says_so() {
    let script = r#"behaviour {
        name = "statue",
        attach = { mobs = { 1 } },
        poll = { idle = function(_: Entity, _: Action, result: Result) result:refuse("Stone.") end },
    }"#;
    let mut yard = Yard::new("traits.flags = ['sentinel', 'aggressive']\nspecial = 'spec_janitor'");
    let apple = yard.item(APPLE, room(1));
    yard.write("scripts/statue.luau", script);
    yard.control(runehold_session::Control::Reload).unwrap();
    assert!(!attacks(&mut yard) && yard.is_in(apple, 1));
    yard.promote();
    yard.does("bow porter");
    yard.advance(BEAT.times(20));
    let why = yard.does("why porter");
    assert!(why.contains("refused: Stone.") && why.contains("social:"), "{why}");
}
