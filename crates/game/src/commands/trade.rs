//! Shopping, for goods, pets and healing.

use super::{Command, NOT_HELD, command, needed};
use crate::actions::{money, trade};
use crate::mobs::services;
use crate::sight::Sight;
use crate::{GONE, Game, Reply, Scene, find, listing, naming, words};
use runehold_rules::Action;
use runehold_world::template::Shop;
use runehold_world::{ActionClass, Id, Item, ItemFlag, Map, Name, World};

const MOST_BOUGHT: u32 = 99;

pub const COMMANDS: &[Command] = &[
    command("list", list, "list [item]\nShows what a shop or a pet shop sells, with prices in silver."),
    command("buy", buy, "buy [number*]<item>, buy <pet> [name]\nBuys from a shop, or from a pet shop."),
    command("heal", heal, "heal [remedy]\nLists what a healer offers, with prices in silver, or buys one of those."),
    command(
        "sell",
        |game, who, words| offer(game, who, words, ActionClass::SELL),
        "sell <item>\nSells to a shop that deals in such things.",
    ),
    command("value", value, "value <item>\nAsks what a shop would pay."),
    command(
        "repair",
        |game, who, words| offer(game, who, words, ActionClass::REPAIR),
        "repair <item>\nHas a shop that does repairs make something as good as new.",
    ),
];

fn shop(world: &World, who: Id) -> Reply<(Id, &Shop)> {
    let keeps_shop = |&id: &Id| id != who && world.mob(id).is_some_and(|mob| mob.sheet.shop.is_some());
    let keeper = find::characters_in(world, world.location(who).ok_or(GONE)?)
        .find(keeps_shop)
        .ok_or("There is no shop here.")?;
    Ok((keeper, trade::open_shop(world, who, keeper)?))
}

/// One of each thing on sale, with its price and how many there are.
fn stock<'a>(world: &'a World, who: Id, keeper: Id, shop: &Shop) -> Vec<(Id, &'a Item, i64, usize)> {
    let (sight, mut kinds) = (Sight::of(world, who), Map::default());
    for (id, item) in find::carried(world, keeper).filter_map(|id| Some((id, world.item(id)?))) {
        let price = trade::asking_price(shop, item);
        if price > 0 && sight.sees(id) {
            kinds.entry((&item.name, price, item.flags.has(ItemFlag::INVENTORY))).or_insert((id, item, price, 0)).3 +=
                1;
        }
    }
    kinds.into_values().collect()
}

fn list(game: &mut Game, who: Id, words: &str) -> Reply {
    if let Some(pets) = services::pets(&game.world, who) {
        return list_pets(game, who, &pets);
    }
    let (world, sight) = (&game.world, Sight::of(&game.world, who));
    let (keeper, shop) = shop(world, who)?;
    let wanted = stock(world, who, keeper, shop)
        .into_iter()
        .filter(|(id, ..)| words.is_empty() || find::answers_to(world, *id, words));
    let rows = wanted.map(|(id, item, price, count)| {
        let count = if item.flags.has(ItemFlag::INVENTORY) { "plenty".into() } else { count.to_string() };
        let line = listing::item_line(world, sight, id, item, listing::Setting::Held);
        listing::row([&item.level.to_string(), &price.to_string(), &count, &line])
    });
    game.reply_table(
        who,
        listing::table(&[">Level", ">Price", ">Stock", "Item"], rows.collect()),
        "Nothing like that is for sale.",
    );
    Ok(())
}

fn list_pets(game: &mut Game, who: Id, pets: &[Id]) -> Reply {
    let world = &game.world;
    let rows = pets.iter().filter_map(|&pet| {
        let (level, price) = (world.character(pet)?.level(), services::pet_price(world, pet));
        Some(listing::row([&level.to_string(), &price.to_string(), naming::name(world, pet)]))
    });
    game.reply_table(who, listing::table(&[">Level", ">Price", "Pet"], rows.collect()), "There are no pets just now.");
    Ok(())
}

/// A deal in which the customer tries to haggle.
fn bargain(world: &World, class: ActionClass, who: Id, with: Id) -> Action {
    Action::new(class, who, with)
        .with("haggle", (class != ActionClass::REPAIR).then(|| trade::haggle(world, who)).flatten())
}

fn buy(game: &mut Game, who: Id, words: &str) -> Reply {
    if let Some(pets) = services::pets(&game.world, who) {
        let (kind, name) = words::first_word(needed(words, "Buy what?")?);
        let pet = find::one(&game.world, who, kind, pets.into_iter()).ok_or(services::NO_SUCH_PET)?;
        return game
            .attempt(&bargain(&game.world, ActionClass::ADOPT, who, pet).with("name", name.to_owned()))
            .map(drop);
    }
    let (count, words) = needed(words, "Buy what?")?.split_once('*').unwrap_or(("1", words));
    let count = count.trim().parse().ok().filter(|count| (1..=MOST_BOUGHT).contains(count));
    for _ in 0..count.ok_or_else(|| format!("You can buy from 1 to {MOST_BOUGHT} at once."))? {
        let (world, (keeper, shop)) = (&game.world, shop(&game.world, who)?);
        let item = find::one(world, who, words, stock(world, who, keeper, shop).into_iter().map(|(id, ..)| id));
        let item = item.ok_or("Nothing like that is for sale. Try 'list'.")?;
        game.attempt(&bargain(world, ActionClass::BUY, who, keeper).with("item", item))?;
    }
    Ok(())
}

fn heal(game: &mut Game, who: Id, typed: &str) -> Reply {
    let (healer, remedies) = (services::healer(&game.world, who)?, &game.world.ruleset().services.remedy);
    if typed.is_empty() {
        let rows = remedies.iter().map(|(name, remedy)| {
            listing::row([name, remedy.spell.map_or("restores mana", Name::as_str), &remedy.price.to_string()])
        });
        let table = listing::table(&["Remedy", "Spell", ">Price"], rows.collect());
        game.reply_table(who, table, "There is nothing on offer.");
        return Ok(());
    }
    let mut all = remedies.iter();
    let meant =
        all.find(|(name, remedy)| [*name].into_iter().chain(&remedy.also).any(|word| words::begins(word, typed)));
    game.attempt(&Action::new(ActionClass::HIRE, who, healer).with("remedy", meant.map(|(name, _)| name.clone())))
        .map(drop)
}

fn held(world: &World, who: Id, words: &str) -> Reply<Id> {
    Ok(find::one(world, who, needed(words, "Which item?")?, find::held(world, who)).ok_or(NOT_HELD)?)
}

fn offer(game: &mut Game, who: Id, words: &str, class: ActionClass) -> Reply {
    let (keeper, item) = (shop(&game.world, who)?.0, held(&game.world, who, words)?);
    game.attempt(&bargain(&game.world, class, who, keeper).with("item", item)).map(drop)
}

fn value(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let ((keeper, shop), item) = (shop(world, who)?, held(world, who, words)?);
    let price = trade::offer(world, keeper, shop, world.item(item).ok_or(GONE)?);
    let template = if price > 0 { "$N would pay $T for $p." } else { "$N has no use for $p." };
    Scene::of(who).target(keeper).item(item).word(&money::words(&money::price(price))).tell_actor(game, template);
    Ok(())
}
