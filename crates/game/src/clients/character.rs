//! `Char.Name`, `Char.Vitals` and `Char.Status`.

use crate::sight::Sight;
use crate::{combat, naming, prompt};
use runehold_rules::stats;
use runehold_text::{Text, strip};
use runehold_world::{Character, Id, Name as _, Stat, World};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(PartialEq, Serialize)]
pub struct Name {
    name: String,
    fullname: String,
}

#[derive(PartialEq, Serialize)]
pub struct Vitals {
    hp: i32,
    maxhp: i32,
    mana: i32,
    maxmana: i32,
    moves: i32,
    maxmoves: i32,
    nl: i64,
    enemypct: i64,
}

#[derive(PartialEq, Serialize)]
pub struct Status {
    name: String,
    level: i32,
    class: &'static str,
    race: &'static str,
    tnl: i64,
    experience: i64,
    align: i32,
    pos: &'static str,
    gold: i64,
    silver: i64,
    enemy: String,
}

pub fn labels() -> Value {
    json!({
        "name": "Name", "level": "Level", "class": "Class", "race": "Race", "tnl": "To next level",
        "experience": "Experience", "align": "Alignment", "pos": "Position", "gold": "Gold", "silver": "Silver",
        "enemy": "Opponent",
    })
}

impl Name {
    pub fn of(character: &Character) -> Self {
        let title = character.player().map_or("", |player| &player.title);
        Self {
            name: strip(character.name()),
            fullname: Text::markup(character.name()).push_typed(title).as_str().into(),
        }
    }
}

pub fn numbers(world: &World, who: Id, character: &Character) -> (Vitals, Status) {
    let (now, player, stat) = (&character.vitals, character.player(), |stat| stats::stat(world, who, stat));
    let (tnl, nl) = player.filter(|player| player.level < world.ruleset().levels.top).map_or((0, 100), |player| {
        let (needed, whole) = (prompt::experience_needed(world, player), prompt::experience_per_level(world, player));
        (needed, ((whole - needed).saturating_mul(100) / whole.max(1)).clamp(0, 100))
    });
    let (enemy, enemypct) = match combat::opponent(world, who) {
        Some(other) if Sight::of(world, who).sees(other) => {
            let hp = world.vitals(other).map_or(0, |vitals| i64::from(vitals.hp));
            (
                naming::name(world, other),
                (hp * 100 / i64::from(stats::stat(world, other, Stat::MAX_HP)).max(1)).clamp(1, 100),
            )
        }
        Some(_) => ("someone", 0),
        None => ("", 0),
    };
    let vitals = Vitals {
        hp: now.hp,
        maxhp: stat(Stat::MAX_HP),
        mana: now.mana,
        maxmana: stat(Stat::MAX_MANA),
        moves: now.moves,
        maxmoves: stat(Stat::MAX_MOVES),
        nl,
        enemypct,
    };
    let status = Status {
        name: strip(character.name()),
        level: character.level(),
        class: player.and_then(|player| player.class).map_or("", |class| class.as_str()),
        race: character.race().as_str(),
        tnl,
        experience: player.map_or(0, |player| player.experience),
        align: character.alignment(),
        pos: now.position.word(),
        gold: now.gold,
        silver: now.silver,
        enemy: strip(enemy),
    };
    (vitals, status)
}
