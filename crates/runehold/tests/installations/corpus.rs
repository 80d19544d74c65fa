//! Each whole world that lies beside the checkout boots, and bots play in it. `CORPUS_MINUTES=60` makes that an hour,
//! which takes minutes in a debug build; by default it is one minute.

use runehold::{Settings, Sources, Stage};
use runehold_formats::Source;
use runehold_game::{Gravity, Input};
use runehold_session::ToWorld;
use runehold_world::{Span, template::Sort};
use std::path::Path;

const BOTS: usize = 3;
const LINES: [&str; 12] =
    ["north", "look", "kill", "east", "get all", "wear all", "south", "say hello", "west", "list", "stand", "flee"];

fn play(name: &str, encoding: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus").join(name);
    if !folder.exists() {
        return println!("skipped: there is no {}", folder.display());
    }
    let mut settings = Settings::default();
    settings.import.encoding = encoding.to_owned().try_into().unwrap();
    let sources = Sources::new(Source::Path(folder), settings);
    let loaded = sources.load().unwrap();
    let content = loaded.content.clone();
    let mut stage = Stage::new(sources, loaded.content, loaded.code);
    let minutes: usize = std::env::var("CORPUS_MINUTES").map_or(1, |count| count.parse().expect("a number of minutes"));
    let recruit = |number: usize| {
        let room = content.rooms()[(number + 1) * 7919 % content.rooms().len()].vnum;
        let letters = [26, 1].map(|place| char::from(b'a' + (number / place % 26) as u8));
        stage.player(&format!("Bot{}", String::from_iter(letters)), room.0, 40, None, None)
    };
    let bots: Vec<_> = (0..BOTS).map(recruit).collect();
    let mut visited = Vec::new();
    for turn in 0..minutes * 12 {
        for (number, &session) in bots.iter().enumerate() {
            let world = stage.world();
            let Some(room) = stage.game().character_of(session).and_then(|bot| world.location(bot)) else { continue };
            let mob = world.contents(room).iter().filter_map(|&id| world.character(id)).find(|it| it.mob().is_some());
            let text = match LINES[(turn + turn / 12 + number) % LINES.len()] {
                "kill" => format!("kill {}", mob.map_or("", |mob| mob.keywords())),
                line => line.to_owned(),
            };
            visited.extend((!visited.contains(&room)).then_some(room));
            stage.feed(Input::Gateway(ToWorld::Line { session, text }));
        }
        stage.advance(Span::seconds(5));
        stage.forget_messages();
    }
    let faults: Vec<_> = stage.take_log().into_iter().filter(|(gravity, _)| *gravity == Gravity::Fault).collect();
    // A world's own mobprogs may be faulty.
    let (of_mobprogs, others): (Vec<_>, Vec<_>) = faults.into_iter().partition(|(_, text)| text.contains("obprog"));
    assert_eq!((others, stage.world().audit()), (Vec::new(), Vec::new()));
    let mobs: usize = content.templates().mobs.keys().map(|&vnum| stage.world().instances(Sort::Mob, vnum).len()).sum();
    println!("{name}: {mobs} mobs, {} rooms visited, {} faults in mobprogs", visited.len(), of_mobprogs.len());
    assert!(mobs > 1000 && visited.len() > BOTS);
}

macro_rules! worlds {
    ($($test:ident $name:literal $encoding:literal),*) => {$(
        #[test]
        fn $test() {
            play($name, $encoding);
        }
    )*};
}

worlds! {
    anatolia "anatolia" "utf-8", balderdash "balderdash" "cp1251", blinken "blinken" "utf-8",
    crimson_skies "crimson-skies" "utf-8", envy "envy" "utf-8", kegger "kegger" "utf-8", kotrd "kotrd" "utf-8",
    merc22 "merc22" "utf-8", quickmud "quickmud" "utf-8", rom23 "rom23-stock" "utf-8", rom24_olc "rom24-olc" "utf-8",
    rom24b6 "rom24b6-stock" "utf-8", rot "rot" "utf-8"
}
