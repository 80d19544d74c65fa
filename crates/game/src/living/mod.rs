//! Daily life: what characters need and how they recover, the company that they keep, the weather over them, and
//! how the things that they leave about wear away.

pub mod company;
pub mod furniture;
mod sharing;
pub mod stealth;
pub mod weather;

pub use sharing::{autosplit, sacrifice, split};
pub use stealth::reveal;

use crate::Game;
use runehold_world::Id;

/// Lets go of a character or an item that is about to leave the world. A player's pet leaves with them.
pub fn release(game: &mut Game, id: Id) {
    if game.world.character(id).is_some() {
        let pet = company::pet(&game.world, id);
        company::part(game, id, pet);
        furniture::get_off(&mut game.world, id);
        for follower in pet.into_iter().flat_map(|pet| game.world.followers(pet)).collect::<Vec<_>>() {
            company::unfollow(game, follower);
        }
    }
    for user in furniture::users(&game.world, id).collect::<Vec<_>>() {
        furniture::get_off(&mut game.world, user);
    }
}
