//! Reading a record that is not as its dialect has it. Writers keep each group of fields on a line of its own, so
//! a field too many or too few disturbs only its line. What is not understood becomes extra data.

use super::fields::{Field, flags, is_dice, number};
use super::grammar::Lines;
use super::placing::{is_exact, is_marked};
use super::{Reader, begins_record};
use crate::rom::{Cursor, Fault};

/// No fork's record comes near these.
const MOST_LINES: usize = 24;
const MOST_TEXTS: usize = 9;

/// The words of one line, and where each begins.
#[derive(Default)]
pub(super) struct Words<'a> {
    pub starts: Vec<usize>,
    pub words: Vec<&'a str>,
    end: usize,
}

impl<'a> Words<'a> {
    /// Takes the next line that is not blank, up to any comment.
    pub fn take(cursor: &mut Cursor<'a>) -> Self {
        let start = cursor.next_offset();
        let text = cursor.rest_of_line();
        let (mut line, mut inside) = (Self { end: cursor.offset(), ..Self::default() }, Cursor::on_line(text));
        while inside.peek().is_some_and(|first| first != '*' || line.words.is_empty()) {
            let from = inside.offset();
            if inside.word("").is_err() {
                let length = inside.peek_word().len();
                inside.seek(from + length);
            }
            line.starts.push(start + from);
            line.words.push(&text[from..inside.offset()]);
        }
        line
    }

    fn has_tilde(&self) -> bool {
        self.words.iter().any(|word| word.contains('~'))
    }

    /// The first line after a record's texts: flags and numbers, after up to two names.
    fn follows_texts(&self) -> bool {
        let is_value = |word: &&&str| flags(word).or(number(word)).is_some() || is_dice(word);
        let values = self.words.iter().filter(is_value).count();
        values >= 2 && self.words.len() - values <= 2 && !self.has_tilde()
    }

    /// `E`, `D0`, `F res L`, an inline mobprog or the next record.
    fn ends_fields(&self) -> bool {
        let Some(first) = self.words.first() else { return true };
        let is_letter = first.len() == 1 && number(first).is_none();
        let is_alone = is_letter && self.words.len() == 1;
        let has_name = is_letter && self.words.get(1).is_some_and(|second| flags(second).or(number(second)).is_none());
        let is_exit = first.strip_prefix('D').and_then(number).is_some();
        is_alone || has_name || is_exit || first.starts_with(['#', '>', '*']) || self.has_tilde()
    }

    fn split_off(&mut self, place: usize) -> Self {
        let later = Self { starts: self.starts.split_off(place), words: self.words.split_off(place), end: self.end };
        self.end = later.starts[0];
        later
    }
}

impl<'a> Reader<'a> {
    pub(super) fn fields_by_line<F: Field>(
        &mut self,
        lines: Lines<F>,
        mut read: impl FnMut(&mut Self, F) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (texts, lines) = lines.split_at(lines.iter().take_while(|line| line[0].is_text()).count());
        self.texts(texts, &mut read)?;
        let mut end = self.cursor.offset();
        let found = self.lines_of_fields(lines);
        let mut found = &found[..];
        for (index, &line) in lines.iter().enumerate() {
            let (skipped, rest) = found.split_at(lines_before(&lines[index..], found));
            for words in skipped {
                self.keep_line(&format!("before_{}", line[0].name()), words.starts[0], words.end);
            }
            found = rest;
            let is_next = |words: &Words| lines.get(index + 1).is_some_and(|next| next[0].opens_line(words.words[0]));
            match found.split_first().filter(|(words, _)| !is_next(words)) {
                Some((words, later)) => {
                    self.line(line, words, &mut read)?;
                    (end, found) = (words.end, later);
                }
                None if line.iter().any(|field| field.is_needed()) || self.is_at_end(end) => {
                    return Err(Fault::new(end, format!("the line with its `{}` is missing", line[0].name())));
                }
                None => self.depart(end - 1, format!("there is no line for `{}` after this one", line[0].name())),
            }
        }
        self.cursor.seek(end);
        Ok(())
    }

    fn is_at_end(&self, offset: usize) -> bool {
        self.file.text()[offset..].trim_start().is_empty()
    }

    /// A fork may add texts, and may write the last as a word with no `~`.
    fn texts<F: Field>(
        &mut self,
        texts: Lines<F>,
        read: &mut impl FnMut(&mut Self, F) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (mut found, mut bare) = (Vec::new(), None);
        let last = texts[texts.len() - 1][0];
        while found.len() < MOST_TEXTS {
            let mut ahead = self.cursor.clone();
            let line = Words::take(&mut ahead);
            if found.len() + 1 >= texts.len() {
                let lacks_one = found.len() < texts.len() && last.can_be_a_word();
                let is_name = line.words.len() == 1 && Words::take(&mut ahead).follows_texts();
                let is_quoted = line.words.first().is_some_and(|word| word.starts_with(['\'', '"']));
                if lacks_one && !line.has_tilde() && (is_name || is_quoted) {
                    bare = Some(line.starts[0]);
                    self.cursor.word("a name")?;
                    break;
                }
                if line.follows_texts() && (found.len() >= texts.len() || lacks_one) {
                    break;
                }
            }
            let (start, text) = (self.cursor.next_offset(), self.text("a text")?);
            if swallows_fields(text) {
                return Err(Fault::new(start, "no `~` ends this text"));
            }
            found.push((start, text));
        }
        let end = self.cursor.offset();
        let width = Words::take(&mut self.cursor.clone()).words.len();
        let is_on_next_line = F::OTHER_LINES.iter().any(|(_, other)| other.len() == width && other[0].can_be_a_word());
        let is_short = found.len() + usize::from(bare.is_some()) < texts.len();
        // A text that has lost its `~` swallows the next one.
        let has_run_on = |&(_, text): &(usize, &str)| text.trim_end().contains('\n');
        if (is_short && found.iter().any(has_run_on) && !is_on_next_line)
            || found.iter().take(texts.len().min(3) - 1).any(has_run_on)
        {
            return Err(Fault::new(found[0].0, "a `~` is missing from one of its texts"));
        }
        let places = F::places_of_texts(&Vec::from_iter(found.iter().map(|&(_, text)| text)), texts.len());
        let places = places.ok_or_else(|| Fault::new(found[0].0, "it has too many texts to tell which is which"))?;
        for (index, &(start, text)) in found.iter().enumerate() {
            self.cursor.seek(start);
            match places.iter().position(|&place| place == index) {
                Some(field) => read(self, texts[field][0])?,
                None => self.keep_line(&format!("text_{}", index + 1), start, start + text.len()),
            }
        }
        if is_short && !is_on_next_line {
            self.depart(end, format!("there is no {}, unless a `~` is missing above", last.name()));
        }
        if let Some(start) = bare {
            self.depart(start, format!("the {} has no `~`", last.name()));
            self.cursor.seek(start);
            self.shape.is_bare = true;
            read(self, last)?;
        }
        self.cursor.seek(end);
        Ok(())
    }

    fn lines_of_fields<F: Field>(&self, lines: Lines<F>) -> Vec<Words<'a>> {
        let (mut ahead, mut found) = (self.cursor.clone(), Vec::new());
        while found.len() < MOST_LINES {
            let mut line = Words::take(&mut ahead);
            let opens = |word: &&str| lines.iter().any(|line| line[0].opens_line(word));
            let opening = line.words.iter().position(opens).filter(|_| !line.has_tilde());
            let is_wanted = |wanted: &&'static [F]| is_exact(wanted, &line.words);
            let is_early = || {
                let next = Words::take(&mut ahead.clone());
                lines[found.len()..].iter().any(|wanted| is_marked(wanted, &next.words))
            };
            let fits = found.len() < lines.len()
                && (opening.is_some() || lines[found.len()..].iter().any(is_wanted) || is_early());
            if line.words.is_empty() || (line.ends_fields() && !found.is_empty() && (!fits || line.has_tilde())) {
                break;
            }
            let later = opening.filter(|&place| place > 0).map(|place| line.split_off(place));
            found.extend([line].into_iter().chain(later));
        }
        found
    }

    /// Reads the fields of one line.
    pub(super) fn line<F: Field>(
        &mut self,
        line: &'static [F],
        found: &Words<'a>,
        read: &mut impl FnMut(&mut Self, F) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (words, start) = (&found.words, found.starts[0]);
        let form = if words.len() == line.len() {
            line.iter().copied().map(Some).collect()
        } else {
            let (dialect, name) = (self.settings.dialect, self.grammar.base_name());
            let odd = format!("this line has {} fields where {name} has {}", words.len(), line.len());
            let is_enough = |form: &Vec<_>| line.iter().all(|&field| !field.is_needed() || form.contains(&Some(field)));
            let form = self.votes.place(line, words, dialect).filter(is_enough);
            let form = form.ok_or_else(|| Fault::new(start, format!("{odd}, and which is which is not certain")))?;
            self.account_for(line, found, &form, odd);
            form
        };
        for ((field, &start), word) in form.into_iter().zip(&found.starts).zip(words) {
            let Some(field) = field else { continue };
            self.cursor.seek(start);
            read(self, field)?;
            if self.cursor.offset() > start + word.len() {
                return Err(Fault::new(start, format!("this is no `{}`", field.name())));
            }
        }
        self.cursor.seek(found.end);
        Ok(())
    }

    /// Says how a line was read, and keeps the words that were not.
    fn account_for<F: Field>(&mut self, line: &[F], found: &Words, form: &[Option<F>], odd: String) {
        let mut key = format!("before_{}", line[0].name());
        for (field, word) in form.iter().zip(&found.words) {
            match field {
                Some(field) => key = format!("after_{}", field.name()),
                None if *word == "0" && form.iter().flatten().count() >= line.len() => {}
                None => self.shape.keep(&key, word, ' '),
            }
        }
        let names: Vec<_> = form.iter().map(|field| field.map_or_else(|| "?".to_owned(), F::name)).collect();
        let kept = if form.contains(&None) { ", and each `?` is kept as extra data" } else { "" };
        self.depart(found.starts[0], format!("{odd}: it is read as `{}`{kept}", names.join(" ")));
    }

    fn keep_line(&mut self, key: &str, start: usize, end: usize) {
        self.shape.keep(key, self.file.text()[start..end].trim(), '\n');
        self.depart(start, format!("this line is not understood, and is kept as the extra data `{key}`"));
    }

    /// Keeps what stands at the cursor, which begins with no letter that the dialect has here.
    pub(super) fn unknown_line(&mut self, expected: &str) -> Result<(), Fault> {
        let (start, word) = (self.cursor.next_offset(), self.cursor.peek_word());
        let is_values = number(word).is_some() || flags(word).is_some() && word.len() > 1;
        let last_text = self.shape.text.clone().map_or("", |span| &self.file.text()[span]);
        let is_trusted = self.shape.by_line || (self.shape.is_exact && (start > self.shape.after_fields || !is_values));
        if word.is_empty() || word.starts_with('#') || !is_trusted || swallows_fields(last_text) {
            return Err(self.cursor.expected(expected));
        }
        // A text may go on over several lines.
        let mut ahead = self.cursor.clone();
        let (mut line, mut end) = (ahead.rest_of_line(), ahead.offset());
        let is_prose = |line: &str| line.split_whitespace().skip(1).any(|word| flags(word).or(number(word)).is_none());
        let may_go_on = !is_values && (is_prose(line) || line.trim() == word);
        for index in 0..if may_go_on { MOST_LINES * 4 } else { 0 } {
            if line.contains('~') {
                end = ahead.offset();
                break;
            }
            let next = Words::take(&mut ahead.clone());
            line = ahead.rest_of_line();
            let is_marked = next.words.first().is_some_and(|first| first.len() == 1 && !matches!(*first, "~" | "I"));
            if swallows_fields(line) || line.starts_with('>') || (is_marked && (index == 0 || !is_prose(line))) {
                break;
            }
        }
        let first_line = self.file.text()[start..end].lines().next().unwrap_or_default();
        let is_key = word.len() <= 16 && !is_values && !first_line.contains('~') && !is_prose(first_line);
        let is_name = word.bytes().all(|byte| byte.is_ascii_alphabetic()) && (word.len() == 1 || is_key);
        let key = match self.shape.open_key.take() {
            Some(key) if self.shape.has_open_letter || !is_name => {
                self.shape.keep(&key, self.file.text()[start..end].trim(), '\n');
                key
            }
            _ => {
                let key = if is_name { format!("line_{word}") } else { "more_lines".to_owned() };
                self.keep_line(&key, start, end);
                key
            }
        };
        self.shape.has_open_letter = word == "F" && end <= start + 3;
        self.shape.open_key = Some(key);
        self.shape.text = None;
        self.cursor.seek(end);
        Ok(())
    }
}

/// How many of the `found` lines are a fork's own, and come before the first of `lines`. There can be no more than
/// the next unmistakable line leaves room for.
fn lines_before<F: Field>(lines: Lines<F>, found: &[Words]) -> usize {
    let marked = |(index, &line)| Some((found.iter().position(|it| is_marked(line, &it.words))?, index));
    let (present, wanted) = lines.iter().enumerate().find_map(marked).unwrap_or((found.len(), lines.len()));
    let suitability =
        |&place: &usize| (is_marked(lines[0], &found[place].words), is_exact(lines[0], &found[place].words));
    (0..found.len().min(present.saturating_sub(wanted) + 1)).rev().max_by_key(suitability).unwrap_or(0)
}

/// Whether a text holds a line that belongs to a record's structure, as it does once it has lost its `~`.
pub(super) fn swallows_fields(text: &str) -> bool {
    text.lines()
        .map(str::trim_end)
        .any(|line| matches!(line.as_bytes(), b"S" | b"E" | [b'D', b'0'..=b'9']) || begins_record(line))
}
