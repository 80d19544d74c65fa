//! Login and creation, as one state machine. Each [`Step`] asks a question, and its answer picks the next step.
//! Nothing in the world changes until the last one.

pub mod customising;
mod doorway;
mod names;
mod newcomer;
pub mod schooling;

pub(crate) use doorway::Doorway;
pub use newcomer::Conjured;

use crate::clients::{self, reader};
use crate::society::gate::{self, Caller};
use crate::{Answer, Form, Game, Input, Question, Request, Secret, entering};
use newcomer::Draft;
use runehold_session::{Body, Kind, SessionId};
use runehold_text::{Text, escape, strip};
use runehold_world::{Account, Id, Password, Ruleset};
use std::rc::Rc;

const MOST_WRONG_PASSWORDS: u8 = 3;
const WRONG_CREDENTIALS: &str = "That name or password is wrong.";
const LEAST_PASSWORD_LETTERS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Name,
    Password(Id),
    ConfirmName,
    NewPassword,
    RepeatPassword(Secret),
    /// One of the questions about a new character, by its place among them.
    Choice(usize),
}

struct Login {
    session: SessionId,
    draft: Draft,
    wrong_passwords: u8,
}

/// Shows the world's own greeting. If that ends by asking for a name, as ROM's does, the question is not put twice.
pub(crate) fn greet(game: &mut Game, session: SessionId) {
    let content = std::sync::Arc::clone(game.world.content());
    let greeting = content.helps().find(|help| help.keywords.trim().eq_ignore_ascii_case("greeting"));
    let greeting =
        greeting.map_or_else(|| format!("Welcome to {}.", escape(&game.name)), |help| help.text.trim_end().to_owned());
    let (above, last) = greeting.rsplit_once('\n').unwrap_or(("", &greeting));
    let last = strip(last).to_lowercase();
    let shown = if last.contains("name") && last.trim_end().ends_with(['?', ':']) { above } else { &greeting };
    game.post(vec![session], Kind::System, Body::Block(Text::markup(shown)));
    game.inform(session, reader::OFFER);
    Login { session, draft: Draft::default(), wrong_passwords: 0 }.ask(game, Step::Name);
}

/// Why a new password will not do, if it will not.
pub fn password_fault(password: &str) -> Option<String> {
    (password.trim().chars().count() < LEAST_PASSWORD_LETTERS)
        .then(|| format!("That is too short: use at least {LEAST_PASSWORD_LETTERS} characters."))
}

/// For the owner, who has had it hashed already.
pub(crate) fn reset_password(game: &mut Game, name: &str, hash: String) -> Result<String, String> {
    let account = game.world.account_named(name).ok_or_else(|| format!("No character is named '{name}'."))?.clone();
    let done = format!("{} has a new password.", account.name);
    game.note(format!("{done} The owner set it."));
    game.world.set_account(Account { password: Password::Argon2(hash), ..account });
    Ok(done)
}

impl Login {
    fn ask(self, game: &mut Game, step: Step) {
        // A client that sent credentials was never asked for a password, so it starts again.
        let is_refused = clients::login::conclude(game, self.session, Err(WRONG_CREDENTIALS));
        let step = if is_refused { Step::Name } else { step };
        game.sessions.entry(self.session).and_modify(|it| it.client.login.is_asked_for_name = step == Step::Name);
        let question = match &step {
            Step::Name => Question::new("What is your name?", Form::Line),
            Step::Password(_) => Question::new("Enter your password:", Form::Secret),
            Step::ConfirmName => Question::new(
                format!("Nobody here is called {}. Is that a new character?", self.draft.name),
                Form::Confirm,
            ),
            Step::NewPassword => Question::new("Choose a password:", Form::Secret),
            Step::RepeatPassword(_) => Question::new("Repeat the password:", Form::Secret),
            Step::Choice(index) => match newcomer::question(game.world.ruleset(), *index) {
                Some((_, question)) => question,
                None => return self.finish(game),
            },
        };
        let choices = if let Form::Menu(choices) = &question.form { choices.clone() } else { Vec::new() };
        game.ask(self.session, question, move |game, answer| match answer {
            Answer::Chosen(index) => self.hear(game, step, Answer::Text(choices[index].clone())),
            answer => self.hear(game, step, answer),
        });
    }

    fn retry(self, game: &mut Game, why: &str, step: Step) {
        game.inform(self.session, why);
        self.ask(game, step);
    }

    fn hear(mut self, game: &mut Game, step: Step, answer: Answer) {
        match (step, answer) {
            (Step::Name, Answer::Text(name)) => self.hear_name(game, &name),
            (Step::Password(who), Answer::Text(password)) => self.verify(game, who, Secret(password)),
            (Step::ConfirmName, Answer::Confirmed(true)) => self.ask(game, Step::NewPassword),
            (Step::NewPassword, Answer::Text(password)) => match password_fault(&password) {
                Some(fault) => self.retry(game, &fault, Step::NewPassword),
                None => self.ask(game, Step::RepeatPassword(Secret(password))),
            },
            (Step::RepeatPassword(password), Answer::Text(again)) if again == password.0 => {
                game.await_password(self.session, password, None, |game, answer| {
                    let Input::Hashed { hash, .. } = answer else { return };
                    self.draft.password = Some(hash);
                    self.ask(game, Step::Choice(0));
                });
            }
            (Step::RepeatPassword(_), _) => self.retry(game, "Those two were not the same.", Step::NewPassword),
            (Step::Choice(index), Answer::Text(answer)) if !answer.eq_ignore_ascii_case("back") => {
                self.choose(game, index, answer)
            }
            (Step::Choice(index @ 1..), _) => self.ask(game, Step::Choice(index - 1)),
            _ => self.ask(game, Step::Name),
        }
    }

    fn hear_name(mut self, game: &mut Game, typed: &str) {
        let password = game.sessions.get_mut(&self.session).and_then(|it| it.client.login.password.take());
        if password.is_none() && reader::take_offer(game, self.session, typed) {
            return self.ask(game, Step::Name);
        }
        let caller = game.world.account_named(typed).map_or(Caller::Newcomer, |known| Caller::Named(known.character));
        if !typed.is_empty() && gate::turn_away(game, self.session, caller) {
            return;
        }
        if let Some(account) = game.world.account_named(typed) {
            let who = account.character;
            if account.password == Password::Unset {
                game.inform(self.session, "Nothing opens this character yet. Ask the game's owner to let you in.");
            }
            return match password {
                Some(password) => self.verify(game, who, password),
                None => self.ask(game, Step::Password(who)),
            };
        }
        match names::check(&game.world, typed) {
            _ if password.is_some() => self.retry(game, "Nobody here is called that.", Step::Name),
            Ok(name) => {
                self.draft = Draft { name, ..Draft::default() };
                self.ask(game, Step::ConfirmName);
            }
            Err(_) if typed.is_empty() => self.ask(game, Step::Name),
            Err(why) => self.retry(game, why, Step::Name),
        }
    }

    fn verify(mut self, game: &mut Game, who: Id, password: Secret) {
        let hash = game.world.account(who).map_or(Password::Unset, |account| account.password.clone());
        let checked = hash.clone();
        game.await_password(self.session, password, Some((who, hash)), move |game, answer| {
            let Input::Verified { matches, upgraded, .. } = answer else { return };
            let Some(account) = game.world.account(who).cloned() else { return self.ask(game, Step::Name) };
            if account.password != checked {
                return self.retry(game, "Please type it once more.", Step::Password(who));
            }
            if matches {
                if let Some(password) = upgraded {
                    game.world.set_account(Account { password, ..account });
                }
                return entering::admit(game, self.session, who, false);
            }
            self.wrong_passwords += 1;
            if self.wrong_passwords < MOST_WRONG_PASSWORDS {
                return self.retry(game, "That is wrong.", Step::Password(who));
            }
            game.inform(self.session, "That is wrong, once too often. Goodbye.");
            game.close_session(self.session);
        });
    }

    fn choose(mut self, game: &mut Game, index: usize, answer: String) {
        let ruleset: &Ruleset = game.world.ruleset();
        let Some((topic, _)) = newcomer::question(ruleset, index) else { return self.finish(game) };
        if let Some(fault) = Rc::clone(&game.scripts).check_login_step(game, &topic, &answer) {
            return self.retry(game, &fault, Step::Choice(index));
        }
        self.draft.answers.insert(topic, answer);
        self.ask(game, Step::Choice(index + 1));
    }

    fn finish(self, game: &mut Game) {
        if gate::turn_away(game, self.session, Caller::Newcomer) {
            return;
        }
        if game.world.account_named(&self.draft.name).is_some() {
            return self.retry(game, "Someone else has just taken that one. Please choose another.", Step::Name);
        }
        let name = self.draft.name.to_lowercase();
        if !game.doorway.deleted.contains(&name) {
            return newcomer::create(game, self.session, self.draft);
        }
        // Sessions are resumed by name. If a crash undid the deletion, this one would be given the old character.
        game.await_answer(
            self.session,
            |ticket| Request::Commit { ticket },
            move |game, answer| {
                if !matches!(answer, Input::Committed { result: Ok(()), .. }) {
                    return self.retry(game, "That one is not free yet. Please choose another.", Step::Name);
                }
                game.doorway.deleted.remove(&name);
                self.finish(game);
            },
        );
    }
}
