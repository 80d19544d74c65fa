//! Names that the ruleset does not define. They are kept, so a warning for each, with a count, is enough.

use super::last_mention;
use crate::diagnostic::{printable, shorten};
use crate::draft::{Draft, Placed, Step, Trade};
use crate::{Diagnostic, Diagnostics, Severity, TextFile, Topic, suggestion};
use runehold_world::template::{Door, Reset};
use runehold_world::*;
use std::ops::Range;

/// Where each behaviour is first named, and how often.
#[derive(Clone, Debug, Default)]
pub struct BehaviourUses(Map<Behaviour, Uses>);

#[derive(Clone, Debug)]
struct Uses {
    /// Its message says only whose the first use is: "room 12".
    first: Diagnostic,
    count: usize,
    /// The names that are reported together.
    names: Vec<&'static str>,
    advice: String,
}

impl BehaviourUses {
    /// Warns of each that `rules`, with all that scripts have added, does not define.
    pub fn undefined(&self, rules: &Ruleset) -> Vec<Diagnostic> {
        let undefined = self.0.iter().filter(|(name, _)| !rules.behaviour.contains_key(*name));
        let report = |(name, uses): (&Behaviour, &Uses)| {
            let advice = suggestion(name.as_str(), rules.behaviour.keys().map(|known| known.as_str()));
            Uses { advice, ..uses.clone() }.report(Behaviour::KIND)
        };
        undefined.map(report).collect()
    }
}

impl Uses {
    fn report(self, kind: &str) -> Diagnostic {
        let names = self.names.iter().map(|name| format!("`{}`", shorten(name, 40))).collect::<Vec<_>>().join(", ");
        let count = if self.count > 1 { format!(" (the first of {} uses)", self.count) } else { String::new() };
        let message = format!("{}: the rules define no {kind} {names}{count}{}", self.first.message, self.advice);
        Diagnostic { message: printable(&message), topic: Topic::Names, ..self.first }
    }
}

/// The names of one kind that a ruleset defines.
trait Defined<N> {
    fn defines(&self, name: N) -> bool;
    fn all(&self) -> impl Iterator<Item = N>;
}

impl<N: Name> Defined<N> for Flags<N> {
    fn defines(&self, name: N) -> bool {
        self.has(name)
    }

    fn all(&self) -> impl Iterator<Item = N> {
        self.iter()
    }
}

impl<N: Name, Rule> Defined<N> for Map<N, Rule> {
    fn defines(&self, name: N) -> bool {
        self.contains_key(&name)
    }

    fn all(&self) -> impl Iterator<Item = N> {
        self.keys().copied()
    }
}

#[derive(Default)]
struct Findings {
    /// By kind and name. All the names of a kind that were made up for ROM's numbers share the empty name.
    unknown: Map<(&'static str, &'static str), Uses>,
    behaviours: BehaviourUses,
}

/// Goes through the names in one record.
struct Inspection<'a> {
    rules: &'a Ruleset,
    file: &'a TextFile,
    span: &'a Range<usize>,
    owner: (&'static str, Vnum),
    findings: &'a mut Findings,
}

pub(super) fn check(drafts: &[Draft], rules: &Ruleset, diagnostics: &mut Diagnostics) -> BehaviourUses {
    let mut findings = Findings::default();
    for draft in drafts {
        let mut inspect = |span: &Range<usize>, owner, look: &dyn Fn(&mut Inspection)| {
            look(&mut Inspection { rules, file: &draft.file, span, owner, findings: &mut findings });
        };
        for Placed { span, value: mob } in &draft.mobs {
            inspect(span, ("mob", mob.vnum), &|record| record.mob(mob));
        }
        for Placed { span, value: item } in &draft.items {
            inspect(span, ("item", item.vnum), &|record| record.item(item));
        }
        for Placed { span, value: room } in &draft.rooms {
            inspect(span, ("room", room.vnum), &|record| record.room(room));
        }
        for Placed { span, value: (mob, trade) } in &draft.trades {
            inspect(span, ("mob", *mob), &|record| match trade {
                Trade::Shop(shop) => record.names(shop.buys.iter(), &rules.names.item_types),
                Trade::Special(special) => record.names([*special], &rules.names.specials),
                Trade::Progs(progs) => record.names(progs.iter().map(|prog| prog.trigger), &rules.names.triggers),
            });
        }
        for Placed { span, value } in &draft.resets {
            if let Step::Reset(Reset::Give { item, slot, .. }) = *value {
                inspect(span, ("the reset of item", item), &|record| record.names(slot, &rules.slot));
            }
        }
    }
    findings.unknown.into_iter().for_each(|((kind, _), uses)| diagnostics.push(uses.report(kind)));
    findings.behaviours
}

/// `bit_D`, `sector_-1` and the like.
fn stands_for_a_number(name: &str) -> bool {
    name.starts_with("bit_") || name.rsplit_once('_').is_some_and(|(_, number)| number.parse::<i64>().is_ok())
}

impl Inspection<'_> {
    /// More than this many names of one kind are only counted.
    const MOST_LISTED: usize = 16;

    fn first_use(&self, name: &'static str, advice: String) -> Uses {
        let (offset, (sort, vnum)) = (last_mention(self.file, self.span, name), self.owner);
        let first = Diagnostic::at(Severity::Warning, self.file, offset, format!("{sort} {vnum}"));
        Uses { first, count: 0, names: vec![name], advice }
    }

    fn names<N: Name>(&mut self, names: impl IntoIterator<Item = N>, defined: &impl Defined<N>) {
        for name in names.into_iter().filter(|&name| !defined.defines(name)).map(N::as_str) {
            let made_up = stands_for_a_number(name);
            let key = (N::KIND, if made_up { "" } else { name });
            if !self.findings.unknown.contains_key(&key) {
                let advice = suggestion(name, defined.all().filter(|_| !made_up).map(N::as_str));
                let uses = self.first_use(name, advice);
                self.findings.unknown.insert(key, uses);
            }
            let uses = &mut self.findings.unknown[&key];
            uses.count += 1;
            if !uses.names.contains(&name) && uses.names.len() < Self::MOST_LISTED {
                uses.names.push(name);
            }
        }
    }

    fn behaviours(&mut self, behaviours: &[Behaviour]) {
        for behaviour in behaviours {
            if !self.findings.behaviours.0.contains_key(behaviour) {
                let uses = self.first_use(behaviour.as_str(), String::new());
                self.findings.behaviours.0.insert(*behaviour, uses);
            }
            self.findings.behaviours.0[behaviour].count += 1;
        }
    }

    fn door(&mut self, door: Option<&Door>) {
        self.names(door.iter().flat_map(|door| door.flags.iter()), &self.rules.names.door_flags);
    }

    fn room(&mut self, room: &RoomTemplate) {
        let rules = self.rules;
        self.names([room.sector], &rules.sector);
        self.names(room.flags.iter(), &rules.names.room_flags);
        self.names(room.clan, &rules.clan);
        self.names(room.exits.keys().copied(), &rules.direction);
        room.exits.values().for_each(|exit| self.door(exit.door.as_ref()));
        self.behaviours(&room.behaviours);
    }

    fn mob(&mut self, mob: &MobTemplate) {
        let (rules, names) = (self.rules, &self.rules.names);
        self.names([mob.race], &rules.race);
        self.names([mob.attack], &rules.attack);
        self.names(mob.stats.keys().copied(), &rules.stat);
        self.names(mob.skills.keys().copied(), &rules.skill);
        for traits in [&mob.traits, &mob.lacks] {
            self.names(traits.flags.iter(), &names.mob_flags);
            self.names(traits.affects.iter(), &names.affects);
            self.names(traits.tactics.iter(), &names.tactics);
            self.names(
                traits.immune.iter().chain(traits.resistant.iter()).chain(traits.vulnerable.iter()),
                &names.harms,
            );
            self.names(traits.form.iter(), &names.forms);
            self.names(traits.parts.iter(), &names.parts);
        }
        self.names(mob.special, &names.specials);
        self.names(mob.shop.iter().flat_map(|shop| shop.buys.iter()), &names.item_types);
        self.names(mob.progs.iter().map(|prog| prog.trigger), &names.triggers);
        self.behaviours(&mob.behaviours);
    }

    fn item(&mut self, item: &ItemTemplate) {
        let (rules, names) = (self.rules, &self.rules.names);
        self.names([item.r#type], &names.item_types);
        self.names(item.flags.iter(), &names.item_flags);
        self.names(item.wear.iter(), &names.wear_flags);
        if let Some(weapon) = &item.weapon {
            self.names([weapon.class], &rules.weapon_class);
            self.names([weapon.attack], &rules.attack);
            self.names(weapon.flags.iter(), &names.weapon_flags);
        }
        self.door(item.lid.as_ref());
        self.names(item.drink.as_ref().map(|drink| drink.liquid), &rules.liquid);
        self.names(item.magic.iter().flat_map(|magic| magic.spells.iter().copied()), &rules.skill);
        self.names(item.portal.iter().flat_map(|portal| portal.flags.iter()), &names.portal_flags);
        self.names(item.furniture.iter().flat_map(|furniture| furniture.flags.iter()), &names.furniture_flags);
        for &modifier in &item.modifiers {
            match modifier {
                Modifier::Stat(stat, _) => self.names([stat], &rules.stat),
                Modifier::Skill(skill, _) => self.names([skill], &rules.skill),
                Modifier::Flag(affect) => self.names([affect], &names.affects),
                Modifier::Immune(harm) | Modifier::Resistant(harm) | Modifier::Vulnerable(harm) => {
                    self.names([harm], &names.harms);
                }
                Modifier::ItemFlag(flag) => self.names([flag], &names.item_flags),
                Modifier::WeaponFlag(flag) => self.names([flag], &names.weapon_flags),
            }
        }
        self.behaviours(&item.behaviours);
    }
}
