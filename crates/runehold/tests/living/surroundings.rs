//! Decay, litter, weather and music.

use super::*;
use runehold_rules::placing;

const DAY: u64 = 24 * 60;

#[test]
fn things_decay_each_in_its_own_way_and_let_go_of_what_they_held() {
    let mut stage = town();
    let (ana, who) = player(&mut stage, "Ana", 11, 5);
    let [well, loaf, disc] = [(8, room(11)), (4, who), (18, who)].map(|(vnum, holder)| item(&mut stage, vnum, holder));
    let sword = item(&mut stage, 2, disc);
    stage.send(ana, "wear disc");
    [well, loaf, disc].into_iter().for_each(|id| stage.game_mut().set_decay(id, Span::TICK));
    ticks(&mut stage, 1);
    hears(&mut stage, ana, "A well runs dry.\nA loaf goes bad, and falls apart.\nA disc winks out, and lets fall");
    assert_eq!([well, loaf, disc, sword].map(|id| place(&stage, id)), [None, None, None, Some(room(11))]);
}

#[test]
fn litter_is_cleared_after_a_day_but_not_what_belongs_or_is_watched() {
    let shed = "version = 1\nroom = [{ vnum = 100, name = 'Shed' }]\nresets = [{ do = 'item', item = 2, room = 100 }]";
    let mut stage = town_with(&[("areas/shed.toml", shed)]);
    let (ana, who) = player(&mut stage, "Ana", 11, 5);
    let stocked = stage.world().contents(room(100))[0];
    [who, room(100)].into_iter().for_each(|to| placing::relocate(stage.game_mut(), stocked, to).unwrap());
    let [litter, at_home, scenery, watched, taken, owned] =
        [(2, 12), (2, 18), (8, 12), (2, 11), (4, 11), (2, 12)].map(|(vnum, place)| item(&mut stage, vnum, room(place)));
    stage.world_mut().sheet_mut(owned).unwrap().owner = "Ana".into();
    stage.send(ana, "get bread");
    ticks(&mut stage, DAY - 1);
    assert!(stage.world().exists(litter));
    ticks(&mut stage, 1);
    assert!(!stage.world().exists(litter) && stage.world().exists(watched));
    stage.send(ana, "south");
    ticks(&mut stage, DAY);
    let left = [watched, stocked, at_home, scenery, taken, owned].map(|id| stage.world().exists(id));
    assert_eq!(left, [false, true, true, true, true, true]);
}

#[test]
fn the_weather_turns_for_those_outdoors_and_is_saved() {
    let mut stage = town_with(&[("rules/wet.toml", "weather.wet_months = [1]")]);
    let [(ana, _), (bo, _)] = [("Ana", 10), ("Bo", 11)].map(|(name, at)| player(&mut stage, name, at, 1));
    says(&mut stage, ana, "weather", "The sky is clear.");
    says(&mut stage, bo, "weather", "go outside");
    ticks(&mut stage, 300);
    let heard = stage.heard(ana);
    assert!(
        ["Clouds gather", "drops of rain", "storm breaks", "thunder grumbles"].iter().all(|news| heard.contains(news))
    );
    assert!(!stage.heard(bo).contains("rain"));
    let before = stage.send(ana, "weather");
    stage.restart();
    assert_eq!(stage.send(ana, "weather"), before);
}

#[test]
fn a_jukebox_plays_to_its_room_or_to_the_world() {
    let mut stage = town();
    let [(ana, _), (bo, _)] = [("Ana", 11), ("Bo", 17)].map(|(name, at)| player(&mut stage, name, at, 1));
    says(&mut stage, ana, "play ditty", "no jukebox");
    item(&mut stage, 17, room(11));
    says(&mut stage, ana, "play list", "Anon");
    says(&mut stage, ana, "play dirge", "no such song");
    stage.send(ana, "play dit");
    [ana, bo].into_iter().for_each(|session| drop(stage.heard(session)));
    ticks(&mut stage, 1);
    assert_eq!(stage.heard(ana), "A jukebox plays Ditty, by Anon.\nA jukebox plays 'Hey'.\nA jukebox plays 'Ho'.\n");
    (0..4).for_each(|_| drop(stage.send(ana, "play loud ditty")));
    says(&mut stage, ana, "play loud ditty", "Too many");
    ticks(&mut stage, 3);
    assert_eq!(stage.heard(bo), "Music: Ditty, by Anon\nMusic: 'Hey'\nMusic: 'Ho'\n".repeat(4));
}

#[test]
fn count_remembers_the_most_and_show_adds_affects_to_the_score() {
    let mut stage = town();
    let [(ana, _), (bo, _)] = ["Ana", "Bo"].map(|name| player(&mut stage, name, 10, 1));
    says(&mut stage, ana, "count", "2 players");
    stage.send(bo, "quit");
    says(&mut stage, ana, "count", "1 player in the game. The most counted today is 2.");
    assert!(!stage.send(ana, "score").contains("affecting"));
    stage.send(ana, "show");
    says(&mut stage, ana, "score", "Nothing is affecting you.");
}
