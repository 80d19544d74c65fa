//! Ceasing to be unseen.

use crate::{Game, Scene};
use runehold_rules::effects::{self, Ending};
use runehold_rules::stats;
use runehold_world::{Affect, Id, Modifier, Nature};

pub const VEILS: [Affect; 3] = [Affect::HIDE, Affect::SNEAK, Affect::INVISIBLE];

/// Ends hiding, sneaking and invisibility. What a worn item grants holds while it is worn.
pub fn reveal(game: &mut Game, who: Id) {
    let was_invisible = stats::has(&game.world, who, Affect::INVISIBLE);
    VEILS.into_iter().for_each(|affect| shed(game, who, affect));
    if was_invisible && !stats::has(&game.world, who, Affect::INVISIBLE) {
        Scene::of(who).tell_others(game, "$n shimmers into view.");
    }
}

/// Ends the effects that grant an affect, and takes it out of the character's own nature.
pub fn shed(game: &mut Game, who: Id, affect: Affect) {
    let flag = Modifier::Flag(affect);
    effects::end_where(game, who, Ending::Removal, |effect, rule| {
        effect.bound_to.is_none() && (effect.modifiers.contains(&flag) || rule.modifiers.contains(&flag))
    });
    if !stats::innate(&game.world, who, |traits| &traits.affects, affect) {
        return;
    }
    match game.world.character_mut(who).map(|character| &mut character.nature) {
        Some(Nature::Player(player)) => player.traits.affects.set(affect, false),
        Some(Nature::Mob(mob)) => {
            let sheet = mob.sheet.edit();
            sheet.traits.affects.set(affect, false);
            sheet.lacks.affects.set(affect, true);
        }
        None => {}
    }
}

/// Whoever acts is no longer hiding.
pub fn break_cover(game: &mut Game, who: Id) {
    shed(game, who, Affect::HIDE);
}
