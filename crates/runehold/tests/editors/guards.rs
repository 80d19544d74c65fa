use crate::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[test]
fn an_invalid_value_is_refused_with_the_choices() {
    let mut site = Site::new();
    site.play(
        site.bea,
        "redit
        sector lava => is not one of: inside, city
        room dark shiny => 'shiny' is not one of: dark
        exits.sideways.to 2 => is not one of: north, east
        east sticky => pickproof
        north link 77 => no room 77
        heal lots => a whole number
        vnum 9 => cannot be changed
        delete => needs room 1
        medit 1
        sex robot => `male`
        level -4 => from 0 to 10000
        level 99999999999999999999 => a whole number
        hitdice 99999999d6 => beyond
        race wombat => human
        shop.colour red => `sells_at`
        addmprog 7 greet => no mobprog 7
        addmprog 7 sneeze => greet
        oedit 1
        weapon junk => invalid type
        addaffect luck 1 => hitroll
        v3 1 => has no v3
        resets 1 obj 1 nose => lfinger
        resets 1 mob 1 5 5000 => at most
        asave => no unsaved",
    );
}

#[test]
fn a_builder_stays_within_their_areas() {
    let mut site = Site::new();
    site.play(
        site.bea,
        "redit 50 => not assigned
        oedit 50 => not assigned
        aedit keep => not assigned
        hedit keep => not assigned
        hedit create keep => has a help
        hedit create greeting => login screen
        medit create 60 => not assigned
        medit create 500 => No area has
        aedit create mine => Only those who may
        aedit vnum 1 99 => Only those who may
        aedit builder Cal => Only those who may
        aedit replaces areas/keep.toml => No area has the key
        assign bea keep => not a command
        redit
        north link 50 => not assigned
        north dig 60 => not assigned
        oreset 50 => not assigned
        resets 1 do=item item=1 room=50 => not assigned
        resets 1 obj 1 inside 50 => not assigned
        goto 50
        name Mine => not assigned
        resets 1 obj 1 room => not assigned
        revert keep => not assigned
        asave keep => not assigned",
    );
    assert_eq!(site.world().drafts().count(), 0);
    site.play(
        site.bea,
        "mpedit create 1\n code\n mob oload 50\n @ => Line 1: The area 'keep' is not assigned\n .s => \
             mob oload 50\n .q",
    );

    site.play(site.ada, "redit\n north link 50 => joined");
    let keep = site.area("keep");
    site.play(site.bea, "redit 1\n north locked => this side only\n north delete => is gone.");
    assert_eq!(site.area("keep"), keep);
}

#[test]
fn an_areas_key_and_vnums_must_be_its_own() {
    let mut site = Site::new();
    site.play(
        site.ada,
        "aedit create ../rules/x => names the area's file
        aedit create QUAY => already
        aedit create mill 90 120 => 'keep' has 50 to 99
        aedit create mill 300 200 => lowest
        aedit quay
        vnum 2 49 => leaves out 1
        name none => needs a name
        asave => no unsaved",
    );
}

#[test]
fn only_a_builder_at_their_own_keyboard_can_edit() {
    let mut site = Site::new();
    site.play(site.bea, "redit");
    site.play(site.ada, "force bea name Ada's\n force bea redit name Ada's\n grant bea helper");
    site.play(site.bea, "name Mine => not a command");
    assert_eq!(site.world().drafts().count(), 0);
}

const LINES: [&str; 40] = [
    "redit",
    "medit 1",
    "oedit 1",
    "aedit quay",
    "redit create",
    "medit create",
    "oedit create",
    "mpedit create",
    "north dig",
    "south dig",
    "east delete",
    "west link 1",
    "north locked",
    "south door",
    "north",
    "south",
    "delete",
    "undo",
    "revert quay",
    "asave",
    "reload",
    "mreset 1",
    "mreset 2",
    "oreset 1",
    "oreset 1 ferryman",
    "resets 1 delete",
    "name x",
    "name none",
    "flags dark",
    "details.1.text \"'''\\",
    "details.2.keywords x",
    "details.1 none",
    "type light",
    "v2 5",
    "addmprog 1 greet",
    "delmprog 1",
    "act sentinel",
    "shop on",
    "hedit create x",
    "exits.up.to 1",
];

proptest! {
    #![proptest_config(Config {
        cases: 16,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Config::default()
    })]

    #[test]
    fn whatever_is_typed_the_saved_files_load_as_the_game_has_them(
        lines in prop::collection::vec(prop::sample::select(&LINES[..]), 60)
    ) {
        let mut site = Site::new();
        site.play(site.ada, "redit");
        site.play(site.ada, &lines.join("\n"));
        let built = site.area("quay");
        let answer = site.stage.send(site.ada, "asave");
        prop_assert!(answer.contains("Saved") || answer.contains("no unsaved"), "{answer}");
        let fresh = Stage::of(Source::Path(site.folder.path().into()));
        prop_assert_eq!(&**fresh.world().content().area("quay").unwrap(), &built);
    }
}
