//! Moving and destroying things so that the rules hear of it: equipment comes off, and effects finish.

use crate::effects::{self, Ending};
use crate::{Error, Host, equipment};
use runehold_world::{Body, Entity, Id, World};

/// Whether `id` could be put in `to`.
pub fn check(world: &World, id: Id, to: Id) -> Result<(), Error> {
    let body = |id| world.get(id).map(Entity::body).ok_or(Error::Gone);
    match (body(id)?, body(to)?) {
        (Body::Item(_), _) if world.outward(to).any(|outer| outer == id) => {
            Err(Error::Unfit("nothing can be inside itself"))
        }
        (Body::Item(_), Body::Room(_) | Body::Character(_) | Body::Item(_)) | (Body::Character(_), Body::Room(_)) => {
            Ok(())
        }
        (Body::Item(_), _) => Err(Error::Unfit("an item can be only in a room, a character or an item")),
        (Body::Character(_), _) => Err(Error::Unfit("a character can be only in a room")),
        _ => Err(Error::Unfit("only characters and items can be moved")),
    }
}

/// Moves a character or an item, without asking or telling anyone.
pub fn relocate<G: Host>(game: &mut G, id: Id, to: Id) -> Result<(), Error> {
    check(game.world(), id, to)?;
    equipment::strip(game, id);
    check(game.world(), id, to)?;
    if game.world().location(id) != Some(to) {
        game.leaving(id);
    }
    game.world_mut().place(id, to);
    game.placed(id);
    Ok(())
}

/// Destroys a mob or an item, with all that it holds.
pub fn destroy<G: Host>(game: &mut G, id: Id) -> Result<(), Error> {
    match game.world().get(id).ok_or(Error::Gone)?.body() {
        Body::Item(_) => {}
        Body::Character(character) if character.mob().is_some() => {}
        _ => return Err(Error::Unfit("only mobs and items can be destroyed")),
    }
    // The hooks of the first round may add effects and contents. In the second they cannot, so it is the last.
    dismantle(game, id);
    game.kernel().sealed.push(id);
    dismantle(game, id);
    game.vanishing(id);
    game.kernel().sealed.pop();
    let remains = game.world().tree(id);
    game.kernel().forget(&remains);
    game.world_mut().remove(id);
    Ok(())
}

fn dismantle<G: Host>(game: &mut G, id: Id) {
    equipment::strip(game, id);
    effects::end_where(game, id, Ending::Destruction, |_, _| true);
    for inner in game.world().contents(id).to_vec().into_iter().rev() {
        if game.world().location(inner) == Some(id) {
            destroy(game, inner).ok();
        }
    }
}
