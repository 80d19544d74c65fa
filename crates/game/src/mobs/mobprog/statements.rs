//! The `mob` commands, and how they are written. Any other line is an ordinary command.

use super::Fault;
use super::phrase::{Phrase, Target};
use crate::words::{begins, first_word, same};
use runehold_world::Vnum;
use runehold_world::template::Sort;

/// How many times `at` and `force` can wrap one another on a line.
const MOST_WRAPPED: usize = 8;

#[derive(Debug)]
pub enum Statement {
    Ordinary(Phrase),
    Echo(Reach, Phrase),
    Kill(Target),
    Assist(Target),
    Junk(Target),
    LoadMob(Vnum),
    LoadItem(Vnum, Stowage),
    Purge(Target),
    Goto(Place),
    At(Place, Box<Statement>),
    Transfer(Party, Place),
    TransferItem(Target, Place),
    Force(Party, Box<Statement>),
    Cast(String, Target),
    Damage {
        victim: Target,
        least: i32,
        most: i32,
        kills: bool,
    },
    Remember(Target),
    Delay(i32),
    Call(Vnum, [Target; 3]),
    Flee,
    /// Without a vnum, everything.
    Remove(Target, Option<Vnum>),
    Faulty(String),
}

/// Who reads an echo.
#[derive(Debug)]
pub enum Reach {
    Only(Target),
    RoomBut(Target),
    Room,
    NextRooms,
    Area,
    World,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stowage {
    Carried,
    Worn,
    Floor,
}

#[derive(Debug)]
pub enum Place {
    Room(Vnum),
    /// Wherever this is. With nobody, the mob's own room.
    Of(Target),
}

#[derive(Debug)]
pub enum Party {
    Just(Target),
    GroupOf(Target),
    Every(Vnum),
}

/// Something that a line names, and the world must have.
#[derive(Debug)]
pub enum Need {
    Template(Sort, Vnum),
    Mobprog(Vnum),
    Spell(String),
}

impl Need {
    pub fn unmet(&self) -> String {
        match self {
            Self::Template(Sort::Room, vnum) => format!("there is no room {vnum}"),
            Self::Template(Sort::Mob, vnum) => format!("there is no mob {vnum}"),
            Self::Template(Sort::Item, vnum) => format!("there is no item {vnum}"),
            Self::Mobprog(vnum) => format!("there is no mobprog {vnum}"),
            Self::Spell(name) => format!("there is no spell `{name}`"),
        }
    }
}

/// What is left of a line. A reader gives None if the line lacks what it wants.
struct Words<'a> {
    rest: &'a str,
    wrapped: usize,
    /// What was wrong with a wrapped command.
    fault: Option<Fault>,
}

type Reader = fn(&mut Words) -> Option<Statement>;

/// Name, arguments and reader. An abbreviation picks the first that it begins.
const COMMANDS: [(&str, &str, Reader); 29] = {
    use Statement::*;
    [
        ("asound", "<text>", |words| Some(Echo(Reach::NextRooms, words.text()))),
        ("gecho", "<text>", |words| Some(Echo(Reach::World, words.text()))),
        ("zecho", "<text>", |words| Some(Echo(Reach::Area, words.text()))),
        ("kill", "<player>", |words| words.target().map(Kill)),
        ("assist", "<character>", |words| words.target().map(Assist)),
        ("junk", "<item>", |words| words.target().map(Junk)),
        ("echo", "<text>", |words| Some(Echo(Reach::Room, words.text()))),
        ("echoaround", "<character> <text>", |words| Some(Echo(Reach::RoomBut(words.target()?), words.text()))),
        ("echoat", "<character> <text>", |words| Some(Echo(Reach::Only(words.target()?), words.text()))),
        ("mload", "<vnum>", |words| words.vnum().map(LoadMob)),
        ("oload", "<vnum> [level] [room|wear]", |words| Some(LoadItem(words.vnum()?, words.stowage()))),
        ("purge", "[mob|item]", |words| Some(Purge(words.any()))),
        ("goto", "<place>", |words| words.needed_place().map(Goto)),
        ("at", "<place> <command>", |words| Some(At(words.needed_place()?, words.statement()?))),
        ("transfer", "<character|all> [place]", |words| Some(Transfer(Party::Just(words.target()?), words.place()))),
        ("gtransfer", "<character> [place]", |words| Some(Transfer(Party::GroupOf(words.target()?), words.place()))),
        ("otransfer", "<item> <place>", |words| Some(TransferItem(words.target()?, words.needed_place()?))),
        ("force", "<character|all> <command>", |words| Some(Force(Party::Just(words.target()?), words.statement()?))),
        ("gforce", "<character> <command>", |words| Some(Force(Party::GroupOf(words.target()?), words.statement()?))),
        ("vforce", "<vnum> <command>", |words| Some(Force(Party::Every(words.vnum()?), words.statement()?))),
        ("cast", "<spell> [target]", |words| Some(Cast(words.needed()?.to_lowercase(), words.any()))),
        ("damage", "<character|all> <least> <most> [kill]", |words| {
            let (victim, least) = (words.target()?, words.number()?);
            let most = if words.rest.is_empty() { least } else { words.number()? };
            Some(Damage { victim, least, most, kills: !words.rest.is_empty() })
        }),
        ("remember", "<character>", |words| words.target().map(Remember)),
        ("forget", "", |_| Some(Remember(Target::Nobody))),
        ("delay", "<beats>", |words| words.number().map(Delay)),
        ("cancel", "", |_| Some(Delay(0))),
        ("call", "<vnum> [character] [item] [item]", |words| Some(Call(words.vnum()?, [(); 3].map(|()| words.any())))),
        ("flee", "", |_| Some(Flee)),
        ("remove", "<character> <vnum|all>", |words| {
            let victim = words.target()?;
            Some(Remove(victim, if same("all", first_word(words.rest).0) { None } else { Some(words.vnum()?) }))
        }),
    ]
};

/// Merc's commands are `mp` and one of the above, or one of these.
const MERC_COMMANDS: [(&str, &str); 2] = [("ea", "echoat"), ("er", "echoaround")];

impl Statement {
    pub fn read(line: &str) -> Result<Self, Fault> {
        Self::read_wrapped(line, 0)
    }

    fn read_wrapped(line: &str, wrapped: usize) -> Result<Self, Fault> {
        let (opening, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (typed, rest) = match opening.split_at_checked(2) {
            _ if same("mob", opening) => first_word(rest),
            Some((mp, name)) if same("mp", mp) => {
                let merc = MERC_COMMANDS.iter().find(|(short, _)| same(short, name));
                (merc.map_or(name, |(_, name)| name), rest.trim_start())
            }
            _ if opening.starts_with(char::is_alphanumeric) && opening.contains('$') || opening.starts_with('$') => {
                return Err("a variable cannot be a command".to_owned().into());
            }
            _ => return Ok(Self::Ordinary(Phrase::read(line))),
        };
        let command = COMMANDS.iter().find(|(name, ..)| begins(name, typed));
        let unknown = || Fault::unknown("mob command", typed, COMMANDS.iter().map(|(name, ..)| *name));
        let (name, arguments, read) = command.ok_or_else(unknown)?;
        let mut words = Words { rest, wrapped, fault: None };
        let statement = read(&mut words);
        statement.ok_or_else(|| words.fault.unwrap_or_else(|| format!("expected `mob {name} {arguments}`").into()))
    }

    pub fn needs(&self) -> Vec<Need> {
        let own = match self {
            Self::LoadMob(vnum) | Self::Force(Party::Every(vnum), _) => Some(Need::Template(Sort::Mob, *vnum)),
            Self::LoadItem(vnum, _) => Some(Need::Template(Sort::Item, *vnum)),
            Self::Goto(Place::Room(vnum))
            | Self::At(Place::Room(vnum), _)
            | Self::Transfer(_, Place::Room(vnum))
            | Self::TransferItem(_, Place::Room(vnum)) => Some(Need::Template(Sort::Room, *vnum)),
            Self::Call(vnum, _) => Some(Need::Mobprog(*vnum)),
            Self::Cast(spell, _) => Some(Need::Spell(spell.clone())),
            _ => None,
        };
        let wrapped = if let Self::At(_, inner) | Self::Force(_, inner) = self { inner.needs() } else { Vec::new() };
        own.into_iter().chain(wrapped).collect()
    }
}

impl<'a> Words<'a> {
    fn next(&mut self) -> &'a str {
        let word;
        (word, self.rest) = first_word(self.rest);
        word
    }

    fn needed(&mut self) -> Option<&'a str> {
        Some(self.next()).filter(|word| !word.is_empty())
    }

    fn text(&mut self) -> Phrase {
        Phrase::read(self.rest)
    }

    fn any(&mut self) -> Target {
        Target::read(self.next())
    }

    fn target(&mut self) -> Option<Target> {
        self.needed().map(Target::read)
    }

    fn number(&mut self) -> Option<i32> {
        self.next().parse().ok()
    }

    fn vnum(&mut self) -> Option<Vnum> {
        Vnum::try_from(i64::from(self.number()?)).ok()
    }

    fn place(&mut self) -> Place {
        let word = self.next();
        word.parse().map_or_else(|_| Place::Of(Target::read(word)), |vnum| Place::Room(Vnum(vnum)))
    }

    fn needed_place(&mut self) -> Option<Place> {
        (!self.rest.is_empty()).then(|| self.place())
    }

    /// The level is passed over: an item has the level of its template.
    fn stowage(&mut self) -> Stowage {
        match [self.next(), self.next()]
            .into_iter()
            .find_map(|word| word.chars().next().filter(char::is_ascii_alphabetic))
        {
            Some('r' | 'R') => Stowage::Floor,
            Some('w' | 'W') => Stowage::Worn,
            _ => Stowage::Carried,
        }
    }

    fn statement(&mut self) -> Option<Box<Statement>> {
        let inner = match self.rest {
            "" => return None,
            _ if self.wrapped == MOST_WRAPPED => {
                Err(format!("commands are wrapped more than {MOST_WRAPPED} deep").into())
            }
            rest => Statement::read_wrapped(rest, self.wrapped + 1),
        };
        inner.map_err(|fault| self.fault = Some(fault)).ok().map(Box::new)
    }
}
