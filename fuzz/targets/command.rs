//! Any lines, from a player, from an admin (after `+`) and from someone at login (after `-`): the world stays whole.

#![no_main]

use runehold_fuzz::{Play, VILLAGE};
use runehold_game::Input;
use runehold_session::{Control, ControlId, SessionId, ToWorld};

libfuzzer_sys::fuzz_target!(|lines: &str| {
    let mut play = Play::new(&VILLAGE.0, &VILLAGE.1);
    let ana = play.join(1, "Ana");
    for &vnum in VILLAGE.1.templates().items.keys().take(12) {
        play.0.spawn_item(vnum, ana).unwrap();
    }
    play.join(2, "Bo");
    let request = Control::Grant { name: "Bo".into(), rank: "admin".into() };
    play.0.handle(Input::Gateway(ToWorld::Control { id: ControlId(1), request }));
    play.0.handle(Input::Gateway(ToWorld::Connected { session: SessionId(3), address: [127, 0, 0, 1].into() }));
    for line in lines.lines().take(40) {
        match line.split_at_checked(1) {
            Some(("+", line)) => play.line(2, line),
            Some(("-", line)) => play.line(3, line),
            _ => play.line(1, line),
        }
    }
    play.finish();
});
