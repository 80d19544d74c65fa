//! A pet is saved as a mob's totals, with no record of its bases.

use super::items::{instance, retell, vnum_of};
use super::sheet::{ATTRIBUTES, POOLS, sex, vitals};
use super::{Creature, Import, affects, sections::Section};
use crate::rom::Fault;
use crate::rom::tables::{AFFECTS, MOB_FLAGS};
use runehold_world::template::Template;
use runehold_world::*;

const ARMOUR_CLASSES: [Stat; 4] = [Stat::AC_PIERCE, Stat::AC_BASH, Stat::AC_SLASH, Stat::AC_EXOTIC];

impl Import<'_> {
    pub(super) fn pet(&mut self, mut section: Section) -> Result<Creature, Fault> {
        let (vnum, offset) = vnum_of(&mut section)?;
        let template = self.content.mob(vnum).cloned().unwrap_or_else(|| {
            self.warn(offset, format!("no area has mob {vnum}; a stand-in keeps all that the file says of the pet"));
            stand_in(vnum).into()
        });
        let mut sheet = MobTemplate::clone(&template);
        retell(&mut sheet.keywords, section.text("Name"));
        retell(&mut sheet.name, section.text("ShD"));
        retell(&mut sheet.presence, section.text("LnD").map(str::trim_end));
        retell(&mut sheet.description, section.text("Desc"));
        if let Some(field) = section.take("Race") {
            sheet.race = self.named(field.offset, field.text(0), &self.rules.race);
        }
        sheet.level = section.number("Levl").unwrap_or(sheet.level);
        sheet.alignment = section.number("Alig").unwrap_or(sheet.alignment);

        let effects = self.affects(&mut section);
        let lent: Vec<_> = affects::all_modifiers(&effects).collect();
        let of_race = self.rules.race.get(&sheet.race).map(|race| race.traits.clone()).unwrap_or_default();
        let MobTemplate { traits, lacks, .. } = &mut sheet;
        if let Some(bits) = section.wide("Act") {
            conform([&mut traits.flags, &mut lacks.flags], &of_race.flags, &MOB_FLAGS.flags(bits), |_| false);
        }
        if let Some(bits) = section.wide("AfBy") {
            let is_lent = |affect| lent.contains(&Modifier::Flag(affect));
            conform([&mut traits.affects, &mut lacks.affects], &of_race.affects, &AFFECTS.flags(bits), is_lent);
        }

        let (vitals, pools) = vitals(&mut section);
        let usual = |stat| sheet.stats.get(&stat).copied();
        let rolls = [
            (Stat::HITROLL, section.number("Hit").or(usual(Stat::HITROLL)).unwrap_or(0)),
            (Stat::DAMROLL, section.number("Dam").or(usual(Stat::DAMROLL)).unwrap_or(sheet.damage_dice.bonus)),
            (Stat::SAVES, section.number("Save").unwrap_or(0)),
        ];
        let totals = (POOLS.into_iter().zip(pools.into_iter().flatten()))
            .chain(ARMOUR_CLASSES.into_iter().zip(section.numbers::<4>("ACs").into_iter().flatten()))
            .chain(rolls);
        let mut stats: Map<_, _> =
            totals.map(|(stat, total)| (stat, affects::base(self.rules, stat, total, &lent))).collect();
        stats.extend(ATTRIBUTES.into_iter().zip(section.numbers::<5>("Attr").into_iter().flatten()));
        let born = section.number("Sex").and_then(|now| sex(affects::base(self.rules, Stat::SEX, now, &lent)));

        section.take_all(&["AMod", "LogO"]);
        self.keep(section.into_rest(), &mut sheet.extra);
        let mob = Mob { sheet: instance(template, sheet), home: None };
        let mut character = Character::new(Nature::Mob(mob), born.unwrap_or_default());
        (character.stats, character.vitals) = (stats, vitals);
        Ok(Creature { character, effects: self.as_effects(effects) })
    }
}

/// Makes what a mob has and lacks come to the `saved` set, apart from what an effect is lending.
fn conform<F: Copy + PartialEq>(
    [has, lacks]: [&mut Flags<F>; 2],
    of_race: &Flags<F>,
    saved: &Flags<F>,
    is_lent: impl Fn(F) -> bool,
) {
    for flag in Flags::from_iter(has.iter().chain(of_race.iter()).chain(saved.iter())).iter() {
        let is_innate = has.has(flag) || (of_race.has(flag) && !lacks.has(flag));
        if saved.has(flag) != is_innate && !is_lent(flag) {
            has.set(flag, saved.has(flag));
            lacks.set(flag, !saved.has(flag) && of_race.has(flag));
        }
    }
}

fn stand_in(vnum: Vnum) -> MobTemplate {
    let (flags, affects) = (vec![MobFlag::PET].into(), vec![Affect::CHARM].into());
    MobTemplate {
        name: format!("a faithful pet (mob {vnum})"),
        keywords: "pet faithful".into(),
        presence: "A faithful pet from some lost place waits here.".into(),
        traits: Traits { flags, affects, ..Traits::default() },
        ..MobTemplate::blank(vnum)
    }
}
