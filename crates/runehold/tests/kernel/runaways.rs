//! Scripts that take memory without being stopped. The others must keep playing.

use crate::{eval, yard};

const SCRIPT: &str = "local hoard = {}
    local function take(bytes) table.insert(hoard, string.rep('x', bytes) .. #hoard) end
    command { name = 'xbomb', run = function() pcall(function() while true do take(2 ^ 20) end end) end }
    command { name = 'xleak', run = function() take(2 ^ 21) end }
    command { name = 'xcall', run = function(who) who:command('xbomb') who:tell('Called.') end }
    command { name = 'xwork', run = function(who)
        world.state.runs = (world.state.runs or 0) + 1
        who:tell(`{#string.rep('y', 2 ^ 22)}`)
    end }";

#[test]
fn a_memory_bomb_that_catches_its_own_error_is_switched_off() {
    let mut stage = yard(SCRIPT, "");
    let ana = stage.player("Ana", 100, 1, None, None);
    for _ in 0..12 {
        assert!(stage.send(ana, "xcall").ends_with("Called.\n"));
        assert_eq!(stage.send(ana, "xwork"), "4194304\n");
    }
    let faults: Vec<String> =
        stage.take_log().into_iter().map(|(_, line)| line).filter(|line| line.contains(".luau")).collect();
    assert!(
        matches!(&faults[..], [one] if one.starts_with("scripts/a.luau:3") && one.contains("switched off")),
        "{faults:?}"
    );
}

#[test]
fn a_slow_leak_has_the_scripts_loaded_afresh_and_is_named() {
    let mut stage = yard(SCRIPT, "");
    let ana = stage.player("Ana", 100, 1, None, None);
    for _ in 0..30 {
        (0..10).for_each(|_| assert_eq!(stage.send(ana, "xleak"), ""));
        assert_eq!(stage.send(ana, "xwork"), "4194304\n");
    }
    assert_eq!(eval(&mut stage, "world.state.runs"), "30");
    let log = stage.take_log();
    assert!(log.iter().any(|(_, line)| line.starts_with("scripts/a.luau:4") && line.contains("leak")), "{log:?}");
}
