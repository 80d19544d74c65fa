//! Lists of items, and tables. A line says only what is worth saying about its item.

use crate::sight::Sight;
use crate::{Game, find, naming};
use runehold_rules::{equipment, quality, stats};
use runehold_session::{Align, Body, Column, Kind, Table};
use runehold_text::Text;
use runehold_world::{Affect, Id, Item, ItemFlag, Map, PlayerFlag, World};

/// What shows about an item, and what a viewer needs in order to notice it.
const AURAS: [(ItemFlag, Option<Affect>, &str); 6] = [
    (ItemFlag::INVIS, None, "(Invis) "),
    (ItemFlag::EVIL, Some(Affect::DETECT_EVIL), "(Red Aura) "),
    (ItemFlag::BLESS, Some(Affect::DETECT_GOOD), "(Blue Aura) "),
    (ItemFlag::MAGIC, Some(Affect::DETECT_MAGIC), "(Magical) "),
    (ItemFlag::GLOW, None, "(Glowing) "),
    (ItemFlag::HUM, None, "(Humming) "),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Floor,
    Held,
    /// Beside the label of its slot.
    Slotted,
}

/// In markup. Empty for an item that does not show on the floor.
pub fn item_line(world: &World, sight: Sight, id: Id, item: &Item, setting: Setting) -> String {
    let disguise = naming::disguise(world, id);
    let text = match disguise {
        None if setting == Setting::Floor => item.presence.trim_end(),
        _ => disguise.unwrap_or(&item.name),
    };
    if text.is_empty() {
        return String::new();
    }
    let shows = |(flag, sense, _): &&(ItemFlag, Option<Affect>, &str)| {
        stats::item_is(world, id, *flag) && sense.is_none_or(|sense| sight.has(sense))
    };
    let mut line: String = AURAS.iter().filter(shows).map(|(.., aura)| *aura).chain([text]).collect();
    if setting == Setting::Floor {
        return if disguise.is_some() { line + " is here." } else { line };
    }
    let is_news = |&(way, grip): &(_, &runehold_world::Grip)| {
        setting == Setting::Held || grip.slot.is_none() || !item.manner(way).adjective.is_empty()
    };
    let adjectives = item.grips().filter(is_news).map(|(way, _)| naming::adjective(item, way));
    let notes: Vec<&str> =
        [quality::words(world, item)].into_iter().chain(adjectives).filter(|note| !note.is_empty()).collect();
    if !notes.is_empty() {
        line += &format!("{{x ({})", notes.join(", "));
    }
    line
}

/// Adds a line for each of the items that a viewer sees, and returns whether there was any.
pub fn push_items(
    text: &mut Text,
    world: &World,
    sight: Sight,
    items: impl Iterator<Item = Id>,
    setting: Setting,
) -> bool {
    let combines = stats::player_is(world, sight.viewer, PlayerFlag::COMBINE);
    let mut lines: Map<(String, Option<Id>), usize> = Map::default();
    for (id, item) in items.filter(|&id| sight.sees(id)).filter_map(|id| Some((id, world.item(id)?))) {
        let line = item_line(world, sight, id, item, setting);
        if !line.is_empty() {
            *lines.entry((line, (!combines).then_some(id))).or_default() += 1;
        }
    }
    for ((line, _), &count) in &lines {
        text.end_line().push(&if count > 1 { format!("({count:>2}) ") } else { "     ".into() });
        let start = text.as_str().len();
        text.push_markup(line);
        if setting == Setting::Floor {
            text.capitalise_at(start);
        }
    }
    !lines.is_empty()
}

/// A heading, and under it the items or "Nothing."
pub fn item_list(world: &World, viewer: Id, mut heading: Text, items: impl Iterator<Item = Id>) -> Text {
    if !push_items(&mut heading, world, Sight::of(world, viewer), items, Setting::Held) {
        heading.end_line().push("     Nothing.");
    }
    heading
}

/// What `who` has primed, slot by slot, as `viewer` sees it.
pub fn equipment_table(world: &World, viewer: Id, who: Id) -> Table {
    let sight = Sight::of(world, viewer);
    let row = |label: &str, id: Id| {
        let line =
            world.item(id).filter(|_| sight.sees(id)).map(|item| item_line(world, sight, id, item, Setting::Slotted));
        let line = line.or_else(|| (viewer == who).then(|| "something".into()))?;
        Some(vec![Text::markup(&format!("<{label}>")), Text::markup(&line)])
    };
    let slots = &world.ruleset().slot;
    let slotted = slots.iter().filter_map(|(&slot, rule)| row(&rule.label, equipment::in_slot(world, who, slot)?));
    let has_slot = |item: &Item| item.grips().any(|(_, grip)| grip.slot.is_some_and(|slot| slots.contains_key(&slot)));
    let loose =
        find::primed(world, who).filter(|&id| !world.item(id).is_some_and(has_slot)).filter_map(|id| row("in use", id));
    Table { headed: false, ..table(&["Where", "Item"], slotted.chain(loose).collect()) }
}

/// A column whose label starts with `>` is aligned to the right.
pub fn table(labels: &[&str], rows: Vec<Vec<Text>>) -> Table {
    let column = |label: &&str| match label.strip_prefix('>') {
        Some(label) => Column { label: label.into(), align: Align::Right },
        None => Column { label: (*label).into(), align: Align::Left },
    };
    Table { columns: labels.iter().map(column).collect(), headed: true, rows }
}

/// A table's row, from markup.
pub fn row<const N: usize>(cells: [&str; N]) -> Vec<Text> {
    cells.into_iter().map(Text::markup).collect()
}

impl Game {
    /// Answers with a table, or with `empty` if it has no rows.
    pub(crate) fn reply_table(&mut self, who: Id, table: Table, empty: &str) {
        if table.rows.is_empty() { self.reply(who, empty) } else { self.send(who, Kind::Reply, Body::Table(table)) }
    }

    /// Answers with many short words, in columns.
    pub(crate) fn reply_words(&mut self, who: Id, words: &[impl AsRef<str>], empty: &str) {
        let cell = |row: &[_], at: usize| row.get(at).map_or_else(Text::new, |word| Text::plain(AsRef::as_ref(word)));
        let rows = words.chunks(6).map(|row| (0..6).map(|at| cell(row, at)).collect()).collect();
        self.reply_table(who, Table { headed: false, ..table(&[""; 6], rows) }, empty);
    }
}
