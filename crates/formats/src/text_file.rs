//! A file as people really save it, turned into text whose lines all end in "\n".

use crate::{Diagnostics, ImportSettings};
use encoding_rs::{Encoding, UTF_8};
use std::{borrow::Cow, sync::OnceLock};

#[derive(Debug)]
pub struct TextFile {
    name: String,
    text: String,
    /// Worked out only when something is reported.
    line_starts: OnceLock<Vec<usize>>,
}

impl TextFile {
    /// Takes text as it is, so that offsets into it stay true.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), line_starts: OnceLock::new() }
    }

    /// Reads a ROM-family file, in the world's `import.encoding`.
    pub fn imported(name: &str, bytes: &[u8], settings: &ImportSettings, diagnostics: &mut Diagnostics) -> Self {
        let advice = "set `import.encoding` to the world's encoding, such as \"windows-1252\" or \"koi8-r\"";
        Self::decode(name, bytes, settings.encoding.0, advice, diagnostics)
    }

    /// Reads one of Runehold's own files, which are always UTF-8.
    pub fn native(name: &str, bytes: &[u8], diagnostics: &mut Diagnostics) -> Self {
        let advice = "save it as UTF-8, since `import.encoding` is only for ROM's files";
        Self::decode(name, bytes, UTF_8, advice, diagnostics)
    }

    fn decode(name: &str, bytes: &[u8], wanted: &'static Encoding, advice: &str, found: &mut Diagnostics) -> Self {
        let (text, encoding, damaged) = wanted.decode(bytes);
        // DOS padded files with Ctrl-Z.
        let file = Self::new(name, with_plain_line_ends(text.trim_end_matches(['\x1a', '\0'])));
        if damaged {
            let message = format!("this file is not {}, so some letters are lost: {advice}", encoding.name());
            found.warning(&file, file.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0), message);
        }
        file
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number and the text of the line that holds a byte. The end of the file belongs to its last line.
    pub fn line_at(&self, offset: usize) -> (usize, &str) {
        let starts = self.line_starts.get_or_init(|| {
            let later = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|end| end + 1);
            [0].into_iter().chain(later.filter(|&start| start < self.text.len())).collect()
        });
        let number = starts.partition_point(|&start| start <= offset);
        let line = &self.text[starts[number - 1]..starts.get(number).copied().unwrap_or(self.text.len())];
        (number, line.trim_end_matches(['\n', '\r']))
    }
}

/// A CR next to an LF belongs to it (CR LF, LF CR, CR CR LF). Any other ends a line by itself.
fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text.into();
    }
    let lines: Vec<_> = text.split('\n').collect();
    let last = lines.len() - 1;
    let trimmed = lines.iter().enumerate().map(|(index, line)| {
        let line = if index > 0 { line.trim_start_matches('\r') } else { line };
        if index < last { line.trim_end_matches('\r') } else { line }
    });
    trimmed.collect::<Vec<_>>().join("\n").replace('\r', "\n").into()
}
