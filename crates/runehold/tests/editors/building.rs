use crate::*;

#[test]
fn an_area_is_built_in_the_editors_alone_then_saved_and_played_after_a_restart() {
    let mut site = Site::new();
    site.play(
        site.ada,
        "aedit create mill => 100 to 199\n name The Mill => The Mill\n assign bea mill => assigned to Bea\n done",
    );
    site.play(
        site.bea,
        "redit create 100 => Editing room 100
        name The Yard => Set name of room 100
        desc => Editing description
        Chaff blows across
        the cobbels.
        .r cobbels cobbles => Done
        .f => Done
        @ => Chaff blows across the cobbles.
        sector fie => field
        ed add wheel => Editing details.1.text
        It turns slowly.
        @ => Set details.1.text
        north dig => joined north to room 101
        name The Loft => room 101
        south closed => both sides
        south name hatch => hatch
        oedit create => Editing item 100
        name flail => keywords
        short a flail => name
        long A flail lies here. => presence
        type weapon => weapon
        v0 flail => weapon.class
        v1 2 => 2
        v2 6 => 6
        wear take wield => take wield
        addaffect hitroll 2 => hitroll 2
        mpedit create => mobprog 100
        code => Editing code
        say Mind the stones, $n.
        @ => Set code
        medit create => mob 100
        name miller => keywords
        short the miller => name
        long The miller is white with flour. => presence
        level 3 => 3
        hitdice 2d8+30 => 2 8 30
        act sentinel => sentinel
        addmprog 100 greet 100 => progs.1
        hedit create mill => Editing help mill
        text Grain goes in. => Set text
        sedit create grind => Editing social grind
        alone You grind your teeth. => Set alone
        redit => Editing room 101
        mreset 100 => the miller
        oreset 100 miller wielded => slot=wielded
        look miller => a flail
        redit 1 => Editing room 1
        north link 100 => joined north
        alist => unsaved
        asave changed => areas/mill.toml
        asave => no unsaved",
    );
    let built = site.area("mill");
    site.restart();
    assert_eq!((site.area("mill"), site.world().drafts().count()), (built.clone(), 0));

    // A game that has never seen the editors has only the files.
    site.stage = Stage::of(Source::Path(site.folder.path().into()));
    assert_eq!(site.area("mill"), built);
    let cal = site.player("Cal", 1, 5, None, None);
    site.play(
        cal,
        "north => Chaff blows across the cobbles.
        look wheel => It turns slowly.
        north => closed
        open north
        north => Mind the stones, Cal.
        look miller => a flail
        help mill => Grain goes in.
        grind => You grind your teeth.",
    );
    let flail = site.world().item(site.only(Sort::Item, 100)).unwrap();
    assert_eq!(flail.weapon.as_ref().map(|weapon| (weapon.damage.count, weapon.damage.sides)), Some((2, 6)));
}

#[test]
fn changes_show_at_once_and_instances_keep_what_play_changed() {
    let mut site = Site::new();
    site.play(site.bea, "get oar\n oedit 1\n short a paddle\n cost 90\n weight 12\n inventory => a paddle");
    // A reset made this one worthless.
    let oar = site.world().item(site.only(Sort::Item, 1)).unwrap();
    assert_eq!((oar.weight, oar.cost, oar.sheet.template().cost), (12, 0, 90));
    site.play(site.bea, "east\n medit 1\n long A stranger waits.\n look => A stranger waits.");
    assert!(site.prompt(site.bea).ends_with("[medit 1] "));
}

#[test]
fn unsaved_edits_outlast_a_restart_and_lie_over_a_file_that_has_changed() {
    let mut site = Site::new();
    site.play(site.bea, "redit\n name The Wharf\n down dig\n name The Cellar");
    site.replace("areas/quay.toml", "The Jetty", "The Pier");
    site.restart();
    site.play(site.bea, "look => The Cellar\n up => The Wharf\n east => The Pier\n alist => unsaved");
    assert!(!site.file("areas/quay.toml").contains("Wharf"));
    site.play(site.bea, "revert quay => given up\n west => The Quay\n asave => no unsaved");
}

#[test]
fn undo_takes_back_only_ones_own_changes() {
    let mut site = Site::new();
    let before = site.area("quay");
    site.play(site.bea, "redit\n name The Wharf\n north dig\n south locked\n undo => Undone\n undo => is gone");
    site.play(site.ada, "medit 1\n level 7");
    site.play(site.bea, "undo => name of room 1\n look => The Quay\n undo => nothing to undo");
    assert_eq!(site.area("quay").mob[0].level, 7);
    site.play(site.bea, "medit 1\n level 8");
    site.play(site.ada, "undo => mob.1.level");
    site.play(site.bea, "level none");
    assert_eq!((site.area("quay"), site.world().drafts().count()), (before, 0));
}

#[test]
fn any_field_is_set_by_its_path() {
    let mut site = Site::new();
    site.play(
        site.bea,
        "oedit 1
        container on => on
        container.burden 50 => 50
        lid state=locked key=1 => state=locked
        wearing.forbid_off It sticks. => It sticks.
        wearing.on don => don
        refresh_away yes => true
        magic.spells 'magic missile' armor => magic missile armor
        extra.maker Bea => Bea
        flags glow hum => glow hum
        flags glow => to: hum
        show => container.burden:
        medit 1
        shop assign => Set shop
        shop hours 6 18 => 6 18
        shop profit 150 40 => sells_at=150
        shop type 0 weapon => weapon
        armor -20 => ac_exotic=-20
        position start sleeping => sleeping
        skills.dodge 40 => 40
        ? sex => female
        ? shop => buys_at
        commands => hitdice (hit_dice)",
    );
    let item = site.area("quay").item[0].clone();
    assert_eq!((item.container.as_ref().map(|it| it.burden), item.refresh_away), (Some(50), true));
}

#[test]
fn a_deleted_mob_reset_takes_its_goods_with_it() {
    let mut site = Site::new();
    let before = site.area("quay").resets;
    site.play(
        site.bea,
        "resets 2 mob 1 5 2 => room_limit=2
        resets 3 obj 1 hold => slot=hold
        look => ferryman
        resets 2 delete => do=item",
    );
    assert_eq!(site.area("quay").resets, before);
}

#[test]
fn a_script_is_saved_only_if_it_loads() {
    let mut site = Site::new();
    site.play(site.bea, "scriptedit => not a command");
    site.play(site.ada, "scriptedit quay => Editing the script\n local x = = 1\n @ => scripts/areas/quay.luau:1:");
    assert!(!site.path("scripts").exists());
    site.play(site.ada, ".lr 1 local x = 1 => Done\n @ => Saved the script");
    assert_eq!(site.file("scripts/areas/quay.luau"), "local x = 1\n");
    site.play(site.ada, "edit undo => Undone");
    assert!(!site.path("scripts/areas/quay.luau").exists());
}
