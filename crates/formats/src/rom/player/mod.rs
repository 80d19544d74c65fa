//! ROM's player files. Reading does all that can fail and touches no world, so a character is imported whole or
//! not at all.

mod affects;
mod colours;
mod items;
mod password;
mod pet;
mod sections;
mod sheet;

pub use password::StoredPassword;

use super::Fault;
use crate::{Diagnostic, Diagnostics, ImportSettings, Severity, TextFile};
use affects::Lasting;
use items::Belonging;
use runehold_world::*;
use sections::Sections;

const NAME_LETTERS: std::ops::RangeInclusive<usize> = 2..=32;

/// A character read from a file, and not yet in any world.
#[derive(Debug)]
pub struct RomPlayer {
    password: StoredPassword,
    rank: Rank,
    room: Option<Vnum>,
    own: Creature,
    items: Vec<Belonging>,
    pet: Option<Creature>,
}

#[derive(Debug)]
struct Creature {
    character: Character,
    effects: Vec<Lasting>,
}

/// What each part of a file is read against, and what it had to assume.
struct Import<'a> {
    rules: &'a Ruleset,
    content: &'a Content,
    warnings: Vec<Fault>,
}

/// Reads the file at `name`, a path from the world's folder. Gives nothing for a damaged file, with an error, or
/// for one that is no character's.
pub fn read(
    name: &str,
    bytes: &[u8],
    settings: &ImportSettings,
    rules: &Ruleset,
    content: &Content,
    diagnostics: &mut Diagnostics,
) -> Option<RomPlayer> {
    let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    if let Err(why) = recognise(file_name, bytes) {
        why.into_iter().for_each(|(severity, why)| diagnostics.push(Diagnostic::about(severity, name, why)));
        return None;
    }
    let file = TextFile::imported(name, bytes, settings, diagnostics);
    let mut import = Import { rules, content, warnings: Vec::new() };
    let outcome = Sections::read(file.text()).and_then(|sections| import.player(file_name, sections));
    let player = outcome.map_err(|Fault { offset, message }| {
        let message = format!("{message}; this character is not imported");
        diagnostics.push(located(Severity::Error, &file, offset, &message));
    });
    let player = player.ok()?;
    for Fault { offset, message } in import.warnings {
        diagnostics.once(&message, || located(Severity::Warning, &file, offset, &message));
    }
    player
}

/// Turns away what else lies in a player folder, with what there is to say about it.
fn recognise(file_name: &str, bytes: &[u8]) -> Result<(), Option<(Severity, &'static str)>> {
    let has = |mark: &[u8]| bytes.windows(mark.len()).any(|window| window.eq_ignore_ascii_case(mark));
    let is_marked = has(b"#PLAYER") || has(b"\n#END");
    let is_unreadable = bytes.trim_ascii().is_empty() || bytes.starts_with(b"#") || bytes.contains(&0);
    if file_name.strip_suffix(".gz").is_some_and(is_name) {
        Err(Some((Severity::Error, "this character is compressed, and is not imported: run gunzip on it")))
    } else if file_name.contains(['.', '~']) {
        let is_copy = is_marked && !file_name.starts_with('.');
        Err(is_copy.then_some((Severity::Warning, "skipped: a player file is named after its character alone")))
    } else if is_marked || (is_unreadable && is_as_rom_names(file_name)) {
        Ok(())
    } else {
        Err(Some((Severity::Warning, "skipped: this is not a player file")))
    }
}

fn is_name(name: &str) -> bool {
    NAME_LETTERS.contains(&name.chars().count()) && name.chars().all(char::is_alphabetic)
}

/// ROM looks for a character under their name with one capital.
fn is_as_rom_names(name: &str) -> bool {
    is_name(name) && name.chars().enumerate().all(|(at, letter)| letter.is_uppercase() == (at == 0))
}

/// A password never reaches a log, whichever line is to blame.
fn located(severity: Severity, file: &TextFile, offset: usize, message: &str) -> Diagnostic {
    let mut diagnostic = Diagnostic::at(severity, file, offset, message);
    if diagnostic.source.trim_start().to_ascii_lowercase().starts_with("pass") {
        diagnostic.source = "Pass (not shown)".into();
    }
    diagnostic
}

impl Import<'_> {
    fn warn(&mut self, offset: usize, message: impl Into<String>) {
        self.warnings.push(Fault::new(offset, message));
    }

    /// Keeps a name that the ruleset lacks, and says so.
    fn kept<N: Name, Rule>(&mut self, offset: usize, name: N, defined: &Map<N, Rule>) -> N {
        if !defined.contains_key(&name) {
            self.warn(offset, format!("the ruleset has no {} `{name}`; it is kept until one defines it", N::KIND));
        }
        name
    }

    fn named<N: Name, Rule>(&mut self, offset: usize, word: &str, defined: &Map<N, Rule>) -> N {
        self.kept(offset, super::tables::lookup_or_keep(word, defined.keys().copied()), defined)
    }

    /// ROM finds a character by the file's name, whatever name is inside. A file that it could not find, and that
    /// holds someone else's name, is a stray copy.
    fn name(&mut self, file_name: &str, section: &mut sections::Section) -> Result<Option<String>, Fault> {
        let field = section.take("Name");
        let (offset, inside) = field.as_ref().map_or((section.offset, file_name), |it| (it.offset, it.text(0).trim()));
        if !is_name(inside) {
            let (least, most) = NAME_LETTERS.into_inner();
            return Err(Fault::new(
                offset,
                format!("nobody could log in with this name: use {least} to {most} letters"),
            ));
        }
        if inside.to_lowercase() == file_name.to_lowercase() || file_name.contains(char::REPLACEMENT_CHARACTER) {
            return Ok(Some(inside.to_owned()));
        }
        let name = is_as_rom_names(file_name).then(|| file_name.to_owned());
        let outcome = if name.is_some() { "the character takes the file's name" } else { "it is skipped as a copy" };
        self.warn(offset, format!("the file {file_name} holds {inside}, so {outcome}"));
        Ok(name)
    }

    fn player(&mut self, file_name: &str, sections: Sections) -> Result<Option<RomPlayer>, Fault> {
        let Sections { mut player, items, pet, others } = sections;
        let Some(name) = self.name(file_name, &mut player)? else { return Ok(None) };
        let password = self.password(&name, &mut player);
        let room = player.take("Room").and_then(|field| {
            let room = super::vnum(field.number(0)).filter(|room| self.content.rooms().contains_key(room));
            if room.is_none() {
                self.warn(field.offset, "no area has this room, so the character starts at the recall point");
            }
            room
        });
        let items = self.belongings(items)?;
        let pet = pet.map(|pet| self.pet(pet)).transpose()?;
        let (own, rank) = self.sheet(name, player, others, &items);
        Ok(Some(RomPlayer { password, rank, room, own, items, pet }))
    }
}

impl RomPlayer {
    pub fn name(&self) -> &str {
        self.own.character.name()
    }

    pub fn password(&self) -> &StoredPassword {
        &self.password
    }

    /// Opens the character's account, and leaves them shelved with all that is theirs. The caller sees to it that
    /// no account has the name.
    pub fn install(self, world: &mut World, password: Password) -> Id {
        let name = self.name().to_owned();
        let room = self.room.and_then(|room| world.find_room(room));
        let room = room.unwrap_or_else(|| world.place_or_first(world.ruleset().places.recall));
        let id = self.own.install(world, room);
        items::install(self.items, world, id);
        let pet = self.pet.map(|mut pet| {
            pet.character.master = Some(id);
            pet.install(world, room)
        });
        let now = world.now();
        if let Some(player) = world.player_mut(id) {
            (player.pet, player.entered) = (pet, now);
        }
        world.set_account(Account { character: id, name, password, rank: self.rank });
        world.shelve(id);
        id
    }
}

impl Creature {
    fn install(self, world: &mut World, room: Id) -> Id {
        let id = world.create(self.character, room);
        self.effects.into_iter().for_each(|effect| effect.install(world, id));
        id
    }
}
