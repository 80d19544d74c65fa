//! Reads a native area record by record, so that a fault costs only the record that has it.

use super::VERSION;
use crate::draft::{Draft, Placed, Step};
use crate::{Diagnostics, TextFile, suggestion};
use runehold_world::template::{Help, Mobprog, Reset, Social};
use runehold_world::{Area, ItemTemplate, MobTemplate, RoomTemplate, Vnum};
use serde::{Deserialize, de::DeserializeOwned, de::IntoDeserializer};
use std::sync::Arc;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

type Node<'a> = Spanned<DeValue<'a>>;

struct Reader<'a> {
    draft: Draft,
    /// Where in the file the piece being read begins.
    base: usize,
    diagnostics: &'a mut Diagnostics,
}

pub(crate) fn read(file: &Arc<TextFile>, diagnostics: &mut Diagnostics) -> Option<Draft> {
    let mut draft = Draft::new(file, false);
    let mended;
    let pieces = match DeTable::parse(file.text()) {
        Ok(whole) => vec![(0, Ok(whole))],
        Err(error) => {
            let mut pieces: Vec<_> = pieces(file.text()).collect();
            mended = without_broken_resets(pieces[0].1, &mut draft, diagnostics);
            pieces[0].1 = mended.as_deref().unwrap_or(pieces[0].1);
            let pieces: Vec<_> = pieces.into_iter().map(|(base, text)| (base, DeTable::parse(text))).collect();
            if mended.is_none() && pieces.iter().all(|(_, piece)| piece.is_ok()) {
                diagnostics.error(file, error.span().map_or(0, |span| span.start), error.message());
            }
            pieces
        }
    };
    if let Some((_, Ok(head))) = pieces.first() {
        check_version(file, head.get_ref().get("version"), diagnostics)?;
    }
    let mut reader = Reader { draft, base: 0, diagnostics };
    let mut header = DeTable::new();
    for (base, piece) in pieces {
        reader.base = base;
        match piece {
            Ok(table) => reader.take(table.into_inner(), &mut header),
            Err(error) => {
                reader.report(&error, 0, if base == 0 { "the area's header" } else { "this record" });
                if file.text()[base..].starts_with("[[resets") {
                    reader.draft.resets.push(Placed { span: base..base, value: Step::UnreadMob });
                }
            }
        }
    }
    let mut draft = reader.draft;
    draft.resets.sort_by_key(|step| step.span.start);
    let header = Area::deserialize(Spanned::new(0..0, header).into_deserializer()).unwrap_or_default();
    draft.area = Area { key: draft.area.key, help: draft.area.help, social: draft.area.social, ..header };
    Some(draft)
}

/// Text that is not TOML as a whole is cut before each `[[room]]` and the like, for the parts that are.
fn pieces(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let opens_record = |&start: &usize| {
        let name = text[start + 2..].trim_start_matches(' ');
        let after = name.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        after.len() < name.len() && !after.starts_with('.')
    };
    let starts = text.match_indices("\n[[").map(|(newline, _)| newline + 1).filter(opens_record);
    starts.chain([text.len()]).scan(0, |start, end| {
        let start = std::mem::replace(start, end);
        Some((start, &text[start..end]))
    })
}

/// The start of a file with each line of its `resets` that is not TOML blanked out, if that is all that is wrong.
fn without_broken_resets(head: &str, draft: &mut Draft, diagnostics: &mut Diagnostics) -> Option<String> {
    let (mut mended, mut broken) = (String::new(), Vec::new());
    for line in head.split_inclusive('\n') {
        let is_broken = |_: &_| line.trim_start().starts_with('{') && DeValue::parse(&format!("[{line}\n]")).is_err();
        match DeValue::parse(line.trim().trim_end_matches(',')).err().filter(is_broken) {
            Some(error) => {
                broken.push((mended.len(), line, error));
                mended += &"\n".repeat(line.len());
            }
            None => mended += line,
        }
    }
    DeTable::parse(&mended).ok().filter(|_| !broken.is_empty())?;
    for (start, line, error) in broken {
        diagnostics.error(&draft.file, start, format!("this reset is left out: {}", error.message()));
        draft.resets.extend(line.contains("mob").then_some(Placed { span: start..start, value: Step::UnreadMob }));
    }
    Some(mended)
}

fn check_version(file: &TextFile, version: Option<&Node>, diagnostics: &mut Diagnostics) -> Option<()> {
    let Some(version) = version else {
        diagnostics.warning(file, 0, format!("there is no `version`, so version {VERSION} is assumed"));
        return Some(());
    };
    let message = match i64::deserialize(version.clone().into_deserializer()) {
        Ok(1..=VERSION) => return Some(()),
        Ok(newer @ 1..) => {
            format!("this file is version {newer}, and needs a newer Runehold: this one reads {VERSION}")
        }
        _ => format!("`version` must be {VERSION}"),
    };
    diagnostics.error(file, version.span().start, message);
    None
}

impl Reader<'_> {
    fn take<'i>(&mut self, table: DeTable<'i>, header: &mut DeTable<'i>) {
        for (key, node) in table {
            let start = key.span().start;
            match key.get_ref().as_ref() {
                "version" => {}
                "key" => self.diagnostics.warning(&self.draft.file, self.base + start, "`key` is the file's name"),
                "room" => self.numbered("room", node, |room: &Arc<RoomTemplate>| room.vnum, |draft| &mut draft.rooms),
                "mob" => self.numbered("mob", node, |mob: &Arc<MobTemplate>| mob.vnum, |draft| &mut draft.mobs),
                "item" => self.numbered("item", node, |item: &Arc<ItemTemplate>| item.vnum, |draft| &mut draft.items),
                "mobprog" => self.numbered("mobprog", node, |code: &Mobprog| code.vnum, |draft| &mut draft.mobprogs),
                "help" => self.plain::<Help>("help", node, |area| &mut area.help),
                "social" => self.plain::<Social>("social", node, |area| &mut area.social),
                "resets" => self.resets(node),
                _ => {
                    let alone = DeTable::from_iter([(key, node)]);
                    match Area::deserialize(Spanned::new(start..start, alone.clone()).into_deserializer()) {
                        Ok(_) => header.extend(alone),
                        Err(error) => self.report(&error, start, "this key"),
                    }
                }
            }
        }
    }

    fn numbered<T: DeserializeOwned>(
        &mut self,
        sort: &str,
        list: Node,
        vnum: fn(&T) -> Vnum,
        records: fn(&mut Draft) -> &mut Vec<Placed<T>>,
    ) {
        for node in self.elements(sort, list) {
            match self.record(sort, node) {
                Some(record) if vnum(&record.value) == Vnum::NONE => {
                    let message = format!("this {sort} is left out: it needs a `vnum`, from 1 up");
                    self.diagnostics.error(&self.draft.file, record.span.start, message);
                }
                record => records(&mut self.draft).extend(record),
            }
        }
    }

    fn plain<T: DeserializeOwned>(&mut self, sort: &str, list: Node, records: fn(&mut Area) -> &mut Vec<T>) {
        for node in self.elements(sort, list) {
            let record = self.record(sort, node);
            records(&mut self.draft.area).extend(record.map(|record| record.value));
        }
    }

    fn resets(&mut self, list: Node) {
        for node in self.elements("resets", list) {
            let action = node.get_ref().get("do").and_then(|action| action.get_ref().as_str());
            let makes_no_mob = matches!(action, Some("give" | "item" | "put" | "door" | "shuffle"));
            let start = self.base + node.span().start;
            match self.record::<Reset>("reset", node) {
                Some(Placed { span, value }) => self.draft.resets.push(Placed { span, value: Step::Reset(value) }),
                None if makes_no_mob => {}
                None => self.draft.resets.push(Placed { span: start..start, value: Step::UnreadMob }),
            }
        }
    }

    fn elements<'i>(&mut self, key: &str, list: Node<'i>) -> Vec<Node<'i>> {
        let start = self.base + list.span().start;
        let DeValue::Array(elements) = list.into_inner() else {
            let message = format!("`{key}` is a list: begin each of its records with `[[{key}]]`");
            self.diagnostics.error(&self.draft.file, start, message);
            return Vec::new();
        };
        elements.into_iter().collect()
    }

    fn record<T: DeserializeOwned>(&mut self, sort: &str, node: Node) -> Option<Placed<T>> {
        let (start, end) = (node.span().start, end_of(&node));
        let vnum = node.get_ref().get("vnum").and_then(|vnum| vnum.get_ref().as_integer());
        let subject = vnum.map_or_else(|| format!("this {sort}"), |vnum| format!("{sort} {vnum}"));
        let value = T::deserialize(node.into_deserializer()).map_err(|error| self.report(&error, start, &subject));
        Some(Placed { span: self.base + start..self.base + end, value: value.ok()? })
    }

    fn report(&mut self, error: &toml::de::Error, otherwise: usize, subject: &str) {
        let offset = self.base + error.span().map_or(otherwise, |span| span.start);
        self.diagnostics.error(
            &self.draft.file,
            offset,
            format!("{subject} is left out: {}", advised(error.message())),
        );
    }
}

/// A table's own span is only its heading.
fn end_of(node: &Node) -> usize {
    let inner = match node.get_ref() {
        DeValue::Table(table) => table.values().map(end_of).max(),
        DeValue::Array(array) => array.iter().map(end_of).max(),
        _ => None,
    };
    node.span().end.max(inner.unwrap_or(0))
}

/// Serde lists all that it expected in place of an unknown field or variant. A near one says more.
pub(crate) fn advised(message: &str) -> String {
    let Some((unknown, expected)) = message.split_once(", expected").filter(|_| message.starts_with("unknown")) else {
        return message.to_owned();
    };
    match suggestion(unknown.split('`').nth(1).unwrap_or_default(), expected.split('`').skip(1).step_by(2)) {
        advice if advice.is_empty() => message.to_owned(),
        advice => format!("{unknown}{advice}"),
    }
}
