//! Healers, changers, pet shops, purses and haggling.

use crate::yard::*;
use runehold_rules::{skills, stats};
use runehold_world::template::Sort;
use runehold_world::*;

fn wealth(yard: &Yard, id: Id) -> i64 {
    let (gold, silver) = yard.purse(id);
    gold * 100 + silver
}

#[test]
fn a_healer_sells_what_it_lists() {
    let mut yard = Yard::new("traits.flags = ['sentinel', 'healer']");
    let list = yard.does("heal");
    assert!(list.lines().count() > 10 && list.contains("remove curse"), "{list}");
    assert!(yard.does("heal light").contains("more than you have"));
    (yard.anas().gold, yard.anas().hp, yard.anas().mana) = (70, 1000, 0);
    assert!(yard.does("heal nonsense").contains("Type 'heal'"));
    yard.does("heal he");
    assert_eq!((yard.anas().hp, wealth(&yard, yard.who), wealth(&yard, yard.porter)), (1100, 2000, 5000));
    yard.does("heal energ");
    assert!((8..=22).contains(&yard.anas().mana) && wealth(&yard, yard.who) == 1000);
    yard.does("north");
    assert_eq!(yard.does("heal"), "There is no healer here.\n");
}

#[test]
fn a_changer_keeps_a_twentieth_and_makes_no_money() {
    let cases = [("10 gold", (0, 1950)), ("1000 silver", (19, 50)), ("100 silver", (10, 1000))];
    for (given, purse) in cases {
        let mut yard = Yard::new("traits.flags = ['sentinel', 'changer']");
        (yard.anas().gold, yard.anas().silver) = (10, 1000);
        yard.does(&format!("give {given} porter"));
        assert_eq!(yard.purse(yard.who), purse, "{given}");
        assert_eq!(wealth(&yard, yard.who) + wealth(&yard, yard.porter), 2000);
    }
}

fn pet_shop() -> Yard {
    let mut yard = Yard::new("");
    for vnum in [1, RAT] {
        let pet = yard.mob(vnum, 7);
        yard.world_mut().mob_mut(pet).unwrap().sheet.edit().traits.flags.set(MobFlag::PET, true);
    }
    let who = yard.who;
    yard.put(who, 6);
    yard
}

#[test]
fn a_pet_shop_sells_one_named_pet() {
    let mut yard = pet_shop();
    let list = yard.does("list");
    assert!(list.lines().any(|line| line.split_whitespace().eq(["5", "250", "a", "grey", "rat"])), "{list}");
    assert!(yard.does("buy rat").contains("more than you have"));
    yard.anas().gold = 100;
    for (line, refusal) in
        [("buy porter", "level 20"), ("buy troll", "No such pet"), ("buy rat $n{r", "one word"), ("buy", "what")]
    {
        assert!(yard.does(line).contains(refusal), "{line}");
    }
    yard.does("buy rat Nibbles");
    let pet = yard.sheet().pet.unwrap();
    assert!(yard.is_in(pet, 6) && stats::has(yard.world(), pet, Affect::CHARM) && wealth(&yard, yard.who) == 9750);
    assert!(yard.does("look nibbles").contains("the name of Ana"));
    assert!(yard.does("buy rat").contains("a pet already") && yard.all(Sort::Mob, RAT).len() == 2);
}

fn shop(wealth: i64) -> Yard {
    let mut yard = Yard::new(&format!("wealth = {wealth}\nshop = {{ buys = ['weapon'], buys_at = 90 }}"));
    let porter = yard.porter;
    let sword = yard.item(SWORD, porter);
    yard.world_mut().sheet_mut(sword).unwrap().flags.set(ItemFlag::INVENTORY, true);
    yard.anas().gold = 1000;
    yard
}

fn teach_haggling(yard: &mut Yard) {
    let who = yard.who;
    yard.sheet().level = 50;
    skills::set_value(yard.world_mut(), who, Skill::HAGGLE, 100).unwrap();
}

#[test]
fn haggling_betters_a_price_but_never_turns_a_profit() {
    let mut yard = shop(0);
    yard.does("buy sword");
    assert_eq!(wealth(&yard, yard.who), 100_000 - 1200);
    yard.does("drop sword");
    teach_haggling(&mut yard);
    let (mut paid, mut got) = (Vec::new(), Vec::new());
    for _ in 0..30 {
        let before = wealth(&yard, yard.who);
        yard.does("buy 'long sword'");
        let between = wealth(&yard, yard.who);
        yard.does("sell sword");
        paid.push(before - between);
        got.push(wealth(&yard, yard.who) - between);
        let second_hand = *yard.world().contents(yard.porter).last().unwrap();
        runehold_rules::placing::destroy(yard.game_mut(), second_hand).unwrap();
    }
    assert!(paid.iter().all(|price| (700..=1200).contains(price)) && paid.iter().any(|&price| price < 900), "{paid:?}");
    assert!(got.iter().any(|&price| price > 450) && got.iter().zip(&paid).all(|(got, paid)| got <= paid), "{got:?}");

    let mut yard = pet_shop();
    teach_haggling(&mut yard);
    yard.anas().silver = 250;
    assert!(yard.does("buy rat").contains("haggle") && (1..=125).contains(&wealth(&yard, yard.who)));
}

#[test]
fn a_shopkeepers_purse_fills_up_again_and_then_rests() {
    let mut yard = shop(50_000);
    let who = yard.who;
    yard.item(SWORD, who);
    (yard.porters().gold, yard.porters().silver) = (500, 0);
    yard.does("sell sword");
    assert!(wealth(&yard, yard.porter) < 50_000);
    yard.advance(BEAT.times(100));
    assert!((50_000..50_020).contains(&wealth(&yard, yard.porter)));
    assert!(yard.world().time_left(yard.porter, |event| *event == Event::Routine(Routine::THINK)).is_none());
}

#[test]
fn shops_serve_killers_and_thieves() {
    let mut yard = shop(0);
    yard.sheet().flags.extend([PlayerFlag::KILLER, PlayerFlag::THIEF]);
    assert!(yard.does("buy sword").contains("You buy"));
}
