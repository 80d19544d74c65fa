//! Coming into the world and leaving it. A character is in the world once or not at all, and has one session at most.

use crate::actions::movement;
use crate::society::gate::{self, Caller};
use crate::society::{snooping, switching, wiznet};
use crate::{Game, Request, Scene, commands, control, login, view};
use runehold_rules::{EffectHook, Host, effects, placing, stats};
use runehold_session::{Resumed, SessionId, ToGateway};
use runehold_world::*;

/// A session that is waiting for its character to be loaded.
pub struct Arrival {
    session: SessionId,
    /// It was playing under an earlier world process, whose last moments were not saved.
    resumed: bool,
}

/// Takes up the connections that the gateway has held since an earlier world process.
pub fn begin(game: &mut Game, sessions: Vec<Resumed>) {
    crate::clients::send_facts(game);
    // The lines that these timers were holding back went with the earlier process.
    for who in game.world.players().clone() {
        game.world.cancel(who, |event| *event == Event::Routine(Routine::READY));
    }
    for Resumed { session, address, character } in sessions {
        game.open_session(session, address);
        match character.and_then(|name| game.world.account_named(&name)).map(|account| account.character) {
            Some(who) => admit(game, session, who, true),
            None => {
                game.output.messages.push(ToGateway::Playing { session, character: None });
                login::greet(game, session);
            }
        }
    }
    let absent: Vec<Id> = game.world.players().iter().copied().filter(|&who| game.session_of(who).is_none()).collect();
    absent.into_iter().for_each(|who| leave(game, who));
}

/// Gives a session the character that it has proved its right to.
pub fn admit(game: &mut Game, session: SessionId, who: Id, resumed: bool) {
    if game.world.exists(who) {
        return reconnect(game, session, who, resumed);
    }
    game.set_busy(session, true);
    // One load serves all who ask: a second could come back stale.
    match game.arrivals.insert(who, Arrival { session, resumed }) {
        Some(earlier) => displace(game, earlier.session),
        None => game.output.requests.push(Request::Load { character: who }),
    }
}

fn displace(game: &mut Game, session: SessionId) {
    game.inform(session, "Your character has been taken over by another connection.");
    game.close_session(session);
}

fn reconnect(game: &mut Game, session: SessionId, who: Id, resumed: bool) {
    let flags = game.world.player(who).map(|player| player.flags.clone()).unwrap_or_default();
    if !resumed && gate::turn_away(game, session, Caller::Proven(who, &flags)) {
        return;
    }
    if let Some(earlier) = game.link_of(who) {
        displace(game, earlier);
    }
    seat(game, session, who);
    game.world.cancel(who, |event| *event == Event::Routine(Routine::GIVE_UP));
    if leave_lost_room(game, who) || !resumed {
        view::show_room(game, who, false);
    }
    if !resumed {
        log(game, who, PlayerFlag::WIZNET_LINKS, "has reconnected");
        Scene::of(who).tell(game, "You take up where you left off.", veiled(&game.world, who, "$n has reconnected."));
        commands::speech::mention_kept_tells(game, who);
    }
}

pub fn loaded(game: &mut Game, who: Id, records: Result<Vec<Record>, String>) {
    let Some(Arrival { session, resumed }) = game.arrivals.remove(&who) else { return };
    if !game.set_busy(session, false) {
        return;
    }
    let flags = |records: &[Record]| match &records.iter().find(|record| record.id == who)?.substance.as_ref()?.body {
        Body::Character(character) => Some(character.player()?.flags.clone()),
        _ => None,
    };
    match records.and_then(|records| Ok((flags(&records).ok_or("the store has no record of it")?, records))) {
        Ok((flags, _)) if gate::turn_away(game, session, Caller::Proven(who, &flags)) => {}
        Ok((_, records)) => {
            game.world.unshelve(records);
            rest_while_away(game, who);
            enter(game, session, who, resumed);
            return game.hear_held(session);
        }
        Err(why) => {
            let name = game.world.account(who).map_or("", |account| &account.name);
            game.report(format!("{name} could not be loaded: {why}"));
            game.inform(session, "Your character cannot be loaded just now. Nothing is lost; please try again later.");
        }
    }
    game.close_session(session);
}

/// For a character that has just been loaded or made.
pub fn enter(game: &mut Game, session: SessionId, who: Id, resumed: bool) {
    seat(game, session, who);
    leave_lost_room(game, who);
    let now = game.world.now();
    if let Some(player) = game.world.player_mut(who) {
        player.entered = now;
    }
    game.start_recovery(who);
    game.placed(who);
    let is_new = game.world.player(who).is_some_and(|player| player.last_seen.is_none() && player.level <= 1);
    log(game, who, if is_new { PlayerFlag::WIZNET_NEWBIES } else { PlayerFlag::WIZNET_LOGINS }, "has entered the game");
    if !resumed {
        if stats::is_staff(&game.world, who) {
            commands::help::show_topic(game, who, "imotd");
        }
        commands::help::show_topic(game, who, "motd");
        view::show_room(game, who, false);
        commands::notes::mention_unread(game, who);
        commands::speech::mention_kept_tells(game, who);
    }
    Scene::of(who).tell_others(game, veiled(&game.world, who, "$n has entered the game."));
    effects::announce(game, who, &EffectHook::Resume);
    movement::arrive(game, who, None);
}

fn seat(game: &mut Game, session: SessionId, who: Id) {
    game.sessions.entry(session).and_modify(|session| session.character = Some(who));
    game.seats.insert(who, session);
    control::keep_within_rank(game, who);
    let character = game.world.account(who).map(|account| account.name.clone());
    game.output.messages.push(ToGateway::Playing { session, character });
    crate::clients::seat(game, session, who);
    game.send_display(who);
    game.want_prompt(session);
}

/// Moves a player whose room is in no area any more to recall, and their pet to wherever they are.
fn leave_lost_room(game: &mut Game, who: Id) -> bool {
    let is_lost = |game: &Game, id| game.world.exists(id) && game.world.area_of(id).is_none();
    let (was_lost, recall) = (is_lost(game, who), game.world.place_or_first(game.world.ruleset().places.recall));
    if was_lost {
        placing::relocate(game, who, recall).ok();
    }
    let pet = game.world.player(who).and_then(|player| player.pet).filter(|&pet| is_lost(game, pet));
    if let Some((pet, room)) = pet.zip(game.world.location(who)) {
        placing::relocate(game, pet, room).ok();
    }
    was_lost
}

/// Each two hours away bring back a quarter of what is missing.
fn rest_while_away(game: &mut Game, who: Id) {
    let (world, now) = (&mut game.world, game.unix_seconds);
    let away = world.player(who).and_then(|player| player.last_seen).map_or(0, |then| now.saturating_sub(then));
    let percent = (away / (2 * 3600 / 25)).clamp(0, 100);
    if percent == 0 || [Affect::POISON, Affect::PLAGUE].into_iter().any(|affect| stats::has(world, who, affect)) {
        return;
    }
    let most = [Stat::MAX_HP, Stat::MAX_MANA, Stat::MAX_MOVES].map(|stat| stats::stat(world, who, stat));
    let Some(Vitals { hp, mana, moves, .. }) = world.vitals_mut(who) else { return };
    for (points, most) in [hp, mana, moves].into_iter().zip(most) {
        *points += ((i64::from(most) - i64::from(*points)).max(0) * percent / 100) as i32;
    }
}

pub fn lose_link(game: &mut Game, session: SessionId) {
    let Some(who) = game.character_of(session) else { return drop(game.drop_session(session)) };
    let who = game.player_behind(who);
    log(game, who, PlayerFlag::WIZNET_LINKS, "has lost the connection");
    game.drop_session(session);
    let grace = game.settings.link_grace;
    game.world.ensure(who, Routine::GIVE_UP, |_| grace);
    Scene::of(who).tell_others(game, veiled(&game.world, who, "$n has lost $s link."));
}

/// Takes a player out of the world. Their session, if they have one, stays open.
pub fn leave(game: &mut Game, who: Id) {
    effects::announce(game, who, &EffectHook::Quitting);
    unseat(game, who, "has left the game");
    let (now, unix_seconds) = (game.world.now(), game.unix_seconds);
    let Some(player) = game.world.player_mut(who) else { return };
    (player.played, player.last_seen) = (player.played + (now - player.entered), Some(unix_seconds));
    game.world.cancel(who, |event| matches!(event, Event::Routine(Routine::GIVE_UP | Routine::READY)));
    for fighter in crate::living::company::pet(&game.world, who).into_iter().chain([who]) {
        crate::combat::stop_fighting(game, fighter);
    }
    crate::living::release(game, who);
    game.kernel.forget(&game.world.tree(who));
    game.world.shelve(who);
    wiznet::review(game, who);
}

/// Puts a player out of the game, saved, and hangs up on them.
pub fn expel(game: &mut Game, who: Id, farewell: &str) {
    let session = game.link_of(who);
    leave(game, who);
    if let Some(session) = session {
        game.inform(session, farewell);
        game.close_session(session);
    }
}

/// Ends a character for good, with its goods, its pet and its account. Its session stays open.
pub fn erase(game: &mut Game, who: Id) {
    let Some(name) = game.world.account(who).map(|account| account.name.clone()) else { return };
    unseat(game, who, "has been deleted by its player");
    crate::living::company::lose_pet(game, who);
    for item in game.world.contents(who).to_vec() {
        placing::destroy(game, item).ok();
    }
    effects::end_where(game, who, effects::Ending::Destruction, |_, _| true);
    game.vanishing(who);
    game.kernel.forget(&game.world.tree(who));
    game.world.remove(who);
    game.world.close_account(who);
    game.world.disown_notes(&name);
    game.doorway.deleted.insert(name.to_lowercase());
    wiznet::review(game, who);
}

fn unseat(game: &mut Game, who: Id, what: &str) {
    switching::end(game, who);
    Scene::of(who).tell_others(game, veiled(&game.world, who, "$n has left the game."));
    log(game, who, PlayerFlag::WIZNET_LOGINS, what);
    if let Some(session) = game.seats.remove(&who) {
        game.sessions.entry(session).and_modify(|session| session.character = None);
        game.output.messages.push(ToGateway::Playing { session, character: None });
    }
    snooping::review(game);
}

pub fn stop(game: &mut Game, restarting: bool) {
    for who in game.world.players().clone() {
        switching::end(game, who);
    }
    if !restarting {
        let mut sessions: Vec<SessionId> = game.sessions.keys().copied().collect();
        sessions.sort_unstable();
        for session in sessions {
            game.inform(session, "The game is closing for now. Your character is being saved.");
            game.close_session(session);
        }
        game.world.players().clone().into_iter().for_each(|who| leave(game, who));
    }
    game.output.stopped = true;
}

/// Staff who hide from players come and go without a word.
pub fn veiled<'a>(world: &World, who: Id, template: &'a str) -> &'a str {
    if world.player(who).is_some_and(|player| player.invisible_below.is_some()) { "" } else { template }
}

/// Only the log, and the staff who listen for sites, learn the address.
fn log(game: &mut Game, who: Id, topic: PlayerFlag, what: &str) {
    let Some(name) = game.world.account(who).map(|account| account.name.clone()) else { return };
    let session = game.link_of(who).and_then(|session| game.sessions.get(&session));
    let from = session.map(|session| format!(" ({})", session.address)).unwrap_or_default();
    wiznet::about(game, who, topic, &format!("{name} {what}."));
    let news = format!("{name}{from} {what}.");
    wiznet::about(game, who, PlayerFlag::WIZNET_SITES, &news);
    game.note(news);
}
