//! Looking into mobprogs.

use super::{Command, command, needed};
use crate::mobs::mobprog;
use crate::{Game, Reply, listing, naming};
use runehold_session::{Body, Kind};
use runehold_text::{Text, escape};
use runehold_world::template::Sort;
use runehold_world::{Id, Vnum};

pub const COMMANDS: &[Command] = &[
    command(
        "mob",
        |_, _, _| Err("Only a mobprog can use 'mob'.".into()),
        "mob <command>\nBegins a line of a mobprog. Nobody can type it, or be ordered to.",
    ),
    command("mpdump", dump, "mpdump <vnum>\nShows a mobprog's code, with the line numbers of its file."),
    command(
        "mpstat",
        stat,
        "mpstat <mob>\nShows a mob's triggers in the order of their trying, its target and its delay.",
    ),
];

fn dump(game: &mut Game, who: Id, words: &str) -> Reply {
    let vnum = needed(words, "Which mobprog? Give its vnum.")?.parse().ok().map(Vnum);
    let library = &game.mobs.mobprogs;
    let mobprog = vnum.and_then(|vnum| library.get(vnum)).ok_or("No mobprog has that vnum.")?;
    let lines = (1..).zip(mobprog.code.trim_start().lines());
    let lines = lines.map(|(number, line)| format!("\n{:>5}  {line}", mobprog.written.line_of(number)));
    let text = Text::plain(&(library.place(mobprog.vnum, 1) + &lines.collect::<String>()));
    game.send(who, Kind::Reply, Body::Block(text));
    Ok(())
}

fn stat(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let id =
        mobprog::anywhere(world, who, Sort::Mob, needed(words, "Which mob?")?).ok_or("You can find no such mob.")?;
    let rows = world
        .mob(id)
        .ok_or("Only mobs have mobprogs.")?
        .sheet
        .progs
        .iter()
        .map(|prog| listing::row([&prog.trigger.to_string(), &prog.mobprog.to_string(), &escape(&prog.phrase)]));
    let table = listing::table(&["Trigger", ">Mobprog", "Phrase"], rows.collect());
    let target = mobprog::target(world, id).map_or("nobody".into(), |target| naming::label(world, target));
    let heading = format!("{} remembers {target}. Delay: {}.", naming::label(world, id), mobprog::delay(world, id));
    game.reply_text(who, Text::plain(&heading));
    game.reply_table(who, table, "It has no triggers.");
    Ok(())
}
