//! Making and unmaking mobs and items, and mending or ending characters.

use super::{announced, below, character, done, fields, is_below, own_or_below, player, sort};
use crate::actions::require;
use crate::commands::{Command, NOBODY_HERE, NOT_HERE, needed, personal};
use crate::words::{counted, first_word};
use crate::{GONE, Game, Reply, Scene, combat, entering, find, living, naming, prompt, spawning};
use runehold_rules::{effects, placing, stats};
use runehold_world::template::Sort;
use runehold_world::*;

/// With all that is in it, so that clones of clones cannot fill the memory.
const MOST_CLONED: usize = 1000;

pub const COMMANDS: &[Command] = &[
    personal("load", load, "load mob <vnum>\nload obj <vnum> [level]\nMakes one, here."),
    personal("clone", clone, "clone [mob|obj] <name>\nCopies a mob or an item as it is now, with all that it holds."),
    personal(
        "purge",
        purge,
        "purge [someone or something]\nDestroys a mob or an item, or logs a player out. Alone, it clears the room of \
         all but players, their pets and corpses, and what is marked nopurge.",
    ),
    personal("repop", repop, "repop [all]\nRestocks this area, or every area, even with players about."),
    personal(
        "restore",
        restore,
        "restore [someone, 'room' or 'all']\nHeals in full, and cures poison, plague, blindness, sleep and curses.",
    ),
    personal("slay", slay, "slay <someone>\nKills outright. Nobody gains or loses experience by it."),
    personal("peace", peace, "peace\nEnds every fight in the room, and tames the aggressive mobs in it."),
    personal(
        "advance",
        advance,
        "advance <player> <level>\nSets a level, with what each brings. Lowering one starts again from level 1. A \
         level gives no staff power.",
    ),
];

fn load(game: &mut Game, who: Id, words: &str) -> Reply {
    const FORMS: &str = "Type 'load mob <vnum>' or 'load obj <vnum> [level]'.";
    let (sort, rest) = sort(words).filter(|(sort, _)| *sort != Sort::Room).ok_or(FORMS)?;
    let (vnum, level) = first_word(rest);
    let (vnum, room) = (Vnum(vnum.parse().map_err(|_| FORMS)?), game.world.location(who).ok_or(GONE)?);
    let level = (!level.is_empty()).then(|| fields::number("level", level)).transpose()?;
    let can_be_held = game.world.content().item(vnum).is_some_and(|item| item.wear.has(WearFlag::TAKE));
    let made = match sort {
        Sort::Mob => game.spawn_mob(vnum, room),
        _ => game.spawn_item_for(vnum, if can_be_held { who } else { room }, None),
    };
    let made = made.map_err(|_| "Nothing of that sort has that vnum.")?;
    if let Some(level) = level
        && let Some(sheet) = game.world.sheet_mut(made)
    {
        sheet.level = level as i32;
    }
    show_made(game, who, made)
}

fn show_made(game: &mut Game, who: Id, made: Id) -> Reply {
    Scene::of(who).item(made).tell_others(game, entering::veiled(&game.world, who, "$n makes $p out of nothing."));
    announced(game, who, PlayerFlag::WIZNET_LOAD, &format!("Made {}.", naming::label(&game.world, made)))
}

fn near(world: &World, who: Id, words: &str) -> Reply<Id> {
    let (sort, name) =
        sort(words).filter(|(_, name)| !name.is_empty()).map_or((None, words), |(sort, name)| (Some(sort), name));
    let character = find::character_near(world, who, name).filter(|_| sort != Some(Sort::Item));
    Ok(character.or_else(|| find::item_near(world, who, name).filter(|_| sort != Some(Sort::Mob))).ok_or(NOT_HERE)?)
}

fn clone(game: &mut Game, who: Id, words: &str) -> Reply {
    let original = near(&game.world, who, needed(words, "Clone what?")?)?;
    require(game.world.player(original).is_none(), "A player cannot be cloned.")?;
    require(game.world.tree(original).len() <= MOST_CLONED, &format!("That holds more than {MOST_CLONED} things."))?;
    let made = game.world.location(original).and_then(|holder| copy(game, original, holder));
    show_made(game, who, made.ok_or("That cannot be cloned.")?)
}

fn copy(game: &mut Game, original: Id, holder: Id) -> Option<Id> {
    let made = match game.world.character(original).cloned() {
        Some(character) => copy_mob(game, character, holder)?,
        None => copy_item(game, original, holder)?,
    };
    for inner in game.world.contents(original).to_vec() {
        let grips = Vec::from_iter(game.world.item(inner)?.grips().map(|(way, grip)| (way, grip.clone())));
        let inner = copy(game, inner, made)?;
        grips.into_iter().for_each(|(way, grip)| game.world.set_grip(inner, way, Some(grip)));
    }
    Some(made)
}

fn copy_mob(game: &mut Game, original: Character, room: Id) -> Option<Id> {
    let made = game.spawn_mob(original.mob()?.sheet.template().vnum, room).ok()?;
    let copy = game.world.character_mut(made)?;
    let Vitals { hp, mana, moves, gold, silver, .. } = original.vitals;
    copy.vitals = Vitals { hp, mana, moves, gold, silver, ..copy.vitals.clone() };
    (copy.nature, copy.sex, copy.stats, copy.skills) = (original.nature, original.sex, original.stats, original.skills);
    fields::settle(game, made);
    Some(made)
}

fn copy_item(game: &mut Game, original: Id, holder: Id) -> Option<Id> {
    let item = Item::new(game.world.item(original)?.sheet.clone(), None);
    let made = game.world.exists(holder).then(|| game.world.create(item, holder))?;
    if let Some(left) = game.world.time_left(original, |event| *event == Event::Routine(Routine::DECAY)) {
        game.set_decay(made, left);
    }
    let lasting = |(id, effect, _): (Id, &Effect, _)| (effect.clone(), effects::time_left(&game.world, id));
    for (effect, left) in Vec::from_iter(effects::on(&game.world, original).map(lasting)) {
        if let Some((id, left)) = effects::add(game, made, effect).ok().zip(left) {
            effects::expire_in(&mut game.world, id, Interval::new(left, left, 1).ok()?, None);
        }
    }
    Some(made)
}

fn purge(game: &mut Game, who: Id, words: &str) -> Reply {
    if words.is_empty() {
        return purge_room(game, who);
    }
    let id = near(&game.world, who, words).or_else(|_| character(&game.world, who, words))?;
    let name = naming::label(&game.world, id);
    if game.world.player(id).is_some() {
        entering::expel(game, below(game, who, id)?, "Staff have put you out of the game. Your character is saved.");
        return done(game, who, &format!("{name} is logged out."));
    }
    require(id != who, "Return to your own body first.")?;
    own_or_below(game, who, id)?;
    Scene::of(who).item(id).tell_others(game, entering::veiled(&game.world, who, "$n unmakes $p."));
    placing::destroy(game, id).map_err(|_| GONE)?;
    done(game, who, &format!("{name} is no more."))
}

fn purge_room(game: &mut Game, who: Id) -> Reply {
    let world = &game.world;
    let goes = |&id: &Id| match world.item(id) {
        Some(item) => item.r#type != ItemType::PC_CORPSE && !stats::item_is(world, id, ItemFlag::NOPURGE),
        None => {
            let is_kept = [MobFlag::NOPURGE, MobFlag::PET].into_iter().any(|flag| stats::mob_is(world, id, flag));
            world.mob(id).is_some() && game.session_of(id).is_none() && !is_kept
        }
    };
    let doomed: Vec<Id> = world.contents(world.location(who).ok_or(GONE)?).iter().copied().filter(goes).collect();
    let count = doomed.into_iter().filter(|&id| placing::destroy(game, id).is_ok()).count();
    Scene::of(who).tell_others(game, entering::veiled(&game.world, who, "$n sweeps the room bare."));
    done(game, who, &format!("Purged {}.", counted(count as u64, "thing")))
}

fn repop(game: &mut Game, who: Id, words: &str) -> Reply {
    let areas = match words {
        "" => vec![game.world.area_of(who).ok_or(GONE)?],
        "all" => game.world.areas().to_vec(),
        _ => return Err("Type it alone, or with 'all'.".into()),
    };
    areas.iter().for_each(|&area| game.repopulate(area));
    done(game, who, &format!("Restocked {}.", counted(areas.len() as u64, "area")))
}

fn restore(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let mut healed: Vec<Id> = match words.to_lowercase().as_str() {
        "" | "room" => find::characters_in(world, world.location(who).ok_or(GONE)?).collect(),
        "all" => world.players().iter().copied().collect(),
        _ => vec![own_or_below(game, who, character(world, who, words)?)?],
    };
    healed.retain(|&id| own_or_below(game, who, id).is_ok());
    for &id in &healed {
        for affect in [Affect::POISON, Affect::PLAGUE, Affect::BLIND, Affect::SLEEP, Affect::CURSE] {
            living::stealth::shed(game, id, affect);
        }
        spawning::refill(&mut game.world, id);
        combat::update_position(&mut game.world, id);
        Scene::of(who).target(id).tell_target(game, "$n has made you whole.");
    }
    announced(
        game,
        who,
        PlayerFlag::WIZNET_RESTORE,
        &format!("Restored {}.", counted(healed.len() as u64, "character")),
    )
}

fn slay(game: &mut Game, who: Id, words: &str) -> Reply {
    let victim = find::character_near(&game.world, who, needed(words, "Slay whom?")?).ok_or(NOBODY_HERE)?;
    let scene = Scene::of(who).target(below(game, who, victim)?);
    scene.tell(game, "You strike $N down with a word.", "$n strikes $N down with a word.");
    scene.tell_target(game, "$n strikes you down with a word.");
    combat::slay(game, Some(who), victim)
}

fn peace(game: &mut Game, who: Id, _: &str) -> Reply {
    for id in Vec::from_iter(find::characters_in(&game.world, game.world.location(who).ok_or(GONE)?)) {
        combat::stop_fighting(game, id);
        if stats::mob_is(&game.world, id, MobFlag::AGGRESSIVE)
            && is_below(game, who, id)
            && let Some(mob) = game.world.mob_mut(id)
        {
            let sheet = mob.sheet.edit();
            sheet.traits.flags.set(MobFlag::AGGRESSIVE, false);
            sheet.lacks.flags.set(MobFlag::AGGRESSIVE, true);
            fields::settle(game, id);
        }
    }
    Scene::of(who).tell(game, "You still the room.", "A stillness falls.");
    Ok(())
}

fn advance(game: &mut Game, who: Id, words: &str) -> Reply {
    let (name, level) = first_word(words);
    let (id, top) = (own_or_below(game, who, player(&game.world, who, name)?)?, game.world.ruleset().levels.top);
    let level = level.parse().ok().filter(|level| (1..=top).contains(level));
    let level: i32 = level.ok_or_else(|| format!("Give a level from 1 to {top}. Staff power comes from 'grant'."))?;
    let player = game.world.player(id).ok_or(GONE)?;
    let (mut from, first) = (player.level, prompt::experience_per_level(&game.world, player));
    if level < from {
        from = 1;
        let player = game.world.player_mut(id).ok_or(GONE)?;
        (player.level, player.experience, player.practices, player.trains) = (1, first, 0, 0);
        let stats = &mut game.world.character_mut(id).ok_or(GONE)?.stats;
        stats.retain(|stat, _| ![Stat::MAX_HP, Stat::MAX_MANA, Stat::MAX_MOVES].contains(stat));
    }
    (from..level).for_each(|_| combat::advance_level(game, id, false));
    spawning::refill(&mut game.world, id);
    combat::update_position(&mut game.world, id);
    game.reply(game.body_of(id), &format!("You are now level {level}."));
    announced(
        game,
        who,
        PlayerFlag::WIZNET_LEVELS,
        &format!("{} is now level {level}.", naming::label(&game.world, id)),
    )
}
