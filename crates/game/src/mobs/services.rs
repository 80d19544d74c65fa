//! Healers, pet shops and money changers.

use super::level;
use crate::actions::{money, require, trade};
use crate::living::company;
use crate::sight::Sight;
use crate::{GONE, Game, Reply, Scene, combat, find};
use runehold_rules::{Action, Outcome, Rule, stats};
use runehold_world::ruleset::Remedy;
use runehold_world::*;

pub const HIRE: Rule<Game> = Rule { propose: quote_remedy, answer: trade::check_purse, apply: treat, ..Rule::NOTHING };
pub const ADOPT: Rule<Game> = Rule { propose: quote_pet, answer: trade::check_purse, apply: adopt, ..Rule::NOTHING };

const NO_HEALER: &str = "There is no healer here.";
pub const NO_SUCH_PET: &str = "No such pet is for sale. Try 'list'.";
const LONGEST_PET_NAME: usize = 20;

pub fn healer(world: &World, who: Id) -> Reply<Id> {
    Ok(super::company(world, who).find(|&id| stats::mob_is(world, id, MobFlag::HEALER)).ok_or(NO_HEALER)?)
}

/// The customer, and what they ask of the healer.
fn remedy<'a>(world: &'a World, action: &Action) -> Reply<(Id, &'a Remedy)> {
    let is_served = |&who: &Id| {
        stats::mob_is(world, action.target, MobFlag::HEALER) && super::company(world, action.target).any(|id| id == who)
    };
    let remedy = action.detail("remedy").as_text().and_then(|name| world.ruleset().services.remedy.get(name));
    Ok((action.origin.filter(is_served).ok_or(NO_HEALER)?, remedy.ok_or("Type 'heal' to see what is on offer.")?))
}

fn quote_remedy(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    outcome.propose(Axis::PRICE, remedy(&game.world, action)?.1.price as f64);
    Ok(())
}

fn treat(game: &mut Game, action: &Action, outcome: &Outcome) {
    let (world, healer, price) = (&mut game.world, action.target, trade::agreed(outcome));
    let Ok((who, &Remedy { spell, .. })) = remedy(world, action) else { return };
    money::transfer(world, who, healer, price);
    let round = combat::rounds(world, 1.0);
    combat::wait(game, who, round);
    let price = money::words(&money::price(price));
    Scene::of(who).target(healer).word(&price).tell(game, "$N takes $T, and prays over you.", "$N prays over $n.");
    if let Some(spell) = spell {
        return super::cast(game, healer, spell, Some(who));
    }
    let world = &mut game.world;
    let gain = Dice { count: 2, sides: 8, bonus: (level(world, healer) / 3) as i32 }.roll(world.luck());
    let most = stats::stat(world, who, Stat::MAX_MANA);
    if let Some(vitals) = world.vitals_mut(who) {
        vitals.mana = vitals.mana.saturating_add(gain).min(most).max(vitals.mana);
    }
    game.reply(who, "Your mind clears, and power seeps back into it.");
}

/// The pets on sale where a character is, if that is a pet shop.
pub fn pets(world: &World, who: Id) -> Option<Vec<Id>> {
    let shop = world.room(world.location(who)?).filter(|room| room.flags.has(RoomFlag::PET_SHOP))?.vnum;
    let elsewhere = world.ruleset().places.pet_stock.iter().find(|[other, _]| *other == shop);
    let stock = world.find_room(elsewhere.map_or(Vnum(shop.0 + 1), |&[_, stock]| stock));
    let is_for_sale = |&id: &Id| stats::mob_is(world, id, MobFlag::PET) && company::master(world, id).is_none();
    Some(stock.into_iter().flat_map(|room| find::characters_in(world, room)).filter(is_for_sale).collect())
}

pub fn pet_price(world: &World, pet: Id) -> i64 {
    level(world, pet).pow(2).saturating_mul(world.ruleset().services.pet_price).min(money::MOST_COINS)
}

fn pet_name(action: &Action) -> &str {
    action.detail("name").as_text().unwrap_or("")
}

fn quote_pet(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, pet, name) = (&game.world, action.target, pet_name(action));
    let who = action.origin.filter(|&who| world.player(who).is_some()).ok_or("Only a player can keep a pet.")?;
    require(pets(world, who).is_some_and(|pets| pets.contains(&pet)), NO_SUCH_PET)?;
    world.mob(pet).and_then(|mob| world.content().mob(mob.sheet.vnum)).ok_or(GONE)?;
    require(company::pet(world, who).is_none(), "You have a pet already.")?;
    require(
        level(world, who) >= level(world, pet),
        &format!("It would not obey you before level {}.", level(world, pet)),
    )?;
    let is_name = name.chars().all(char::is_alphabetic) && name.chars().count() <= LONGEST_PET_NAME;
    require(is_name, &format!("A pet's name is one word, of up to {LONGEST_PET_NAME} letters."))?;
    let price = pet_price(world, pet);
    outcome.propose(Axis::PRICE, (price - trade::discount(world, action, price, price)) as f64);
    Ok(())
}

/// The customer gets a new one of the kind.
fn adopt(game: &mut Game, action: &Action, outcome: &Outcome) {
    let (world, price) = (&game.world, trade::agreed(outcome));
    let Some((who, stock)) = action.origin.zip(world.mob(action.target)) else { return };
    let owner = crate::naming::name(world, who).to_owned();
    let Some(pet) =
        world.location(who).zip(Some(stock.sheet.vnum)).and_then(|(room, vnum)| game.spawn_mob(vnum, room).ok())
    else {
        return;
    };
    spend(&mut game.world, who, price);
    if let Some(purse) = game.world.vitals_mut(pet) {
        (purse.gold, purse.silver) = (0, 0);
    }
    if let Some(mob) = game.world.mob_mut(pet) {
        let sheet = mob.sheet.edit();
        sheet.keywords = format!("{} {}", sheet.keywords, pet_name(action)).trim_end().to_owned();
        sheet.description = format!("{}\nIts collar bears the name of {owner}.\n", sheet.description.trim_end())
            .trim_start()
            .to_owned();
    }
    trade::finish_haggling(game, action);
    let price = money::words(&money::price(price));
    Scene::of(who).target(pet).word(&price).tell(game, "You buy $N for $T.", "$n buys $N as a pet.");
    company::adopt_pet(game, who, pet);
}

/// Takes a sum out of the game.
fn spend(world: &mut World, who: Id, silver: i64) {
    money::transfer(world, who, Id::WORLD, silver);
}

/// A changer who has been paid in one coin pays back in the other, less its fee. It makes no money out of nothing.
pub fn give_change(game: &mut Game, action: &Action) {
    let (world, changer, given) = (&mut game.world, action.target, money::sum(action));
    let is_customer = |&who: &Id| Sight::of(world, changer).sees(who) && !stats::mob_is(world, who, MobFlag::CHANGER);
    let Some(who) = action.origin.filter(is_customer) else { return };
    let worth = given.gold * 100 + given.silver;
    let due = (i128::from(worth) * i128::from(100 - world.ruleset().services.change_fee) / 100) as i64;
    let change = if given.gold > 0 { template::Money { gold: 0, silver: due } } else { money::price(due) };
    let (back, message) = match due {
        _ if given.gold == 0 && change.gold == 0 => (given, "$N says, 'That does not come to a gold coin.'"),
        _ if due > money::MOST_COINS => (given, "$N says, 'There is not so much silver in the world.'"),
        _ => (change, "$N says, 'A pleasure to do business with you.'"),
    };
    let owed = back.gold * 100 + back.silver;
    if money::wealth(world, changer) < owed {
        return;
    }
    spend(world, changer, owed);
    money::add(world, changer, back.gold, back.silver);
    let coins = |count: i64| Value::Number(count as f64);
    game.attempt(
        &Action::new(ActionClass::PAY, changer, who).with("gold", coins(back.gold)).with("silver", coins(back.silver)),
    )
    .ok();
    Scene::of(who).target(changer).tell_actor(game, message);
}
