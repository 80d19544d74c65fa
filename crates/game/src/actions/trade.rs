//! Buying, selling and repairs. The shopkeeper's price is proposed first, so a watch can change it.

use super::{SENSELESS, actor, handling, item_detail, money, require};
use crate::sight::Sight;
use crate::{Date, GONE, Game, Reply, Scene, combat, find, mobs};
use runehold_rules::{Action, Outcome, Rule, placing, quality};
use runehold_world::template::Shop;
use runehold_world::*;

pub const BUY: Rule<Game> = Rule { propose: quote, answer: check_buy, apply: buy, ..Rule::NOTHING };
pub const SELL: Rule<Game> = Rule { propose: quote, answer: check_sell, apply: sell, ..Rule::NOTHING };
pub const REPAIR: Rule<Game> = Rule { propose: quote, answer: check_purse, apply: repair, ..Rule::NOTHING };

/// A keeper's shop, if the keeper will serve this customer now.
pub fn open_shop(world: &World, who: Id, keeper: Id) -> Reply<&Shop> {
    let shop = world.mob(keeper).filter(|_| world.location(keeper) == world.location(who) && keeper != who);
    let shop = shop.and_then(|mob| mob.sheet.shop.as_ref()).ok_or("There is no shop here.")?;
    let (hour, [opens, closes]) = (Date::of(world).hour as i32, shop.hours);
    let is_open = if opens <= closes { (opens..=closes).contains(&hour) } else { hour >= opens || hour <= closes };
    let template = match is_open {
        false => &format!("$N has shut up shop, and opens again at {opens}:00."),
        true if !Sight::of(world, keeper).sees(who) => "$N will not deal with someone $E cannot see.",
        true => return Ok(shop),
    };
    Err(Scene::of(who).target(keeper).refusal(world, template))
}

fn percent(amount: i64, percent: i32) -> i64 {
    (i128::from(amount) * i128::from(percent) / 100).clamp(0, money::MOST_COINS.into()) as i64
}

/// A wand or staff is worth what is left in it.
fn worth(item: &Item) -> i64 {
    match item.magic.as_ref().filter(|magic| magic.most_charges > 0) {
        Some(magic) => percent(quality::value(item), magic.charges.saturating_mul(100) / magic.most_charges),
        None => quality::value(item),
    }
}

/// What a customer pays. A shop does not sell what it would ask nothing for.
pub fn asking_price(shop: &Shop, item: &Item) -> i64 {
    percent(worth(item), shop.sells_at)
}

/// What a customer is paid: less for what the shop has already, and never more than it would ask.
pub fn offer(world: &World, keeper: Id, shop: &Shop, item: &Item) -> i64 {
    let is_glut =
        |other: &&Item| other.vnum == item.vnum && other.name == item.name && !item.flags.has(ItemFlag::SELLEXTRACT);
    let stock = find::items_in(world, keeper).filter_map(|id| world.item(id)).filter(is_glut);
    let full = if shop.buys.has(item.r#type) { percent(worth(item), shop.buys_at.min(shop.sells_at)) } else { 0 };
    stock.fold(full, |price, other| percent(price, if other.flags.has(ItemFlag::INVENTORY) { 50 } else { 75 }))
}

/// The `haggle` detail for a deal: a roll from 1 to 100, if it came in under the customer's skill.
pub fn haggle(world: &World, who: Id) -> Option<i32> {
    let skill = combat::proficiency(world, who, Skill::HAGGLE);
    (skill > 0).then(|| world.luck().percent()).filter(|&roll| roll < skill)
}

/// The sum that haggling over an item can win up to half of.
fn haggling_range(item: &Item) -> i64 {
    if item.flags.has(ItemFlag::SELLEXTRACT) { 0 } else { worth(item) }
}

fn concession(action: &Action, range: i64) -> i64 {
    percent(range / 2, action.detail("haggle").as_number().unwrap_or(0.0).clamp(0.0, 100.0) as i32)
}

/// What haggling takes off a price. Only one who could pay in full gets any, or a thin purse could be tried again
/// and again for the best roll.
pub fn discount(world: &World, action: &Action, price: i64, range: i64) -> i64 {
    let can_pay = action.origin.is_some_and(|who| money::wealth(world, who) >= price);
    if can_pay { concession(action, range).min(price - 1).max(0) } else { 0 }
}

pub fn finish_haggling(game: &mut Game, action: &Action) {
    let item = action.detail("item").as_entity().and_then(|item| game.world.item(item));
    let has_haggled = action.detail("haggle").is_true() && item.is_none_or(|item| haggling_range(item) > 0);
    if let Some(who) = action.origin.filter(|_| has_haggled) {
        game.reply(who, "You haggle over the price.");
        combat::improve(game, who, Skill::HAGGLE, true, 4);
    }
}

fn quote(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, keeper) = (&game.world, action.target);
    let (who, id) = (actor(world, action)?.0, item_detail(world, action)?);
    let (shop, item) = (open_shop(world, who, keeper)?, world.item(id).ok_or(GONE)?);
    let (price, refusal) = match action.class {
        ActionClass::BUY => {
            require(world.location(id) == Some(keeper) && !item.is_primed(), SENSELESS)?;
            let price = asking_price(shop, item);
            (price - discount(world, action, price, haggling_range(item)), "$N does not sell $p.")
        }
        ActionClass::SELL => {
            handling::can_part_with(world, who, id)?;
            require(world.contents(id).is_empty(), "You would have to empty it first.")?;
            // Never past its worth, which is no more than was paid for it.
            let most = percent(asking_price(shop, item), 95).min(worth(item)).min(money::wealth(world, keeper));
            let price = offer(world, keeper, shop, item);
            let gain = if price > 0 { concession(action, haggling_range(item)) } else { 0 };
            (price.max((price + gain).min(most)), "$N has no use for $p.")
        }
        _ if !shop.repairs => (0, "$N does no repairs."),
        _ if item.quality >= 100 || world.location(id) != Some(who) => (0, "$N can find nothing wrong with $p."),
        _ => (percent(quality::value_lost(item), world.ruleset().quality.repair_cost).max(1), ""),
    };
    outcome.propose(Axis::PRICE, price as f64);
    if price > 0 { Ok(()) } else { Err(Scene::of(who).target(keeper).item(id).refusal(world, refusal)) }
}

/// The customer, the item and the agreed price.
fn deal(game: &Game, action: &Action, outcome: &Outcome) -> Reply<(Id, Id, i64)> {
    Ok((actor(&game.world, action)?.0, item_detail(&game.world, action)?, agreed(outcome)))
}

pub fn agreed(outcome: &Outcome) -> i64 {
    outcome.whole(Axis::PRICE).clamp(0, money::MOST_COINS)
}

pub fn check_purse(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (who, price) = (actor(&game.world, action)?.0, agreed(outcome));
    require(
        money::wealth(&game.world, who) >= price,
        &format!("That costs {}, which is more than you have.", money::words(&money::price(price))),
    )
}

fn check_buy(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    check_purse(game, action, outcome)?;
    let (world, (who, id, _)) = (&game.world, deal(game, action, outcome)?);
    let (character, item) = world.character(who).zip(world.item(id)).ok_or(GONE)?;
    let template = match handling::overload(world, who, id) {
        _ if item.level > character.level() => &format!("$N will not sell you $p before level {}.", item.level),
        Some(_) => "You could not carry $p.",
        None => return Ok(()),
    };
    Err(Scene::of(who).target(action.target).item(id).refusal(world, template))
}

fn check_sell(game: &Game, action: &Action, outcome: &mut Outcome) -> Reply {
    let (world, (who, id, price)) = (&game.world, deal(game, action, outcome)?);
    let template = match Sight::of(world, action.target).sees(id) {
        false => "$N cannot see $p.",
        true if money::wealth(world, action.target) < price => "$N cannot afford $p.",
        true => return Ok(()),
    };
    Err(Scene::of(who).target(action.target).item(id).refusal(world, template))
}

/// Stock that came from a reset never runs out: the customer gets a copy.
fn buy(game: &mut Game, action: &Action, outcome: &Outcome) {
    let Ok((who, mut id, price)) = deal(game, action, outcome) else { return };
    money::transfer(&mut game.world, who, action.target, price);
    if let Some(stock) = game.world.item(id).filter(|item| item.flags.has(ItemFlag::INVENTORY)) {
        let mut copy = Item::new(stock.sheet.clone(), stock.origin().map(|origin| Origin { mob: None, ..origin }));
        copy.sheet.edit().flags.set(ItemFlag::INVENTORY, false);
        id = game.world.create(copy, who);
    } else {
        game.world.cancel(id, |event| *event == Event::Routine(Routine::CLEAR_STOCK));
        placing::relocate(game, id, who).ok();
    }
    // So that it cannot be sold on for more than was paid.
    if game.world.item(id).is_some_and(|item| worth(item) > price)
        && let Some(sheet) = game.world.sheet_mut(id)
    {
        sheet.cost = sheet.cost.min(price);
    }
    finish_haggling(game, action);
    let price = money::words(&money::price(price));
    Scene::of(who).item(id).word(&price).tell(game, "You buy $p for $T.", "$n buys $p.");
}

fn sell(game: &mut Game, action: &Action, outcome: &Outcome) {
    let Ok((who, id, price)) = deal(game, action, outcome) else { return };
    money::transfer(&mut game.world, action.target, who, price);
    placing::relocate(game, id, action.target).ok();
    let is_scrap =
        game.world.item(id).is_some_and(|item| item.r#type == ItemType::TRASH || item.flags.has(ItemFlag::SELLEXTRACT));
    game.world.ensure(id, Routine::CLEAR_STOCK, |world| Span::TICK.times(world.luck().between(50, 100)));
    mobs::stir(&mut game.world, action.target);
    finish_haggling(game, action);
    let price = money::words(&money::price(price));
    Scene::of(who).item(id).word(&price).tell(game, "You sell $p for $T.", "$n sells $p.");
    if is_scrap {
        placing::destroy(game, id).ok();
    }
}

fn repair(game: &mut Game, action: &Action, outcome: &Outcome) {
    let Ok((who, id, price)) = deal(game, action, outcome) else { return };
    money::transfer(&mut game.world, who, action.target, price);
    quality::set(&mut game.world, id, 100);
    let price = money::words(&money::price(price));
    Scene::of(who).target(action.target).item(id).word(&price).tell(game, "$N mends $p for $T.", "$N mends $p for $n.");
}

/// Second-hand goods that nobody has bought are thrown out.
pub fn clear_stock(game: &mut Game, id: Id) {
    if game.world.location(id).and_then(|keeper| game.world.mob(keeper)).is_some_and(|mob| mob.sheet.shop.is_some()) {
        placing::destroy(game, id).ok();
    }
}
