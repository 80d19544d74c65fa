//! The grammar of a player file: sections of keyed fields. Every field is checked here, so that what reads them
//! afterwards has no damage to think of.

use super::Import;
use crate::rom::{Cursor, Fault};
use runehold_world::template::Extra;

/// Each key's spellings, the usual one first, and its values: `n` a number, `N` a wide one, `f` flags, `w` a word,
/// `t` text on one line, `s` text on any number, and `.` the rest of the line.
type Grammar = &'static [&'static [(&'static str, &'static str)]];

const PLAYER: Grammar = &[CREATURE, PERSON, AFFECTS];
const PET: Grammar = &[CREATURE, &[("Vnum", "N")], AFFECTS];
const ITEM: Grammar = &[THING, AFFECTS];

#[rustfmt::skip]
const CREATURE: &[(&str, &str)] = &[
    ("Name", "t"), ("ShD ShortDescr", "t"), ("LnD LongDescr", "s"), ("Desc Description", "s"), ("Race", "t"),
    ("Clan", "t"), ("Sex", "n"), ("Levl Lev Level", "n"), ("LogO", "N"), ("HMV HpManaMove", "nnnnnn"), ("Gold", "N"),
    ("Silv", "N"), ("Exp", "N"), ("Act", "f"), ("AfBy AffectedBy", "f"), ("Comm", "f"), ("Pos Position", "n"),
    ("Save SavingThrow", "n"), ("Alig Alignment", "n"), ("Hit Hitroll", "n"), ("Dam Damroll", "n"), ("ACs", "nnnn"),
    ("AC Armor", "."), ("Attr AttrPerm", "nnnnn"), ("AMod AttrMod", "nnnnn"),
];

#[rustfmt::skip]
const PERSON: &[(&str, &str)] = &[
    ("Id", "N"), ("Vers Version", "n"), ("Prom Prompt", "t"), ("Cla Class", "n"), ("Tru Trust", "n"), ("Sec", "n"),
    ("Plyd Played", "N"), ("Scro", "n"), ("Room", "N"), ("Wizn", "f"), ("Invi InvisLevel", "n"), ("Inco", "n"),
    ("Prac Practice", "n"), ("Trai", "n"), ("Wimp Wimpy", "n"), ("Pass Password", "t"), ("Bin Bamfin", "t"),
    ("Bout Bamfout", "t"), ("Titl Title", "t"), ("Pnts Points", "n"), ("TSex TrueSex", "n"), ("LLev LastLevel", "n"),
    ("HMVP HpManaMovePerm", "nnn"), ("Cnd", "nnnn"), ("Cond Condition", "nnn"), ("Alias", "wt"), ("Alia", "ww"),
    ("Sk Skill", "nw"), ("Gr Group", "w"), ("Boards", "."), ("Not", "."), ("Coloura", "nnnnn"), ("Colourb", "nnnnn"),
    ("Colourc", "nnnnn"), ("Colourd", "nnnnn"), ("Coloure", "nnnnn"), ("Colourf", "nnnnn"), ("Colourg", "nnnnn"),
];

#[rustfmt::skip]
const THING: &[(&str, &str)] = &[
    ("Vnum", "N"), ("Nest", "n"), ("Oldstyle", ""), ("Enchanted", ""), ("Name", "t"), ("ShD ShortDescr", "t"),
    ("Desc Description", "s"), ("ExtF ExtraFlags", "f"), ("WeaF WearFlags", "f"), ("Ityp ItemType", "n"),
    ("Wt Weight", "n"), ("Cond", "n"), ("Wear WearLoc", "n"), ("Lev Level", "n"), ("Time Timer", "n"), ("Cost", "N"),
    ("Val", "NNNNN"), ("Vals Values", "NNNN"), ("Spell", "nw"), ("ExDe ExtraDescr", "ts"),
];

const AFFECTS: &[(&str, &str)] = &[("Affc", "wnnnnnf"), ("AffD", "wnnnnf")];

/// Without these a character would be another. Any other key that a fork writes in its own way is only kept.
const VITAL: [&str; 11] = ["Levl", "Cla", "Exp", "HMV", "Attr", "Gold", "Silv", "Tru", "Act", "Vnum", "Nest"];

/// How far to look for the `~` that ends an unknown key's text.
const LONGEST_UNKNOWN_TEXT: usize = 200;

pub(super) struct Sections<'a> {
    pub player: Section<'a>,
    pub items: Vec<Section<'a>>,
    pub pet: Option<Section<'a>>,
    /// Sections that ROM does not have, each as one unknown field.
    pub others: Vec<Field<'a>>,
}

pub(super) struct Section<'a> {
    pub offset: usize,
    fields: Vec<Field<'a>>,
}

pub(super) struct Field<'a> {
    /// In its usual spelling.
    pub key: &'a str,
    pub offset: usize,
    is_known: bool,
    /// All that follows the key, as written.
    written: &'a str,
    /// Numbers and texts are counted apart.
    numbers: Vec<i64>,
    texts: Vec<&'a str>,
}

impl<'a> Sections<'a> {
    pub fn read(text: &'a str) -> Result<Self, Fault> {
        let mut cursor = Cursor::new(text);
        if !next_word(&mut cursor).eq_ignore_ascii_case("#PLAYER") {
            return Err(cursor.expected("`#PLAYER`"));
        }
        let player = Section::read(&mut cursor, PLAYER)?;
        let (mut items, mut pet, mut others) = (Vec::new(), None, Vec::new());
        loop {
            match next_word(&mut cursor).to_ascii_uppercase().as_str() {
                "#END" => return Ok(Self { player, items, pet, others }),
                "#O" | "#OBJECT" => items.push(Section::read(&mut cursor, ITEM)?),
                "#PET" if pet.is_none() => pet = Some(Section::read(&mut cursor, PET)?),
                // What is left of `#END` in a file that was cut short is no section.
                word if word != "#PLAYER"
                    && !"#END".starts_with(word)
                    && word.strip_prefix('#').is_some_and(is_key) =>
                {
                    others.push(unknown_section(&mut cursor)?);
                }
                _ => return Err(cursor.expected("`#O`, `#PET` or `#END`")),
            }
        }
    }
}

/// Looks past any comments.
fn next_word<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    while cursor.peek() == Some('*') {
        cursor.rest_of_line();
    }
    cursor.peek_word()
}

fn is_key(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic()) && word.bytes().all(|byte| byte.is_ascii_graphic())
}

fn unknown_section<'a>(cursor: &mut Cursor<'a>) -> Result<Field<'a>, Fault> {
    let offset = cursor.next_offset();
    let key = cursor.word("a section")?;
    let (body, start) = (cursor.rest(), cursor.offset());
    while !cursor.rest_of_line().trim().eq_ignore_ascii_case("End") {
        if cursor.peek().is_none() {
            return Err(Fault::new(offset, format!("no `End` closes `{key}`")));
        }
    }
    Ok(Field::unknown(key, offset, &body[..cursor.offset() - start]))
}

impl<'a> Section<'a> {
    fn read(cursor: &mut Cursor<'a>, grammar: Grammar) -> Result<Self, Fault> {
        let mut section = Self { offset: cursor.next_offset(), fields: Vec::new() };
        cursor.word("a section")?;
        loop {
            let word = next_word(cursor);
            if word.eq_ignore_ascii_case("End") {
                return cursor.word("`End`").map(|_| section);
            }
            if !is_key(word) {
                return Err(cursor.expected("a key or `End`"));
            }
            let field = Field::known(cursor, grammar).unwrap_or_else(|| Ok(unknown_field(cursor, grammar)))?;
            // Other servers put more numbers on some lines: a sixth attribute, say.
            let surplus = cursor.clone().rest_of_line().trim();
            let is_surplus = !surplus.is_empty() && surplus.split_whitespace().all(|word| word.parse::<i64>().is_ok());
            let surplus = (is_surplus && !field.numbers.is_empty())
                .then(|| Field::unknown(field.key, field.offset, cursor.rest_of_line()));
            section.fields.extend([field].into_iter().chain(surplus));
        }
    }

    /// Takes out every field with one of these keys, in the order of the file.
    pub fn take_all(&mut self, keys: &[&str]) -> Vec<Field<'a>> {
        self.fields.extract_if(.., |field| field.is_known && keys.contains(&field.key)).collect()
    }

    /// Of a key that is given twice, the last counts.
    pub fn take(&mut self, key: &str) -> Option<Field<'a>> {
        self.take_all(&[key]).pop()
    }

    pub fn number(&mut self, key: &str) -> Option<i32> {
        Some(self.take(key)?.narrow(0))
    }

    pub fn wide(&mut self, key: &str) -> Option<i64> {
        Some(self.take(key)?.number(0))
    }

    pub fn numbers<const COUNT: usize>(&mut self, key: &str) -> Option<[i32; COUNT]> {
        self.take(key).map(|field| std::array::from_fn(|index| field.narrow(index)))
    }

    pub fn text(&mut self, key: &str) -> Option<&'a str> {
        Some(self.take(key)?.text(0))
    }

    /// What nothing has taken.
    pub fn into_rest(self) -> Vec<Field<'a>> {
        self.fields
    }
}

/// One line, unless lines that are no fields follow it down to a `~`.
fn unknown_field<'a>(cursor: &mut Cursor<'a>, grammar: Grammar) -> Field<'a> {
    let (offset, key) = (cursor.next_offset(), cursor.peek_word());
    cursor.seek(offset + key.len());
    let (body, start) = (cursor.rest(), cursor.offset());
    let is_open = !cursor.rest_of_line().contains('~');
    let mut ahead = cursor.clone();
    for _ in 0..if is_open { LONGEST_UNKNOWN_TEXT } else { 0 } {
        let word = ahead.peek_word();
        if word == "~" {
            ahead.rest_of_line();
            *cursor = ahead;
            break;
        }
        let is_field = Field::known(&mut ahead.clone(), grammar).is_some_and(|field| field.is_ok());
        if is_field || word.is_empty() || word.eq_ignore_ascii_case("End") || ahead.rest_of_line().contains('~') {
            break;
        }
    }
    Field::unknown(key, offset, &body[..cursor.offset() - start])
}

impl<'a> Field<'a> {
    fn unknown(key: &'a str, offset: usize, written: &'a str) -> Self {
        Self { key, offset, is_known: false, written: written.trim(), numbers: Vec::new(), texts: Vec::new() }
    }

    /// Nothing, with the cursor at the key, if the grammar does not have it in that form.
    fn known(cursor: &mut Cursor<'a>, grammar: Grammar) -> Option<Result<Self, Fault>> {
        let (offset, word) = (cursor.next_offset(), cursor.peek_word());
        let is_spelt = |spellings: &str| spellings.split(' ').any(|spelling| spelling.eq_ignore_ascii_case(word));
        let (spellings, shape) = grammar.iter().copied().flatten().find(|(spellings, _)| is_spelt(spellings))?;
        cursor.seek(offset + word.len());
        let field = Self { is_known: true, ..Self::unknown(spellings.split(' ').next()?, offset, "") };
        let shape = match cursor.clone().rest_of_line().trim() {
            name if field.key == "Cla" && name.ends_with('~') => "t",
            name if field.key == "Cla" && name.parse::<i64>().is_err() => "w",
            _ => shape,
        };
        let may_differ = !VITAL.contains(&field.key) && !shape.contains(['t', 's']);
        match field.with_values(cursor, shape) {
            Err(_) if may_differ => {
                cursor.seek(offset);
                None
            }
            outcome => Some(outcome.map_err(|fault| Fault { offset, ..fault })),
        }
    }

    fn with_values(mut self, cursor: &mut Cursor<'a>, shape: &str) -> Result<Self, Fault> {
        let (body, start, what) = (cursor.rest(), cursor.offset(), &format!("a value of `{}`", self.key));
        for value in shape.chars() {
            match value {
                'n' => self.numbers.push(cursor.number::<i32>(what)?.into()),
                'N' => self.numbers.push(cursor.number(what)?),
                'f' => self.numbers.push(cursor.flags(what)?),
                'w' => self.texts.push(cursor.word(what)?),
                '.' => self.texts.push(cursor.rest_of_line()),
                _ => {
                    // A text that has lost its `~` would swallow the fields after it, the password among them.
                    let text = cursor.string(what)?;
                    let ends = ["\nEnd\n#", "\nEnd\n\n#", "\nPass ", "\nProm ", "\nRace "];
                    if text.contains('\n') && (value == 't' || ends.iter().any(|end| text.contains(end))) {
                        return Err(Fault::new(start, format!("no `~` ends {what}")));
                    }
                    self.texts.push(text);
                }
            }
        }
        self.written = body[..cursor.offset() - start].trim();
        Ok(self)
    }

    pub fn number(&self, index: usize) -> i64 {
        self.numbers[index]
    }

    pub fn numbers(&self) -> &[i64] {
        &self.numbers
    }

    /// For a value that the grammar has as `n`.
    pub fn narrow(&self, index: usize) -> i32 {
        self.numbers[index] as i32
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.texts[index]
    }
}

impl Import<'_> {
    /// Keeps fields that have no place of their own, a line for each use of a key.
    pub(super) fn keep(&mut self, fields: Vec<Field>, extra: &mut Extra) {
        for Field { key, offset, is_known, written, .. } in fields {
            if !is_known {
                self.warn(offset, format!("this `{key}` is not as ROM writes it; it is kept as extra data"));
            }
            let kept = extra.entry(key.to_owned()).and_modify(|kept| kept.push('\n')).or_default();
            kept.push_str(written);
        }
    }
}
