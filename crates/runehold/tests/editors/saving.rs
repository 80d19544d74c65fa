use crate::*;

#[test]
fn a_file_changes_only_where_the_area_did() {
    for line_end in ["\n", "\r\n"] {
        let mut site = Site::with(&[("areas/quay.toml", &QUAY.replace('\n', line_end))]);
        site.play(
            site.bea,
            "redit\n name The Wharf\n east name gate\n up dig\n oreset 1\n oedit 1\n cost none\n asave => Saved",
        );
        let expected = QUAY
            .replace("\"The Quay\"   #", "\"The Wharf\"   #")
            .replace("{ to = 2 }\n", "{ to = 2, keywords = \"gate\" }\nexits.up = { to = 3 }\n")
            .replace("room = 1 },\n", "room = 1 },\n    { do = \"item\", item = 1, room = 3 },\n")
            .replace("# Its", "[[room]]\nvnum = 3\nname = \"An unfinished room\"\nexits.down = { to = 1 }\n\n# Its")
            .replace("cost = 40\n", "");
        assert_eq!(site.file("areas/quay.toml"), expected.replace('\n', line_end));
        assert_eq!(fs::read_dir(site.path("areas")).unwrap().count(), 1);
    }
}

#[test]
fn what_did_not_load_stays_in_the_file() {
    let absent = "    { do = \"item\", item = 404, room = 1 },\n";
    let mut site = Site::with(&[(
        "areas/quay.toml",
        &QUAY.replace("    { do = \"item\"", &format!("{absent}    {{ do = \"item\"")),
    )]);
    site.play(site.bea, "resets 1 delete\n asave => Saved");
    let file = site.file("areas/quay.toml");
    assert!(file.contains(absent) && file.contains("# He never leaves.") && !file.contains("item = 1,"), "{file}");
}

#[test]
fn a_file_that_was_changed_on_disk_is_not_overwritten() {
    let mut site = Site::new();
    site.play(site.bea, "redit name The Wharf");
    site.replace("areas/quay.toml", "The Jetty", "The Pier");
    let changed = site.file("areas/quay.toml");
    site.play(site.bea, "asave => has changed on disk");
    assert_eq!(site.file("areas/quay.toml"), changed);
    site.play(site.bea, "reload\n asave => Saved");
    assert_eq!(site.file("areas/quay.toml"), changed.replace("\"The Quay\"   #", "\"The Wharf\"   #"));

    site.play(site.bea, "redit name The Dock");
    site.replace("areas/quay.toml", "The Wharf", "The Staithe");
    site.play(site.bea, "reload\n look => The Dock\n asave => room.1.name");
    assert!(site.file("areas/quay.toml").contains("The Staithe"));
    site.play(site.bea, "asave quay anyway => Saved");
    assert!(site.file("areas/quay.toml").contains("The Dock"));
}

#[test]
fn a_rom_area_is_saved_as_a_native_one_that_takes_its_place() {
    let rom = "#AREA\nford.are~\nThe Ford~\n{ 1 5} Bea  The Ford~\n1 9\n\n#ROOMS\n#1\nThe Bank~\nReeds sway.\n~\n\
             0 0 2\nS\n#0\n\n#$\n";
    let mut site = Site::with(&[("area/ford.are", rom), ("area/area.lst", "ford.are\n$\n")]);
    site.play(site.ada, "redit name The Shallows\n asave => Saved areas/ford.toml\n redit heal 150\n asave => Saved");
    assert_eq!(site.file("area/ford.are"), rom);
    assert!(site.file("areas/ford.toml").contains("replaces = \"area/ford.are\""));
    let fresh = Stage::of(Source::Path(site.folder.path().into()));
    assert_eq!(fresh.world().content().areas(), [site.area("ford").into()]);
    site.restart();
    site.play(site.ada, "look => The Shallows");
}

#[test]
fn the_built_in_world_says_what_to_do() {
    let mut stage = Stage::with_files(&[("areas/quay.toml", QUAY)]);
    let bea = staff(&mut stage, "Bea", "builder", 1);
    stage.send(bea, "redit name The Wharf");
    assert!(stage.send(bea, "asave").contains("`runehold new`"));
    assert!(stage.send(bea, "look").contains("The Wharf"));
}

#[test]
fn a_comment_at_the_end_of_a_line_stays_with_its_reset() {
    let noted = QUAY.replace("limit = 1 },", "limit = 1 }, # One.").replace("room = 1 },", "room = 1 }, # His.");
    let mut site = Site::with(&[("areas/quay.toml", &noted)]);
    site.play(site.bea, "resets 1 delete\n resets 1 random 4\n edit undo => Undone\n asave => Saved");
    assert_eq!(site.file("areas/quay.toml"), noted.replace("    { do = \"item\", item = 1, room = 1 }, # His.\n", ""));
}
