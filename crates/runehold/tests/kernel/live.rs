//! Reloading under a real server, with a player connected.

use crate::harness::{Folder, eventually};

fn bell(sound: &str) -> String {
    format!(
        "effect {{ name = 'bell', class = 'c', indefinite = true, begin = function(fx) fx:every(0.25, 'ring') end,
            events = {{ ring = function(fx) table.insert(fx.arg, {{ at = world.now(), sound = '{sound}' }}) end }} }}
         command {{ name = 'chime', run = function(who) who:tell('{sound}') end }}"
    )
}

#[test]
fn each_way_of_reloading_swaps_the_code_and_a_timer_keeps_its_beat() {
    let folder = Folder::house();
    folder.write("scripts/bell.luau", &bell("Ding."));
    let server = folder.serve();
    let mut ana = server.create("Ana");
    folder.ctl(&["grant", "Ana", "builder"]);
    folder.ctl(&["eval", "world.player('Ana'):add_effect('bell', {})"]);
    let ask = |code: &str| folder.ctl(&["eval", &format!("local rung = world.player('Ana'):effects()[1].arg {code}")]);
    let rings_again = |sound: &str| {
        let before = ask("return #rung");
        eventually(|| ask(&format!("return #rung > {before} and rung[#rung].sound")) == sound);
    };
    rings_again("Ding.");

    folder.write("scripts/bell.luau", &bell("Dong."));
    ana.expect("reloaded");
    rings_again("Dong.");
    folder.ctl(&["reload"]);
    ana.expect("reloaded");
    rings_again("Dong.");
    ana.play("reload", "reloaded");
    rings_again("Dong.");

    ana.play("chime", "Dong.");
    let off_beat =
        "for at = 2, #rung do if math.abs(rung[at].at - rung[at - 1].at - 0.25) > 1e-6 then return rung end end";
    assert_eq!(ask(off_beat), "");
}
