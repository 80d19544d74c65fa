//! Holds the type definitions and the reference page to the API. Run with `UPDATE=1` to write them anew.

use super::arguments::Shape;
use super::{Member, Section, action, install, name_in};
use crate::sandbox;
use runehold_world::{Position, Ruleset, Size};
use std::{fs, path::Path};

const INTRODUCTION: &str = include_str!("introduction.md");

/// Types that are only names for others.
fn aliases() -> Vec<(&'static str, String)> {
    let one_of = |words: &[&str]| words.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(" | ");
    let outcomes = ["ok", "already", "conflict", "forbidden", "no_hands", "no_slot", "too_small", "too_large", "error"];
    vec![
        ("Effect", "Entity".into()),
        ("Hook", "(self: Entity, action: Action, result: Result) -> ()".into()),
        ("Interval", "number | { number }".into()),
        ("Kind", one_of(&["player", "mob", "item", "room", "effect"])),
        ("Role", one_of(&["origin", "target", "room", "either"])),
        ("Ending", one_of(&["expiry", "cure", "removal", "death", "destruction"])),
        ("Outcome", one_of(&outcomes)),
        ("Usage", one_of(&["wear", "wield", "both", "either"])),
        ("DoorState", one_of(&["open", "closed", "locked"])),
        ("Size", one_of(&Size::ALL.iter().map(|size| size.word()).collect::<Vec<_>>())),
        ("Position", one_of(&Position::ALL.iter().map(|position| position.word()).collect::<Vec<_>>())),
    ]
}

fn sections() -> Vec<Section> {
    let (_lua, vm) = sandbox::open().unwrap();
    let mut sections = install(&vm, true).unwrap();
    let after_actions = sections.iter().position(|section| section.owner == "Action").unwrap() + 1;
    sections.splice(after_actions..after_actions, action::install_results(&vm, &Ruleset::default()).unwrap());
    sections
}

impl Member {
    /// A function's parameters and what it returns.
    fn as_function(&self) -> Option<(&str, &str)> {
        let rest = self.signature[name_in(self.signature).len()..].strip_prefix('(')?;
        let mut depth = 1;
        let end = rest.find(|letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth == 0
        })?;
        Some((&rest[..end], rest[end + 1..].strip_prefix(": ").unwrap_or("()")))
    }

    /// As a field of a table type.
    fn as_field(&self, owner: &str) -> String {
        let receiver = if owner == "world" { String::new() } else { format!("self: {owner}, ") };
        let text = match self.as_function() {
            Some((parameters, returned)) => {
                let parameters = receiver + parameters;
                format!("{}: ({}) -> {returned}", name_in(self.signature), parameters.trim_end_matches(", "))
            }
            None => self.signature.into(),
        };
        format!("    --- {}\n    {text},\n", self.description)
    }
}

fn type_definitions(sections: &[Section]) -> String {
    let mut text = String::from("-- The types of Runehold's script API, for editors.\n\n");
    text.extend(aliases().iter().map(|(name, meaning)| format!("export type {name} = {meaning}\n")));
    for Shape { name, fields } in sections.iter().flat_map(|section| &section.shapes) {
        let fields: String =
            fields.iter().map(|(field, description)| format!("    --- {description}\n    {field},\n")).collect();
        text += &format!("\nexport type {name} = {{\n{fields}}}\n");
    }
    let mut owners: Vec<&str> =
        sections.iter().map(|section| section.owner).filter(|owner| !owner.is_empty()).collect();
    owners.dedup();
    let members =
        |owner| sections.iter().filter(move |section| section.owner == owner).flat_map(|section| &section.members);
    for owner in owners {
        let fields: String = members(owner).map(|member| member.as_field(owner)).collect();
        text += &match owner {
            "world" => format!("\ndeclare world: {{\n{fields}}}\n"),
            "Result" => format!("\nexport type Result = {{\n{fields}    [string]: number,\n}}\n"),
            _ => format!("\nexport type {owner} = {{\n{fields}}}\n"),
        };
    }
    text.extend(
        members("").map(|member| format!("\n--- {}\ndeclare function {}\n", member.description, member.signature)),
    );
    text
}

fn page(sections: &[Section]) -> String {
    let row = |name: &str, description: &str| format!("| `{}` | {description} |\n", name.replace('|', "\\|"));
    let mut text = String::from(INTRODUCTION);
    for Section { title, introduction, owner, members, shapes } in sections {
        text += &format!("\n## {title}\n\n{introduction}\n\n| Name | Meaning |\n|---|---|\n");
        for member in members {
            let receiver = match (*owner, member.as_function()) {
                ("", _) => String::new(),
                ("Tester", _) => "t:".into(),
                ("world", _) | (_, None) => format!("{}.", owner.to_lowercase()),
                (_, Some(_)) => format!("{}:", owner.to_lowercase()),
            };
            let note = if member.writable { " Writable." } else { "" };
            text += &row(&(receiver + member.signature), &format!("{}{note}", member.description));
        }
        for Shape { name, fields } in shapes {
            text += &format!("\n### {name}\n\n| Field | Meaning |\n|---|---|\n");
            text.extend(fields.iter().map(|(field, description)| row(field, description)));
        }
    }
    text += "\n## Other types\n\n| Name | Stands for |\n|---|---|\n";
    text.extend(aliases().iter().map(|(name, meaning)| row(name, &format!("`{}`", meaning.replace('|', "\\|")))));
    text
}

fn assert_current(path: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, text).unwrap();
    }
    let is_current = fs::read_to_string(&path).is_ok_and(|written| written.lines().eq(text.lines()));
    assert!(is_current, "{} is out of date: run UPDATE=1 cargo test -p runehold-script --lib", path.display());
}

#[test]
fn the_type_definitions_are_those_of_the_api() {
    assert_current("runehold.d.luau", &type_definitions(&sections()));
}

#[test]
fn the_reference_page_is_that_of_the_api() {
    assert_current("../../docs/api.md", &page(&sections()));
}

/// Only an editor's parser takes `declare`, so those lines become ordinary declarations first.
#[test]
fn the_type_definitions_parse() {
    let text = type_definitions(&sections()).replace("declare world:", "local world:");
    let as_code =
        |line: &str| line.strip_prefix("declare ").map_or(line.to_owned(), |function| format!("{function} end"));
    let code: Vec<String> = text.lines().map(as_code).collect();
    mlua::Lua::new().load(code.join("\n")).into_function().unwrap();
}

#[test]
fn no_name_is_declared_twice() {
    let sections = sections();
    let mut seen = std::collections::BTreeSet::new();
    for section in &sections {
        for member in &section.members {
            assert!(seen.insert((section.owner, name_in(member.signature))), "{}", member.signature);
        }
    }
}
