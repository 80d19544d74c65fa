//! Where staff are, who sees them there, and speaking as nobody.

use super::{below, character, done, is_below, place, player};
use crate::actions::{movement, require};
use crate::commands::{Command, PLAYERS_ONLY, needed, options, personal};
use crate::interpreter::holds_password;
use crate::words::{first_word, same};
use crate::{GONE, Game, Reply, control, naming};
use runehold_rules::placing;
use runehold_session::Kind;
use runehold_text::{Text, escape};
use runehold_world::{Id, PlayerFlag, Rank};

const MOST_POOF_LETTERS: usize = 200;

pub const COMMANDS: &[Command] = &[
    personal(
        "goto",
        |game, who, words| go(game, who, open_place(game, who, words)?),
        "goto <room vnum, someone or something>\nTakes you there.",
    ),
    personal(
        "violate",
        |game, who, words| go(game, who, place(game, who, words)?),
        "violate <place>\nAs 'goto', but into a private room too.",
    ),
    personal("at", at, "at <place> <command>\nGives a command as if you were there."),
    personal("transfer", transfer, "transfer <someone or 'all'> [place]\nBrings them to you, or sends them there."),
    personal(
        "poofin",
        |game, who, words| poof(game, who, words, true),
        "poofin [sentence or 'none']\nSets what others read as 'goto' brings you.",
    ),
    personal(
        "poofout",
        |game, who, words| poof(game, who, words, false),
        "poofout [sentence or 'none']\nSets what others read as 'goto' takes you away.",
    ),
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
    personal("prefix", prefix, "prefix [words]\nPuts these words before each line that you type. Alone, it stops."),
    personal(
        "echo",
        |game, who, words| echo(game, who, words, "room", |game, id| game.world.room_of(id) == game.world.room_of(who)),
        "echo <text>\nShows a line to the room, as if nobody had said it. Your equals and betters see who did.",
    ),
    personal(
        "zecho",
        |game, who, words| echo(game, who, words, "area", |game, id| game.world.area_of(id) == game.world.area_of(who)),
        "zecho <text>\nAs 'echo', to your area.",
    ),
    personal(
        "gecho",
        |game, who, words| echo(game, who, words, "world", |_, _| true),
        "gecho <text>\nAs 'echo', to the whole game.",
    ),
    personal("pecho", echo_to_one, "pecho <player> <text>\nAs 'echo', to one player."),
];

fn open_place(game: &Game, who: Id, phrase: &str) -> Reply<Id> {
    let room = place(game, who, phrase)?;
    let is_open = game.world.location(who) == Some(room) || !movement::is_private(&game.world, who, room);
    require(is_open, "That room is private just now.").map(|()| room)
}

fn go(game: &mut Game, who: Id, room: Id) -> Reply {
    let own =
        game.world.player(who).map_or(["", ""], |player| [&player.departure, &player.arrival].map(String::as_str));
    let [departure, arrival] = [(own[0], "$n is gone in a blink."), (own[1], "$n is suddenly here.")]
        .map(|(own, usual)| if own.is_empty() { usual.to_owned() } else { own.replace('$', "$$") });
    movement::jump(game, who, room, &departure, &arrival)
}

fn at(game: &mut Game, who: Id, words: &str) -> Reply {
    let (phrase, line) = first_word(words);
    needed(line, "Do what, and where?")?;
    let (there, here) = (open_place(game, who, phrase)?, game.world.location(who).ok_or(GONE)?);
    let furniture = game.world.vitals(who).and_then(|vitals| vitals.furniture);
    placing::relocate(game, who, there).map_err(|_| GONE)?;
    game.obey_own(who, line);
    if placing::relocate(game, who, here).is_ok() {
        let furniture = furniture.filter(|&item| game.world.location(item) == Some(here));
        if let Some(vitals) = game.world.vitals_mut(who) {
            vitals.furniture = furniture;
        }
    }
    Ok(())
}

fn transfer(game: &mut Game, who: Id, words: &str) -> Reply {
    let (name, phrase) = first_word(words);
    let room = open_place(game, who, if phrase.is_empty() { "here" } else { phrase })?;
    let moved: Vec<Id> = match same("all", name) {
        true => game.world.players().iter().copied().filter(|&id| is_below(game, who, id)).collect(),
        false => vec![below(game, who, character(&game.world, who, name)?)?],
    };
    for id in moved {
        game.reply(id, "An unseen hand lifts you, and sets you down elsewhere.");
        let name = naming::label(&game.world, id);
        match movement::jump(game, id, room, "$n is whisked away.", "$n is set down here by an unseen hand.") {
            Ok(()) => done(game, who, &format!("{name} is transferred."))?,
            Err(refusal) => game.refuse(who, &refusal),
        }
    }
    Ok(())
}

fn poof(game: &mut Game, who: Id, words: &str, is_arrival: bool) -> Reply {
    let player = game.world.player_mut(who).ok_or(PLAYERS_ONLY)?;
    let line = if is_arrival { &mut player.arrival } else { &mut player.departure };
    if same("none", words) {
        line.clear();
    } else if !words.is_empty() {
        require(words.contains(&player.name), "Put your own name somewhere in it.")?;
        require(
            words.chars().count() <= MOST_POOF_LETTERS,
            &format!("It holds at most {MOST_POOF_LETTERS} characters."),
        )?;
        *line = crate::scene::markup(Text::new().push_typed(words));
    }
    let shown = if line.is_empty() { "Others read the usual line.".into() } else { format!("Others read: {line}") };
    game.reply(who, &shown);
    Ok(())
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

fn prefix(game: &mut Game, who: Id, words: &str) -> Reply {
    require(!holds_password(words), "A prefix is no place for a password.")?;
    let session = game.session_of(who).and_then(|session| game.sessions.get_mut(&session)).ok_or(PLAYERS_ONLY)?;
    words.clone_into(&mut session.prefix);
    done(game, who, if words.is_empty() { "You have no prefix now." } else { "Your prefix is set. 'prefix' ends it." })
}

fn echo(game: &mut Game, who: Id, words: &str, scope: &str, hears: impl Fn(&Game, Id) -> bool) -> Reply {
    let bodies = game.world.players().iter().map(|&id| game.body_of(id)).filter(|&id| hears(game, id));
    let (fooled, knowing): (Vec<Id>, Vec<Id>) = bodies.partition(|&id| is_below(game, who, id));
    let mut marked = Text::plain(&format!("{} to the {scope}> ", naming::label(&game.world, game.player_behind(who))));
    marked.push_typed(needed(words, "Echo what?")?);
    game.send_all(&fooled, Kind::Event, Text::new().push_typed(words).clone());
    game.send_all(&knowing, Kind::Event, marked);
    Ok(())
}

fn echo_to_one(game: &mut Game, who: Id, words: &str) -> Reply {
    let (name, words) = first_word(words);
    let hearer = game.body_of(player(&game.world, who, name)?);
    echo(game, who, words, "player", |_, id| id == hearer || id == who)
}
