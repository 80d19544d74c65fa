//! What the stage promises to the tests that are played on it.

use runehold::Stage;
use runehold_session::Control;
use runehold_world::Span;

#[test]
fn time_passes_only_for_a_line_that_is_held_back() {
    let mut stage = Stage::starter();
    let (ana, start) = (stage.player("Ana", 100, 5, None, None), stage.world().now());
    assert!(stage.send(ana, "west").contains("The Village Green"));
    assert_eq!(stage.world().now(), start);
    assert!(stage.send(ana, "east").contains("The Ferry Landing"));
    assert_eq!(stage.world().now() - start, Span(250));
    stage.advance(Span::seconds(9));
    assert_eq!(stage.world().now() - start, Span(9250));
}

#[test]
fn each_session_hears_its_own_without_prompts_unless_asked() {
    let mut stage = Stage::starter();
    let [ana, bo] = ["Ana", "Bo"].map(|name| stage.player(name, 106, 5, Some("elf"), Some("mage")));
    stage.heard(bo);
    let reply = stage.send(ana, "say hello");
    assert!(reply.starts_with("You") && reply.lines().count() == 1 && stage.heard(ana).ends_with(&reply), "{reply}");
    assert!(stage.heard(bo).starts_with("Ana"));
    assert_eq!(stage.heard(bo), "");
    stage.shows_prompts = true;
    assert!(stage.send(ana, "").ends_with("mv> "));
}

#[test]
fn a_character_is_made_and_comes_back_through_the_store() {
    let mut stage = Stage::starter();
    let ana = stage.connect();
    assert!(stage.prompt(ana).contains("name"));
    for line in ["Ana", "yes", "heron", "heron", "human", "female", "warrior", "good", "west"] {
        stage.send(ana, line);
    }
    let who = stage.character(ana);
    stage.restart();
    assert!(stage.send(ana, "look").contains("The Village Green"));
    stage.send(ana, "quit");
    assert!(!stage.is_open(ana) && !stage.world().exists(who));
    stage.restart();
    let ana = stage.connect();
    stage.send(ana, "Ana");
    assert!(stage.send(ana, "heron").contains("The Village Green"));
    assert_eq!((stage.character(ana), stage.world().audit()), (who, Vec::new()));
}

#[test]
fn edits_to_files_in_memory_are_found_by_a_reload_and_a_restart() {
    let area = |name| format!("version = 1\nroom = [{{ vnum = 1, name = '{name}', flags = ['indoors'] }}]");
    let mut stage = Stage::with_files(&[("areas/cell.toml", &area("A Cell"))]);
    let ana = stage.player("Ana", 1, 1, None, None);
    stage.write("rules/levels.toml", "levels.top = 9");
    stage.control(Control::Reload).unwrap();
    assert_eq!(stage.world().ruleset().levels.top, 9);
    stage.write("areas/cell.toml", &area("A Garret"));
    stage.restart();
    assert!(stage.send(ana, "look").contains("A Garret"));
}
