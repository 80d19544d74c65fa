//! Merc's mobprogs, which stand in a mob's own record or in a `.prg` file, and have no vnums. Each gets one here,
//! so that they are like any other.

use super::Reader;
use super::by_line::swallows_fields;
use crate::draft::{Draft, Placed, Trade, locate};
use crate::rom::{Cursor, Fault};
use crate::{Diagnostics, TextFile};
use runehold_world::template::{Mobprog, Prog};
use runehold_world::{Map, Name, Trigger, Vnum};

/// Far above the vnums that builders choose.
const FIRST_VNUM: u32 = 1_000_001;

pub(crate) enum MercProg {
    Inline { trigger: Trigger, phrase: String, mobprog: Mobprog },
    File(String),
}

/// Each begins with `>`, and a `|` follows the last.
fn read_list(file: &TextFile, cursor: &mut Cursor, progs: &mut Vec<Placed<MercProg>>) -> Result<(), Fault> {
    while cursor.peek() == Some('>') {
        let start = cursor.offset();
        cursor.letter("`>`")?;
        let heading = cursor.string("the trigger")?;
        let (trigger, phrase) = heading.split_once(char::is_whitespace).unwrap_or((heading, ""));
        let (trigger, phrase) = (trigger.to_lowercase(), phrase.trim().to_owned());
        let value = if trigger == "in_file_prog" {
            MercProg::File(phrase)
        } else {
            let (from, code) = (cursor.next_offset(), cursor.string("the mobprog")?);
            if phrase.contains('\n') || swallows_fields(code) || code.contains("\n>") {
                return Err(Fault::new(start, "a `~` is missing from this mobprog"));
            }
            let mobprog = Mobprog { code: code.to_owned(), ..Mobprog::default() };
            let mobprog = locate(file, Placed { span: from..cursor.offset(), value: mobprog });
            MercProg::Inline { trigger: Trigger::new(&trigger), phrase, mobprog }
        };
        progs.push(Placed { span: start..cursor.offset(), value });
    }
    if cursor.peek() == Some('|') {
        cursor.letter("`|`")?;
    }
    Ok(())
}

impl Reader<'_> {
    pub(super) fn inline_progs(&mut self, mob: Vnum) -> Result<(), Fault> {
        let mut progs = Vec::new();
        read_list(self.file, &mut self.cursor, &mut progs)?;
        let owned = |Placed { span, value }| Placed { span, value: (mob, value) };
        self.draft.merc_progs.extend(progs.into_iter().map(owned));
        Ok(())
    }

    /// Merc's `#MOBPROGS`, in which each line gives a mob a file.
    pub(super) fn prog_files(&mut self) {
        while let Some(Placed { span, value: line }) = self.next_line("S") {
            let mut words = Cursor::on_line(line);
            let mut read = || {
                words.letter("`M`")?;
                Ok((words.number("the mob")?, MercProg::File(words.word("the file's name")?.to_owned())))
            };
            match read() {
                Ok(value) => self.draft.merc_progs.push(Placed { span, value }),
                Err(fault) => self.leave_out("mobprog", span.start, &fault),
            }
        }
    }
}

/// `open` finds a `.prg` file, given the area file that names it. A file is read once, however many mobs share it.
pub(crate) fn number_merc_progs(
    drafts: &mut [Draft],
    mut open: impl FnMut(&str, &str, &mut Diagnostics) -> Result<TextFile, String>,
    diagnostics: &mut Diagnostics,
) {
    let highest = drafts.iter().flat_map(|draft| &draft.mobprogs).map(|mobprog| mobprog.value.vnum.0).max();
    let mut vnums = (FIRST_VNUM.max(highest.unwrap_or(0) + 1)..).map(|vnum| Vnum(vnum).min(Vnum::MAX));
    let mut files: Map<String, Vec<Prog>> = Map::default();
    for draft in drafts {
        for Placed { span, value: (mob, prog) } in std::mem::take(&mut draft.merc_progs) {
            let mut number = |prog| {
                let MercProg::Inline { trigger, phrase, mobprog } = prog else { return None };
                let vnum = vnums.next()?;
                draft.mobprogs.push(Placed { span: span.clone(), value: Mobprog { vnum, ..mobprog } });
                Some(Prog { trigger, mobprog: vnum, phrase })
            };
            let progs = match prog {
                MercProg::File(name) if files.contains_key(&name) => files[&name].clone(),
                MercProg::File(name) => {
                    let read = open(draft.file.name(), &name, diagnostics).map(|file| read_file(&file, diagnostics));
                    let report = |why| diagnostics.error(&draft.file, span.start, format!("mob {mob}: {why}"));
                    let progs = read.map_err(report).unwrap_or_default().into_iter();
                    files.entry(name).or_insert(progs.filter_map(|prog| number(prog.value)).collect()).clone()
                }
                inline => Vec::from_iter(number(inline)),
            };
            draft.trades.push(Placed { span, value: (mob, Trade::Progs(progs)) });
        }
    }
}

fn read_file(file: &TextFile, diagnostics: &mut Diagnostics) -> Vec<Placed<MercProg>> {
    let (mut cursor, mut progs) = (Cursor::new(file.text()), Vec::new());
    let outcome = read_list(file, &mut cursor, &mut progs);
    let unread = (progs.is_empty() && cursor.peek().is_some()).then(|| cursor.expected("`>` and a trigger"));
    if let Some(Fault { offset, message }) = outcome.err().or(unread) {
        diagnostics.error(file, offset, format!("the rest of this file is left out: {message}"));
    }
    for prog in progs.iter().filter(|prog| matches!(prog.value, MercProg::File(_))) {
        diagnostics.error(file, prog.span.start, "a file of mobprogs cannot name another");
    }
    progs
}
