//! The numbers of a fight that an owner may want to change.

use crate::template::{ItemTemplate, schema};
use crate::{Class, Flags, Map, MobFlag, Part, Sector, Span, Tactic};

schema! {
    CombatRules {
        /// Wait states are counted in rounds too.
        round: Span = Span::seconds(3),
        /// The most that a swing can deal, before any reduction.
        most_damage: i32 = 1200,
        /// How many levels above their victim a player may be.
        murder_range: i32 = 8,
        /// Classes that may flee without losing experience.
        elusive: Flags<Class>,
        /// As a class's `thac0`. A mob has that of the first of these flags that it has, or else the usual one.
        mob_thac0: Map<MobFlag, [i32; 2]>,
        usual_mob_thac0: [i32; 2],
        /// What the ground adds to a kick of dirt. A sector that is not here has none to kick.
        dirt: Map<Sector, i32>,
    }

    /// How good mobs are at a skill that their templates do not give.
    Knack {
        base: i32,
        per_level: f64,
        /// A mob needs one of these flags or tactics, if there are any.
        flags: Flags<MobFlag>,
        tactics: Flags<Tactic>,
    }

    /// A part of the body that a death may leave behind. `$t` in the item's texts is the dead one's name.
    Remains {
        part: Part = Part::HEAD,
        /// What the room reads.
        message: String,
        item: ItemTemplate,
    }
}
