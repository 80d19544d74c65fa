//! What an installation brings into the game.

use crate::*;
use runehold::Stage;
use runehold_formats::Source;

#[test]
fn mercs_mobprogs_run() {
    let mut stage = Stage::with_files(&INSTALLATION);
    let wren = stage.player("Wren", 100, 5, None, None);
    let arrival = stage.send(wren, "north");
    assert!(arrival.contains("Flour settles on you, Wren."), "{arrival}");
    assert!(stage.send(wren, "say Any flour today?").contains("Plenty."));
}

#[test]
fn a_sha_256_password_opens_its_character_and_its_hash_does_not() {
    let digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    let file = format!("#PLAYER\nName Wren~\nVers 5\nLevl 3\nRoom 100\nPass {digest}~\nQuestPnts 7\nEnd\n#END\n");
    let folder = installation(&[("player/Wren", &file)]);
    let mut stage = Stage::of(Source::Path(folder.path().into()));
    for (password, opens) in [(digest, false), ("abc", true)] {
        let session = stage.connect();
        for line in ["Wren", password, ""] {
            stage.send(session, line);
        }
        assert_eq!(stage.game().character_of(session).is_some(), opens);
    }
}

#[test]
fn bans_and_notes_come_with_it() {
    let note = |stamp: u32, to: &str, subject: &str| {
        format!("Sender  Ada~\nDate    Monday~\nStamp   {stamp}\nTo      {to}~\nSubject {subject}~\nText\nSee me.\n~\n")
    };
    let folder = installation(&[
        ("area/ban.txt", "192.0.2.           58 ACF\n198.51.100.7 60 DF\n"),
        ("area/notes.not", &(note(20, "all", "Later") + &note(30, "Wren imm", "Private"))),
        ("notes/General", &note(10, "all", "Earlier").replace("To ", "Expire  4000000000\nTo ")),
    ]);
    let stage = Stage::of(Source::Path(folder.path().into()));
    let bans =
        stage.world().gate().unwrap().bans.iter().map(|ban| format!("{} {} {}", ban.range, ban.bars.word(), ban.rank));
    assert_eq!(Vec::from_iter(bans), ["192.0.2.0/24 newbies keeper", "198.51.100.7/32 all admin"]);
    let notes =
        |board| Vec::from_iter(stage.world().notes(board).map(|(_, it)| (&*it.subject, it.to.join(" "), it.expires)));
    assert_eq!(notes("general"), [("Earlier", "all".into(), Some(4_000_000_000)), ("Later", "all".into(), None)]);
    assert_eq!(notes("personal"), [("Private", "wren staff".into(), None)]);
}
