//! What losing hit points does to a character, and how it is told.

use super::*;
use crate::Game;
use crate::actions::require;
use runehold_world::*;

/// A player is dead at this, and a mob at 0.
const FATAL: i32 = -11;

/// Each serves for a further twentieth of the victim's hit points.
const VERBS: [(&str, &str); 21] = [
    ("miss", "misses"),
    ("scratch", "scratches"),
    ("graze", "grazes"),
    ("hit", "hits"),
    ("injure", "injures"),
    ("wound", "wounds"),
    ("maul", "mauls"),
    ("decimate", "decimates"),
    ("devastate", "devastates"),
    ("maim", "maims"),
    ("MUTILATE", "MUTILATES"),
    ("DISEMBOWEL", "DISEMBOWELS"),
    ("DISMEMBER", "DISMEMBERS"),
    ("MASSACRE", "MASSACRES"),
    ("MANGLE", "MANGLES"),
    ("*** DEMOLISH ***", "*** DEMOLISHES ***"),
    ("*** DEVASTATE ***", "*** DEVASTATES ***"),
    ("=== OBLITERATE ===", "=== OBLITERATES ==="),
    (">>> ANNIHILATE <<<", ">>> ANNIHILATES <<<"),
    ("<<< ERADICATE >>>", "<<< ERADICATES >>>"),
    ("do UNSPEAKABLE things to", "does UNSPEAKABLE things to"),
];

pub fn check_living(world: &World, id: Id) -> Reply {
    require(world.vitals(id).is_none_or(|vitals| vitals.position != Position::Dead), "It is too late for that.")
}

/// How hurt a character looks, as a template in which it is the target.
pub fn health(world: &World, who: Id) -> &'static str {
    let (hp, most) = hit_points(world, who);
    match hp * 100 / most {
        _ if hp < 1 => "$N is bleeding to death.",
        100.. => "$N is unhurt.",
        90.. => "$N is a little grazed.",
        75.. => "$N is cut and bruised.",
        50.. => "$N is wounded.",
        30.. => "$N is badly wounded.",
        15.. => "$N is bleeding from many wounds.",
        _ => "$N is close to death.",
    }
}

/// `lost` is nothing for a victim who is immune. An empty noun tells of the attacker itself.
pub(super) fn tell_blow(game: &mut Game, origin: Option<Id>, victim: Id, noun: &str, lost: Option<i32>) {
    let (verb, verbs, end) = lost.map_or(("cannot harm", "cannot harm", '.'), |lost| {
        let percent = i64::from(lost) * 100 / hit_points(&game.world, victim).1;
        let step = if lost == 0 { 0 } else { ((percent + 4) / 5).clamp(1, 20) as usize };
        (VERBS[step].0, VERBS[step].1, if percent > 45 { '!' } else { '.' })
    });
    let Some(who) = origin.filter(|&who| who != victim && game.world.character(who).is_some()) else {
        let scene = Scene::of(victim).kind(Kind::Combat).word(if noun.is_empty() { "blow" } else { noun });
        return scene.tell(game, &format!("{{4The $T {verbs} you{end}"), &format!("{{3The $T {verbs} $n{end}"));
    };
    let (own, theirs) =
        if noun.is_empty() { (["You ", verb], ["$n ", verbs]) } else { (["Your $T ", verbs], ["$n's $T ", verbs]) };
    let line = |colour, [subject, verb]: [&str; 2], object| format!("{{{colour}{subject}{verb} {object}{end}");
    tell(
        game,
        scene(who, victim).word(noun).blow(lost != Some(0)),
        [&line('2', own, "$N"), &line('4', theirs, "you"), &line('3', theirs, "$N")],
    );
}

/// Staff never fall below one hit point.
pub(super) fn take(game: &mut Game, who: Id, lost: i32, is_felt: bool) {
    let (was, world) = (position(&game.world, who), &mut game.world);
    let least = if stats::is_staff(world, who) { 1 } else { i32::MIN };
    let Some(vitals) = world.vitals_mut(who) else { return };
    vitals.hp = vitals.hp.saturating_sub(lost).max(least);
    update_position(world, who);
    game.start_recovery(who);
    if is_spent(&game.world, who) {
        return;
    }
    let (scene, (hp, most)) = (Scene::of(who).kind(Kind::Combat), hit_points(&game.world, who));
    match position(&game.world, who) {
        now if now <= Position::Stunned && now == was => {}
        Position::Dying => scene.tell(game, "{1Your life is running out fast.", "$n is dying, and needs help at once."),
        Position::Incapacitated => {
            scene.tell(game, "{1You lie helpless, and slowly bleed.", "$n lies helpless, and slowly bleeds.")
        }
        Position::Stunned => scene.tell(game, "{1You are knocked senseless.", "$n is knocked senseless."),
        _ if is_felt && i64::from(lost) > most / 4 => scene.tell_actor(game, "{1That one went deep!"),
        _ if is_felt && hp < most / 4 => scene.tell_actor(game, "{1You are losing a lot of blood!"),
        _ => {}
    }
    if position(&game.world, who) <= Position::Stunned {
        withdraw(&mut game.world, who);
    }
}

/// Whether a character's wounds have killed it, though it has yet to die.
pub(super) fn is_spent(world: &World, who: Id) -> bool {
    let fatal = if world.player(who).is_some() { FATAL } else { 0 };
    world.vitals(who).is_some_and(|vitals| vitals.hp <= fatal && vitals.position != Position::Dead)
}

/// Lays a player low, or lets anyone up again, as their hit points say. Call it after changing those.
pub fn update_position(world: &mut World, who: Id) {
    let Some(vitals) = world.vitals(who).filter(|vitals| vitals.position != Position::Dead) else { return };
    let fitting = match vitals.hp {
        1.. if vitals.position <= Position::Stunned => Position::Standing,
        1.. => return,
        _ if world.player(who).is_none() => return,
        -2.. => Position::Stunned,
        -5.. => Position::Incapacitated,
        _ => Position::Dying,
    };
    set_position(world, who, fitting);
    if fitting <= Position::Stunned {
        world.ensure(who, Routine::BLEED, |_| Span::TICK);
    }
}

/// Each tick, for as long as a player is down.
pub fn bleed(game: &mut Game, who: Id) {
    update_position(&mut game.world, who);
    let position = position(&game.world, who);
    if position == Position::Dying || (position == Position::Incapacitated && game.world.luck().one_in(2)) {
        hurt(game, Blow::new(None, who, 1));
    }
}
