//! Ways in which other games have doubled or lost things.

use crate::harness::{PASSWORD, eventually};
use crate::{furnished, give, quit, saved, wealth};
use rustix::process::{Signal, kill_process};
use std::{thread, time::Duration};

#[test]
fn a_crash_around_a_death_leaves_one_of_everything() {
    let folder = furnished();
    folder.write("scripts/perish.luau", "command { name = 'perish', run = function(who) who:kill() end }");
    let mut server = folder.serve();
    let mut ana = server.create("Ana");
    give(&folder, "Ana", &[10]);
    folder.eval("world.player('Ana').gold = 90");
    ana.play("save", "aved");
    let whole = wealth(&saved(&folder));
    for (lines, milliseconds) in [("perish", 0), ("perish\r\nsave", 2), ("perish\r\nsave", 20), ("perish", 510)] {
        let world = folder.world_pid();
        ana.play("stand\r\nget all corpse\r\nsave", "aved");
        ana.send(lines);
        thread::sleep(Duration::from_millis(milliseconds));
        kill_process(world, Signal::KILL).unwrap();
        drop(server);
        server = folder.serve();
        ana = server.log_in("Ana", PASSWORD);
        ana.play("save", "aved");
        assert_eq!(
            (wealth(&saved(&folder)), folder.eval("return #world.instances('item', 10)")),
            (whole.clone(), "1".into())
        );
    }
}

#[test]
fn a_dropped_link_leaves_one_character_and_one_of_each_item() {
    let folder = furnished();
    let server = folder.serve_as(&["serve", ".", "--telnet=0", "--set=game.link_grace=0.2"]);
    let mut ana = server.create("Ana");
    give(&folder, "Ana", &[10, 11]);
    ana.play("wear pack", "pack");
    drop(ana);
    eventually(|| folder.eval("return #world.players()") == "0");
    let (_first, mut ana) = (server.log_in("Ana", PASSWORD), server.log_in("Ana", PASSWORD));
    ana.play("equipment", "a pack");
    let count = "return `{#world.players()} {#world.instances('item', 10)} {#world.instances('item', 11)}`";
    assert_eq!(folder.eval(count), "1 1 1");
}

#[test]
fn what_a_save_acknowledged_comes_back_whole() {
    let folder = furnished();
    let server = folder.serve();
    let mut ana = server.create("Ana");
    give(&folder, "Ana", &[10, 10, 10, 11, 12]);
    ana.play("put pouch pack\r\nwear pack\r\nsave", "aved");
    for stored in 1..=3 {
        ana.play("put ruby pack\r\nsave", "aved");
        folder.end_world(Signal::KILL);
        assert_eq!(folder.eval("return #world.player('Ana').equipment[1].contents"), (1 + stored).to_string());
    }
}

#[test]
fn a_worn_bag_of_bags_and_every_field_of_an_item_come_back() {
    const CHANGE: &str = "
        local it = world.instances('item', 10)[1]
        it.name, it.description, it.keywords, it.presence = 'a star', 'It shines.', 'star', 'A star lies here.'
        it.level, it.size, it.weight, it.usage, it.hands, it.base_value = 7, 'large', 3, 'either', 2, 999
        it.reset_quality, it.refresh_away, it.quality_text = 80, true, 'dusty'
        it.quality, it.wearing, it.wielding = 55, { adjective = 'pinned' }, { forbid_on = 'No.' }
        it.grants, it.state.owner = { modifiers = { dex = 2 }, flags = { 'flying' } }, { who = world.player('Ana') }
        it:set_flag('glow')
        for _, part in { 'weapon', 'armour', 'light', 'container', 'lid', 'drink', 'food', 'magic', 'portal', 'furniture' } do
            it:set_part(part, {})
        end";
    const PORTRAY: &str = "
        local it, ana = world.instances('item', 10)[1], world.player('Ana')
        local all = { it.location.name, it.location.location.slot, ana:stat('hitroll'), it:has('glow'), it.state.owner.who == ana }
        for _, field in { 'name', 'description', 'keywords', 'presence', 'level', 'size', 'weight', 'usage', 'hands',
            'base_value', 'reset_quality', 'refresh_away', 'quality_text', 'quality', 'wearing', 'wielding', 'grants' } do
            table.insert(all, it[field])
        end
        for _, part in { 'weapon', 'armour', 'light', 'container', 'lid', 'drink', 'food', 'magic', 'portal', 'furniture' } do
            table.insert(all, it:part(part) or 'missing')
        end
        return all";
    let folder = furnished();
    let server = folder.serve();
    let mut ana = server.create("Ana");
    give(&folder, "Ana", &[10, 11, 12]);
    ana.play("put ruby pouch\r\nput pouch pack\r\nwear pack\r\nsave", "aved");
    folder.eval(CHANGE);
    let before = folder.eval(PORTRAY);
    assert!(
        ["a pouch", "about", "dusty", "flying"].iter().all(|it| before.contains(it)) && !before.contains("missing"),
        "{before}"
    );
    folder.ctl(&["restart"]);
    assert_eq!(folder.eval(PORTRAY), before);
    quit(ana);
    let _ana = server.log_in("Ana", PASSWORD);
    assert_eq!(folder.eval(PORTRAY), before);
}

const CHIME: &str = "behaviour { name = 'chime', events = { chime = function(self, name)
    world.state[name] = world.state[name] or {}
    table.insert(world.state[name], world.now())
end } }";

#[test]
fn a_repeating_timer_keeps_its_schedule_through_reloads_and_restarts() {
    let folder = furnished();
    folder.write("scripts/chime.luau", CHIME);
    let _server = folder.serve();
    let start: f64 = folder
        .eval("world.room(1):attach('chime') world.room(1):every(0.5, 'chime', 'hall') return world.now()")
        .parse()
        .unwrap();
    ["reload", "restart", "reload", "reload"].iter().for_each(|verb| drop(folder.ctl(&[verb])));
    eventually(|| folder.eval("return #(world.state.hall or {}) >= 4") == "true");
    for beat in 1..=4 {
        let at: f64 = folder.eval(&format!("return world.state.hall[{beat}]")).parse().unwrap();
        assert_eq!(((at - start) * 1000.0).round(), f64::from(beat * 500));
    }
}

#[test]
fn a_destroyed_items_timer_is_dropped_and_the_others_run() {
    let folder = furnished();
    folder.write("scripts/chime.luau", CHIME);
    let _server = folder.serve();
    folder.eval(
        "for delay, name in { 'doomed', 'spared' } do
            local it = world.spawn('item', 10, world.room(1))
            it:attach('chime')
            it:after(delay, 'chime', name)
        end
        world.instances('item', 10)[1]:destroy()",
    );
    folder.ctl(&["restart"]);
    eventually(|| folder.eval("return world.state.spared ~= nil") == "true");
    assert_eq!(folder.eval("return world.state.doomed == nil"), "true");
}
