//! The sections with a record on each line: resets, shops and specials. What follows a line's fields is a comment.

use super::Reader;
use crate::draft::{Placed, Step, Trade};
use crate::rom::tables::{DIRECTIONS, ITEM_TYPES, SLOTS, lookup_or_keep};
use crate::rom::{Cursor, Fault};
use runehold_world::Vnum;
use runehold_world::template::{DoorState, Reset, Shop};

impl<'a> Reader<'a> {
    pub(super) fn resets(&mut self) {
        while let Some(Placed { span, value: line }) = self.next_line("S") {
            let step = match reset(line) {
                Ok(reset) => Some(Step::Reset(reset)),
                Err(fault) => {
                    self.leave_out("reset", span.start, &fault);
                    could_make_a_mob(line).then_some(Step::UnreadMob)
                }
            };
            self.draft.resets.extend(step.map(|value| Placed { span, value }));
        }
    }

    pub(super) fn shops(&mut self) {
        self.trades("shop", "0", |line| shop(&mut numbers(line)));
    }

    pub(super) fn specials(&mut self) {
        let known = &self.rules.names.specials;
        self.trades("special", "S", |line| {
            let mut line = Cursor::on_line(line.split('*').next().unwrap_or_default());
            if line.peek() != Some('M') {
                return Err(line.expected("`M`, or `S` to end the section"));
            }
            line.letter("`M`")?;
            Ok((line.number("the mob")?, Trade::Special(lookup_or_keep(line.word("the special")?, known.iter()))))
        });
    }

    fn trades(&mut self, sort: &str, ending: &str, read: impl Fn(&str) -> Result<(Vnum, Trade), Fault>) {
        while let Some(Placed { span, value: line }) = self.next_line(ending) {
            match read(line) {
                Ok(value) => self.draft.trades.push(Placed { span, value }),
                Err(fault) => self.leave_out(sort, span.start, &fault),
            }
        }
    }

    /// The next line that is no comment, until the section's ending. A line that the file stops in is not trusted.
    fn next_line(&mut self, ending: &str) -> Option<Placed<&'a str>> {
        while self.section_goes_on(ending) {
            let start = self.cursor.offset();
            if self
                .cursor
                .peek_word()
                .strip_prefix(ending)
                .is_some_and(|after| after.is_empty() || after.starts_with('*'))
            {
                self.cursor.seek(start + ending.len());
                if self.cursor.peek().is_some_and(|next| next != '#') {
                    self.cursor.seek(start);
                    self.cursor.rest_of_line();
                }
                return None;
            }
            let line = self.cursor.rest_of_line();
            if !line.starts_with('*') && self.cursor.offset() > start + line.len() {
                return Some(Placed { span: start..start + line.len(), value: line });
            }
        }
        None
    }

    fn leave_out(&mut self, sort: &str, offset: usize, fault: &Fault) {
        self.diagnostics.error(self.file, offset, format!("this {sort} is left out: {}", fault.message));
    }
}

/// A comment may follow the last number with no space between.
fn numbers(line: &str) -> Cursor<'_> {
    Cursor::on_line(line.split(['*', ';', '(', '/']).next().unwrap_or_default())
}

/// An `M` line, or a line as long as one whose letter is spoilt.
fn could_make_a_mob(line: &str) -> bool {
    let numbers = line.split_whitespace().filter(|word| word.parse::<i64>().is_ok()).count();
    line.starts_with(['M', 'm']) || (!line.starts_with(['O', 'P', 'G', 'E', 'D', 'R']) && numbers >= 5)
}

fn reset(line: &str) -> Result<Reset, Fault> {
    let unknown =
        || Cursor::on_line(line).expected("one of the letters M, O, P, G, E, D and R, or `S` to end the section");
    let (letter, rest) =
        line.split_at_checked(1).filter(|(letter, _)| "MOPGEDR".contains(letter)).ok_or_else(unknown)?;
    let line = &mut numbers(rest);
    line.number::<i64>("a number after the letter")?;
    Ok(match letter {
        "M" => {
            let (mob, limit) = (line.number("the mob")?, count(line, "the world limit")?);
            Reset::Mob {
                mob,
                limit: Some(limit),
                room: line.number("the room")?,
                room_limit: count(line, "the room limit")?,
            }
        }
        "O" => {
            let (item, _) = (line.number("the item")?, item_limit(line)?);
            Reset::Item { item, room: line.number("the room")? }
        }
        "P" => Reset::Put {
            item: line.number("the item")?,
            limit: item_limit(line)?,
            container: line.number("the container")?,
            count: count(line, "the count")?,
        },
        "G" | "E" => {
            let (item, limit) = (line.number("the item")?, item_limit(line)?.filter(|&limit| limit > 0));
            let slot = if letter == "E" { line.number("the wear slot")? } else { -1 };
            Reset::Give { item, limit, slot: (slot != -1).then(|| SLOTS.name(slot)) }
        }
        "D" => Reset::Door {
            room: line.number("the room")?,
            direction: DIRECTIONS.name(line.number("the direction")?),
            state: match line.number::<i64>("the door's state")? {
                0 => DoorState::Open,
                1 => DoorState::Closed,
                2 => DoorState::Locked,
                other => return Err(Fault::new(0, format!("a door's state is 0, 1 or 2, not {other}"))),
            },
        },
        _ => Reset::Shuffle { room: line.number("the room")?, directions: count(line, "the number of directions")? },
    })
}

/// To ROM, less than none is none.
fn count(line: &mut Cursor, what: &str) -> Result<u32, Fault> {
    Ok(line.number::<i32>(what)?.try_into().unwrap_or(0))
}

/// Areas from before ROM had limits hold large numbers here, which ROM reads as 6.
fn item_limit(line: &mut Cursor) -> Result<Option<u32>, Fault> {
    Ok(match line.number::<i32>("the world limit")? {
        -1 => None,
        51.. => Some(6),
        limit => Some(limit.try_into().unwrap_or(0)),
    })
}

fn shop(line: &mut Cursor) -> Result<(Vnum, Trade), Fault> {
    let (keeper, mut shop) = (line.number("the shopkeeper, or 0 to end the section")?, Shop::default());
    for _ in 0..5 {
        let item_type = line.number("an item type, or 0")?;
        shop.buys.extend((item_type > 0).then(|| ITEM_TYPES.name(item_type)));
    }
    (shop.sells_at, shop.buys_at) = (line.number("the selling percentage")?, line.number("the buying percentage")?);
    shop.hours = [line.number("the opening hour")?, line.number("the closing hour")?];
    Ok((keeper, Trade::Shop(shop)))
}
