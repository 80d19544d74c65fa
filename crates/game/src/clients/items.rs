//! `Char.Items`: what a character holds, what is in its room, and what is in a container.

use super::Outbox;
use super::mirror::{Senses, generation};
use crate::actions::handling::open_container;
use crate::listing::{Setting, item_line};
use crate::scene::is_awake;
use crate::sight::Sight;
use crate::{naming, words};
use runehold_text::strip;
use runehold_world::template::Way;
use runehold_world::{Id, Item, Map, WearFlag, World};
use serde::Serialize;
use serde_json::Value;

/// Only the newest in a room are listed, so that a crowd does not cost the square of its size.
const MOST_IN_ROOM: usize = 100;

#[derive(PartialEq, Serialize)]
struct Thing {
    id: Id,
    name: String,
    keyword: String,
    attrib: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    slot: Option<String>,
}

#[derive(Serialize)]
struct List<'a> {
    location: &'a str,
    items: Vec<&'a Thing>,
}

#[derive(Serialize)]
struct Change<'a> {
    location: &'a str,
    item: &'a Thing,
}

/// The contents of a character or a room, as last sent.
#[derive(Default)]
pub struct Listing {
    /// The holder, its generation, and how it was seen.
    source: Option<(Id, u32, Senses)>,
    /// Each with its generation. What could not be seen is None.
    things: Map<Id, (u32, Option<Thing>)>,
}

impl Listing {
    pub fn refresh(&mut self, world: &World, sight: Sight, senses: &Senses, holder: Id, out: &mut Outbox) {
        let source = (holder, generation(world, holder), senses.clone());
        if self.source.as_ref() == Some(&source) {
            return;
        }
        let before = self.source.replace(source).filter(|before| before.0 == holder);
        let sees_alike = before.as_ref().is_some_and(|before| before.2 == *senses);
        let (location, most) = if holder == sight.viewer { ("inv", usize::MAX) } else { ("room", MOST_IN_ROOM) };
        let mut old = std::mem::take(&mut self.things);
        let mut change = |package, item: &Thing| {
            if before.is_some() {
                out.send(package, &Change { location, item });
            }
        };
        for &id in world.contents(holder).iter().rev().filter(|&&id| id != sight.viewer).take(most) {
            let (now, known) = (generation(world, id), old.swap_remove(&id).filter(|_| before.is_some()));
            let thing = match known {
                Some((then, thing)) if then == now && sees_alike => thing,
                _ => {
                    let thing = describe(world, sight, id);
                    match (known.and_then(|known| known.1), &thing) {
                        (None, Some(new)) => change("Char.Items.Add", new),
                        (Some(was), None) => change("Char.Items.Remove", &was),
                        (Some(was), Some(new)) if was != *new => change("Char.Items.Update", new),
                        _ => {}
                    }
                    thing
                }
            };
            self.things.insert(id, (now, thing));
        }
        old.values().filter_map(|gone| gone.1.as_ref()).for_each(|gone| change("Char.Items.Remove", gone));
        if before.is_none() {
            let items = self.things.values().filter_map(|known| known.1.as_ref()).collect();
            out.send("Char.Items.List", &List { location, items });
        }
    }
}

/// Answers for a container that `look in` would show. Clients give its id as a number or as a string.
pub fn send_contents(world: &World, who: Id, json: &str, out: &mut Outbox) {
    let (body, sight) = (serde_json::from_str::<Value>(json).unwrap_or_default(), Sight::of(world, who));
    let Some(id) = body.as_u64().or_else(|| body.as_str()?.parse().ok()).map(Id) else { return };
    let is_near = [Some(who), world.location(who)].contains(&world.location(id));
    if is_near && is_awake(world, who) && sight.sees(id) && open_container(world, who, id).is_ok() {
        let things = Vec::from_iter(world.contents(id).iter().rev().filter_map(|&id| describe(world, sight, id)));
        out.send("Char.Items.List", &List { location: &format!("rep{id}"), items: things.iter().collect() });
    }
}

fn describe(world: &World, sight: Sight, id: Id) -> Option<Thing> {
    let is_in_room = world.location(id) == world.location(sight.viewer);
    let is_seen = sight.sees(id);
    if is_in_room && !is_awake(world, sight.viewer) {
        return None;
    }
    if let Some(character) = world.character(id).filter(|_| is_seen) {
        let attrib = if character.mob().is_some() { "m" } else { "x" }.into();
        let (name, keyword) = (strip(naming::name(world, id)), keyword(world, id, character.keywords()));
        return Some(Thing { id, name, keyword, attrib, slot: None });
    }
    let item = world.item(id)?;
    let slot = slot_label(world, item);
    if !is_seen {
        // `equipment` admits that a slot is in use.
        let (name, attrib) = ("something".into(), letters(item).take_while(|letter| "wl".contains(*letter)).collect());
        return slot.is_some().then(|| Thing { id, name, keyword: String::new(), attrib, slot });
    }
    if is_in_room && (sight.in_dark || sight.is_blind || item_line(world, sight, id, item, Setting::Floor).is_empty()) {
        return None;
    }
    let name = strip(&item_line(world, sight, id, item, Setting::Slotted));
    Some(Thing { id, name, keyword: keyword(world, id, &item.keywords), attrib: letters(item).collect(), slot })
}

/// A word of the name where one will do, since the other keywords may be for players to find out.
fn keyword(world: &World, id: Id, keywords: &str) -> String {
    let (name, keywords) = (strip(naming::name(world, id)), strip(naming::disguise(world, id).unwrap_or(keywords)));
    let shown = words::bare(&name).filter(|word| words::bare(&keywords).any(|known| words::same(known, word))).last();
    shown.or_else(|| words::bare(&keywords).next()).unwrap_or("").to_lowercase()
}

fn slot_label(world: &World, item: &Item) -> Option<String> {
    let label = item.grips().find_map(|(_, grip)| world.ruleset().slot.get(&grip.slot?)).map(|rule| strip(&rule.label));
    label.or_else(|| item.is_primed().then(|| "in use".into()))
}

fn letters(item: &Item) -> impl Iterator<Item = char> {
    let truths = [
        ('w', item.grip(Way::Wear).is_some()),
        ('l', item.grip(Way::Wield).is_some()),
        ('W', !item.is_primed() && item.wear.iter().any(|flag| flag != WearFlag::TAKE)),
        ('c', item.container.is_some()),
        ('t', item.wear.has(WearFlag::TAKE)),
    ];
    truths.into_iter().filter_map(|(letter, is_true)| is_true.then_some(letter))
}
