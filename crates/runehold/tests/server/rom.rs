//! A ROM installation is served as it is.

use crate::harness::{Folder, PASSWORD};
use std::fs;

/// What crypt(3) makes of the tests' password, salted with the start of the name.
const WRENS_HASH: &str = "WrMhsWSsqeQ7E";

const AREA: &str = "#AREA\nyard.are~\nThe Yard~\n{ 1 5} Runehold The Yard~\n1 9\n\
    #ROOMS\n#1\nThe Yard~\nCobbles.\n~\n0 8 0\nS\n#0\n#$\n";

fn player(name: &str, password: &str) -> String {
    format!(
        "#PLAYER\nName {name}~\nVers 5\nRace human~\nSex 2\nCla 3\nLevl 4\nRoom 1\nHMV 40 40 100 100 100 100\n\
         Gold 7\nComm NO\nPass {password}~\nAttr 13 13 13 13 13\nEnd\n\n#END\n"
    )
}

fn installation() -> (Folder, Vec<(&'static str, String)>) {
    let files = vec![
        ("area/area.lst", "yard.are\n$\n".to_owned()),
        ("area/yard.are", AREA.to_owned()),
        ("player/Wren", player("Wren", WRENS_HASH)),
        ("player/Finch", player("Finch", "thistle")),
        ("player/Shrike", player("Shrike", "thorns")[..60].to_owned()),
    ];
    let folder = Folder::empty();
    files.iter().for_each(|(name, text)| folder.write(name, text));
    (folder, files)
}

#[test]
fn both_kinds_of_password_log_in_and_no_file_changes() {
    let (folder, files) = installation();
    let server = folder.serve();
    server.attempt("Wren", WRENS_HASH).expect("wrong");
    server.log_in("Finch", "thistle").play("look", "The Yard");
    server.log_in("Wren", PASSWORD).play("save", "aved");
    // DES read only eight characters. The hash that has replaced it reads them all.
    server.attempt("Wren", &PASSWORD[..8]).expect("wrong");
    server.attempt("Shrike", "").expect("new character");
    assert!(folder.log().contains("player/Shrike"), "{}", folder.log());
    folder.ctl(&["stop"]);

    let hashed = "SELECT count(*) FROM account WHERE json ->> '$.password.argon2' LIKE '$argon2id$v=19$m=19456,%'";
    assert_eq!(folder.sql().query_row(hashed, [], |row| row.get(0)), Ok(2));
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), text);
    }
    assert_eq!(["area", "player"].map(|name| fs::read_dir(folder.path(name)).unwrap().count()), [2, 3]);
}

#[test]
fn each_character_is_imported_once_ever() {
    let (folder, _) = installation();
    let server = folder.serve();
    folder.ctl(&["stop"]);
    drop(server);
    folder.sql().execute("DELETE FROM account WHERE json ->> 'name' = 'Wren'", []).unwrap();
    folder.write("player/Finch", &player("Finch", "changed"));
    folder.write("player/Shrike", &player("Shrike", "thorns"));

    let server = folder.serve();
    server.attempt("Wren", "").expect("new character");
    server.log_in("Finch", "thistle");
    server.log_in("Shrike", "thorns");
}
