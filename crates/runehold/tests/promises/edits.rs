//! Files that are edited or removed between runs take nobody's property.

use crate::harness::PASSWORD;
use crate::{GOODS, furnished, give, quit, saved, wealth};
use std::fs;

#[test]
fn property_outlives_its_area_and_its_script() {
    let folder = furnished();
    folder.write(
        "scripts/glow.luau",
        "effect { name = 'glow', class = 'x', duration = 900, modifiers = { damroll = 7 } }",
    );
    let server = folder.serve();
    let (mut ana, mut bo) = (server.create("Ana"), server.create("Bo"));
    for (name, player) in [("Ana", &mut ana), ("Bo", &mut bo)] {
        give(&folder, name, &[10, 10, 11]);
        folder.eval(&format!("local who = world.player('{name}') who:move(10) who:add_effect('glow')"));
        player.play("put ruby pack\r\nwear pack\r\ndrop ruby\r\nsave", "aved");
    }
    quit(ana);
    let whole = wealth(&saved(&folder));

    fs::remove_file(folder.path("areas/loft.toml")).unwrap();
    fs::rename(folder.path("scripts"), folder.path("away")).unwrap();
    folder.ctl(&["restart"]);
    for mut player in [server.log_in("Ana", PASSWORD), bo] {
        player.play("look", "The Hall");
        player.play("equipment", "a pack");
        player.play("look in pack", "a ruby");
        quit(player);
    }
    for report in ["item 10 is in no area", "what lay in them is kept", "'glow' is not defined"] {
        assert!(folder.log().contains(report), "{}", folder.log());
    }
    assert_eq!(wealth(&saved(&folder)), whole);

    folder.write("areas/loft.toml", &GOODS.replace("a ruby", "a cut ruby"));
    fs::rename(folder.path("away"), folder.path("scripts")).unwrap();
    folder.ctl(&["restart"]);
    server.log_in("Ana", PASSWORD).play("look in pack", "a cut ruby");
    assert_eq!(folder.eval("return `{#world.room(10).contents} {world.player('Ana'):stat('damroll') >= 7}`"), "2 true");
}

#[test]
fn a_character_outlives_the_rules_that_made_it() {
    let folder = furnished();
    let server = folder.serve();
    let mut ana = server.create("Ana");
    give(&folder, "Ana", &[11]);
    ana.play("wear pack", "pack");
    quit(ana);
    folder.ctl(&["stop"]);
    // As if the rules had once had these.
    for (table, from, to) in [("substance", "\"warrior\"", "\"jester\""), ("situation", "\"about\"", "\"tail\"")] {
        let rename = format!("UPDATE {table} SET json = replace(json, ?1, ?2) WHERE instr(json, ?1)");
        assert_eq!(folder.sql().execute(&rename, [from, to]), Ok(1));
    }
    let server = folder.serve();
    let mut ana = server.log_in("Ana", PASSWORD);
    ana.play("scroll 0\r\nscore\r\nskills\r\nequipment\r\nremove pack\r\nrent", "pays rent");
    ana.play("inventory", "a pack");
    assert!(!folder.log().contains("panicked"), "{}", folder.log());
}
