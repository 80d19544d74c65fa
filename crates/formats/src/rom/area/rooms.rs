//! Rooms and their exits.

use super::Reader;
use super::by_line::{Words, swallows_fields};
use super::fields::{ExitField, RoomField, flags, number};
use super::grammar::{EXIT, ROOM, Section};
use crate::draft::Draft;
use crate::rom::tables::{DIRECTIONS, DOOR_FLAGS, ROOM_FLAGS, SECTORS, lookup_or_keep};
use crate::rom::{Fault, vnum};
use runehold_world::template::{Detail, Door, DoorState, Exit};
use runehold_world::{Direction, DoorFlag, Map, Name, RoomFlag, RoomTemplate, Vnum};
use std::{ops::Range, sync::Arc};

/// ROM's loader, not its files, puts the capital under the law.
const LAWFUL: Range<u32> = 3000..3400;

/// For each kind of door from 1 up: whether it is pickproof, and whether it stops those who pass through doors.
const DOORS: &[(bool, bool)] = &[(false, false), (true, false), (false, true), (true, true)];
/// Envy counts being proof against bashing too.
const ENVY_DOORS: &[(bool, bool)] = &[DOORS[0], DOORS[1], DOORS[0], DOORS[1], DOORS[2], DOORS[3], DOORS[2], DOORS[3]];

impl Reader<'_> {
    pub(super) fn room(&mut self, vnum: Vnum, section: Section) -> Result<Arc<RoomTemplate>, Fault> {
        let mut room = RoomTemplate { vnum, ..RoomTemplate::default() };
        self.fields(ROOM, |reader, field| reader.room_field(field, &mut room))?;
        room.flags.extend((LAWFUL.contains(&vnum.0) && !self.grammar.is_before_rom()).then_some(RoomFlag::LAW));
        self.lettered_lines(|reader| reader.room_line(&mut room, section))?;
        if !self.shape.has_ended {
            let last_text = self.shape.text.clone().map_or("", |span| &self.file.text()[span]);
            if !self.shape.by_line || self.shape.has_departed || swallows_fields(last_text) {
                return Err(self.cursor.expected("one of the letters D, E, H, M, C and O, or `S` to end the room"));
            }
            let end = self.cursor.offset();
            self.warn(end, format!("no `S` ends room {vnum}, before this"));
        }
        // Of two that share a keyword, ROM shows the later.
        room.details.reverse();
        room.extra.extend(std::mem::take(&mut self.shape.extra));
        Ok(Arc::new(room))
    }

    fn room_line(&mut self, room: &mut RoomTemplate, section: Section) -> Result<bool, Fault> {
        let letter = self.marker("DEHMCOSs");
        let next = self.cursor.clone().peek_word();
        match (letter, number(next).is_some()) {
            (Some('D'), true) => self.exit(room, section)?,
            (Some('E'), _) if self.begins_detail() => room.details.push(self.room_detail(room.vnum)?),
            (Some('H'), true) => room.heal_rate = self.cursor.number("the healing rate")?,
            (Some('M'), true) => room.mana_rate = self.cursor.number("the mana rate")?,
            (Some('C'), false) => {
                let clan = Some(self.one_line("the clan")?).filter(|name| !name.is_empty());
                room.clan = clan.map(|name| lookup_or_keep(name, self.rules.clan.keys().copied()));
            }
            (Some('O'), false) => room.owner = self.one_line("the owner")?.to_owned(),
            (Some('S' | 's'), _) if self.is_at_line_end() || next.starts_with('#') => self.shape.has_ended = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn room_field(&mut self, field: RoomField, room: &mut RoomTemplate) -> Result<(), Fault> {
        match field {
            RoomField::Name => room.name = self.phrase("the room's name")?.to_owned(),
            RoomField::Description => room.description = self.text("the description")?.to_owned(),
            RoomField::AreaNumber if self.shape.by_line => drop(self.word("the area number")?),
            RoomField::AreaNumber => drop(self.cursor.number::<i64>("the area number")?),
            RoomField::Flags => {
                room.flags = ROOM_FLAGS.shared_flags(self.cursor.flags("the room's flags")?, self.grammar.shared.room)
            }
            RoomField::Sector if !self.shape.by_line => room.sector = SECTORS.name(self.cursor.number("the sector")?),
            RoomField::Sector => {
                let word = self.word("the sector")?.to_owned();
                let named = || lookup_or_keep(word.trim_start_matches("water_"), self.rules.sector.keys().copied());
                let is_letters = word.len() < 3 || number(&word).is_some();
                room.sector =
                    number(&word).or(flags(&word).filter(|_| is_letters)).map_or_else(named, |it| SECTORS.name(it));
            }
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

    /// Forks number the directions after ROM's six in their own ways, so only the owner can name them.
    pub(super) fn direction(&self, number: i64) -> Direction {
        let named =
            usize::try_from(number).ok().and_then(|number| self.settings.directions.get(number.checked_sub(6)?));
        named.map_or_else(|| DIRECTIONS.name(number), |name| Direction::new(name))
    }

    fn exit(&mut self, room: &mut RoomTemplate, section: Section) -> Result<(), Fault> {
        let (start, number) = (self.cursor.offset(), self.cursor.number("the direction")?);
        let direction = self.direction(number);
        let description = self.text("the exit's description")?.to_owned();
        let keywords = self.phrase("the exit's keywords")?.to_owned();
        let (mut code, mut are_bits, mut key, mut to) = (0, section == Section::EditedRooms, None, None);
        let mut read = |reader: &mut Self, field| {
            match field {
                // ROM needs no space before a minus sign.
                ExitField::Door if matches!(reader.cursor.peek_word().as_bytes(), [b'0'..=b'9', b'-', b'1']) => {
                    code = reader.cursor.letter("the kind of door")?.to_digit(10).unwrap_or(0).into();
                }
                ExitField::Door => {
                    are_bits |= reader.cursor.peek().is_some_and(char::is_alphabetic);
                    code = if reader.shape.by_line {
                        reader.cursor.flags("the kind of door")
                    } else {
                        reader.cursor.number("the kind of door")
                    }?;
                }
                ExitField::Key => key = vnum(reader.cursor.number("the key")?),
                ExitField::Destination => {
                    to = vnum(reader.cursor.number::<i32>("the room that the exit leads to")?.into())
                }
            }
            Ok(())
        };
        let code_at = self.cursor.next_offset();
        if self.shape.by_line {
            let line = Words::take(&mut self.cursor.clone());
            if line.words.len() < 2 || swallows_fields(&description) || keywords.contains('\n') {
                return Err(self.cursor.expected("the kind of door, the key and the room"));
            }
            self.line(EXIT, &line, &mut read)?;
        } else {
            EXIT.iter().try_for_each(|&field| read(self, field))?;
            if !self.is_complete() {
                return Err(self.cursor.expected("the end of the exit"));
            }
        }
        let door = if are_bits && code & 1 == 1 { Some(door_of_bits(code)) } else { self.door_of_kind(code) };
        if door.is_none() && code != 0 {
            let message = format!("room {}: there is no kind of door {code}, so the exit has no door", room.vnum);
            self.warn_once("kind of door", code_at, message);
            room.extra.insert(format!("door_{direction}"), code.to_string());
        }
        let door = door.map(|door| Door { key, ..door });
        if room.exits.insert(direction, Exit { to, keywords, description, door }).is_some() {
            self.warn(start, format!("room {}: this replaces an earlier exit {direction}", room.vnum));
        }
        Ok(())
    }

    fn door_of_kind(&self, kind: i64) -> Option<Door> {
        let kinds = if self.grammar.is_before_rom() { ENVY_DOORS } else { DOORS };
        let &(pickproof, nopass) = kinds.get(usize::try_from(kind).ok()?.checked_sub(1)?)?;
        let flags = [pickproof.then_some(DoorFlag::PICKPROOF), nopass.then_some(DoorFlag::NOPASS)];
        Some(Door { flags: flags.into_iter().flatten().collect(), ..Door::default() })
    }
}

fn door_of_bits(bits: i64) -> Door {
    let state = [DoorState::Open, DoorState::Closed, DoorState::Open, DoorState::Locked][(bits >> 1 & 3) as usize];
    Door { state, key: None, flags: DOOR_FLAGS.flags(bits) }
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
