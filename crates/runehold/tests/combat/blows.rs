//! What reduces damage, and what it does to whoever takes it.

use crate::ring::*;

#[test]
fn a_bare_amount_is_taken_whole_and_starts_no_fight() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    ring.grant(dummy, Modifier::Flag(Affect::SANCTUARY));
    let deal = |ring: &mut Ring, details| {
        ring.eval(&format!("act('damage', world.player('Ana'), world.instances('mob', 1)[1], {{ {details} }})"));
        (10_000 - std::mem::replace(&mut ring.vitals(dummy).hp, 10_000), ring.opponent(dummy), ring.heard(ana))
    };
    assert_eq!(deal(&mut ring, "amount = 400"), (400, None, String::new()));
    let told = "Your blast scratches the dummy.\n".to_owned();
    assert_eq!(deal(&mut ring, "amount = 400, harm = 'fire', noun = 'blast'"), (74, Some(who), told));
}

#[test]
fn protections_each_take_their_part() {
    let cases = [
        (Modifier::Flag(Affect::SANCTUARY), 15),
        (Modifier::Flag(Affect::PROTECT_EVIL), 23),
        (Modifier::Flag(Affect::PROTECT_GOOD), 30),
        (Modifier::Resistant(Harm::FIRE), 20),
        (Modifier::Resistant(Harm::MAGIC), 20),
        (Modifier::Resistant(Harm::WEAPON), 30),
        (Modifier::Vulnerable(Harm::FIRE), 45),
        (Modifier::Immune(Harm::FIRE), 0),
    ];
    for (modifier, left) in cases {
        let (mut ring, ana, who, dummy) = Ring::sparring();
        ring.template(dummy).alignment = -350;
        ring.grant(who, modifier);
        assert_eq!(ring.hurt(Blow::new(dummy, who, 30).harm(Harm::FIRE).noun("flame")), left, "{modifier:?}");
        assert_has(&ring.heard(ana), if left == 0 { "flame cannot harm you" } else { "flame scratches you" });
    }
    let (mut ring, _, who, dummy) = Ring::sparring();
    ring.sheet(who).needs.insert(Need::DRUNK, 11);
    assert_eq!(ring.hurt(Blow::new(dummy, who, 30)), 27);
    [Modifier::Immune(Harm::MAGIC), Modifier::Vulnerable(Harm::COLD)].into_iter().for_each(|it| ring.grant(dummy, it));
    assert_eq!([Harm::COLD, Harm::ACID].map(|harm| ring.hurt(Blow::new(who, dummy, 30).harm(harm))), [45, 0]);
}

#[test]
fn the_verb_goes_by_the_share_of_hit_points_lost() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    ring.world_mut().character_mut(dummy).unwrap().stats.insert(Stat::MAX_HP, 20);
    for (amount, line) in
        [(0, "misses the dummy."), (2, "grazes the dummy."), (10, "MUTILATES the dummy!"), (30, "UNSPEAKABLE")]
    {
        ring.hurt(Blow::new(who, dummy, amount).noun("poke"));
        assert_has(&ring.heard(ana), line);
    }
}

#[test]
fn a_player_is_stunned_then_helpless_then_dying_and_bleeds_to_death() {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    ring.vitals(who).hp = 1;
    for (amount, position) in [(1, Position::Stunned), (3, Position::Incapacitated), (3, Position::Dying)] {
        ring.hurt(Blow::new(dummy, who, amount));
        assert_eq!((ring.vitals(who).position, ring.opponent(who), ring.opponent(dummy)), (position, None, Some(who)));
    }
    ring.put(dummy, 2);
    assert_has(&ring.send(ana, "stand"), "too grave");
    ring.advance(Span::TICK.times(4));
    assert_eq!(ring.hp(who), -10);
    ring.advance(Span::TICK);
    assert_has(&ring.heard(ana), "You have been killed!");
    assert_eq!(ring.world().location(who), Some(Id(5)));
}

#[test]
fn the_fallen_get_up_when_healed_or_rested() {
    let (mut ring, _, who, _) = Ring::sparring();
    ring.eval("local ana = world.player('Ana') act('damage', nil, ana, { amount = 1007 })");
    ring.eval("act('heal', nil, world.player('Ana'), { amount = 6 })");
    assert_eq!(ring.vitals(who).position, Position::Stunned);
    ring.advance(Span::TICK.times(2));
    assert_eq!(ring.vitals(who).position, Position::Standing);
}

#[test]
fn a_blow_wakes_its_victim_and_shows_its_giver() {
    let (mut ring, _, who, dummy) = Ring::sparring();
    ring.grant(who, Modifier::Flag(Affect::INVISIBLE));
    ring.grant(dummy, Modifier::Flag(Affect::SLEEP));
    ring.vitals(dummy).position = Position::Sleeping;
    ring.hurt(Blow::new(who, dummy, 0));
    assert!(!stats::has(ring.world(), who, Affect::INVISIBLE) && !stats::has(ring.world(), dummy, Affect::SLEEP));
    assert_eq!(ring.vitals(dummy).position, Position::Fighting);
}

fn armed_with(flag: WeaponFlag) -> (Ring, SessionId, Id, Id, Id) {
    let (mut ring, ana, who, dummy) = Ring::sparring();
    ring.attach(dummy, "doomed");
    ring.grant(dummy, Modifier::Stat(Stat::SAVES, 100));
    ring.teach(who, Skill::MACE, 100);
    let club = ring.equip(who, CLUB);
    ring.world_mut().sheet_mut(club).unwrap().level = 20;
    ring.grant(club, Modifier::WeaponFlag(flag));
    (ring, ana, who, dummy, club)
}

#[test]
fn an_enchanted_weapon_adds_damage_of_its_own_kind() {
    let cases = [
        (WeaponFlag::FLAMING, Harm::FIRE, 6, "Flames"),
        (WeaponFlag::FROST, Harm::COLD, 5, "Frost"),
        (WeaponFlag::SHOCKING, Harm::LIGHTNING, 6, "Sparks"),
        (WeaponFlag::VAMPIRIC, Harm::NEGATIVE, 5, "drinks"),
    ];
    for (flag, harm, most, word) in cases {
        let (mut ring, ana, who, dummy, _) = armed_with(flag);
        ring.vitals(who).hp = 500;
        let extras: Vec<i32> = (0..60).map(|_| ring.swing(who, dummy).1 - 13).collect();
        assert_eq!((extras.iter().min(), extras.iter().max()), (Some(&1), Some(&most)), "{flag}");
        assert_has(&ring.heard(ana), word);
        let fed = if flag == WeaponFlag::VAMPIRIC { (extras.iter().map(|it| it / 2).sum(), -60) } else { (0, 0) };
        assert_eq!((ring.hp(who) - 500, ring.sheet(who).alignment), fed);
        ring.grant(dummy, Modifier::Immune(harm));
        assert_eq!(ring.swing(who, dummy).1, 13);
    }
}

#[test]
fn venom_poisons_and_a_coat_of_it_wears_off() {
    let (mut ring, _, who, dummy, club) = armed_with(WeaponFlag::POISON);
    let coat = ring.world().effects(club)[0];
    ring.world_mut().effect_mut(coat).unwrap().level = 10;
    (0..4).for_each(|_| assert_eq!(ring.swing(who, dummy).1, 13));
    assert!(
        stats::has(ring.world(), dummy, Affect::POISON) && stats::weapon_is(ring.world(), club, WeaponFlag::POISON)
    );
    ring.swing(who, dummy);
    assert!(!stats::weapon_is(ring.world(), club, WeaponFlag::POISON));
}
