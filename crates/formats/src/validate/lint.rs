//! What loads as it is written, but cannot be what its builder meant.

use crate::draft::{Draft, Placed, Step};
use crate::{Diagnostic, Diagnostics, TextFile, Topic};
use runehold_world::template::{Door, DoorState, Reset};
use runehold_world::{Direction, ItemTemplate, Map, RoomFlag, RoomTemplate, Ruleset, Vnum};

/// A finding names this many rooms, and counts the rest.
const MOST_NAMED: usize = 8;

struct Linter<'a> {
    drafts: &'a [Draft],
    rules: &'a Ruleset,
    rooms: Map<Vnum, &'a RoomTemplate>,
    items: Map<Vnum, &'a ItemTemplate>,
    /// The state that a reset leaves each side of a door in.
    states: Map<(Vnum, Direction), DoorState>,
    /// The items that a reset or the rules make.
    made: Map<Vnum, ()>,
    /// Every number in a mobprog or a script, any of which may be an item that it makes or a room that it leads to.
    mentioned: Map<Vnum, ()>,
    found: Diagnostics,
}

pub(crate) fn lint<'a>(drafts: &[Draft], rules: &Ruleset, scripts: impl Iterator<Item = &'a str>) -> Vec<Diagnostic> {
    let numbers = |code: &str| -> Vec<_> {
        code.split(|letter: char| !letter.is_ascii_digit())
            .filter_map(|digits| Some((Vnum(digits.parse().ok()?), ())))
            .collect()
    };
    let mobprogs = drafts.iter().flat_map(|draft| &draft.mobprogs).flat_map(|mobprog| numbers(&mobprog.value.code));
    let mut linter = Linter {
        drafts,
        rules,
        rooms: drafts.iter().flat_map(|draft| &draft.rooms).map(|room| (room.value.vnum, &*room.value)).collect(),
        items: drafts.iter().flat_map(|draft| &draft.items).map(|item| (item.value.vnum, &*item.value)).collect(),
        states: Map::default(),
        made: rules.newcomer.kit.iter().map(|&item| (item, ())).collect(),
        mentioned: mobprogs.chain(scripts.flat_map(numbers)).collect(),
        found: Diagnostics::default(),
    };
    for reset in drafts.iter().flat_map(Draft::resets) {
        match *reset {
            Reset::Give { item, .. } | Reset::Item { item, .. } | Reset::Put { item, .. } => {
                linter.made.insert(item, ());
            }
            Reset::Door { room, direction, state } => {
                linter.states.insert((room, direction), state);
            }
            _ => {}
        }
    }
    for draft in drafts {
        linter.resets(draft);
        draft.rooms.iter().for_each(|room| linter.doors(&draft.file, room.span.start, &room.value));
        draft.items.iter().for_each(|item| linter.item(&draft.file, item.span.start, &item.value));
    }
    linter.reach();
    linter.found.into_vec()
}

impl Linter<'_> {
    fn loads(&self, item: Vnum) -> bool {
        self.made.contains_key(&item) || self.mentioned.contains_key(&item)
    }

    fn resets(&mut self, draft: &Draft) {
        for Placed { span, value: step } in &draft.resets {
            let why = match *step {
                Step::Reset(Reset::Mob { mob, limit: Some(0), .. } | Reset::Mob { mob, room_limit: 0, .. }) => {
                    format!("its limit for mob {mob} is 0")
                }
                Step::Reset(Reset::Put { container, .. }) if self.items[&container].container.is_none() => {
                    format!("item {container} is no container")
                }
                Step::Reset(Reset::Put { container, .. }) if !self.loads(container) => {
                    format!("nothing makes its container, item {container}")
                }
                Step::Reset(Reset::Put { item, count: 0, .. }) => format!("its count of item {item} is 0"),
                _ => continue,
            };
            self.found.warn_of(Topic::Resets, &draft.file, span.start, format!("this reset can never work: {why}"));
        }
    }

    fn state(&self, room: Vnum, direction: Direction, door: &Door) -> DoorState {
        self.states.get(&(room, direction)).copied().unwrap_or(door.state)
    }

    fn lock(&mut self, file: &TextFile, offset: usize, door: &Door, what: impl Fn() -> String) {
        let Some(key) = door.key.filter(|&key| !self.items.contains_key(&key) || !self.loads(key)) else { return };
        let why = if self.items.contains_key(&key) { "which nothing makes" } else { "which is not there" };
        self.found.warn_of(
            Topic::Keys,
            file,
            offset,
            format!("{} is locked, and its key is item {key}, {why}", what()),
        );
    }

    fn item(&mut self, file: &TextFile, offset: usize, item: &ItemTemplate) {
        if let Some(lid) = item.lid.as_ref().filter(|lid| lid.state == DoorState::Locked) {
            self.lock(file, offset, lid, || format!("item {}", item.vnum));
        }
        if let Some(to) = item.portal.as_ref().and_then(|portal| portal.to).filter(|to| !self.rooms.contains_key(to)) {
            let message = format!("item {}: the portal leads nowhere, since there is no room {to}", item.vnum);
            self.found.warn_of(Topic::References, file, offset, message);
        }
    }

    fn doors(&mut self, file: &TextFile, offset: usize, room: &RoomTemplate) {
        let here = room.vnum;
        for (&direction, exit) in &room.exits {
            let Some(door) = &exit.door else { continue };
            let state = self.state(here, direction, door);
            if state == DoorState::Locked {
                self.lock(file, offset, door, || format!("room {here}: the door {direction}"));
            }
            let Some(there) = exit.to.and_then(|to| self.rooms.get(&to)) else { continue };
            let Some(back) = self.rules.direction.get(&direction).and_then(|rule| rule.opposite) else {
                continue;
            };
            let Some(other) = there.exits.get(&back).filter(|other| other.to == Some(here)) else {
                continue;
            };
            let there = there.vnum;
            let difference = match &other.door {
                None => "the other side has no door".to_owned(),
                // Each pair is met from both sides.
                Some(_) if there < here => continue,
                Some(other) => match (self.state(there, back, other), door.key, other.key) {
                    (theirs, ..) if theirs != state => {
                        format!("it starts {} here and {} there", word(state), word(theirs))
                    }
                    (_, Some(ours), Some(theirs)) if ours != theirs => {
                        format!("its key is {ours} here and {theirs} there")
                    }
                    _ => continue,
                },
            };
            let message = format!("room {here}: the door {direction} disagrees with room {there}: {difference}");
            self.found.warn_of(Topic::Doors, file, offset, message);
        }
    }

    /// From where players start, by exits and portals. A room that is meant to be apart is not reported.
    fn reach(&mut self) {
        let places = &self.rules.places;
        let mut next: Vec<_> = [places.start, places.recall, places.revival].into();
        next.retain(|room| self.rooms.contains_key(room));
        next.extend(self.rooms.keys().next().filter(|_| next.is_empty()));
        next.extend(
            self.items.values().filter(|item| self.loads(item.vnum)).filter_map(|item| item.portal.as_ref()?.to),
        );
        next.extend(self.mentioned.keys());
        let mut reached = vec![false; self.rooms.len()];
        while let Some(vnum) = next.pop() {
            let Some((index, _, room)) = self.rooms.get_full(&vnum) else { continue };
            if !std::mem::replace(&mut reached[index], true) {
                next.extend(room.exits.values().filter_map(|exit| exit.to));
                if room.flags.has(RoomFlag::PET_SHOP) {
                    let stock = places.pet_stock.iter().find(|pair| pair[0] == vnum);
                    next.push(stock.map_or(Vnum(vnum.0 + 1), |pair| pair[1]));
                }
            }
        }
        let mut reached = reached.into_iter();
        for draft in self.drafts {
            let is_for_staff = |room: &RoomTemplate| {
                [RoomFlag::IMP_ONLY, RoomFlag::GODS_ONLY].iter().any(|&flag| room.flags.has(flag))
            };
            let lost: Vec<_> =
                draft.rooms.iter().filter(|room| reached.next() == Some(false) && !is_for_staff(&room.value)).collect();
            let named: Vec<_> = lost.iter().take(MOST_NAMED).map(|room| room.value.vnum.to_string()).collect();
            let rooms = match lost.len() {
                0 => continue,
                1 => format!("room {}", named[0]),
                2..=MOST_NAMED => format!("rooms {}", named.join(", ")),
                count => format!("rooms {} and {} more", named.join(", "), count - MOST_NAMED),
            };
            let message = format!("{rooms} cannot be reached from where players start");
            self.found.warn_of(Topic::Reach, &draft.file, lost[0].span.start, message);
        }
    }
}

fn word(state: DoorState) -> &'static str {
    match state {
        DoorState::Open => "open",
        DoorState::Closed => "closed",
        DoorState::Locked => "locked",
    }
}
