//! Looking at something, and seeing a message.

use super::{actor, text_detail};
use crate::{Game, Scene, view};
use runehold_rules::{Action, Outcome, Rule};
use runehold_session::Kind;
use runehold_text::Text;

pub const LOOK: Rule<Game> =
    Rule { propose: |game, action, _| actor(&game.world, action).map(drop), apply: look, ..Rule::NOTHING };
pub const SEE: Rule<Game> = Rule { apply: see, ..Rule::NOTHING };

/// The detail `detail` picks one of the target's details by its keywords.
fn look(game: &mut Game, action: &Action, _: &Outcome) {
    let (Some(who), target) = (action.origin, action.target) else { return };
    if let Some(text) = view::detail(&game.world, target, text_detail(action, "detail")) {
        game.reply_text(who, view::with_notes(&game.world, target, text));
    } else if game.world.room(target).is_some() {
        view::show_room(game, who, false);
    } else if game.world.character(target).is_some() {
        view::show_character(game, who, target);
        let scene = Scene::of(who).target(target);
        scene.tell_target(game, "$n looks at you.");
        scene.tell_others(game, if who == target { "$n looks at $mself." } else { "$n looks at $N." });
    } else {
        view::show_item(game, who, target);
    }
}

fn see(game: &mut Game, action: &Action, _: &Outcome) {
    let kind = if action.detail("channel").is_true() { Kind::Channel } else { Kind::Event };
    let markup = action.detail("markup").as_text().unwrap_or(text_detail(action, "text"));
    let text = Text::markup(markup);
    if let Some(channel) = action.detail("spoken_on").as_text() {
        crate::clients::chat(game, &[action.target], channel, action.detail("talker").as_entity(), &text);
    }
    game.send_all(&[action.target], kind, text);
}
