//! The parts of a line that hold `$` variables.

use crate::words;

/// Whom or what a variable is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Me,
    Actor,
    Other,
    Random,
    Remembered,
    Item,
    SecondItem,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Keyword,
    Name,
    He,
    Him,
    His,
}

/// Each role's letters, in the order of [`Form`].
const LETTERS: [(Role, &str); 7] = [
    (Role::Me, "iIjkl"),
    (Role::Actor, "nNems"),
    (Role::Other, "tTEMS"),
    (Role::Random, "rRJKL"),
    (Role::Remembered, "qQXYZ"),
    (Role::Item, "oO"),
    (Role::SecondItem, "pP"),
];

fn variable(letter: char) -> Option<(Role, Form)> {
    const FORMS: [Form; 5] = [Form::Keyword, Form::Name, Form::He, Form::Him, Form::His];
    LETTERS.iter().find_map(|&(role, letters)| Some((role, FORMS[letters.find(letter)?])))
}

impl Role {
    /// For a word that is a variable and nothing else. Merc's `0.$n` is one too.
    pub fn of(word: &str) -> Option<Self> {
        let letter = word.strip_prefix("0.").unwrap_or(word).strip_prefix('$')?.parse().ok()?;
        variable(letter).filter(|(_, form)| matches!(form, Form::Keyword | Form::Name)).map(|(role, _)| role)
    }
}

#[derive(Debug)]
pub enum Piece {
    Text(String),
    Variable(Role, Form),
}

#[derive(Debug)]
pub struct Phrase(pub Vec<Piece>);

impl Phrase {
    /// `$$` is a dollar sign, and so is a `$` that begins no variable.
    pub fn read(text: &str) -> Self {
        let (mut pieces, mut plain, mut letters) = (Vec::new(), String::new(), text.chars().peekable());
        while let Some(letter) = letters.next() {
            match letters.peek().copied().filter(|_| letter == '$').and_then(variable) {
                Some((role, form)) => {
                    letters.next();
                    pieces.extend([Piece::Text(std::mem::take(&mut plain)), Piece::Variable(role, form)]);
                }
                None => {
                    letters.next_if(|&next| letter == '$' && next == '$');
                    plain.push(letter);
                }
            }
        }
        pieces.push(Piece::Text(plain));
        Self(pieces)
    }
}

/// The argument that says whom or what a command is for.
#[derive(Debug)]
pub enum Target {
    Nobody,
    All,
    /// That very one, and not another that answers to the same name.
    Role(Role),
    Named(Phrase),
}

impl Target {
    pub fn read(word: &str) -> Self {
        match Role::of(word) {
            Some(role) => Self::Role(role),
            None if word.is_empty() => Self::Nobody,
            None if words::same("all", word) => Self::All,
            None => Self::Named(Phrase::read(word)),
        }
    }
}

/// The number that a word begins with, so that `50%` is 50.
pub fn leading_number(word: &str) -> Option<i64> {
    let word = word.trim();
    let end = word.char_indices().find(|&(at, letter)| !(letter.is_ascii_digit() || at == 0 && "+-".contains(letter)));
    word[..end.map_or(word.len(), |(at, _)| at)].parse().ok()
}
