//! What the editors ask to have read and written: areas, and their scripts.

use super::checking::may_edit;
use super::revising::{self, Undoing};
use super::{Plain, area_here, area_in_hand, area_keyed, compose, say};
use crate::words::{first_word, same, series};
use crate::{Errand, Game, Input, Request, control};
use runehold_text::escape;
use runehold_world::{Draft, Id};

/// Asks on a builder's behalf. The answer is acted on even if they have gone by then.
fn ask(game: &mut Game, who: Id, errand: Errand, then: impl FnOnce(&mut Game, Input) -> Plain + 'static) -> Plain {
    let session = game.session_of(who).ok_or("Only a player can do that.")?;
    game.set_busy(session, true);
    game.request(
        |ticket| Request::Files { ticket, errand },
        move |game, answer| {
            if let Err(why) = then(game, answer) {
                game.reply(who, &escape(&why));
            }
            game.set_busy(session, false);
            game.hear_held(session);
        },
    );
    Ok(())
}

pub fn save(game: &mut Game, who: Id, words: &str) -> Plain {
    let (which, rest) = first_word(words);
    let key = match which.to_lowercase().as_str() {
        "" | "changed" | "world" | "list" => None,
        "area" => Some(area_in_hand(game, who)?),
        _ => Some(area_keyed(game, which)?),
    };
    key.iter().try_for_each(|area| may_edit(game, who, area))?;
    let is_meant = |draft: &&Draft| {
        key.as_ref().map_or_else(|| may_edit(game, who, &draft.area).is_ok(), |area| area.key == draft.area.key)
    };
    let drafts: Vec<Draft> = game.world.drafts().map(|(_, draft)| draft).filter(is_meant).cloned().collect();
    if drafts.is_empty() {
        return say(game, who, "There are no unsaved changes.");
    }
    if let Some(Draft { area, clashes, .. }) =
        drafts.iter().find(|draft| !draft.clashes.is_empty() && !same("anyway", rest))
    {
        let (key, clashes) = (&area.key, clashes.join(", "));
        return Err(format!(
            "Nothing was saved. The file of '{key}' was changed on disk, in fields that were changed here too: \
             {clashes}. 'asave {key} anyway' keeps the game's, and 'revert {key}' gives up all of its unsaved changes."
        ));
    }
    let saved: Vec<_> = drafts.iter().map(|draft| draft.area.clone()).collect();
    ask(game, who, Errand::SaveAreas(drafts), move |game, answer| {
        let Input::AreasSaved { result, .. } = answer else { return Ok(()) };
        let (content, files) = result.map_err(|why| format!("{why} Your changes are still in the game."))?;
        saved.iter().for_each(|area| game.world.note_saved(area));
        let revision = game.world.take_files(content);
        revising::follow(game, revision);
        game.note(format!("Saved {}.", series(&files)));
        say(game, who, &format!("Saved {}.", series(&files)))
    })
}

pub fn edit_script(game: &mut Game, who: Id, key: &str) -> Plain {
    let area = if key.is_empty() { area_here(game, who) } else { area_keyed(game, key) }?;
    may_edit(game, who, &area)?;
    let key = area.key.clone();
    ask(game, who, Errand::ReadScript { area: area.key.clone() }, move |game, answer| {
        let Input::ScriptRead { result, .. } = answer else { return Ok(()) };
        let was = result?;
        compose_script(game, who, &format!("Editing the script of the area '{key}'."), key, was.clone(), &was)
    })
}

fn compose_script(game: &mut Game, who: Id, title: &str, area: String, was: String, text: &str) -> Plain {
    compose(game, who, title, text, move |game, now| {
        write_script(game, who, area.clone(), was.clone(), now.into(), true)
    })
}

/// A script is written at once if it loads. One that was just typed and does not goes back to the text editor.
pub(super) fn write_script(game: &mut Game, who: Id, area: String, was: String, now: String, is_typed: bool) -> Plain {
    if !game.may_use(who, "scriptedit") {
        return Err("Your rank does not allow 'scriptedit'.".into());
    }
    may_edit(game, who, &*area_keyed(game, &area)?)?;
    ask(
        game,
        who,
        Errand::WriteScript { area: area.clone(), was: was.clone(), now: now.clone() },
        move |game, answer| {
            let Input::Reloaded { result, .. } = answer else { return Ok(()) };
            match result {
                Err(why) if is_typed => {
                    compose_script(game, who, &format!("The script was not saved.\n{why}"), area, was, &now)
                }
                Err(why) => Err(why),
                Ok(fresh) => {
                    control::take(game, Ok(fresh)).ok();
                    let what = format!("the script of the area '{area}'");
                    if is_typed {
                        revising::remember(game, who, &what, Undoing::Script { area, was, now })?;
                    }
                    say(game, who, &format!("{} {what}.", if is_typed { "Saved" } else { "Undone:" }))
                }
            }
        },
    )
}
