//! `classic` against the tables of a real ROM server.

use runehold_formats::ruleset;
use runehold_world::*;
use serde_json::{Value, json};

const CLASSES: [&str; 4] = ["mage", "cleric", "thief", "warrior"];
const ATTRIBUTES: [Stat; 5] = [Stat::STR, Stat::INT, Stat::WIS, Stat::DEX, Stat::CON];

fn tables() -> Option<Value> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/rom/oracle/tables.json");
    let text = std::fs::read_to_string(path).inspect_err(|_| eprintln!("skipped: ROM's tables are not here")).ok()?;
    Some(serde_json::from_str(&text).unwrap())
}

fn rows<'a>(tables: &'a Value, table: &str) -> impl Iterator<Item = (&'a str, &'a Value)> + Clone {
    tables[table].as_array().unwrap().iter().map(|row| (row["name"].as_str().unwrap_or(""), row))
}

#[test]
fn every_abbreviation_picks_what_it_picks_in_rom() {
    let Some(tables) = tables() else { return };
    let rules = ruleset::classic();
    let commands: Vec<_> =
        rows(&tables, "commands").map(|(name, row)| (name, row["level"].as_i64().unwrap())).collect();
    let guards = ["alia", "delet", "murde", "qui", "reboo", "shutdow", "sla", "prefi"];
    // ROM lets anyone type its editors' names, and then refuses.
    let editors = &commands[commands.len() - 10..];
    let socials = tables["socials"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    let names: Vec<_> = commands.iter().map(|&(name, _)| name).chain(socials).collect();
    for (rank, level) in
        [("player", 51), ("helper", 52), ("builder", 54), ("moderator", 56), ("keeper", 58), ("admin", 60)]
    {
        for word in names.iter().flat_map(|name| (1..=name.len()).map(|length| &name[..length])) {
            let may_use = |command: &&(&str, i64)| command.1 <= level && (level >= 54 || !editors.contains(command));
            let theirs = commands.iter().filter(may_use).map(|&(name, _)| name).find(|name| name.starts_with(word));
            let mut allowed = rules.command.iter().filter(|(_, rule)| rules.outranks(Rank::new(rank), rule.rank));
            let ours = allowed.find(|(name, rule)| name.starts_with(word) && (!rule.unabbreviated || *name == word));
            let ours = ours.map(|(name, rule)| (!rule.whole_word || name == word).then_some(name.as_str()));
            assert_eq!(ours, theirs.map(|name| (!guards.contains(&name)).then_some(name)), "{rank} types {word}");
        }
    }
}

#[test]
fn skills_have_their_levels_and_ratings() {
    let Some(tables) = tables() else { return };
    let rules = ruleset::classic();
    assert!(rules.skill.keys().map(|skill| skill.as_str()).eq(rows(&tables, "skills").skip(1).map(|(name, _)| name)));
    for (name, row) in rows(&tables, "skills").skip(1) {
        let skill = &rules.skill[&Skill::new(name)];
        assert_eq!(
            (skill.spell.is_some(), skill.unteachable),
            (row["kind"] == "spell", skill.classes.is_empty()),
            "{name}"
        );
        for (index, class) in CLASSES.into_iter().enumerate() {
            let ours = skill.classes.get(&Class::new(class)).map(|terms| json!([terms.level, terms.rating]));
            let theirs = json!([row["level"][index], row["rating"][index]]);
            assert_eq!(ours, (theirs[0].as_i64() < Some(52)).then_some(theirs), "{name} for a {class}");
        }
    }
}

#[test]
fn races_and_attributes_have_their_numbers() {
    let Some(tables) = tables() else { return };
    let rules = ruleset::classic();
    for (name, row) in rows(&tables, "races") {
        let race = &rules.race[&Race::new(name)];
        let Traits { flags, affects, tactics, immune, resistant, vulnerable, form, parts } = &race.traits;
        let theirs = ["act", "affect", "off", "imm", "res", "vuln", "form", "parts"].map(|set| &row[set]);
        assert_eq!(json!([flags, affects, tactics, immune, resistant, vulnerable, form, parts]), json!(theirs));
        assert_eq!(race.playable.is_some(), row["playable"] == 1);
        let Some(playable) = &race.playable else { continue };
        let rates = CLASSES.map(|class| playable.experience[&Class::new(class)]);
        let [stats, most] = [&playable.stats, &playable.most_stats].map(|stats| ATTRIBUTES.map(|stat| stats[&stat]));
        let theirs = ["points", "class_mult", "stats", "max_stats", "size"].map(|field| &row[field]);
        assert_eq!(json!([playable.points, rates, stats, most, race.size]), json!(theirs), "{name}");
    }
    let columns = "str_tohit str_todam str_carry str_wield int_learn wis_practice dex_defensive con_hp".split(' ');
    for (bonus, column) in rules.bonus.values().zip(columns) {
        let theirs: Vec<_> = rows(&tables, "stat_bonuses").map(|(_, row)| &row[column]).collect();
        assert_eq!((json!(bonus.values), bonus.stat.as_str()), (json!(theirs), &column[..3]));
    }
}
