//! Starting a fight, using a skill in it, and getting out of it.

use super::{Command, NOBODY_HERE, PLAYERS_ONLY, command, needed};
use crate::actions::require;
use crate::combat::manoeuvres::{manoeuvre, manoeuvre_in_fight};
use crate::{GONE, Game, Reply, Scene, combat, find, naming};
use runehold_rules::{Action, stats};
use runehold_world::{ActionClass, Affect, Id, MobFlag, Skill, Stat, World};

pub const COMMANDS: &[Command] = &[
    command("kill", kill, "kill <someone>\nStarts a fight. It goes on by itself until one of you dies or gets away."),
    command(
        "murder",
        murder,
        "murder <someone>\nAs 'kill', but the victim yells for help. Only clan members can fight other players, and whoever starts it is marked as a killer.",
    ),
    command(
        "flee",
        |game, who, _| combat::flee(game, who),
        "flee\nTries to run from a fight by any open exit. It costs 10 experience points, and is hard while you are dazed.",
    ),
    command(
        "surrender",
        |game, who, _| combat::surrender(game, who),
        "surrender\nStops fighting and asks for mercy. Few creatures have any.",
    ),
    command(
        "backstab",
        |game, who, words| aim_at(game, who, Skill::BACKSTAB, needed(words, "Backstab whom?")?),
        "backstab <someone>\nOpens a fight with a blow that cannot be parried, and grows with your level. It needs a weapon, and a dagger is best.",
    ),
    command(
        "bash",
        |game, who, words| aim_at(game, who, Skill::BASH, words),
        "bash [someone]\nDazes your opponent for three rounds, spoiling their skills and spells. Size and strength help. If you miss, you fall.",
    ),
    command(
        "berserk",
        |game, who, _| manoeuvre(game, who, Skill::BERSERK, who),
        "berserk\nA rage that heals a little and makes you hit harder, but leaves you open. It costs 50 mana and half your moves, and comes most easily when you are hurt.",
    ),
    command(
        "dirt",
        |game, who, words| aim_at(game, who, Skill::DIRT_KICKING, words),
        "dirt [someone]\nKicks dirt to blind your opponent for up to a minute. Fields and deserts are best for it.",
    ),
    command(
        "disarm",
        |game, who, _| manoeuvre_in_fight(game, who, Skill::DISARM),
        "disarm\nKnocks your opponent's weapon to the ground. It helps to know that kind of weapon yourself.",
    ),
    command(
        "kick",
        |game, who, _| manoeuvre_in_fight(game, who, Skill::KICK),
        "kick\nAn extra blow at your opponent, of up to your level in damage.",
    ),
    command(
        "rescue",
        |game, who, words| aim_at(game, who, Skill::RESCUE, needed(words, "Rescue whom?")?),
        "rescue <someone>\nTakes the place of a member of your group in their fight.",
    ),
    command(
        "trip",
        |game, who, words| aim_at(game, who, Skill::TRIP, words),
        "trip [someone]\nHurts your opponent a little, and dazes them for two rounds. It is useless against those who fly.",
    ),
    command(
        "consider",
        consider,
        "consider <someone>\nCompares their level with yours. It takes no account of equipment, spells or friends.",
    ),
    command(
        "wimpy",
        wimpy,
        "wimpy [hit points]\nMakes you try to flee whenever a blow leaves you with this many or fewer: a fifth of your most, unless given. 0 turns it off.",
    ),
    command("report", report, "report\nSays your hit points, mana, moves and experience aloud."),
];

fn someone(world: &World, who: Id, words: &str, question: &str) -> Reply<Id> {
    Ok(find::character_near(world, who, needed(words, question)?).ok_or(NOBODY_HERE)?)
}

fn quarry(world: &World, who: Id, words: &str, question: &str) -> Reply<Id> {
    let victim = someone(world, who, words, question)?;
    require(victim != who, "You cannot pick a fight with yourself.")?;
    combat::may_open(world, who, victim)?;
    require(!combat::is_fighting(world, who), "You have your hands full already.")?;
    Ok(victim)
}

fn set_on(game: &mut Game, who: Id, victim: Id) -> Reply {
    combat::attack(game, who, victim)?;
    combat::wait(game, who, combat::rounds(&game.world, 1.0));
    Ok(())
}

fn kill(game: &mut Game, who: Id, words: &str) -> Reply {
    let victim = quarry(&game.world, who, words, "Kill whom?")?;
    set_on(game, who, victim)
}

fn murder(game: &mut Game, who: Id, words: &str) -> Reply {
    let world = &game.world;
    let is_tame = stats::has(world, who, Affect::CHARM) || stats::mob_is(world, who, MobFlag::PET);
    require(!is_tame, "You have no such will of your own.")?;
    let victim = quarry(world, who, words, "Murder whom?")?;
    let cry = format!("yell Murder! {} is upon me!", runehold_text::strip(naming::name(world, who)));
    game.compel(victim, &cry);
    set_on(game, who, victim)
}

/// At whoever is named, or else at the opponent.
fn aim_at(game: &mut Game, who: Id, skill: Skill, words: &str) -> Reply {
    if words.is_empty() {
        return manoeuvre_in_fight(game, who, skill);
    }
    let target = find::character_near(&game.world, who, words).ok_or(NOBODY_HERE)?;
    manoeuvre(game, who, skill, target)
}

fn consider(game: &mut Game, who: Id, words: &str) -> Reply {
    let (world, other) = (&game.world, someone(&game.world, who, words, "Consider whom?")?);
    combat::may_attack(world, who, other)?;
    let level = |id| world.character(id).map_or(0, |character| i64::from(character.level()));
    let verdict = match level(other) - level(who) {
        ..=-10 => "$N would hardly be worth the effort.",
        -9..=-5 => "$N would give you no trouble.",
        -4..=-2 => "You should get the better of $N.",
        -1..=1 => "You and $N are evenly matched.",
        2..=4 => "You would need some luck against $N.",
        5..=9 => "$N is far stronger than you.",
        _ => "$N would be the end of you.",
    };
    Scene::of(who).target(other).tell_actor(game, verdict);
    Ok(())
}

fn wimpy(game: &mut Game, who: Id, words: &str) -> Reply {
    let most = stats::stat(&game.world, who, Stat::MAX_HP).max(0);
    let asked = if words.is_empty() { Some(most / 5) } else { words.parse().ok() };
    let points = asked.filter(|points| (0..=most / 2).contains(points));
    let points = points.ok_or_else(|| format!("Give a number from 0 to {}.", most / 2))?;
    game.world.player_mut(who).ok_or(PLAYERS_ONLY)?.wimpy = points;
    match points {
        0 => game.reply(who, "You will stand your ground to the last."),
        _ => game.reply(who, &format!("You will try to flee at {points} hit points or fewer.")),
    }
    Ok(())
}

fn report(game: &mut Game, who: Id, _: &str) -> Reply {
    let world = &game.world;
    let (vitals, room) = world.vitals(who).zip(world.location(who)).ok_or(GONE)?;
    let [hp, mana, moves] = [(vitals.hp, Stat::MAX_HP), (vitals.mana, Stat::MAX_MANA), (vitals.moves, Stat::MAX_MOVES)]
        .map(|(points, most)| format!("{points}/{}", stats::stat(world, who, most)));
    let experience = world.player(who).map_or(0, |player| player.experience);
    let words = format!("I have {hp} hp {mana} mana {moves} mv {experience} xp.");
    game.attempt(&Action::new(ActionClass::SAY, who, room).with("words", words)).map(drop)
}
