//! What is wrong with a world's files, and where.

use crate::TextFile;
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use runehold_world::Map;
use serde::Serialize;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// A record or a file could not be loaded.
    Error,
    /// It loaded, with something lost or assumed.
    Warning,
}

/// What a diagnostic is about, from the most pressing to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Reading,
    References,
    Mobprogs,
    Players,
    Names,
    Resets,
    Keys,
    Reach,
    Doors,
}

impl Topic {
    pub fn title(self) -> &'static str {
        match self {
            Self::Reading => "What was assumed or set aside in reading",
            Self::References => "References to what is not there",
            Self::Mobprogs => "Faults in mobprogs",
            Self::Players => "Players, bans and notes",
            Self::Names => "Names that the rules do not define",
            Self::Resets => "Resets that can never run",
            Self::Keys => "Locks whose key never loads",
            Self::Reach => "Rooms that cannot be reached",
            Self::Doors => "Doors whose sides disagree",
        }
    }
}

/// Displayed as a compiler would show it. Neither that nor its fields hold a file's control characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Relative to the world's folder.
    pub file: String,
    /// From 1, or 0 for the file as a whole.
    pub line: usize,
    pub message: String,
    /// The text of that line.
    pub source: String,
    pub topic: Topic,
}

impl Diagnostic {
    /// About the line that holds byte `offset` of the file's text.
    pub fn at(severity: Severity, file: &TextFile, offset: usize, message: impl Into<String>) -> Self {
        let (line, source) = file.line_at(offset);
        Self { line, source: printable(&shorten(source, 200)), ..Self::about(severity, file.name(), message) }
    }

    /// About a file as a whole.
    pub fn about(severity: Severity, file: &str, message: impl Into<String>) -> Self {
        let (file, message) = (printable(file), printable(&message.into()));
        Self { severity, file, line: 0, message, source: String::new(), topic: Topic::Reading }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn render(&self, coloured: bool) -> String {
        let [file, message, source] =
            [&self.file, &self.message, &self.source].map(|text| printable(text).replace('\t', " "));
        let title = if self.is_error() { Level::ERROR } else { Level::WARNING }.primary_title(&message);
        let group = if self.line == 0 {
            title.element(Origin::path(&file))
        } else {
            let words = source.len() - source.trim_start().len()..source.len();
            let snippet = Snippet::source(&source).path(&file).line_start(self.line);
            title.element(snippet.annotation(AnnotationKind::Primary.span(words)))
        };
        if coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

pub(crate) fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\t' => letter,
        '\n' => ' ',
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.trim_end().chars().map(shown).collect()
}

pub(crate) fn shorten(text: &str, letters: usize) -> String {
    text.char_indices().nth(letters).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Collects diagnostics in the order of their finding.
#[derive(Debug, Default)]
pub struct Diagnostics {
    found: Vec<Diagnostic>,
    /// For each kind that is reported once: where in `found`, and how often it occurred.
    kinds: Map<String, (usize, usize)>,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.found.push(diagnostic);
    }

    pub fn error(&mut self, file: &TextFile, offset: usize, message: impl Into<String>) {
        self.push(Diagnostic::at(Severity::Error, file, offset, message));
    }

    pub fn warning(&mut self, file: &TextFile, offset: usize, message: impl Into<String>) {
        self.push(Diagnostic::at(Severity::Warning, file, offset, message));
    }

    pub(crate) fn warn_of(&mut self, topic: Topic, file: &TextFile, offset: usize, message: impl Into<String>) {
        self.push(Diagnostic { topic, ..Diagnostic::at(Severity::Warning, file, offset, message) });
    }

    /// Reports the first of a kind as the example, and counts the rest.
    pub fn once(&mut self, kind: &str, example: impl FnOnce() -> Diagnostic) {
        if let Some((_, count)) = self.kinds.get_mut(kind) {
            *count += 1;
        } else {
            self.kinds.insert(kind.to_owned(), (self.found.len(), 1));
            self.push(example());
        }
    }

    /// Takes in others, as if they had been reported here.
    pub(crate) fn absorb(&mut self, others: Self) {
        let mut kinds: Map<_, _> = others.kinds.into_iter().map(|(kind, (at, count))| (at, (kind, count))).collect();
        for (at, diagnostic) in others.found.into_iter().enumerate() {
            let Some((kind, count)) = kinds.swap_remove(&at) else {
                self.push(diagnostic);
                continue;
            };
            self.once(&kind, || diagnostic);
            self.kinds[&kind].1 += count - 1;
        }
    }

    pub fn has_errors(&self) -> bool {
        self.found.iter().any(Diagnostic::is_error)
    }

    pub fn into_vec(mut self) -> Vec<Diagnostic> {
        for (index, count) in self.kinds.into_values().filter(|&(_, count)| count > 1) {
            self.found[index].message += &format!(" (the first of {count})");
        }
        self.found
    }
}

/// "; did you mean `x`?" if one of `known` is near enough to be a slip of the fingers, and otherwise nothing.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word = shorten(word, 40).to_lowercase();
    let distances = known.into_iter().map(|name| (strsim::osa_distance(&word, name), name));
    let nearest = distances.min_by_key(|&(distance, _)| distance);
    let near = nearest.filter(|&(distance, _)| distance <= (word.len() / 3).max(1));
    near.map_or_else(String::new, |(_, name)| format!("; did you mean `{name}`?"))
}
