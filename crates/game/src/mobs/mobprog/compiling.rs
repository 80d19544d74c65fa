//! From a mobprog's text to its lines. This reads nothing but the text, and never fails: a faulty line becomes one
//! that reports itself.

use super::checks::Check;
use super::statements::{Need, Statement};
use crate::words::{first_word, same};

#[derive(Debug, Default)]
pub struct Program {
    /// Each with its number.
    pub(super) lines: Vec<(usize, Line)>,
    pub(super) needs: Vec<(usize, Need)>,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// From 1, which is the first line that is not blank.
    pub line: usize,
    pub message: String,
    /// A word that means nothing, and those that would have meant something in its place.
    pub unknown: Option<(String, Vec<&'static str>)>,
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self { line: 0, message, unknown: None }
    }
}

impl Fault {
    pub(super) fn unknown(kind: &str, word: &str, known: impl Iterator<Item = &'static str>) -> Self {
        let word: String = word.chars().take(40).collect();
        Self { line: 0, message: format!("there is no {kind} `{word}`"), unknown: Some((word, known.collect())) }
    }
}

#[derive(Debug)]
pub(super) enum Line {
    If(Check),
    Or(Check),
    And(Check),
    ElseIf(Check),
    Else,
    EndIf,
    End,
    Do(Statement),
}

/// The word that decides what a line is, in lower case, and the rest.
fn opening(line: &str) -> (String, &str) {
    let (word, rest) =
        line.split_at(line.find(|letter: char| letter.is_whitespace() || letter == '(').unwrap_or(line.len()));
    let (second, after) = first_word(rest);
    match word.to_lowercase() {
        word if matches!(word.as_str(), "else" | "end") && same("if", second) => (word + "if", after),
        word => (word, rest.trim_start()),
    }
}

pub fn compile(code: &str) -> Program {
    let lines = || (1..).zip(code.trim_start().lines().map(str::trim)).filter(|(_, line)| !is_remark(line));
    let count = |word| lines().filter(|(_, line)| opening(line).0 == word).count();
    // Some builders give an `else if` an `endif` of its own, and some do not.
    let else_if_nests = count("endif") >= count("if") + count("elseif");

    let (mut program, mut depth) = (Program::default(), 0_usize);
    for (number, text) in lines() {
        let (word, rest) = opening(text);
        let mut note = |fault: Fault| program.faults.push(Fault { line: number, ..fault });
        let mut check = || {
            Check::read(rest).unwrap_or_else(|fault| {
                let check = Check::Faulty { why: fault.message.clone(), stops: fault.unknown.is_some() };
                note(fault);
                check
            })
        };
        let line = match word.as_str() {
            "endif" if depth == 0 => continue,
            "or" | "and" | "else" | "elseif" if depth == 0 => {
                let why = format!("`{word}` has no `if`");
                note(why.clone().into());
                Line::If(Check::Faulty { why, stops: true })
            }
            "if" => Line::If(check()),
            "or" => Line::Or(check()),
            "and" => Line::And(check()),
            "elseif" if else_if_nests => {
                program.lines.push((number, Line::Else));
                Line::If(check())
            }
            "elseif" => Line::ElseIf(check()),
            "else" if is_remark(rest) => Line::Else,
            "else" => {
                note("what follows `else` on its line is ignored".to_owned().into());
                Line::Else
            }
            "endif" => Line::EndIf,
            "break" | "end" => Line::End,
            _ => Line::Do(Statement::read(text).unwrap_or_else(|fault| {
                let statement = Statement::Faulty(fault.message.clone());
                note(fault);
                statement
            })),
        };
        match &line {
            Line::If(_) => depth += 1,
            Line::EndIf => depth -= 1,
            Line::Do(statement) => program.needs.extend(statement.needs().into_iter().map(|need| (number, need))),
            _ => {}
        }
        program.lines.push((number, line));
    }
    program
}

fn is_remark(text: &str) -> bool {
    text.is_empty() || text.starts_with('*')
}
