//! Telling from a file's own shape which dialect it is in, or that it is in a format of another family.

use super::by_line::Words;
use super::fields::{is_dice, number};
use super::grammar::Section;
use crate::Dialect;
use crate::rom::Cursor;

/// The name of a format that is not read, if the text is in one.
pub(super) fn foreign_format(text: &str) -> Option<&'static str> {
    let mut cursor = Cursor::new(text);
    let first = cursor.peek_word();
    let has_line = |start: &str| text.lines().any(|line| line.starts_with(start));
    if first == "#AREADATA" || has_whole_header(&cursor) {
        None
    } else if first == "#FUSSAREA" || (has_line("#RANGES") && has_line("#ECONOMY")) {
        Some("a SMAUG area")
    } else if first.ends_with("AREA")
        && ["K ", "V "].iter().all(|key| text.lines().take(16).any(|it| it.starts_with(key)))
    {
        Some("an ACK! area")
    } else if first.strip_prefix('#').and_then(number).is_some()
        && text.trim_end().trim_end_matches('~').ends_with('$')
        && !has_line("#$")
    {
        Some("a CircleMUD or DikuMUD world file")
    } else if first == "CircleMUD" {
        Some("a CircleMUD shop file")
    } else {
        None
    }
}

/// Whether ROM 2.4's three texts and two numbers follow the `#AREA` at the cursor.
pub(super) fn has_whole_header(cursor: &Cursor) -> bool {
    let mut ahead = cursor.clone();
    let is_header = ahead.word("").is_ok_and(|word| word.eq_ignore_ascii_case("#AREA"));
    let is_line = |text: &str| !text.starts_with('#') && !text.trim_end().contains('\n');
    is_header && (0..3).all(|_| ahead.string("").is_ok_and(is_line)) && ahead.number::<i64>("").is_ok()
}

/// For a file whose header is one text, as all are that are older than ROM 2.4. Its rooms may come first, and look
/// the same in all of them.
pub(super) fn older_dialect(text: &str) -> Dialect {
    let first_record = |heading: &str, section| {
        let mut cursor = Cursor::new(&text[text.find(heading)? + heading.len()..]);
        cursor.word("").ok().filter(|&vnum| vnum != "#0")?;
        dialect_of_record(cursor, section)
    };
    let found = first_record("\n#MOBILES", Section::Mobs).or_else(|| first_record("\n#OBJECTS", Section::Items));
    found.unwrap_or(if text.contains("\n#MOBOLD") || text.contains("\n#OBJOLD") {
        Dialect::Rom23
    } else {
        Dialect::Merc
    })
}

/// For the mob or item whose vnum has just been read.
pub(super) fn dialect_of_record(mut cursor: Cursor, section: Section) -> Option<Dialect> {
    (0..4).try_for_each(|_| cursor.string("").map(drop)).ok()?;
    let lines: [_; 5] = std::array::from_fn(|_| Words::take(&mut cursor).words);
    let has_tilde = |words: &Vec<&str>| words.iter().any(|word| word.contains('~'));
    let is_simple = |words: &Vec<&str>| words.last() == Some(&"S");
    let starts_with_number = |words: &Vec<&str>| words.first().copied().and_then(number).is_some();
    Some(if section == Section::Mobs {
        let dice = lines.iter().flatten().filter(|word| is_dice(word)).count();
        match lines[2..]
            .iter()
            .take_while(|words| {
                words.first().is_some_and(|first| first.starts_with(|it: char| it.is_ascii_digit() || it == '-'))
            })
            .any(has_tilde)
        {
            _ if is_simple(&lines[1]) && has_tilde(&lines[0]) => Dialect::Rom23,
            _ if has_tilde(&lines[0]) || dice != 2 || lines[0].len() < 3 => Dialect::Rom24,
            true => Dialect::Envy,
            false => Dialect::Merc,
        }
    } else {
        match (lines[1].len(), lines[2].len()) {
            _ if !starts_with_number(&lines[0]) || has_tilde(&lines[0]) => Dialect::Rom24,
            _ if has_tilde(&lines[1]) => Dialect::Envy,
            (..=4, _) if lines[2].iter().all(|word| number(word).is_some()) => Dialect::Merc,
            (_, ..=3) => Dialect::Merc,
            _ => Dialect::Rom23,
        }
    })
}
