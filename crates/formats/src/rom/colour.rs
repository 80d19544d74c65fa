//! Other servers' colour codes, turned into Runehold's markup, which is ROM's.

use crate::draft::Draft;
use runehold_world::template::Detail;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const ESCAPE: &str = "\x1b[";
/// In the order of ANSI's numbers.
const HUES: [&str; 2] = ["Drgybmcw", "DRGYBMCW"];

/// Pairs of a code and the ROM code that it stands for.
const USUAL: &str = "rrggyybbmmccwwRRGGYYBBMMCCWWDDpmPMoyOyzDxxXxnxNxdx0x1r2g3y4b5m6c7w8D";
const ACKS: &str = "NxnxkDdDgwWWRreRGgrGbyyYBblBmmpMccaC";
/// RoT's additions to ROM's own.
const ROTS: &str = "0x1r2g3y4b5m6c7w8D";

/// What begins a colour code in a world's files, or `{1` where ROM's codes are joined by digits for colours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ColourCodes(String);

impl Default for ColourCodes {
    fn default() -> Self {
        Self("{".to_owned())
    }
}

impl TryFrom<String> for ColourCodes {
    type Error = String;

    fn try_from(mark: String) -> Result<Self, String> {
        let is_mark = (1..=2).contains(&mark.len()) && mark.bytes().all(|byte| byte.is_ascii_punctuation());
        match mark.as_str() {
            "{1" | "none" => Ok(Self(mark)),
            _ if is_mark => Ok(Self(mark)),
            _ => Err(format!("{mark:?} begins no colour code: use \"{{\", \"{{1\", \"none\", or a mark such as \"&\"")),
        }
    }
}

impl ColourCodes {
    /// Raw ANSI colours are understood whatever the setting.
    fn translate(&self, text: &mut String) {
        let (mark, codes) = match self.0.as_str() {
            "{" => ("{", ""),
            "{1" => ("{", ROTS),
            "none" => ("\0", ""),
            "@@" => ("@@", ACKS),
            mark => (mark, USUAL),
        };
        let (mut markup, mut rest, mut is_bright) = (String::new(), text.as_str(), false);
        while let Some(first) = rest.chars().next() {
            let after_mark = rest.strip_prefix(mark);
            let code = after_mark
                .and_then(|after| codes.as_bytes().chunks(2).find(|pair| after.as_bytes().first() == pair.first()));
            let length = if let Some(pair) = code {
                markup.extend(['{', pair[1].into()]);
                mark.len() + 1
            } else if after_mark.is_some_and(|after| after.starts_with(mark)) {
                markup += if mark == "{" { "{{" } else { mark };
                2 * mark.len()
            } else if let Some((numbers, length)) = ansi(rest) {
                markup.extend(hue(numbers, &mut is_bright).into_iter().flat_map(|hue| ['{', hue]));
                length
            } else {
                markup.extend((first == '{' && mark != "{").then_some('{').into_iter().chain([first]));
                first.len_utf8()
            };
            rest = &rest[length..];
        }
        *text = markup;
    }

    pub(crate) fn translate_area(&self, draft: &mut Draft) {
        if *self == Self::default() && !draft.file.text().contains('\x1b') {
            return;
        }
        fn details(details: &mut [Detail]) -> impl Iterator<Item = &mut String> {
            details.iter_mut().map(|detail| &mut detail.text)
        }
        let mut texts = vec![&mut draft.area.name, &mut draft.area.credits];
        for room in draft.rooms.iter_mut().map(|room| Arc::make_mut(&mut room.value)) {
            texts.extend([&mut room.name, &mut room.description].into_iter().chain(details(&mut room.details)));
            texts.extend(room.exits.values_mut().map(|exit| &mut exit.description));
        }
        for mob in draft.mobs.iter_mut().map(|mob| Arc::make_mut(&mut mob.value)) {
            texts.extend([&mut mob.name, &mut mob.presence, &mut mob.description]);
        }
        for item in draft.items.iter_mut().map(|item| Arc::make_mut(&mut item.value)) {
            texts.extend([&mut item.name, &mut item.presence].into_iter().chain(details(&mut item.details)));
        }
        for it in &mut draft.area.social {
            texts.extend([&mut it.alone, &mut it.alone_others, &mut it.at, &mut it.at_others]);
            texts.extend([&mut it.at_target, &mut it.not_found, &mut it.at_self, &mut it.at_self_others]);
        }
        texts.extend(draft.area.help.iter_mut().map(|help| &mut help.text));
        texts.extend(draft.mobprogs.iter_mut().map(|mobprog| &mut mobprog.value.code));
        texts.into_iter().for_each(|text| self.translate(text));
    }
}

/// The numbers of the ANSI colour at the start of a text, and its whole length.
fn ansi(text: &str) -> Option<(&str, usize)> {
    let inside = text.strip_prefix(ESCAPE)?;
    let end = inside.find(|letter: char| !letter.is_ascii_digit() && letter != ';')?;
    inside[end..].starts_with('m').then(|| (&inside[..end], ESCAPE.len() + end + 1))
}

fn hue(numbers: &str, is_bright: &mut bool) -> Option<char> {
    let numbers = numbers.split(';').map(|number| number.parse().unwrap_or(0_usize));
    let mut last = None;
    // What follows 38 or 48 is one colour of many, which these letters cannot name.
    for number in numbers.take_while(|number| !matches!(number, 38 | 48)) {
        *is_bright = number == 1 || (*is_bright && number != 0);
        last = if matches!(number, 0 | 30..=37 | 39 | 90..=97) { Some(number) } else { last };
    }
    match last? {
        0 | 39 => Some('x'),
        number => HUES[usize::from(*is_bright || number >= 90)].chars().nth(number % 10),
    }
}
