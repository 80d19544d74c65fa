use crate::*;

#[test]
fn players_stay_where_they_are_and_keep_what_they_carry() {
    let mut site = Site::new();
    site.play(site.bea, "get oar\n east");
    site.replace("areas/quay.toml", "The Jetty", "The Pier");
    site.replace("areas/quay.toml", "name = \"an oar\"", "name = \"a paddle\"");
    site.play(site.bea, "reload => these areas: quay\n look => The Pier\n inventory => a paddle");
    site.replace("areas/quay.toml", "[[item]]\nvnum = 1", "[[item]]\nvnum = 9");
    site.play(site.bea, "reload => there is no item 1\n inventory => a paddle");
}

#[test]
fn a_room_that_has_gone_sends_its_players_to_recall_and_keeps_its_things() {
    let mut site = Site::new();
    site.play(site.bea, "get oar\n goto 50\n drop oar");
    fs::remove_file(site.path("areas/keep.toml")).unwrap();
    site.play(site.bea, "reload => is gone\n look => The Quay\n goto 50 => no such place");
    assert_eq!(site.world().areas().len(), 1);
    fs::write(site.path("areas/keep.toml"), KEEP).unwrap();
    site.play(site.bea, "reload\n goto 50 => An oar lies here.");
}

#[test]
fn a_new_area_is_stocked_and_its_mobprogs_run() {
    let mut site = Site::new();
    let moor = "version = 1\nresets = [{ do = 'mob', mob = 200, room = 200 }]\n\
        [[room]]\nvnum = 200\n[[mobprog]]\nvnum = 200\ncode = 'say Turn back.'\n\
        [[mob]]\nvnum = 200\nname = 'a crow'\nprogs = [{ trigger = 'speech', mobprog = 200, phrase = 'hello' }]\n";
    fs::write(site.path("areas/moor.toml"), moor).unwrap();
    assert!(site.control(Control::Reload).unwrap().contains("moor"));
    site.play(site.bea, "goto 200\n say hello => Turn back.");
    site.replace("areas/moor.toml", "Turn back", "Go on");
    site.play(site.bea, "reload\n say hello => Go on.");
    site.only(Sort::Mob, 200);
}

#[test]
fn a_file_that_fails_leaves_the_running_area_as_it_was() {
    let mut site = Site::new();
    let before = site.area("quay");
    site.replace("areas/quay.toml", "name = \"The Jetty\"", "nmae = \"The Pier\"");
    site.play(site.bea, "reload => areas/quay.toml:20:\n east => The Jetty");
    assert_eq!(site.area("quay"), before);
}
