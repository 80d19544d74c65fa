//! Putting a changed area into play, and taking the change back.

use super::checking::{Change, may_edit, taken};
use super::{Plain, area_keyed, desk, files, say};
use crate::actions::movement;
use crate::{Game, mobs, naming, resets, view};
use runehold_rules::{Host, placing};
use runehold_world::template::Reset;
use runehold_world::{Area, Id, Revision};
use std::sync::Arc;

const MOST_UNDONE: usize = 100;

/// What one command changed, and the words for it.
pub struct Step(String, Undoing);

pub enum Undoing {
    /// Each as it was, and as the command left it.
    Areas(Vec<(Arc<Area>, Arc<Area>)>),
    Script {
        area: String,
        was: String,
        now: String,
    },
}

/// Puts all of these into play, or none.
pub(super) fn commit(game: &mut Game, who: Id, areas: Vec<Area>, what: &str) -> Plain {
    let changes = apply(game, who, areas)?;
    if changes.iter().any(|(was, now)| was != now) {
        remember(game, who, what, Undoing::Areas(changes))?;
    }
    Ok(())
}

pub(super) fn remember(game: &mut Game, who: Id, what: &str, undoing: Undoing) -> Plain {
    let history = &mut desk(game, who)?.history;
    history.drain(..(history.len() + 1).saturating_sub(MOST_UNDONE));
    history.push(Step(what.into(), undoing));
    Ok(())
}

fn apply(game: &mut Game, who: Id, mut areas: Vec<Area>) -> Plain<Vec<(Arc<Area>, Arc<Area>)>> {
    for now in &mut areas {
        let was = area_keyed(game, &now.key)?;
        follow_doors(&was, now);
        Change { game, who, was: &was, now }.check()?;
    }
    let mut changes = Vec::new();
    for area in areas {
        let revision = game.world.edit_area(area);
        changes.extend(revision.areas.iter().cloned());
        follow(game, revision);
    }
    Ok(changes)
}

/// A door's reset follows the door: it goes when the door does, and sets it as the door now starts.
fn follow_doors(was: &Area, now: &mut Area) {
    let rooms = &now.room;
    now.resets.retain_mut(|reset| {
        let Reset::Door { room, direction, state } = reset else { return true };
        let start = |rooms: &[Arc<runehold_world::RoomTemplate>]| {
            Some(rooms.iter().find(|other| other.vnum == *room)?.exits.get(direction)?.door.as_ref()?.state)
        };
        let is_former = || was.resets.contains(&Reset::Door { room: *room, direction: *direction, state: *state });
        match (start(&was.room), start(rooms)) {
            (Some(_), None) => return false,
            (Some(before), Some(after)) if before != after && is_former() => *state = after,
            _ => {}
        }
        true
    });
}

/// Takes back a builder's last change, and leaves what others have done since.
pub fn undo(game: &mut Game, who: Id) -> Plain {
    let Step(what, undoing) = desk(game, who)?.history.pop().ok_or("You have nothing to undo.")?;
    let changes = match undoing {
        Undoing::Areas(changes) => changes,
        Undoing::Script { area, was, now } => return files::write_script(game, who, area, now, was, false),
    };
    let undone = |(was, now): &(Arc<Area>, Arc<Area>)| match area_keyed(game, &now.key)?.with_changes(now, was) {
        (area, clashes) if clashes.is_empty() => Ok(area),
        (_, clashes) => Err(format!("These have been changed again since: {}.", clashes.join(", "))),
    };
    let areas = changes.iter().map(undone).collect::<Plain<Vec<Area>>>();
    areas.and_then(|areas| apply(game, who, areas)).map_err(|why| format!("Your change to {what} stands. {why}"))?;
    say(game, who, &format!("Undone: {what}."))
}

/// Gives up an area's unsaved edits.
pub fn revert(game: &mut Game, who: Id, key: &str) -> Plain {
    let area = area_keyed(game, key)?;
    may_edit(game, who, &area)?;
    let draft = game.world.draft(&area.key).ok_or("That area has no unsaved changes.")?;
    let filed = draft.filed.clone();
    if let Some(why) = filed.as_ref().and_then(|filed| taken(game, filed)) {
        return Err(why);
    }
    let revision = game.world.revert_area(&area.key);
    if filed.is_some() {
        remember(game, who, &format!("the reverting of {}", area.key), Undoing::Areas(revision.areas.clone()))?;
    }
    follow(game, revision);
    say(game, who, &format!("The unsaved changes to '{}' are given up.", area.key))
}

/// Does what the game must when the world has taken new content.
pub fn follow(game: &mut Game, Revision { areas, mobs, lost_rooms }: Revision) {
    mobs::revise(game, &areas);
    mobs.into_iter().for_each(|mob| game.placed(mob));
    for room in lost_rooms {
        game.world.contents(room).to_vec().into_iter().for_each(|id| rescue(game, id));
    }
    for (was, now) in &areas {
        let Some(area) = game.world.find_area(&now.key) else { continue };
        if was.resets != now.resets && game.world.area(area).is_some_and(|region| region.age.is_some()) {
            game.repopulate(area);
        }
    }
    resets::start(game);
    // A room that has changed areas may have brought a player to a sleeping one.
    for area in areas.iter().filter_map(|(_, now)| game.world.find_area(&now.key)).collect::<Vec<_>>() {
        let player = game.world.area(area).and_then(|region| region.players().first().copied());
        player.into_iter().for_each(|player| resets::note_arrival(game, player));
    }
}

/// Sends a player, or a mob that one plays or leads, from a room that has gone.
fn rescue(game: &mut Game, id: Id) {
    let world = &game.world;
    let master = world.character(id).and_then(|character| character.master);
    if [Some(game.player_behind(id)), master].into_iter().flatten().all(|id| world.player(id).is_none()) {
        return;
    }
    let recall = world.place_or_first(world.ruleset().places.recall);
    let news = format!("The place where you stood is gone, and you find yourself in {}.", naming::name(world, recall));
    if placing::relocate(game, id, recall).is_ok() {
        game.reply(id, &news);
        view::show_room(game, id, true);
        movement::arrive(game, id, None);
    }
}
