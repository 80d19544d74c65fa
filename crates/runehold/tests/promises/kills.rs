//! Bots trade, fight, die and shop in a world where nothing is made or used up, while its processes are killed.
//! `KILLS` sets how many times.

use crate::harness::{Client, Folder, PASSWORD};
use crate::{GOODS, bot_name, number_from_environment, saved, wealth};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use runehold_world::{Body, Saved};
use rustix::process::{Signal, kill_process};
use std::time::{Duration, Instant};

const BOTS: usize = 5;
const MARKET: &str = r#"
version = 1
room = [{ vnum = 1, name = "The Market", flags = ["indoors"] }]
resets = [{ do = "mob", mob = 1, room = 1, limit = 1 }, { do = "mob", mob = 2, room = 1, limit = 1 }]
mob = [
  { vnum = 1, name = "the jeweller", keywords = "jeweller", shop = { buys = ["jewelry"], sells_at = 100, buys_at = 90 } },
  { vnum = 2, name = "the ogre", keywords = "ogre", level = 40, hit_dice = [1, 1, 999999], damage_dice = [9, 9, 99] },
]
"#;

/// A real fight takes seconds, so most deaths are hurried along.
const SCRIPT: &str = r#"
command { name = "perish", run = function(who) who:kill() end }
command { name = "hunt", run = function(who)
    local hound = world.spawn("mob", 10, who.room)
    who:command("give ruby hound")
    who:command("give 7 silver hound")
    hound:kill()
end }
command { name = "tidy", run = function(who)
    for _, thing in who.room.contents do
        if thing.kind == "item" and thing.type ~= "money" and (thing.vnum or 0) < 10 then
            for _, inner in thing.contents do inner:move(who.room) end
            thing:destroy()
        end
    end
end }
"#;

const ENDOW: &str = "
    for _, who in world.players() do
        who.gold, who.silver = 5, 500
        for _, vnum in { 10, 10, 10, 10, 10, 10, 12 } do world.spawn('item', vnum, who) end
    end
    world.instances('mob', 1)[1].silver = 2000
";

/// The same sums as [`wealth`], in the running game.
const COUNT: &str = "
    local items, coins = 0, 0
    local function count(thing)
        if thing.kind == 'item' then
            local pile = thing:part('money')
            coins += if pile then (pile.gold or 0) * 100 + (pile.silver or 0) else 0
            items += if (thing.vnum or 0) >= 10 then 1 else 0
        elseif thing.kind ~= 'room' then
            coins += thing.gold * 100 + thing.silver
        end
        for _, inner in thing.contents do count(inner) end
    end
    count(world.room(1))
    return `{items} {coins}`
";

const LINES: &[&str] = &[
    "give ruby OTHER",
    "give pouch OTHER",
    "give 9 silver OTHER",
    "give 1 gold OTHER",
    "drop ruby",
    "drop 5 silver",
    "put ruby pouch",
    "get all pouch",
    "get all.ruby",
    "get all.ruby",
    "get pouch",
    "get all.coins",
    "get all corpse",
    "sell ruby",
    "sell ruby",
    "buy ruby",
    "buy ruby",
    "buy ruby",
    "stand",
    "stand",
    "stand",
    "hunt",
    "perish",
    "tidy",
];
const DEEDS: [&str; 5] = ["You give", "You buy", "You sell", "You have been killed", "The ogre's"];

/// The clerk's title is the time at which it was set, in milliseconds.
fn last_mark(saved: &Saved) -> u128 {
    let mark = |body: &Body| match body {
        Body::Character(it) if it.name() == "Clerk" => it.player()?.title.trim().parse().ok(),
        _ => None,
    };
    saved.records.iter().find_map(|record| mark(&record.substance.as_ref()?.body)).unwrap()
}

#[test]
fn every_item_and_coin_is_there_after_each_kill() {
    let folder = Folder::empty();
    [("areas/a.toml", MARKET), ("areas/loft.toml", GOODS), ("scripts/market.luau", SCRIPT)]
        .iter()
        .for_each(|(name, text)| folder.write(name, text));
    let serve = || folder.serve_as(&["serve", ".", "--telnet=0", "--set=limits.commands_per_second=0"]);
    let names: Vec<String> = (0..BOTS).map(bot_name).chain(["Clerk".into()]).collect();
    let (mut server, mut dice, start) = (serve(), ChaCha8Rng::seed_from_u64(5), Instant::now());
    let mut bots: Vec<Client> = names.iter().map(|name| server.create(name)).collect();
    folder.eval(ENDOW);
    bots[BOTS].send("title 0");
    bots[BOTS].play("save", "aved");
    let whole = wealth(&saved(&folder));
    let (kills, mut deeds, mut most_lost) = (number_from_environment("KILLS", 6), [0; DEEDS.len()], 0);
    let is_playing =
        |deeds: &[usize], until| Instant::now() < until || deeds.contains(&0) && start.elapsed().as_secs() < 60;

    for kill in 0..kills {
        let (world, until) = (folder.world_pid(), Instant::now() + Duration::from_millis(dice.random_range(50..1200)));
        bots[0].send("stand\r\nkill ogre");
        bots[BOTS].play(&format!("title {}\r\nsave", start.elapsed().as_millis()), "aved");
        while is_playing(&deeds, until) {
            bots[BOTS].drain();
            bots[BOTS].play(&format!("title {}", start.elapsed().as_millis()), "You are now");
            for bot in &mut bots[..BOTS] {
                let heard = bot.drain();
                deeds.iter_mut().zip(DEEDS).for_each(|(count, deed)| *count += heard.matches(deed).count());
                let line = if dice.random_ratio(1, 150) { "save" } else { LINES.choose(&mut dice).unwrap() };
                bot.send(&line.replace("OTHER", &names[dice.random_range(0..BOTS)]));
            }
            std::thread::sleep(Duration::from_micros(dice.random_range(0..8000)));
        }
        let (kills_world, kills_gateway) = [(true, false), (true, true), (false, true)][kill % 3];
        let killed_at = start.elapsed().as_millis();
        if kills_world {
            kill_process(world, Signal::KILL).unwrap();
        }
        if kills_gateway {
            drop(server);
            server = serve();
            bots = names.iter().map(|name| server.log_in(name, PASSWORD)).collect();
        } else {
            crate::harness::eventually(|| folder.world_pid() != world);
        }
        let on_disk = saved(&folder);
        assert_eq!(wealth(&on_disk), whole, "on the disk, after kill {kill}");
        assert_eq!(folder.eval(COUNT), format!("{} {}", whole.0.len(), whole.1), "in the game, after kill {kill}");
        most_lost = most_lost.max(killed_at - last_mark(&on_disk));
    }
    let deeds = Vec::from_iter(DEEDS.iter().zip(deeds));
    assert!(deeds.iter().all(|(_, count)| *count > 0), "{deeds:?}");
    assert!(!folder.log().contains("panicked") && !folder.log().contains("market.luau"), "{}", folder.log());
    println!(
        "{kills} kills: {} items and {} silver each time; at most {most_lost} ms undone; {deeds:?}",
        whole.0.len(),
        whole.1
    );
}
