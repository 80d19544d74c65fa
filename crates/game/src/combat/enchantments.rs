//! What a weapon's flags add to a blow that has drawn blood.

use super::{Blow, hurt, narrow, opponent};
use crate::{Game, Scene, magic};
use runehold_rules::effects::{self, Ending};
use runehold_rules::{Action, perform, stats};
use runehold_session::Kind;
use runehold_world::*;

struct Enchantment {
    flag: WeaponFlag,
    harm: Harm,
    /// It deals from 1 up to the weapon's level over the first, plus the second.
    damage: (i32, i32),
    /// For the victim, and for the rest.
    messages: [&'static str; 2],
}

const ENCHANTMENTS: [Enchantment; 4] = [
    Enchantment {
        flag: WeaponFlag::VAMPIRIC,
        harm: Harm::NEGATIVE,
        damage: (5, 1),
        messages: ["$p drinks from your wound.", "$p drinks from $n's wound."],
    },
    Enchantment {
        flag: WeaponFlag::FLAMING,
        harm: Harm::FIRE,
        damage: (4, 1),
        messages: ["Flames from $p lick over you.", "Flames from $p lick over $n."],
    },
    Enchantment {
        flag: WeaponFlag::FROST,
        harm: Harm::COLD,
        damage: (6, 2),
        messages: ["Frost spreads over you from $p.", "Frost spreads over $n from $p."],
    },
    Enchantment {
        flag: WeaponFlag::SHOCKING,
        harm: Harm::LIGHTNING,
        damage: (5, 2),
        messages: ["Sparks leap into you from $p.", "Sparks leap into $n from $p."],
    },
];

pub(super) fn bite(game: &mut Game, who: Id, victim: Id, weapon: Id) {
    let Some(level) = game.world.item(weapon).map(|item| item.level) else { return };
    let works =
        |game: &Game, flag| stats::weapon_is(&game.world, weapon, flag) && opponent(&game.world, who) == Some(victim);
    let scene = Scene::of(victim).item(weapon).kind(Kind::Combat);
    if works(game, WeaponFlag::POISON) {
        envenom(game, scene, victim, weapon, level);
    }
    for Enchantment { flag, harm, damage: (over, plus), messages: [own, others] } in ENCHANTMENTS {
        if !works(game, flag) {
            continue;
        }
        let amount = game.world.luck().between(1, level / over + plus);
        scene.tell(game, own, others);
        if flag == WeaponFlag::VAMPIRIC {
            feed(game, who, amount / 2);
        } else {
            magic::elemental(game, harm, level / 2, amount, victim);
        }
        hurt(game, Blow::new(who, victim, amount).harm(harm));
    }
}

fn feed(game: &mut Game, who: Id, amount: i32) {
    if let Some(player) = game.world.player_mut(who) {
        player.alignment = player.alignment.saturating_sub(1).max(-1000);
    }
    perform(game, &Action::new(ActionClass::HEAL, who, who).with("amount", amount)).ok();
}

/// A coat of venom has a strength of its own, and each blow wipes some of it off.
fn envenom(game: &mut Game, scene: Scene, victim: Id, weapon: Id, weapon_level: i32) {
    let is_coat = |effect: &Effect| effect.modifiers.contains(&Modifier::WeaponFlag(WeaponFlag::POISON));
    let coat =
        effects::on(&game.world, weapon).find(|(_, effect, _)| is_coat(effect)).map(|(id, it, _)| (id, it.level));
    let level = coat.map_or(weapon_level, |(_, level)| level);
    if !magic::saves(game, level / 2, victim, Harm::POISON) {
        scene.tell(game, "Venom from $p burns in your blood.", "$n turns pale at the venom on $p.");
        magic::poison(game, victim, narrow(i64::from(level) * 3 / 4), level / 2, 1);
    }
    let Some((coat, _)) = coat else { return };
    let left = effects::time_left(&game.world, coat);
    if level <= 2 || left.is_some_and(|left| left <= Span::TICK) {
        return effects::end(game, coat, Ending::Expiry);
    }
    if let Some(effect) = game.world.effect_mut(coat) {
        effect.level -= 2;
    }
    if let Some(left) = left {
        effects::expire_in(&mut game.world, coat, Span(left.0 - Span::TICK.0).into(), None);
    }
}
