//! Following, grouping, giving orders and sharing.

use super::{Command, NOBODY_HERE, NOT_HERE, command, needed, options, personal};
use crate::actions::require;
use crate::living::{self, company};
use crate::sight::Sight;
use crate::words::{begins, first_word, same};
use crate::{GONE, Game, Reply, Scene, combat, find, listing, naming};
use runehold_rules::{Action, stats};
use runehold_world::template::Money;
use runehold_world::{ActionClass, Affect, Id, Name, PlayerFlag, Span, Stat};

pub const COMMANDS: &[Command] = &[
    command(
        "follow",
        follow,
        "follow <someone>\nYou go where they go. 'follow self' stops it, and leaves their group.",
    ),
    command(
        "group",
        group,
        "group [follower]\nShows your group, or takes a follower into it or out of it. A group shares experience.",
    ),
    command(
        "order",
        order,
        "order <follower or all> <command>\nHas a pet, or someone whom you have charmed, do something.",
    ),
    command(
        "split",
        split,
        "split <silver> [gold]\nsplit <number> gold\nShares coins equally with those of your group who are here.",
    ),
    command(
        "sacrifice",
        sacrifice,
        "sacrifice <item>\nDestroys something that lies on the ground, for a few silver coins.",
    ),
    personal(
        "nofollow",
        nofollow,
        "nofollow [on|off]\nSwitches turning followers away. As it goes on, you part from everyone but your pet.",
    ),
];

const ORDER_WAIT: Span = Span::seconds(3);

fn follow(game: &mut Game, who: Id, words: &str) -> Reply {
    let master = find::character_near(&game.world, who, needed(words, "Follow whom?")?).ok_or(NOBODY_HERE)?;
    game.attempt(&Action::new(ActionClass::FOLLOW, who, master)).map(drop)
}

fn nofollow(game: &mut Game, who: Id, words: &str) -> Reply {
    require(!stats::has(&game.world, who, Affect::CHARM), "You cannot bear the thought of being alone.")?;
    options::switch(game, who, words, PlayerFlag::NOFOLLOW, "turning followers away")?;
    if stats::player_is(&game.world, who, PlayerFlag::NOFOLLOW) {
        company::part(game, who, company::pet(&game.world, who));
    }
    Ok(())
}

fn group(game: &mut Game, who: Id, words: &str) -> Reply {
    if words.is_empty() {
        show_group(game, who);
        return Ok(());
    }
    let world = &game.world;
    let member = find::character_near(world, who, words).or_else(|| find::one(world, who, words, world.followers(who)));
    let member = member.ok_or(NOBODY_HERE)?;
    let scene = Scene::of(who).target(member);
    require(company::master(world, who).is_none(), "Only someone who follows nobody can lead a group.")?;
    require(member != who, "You are always in your own group.")?;
    if company::master(world, member) != Some(who) {
        return Err(scene.refusal(world, "$N would have to follow you first."));
    }
    let joins = !company::same_group(world, who, member);
    if !joins && stats::has(world, member, Affect::CHARM) {
        return Err(scene.refusal(world, "$N cannot bear to leave your group."));
    }
    company::set_grouped(&mut game.world, member, joins);
    let [own, others, theirs] = match joins {
        true => ["You take $N into your group.", "$n takes $N into $s group.", "$n takes you into $s group."],
        false => ["You put $N out of your group.", "$n puts $N out of $s group.", "$n puts you out of $s group."],
    };
    scene.tell(game, own, others);
    scene.tell_one(game, member, theirs);
    Ok(())
}

fn show_group(game: &mut Game, who: Id) {
    let (world, sight) = (&game.world, Sight::of(&game.world, who));
    let row = |id: Id| {
        let character = world.character(id)?;
        let (player, vitals) = (character.player(), &character.vitals);
        let of = |now: i32, most| format!("{now}/{}", stats::stat(world, id, most));
        Some(listing::row([
            if sight.sees(id) { naming::name(world, id) } else { "someone" },
            &character.level().to_string(),
            player.and_then(|player| player.class).map_or("", Name::as_str),
            &of(vitals.hp, Stat::MAX_HP),
            &of(vitals.mana, Stat::MAX_MANA),
            &of(vitals.moves, Stat::MAX_MOVES),
            &player.map(|player| player.experience.to_string()).unwrap_or_default(),
        ]))
    };
    let labels = ["Group", ">Level", "Class", ">Hit points", ">Mana", ">Moves", ">Experience"];
    let table = listing::table(&labels, company::group(world, who).into_iter().filter_map(row).collect());
    game.reply_table(who, table, "");
}

/// An order is compelled, so it has no staff power and cannot touch an account. Nor may it reach a mob's own powers.
fn order(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, (whom, line)) = (&game.world, first_word(words));
    let (typed, _) = first_word(needed(line, "Order whom to do what?")?);
    require(!stats::has(world, who, Affect::CHARM), "You are in no state to give orders.")?;
    let here = world.location(who).ok_or(GONE)?;
    let is_servant = |game: &Game, id| company::obeys(&game.world, id, who) && game.world.location(id) == Some(here);
    let mut servants: Vec<Id> = match same("all", whom) {
        true => world.followers(who).collect(),
        false => vec![find::character_near(world, who, whom).ok_or(NOBODY_HERE)?],
    };
    servants.retain(|&id| is_servant(game, id) && !stats::is_staff(world, id));
    require(!servants.is_empty(), "Nobody like that takes orders from you.")?;
    let means_mob = |&id: &Id| {
        let entry = game.commands.open_to(game, id).find(|entry| begins(&entry.name, typed));
        entry.is_some_and(|entry| entry.rule.runs.as_ref().unwrap_or(&entry.name) == "mob")
    };
    require(!servants.iter().any(means_mob), "That is not an order that you can give.")?;

    game.reply(who, "You give the order.");
    combat::wait(game, who, ORDER_WAIT);
    for id in servants {
        if is_servant(game, id) {
            Scene::of(who).target(id).typed(line).tell_one(game, id, "$n gives you an order: '$t'.");
            game.compel(id, line);
        }
    }
    Ok(())
}

fn split(game: &mut Game, who: Id, words: &str) -> Reply {
    let number = |word: &str| word.parse::<i64>().map_err(|_| "Split how many coins?");
    let sum = match first_word(words) {
        (count, coin) if same("gold", coin) => Money { gold: number(count)?, silver: 0 },
        (count, coin) if coin.is_empty() || same("silver", coin) => Money { gold: 0, silver: number(count)? },
        (silver, gold) => Money { gold: number(gold)?, silver: number(silver)? },
    };
    living::split(game, who, sum)
}

fn sacrifice(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, words) = (&game.world, needed(words, "Sacrifice what?")?);
    let items = find::select(world, who, words, find::on_floor(world, who));
    super::handling::each(game, who, items, NOT_HERE, |item| Action::new(ActionClass::SACRIFICE, who, item))
}
