//! What else a ROM installation keeps on file: its bans, its notes, and QuickMUD's boards.

use super::tables::rank_at_level;
use super::{Cursor, Fault};
use crate::diagnostic::shorten;
use crate::{Diagnostics, ImportSettings, Source, TextFile, layout};
use runehold_world::{Ban, Barred, Note, Rank, Ruleset};

const BANS: &str = "ban.txt";
/// ROM's files of notes, and the board for each. Those that are not to everyone go to `personal`.
const NOTES: [(&str, &str); 5] = [
    ("notes.not", "general"),
    ("ideas.not", "ideas"),
    ("news.not", "announce"),
    ("chang.not", "announce"),
    ("penal.not", PERSONAL),
];
const PERSONAL: &str = "personal";

#[derive(Debug, Default)]
pub struct Papers {
    pub bans: Vec<Ban>,
    /// Each with its board.
    pub notes: Vec<(String, Note)>,
}

/// The files that a world has, by their paths from its folder. A single area file has none.
pub fn files(source: &Source) -> Vec<String> {
    if source.single_file().is_some_and(|file| !layout::is_list(&file)) {
        return Vec::new();
    }
    let in_either = |name: &str| source.find(&format!("area/{name}")).or_else(|| source.find(name));
    let named = [BANS].into_iter().chain(NOTES.map(|(name, _)| name)).filter_map(in_either);
    let boards = source.find("notes").and_then(|folder| source.entries(&folder).ok()).unwrap_or_default();
    named.chain(boards.into_iter().filter(|name| !name.contains('.') && !source.is_folder(name))).collect()
}

/// Reads one of [`files`].
pub fn read(
    source: &Source,
    name: &str,
    settings: &ImportSettings,
    rules: &Ruleset,
    found: &mut Diagnostics,
) -> Papers {
    let Some(bytes) = layout::read(source, name, found) else { return Papers::default() };
    let file = TextFile::imported(name, &bytes, settings, found);
    let own_name = name.rsplit('/').next().unwrap_or(name).to_lowercase();
    if own_name == BANS {
        return Papers { bans: bans(&file, rules, found), notes: Vec::new() };
    }
    let board = NOTES.iter().find(|(known, _)| *known == own_name).map(|&(_, board)| board);
    let place = |mut note: Note| {
        if own_name == "penal.not" {
            note.to = vec!["staff".to_owned()];
        }
        let is_public = note.to.iter().any(|name| name == "all");
        (board.map_or(own_name.as_str(), |board| if is_public { board } else { PERSONAL }).to_owned(), note)
    };
    let notes: Vec<_> = notes(&file, found).into_iter().map(place).collect();
    if let Some((board, _)) = notes.iter().find(|(board, _)| !rules.board.contains_key(board)) {
        found.warning(&file, 0, format!("the rules define no board `{board}`; its notes are kept until they do"));
    }
    Papers { bans: Vec::new(), notes }
}

fn bans(file: &TextFile, rules: &Ruleset, found: &mut Diagnostics) -> Vec<Ban> {
    let (mut cursor, mut bans) = (Cursor::new(file.text()), Vec::new());
    while cursor.peek().is_some() {
        let start = cursor.offset();
        match ban(&mut Cursor::on_line(cursor.rest_of_line()), rules) {
            Ok(Ok(ban)) => bans.push(ban),
            Ok(Err(site)) => {
                let message =
                    format!("the ban on `{}` is left out: only an address or a range can be banned", shorten(site, 60));
                found.warning(file, start, message);
            }
            Err(fault) => found.error(file, start, format!("this ban is left out: {}", fault.message)),
        }
    }
    bans
}

/// The ban, or the site that is no address.
fn ban<'a>(line: &mut Cursor<'a>, rules: &Ruleset) -> Result<Result<Ban, &'a str>, Fault> {
    let (site, level, flags) = (line.word("the site")?, line.number("a level")?, line.flags("the ban's flags")?);
    let [any_end, any_start, newbies, all, permit] = [0, 1, 2, 3, 4].map(|bit| flags >> bit & 1 == 1);
    let range = Ban::read_range(site).or_else(|| any_end.then(|| Ban::read_range(&format!("{site}*")))?);
    let bars = match (all, permit, newbies) {
        (false, true, _) => Barred::Permit,
        (false, false, true) => Barred::Newbies,
        _ => Barred::All,
    };
    let rank = rank_at_level(rules, level).unwrap_or(Rank::PLAYER);
    Ok(range.filter(|_| !any_start || any_end).map(|range| Ban { range, bars, rank, until: None }).ok_or(site))
}

fn notes(file: &TextFile, found: &mut Diagnostics) -> Vec<Note> {
    let (mut cursor, mut notes) = (Cursor::new(file.text()), Vec::new());
    while cursor.peek().is_some() {
        let start = cursor.offset();
        match note(&mut cursor) {
            Ok(note) => notes.push(note),
            Err(fault) => {
                found.error(file, fault.offset, format!("this note is left out: {}", fault.message));
                let next = file.text()[start..].find("\nSender ");
                cursor.seek(next.map_or(file.text().len(), |next| start + next));
            }
        }
    }
    notes
}

fn note(cursor: &mut Cursor) -> Result<Note, Fault> {
    if !cursor.peek_word().eq_ignore_ascii_case("Sender") {
        return Err(cursor.expected("`Sender`"));
    }
    let mut note = Note::default();
    loop {
        let start = cursor.next_offset();
        let key = cursor.word("`Text`")?.to_lowercase();
        if key == "text" {
            note.text = cursor.string("the text")?.to_owned();
            let has_run_on = note.text.lines().next_back().is_some_and(|last| last.starts_with("Sender  "));
            return if has_run_on { Err(Fault::new(start, "no `~` ends the text")) } else { Ok(note) };
        }
        match key.as_str() {
            "stamp" => note.posted = cursor.number("the time")?,
            "expire" => note.expires = Some(cursor.number("the time")?),
            "sender" => cursor.string("the sender")?.clone_into(&mut note.author),
            "subject" => cursor.string("the subject")?.clone_into(&mut note.subject),
            "to" => note.to = cursor.string("the readers")?.split_whitespace().map(reader).collect(),
            _ => drop(cursor.rest_of_line()),
        }
    }
}

fn reader(name: &str) -> String {
    match name.trim_matches(',').to_lowercase() {
        name if ["imm", "imms", "immortal", "immortals", "god", "gods"].contains(&name.as_str()) => "staff".to_owned(),
        name => name,
    }
}
