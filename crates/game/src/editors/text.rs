//! What builders do to a text beyond typing it: filling paragraphs, and mending single lines.

use crate::words::first_word;
use runehold_text::Text;

/// As ROM's areas are written, so that they fit an 80-column screen.
const COLUMNS: usize = 77;

/// Whether a field is written in the text editor.
pub(super) fn is_long(path: &str) -> bool {
    matches!(path.rsplit('.').next(), Some("description" | "text" | "code"))
}

/// Fills each paragraph. Markup takes no room.
pub(super) fn format(markup: &str) -> String {
    let (mut filled, mut column) = (String::new(), 0);
    for line in markup.trim().lines() {
        if line.trim().is_empty() && column > 0 {
            (filled, column) = (filled + "\n\n", 0);
        }
        for word in line.split_whitespace() {
            let width = Text::markup(word).width();
            if column > 0 && column + 1 + width > COLUMNS {
                (filled, column) = (filled + "\n", 0);
            } else if column > 0 {
                (filled, column) = (filled + " ", column + 1);
            }
            (filled, column) = (filled + word, column + width.max(1));
        }
    }
    if filled.is_empty() { filled } else { filled + "\n" }
}

/// Carries out one of the text editor's dot commands, if the line is one, and returns what to say.
pub fn amend(lines: &mut Vec<String>, line: &str, most_bytes: usize) -> Option<String> {
    let ((command, rest), mut amended) = (first_word(line), lines.clone());
    let (first, after) = first_word(rest);
    let at = first.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).filter(|&at| at < lines.len());
    // After the number and one space, a line keeps its indent.
    let text = rest.split_once(' ').map_or("", |(_, text)| text).to_owned();
    match (command, at) {
        (".f", _) if rest.is_empty() => amended = format(&lines.join("\n")).lines().map(str::to_owned).collect(),
        (".r", _) => match amended.iter_mut().find(|line| !first.is_empty() && line.contains(first)) {
            Some(line) => *line = line.replacen(first, first_word(after).0, 1),
            None => return Some("Type .r 'old' 'new', with something that the text has.".into()),
        },
        (".li", Some(at)) => amended.insert(at, text),
        (".lr", Some(at)) => amended[at] = text,
        (".ld", Some(at)) => drop(amended.remove(at)),
        (".li" | ".lr" | ".ld", None) => return Some("There is no such line.".into()),
        _ => return None,
    }
    let size = |lines: &[String]| lines.iter().map(|line| line.len() + 1).sum::<usize>();
    if size(&amended) > most_bytes.max(size(lines)) {
        return Some(format!("That was not done: a text holds at most {most_bytes} bytes."));
    }
    *lines = amended;
    Some("Done.".into())
}
