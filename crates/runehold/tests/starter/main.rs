//! The built-in world: its own tests, a whole game played through it, and the tutorial that builds on it.

#[allow(dead_code, reason = "the server tests use the rest")]
#[path = "../server/harness.rs"]
mod harness;
mod newcomer;
mod story;
mod tutorial;

#[test]
fn a_new_world_passes_its_own_tests_with_no_fault() {
    let folder = harness::Folder::empty();
    folder.run(&["new", "."]);
    let ran = folder.run(&["test", "."]);
    let is_clean = ran.out.lines().all(|line| line.starts_with("ok ") || line.ends_with(" passed, 0 failed"));
    assert!(ran.status == 0 && is_clean && ran.err.is_empty() && ran.out.contains("tests/examples/"), "{ran:?}");
}
