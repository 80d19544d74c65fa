//! The rules that a Luau test cannot reach: loading, reloading, rulesets, and what builders are shown.

use crate::{eval, yard};
use runehold::Stage;
use runehold_session::{Control, SessionId};
use runehold_world::Span;

const WARD: &str = "effect { name = 'ward', class = 'magic.ward',
    begin = function(fx) fx:every(60, 'hum') fx:expire_in(200) end,
    events = { hum = function(fx) fx.host:tell('Hum.') end },
    modifiers = { hitroll = 5 },
    poll = {
        damage = function(fx, action, result) result.damage -= fx.arg.share end } }";

fn warded_builder() -> (Stage, SessionId) {
    let mut stage = yard(WARD, "");
    let ana = stage.player("Ana", 100, 20, None, None);
    stage.control(Control::Grant { name: "Ana".into(), rank: "builder".into() }).unwrap();
    eval(&mut stage, "world.player('Ana'):add_effect('ward', { share = 15 })");
    (stage, ana)
}

fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in:\n{text}");
}

#[test]
fn a_name_that_is_defined_twice_is_a_load_error() {
    let mut stage = yard("axis { name = 'a.x' } action { name = 'a.x' } effect { name = 'a.x', class = 'c' }", "");
    for script in ["axis { name = 'a.x' }", "action { name = 'a.x' }", "effect { name = 'a.x', class = 'c' }"] {
        stage.write("scripts/b.luau", script);
        assert_says(&stage.control(Control::Reload).unwrap_err(), &["scripts/b.luau:1", "twice", "scripts/a.luau:1"]);
    }
}

#[test]
fn why_shows_each_participant_with_the_result_that_it_left_and_its_source_line() {
    let (mut stage, ana) = warded_builder();
    eval(&mut stage, "act('damage', world.spawn('mob', 110, 100), world.player('Ana'), { amount = 40 })");
    for line in ["why", "why goat"] {
        let trace = ["damage: a goat [110] -> Ana", "rule: damage 40", "the effect ward (scripts/a.luau:6): damage 25"];
        assert_says(&stage.send(ana, line), &trace);
    }
    let bo = stage.player("Bo", 100, 60, None, None);
    assert!(!stage.send(bo, "why ana").contains("damage"));
}

#[test]
fn builders_see_the_args_events_and_sources_of_effects() {
    let (mut stage, ana) = warded_builder();
    eval(
        &mut stage,
        "local ana = world.player('Ana') local shield = world.spawn('item', 123, ana) ana:wear(shield)
         ana:skill('dodge'):add_modifier { name = 'cover', amount = 2, item = shield }",
    );
    stage.advance(Span::seconds(20));
    assert_says(&stage.send(ana, "affects"), &["magic.ward", "share = 15", "hum in 40 seconds", "from a shield [123]"]);
}

#[test]
fn reloading_keeps_instances_args_and_timers_and_none_fires_twice() {
    let (mut stage, ana) = warded_builder();
    stage.write("scripts/a.luau", &WARD.replace("Hum.", "Drone."));
    for _ in 0..3 {
        stage.advance(Span::seconds(15));
        assert_says(&stage.send(ana, "reload"), &["reloaded"]);
    }
    for (seconds, firings) in [(14, 0), (1, 1), (59, 0), (1, 1)] {
        stage.advance(Span::seconds(seconds));
        assert_eq!(stage.heard(ana).matches("Drone.").count(), firings);
    }
    assert_eq!(
        eval(&mut stage, "local fx = world.player('Ana'):effects()[1] return fx.arg.share, fx:time_left()"),
        "15\t80"
    );
}

#[test]
fn an_instance_whose_definition_is_missing_is_kept_inert_and_reported() {
    let (mut stage, ana) = warded_builder();
    let state =
        "local ana = world.player('Ana') return ana:stat('hitroll'), act('damage', nil, ana, { amount = 20 }).damage";
    stage.advance(Span::seconds(50));
    stage.write("scripts/a.luau", "");
    assert_says(&stage.send(ana, "reload"), &["'ward' is not defined"]);
    stage.advance(Span::seconds(300));
    stage.restart();
    assert_eq!(eval(&mut stage, state), "0\t20");
    assert_says(&stage.send(ana, "affects"), &["ward", "inert"]);
    stage.write("scripts/a.luau", WARD);
    stage.control(Control::Reload).unwrap();
    assert_eq!(eval(&mut stage, state), "5\t5");
    assert_eq!(eval(&mut stage, "world.player('Ana'):effects()[1]:time_left()"), "150");
}

#[test]
fn watches_on_other_entities_are_never_looked_at() {
    let mut stage = yard("", "");
    let make = "local a, b = world.spawn('mob', 110, 100), world.spawn('mob', 110, 100)
        for _ = 1, 100 do watch { owner = b, criteria = { { actions = { 'damage' } }, { entities = { b } } } } end
        return a.id, b.id";
    let ids: Vec<u64> = eval(&mut stage, make).split('\t').map(|id| id.parse().unwrap()).collect();
    use runehold_world::{ActionClass, Id, WatchKey::*};
    let keys = [Entity(Id(ids[0])), Class(ActionClass::DAMAGE), Everything, Entity(Id(ids[1]))];
    assert_eq!(keys.map(|key| stage.world().watches(key).count()), [0, 0, 0, 100]);
}

#[test]
fn a_ruleset_can_make_quality_fall_with_use_and_scale_what_an_item_does() {
    let mut stage = yard("", "[quality]\nwear_chance = 100\nscales = true");
    stage.player("Ana", 100, 50, None, None);
    let play =
        "local ana = world.player('Ana') local shield, bare = world.spawn('item', 123, ana), ana:stat('ac_slash')
        ana:wear(shield)
        for _ = 1, 50 do act('damage', nil, ana, { amount = 1, harm = 'slash' }) end
        return shield.quality, bare - ana:stat('ac_slash')";
    assert_eq!(eval(&mut stage, play), "50\t6");
}
