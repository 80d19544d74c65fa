//! Daily life: what characters need and how they recover, the company that they keep, the weather over them, and
//! how the things that they leave about wear away.

pub mod company;
pub mod decay;
pub mod furniture;
pub mod idling;
pub mod learning;
pub mod music;
pub mod needs;
pub mod recovery;
mod sharing;
pub mod stealth;
pub mod weather;

pub use sharing::{autosplit, split};
pub use stealth::reveal;

use crate::Game;
use runehold_world::Id;

/// For a character or an item that has come to a new place.
pub fn settle_in(game: &mut Game, id: Id) {
    match game.world.item(id) {
        Some(_) => decay::note_place(game, id),
        None => furniture::get_off(&mut game.world, id),
    }
}

/// Lets go of a character or an item that is about to leave the world. A player's pet leaves with them.
pub fn release(game: &mut Game, id: Id) {
    if game.world.character(id).is_some() {
        let pet = company::pet(&game.world, id);
        company::part(game, id, pet);
        furniture::get_off(&mut game.world, id);
        idling::bring_back(game, id);
        for follower in pet.into_iter().flat_map(|pet| game.world.followers(pet)).collect::<Vec<_>>() {
            company::unfollow(game, follower);
        }
    }
    for user in furniture::users(&game.world, id).collect::<Vec<_>>() {
        furniture::get_off(&mut game.world, user);
    }
}
