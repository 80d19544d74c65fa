//! Death, corpses and experience.

use crate::ring::*;

/// Kills a rat that has 30 silver and a club.
fn kill_rat(ring: &mut Ring, who: Id, change: impl FnOnce(&mut MobTemplate)) {
    let rat = ring.mob(RAT, &["testator"]);
    change(ring.template(rat));
    ring.vitals(rat).silver = 30;
    ring.equip(rat, CLUB);
    ring.hurt(Blow::new(who, rat, 10));
    assert!(!ring.world().exists(rat) && ring.opponent(who).is_none());
}

#[test]
fn a_mob_keeps_its_goods_for_the_hooks_and_then_leaves_them_in_a_corpse() {
    let (mut ring, ana, who, _) = Ring::sparring();
    let (bo, listener) = ring.fighter("Bo", "mage");
    ring.put(listener, 2);
    kill_rat(&mut ring, who, |_| ());
    assert_has(&ring.heard(ana), "It dies holding 1.");
    assert_has(&ring.heard(bo), "death cry");
    assert_eq!(ring.items(ring.corpse().unwrap()), ["30 silver coins", "a club"]);
    ring.advance(Span::TICK.times(7));
    assert_eq!(ring.corpse(), None);
}

#[test]
fn body_parts_are_food_only_from_what_is_edible() {
    for is_edible in [true, false] {
        let (mut ring, _, who, _) = Ring::sparring();
        (0..40).for_each(|_| kill_rat(&mut ring, who, |rat| rat.lacks.form.set(Form::EDIBLE, !is_edible)));
        let world = ring.world();
        let floor = world.contents(Id(1)).iter().filter_map(|&id| world.item(id));
        let parts: Vec<_> = floor.filter(|item| item.container.is_none()).collect();
        assert!((7..24).contains(&parts.len()) && parts.iter().all(|part| part.name.ends_with("of the rat")));
        assert_eq!(parts.iter().any(|part| part.food.is_some()), is_edible);
    }
}

#[test]
fn autoloot_autogold_and_autosac_clear_up() {
    let (loot, gold, sacrifice) = (PlayerFlag::AUTOLOOT, PlayerFlag::AUTOGOLD, PlayerFlag::AUTOSAC);
    for (flags, items, has_corpse) in [(vec![gold], 0, true), (vec![loot], 1, true), (vec![loot, sacrifice], 1, false)]
    {
        let (mut ring, _, who, _) = Ring::sparring();
        ring.sheet(who).flags = flags.into();
        kill_rat(&mut ring, who, |_| ());
        assert_eq!((ring.items(who).len(), ring.corpse().is_some()), (items, has_corpse));
        assert_eq!(ring.vitals(who).silver > 30, !has_corpse);
        assert!(ring.vitals(who).silver >= 30);
    }
}

#[test]
fn a_dead_player_wakes_without_goods_or_some_experience_and_only_friends_may_loot() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    let (bo, other) = ring.fighter("Bo", "mage");
    let start = ring.sheet(who).experience;
    (ring.sheet(who).experience, ring.vitals(who).gold) = (start + 900, 10);
    ring.equip(who, CLUB);
    ring.hurt(Blow::new(dummy, who, 99_999));
    assert_has(&ring.heard(ana), "Death costs you 550 experience points.");
    assert_eq!((ring.world().location(who), ring.hp(who), ring.vitals(who).gold), (Some(Id(5)), 1, 10));
    assert_eq!((ring.items(who).len(), ring.opponent(dummy)), (0, None));
    ring.send(bo, "get club corpse");
    assert_eq!(ring.items(other).len(), 0);
    ring.group(other, who);
    ring.send(bo, "get club corpse");
    assert_eq!(ring.items(other), ["a club"]);
}

#[test]
fn a_clan_members_corpse_holds_half_their_coins_for_anyone() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    let (_, other) = ring.fighter("Bo", "mage");
    (ring.sheet(who).clan, ring.vitals(who).gold) = (Some(Clan::new("rom")), 11);
    let rose = ring.game_mut().spawn_item(Vnum(5), who).unwrap();
    ring.hurt(Blow::new(dummy, who, 99_999));
    let corpse = ring.corpse().unwrap();
    assert_eq!((ring.items(corpse)[0].as_str(), ring.vitals(who).gold), ("5 gold coins", 6));
    assert!(combat::may_loot(ring.world(), other, corpse));
    ring.advance(Span::TICK.times(11));
    assert!(ring.world().exists(corpse) && !ring.world().exists(rose));
}

#[test]
fn a_refused_death_leaves_one_hit_point_and_slaying_earns_nothing() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    let (rat, before) = (ring.mob(RAT, &["undying"]), ring.sheet(who).experience);
    ring.hurt(Blow::new(who, rat, 500));
    combat::slay(ring.game_mut(), Some(who), dummy).unwrap();
    assert_eq!((ring.hp(rat), ring.world().exists(dummy), ring.sheet(who).experience), (1, false, before));
}

/// The least and the most that each of some kills gives a player who has played long.
fn earnings(ring: &mut Ring, who: Id, rat: fn(&mut MobTemplate)) -> (i64, i64) {
    let kill = |_| {
        let sheet = ring.sheet(who);
        (sheet.played, sheet.alignment, sheet.experience) = (Span::seconds(999_999), 0, 10_000);
        kill_rat(ring, who, rat);
        ring.sheet(who).experience - 10_000
    };
    let all: Vec<i64> = (0..12).map(kill).collect();
    (*all.iter().min().unwrap(), *all.iter().max().unwrap())
}

#[test]
fn experience_goes_by_levels_alignment_and_the_size_of_the_group() {
    let (mut ring, _, who, _) = Ring::sparring();
    let is_within = |(least, most), from, to| from <= least && most <= to && least < most;
    assert!(is_within(earnings(&mut ring, who, |_| ()), 31, 53));
    assert!(is_within(earnings(&mut ring, who, |rat| rat.level = 30), 110, 184));
    assert!(is_within(earnings(&mut ring, who, |rat| rat.alignment = -1000), 86, 144));
    assert_eq!(ring.sheet(who).alignment, 83);
    assert_eq!(earnings(&mut ring, who, |rat| rat.level = 10), (0, 0));
    let [(bo, near), (cy, far)] = ["Bo", "Cy"].map(|name| ring.fighter(name, "mage"));
    [near, far].into_iter().for_each(|member| ring.group(member, who));
    ring.put(far, 4);
    assert!(is_within(earnings(&mut ring, who, |_| ()), 15, 26));
    assert!(ring.heard(bo).contains("You earn") && !ring.heard(cy).contains("You earn"));
}

#[test]
fn equipment_deserts_one_whom_killing_has_turned() {
    let (mut ring, _, who, _) = Ring::sparring();
    let halo = ring.equip(who, 4);
    ring.sheet(who).alignment = -349;
    kill_rat(&mut ring, who, |rat| rat.alignment = 1000);
    assert_eq!(ring.world().location(halo), Some(Id(1)));
}

#[test]
fn levels_come_with_experience_up_to_the_rulesets_top() {
    let mut ring = Ring::with_rules("levels.top = 200");
    let (ana, who) = ring.fighter("Ana", "warrior");
    let before = ring.sheet(who).clone();
    combat::gain_experience(ring.game_mut(), who, before.experience / 20 - 1);
    assert_eq!(ring.sheet(who).level, 20);
    combat::gain_experience(ring.game_mut(), who, 1);
    assert_has(&ring.heard(ana), "You have reached level 21!");
    assert_eq!((ring.sheet(who).trains - before.trains, ring.sheet(who).practices - before.practices), (1, 1));
    assert!((1009..=1013).contains(&stats::stat(ring.world(), who, Stat::MAX_HP)));
    combat::gain_experience(ring.game_mut(), who, i64::MIN);
    assert_eq!(ring.sheet(who).level, 21);
    combat::gain_experience(ring.game_mut(), who, i64::MAX);
    assert_eq!(ring.sheet(who).level, 200);
}
