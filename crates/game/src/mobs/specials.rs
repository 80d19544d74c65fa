//! The `special` behaviour: the shapes that the ruleset's specials are made of. Each gives None if it did nothing.

use super::idling::loose_items;
use super::{company, is_free_to_fight, level, players_in_area, tours};
use crate::actions::money;
use crate::combat::{self, manoeuvres};
use crate::scene::is_awake;
use crate::sight::Sight;
use crate::{Game, Scene, find};
use runehold_rules::{Action, placing, stats};
use runehold_session::Kind;
use runehold_text::Text;
use runehold_world::ruleset::{Casts, Choice, Feuds, Habit, Mark, Patrols, Polices};
use runehold_world::*;
use std::sync::Arc;

pub fn act(game: &mut Game, mob: Id) {
    let ruleset = Arc::clone(game.world.ruleset());
    let Some(rule) = game.world.mob(mob).and_then(|mob| ruleset.special.get(&mob.sheet.special?)) else { return };
    let acted = is_awake(&game.world, mob)
        && (rule.casts.as_ref().and_then(|casts| cast(game, mob, casts)))
            .or_else(|| police(game, mob, rule.polices.as_ref()?))
            .or_else(|| feud(game, mob, rule.feuds.as_ref()?))
            .or_else(|| patrol(game, mob, rule.patrols.as_ref()?))
            .or_else(|| match rule.habit? {
                Habit::EatsCorpses => eat_corpse(game, mob),
                Habit::Tidies => tidy(game, mob),
                Habit::PicksPockets => pick_pocket(game, mob),
                Habit::Mugs => mug(game, mob),
            })
            .is_some();
    if !acted && !rule.tours.is_empty() {
        tours::go_on(game, mob, &rule.tours);
    }
}

fn choose<'a>(world: &World, mob: Id, choices: &'a [Choice]) -> Option<&'a Choice> {
    let mut known = choices.iter().filter(|choice| i64::from(choice.level) <= level(world, mob).max(0));
    let mut roll = world.luck().between(1, known.clone().map(|choice| i64::from(choice.weight)).sum());
    known.find(|choice| {
        roll -= i64::from(choice.weight);
        roll <= 0
    })
}

fn cast(game: &mut Game, mob: Id, casts: &Casts) -> Option<()> {
    let world = &game.world;
    let (opponent, sight) = (combat::opponent(world, mob), Sight::of(world, mob));
    let is_inclined = |chance| i64::from(world.luck().percent()) <= i64::from(chance) * level(world, mob);
    ((opponent.is_some() || casts.at == Mark::Players) && casts.chance_per_level.is_none_or(is_inclined))
        .then_some(())?;
    let is_mark = |&id: &Id| match casts.at {
        _ if casts.up_to_level.is_some_and(|most| level(world, id) > most.into()) => false,
        Mark::Attackers => combat::opponent(world, id) == Some(mob),
        Mark::Opponent => opponent == Some(id),
        Mark::Players => world.player(id).is_some() && sight.sees(id),
    };
    let choice = choose(world, mob, &casts.spells)?;
    let (spell, odds) = (choice.spell?, choice.odds.unwrap_or(casts.odds));
    let victim = company(world, mob).filter(is_mark).find(|_| world.luck().one_in(odds))?;
    let scene = Scene::of(mob).target(victim).word(spell.as_str());
    scene.tell_target(game, if casts.victim_message.is_empty() { &casts.message } else { &casts.victim_message });
    scene.tell_others(game, &casts.message);
    super::cast(game, mob, spell, Some(victim));
    Some(())
}

/// Says one of `messages`, and attacks.
fn fall_on(game: &mut Game, mob: Id, victim: Id, messages: &[String]) -> Option<()> {
    combat::may_attack(&game.world, mob, victim).ok()?;
    if let Some(message) = game.world.luck().pick(messages) {
        let scene = Scene::of(mob).target(victim);
        scene.tell_others(game, message);
        scene.tell_target(game, message);
    }
    combat::attack(game, mob, victim).ok()
}

fn police(game: &mut Game, mob: Id, polices: &Polices) -> Option<()> {
    let (world, sight) = (&game.world, Sight::of(&game.world, mob));
    (!combat::is_fighting(world, mob)).then_some(())?;
    let crime = |id| {
        let crime =
            [PlayerFlag::KILLER, PlayerFlag::THIEF].into_iter().find(|&flag| stats::player_is(world, id, flag))?;
        (sight.sees(id) && combat::may_attack(world, mob, id).is_ok()).then_some((id, crime))
    };
    let wanted = company(world, mob).find_map(crime);
    if let Some((criminal, crime)) = wanted {
        let cry = Scene::of(mob).target(criminal).word(crime.as_str()).render(world, mob, &polices.cry);
        game.compel(mob, &format!("yell {}", runehold_text::escape(cry.as_str())));
        return fall_on(game, mob, criminal, &[]);
    }
    let brawlers = company(world, mob).filter(|&id| combat::opponent(world, id).is_some_and(|other| other != mob));
    let (alignment, worst) = brawlers.filter_map(|id| Some((world.character(id)?.alignment(), id))).min()?;
    (alignment < polices.attacks_below?).then_some(())?;
    fall_on(game, mob, worst, std::slice::from_ref(&polices.message))
}

fn feud(game: &mut Game, mob: Id, feuds: &Feuds) -> Option<()> {
    let world = &game.world;
    let mobs = || company(world, mob).filter_map(|id| Some((id, &world.mob(id)?.sheet)));
    (is_free_to_fight(world, mob) && mobs().all(|(_, sheet)| Some(sheet.vnum) != feuds.fears)).then_some(())?;
    let rivals = mobs().filter(|&(id, sheet)| sheet.group == feuds.group && level(world, id) - 2 < level(world, mob));
    let rival = *world.luck().pick(&rivals.map(|(id, _)| id).collect::<Vec<_>>())?;
    fall_on(game, mob, rival, &feuds.messages)
}

fn patrol(game: &mut Game, mob: Id, patrols: &Patrols) -> Option<()> {
    let world = &game.world;
    is_free_to_fight(world, mob).then_some(())?;
    let stronger =
        |id| combat::opponent(world, id).map(|other| if level(world, id) > level(world, other) { id } else { other });
    let bully = *world.luck().pick(&company(world, mob).filter_map(stronger).collect::<Vec<_>>())?;
    let special = |id| world.mob(id).and_then(|mob| mob.sheet.special);
    (special(bully) != special(mob) && combat::may_attack(world, mob, bully).is_ok()).then_some(())?;
    let whistle =
        find::primed(world, mob).find(|&id| world.item(id).is_some_and(|item| Some(item.vnum) == patrols.whistle));
    if let Some(whistle) = whistle {
        let afar: Vec<Id> =
            players_in_area(world, mob).filter(|&id| world.location(id) != world.location(mob)).collect();
        game.send_all(&afar, Kind::Event, Text::plain("Somewhere nearby a whistle shrieks."));
        Scene::of(mob).item(whistle).tell(game, "You blow $p.", "$n blows a piercing blast on $p!");
    }
    fall_on(game, mob, bully, &patrols.messages)
}

fn eat_corpse(game: &mut Game, mob: Id) -> Option<()> {
    let world = &game.world;
    let corpse =
        find::on_floor(world, mob).find(|&id| world.item(id).is_some_and(|it| it.r#type == ItemType::NPC_CORPSE))?;
    let room = world.location(corpse)?;
    Scene::of(mob).item(corpse).tell_others(game, "$n tears into $p, and gulps it down.");
    for item in game.world.contents(corpse).to_vec() {
        placing::relocate(game, item, room).ok();
    }
    placing::destroy(game, corpse).ok()
}

fn tidy(game: &mut Game, mob: Id) -> Option<()> {
    let is_litter = |item: &Item| matches!(item.r#type, ItemType::DRINK | ItemType::TRASH) || item.cost < 10;
    let (litter, _) = loose_items(&game.world, mob).find(|(_, item)| is_litter(item))?;
    game.attempt(&Action::new(ActionClass::GET, mob, litter)).ok().map(drop)
}

/// Moves coins that `portion` picks out of a purse's gold and silver.
fn rob(world: &mut World, mob: Id, victim: Id, portion: impl Fn(&World, &Vitals) -> [i64; 2]) -> Option<()> {
    let [gold, silver] = portion(world, world.vitals(victim)?).map(|coins| coins.max(0));
    money::add(world, victim, -gold, -silver);
    money::add(world, mob, gold, silver);
    Some(())
}

fn pick_pocket(game: &mut Game, mob: Id) -> Option<()> {
    const ODDS: u32 = 32;
    let (world, sight, skill) = (&game.world, Sight::of(&game.world, mob), level(&game.world, mob).max(0));
    (world.vitals(mob)?.position == Position::Standing).then_some(())?;
    let is_mark = |&id: &Id| world.player(id).is_some() && !stats::is_staff(world, id) && sight.sees(id);
    let victim = company(world, mob).filter(is_mark).find(|_| world.luck().one_in(ODDS))?;
    if is_awake(world, victim) && world.luck().between(0, skill) == 0 {
        let scene = Scene::of(mob).target(victim);
        scene.tell_target(game, "You catch $n with a hand in your purse!");
        scene.tell_others(game, "$N catches $n with a hand in $S purse!");
        return Some(());
    }
    rob(&mut game.world, mob, victim, |world, purse| {
        [(purse.gold, 10), (purse.silver, 25)].map(|(coins, greed): (i64, i64)| {
            let share = coins.saturating_mul(world.luck().between(1, 20).min(skill / 2)) / 100;
            share.min((skill * skill).saturating_mul(greed))
        })
    })
}

/// Stabs those a little above its own level, cuts their purses and runs.
fn mug(game: &mut Game, mob: Id) -> Option<()> {
    let (world, sight) = (&game.world, Sight::of(&game.world, mob));
    let Some(victim) = combat::opponent(world, mob) else {
        let is_mark = |&id: &Id| (1..10).contains(&(level(world, id) - level(world, mob))) && sight.sees(id);
        let victim = company(world, mob).filter(|&id| world.player(id).is_some()).find(is_mark)?;
        manoeuvres::manoeuvre(game, mob, Skill::BACKSTAB, victim).ok();
        return combat::is_fighting(&game.world, mob).then_some(()).or_else(|| fall_on(game, mob, victim, &[]));
    };
    match world.luck().between(1, 4) {
        1 => {
            let scene = Scene::of(mob).target(victim);
            scene.tell_target(game, "$n slits your purse, and snatches the gold that falls!");
            scene.tell_others(game, "$n slits $N's purse!");
            rob(&mut game.world, mob, victim, |_, purse| [purse.gold / 10, 0])
        }
        2 => combat::flee(game, mob).ok(),
        _ => None,
    }
}
