//! Holds the manual to the game. The Luau blocks of a page, taken together, are one file of tests.

use crate::{assert_tests_pass, in_repository, yard};
use std::collections::BTreeSet;
use std::fs;

fn page(name: &str) -> String {
    fs::read_to_string(in_repository(&format!("docs/{name}.md"))).unwrap()
}

/// What the page has in blocks of one language.
fn blocks(page: &str, language: &str) -> String {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn every_example_runs() {
    for name in ["scripting", "actions", "effects", "equipment", "skills", "api"] {
        let (folder, page) = (crate::harness::Folder::empty(), page(name));
        folder.run(&["new", "."]);
        fs::remove_dir_all(folder.path("tests")).unwrap();
        folder.write("rules/zz.toml", &blocks(&page, "toml"));
        folder.write("tests/a.luau", &blocks(&page, "lua"));
        assert_tests_pass(&folder.path(""));
    }
}

#[test]
fn the_built_in_classes_and_their_axes_are_those_of_the_ruleset() {
    let quoted = |cell: &str| cell.split('`').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
    let (page, mut listed) = (page("actions"), BTreeSet::new());
    for row in page.split_once("## Built-in classes").unwrap().1.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<&str> = row.split('|').collect();
        listed.extend(quoted(cells[1]).into_iter().map(|class| (class, quoted(cells[5]))));
    }
    let stage = yard("", "");
    let classes = stage.world().ruleset().action.iter();
    let real: BTreeSet<_> =
        classes.map(|(class, rule)| (class.to_string(), rule.axes.iter().map(ToString::to_string).collect())).collect();
    assert_eq!(listed.symmetric_difference(&real).collect::<Vec<_>>(), Vec::<&(String, Vec<String>)>::new());
}
