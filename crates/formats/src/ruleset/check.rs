//! What a well-formed ruleset can still get wrong: names that nothing defines, and values that cannot work.
//! Behaviours are left to the scripts that define them.

mod combat;
mod spells;

use super::Finding;
use crate::suggestion;
use runehold_text::Ink;
use runehold_world::ruleset::{Playable, Vocabulary};
use runehold_world::*;
use std::fmt::Display;

/// The markup codes that are colours in their own right.
const FIXED_CODES: &str = "xrgybmcwDRGYBMCW";

struct Check<'a> {
    rules: &'a Ruleset,
    /// The entry being checked.
    entry: Vec<String>,
    findings: Vec<Finding>,
}

/// A kind of name, and where a ruleset defines it.
trait Defined: Name {
    fn all(rules: &Ruleset) -> impl Iterator<Item = Self>;
}

macro_rules! defined {
    (tables { $($entry:ident $table:ident),* } lists { $($word:ident $list:ident),* }) => {
        $(impl Defined for $entry {
            fn all(rules: &Ruleset) -> impl Iterator<Item = Self> {
                rules.$table.keys().copied()
            }
        })*
        $(impl Defined for $word {
            fn all(Ruleset { names: Vocabulary { $list, .. }, .. }: &Ruleset) -> impl Iterator<Item = Self> {
                $list.iter()
            }
        })*
    };
}

defined! {
    tables {
        Stat stat, Class class, Rank rank, Direction direction, Sector sector,
        Skill skill, SkillGroup group, TipSet tips, Axis axis
    }
    lists {
        Affect affects, Harm harms, MobFlag mob_flags, Tactic tactics, Form forms, Part parts, PlayerFlag player_flags,
        ItemType item_types, ItemFlag item_flags, WearFlag wear_flags, WeaponFlag weapon_flags, Need needs,
        RoomFlag room_flags
    }
}

pub(super) fn faults(rules: &Ruleset, classic: &Ruleset) -> Vec<Finding> {
    let mut check = Check { rules, entry: Vec::new(), findings: Vec::new() };
    check.settings();
    check.creatures(classic);
    check.skills();
    check.things();
    check.combat();
    check.specials();
    check.kernel();
    check.commands();
    check.findings
}

impl Check<'_> {
    fn table(&mut self, table: &str) {
        self.entry = vec![table.to_owned()];
    }

    fn entry(&mut self, table: &str, name: impl Display) {
        self.entry = vec![table.to_owned(), name.to_string()];
    }

    /// `field` is a dotted path within the entry.
    fn fault(&mut self, field: &str, word: Option<&str>, message: String) {
        let within = field.split('.').chain(word).map(str::to_owned);
        let path = self.entry.iter().cloned().chain(within).collect();
        self.findings.push(Finding { path, message: format!("{}: {message}", self.entry.join(".")) });
    }

    fn require(&mut self, holds: bool, field: &str, need: impl Display) {
        if !holds {
            self.fault(field, None, format!("`{field}` {need}"));
        }
    }

    fn names<N: Defined>(&mut self, field: &str, names: impl IntoIterator<Item = N>) {
        for name in names {
            if !N::all(self.rules).any(|known| known == name) {
                let nearest = suggestion(name.as_str(), N::all(self.rules).map(N::as_str));
                self.fault(field, Some(name.as_str()), format!("nothing defines the {} `{name}`{nearest}", N::KIND));
            }
        }
    }

    fn keys<N: Defined, V>(&mut self, field: &str, map: &Map<N, V>) {
        self.names(field, map.keys().copied());
    }

    fn list<N: Defined>(&mut self, field: &str, list: &[N]) {
        self.names(field, list.iter().copied());
    }

    fn settings(&mut self) {
        let Ruleset { levels, newcomer, calendar, resets, quality, .. } = self.rules;
        self.table("levels");
        self.require(levels.top >= 1, "top", "must be at least 1");

        self.table("newcomer");
        self.names("flags", newcomer.flags.iter());
        self.keys("needs", &newcomer.needs);
        self.list("groups", &newcomer.groups);
        self.keys("skills", &newcomer.skills);
        self.require(newcomer.silver >= 0, "silver", "cannot be less than 0");

        self.table("calendar");
        for (field, count) in [("hours", calendar.hours), ("days", calendar.days)] {
            self.require((1..=10_000).contains(&count), field, "must be from 1 to 10000");
        }
        for (field, names) in [("weekdays", &calendar.weekdays), ("months", &calendar.months)] {
            self.require(!names.is_empty(), field, "needs at least one name");
        }
        let hours = [("first_hour", calendar.first_hour), ("dawn", calendar.dawn), ("dusk", calendar.dusk)];
        let announced = calendar.announcements.iter().map(|&(hour, _)| ("announcements", hour));
        for (field, hour) in hours.into_iter().chain(announced) {
            self.require(hour <= calendar.hours, field, format!("has hour {hour}, in a day of {}", calendar.hours));
        }

        let Ruleset { life, training, .. } = self.rules;
        self.table("life");
        self.keys("needs", &life.needs);
        self.require(life.pit_keeps.is_sorted(), "pit_keeps", "must give the least first");

        self.table("training");
        self.names("extras", training.extras.values().map(|&(stat, _)| stat));
        self.require(training.points.is_sorted(), "points", "must give the least first");
        self.require(training.practices_per_session >= 1, "practices_per_session", "must be at least 1");
        self.require(training.sessions_per_point >= 1, "sessions_per_point", "must be at least 1");

        self.table("resets");
        self.require(resets.beat >= Span::seconds(1), "beat", "must be at least a second");

        self.table("quality");
        self.require(quality.words.is_sorted_by(|low, high| low.0 < high.0), "words", "must be in rising order");
        self.require((0..=100).contains(&quality.wear_chance), "wear_chance", "is a percentage, from 0 to 100");
    }

    fn creatures(&mut self, classic: &Ruleset) {
        let rules = self.rules;
        for (name, stat) in &rules.stat {
            self.entry("stat", name);
            self.names("includes", stat.includes);
            self.keys("mob_flags", &stat.mob_flags);
            self.keys("mob_tactics", &stat.mob_tactics);
            self.range(stat.min, stat.max);
        }
        for (name, bonus) in &rules.bonus {
            self.entry("bonus", name);
            self.names("stat", [bonus.stat]);
            self.require(!bonus.values.is_empty(), "values", "needs at least one number");
        }
        for (name, class) in &rules.class {
            self.entry("class", name);
            self.names("prime_stat", [class.prime_stat]);
            self.list("basic_groups", &class.basic_groups);
            self.list("default_groups", &class.default_groups);
            self.require(class.hp_gain.is_sorted(), "hp_gain", "must give the least first");
        }
        for (&name, race) in &rules.race {
            self.entry("race", name);
            self.traits(&race.traits);
            if let Some(playable) = &race.playable {
                self.playable(name, playable, classic);
            }
        }
    }

    fn range<N: PartialOrd>(&mut self, min: Option<N>, max: Option<N>) {
        self.require(min.zip(max).is_none_or(|(min, max)| min <= max), "min", "must not be above `max`");
    }

    fn traits(&mut self, traits: &Traits) {
        self.names("traits.flags", traits.flags.iter());
        self.names("traits.affects", traits.affects.iter());
        self.names("traits.tactics", traits.tactics.iter());
        self.names("traits.immune", traits.immune.iter());
        self.names("traits.resistant", traits.resistant.iter());
        self.names("traits.vulnerable", traits.vulnerable.iter());
        self.names("traits.form", traits.form.iter());
        self.names("traits.parts", traits.parts.iter());
    }

    fn playable(&mut self, race: Race, playable: &Playable, classic: &Ruleset) {
        self.keys("playable.experience", &playable.experience);
        self.keys("playable.stats", &playable.stats);
        self.keys("playable.most_stats", &playable.most_stats);
        self.list("playable.skills", &playable.skills);
        for class in self.rules.class.keys() {
            let rate = playable.experience.get(class);
            // A rate that was never given is missed where the newcomer to the pair is declared.
            if rate.is_none() && !classic.class.contains_key(class) {
                self.entry("class", class);
            } else {
                self.entry("race", race);
            }
            if rate.is_none_or(|&rate| rate <= 0) {
                let cure = format!("give `race.{race}.playable.experience.{class}` a percentage above 0");
                let message = format!("the class `{class}` has no experience rate for the race `{race}`: {cure}");
                self.fault("playable.experience", Some(class.as_str()), message);
            }
        }
    }

    fn skills(&mut self) {
        let rules = self.rules;
        for (name, skill) in &rules.skill {
            self.entry("skill", name);
            self.names("tips", skill.tips);
            self.keys("classes", &skill.classes);
            let ratings_are_sound = skill.classes.values().all(|learning| learning.rating >= 0);
            self.require(ratings_are_sound, "classes", "has a rating below 0");
            if let Some(spell) = &skill.spell {
                self.spell(*name, spell);
            }
        }
        for (&name, group) in &rules.group {
            self.entry("group", name);
            self.keys("cost", &group.cost);
            self.list("skills", &group.skills);
            self.list("groups", &group.groups);
            let inside = |group| rules.group.get(&group).map(|rule| rule.groups.clone()).unwrap_or_default();
            self.require(!leads_back(name, inside), "groups", "leads back to this group");
        }
    }

    fn things(&mut self) {
        let rules = self.rules;
        for (name, direction) in &rules.direction {
            self.entry("direction", name);
            self.names("opposite", direction.opposite);
        }
        for (name, slot) in &rules.slot {
            self.entry("slot", name);
            self.names("wear", slot.wear);
            self.names("item_type", slot.item_type);
        }
        for (name, attack) in &rules.attack {
            self.entry("attack", name);
            self.names("harm", attack.harm);
        }
        for (name, class) in &rules.weapon_class {
            self.entry("weapon_class", name);
            self.names("skill", class.skill);
        }
        let made = &rules.made;
        for (name, item) in
            [("coins", &made.coins), ("mob_corpse", &made.mob_corpse), ("player_corpse", &made.player_corpse)]
        {
            self.entry("made", name);
            self.item(item);
        }
    }

    fn item(&mut self, item: &ItemTemplate) {
        self.names("type", [item.r#type]);
        self.names("flags", item.flags.iter());
        self.names("wear", item.wear.iter());
        self.modifiers(&item.modifiers);
    }

    fn specials(&mut self) {
        let Ruleset { special, services, .. } = self.rules;
        for (name, rule) in special {
            self.entry("special", name);
            let choices = rule.casts.iter().flat_map(|casts| &casts.spells);
            self.names("casts.spells", choices.filter_map(|choice| choice.spell));
        }
        self.table("services");
        self.require((0..=100).contains(&services.change_fee), "change_fee", "must be from 0 to 100");
        self.require(services.pet_price >= 0, "pet_price", "cannot be less than 0");
        for (name, remedy) in &services.remedy {
            self.names(&format!("remedy.{name}.spell"), remedy.spell);
            self.require(remedy.price >= 0, &format!("remedy.{name}.price"), "cannot be less than 0");
        }
    }

    fn kernel(&mut self) {
        let rules = self.rules;
        for (name, axis) in &rules.axis {
            self.entry("axis", name);
            self.range(axis.min, axis.max);
        }
        for (name, action) in &rules.action {
            self.entry("action", name);
            self.list("axes", &action.axes);
        }
        for (name, effect) in &rules.effect {
            self.entry("effect", name);
            let is_path = effect.class.split('.').all(|segment| !segment.is_empty());
            self.require(is_path, "class", "must classify the effect with a dotted path, such as \"poison.snake\"");
            self.modifiers(&effect.modifiers);
        }
    }

    fn modifiers(&mut self, modifiers: &[Modifier]) {
        const FIELD: &str = "modifiers";
        for &modifier in modifiers {
            match modifier {
                Modifier::Stat(stat, _) => self.names(FIELD, [stat]),
                Modifier::Skill(skill, _) => self.names(FIELD, [skill]),
                Modifier::Flag(affect) => self.names(FIELD, [affect]),
                Modifier::Immune(harm) | Modifier::Resistant(harm) | Modifier::Vulnerable(harm) => {
                    self.names(FIELD, [harm]);
                }
                Modifier::ItemFlag(flag) => self.names(FIELD, [flag]),
                Modifier::WeaponFlag(flag) => self.names(FIELD, [flag]),
            }
        }
    }

    fn commands(&mut self) {
        let rules = self.rules;
        for (name, command) in &rules.command {
            self.entry("command", name);
            self.names("rank", [command.rank]);
            if name.is_empty() || name.contains(|letter: char| letter.is_whitespace() || letter.is_uppercase()) {
                self.fault("", None, "a command's name is one word, in lower case".into());
            }
            let Some(other) = &command.runs else { continue };
            match rules.command.get(other).map(|other| &other.runs) {
                Some(None) => {}
                Some(Some(real)) => self.require(false, "runs", format!("names `{other}`, which itself runs `{real}`")),
                None => {
                    let nearest = suggestion(other, rules.command.keys().map(String::as_str));
                    self.fault("runs", None, format!("nothing defines the command `{other}`{nearest}"));
                }
            }
        }
        for (name, channel) in &rules.channel {
            self.entry("channel", name);
            self.names("off_flag", channel.off_flag);
            self.names("penalty", [channel.penalty]);
        }
        for (name, board) in &rules.board {
            self.entry("board", name);
            self.names("read", [board.read]);
            self.names("write", [board.write]);
        }
        self.table("wiznet");
        for (topic, &rank) in &rules.wiznet {
            self.names(topic, [rank]);
        }
        for (name, role) in &rules.colour {
            self.entry("colour", name);
            let examples = "must be a colour, such as \"cyan\", \"bright red\", \"208\" or \"#ff8800\"";
            self.require(Ink::named(&role.colour).is_some(), "colour", examples);
            let is_free = role.code.is_ascii_alphanumeric() && !FIXED_CODES.contains(role.code);
            self.require(is_free, "code", format!("must be a letter or digit, and none of {FIXED_CODES}"));
            let first = rules.colour.iter().find(|(_, other)| other.code == role.code).map_or(name, |(first, _)| first);
            self.require(!is_free || first == name, "code", format!("is also that of `{first}`"));
        }
    }
}

/// Whether something is inside itself, however deep.
fn leads_back<N: Name>(start: N, inside: impl Fn(N) -> Vec<N>) -> bool {
    let (mut reached, mut next) = (Flags::from_iter(inside(start)), 0);
    while let Some(inner) = { reached.iter().nth(next) } {
        reached.extend(inside(inner));
        next += 1;
    }
    reached.has(start)
}
