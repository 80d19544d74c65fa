//! Saving, leaving, changing a password and deleting a character. Each answers only once the store has committed.

use super::{Command, PLAYERS_ONLY, personal};
use crate::actions::require;
use crate::login::password_fault;
use crate::{Answer, Form, GONE, Game, Input, Question, Reply, Request, Secret, entering};
use runehold_rules::{EffectHook, effects, stats};
use runehold_session::SessionId;
use runehold_world::{Account, Id, PlayerFlag, Position};

pub const COMMANDS: &[Command] = &[
    personal("save", save, "save\nThe game saves all the time. This answers once everything so far is safely on disk."),
    personal("quit", quit, "quit\nLeaves the game. You keep everything, and come back where you left."),
    personal(
        "delete",
        delete,
        "delete\nEnds your character for good, with all that it owns. It asks for your password, and whether you are \
         sure.",
    ),
    personal(
        "rent",
        |_, _, _| Err("Nobody pays rent here. You keep everything when you 'quit'.".into()),
        "rent\nDoes nothing, since keeping your goods costs nothing.",
    ),
    personal(
        "password",
        password,
        "password\nChanges your password. It asks for the old one and the new, and shows neither.",
    ),
];

/// Tells the session one thing or the other once the store has answered.
fn commit(game: &mut Game, session: SessionId, saved: &'static str, then: fn(&mut Game, SessionId)) {
    game.await_answer(
        session,
        |ticket| Request::Commit { ticket },
        move |game, answer| {
            let is_saved = matches!(answer, Input::Committed { result: Ok(()), .. });
            game.inform(
                session,
                if is_saved { saved } else { "Saving has failed. Staff have been told, and the game keeps trying." },
            );
            then(game, session);
        },
    );
}

fn save(game: &mut Game, who: Id, _: &str) -> Reply {
    let session = game.session_of(who).ok_or(PLAYERS_ONLY)?;
    effects::announce(game, who, &EffectHook::Saving);
    commit(game, session, "Saved.", |_, _| ());
    Ok(())
}

fn may_leave(game: &Game, who: Id) -> Reply {
    let position = game.world.vitals(who).ok_or(GONE)?.position;
    require(
        position != Position::Fighting && position >= Position::Stunned,
        "You cannot quit in the middle of a fight.",
    )
}

fn quit(game: &mut Game, who: Id, _: &str) -> Reply {
    let session = game.session_of(who).ok_or(PLAYERS_ONLY)?;
    may_leave(game, who)?;
    effects::announce(game, who, &EffectHook::Saving);
    entering::leave(game, who);
    commit(game, session, "Your character is saved. Goodbye!", Game::close_session);
    Ok(())
}

fn ask_secret(game: &mut Game, session: SessionId, prompt: &str, then: impl FnOnce(&mut Game, Secret) + 'static) {
    game.ask(session, Question::new(prompt, Form::Secret), |game, answer| {
        if let Answer::Text(secret) = answer {
            then(game, Secret(secret));
        }
    });
}

fn password(game: &mut Game, who: Id, _: &str) -> Reply {
    prove(game, who, "Your old password:", choose_password)
}

fn delete(game: &mut Game, who: Id, _: &str) -> Reply {
    may_leave(game, who)?;
    prove(game, who, "To delete this character, type your password:", confirm_deletion)
}

fn confirm_deletion(game: &mut Game, session: SessionId, who: Id) {
    let question = Question::new("This cannot be undone. Delete your character for good?", Form::Confirm);
    game.ask(session, question, move |game, answer| {
        let is_free = may_leave(game, who).is_ok() && !stats::player_is(&game.world, who, PlayerFlag::FREEZE);
        if answer == Answer::Confirmed(true) && is_free {
            entering::erase(game, who);
            commit(game, session, "Your character is deleted. Goodbye!", Game::close_session);
        } else {
            game.inform(session, "Your character is not deleted.");
        }
    });
}

/// Goes on only if the player knows their password.
fn prove(game: &mut Game, who: Id, prompt: &str, then: fn(&mut Game, SessionId, Id)) -> Reply {
    let session = game.session_of(who).ok_or(PLAYERS_ONLY)?;
    let hash = game.world.account(who).ok_or(PLAYERS_ONLY)?.password.clone();
    ask_secret(game, session, prompt, move |game, password| {
        game.await_password(session, password, Some((who, hash)), move |game, answer| match answer {
            Input::Verified { matches: true, .. } => then(game, session, who),
            _ => game.inform(session, "That is wrong, and nothing has changed."),
        });
    });
    Ok(())
}

fn choose_password(game: &mut Game, session: SessionId, who: Id) {
    ask_secret(game, session, "Your new password:", move |game, password| match password_fault(&password.0) {
        Some(fault) => game.inform(session, &fault),
        None => ask_secret(game, session, "Repeat the new password:", move |game, again| match again == password {
            true => set_password(game, session, who, password),
            false => game.inform(session, "Those two were not the same, and nothing has changed."),
        }),
    });
}

fn set_password(game: &mut Game, session: SessionId, who: Id, password: Secret) {
    game.await_password(session, password, None, move |game, answer| {
        if let (Input::Hashed { hash, .. }, Some(account)) = (answer, game.world.account(who)) {
            game.world.set_account(Account { password: hash, ..account.clone() });
            commit(game, session, "Your password is changed.", |_, _| ());
        }
    });
}
