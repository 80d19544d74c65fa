//! From a line to a command. A typed word picks the first entry of the ruleset's table that it begins and that the
//! character may use; then an item's own verb, if there is no such entry; then a social.

use crate::commands::{self, Command};
use crate::words::{begins, first_word, same};
use crate::{Game, Reply, Scripts, actions};
use runehold_rules::stats;
use runehold_session::SessionId;
use runehold_text::escape;
use runehold_world::ruleset::CommandRule;
use runehold_world::{Direction, Id, Name, PlayerFlag, Position, Rank, Ruleset, World};
use std::rc::Rc;

pub(crate) struct CommandTable(Vec<Entry>);

pub(crate) struct Entry {
    pub name: String,
    pub rule: CommandRule,
    /// None for a name that only keeps its place in the table.
    pub code: Option<Code>,
}

pub(crate) enum Code {
    BuiltIn(&'static Command),
    Script(String),
    Walk(Direction),
}

/// Whose idea a command was.
#[derive(Clone, Copy, PartialEq)]
enum Will {
    Own,
    /// It has no staff power, and cannot touch the player's account or settings.
    Compelled,
}

impl CommandTable {
    pub fn new(ruleset: &Ruleset, scripts: &dyn Scripts) -> Self {
        let code = |name: &str| match Direction::find(name).filter(|name| ruleset.direction.contains_key(name)) {
            _ if scripts.has_command(name) => Some(Code::Script(name.to_owned())),
            Some(direction) => Some(Code::Walk(direction)),
            None => commands::named(name).map(Code::BuiltIn),
        };
        let entry = |(name, rule): (&String, &CommandRule)| {
            let own = || scripts.has_command(name).then(|| Code::Script(name.clone()));
            let code = own().or_else(|| code(rule.runs.as_ref().unwrap_or(name)));
            Entry { name: name.clone(), rule: rule.clone(), code }
        };
        Self(ruleset.command.iter().map(entry).collect())
    }

    /// Those that a character may use, in order.
    pub fn open_to<'a>(&'a self, world: &'a World, who: Id) -> impl Iterator<Item = &'a Entry> {
        self.0.iter().filter(move |entry| entry.is_open_to(world, who, Will::Own))
    }

    fn find(&self, world: &World, who: Id, will: Will, typed: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| begins(&entry.name, typed) && entry.is_open_to(world, who, will))
    }
}

impl Entry {
    fn is_open_to(&self, world: &World, who: Id, will: Will) -> bool {
        let rank = || if will == Will::Own { world.rank(who) } else { Rank::PLAYER };
        (self.rule.level == 0 || world.character(who).is_some_and(|character| character.level() >= self.rule.level))
            && (self.rule.rank == Rank::PLAYER || world.ruleset().outranks(rank(), self.rule.rank))
    }

    pub fn help(&self) -> &str {
        match &self.code {
            Some(Code::BuiltIn(command)) if self.rule.help.is_empty() => command.help,
            Some(Code::Walk(_)) if self.rule.help.is_empty() => "Walks in that direction.",
            _ => &self.rule.help,
        }
    }
}

/// A leading sign, such as the `'` of `'hello`, is a command by itself.
fn split_command(line: &str) -> (&str, &str) {
    match line.trim().chars().next().filter(|sign| !sign.is_alphanumeric()) {
        Some(sign) => line.trim().split_at(sign.len_utf8()),
        None => first_word(line),
    }
}

impl Game {
    pub(crate) fn obey_typed(&mut self, id: SessionId, who: Id, mut line: String) {
        let Some(session) = self.sessions.get_mut(&id) else { return };
        let (typed, words) = split_command(&line);
        if line.trim() == "!" {
            line.clone_from(&session.last_line);
        } else if !typed.is_empty() && (words.is_empty() || !begins("password", typed)) {
            session.last_line.clone_from(&line);
        }
        let (typed, words) = first_word(&line);
        let aliases = self.world.player(who).map(|player| &player.aliases);
        if let Some((_, meaning)) = aliases.and_then(|aliases| aliases.iter().find(|(alias, _)| same(alias, typed))) {
            line = format!("{meaning} {words}");
        }
        self.obey(who, &line, Will::Own);
    }

    /// Has a character carry out a line at once, as a script or a mobprog would.
    pub fn compel(&mut self, who: Id, line: &str) {
        self.obey(who, line, Will::Compelled);
    }

    fn obey(&mut self, who: Id, line: &str, will: Will) {
        if let Err(refusal) = self.interpret(who, line, will) {
            self.refuse(who, &refusal);
        }
    }

    fn interpret(&mut self, who: Id, line: &str, will: Will) -> Reply {
        let (typed, words) = split_command(line);
        let words = words.trim_start();
        if typed.is_empty() {
            return Ok(());
        }
        if stats::player_is(&self.world, who, PlayerFlag::FREEZE) {
            return Err("Staff have frozen you, and you can do nothing.".into());
        }
        crate::living::stealth::break_cover(self, who);
        let table = Rc::clone(&self.commands);
        let entry = table.find(&self.world, who, will, typed);
        // An item's verb beats an abbreviation, but never a command's whole name.
        if entry.is_none_or(|entry| !words.is_empty() && entry.name.len() > typed.len())
            && let Some(reply) = commands::equipment::own_verb(self, who, typed, words)
        {
            return reply;
        }
        let Some(entry) = entry else {
            return commands::speech::social(self, who, typed, words)
                .unwrap_or_else(|| Err("That is not a command. Try 'commands', or 'help'.".into()));
        };
        let name = || escape(&entry.name);
        let code = entry.code.as_ref().ok_or_else(|| format!("This game has no '{}' command.", name()))?;
        if entry.rule.whole_word && !same(&entry.name, typed) {
            return Err(format!("If you mean '{}', type all of it.", name()).into());
        }
        require_position(&self.world, who, entry.rule.position)?;
        match code {
            Code::BuiltIn(command) if command.personal && will == Will::Compelled => {
                Err("Nobody can make you do that.".into())
            }
            Code::BuiltIn(command) => (command.run)(self, who, words),
            Code::Walk(direction) => actions::movement::walk(self, who, *direction),
            Code::Script(name) => {
                Rc::clone(&self.scripts).command(self, name, who, words);
                Ok(())
            }
        }
    }
}

pub(crate) fn require_position(world: &World, who: Id, least: Position) -> Reply {
    Err(match world.vitals(who).ok_or(crate::GONE)?.position {
        position if position >= least => return Ok(()),
        Position::Dead => "The dead can do very little.",
        Position::Dying | Position::Incapacitated => "Your wounds are too grave for that.",
        Position::Stunned => "Your head is still spinning.",
        Position::Sleeping => "You are asleep. Try 'wake'.",
        Position::Resting | Position::Sitting => "You would have to stand up first.",
        Position::Fighting | Position::Standing => "Not while you are still fighting!",
    }
    .into())
}
