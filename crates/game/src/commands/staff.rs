//! What a rank allows. Staff power comes from the account's rank alone, never from a level.

use super::{Command, NOT_HERE, PLAYERS_ONLY, abilities, needed, options, personal};
use crate::actions::{movement, require};
use crate::words::first_word;
use crate::{GONE, Game, Reply, control, find, naming, sight};
use runehold_rules::{Code, Trace};
use runehold_text::{Text, escape};
use runehold_world::{Id, Name, PlayerFlag, Rank, Vnum, World};

pub const TOPICS: &[&[Command]] = &[];

pub const COMMANDS: &[Command] = &[
    personal("goto", goto, "goto <room vnum or player>\nTakes you there."),
    personal(
        "holylight",
        |game, who, words| options::switch(game, who, words, PlayerFlag::HOLYLIGHT, "seeing everything"),
        "holylight [on|off]\nLets you see in the dark, and see what hides.",
    ),
    personal(
        "wizinvis",
        |game, who, words| veil(game, who, words, false),
        "wizinvis [rank]\nHides you from all below a rank, which is your own unless given; or shows you again.",
    ),
    personal(
        "incognito",
        |game, who, words| veil(game, who, words, true),
        "incognito [rank]\nAs 'wizinvis', but those in the same room still see you.",
    ),
    personal("grant", grant, "grant <player> <rank>\nChanges the rank of someone below you to a rank below yours."),
    personal(
        "reload",
        reload,
        "reload\nReads the world's rules and scripts again. If they have a fault, the old ones run on.",
    ),
    personal(
        "why",
        why,
        "why [someone, something or 'here']\nShows the last actions that involved it: each participant, the result that it left, and its source line.",
    ),
];

/// The room, anything in it or held, or any player.
pub fn anything(world: &World, who: Id, phrase: &str) -> Option<Id> {
    if phrase.eq_ignore_ascii_case("here") {
        return world.location(who);
    }
    find::character_near(world, who, phrase)
        .or_else(|| find::item_near(world, who, phrase))
        .or_else(|| find::player(world, who, phrase))
}

fn goto(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, words) = (&game.world, needed(words, "Go where?")?);
    let room = match words.parse() {
        Ok(vnum) => world.find_room(Vnum(vnum)),
        Err(_) => find::player(world, who, words).and_then(|player| world.location(player)),
    };
    let room = room.filter(|&room| sight::knows_room(world, who, room)).ok_or("There is no such place.")?;
    let player = world.player(who).ok_or(PLAYERS_ONLY)?;
    let [departure, arrival] =
        [(&player.departure, "$n is gone in a blink."), (&player.arrival, "$n is suddenly here.")]
            .map(|(own, usual)| if own.is_empty() { usual.to_owned() } else { own.replace('$', "$$") });
    movement::jump(game, who, room, &departure, &arrival)
}

fn veil(game: &mut Game, who: Id, words: &str, only_afar: bool) -> Reply {
    let (own, ruleset) = (game.world.rank(who), game.world.ruleset());
    let asked =
        (!words.is_empty()).then(|| control::rank_named(ruleset, words)).transpose().map_err(|why| escape(&why))?;
    require(asked.is_none_or(|rank| ruleset.outranks(own, rank)), "You cannot hide from those above you.")?;
    let player = game.world.player_mut(who).ok_or(PLAYERS_ONLY)?;
    let veil = if only_afar { &mut player.incognito_below } else { &mut player.invisible_below };
    *veil = asked.or(veil.is_none().then_some(own)).filter(|&rank| rank != Rank::PLAYER);
    let done = veil.map_or("You are in plain view again.".into(), |rank| {
        format!("You are hidden from all below the rank of {rank}.")
    });
    game.reply(who, &done);
    Ok(())
}

fn grant(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (name, rank)) = (&game.world, first_word(words));
    let new =
        control::rank_named(world.ruleset(), needed(rank, "Grant whom which rank?")?).map_err(|why| escape(&why))?;
    let old = world.account_named(name).ok_or("No character has that name.")?.rank;
    let is_below = |rank| !world.ruleset().outranks(rank, world.rank(who));
    require(is_below(old) && is_below(new), "You can change only ranks below your own, and only to ranks below it.")?;
    let by = world.account(who).ok_or(GONE)?.name.clone();
    let done = control::grant(game, &by, name, rank).map_err(|why| escape(&why))?;
    game.reply_text(who, Text::plain(&done));
    Ok(())
}

fn reload(game: &mut Game, who: Id, _: &str) -> Reply {
    let session = game.session_of(who).ok_or(PLAYERS_ONLY)?;
    game.set_busy(session, true);
    control::reload(game, move |game, _| {
        game.set_busy(session, false);
        game.hear_held(session);
    });
    Ok(())
}

fn why(game: &mut Game, who: Id, words: &str) -> Reply {
    let subject = if words.is_empty() { who } else { anything(&game.world, who, words).ok_or(NOT_HERE)? };
    let traces: Vec<String> = game.kernel.traces(subject).map(|trace| explain(game, trace)).collect();
    require(!traces.is_empty(), "That has been in no action lately.")?;
    game.reply_text(who, Text::plain(&traces.join("\n")));
    Ok(())
}

fn explain(game: &Game, trace: &Trace) -> String {
    let (world, label) = (&game.world, |id| naming::label(&game.world, id));
    let (ago, origin) = (abilities::duration(world.now() - trace.at), trace.origin.map_or("nothing".into(), label));
    let mut lines = vec![format!("{}: {origin} -> {}, {ago} ago", trace.class, label(trace.target))];
    for (index, step) in trace.steps.iter().enumerate() {
        let is_refuser = index + 1 == trace.steps.len() && !trace.outcome.is_done();
        let participant = match step.who {
            None if !is_refuser && index > 0 && step.changed.iter().all(|&change| change == 0.0) => continue,
            None => "the built-in rule".to_owned(),
            Some(who) => {
                let source = crate::mobs::source(game, who, trace.class).unwrap_or_default();
                match who.code {
                    Code::Behaviour(name) => format!("{name} on {} ({source})", label(who.owner)),
                    Code::Effect(name) => format!("the effect {} ({source})", name.as_str()),
                }
            }
        };
        let axes: Vec<String> =
            trace.left_by(index).map(|(axis, value)| format!("{axis} {}", (value * 1000.0).round() / 1000.0)).collect();
        let result = match &trace.outcome.refusal {
            Some(refusal) if is_refuser && refusal.message.is_empty() => {
                format!("refused ({})", refusal.verdict.word())
            }
            Some(refusal) if is_refuser => format!("refused: {}", runehold_text::strip(&refusal.message)),
            _ if axes.is_empty() => "allowed".into(),
            _ => axes.join(", "),
        };
        lines.push(format!("  {participant}: {result}"));
    }
    let reason = |(reason, figure): &(&str, f64)| format!("    {reason}: {}", (figure * 10.0).round() / 10.0);
    lines.extend(trace.outcome.reasons().iter().map(reason));
    lines.join("\n")
}
