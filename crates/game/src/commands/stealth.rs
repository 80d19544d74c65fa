//! A thief's arts.

use super::{Command, NOBODY_HERE, command, needed};
use crate::living::{self, stealth};
use crate::magic::{self, Affliction};
use crate::words::{same, two_phrases};
use crate::{GONE, Game, Reply, combat, find};
use runehold_rules::{Action, effects, stats};
use runehold_world::{ActionClass, Affect, Effect, EffectName, Id, Modifier, Skill};

pub const COMMANDS: &[Command] = &[
    command(
        "hide",
        hide,
        "hide\nTries to hide you where you are, until your next command. You are not told whether it worked.",
    ),
    command("sneak", sneak, "sneak\nTries to let you come and go unannounced, for a tick for each of your levels."),
    command("visible", visible, "visible\nEnds your hiding, sneaking and invisibility."),
    command(
        "steal",
        steal,
        "steal <item or coins> [from] <someone>\nTries to pick a pocket. If you are caught, a mob attacks, and a player has you marked as a thief.",
    ),
];

/// Rolls against a skill, and lets it grow.
fn succeeds(game: &mut Game, who: Id, skill: Skill) -> bool {
    let succeeded = game.world.luck().percent() < combat::proficiency(&game.world, who, skill);
    combat::improve(game, who, skill, succeeded, 3);
    succeeded
}

fn hide(game: &mut Game, who: Id, _: &str) -> Reply {
    game.reply(who, "You look for cover.");
    if succeeds(game, who, Skill::HIDE) {
        effects::add(game, who, Effect::new(EffectName::HIDE)).ok();
    }
    Ok(())
}

fn sneak(game: &mut Game, who: Id, _: &str) -> Reply {
    let level = game.world.character(who).ok_or(GONE)?.level();
    effects::end_where(game, who, effects::Ending::Removal, |effect, _| effect.definition == EffectName::SNEAK);
    game.reply(who, "You try to tread softly.");
    if !stats::has(&game.world, who, Affect::SNEAK) && succeeds(game, who, Skill::SNEAK) {
        let modifiers = vec![Modifier::Flag(Affect::SNEAK)];
        magic::afflict(game, who, Affliction { name: EffectName::SNEAK, level, ticks: Some(level), modifiers });
    }
    Ok(())
}

fn visible(game: &mut Game, who: Id, _: &str) -> Reply {
    living::reveal(game, who);
    let is_veiled = stealth::VEILS.into_iter().any(|affect| stats::has(&game.world, who, affect));
    game.reply(
        who,
        if is_veiled { "Something about you still keeps you from notice." } else { "You are in plain sight." },
    );
    Ok(())
}

fn steal(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (what, whom)) = (&game.world, two_phrases(words, &["from"]));
    let victim = find::character_near(world, who, needed(whom, "Steal what from whom?")?).ok_or(NOBODY_HERE)?;
    let is_coins = ["coin", "coins", "gold", "silver"].iter().any(|word| same(word, what));
    let item = find::one(world, who, what, find::carried(world, victim)).filter(|_| !is_coins);
    game.attempt(&Action::new(ActionClass::STEAL, who, victim).with("coins", is_coins).with("item", item)).map(drop)
}
