//! The map of a character's surroundings.

use super::{Command, command};
use crate::actions::require;
use crate::atlas::sketch;
use crate::clients::reader;
use crate::scene::is_awake;
use crate::sight::Sight;
use crate::{GONE, Game, Reply, view};
use runehold_session::{Body, Kind};
use runehold_world::Id;

pub const COMMANDS: &[Command] = &[command(
    "map",
    map,
    "map\nmap list\nDraws the rooms around you, as far as open exits and light reach. With 'list', or with a screen reader, it tells the way to the nearest ones.",
)];

fn map(game: &mut Game, who: Id, words: &str) -> Reply {
    require(words.is_empty() || crate::words::begins("list", words), "Type 'map', or 'map list'.")?;
    let (sight, here) = (Sight::of(&game.world, who), game.world.location(who).ok_or(GONE)?);
    require(is_awake(&game.world, who), "You are asleep. Try 'wake'.")?;
    require(!sight.is_blind, view::BLIND)?;
    require(!sight.in_dark, "It is too dark to see.")?;
    let centre = game.atlas.position(&game.world, here).ok_or("The ways here twist too much to be mapped.")?;
    let body = if words.is_empty() && !reader::is_on(game, who) {
        Body::Block(sketch::draw(game, sight, here, centre))
    } else {
        Body::Prose(sketch::tell(game, sight, here))
    };
    game.send(who, Kind::Reply, body);
    Ok(())
}
