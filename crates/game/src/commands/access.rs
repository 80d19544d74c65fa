//! For those who play by ear: screen-reader mode, vitals on request, and quieter fights.

use super::{Command, command, options, personal};
use crate::clients::reader;
use crate::sight::Sight;
use crate::{GONE, Game, Reply, Scene, combat};
use runehold_rules::stats;
use runehold_text::Text;
use runehold_world::{Id, PlayerFlag, Stat};

pub const COMMANDS: &[Command] = &[
    personal(
        "screenreader",
        screen_reader,
        "screenreader [on|off]\nSwitches screen-reader mode: no prompt, no drawings, one record to a line, and a room's exits and contents before its description. See also 'vitals', 'brief' and 'briefcombat'.",
    ),
    personal(
        "briefcombat",
        |game, who, words| {
            options::switch(game, who, words, PlayerFlag::BRIEF_COMBAT, "leaving out misses, and blows between others")
        },
        "briefcombat [on|off]\nSwitches this: leaving out misses, and blows between others.",
    ),
    command("vitals", vitals, "vitals\nTells your hit points, mana and moves, and how your opponent is faring."),
];

fn screen_reader(game: &mut Game, who: Id, words: &str) -> Reply {
    options::switch(game, who, words, PlayerFlag::SCREEN_READER, "screen-reader mode")?;
    if stats::player_is(&game.world, who, PlayerFlag::SCREEN_READER) {
        game.reply(who, reader::ADVICE);
    } else if reader::is_on(game, who) {
        game.reply(who, "Your client still asks for it, so it stays until you switch it off there too.");
    }
    Ok(())
}

fn vitals(game: &mut Game, who: Id, _: &str) -> Reply {
    let (world, now) = (&game.world, game.world.vitals(who).ok_or(GONE)?);
    let [hp, mana, moves] = [(now.hp, Stat::MAX_HP), (now.mana, Stat::MAX_MANA), (now.moves, Stat::MAX_MOVES)]
        .map(|(points, most)| format!("{points} of {}", stats::stat(world, who, most)));
    let mut text = Text::plain(&format!("{hp} hit points, {mana} mana, {moves} moves."));
    if let Some(other) = combat::opponent(world, who).filter(|&other| Sight::of(world, who).sees(other)) {
        text.push(" ").append(&Scene::of(who).target(other).render(world, who, combat::health(world, other)));
    }
    game.reply_text(who, text);
    Ok(())
}
