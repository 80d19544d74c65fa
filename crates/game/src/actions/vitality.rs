//! Damage, healing and death.

use super::{SENSELESS, movement, require};
use crate::{Game, Reply, Scene, naming, view};
use runehold_rules::effects::{self, Ending};
use runehold_rules::{Action, Outcome, Rule, equipment, perform, placing, quality, stats};
use runehold_session::Kind;
use runehold_world::template::Money;
use runehold_world::*;

pub const DAMAGE: Rule<Game> =
    Rule { propose: propose_damage, answer: check_living, apply: damage, conclude: die_of_wounds };
pub const HEAL: Rule<Game> = Rule { propose: propose_healing, answer: check_living, apply: heal, ..Rule::NOTHING };
pub const DIE: Rule<Game> = Rule { answer: check_mortal, apply: die, conclude: leave_corpse, ..Rule::NOTHING };

fn amount(action: &Action) -> f64 {
    action.detail("amount").as_number().unwrap_or(0.0)
}

fn propose_damage(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let weapon = action.detail("weapon").as_entity().and_then(|weapon| game.world.item(weapon));
    let scaled = weapon
        .filter(|_| game.world.ruleset().quality.scales)
        .map(|weapon| quality::scale(&game.world, weapon, amount(action) as i32));
    outcome.propose(Axis::DAMAGE, scaled.map_or(amount(action), f64::from));
    Ok(())
}

fn propose_healing(_: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    outcome.propose(Axis::HEALING, amount(action));
    Ok(())
}

/// An item or a room has no hit points, but its behaviours may make something of damage.
fn check_living(game: &Game, action: &Action, _: &mut Outcome) -> Reply {
    require(
        game.world.vitals(action.target).is_none_or(|vitals| vitals.position != Position::Dead),
        "It is too late for that.",
    )
}

fn points(outcome: &Outcome, axis: Axis) -> i32 {
    outcome.whole(axis).clamp(0, i32::MAX.into()) as i32
}

fn damage(game: &mut Game, action: &Action, outcome: &Outcome) {
    let (world, lost) = (&mut game.world, points(outcome, Axis::DAMAGE));
    let Some(vitals) = world.vitals_mut(action.target).filter(|_| lost > 0) else { return };
    vitals.hp = vitals.hp.saturating_sub(lost);
    if world.ruleset().quality.wear_chance > 0 {
        let armour: Vec<Id> = equipment::primed(world, action.target)
            .filter(|(_, item)| item.armour.is_some())
            .map(|(id, _)| id)
            .collect();
        let struck = world.luck().pick(&armour).copied();
        [action.detail("weapon").as_entity(), struck]
            .into_iter()
            .flatten()
            .for_each(|item| quality::wear_down(world, item));
    }
    game.start_recovery(action.target);
}

/// One whose death is refused is left with a hit point.
fn die_of_wounds(game: &mut Game, action: &Action, _: &Outcome) {
    let is_spent =
        |game: &Game| game.world.vitals(action.target).is_some_and(|it| it.hp < 1 && it.position != Position::Dead);
    if is_spent(game) {
        let killer = action.origin.filter(|&killer| game.world.exists(killer));
        perform(game, &Action::new(ActionClass::DIE, killer, action.target)).ok();
    }
    if is_spent(game)
        && let Some(vitals) = game.world.vitals_mut(action.target)
    {
        vitals.hp = 1;
    }
}

fn heal(game: &mut Game, action: &Action, outcome: &Outcome) {
    let most = stats::stat(&game.world, action.target, Stat::MAX_HP);
    if let Some(vitals) = game.world.vitals_mut(action.target) {
        vitals.hp = vitals.hp.saturating_add(points(outcome, Axis::HEALING)).min(most).max(vitals.hp);
    }
}

fn check_mortal(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    game.world.character(action.target).ok_or(SENSELESS)?;
    check_living(game, action, outcome)
}

fn die(game: &mut Game, action: &Action, _: &Outcome) {
    let who = action.target;
    if let Some(vitals) = game.world.vitals_mut(who) {
        (vitals.position, vitals.hp) = (Position::Dead, vitals.hp.min(0));
    }
    effects::end_where(game, who, Ending::Death, |_, rule| !rule.survives_death);
    Scene::of(who).kind(Kind::Combat).tell(game, "{1You have been killed!", "{1$n is dead!");
}

fn leave_corpse(game: &mut Game, action: &Action, _: &Outcome) {
    let (world, who) = (&game.world, action.target);
    let Some((character, room)) = world.character(who).zip(world.location(who)) else { return };
    let (made, name, level) = (&world.ruleset().made, naming::name(world, who).to_owned(), character.level());
    let (template, ticks) = match character.player() {
        Some(player) => {
            (ItemTemplate { owner: player.name.clone(), ..made.player_corpse.clone() }, world.luck().between(25, 40))
        }
        None => (made.mob_corpse.clone(), world.luck().between(3, 6)),
    };
    let is_player = character.player().is_some();
    let corpse = game.make(ItemTemplate { level, ..template }, &name, room);
    game.set_decay(corpse, Span::TICK.times(ticks));
    if let Some(purse) = game.world.vitals_mut(who).filter(|purse| !is_player && purse.gold.max(purse.silver) > 0) {
        let sum = Money { gold: std::mem::take(&mut purse.gold), silver: std::mem::take(&mut purse.silver) };
        game.make_coins(sum, corpse);
    }
    for item in game.world.contents(who).to_vec() {
        if game.world.location(item) == Some(who) {
            bequeath(game, item, if game.world.exists(corpse) { corpse } else { room });
        }
    }
    if is_player { revive(game, who) } else { drop(placing::destroy(game, who)) }
}

fn bequeath(game: &mut Game, item: Id, corpse: Id) {
    let is = |game: &Game, flag| game.world.item(item).is_some_and(|item| item.flags.has(flag));
    if is(game, ItemFlag::INVENTORY) {
        return drop(placing::destroy(game, item));
    }
    if is(game, ItemFlag::ROTDEATH) {
        game.set_decay(item, Span::TICK.times(game.world.luck().between(5, 10)));
    }
    for flag in [ItemFlag::ROTDEATH, ItemFlag::VISDEATH] {
        if is(game, flag)
            && let Some(sheet) = game.world.sheet_mut(item)
        {
            sheet.flags.set(flag, false);
        }
    }
    placing::relocate(game, item, corpse).ok();
}

fn revive(game: &mut Game, who: Id) {
    let ruleset = game.world.ruleset();
    let hall = game.world.player(who).and_then(|player| ruleset.clan.get(&player.clan?)?.hall);
    let room = hall
        .and_then(|hall| game.world.find_room(hall))
        .unwrap_or_else(|| game.world.place_or_first(ruleset.places.revival));
    if let Some(vitals) = game.world.vitals_mut(who) {
        (vitals.position, vitals.hp, vitals.mana, vitals.moves) =
            (Position::Resting, 1, vitals.mana.max(1), vitals.moves.max(1));
    }
    if placing::relocate(game, who, room).is_ok() {
        Scene::of(who).tell(game, "You come to yourself, weak and naked.", "$n flickers back into life.");
        view::show_room(game, who, true);
        movement::arrive(game, who, None);
    }
}
