//! ROM's files are streams of tokens. This reads them as ROM does, except that a number must be the whole of its
//! word, so that damage stops the reading where it is and never becomes the next field's value.
//!
//! Each method takes `what`, the field's name for the message if it is not there: "the level".

use crate::diagnostic::shorten;
use runehold_world::Dice;

/// The most bytes in one `~` string. ROM itself cannot show a quarter of this.
const LONGEST_STRING: usize = 128 * 1024;

/// Why reading stopped, and at which byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub offset: usize,
    pub message: String,
}

impl Fault {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }
}

#[derive(Clone, Debug)]
pub struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    /// What the text is, for messages.
    whole: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, whole: "file" }
    }

    /// For a record that must not reach past its line.
    pub fn on_line(line: &'a str) -> Self {
        Self { whole: "line", ..Self::new(line) }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Goes to an offset that this cursor gave, or to the start of a line.
    pub fn seek(&mut self, offset: usize) {
        self.offset = offset;
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Skips white space, and gives the offset of the next token.
    pub fn next_offset(&mut self) -> usize {
        self.offset += self.rest().bytes().take_while(is_space).count();
        self.offset
    }

    /// The first character of the next token, if there is one.
    pub fn peek(&mut self) -> Option<char> {
        self.next_offset();
        self.rest().chars().next()
    }

    /// All up to the next white space, without taking it. Empty at the end of the file.
    pub fn peek_word(&mut self) -> &'a str {
        self.next_offset();
        let rest = self.rest();
        &rest[..rest.bytes().position(|byte| is_space(&byte)).unwrap_or(rest.len())]
    }

    /// The fault of not finding `what` at the next token.
    pub fn expected(&mut self, what: &str) -> Fault {
        let message = match self.peek_word() {
            "" => format!("the {} ends where {what} should be", self.whole),
            word => format!("expected {what}, found `{}`", shorten(word, 40)),
        };
        Fault::new(self.offset, message)
    }

    pub fn letter(&mut self, what: &str) -> Result<char, Fault> {
        let letter = self.peek().ok_or_else(|| self.expected(what))?;
        self.offset += letter.len_utf8();
        Ok(letter)
    }

    /// A word, or a phrase on one line between `'` or `"`.
    pub fn word(&mut self, what: &str) -> Result<&'a str, Fault> {
        let first = self.peek().ok_or_else(|| self.expected(what))?;
        if !matches!(first, '\'' | '"') {
            let word = self.peek_word();
            self.offset += word.len();
            return Ok(word);
        }
        let inside = &self.rest()[1..];
        let end = inside.find([first, '\n']).filter(|&end| inside[end..].starts_with(first));
        let end = end.ok_or_else(|| Fault::new(self.offset, format!("{what} has no closing {first}")))?;
        self.offset += end + 2;
        Ok(&inside[..end])
    }

    /// From the next token up to a `~`.
    pub fn string(&mut self, what: &str) -> Result<&'a str, Fault> {
        self.peek().ok_or_else(|| self.expected(what))?;
        let rest = self.rest();
        let reach = &rest[..rest.floor_char_boundary(LONGEST_STRING)];
        let Some(end) = reach.find('~') else {
            let limit = if reach.len() < rest.len() { "within 128 KiB" } else { "before the file ends" };
            return Err(Fault::new(self.offset, format!("no `~` ends {what} {limit}")));
        };
        self.offset += end + 1;
        Ok(&rest[..end])
    }

    /// What is left of this line. The cursor moves to the start of the next.
    pub fn rest_of_line(&mut self) -> &'a str {
        let rest = self.rest();
        let end = rest.find('\n');
        self.offset += end.map_or(rest.len(), |end| end + 1);
        &rest[..end.unwrap_or(rest.len())]
    }

    /// A whole number, or several added up with `|`.
    pub fn number<N: TryFrom<i64>>(&mut self, what: &str) -> Result<N, Fault> {
        let start = self.next_offset();
        let number = self.parsed(what, |word| sum(word, false))?;
        N::try_from(number).map_err(|_| Fault::new(start, format!("{number} is out of range for {what}")))
    }

    /// Letters for bits, numbers, or both. They add up, so `AA` is `B`.
    pub fn flags(&mut self, what: &str) -> Result<i64, Fault> {
        self.parsed(what, |word| sum(word, true))
    }

    /// `2d6+3`, where ROM takes any character for the `d` and the `+`, and so reads `1d4-2` as `1d4+2`.
    pub fn dice(&mut self, what: &str) -> Result<Dice, Fault> {
        let start = self.next_offset();
        let mut part = |last: bool| {
            self.next_offset();
            let rest = self.rest();
            let sign = usize::from(rest.starts_with(['-', '+']));
            let end = sign + rest[sign..].bytes().take_while(u8::is_ascii_digit).count();
            self.offset += end;
            let parted = if last {
                self.rest().bytes().next().is_none_or(|byte| is_space(&byte))
            } else {
                self.letter(what).is_ok_and(|letter| !letter.is_ascii_digit())
            };
            rest[..end].parse().ok().filter(|_| parted)
        };
        let dice = (|| Some(Dice { count: part(false)?, sides: part(false)?, bonus: part(true)? }))();
        dice.filter(|_| !self.text[start..self.offset].contains('\n')).ok_or_else(|| {
            self.seek(start);
            self.expected(&format!("{what}, such as 2d6+3"))
        })
    }

    fn parsed<T>(&mut self, what: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, Fault> {
        let word = self.peek_word();
        let value = parse(word).ok_or_else(|| self.expected(what))?;
        self.offset += word.len();
        Ok(value)
    }
}

/// As C has it, which counts the vertical tab.
fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// With `letters`, a minus sign covers all that follows it; without, only its own term.
pub(super) fn sum(word: &str, letters: bool) -> Option<i64> {
    word.as_bytes().rsplit(|&byte| byte == b'|').try_fold(0_i64, |later, term| {
        let (negative, unsigned) = match term {
            [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
            _ => (false, term),
        };
        let bits = unsigned.iter().take_while(|byte| letters && byte.is_ascii_alphabetic()).count();
        let value = unsigned.iter().enumerate().try_fold(0_i64, |value, (place, &byte)| match byte {
            b'0'..=b'9' => value.checked_mul(10)?.checked_add((byte - b'0').into()),
            _ if place >= bits => None,
            b'A'..=b'Z' => value.checked_add(1 << (byte - b'A')),
            _ => value.checked_add(1 << (byte - b'a' + 26)),
        })?;
        match (negative, letters) {
            _ if unsigned.is_empty() => None,
            (false, _) => later.checked_add(value),
            (true, false) => later.checked_sub(value),
            (true, true) => later.checked_add(value)?.checked_neg(),
        }
    })
}
