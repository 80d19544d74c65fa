//! Boards, and the notes on them. A reader's place on a board is the time of the last note that they read there.

use super::{Command, PLAYERS_ONLY, needed, personal};
use crate::actions::require;
use crate::words::{self, begins, counted, first_word, same};
use crate::{Answer, Form, GONE, Game, Question, Reply, listing, naming};
use runehold_rules::stats;
use runehold_text::{Text, escape};
use runehold_world::ruleset::BoardRule;
use runehold_world::{Id, Name, Note, PlayerFlag, Span, World};

const DAY: i64 = 24 * 3600;
const MOST_RECIPIENTS: usize = 20;
const MOST_SUBJECT_LETTERS: usize = 80;
/// By one player on one board, so that nobody can fill the disk.
const MOST_NOTES_EACH: usize = 100;
/// Where `typo` posts.
const FAULTS_BOARD: &str = "bugs";

pub const COMMANDS: &[Command] = &[
    personal("board", board, "board [name or number]\nLists the boards with their unread notes, or turns to one."),
    personal(
        "note",
        note,
        "note [read [number]]\nnote list [how many]\nnote write\nnote remove <number>\nnote catchup\nReads the next \
         unread note on any board. The other forms are for the board that you have turned to with 'board'.",
    ),
    personal("typo", typo, "typo <what is wrong>\nTells staff of a mistake in the room that you are in."),
];

type Board = (String, BoardRule);

fn boards(world: &World, who: Id) -> impl Iterator<Item = (&String, &BoardRule)> {
    world.ruleset().board.iter().filter(move |(_, rule)| world.ruleset().outranks(world.rank(who), rule.read))
}

fn current(world: &World, who: Id) -> Reply<Board> {
    let chosen = &world.player(who).ok_or(PLAYERS_ONLY)?.board;
    let board = boards(world, who).find(|(name, _)| *name == chosen).or_else(|| boards(world, who).next());
    Ok(board.map(|(name, rule)| (name.clone(), rule.clone())).ok_or("There is no board that you can read.")?)
}

fn is_for(world: &World, who: Id, note: &Note) -> bool {
    let (Some(player), ruleset) = (world.player(who), world.ruleset()) else { return false };
    let has_rank =
        |word| ruleset.rank.keys().any(|&rank| same(rank.as_str(), word) && ruleset.outranks(world.rank(who), rank));
    let means_them = |word| {
        same("all", word)
            || same(&player.name, word)
            || (is_staff_word(word) && stats::is_staff(world, who))
            || player.clan.is_some_and(|clan| same(clan.as_str(), word))
            || has_rank(word)
    };
    note.author == player.name || note.to.iter().map(String::as_str).any(means_them)
}

fn is_staff_word(word: &str) -> bool {
    ["staff", "imm", "imms", "immortal", "immortals", "god", "gods"].iter().any(|known| same(known, word))
}

fn has_expired(game: &Game, note: &Note) -> bool {
    note.expires.is_some_and(|time| time <= game.unix_seconds)
}

/// Those that a player may read, numbered from 1.
fn readable<'a>(game: &'a Game, who: Id, board: &str) -> impl Iterator<Item = (usize, (Id, &'a Note))> + use<'a> {
    (1..).zip(
        game.world.notes(board).filter(move |(_, note)| !has_expired(game, note) && is_for(&game.world, who, note)),
    )
}

fn is_unread(world: &World, who: Id, board: &str, note: &Note) -> bool {
    world.player(who).is_some_and(|player| {
        note.author != player.name && player.notes_read.get(board).is_none_or(|&place| place < note.posted)
    })
}

fn unread<'a>(game: &'a Game, who: Id, board: &'a str) -> impl Iterator<Item = usize> {
    readable(game, who, board)
        .filter(move |(_, (_, note))| is_unread(&game.world, who, board, note))
        .map(|(number, _)| number)
}

pub fn mention_unread(game: &mut Game, who: Id) {
    let count: usize = boards(&game.world, who).map(|(name, _)| unread(game, who, name).count()).sum();
    if count > 0 {
        game.reply(who, &format!("You have {}. Type 'note'.", counted(count as u64, "unread note")));
    }
}

fn board(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (here, _)) = (&game.world, current(&game.world, who)?);
    if words.is_empty() {
        let rows = (1..).zip(boards(world, who)).map(|(number, (name, rule))| {
            listing::row([&number.to_string(), name, &unread(game, who, name).count().to_string(), &rule.about])
        });
        game.reply_table(who, listing::table(&[">Number", "Board", ">Unread", "For"], rows.collect()), "");
        game.reply(who, &format!("You are at the {here} board."));
        return Ok(());
    }
    let is_meant = |(number, (name, _)): &(usize, (&String, _))| words.parse() == Ok(*number) || begins(name, words);
    let name = (1..).zip(boards(world, who)).find(is_meant).ok_or("There is no such board.")?.1.0.clone();
    turn_to(game, who, name);
    Ok(())
}

fn turn_to(game: &mut Game, who: Id, board: String) {
    game.reply(who, &format!("You turn to the {board} board."));
    if let Some(player) = game.world.player_mut(who) {
        player.board = board;
    }
}

fn note(game: &mut Game, who: Id, words: &str) -> Reply {
    let (board, (verb, rest)) = (current(&game.world, who)?, first_word(words));
    let number = |word: &str| word.parse::<usize>().map_err(|_| "Which note? Give its number.");
    match ["read", "list", "write", "remove", "catchup"].into_iter().find(|known| begins(known, verb)) {
        Some("read") if !rest.is_empty() => read(game, who, &board.0, number(rest)?),
        Some("list") => list(game, who, &board.0, rest.parse().unwrap_or(usize::MAX)),
        Some("write") => write(game, who, board),
        Some("remove") => remove(game, who, &board.0, number(rest)?),
        Some("catchup") => {
            let last = game.world.notes(&board.0).next_back().map_or(0, |(_, note)| note.posted);
            mark_read(game, who, &board.0, last);
            game.reply(who, "All on this board now counts as read.");
            Ok(())
        }
        None if !verb.is_empty() => {
            read(game, who, &board.0, verb.parse().map_err(|_| "'help note' shows the forms.")?)
        }
        _ => read_next(game, who, &board.0),
    }
}

fn read_next(game: &mut Game, who: Id, here: &String) -> Reply {
    let mut names = [here].into_iter().chain(boards(&game.world, who).map(|(name, _)| name));
    let next = names.find_map(|name| Some((name.clone(), unread(game, who, name).next()?)));
    drop(names);
    let (board, number) = next.ok_or("You have no unread notes.")?;
    if board != *here {
        turn_to(game, who, board.clone());
    }
    read(game, who, &board, number)
}

fn numbered<'a>(game: &'a Game, who: Id, board: &str, wanted: usize) -> Reply<(Id, &'a Note)> {
    Ok(readable(game, who, board)
        .find(|(number, _)| *number == wanted)
        .ok_or("There is no such note on this board.")?
        .1)
}

fn age(game: &Game, note: &Note) -> String {
    match game.unix_seconds.saturating_sub(note.posted).max(0) {
        seconds if seconds >= 2 * DAY => counted(seconds / DAY, "day"),
        seconds => super::abilities::duration(Span::seconds(seconds as u64)),
    }
}

/// The text is set off by a margin, so that it cannot pass for the game's own output.
fn read(game: &mut Game, who: Id, board: &str, number: usize) -> Reply {
    let (_, note) = numbered(game, who, board, number)?;
    let mut text = Text::plain(&format!("[{number}] {}: ", note.author));
    text.push_typed(&note.subject).push(&format!("\nTo {}, {} ago", words::series(&note.to), age(game, note)));
    for line in note.text.lines() {
        text.push("\n| ").push_typed(line);
    }
    mark_read(game, who, board, note.posted);
    game.reply_text(who, text);
    Ok(())
}

fn mark_read(game: &mut Game, who: Id, board: &str, posted: i64) {
    if let Some(player) = game.world.player_mut(who) {
        let place = player.notes_read.entry(board.to_owned()).or_default();
        *place = posted.max(*place);
    }
}

fn list(game: &mut Game, who: Id, board: &str, most: usize) -> Reply {
    let row = |(number, (_, note)): (usize, (Id, &Note))| {
        let mark = if is_unread(&game.world, who, board, note) { "new" } else { "" };
        let mut row = listing::row([&number.to_string(), mark, &escape(&note.author)]);
        row.push(Text::new().push_typed(&note.subject).clone());
        row
    };
    let mut rows: Vec<_> = readable(game, who, board).map(row).collect();
    rows.drain(..rows.len().saturating_sub(most));
    game.reply_table(who, listing::table(&[">Number", "", "From", "Subject"], rows), "There is nothing for you here.");
    Ok(())
}

fn remove(game: &mut Game, who: Id, board: &str, number: usize) -> Reply {
    let (world, (id, note)) = (&game.world, numbered(game, who, board, number)?);
    let name = &world.account(who).ok_or(PLAYERS_ONLY)?.name;
    if note.author != *name {
        let author = world.account_named(&note.author).map_or(runehold_world::Rank::PLAYER, |account| account.rank);
        require(!world.ruleset().outranks(author, world.rank(who)), "You can remove only your own notes.")?;
        game.note(format!("{name}: removed a note by {} from the {board} board", note.author));
    }
    game.world.remove(id);
    game.reply(who, "The note is removed.");
    Ok(())
}

fn may_post(game: &Game, who: Id, (board, rule): &Board) -> Reply {
    let (world, player) = (&game.world, game.world.player(who).ok_or(GONE)?);
    require(world.ruleset().outranks(world.rank(who), rule.write), "Your rank does not let you write on this board.")?;
    if stats::is_staff(world, who) {
        return Ok(());
    }
    require(player.level >= rule.level, &format!("You can write on this board from level {}.", rule.level))?;
    require(!player.flags.has(PlayerFlag::NOCHANNELS), "Staff have stopped you from writing notes.")?;
    let own = world.notes(board).filter(|(_, note)| note.author == player.name && !has_expired(game, note)).count();
    require(own < MOST_NOTES_EACH, &format!("You have {MOST_NOTES_EACH} notes on that board. Remove one first."))
}

/// Asks until `read` takes the answer. An empty one gives the note up.
fn ask<T: 'static>(
    game: &mut Game,
    who: Id,
    prompt: &'static str,
    read: impl Fn(&Game, String) -> Reply<T> + 'static,
    then: impl FnOnce(&mut Game, T) + 'static,
) {
    let Some(session) = game.session_of(who) else { return };
    game.ask(session, Question::new(prompt, Form::Line), move |game, answer| match answer {
        Answer::Text(line) if !line.is_empty() => match read(game, line) {
            Ok(answer) => then(game, answer),
            Err(refusal) => {
                game.refuse(who, &refusal);
                ask(game, who, prompt, read, then);
            }
        },
        _ => game.reply(who, "The note is given up."),
    });
}

fn write(game: &mut Game, who: Id, board: Board) -> Reply {
    may_post(game, who, &board)?;
    game.reply(who, &format!("You begin a note for the {} board. An empty answer gives it up.", board.0));
    let (fixed, is_private) = (board.1.to.clone(), board.1.private);
    let go_on = move |game: &mut Game, to: Vec<String>| {
        ask(
            game,
            who,
            "Subject:",
            |_, line| subject(line),
            move |game, subject| {
                compose(game, who, board, Note { to, subject, ..Note::default() });
            },
        );
    };
    if fixed.is_empty() {
        let prompt = "To (players, a clan, a rank, 'staff' or 'all'):";
        ask(game, who, prompt, move |game, line| recipients(&game.world, &line, is_private), go_on);
    } else {
        go_on(game, fixed);
    }
    Ok(())
}

fn subject(line: String) -> Reply<String> {
    let is_short = line.chars().count() <= MOST_SUBJECT_LETTERS;
    require(is_short, &format!("A subject holds at most {MOST_SUBJECT_LETTERS} characters."))?;
    Ok(line)
}

fn recipients(world: &World, line: &str, is_private: bool) -> Reply<Vec<String>> {
    let ruleset = world.ruleset();
    let recipient = |word: &str| -> Reply<String> {
        let is_everyone = same("all", word) || same(runehold_world::Rank::PLAYER.as_str(), word);
        require(!(is_everyone && is_private), "A note on this board cannot be to everyone.")?;
        let mut groups =
            ruleset.clan.keys().map(|clan| clan.as_str()).chain(ruleset.rank.keys().map(|rank| rank.as_str()));
        if is_everyone || is_staff_word(word) || groups.any(|group| same(group, word)) {
            return Ok(word.to_lowercase());
        }
        Ok(world.account_named(word).ok_or_else(|| format!("Nobody is called '{}'.", escape(word)))?.name.clone())
    };
    let to = line.split([' ', ',']).filter(|word| !word.is_empty()).map(recipient).collect::<Reply<Vec<_>>>()?;
    require((1..=MOST_RECIPIENTS).contains(&to.len()), &format!("Give from 1 to {MOST_RECIPIENTS} names."))?;
    Ok(to)
}

fn compose(game: &mut Game, who: Id, board: Board, note: Note) {
    let Some(session) = game.session_of(who) else { return };
    game.ask(session, Question::new("Write your note.", Form::Editor(Vec::new())), move |game, answer| {
        let posted = match answer {
            Answer::Text(text) if !text.trim().is_empty() => post(game, who, &board, Note { text, ..note }),
            _ => Err("The note is given up.".into()),
        };
        game.refuse(who, &posted.err().unwrap_or("Your note is posted.".into()));
    });
}

/// Expired notes are cleared away here, so a board never holds more than it once needed to.
fn post(game: &mut Game, who: Id, board: &Board, note: Note) -> Reply {
    may_post(game, who, board)?;
    let (name, rule) = board;
    let expired = game.world.notes(name).filter(|(_, note)| has_expired(game, note)).map(|(id, _)| id);
    Vec::from_iter(expired).into_iter().for_each(|id| game.world.remove(id));
    let (author, posted) = (game.world.account(who).ok_or(GONE)?.name.clone(), game.unix_seconds);
    let note = Note { author, posted, expires: (rule.days > 0).then(|| posted + i64::from(rule.days) * DAY), ..note };
    let world = &game.world;
    let is_told =
        |&id: &Id| id != who && world.ruleset().outranks(world.rank(id), rule.read) && is_for(world, id, &note);
    let readers: Vec<Id> = world.players().iter().copied().filter(is_told).collect();
    let news = Text::plain(&format!("There is a new note for you on the {name} board."));
    // A place that is past every note still there may be past this second too.
    let latest = readers.iter().filter_map(|&id| world.player(id)?.notes_read.get(name).copied()).max();
    game.world.post_note(name, Note { posted: posted.max(latest.map_or(0, |place| place + 1)), ..note });
    game.send_all(&readers, runehold_session::Kind::Channel, news);
    Ok(())
}

fn typo(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, text) = (&game.world, needed(words, "What is the mistake?")?.to_owned());
    let room = naming::label(world, world.location(who).ok_or(GONE)?);
    let news = format!("{} reports a typo in {room}: {text}", naming::label(world, who));
    if let Some(rule) = world.ruleset().board.get(FAULTS_BOARD).cloned() {
        let note =
            Note { to: vec!["staff".into()], subject: escape(&format!("A typo in {room}")), text, ..Note::default() };
        post(game, who, &(FAULTS_BOARD.into(), rule), note)?;
    }
    game.note(news);
    game.reply(who, "Thank you. Staff will read of it.");
    Ok(())
}
