//! What the owner can ask of the running game, and staff through the commands of the same names.

use crate::interpreter::CommandTable;
use crate::society::{snooping, switching, wiznet};
use crate::{Errand, Fresh, Game, Input, Request};
use runehold_session::{Control, ControlId, ControlReply, ToGateway};
use runehold_world::{Account, Id, Name, PlayerFlag, Rank, Ruleset};
use std::{rc::Rc, sync::Arc};

pub fn answer(game: &mut Game, id: ControlId, request: Control) {
    let send = move |game: &mut Game, reply| game.output.messages.push(ToGateway::ControlReply { id, reply });
    let reply = match request {
        Control::Reload => return reload(game, send),
        Control::Save | Control::Rehearse => return save(game, String::new(), send),
        Control::Password { name, hash } => match crate::login::reset_password(game, &name, hash) {
            Ok(done) => return save(game, done, send),
            refusal => refusal,
        },
        Control::Grant { name, rank } => grant(game, "the owner", &name, &rank),
        Control::Eval { code } => Rc::clone(&game.scripts).eval(game, &code),
    };
    send(game, reply);
}

fn save(game: &mut Game, done: String, then: impl FnOnce(&mut Game, ControlReply) + 'static) {
    game.request(
        |ticket| Request::Commit { ticket },
        |game, answer| {
            if let Input::Committed { result, .. } = answer {
                then(game, result.map(|()| done).map_err(|why| format!("the world cannot be saved just now ({why})")));
            }
        },
    );
}

pub fn reload(game: &mut Game, then: impl FnOnce(&mut Game, ControlReply) + 'static) {
    game.request(
        |ticket| Request::Files { ticket, errand: Errand::Reload },
        |game, answer| {
            if let Input::Reloaded { result, .. } = answer {
                let reply = take(game, result);
                then(game, reply);
            }
        },
    );
}

/// Builders who are playing are told, whoever asked.
pub fn take(game: &mut Game, result: Result<Fresh, String>) -> ControlReply {
    let Fresh { code: (ruleset, scripts), content, warnings } =
        result.inspect_err(|why| game.report(format!("The reload failed, and the old code runs on.\n{why}")))?;
    game.commands = Rc::new(CommandTable::new(&ruleset, scripts.as_ref()));
    game.scripts = scripts;
    game.world.set_ruleset(ruleset);
    let revision = content.map(|content| game.world.take_files(content)).unwrap_or_default();
    crate::mobs::start(game);
    let keys: Vec<&str> = revision.areas.iter().map(|(was, now)| was.key.as_str().max(&now.key)).collect();
    let mut done = match keys[..] {
        [] => "The rules and scripts have been reloaded.".to_owned(),
        _ => format!("The rules and scripts have been reloaded, and these areas: {}.", keys.join(", ")),
    };
    crate::editors::revising::follow(game, revision);
    done.extend(warnings.iter().map(|warning| format!("\n{warning}")));
    game.tell_builders(&done);
    game.note(done.clone());
    Ok(done)
}

pub fn rank_named(ruleset: &Ruleset, typed: &str) -> Result<Rank, String> {
    Rank::find(&typed.to_lowercase()).filter(|rank| ruleset.rank.contains_key(rank)).ok_or_else(|| {
        let ranks: Vec<&str> = ruleset.rank.keys().map(|rank| rank.as_str()).collect();
        format!("No rank is named '{typed}'. The ranks are: {}.", ranks.join(", "))
    })
}

pub fn grant(game: &mut Game, by: &str, name: &str, rank: &str) -> ControlReply {
    let rank = rank_named(game.world.ruleset(), rank)?;
    let account = game.world.account_named(name).ok_or_else(|| format!("No character is named '{name}'."))?.clone();
    let (who, done) = (account.character, format!("{} now has the rank of {rank}.", account.name));
    game.note(format!("{done} It was {}, and {by} changed it.", account.rank));
    game.world.set_account(Account { rank, ..account });
    keep_within_rank(game, who);
    game.reply(game.body_of(who), &format!("You now have the rank of {rank}."));
    game.request(|ticket| Request::Commit { ticket }, |_, _| ());
    Ok(done)
}

/// Takes from a player in the game the staff's privileges that their rank no longer gives. One whose rank is what it
/// was keeps all that they have, since imported mortals may have been given anything.
pub fn keep_within_rank(game: &mut Game, who: Id) {
    let (rank, ruleset) = (game.world.rank(who), Arc::clone(game.world.ruleset()));
    wiznet::review(game, who);
    snooping::review(game);
    let Some(player) = game.world.player(who) else { return };
    let (former, is_veiled) = (player.last_rank, player.invisible_below.or(player.incognito_below).is_some());
    if former == rank && !is_veiled {
        return;
    }
    let is_demoted = !ruleset.outranks(rank, former);
    let loses = |command| is_demoted && !game.may_use(who, command);
    let [holylight, wiznet, protect, switch, prefix] =
        ["holylight", "wiznet", "protect", "switch", "prefix"].map(loses);
    if switch {
        switching::end(game, who);
    }
    if let Some(session) = game.link_of(who).and_then(|session| game.sessions.get_mut(&session)).filter(|_| prefix) {
        session.prefix.clear();
    }
    let Some(player) = game.world.player_mut(who) else { return };
    player.last_rank = rank;
    let is_lost = |flag: PlayerFlag| match flag {
        PlayerFlag::HOLYLIGHT => holylight,
        PlayerFlag::SNOOP_PROOF => protect,
        _ => wiznet && flag.as_str().starts_with("wiznet_"),
    };
    player.flags = player.flags.iter().filter(|&flag| !is_lost(flag)).collect();
    for veil in [&mut player.invisible_below, &mut player.incognito_below] {
        *veil = veil
            .map(|veil| if ruleset.outranks(rank, veil) { veil } else { rank })
            .filter(|&veil| veil != Rank::PLAYER);
    }
}
