//! From a line to a command. A typed word picks the first entry of the ruleset's table that it begins and that the
//! character may use; then an item's own verb, if there is no such entry; then a social.

use crate::commands::{self, Command};
use crate::society::{snooping, wiznet};
use crate::words::{begins, first_word, same};
use crate::{Game, Reply, Scripts, actions, naming};
use runehold_rules::stats;
use runehold_session::{Body, SessionId};
use runehold_text::{Text, escape};
use runehold_world::ruleset::CommandRule;
use runehold_world::{Direction, Id, Name, PlayerFlag, Position, Rank, Ruleset, World};
use std::{borrow::Cow, rc::Rc};

/// How deep commands such as `at` and `force` may give further commands.
const MOST_NESTED: usize = 24;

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
    Channel(String),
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
            None if ruleset.channel.contains_key(name) => Some(Code::Channel(name.to_owned())),
            None => commands::named(name).map(Code::BuiltIn),
        };
        let entry = |(name, rule): (&String, &CommandRule)| {
            let own = || scripts.has_command(name).then(|| Code::Script(name.clone()));
            let code = own().or_else(|| code(rule.runs.as_ref().unwrap_or(name)));
            let mut rule = rule.clone();
            if let Some(Code::Channel(channel)) = code.as_ref().filter(|_| rule.help.is_empty()) {
                rule.help = commands::speech::channel_help(channel, &ruleset.channel[channel]);
            }
            Entry { name: name.clone(), rule, code }
        };
        let is_on = |(_, rule): &(&String, &CommandRule)| {
            !rule.off && !rule.runs.as_ref().and_then(|real| ruleset.command.get(real)).is_some_and(|real| real.off)
        };
        Self(ruleset.command.iter().filter(is_on).map(entry).collect())
    }

    /// Those that a character may use, in order.
    pub fn open_to<'a>(&'a self, game: &'a Game, who: Id) -> impl Iterator<Item = &'a Entry> {
        let rank = game.rank_behind(who);
        self.0.iter().filter(move |entry| entry.is_open_to(&game.world, who, rank))
    }

    fn find(&self, world: &World, who: Id, rank: Rank, typed: &str) -> Option<&Entry> {
        let is_whole = |entry: &&Entry| entry.name.len() == typed.len();
        let is_meant = |entry: &&Entry| begins(&entry.name, typed) && (!entry.rule.unabbreviated || is_whole(entry));
        let mut matches = self.0.iter().filter(|entry| is_meant(entry) && entry.is_open_to(world, who, rank));
        let first = matches.next()?;
        let scripted = || matches.find(|entry| is_whole(entry) && matches!(entry.code, Some(Code::Script(_))));
        Some(first).filter(is_whole).or_else(scripted).or(Some(first))
    }
}

impl Entry {
    fn is_open_to(&self, world: &World, who: Id, rank: Rank) -> bool {
        (self.rule.level == 0 || world.character(who).is_some_and(|character| character.level() >= self.rule.level))
            && (self.rule.rank == Rank::PLAYER || world.ruleset().outranks(rank, self.rule.rank))
    }

    /// The command that it is a name for.
    fn real_name(&self) -> &str {
        self.rule.runs.as_ref().unwrap_or(&self.name)
    }

    /// As much of its words as others may read. ROM's players type their passwords after the command, by habit.
    fn quotable<'a>(&self, words: &'a str) -> &'a str {
        let is_suspect = |word: &str| {
            let word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
            same(word, "pa") || begins(word, "pas")
        };
        match self.real_name() {
            "password" | "delete" => "",
            "at" | "force" | "order" | "alias" | "prefix" => {
                let safe = words.split_inclusive(' ').take_while(|word| !is_suspect(word));
                &words[..safe.map(str::len).sum()]
            }
            _ => words,
        }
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

/// Whether a line is the `password` or `delete` command with words after it.
pub(crate) fn holds_password(line: &str) -> bool {
    let (typed, words) = split_command(line);
    (typed.len() > 1 && begins("password", typed) || same("delete", typed)) && !words.is_empty()
}

impl Game {
    pub(crate) fn obey_typed(&mut self, id: SessionId, who: Id, mut line: String) {
        let aliases = self.world.player(self.player_behind(who)).map(|player| &player.aliases);
        let Some(session) = self.sessions.get_mut(&id).filter(|_| !line.trim().is_empty()) else { return };
        if line.trim() == "!" {
            line.clone_from(&session.last_line);
        }
        let mut meant = Cow::from(&line);
        if !session.prefix.is_empty() && !same("prefix", first_word(&line).0) {
            meant = format!("{} {line}", session.prefix).into();
        }
        let (typed, words) = first_word(&meant);
        if let Some((_, meaning)) = aliases.and_then(|aliases| aliases.iter().find(|(alias, _)| same(alias, typed))) {
            meant = format!("{meaning} {words}").into();
        }
        if !holds_password(&meant) {
            session.last_line.clone_from(&line);
        }
        if let Some(editor) = crate::editors::claimant(self, id, &meant) {
            meant = format!("{editor} {meant}").into();
        }
        self.obey(who, &meant, Will::Own);
    }

    /// Carries out a line that a character has typed as part of another command.
    pub(crate) fn obey_own(&mut self, who: Id, line: &str) {
        self.obey(who, line, Will::Own);
    }

    /// Whether a character's rank and level allow the command with this whole name.
    pub(crate) fn may_use(&self, who: Id, command: &str) -> bool {
        self.commands.open_to(self, who).any(|entry| entry.real_name() == command)
    }

    /// Logs each use of staff power, and each command of a logged player, and shows it to anyone snooping.
    fn witness(&mut self, who: Id, entry: &Entry, words: &str) {
        let (player, session) = (self.player_behind(who), self.session_of(who));
        if let Some((tell, account)) = self.on_command.as_mut().zip(self.world.account(player)) {
            tell(&account.name, &entry.name, entry.quotable(words));
        }
        let is_logged = (entry.rule.rank != Rank::PLAYER && !matches!(entry.code, Some(Code::Channel(_))))
            || self.oversight.logs_all
            || stats::player_is(&self.world, player, PlayerFlag::LOG);
        let line = || format!("{} {}", entry.name, entry.quotable(words)).trim_end().to_owned();
        if let Some(session) = session.filter(|&session| snooping::snooper(self, session).is_some()) {
            snooping::copy(self, &[session], &Body::Prose(Text::plain(&format!("> {}", line()))));
        }
        if is_logged {
            let body = if player == who { String::new() } else { format!(", as {}", naming::label(&self.world, who)) };
            let name = self.world.account(player).map_or("", |account| &account.name);
            let news = format!("{name}{body}: {}", line());
            wiznet::deed(self, who, PlayerFlag::WIZNET_SECURE, &news);
            self.note(news);
        }
    }

    /// Has a character carry out a line at once, as a script or a mobprog would.
    pub fn compel(&mut self, who: Id, line: &str) {
        self.obey(who, line, Will::Compelled);
    }

    fn obey(&mut self, who: Id, line: &str, will: Will) {
        if self.oversight.nested_commands >= MOST_NESTED {
            return self.reply(who, "That is too many commands inside one another.");
        }
        self.oversight.nested_commands += 1;
        let reply = self.interpret(who, line, will);
        self.oversight.nested_commands -= 1;
        if let Err(refusal) = reply {
            self.refuse(who, &refusal);
        }
    }

    fn interpret(&mut self, who: Id, line: &str, will: Will) -> Reply {
        let (typed, words) = split_command(line);
        let words = words.trim_start();
        if typed.is_empty() {
            return Ok(());
        }
        let player = if will == Will::Own { self.player_behind(who) } else { who };
        if stats::player_is(&self.world, player, PlayerFlag::FREEZE) {
            return Err("Staff have frozen you, and you can do nothing.".into());
        }
        crate::living::stealth::break_cover(self, who);
        let table = Rc::clone(&self.commands);
        let rank = if will == Will::Own { self.world.rank(player) } else { Rank::PLAYER };
        let entry = table.find(&self.world, who, rank, typed);
        // An item's verb beats a command when the words name that item.
        if (entry.is_none() || !(words.is_empty() || crate::find::is_plural(words)))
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
        if will == Will::Own {
            self.witness(who, entry, words);
        }
        match code {
            Code::BuiltIn(command) if command.personal && will == Will::Compelled => {
                Err("Nobody can make you do that.".into())
            }
            Code::BuiltIn(command) if command.personal && player != who && entry.rule.rank == Rank::PLAYER => {
                Err("Return to your own body first.".into())
            }
            Code::BuiltIn(command) => (command.run)(self, who, words),
            Code::Channel(channel) => commands::speech::channel(self, who, channel, words, will == Will::Own),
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
