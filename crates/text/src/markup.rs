//! Colour markup: `{` and a code. A colour never outlasts the string that set it, and `{x` returns to the
//! colour around that string.

use crate::{Ink, Text};

const HUES: &[u8; 16] = b"\0rgybmcwDRGYBMCW";

#[derive(Clone, Copy, PartialEq)]
enum Author {
    Builder,
    /// Gets colours, and nothing that could pass for the game's own output.
    Player,
}

enum Code {
    Ink(Ink),
    Reset,
    Literal(&'static str),
}

/// Reads the code after a `{`, with its length.
fn code(rest: &str, author: Author) -> Option<(Code, usize)> {
    let first = *rest.as_bytes().first()?;
    let code = match (first, HUES[1..].iter().position(|&hue| hue == first)) {
        (_, Some(index)) => Code::Ink(Ink::Indexed(index as u8 + 1)),
        (b'x', _) => Code::Reset,
        (b'{', _) => Code::Literal("{"),
        (b'[', _) => {
            let end = rest.bytes().take(16).position(|byte| byte == b']')?;
            return Some((Code::Ink(Ink::named(&rest[1..end])?), end + 1));
        }
        _ if author == Author::Player => return None,
        (b'/', _) => Code::Literal("\n"),
        (b'-', _) => Code::Literal("~"),
        (b'*', _) => Code::Literal(""),
        _ if first.is_ascii_alphanumeric() => Code::Ink(Ink::Role(first)),
        _ => return None,
    };
    Some((code, 1))
}

impl Text {
    pub fn markup(markup: &str) -> Self {
        let mut text = Self::new();
        text.push_markup(markup);
        text
    }

    /// Adds markup from a world's files or scripts.
    pub fn push_markup(&mut self, markup: &str) -> &mut Self {
        let outer = self.ink();
        self.read(markup, Author::Builder, outer).set_ink(outer)
    }

    /// Adds what a player typed. It may have colours, and stays on one line.
    pub fn push_typed(&mut self, typed: &str) -> &mut Self {
        let outer = self.ink();
        for (index, line) in typed.split(['\n', '\u{2028}', '\u{2029}']).enumerate() {
            self.push(if index > 0 { " " } else { "" }).read(line, Author::Player, outer);
        }
        self.set_ink(outer)
    }

    /// Adds markup in which `sigil` and a letter stand for whatever `fill` adds, which is never expanded again.
    /// A doubled sigil is itself, and so is one for which `fill` returns false.
    pub fn push_template(&mut self, template: &str, sigil: char, mut fill: impl FnMut(char, &mut Text) -> bool) {
        let outer = self.ink();
        let mut rest = template;
        while let Some((before, after)) = rest.split_once(sigil) {
            self.read(before, Author::Builder, outer);
            rest = match after.chars().next() {
                Some(letter) if letter != sigil && fill(letter, self) => &after[letter.len_utf8()..],
                _ => {
                    self.push(sigil.encode_utf8(&mut [0; 4]));
                    after.strip_prefix(sigil).unwrap_or(after)
                }
            };
        }
        self.read(rest, Author::Builder, outer).set_ink(outer);
    }

    fn read(&mut self, mut markup: &str, author: Author, outer: Ink) -> &mut Self {
        while let Some((before, after)) = markup.split_once('{') {
            self.push(before);
            let (code, length) = code(after, author).unwrap_or((Code::Literal("{"), 0));
            match code {
                Code::Ink(ink) => self.set_ink(ink),
                Code::Reset => self.set_ink(outer),
                Code::Literal(literal) => self.push(literal),
            };
            markup = &after[length..];
        }
        self.push(markup)
    }
}

/// Markup that reads as exactly `plain`.
pub fn escape(plain: &str) -> String {
    plain.replace('{', "{{")
}

/// The words of `markup`, without its colours.
pub fn strip(markup: &str) -> String {
    Text::markup(markup).as_str().to_owned()
}
