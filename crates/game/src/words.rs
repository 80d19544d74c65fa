//! Taking apart what players type. Letter case never matters.

/// Splits off one word, or a phrase in quotes. Neither part has space around it.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, rest) = match line.chars().next() {
        Some(quote @ ('\'' | '"')) => line[1..].split_once(quote).unwrap_or((&line[1..], "")),
        _ => line.split_once(char::is_whitespace).unwrap_or((line, "")),
    };
    (word, rest.trim_start())
}

/// Each word, or phrase in quotes.
pub fn each(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word;
        let is_over = line.trim().is_empty();
        (word, line) = first_word(line);
        (!is_over).then_some(word)
    })
}

/// Splits "sword from chest" at one of `links`, or else "sword chest" after its first word.
pub fn two_phrases<'a>(line: &'a str, links: &[&str]) -> (&'a str, &'a str) {
    let (first, after_first) = first_word(line);
    let mut rest = after_first;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if !after.is_empty() && links.iter().any(|link| link.eq_ignore_ascii_case(word)) {
            let line = line.trim();
            return (line[..line.len() - rest.len()].trim_end(), after);
        }
        rest = after;
    }
    (first, after_first)
}

/// Whether `typed` is not empty, and is how `word` begins.
pub fn begins(word: &str, typed: &str) -> bool {
    if typed.is_ascii() {
        return !typed.is_empty()
            && word.as_bytes().get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed.as_bytes()));
    }
    let mut letters = word.chars().flat_map(char::to_lowercase);
    typed.chars().flat_map(char::to_lowercase).all(|letter| letters.next() == Some(letter))
}

pub fn same(word: &str, typed: &str) -> bool {
    begins(word, typed) && begins(typed, word)
}

/// The words of a phrase or of a list of keywords, whatever quotes are around them.
pub fn bare(phrase: &str) -> impl Iterator<Item = &str> + Clone {
    phrase.split_whitespace().map(|word| word.trim_matches(['\'', '"'])).filter(|word| !word.is_empty())
}

/// Whether there are typed words, and each begins one of the keywords.
pub fn names<'a>(keywords: impl Iterator<Item = &'a str> + Clone, typed: &str) -> bool {
    let mut typed = bare(typed).peekable();
    typed.peek().is_some() && typed.all(|word| keywords.clone().any(|keyword| begins(keyword, word)))
}

/// Which of several things a phrase means: `sword`, `2.sword`, `all`, `all.sword` or `all swords`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selector<'a> {
    /// Counted from 1.
    One(usize, &'a str),
    /// Everything, if the words are empty.
    All(&'a str),
}

impl<'a> Selector<'a> {
    pub fn read(phrase: &'a str) -> Self {
        let phrase = phrase.trim().trim_matches(['\'', '"']);
        match phrase.split_once(['.', ' ']).unwrap_or((phrase, "")) {
            (all, words) if all.eq_ignore_ascii_case("all") => Self::All(words),
            (number, words)
                if phrase[number.len()..].starts_with('.')
                    && let Ok(nth) = number.parse() =>
            {
                Self::One(nth, words)
            }
            _ => Self::One(1, phrase),
        }
    }
}

/// "a", "a and b", or "a, b and c".
pub fn series<S: AsRef<str>>(parts: &[S]) -> String {
    let parts: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}

/// "1 hour", or "2 hours".
pub fn counted(count: impl Into<i128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_split_at_a_link_or_after_one_word() {
        assert_eq!(two_phrases("long sword from oak chest", &["from"]), ("long sword", "oak chest"));
        assert_eq!(two_phrases("'long sword' chest", &["from"]), ("long sword", "chest"));
        assert_eq!(two_phrases(" all.bread  2.bag ", &["in"]), ("all.bread", "2.bag"));
        assert_eq!(two_phrases("from", &["from"]), ("from", ""));
    }

    #[test]
    fn selectors_count_from_one() {
        assert_eq!(Selector::read("2.sword"), Selector::One(2, "sword"));
        assert_eq!(Selector::read("ALL.bread"), Selector::All("bread"));
        assert_eq!(Selector::read("all armour"), Selector::All("armour"));
        assert_eq!(Selector::read("ally"), Selector::One(1, "ally"));
        assert_eq!(Selector::read("st.george"), Selector::One(1, "st.george"));
        assert_eq!(Selector::read("2 swords"), Selector::One(1, "2 swords"));
    }

    #[test]
    fn every_typed_word_must_begin_a_keyword() {
        assert!(names(bare("Épée long"), "lo ÉP"));
        assert!(!names(bare("sword long"), "long bow"));
        assert!(!names(bare("sword"), "''"));
    }
}
