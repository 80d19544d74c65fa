//! Rooms and their exits.

use super::Reader;
use super::grammar::{Lines, RoomField};
use crate::draft::Draft;
use crate::rom::tables::{DIRECTIONS, ROOM_FLAGS, SECTORS, lookup_or_keep};
use crate::rom::{Fault, vnum};
use runehold_world::template::{Detail, Door, Exit};
use runehold_world::{DoorFlag, Map, RoomFlag, RoomTemplate, Vnum};
use std::{ops::Range, sync::Arc};

/// ROM's loader, not its files, puts the capital under the law.
const LAWFUL: Range<u32> = 3000..3400;

impl Reader<'_> {
    pub(super) fn room(&mut self, vnum: Vnum, lines: Lines<RoomField>) -> Result<RoomTemplate, Fault> {
        let mut room = RoomTemplate { vnum, ..RoomTemplate::default() };
        self.fields(lines, |reader, field| reader.room_field(field, &mut room))?;
        room.flags.extend(LAWFUL.contains(&vnum.0).then_some(RoomFlag::LAW));
        loop {
            match self.marker("DEHMCOS") {
                Some('D') => self.exit(&mut room)?,
                Some('E') => room.details.push(self.room_detail(vnum)?),
                Some('H') => room.heal_rate = self.cursor.number("the healing rate")?,
                Some('M') => room.mana_rate = self.cursor.number("the mana rate")?,
                Some('C') => {
                    let clan = Some(self.one_line("the clan")?).filter(|name| !name.is_empty());
                    room.clan = clan.map(|name| lookup_or_keep(name, self.rules.clan.keys().copied()));
                }
                Some('O') => room.owner = self.one_line("the owner")?.to_owned(),
                Some(_) => break,
                None => {
                    return Err(self.cursor.expected("one of the letters D, E, H, M, C and O, or `S` to end the room"));
                }
            }
        }
        // Of two that share a keyword, ROM shows the later.
        room.details.reverse();
        Ok(room)
    }

    fn room_field(&mut self, field: RoomField, room: &mut RoomTemplate) -> Result<(), Fault> {
        match field {
            RoomField::Name => room.name = self.phrase("the room's name")?.to_owned(),
            RoomField::Description => room.description = self.text("the description")?.to_owned(),
            RoomField::AreaNumber => drop(self.cursor.number::<i64>("the area number")?),
            RoomField::Flags => room.flags = ROOM_FLAGS.flags(self.cursor.flags("the room's flags")?),
            RoomField::Sector => room.sector = SECTORS.name(self.cursor.number("the sector")?),
        }
        Ok(())
    }

    /// Without its `~`, a text ends at that of a `C` or `O` line, and the room still reads as whole.
    fn room_detail(&mut self, room: Vnum) -> Result<Detail, Fault> {
        let detail = self.detail()?;
        if detail.text.rsplit('\n').next().is_some_and(|last| last.starts_with("C ") || last.starts_with("O ")) {
            let message = format!("room {room}: this line is read as part of a description; is a `~` missing above?");
            self.warn(self.cursor.offset() - 1, message);
        }
        Ok(detail)
    }

    fn exit(&mut self, room: &mut RoomTemplate) -> Result<(), Fault> {
        let (start, direction) = (self.cursor.offset(), DIRECTIONS.name(self.cursor.number("the direction")?));
        let description = self.text("the exit's description")?.to_owned();
        let keywords = self.phrase("the exit's keywords")?.to_owned();
        let (code_at, code) = (self.cursor.next_offset(), self.cursor.number::<i64>("the kind of door")?);
        let key = vnum(self.cursor.number("the key")?);
        let to = vnum(self.cursor.number::<i32>("the room that the exit leads to")?.into());
        let flags: Option<&[DoorFlag]> = match code {
            0 => None,
            1 => Some(&[]),
            2 => Some(&[DoorFlag::PICKPROOF]),
            3 => Some(&[DoorFlag::NOPASS]),
            4 => Some(&[DoorFlag::PICKPROOF, DoorFlag::NOPASS]),
            _ => {
                let message =
                    format!("room {}: a kind of door is 0 to 4, not {code}, so the exit has no door", room.vnum);
                self.warn_once("kind of door", code_at, message);
                room.extra.insert(format!("door_{direction}"), code.to_string());
                None
            }
        };
        let door = flags.map(|flags| Door { key, flags: flags.iter().copied().collect(), ..Door::default() });
        if room.exits.insert(direction, Exit { to, keywords, description, door }).is_some() {
            self.warn(start, format!("room {}: this replaces an earlier exit {direction}", room.vnum));
        }
        Ok(())
    }
}

/// A mob that wandered into a room with no way out would stay for ever.
pub(super) fn bar_mobs_from_dead_ends(drafts: &mut [Draft]) {
    let all: Map<Vnum, ()> = drafts.iter().flat_map(|draft| &draft.rooms).map(|room| (room.value.vnum, ())).collect();
    for room in drafts.iter_mut().filter(|draft| draft.from_rom).flat_map(|draft| &mut draft.rooms) {
        if !room.value.exits.values().any(|exit| exit.to.is_some_and(|to| all.contains_key(&to))) {
            Arc::make_mut(&mut room.value).flags.set(RoomFlag::NO_MOB, true);
        }
    }
}
