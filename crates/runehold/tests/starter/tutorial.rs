//! Follows the builder's tutorial, block by block, in an empty folder and against a real server.

use crate::harness::Folder;
use std::fs;

/// The arguments of a `runehold` command line, of which the last may be in single quotes.
fn arguments(line: &str) -> Vec<&str> {
    let mut parts = line.strip_prefix("runehold ").expect("only runehold is run").split('\'');
    parts.next().unwrap().split_whitespace().chain(parts.next()).collect()
}

/// A block's first line is a comment that names its file.
fn append(folder: &Folder, block: &str) {
    let path = block.lines().next().unwrap().rsplit(' ').next().unwrap();
    folder.write(path, &(fs::read_to_string(folder.path(path)).unwrap_or_default() + block));
}

/// A file's name, a line that it has, and a line to add below that.
fn insert(folder: &Folder, block: &str) {
    let [path, old, new] = block.lines().map(|line| line[1..].trim()).collect::<Vec<_>>()[..] else {
        panic!("{block}")
    };
    let text = fs::read_to_string(folder.path(path)).unwrap();
    assert_eq!(text.matches(old).count(), 1, "{old}");
    folder.write(path, &text.replace(old, &format!("{old}\n{new}")));
}

#[test]
fn the_tutorial_works_word_for_word() {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tutorial.md")).unwrap();
    let (folder, mut playing, mut printed) = (Folder::empty(), None, String::new());
    for (language, block) in page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()) {
        match language {
            "toml" | "lua" => append(&folder, block),
            "diff" => insert(&folder, block),
            "sh" => {
                for mut call in block.lines().map(arguments) {
                    if call[0] == "serve" {
                        call.push("--telnet=0");
                        let server = folder.serve_as(&call);
                        playing = Some((server.create("Ana"), server));
                    } else {
                        let ran = folder.run(&call);
                        assert!(ran.status == 0 && !ran.out.contains("warning:"), "{call:?}: {ran:?}");
                        printed = ran.out;
                    }
                }
            }
            "text" => assert!(printed.contains(block), "{printed}"),
            "console" => {
                let (ana, _) = playing.as_mut().unwrap();
                for line in block.lines() {
                    match line.strip_prefix("> ") {
                        Some(command) => ana.send(command),
                        None => drop(ana.expect(line)),
                    }
                }
            }
            _ => panic!("a block of {language:?} cannot be followed"),
        }
    }
    assert!(printed.contains(" 0 failed"), "{printed}");
}
