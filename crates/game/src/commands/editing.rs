//! Building in the game. The work is done in `editors`.

use super::{Command, needed, personal};
use crate::editors::{self, Kind, Plain, files, lists, resets, revising};
use crate::words::{begins, first_word};
use crate::{Game, Reply};
use runehold_text::escape;
use runehold_world::Id;

macro_rules! editor {
    ($name:literal, $kind:ident, $help:literal) => {
        personal(
            $name,
            |game, who, words| plainly(editors::edit(game, who, Kind::$kind, words)),
            concat!($help, " In it, 'commands' lists what you can type, and 'done' ends."),
        )
    };
}

pub const COMMANDS: &[Command] = &[
    editor!(
        "aedit",
        Area,
        "aedit [<key>]\naedit create <key> [<lowest vnum> <highest>]\nEdits an area's name, builders and vnums."
    ),
    editor!(
        "redit",
        Room,
        "redit [<vnum>]\nredit create [<vnum>]\nEdits whichever room you stand in. 'north dig' makes the next."
    ),
    editor!("medit", Mob, "medit <vnum>\nmedit create [<vnum>]\nEdits a mob's template."),
    editor!("oedit", Item, "oedit <vnum>\noedit create [<vnum>]\nEdits an item's template."),
    editor!(
        "mpedit",
        Mobprog,
        "mpedit <vnum>\nmpedit create [<vnum>]\nEdits a mobprog. 'addmprog', in 'medit', gives it to a mob."
    ),
    editor!("hedit", Help, "hedit <keyword>\nhedit create <keywords>\nEdits a help."),
    editor!("sedit", Social, "sedit <name>\nsedit create <name>\nEdits a social."),
    personal(
        "edit",
        edit,
        "edit area|room|mob|object|mobprog|help|social <words>\n\
         Opens that editor. 'edit undo' takes back your last change.",
    ),
    personal(
        "scriptedit",
        |game, who, words| plainly(files::edit_script(game, who, words)),
        "scriptedit [<area's key>]\nEdits an area's own Luau script. If it loads, it is saved and runs at once.",
    ),
    personal(
        "resets",
        |game, who, words| plainly(resets::command(game, who, words)),
        "resets [all]\nresets <number> delete\nresets <number> mob <vnum> [<limit> [<limit here>]]\n\
         resets <number> obj <vnum> room|none|<slot>\nresets <number> obj <vnum> inside <vnum> [<limit> [<count>]]\n\
         resets <number> random <directions>\nLists this room's resets, deletes one, or adds one at that place.",
    ),
    personal(
        "alist",
        |game, who, _| plainly(lists::areas(game, who)),
        "alist\nLists the areas, with their keys, vnums and builders, and says which have unsaved changes.",
    ),
    personal(
        "asave",
        |game, who, words| plainly(files::save(game, who, words)),
        "asave [area | <key> [anyway]]\n\
         Writes your changed areas to their files, or one of them. Until then, the saved game keeps the changes.",
    ),
    personal(
        "revert",
        |game, who, words| plainly(revising::revert(game, who, needed(words, "Which area? Give its key.")?)),
        "revert <area's key>\n\
         Gives up all of an area's unsaved changes, whoever made them. One that was never saved goes altogether.",
    ),
    personal(
        "assign",
        |game, who, words| plainly(editors::assign(game, who, words)),
        "assign <player> <area's key>\n\
         Gives a builder an area, or takes it back. Whoever may assign areas may make them, and edit them all.",
    ),
];

fn plainly(outcome: Plain) -> Reply {
    Ok(outcome.map_err(|why| escape(&why))?)
}

fn edit(game: &mut Game, who: Id, words: &str) -> Reply {
    let (word, rest) = first_word(words);
    let others = [("mobile", Kind::Mob), ("object", Kind::Item), ("mpcode", Kind::Mobprog), ("hedit", Kind::Help)];
    let mut kinds = Kind::ALL.map(|kind| (kind.word(), kind)).into_iter().chain(others);
    match kinds.find(|(name, _)| begins(name, word)) {
        Some((_, kind)) => game.obey_own(who, &format!("{} {rest}", kind.command())),
        None if begins("undo", word) => plainly(revising::undo(game, who))?,
        None => return Err("Edit an area, room, mob, object, mobprog, help or social?".into()),
    }
    Ok(())
}
