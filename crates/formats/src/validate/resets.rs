//! Takes out the resets that cannot run. What a lost mob was to be given goes with it, never to the mob before.

use super::Indexes;
use crate::Diagnostics;
use crate::draft::{Draft, Step};
use runehold_world::template::Reset;

/// Who the next `give` is for.
#[derive(Clone, Copy)]
enum Receiver {
    Nobody,
    Mob,
    /// The reset at this offset.
    Lost(usize),
}

pub(super) fn check(drafts: &mut [Draft], number: usize, indexes: &Indexes, diagnostics: &mut Diagnostics) {
    let mut steps = std::mem::take(&mut drafts[number].resets);
    let file = &drafts[number].file;
    let mut receiver = Receiver::Nobody;
    steps.retain(|step| {
        let Step::Reset(reset) = &step.value else {
            receiver = Receiver::Lost(step.span.start);
            return false;
        };
        let obstacle = match (reset, receiver) {
            (Reset::Give { .. }, Receiver::Nobody) => Some("no mob is made before it".to_owned()),
            (Reset::Give { .. }, Receiver::Lost(at)) => {
                Some(format!("it is for the mob of line {}, which is left out", file.line_at(at).0))
            }
            _ => obstacle(reset, drafts, indexes).err(),
        };
        if let Reset::Mob { .. } = reset {
            receiver = if obstacle.is_none() { Receiver::Mob } else { Receiver::Lost(step.span.start) };
        }
        if let Some(reason) = &obstacle {
            diagnostics.warn_of(
                crate::Topic::References,
                file,
                step.span.start,
                format!("this reset is left out, since {reason}"),
            );
        }
        obstacle.is_none()
    });
    drafts[number].resets = steps;
}

fn obstacle(reset: &Reset, drafts: &[Draft], indexes: &Indexes) -> Result<(), String> {
    let find = |index: &super::Index, sort, vnum| {
        index.get(&vnum).copied().ok_or_else(|| format!("there is no {sort} {vnum}"))
    };
    let find_room = |vnum| find(&indexes.rooms, "room", vnum).map(|(draft, place)| &drafts[draft].rooms[place].value);
    let find_item = |vnum| find(&indexes.items, "item", vnum).map(drop);
    match *reset {
        Reset::Mob { mob, room, .. } => find(&indexes.mobs, "mob", mob).and(find_room(room)).map(drop),
        Reset::Give { item, .. } => find_item(item),
        Reset::Item { item, room } => find_item(item).and(find_room(room)).map(drop),
        Reset::Put { item, container, .. } => find_item(item).and(find_item(container)),
        Reset::Shuffle { room, .. } => find_room(room).map(drop),
        Reset::Door { room, direction, .. } => {
            let door = find_room(room)?.exits.get(&direction).and_then(|exit| exit.door.as_ref());
            door.map(drop).ok_or_else(|| format!("room {room} has no door {direction}"))
        }
    }
}
