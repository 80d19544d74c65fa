//! Songs, a line at a time. A jukebox plays to its room, and the world itself to all who have the music channel on.
//! Each keeps its queue in its own state, so a song goes on after a restart.

use crate::actions::require;
use crate::{GONE, Game, Reply, Scene};
use runehold_rules::stats;
use runehold_session::Kind;
use runehold_text::Text;
use runehold_world::{Id, PlayerFlag, Routine, Span, Value, World};
use std::sync::Arc;

const BEAT: Span = Span::seconds(6);
const MOST_QUEUED: usize = 4;
/// Titles, one to a line; and how many beats of the first have been played.
const QUEUE: &str = "music.queue";
const PLAYED: &str = "music.played";

fn progress(world: &World, source: Id) -> (Vec<String>, usize) {
    let field = |key: &'static str| world.get(source)?.state().map(|state| state.get(&key.into()));
    let queue = field(QUEUE).and_then(Value::as_text).unwrap_or("").lines().map(str::to_owned).collect();
    (queue, field(PLAYED).and_then(Value::as_number).unwrap_or(0.0) as usize)
}

fn keep(world: &mut World, source: Id, queue: &[String], played: usize) {
    let Some(state) = world.state_mut(source) else { return };
    let is_playing = !queue.is_empty();
    state.set(QUEUE, is_playing.then(|| queue.join("\n")));
    state.set(PLAYED, is_playing.then_some(Value::Number(played as f64)));
    if is_playing {
        world.ensure(source, Routine::MUSIC, |_| BEAT);
    }
}

pub fn request(world: &mut World, source: Id, title: String) -> Reply {
    require(world.exists(source), GONE)?;
    let (mut queue, played) = progress(world, source);
    require(queue.len() < MOST_QUEUED, "Too many songs are waiting already.")?;
    queue.push(title);
    keep(world, source, &queue, played);
    Ok(())
}

pub fn beat(game: &mut Game, source: Id) {
    let (ruleset, (queue, played)) = (Arc::clone(game.world.ruleset()), progress(&game.world, source));
    let Some(title) = queue.first() else { return };
    let song = ruleset.song.get(title);
    match song.filter(|song| played < song.lines.len()) {
        Some(_) => keep(&mut game.world, source, &queue, played + 1),
        None => keep(&mut game.world, source, &queue[1..], 0),
    }
    let Some(song) = song else { return };
    let words = match played.checked_sub(1).map(|line| song.lines.get(line)) {
        None => format!("{title}, by {}", song.artist),
        Some(Some(line)) => format!("'{line}'"),
        Some(None) => return,
    };
    if source != Id::WORLD {
        return Scene::of(source).word(&words).tell_others(game, "$n plays $T.");
    }
    let is_deaf =
        |who| [PlayerFlag::NOMUSIC, PlayerFlag::QUIET].iter().any(|&flag| stats::player_is(&game.world, who, flag));
    let listeners: Vec<Id> = game.world.players().iter().copied().filter(|&who| !is_deaf(who)).collect();
    game.send_all(&listeners, Kind::Channel, Text::markup(&format!("{{eMusic: {words}")));
}
