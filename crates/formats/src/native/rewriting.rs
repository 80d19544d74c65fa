//! Changes an area's file only where the area has changed, so that a builder's comments, order and layout stay.

use super::write_area;
use runehold_world::Area;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::error::Error;
use toml_edit::{Array, Decor, DocumentMut, Item, RawString, Table, TableLike, Value};

/// The text of a file that loaded as `was`, changed to load as `now`. What it holds that did not load is kept too.
pub fn rewrite_area(text: &str, was: &Area, now: &Area) -> Result<String, Box<dyn Error>> {
    let (mark, text) = text.split_at(if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 });
    let mut file: DocumentMut = text.replace("\r\n", "\n").parse()?;
    let (was, now): (DocumentMut, DocumentMut) = (write_area(was)?.parse()?, write_area(now)?.parse()?);
    block(file.as_table_mut(), was.as_table(), now.as_table());
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(format!("{mark}{}", file.to_string().replace('\n', line_end)))
}

fn block(file: &mut Table, was: &dyn TableLike, now: &dyn TableLike) {
    let end = last_position(file);
    fields(file, Some(end), was, now);
}

/// `end` is where in the file new blocks go. An inline table has no place for them.
fn fields(file: &mut dyn TableLike, end: Option<isize>, was: &dyn TableLike, now: &dyn TableLike) {
    for (key, old) in was.iter().filter(|(key, _)| !now.contains_key(key)) {
        // A list may hold more than what loaded from it.
        if !file.get_mut(key).is_some_and(|list| change_list(list, end, old, &Item::None) && !elements(list).is_empty())
        {
            file.remove(key);
        }
    }
    for (key, new) in now.iter() {
        let old = was.get(key).unwrap_or(&Item::None);
        if meaning(old) == meaning(new) {
            continue;
        }
        match file.get_mut(key) {
            Some(item) => change(item, end, old, new),
            None => {
                if end.is_none() {
                    make_room(file);
                }
                file.insert(key, fresh(new, end));
            }
        }
    }
}

/// The space before an inline table's closing brace belongs to its last value.
fn make_room(table: &mut dyn TableLike) {
    if let Some(last) = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut())
        && last.decor().suffix().and_then(|suffix| suffix.as_str()) == Some(" ")
    {
        last.decor_mut().set_suffix("");
    }
}

fn change(item: &mut Item, end: Option<isize>, old: &Item, new: &Item) {
    let (empty, end) = (Table::new(), end.filter(|_| !item.is_inline_table()));
    if let Some((table, new)) = item.as_table_like_mut().zip(new.as_table_like().filter(|new| !new.is_empty())) {
        return fields(table, end, old.as_table_like().unwrap_or(&empty), new);
    }
    if !change_list(item, end, old, new) {
        let mut replacement = fresh(new, None);
        if let Some((former, value)) = item.as_value().zip(replacement.as_value_mut()) {
            *value.decor_mut() = former.decor().clone();
        }
        *item = replacement;
    }
}

/// False, with nothing changed, unless these are lists of tables.
fn change_list(list: &mut Item, end: Option<isize>, old: &Item, new: &Item) -> bool {
    let (filed, old, new) = (elements(list), elements(old), elements(new));
    if filed.is_empty() || !filed.iter().chain(&old).chain(&new).all(Item::is_table_like) {
        return false;
    }
    let opening = list.as_array_mut().map(gather_line_ends).unwrap_or_default();
    let filed = elements(list);
    let (identities, inline) = (|list: &[Item]| Vec::from_iter(list.iter().map(identity)), list.is_array());
    let indent = filed.last().and_then(|last| last.as_value()?.decor().prefix()?.as_str()).unwrap_or(" ");
    let indent = indent.rfind('\n').map_or(" ", |at| &indent[at..]).to_owned();
    let (mut spare, mut kept) = (filed.len().saturating_sub(old.len()), Vec::new());
    let mut filed = filed.into_iter().peekable();
    for operation in capture_diff_slices(Algorithm::Myers, &identities(&old), &identities(&new)) {
        let (tag, olds, mut news) = operation.as_tag_tuple();
        for old in &old[olds] {
            while let Some(unloaded) = filed.next_if(|element| spare > 0 && !loads_as(element, old)) {
                spare -= 1;
                kept.push(unloaded);
            }
            let Some(mut element) = filed.next() else { break };
            if (tag == DiffTag::Equal || old.get("vnum").is_none())
                && let Some(at) = news.next()
            {
                let end = element.as_table().map(last_position);
                change(&mut element, end, old, &new[at]);
                kept.push(element);
            }
        }
        for new in &new[news] {
            let before = kept.last().and_then(Item::as_table).map(last_position);
            let after = filed.peek().and_then(|next| next.as_table()?.position());
            let mut element = fresh(new, before.or(after).or(end).filter(|_| !inline));
            if let Some(value) = element.as_value_mut() {
                value.decor_mut().set_prefix(&indent);
            }
            kept.push(element);
        }
    }
    kept.extend(filed);
    if let Some(array) = list.as_array_mut() {
        array.clear();
        kept.into_iter().filter_map(|element| element.into_value().ok()).for_each(|value| array.push_formatted(value));
        spread_line_ends(array, opening);
    } else {
        let as_block = |element: Item| element.into_table().ok();
        *list = Item::ArrayOfTables(kept.into_iter().filter_map(as_block).collect());
    }
    true
}

/// A comment after an element's comma is kept before the next one. This gives each element the rest of its own line as
/// its suffix, so that they stay or go together. Returns the rest of the opening bracket's line.
fn gather_line_ends(array: &mut Array) -> String {
    let split = |space: String| {
        let (line_end, rest) = space.split_at(space.find('\n').unwrap_or(0));
        (line_end.to_owned(), rest.to_owned())
    };
    let last = text(array.iter().last().and_then(|last| last.decor().suffix()));
    let (mut line_end, trailing) = split(last + &text(Some(array.trailing())));
    array.set_trailing(trailing);
    for element in array.iter_mut().collect::<Vec<_>>().into_iter().rev() {
        let (before, prefix) = split(text(element.decor().prefix()));
        *element.decor_mut() = Decor::new(prefix, std::mem::replace(&mut line_end, before));
    }
    line_end
}

fn spread_line_ends(array: &mut Array, mut line_end: String) {
    let join = |line_end: String, next: String| {
        if line_end.contains('#') && !next.starts_with('\n') { line_end + "\n" + &next } else { line_end + &next }
    };
    for element in array.iter_mut() {
        let before = std::mem::replace(&mut line_end, text(element.decor().suffix()));
        *element.decor_mut() = Decor::new(join(before, text(element.decor().prefix())), "");
    }
    array.set_trailing(join(line_end, text(Some(array.trailing()))));
}

fn text(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or("").to_owned()
}

fn elements(list: &Item) -> Vec<Item> {
    match list {
        Item::ArrayOfTables(tables) => tables.iter().cloned().map(Item::Table).collect(),
        _ => list.as_array().into_iter().flat_map(Array::iter).cloned().map(Item::Value).collect(),
    }
}

fn identity(record: &Item) -> String {
    meaning(record.get("vnum").unwrap_or(record)).map(|meaning| meaning.to_string()).unwrap_or_default()
}

/// Whether a record in the file could be the one that loaded. It may leave defaults out, or give them.
fn loads_as(filed: &Item, loaded: &Item) -> bool {
    let mut fields = filed.as_table_like().into_iter().flat_map(TableLike::iter);
    match loaded.get("vnum") {
        Some(_) => identity(filed) == identity(loaded),
        None => fields.all(|(key, value)| loaded.get(key).is_none_or(|other| meaning(other) == meaning(value))),
    }
}

/// A value, however it is laid out.
fn meaning(item: &Item) -> Option<toml::Value> {
    if let Some(table) = item.as_table_like() {
        let field = |(key, value): (&str, &Item)| Some((key.to_owned(), meaning(value)?));
        return Some(toml::Value::Table(table.iter().filter_map(field).collect()));
    }
    Some(match item {
        Item::None => return None,
        Item::Value(Value::String(text)) => text.value().as_str().into(),
        Item::Value(Value::Integer(number)) => (*number.value()).into(),
        Item::Value(Value::Boolean(truth)) => (*truth.value()).into(),
        list => toml::Value::Array(elements(list).iter().filter_map(meaning).collect()),
    })
}

/// A copy to go at a position in the file, or with none, inside a line.
fn fresh(item: &Item, position: Option<isize>) -> Item {
    let mut item = item.clone();
    match position {
        Some(position) => each_block(&mut item, position),
        None => item = item.into_value().map_or_else(|item| item, Item::Value),
    }
    if let Some(value) = item.as_value_mut() {
        value.decor_mut().clear();
    }
    item
}

fn each_block(item: &mut Item, position: isize) {
    let place = |table: &mut Table| {
        table.set_position(Some(position));
        table.iter_mut().for_each(|(_, inner)| each_block(inner, position));
    };
    match item {
        Item::Table(table) => place(table),
        Item::ArrayOfTables(tables) => tables.iter_mut().for_each(place),
        _ => {}
    }
}

fn last_position(table: &Table) -> isize {
    let inner =
        table.iter().flat_map(|(_, item)| item.as_array_of_tables().into_iter().flatten().chain(item.as_table()));
    inner.map(last_position).chain(table.position()).max().unwrap_or(0)
}
