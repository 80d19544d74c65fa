//! Building in the game. Every editor is the same editor: a `record` of an area is read as its schema's fields,
//! `values` changes one of them, and `revising` puts the changed area into play once `checking` allows it.
//!
//! While an editor is open, a line that begins with one of its words is given to its command. So `name A hut` is
//! `redit name A hut`, and has the same rank, log and guards as any other staff command.

mod checking;
mod exits;
pub(crate) mod files;
pub(crate) mod lists;
mod opening;
mod record;
pub(crate) mod resets;
pub(crate) mod revising;
mod shortcuts;
pub(crate) mod text;
mod values;

pub(crate) use opening::assign;
pub(crate) use record::Kind;

use crate::words::{begins, first_word, same};
use crate::{Answer, Form, Game, Question};
use record::Subject;
use runehold_session::{Body, SessionId};
use runehold_text::{Text, escape};
use runehold_world::{Area, Id};
use serde_json::Value;
use std::sync::Arc;

/// A refusal in plain text, since it often quotes what was typed.
pub(crate) type Plain<T = ()> = Result<T, String>;

/// What a builder has in hand.
#[derive(Default)]
pub(crate) struct Desk {
    open: Option<Subject>,
    history: Vec<revising::Step>,
}

impl Desk {
    /// Goes after the prompt.
    pub fn sign(&self) -> Option<String> {
        self.open.as_ref().map(|subject| match subject.kind {
            Kind::Room => "[redit] ".into(),
            kind => format!("[{} {}] ", kind.command(), subject.name),
        })
    }
}

/// The words of every editor, with what follows each.
const VERBS: [(&str, &str); 8] = [
    ("show", ""),
    ("create", "[<vnum or name>]"),
    ("delete", ""),
    ("format", "[<field>]"),
    ("list", "[<words>]"),
    ("undo", ""),
    ("commands", ""),
    ("done", ""),
];

fn desk(game: &mut Game, who: Id) -> Plain<&mut Desk> {
    let session = game.session_of(who).and_then(|session| game.sessions.get_mut(&session));
    Ok(&mut session.ok_or("Only a player can do that.")?.desk)
}

fn say(game: &mut Game, who: Id, plain: &str) -> Plain {
    game.reply_text(who, Text::plain(plain));
    Ok(())
}

fn show_block(game: &mut Game, who: Id, plain: &str) -> Plain {
    game.send(who, runehold_session::Kind::Reply, Body::Block(Text::plain(plain)));
    Ok(())
}

fn area_here(game: &Game, who: Id) -> Plain<Arc<Area>> {
    let region = game.world.area_of(who).and_then(|area| game.world.area(area));
    Ok(Arc::clone(region.ok_or("This room is in no area.")?.template()))
}

fn area_keyed(game: &Game, key: &str) -> Plain<Arc<Area>> {
    let areas = game.world.content().areas();
    let area = game.world.content().area(key).or_else(|| areas.iter().find(|area| same(&area.key, key)));
    area.cloned().ok_or_else(|| format!("No area has the key '{key}'. 'alist' shows the keys."))
}

/// The area that is open in `aedit`, or else the one that the builder stands in.
fn area_in_hand(game: &mut Game, who: Id) -> Plain<Arc<Area>> {
    match desk(game, who)?.open.clone().filter(|subject| subject.kind != Kind::Room) {
        Some(subject) => area_keyed(game, &subject.area),
        None => area_here(game, who),
    }
}

/// The whole of an editor's word, if the first of a line is one. A command's whole name is no abbreviation.
fn own_word(game: &Game, kind: Kind, line: &str) -> Option<String> {
    let (typed, rest) = first_word(line);
    let (first, path) = typed.split_at(typed.find('.').unwrap_or(typed.len()));
    if kind == Kind::Room && !rest.is_empty() && exits::direction(game, typed).is_ok() {
        return Some(typed.to_lowercase());
    }
    let fields = kind.field_names();
    let verbs = VERBS.iter().map(|(verb, _)| *verb).chain(["?", "new"]).chain(shortcuts::words(kind));
    let mut words = verbs.chain(fields.iter().map(String::as_str));
    let may_be_short = first.len() >= 3 && !game.world.ruleset().command.contains_key(&first.to_lowercase());
    let word = words.clone().find(|word| same(word, first));
    let word = word.or_else(|| words.find(|word| may_be_short && begins(word, first)))?;
    // By itself, `exits` is the game's own command.
    (typed != "exits" || !rest.is_empty()).then(|| format!("{word}{}", path.to_lowercase()))
}

/// The command that takes a line, if it is meant for an open editor.
pub(crate) fn claimant(game: &Game, session: SessionId, line: &str) -> Option<&'static str> {
    let session = game.sessions.get(&session)?;
    let kind = session.desk.open.as_ref()?.kind;
    own_word(game, kind, line).filter(|_| session.character.is_some_and(|who| game.may_use(who, kind.command())))?;
    Some(kind.command())
}

/// Carries out `redit`, `medit` and the rest.
pub(crate) fn edit(game: &mut Game, who: Id, kind: Kind, words: &str) -> Plain {
    let open = desk(game, who)?.open.clone().filter(|subject| subject.kind == kind);
    let ((_, rest), word) = (first_word(words), own_word(game, kind, words));
    match word.as_deref() {
        Some("create" | "new") => return opening::create(game, who, kind, rest),
        Some("list") => return lists::records(game, who, kind, rest),
        Some("undo") => return revising::undo(game, who),
        Some("commands" | "?") if rest.is_empty() => return lists::words(game, who, kind),
        Some("commands" | "?") => return lists::choices(game, who, kind, rest),
        Some("done") => return close(game, who),
        _ => {}
    }
    let subject = match (kind, open) {
        (Kind::Room | Kind::Area, None) | (Kind::Room, _) => opening::find(game, who, kind, "").ok(),
        (_, open) => open,
    };
    let Some((subject, word)) = subject.zip(word) else { return opening::open(game, who, kind, words) };
    checking::may_edit(game, who, &*area_keyed(game, &subject.area)?)?;
    match word.as_str() {
        "show" => lists::show(game, who, &subject),
        "delete" => opening::delete(game, who, &subject),
        "format" => {
            let usual = if kind == Kind::Help { "text" } else { "description" };
            reformat(game, who, &subject, &shortcuts::path(kind, if rest.is_empty() { usual } else { rest }))
        }
        _ => shortcuts::run(game, who, &subject, &word, rest),
    }
}

fn close(game: &mut Game, who: Id) -> Plain {
    desk(game, who)?.open = None;
    let has_work = game.world.drafts().any(|(_, draft)| checking::may_edit(game, who, &draft.area).is_ok());
    say(
        game,
        who,
        if has_work {
            "The editor is closed. 'asave' writes your changes to their files."
        } else {
            "The editor is closed."
        },
    )
}

/// Changes a record's fields, and says what the one at `path` is now.
fn change(game: &mut Game, who: Id, subject: &Subject, path: &str, fields: Value) -> Plain {
    let mut area = Area::clone(&*area_keyed(game, &subject.area)?);
    let changed = subject.write(&mut area, fields)?;
    let shown = values::brief(values::get(&changed.read(&area)?, path));
    revising::commit(game, who, vec![area], &format!("{path} of {subject}"))?;
    if let Some(open) = desk(game, who)?.open.as_mut().filter(|open| *open == subject) {
        *open = changed;
    }
    say(game, who, &format!("Set {path} of {subject} to: {shown}"))
}

fn fields_of(game: &Game, subject: &Subject) -> Plain<Value> {
    subject.read(&*area_keyed(game, &subject.area)?)
}

/// Sets a field from what was typed. With nothing typed, a text goes to the text editor and anything else is shown.
fn set(game: &mut Game, who: Id, subject: &Subject, path: &str, typed: &str) -> Plain {
    let fields = fields_of(game, subject)?;
    if !typed.is_empty() {
        let fields = values::set(game.world.ruleset(), subject.kind, &fields, path, typed)?;
        return change(game, who, subject, path, fields);
    }
    let value = values::get(&fields, path);
    if !text::is_long(path) {
        say(game, who, &format!("{path}: {}", values::brief(value)))?;
        return lists::choices(game, who, subject.kind, path).or(Ok(()));
    }
    values::put(game.world.ruleset(), subject.kind, &fields, path, "".into())?;
    let (subject, path, text) = (subject.clone(), path.to_owned(), value.as_str().unwrap_or("").to_owned());
    compose(game, who, &format!("Editing {path} of {subject}."), &text, move |game, text| {
        let fields = values::put(game.world.ruleset(), subject.kind, &fields_of(game, &subject)?, &path, text.into())?;
        change(game, who, &subject, &path, fields)
    })
}

/// Opens the text editor. A text that is refused comes back to it, so that no work is lost.
fn compose(
    game: &mut Game,
    who: Id,
    title: &str,
    text: &str,
    take: impl Fn(&mut Game, &str) -> Plain + 'static,
) -> Plain {
    let session = game.session_of(who).ok_or("Only a player can do that.")?;
    let question = Question::new(escape(title), Form::Editor(text.lines().map(str::to_owned).collect()));
    let asked = game.ask(session, question, move |game, answer| {
        let Answer::Text(text) = answer else { return game.reply(who, "It is left as it was.") };
        let text = if text.is_empty() { text } else { text + "\n" };
        if let Err(why) = take(game, &text) {
            compose(game, who, &why, &text, take).ok();
        }
    });
    asked.then_some(()).ok_or_else(|| "Answer the questions that are waiting first.".into())
}

fn reformat(game: &mut Game, who: Id, subject: &Subject, path: &str) -> Plain {
    let fields = fields_of(game, subject)?;
    let text = values::get(&fields, path).as_str().filter(|_| text::is_long(path) && path != "code");
    let text = text::format(text.ok_or_else(|| format!("There is no prose in '{path}'."))?);
    let fields = values::put(game.world.ruleset(), subject.kind, &fields, path, text.into())?;
    change(game, who, subject, path, fields)
}
