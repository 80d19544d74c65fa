//! Finding the fields on a line that has more or fewer words than its dialect has fields.
//!
//! A fork writes every such line alike, so all the lines of a section vote on where each field stands. The usual
//! forms win a tie. Among any others that tie, a field is read only if they agree on its value.

use super::fields::{Field, UNMISTAKABLE};
use crate::Dialect;
use runehold_world::Map;

/// Beyond this many words too many, only the usual forms are tried.
const MOST_SURPLUS: usize = 4;
/// What a word that cannot be its field costs a form. A few slips among many lines do not rule the form out.
const MISFIT: i32 = -20;

/// The field that each word is.
type Form<F> = Vec<Option<F>>;

/// The start that a form has for having won in the last section with such lines. One world is written one way.
const HABIT: i64 = 6;

/// A line as it is declared, by its address and its length, and how many words a file has there.
type Kind = (usize, usize, usize);

/// For each kind of odd line, the votes for each of its forms.
#[derive(Default)]
pub(crate) struct Votes {
    tallies: Map<Kind, Vec<i64>>,
    winners: Map<Kind, usize>,
    /// The whole section has voted.
    is_closed: bool,
    /// Some line has been odd.
    pub(crate) were_cast: bool,
}

impl Votes {
    pub(super) fn open(&mut self) {
        self.tallies.clear();
        self.is_closed = false;
    }

    /// Says whether there were any.
    pub(super) fn close(&mut self) -> bool {
        self.is_closed = true;
        for (&kind, tally) in &self.tallies {
            let most = tally.iter().max();
            let mut best = (0..tally.len()).filter(|&form| Some(&tally[form]) == most);
            if let (Some(winner), None) = (best.next(), best.next()) {
                self.winners.insert(kind, winner);
            }
        }
        !self.tallies.is_empty()
    }

    /// Which field each of `words` is, where that is certain. Nothing if the line cannot be this one.
    pub(super) fn place<F: Field>(&mut self, line: &'static [F], words: &[&str], dialect: Dialect) -> Option<Form<F>> {
        self.were_cast = true;
        let (forms, usual) = forms(line, words.len(), dialect);
        let mut known = vec![Vec::new(); words.len()];
        let scores: Vec<_> = forms.iter().map(|form| score(form, line, words, &mut known)).collect();
        let kind = (line.as_ptr().addr(), line.len(), words.len());
        let head_start = |form| if self.winners.get(&kind) == Some(&form) { HABIT } else { 0 };
        let tally = self.tallies.entry(kind).or_insert_with(|| (0..forms.len()).map(head_start).collect());
        if !self.is_closed {
            tally.iter_mut().zip(&scores).for_each(|(votes, score)| *votes += i64::from(score.unwrap_or(MISFIT)));
        }
        let fitting = || (0..forms.len()).filter(|&index| scores[index].is_some());
        let most = fitting().map(|index| tally[index]).max()?;
        let best: Vec<_> = fitting().filter(|&index| tally[index] == most).collect();
        let mut form = forms[best[0]].clone();
        if best[0] >= usual {
            for (place, word) in words.iter().enumerate() {
                let value_in = |other: &Form<F>| other.iter().position(|&it| it == form[place]).map(|at| words[at]);
                if best.iter().any(|&other| value_in(&forms[other]) != Some(word)) {
                    form[place] = None;
                }
            }
        }
        Some(form)
    }
}

/// Whether the words are just those of the line.
pub(super) fn is_exact<F: Field>(line: &[F], words: &[&str]) -> bool {
    words.len() == line.len() && line.iter().zip(words).all(|(field, word)| field.likeness(word).is_some())
}

/// Whether one of the words could hardly be on any other line.
pub(super) fn is_marked<F: Field>(line: &[F], words: &[&str]) -> bool {
    let is_among = |(place, field): (usize, &F)| {
        words.iter().skip(place.min(2)).any(|word| field.likeness(word) == Some(UNMISTAKABLE))
    };
    line.iter().enumerate().any(is_among)
}

/// `known` has, for each word, the likenesses that other forms have needed.
fn score<F: Field>(form: &Form<F>, line: &[F], words: &[&str], known: &mut [Vec<(F, Option<i32>)>]) -> Option<i32> {
    let likenesses = form.iter().zip(words).zip(known).map(|((&field, word), known)| {
        let Some(field) = field else { return Some(0) };
        known.iter().find(|(other, _)| *other == field).map(|&(_, likeness)| likeness).unwrap_or_else(|| {
            let likeness = field.likeness(word);
            known.push((field, likeness));
            likeness
        })
    });
    // Hardly any fork puts a new field first.
    let starts_alike = form[0] == Some(line[0]) && words.len() > line.len();
    Some(likenesses.sum::<Option<i32>>()? + i32::from(starts_alike))
}

/// Every way to keep the fields in their order, and how many of them, at the start, are usual.
fn forms<F: Field>(line: &[F], width: usize, dialect: Dialect) -> (Vec<Form<F>>, usize) {
    let others = F::OTHER_LINES.iter().filter(|(first, other)| *first == line[0] && other.len() == width);
    let others = others.filter(|(_, other)| other.iter().all(|field| field.belongs_to(dialect)));
    let known = |&field: &F| (!field.is_surplus()).then_some(field);
    let mut forms: Vec<Form<F>> = others.map(|(_, other)| other.iter().map(known).collect()).collect();
    // A form that only the named dialect has is not put to the vote.
    if dialect != Dialect::Auto
        && forms.first().is_some_and(|form| form.iter().flatten().any(|field| !field.belongs_to(Dialect::Rom24)))
    {
        forms.truncate(1);
        return (forms, 1);
    }
    forms.push((0..width).map(|place| line.get(place).copied()).collect());
    let usual = forms.len();
    let (more, fewer) = (width.max(line.len()), width.min(line.len()));
    let choices = if more <= line.len() + MOST_SURPLUS { 0..1_u32 << more } else { 0..0 };
    // Only a usual form lacks the first field.
    for chosen in choices.filter(|chosen| chosen.count_ones() as usize == fewer && (width == more || chosen & 1 == 1)) {
        let (is_chosen, mut fields) = (|place: &usize| chosen >> place & 1 == 1, line.iter().copied());
        forms.push(if width > line.len() {
            (0..width).map(|place| if is_chosen(&place) { fields.next() } else { None }).collect()
        } else {
            (0..more).filter(is_chosen).map(|place| Some(line[place])).collect()
        });
    }
    let mut distinct: Vec<Form<F>> = forms.drain(..usual).collect();
    forms.retain(|form| !distinct.contains(form));
    distinct.append(&mut forms);
    (distinct, usual)
}
