//! The sections with a record on each line: resets, shops and specials. What follows a line's fields is a comment.

use super::Reader;
use crate::draft::{Placed, Step, Trade};
use crate::rom::tables::{ITEM_TYPES, SLOTS, lookup_or_keep};
use crate::rom::{Cursor, Fault};
use runehold_world::template::{DoorState, Reset, Shop};
use runehold_world::{Name, Slot, Vnum};

impl<'a> Reader<'a> {
    pub(super) fn resets(&mut self) {
        let lines: Vec<_> = std::iter::from_fn(|| self.next_line("S")).collect();
        // Before ROM 2.4, `M` and `P` had one number fewer, and the remark in its place may begin with a number.
        let is_only_numbers = |line: &str| {
            let count = leading_numbers(&line[1..]).len();
            count > 4 && (count == numbers(&line[1..]).rest().split_whitespace().count())
        };
        let mobs = lines.iter().filter(|line| line.value.starts_with('M'));
        let are_long = !self.grammar.is_before_rom_24() || mobs.clone().all(|line| is_only_numbers(line.value));
        for Placed { span, value: line } in lines {
            let step = match self.reset(line, are_long) {
                Ok(Some(reset)) => Some(Step::Reset(reset)),
                outcome => {
                    match outcome {
                        Err(fault) => self.leave_out("reset", span.start, &fault),
                        _ => self.keep_unknown("resets", span.start, line),
                    }
                    could_make_a_mob(line).then_some(Step::UnreadMob)
                }
            };
            self.draft.resets.extend(step.map(|value| Placed { span, value }));
        }
    }

    pub(super) fn shops(&mut self) {
        while let Some(Placed { span, value: line }) = self.next_line("0") {
            match shop(line) {
                Ok(value) => self.draft.trades.push(Placed { span, value }),
                Err(fault) => self.leave_out("shop", span.start, &fault),
            }
        }
    }

    pub(super) fn specials(&mut self) {
        let known = &self.rules.names.specials;
        while let Some(Placed { span, value: line }) = self.next_line("S") {
            let Some(rest) = line.strip_prefix('M') else {
                self.keep_unknown("specials", span.start, line);
                continue;
            };
            let mut words = Cursor::on_line(rest.split('*').next().unwrap_or_default());
            let mut read = || {
                Ok((words.number("the mob")?, Trade::Special(lookup_or_keep(words.word("the special")?, known.iter()))))
            };
            match read() {
                Ok(value) => self.draft.trades.push(Placed { span, value }),
                Err(fault) => self.leave_out("special", span.start, &fault),
            }
        }
    }

    fn keep_unknown(&mut self, section: &str, offset: usize, line: &str) {
        let letter: String = line.chars().take(1).collect();
        let message = format!("{section} that begin with `{letter}` are not understood, and are kept as extra data");
        self.warn_once(&message.clone(), offset, message);
        self.keep_in_area(section, &format!("{line}\n"));
    }

    /// The next line that is no comment, until the section's ending. A line that the file stops in is not trusted.
    pub(super) fn next_line(&mut self, ending: &str) -> Option<Placed<&'a str>> {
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

    pub(super) fn leave_out(&mut self, sort: &str, offset: usize, fault: &Fault) {
        self.error(offset, format!("this {sort} is left out: {}", fault.message));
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

fn leading_numbers(line: &str) -> Vec<i64> {
    let mut line = numbers(line);
    std::iter::from_fn(|| line.number("").ok()).collect()
}

impl Reader<'_> {
    /// Nothing if its letter is not one of ROM's.
    fn reset(&self, line: &str, is_long: bool) -> Result<Option<Reset>, Fault> {
        let is_known =
            |&(letter, rest): &(&str, &str)| "MOPGEDR".contains(letter) && !rest.starts_with(char::is_alphabetic);
        let Some((letter, rest)) = line.split_at_checked(1).filter(is_known) else { return Ok(None) };
        let line = &mut numbers(rest);
        line.number::<i64>("a number after the letter")?;
        let last_count = |line: &mut Cursor| count(line, "").ok().filter(|_| is_long);
        // Merc has a place for an item's limit, but pays it no heed.
        let item_limit =
            |line: &mut Cursor| Ok::<_, Fault>(item_limit(line)?.filter(|_| !self.grammar.is_before_rom()));
        Ok(Some(match letter {
            "M" => {
                let (mob, limit, room) =
                    (line.number("the mob")?, count(line, "the world limit")?, line.number("the room")?);
                Reset::Mob { mob, limit: Some(limit), room, room_limit: last_count(line).unwrap_or(limit) }
            }
            "O" => {
                let (item, _) = (line.number("the item")?, item_limit(line)?);
                Reset::Item { item, room: line.number("the room")? }
            }
            "P" => {
                let (item, limit, container) =
                    (line.number("the item")?, item_limit(line)?, line.number("the container")?);
                let count = last_count(line);
                Reset::Put { item, container, count: count.unwrap_or(1), limit: limit.filter(|_| count.is_some()) }
            }
            "G" | "E" => {
                let (item, limit) = (line.number("the item")?, item_limit(line)?.filter(|&limit| limit > 0));
                let slot = match if letter == "E" { line.number("the wear slot")? } else { -1 } {
                    -1 => None,
                    slot if slot < self.grammar.slots => Some(SLOTS.name(slot)),
                    slot => Some(Slot::new(&format!("slot_{slot}"))),
                };
                Reset::Give { item, limit, slot }
            }
            "D" => Reset::Door {
                room: line.number("the room")?,
                direction: self.direction(line.number("the direction")?),
                state: match line.number::<i64>("the door's state")? {
                    0 => DoorState::Open,
                    1 => DoorState::Closed,
                    2 => DoorState::Locked,
                    other => return Err(Fault::new(0, format!("a door's state is 0, 1 or 2, not {other}"))),
                },
            },
            _ => {
                Reset::Shuffle { room: line.number("the room")?, directions: count(line, "the number of directions")? }
            }
        }))
    }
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

/// Forks differ in how many item types come before the two percentages and the two hours.
fn shop(line: &str) -> Result<(Vnum, Trade), Fault> {
    let keeper = numbers(line).number("the shopkeeper, or 0 to end the section")?;
    let all: Vec<i32> =
        leading_numbers(line)[1..].iter().map(|&number| number.try_into().unwrap_or(i32::MAX)).collect();
    let are_terms =
        |&types: &usize| matches!(all.get(types..types + 4), Some([50..=i32::MAX, 1..=i32::MAX, 0..=24, 1..=24]));
    let types = if all.len() == 9 { Some(5) } else { [5].into_iter().chain(0..all.len()).find(are_terms) };
    let unclear =
        || Fault::new(0, format!("it has {} numbers where ROM has 10, and its prices are not certain", all.len() + 1));
    let (types, terms) = all.split_at(types.ok_or_else(unclear)?);
    let buys = types.iter().filter(|&&number| number > 0).map(|&number| ITEM_TYPES.name(number.into())).collect();
    let shop = Shop { buys, sells_at: terms[0], buys_at: terms[1], hours: [terms[2], terms[3]], ..Shop::default() };
    Ok((keeper, Trade::Shop(shop)))
}
