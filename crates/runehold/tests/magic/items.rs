//! Spells that make items, change them and read them.

use crate::*;

fn decay(lab: &Lab, item: Id) -> Option<u64> {
    Some(lab.world().time_left(item, |event| *event == Event::Routine(Routine::DECAY))?.0 / Span::TICK.0)
}

#[test]
fn creations_need_no_area_and_grow_with_the_level() {
    let mut lab = Lab::new();
    let ana = lab.ana;
    assert_says(&lab.cast("'create food'"), "A magic mushroom");
    assert_eq!(lab.newest(LABORATORY).1.food.as_ref().map(|food| (food.fills, food.feeds)), Some((20, 40)));
    lab.cast("'create spring'");
    let (spring, sheet) = lab.newest(LABORATORY);
    assert_eq!((sheet.r#type, decay(&lab, spring)), (ItemType::FOUNTAIN, Some(40)));
    lab.cast("'continual light'");
    assert!(runehold_game::sight::is_burning(lab.newest(LABORATORY).1));
    lab.cast("'create rose'");
    assert_eq!(lab.newest(ana).1.name, "a red rose");
    lab.cast("'continual light' rose");
    assert!(lab.is(lab.newest(ana).0, "glow"));
    lab.cast("'floating disc'");
    assert_says(&lab.cast("'floating disc'"), "no place for it");
    let (disc, sheet) = lab.newest(ana);
    assert!(sheet.is_primed() && matches!(decay(&lab, disc), Some(60..=80)));
    assert_eq!(sheet.container.as_ref().map(|disc| (disc.capacity, disc.heaviest)), Some((400, Some(200))));
    assert_eq!(lab.world().contents(ana).len(), 2);
}

#[test]
fn create_water_gives_twice_as_much_in_the_rain_and_mixes_with_nothing() {
    let mut lab = Lab::new();
    let flask = lab.item(4, lab.ana);
    let amount = |lab: &Lab| lab.world().item(flask).unwrap().drink.as_ref().unwrap().amount;
    lab.release("create water", 10, flask);
    assert_eq!(amount(&lab), 20);
    lab.set_raining();
    lab.release("create water", 10, flask);
    lab.stage.world_mut().sheet_mut(flask).unwrap().drink.as_mut().unwrap().liquid = Liquid::new("ale");
    assert_says(&lab.release("create water", 10, flask), "something else");
    assert_eq!(amount(&lab), 60);
}

#[test]
fn effects_on_items_last_their_time_and_name_the_item_as_they_end() {
    let mut lab = Lab::new();
    let spells = [
        ("bless", "bless", 10..=10, "The blessing lifts from a helm."),
        ("curse", "evil", 8..=8, "The shadow lifts from a helm."),
        ("fireproof", "burnproof", 1..=2, "The sheen fades from a helm."),
        ("invisibility", "invis", 16..=16, "A helm comes back into view."),
    ];
    let helm = lab.item(2, lab.ana);
    for (spell, flag, ticks, farewell) in spells {
        lab.release(spell, 4, helm);
        assert!(lab.is(helm, flag) && ticks.contains(&lab.ticks(helm, spell).unwrap()), "{spell}");
        for _ in 0..=*ticks.end() {
            lab.send("look");
            lab.pass(1);
        }
        assert_says(&lab.stage.heard(lab.session), farewell);
        assert!(!lab.is(helm, flag));
    }
}

#[test]
fn blessing_and_curse_cancel_on_an_item_and_count_for_its_wearer() {
    let mut lab = Lab::new();
    let (ana, helm) = (lab.ana, lab.item(2, lab.ana));
    lab.send("wear helm");
    for (first, second, saves) in [("bless", "curse", -1), ("curse", "bless", 1)] {
        lab.release(first, 4, helm);
        assert_eq!(lab.adjustment(ana, "saves"), saves);
        lab.until(|lab| lab.release(second, 50, helm).contains("Something lifts"));
        assert!(lab.world().effects(helm).is_empty());
    }
}

#[test]
fn remove_curse_frees_one_item_at_a_time_unless_it_is_past_freeing() {
    let mut lab = Lab::new();
    let (ana, rings) = (lab.ana, [(); 3].map(|()| lab.item(11, lab.ana)));
    lab.stage.world_mut().sheet_mut(rings[0]).unwrap().flags.set(ItemFlag::NOUNCURSE, true);
    lab.until(|lab| lab.release("remove curse", 50, rings[1]).contains("Something lifts"));
    lab.until(|lab| lab.release("remove curse", 50, ana).contains("Something lifts"));
    assert_says(&lab.release("remove curse", 50, rings[0]), "too strong");
    assert_eq!(rings.map(|ring| lab.is(ring, "nodrop") || lab.is(ring, "noremove")), [true, false, false]);
}

#[test]
fn poison_and_envenom_taint_food_and_edges_and_detect_poison_knows() {
    let mut lab = Lab::new();
    let [sword, helm, loaf, _] = [1, 2, 3, 12].map(|vnum| lab.item(vnum, lab.ana));
    assert_says(&lab.release("detect poison", 1, loaf), "no poison");
    lab.release("poison", 24, loaf);
    assert_says(&lab.release("detect poison", 1, loaf), "reeks");
    assert_says(&lab.release("poison", 24, helm), "Only food");
    lab.release("poison", 24, sword);
    assert!(stats::weapon_is(lab.world(), sword, WeaponFlag::POISON) && lab.ticks(sword, "poison") == Some(3));
    assert_says(&lab.send("envenom sword"), "nothing of poisons");

    lab.session = lab.stage.player("Tam", 1, 30, None, Some("thief"));
    let tam = lab.stage.character(lab.session);
    lab.school(tam);
    let [sword, flask, _] = [1, 4, 12].map(|vnum| lab.item(vnum, tam));
    assert_says(&lab.send("envenom club"), "an edge");
    lab.until(|lab| lab.send("envenom flask").contains("You work poison"));
    lab.until(|lab| lab.send("envenom sword").contains("You work poison"));
    assert!(lab.world().item(flask).unwrap().drink.as_ref().unwrap().poisoned);
    assert!(stats::weapon_is(lab.world(), sword, WeaponFlag::POISON) && lab.ticks(sword, "poison") <= Some(15));
}

#[test]
fn enchanting_improves_strips_or_destroys_as_often_as_in_rom() {
    let mut lab = Lab::new();
    // With the item's modifier, the risk is 60% for both: how often it is destroyed, stripped and improved.
    let cases =
        [("enchant weapon", 1, Stat::DAMROLL, 5, [11, 18, 40]), ("enchant armor", 2, Stat::AC, -3, [11, 8, 40])];
    for (spell, vnum, stat, before, expected) in cases {
        let mut counts = [0i32; 3];
        for _ in 0..1000 {
            let item = lab.item(vnum, lab.ana);
            lab.stage.world_mut().sheet_mut(item).unwrap().modifiers = vec![Modifier::Stat(stat, before)];
            lab.release(spell, 10, item);
            match lab.world().item(item).map(|sheet| (sheet.modifiers.first().copied(), sheet.level)) {
                None => counts[0] += 1,
                Some((None, _)) => counts[1] += 1,
                Some((Some(Modifier::Stat(_, after)), 7)) if matches!(after.abs() - before.abs(), 1 | 2) => {
                    counts[2] += 1
                }
                other => assert_eq!(other, Some((Some(Modifier::Stat(stat, before)), 6))),
            }
            lab.destroy(item);
        }
        assert!(
            counts.iter().zip(expected).all(|(count, percent)| (count - percent * 10).abs() < 45),
            "{spell}: {counts:?}"
        );
    }
    let helm = lab.item(2, lab.ana);
    assert_says(&lab.release("enchant weapon", 40, helm), "no weapon");
    lab.send("wear helm");
    assert_says(&lab.release("enchant armor", 40, helm), "taken off");
}

#[test]
fn a_wand_is_recharged_once() {
    let mut lab = Lab::new();
    let wand = lab.item(8, lab.ana);
    assert_says(&lab.release("recharge", 6, wand), "beyond you");
    lab.release("recharge", 100, wand);
    assert_eq!(lab.world().item(wand).unwrap().magic.as_ref().unwrap().charges, 5);
    assert_says(&lab.release("recharge", 100, wand), "never take another");
}

#[test]
fn elements_ruin_what_each_should_and_spill_what_was_inside() {
    let mut lab = Lab::new();
    let dummy = lab.mob(DUMMY, 1);
    lab.set_saving(dummy, true);
    let assail =
        |lab: &mut Lab, harm| (0..8).for_each(|_| magic::elemental(lab.stage.game_mut(), harm, 100, 5000, dummy));
    for (harm, vnum) in [(Harm::COLD, 6), (Harm::FIRE, 7), (Harm::LIGHTNING, 8), (Harm::ACID, 9)] {
        let [doomed, proofed, sword] = [vnum, vnum, 1].map(|vnum| lab.item(vnum, dummy));
        lab.release("fireproof", 40, proofed);
        assail(&mut lab, harm);
        assert_eq!([doomed, proofed, sword].map(|item| lab.world().exists(item)), [false, true, true], "{harm}");
    }
    let [helm, loaf, sack] = [2, 3, 13].map(|vnum| lab.item(vnum, dummy));
    let stone = lab.item(5, sack);
    assail(&mut lab, Harm::ACID);
    assail(&mut lab, Harm::POISON);
    assert!(matches!(lab.world().item(helm).unwrap().modifiers[..], [Modifier::Stat(Stat::AC, 1..=8)]));
    assert!(lab.world().item(loaf).unwrap().food.as_ref().unwrap().poisoned);
    assert_eq!(lab.world().location(stone), Some(LABORATORY));
}

#[test]
fn divinations_tell_the_truth() {
    let mut lab = Lab::new();
    let (dummy, _) = (lab.mob(DUMMY, 2), lab.item(8, lab.ana));
    let [sword, _] = [lab.item(1, dummy), lab.item(1, Id(3))];
    assert_says(&lab.release("identify", 1, sword), "sword, 2d6 (average 7)");
    assert_says(&lab.cast("identify wand"), "cause light at level 9");
    lab.stage.world_mut().player_mut(lab.ana).unwrap().level = 50;
    let found = lab.cast("'locate object' sword");
    assert!(found.contains("carried by a dummy") && found.contains("in The Chapel"), "{found}");
    assert_says(&lab.cast("'locate object' unicorn"), "finds nothing");
    assert_says(&lab.cast("farsight").to_lowercase(), "a dummy");
    for (alignment, words) in [(800, "bright as noon"), (0, "even grey"), (-700, "black right through")] {
        lab.align(dummy, alignment);
        assert_says(&lab.release("know alignment", 1, dummy), words);
    }
}

#[test]
fn control_weather_moves_the_trend_each_way() {
    let mut lab = Lab::new();
    let trend = |lab: &Lab| {
        lab.world().get(Id::WORLD).unwrap().state().and_then(|state| state.get(&"weather.trend".into()).as_number())
    };
    assert_says(&lab.cast("'control weather'"), "better or worse");
    lab.cast("'control weather' worse");
    let worse = trend(&lab).unwrap();
    lab.cast("'control weather' better");
    assert!(worse < 0.0 && trend(&lab).unwrap() > worse);
}
