//! The checks that need the whole world, for native and ROM areas alike.

mod lint;
mod names;
mod resets;

pub(crate) use lint::lint;
pub use names::BehaviourUses;

use crate::draft::{Draft, Placed, Trade};
use crate::{Diagnostic, Diagnostics, Severity, TextFile, Topic};
use runehold_world::{Content, Map, Ruleset, Vnum};
use std::{ops::Range, sync::Arc};

/// For each vnum of one sort: which draft has it, and where in that draft's list.
type Index = Map<Vnum, (usize, usize)>;

struct Indexes {
    rooms: Index,
    mobs: Index,
    items: Index,
    mobprogs: Index,
}

/// Leaves no vnum twice, and no reset or prog that names something absent.
pub(crate) fn areas(drafts: &mut [Draft], rules: &Ruleset, diagnostics: &mut Diagnostics) -> BehaviourUses {
    let indexes = Indexes {
        rooms: index(drafts, "room", |draft| &mut draft.rooms, |room| room.vnum, diagnostics),
        mobs: index(drafts, "mob", |draft| &mut draft.mobs, |mob| mob.vnum, diagnostics),
        items: index(drafts, "item", |draft| &mut draft.items, |item| item.vnum, diagnostics),
        mobprogs: index(drafts, "mobprog", |draft| &mut draft.mobprogs, |mobprog| mobprog.vnum, diagnostics),
    };
    let behaviours = names::check(drafts, rules, diagnostics);
    for number in 0..drafts.len() {
        check_exits(&drafts[number], &indexes, diagnostics);
        check_progs(&mut drafts[number], &indexes, diagnostics);
        give_trades(drafts, number, &indexes, diagnostics);
        resets::check(drafts, number, &indexes, diagnostics);
    }
    behaviours
}

/// The first record with a vnum keeps it.
fn index<T>(
    drafts: &mut [Draft],
    sort: &str,
    records: fn(&mut Draft) -> &mut Vec<Placed<T>>,
    vnum: fn(&T) -> Vnum,
    diagnostics: &mut Diagnostics,
) -> Index {
    let files: Vec<_> = drafts.iter().map(|draft| Arc::clone(&draft.file)).collect();
    let (mut index, mut starts) = (Index::default(), Vec::new());
    for (number, draft) in drafts.iter_mut().enumerate() {
        let first_here = index.len();
        records(draft).retain(|record| {
            let (vnum, start) = (vnum(&record.value), record.span.start);
            if let Some((earlier, _, &(owner, _))) = index.get_full(&vnum) {
                let place = format!("{}:{}", files[owner].name(), files[owner].line_at(starts[earlier]).0);
                let message = format!("duplicate vnum: {sort} {vnum} is already defined at {place}, which is kept");
                diagnostics.error(&files[number], start, message);
                return false;
            }
            index.insert(vnum, (number, index.len() - first_here));
            starts.push(start);
            true
        });
    }
    index
}

fn check_exits(draft: &Draft, indexes: &Indexes, diagnostics: &mut Diagnostics) {
    for Placed { span, value: room } in &draft.rooms {
        let mut unsearched = span.clone();
        for (direction, exit) in &room.exits {
            let Some(to) = exit.to.filter(|to| !indexes.rooms.contains_key(to)) else { continue };
            let number = to.to_string();
            let offset = mentions(&draft.file, &unsearched, &number).next();
            unsearched.start = offset.map_or(unsearched.start, |offset| offset + number.len());
            let message =
                format!("room {}: the exit {direction} leads nowhere, since there is no room {to}", room.vnum);
            diagnostics.warn_of(Topic::References, &draft.file, offset.unwrap_or(span.start), message);
        }
    }
}

fn check_progs(draft: &mut Draft, indexes: &Indexes, diagnostics: &mut Diagnostics) {
    for Placed { span, value: mob } in &mut draft.mobs {
        let mob = Arc::make_mut(mob);
        for prog in mob.progs.extract_if(.., |prog| !indexes.mobprogs.contains_key(&prog.mobprog)) {
            let (trigger, absent) = (prog.trigger, prog.mobprog);
            let message =
                format!("mob {}: the {trigger} trigger is left out, since there is no mobprog {absent}", mob.vnum);
            diagnostics.warn_of(
                Topic::References,
                &draft.file,
                last_mention(&draft.file, span, &absent.to_string()),
                message,
            );
        }
    }
}

fn give_trades(drafts: &mut [Draft], number: usize, indexes: &Indexes, diagnostics: &mut Diagnostics) {
    let file = Arc::clone(&drafts[number].file);
    for Placed { span, value: (vnum, trade) } in std::mem::take(&mut drafts[number].trades) {
        let what = match trade {
            Trade::Shop(_) => "shop",
            Trade::Special(_) => "special",
            Trade::Progs(_) => "mobprog",
        };
        let Some(&(draft, place)) = indexes.mobs.get(&vnum) else {
            diagnostics.warn_of(
                Topic::References,
                &file,
                span.start,
                format!("this {what} is left out, since there is no mob {vnum}"),
            );
            continue;
        };
        let mob = Arc::make_mut(&mut drafts[draft].mobs[place].value);
        let replaces = match trade {
            Trade::Shop(shop) => mob.shop.replace(shop).is_some_and(|old| Some(old) != mob.shop),
            Trade::Special(special) => mob.special.replace(special).is_some_and(|old| old != special),
            Trade::Progs(progs) => {
                mob.progs.extend(progs);
                false
            }
        };
        if replaces {
            diagnostics.warning(&file, span.start, format!("this replaces an earlier {what} of mob {vnum}"));
        }
    }
}

/// What the game needs of any world.
pub(crate) fn essentials(content: &Content, rules: &Ruleset, index: &str, diagnostics: &mut Diagnostics) {
    let Some(first) = content.rooms().keys().next() else {
        return diagnostics.push(Diagnostic::about(Severity::Error, index, "this world has no room"));
    };
    let places = [("start", rules.places.start), ("recall", rules.places.recall), ("revival", rules.places.revival)];
    let rooms = places.iter().filter(|(_, vnum)| *vnum != Vnum::NONE && !content.rooms().contains_key(vnum));
    let rooms: Vec<_> = rooms.map(|(place, vnum)| format!("{vnum} (`places.{place}`)")).collect();
    let kit = rules.newcomer.kit.iter().copied().chain(rules.class.values().filter_map(|class| class.weapon));
    let items: std::collections::BTreeSet<_> = kit.filter(|&vnum| content.item(vnum).is_none()).collect();
    let items: Vec<_> = items.iter().map(Vnum::to_string).collect();

    let mut lacks = Vec::new();
    if !rooms.is_empty() {
        lacks.push(format!("room {first} stands in for {}", rooms.join(", ")));
    }
    if !items.is_empty() {
        lacks.push(format!(
            "new characters go without {} (`newcomer.kit`, and each class's `weapon`)",
            items.join(", ")
        ));
    }
    if !lacks.is_empty() {
        let message = format!("the rules name rooms or items that this world lacks: {}", lacks.join("; "));
        diagnostics.push(Diagnostic::about(Severity::Warning, index, message));
    }
}

/// Where a word stands by itself in a record. Templates do not remember where each field was, so a report looks.
fn mentions<'a>(file: &'a TextFile, span: &Range<usize>, word: &'a str) -> impl Iterator<Item = usize> + use<'a> {
    let (start, record) = (span.start, &file.text()[span.clone()]);
    let joins = |letter: char| letter.is_alphanumeric() || letter == '_';
    let alone = move |&at: &usize| !record[..at].ends_with(joins) && !record[at + word.len()..].starts_with(joins);
    record.match_indices(word).map(|(at, _)| at).filter(alone).map(move |at| start + at)
}

/// A record's prose comes before its data, so the last mention is the likeliest.
fn last_mention(file: &TextFile, span: &Range<usize>, word: &str) -> usize {
    mentions(file, span, word).last().unwrap_or(span.start)
}
